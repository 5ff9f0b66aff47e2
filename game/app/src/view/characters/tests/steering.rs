//! Motion matching: what it chooses, and how the legs hold up under any steering.

use std::f32::consts::PI;

use ai::Random;
use glam::Quat;

use super::measures::{is_joint, slide};
use super::*;

/// The middles of two legs that are nearer than this many metres are passing through each other.
const LEG_GAP: f32 = 0.04;
/// A joint jumps if one tick puts it this many metres from where its own speed would have. A foot that sprints
/// sideways comes near it by itself.
const JUMP: f32 = 0.15;

/// Each clip that is played in some ticks, in order.
fn played(take: &mut Take, ticks: u32, each_tick: impl Fn(&mut Take)) -> Vec<String> {
    let mut clips = Vec::from_iter((0..ticks).map(|_| {
        each_tick(take);
        take.steer();
        take.wait(1).clip().to_owned()
    }));
    clips.dedup();
    clips
}

#[test]
fn a_start_a_curve_a_half_turn_a_stop_and_a_turn_on_the_spot_each_get_their_clip() {
    let studio = Studio::of(ROBOTS[0]);
    let mut take = studio.take(|_| {});
    let mut expect = |wanted: &str, last: &str, each_tick: fn(&mut Take)| {
        let clips = played(&mut take, 100, each_tick);
        println!("{clips:?}");
        assert!(
            clips.iter().any(|clip| wanted.split(' ').any(|start| clip.starts_with(start)))
                && clips.len() < 7,
            "{wanted}"
        );
        assert_eq!(clips.last().unwrap(), last);
    };
    expect("run_start", "run_forward", |take| take.wish = Vec3::Z * 5.0);
    expect("curve_left", "curve_left", |take| {
        take.wish = Quat::from_rotation_y(2.3 * TICK) * take.wish
    });
    expect("run_forward", "run_forward", |take| take.wish = Vec3::NEG_Z * 5.0);
    expect("pivot run_start_", "run_forward", |take| take.wish = Vec3::Z * 5.0);
    expect("run_stop", "idle", |take| take.wish = Vec3::ZERO);
    expect("turn_right", "turn_right", |take| take.actor.facing -= 3.0 * TICK);
}

/// The least distance between the two legs, from the middle of the thighs down.
fn leg_gap(take: &Take) -> f32 {
    let nodes = take.nodes();
    let [left, right] = take.studio.puppet().rig().unwrap().legs.map(|leg| {
        let [hip, knee, ankle] = leg.joints.map(|joint| nodes[joint].w_axis.truncate());
        let steps = (0..=10_u8).map(|step| f32::from(step) / 10.0);
        Vec::from_iter(steps.flat_map(|t| [hip.lerp(knee, 0.5 + t / 2.0), knee.lerp(ankle, t)]))
    });
    left.iter().flat_map(|a| right.iter().map(|b| a.distance(*b))).fold(f32::MAX, f32::min)
}

/// The mean speed of planted feet as a share of the body's, the least gap between the legs, and the sharpest jerk.
pub fn steer_at_random(studio: &Studio, seed: u64) -> [f32; 3] {
    let mut random = Random::new(seed, 0);
    let mut take = studio.take(|actor| actor.weapon_ready = seed % 2 == 1);
    let joints = Vec::from_iter(
        (0..studio.model.nodes.len()).filter(|node| is_joint(&studio.model.nodes[*node].name)),
    );
    let record = std::cell::RefCell::new((Vec::new(), Vec::new(), 0.0));
    let (mut slid, mut count) = (0.0, 0.0);
    for _ in 0..30 {
        let speed = [0.0, 1.2, 1.8, 3.0, 5.0, 5.0, 6.5][random.between(0.0..6.99) as usize];
        take.wish = Quat::from_rotation_y(random.between(-PI..PI)) * Vec3::Z * speed;
        let (curve, ticks) = (random.between(-2.0..2.0), random.between(15.0..80.0) as u16);
        let (speed, planted) = slide(&mut take, ticks, |take| {
            take.wish = Quat::from_rotation_y(curve * TICK) * take.wish;
            if take.actor.weapon_ready {
                take.actor.facing -= curve * TICK;
                take.actor.view.yaw = take.actor.facing;
            } else {
                take.steer();
            }
            let (nodes, (places, gaps, gone)) = (take.nodes(), &mut *record.borrow_mut());
            places.push(Vec::from_iter(joints.iter().map(|joint| nodes[*joint].w_axis.truncate())));
            gaps.push(leg_gap(take));
            *gone += take.actor.velocity.length();
        });
        if planted > 0.0 {
            slid += speed * planted * f32::from(ticks);
            count += planted * f32::from(ticks);
        }
    }
    let (places, gaps, gone) = record.into_inner();
    let jerk = |[a, b, c]: &[Vec<Vec3>; 3]| {
        (0..joints.len()).map(|at| (a[at] + c[at] - 2.0 * b[at]).length()).fold(0.0, f32::max)
    };
    let mean_speed = gone / gaps.len() as f32;
    [
        slid / count / mean_speed,
        gaps.into_iter().fold(f32::MAX, f32::min),
        places.array_windows().map(jerk).fold(0.0, f32::max),
    ]
}

#[test]
fn under_random_steering_feet_stay_planted_legs_stay_apart_and_no_joint_jumps() {
    let studio = Studio::of(ROBOTS[0]);
    let seeds = std::env::var("SIGHTLINE_SEEDS").map_or(12, |count| count.parse().unwrap());
    let runs = Vec::from_iter((0..seeds).map(|seed| steer_at_random(&studio, seed)));
    let worst = |column: usize, pick: fn(f32, f32) -> f32| {
        runs.iter().map(|run| run[column]).reduce(pick).unwrap()
    };
    let [slide, gap, jerk] = [worst(0, f32::max), worst(1, f32::min), worst(2, f32::max)];
    println!(
        "feet slide at {:.1}%, legs come within {:.1} cm, and a joint jumps {:.1} cm",
        slide * 100.0,
        gap * 100.0,
        jerk * 100.0
    );
    assert!(slide < 0.1 && gap > LEG_GAP && jerk < JUMP);
}

#[test]
fn it_reels_away_from_a_hit_by_where_that_lands() {
    let studio = Studio::of(ROBOTS[0]);
    let moved = |at: Vec3, joint: &str| {
        let mut take = studio.take(|actor| actor.weapon_ready = true);
        let before = take.wait(10).at(joint);
        take.hit(at, Vec3::NEG_Z);
        let moved = take.wait(8).at(joint) - before;
        assert!(take.wait(90).at(joint).distance(before) < 0.03);
        moved
    };
    assert!(moved(Vec3::Y * 1.2, "head").z < -0.1 && moved(Vec3::Y * 0.4, "hips").y < -0.08);
    let [left, right] = [0.2, -0.2].map(|x| moved(Vec3::new(x, 1.3, 0.0), "upper_arm.l").z);
    assert!(left < right - 0.1, "{left} and {right}");
}
