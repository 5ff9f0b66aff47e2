//! The gun: raised or lowered, on its way to or from the holster, and held in both hands.

use engine_core::animation::{Pose, Posing, Transform};
use engine_core::units::Angles;
use game_sim::Actor;
use glam::{Quat, Vec3};

use super::anatomy::{Puppet, Rig};
use super::fade::{Fade, ramp};

/// Seconds to draw a gun or put it away, and to raise or lower one.
const DRAWING: f32 = 0.55;
const RAISING: f32 = 0.22;
/// The stretch of a draw in which the gun passes from the holster to the hand.
const HANDOVER: [f32; 2] = [0.38, 0.72];
/// Radians that a lowered gun points down, in a hand that has no clip for that.
const LOWERED: f32 = 0.6;

pub struct Hands {
    /// The name of the weapon that is drawn. It lags while one is swapped for another.
    pub weapon: Option<String>,
    /// From 0 with it holstered to 1 with it in hand.
    out: Fade,
    is_drawing: bool,
    raised: Fade,
    fists: Fade,
}

impl Hands {
    pub fn new(actor: &Actor) -> Self {
        let weapon = actor.inventory.current().map(|held| held.name.clone());
        let is_drawing = weapon.is_some() && !actor.inventory.is_holstered;
        let raised = Fade::new(actor.weapon_ready);
        let fists = Fade::new(actor.weapon_ready && weapon.is_none());
        Self { weapon, out: Fade::new(is_drawing), is_drawing, raised, fists }
    }

    /// One that is climbing slings its gun.
    pub fn advance(&mut self, actor: &Actor, is_climbing: bool) {
        let chosen = actor.inventory.current().map(|held| &held.name);
        if self.out.progress() == 0.0 && self.weapon.as_ref() != chosen {
            self.weapon = chosen.cloned();
        }
        self.is_drawing = chosen.is_some()
            && self.weapon.as_ref() == chosen
            && !actor.inventory.is_holstered
            && !is_climbing;
        self.out.advance(self.is_drawing, if is_climbing { RAISING } else { DRAWING });
        self.raised.advance(actor.weapon_ready && self.out.progress() > HANDOVER[1], RAISING);
        self.fists.advance(actor.weapon_ready && chosen.is_none(), RAISING);
    }

    pub fn is_empty(&self) -> bool {
        self.out.progress() < 0.5
    }

    /// From 0 to 1 as the gun or the fists come up.
    pub fn readiness(&self) -> f32 {
        (self.raised.weight() * self.holding()).max(self.fists.weight())
    }

    /// Lays the arms over a gait.
    pub fn blend(&self, puppet: Puppet, pose: &mut Pose, weight: f32) {
        let names = puppet.names;
        let mut lay = |clip, share, own: f32| puppet.blend(pose, clip, share, own * weight);
        let holding = self.holding();
        let ready = puppet.clip(&names.weapon_ready);
        lay(puppet.clip(&names.weapon_low), 0.0, holding);
        let out = self.out.progress();
        let (name, share) =
            if self.is_drawing { (&names.draw, out) } else { (&names.holster, 1.0 - out) };
        lay(puppet.clip(name), share, ramp(0.0, 0.3, out.min(1.0 - out)));
        lay(ready, 0.0, self.raised.weight() * holding);
        lay(puppet.clip(&names.fists_ready).or(ready), 0.0, self.fists.weight());
    }

    /// Brings each hand to where the clips want it. `support` is how far the left one is on the
    /// gun, whose own foregrip it then takes.
    pub fn grip(&self, puppet: Puppet, rig: &Rig, posing: &mut Posing, support: f32, weight: f32) {
        let mut goals = rig.wrists.map(|wrist| posing.get(wrist));
        if let Some((weapon, foregrip)) = puppet.anatomy.weapon.zip(foregrip(puppet)) {
            let weapon = posing.get(weapon);
            let support = support * ramp(HANDOVER[1], 1.0, self.out.progress());
            let left = &mut goals[0].translation;
            *left += (weapon.point(foregrip) - posing.get(rig.foregrip).translation) * support;
            // A hand that cannot get so far holds on further back.
            let shoulder = posing.get(rig.arms[0].joints[0]).translation;
            let short = (left.distance(shoulder) - rig.arms[0].length * 0.97).max(0.0);
            *left -= weapon.rotation * Vec3::Z * short * 1.3 * support;
        }
        for (arm, goal) in rig.arms.iter().zip(goals) {
            posing.reach(arm.joints, posing.get(arm.joints[2]).lerp(goal, weight));
        }
    }

    /// Swings the whole arm toward its aim, in a model that has no clip for that.
    pub fn point(&self, puppet: Puppet, posing: &mut Posing, gaze: Angles, weight: f32) {
        let Some((shoulder, (hand, grip))) = puppet.anatomy.shoulder.zip(puppet.anatomy.hand)
        else {
            return;
        };
        if let Some(arm) =
            (posing.get(hand).point(grip) - posing.get(shoulder).translation).try_normalize()
        {
            let swing = Quat::from_rotation_arc(arm, gaze.rotation() * Vec3::Z);
            posing.turn_by(shoulder, Quat::IDENTITY.lerp(swing, self.readiness() * weight));
        }
    }

    /// Where the weapon's own model is, in the body's space.
    pub fn gun(&self, puppet: Puppet, posing: &Posing, gaze: Angles) -> Option<Transform> {
        let anatomy = puppet.anatomy;
        // Any other skeleton may be in any units, so its gun keeps its true size.
        let scale =
            Vec3::splat(if puppet.rig().is_some() { 1.0 } else { 1.0 / puppet.anatomy.scale });
        if let Some((hand, grip)) = anatomy.hand {
            // Nothing says which way that joint's axes point.
            let rotation = Quat::from_rotation_x(LOWERED).lerp(gaze.rotation(), self.readiness());
            let translation = posing.get(hand).point(grip);
            let holds_gun = puppet.gun.is_some() && !self.is_empty();
            return holds_gun.then_some(Transform { translation, rotation, scale });
        }
        if anatomy.muzzle.is_some() {
            return None;
        }
        let held = posing.get(anatomy.weapon?);
        let place = match anatomy.holster {
            Some(holster) => {
                posing.get(holster).lerp(held, ramp(HANDOVER[0], HANDOVER[1], self.out.progress()))
            }
            None if self.is_empty() => return None,
            None => held,
        };
        puppet.gun.map(|_| Transform { scale, ..place })
    }

    fn holding(&self) -> f32 {
        ramp(0.3, 0.7, self.out.progress())
    }
}

/// From the gun's grip.
fn foregrip(puppet: Puppet) -> Option<Vec3> {
    let gun = puppet.gun?;
    Some(Posing::new(gun, &mut gun.rest_pose()).get(gun.node("foregrip")?).translation)
}
