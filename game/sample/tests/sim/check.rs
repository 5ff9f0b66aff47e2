//! What `cargo tools check` finds.

use std::path::Path;

use engine_core::assets::GameFolder;
use engine_core::map::MapWriter;
use engine_core::{Problem, files};
use sightline_tools::check::Severity::{Error, Warning};
use sightline_tools::check::{Report, Severity};

use crate::{floor, folder_with, registry, samples};

const WAVES: &str =
    r#"(completion: Signal("next"), waves: [(entries: [(class: "npc_grunt", at: "yard")])])"#;

fn report(path: &Path) -> Result<Report, Problem> {
    Report::of(
        &registry(),
        path,
        registry().load_content(GameFolder::locate()?)?.into(),
        Default::default(),
    )
}

/// Each finding, with the text from the line that it names on.
pub fn findings(map: &str) -> Vec<(Severity, String, String)> {
    let folder = folder_with(&[("a.map", map.as_bytes()), ("waves.ron", WAVES.as_bytes())]);
    let describe = |(severity, it): (Severity, Problem)| {
        let source = std::fs::read_to_string(&*it.origin.file).unwrap();
        let lines = source.lines().skip(it.origin.line.unwrap() as usize - 1);
        (severity, it.cause, lines.take(3).collect())
    };
    report(&folder.path().join("a.map")).unwrap().findings.into_iter().map(describe).collect()
}

#[track_caller]
fn finds(map: &str, severity: Severity, cause: &str, at: &str) {
    let found = findings(map);
    assert!(
        matches!(&found[..], [it] if it.0 == severity && it.1.contains(cause) && it.2.contains(at)),
        "{found:#?}"
    );
}

#[track_caller]
fn passes(map: &str) {
    assert_eq!(findings(map), []);
}

fn point(class: &str, keys: &[(&str, &str)]) -> String {
    floor(&[], |map| map.block([128, -64, 0], [384, 64, 256], "wall").entity(class, keys))
}

/// A wall across the whole floor at x = 128, of some height.
fn wall(map: &mut MapWriter, height: i32) -> &mut MapWriter {
    map.block([128, -512, 0], [160, 512, height], "wall")
}

#[test]
fn broken_brushes_missing_materials_and_names_of_nothing() {
    let flat = floor(&[], |map| map.block([0, 0, 64], [64, 64, 64], "crate"));
    finds(&flat, Error, "brush", "crate");
    finds(
        &floor(&[], |map| map.block([64, 0, 0], [96, 64, 64], "marble")),
        Warning,
        "missing material \"marble\"",
        "marble",
    );
    finds(
        &point("logic_relay", &[("origin", "0 0 0"), ("OnTrigger", "nobody,Open")]),
        Error,
        "nobody",
        "nobody",
    );
    let zone = floor(&[], |map| {
        map.entity("ai_zone", &[("targetname", "yard"), ("adjacent", "hall")])
            .block([0; 3], [64; 3], "trigger")
    });
    finds(&zone, Error, "unknown zone \"hall\"", "hall");
}

#[test]
fn npcs_in_walls_and_off_the_mesh() {
    passes(&point("npc_grunt", &[("origin", "-256 0 0")]));
    finds(&point("npc_grunt", &[("origin", "256 0 24")]), Error, "in a wall", "npc_grunt");
    let post = floor(&[], |map| {
        map.block([250, -6, 0], [262, 6, 200], "wall")
            .entity("npc_grunt", &[("origin", "256 0 200")])
    });
    finds(&post, Warning, "off the navigation mesh", "npc_grunt");
}

#[test]
fn an_objective_is_unreachable_unless_a_jump_a_lift_or_a_teleporter_gets_there() {
    let with = |height, more: fn(&mut MapWriter) -> &mut MapWriter| {
        floor(&[], |map| {
            more(wall(map, height))
                .entity("game_objective", &[("origin", "400 0 32"), ("message", "Go")])
        })
    };
    finds(&with(96, |map| map), Error, "unreachable", "game_objective");
    passes(&with(32, |map| map));
    passes(&with(96, |map| {
        map.entity("func_plat", &[]).block([32, 128, 0], [128, 224, 96], "metal")
    }));
    passes(&with(96, |map| {
        map.entity("trigger_teleport", &[("origin", "0 256 24"), ("target", "far")])
            .entity("info_teleport_destination", &[("origin", "300 0 24"), ("targetname", "far")])
    }));
}

/// With an exit behind it.
fn door(keys: &[(&str, &str)], build: impl FnOnce(&mut MapWriter) -> &mut MapWriter) -> String {
    floor(&[], |map| {
        map.block([128, -512, 0], [144, -32, 128], "wall");
        map.block([128, 32, 0], [144, 512, 128], "wall");
        map.entity("func_door", keys).block([132, -32, 0], [140, 32, 128], "door");
        build(map).entity("trigger_changelevel", &[]).block([400, 0, 0], [464, 64, 64], "trigger")
    })
}

#[test]
fn a_door_whose_button_is_behind_it_bars_the_way() {
    let with = |x: i32, target, health| {
        door(&[("targetname", "d")], |map| {
            map.entity("logic_relay", &[("origin", "0 0 0"), ("targetname", "r"), ("target", "d")]);
            let button = map.entity("func_button", &[("target", target), ("health", health)]);
            button.block([x, 200, 32], [x + 8, 232, 64], "metal")
        })
    };
    for target in ["d", "r", "r*", "logic_relay"] {
        passes(&with(0, target, "0"));
        passes(&with(300, target, "1"));
        finds(&with(300, target, "0"), Error, "unreachable", "trigger_changelevel");
    }
}

