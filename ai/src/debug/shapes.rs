//! What an NPC is thinking, as shapes that any renderer can draw.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::inspector::Inspector;
use crate::api::{Body, Choice, EntityId};
use crate::host::{Host, Terrain};
use crate::mind::Mind;
use crate::perception::{DANGER_RADIUS, PerceptionEntry};
use crate::social::Cover;

/// An outline's cone of sight is this many metres long.
const SHORT_CONE: f32 = 1.5;
/// A noise is drawn for this many ticks, as a ring that spreads to its reach.
const NOISE_TICKS: u64 = 45;
/// A wall within this many metres of the ground's edge is cover.
const COVER_REACH: f32 = 0.9;
/// The heights of low cover and of high, in metres.
const COVER_HEIGHTS: [f32; 2] = [0.8, 1.6];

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
    /// A push of its steering, other than its path's.
    Vote,
    /// A place that it weighed up, and passed over.
    Loser,
    /// A place by a wall that hides only one who crouches.
    LowCover,
    /// A place where friends have died or been hit.
    Danger,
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
            Self::Vote => [0, 255, 220],
            Self::Loser => [150, 60, 40],
            Self::Danger => [255, 80, 120],
            Self::LowCover => [255, 170, 60],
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

impl Inspector<'_> {
    /// See [`AiWorld::debug_shapes`](crate::AiWorld::debug_shapes).
    pub fn debug_shapes(&self, entity: EntityId, bodies: &[Body]) -> Vec<DebugShape> {
        let find = |entity| bodies.iter().find(|body| body.entity == entity);
        let (Some(mind), Some(body)) = (self.roster.mind(entity), find(entity)) else {
            return Vec::new();
        };
        if mind.sleep.is_asleep {
            let label = format!("{}: asleep\n{}", mind.name, self.why_asleep(mind, body));
            return vec![DebugShape::Label(overhead(body), label)];
        }
        let mut shapes = ShapeList(Vec::new());
        shapes.senses(mind, body);
        shapes.beliefs(mind, body);
        for danger in &mind.memory.dangers.0 {
            let radius = DANGER_RADIUS * danger.weight.min(1.0);
            shapes.strip(arc(lifted(danger.position), Vec3::X * radius, TAU), DebugTint::Danger);
        }
        shapes.strip(mind.motor.way_from(body.position).map(lifted), DebugTint::Path);
        for (_, push) in
            mind.motor.last_votes.cast().filter(|(_, push)| *push != mind.motor.last_votes.path)
        {
            shapes.strip([body.position, body.position + push].map(lifted), DebugTint::Vote);
        }
        if let Some((_, choice)) = self.journal.and_then(|journal| journal.choices(entity).next()) {
            shapes.choice(choice);
        }
        if let Some(cover) = self.roster.squads.claims.get(&entity) {
            shapes.cover(cover);
        }
        let searches =
            self.roster.squads.of(entity).map_or(&mind.searcher.searches, |squad| &squad.searches);
        let search = mind.memory.threats.first().and_then(|threat| searches.get(&threat.entity));
        for (place, _) in search.iter().flat_map(|search| &search.places) {
            shapes.strip([*place, *place + Vec3::Y * 0.4], DebugTint::Search);
        }

        let mut label = format!("{}: {}", mind.name, mind.shown_state);
        label.extend(mind.role.iter().map(|role| format!(" ({role})")));
        if let Some(squad) = self.roster.squads.of(entity) {
            let waist = |body: &Body| body.position + Vec3::Y * body.height / 2.0;
            for mate in squad.members().filter(|mate| *mate != entity).filter_map(find) {
                shapes.strip([waist(body), waist(mate)], DebugTint::Squad);
            }
            label.extend(
                squad
                    .slots_of(entity)
                    .filter(|slot| Some(*slot) != mind.role.as_deref())
                    .map(|slot| format!(" [{slot}]")),
            );
        }
        if let Some(threat) = mind.memory.threats.first() {
            label += &format!("\n{:?} {:.1} s ago", threat.source, threat.age).to_lowercase();
        } else if let Some(awareness) = mind.senses.glimpses.values().copied().reduce(f32::max) {
            label += &format!("\nnoticing {:.0}%", awareness * 100.0);
        }
        let rules = mind.sleep.rules;
        let waits = [
            (rules.wait_for_script, "\nwaits for a script"),
            (rules.wait_till_seen, "\nwaits to be seen"),
        ];
        label.extend(waits.into_iter().filter_map(|(holds, note)| holds.then_some(note)));
        label.extend(self.roster.active_path(entity).into_iter().map(|node| format!("\n> {node}")));
        shapes.0.push(DebugShape::Label(overhead(body), label));
        shapes.0
    }

    /// See [`AiWorld::debug_outline`](crate::AiWorld::debug_outline).
    pub fn debug_outline(&self, body: &Body) -> Vec<DebugShape> {
        let Some(mind) = self.roster.mind(body.entity) else { return Vec::new() };
        let mut shapes = ShapeList(Vec::new());
        let mut doing = "asleep";
        if !mind.sleep.is_asleep {
            doing = self.roster.role(body.entity, mind).unwrap_or(&mind.shown_state);
            shapes.cone(mind, body, SHORT_CONE);
            shapes.strip(mind.motor.way_from(body.position).map(lifted), DebugTint::Path);
            if let Some(threat) = mind.memory.threats.first() {
                let end = body.eye().move_towards(threat.aim_point(), 2.0 * SHORT_CONE);
                shapes.strip([body.eye(), end], tint_of(threat));
            }
        }
        shapes.0.push(DebugShape::Label(overhead(body), format!("{}: {doing}", mind.name)));
        shapes.0
    }

    /// See [`AiWorld::debug_noises`](crate::AiWorld::debug_noises).
    pub fn debug_noises(&self) -> Vec<DebugShape> {
        let mut shapes = ShapeList(Vec::new());
        let Some(journal) = self.journal else { return shapes.0 };
        let aged = journal.noises().map(|(tick, noise)| (journal.now() - tick, noise));
        for (age, noise) in aged.take_while(|(age, _)| *age < NOISE_TICKS) {
            let share = (2.0 * (age + 1) as f32 / NOISE_TICKS as f32).min(1.0);
            let ring = arc(noise.position, Vec3::X * noise.radius * share, TAU);
            shapes.strip(ring, DebugTint::Hearing);
            shapes.strip([noise.position, noise.position + Vec3::Y * 0.5], DebugTint::Hearing);
        }
        shapes.0
    }
}

