//! Weapons, melee and grenades.

use glam::Vec3;

use super::handle::Npc;
use crate::api::{Action, Body, EntityId, WeaponStatus};
use crate::combat::{BLAST_MARGIN, Throw, endangers_friend, has_shot, lead};
use crate::host::Blast;
use crate::perception::{GridEntry, PerceptionEntry};
use crate::social::Mail;

/// A friend is taken to keep its course for this many seconds.
const FRIEND_FORESIGHT: f32 = 1.0;
/// Friends further off than one could come at this speed, in m/s, are not considered.
const FASTEST_FRIEND: f32 = 15.0;

/// A blow is taken to land this many seconds after it is begun.
const WIND_UP: f32 = 0.25;

/// Something to fire at. A [`PerceptionEntry`], an [`EntityId`] or a point all convert to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// Wherever the NPC believes this hostile to be.
    Entity(EntityId),
    /// A fixed place.
    Point(Vec3),
}

impl From<EntityId> for Target {
    fn from(entity: EntityId) -> Self {
        Self::Entity(entity)
    }
}

impl From<PerceptionEntry> for Target {
    fn from(threat: PerceptionEntry) -> Self {
        Self::Entity(threat.entity)
    }
}

impl From<Vec3> for Target {
    fn from(point: Vec3) -> Self {
        Self::Point(point)
    }
}

