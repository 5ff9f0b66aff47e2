//! What is played, and what is shown.

use ai::Mood;
use engine_core::nav::{Crossing, Way};
use engine_core::units::Angles;

use super::*;

/// Does whatever calls for the clip of a field of `NpcAnimationConfig`.
fn call_for(field: &str, take: &mut Take) {
    let (gait, way) = field.split_once('_').unwrap_or((field, ""));
    let heading = match way {
        "forward" | "walk" => Vec3::Z,
        "back" => Vec3::NEG_Z,
        "left" => Vec3::X,
        "right" => Vec3::NEG_X,
        _ => Vec3::ZERO,
    };
    match (gait, way) {
        ("idle", "") | ("weapon", "low") => {}
        ("creep", _) => take.wish = heading * 1.2,
        ("walk", _) => take.wish = heading * 1.8,
        ("run", _) => take.wish = heading * 5.0,
        ("sprint", _) => take.wish = heading * 6.5,
        ("crouch", _) => {
            take.actor.is_crouching = true;
            take.wish = heading * 1.8;
        }
        (_, "ready") => take.actor.weapon_ready = true,
        ("look", "up" | "down") => take.actor.view.pitch = if way == "up" { -1.0 } else { 1.0 },
        ("look", _) => take.actor.view.yaw = heading.x,
        ("flinch", _) => take.hurt(),
        ("recoil", _) => take.shoot(),
        ("reload", _) => take.reload(Some(1.7)),
        ("draw" | "holster", _) => take.actor.inventory.is_holstered ^= true,
        ("melee" | "punch", _) => take.react(Event::Melee { who: WHO }),
        ("throw", _) => take.react(Event::Grenade { who: WHO }),
        ("down", _) => take.actor.revival = Some(0.0),
        ("slide", _) => {
            take.wish = Vec3::Z * 5.0;
            take.wait(40).actor.is_crouching = true;
        }
        ("jump", _) => {
            take.actor.ground = None;
            take.actor.velocity.y = 6.0;
        }
        ("climb", _) => take.mind_state.is_on_ladder = true,
        ("mantle", _) => {
            take.actor.crossing = Some(Crossing { way: Way::Mantle, points: vec![Vec3::Y] })
        }
        ("takedown", _) => take.react(Event::Takedown { who: WHO, by: WHO }),
        ("taken", _) => take.figure.seize(take.studio.puppet()),
        ("death", _) => take.die(None),
        _ => panic!("nothing calls for {field}"),
    }
}

#[test]
fn each_clip_is_played_by_the_name_in_its_field() {
    for (field, _) in NpcDefinition::default().animations.clips() {
        let [with, without] = [field, ""].map(|name| {
            let mut definition =
                NpcDefinition { model_path: "models/grunt.glb".into(), ..Default::default() };
            definition.animations.set(field, name);
            let mut studio = Studio::new(
                &definition,
                Some("smg").filter(|_| !["fists_ready", "punch"].contains(&field)),
            );
            studio.anatomy.rig.take_if(|_| field == "death");
            let mut take = studio.take(|actor| actor.inventory.is_holstered = field == "draw");
            call_for(field, &mut take);
            (0..20).flat_map(|_| take.wait(3).nodes()).collect::<Vec<_>>()
        });
        assert!(with.iter().zip(without).any(|(a, b)| !a.abs_diff_eq(b, 0.03)), "{field}");
    }
}

#[test]
fn a_raised_gun_points_where_the_npc_looks_and_is_in_both_hands_whatever_the_gait() {
    for weapon in ["pistol", "smg", "shotgun", "rifle"] {
        let studio = Studio::of(("grunt", Some(weapon)));
        for (is_crouching, velocity) in
            [(false, Vec3::ZERO), (false, Vec3::Z * 5.0), (true, Vec3::X)]
        {
            for (yaw, pitch) in [(0.0, 0.0), (1.0, 0.0), (0.0, -0.6), (-0.4, 0.3)] {
                let view = Angles { pitch, yaw };
                let mut take = studio.take(|actor| {
                    actor.view = view;
                    actor.weapon_ready = true;
                    actor.is_crouching = is_crouching;
                });
                take.wish = velocity;
                let gun = take.wait(40).gun().unwrap();
                let error = gun.z_axis.truncate().angle_between(view.forward()).to_degrees();
                assert!(error < 1.0, "{error} degrees off at {velocity}, {view:?}");
                // A wrist is 7.5 cm from what its hand holds.
                let [left, right] =
                    ["hand.l", "hand.r"].map(|name| gun.inverse().transform_point3(take.at(name)));
                assert!(
                    right.length() < 0.085 && left.with_z(0.0).length() < 0.11,
                    "{weapon}: {left}, {right}"
                );
            }
        }
    }
}

