//! The renderer's passes, against pictures in `pictures/`. `SIGHTLINE_BLESS=1` makes those anew.

use std::path::{Path, PathBuf};

use engine_core::light::{Bake, Progress};
use engine_core::map::MapWriter;
use game_sim::{Options, Session};
use image::RgbImage;

use crate::registry;
use crate::run::{Run, changed_pixels};

/// Of 129,600, this many pixels may differ from the stored picture, as drivers do at edges.
const TOLERANCE: usize = 650;

/// A porch with a lamp, glass and a barrel, in the sun; and a sealed cell behind the start.
pub fn porch(folder: &Path) -> PathBuf {
    let mut map = MapWriter::new(&[]);
    map.block([-256, -192, -16], [320, 256, 0], "floor")
        .block([192, -128, 0], [208, 64, 112], "ribbed")
        .block([64, -144, 0], [208, -128, 112], "paint_orange")
        .block([64, -144, 112], [208, 64, 120], "wall")
        .block([184, -64, 72], [192, -32, 84], "lamp")
        .block([128, 128, 0], [192, 192, 64], "crate")
        .block([96, 48, 0], [98, 112, 56], "glass")
        .block([-256, -64, 0], [-252, 64, 96], "wall")
        .block([-132, -64, 0], [-128, 64, 96], "wall")
        .block([-252, -64, 0], [-132, -60, 96], "wall")
        .block([-252, 60, 0], [-132, 64, 96], "wall")
        .block([-256, -64, 96], [-128, 64, 100], "wall")
        .entity("light", &[("origin", "170 -48 76"), ("light", "160")])
        .entity("light_environment", &[("angle", "70"), ("pitch", "40")])
        .entity("prop_barrel", &[("origin", "130 -70 0")])
        .entity("prop_barrel", &[("origin", "60 20 0")])
        .entity("info_player_start", &[("origin", "-24 0 24")]);
    let path = folder.join("porch.map");
    std::fs::write(&path, map.finish()).unwrap();
    path
}

fn bake_beside(map: &Path) {
    let mut session = Session::new(&registry(), &Options::default()).unwrap();
    session.load_map(map.to_str().unwrap(), Path::new("")).unwrap();
    let world = session.world().unwrap();
    let bake = Bake::new(&world.level().subject(world.lighting()), &Progress::default());
    bake.unwrap().write(&world.level().shipped_bake()).unwrap();
}

fn stored(name: &str, drawn: &RgbImage) -> RgbImage {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/app/pictures/{name}.png"));
    if std::env::var_os("SIGHTLINE_BLESS").is_some() {
        drawn.save(&path).unwrap();
    }
    image::open(path).unwrap().into_rgb8()
}

#[test]
fn each_preset_and_direct_light_look_as_they_should_and_a_sealed_room_is_black() {
    let folder = tempfile::tempdir().unwrap();
    let map = porch(folder.path());
    let start = format!("map \"{}\"; hud 0\n", map.display());
    let cell = "setpos -190 0 0; screenshot cell.png";
    let direct = Run::new(&format!("{start}screenshot direct.png; {cell}"));
    bake_beside(&map);
    let baked = Run::new(&format!(
        "{start}screenshot high.png; r_quality 1; screenshot medium.png; r_quality 0; screenshot low.png
         r_quality 2; {cell}"
    ));

    let runs = [("direct", &direct), ("high", &baked), ("medium", &baked), ("low", &baked)];
    let pictures = runs.map(|(name, run)| (name, run.picture(&format!("{name}.png"))));
    for (name, picture) in &pictures {
        let changed = changed_pixels(picture, &stored(name, picture));
        assert!(changed < TOLERANCE, "{changed} pixels of {name}.png have changed");
    }
    // The tolerance is fine enough to tell them apart.
    for (name, picture) in pictures.iter().filter(|it| it.0 != "high") {
        assert!(changed_pixels(picture, &pictures[1].1) > TOLERANCE, "{name} passes for high");
    }
    let brightest = |run: &Run| run.picture("cell.png").into_raw().into_iter().max().unwrap();
    assert!(brightest(&baked) <= 1 && brightest(&direct) > 40, "{}", brightest(&baked));
}

