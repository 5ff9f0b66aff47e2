//! One actor's body, from tick to tick, alive or dead.

use ai::Mood;
use engine_core::animation::Transform;
use engine_core::physics::Obstacle;
use game_sim::{Actor, Event, TICK};
use glam::{Mat4, Quat, Vec3};

use super::anatomy::{HIDDEN, Puppet};
use super::animator::{Animator, BodyPose, PoseContext};
use super::fade::ramp;
use super::gait::{Gait, Posture};
use super::ragdoll::{Hit, Ragdoll};
use super::sway::Sway;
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
const MOMENTUM: f32 = 0.9;

/// The velocity that one who is taken down is let go with, in m/s: back, and past whoever has hold of it.
const LOWERING: Vec3 = Vec3::new(1.3, 0.0, -0.3);

pub struct Figure {
    animator: Animator,
    /// The poses at the last two ticks, the older first.
    stills: [BodyPose; 2],
    /// Whether the last tick left its pose as it was.
    is_holding: bool,
    life: Life,
    /// Its ragdoll's shapes, if they have moved since they were last taken.
    pub obstacles: Option<Vec<Obstacle>>,
    /// Its velocity while it lived, in m/s.
    velocity: Vec3,
    /// In seconds.
    since_hurt: f32,
    since_attack: f32,
    since_awake: f32,
}

enum Life {
    Alive(Mood),
    /// It is being taken down, and falls in this many seconds.
    Seized(f32),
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

/// What shows of an actor, beyond its own fields.
#[derive(Clone, Copy, Default)]
pub struct MindState {
    pub mood: Mood,
    pub is_asleep: bool,
    /// The way out from behind its cover, if it is peering round that; or else zero.
    pub peek: Vec3,
    pub is_on_ladder: bool,
    pub is_seized: bool,
}

impl Figure {
    /// Makes an NPC's figure. An NPC that is dead when first seen, as in a loaded game, fell long ago.
    pub fn new(puppet: Puppet, actor: &Actor, setting: PoseContext) -> Self {
        let trail = Trail::new(actor);
        let mut animator = Animator::new(puppet, actor);
        let mut still = animator.advance(puppet, actor, &trail, setting);
        let mut life = Life::Alive(setting.mind.mood);
        let mut obstacles = None;
        if actor.hp <= 0.0 {
            let mut ragdoll = Ragdoll::new(puppet, actor, &still, Vec3::ZERO, None, setting);
            while ragdoll.advance(setting.corpses) {}
            obstacles = Some(ragdoll.obstacles());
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
            obstacles,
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

    pub fn stagger(&mut self, actor: &Actor, trail: &Trail, hit: Hit) {
        self.animator.sway.stagger(actor, trail.yaw(), hit);
    }

    /// Plays out a takedown before it falls, if it has a clip for that.
    pub fn seize(&mut self, puppet: Puppet) {
        if let Some(clip) = puppet.clip(&puppet.names.taken_down) {
            self.life = Life::Seized(puppet.model.clips[clip].duration());
            self.since_hurt = f32::MAX;
            self.animator.sway = Sway::default();
        }
    }

    pub fn gait(&self) -> Option<&Gait> {
        matches!(self.life, Life::Alive(_)).then_some(&self.animator.gait)
    }

    pub fn die(&mut self, puppet: Puppet, corpse: &Actor, hit: Option<Hit>, setting: PoseContext) {
        if matches!(self.life, Life::Seized(left) if left > 0.0) {
            return;
        }
        // A body that merely drops starts as it would in a loaded game, and so ends the same.
        let (first, velocity) = if hit.is_none() && self.velocity == Vec3::ZERO {
            (
                Animator::new(puppet, corpse).advance(puppet, corpse, &Trail::new(corpse), setting),
                Vec3::ZERO,
            )
        } else {
            (self.stills[1].clone(), self.velocity * MOMENTUM)
        };
        let ragdoll = Ragdoll::new(puppet, corpse, &first, velocity, hit, setting);
        self.obstacles = Some(ragdoll.obstacles());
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

    pub fn advance(&mut self, puppet: Puppet, actor: &Actor, trail: &Trail, setting: PoseContext) {
        self.is_holding = false;
        self.since_hurt += TICK;
        self.since_attack += TICK;
        self.since_awake = if setting.mind.is_asleep { self.since_awake + TICK } else { 0.0 };
        let next = match &mut self.life {
            Life::Alive(mood) => {
                *mood = if self.since_attack < COMBAT_POSE_TIME {
                    Mood::Fighting
                } else {
                    setting.mind.mood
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
            Life::Seized(left) => {
                *left -= TICK;
                let is_over = *left <= 0.0;
                let setting = PoseContext {
                    mind: MindState { is_seized: true, ..setting.mind },
                    interval: 1,
                    ..setting
                };
                if is_over {
                    self.velocity = Quat::from_rotation_y(actor.facing) * LOWERING;
                    self.die(puppet, actor, None, setting);
                }
                self.animator.advance(puppet, actor, trail, setting)
            }
            Life::Falling(fall) => {
                fall.seconds += TICK;
                fall.is_moving = fall.is_moving && fall.ragdoll.advance(setting.corpses);
                self.obstacles = Some(fall.ragdoll.obstacles());
                let mut still = fall.first.clone();
                fall.ragdoll.apply(puppet, &mut still);
                if fall.seconds < fall.animated_for {
                    let is_seized = self.animator.gait.track(puppet).posture == Posture::TakenDown;
                    let setting =
                        PoseContext { mind: MindState { is_seized, ..setting.mind }, ..setting };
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
        let placement = trail.placement(puppet.anatomy.scale, blend).matrix();
        let is_alive = matches!(self.life, Life::Alive(_));
        let squash =
            Vec3::ONE.with_y(if is_alive { self.animator.gait.squash(puppet) } else { 1.0 });
        let keel = anatomy.flank.map_or(Mat4::IDENTITY, |flank| self.keel(flank, blend));
        let mut nodes = puppet.model.place(&pose, placement * keel * Mat4::from_scale(squash));

        anatomy.hide_signs(
            if let Life::Alive(mood) = self.life { Some(mood) } else { None },
            &mut nodes,
        );
        for node in anatomy.held.iter().filter(|_| puppet.gun.is_some()) {
            nodes[*node] *= HIDDEN;
        }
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
            Life::Alive(_) | Life::Seized(_) => 0.0,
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