impl Terrain {
    /// A mark, as tall as what it would hide, at each place by a wall that `is_wanted`.
    pub fn debug_cover(
        &self,
        host: &dyn Host,
        is_wanted: impl Fn(Vec3) -> bool,
    ) -> Vec<DebugShape> {
        let mark = |(feet, wall): (Vec3, Vec3)| {
            let [low, high] = COVER_HEIGHTS.map(|height| feet + Vec3::Y * height);
            let is_hidden = |at: Vec3| !host.is_sight_clear(at, at + wall * COVER_REACH);
            let (top, tint) =
                if is_hidden(high) { (high, DebugTint::Cover) } else { (low, DebugTint::LowCover) };
            is_hidden(low).then_some(DebugShape::Line([feet, top], tint))
        };
        self.wall_places().filter(|(feet, _)| is_wanted(*feet)).filter_map(mark).collect()
    }
}

fn overhead(body: &Body) -> Vec3 {
    body.position + Vec3::Y * (body.height + 0.2)
}

fn tint_of(threat: &PerceptionEntry) -> DebugTint {
    if threat.is_currently_visible { DebugTint::Seen } else { DebugTint::Believed }
}

/// Clear of the floor, which would hide it.
fn lifted(point: Vec3) -> Vec3 {
    point + Vec3::Y * 0.08
}

struct ShapeList(Vec<DebugShape>);

impl ShapeList {
    fn senses(&mut self, mind: &Mind, body: &Body) {
        let stats = &mind.definition;
        self.cone(mind, body, stats.sight_range);
        self.strip([body.eye(), body.eye() + body.look * 1.5], DebugTint::Sight);
        self.strip(arc(lifted(body.position), Vec3::X * stats.hear_range, TAU), DebugTint::Hearing);
    }

    fn cone(&mut self, mind: &Mind, body: &Body, length: f32) {
        let feet = lifted(body.position);
        let ahead = body.look.with_y(0.0).normalize_or(Vec3::Z);
        let rim = arc(feet, ahead * length, mind.definition.sight_fov_degrees.to_radians());
        self.strip([feet].into_iter().chain(rim).chain([feet]), DebugTint::Sight);
    }

    /// A cross on each loser.
    fn choice(&mut self, choice: &Choice) {
        for (_, loser) in choice.losers.iter().filter(|(_, loser)| loser.score.is_some()) {
            for arm in [Vec3::X, Vec3::Z] {
                let ends = [-0.2, 0.2].map(|offset| lifted(loser.position + arm * offset));
                self.strip(ends, DebugTint::Loser);
            }
        }
    }

    fn beliefs(&mut self, mind: &Mind, body: &Body) {
        for threat in &mind.memory.threats {
            let tint = tint_of(threat);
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
