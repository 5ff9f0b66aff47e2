//! How the head and the weapon answer to moving, turning, firing and blasts.

use std::f32::consts::PI;
use std::ops::{Add, Mul, Sub};

use ai::Random;
use game_sim::{Actor, Cue, Event, TICK};
use glam::{EulerRot, FloatExt, Quat, Vec2, Vec3, vec2, vec3};

use crate::view::spring::Spring;
use crate::view::{FrameTime, ViewContext, ease, turn_between};

/// The speeds in m/s at which the bob is full, and above which the weapon is carried low.
const RUNNING: f32 = 5.5;
const SPRINTING: f32 = 6.8;
const SPRINT_CARRY: Offset = Offset::new(vec3(0.0, -0.012, 0.02), vec3(26.0, -7.0, -16.0));
/// The weapon's swing with each pair of steps, and its dip with each step.
const SWING: Offset = Offset::new(vec3(0.006, 0.0, 0.0), vec3(0.5, 0.0, -0.9));
const DIP: Offset = Offset::new(vec3(0.0, 0.0035, 0.002), vec3(0.0, -0.35, 0.0));
const BREATH: Offset = Offset::new(vec3(0.0, 0.0022, 0.0), vec3(0.0, 0.22, 0.1));
/// In radians a second.
const BREATHING_RATE: f32 = 1.5;
const CROUCH_CARRY: Offset = Offset::new(vec3(0.012, 0.004, -0.015), vec3(0.0, 0.0, -6.0));
/// How far away a blast shakes the view, in metres.
const SHAKE_RANGE: f32 = 18.0;
/// How much a blast shakes the view at its centre.
const SHAKE_DEGREES: f32 = 1.6;

/// A small move, as seen from the eye.
#[derive(Clone, Copy, Default)]
pub struct Offset {
    /// Metres to the left, up and ahead.
    pub shift: Vec3,
    /// Degrees to the left, up, and leaning right.
    turn: Vec3,
}

impl Offset {
    pub const fn new(shift: Vec3, turn: Vec3) -> Self {
        Self { shift, turn }
    }

    pub fn rotation(self) -> Quat {
        let radians = self.turn.map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, radians.x, -radians.y, radians.z)
    }
}

impl Add for Offset {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.shift + other.shift, self.turn + other.turn)
    }
}

impl Sub for Offset {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.shift - other.shift, self.turn - other.turn)
    }
}

impl Mul<f32> for Offset {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::new(self.shift * factor, self.turn * factor)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Posture {
    pub head: Offset,
    pub weapon: Offset,
    /// From 0 on its feet to 1 on the ground.
    pub fallen: f32,
    /// From 0 at the hip to 1 down the sights.
    pub aim: f32,
}

#[derive(Default)]
pub struct Motion {
    /// At the last two ticks, the older first.
    postures: [Posture; 2],
    /// The weapon's weight, the snap of a shot, the slower climb of a heavy one, the neck, and the whole body's lunge.
    carry: Spring<Offset, 13>,
    snap: Spring<Offset, 38>,
    climb: Spring<Offset, 15>,
    neck: Spring<Offset, 20>,
    lunge: Spring<Offset, 5>,
    /// Yaw and pitch at the last tick.
    view: Option<Vec2>,
    /// Metres that the eye is below its standing height.
    stoop: f32,
    /// Half a turn for each step, in radians.
    stride: f32,
    /// These go from 0 to about 1.
    pace: f32,
    breath: f32,
    shake: f32,
    random: Random,
}

impl Motion {
    pub fn at(&self, FrameTime { blend, .. }: FrameTime) -> Posture {
        let [old, new] = self.postures;
        Posture {
            head: old.head + (new.head - old.head) * blend,
            weapon: old.weapon + (new.weapon - old.weapon) * blend,
            fallen: old.fallen.lerp(new.fallen, blend),
            aim: old.aim.lerp(new.aim, blend),
        }
    }