#[test]
fn doors_behind_doors_are_followed_so_far_and_then_taken_to_open() {
    // The last door's button is behind it.
    let corridor = |doors: i32| {
        floor(&[], |map| {
            let end = 512 + doors * 96;
            map.block([512, -32, -16], [end + 192, 32, 0], "floor");
            for (index, x) in (560..end).step_by(96).enumerate() {
                let (name, button) =
                    (format!("d{index}"), if x + 96 < end { x - 48 } else { x + 128 });
                map.entity("func_door", &[("targetname", &name), ("angle", "-1")]);
                map.block([x, -64, 0], [x + 8, 64, 256], "door");
                map.entity("func_button", &[("target", &name)]);
                map.block([button, 32, 32], [button + 8, 40, 48], "metal");
            }
            map.entity("trigger_changelevel", &[]).block(
                [end + 160, -32, 0],
                [end + 192, 32, 64],
                "trigger",
            )
        })
    };
    finds(&corridor(20), Error, "unreachable", "trigger_changelevel");
    passes(&corridor(200));
}

#[test]
fn hundreds_of_mistaken_names_are_listed_with_hints() {
    let found = findings(&floor(&[], |map| {
        (0..420).fold(map, |map, it| {
            let (name, target) = (format!("relay_{it}"), format!("realy_{it}"));
            map.entity(
                "logic_relay",
                &[("origin", "0 0 0"), ("targetname", &name), ("target", &target)],
            )
        })
    }));
    assert_eq!(found.len(), 420);
    assert!(found[419].1.ends_with("did you mean relay_419?"), "{:?}", found[419]);
}

#[test]
fn a_door_whose_key_is_nowhere_or_behind_it_bars_the_way() {
    let with = |origin, key| {
        door(&[("key", "red")], |map| map.entity("item_key", &[("origin", origin), ("key", key)]))
    };
    passes(&with("-64 0 0", "red"));
    finds(&with("300 0 0", "red"), Error, "unreachable", "trigger_changelevel");
    finds(&with("-64 0 0", "blue"), Error, "unreachable", "trigger_changelevel");
}

#[test]
fn waves_with_an_unknown_tag_a_spawn_point_that_is_cut_off_or_no_end() {
    let with = |origin, tag, output| {
        floor(&[], |map| {
            wall(map, 256).entity("encounter_spawn", &[("origin", origin), ("tag", tag)]);
            map.entity(
                "encounter_trigger",
                &[("origin", "0 0 0"), ("targetname", "e"), ("encounter", "waves")],
            );
            map.entity("logic_relay", &[("origin", "0 0 0"), ("auto", "1"), ("OnTrigger", output)])
        })
    };
    let whole = "e,Start;e,Signal,next,5";
    passes(&with("-400 0 0", "yard", whole));
    finds(&with("-400 0 0", "hall", whole), Error, "yard", "npc_grunt");
    finds(&with("400 0 0", "yard", whole), Error, "unreachable", "encounter_spawn");
    finds(&with("-400 0 0", "yard", "e,Start"), Error, "cannot end", "encounter_trigger");
    finds(
        &with("-400 0 0", "yard", "e,Signal,next"),
        Warning,
        "nothing starts it",
        "encounter_trigger",
    );
}

#[test]
fn a_sleeper_that_would_appear_in_plain_sight() {
    let with = |height, appears| {
        floor(&[], |map| {
            wall(map, height).entity(
                "npc_grunt",
                &[
                    ("origin", "400 0 0"),
                    ("targetname", "g"),
                    ("sleepstate", "3"),
                    ("appears", appears),
                ],
            );
            map.entity("trigger_once", &[("OnTrigger", "g,Wake")]).block(
                [-128, -64, 0],
                [-64, 64, 64],
                "trigger",
            )
        })
    };
    finds(&with(8, "0"), Warning, "plain sight of the trigger_once", "npc_grunt");
    passes(&with(256, "0"));
    passes(&with(8, "1"));
}

#[test]
fn the_bundled_maps_have_no_findings() {
    let maps = files::under(&GameFolder::locate().unwrap().maps());
    let maps =
        Vec::from_iter(maps.iter().filter(|it| it.extension().is_some_and(|it| it == "map")));
    assert!(!maps.is_empty());
    maps.into_iter().for_each(|it| assert_eq!(report(it).unwrap().findings, []));
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn other_peoples_maps_load_whole_or_are_refused_by_their_feature() {
    let facts: serde_json::Value =
        serde_json::from_slice(&std::fs::read(samples().join("facts.json")).unwrap()).unwrap();
    for (name, facts) in facts.as_object().unwrap().iter().filter(|it| it.1["kind"] == "map") {
        let it = report(&samples().join(name)).unwrap();
        assert!(facts["entities"] == it.entities && facts["brushes"] == it.brushes, "{name}");
        assert!(
            facts["player_starts"] == 0 || it.reached.contains(&true),
            "{name}: the player can go nowhere"
        );
    }
}
