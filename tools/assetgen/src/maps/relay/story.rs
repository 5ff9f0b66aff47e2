//! What happens, in order: the lessons, the objectives, the alarm and the last stand.

use engine_core::map::MapWriter;

use super::north::{GALLERY, TERRACE};
use crate::maps::mission::story::{self, Objective, Remark, lever};
use crate::maps::point;

const LESSONS: &[([i32; 3], &str)] = &[
    ([300, 300, 16], "{+forward} {+moveleft} {+back} {+moveright} move, and {+speed} sprints"),
    ([500, 600, 48], "{+jump} jumps"),
    ([672, 368, 72], "{+duck} crouches"),
    ([720, 256, 56], "The shield recharges while you are not hit"),
    ([900, 256, 72], "Crouch to move silently.\\n{+melee} from behind is a silent kill"),
    ([1060, 256, 64], "Gunfire carries a long way. This pistol is silenced"),
    (
        [1280, 256, 72],
        "{+attack} fires, {+aim} aims and {+reload} reloads.\\nOne shot to the head kills",
    ),
    ([1440, 232, 64], "The yellow line is the quiet way.\\nA body that is found raises the alarm"),
    (
        [3968, 400, 72],
        "{order} sends your companions, or holds them.\\nThey sneak while you do. Hold {+use} to revive one",
    ),
    (
        [3904, 880, 80],
        "A sniper watches from the tower. Crouch along the yellow line.\\nIf you see its beam, move",
    ),
    ([2688, 2704, 176], "{+grenade} throws a grenade"),
];

const REMARKS: &[Remark] = &[
    ("wren", [3600, 480, 4200, 768], "Nine days in that cell."),
    ("finch", [2944, 800, 4480, 1200], "This yard has gone wild."),
    ("wren", [2944, 2200, 4480, 2624], "The hangar is just ahead."),
    ("finch", [2944, 2700, 4480, 3400], "They burnt our last ship."),
    ("wren", [2400, 2800, 2900, 3616], "My joints hate the snow."),
    ("finch", [2272, 1900, 2912, 2500], "The pumps have flooded."),
    ("wren", [2272, 1300, 2912, 1800], "Find the main breaker."),
    ("finch", [1600, 1056, 2200, 1800], "They kept our records warm."),
    ("wren", [1600, 1900, 2240, 2600], "That was my desk."),
    ("finch", [1100, 1100, 1560, 2600], "The crew made a stand here."),
    ("wren", [-1024, 1456, -280, 2224], "Now that is a ship."),
];

const OBJECTIVES: &[Objective] = &[
    ("enter", [1088, 256, 0], "Get into the station", ""),
    (
        "free",
        [3936, 16, 0],
        "Free Wren and Finch from the cells",
        "cell_door,Open;yard_door,Open;wren,SetFaction,rebels;finch,SetFaction,rebels;freed,Trigger,,2",
    ),
    (
        "jammer",
        [3728, 3560, GALLERY],
        "Cross the yard and destroy the jammer in the hangar",
        "array_door,Open;unjammed,Trigger,,1",
    ),
    ("near_dish", [2496, 3440, 0], "Crank the near dish round", "both_dishes,Trigger"),
    (
        "far_dish",
        [1760, 3408, TERRACE],
        "Take the cipher from under the far dish",
        "works_door,Open;tuned,Trigger,,1",
    ),
    (
        "power",
        [2752, 1072, 0],
        "Restore the power",
        "mains,TurnOn,,0.8;running,Enable;fan,Start;control_door,Open;powered,Trigger,,3;unlock_lever,Enable",
    ),
    (
        "unlock",
        [1760, 2608, 0],
        "Unlock the relay from the control room",
        "relay_door,Open;unlocked,Trigger,,1",
    ),
    (
        "uplink",
        [1008, 1840, 16],
        "Start the uplink",
        "stand,Start;uplink_started,Trigger;barracks_door,Open",
    ),
    (
        "hold",
        [1056, 1840, 16],
        "Hold the relay until the message is sent",
        "lift_reserve,Wake;lift_door,Open,,1;held,Trigger,,1;reply,Trigger,,2",
    ),
    ("leave", [-704, 1840, 280], "Retake the pad and board the ship", ""),
];