    /// Hands that are busy keep the weapon up, even at a sprint.
    pub fn advance(&mut self, context: ViewContext, events: &[Event], is_busy: bool) {
        let player = context.player;
        let now = FrameTime::new(context.world, 1.0).now;
        for event in events.iter() {
            self.feel(context, event);
        }
        let speed = player.ground.map_or(0.0, |_| player.velocity.with_y(0.0).length());
        // Steps lengthen with speed, as the footfalls' do.
        self.stride += PI * speed * TICK / (0.45 + 0.25 * speed);
        self.pace = ease(self.pace, (speed / RUNNING).powi(2), 0.12);
        self.breath = ease(self.breath, f32::from(speed < 0.1), 2.0);
        self.stoop = ease(self.stoop, player.standing.height - player.size().height, 0.07);
        self.shake = ease(self.shake, 0.0, 0.2);

        let is_sprinting = player.velocity.with_y(0.0).length() > SPRINTING && !is_busy;
        let carried = self.lag(player)
            + SPRINT_CARRY * f32::from(is_sprinting)
            + CROUCH_CARRY * f32::from(player.is_crouching);
        let bob = (SWING * self.stride.sin() + DIP * (self.stride * 2.0).cos()) * self.pace;
        let breath = BREATH * (self.breath * (1.0 - (now * BREATHING_RATE).cos()) / 2.0);
        let recoil = self.snap.follow(Offset::default()) + self.climb.follow(Offset::default());
        let tremor = (vec3(53.0, 67.0, 41.0) * now).map(f32::sin) * self.shake * SHAKE_DEGREES;
        let cvars = context.session.cvars();
        let bob = bob * f32::from(cvars.bob);
        let tremor = tremor * f32::from(cvars.shake);
        let aim = if player.hp > 0.0 {
            player.inventory.current().map_or(0.0, |held| held.aim)
        } else {
            0.0
        };
        let next = Posture {
            aim: ease(self.postures[1].aim, aim, 0.025),
            head: self.neck.follow(Offset::default())
                + self.lunge.follow(Offset::default())
                + Offset::new(Vec3::NEG_Y * self.stoop, tremor),
            weapon: self.carry.follow(carried) + bob + breath + recoil,
            fallen: ease(self.postures[1].fallen, f32::from(player.hp <= 0.0), 0.25),
        };
        self.postures = [self.postures[1], next];
    }

    /// The weapon trails a turn of the view, and leans with the body's movement.
    fn lag(&mut self, player: &Actor) -> Offset {
        let view = vec2(player.view.yaw, player.view.pitch);
        let old = self.view.replace(view).unwrap_or(view);
        // In radians a second, to the left and up.
        let turning =
            (vec2(turn_between(old.x, view.x), old.y - view.y) / TICK).clamp_length_max(5.0);
        let moving =
            (player.view.level().rotation().inverse() * player.velocity).clamp_length_max(9.0);
        Offset::new(
            -turning.extend(0.0) * 0.003 - moving * vec3(0.0012, 0.0022, 0.002),
            vec3(-turning.x * 0.9, -turning.y * 0.9 - moving.y * 0.35, -turning.x - moving.x * 0.6),
        )
    }

    fn feel(&mut self, ViewContext { session, world, player, .. }: ViewContext, event: &Event) {
        match event {
            Event::Shot { who, weapon, .. } if *who == player.id => {
                let kick = world.level().content.weapons[weapon].look.kick_degrees;
                let stray = self.random.in_disc(1.0);
                let back = 0.011 * kick.sqrt();
                let twist = vec3(stray.x * 0.3, 0.45, stray.y * 0.9);
                self.snap.knock(Offset::new(Vec3::NEG_Z * back, twist * kick));
                self.climb.knock(Offset::new(vec3(0.0, 0.1, -0.5) * back, Vec3::Y * 0.7 * kick));
                self.neck.knock(
                    Offset::new(Vec3::ZERO, twist * kick * 0.2) * f32::from(session.cvars().shake),
                );
            }
            Event::Cue { who, cue: Cue::Landing, .. } if *who == player.id => {
                self.carry.knock(Offset::new(Vec3::NEG_Y * 0.03, vec3(0.0, -4.0, 2.0)));
                self.neck.knock(
                    Offset::new(Vec3::NEG_Y * 0.1, Vec3::NEG_Y) * f32::from(session.cvars().bob),
                );
            }
            // The gun goes aside, and the head goes in and down with the victim.
            Event::Takedown { by, .. } if *by == player.id => {
                self.carry.knock(Offset::new(vec3(-0.06, -0.08, -0.05), vec3(-18.0, -14.0, 20.0)));
                self.lunge.knock(
                    Offset::new(vec3(0.0, -0.1, 0.22), vec3(5.0, -6.0, -5.0))
                        * f32::from(session.cvars().shake),
                );
            }
            Event::Explosion { at, .. } => {
                let nearness = (1.0 - at.distance(player.eye()) / SHAKE_RANGE).max(0.0);
                self.shake = self.shake.max(nearness * nearness);
            }
            _ => {}
        }
    }
}