#[test]
fn a_holstered_gun_is_on_the_back() {
    let studio = Studio::of(ROBOTS[0]);
    let mut take = studio.take(|_| {});
    assert!(take.gun().unwrap().w_axis.z > 0.1);
    take.actor.inventory.is_holstered = true;
    assert!(take.wait(60).gun().unwrap().w_axis.z < -0.15);
}

#[test]
fn one_sign_shows_the_mood_and_none_once_it_is_dead() {
    for studio in ROBOTS.map(Studio::of) {
        let shown = |take: &mut Take| -> Vec<&str> {
            let nodes = take.wait(1).nodes();
            let lit = studio
                .model
                .nodes
                .iter()
                .zip(nodes)
                .filter(|(_, placement)| placement.x_axis.length() > 0.5);
            lit.filter_map(|(node, _)| node.name.strip_prefix("visor_")).collect()
        };
        let mut take = studio.take(|_| {});
        for (mood, name) in
            [(Mood::Fighting, "fighting"), (Mood::Suspicious, "suspicious"), (Mood::Calm, "calm")]
        {
            take.mind_state.mood = mood;
            assert_eq!(shown(&mut take), [name]);
        }
        // Its controller may have marked no state as combat.
        take.shoot();
        assert_eq!(shown(&mut take), ["fighting"]);
        take.die(None);
        assert_eq!(shown(&mut take), [""; 0]);
    }
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn models_that_are_not_taken_for_humanoids_play_what_clips_they_have_and_die_by_their_own() {
    for (file, walk, death) in
        [("KayKit_Knight.glb", "Walking_A", "Death_A"), ("Fox/Fox.gltf", "Walk", "Survey")]
    {
        let mut definition = sample(file);
        definition.rig.joints.insert("hips".to_owned(), String::new());
        definition.animations.walk_forward = walk.to_owned();
        definition.animations.death = death.to_owned();
        let studio = Studio::new(&definition, Some("smg"));
        for (field, _) in definition.animations.clips() {
            let mut take = studio.take(|_| {});
            call_for(field, &mut take);
            assert!(take.wait(20).nodes().iter().all(Mat4::is_finite), "{file}: {field}");
        }

        let mut take = studio.take(|_| {});
        take.wish = Vec3::X * 5.0;
        let before = take.wait(30).nodes();
        let stride = take.wait(9).nodes();
        assert!(
            before.iter().zip(&stride).any(|(a, b)| !a.y_axis.abs_diff_eq(b.y_axis, 0.1)),
            "{file}"
        );

        let mut last = studio.model.rest_pose();
        last.blend(studio.model.clip(death).unwrap(), f32::MAX, 1.0);
        let lying = studio.model.place(&last, Mat4::IDENTITY);
        let mut take = studio.take(|_| {});
        take.die(None);
        for nodes in [take.wait(300).nodes(), studio.take(|actor| actor.hp = 0.0).nodes()] {
            assert!(nodes.iter().zip(&lying).all(|(a, b)| a.abs_diff_eq(*b, 0.02)), "{file}");
        }
    }
}

#[test]
fn a_far_one_is_posed_less_often_and_keeps_the_same_time() {
    let studio = Studio::of(ROBOTS[0]);
    let heads = |interval| {
        let mut take = studio.take(|_| {});
        take.interval = interval;
        take.wish = Vec3::Z * 1.8;
        Vec::from_iter((0..60).map(|_| take.wait(1).at("head") - take.actor.feet))
    };
    let near = heads(1);
    let far = heads(4);
    let moves =
        |all: &[Vec3]| all[20..].array_windows().filter(|[a, b]| a.distance(*b) > 1e-4).count();
    assert!(
        moves(&near) > 30 && (9..=10).contains(&moves(&far)),
        "{}, {}",
        moves(&near),
        moves(&far)
    );
    assert!(near.iter().zip(&far).skip(20).all(|(near, far)| near.distance(*far) < 0.06));
    assert_eq!([10.0, 30.0, 500.0].map(super::super::interval), [1, 2, 4]);
}
