//! Motion matching: plays whichever of a character's clips best fits how it is really moving, and hides the cuts.

mod action;
mod database;
mod track;
mod trajectory;

use engine_core::animation::{Decay, Inertia, Pose, Posing};
use game_sim::{Actor, TICK};
use glam::{Quat, Vec3, Vec3Swizzles};

use super::anatomy::Puppet;
use super::fade::{Fade, ramp};
use super::figure::MindState;
use crate::view::ease;
use action::{Action, Actions};
pub use database::Database;
use database::Query;
use track::Track;
pub use track::{PLANTED, Posture};
pub use trajectory::Motion;
use trajectory::{AHEAD, Tracker, Trajectory};

/// Ticks between searches, and the fewest after a cut.
const SEARCH_INTERVAL: u32 = 4;
const MIN_PLAY: u32 = 8;
/// Another clip must cost this much less than the one that is playing.
const HYSTERESIS: f32 = 0.1;
/// How briskly a cut is hidden, as the rate of a [`Decay`]: between gaits, into or out of a crouch, and going down.
const RATES: [f32; 3] = [16.0, 12.0, 8.0];
/// The legs are turned by at most this many radians, to go a way that no clip does.
const MAX_WARP: f32 = 1.2;
/// A stride is made no shorter or longer than these shares of the clip's. The rest is made up by its tempo.
const STRIDES: [f32; 2] = [0.6, 1.25];

pub struct Gait {
    pub tracker: Tracker,
    actions: Actions,
    playing: Playing,
    cut: Cut,
    /// Ticks until the next search.
    wait: u32,
    wanted: Posture,
    crouch: Fade,
    /// How far its hands are taken up by an action, and its feet.
    pub hands_busy: Fade,
    pub feet_busy: Fade,
}

#[derive(Clone, Copy)]
struct Playing {
    track: usize,
    /// In seconds, and how many pass in one.
    time: f32,
    tempo: f32,
    /// What its strides are multiplied by.
    stride: f32,
    /// Radians that its legs are turned to the left.
    warp: f32,
}

/// What is left of the last change of clip.
#[derive(Default)]
struct Cut {
    pose: Inertia,
    toes: [Decay; 2],
    rate: f32,
    /// In seconds.
    age: f32,
}

impl Gait {
    pub fn new(puppet: Puppet, actor: &Actor) -> Self {
        let database = &puppet.anatomy.database;
        let wanted = posture(actor);
        let down = actor.revival.and_then(|_| database.find(Posture::Down));
        let track = down.or(database.find(wanted)).unwrap_or_default();
        Self {
            tracker: Tracker::default(),
            actions: Actions::default(),
            // So that a squad neither breathes nor searches in unison.
            playing: Playing::new(track, (actor.id.0 % 64) as f32 * 0.7),
            wait: actor.id.0 % SEARCH_INTERVAL,
            cut: Cut::default(),
            wanted,
            crouch: Fade::new(actor.is_crouching),
            hands_busy: Fade::new(down.is_some()),
            feet_busy: Fade::default(),
        }
    }

    /// `yaw` is the way that the body is drawn facing.
    pub fn advance(&mut self, puppet: Puppet, actor: &Actor, mind: MindState, yaw: f32) {
        self.tracker.advance(actor.velocity, yaw);
        self.playing.time += self.playing.tempo * TICK;
        self.cut.age += TICK;
        let database = &puppet.anatomy.database;
        let action = self.actions.advance(actor, mind, self.tracker.motion);
        match action.and_then(|action| Some((action, database.find(action.posture)?))) {
            Some((action, track)) => self.act(puppet, action, track),
            None => self.follow_motion(puppet, posture(actor)),
        }

        use Posture::*;
        let posture = self.track(puppet).posture;
        self.crouch.advance(actor.is_crouching && posture != Down, 0.3);
        self.hands_busy.advance(
            matches!(posture, Climb | Mantle | Down | TakenDown),
            if posture == Down { 0.6 } else { 0.25 },
        );
        self.feet_busy.advance(matches!(posture, Slide | Jump | Climb | Mantle), 0.16);
    }

    fn act(&mut self, puppet: Puppet, action: Action, track: usize) {
        let time = action.share.map(|share| share * puppet.anatomy.database.tracks[track].duration);
        if track != self.playing.track {
            let tempo = f32::from(time.is_none());
            self.cut_to(puppet, Playing { tempo, ..Playing::new(track, time.unwrap_or_default()) });
        }
        // The simulation may change its speed at once, and the limbs must not.
        self.playing.time =
            time.map_or(self.playing.time, |time| ease(self.playing.time, time, 0.04));
        self.wait = 0;
    }

    fn follow_motion(&mut self, puppet: Puppet, wanted: Posture) {
        let database = &puppet.anatomy.database;
        let track = self.track(puppet);
        let is_over = !track.is_loop && self.playing.time >= track.duration;
        self.playing.fit(track, self.tracker.motion, ease(0.0, 1.0, 0.075));
        if self.wait > 0 && wanted == self.wanted && !is_over {
            self.wait -= 1;
            return;
        }
        self.wanted = wanted;
        let pose = track.frame(self.playing.time);
        let trajectory = Trajectory::new(AHEAD.map(|seconds| self.tracker.expected(seconds)));
        let query =
            Query { trajectory, velocity: self.tracker.motion.velocity, pose, posture: wanted };
        let limit = if is_over { f32::INFINITY } else { query.cost(track, pose) - HYSTERESIS };
        self.wait = SEARCH_INTERVAL - 1;
        if let Some((track, time)) = database.search(&query, limit, self.playing.track) {
            let mut next = Playing::new(track, time);
            next.fit(&database.tracks[track], self.tracker.motion, 1.0);
            self.cut_to(puppet, next);
            self.wait = MIN_PLAY - 1;
        }
    }

