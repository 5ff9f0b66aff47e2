//! The robots' clips, by the names that `NpcAnimationConfig` has for them, and more for motion matching.

use super::gaits::{self, CREEP, CROUCH, Direction, JOG, RUN, SPRINT, WALK};
use super::rig::{
    AIM, ARMS, CHEST, HEAD, HIPS, HOLSTER, LEGS, NECK, SPINE, Stance, WEAPON, WRISTS,
};
use super::{actions, gestures, manoeuvres};
use crate::glb::{Animation, Joint};

pub fn all(skeleton: &[Joint]) -> Vec<Animation> {
    let clip = |name, seconds, steps: u8, joints: &[usize], stance: &dyn Fn(f32) -> Stance| {
        let frames =
            (0..=steps).map(|step| stance(f32::from(step) / f32::from(steps)).solve(skeleton));
        Animation { name, seconds, joints: joints.to_vec(), frames: frames.collect() }
    };
    let back = [SPINE, CHEST, NECK, HEAD, AIM];
    let arms = ARMS.into_iter().flat_map(|arm| arm..arm + 3).chain(WRISTS).chain([WEAPON]);
    // The waist is left to the gait.
    let upper: Vec<usize> = arms.chain([CHEST, NECK, HEAD, AIM]).collect();
    let legs = LEGS.into_iter().flat_map(|leg| leg..leg + 4);
    let whole: Vec<usize> = legs.chain(upper.clone()).chain([HIPS, SPINE, HOLSTER]).collect();
    let look =
        |name, yaw, pitch| clip(name, 1.0, 4, &back, &|t| gestures::look(yaw * t, pitch * t));

    let mut clips = vec![
        clip("idle", 4.0, 16, &whole, &gaits::idle),
        clip("idle_ready", 2.0, 8, &whole, &gaits::braced),
        clip("crouch_idle", 3.0, 8, &whole, &gaits::kneel),
        clip("down", 3.0, 12, &whole, &gaits::down),
        clip("death", 0.9, 20, &whole, &gaits::death),
        clip("slide", 0.55, 16, &whole, &actions::slide),
        clip("jump", 0.7, 16, &whole, &actions::jump),
        clip("climb", 0.8, 24, &whole, &actions::climb),
        clip("mantle", 0.9, 24, &whole, &actions::mantle),
        clip("taken_down", 0.75, 24, &whole, &actions::taken_down),
        clip("takedown", 0.9, 27, &upper, &gestures::takedown),
        clip("weapon_low", 1.0, 1, &upper, &|_| gestures::low()),
        clip("weapon_ready", 1.0, 1, &upper, &|_| gestures::ready()),
        clip("fists_ready", 1.0, 1, &upper, &|_| gestures::fists()),
        clip("reload", 1.7, 51, &upper, &gestures::reload),
        clip("draw", 0.6, 36, &upper, &gestures::draw),
        clip("holster", 0.6, 36, &upper, &|t| gestures::draw(1.0 - t)),
        clip("melee", 0.6, 36, &upper, &gestures::melee),
        clip("punch", 0.6, 36, &upper, &gestures::punch),
        clip("throw", 0.8, 48, &upper, &gestures::throw),
        clip("flinch", 0.35, 21, &back, &gestures::flinch),
        clip("recoil", 0.2, 12, &back, &gestures::recoil),
        look("look_left", 90.0, 0.0),
        look("look_right", -90.0, 0.0),
        look("look_up", 0.0, -90.0),
        look("look_down", 0.0, 90.0),
    ];
    for (gait, names) in [
        (CREEP, &["creep_forward", "creep_back", "creep_left", "creep_right"][..]),
        (WALK, &["walk_forward", "walk_back", "walk_left", "walk_right"]),
        (JOG, &["jog"]),
        (RUN, &["run_forward", "run_back", "run_left", "run_right"]),
        (SPRINT, &["sprint_forward"]),
        (CROUCH, &["crouch_walk", "crouch_back", "crouch_left", "crouch_right"]),
    ] {
        for (name, way) in names.iter().zip([
            Direction::Forward,
            Direction::Back,
            Direction::Left,
            Direction::Right,
        ]) {
            clips.push(clip(name, gait.seconds, 32, &whole, &|t| gaits::stride(&gait, way, t)));
        }
    }
    for each in manoeuvres::all() {
        clips.push(clip(each.name, each.seconds, 32, &whole, &|t| each.stance(t * each.seconds)));
    }
    clips
}
