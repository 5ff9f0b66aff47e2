//! The weapon in hand, and what shots and blasts look like. Each test compares pictures of one run.

use std::path::Path;

use engine_core::assets::GameFolder;
use engine_core::map::MapWriter;
use engine_core::model::Model;
use glam::{Mat4, Vec3};
use image::RgbImage;

use crate::run::{Run, changed_pixels, copy_of_game};

const GUNS: [&str; 4] = ["pistol", "smg", "shotgun", "rifle"];
const SHOOT: &str = "+attack; wait 0.01; -attack";
/// Parts of the picture, as x, y, width and height: the weapon's, clear of the HUD; and the middle.
const WEAPON: [u32; 4] = [200, 150, 140, 120];
const MIDDLE: [u32; 4] = [220, 115, 40, 40];
const WHOLE: [u32; 4] = [0, 0, 480, 270];

impl Run {
    /// How many pixels of an area differ between two pictures.
    fn change(&self, a: &str, b: &str, [x, y, width, height]: [u32; 4]) -> usize {
        let part = |name: &str| -> RgbImage {
            let picture = self.picture(&format!("{name}.png"));
            image::imageops::crop_imm(&picture, x, y, width, height).to_image()
        };
        changed_pixels(&part(a), &part(b))
    }

    fn fiery_pixels(&self, name: &str) -> usize {
        let picture = self.picture(&format!("{name}.png"));
        picture.pixels().filter(|it| it[0] > 220 && it[0] - 50 > it[2]).count()
    }
}

fn model(name: &str) -> Model {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/models");
    Model::read(&folder.join(format!("{name}.glb"))).unwrap()
}

fn triangles(model: &Model) -> usize {
    model.parts.iter().map(|it| it.indices.len() / 3).sum()
}

/// Where a node is from the gun's own, `share` of the way through a clip.
fn place(model: &Model, node: &str, clip: &str, share: f32) -> Vec3 {
    let (mut pose, clip) = (model.rest_pose(), model.clip(clip).unwrap());
    pose.blend(clip, share * clip.duration(), 1.0);
    let placed = model.place(&pose, Mat4::IDENTITY);
    let [gun, node] = ["gun", node].map(|it| placed[model.node(it).unwrap()]);
    (gun.inverse() * node).w_axis.truncate()
}

