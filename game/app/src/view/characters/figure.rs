//! One NPC's body, from tick to tick, alive or dead.

use ai::Mood;
use engine_core::animation::Transform;
use game_sim::{Actor, Event, TICK};
use glam::{Mat4, Vec3};

use super::anatomy::{HIDDEN, Puppet};
use super::animator::{Animator, BodyPose, PoseContext};
use super::fade::ramp;
use super::ragdoll::{Hit, Ragdoll};
use super::trail::Trail;

/// Seconds that a hit makes it glow.
const HIT_GLOW: f32 = 0.1;
/// Seconds after an attack for which it looks like fighting, whatever its controller says.
const COMBAT_POSE_TIME: f32 = 3.0;
/// Seconds in which a ragdoll takes over.
const RAGDOLL_BLEND_TIME: f32 = 0.18;
/// Seconds in which a body that has no other way to fall tips onto its side.
const TIP_OVER_TIME: f32 = 0.45;
/// Seconds after which a sleeper has come to rest, and is no longer animated.
const SLEEP_SETTLE_TIME: f32 = 1.5;
/// The share of its speed that it falls with.
const MOMENTUM: f32 = 0.6;

pub struct Figure {
    animator: Animator,
    /// The poses at the last two ticks, the older first.
    stills: [BodyPose; 2],
    /// Whether the last tick left its pose as it was.
    is_holding: bool,
    life: Life,
    /// Its velocity while it lived, in m/s.
    velocity: Vec3,
    /// In seconds.
    since_hurt: f32,
    since_attack: f32,
    since_awake: f32,
}

enum Life {
    Alive(Mood),
    Falling(Box<Fall>),
    Lying,
}

struct Fall {
    ragdoll: Ragdoll,
    is_moving: bool,
    /// What the ragdoll began from.
    first: BodyPose,
    seconds: f32,
    /// Seconds for which clips still play.
    animated_for: f32,
}

/// What an NPC's mind shows of itself.
#[derive(Clone, Copy, Default)]
pub struct MindState {
    pub mood: Mood,
    pub is_asleep: bool,
}

impl Figure {
    /// Makes an NPC's figure. An NPC that is dead when first seen, as in a loaded game, fell long ago.
    pub fn new(puppet: Puppet, actor: &Actor, mind_state: MindState, setting: PoseContext) -> Self {
        let trail = Trail::new(actor);
        let mut animator = Animator::new(actor);
        let mut still = animator.advance(puppet, actor, &trail, setting);
        let mut life = Life::Alive(mind_state.mood);
        if actor.hp <= 0.0 {
            let mut ragdoll = Ragdoll::new(puppet, actor, &still, Vec3::ZERO, None, setting.scene);
            while ragdoll.advance() {}
            if puppet.rig().is_none() {
                animator.die(puppet, 60.0);
                still.pose = animator.advance(puppet, actor, &trail, setting).pose;
            }
            ragdoll.apply(puppet, &mut still);
            life = Life::Lying;
        }
        Self {
            animator,
            stills: [still.clone(), still],
            is_holding: false,
            life,
            velocity: Vec3::ZERO,
            since_hurt: f32::MAX,
            since_attack: f32::MAX,
            since_awake: 0.0,
        }
    }

    /// The name of the weapon that it is seen with.
    pub fn weapon(&self) -> Option<&str> {
        self.animator.hands.weapon.as_deref()
    }

    pub fn react(&mut self, puppet: Puppet, event: &Event) {
        match event {
            Event::Damage { .. } => self.since_hurt = -TICK,
            _ => self.since_attack = 0.0,
        }
        self.animator.react(puppet, event);
    }

    pub fn die(&mut self, puppet: Puppet, corpse: &Actor, hit: Option<Hit>, setting: PoseContext) {
        // A body that merely drops starts as it would in a loaded game, and so ends the same.
        let (first, velocity) = if hit.is_none() && self.velocity == Vec3::ZERO {
            (
                Animator::new(corpse).advance(puppet, corpse, &Trail::new(corpse), setting),
                Vec3::ZERO,
            )
        } else {
            (self.stills[1].clone(), self.velocity * MOMENTUM)
        };
        let ragdoll = Ragdoll::new(puppet, corpse, &first, velocity, hit, setting.scene);
        let animated_for = RAGDOLL_BLEND_TIME
            + if puppet.rig().is_none() { self.animator.die(puppet, 0.0) } else { 0.0 };
        self.life = Life::Falling(Box::new(Fall {
            ragdoll,
            is_moving: true,
            first,
            seconds: 0.0,
            animated_for,
        }));
    }

