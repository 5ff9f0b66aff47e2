//! Feet that do not slide, joints that do not snap, and a head that is where it can be shot.

use std::f32::consts::TAU;

use glam::Quat;

use super::*;

/// A sole this near to the ground, in metres, is planted.
const TOUCHING: f32 = 0.01;
/// In m/s, upright and crouched: each gait's own speed, some between, and a companion's sprint.
const SPEEDS: [&[f32]; 2] = [&[0.6, 1.2, 1.8, 2.6, 3.6, 5.0, 6.5, 8.5], &[1.2, 1.8, 2.5]];

/// Whether it is crouched, and its velocity: every speed in eight directions.
fn gaits() -> impl Iterator<Item = (bool, Vec3)> {
    let speeds = [false, true]
        .into_iter()
        .flat_map(|low| SPEEDS[usize::from(low)].iter().map(move |case| (low, *case)));
    speeds.flat_map(|(low, speed)| {
        (0..8_u8).map(move |way| {
            (low, Quat::from_rotation_y(f32::from(way) * TAU / 8.0) * Vec3::Z * speed)
        })
    })
}

/// The mean speed of the planted feet, and the share of the time that a foot is planted.
pub fn slide(take: &mut Take, ticks: u16, each_tick: impl Fn(&mut Take)) -> (f32, f32) {
    let mut before = take.soles();
    let mut speeds = Vec::new();
    for _ in 0..ticks {
        each_tick(take);
        take.tick();
        let is_planted = |toe: Vec3| (toe.y - take.studio.floor_under(toe)).abs() < TOUCHING;
        for (from, to) in std::mem::replace(&mut before, take.soles()).into_iter().zip(before) {
            speeds.extend(
                (is_planted(from) && is_planted(to))
                    .then(|| (to - from).with_y(0.0).length() / TICK),
            );
        }
    }
    (speeds.iter().sum::<f32>() / speeds.len() as f32, speeds.len() as f32 / f32::from(2 * ticks))
}

#[test]
fn a_planted_foot_slides_under_a_tenth_of_the_bodys_speed_at_every_gait_and_direction() {
    let mut worst = 0.0_f32;
    for studio in ROBOTS.map(Studio::of) {
        for (is_crouching, velocity) in gaits() {
            let mut take = studio.take(|actor| actor.is_crouching = is_crouching);
            take.wish = velocity;
            let (speed, planted) = slide(take.wait(45), 90, |_| {});
            let share = speed / velocity.length();
            assert!(share < 0.1 && planted > 0.12, "at {velocity}: {share}, planted for {planted}");
            worst = worst.max(share);
        }
    }
    println!("feet slide by at most {:.2}% of the body's speed", worst * 100.0);
}

#[test]
fn it_steps_round_when_it_turns_on_the_spot() {
    let studio = Studio::of(ROBOTS[0]);
    for (is_crouching, degrees_a_second) in [(false, 60.0_f32), (false, -360.0), (true, 360.0)] {
        let mut take = studio.take(|actor| actor.is_crouching = is_crouching);
        let before = take.soles();
        let (speed, planted) = slide(&mut take, 120, |take| {
            take.actor.facing += degrees_a_second.to_radians() * TICK;
            take.actor.view.yaw = take.actor.facing;
        });
        assert!(speed < 0.05 && planted > 0.35, "at {degrees_a_second}: {speed} m/s, {planted}");
        let turn = Quat::from_rotation_y(take.actor.facing);
        for (from, to) in before.into_iter().zip(take.wait(60).soles()) {
            assert!((turn * from).distance(to) < 0.08, "a foot was left behind");
        }
    }
}

/// Stairs of 25 cm that rise along +Z from 1 m on, and beside them a slope of 1 in 3.
fn stairs_and_slope() -> Solids {
    floor_with(|map| {
        for step in 0..16 {
            map.block([32 + 16 * step, -64, 0], [600, 64, 8 + 8 * step], "floor");
        }
        map.ramp([32, 128, -8], [416, 256, 128], [0, 128], "floor")
    })
}

