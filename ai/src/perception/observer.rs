//! What one NPC can see and hear from where it stands.

use glam::Vec3;

use super::body_grid::{GridEntry, Near};
use super::surroundings::Surroundings;
use crate::api::{Body, DifficultyStats, NpcDefinition};

/// The points of a body that are looked for, as shares of its height, best target first.
const BODY_POINTS: [f32; 3] = [0.68, 0.92, 0.3];
/// A body this many metres from its own is felt, even from behind.
const TOUCH: f32 = 0.2;

/// How far an NPC now sees, and fires, in metres.
#[derive(Clone, Copy)]
pub struct Ranges {
    pub sight: f32,
    pub attack: f32,
}

/// One NPC's point of view.
#[derive(Clone, Copy)]
pub struct Observer<'a> {
    pub body: &'a Body,
    pub definition: &'a NpcDefinition,
    pub ranges: Ranges,
    pub around: &'a Surroundings<'a>,
}

impl<'a> Observer<'a> {
    /// Every other body within `reach` metres of its own, and perhaps some further off.
    pub fn near(self, reach: f32) -> impl Iterator<Item = GridEntry<'a>> {
        self.grid_near(reach).filter(move |other| other.entity != self.body.entity)
    }

    /// As [`near`](Self::near), with its own body included.
    pub fn grid_near(self, reach: f32) -> Near<'a, 'a> {
        self.around.bodies.near(self.body.position, reach + self.body.radius + TOUCH)
    }

    /// The hostile ones of those.
    pub fn hostiles_near(self, reach: f32) -> impl Iterator<Item = GridEntry<'a>> {
        self.near(reach)
            .filter(move |other| self.around.are_hostile(self.body.faction, other.faction))
    }

    /// No body that is further than this from its own, in metres, touches it.
    pub fn touching_distance(self) -> f32 {
        self.body.radius + TOUCH + self.around.bodies.widest
    }

    pub fn is_hostile(self, other: &Body) -> bool {
        self.around.are_hostile(self.body.faction, other.faction)
    }

    /// Whether it may take `other` as a threat.
    pub fn is_target(self, other: &Body) -> bool {
        self.may_target(&GridEntry::of(other))
    }

    pub fn may_target(self, other: &GridEntry) -> bool {
        let is_spared =
            other.is_down || other.is_harmless || other.is_player && self.around.settings.notarget;
        self.around.are_hostile(self.body.faction, other.faction) && !is_spared
    }

    /// The difficulty's numbers. Its factors apply only to the players' enemies.
    pub fn difficulty(self) -> DifficultyStats {
        let stats = self.around.difficulty;
        let is_enemy = self.around.bodies.players.iter().any(|player| self.is_hostile(player));
        if is_enemy {
            stats
        } else {
            DifficultyStats { reaction_factor: 1.0, aim_error_factor: 1.0, ..stats }
        }
    }

    /// In seconds.
    pub fn reaction_time(self) -> f32 {
        self.definition.reaction_time * self.difficulty().reaction_factor
    }

    pub fn is_friend(self, other: &Body) -> bool {
        self.around.factions.are_friends(self.body.faction, other.faction)
    }

    /// Every friend within `reach` metres of `centre`, and perhaps some further off.
    pub fn friends_near(self, centre: Vec3, reach: f32) -> impl Iterator<Item = GridEntry<'a>> {
        let near = self.around.bodies.near(centre, reach);
        let friends = near.filter(move |other| {
            self.around.factions.are_friends(self.body.faction, other.faction)
        });
        friends.filter(move |other| other.entity != self.body.entity)
    }

    /// Whether the potentially visible set leaves it any chance of seeing a body.
    pub fn might_see(self, other: &Body) -> bool {
        let host = self.around.host;
        let Some(own) = host.cell(self.body.eye()) else { return true };
        let mut cells = BODY_POINTS
            .iter()
            .map(|share| host.cell(other.position + Vec3::Y * other.height * *share));
        cells.any(|cell| cell.is_none_or(|theirs| host.is_potentially_visible(theirs, own)))
    }

    pub fn sees(self, other: &Body) -> bool {
        self.place_in_view(other).is_some() && self.visible_height(other).is_some()
    }

    /// How many metres away a body is, and how far to the side of its cone of sight, from 0 to 1.
    /// `None` outside the cone, unless the two are touching.
    pub fn place_in_view(self, other: &Body) -> Option<(f32, f32)> {
        let touching = other.radius + self.body.radius + TOUCH;
        if other.position.distance_squared(self.body.position) < touching * touching {
            return Some((0.0, 0.0));
        }
        let (distance, aside) = self.place_in_cone(other.eye())?;
        let is_lit = distance <= self.range_in_the_dark(other, distance);
        let is_plain =
            distance <= self.definition.sight_range * other.visibility || other.visibility >= 1.0;
        (is_lit && is_plain).then_some((distance, aside))
    }

    /// How far off the light on a body would let it be seen, in metres.
    pub fn range_in_the_dark(self, other: &Body, distance: f32) -> f32 {
        let furthest = self.definition.sight_range * self.definition.alert_range_factor.max(1.0);
        match self.clarity(other.exposure(), distance) {
            1.0.. => f32::INFINITY,
            clarity => self.ranges.sight.min(furthest) * clarity,
        }
    }

    pub fn place_in_cone(self, point: Vec3) -> Option<(f32, f32)> {
        let line = point - self.body.eye();
        if self.definition.sight_fov_degrees < 180.0 && line.dot(self.body.look) < 0.0 {
            return None;
        }
        let distance = line.length();
        let angle = || if distance > 0.0 { line.angle_between(self.body.look) } else { 0.0 };
        let aside = (distance <= self.ranges.sight).then(angle)? * 2.0
            / self.definition.sight_fov_degrees.to_radians();
        (aside <= 1.0).then_some((distance, aside))
    }

    /// How far above its feet the best visible point of a body is.
    pub fn visible_height(self, other: &Body) -> Option<f32> {
        let is_clear = |height: &f32| {
            self.around.host.is_sight_clear(self.body.eye(), other.position + Vec3::Y * *height)
        };
        BODY_POINTS.into_iter().map(|share| other.height * share).find(is_clear)
    }

    /// Whether it would hear a noise that carries for `radius` metres in the open.
    pub fn hears(self, position: Vec3, radius: f32) -> bool {
        let distance = position.distance(self.body.eye());
        distance < radius / 2.0
            || distance < radius && !self.around.host.is_muffled(position, self.body.eye())
    }
}