    fn cut_to(&mut self, puppet: Puppet, next: Playing) {
        let old =
            [TICK, 0.0].map(|ago| (self.pose_before(puppet, ago), self.toes_before(puppet, ago)));
        let tracks = [self.playing, next].map(|each| &puppet.anatomy.database.tracks[each.track]);
        let postures = tracks.map(|track| track.posture);
        let rate = match postures.map(|posture| posture == Posture::Crouched) {
            _ if postures.contains(&Posture::Down) => RATES[2],
            [from, to] if from != to => RATES[1],
            _ => RATES[0],
        };
        self.playing = next;
        self.cut = Cut::default();
        let new =
            [TICK, 0.0].map(|ago| (self.pose_before(puppet, ago), self.toes_before(puppet, ago)));
        self.cut = Cut {
            pose: Inertia::new(
                &puppet.model.rest_pose(),
                [&old[0].0, &old[1].0],
                [&new[0].0, &new[1].0],
                TICK,
            ),
            toes: [0, 1].map(|side| {
                Decay::new([0, 1].map(|when| old[when].1[side] - new[when].1[side]), TICK)
            }),
            rate,
            age: 0.0,
        };
    }

    pub fn track<'a>(&self, puppet: Puppet<'a>) -> &'a Track {
        &puppet.anatomy.database.tracks[self.playing.track]
    }

    /// The time in its track, in seconds.
    pub fn time(&self) -> f32 {
        self.playing.time
    }

    /// The share of its height that it is drawn at, so that it does not stand out of its hit shapes.
    pub fn squash(&self, puppet: Puppet) -> f32 {
        1.0 - puppet.anatomy.squash * self.crouch.weight()
    }

    pub fn pose(&self, puppet: Puppet) -> Pose {
        self.pose_before(puppet, 0.0)
    }

    /// Where each toe is in the model's space, and how far it is lifted.
    pub fn toes(&self, puppet: Puppet) -> [Vec3; 2] {
        self.toes_before(puppet, 0.0)
    }

    fn pose_before(&self, puppet: Puppet, ago: f32) -> Pose {
        let Playing { time, tempo, warp, .. } = self.playing;
        let track = self.track(puppet);
        let mut pose = puppet.model.rest_pose();
        if let Some(clip) = track.clip {
            pose.blend(&puppet.model.clips[clip], track.clip_time(time - ago * tempo), 1.0);
        }
        if let Some(rig) = puppet.rig().filter(|_| warp.abs() > 1e-3) {
            let mut posing = Posing::new(puppet.model, &mut pose);
            let [hips, waist] = [rig.hips, rig.spine].map(|joint| posing.get(joint).rotation);
            // About the hips' own upright, so that a lean stays as it is.
            posing.turn_to(rig.hips, hips * Quat::from_rotation_y(warp));
            posing.turn_to(rig.spine, waist);
        }
        self.cut.pose.apply(&mut pose, self.cut.rate, self.cut.age - ago);
        pose
    }

    fn toes_before(&self, puppet: Puppet, ago: f32) -> [Vec3; 2] {
        let Playing { time, tempo, stride, warp, .. } = self.playing;
        let track = self.track(puppet);
        let toes = track.toes(time - ago * tempo);
        let centre = track.middle[0].midpoint(track.middle[1]);
        [0, 1].map(|side| {
            let stretched = track.middle[side]
                + (toes[side] - track.middle[side]) * Vec3::new(stride, 1.0, stride);
            let turned = centre + Quat::from_rotation_y(warp) * (stretched - centre);
            turned + self.cut.toes[side].left(self.cut.rate, self.cut.age - ago)
        })
    }
}

impl Playing {
    fn new(track: usize, time: f32) -> Self {
        Self { track, time, tempo: 1.0, stride: 1.0, warp: 0.0 }
    }

    /// Goes a `share` of the way to bending its clip to the body's real motion.
    fn fit(&mut self, track: &Track, motion: Motion, share: f32) {
        let shown = track.frame(self.time).motion;
        let limits = if track.is_loop { [0.25, 4.0] } else { [0.75, 1.4] };
        let ratio = if shown.pace() > 0.1 {
            (motion.pace() / shown.pace()).clamp(limits[0], limits[1])
        } else {
            1.0
        };
        // With no toes to move, the tempo has to do it all.
        let has_toes = track.middle != [Vec3::ZERO; 2];
        let stride = if has_toes { ratio.powf(0.4).clamp(STRIDES[0], STRIDES[1]) } else { 1.0 };
        let slowest = shown.velocity.length().min(motion.velocity.length());
        let aside =
            if slowest > 0.1 { motion.velocity.xz().angle_to(shown.velocity.xz()) } else { 0.0 };
        let warp = aside.clamp(-MAX_WARP, MAX_WARP)
            * ramp(0.1, 0.5, slowest)
            * ramp(2.6, 1.6, aside.abs());
        self.tempo += (ratio / stride - self.tempo) * share;
        self.stride += (stride - self.stride) * share;
        self.warp += (warp - self.warp) * share;
    }
}

fn posture(actor: &Actor) -> Posture {
    match (actor.is_crouching, actor.weapon_ready) {
        (true, _) => Posture::Crouched,
        (false, true) => Posture::Braced,
        (false, false) => Posture::Idle,
    }
}
