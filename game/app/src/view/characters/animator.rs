//! Makes one body's pose for each tick: gait, arms, gestures, lean, aim, jolts, and then hands and feet.

use std::f32::consts::FRAC_PI_2;

use engine_core::animation::{Pose, Posing, Transform};
use engine_core::physics::Scene;
use engine_core::units::Angles;
use game_sim::{Actor, Event, TICK};
use glam::Quat;

use super::anatomy::Puppet;
use super::figure::MindState;
use super::footing::{Footing, Standing};
use super::gait::{Gait, Posture};
use super::hands::Hands;
use super::layers::{Layers, Purpose};
use super::ragdoll::Corpses;
use super::sway::Sway;
use super::trail::Trail;
use crate::view::{ease, turn_between};

/// Slower than this, in m/s, it tidies its feet with steps of its own.
const STILL: f32 = 0.4;

/// In radians a second.
const TURNING: f32 = 2.0;

/// How a body looks at one tick, in its model's space.
#[derive(Clone)]
pub struct BodyPose {
    pub pose: Pose,
    /// Where the model of its weapon is, if that is seen.
    pub gun: Option<Transform>,
}

impl BodyPose {
    pub fn lerp(&self, next: &Self, t: f32) -> Self {
        let gun = next.gun.map(|to| self.gun.unwrap_or(to).lerp(to, t));
        Self { pose: self.pose.lerp(&next.pose, t), gun }
    }
}

/// Where and when a body is.
#[derive(Clone, Copy)]
pub struct PoseContext<'a> {
    pub scene: &'a Scene<'a>,
    pub tick: u64,
    /// It is posed once in this many ticks.
    pub interval: u64,
    pub mind: MindState,
    pub corpses: &'a Corpses,
}

pub struct Animator {
    pub gait: Gait,
    pub hands: Hands,
    pub sway: Sway,
    layers: Layers,
    footing: Footing,
    /// Where it looks, from the way that its body is drawn facing.
    gaze: Angles,
}

impl Animator {
    pub fn new(puppet: Puppet, actor: &Actor) -> Self {
        Self {
            gait: Gait::new(puppet, actor),
            sway: Sway::default(),
            hands: Hands::new(actor),
            layers: Layers::default(),
            footing: Footing::default(),
            gaze: gaze(actor, actor.facing),
        }
    }

    /// Starts the clip for something that it has done or suffered.
    pub fn react(&mut self, puppet: Puppet, event: &Event) {
        let names = puppet.names;
        let punch = if self.hands.is_empty() { puppet.clip(&names.punch) } else { None };
        let (purpose, clip) = match event {
            Event::Damage { .. } => (Purpose::Flinch, puppet.clip(&names.flinch)),
            Event::Shot { .. } => (Purpose::Recoil, puppet.clip(&names.recoil)),
            Event::Melee { .. } => (Purpose::Melee, punch.or(puppet.clip(&names.melee))),
            Event::Takedown { .. } => (Purpose::Melee, puppet.clip(&names.takedown)),
            Event::Grenade { .. } => (Purpose::Throw, puppet.clip(&names.throw)),
            _ => return,
        };
        if let Some(clip) = clip {
            self.layers.play(purpose, clip, puppet.model.clips[clip].duration());
        }
    }

    /// Plays the death clip, as from `elapsed` seconds ago, and returns its length.
    pub fn die(&mut self, puppet: Puppet, elapsed: f32) -> f32 {
        let clip = puppet.clip(&puppet.names.death);
        let death = clip.map(|index| (index, puppet.model.clips[index].duration()));
        self.layers.keep(Purpose::Death, death, elapsed);
        death.map_or(0.0, |(_, seconds)| seconds)
    }

    pub fn advance(
        &mut self,
        puppet: Puppet,
        actor: &Actor,
        trail: &Trail,
        setting: PoseContext,
    ) -> BodyPose {
        self.keep_time(puppet, actor, trail, setting);
        self.pose(puppet, actor, trail, setting)
    }

    /// Advances the clocks: the cheap part of animation, which runs in every tick.
    pub fn keep_time(
        &mut self,
        puppet: Puppet,
        actor: &Actor,
        trail: &Trail,
        setting: PoseContext,
    ) {
        self.gait.advance(puppet, actor, setting.mind, trail.yaw());
        let is_climbing =
            matches!(self.gait.track(puppet).posture, Posture::Climb | Posture::Mantle);
        self.hands.advance(actor, is_climbing);
        let peek = Quat::from_rotation_y(-trail.yaw()) * setting.mind.peek;
        self.sway.advance(actor, self.gait.tracker.acceleration, peek);
        self.follow_layers(puppet, actor, setting.tick);
        let Angles { pitch, yaw } = gaze(actor, trail.yaw() - trail.lead);
        self.gaze = Angles {
            pitch: ease(self.gaze.pitch, pitch, 0.04),
            yaw: ease(self.gaze.yaw, yaw, 0.04),
        };
    }

