//! What an NPC is thinking, as shapes that any renderer can draw.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::mind::Mind;
use crate::{AiWorld, Body, Cover, EntityId, SleepState};

/// What a debug shape shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DebugTint {
    /// The cone of sight.
    Sight,
    /// The reach of hearing, and the last noise.
    Hearing,
    /// A threat in view.
    Seen,
    /// Where an unseen threat is believed to be.
    Believed,
    /// A link to a squadmate.
    Squad,
    /// The way ahead.
    Path,
    /// The cover that it holds, and where it peeks from.
    Cover,
    /// A place that its squad has yet to search.
    Search,
}

impl DebugTint {
    /// A colour for it, in sRGB.
    pub fn rgb(self) -> [u8; 3] {
        match self {
            Self::Sight => [255, 220, 0],
            Self::Hearing => [0, 190, 255],
            Self::Seen => [255, 30, 30],
            Self::Believed => [255, 0, 255],
            Self::Squad => [110, 110, 255],
            Self::Path => [0, 255, 60],
            Self::Cover => [255, 255, 255],
            Self::Search => [255, 120, 0],
        }
    }
}

/// Something to draw in the world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum DebugShape {
    /// From one point to another.
    Line([Vec3; 2], DebugTint),
    /// Text, perhaps of several lines, standing on a point.
    Label(Vec3, String),
}

impl AiWorld {
    /// An NPC's senses, beliefs, squad, path, state and tree. Empty if it has no mind or no body.
    pub fn debug_shapes(&self, entity: EntityId, bodies: &[Body]) -> Vec<DebugShape> {
        let find = |entity| bodies.iter().find(|body| body.entity == entity);
        let (Some(mind), Some(body)) = (self.roster.mind(entity), find(entity)) else {
            return Vec::new();
        };
        let overhead = body.position + Vec3::Y * (body.height + 0.2);
        if mind.slumber.is_asleep {
            let why = match mind.slumber.rules.state {
                _ if mind.slumber.is_by_zone_alone() => "its zone is inactive",
                _ if mind.slumber.is_ordered => "it was told to",
                SleepState::UntilThreat => "until it has a line to a hostile",
                SleepState::UntilWoken => "until it is woken",
                _ => "until it is in view",
            };
            return vec![DebugShape::Label(overhead, format!("{}: asleep\n{why}", mind.name))];
        }
        let mut sketch = Sketch(Vec::new());
        sketch.senses(mind, body);
        sketch.beliefs(mind, body);
        sketch.strip(
            mind.motor.corners.iter().map(|it| it.point).chain([body.position]).map(lifted),
            DebugTint::Path,
        );

        if let Some(cover) = self.roster.squads.claims.get(&entity) {
            sketch.cover(cover);
        }
        let searches =
            self.roster.squads.of(entity).map_or(&mind.searcher.searches, |it| &it.searches);
        let search = mind.memory.threats.first().and_then(|it| searches.get(&it.entity));
        for (place, _) in search.iter().flat_map(|it| &it.places) {
            sketch.strip([*place, *place + Vec3::Y * 0.4], DebugTint::Search);
        }

        let mut label = format!("{}: {}", mind.name, mind.shown_state);
        label.extend(mind.role.iter().map(|role| format!(" ({role})")));
        if let Some(squad) = self.roster.squads.of(entity) {
            let waist = |body: &Body| body.position + Vec3::Y * body.height / 2.0;
            for mate in squad.members().filter(|mate| *mate != entity).filter_map(find) {
                sketch.strip([waist(body), waist(mate)], DebugTint::Squad);
            }
            label.extend(
                squad
                    .slots_of(entity)
                    .filter(|it| Some(*it) != mind.role.as_deref())
                    .map(|slot| format!(" [{slot}]")),
            );
        }
        if let Some(threat) = mind.memory.threats.first() {
            label += &format!("\n{:?} {:.1} s ago", threat.source, threat.age).to_lowercase();
        } else if let Some(awareness) = mind.senses.glimpses.values().copied().reduce(f32::max) {
            label += &format!("\nnoticing {:.0}%", awareness * 100.0);
        }
        let rules = mind.slumber.rules;
        let waits = [
            (rules.wait_for_script, "\nwaits for a script"),
            (rules.wait_till_seen, "\nwaits to be seen"),
        ];
        label.extend(waits.into_iter().filter_map(|(holds, note)| holds.then_some(note)));
        label.extend(self.active_path(entity).into_iter().map(|node| format!("\n> {node}")));
        sketch.0.push(DebugShape::Label(overhead, label));
        sketch.0
    }
}

/// Clear of the floor, which would hide it.
fn lifted(point: Vec3) -> Vec3 {
    point + Vec3::Y * 0.08
}

struct Sketch(Vec<DebugShape>);

impl Sketch {
    fn senses(&mut self, mind: &Mind, body: &Body) {
        let (stats, feet) = (&mind.definition, lifted(body.position));
        let ahead = body.look.with_y(0.0).normalize_or(Vec3::Z);
        let rim = arc(feet, ahead * stats.sight_range, stats.sight_fov_degrees.to_radians());
        self.strip([feet].into_iter().chain(rim).chain([feet]), DebugTint::Sight);
        self.strip([body.eye(), body.eye() + body.look * 1.5], DebugTint::Sight);
        self.strip(arc(feet, ahead * stats.hear_range, TAU), DebugTint::Hearing);
    }

    fn beliefs(&mut self, mind: &Mind, body: &Body) {
        for threat in &mind.memory.threats {
            let tint =
                if threat.is_currently_visible { DebugTint::Seen } else { DebugTint::Believed };
            self.strip([body.eye(), threat.aim_point(), threat.last_known_position], tint);
            self.strip(arc(lifted(threat.last_known_position), Vec3::X * 0.4, TAU), tint);
        }
        if let Some((position, _)) = mind.memory.heard {
            self.strip(arc(lifted(position), Vec3::X * 0.3, TAU), DebugTint::Hearing);
        }
    }

    fn cover(&mut self, cover: &Cover) {
        let feet = lifted(cover.position);
        self.strip(arc(feet, Vec3::X * 0.45, TAU), DebugTint::Cover);
        if let Some(peek) = cover.peek {
            self.strip([feet, lifted(peek), peek + Vec3::Y * 1.5], DebugTint::Cover);
        }
    }

    fn strip(&mut self, points: impl IntoIterator<Item = Vec3>, tint: DebugTint) {
        let points: Vec<Vec3> = points.into_iter().collect();
        self.0.extend(points.array_windows().map(|ends| DebugShape::Line(*ends, tint)));
    }
}

/// A level arc of `angle` radians, with `spoke` from its centre to its middle.
fn arc(centre: Vec3, spoke: Vec3, angle: f32) -> impl Iterator<Item = Vec3> {
    const SEGMENTS: u8 = 32;
    (0..=SEGMENTS).map(move |step| {
        centre
            + Quat::from_rotation_y(angle * (f32::from(step) / f32::from(SEGMENTS) - 0.5)) * spoke
    })
}