/// An area's reserve comes at an alarm, unless the player has been inside this box by then.
const RESERVES: &[(&str, [i32; 2], [i32; 2])] = &[
    ("cells", [3360, -256], [4224, 768]),
    ("yard", [3584, 640], [4480, 1024]),
    ("hangar", [2944, 2304], [4480, 3616]),
    ("array", [1600, 2656], [3264, 3616]),
    ("pumps", [2272, 1056], [2912, 2784]),
    ("power", [2272, 1056], [2912, 2624]),
    ("data", [1600, 1056], [2464, 2624]),
    ("control", [1600, 1056], [2464, 2624]),
];

/// What the player is told after each wave but the last.
const PROGRESS: [&str; 5] = [
    "Message 15% sent. Movement to the south",
    "Message 30% sent. They are behind you, to the east",
    "Message 50% sent. Heavies to the north",
    "Message 70% sent. Something fast is coming",
    "Message 85% sent. They are on every side",
];

pub fn add(map: &mut MapWriter) {
    let layer = map.layer("Story");
    point(map, "info_player_start", [200, 96, 24], &[("angle", "78")]);
    point(
        map,
        "logic_relay",
        [200, 96, 96],
        &[("auto", "1"), ("target", "premise"), ("delay", "1.5")],
    );
    story::radio(
        map,
        "premise",
        [200, 96, 112],
        &["Robots have taken the relay.", "Our fleet is in danger.", "Free us, so we can warn it."],
    );
    story::radio(
        map,
        "reply",
        [928, 1680, 128],
        &["The fleet has turned back.", "The robots come from the harbour."],
    );
    point(map, "info_title_camera", [1488, 1296, 56], &[("angle", "158"), ("pitch", "-17")]);
    map.group("lessons", layer);
    for (at, words) in LESSONS {
        point(map, "info_sign", *at, &[("message", words), ("radius", "256")]);
    }
    point(map, "item_shield", [812, 256, 8], &[]);
    point(map, "weapon_pistol", [1000, 256, 8], &[]);
    objectives(map.group("objectives", layer));
    captives(map.group("captives", layer));
    story::remarks(map.group("remarks", layer), REMARKS);
    alarm(map.group("alarm", layer));
    last_stand(map.group("last stand", layer));
}

fn objectives(map: &mut MapWriter) {
    story::objectives(map, OBJECTIVES);
    map.entity("trigger_once", &[("OnTrigger", "goal_enter,Complete")]).block(
        [1056, 64, 0],
        [1072, 448, 128],
        "trigger",
    );
    lever(
        map,
        "free",
        [[3920, 0, 32], [3952, 8, 64]],
        &[("angle", "270"), ("prompt", "Open the cells")],
    );
    let keys =
        [("health", "40"), ("OnBreak", "goal_jammer,Complete;jamming,Disable;smouldering,Enable")];
    map.entity("func_breakable", &keys).block(
        [3712, 3566, GALLERY + 24],
        [3744, 3576, GALLERY + 80],
        "glow_violet",
    );
    point(map, "ambient_sound", [3728, 3560, GALLERY + 48], &[("targetname", "jamming")]);
    point(
        map,
        "env_plume",
        [3728, 3568, GALLERY + 48],
        &[("targetname", "smouldering"), ("start_disabled", "1"), ("whiteness", "0.1")],
    );
    lever(
        map,
        "near_dish",
        [[2480, 3424, 32], [2512, 3432, 64]],
        &[("angle", "270"), ("prompt", "Crank the dish"), ("hold", "3")],
    );
    let keys = [("key", "cipher"), ("targetname", "cipher"), ("OnPickup", "both_dishes,Trigger")];
    point(map, "item_key", [1752, 3408, TERRACE + 8], &keys);
    // The cipher may be taken first.
    point(
        map,
        "logic_counter",
        [1752, 3408, TERRACE + 96],
        &[("targetname", "both_dishes"), ("OnTrigger", "goal_far_dish,Complete")],
    );
    lever(
        map,
        "power",
        [[2736, 1056, 32], [2768, 1064, 64]],
        &[("angle", "270"), ("prompt", "Throw the breaker"), ("hold", "1")],
    );
    lever(
        map,
        "unlock",
        [[1744, 2616, 32], [1776, 2624, 64]],
        &[("angle", "90"), ("prompt", "Enter the cipher"), ("hold", "2"), ("start_disabled", "1")],
    );
    let keys =
        [("angle", "180"), ("wait", "-1"), ("lip", "2"), ("OnPressed", "goal_uplink,Complete")];
    map.entity("func_button", &keys).picture(
        [992, 1816, 44],
        [1000, 1864, 80],
        "chart",
        [512, 512],
    );
    for (name, at) in [
        ("freed", [3984, 64, 8]),
        ("unjammed", [3776, 3528, GALLERY + 8]),
        ("tuned", [1712, 3456, TERRACE + 8]),
        ("powered", [2752, 1120, 8]),
        ("unlocked", [1760, 2560, 8]),
        ("halfway", [896, 1712, 24]),
        ("held", [928, 1712, 24]),
    ] {
        point(map, "game_checkpoint", at, &[("targetname", name)]);
    }
    map.entity("game_checkpoint", &[]).block([1264, 64, 0], [1280, 448, 128], "trigger");
    map.entity("func_plat", &[("speed", "110"), ("height", "248")]).block(
        [-256, 1776, 240],
        [-128, 1904, 256],
        "tread",
    );
    map.entity("trigger_changelevel", &[("map", "blackout")]).block(
        [-752, 1792, 280],
        [-656, 1888, 360],
        "trigger",
    );
}