    /// Poses the body: the costly part of animation. Feet are planted only if it is called every tick.
    pub fn pose(
        &mut self,
        puppet: Puppet,
        actor: &Actor,
        trail: &Trail,
        setting: PoseContext,
    ) -> BodyPose {
        let alert =
            (1.0 - self.gait.hands_busy.weight()) * self.layers.spared_by(&[Purpose::Death]);
        let unscripted = self.layers.spared_by(&[Purpose::Scene, Purpose::Death]);
        let mut pose = self.gait.pose(puppet);
        self.hands.blend(puppet, &mut pose, alert);
        self.layers.blend(puppet.model, &mut pose);
        self.sway.lean(puppet, &mut Posing::new(puppet.model, &mut pose), unscripted);
        self.look(puppet, &mut pose, alert, unscripted);
        self.layers.add(puppet.model, &mut pose);

        let mut posing = Posing::new(puppet.model, &mut pose);
        self.sway.reel(puppet, &mut posing);
        self.hands.point(puppet, &mut posing, self.gaze, alert * unscripted);
        if let Some(rig) = puppet.rig() {
            let support = alert * self.layers.spared_by(&[Purpose::Reload, Purpose::Throw]);
            self.hands.grip(puppet, rig, &mut posing, support, unscripted);
            if trail.has_jumped || setting.interval > 1 {
                self.footing = Footing::default();
            }
            let body = Standing {
                placement: trail.placement(puppet.anatomy.scale, 1.0),
                ground: actor.ground.map(|_| actor.feet.y),
                scene: setting.scene,
                velocity: actor.velocity.with_y(0.0),
                carried: trail.carried,
                is_still: self.gait.tracker.motion.velocity.length() < STILL,
                is_turning: self.gait.tracker.motion.turn.abs() > TURNING,
                weight: unscripted * (1.0 - self.gait.feet_busy.weight()),
                stature: rig.stature,
            };
            if setting.interval == 1 {
                let toes =
                    self.gait.toes(puppet).map(|toe| toe + self.sway.shove(puppet).with_y(0.0));
                self.footing.advance(rig, &mut posing, toes, &body);
            }
        }
        BodyPose { gun: self.hands.gun(puppet, &posing, self.gaze), pose }
    }

    fn follow_layers(&mut self, puppet: Puppet, actor: &Actor, tick: u64) {
        let reloading = actor.inventory.current().and_then(|held| held.reloading);
        let reload = if actor.revival.is_none() && actor.hp > 0.0 { reloading } else { None };
        let clip = puppet.clip(&puppet.names.reload);
        self.layers.keep(Purpose::Reload, clip.zip(reload), 0.0);

        let role = actor.role.as_ref();
        let began = role.and_then(|role| role.began);
        let clip = began.and_then(|_| puppet.clip(role?.clip.as_ref()?));
        let elapsed = began.map_or(0.0, |start| tick.saturating_sub(start) as f32 * TICK);
        let scene = clip.map(|index| (index, puppet.model.clips[index].duration()));
        self.layers.keep(Purpose::Scene, scene, elapsed);
        self.layers.advance();
    }

    /// The look clips turn the torso, or else the spine does. A rig's head and gun are then set true, however the gait leans.
    fn look(&self, puppet: Puppet, pose: &mut Pose, alert: f32, unscripted: f32) {
        let names = puppet.names;
        let Angles { pitch, yaw } = self.gaze;
        let up_or_down = if pitch < 0.0 { &names.look_up } else { &names.look_down };
        let left_or_right = if yaw > 0.0 { &names.look_left } else { &names.look_right };
        for (name, angle) in [(up_or_down, pitch), (left_or_right, yaw)] {
            if let Some(clip) = puppet.model.clip(name) {
                pose.add(clip, angle.abs() / FRAC_PI_2 * clip.duration(), alert);
            }
        }
        let mut posing = Posing::new(puppet.model, pose);
        let weight = alert * unscripted;
        let sight = self.gaze.rotation();
        if let Some(spine) = puppet.anatomy.spine
            && puppet.model.clip(&names.look_left).is_none()
        {
            posing.turn_by(spine, Quat::IDENTITY.lerp(sight, weight));
        }
        let Some(rig) = puppet.rig() else { return };
        for (node, sight, weight) in [
            (rig.neck, sight, weight),
            (rig.aim, sight * rig.cant.inverse(), weight * self.hands.readiness()),
        ] {
            posing.turn_to(node, posing.get(node).rotation.lerp(sight, weight));
        }
    }
}

fn gaze(actor: &Actor, body_yaw: f32) -> Angles {
    let yaw = turn_between(body_yaw, actor.view.yaw).clamp(-FRAC_PI_2, FRAC_PI_2);
    Angles { yaw, ..actor.view }
}
