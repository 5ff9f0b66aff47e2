//! What the scenarios cannot say of the kit: saves, bursts, translations and mistakes in its files.

use engine_core::assets::GameFolder;
use engine_core::files;
use game_sim::{Options, Session};
use sightline_tools::check::Report;

use crate::{Game, copy_of_assets, floor, registry};

fn with_assets(assets: &[(&str, &str)]) -> tempfile::TempDir {
    let root = copy_of_assets();
    files::write(&root.path().join("a.map"), floor(&[], |map| map)).unwrap();
    for (name, text) in assets {
        files::write(&root.path().join("assets").join(name), text).unwrap();
    }
    root
}

#[test]
fn a_save_and_a_rewind_keep_rockets_smoke_boosts_fliers_and_what_is_turning() {
    let mut game = Game::new(3);
    game.run("map sandbox; god 1; ent_fire turntable Start; setpos 9900 -340 0; spawn item_haste 9900 -340 0");
    game.run("ent_fire auto_* SetFaction grunts; give smoke; setang 40 0; +grenade; -grenade; give launcher; wait 4");
    game.run("setang -10 200; +attack; -attack; wait 0.1; save a");
    let world = game.world();
    assert!(
        !world.clouds().is_empty()
            && world.grenades().iter().any(|it| it.is_shot)
            && !game.actor("player").boosts.is_empty()
    );
    let future = game.hashes(180);
    assert_eq!(game.run("rewind 3").hashes(180), future);
    assert_eq!(game.run("restart; load a").hashes(180), future);
}

#[test]
fn a_burst_is_fired_whole_and_once_for_each_pull() {
    let smg =
        engine_core::text::read(&GameFolder::locate().unwrap().asset("weapons/smg.ron")).unwrap();
    let burst = smg.replace("slot: 2,", "slot: 2, fire_mode: Burst(3),");
    let mut game = Game::among(with_assets(&[("weapons/smg.ron", &burst)]));
    game.run("+attack; -attack; wait 1; expect events shot player == 3");
    game.run("+attack; wait 2; expect events shot player == 6; -attack");
    game.run(
        "god 1; spawn npc_basic 300 0 0 targetname=n angle=180; expect within 10 events shot n > 5",
    );
}

#[test]
fn french_has_every_line_of_the_bundled_game() {
    let game = Game::new(0);
    let content = game.session.content();
    for map in ["arena", "battlefield", "blackout", "range", "relay", "sandbox", "survival"] {
        let path = content.folder.map(map, &content.folder.maps());
        let report = Report::of(&registry(), &path, content.clone(), Default::default()).unwrap();
        assert_eq!(report.untranslated(), Default::default(), "{map}");
    }
}

#[test]
fn a_bad_line_of_a_translation_is_named_and_falls_back_to_english() {
    let file = "\u{feff}quit = Beenden\r\nback = { $nothing }\r\nsave\r\ncount-days-ago = { $count ->\r\n [one] gestern\r\n *[other] vor { $count } Tagen\r\n }\r\n";
    let mut game = Game::among(with_assets(&[("languages/de.ftl", file)]));
    let session = &game.run("language de").session;
    assert_eq!(["Quit", "Back", "Save"].map(|line| session.tr(line)), ["Beenden", "Back", "Save"]);
    let days = ["1", "3"].map(|count| session.tr_with("{count} days ago", &[("count", count)]));
    assert_eq!(days, ["gestern", "vor 3 Tagen"]);
    assert!(session.content().warnings.iter().any(|it| it.to_string().contains("de.ftl:3: ")));
}

#[test]
fn a_mistake_in_the_interface_is_told_with_its_line() {
    let root = with_assets(&[("interface.ron", "(\nhud: {\"helth\": (hidden: true)})")]);
    let options = Options {
        folder: Some(GameFolder::new(root.path())),
        user_dir: Some(root.path().into()),
        ..Options::default()
    };
    let problem = Session::new(&registry(), &options).err().unwrap().to_string();
    assert!(problem.contains("interface.ron:2: unknown widget \"helth\""), "{problem}");

    let game = Game::among(with_assets(&[(
        "interface.ron",
        "(levels: [\n\n(map: \"moon\", title: \"Moon\")])",
    )]));
    let content = game.session.content();
    assert!(content.interface.levels.is_empty());
    assert!(content.warnings[0].to_string().contains("interface.ron:3: there is no map \"moon\""));
}

#[test]
fn the_autopilot_uses_a_door_that_waits_for_it() {
    let mut game = Game::on(|map| {
        map.block([192, -512, 0], [208, -32, 128], "wall")
            .block([192, 32, 0], [208, 512, 128], "wall")
            .entity("func_door_rotating", &[("use", "1"), ("hold", "0.5"), ("targetname", "door")])
            .block([198, -32, 0], [202, 32, 128], "door")
            .entity("game_objective", &[("origin", "400 0 8"), ("message", "Go")])
    });
    game.run("setpos 170 0 0; expect for 1 turned door == 0; restart; autopilot assault; expect within 10 x player > 300");
}
