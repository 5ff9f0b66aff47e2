//! The sandbox's bays about what a level does.

use super::npc_bays::BYSTANDER;
use super::{Bay, Keys, Plan};

pub const PLANS: &[Plan] = &[
    (
        "doors",
        "",
        "DOORS\\nThe bystander opens the first. The others need the key, the button, and a shot.",
        doors,
    ),
    (
        "lifts",
        "",
        "LIFTS, DROPS AND TRAINS\\nThe bystander's route goes up by the lift, and down over the edge.",
        lifts,
    ),
    (
        "volumes",
        "",
        "VOLUMES\\nA pad that throws, a teleporter, a trigger_hurt, and lava.",
        volumes,
    ),
    (
        "logic",
        "",
        "LOGIC AND PROPS\\nThree presses fill a counter, which removes the wall, starts the hum and sets a flag.",
        logic,
    ),
    (
        "waves",
        "",
        "ENCOUNTERS\\nThe button saves a checkpoint and starts maps/sandbox_waves.ron:\\na patrol and two waves, from behind the screens, with music.",
        waves,
    ),
    (
        "range",
        "barracks",
        "ZONES\\nThis zone lists the bay across the hall, which wakes though you cannot see it.\\nWatch the count with ai_debug_zones 1.",
        zones,
    ),
    (
        "barracks",
        "",
        "SLEEPERS HEAR THE WAR\\nFire a loud gun in the hall before you go in, and these come looking, take cover or lie in wait.",
        barracks,
    ),
    (
        "exit",
        "",
        "CHANGE OF LEVEL\\nThe pad leads to the arena, with your health, weapons and companion.",
        exit,
    ),
    (
        "alarms",
        "",
        "THE BUS\\nTake the silenced pistol and drop the guard from behind. When the patrol finds it,\\nit publishes alarm, and a logic_relay that listens for that tells you so.",
        alarms,
    ),
];

fn doors(bay: &mut Bay) {
    let (up, toward) = (("angle", "-1"), bay.toward());
    let doors: [(&str, &str, Keys); 4] = [
        ("func_door", "Opens for anyone", &[("targetname", "plain"), up]),
        ("func_door", "Needs the key", &[("targetname", "keyed"), up, ("key", "blue")]),
        ("func_door", "Needs the button", &[("targetname", "wired"), up, ("wait", "-1")]),
        (
            "func_door_secret",
            "Shoot it",
            &[
                ("targetname", "secret"),
                ("angle", "0"),
                ("spawnflags", if toward == "270" { "2" } else { "0" }),
            ],
        ),
    ];
    for ((class, label, keys), along) in doors.into_iter().zip((16..).step_by(184)) {
        bay.walls([along, 544, 0], [along + 40, 560, 192], "wall")
            .more([along + 40, 544, 96], [along + 104, 560, 192], "wall")
            .more([along + 104, 544, 0], [along + 184, 560, 192], "wall")
            .more([along + 176, 560, 0], [along + 184, 768, 192], "wall");
        let (front, material) = if class == "func_door" { (548, "door") } else { (544, "metal") };
        bay.brush(class, keys, [along + 40, front, 0], [along + 104, 1104 - front, 96], material)
            .sign([along + 72, 530, 100], label);
    }
    bay.point("item_key", [384, 240, 8], &[("targetname", "blue_key"), ("key", "blue")])
        .button("opener", 0, "Toggle", "wired,Toggle")
        .point(
            "path_corner",
            [88, 680, 8],
            &[("targetname", "inside"), ("target", "outside"), ("wait", "5")],
        )
        .point(
            "path_corner",
            [88, 300, 8],
            &[("targetname", "outside"), ("target", "inside"), ("wait", "5")],
        )
        .npc("npc_grunt", "porter", [88, 300], &[BYSTANDER, ("target", "outside")]);
}

fn lifts(bay: &mut Bay) {
    bay.walls([16, 576, 0], [400, 768, 112], "wall")
        .brush(
            "func_plat",
            &[("targetname", "lift"), ("height", "104")],
            [48, 480, 104],
            [144, 576, 112],
            "hazard",
        )
        .point(
            "path_corner",
            [96, 680, 120],
            &[("targetname", "top"), ("target", "bottom"), ("wait", "2")],
        )
        .point(
            "path_corner",
            [336, 400, 8],
            &[("targetname", "bottom"), ("target", "top"), ("wait", "2")],
        )
        .npc("npc_grunt", "rider", [240, 320], &[BYSTANDER, ("target", "top")]);
    let [near, far] = [288, 640].map(|out| if bay.side > 0 { out } else { out + 96 });
    bay.brush(
        "func_train",
        &[("targetname", "tram"), ("target", "near_stop")],
        [560, 288, 0],
        [656, 384, 12],
        "metal",
    )
    .point(
        "path_corner",
        [560, near, 0],
        &[("targetname", "near_stop"), ("target", "far_stop"), ("wait", "2")],
    )
    .point(
        "path_corner",
        [560, far, 0],
        &[("targetname", "far_stop"), ("target", "near_stop"), ("wait", "2")],
    );
}

