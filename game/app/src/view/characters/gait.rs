//! Blends the whole-body clips from how an NPC is really moving. No controller plays a gait.

use engine_core::animation::Pose;
use game_sim::{Actor, TICK};
use glam::{Quat, Vec3};

use super::anatomy::{Puppet, Rig};
use super::fade::Fade;
use crate::view::ease;

/// Seconds to brace itself or to crouch, to go down or get up, and to turn the legs round for going backward.
const CROUCHING: f32 = 0.25;
const GOING_DOWN: f32 = 0.6;
const BACKING: f32 = 0.3;
/// Where in a stride a standing body waits: over its right foot, with the left free to go.
const STANDING_PHASE: f32 = 0.42;
/// Under this speed, in m/s, a body is at rest and a clip is no gait.
const CRAWL: f32 = 0.05;
/// How much of the forward and backward gaits a strafe has in it, as a share of its own.
const OVERLAP: f32 = 0.2;
/// The share of its height that a body loses to stand in for a crouch.
const SQUASH: f32 = 0.3;

pub struct Gait {
    /// In m/s, in the body's own axes: +Z is ahead and +X is to its left.
    velocity: Vec3,
    /// From 0 to 1 over a stride with each foot. All gaits share it, which keeps their feet in step.
    phase: f32,
    /// Seconds, for the clips that stand still.
    clock: f32,
    braced: Fade,
    crouch: Fade,
    pub down: Fade,
    is_backing: bool,
    backing: Fade,
    blend: Vec<Share>,
}

/// One clip's part in the blend.
#[derive(Clone, Copy)]
struct Share {
    clip: usize,
    weight: f32,
    /// Metres that the body goes in one play of it; zero if it stands still.
    stride: Vec3,
    is_reversed: bool,
}

const FORWARD: usize = 0;
const BACK: usize = 1;
const LEFT: usize = 2;
const RIGHT: usize = 3;

impl Gait {
    pub fn new(actor: &Actor) -> Self {
        Self {
            velocity: Vec3::ZERO,
            phase: STANDING_PHASE,
            // So that a squad does not breathe in unison.
            clock: (actor.id.0 % 64) as f32 * 0.7,
            braced: Fade::new(actor.weapon_ready),
            crouch: Fade::new(actor.is_crouching),
            down: Fade::new(actor.revival.is_some()),
            is_backing: false,
            backing: Fade::default(),
            blend: Vec::new(),
        }
    }

    /// `yaw` is the way that the body is drawn facing.
    pub fn advance(&mut self, puppet: Puppet, actor: &Actor, yaw: f32) {
        let velocity = Quat::from_rotation_y(-yaw) * actor.velocity.with_y(0.0);
        self.velocity = ease(self.velocity, velocity, 0.085);
        let (heading, speed) = self.velocity.normalize_and_length();
        self.is_backing = speed > CRAWL && heading.z < if self.is_backing { -0.1 } else { -0.3 };
        self.backing.advance(self.is_backing && puppet.rig().is_some(), BACKING);
        self.braced.advance(actor.weapon_ready, CROUCHING);
        self.crouch.advance(actor.is_crouching, CROUCHING);
        self.down.advance(actor.revival.is_some(), GOING_DOWN);
        self.clock += TICK;
        self.choose_clips(puppet);

        // The legs hurry while the blend is catching up with the body.
        let pace = velocity.length().clamp(speed, speed * 1.5);
        let stride = self.stride();
        self.phase = if stride > 1e-3 {
            (self.phase + pace * TICK / stride).fract()
        } else {
            STANDING_PHASE
        };
    }

    pub fn speed(&self) -> f32 {
        self.velocity.length()
    }

    /// The share of its height that it is drawn at. With no clip to crouch by, it would stand out of its hit shapes.
    pub fn squash(&self, puppet: Puppet) -> f32 {
        let can_crouch = puppet.clip(&puppet.names.crouch_idle).is_some();
        if can_crouch {
            1.0
        } else {
            1.0 - SQUASH * self.crouch.weight() * (1.0 - self.down.weight())
        }
    }

    pub fn pose(&self, puppet: Puppet) -> Pose {
        // Each weight is a share of all so far, which makes the result their weighted mean.
        let mut pose = puppet.model.rest_pose();
        let mut total = 0.0;
        for share in &self.blend {
            total += share.weight;
            puppet.blend(
                &mut pose,
                Some(share.clip),
                self.time(puppet, share),
                share.weight / total,
            );
        }
        pose
    }

    /// Where the blend has each toe, in the model's space, and how far it is lifted.
    pub fn toes(&self, puppet: Puppet, rig: &Rig) -> Option<[Vec3; 2]> {
        let total = Some(self.blend.iter().map(|share| share.weight).sum::<f32>())
            .filter(|total| *total > 0.0)?;
        let moving =
            self.blend.iter().filter(|share| share.stride != Vec3::ZERO).map(|share| share.weight);
        // Two strides at right angles blend to a shorter one, and a slow step still has to clear the ground.
        let travel =
            self.blend.iter().map(|share| share.stride * share.weight).sum::<Vec3>().length();
        let stretch = (self.stride() / travel.max(1e-3)).clamp(1.0, 1.5);
        let stretch = Vec3::new(stretch, 1.0 / moving.sum::<f32>().max(0.4), stretch);
        let mut toes = [Vec3::ZERO; 2];
        for share in &self.blend {
            let track = &rig.tracks[share.clip];
            let stretch = if share.stride == Vec3::ZERO { Vec3::ONE } else { stretch };
            for (side, toe) in track.toes(self.time(puppet, share)).into_iter().enumerate() {
                let middle = track.middle[side];
                toes[side] += (middle + (toe - middle) * stretch) * share.weight / total;
            }
        }
        Some(toes)
    }

