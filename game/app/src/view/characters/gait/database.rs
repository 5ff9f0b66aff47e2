//! All of a character's whole-body clips, and the search for the frame that fits best.

use ai::NpcDefinition;
use game_sim::Character;
use glam::Vec3;

use super::track::{Frame, Posture, Track};
use super::trajectory::{Motion, Trajectory};

/// Under this speed, in m/s, a clip is no gait.
const CRAWL: f32 = 0.05;
/// What these add to a match's cost: a square metre between the toes, and the same for their swings.
const TOE_COST: f32 = 1.5;
const SWING_COST: f32 = 0.06;
/// What these add: being crouched or upright wrongly, being braced or at ease wrongly, and not being a loop.
const HEIGHT_COST: f32 = 12.0;
const BRACE_COST: f32 = 0.6;
const ONE_OFF_COST: f32 = 0.3;
/// What each m/s of going backward adds to a strafe.
const TWIST_COST: f32 = 12.0;
/// No match is found in this last share of a clip that does not loop.
const TAIL: f32 = 0.3;

pub struct Database {
    pub tracks: Vec<Track>,
}

/// What is looked for.
pub struct Query<'a> {
    pub trajectory: Trajectory,
    /// The body's, along its own axes.
    pub velocity: Vec3,
    /// The frame that is showing.
    pub pose: &'a Frame,
    /// `Idle`, `Braced` or `Crouched`.
    pub posture: Posture,
}

impl Query<'_> {
    /// The cost of a frame's posture and trajectory.
    pub fn cost(&self, track: &Track, frame: &Frame) -> f32 {
        let posture = match (self.posture, track.posture) {
            (wanted, own) if wanted == own => 0.0,
            (Posture::Idle | Posture::Braced, Posture::Upright) => 0.0,
            (Posture::Idle | Posture::Braced, Posture::Idle | Posture::Braced) => BRACE_COST,
            (_, Posture::Idle | Posture::Braced | Posture::Upright | Posture::Crouched) => {
                HEIGHT_COST
            }
            _ => f32::INFINITY,
        };
        // A strafe that is turned to go backward would twist the waist too far.
        let backward = (-self.velocity.z - 0.25 * self.velocity.x.abs()).max(0.0);
        let is_strafe =
            frame.motion.velocity.x.abs() > frame.motion.velocity.z.abs() && track.is_loop;
        posture
            + TWIST_COST * backward * f32::from(is_strafe)
            + self.trajectory.cost(&frame.trajectory)
            + if track.is_loop { 0.0 } else { ONE_OFF_COST }
    }

    fn pose_cost(&self, frame: &Frame) -> f32 {
        let gaps = |own: [Vec3; 2], other: [Vec3; 2]| {
            own[0].distance_squared(other[0]) + own[1].distance_squared(other[1])
        };
        TOE_COST * gaps(self.pose.toes, frame.toes)
            + SWING_COST * gaps(self.pose.swings, frame.swings)
    }
}

impl Database {
    pub fn new(character: &Character, stats: &NpcDefinition, toes: Option<[usize; 2]>) -> Self {
        let Character { model, clips: names, scale, .. } = character;
        let index = |name: &str| model.clips.iter().position(|clip| clip.name() == name);
        let track = |name: &str, posture| {
            Some(Track::new(model, Some(index(name)?), posture, toes, *scale))
        };
        let mut tracks = Vec::new();
        for (name, posture) in [
            (&names.idle, Posture::Idle),
            (&names.idle_ready, Posture::Braced),
            (&names.crouch_idle, Posture::Crouched),
            (&names.down, Posture::Down),
            (&names.climb, Posture::Climb),
        ] {
            // Every body has something to stand in.
            let rest = || {
                (posture == Posture::Idle).then(|| Track::new(model, None, posture, toes, *scale))
            };
            if let Some(mut still) = track(name, posture).or_else(rest) {
                still.make_loop(Motion::default());
                tracks.push(still);
            }
        }
        for (name, posture) in [
            (&names.slide, Posture::Slide),
            (&names.jump, Posture::Jump),
            (&names.mantle, Posture::Mantle),
            (&names.taken_down, Posture::TakenDown),
        ] {
            tracks.extend(track(name, posture).map(|once| Track { is_loop: false, ..once }));
        }

        let none = &String::new();
        for (posture, stated, ways) in [
            (
                Posture::Upright,
                stats.creep_speed,
                [&names.creep_forward, &names.creep_back, &names.creep_left, &names.creep_right],
            ),
            (
                Posture::Upright,
                stats.walk_speed,
                [&names.walk_forward, &names.walk_back, &names.walk_left, &names.walk_right],
            ),
            (
                Posture::Upright,
                stats.run_speed,
                [&names.run_forward, &names.run_back, &names.run_left, &names.run_right],
            ),
            (Posture::Upright, stats.sprint_speed, [&names.sprint_forward, none, none, none]),
            (
                Posture::Crouched,
                stats.walk_speed,
                [&names.crouch_walk, &names.crouch_back, &names.crouch_left, &names.crouch_right],
            ),
        ] {
            for (name, way) in ways.into_iter().zip([Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X]) {
                // Legs that cannot be turned to one side make do with the clip for going forward.
                let is_borrowed = index(name).is_none() && toes.is_none();
                let name = if is_borrowed { ways[0] } else { name };
                let Some(mut gait) = track(name, posture) else { continue };
                let shown = Some(gait.frames[gait.frames.len() / 2].motion.velocity)
                    .filter(|shown| shown.length() > CRAWL);
                let known = character
                    .speeds
                    .get(name)
                    .map(|speed| speed * scale)
                    .filter(|speed| *speed > CRAWL);
                let speed = known.or(shown.map(Vec3::length)).unwrap_or(stated);
                gait.is_reversed = is_borrowed && way == Vec3::NEG_Z;
                gait.make_loop(Motion {
                    velocity: shown.map_or(way, Vec3::normalize) * speed,
                    turn: 0.0,
                });
                tracks.push(gait);
            }
        }
        for (name, is_crouched) in &character.gaits {
            let extra =
                track(name, if *is_crouched { Posture::Crouched } else { Posture::Upright });
            tracks.extend(extra.filter(|extra| {
                extra.frames.iter().any(|frame| frame.motion.pace() > 4.0 * CRAWL)
            }));
        }
        Self { tracks }
    }

    /// The track for an action.
    pub fn find(&self, posture: Posture) -> Option<usize> {
        self.tracks.iter().position(|track| track.posture == posture)
    }

    /// The track and the time of the best frame, if one that is not in the track `except` costs less than `limit`.
    pub fn search(&self, query: &Query, mut limit: f32, except: usize) -> Option<(usize, f32)> {
        let mut best = None;
        for (index, track) in self.tracks.iter().enumerate().filter(|(index, _)| *index != except) {
            let count = match track.posture {
                Posture::Upright | Posture::Crouched if !track.is_loop => {
                    (track.frames.len() as f32 * (1.0 - TAIL)) as usize
                }
                _ if track.frames[0].motion.pace() == 0.0 => 1,
                _ => track.frames.len() - 1,
            };
            for (number, frame) in track.frames[..count].iter().enumerate() {
                let cost = query.cost(track, frame);
                // All of a loop has the one trajectory.
                if cost >= limit && track.is_loop {
                    break;
                }
                if cost < limit && cost + query.pose_cost(frame) < limit {
                    limit = cost + query.pose_cost(frame);
                    best = Some((index, number as f32 * track.step()));
                }
            }
        }
        best
    }
}