#[test]
fn feet_are_planted_on_stairs_and_slopes() {
    let studio = Studio { ground: stairs_and_slope(), ..Studio::of(ROBOTS[0]) };
    // A sole may rest on a stair by its heel or its tip.
    let gap = |sole: Vec3| {
        let gaps = [-0.2, 0.0, 0.2].map(|z| sole.y - studio.floor_under(sole + Vec3::Z * z));
        gaps.into_iter().map(f32::abs).fold(f32::MAX, f32::min)
    };
    for (x, is_climbing) in [(0.0, true), (0.0, false), (6.0, true), (6.0, false)] {
        let start = Vec3::new(x, 0.0, if is_climbing { 1.2 } else { 8.0 });
        let mut take = studio.take(|actor| {
            actor.feet = start.with_y(studio.floor_under(start));
            actor.facing = if is_climbing { 0.0 } else { TAU / 2.0 };
        });
        take.wish = Vec3::Z * if is_climbing { 1.8 } else { -1.8 };
        let mut borne = 0;
        let mut deepest = 0.0_f32;
        for _ in 0..180 {
            let soles = take.wait(1).soles();
            borne += usize::from(soles.iter().any(|sole| gap(*sole) < 0.03));
            deepest = soles
                .iter()
                .fold(deepest, |most, sole| most.max(studio.floor_under(*sole) - sole.y));
        }
        println!(
            "at {x}, climbing {is_climbing}: borne for {borne} of 180 ticks, sunk by {deepest}"
        );
        assert!(borne > 150 && deepest < 0.1);
    }
    // Sideways on, with one foot a stair above the other.
    for at in [Vec3::new(0.0, 0.0, 2.98), Vec3::new(0.0, 0.0, 3.02), Vec3::new(6.0, 0.0, 3.0)] {
        let mut take = studio.take(|actor| {
            actor.feet = at.with_y(studio.floor_under(at));
            actor.facing = TAU / 4.0;
        });
        let soles = take.wait(60).soles();
        assert!((soles[0].y - soles[1].y).abs() > 0.1, "{soles:?}");
        assert!(
            soles.iter().all(|sole| (sole.y - studio.floor_under(*sole)).abs() < 0.04),
            "{soles:?}"
        );
    }
}

type Change = (&'static str, fn(&mut Take));

const CHANGES: [Change; 19] = [
    ("stop", |take| take.wish = Vec3::ZERO),
    ("walk", |take| take.wish = Vec3::Z * 1.8),
    ("run", |take| take.wish = Vec3::Z * 5.0),
    ("strafe", |take| take.wish = Vec3::X * 3.0),
    ("back off", |take| take.wish = Vec3::new(2.0, 0.0, -2.0)),
    ("halt", |take| {
        take.wish = Vec3::ZERO;
        take.actor.velocity = Vec3::ZERO;
    }),
    ("crouch", |take| take.actor.is_crouching ^= true),
    ("raise", |take| take.actor.weapon_ready ^= true),
    ("holster", |take| take.actor.inventory.is_holstered ^= true),
    ("reload", |take| take.reload(Some(1.7))),
    ("end a reload", |take| take.reload(None)),
    ("flinch", |take| take.hit(Vec3::new(0.15, 1.2, 0.1), Vec3::NEG_Z)),
    ("shoot", |take| take.shoot()),
    ("strike", |take| take.react(Event::Melee { who: WHO })),
    ("throw", |take| take.react(Event::Grenade { who: WHO })),
    ("go down", |take| take.actor.revival = Some(0.0)),
    ("get up", |take| take.actor.revival = None),
    ("play a scene", |take| {
        let role = take.actor.role.insert(Default::default());
        role.clip = Some("crouch_idle".to_owned());
        role.began = Some(take.tick);
    }),
    ("end a scene", |take| take.actor.role = None),
];

/// A joint snaps if one tick puts it this many metres from where its own speed would have. A cut
/// from one stance to another is several times more, and a runner's feet come near it by themselves.
const SNAP: f32 = 0.1;

#[test]
fn no_joint_snaps_on_any_change_of_state_or_on_one_that_cuts_another_short() {
    let mut worst = (0.0, String::new());
    for studio in [ROBOTS[0], ROBOTS[3]].map(Studio::of) {
        let joints: Vec<usize> = studio
            .model
            .nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| is_joint(&node.name))
            .map(|(index, _)| index)
            .collect();
        let places = |take: &Take| -> Vec<Vec3> {
            let nodes = take.nodes();
            let all = joints.iter().map(|joint| nodes[*joint]).chain(take.gun());
            all.map(|placement| placement.w_axis.truncate()).chain([take.actor.feet]).collect()
        };
        let death: Change =
            ("die", |take| take.die(Some(Hit::of_shot(Vec3::Z * 50.0, take.actor.chest(), 50.0))));
        for (first, second) in
            CHANGES.iter().flat_map(|a| CHANGES.iter().chain([&death]).map(move |b| (a, b)))
        {
            let mut take = studio.take(|actor| actor.weapon_ready = true);
            let mut history = [places(&take), places(&take)];
            // A ragdoll has taken over by then, and is about to strike the floor.
            for tick in 0..if second.0 == death.0 { 30 } else { 60 } {
                match tick {
                    0 => first.1(&mut take),
                    17 => second.1(&mut take),
                    _ => {}
                }
                let now = places(take.wait(1));
                let places = history[0].iter().zip(&history[1]).zip(&now);
                let mut swerves: Vec<Vec3> = places.map(|((a, b), c)| a + c - 2.0 * b).collect();
                // The simulation may stop a body dead. A joint may go with it, or stay on the ground.
                let of_body = swerves.pop().unwrap();
                for (joint, swerve) in swerves.into_iter().enumerate() {
                    let jerk = swerve.length().min(swerve.distance(of_body));
                    if jerk > worst.0 {
                        let name =
                            joints.get(joint).map_or("gun", |node| &studio.model.nodes[*node].name);
                        worst = (
                            jerk,
                            format!("{name} at tick {tick} of {}, then {}", first.0, second.0),
                        );
                    }
                }
                history = [std::mem::take(&mut history[1]), now];
            }
        }
    }
    println!("the sharpest change of course is {:.1} cm: {}", worst.0 * 100.0, worst.1);
    assert!(worst.0 < SNAP);
}