/// They are nobody's enemies until they are let out.
fn captives(map: &mut MapWriter) {
    for (name, y) in [("wren", 80), ("finch", 272)] {
        point(
            map,
            "npc_companion",
            [4144, y + 88, 24],
            &[("targetname", name), ("angle", "180"), ("faction", "bystanders")],
        );
        let keys = [("targetname", "cell_door"), ("angle", "-1"), ("wait", "-1"), ("lip", "0.1")];
        map.entity("func_door", &keys).block([4084, y, 0], [4088, y + 176, 96], "glass");
        for bar in (y + 8..y + 176).step_by(16) {
            map.block([4088, bar, 0], [4090, bar + 2, 96], "metal");
        }
    }
}

fn alarm(map: &mut MapWriter) {
    for (&(area, [west, south], [east, north]), x) in RESERVES.iter().zip((2976..).step_by(32)) {
        let name = format!("{area}_alarm");
        let wake = format!("{area}_reserve,Wake");
        point(
            map,
            "logic_relay",
            [x, 400, 160],
            &[("targetname", &name), ("listen", "alarm"), ("OnTrigger", &wake)],
        );
        let cancel = format!("{name},Disable");
        map.entity("trigger_once", &[("OnTrigger", &cancel)]).block(
            [west, south, 0],
            [east, north, 256],
            "trigger",
        );
    }
    let keys = [
        ("targetname", "first_alarm"),
        ("listen", "alarm"),
        ("OnTrigger", "!self,Disable"),
        ("message", "Alarm raised. The rooms ahead will be ready for you"),
    ];
    point(map, "logic_relay", [2944, 400, 160], &keys);
}

fn last_stand(map: &mut MapWriter) {
    let keys = [
        ("targetname", "uplink_started"),
        ("publish", "uplink.started"),
        ("OnTrigger", "first_alarm,Disable"),
        ("message", "They are coming"),
    ];
    point(map, "logic_relay", [928, 1680, 64], &keys);
    let keys = [
        ("targetname", "stand"),
        ("encounter", "relay_waves.ron"),
        ("OnWaveEnd", "progress,Trigger"),
        ("OnComplete", "goal_hold,Complete"),
    ];
    point(map, "encounter_trigger", [960, 1680, 64], &keys);
    for (waves, words) in (1..).zip(PROGRESS) {
        let count = waves.to_string();
        let keys = [("targetname", "progress"), ("count", &count), ("message", words)];
        let saves = (waves == 3).then_some(("target", "halfway"));
        point(
            map,
            "logic_counter",
            [960 + 32 * waves, 1680, 64],
            &[&keys, saves.as_slice()].concat(),
        );
    }
    for (tag, at) in [("east.north", [2160, 2016, 24]), ("east.south", [2160, 1296, 24])] {
        point(map, "encounter_spawn", at, &[("tag", tag)]);
    }
    for (tag, y) in [("north", 2768), ("south", 912)] {
        for (end, x) in [("west", 736), ("east", 1120)] {
            point(map, "encounter_spawn", [x, y, 24], &[("tag", &format!("{tag}.{end}"))]);
        }
    }
}