    fn stride(&self) -> f32 {
        self.blend.iter().map(|share| share.stride.length() * share.weight).sum()
    }

    /// As a share of the clip's length.
    fn time(&self, puppet: Puppet, share: &Share) -> f32 {
        if share.stride == Vec3::ZERO {
            (self.clock / puppet.model.clips[share.clip].duration().max(TICK)).fract()
        } else if share.is_reversed {
            1.0 - self.phase
        } else {
            self.phase
        }
    }

    fn choose_clips(&mut self, puppet: Puppet) {
        let names = puppet.names;
        let [idle, braced, kneeling, down] =
            [&names.idle, &names.idle_ready, &names.crouch_idle, &names.down]
                .map(|name| puppet.clip(name));
        let weight = |clip: Option<usize>, fade: Fade| clip.map_or(0.0, |_| fade.weight());
        let bracing = weight(braced, self.braced);
        let sunk = weight(down, self.down);
        let crouch = weight(kneeling, self.crouch) * (1.0 - sunk);

        self.blend.clear();
        let standing = self.add_gaits(puppet, false, 1.0 - crouch - sunk);
        let crouching = self.add_gaits(puppet, true, crouch);
        for (clip, weight) in [
            (idle, standing * (1.0 - bracing)),
            (braced, standing * bracing),
            (kneeling, crouching),
            (down, sunk),
        ] {
            let still = |clip| Share { clip, weight, stride: Vec3::ZERO, is_reversed: false };
            self.blend.extend(clip.map(still));
        }
        self.blend.retain(|share| share.weight > 1e-4);
    }

    /// Shares `weight` among the gaits of one stance, and returns what is left for standing still.
    fn add_gaits(&mut self, puppet: Puppet, is_crouched: bool, weight: f32) -> f32 {
        let Vec3 { x, z, .. } = self.velocity;
        // Near a pure strafe some of both is mixed in, or turning from one to the other would jerk the knees.
        let lengthwise = z.hypot(x * OVERLAP);
        let [x, ahead, behind] = [x, (lengthwise + z) / 2.0, (lengthwise - z) / 2.0]
            .map(|part| part / (lengthwise + x.abs()).max(1e-6));
        let (side, other_side) = if x > 0.0 { (LEFT, RIGHT) } else { (RIGHT, LEFT) };
        // Legs that went back and to the left, while turned to the left, would cross.
        let backing = self.backing.weight();
        let ways = [
            (FORWARD, false, Vec3::Z * ahead),
            (BACK, false, Vec3::NEG_Z * behind),
            (side, false, Vec3::X * x * (1.0 - backing)),
            (other_side, true, Vec3::X * x * backing),
        ];
        let speed = self.speed();
        let mut still = weight;
        for (way, is_reversed, part) in ways {
            let (heading, part) = part.normalize_and_length();
            if part * weight < 1e-4 || speed < CRAWL / 5.0 {
                continue;
            }
            let mut rungs = ladder(puppet, is_crouched, way);
            let is_borrowed = rungs.is_empty();
            if is_borrowed {
                rungs = ladder(puppet, is_crouched, FORWARD);
            }
            let is_reversed = is_reversed || is_borrowed && way == BACK;
            for (index, &(own, clip)) in rungs.iter().enumerate() {
                let past =
                    |from: f32, to: f32| ((speed - from) / (to - from).max(CRAWL)).clamp(0.0, 1.0);
                let outgrown = rungs.get(index + 1).map_or(0.0, |next| past(own, next.0));
                let reached = match index.checked_sub(1) {
                    Some(slower) => past(rungs[slower].0, own),
                    // The feet have far to go from a standing pose, and must not stop there with a jerk.
                    None => 1.0 - (1.0 - past(0.0, own)).powi(2),
                };
                let weight = weight * part * (reached - outgrown).max(0.0);
                let stride = heading * own * puppet.model.clips[clip].duration().max(TICK);
                self.blend.push(Share { clip, weight, stride, is_reversed });
                still -= weight;
            }
        }
        still
    }
}

/// The clips that a model has for going one way, slowest first, each after the speed that it shows.
fn ladder(puppet: Puppet, is_crouched: bool, way: usize) -> Vec<(f32, usize)> {
    let stats = puppet.definition;
    let names = puppet.names;
    let upright: [(f32, [&str; 4]); 4] = [
        (
            stats.creep_speed,
            [&names.creep_forward, &names.creep_back, &names.creep_left, &names.creep_right],
        ),
        (
            stats.walk_speed,
            [&names.walk_forward, &names.walk_back, &names.walk_left, &names.walk_right],
        ),
        (stats.run_speed, [&names.run_forward, &names.run_back, &names.run_left, &names.run_right]),
        (stats.sprint_speed, [&names.sprint_forward, "", "", ""]),
    ];
    let low: [&str; 4] =
        [&names.crouch_walk, &names.crouch_back, &names.crouch_left, &names.crouch_right];
    let gaits = if is_crouched { &[(stats.walk_speed, low)][..] } else { &upright };
    let rung = |(stated, names): &(f32, [&str; 4])| {
        let clip = puppet.clip(names[way])?;
        let scale = stats.scale / puppet.model.clips[clip].duration().max(TICK);
        let measured = puppet.rig().map(|rig| rig.tracks[clip].stride * scale);
        let known = puppet.anatomy.speeds[clip].map(|speed| speed * stats.scale).or(measured);
        Some((known.filter(|speed| *speed > CRAWL).unwrap_or(stated.max(CRAWL)), clip))
    };
    let mut rungs: Vec<_> = gaits.iter().filter_map(rung).collect();
    rungs.sort_by(|a, b| a.0.total_cmp(&b.0));
    rungs
}