#[test]
fn lamps_go_out_with_their_bounce_a_door_lets_light_in_and_a_torch_casts_shadows() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("dark.map");
    std::fs::copy(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios/maps/dark.map"),
        &map,
    )
    .unwrap();
    bake_beside(&map);
    let run = Run::new(&format!(
        "map \"{}\"; hud 0; holster; ai_disable 1; setpos 380 0 0; setang 35 0; wait 1; screenshot lit.png
         ent_fire hall TurnOff; wait 3; screenshot dark.png
         ent_fire door Open; wait 3; screenshot open.png
         setpos -320 250 0; setang 0 90; wait 3; screenshot wall.png
         setpos -320 0 0; setang -60 0; ent_fire hall TurnOn; wait 3; screenshot on.png
         ent_fire hall TurnOff; wait 0.1; ent_fire hall TurnOn; wait 3; screenshot again.png
         ent_fire hall TurnOff; flashlight 1; setpos -320 200 0; setang 0 90; wait 3; screenshot torch.png
         spawn prop_barrel -320 250 0; wait 0.1; screenshot barrel.png",
        map.display()
    ));
    let brightness = |name: &str| {
        let picture = run.picture(name).into_raw();
        picture.iter().map(|value| f32::from(*value)).sum::<f32>() / picture.len() as f32
    };
    let [lit, dark, open, wall, torch] =
        ["lit.png", "dark.png", "open.png", "wall.png", "torch.png"].map(brightness);
    assert!(
        lit > 4.0 * dark && open > 1.3 * dark && torch > 2.0 * wall,
        "{lit} {dark} {open} {wall} {torch}"
    );
    assert!(changed_pixels(&run.picture("on.png"), &run.picture("again.png")) < 10);
    assert!(brightness("barrel.png") < torch);
}

#[test]
fn a_damaged_bake_gets_a_warning_and_the_map_plays() {
    let folder = tempfile::tempdir().unwrap();
    let map = porch(folder.path());
    std::fs::write(map.with_extension("light"), "not a bake").unwrap();
    let run = Run::new(&format!("map \"{}\"; screenshot a.png", map.display()));
    assert!(run.errors.contains("porch.light: this baked light is damaged"), "{}", run.errors);
}

/// The program is held at a screenshot, by a pipe, while its files are taken away.
#[test]
#[cfg(unix)]
fn a_fight_needs_no_file_that_was_not_read_with_the_map() {
    let fight = |is_robbed: bool| {
        let (game, folder) = (crate::run::copy_of_game(), tempfile::tempdir().unwrap());
        let file = |name: &str| folder.path().join(name);
        let script = "map arena; god 1; setpos -215 -30 0; screenshot first.png; screenshot second.png
            give shotgun; +attack; wait 1.5; -attack; +grenade; wait 0.1; -grenade; ent_fire grunt_1 Kill
            +reload; wait 4; +attack; wait 0.03; screenshot end.png";
        std::fs::write(file("a.cfg"), script).unwrap();
        let pipes = ["first.png", "second.png"].map(file);
        assert!(std::process::Command::new("mkfifo").args(&pipes).status().unwrap().success());
        let mut program = crate::sightline(folder.path());
        program.args("--offscreen 320x180 --exec a.cfg --wav mix.wav".split(' '));
        let mut program = program.env("SIGHTLINE_ROOT", game.path()).spawn().unwrap();
        let gates = std::thread::spawn(move || {
            std::fs::read(&pipes[0]).unwrap();
            let kept = Some(game).filter(|_| !is_robbed);
            std::fs::read(&pipes[1]).unwrap();
            kept
        });
        assert!(program.wait().unwrap().success());
        gates.join().unwrap();
        ["end.png", "mix.wav"].map(|it| std::fs::read(file(it)).unwrap())
    };
    assert!(fight(true) == fight(false));
}