pub fn is_joint(name: &str) -> bool {
    let stem = name.split('.').next().unwrap();
    "hips chest head upper_arm forearm hand thigh shin foot toe".split(' ').any(|limb| limb == stem)
}

#[test]
fn each_robots_head_stays_within_15_cm_of_the_middle_of_its_hit_shape() {
    for (robot, studio) in ROBOTS.map(|robot| (robot.0, Studio::of(robot))) {
        // The middle of the head is that of its own surface.
        let Model { parts, bones, .. } = &studio.model;
        let node = studio.model.node("head").unwrap();
        let bone = bones.iter().position(|bone| bone.node == node).unwrap();
        let mut sum = Vec3::ZERO;
        let mut area = 0.0;
        for part in parts {
            let triangles = part
                .indices
                .as_chunks::<3>()
                .0
                .iter()
                .map(|triangle| triangle.map(|index| part.vertices[index as usize]));
            for [a, b, c] in triangles
                .filter(|triangle| usize::from(triangle[0].bones[0]) == bone)
                .map(|triangle| triangle.map(|vertex| vertex.position))
            {
                let own = (b - a).cross(c - a).length();
                sum += (a + b + c) / 3.0 * own;
                area += own;
            }
        }
        let middle = bones[bone].inverse_bind.transform_point3(sum / area);

        let mut worst = (0.0, String::new());
        for (is_crouching, velocity) in gaits().chain([(false, Vec3::ZERO), (true, Vec3::ZERO)]) {
            for (is_aiming, pitch, yaw) in [(false, 0.0, 0.0), (true, 0.7, 1.2), (true, -0.7, -1.2)]
            {
                let mut take = studio.take(|actor| {
                    actor.is_crouching = is_crouching;
                    actor.weapon_ready = is_aiming;
                    actor.view.pitch = pitch;
                    actor.view.yaw = yaw;
                });
                take.wish = velocity;
                for _ in 0..25 {
                    let gap =
                        take.wait(3).nodes()[node].transform_point3(middle) - take.actor.head();
                    if gap.length() > worst.0 {
                        worst = (
                            gap.length(),
                            format!("{gap} at {velocity}, crouched {is_crouching}, pitch {pitch}"),
                        );
                    }
                }
            }
        }
        println!("{robot}: the head strays by at most {:.1} cm: {}", worst.0 * 100.0, worst.1);
        assert!(worst.0 < 0.15);
    }
}
