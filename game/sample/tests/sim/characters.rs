//! An archetype's `rig`, and the clips that stand in for those that a model lacks.

use engine_core::humanoid::JointMap;
use engine_core::model::Model;
use glam::{Mat4, Vec3};

use crate::{Game, copy_of_assets, floor, samples};

/// With the class `npc_x`, a grunt with these overrides.
fn with_class(overrides: &str) -> Game {
    let root = copy_of_assets();
    std::fs::write(
        root.path().join("assets/npcs/x.ron"),
        format!("(parent: \"grunt\", overrides: ({overrides}))"),
    )
    .unwrap();
    std::fs::write(
        root.path().join("a.map"),
        floor(&[], |map| map.block([200, -512, 0], [208, 512, 44], "wall")),
    )
    .unwrap();
    Game::among(root)
}

#[test]
fn bullets_hit_an_archetypes_own_shapes() {
    let loss = |pitch: i32, rig: &str| {
        let mut game = with_class(&format!("max_hp: 1000, rig: ({rig})"));
        game.run(&format!("ai_disable 1; give rifle; wait 1; spawn npc_x 100 0 0 targetname=x; setang {pitch} 0; +attack; -attack; wait 0.1"));
        1000.0 - game.actor("x").hp
    };
    let ball = "hit_shapes: [(from: (0, 0.3, 0), radius: 0.3, damage_factor: 3)]";
    assert_eq!([loss(8, ""), loss(8, ball), loss(22, ball)], [50.0, 0.0, 150.0]);
}

#[test]
fn an_npc_sees_from_its_own_eye_height() {
    let spawn = "god 1; spawn npc_x 240 0 0 targetname=x angle=180; ent_fire x SetCanMove 0";
    with_class("").run(spawn).run("expect within 2 threat x == player");
    with_class("rig: (eye_height: 0.5)").run(spawn).run("expect for 3 threat x == none");
}

/// Where the vertices of `npc_x` are, part of the way through a clip.
fn posed(overrides: &str, clip: &str) -> Vec<Vec3> {
    let model = with_class(overrides).session.content().character("npc_x").unwrap().model;
    let mut pose = model.rest_pose();
    pose.blend(model.clip(clip).unwrap(), 0.2, 1.0);
    model.points(&pose).into_iter().map(|it| it.1).collect()
}

fn are_alike(one: &[Vec3], other: &[Vec3]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(a, b)| a.distance(*b) < 1e-3)
}

#[test]
fn a_model_is_turned_and_raised_in_its_clips_too() {
    let fitted = posed("scale: 2, rig: (facing_degrees: 90, lift: 1)", "walk_forward");
    // Its left, which is +X, comes round to the front.
    let fit = |it: Vec3| Vec3::new(-it.z, it.y + 0.5, it.x);
    assert!(are_alike(&fitted, &Vec::from_iter(posed("", "walk_forward").into_iter().map(fit))));
}

