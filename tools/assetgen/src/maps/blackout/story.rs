//! What happens: the generator, the key, the foreman and the boat.

use engine_core::map::MapWriter;

use super::harbour::GALLERY;
use crate::maps::mission::story::{self, Objective, Remark, lever};
use crate::maps::point;

const HINTS: &[([i32; 3], &str)] = &[
    (
        [700, 560, 64],
        "Darkness hides you. Lamps can be shot out.\\n{flashlight} lights your torch, and gives you away",
    ),
    ([3180, 2048, 72], "The villagers are not your enemies. Do not harm them"),
    ([3100, 240, 72], "The villagers are not your enemies. Do not harm them"),
    ([4400, 1120, 72], "The foreman stands under a full ladle.\\nIts lever is on the gallery"),
];

const REMARKS: &[Remark] = &[
    ("finch", [0, 1200, 1504, 2176], "Apples. Nobody picked them."),
    ("wren", [1600, 1152, 2200, 2176], "Stay out of that beam."),
    ("finch", [1300, 0, 2976, 480], "No boat has sailed in weeks."),
    ("wren", [1300, 512, 2976, 1120], "Too many lamps for my taste."),
    ("finch", [3744, 1600, 4288, 2176], "They locked the village in here."),
    ("wren", [3008, -320, 4288, 480], "They make them work all night."),
    ("finch", [4360, 320, 5472, 1568], "So this is where they're made."),
];

const OBJECTIVES: &[Objective] = &[
    (
        "generator",
        [3360, 2160, 0],
        "Stop the generator in the engine house",
        "mains,TurnOff,,0.5;running,Disable;chapel_light,Remove;ready,Trigger;dark,Trigger,,3",
    ),
    (
        "key",
        [4230, -270, 0],
        "Take the foundry's key from the cannery's office",
        "foundry_door,Unlock;keyed,Trigger,,1",
    ),
    ("enter", [4380, 1040, 0], "Get into the foundry", ""),
    (
        "foreman",
        [4900, 944, 0],
        "Stop the foreman",
        "sea_door,Open;stopped,Trigger,,2;farewell,Trigger,,2",
    ),
    ("leave", [5112, -290, 0], "Take the boat", ""),
];

pub fn add(map: &mut MapWriter) {
    let layer = map.layer("Story");
    point(map, "info_player_start", [560, 560, 24], &[("angle", "350")]);
    for (name, y) in [("wren", 660), ("finch", 460)] {
        point(map, "npc_companion", [540, y, 24], &[("targetname", name)]);
    }
    point(
        map,
        "logic_relay",
        [560, 560, 96],
        &[("auto", "1"), ("target", "premise"), ("delay", "1.5")],
    );
    story::radio(
        map,
        "premise",
        [560, 560, 112],
        &[
            "They cast robots in this village.",
            "Put the lights out first.",
            "Then we find the foreman.",
        ],
    );
    story::radio(
        map,
        "farewell",
        [4900, 944, 160],
        &["That's the last of them.", "Leave the village to its people."],
    );
    for (at, words) in HINTS {
        point(map, "info_sign", *at, &[("message", words), ("radius", "224")]);
    }
    story::remarks(map.group("remarks", layer), REMARKS);
    objectives(map.group("objectives", layer));
    ladle(map.group("ladle", layer));
}

fn objectives(map: &mut MapWriter) {
    story::objectives(map, OBJECTIVES);
    lever(
        map,
        "generator",
        [[3344, 2168, 32], [3376, 2176, 64]],
        &[("angle", "90"), ("prompt", "Stop the generator"), ("hold", "2")],
    );
    // The key may be taken first.
    point(map, "item_key", [4230, -270, 8], &[("key", "foundry"), ("OnPickup", "ready,Trigger")]);
    point(
        map,
        "logic_counter",
        [4230, -270, 96],
        &[("targetname", "ready"), ("OnTrigger", "goal_key,Complete")],
    );
    map.entity("trigger_once", &[("OnTrigger", "goal_enter,Complete;entered,Trigger")]).block(
        [4336, 320, 0],
        [4400, 1568, 128],
        "trigger",
    );
    point(
        map,
        "logic_relay",
        [4380, 1040, 96],
        &[("targetname", "entered"), ("publish", "foundry.entered")],
    );
    point(
        map,
        "logic_relay",
        [4900, 944, 96],
        &[("targetname", "foreman_stopped"), ("OnTrigger", "goal_foreman,Complete")],
    );
    point(
        map,
        "game_failure",
        [4016, 1888, 96],
        &[("targetname", "villager_killed"), ("message", "A villager was killed")],
    );
    let wakes =
        "churchyard_reserve,Wake;engine_house_reserve,Wake;square_reserve,Wake;!self,Disable";
    point(map, "logic_relay", [3648, 1040, 256], &[("listen", "alarm"), ("OnTrigger", wakes)]);
    for (name, at) in
        [("dark", [3360, 2120, 8]), ("keyed", [4230, -200, 8]), ("stopped", [4900, 900, 8])]
    {
        point(map, "game_checkpoint", at, &[("targetname", name)]);
    }
    map.entity("trigger_changelevel", &[]).block([5064, -320, 0], [5160, -256, 96], "trigger");
}

/// It falls on whoever stands where the foreman starts.
fn ladle(map: &mut MapWriter) {
    let keys = [
        ("use", "1"),
        ("hold", "1.5"),
        ("prompt", "Drop the ladle"),
        ("angle", "90"),
        ("wait", "-1"),
        ("lip", "5"),
        ("OnPressed", "ladle,Open;spill,Enable,,0.15;spill,Disable,,0.9"),
    ];
    map.entity("func_button", &keys).picture(
        [4984, 1560, GALLERY + 32],
        [5016, 1568, GALLERY + 64],
        "lever",
        [512, 512],
    );
    let ring = |radius: i32, z: i32| {
        [[2, 1], [1, 2], [-1, 2], [-2, 1], [-2, -1], [-1, -2], [1, -2], [2, -1]]
            .map(|[x, y]| glam::IVec3::new(5040 + x * radius / 2, 944 + y * radius / 2, z))
    };
    let keys = [
        ("targetname", "ladle"),
        ("angle", "-2"),
        ("speed", "500"),
        ("wait", "-1"),
        ("lip", "-80"),
    ];
    map.entity("func_door", &keys)
        .hull(&[ring(32, 216), ring(48, 280)].concat(), |normal| {
            if normal.z > 0.9 { "lava" } else { "rust" }
        })
        .block([5038, 942, 280], [5042, 946, 300], "metal");
    let keys = [
        ("targetname", "spill"),
        ("start_disabled", "1"),
        ("dmg", "2000"),
        ("damage_type", "fire"),
    ];
    map.entity("trigger_hurt", &keys).block([4976, 880, 0], [5104, 1008, 128], "trigger");
    point(
        map,
        "env_plume",
        [5040, 944, 8],
        &[
            ("targetname", "spill"),
            ("start_disabled", "1"),
            ("radius", "80"),
            ("life", "0.8"),
            ("opacity", "0.9"),
        ],
    );
}