/// Ahead is a wall whose top is level with the eye, 1 m away, and beyond it one that hides the
/// drifting clouds. Behind is a door that slides sideways.
fn in_the_yard(script: &str) -> Run {
    let mut map = MapWriter::new(&[]);
    map.block([-256, -256, -16], [256, 256, 0], "floor").block([32, -64, 0], [36, 64, 50], "wall");
    map.block([240, -256, 0], [256, 256, 384], "wall");
    let door = [("targetname", "door"), ("angle", "90"), ("lip", "96"), ("locked", "1")];
    map.entity("func_door", &door).block([-72, -64, 0], [-64, 64, 128], "wall");
    map.entity("info_player_start", &[("origin", "0 0 24")]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("yard.map");
    std::fs::write(&path, map.finish()).unwrap();
    Run::new(&format!("map \"{}\"; hud 0; give rifle; wait 1; {script}", path.display()))
}

#[test]
fn the_guns_keep_to_their_budgets_and_have_their_nodes() {
    for name in GUNS {
        let (world, held) = (model(name), model(&format!("{name}_held")));
        assert!(triangles(&world) <= 1500 && world.parts.len() <= 4, "{name}");
        assert!(triangles(&held) <= 15_000, "{name}");
        let ahead = |node| world.nodes[world.node(node).unwrap()].rest.translation.z;
        assert!(ahead("foregrip") <= 0.301 && ahead("foregrip") < ahead("muzzle"), "{name}");
        let [sight, muzzle] = ["sight", "muzzle"].map(|it| place(&held, it, "fire", 0.0));
        assert!(sight.y > muzzle.y && (muzzle.z - ahead("muzzle")).abs() < 1e-4, "{name}");
    }
}

#[test]
fn a_reload_keeps_time_with_its_sounds_and_the_hand_keeps_the_magazine() {
    for name in ["pistol", "smg", "rifle"] {
        let held = model(&format!("{name}_held"));
        let at = |node, share| place(&held, node, "reload", share);
        let moved = |node, share| at(node, share).distance(at(node, 0.0));
        assert!(moved("magazine", 0.21) < 0.002 && moved("magazine", 0.28) > 0.05, "{name}");
        assert!(moved("magazine", 0.6) > 0.05 && moved("magazine", 0.67) < 0.002, "{name}");
        assert!(moved("bolt", 0.78) < 0.002 && moved("bolt", 0.87) > 0.03, "{name}");
        let reach = |share| at("left_hand", share).distance(at("magazine", share));
        for share in [0.3, 0.4, 0.5, 0.6] {
            assert!((reach(share) - reach(0.25)).abs() < 0.005, "{name} at {share}");
        }
    }
}

#[test]
fn each_weapon_is_drawn_and_looks_like_no_other() {
    let shots = GUNS.map(|it| format!("give {it}; wait 0.8; screenshot {it}.png")).join("\n");
    let run = Run::new(&format!("map range; {shots}; holster; wait 0.3; screenshot none.png"));
    for (index, name) in GUNS.iter().enumerate() {
        for other in GUNS[..index].iter().chain(&["none"]) {
            let change = run.change(name, other, WEAPON);
            assert!(change > 2000, "{name} and {other} differ by {change}");
        }
    }
}

#[test]
fn every_action_moves_the_weapon_and_brings_it_back_with_clips_or_without() {
    let actions = [
        ("reload", "+reload; wait 0.5", "-reload; wait 1.6"),
        ("melee", "+melee; wait 0.25", "-melee; wait 0.7"),
        ("switch", "give pistol; wait 0.5; slot 2; wait 0.15", "wait 0.6"),
        ("throw", "setang -20 0; +grenade; wait 0.01; setang 0 0; wait 0.3", "-grenade; wait 0.9"),
    ];
    let mut script =
        format!("map range; setang 0 90; {SHOOT}; setang 0 0; wait 1; screenshot rest.png");
    for (name, start, end) in actions {
        script += &format!("\n{start}; screenshot {name}.png; {end}; screenshot after_{name}.png");
    }
    let game = copy_of_game();
    let file = game.path().join("assets/weapons/smg.ron");
    let text = std::fs::read_to_string(&file).unwrap();
    std::fs::write(file, text.replace("held_model", "// held_model")).unwrap();

    for run in [Run::new(&script), Run::with(&script, &[("SIGHTLINE_ROOT", game.path())])] {
        assert_eq!(run.status, 0, "{}", run.errors);
        for (name, ..) in actions {
            let [during, after] =
                [name, &format!("after_{name}")].map(|it| run.change("rest", it, WEAPON));
            assert!(during > 1500 && after < during / 2, "{name}: {during}, then {after}");
        }
    }
}

#[test]
fn a_missing_held_model_is_named_with_its_line() {
    let game = copy_of_game();
    // In a checkout no built-in file stands in for it.
    std::fs::write(game.path().join("Cargo.toml"), "").unwrap();
    std::fs::remove_file(game.path().join("assets/models/rifle_held.glb")).unwrap();
    // A fork's own weapon may have it too, and would be reported first.
    for (name, path) in GameFolder::new(game.path()).list("weapons", "ron") {
        let text = std::fs::read_to_string(&path).unwrap();
        if name != "rifle" {
            std::fs::write(path, text.replace("rifle_held", "pistol_held")).unwrap();
        }
    }
    let run = Run::with("map range", &[("SIGHTLINE_ROOT", game.path())]);
    let is_named = run.errors.contains("rifle.ron:3") && run.errors.contains("rifle_held.glb");
    assert!(run.status == 2 && is_named, "{}", run.errors);
}

#[test]
fn a_flash_is_brief_and_a_silenced_one_is_small() {
    let shoot = |gun| {
        format!(
            "give {gun}; wait 1.5; {SHOOT}; screenshot {gun}.png; wait 0.1; screenshot after_{gun}.png"
        )
    };
    let run =
        Run::new(&format!("map range; hud 0; setang -70 0; {}; {}", shoot("pistol"), shoot("smg")));
    let [pistol, smg, after] = ["pistol", "smg", "after_smg"].map(|it| run.fiery_pixels(it));
    assert!(smg > 400 && pistol < smg / 4 && after < 30, "{pistol}, {smg} and {after}");
}

#[test]
fn an_npcs_flash_is_at_its_muzzle_height() {
    let game = copy_of_game();
    let mut script = "map range; hud 0".to_owned();
    for (name, height) in [("high", 2.4), ("low", 0.4)] {
        let text = format!("(parent: \"basic\", overrides: (rig: (muzzle_height: {height})))");
        std::fs::write(game.path().join(format!("assets/npcs/{name}.ron")), text).unwrap();
        script += &format!(
            "\nrestart; god 1; spawn npc_{name} 160 0 0 angle=180 targetname=n; ent_fire n SetCanMove 0
             expect within 5 events shot > 0; screenshot {name}.png"
        );
    }
    let run = Run::with(&script, &[("SIGHTLINE_ROOT", game.path())]);
    assert_eq!(run.status, 0, "{}", run.errors);
    let [high, low] = ["high.png", "low.png"].map(|name| {
        let picture = run.picture(name);
        let white_hot = picture.enumerate_pixels().filter(|it| it.2[0] > 240 && it.2[1] > 220);
        let rows = Vec::from_iter(white_hot.map(|it| it.1));
        rows[rows.len() / 2]
    });
    // The horizon is row 135, at the height of the eyes.
    assert!(high < 125 && low > 145, "rows {high} and {low}");
}

#[test]
fn dust_clears_and_leaves_a_hole_that_goes_with_its_door() {
    let run = in_the_yard(&format!(
        "setang 0 180; screenshot before.png; {SHOOT}; wait 0.3; screenshot dust.png
         wait 3.5; screenshot hole.png; ent_fire door Unlock; ent_fire door Open; wait 1; expect moved door > 31
         setpos 0 32 0; screenshot followed.png"
    ));
    let [dust, hole] = ["dust", "hole"].map(|it| run.change("before", it, MIDDLE));
    assert!(hole > 20 && dust > hole * 2, "{dust} and {hole}");
    let darkest = |name: &str| {
        let picture = run.picture(&format!("{name}.png"));
        (236..244).flat_map(|x| (131..139).map(move |y| (x, y))).map(|it| picture[it][1]).min()
    };
    let [wall, hole, followed] = ["before", "hole", "followed"].map(|it| darkest(it).unwrap());
    assert!(hole.max(followed) < wall / 2, "{wall}, {hole} and {followed}");
}

#[test]
fn a_hole_does_not_hang_over_an_edge() {
    let run = in_the_yard(&format!(
        "screenshot before.png; setang 1.6 0; {SHOOT}; setang 0 0; wait 4; screenshot hole.png"
    ));
    let [above, below] = [115, 135].map(|y| run.change("before", "hole", [220, y, 40, 20]));
    assert!(above == 0 && below > 10, "{above} and {below}");
}

#[test]
fn a_casing_comes_to_rest_on_the_floor_and_later_goes() {
    let look = "setpos 0 -48 0; setang 89 0";
    let run = Run::new(&format!(
        "map range; hud 0; give shotgun; wait 1; {look}; screenshot before.png
         setpos 0 0 0; setang 0 0; {SHOOT}; wait 4; {look}; screenshot fallen.png
         wait 1; screenshot lying.png; wait 7; screenshot gone.png"
    ));
    assert!(run.change("before", "fallen", WHOLE) > 10);
    assert_eq!(run.change("fallen", "lying", WHOLE), 0);
    assert_eq!(run.change("before", "gone", WHOLE), 0);
}

#[test]
fn a_blast_burns_then_smokes_then_leaves_only_soot() {
    let run = in_the_yard(
        "god 1; setpos 128 128 0; setang 89 0; +grenade; wait 0.01; -grenade; wait 2
         setpos -40 128 0; setang 0 0; screenshot before.png; expect within 1 events explosion == 1
         wait 0.15; screenshot fire.png; wait 1.2; screenshot smoke.png; wait 4; screenshot after.png",
    );
    let (wall, floor) = ([180, 0, 200, 130], [180, 170, 120, 60]);
    let [before, fire, smoke] = ["before", "fire", "smoke"].map(|it| run.fiery_pixels(it));
    assert!(fire > before + 1000 && smoke < before + 100, "{before}, {fire} and {smoke}");
    assert!(run.change("before", "smoke", wall) > 1000);
    assert_eq!(run.change("before", "after", wall), 0);
    assert!(run.change("before", "after", floor) > 200);
}

#[test]
fn a_shot_knocks_clutter_away_and_a_plume_shows_until_it_is_disabled() {
    let run = Run::new(
        "map range; hud 0; setang 25 0; wait 0.1; screenshot bare.png
         spawn env_plume 90 0 0 targetname=steam opacity=1; wait 0.1; screenshot steam.png; ent_fire steam Disable
         spawn prop_clutter 88 0 0 model=models/carton.glb; wait 0.1; screenshot still.png
         +attack; wait 0.02; -attack; wait 4; screenshot shot.png",
    );
    let [bare, steam, still, shot] =
        ["bare.png", "steam.png", "still.png", "shot.png"].map(|name| run.picture(name));
    assert!(changed_pixels(&bare, &steam) > 2 * changed_pixels(&bare, &still));
    assert!(changed_pixels(&still, &shot) > changed_pixels(&bare, &still) * 3 / 4);
}