impl Npc<'_> {
    /// Turns to `target` for this tick at its `steer_speed`, and fires in bursts once it has
    /// reacted, [has a shot](Self::has_shot) and [has its turn](Self::is_its_turn). A holstered
    /// weapon does not fire. With a projectile it leads a hostile in sight, and keeps the blast from its friends.
    pub fn fire_at(&mut self, target: impl Into<Target>) {
        self.point_weapon("fire_at", target.into(), true);
    }

    /// As [`fire_at`](Self::fire_at), without firing. Its aim settles meanwhile.
    pub fn aim_at(&mut self, target: impl Into<Target>) {
        self.point_weapon("aim_at", target.into(), false);
    }

    /// Asks the engine to show where it is aiming in this tick, as a warning.
    pub fn show_aim(&mut self) {
        self.mind.gunner.shows_aim = true;
    }

    /// Its `reaction_time` at the present [`Difficulty`](crate::Difficulty), in seconds.
    pub fn reaction_time(&self) -> f32 {
        self.observer().reaction_time()
    }

    /// Whether `target` is within `attack_range` and its weapon's, no friend is in the way, and a
    /// bullet would land within two metres of it.
    pub fn has_shot(&self, target: impl Into<Target>) -> bool {
        self.mark(target.into()).is_some_and(|mark| has_shot(self.observer(), mark))
    }

    /// Whether it would have a view of a threat from `feet`, with no friend in the line.
    pub fn has_shot_from(&self, feet: Vec3, threat: PerceptionEntry) -> bool {
        let body = Body { position: feet, ..self.body.clone() };
        let direction = (threat.aim_point() - body.eye()).normalize_or_zero();
        self.has_view(feet, threat.aim_point())
            && !endangers_friend(self.mind.observer(&body, self.around), direction)
    }

    /// Whether it would still have a view of a threat if it crouched where it is.
    pub fn has_shot_kneeling(&self, threat: PerceptionEntry) -> bool {
        let drop = Vec3::Y * self.body.standing_height() * (1.0 - self.body.crouch_share);
        self.has_view(self.position() - drop, threat.aim_point())
    }

    /// The weapons that it carries.
    pub fn inventory(&self) -> &[WeaponStatus] {
        &self.body.inventory
    }

    /// The one that it has chosen, whether drawn or holstered.
    pub fn current_weapon(&self) -> Option<&WeaponStatus> {
        self.body.weapon()
    }

    /// Takes a weapon, by the engine's name for it. The first is equipped. Like the other changes
    /// to its weapons, this shows from the next tick.
    pub fn add_weapon(&mut self, name: &str) {
        self.request(Action::AddWeapon(name.to_owned()));
    }

    /// Draws the weapon at `index` of its [inventory](Self::inventory), if there is one.
    pub fn equip_weapon(&mut self, index: usize) {
        self.request(Action::EquipWeapon(index));
    }

    /// Reloads now. An empty weapon is reloaded without being asked.
    pub fn reload(&mut self) {
        self.request(Action::Reload);
    }

    /// Puts its weapon away.
    pub fn holster(&mut self) {
        self.request(Action::Holster);
    }

    /// Takes its weapon out again.
    pub fn draw(&mut self) {
        self.request(Action::Draw);
    }

    /// Strikes at whatever is in front of it, within `melee_range`. False if it is holding its
    /// fire, or struck within the last `melee_interval`.
    pub fn melee(&mut self) -> bool {
        let is_ready = !self.mind.gunner.is_held && self.now() >= self.mind.gunner.next_melee;
        if is_ready {
            self.mind.gunner.next_melee = self.now() + f64::from(self.definition().melee_interval);
            self.request(Action::Melee);
        }
        is_ready
    }

    /// Whether it can see this hostile, and believes it to be within `melee_range`.
    pub fn is_in_reach(&self, entity: EntityId) -> bool {
        self.mind.memory.threat(entity).is_some_and(|threat| {
            let feet = threat.aim_point().with_y(threat.last_known_position.y);
            threat.is_currently_visible
                && feet.distance(self.position()) - threat.radius - self.body.radius
                    <= self.definition().melee_range
        })
    }

    /// Whether a hostile in sight will be in reach when a blow that it begins now lands.
    pub fn is_coming_in_reach(&self, threat: PerceptionEntry) -> bool {
        let line = threat.last_known_position - self.position()
            + threat.velocity * threat.age.min(WIND_UP)
            + (threat.velocity - self.body.velocity) * WIND_UP;
        threat.is_currently_visible
            && line.length() - threat.radius - self.body.radius <= self.definition().melee_range
    }

    /// Throws a grenade that will go off within 1.5 m of `point`, on the ground; every friendly NPC
    /// then keeps away from there. False, with nothing thrown, if it has none, is holding its fire,
    /// or threw within the last `grenade_interval`; or if the throw is beyond `grenade_range`,
    /// needs too much speed, is blocked, or would endanger itself or a friend. It flies several
    /// grenades in its head, so call it to decide, not every tick.
    pub fn throw_grenade(&mut self, point: Vec3) -> bool {
        self.check_finite("throw_grenade", point) && self.throw(|_| point, false)
    }

    /// As [`throw_grenade`](Self::throw_grenade), at where a hostile in sight will be when the
    /// grenade lands, if it keeps its course. One out of sight is not led.
    pub fn throw_grenade_leading(&mut self, entity: EntityId) -> bool {
        let Some(&threat) = self.mind.memory.threat(entity) else { return false };
        let velocity = threat.velocity.with_y(0.0) * f32::from(threat.is_currently_visible);
        self.throw(|seconds| threat.last_known_position + velocity * (threat.age + seconds), false)
    }

    /// With `trusts_walls`, a friend who stays behind one is safe however near.
    pub(crate) fn throw(&mut self, mark: impl Fn(f32) -> Vec3, trusts_walls: bool) -> bool {
        let me = self.body.entity;
        let kind = &self.body.grenade_kind;
        let gunner = &self.mind.gunner;
        if gunner.is_held || self.body.grenades == 0 || self.now() <= gunner.next_throw {
            return false;
        }
        let margin = kind.blast_radius + BLAST_MARGIN;
        let is_safe = |blast: Vec3| {
            let friends =
                self.observer().friends_near(blast, margin + FASTEST_FRIEND * FRIEND_FORESIGHT);
            let courses = friends.map(|friend| friend.body).chain([self.body]).flat_map(|friend| {
                [friend.position, friend.position + friend.velocity * FRIEND_FORESIGHT]
            });
            let goals = self.squad().into_iter().flat_map(|squad| squad.destinations(me));
            let is_sheltered = |feet: Vec3| {
                [0.2, 1.0, 1.6]
                    .iter()
                    .all(|height| !self.around.host.is_shot_clear(blast, feet + Vec3::Y * *height))
            };
            courses
                .chain(goals)
                .all(|point| point.distance(blast) > margin || trusts_walls && is_sheltered(point))
        };
        // Flying it in its head is costly, and pointless with a friend at the mark.
        let is_at_mark =
            |friend: GridEntry| friend.body.position.distance(mark(0.0)) < kind.blast_radius;
        if !trusts_walls
            && self.observer().friends_near(mark(0.0), kind.blast_radius).any(is_at_mark)
        {
            return false;
        }
        let host = self.around.host;
        let range = self.definition().grenade_range;
        let dt = self.around.dt;
        let throw = Throw { kind, host, from: self.body.eye(), range, dt };
        let Some((velocity, position)) = throw.solve(mark, is_safe) else { return false };

        let time = self.now() + f64::from(kind.fuse);
        self.mail.push(Mail::Warning(Blast {
            faction: self.body.faction,
            position,
            radius: kind.blast_radius,
            time,
        }));
        self.mind.gunner.next_throw = self.now() + f64::from(self.definition().grenade_interval);
        self.request(Action::ThrowGrenade(velocity));
        true
    }

    fn point_weapon(&mut self, method: &str, target: Target, wants_to_fire: bool) {
        let mark = self.mark(target).filter(|mark| self.check_finite(method, *mark));
        let gunner = &mut self.mind.gunner;
        gunner.mark = mark;
        gunner.wants_to_fire = wants_to_fire;
        gunner.target = if let Target::Entity(entity) = target { Some(entity) } else { None };
    }

    fn mark(&self, target: Target) -> Option<Vec3> {
        match target {
            Target::Entity(entity) => {
                self.mind.memory.threat(entity).map(|threat| lead(self.observer(), threat))
            }
            Target::Point(point) => Some(point),
        }
    }
}