    pub fn advance(
        &mut self,
        puppet: Puppet,
        actor: &Actor,
        mind_state: MindState,
        trail: &Trail,
        setting: PoseContext,
    ) {
        self.is_holding = false;
        self.since_hurt += TICK;
        self.since_attack += TICK;
        self.since_awake = if mind_state.is_asleep { self.since_awake + TICK } else { 0.0 };
        let next = match &mut self.life {
            Life::Alive(mood) => {
                *mood = if self.since_attack < COMBAT_POSE_TIME {
                    Mood::Fighting
                } else {
                    mind_state.mood
                };
                self.velocity = actor.velocity;
                if self.since_awake > SLEEP_SETTLE_TIME {
                    return;
                }
                self.animator.keep_time(puppet, actor, trail, setting);
                self.is_holding =
                    !(setting.tick + u64::from(actor.id.0)).is_multiple_of(setting.interval);
                if self.is_holding {
                    return;
                }
                self.animator.pose(puppet, actor, trail, setting)
            }
            Life::Falling(fall) => {
                fall.seconds += TICK;
                fall.is_moving = fall.is_moving && fall.ragdoll.advance();
                let mut still = fall.first.clone();
                fall.ragdoll.apply(puppet, &mut still);
                if fall.seconds < fall.animated_for {
                    let animated = self.animator.advance(puppet, actor, trail, setting);
                    if puppet.rig().is_none() {
                        fall.first.pose.clone_from(&animated.pose);
                        still.pose.clone_from(&animated.pose);
                    }
                    still = animated.lerp(&still, ramp(0.0, RAGDOLL_BLEND_TIME, fall.seconds));
                } else if !fall.is_moving && fall.seconds >= TIP_OVER_TIME {
                    self.life = Life::Lying;
                    self.stills[1] = still.clone();
                }
                still
            }
            Life::Lying => return,
        };
        self.stills.swap(0, 1);
        self.stills[1] = next;
    }

    /// Where each node of its model is in the world, and where the model of its weapon is.
    pub fn place(&self, puppet: Puppet, trail: &Trail, blend: f32) -> (Vec<Mat4>, Option<Mat4>) {
        let blend_of_pose =
            if self.since_awake > SLEEP_SETTLE_TIME || self.is_holding { 1.0 } else { blend };
        let BodyPose { pose, gun } = self.stills[0].lerp(&self.stills[1], blend_of_pose);
        let anatomy = puppet.anatomy;
        let placement = trail.placement(puppet.definition.scale, blend).matrix();
        let is_alive = matches!(self.life, Life::Alive(_));
        let squash =
            Vec3::ONE.with_y(if is_alive { self.animator.gait.squash(puppet) } else { 1.0 });
        let keel = anatomy.flank.map_or(Mat4::IDENTITY, |flank| self.keel(flank, blend));
        let mut nodes = puppet.model.place(&pose, placement * keel * Mat4::from_scale(squash));

        anatomy.hide_signs(
            if let Life::Alive(mood) = self.life { Some(mood) } else { None },
            &mut nodes,
        );
        if let Some(own_gun) =
            anatomy.muzzle.and(anatomy.weapon).filter(|_| self.animator.hands.is_empty())
        {
            nodes[own_gun] *= HIDDEN;
        }
        (
            nodes,
            gun.map(|gun| {
                placement * Transform { translation: gun.translation * squash, ..gun }.matrix()
            }),
        )
    }

    /// The weights of its model's morphs.
    pub fn morphs(&self) -> Vec<f32> {
        self.stills[1].pose.morphs().to_vec()
    }

    fn keel(&self, flank: f32, blend: f32) -> Mat4 {
        let share = match &self.life {
            Life::Alive(_) => 0.0,
            Life::Falling(fall) => ((fall.seconds + blend * TICK) / TIP_OVER_TIME).min(1.0).powi(2),
            Life::Lying => 1.0,
        };
        Mat4::from_translation(Vec3::Y * flank * share)
            * Mat4::from_rotation_z(share * std::f32::consts::FRAC_PI_2)
    }

    /// The glow of a fresh hit.
    pub fn highlight(&self) -> Vec3 {
        hit_glow(self.since_hurt)
    }
}

/// The glow that is left some seconds after a hit.
pub fn hit_glow(seconds: f32) -> Vec3 {
    Vec3::new(0.9, 0.22, 0.04) * (1.0 - seconds / HIT_GLOW).max(0.0)
}
