//! What the NPC thinks is out there.

use glam::Vec3;

use super::handle::Npc;
use crate::api::EntityId;
use crate::perception::{Alertness, Danger, Evidence, Knowledge, PerceptionEntry};
use crate::social::Mail;

impl Npc<'_> {
    /// Every hostile that it remembers, eight at most, the most pressing first.
    pub fn threats(&self) -> &[PerceptionEntry] {
        &self.mind.memory.threats
    }

    /// The most pressing hostile: a visible one if there is any. It does not flicker between
    /// equals.
    pub fn best_threat(&self) -> Option<PerceptionEntry> {
        self.threats().first().copied()
    }

    /// Where it believes its best threat to be. That outlives sight by `lost_target_timeout` and
    /// `search_duration`.
    pub fn last_known_target_position(&self) -> Option<Vec3> {
        self.best_threat().map(|threat| threat.last_known_position)
    }

    /// Where a friend's feet are, or where it believes a hostile's to be.
    pub fn whereabouts(&self, entity: EntityId) -> Option<Vec3> {
        let entry = self.around.bodies.entry(entity);
        let friend = entry
            .filter(|other| self.around.factions.are_friends(self.body.faction, other.faction));
        let believed = || self.mind.memory.threat(entity).map(|threat| threat.last_known_position);
        friend.map(|friend| friend.feet()).or_else(believed)
    }

    /// Whether it had this hostile in sight when it last looked. For any other actor, whether that
    /// one is in its cone of sight now, with nothing between.
    pub fn can_see(&self, entity: EntityId) -> bool {
        let me = self.observer();
        match self.around.body(entity).filter(|other| !me.is_hostile(other)) {
            Some(other) => me.sees(other),
            None => {
                self.mind.memory.threat(entity).is_some_and(|threat| threat.is_currently_visible)
            }
        }
    }

    /// Whether it would hear a sound at `position` that carries `intensity_scale` times its
    /// `hear_range`, or half as far through a wall.
    pub fn can_hear(&self, position: Vec3, intensity_scale: f32) -> bool {
        self.observer().hears(position, self.definition().hear_range * intensity_scale)
    }

    /// Whether it has heard anything but a known threat's own footsteps and gunfire. That lasts
    /// until the noise is [taken](Self::take_heard) or `investigate_duration` passes.
    pub fn heard_something(&self) -> bool {
        self.mind.memory.heard.is_some()
    }

    /// Where that noise was.
    pub fn heard_position(&self) -> Option<Vec3> {
        self.mind.memory.heard.map(|(position, _)| position)
    }

    /// Returns where that noise was, and forgets it.
    pub fn take_heard(&mut self) -> Option<Vec3> {
        self.mind.memory.heard.take().map(|(position, _)| position)
    }

    /// If it has just woken from a sleep in which it heard a fight, or been called to one, where that was. It is given
    /// once, and also counts as a [noise](Self::heard_something).
    pub fn take_warning(&mut self) -> Option<Vec3> {
        self.mind.memory.warning.take()
    }

    /// How much it expects trouble.
    pub fn alertness(&self) -> Alertness {
        self.mind.memory.suspicion.alertness()
    }

    /// Whether it is at least [wary](Alertness::Wary), and so notices hostiles sooner, by its `notice_wary_speedup`.
    pub fn is_wary(&self) -> bool {
        self.mind.memory.is_wary()
    }

    /// What the last [noise](Self::heard_something) was. A beam or a lamp going out counts as one.
    pub fn evidence(&self) -> Evidence {
        self.mind.memory.evidence
    }

    /// Whether it has been hit or nearly hit, or has learnt of a friend's death, in the last eight seconds.
    pub fn is_under_attack(&self) -> bool {
        self.mind.memory.under_attack > 0.0
    }

    /// The places where it knows its friends to have died or been hit. Cover, routes and searches all weigh them.
    pub fn dangers(&self) -> &[Danger] {
        &self.mind.memory.dangers.0
    }

    /// The weight of those within three metres of a point.
    pub fn danger_at(&self, point: Vec3) -> f32 {
        self.mind.memory.dangers.at(point)
    }

    /// The posts of the friends that it knows to be dead.
    pub fn empty_posts(&self) -> impl Iterator<Item = Vec3> {
        self.mind.memory.dead.iter().map(|corpse| corpse.post)
    }

    /// How much it is under fire, from 0 to 1. Each hit, and each hostile's bullet that passes or
    /// lands within two metres, raises this, and it is gone in two seconds. At 1 its aim strays
    /// twice as far.
    pub fn suppression(&self) -> f32 {
        self.mind.memory.suppression
    }

    /// Whether it would have a clear view of `point` if it stood at `feet`. Only walls count, and
    /// the doors that it can see from where it is.
    pub fn has_view(&self, feet: Vec3, point: Vec3) -> bool {
        let eye = feet + Vec3::Y * self.body.standing_eye_height();
        self.around.host.seems_clear(self.body.eye(), eye, point)
    }

    /// Makes a hostile its best threat for as long as no other is in sight while that one is not.
    /// It keeps to its last choice for a second, so as not to swing between two.
    pub fn focus_on(&mut self, entity: EntityId) {
        let now = self.now();
        let memory = &mut self.mind.memory;
        if memory.focus.is_none_or(|(old, since)| old != entity && now - since > 1.0) {
            memory.focus = Some((entity, now));
        }
    }

    /// Makes a hostile that it believes in more pressing, by a `boost` from 0 to 1 that fades. At
    /// 0.3 or more its squad gets a snapshot of the belief, unless the NPC was itself only told. A
    /// first sighting counts as such a call.
    pub fn register_threat(&mut self, entity: EntityId, boost: f32) {
        let raised = self.mind.memory.boost(entity, boost);
        if let Some(threat) = raised.filter(|threat| threat.source != Knowledge::Told) {
            self.mail.extend(Mail::report(self.body.entity, threat, boost));
        }
        self.mind.memory.rank(&self.mind.definition, self.body.position);
    }

    /// As [`register_threat`](Self::register_threat), but it first believes the hostile's feet to
    /// be at `position`, unless it can see better. A belief about an actor that is no living
    /// hostile lasts only for this tick.
    pub fn register_threat_at(&mut self, entity: EntityId, position: Vec3, boost: f32) {
        if self.check_finite("register_threat_at", position) {
            self.mind.memory.learn(entity, position, Knowledge::Guessed, 0.0);
            self.register_threat(entity, boost);
        }
    }
}