fn volumes(bay: &mut Bay) {
    let pads: [(&str, &str, Keys); 3] = [
        ("trigger_push", "Throws", &[("targetname", "spring"), ("angle", "-1"), ("speed", "45")]),
        ("trigger_teleport", "Teleports", &[("targetname", "portal"), ("target", "landing")]),
        ("trigger_hurt", "Hurts", &[("targetname", "coil"), ("dmg", "10")]),
    ];
    for ((class, label, keys), along) in pads.into_iter().zip((96..).step_by(192)) {
        bay.walls([along, 384, 0], [along + 64, 448, 2], "hazard")
            .brush(class, keys, [along, 384, 2], [along + 64, 448, 32], "trigger")
            .sign([along + 32, 416, 32], label);
    }
    bay.point(
        "info_teleport_destination",
        [640, 680, 8],
        &[("targetname", "landing"), ("angle", "180")],
    )
    .walls([16, 640, 0], [240, 768, 4], "lava")
    .point("item_health", [384, 700, 8], &[("amount", "100")]);
}

fn logic(bay: &mut Bay) {
    let wires = [
        ("targetname", "tally"),
        ("count", "3"),
        ("killtarget", "screen"),
        ("OnTrigger", "hum,Enable;solved,Set"),
        ("message", "Three!"),
    ];
    bay.button("clicker", 0, "Count one", "tally,Trigger")
        .point("logic_counter", [640, 300, 8], &wires)
        .point("logic_flag", [640, 340, 8], &[("targetname", "solved"), ("flag", "sandbox_solved")])
        .brush("func_wall", &[("targetname", "screen")], [16, 544, 0], [752, 560, 128], "metal")
        .point("ambient_sound", [384, 660, 32], &[("targetname", "hum"), ("start_disabled", "1")])
        .point(
            "prop_model",
            [320, 360, 0],
            &[("model", "models/bench.glb"), ("targetname", "bench")],
        )
        .sign([320, 360, 40], "A solid prop_model")
        .brush(
            "trigger_once",
            &[("targetname", "finish"), ("message", "A trigger_once")],
            [16, 600, 0],
            [752, 768, 64],
            "trigger",
        );
}

fn waves(bay: &mut Bay) {
    let encounter = [
        ("targetname", "battle"),
        ("encounter", "sandbox_waves.ron"),
        ("OnComplete", "goal,Complete"),
        ("message", "The waves are over"),
    ];
    bay.button("begin", 0, "Start", "mark,Trigger;battle,Start;goal,Start")
        .point("encounter_trigger", [640, 300, 8], &encounter)
        .point("game_checkpoint", [640, 340, 8], &[("targetname", "mark")])
        .point(
            "game_objective",
            [640, 380, 8],
            &[("targetname", "goal"), ("message", "Beat both waves"), ("active", "0")],
        )
        .walls([112, 592, 0], [336, 608, 128], "wall")
        .more([432, 592, 0], [752, 608, 128], "wall")
        .more([320, 352, 0], [384, 416, 64], "crate")
        .point("weapon_shotgun", [560, 240, 8], &[]);
    for (tag, along, next) in [("left", 208, "right"), ("right", 640, "left")] {
        let [name, next] = [tag, next].map(|tag| format!("yard_{tag}"));
        bay.point(
            "encounter_spawn",
            [along, 700, 8],
            &[("tag", &format!("yard.{tag}")), ("angle", bay.toward())],
        )
        .point(
            "path_corner",
            [along, 660, 8],
            &[("targetname", &name), ("target", &next), ("wait", "1")],
        );
    }
}

fn zones(bay: &mut Bay) {
    bay.point("weapon_pistol", [560, 240, 8], &[]);
    for (index, along) in (1..).zip([256, 512]) {
        bay.npc("npc_grunt", &format!("target_{index}"), [along, 640], &[BYSTANDER]);
    }
}

fn barracks(bay: &mut Bay) {
    for (index, at) in (1..).zip([[128, 400], [256, 560], [400, 440], [96, 680]]) {
        bay.npc("npc_grunt", &format!("off_duty_{index}"), at, &[("angle", bay.away())]);
    }
    bay.brush("func_detail", &[], [448, 560, 0], [512, 688, 64], "crate").more(
        [192, 240, 0],
        [256, 304, 64],
        "crate",
    );
}

fn exit(bay: &mut Bay) {
    bay.walls([320, 480, 0], [448, 608, 2], "lamp").brush(
        "trigger_changelevel",
        &[("targetname", "way_out"), ("map", "arena")],
        [320, 480, 2],
        [448, 608, 96],
        "trigger",
    );
}

fn alarms(bay: &mut Bay) {
    let siren = [
        ("targetname", "siren"),
        ("listen", "alarm"),
        ("start_disabled", "1"),
        ("message", "ALARM"),
    ];
    bay.point("weapon_pistol", [500, 72, 8], &[])
        .point("logic_relay", [640, 300, 8], &siren)
        .brush(
            "trigger_once",
            &[("OnTrigger", "siren,Enable")],
            [256, 16, 0],
            [320, 128, 64],
            "trigger",
        )
        .walls([16, 448, 0], [448, 464, 192], "wall")
        .npc("npc_grunt", "lookout", [448, 256], &[("angle", "180"), ("max_hp", "10")])
        .point(
            "path_corner",
            [96, 640, 8],
            &[("targetname", "rest"), ("target", "round"), ("wait", "10")],
        )
        .point("path_corner", [520, 420, 8], &[("targetname", "round"), ("target", "rest")])
        .npc("npc_grunt", "watchman", [96, 640], &[("target", "rest"), ("angle", "180")]);
}
