//! A clip as motion matching sees it: where its feet are in each frame, and how they say that the body is moving.

use engine_core::animation::Posing;
use engine_core::model::Model;
use glam::Vec3;

use super::trajectory::{AHEAD, Motion, Trajectory};
use crate::view::turn_between;

/// A toe no higher than this is on the ground, in metres.
pub const PLANTED: f32 = 0.012;
/// In a second.
const FRAME_RATE: f32 = 30.0;
const MAX_FRAMES: f32 = 600.0;
/// A foot is taken to be on the ground for at least this share of any clip.
const MIN_CONTACT: f32 = 0.15;
/// A clip loops if its toes end within this many metres of where they began.
const SEAM: f32 = 0.05;
/// A loop that turns more slowly than this, in radians a second, goes straight.
const MIN_TURN: f32 = 0.5;

/// When a clip is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posture {
    /// These are searched for the best match. The first two stand still.
    Idle,
    Braced,
    Upright,
    Crouched,
    /// These are played when they are called for.
    Slide,
    Jump,
    Climb,
    Mantle,
    Down,
    TakenDown,
}

#[derive(Clone, Default)]
pub struct Frame {
    /// In the model's space. A toe's height is above the floor.
    pub toes: [Vec3; 2],
    /// Their velocities, as shares of the body's speed, so that a walk and a run compare.
    pub swings: [Vec3; 2],
    pub motion: Motion,
    pub trajectory: Trajectory,
}

#[derive(Clone)]
pub struct Track {
    /// `None` is the rest pose.
    pub clip: Option<usize>,
    pub posture: Posture,
    pub is_loop: bool,
    pub is_reversed: bool,
    pub duration: f32,
    /// Evenly spaced, with both ends.
    pub frames: Vec<Frame>,
    /// The ground that each toe swings about.
    pub middle: [Vec3; 2],
}

impl Track {
    /// Measures a clip of a model that is drawn at `scale`. With no `toes` it is taken to stand still.
    pub fn new(
        model: &Model,
        clip: Option<usize>,
        posture: Posture,
        toes: Option<[usize; 2]>,
        scale: f32,
    ) -> Self {
        let duration = clip.map_or(0.0, |clip| model.clips[clip].duration()).max(1.0 / FRAME_RATE);
        let steps = (duration * FRAME_RATE).round().min(MAX_FRAMES) as usize;
        let step = duration / steps as f32;
        let feet_at = |index: usize| {
            let Some(toes) = toes else { return [(Vec3::ZERO, 0.0); 2] };
            let mut pose = model.rest_pose();
            if let Some(clip) = clip {
                pose.blend(&model.clips[clip], index as f32 * step, 1.0);
            }
            let posing = Posing::new(model, &mut pose);
            toes.map(|toe| posing.get(toe)).map(|toe| {
                let across = toe.rotation * Vec3::X;
                (toe.translation, (-across.z).atan2(across.x))
            })
        };
        let mut feet = Vec::from_iter((0..=steps).map(feet_at));
        for side in 0..2 {
            let floor = quantile(feet.iter().map(|pair| pair[side].0.y), MIN_CONTACT);
            for pair in &mut feet {
                pair[side].0.y = (pair[side].0.y - floor).max(0.0);
            }
        }

        // The ground goes by a planted foot as the body goes over it.
        let mut shown = Vec::new();
        for (index, [before, after]) in feet.array_windows().enumerate() {
            for (from, to) in
                before.iter().zip(after).filter(|(from, to)| from.0.y.max(to.0.y) < PLANTED)
            {
                let turn = -turn_between(from.1, to.1) / step;
                let velocity =
                    (from.0 - to.0) / step - (Vec3::Y * turn).cross(from.0.midpoint(to.0));
                shown.push((
                    index as f32 + 0.5,
                    Motion { velocity: velocity.with_y(0.0) * scale, turn },
                ));
            }
        }
        let frame = |index: usize| Frame {
            toes: feet[index].map(|(toe, _)| toe),
            motion: smoothed(&shown, index as f32),
            ..Frame::default()
        };
        let frames = Vec::from_iter((0..=steps).map(frame));
        let mean = |side: usize| {
            frames[1..].iter().map(|frame| frame.toes[side].with_y(0.0)).sum::<Vec3>()
                / steps as f32
        };
        let is_loop =
            (0..2).all(|side| frames[0].toes[side].distance(frames[steps].toes[side]) < SEAM);
        let middle = [0, 1].map(mean);
        let mut track =
            Self { clip, posture, is_loop, is_reversed: false, duration, frames, middle };
        let median =
            |part: fn(&Motion) -> f32| quantile(shown.iter().map(|(_, motion)| part(motion)), 0.5);
        let turn = Some(median(|motion| motion.turn))
            .filter(|turn| turn.abs() > MIN_TURN)
            .unwrap_or_default();
        let velocity =
            Vec3::new(median(|motion| motion.velocity.x), 0.0, median(|motion| motion.velocity.z));
        if is_loop {
            track.make_loop(Motion { velocity, turn });
        } else {
            track.describe();
        }
        track
    }

    /// Has it loop, and show one steady motion.
    pub fn make_loop(&mut self, motion: Motion) {
        self.is_loop = true;
        for frame in &mut self.frames {
            frame.motion = motion;
        }
        self.describe();
    }

    /// Works out what frames are compared by.
    fn describe(&mut self) {
        let (last, step) = (self.frames.len() - 1, self.step());
        for index in 0..=last {
            let ahead = |seconds: f32| {
                self.frames[(index + (seconds / step).round() as usize).min(last)].motion
            };
            let trajectory = Trajectory::new(AHEAD.map(ahead));
            let [from, to] =
                [index.min(last - 1), (index + 1).min(last)].map(|index| self.frames[index].toes);
            let frame = &mut self.frames[index];
            frame.trajectory = trajectory;
            frame.swings = [0, 1].map(|side| {
                (to[side] - from[side]) / step / frame.motion.velocity.length().max(1.5)
            });
        }
    }

    /// Seconds between frames.
    pub fn step(&self) -> f32 {
        self.duration / (self.frames.len() - 1) as f32
    }

    /// The time in the clip for a time in the track.
    pub fn clip_time(&self, seconds: f32) -> f32 {
        let seconds = if self.is_loop {
            seconds.rem_euclid(self.duration)
        } else {
            seconds.clamp(0.0, self.duration)
        };
        if self.is_reversed { self.duration - seconds } else { seconds }
    }

    /// The nearest frame to a time.
    pub fn frame(&self, seconds: f32) -> &Frame {
        &self.frames
            [((self.clip_time(seconds) / self.step()).round() as usize).min(self.frames.len() - 1)]
    }

    pub fn toes(&self, seconds: f32) -> [Vec3; 2] {
        let place = self.clip_time(seconds) / self.step();
        let index = (place as usize).min(self.frames.len() - 2);
        [0, 1].map(|side| {
            self.frames[index].toes[side]
                .lerp(self.frames[index + 1].toes[side], place - index as f32)
        })
    }
}

/// The value that this share of them are under; 0 if there are none.
fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f32::total_cmp);
    values.get((values.len() as f32 * share) as usize).copied().unwrap_or_default()
}

/// A mean of the motions that were seen about a frame, which spans the time that a runner is in the air.
fn smoothed(shown: &[(f32, Motion)], frame: f32) -> Motion {
    let (mut mean, mut total) = (Motion::default(), 0.0);
    for (when, motion) in shown {
        let weight = (2.0 + (when - frame).powi(2)).powi(-3);
        total += weight;
        mean = mean.lerp(*motion, weight / total);
    }
    mean
}