#[test]
fn clips_from_another_file_move_the_joints_of_the_same_names() {
    let borrowing = r#"rig: (clip_files: ["models/grunt.glb"])"#;
    let borrowed = posed(borrowing, "grunt.death");
    assert!(are_alike(&borrowed, &posed("", "death")) && !are_alike(&borrowed, &posed("", "idle")));
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn other_peoples_models_need_only_their_path_and_say_which_clips_stand_in() {
    for (file, clips, has_hand) in [
        ("KayKit_Knight.glb", ["Idle", "Walking_A", "Running_A"], true),
        ("RobotExpressive.glb", ["Idle", "Walking", "Running"], true),
        ("kenney_soldier/character-soldier.glb", ["idle", "walk", "sprint"], true),
        ("Fox/Fox.gltf", ["Survey", "Walk", "Run"], false),
    ] {
        let game = with_class(&format!("model_path: {:?}", samples().join("models").join(file)));
        let body = game.session.content().character("npc_x").unwrap();
        assert_eq!([&body.clips.idle, &body.clips.walk_forward, &body.clips.run_forward], clips);
        assert_eq!(body.model.node("weapon").is_some(), has_hand, "{file}");
        assert!(body.warnings.iter().any(|it| it.cause.contains("walk_forward")), "{file}");
    }
}

fn rig(name: &str) -> String {
    format!("{:?}", format!("{}/tests/sim/rigs/{name}.glb", env!("CARGO_MANIFEST_DIR")))
}

#[test]
fn clips_are_told_by_their_names_however_an_exporter_has_decorated_them() {
    let body = with_class(&format!("model_path: {}", rig("layered")))
        .session
        .content()
        .character("npc_x")
        .unwrap();
    let clips = [body.clips.idle, body.clips.walk_forward, body.clips.run_forward];
    assert_eq!(
        clips,
        ["Idle", "Walking", "Running"].map(|name| format!("Armature|{name}|baselayer"))
    );
}

#[test]
fn a_clip_file_plays_on_rigs_of_other_units_and_proportions_and_on_our_robots() {
    for model in [rig("metres"), rig("shorter"), "\"models/grunt.glb\"".to_owned()] {
        let points =
            posed(&format!("model_path: {model}, rig: (clip_files: [{}])", rig("idle")), "idle");
        let bounds = engine_core::Bounds::around(points.iter().copied());
        assert!(
            bounds.min.y.abs() < 0.04 && (1.6..2.0).contains(&bounds.max.y),
            "{model}: {bounds:?}"
        );
        assert!(!are_alike(&points, &posed(&format!("model_path: {model}"), "idle")), "{model}");
    }
}

#[test]
fn joints_are_found_by_any_usual_names_or_by_their_places_and_can_be_corrected() {
    let ours = "hips spine chest head upper_arm.* forearm.* hand.* thigh.* shin.* foot.* toe.*";
    let grunt =
        Model::read(&Game::new(0).session.content().folder.asset("models/grunt.glb")).unwrap();
    for (prefix, sides, names) in [
        (
            "mixamorig7:",
            ["Left", "Right"],
            "Hips Spine Spine2 Head *Arm *ForeArm *Hand *UpLeg *Leg *Foot *ToeBase",
        ),
        (
            "DEF-",
            ["L", "R"],
            "spine spine.001 spine.003 spine.006 upper_arm.* forearm.* hand.* thigh.* shin.* foot.* toe.*",
        ),
        (
            "",
            ["l", "r"],
            "pelvis spine_01 spine_03 head upperarm_* lowerarm_* hand_* thigh_* calf_* foot_* ball_*",
        ),
        (
            "J_Bip_",
            ["L", "R"],
            "C_Hips C_Spine C_Chest C_Head *_UpperArm *_LowerArm *_Hand *_UpperLeg *_LowerLeg *_Foot *_ToeBase",
        ),
        ("Bone.", ["1", "2"], "01 02 03 04 *1 *2 *3 *4 *5 *6 *7"),
    ] {
        let mut model = grunt.clone();
        let mut wanted = Vec::new();
        for node in &mut model.nodes {
            node.is_joint = false;
            node.name.clear();
        }
        for (own, name) in ours.split(' ').zip(names.split(' ')) {
            for (own_side, side) in ["l", "r"].into_iter().zip(sides) {
                let own = own.replace('*', own_side);
                let node = grunt.node(&own).unwrap();
                model.nodes[node].name = format!("{prefix}{}", name.replace('*', side));
                model.nodes[node].is_joint = true;
                wanted.push((own, node));
            }
        }
        // Arms that hang straight down do not show which joint is furthest out.
        for (arm, turn) in [("upper_arm.l", 0.8), ("upper_arm.r", -0.8)] {
            model.nodes[grunt.node(arm).unwrap()].rest =
                (grunt.nodes[grunt.node(arm).unwrap()].rest.matrix() * Mat4::from_rotation_z(turn))
                    .into();
        }
        let found = Vec::from_iter(
            JointMap::find(&model, &[])
                .expect(names)
                .pairs()
                .map(|(name, node)| (name.to_owned(), node)),
        );
        assert!(wanted.iter().all(|pair| found.contains(pair)), "{names}: {found:?}");
    }

    let joints = |corrections: &str| {
        let game =
            with_class(&format!("model_path: {}, rig: (joints: {{{corrections}}})", rig("metres")));
        game.session.content().character("npc_x").unwrap().joints
    };
    let has_head = |joints: Vec<(&str, String)>| joints.iter().any(|(ours, _)| *ours == "head");
    assert!(
        has_head(joints(""))
            && !has_head(joints(r#""head": """#))
            && joints(r#""hips": """#).is_empty()
    );
}
