use crate::run::{Run, changed_pixels, copy_of_game, is_red};

#[test]
fn an_archetype_chooses_its_model_its_scale_and_its_clips() {
    let root = copy_of_game();
    let variants = [
        ("plain", ""),
        ("white", "model_path: \"models/companion.glb\""),
        ("small", "scale: 0.5"),
        ("astride", "animations: (idle: \"run_left\")"),
    ];
    let mut script = "map range; hud 0; ai_notarget 1; setang 20 0".to_owned();
    for (name, overrides) in variants {
        let file = root.path().join(format!("assets/npcs/{name}.ron"));
        std::fs::write(file, format!("(parent: \"grunt\", overrides: ({overrides}))")).unwrap();
        script += &format!(
            "\nrestart; setang 20 0; spawn npc_{name} 96 0 0 angle=180; wait 0.1; screenshot {name}.png"
        );
    }
    let run = Run::with(&script, &[("SIGHTLINE_ROOT", root.path())]);
    let pictures = variants.map(|(name, _)| run.picture(&format!("{name}.png")));
    let [plain, white, small, _] =
        pictures.each_ref().map(|it| it.pixels().filter(|it| is_red(it)).count());
    assert!(white == 0 && (plain / 8..plain / 3).contains(&small), "{plain}, {white} and {small}");
    assert!(changed_pixels(&pictures[0], &pictures[3]) > 300);
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn other_peoples_models_are_drawn_standing_and_lie_down_when_they_die() {
    let (game, samples) =
        (copy_of_game(), std::path::PathBuf::from(std::env::var_os("SIGHTLINE_SAMPLES").unwrap()));
    let models = [
        ("KayKit_Knight.glb", 0.75),
        ("RobotExpressive.glb", 0.38),
        ("kenney_soldier/character-soldier.glb", 2.0),
        ("Fox/Fox.gltf", 0.02),
    ];
    let mut script =
        "map range; hud 0; r_quality 0; ai_notarget 1; screenshot empty.png".to_owned();
    for (index, (file, scale)) in models.iter().enumerate() {
        let overrides =
            format!("model_path: {:?}, scale: {scale}", samples.join("models").join(file));
        std::fs::write(
            game.path().join(format!("assets/npcs/m{index}.ron")),
            format!("(parent: \"basic\", weapons: [], overrides: ({overrides}))"),
        )
        .unwrap();
        script += &format!("\nrestart; spawn npc_m{index} 160 0 0 targetname=m angle=90; wait 0.1; screenshot alive{index}.png
            ent_fire m Kill; wait 4; screenshot dead{index}.png");
    }
    let run = Run::with(&script, &[("SIGHTLINE_ROOT", game.path())]);
    // From the horizon, which is at the height of the eyes, to that of the waist.
    let band =
        |name: &str| image::imageops::crop_imm(&run.picture(name), 160, 140, 160, 22).to_image();
    for (index, (file, _)) in models.iter().enumerate() {
        let [alive, dead] = ["alive", "dead"]
            .map(|it| changed_pixels(&band("empty.png"), &band(&format!("{it}{index}.png"))));
        assert!(alive > 150 && dead < alive / 2, "{file}: {alive} and {dead} pixels");
    }
}

#[test]
fn a_loaded_game_looks_as_it_did() {
    let run = Run::new(
        "map range; hud 0; ai_notarget 1; setang 20 10; spawn npc_grunt 128 0 0 targetname=g; ent_fire g Kill
         wait 4; screenshot saved.png; save a; map arena; screenshot other.png; load a; screenshot loaded.png",
    );
    let [saved, other, loaded] = ["saved.png", "other.png", "loaded.png"].map(|it| run.picture(it));
    assert!(saved.pixels().any(is_red) && changed_pixels(&saved, &other) > 10_000);
    assert!(changed_pixels(&saved, &loaded) < 20);
}

#[test]
fn a_script_plays_its_clip_by_the_name_that_the_archetype_gives() {
    let game = copy_of_game();
    let mime = r#"(parent: "grunt", faction: "bystanders", overrides: (animations: (extra: {"faint": "death"})))"#;
    std::fs::write(game.path().join("assets/npcs/mime.ron"), mime).unwrap();
    let picture = |keys: &str| {
        let script = format!(
            "map range; hud 0; spawn npc_mime 100 0 0 targetname=m angle=180
             spawn scripted_sequence npc=m move=none duration=5 {keys}; wait 0.8; screenshot a.png"
        );
        Run::with(&script, &[("SIGHTLINE_ROOT", game.path())]).picture("a.png")
    };
    assert!(changed_pixels(&picture(""), &picture("clip=faint")) > 500);
}
