//! The sandbox's bays about using things, things that turn, ordnance, pickups, and NPCs that are no soldiers.

use super::npc_bays::BYSTANDER;
use super::{Bay, Plan};

pub const PLANS: &[Plan] = &[
    (
        "using",
        "",
        "USING\\nLook at the note, the door or the button, and press {+use}.\\nThe button must be held.",
        using,
    ),
    (
        "turning",
        "",
        "THINGS THAT TURN\\nThe bystander swings the door. The fan stops bullets and sight.\\nThe button starts the turntable.",
        turning,
    ),
    (
        "rockets",
        "",
        "PROJECTILES\\nTake the launcher. Those who see a rocket coming step aside.\\nThe button turns a grunt that has one too against you.",
        rockets,
    ),
    (
        "grenades",
        "",
        "GRENADES\\n{+nextgrenade} chooses, and {+grenade} throws.\\nSmoke blinds the guard, and a decoy draws it away.",
        grenades,
    ),
    (
        "pickups",
        "",
        "DAMAGE AND PICKUPS\\nEach cell lasts half a minute. With plating, the fire does no harm.\\nThe turret resists bullets, but not in the box on its back.",
        pickups,
    ),
    (
        "machines",
        "",
        "TURRETS AND DRONES\\nThe button arms a turret on the floor, the wall and the roof,\\nand a drone, which comes over the wall and calls its squad.",
        machines,
    ),
    (
        "civilians",
        "",
        "CIVILIANS\\nWhen one sees you it raises the alarm, runs, and hides.",
        civilians,
    ),
    (
        "boss",
        "",
        "A BOSS\\nIts mind is assets/trees/boss.ron. At half health it draws a launcher\\nand fires an output, which wakes its guard.",
        boss,
    ),
];

/// A wall across the bay, with a doorway from 352 to 416 along.
fn partition(bay: &mut Bay) {
    bay.walls([16, 544, 0], [352, 560, 192], "wall")
        .more([352, 544, 96], [416, 560, 192], "wall")
        .more([416, 544, 0], [752, 560, 192], "wall");
}

fn using(bay: &mut Bay) {
    let toward = bay.toward();
    partition(bay);
    let page =
        "SHIFT LOG\\n\\nThe door sticks again. Push it by hand.\\nHold the button to wind it.";
    let button = [
        ("targetname", "crank"),
        ("angle", "0"),
        ("use", "1"),
        ("hold", "1.5"),
        ("prompt", "Wind it"),
        ("message", "Wound up"),
    ];
    bay.walls([480, 400, 0], [544, 432, 32], "crate")
        .point(
            "info_note",
            [512, 416, 32],
            &[("targetname", "log"), ("angle", toward), ("message", page)],
        )
        .brush(
            "func_door",
            &[("targetname", "hatch"), ("angle", "-1"), ("use", "1")],
            [352, 548, 0],
            [416, 556, 96],
            "door",
        )
        .brush("func_button", &button, [742, 304, 24], [752, 336, 56], "hazard");
}

fn turning(bay: &mut Bay) {
    partition(bay);
    let corner = |name, next| [("targetname", name), ("target", next), ("wait", "4")];
    bay.brush(
        "func_door_rotating",
        &[("targetname", "swing")],
        [352, 550, 0],
        [416, 554, 96],
        "door",
    )
    .point("path_corner", [384, 700, 8], &corner("behind", "before"))
    .point("path_corner", [384, 400, 8], &corner("before", "behind"))
    .npc("npc_grunt", "doorman", [384, 400], &[BYSTANDER, ("target", "before")])
    .brush(
        "func_rotating",
        &[("targetname", "fan"), ("spawnflags", "9"), ("speed", "45")],
        [72, 500, 68],
        [200, 504, 92],
        "hazard",
    )
    .more([124, 500, 16], [148, 504, 144], "hazard")
    .brush(
        "func_rotating",
        &[("targetname", "turntable"), ("speed", "30")],
        [96, 224, 0],
        [224, 352, 8],
        "tread",
    )
    .more([104, 232, 8], [136, 264, 40], "crate")
    .button("spin", 0, "Start or stop", "turntable,Trigger");
}

fn rockets(bay: &mut Bay) {
    bay.point("weapon_launcher", [560, 240, 8], &[])
        .button("duel", 0, "Fight", "rocketeer,SetFaction,grunts")
        .npc("npc_grunt", "dodger", [96, 400], &[BYSTANDER, ("angle", "0"), ("max_hp", "300")])
        .npc(
            "npc_grunt",
            "rocketeer",
            [96, 700],
            &[BYSTANDER, ("weapon", "launcher"), ("grenades", "0")],
        );
}

fn grenades(bay: &mut Bay) {
    for (kind, along) in [("frag", 380), ("smoke", 450), ("decoy", 520)] {
        bay.point("item_grenades", [along, 72, 8], &[("grenade", kind)]);
    }
    bay.npc("npc_grunt", "picket", [256, 680], &[("weapon", "none"), ("grenades", "0")]).walls(
        [448, 400, 0],
        [512, 464, 64],
        "crate",
    );
}

fn pickups(bay: &mut Bay) {
    let toward = bay.toward();
    for (kind, along) in
        ["overcharge", "haste", "cloak", "plating"].into_iter().zip((128..).step_by(112))
    {
        bay.point(&format!("item_{kind}"), [along, 320, 8], &[]);
    }
    bay.walls([96, 600, 0], [224, 728, 2], "lava")
        .brush(
            "trigger_hurt",
            &[("dmg", "10"), ("damage_type", "fire")],
            [96, 600, 2],
            [224, 728, 32],
            "trigger",
        )
        .point(
            "npc_turret",
            [512, 640, 0],
            &[("targetname", "dummy"), BYSTANDER, ("angle", toward)],
        );
}

fn machines(bay: &mut Bay) {
    let toward = bay.toward();
    let turret =
        |name, angle| [("targetname", name), ("angle", angle), ("squad", "none"), BYSTANDER];
    bay.button("arm", 0, "Fight", "auto_*,SetFaction,grunts")
        .walls([16, 544, 0], [400, 560, 96], "wall")
        .more([400, 544, 0], [416, 768, 96], "wall")
        .more([448, 480, 176], [752, 768, 192], "metal")
        .point("npc_turret", [320, 440, 0], &turret("auto_floor", "0"))
        .point("npc_turret", [24, 320, 112], &turret("auto_wall", "0"))
        .point("npc_turret", [600, 600, 168], &turret("auto_roof", toward))
        .npc("npc_drone", "auto_drone", [200, 660], &[BYSTANDER, ("wander", "0")]);
}

fn civilians(bay: &mut Bay) {
    bay.walls([96, 448, 0], [288, 464, 128], "wall")
        .more([448, 608, 0], [640, 624, 128], "wall")
        .npc("npc_civilian", "clerk", [560, 440], &[])
        .npc("npc_civilian", "fitter", [360, 360], &[("angle", "180")]);
}

fn boss(bay: &mut Bay) {
    bay.button("challenge", 0, "Fight", "foreman,SetFaction,grunts")
        .walls([320, 352, 0], [384, 416, 64], "crate")
        .point("weapon_shotgun", [560, 240, 8], &[])
        .npc("npc_boss", "foreman", [200, 640], &[BYSTANDER, ("OnEnraged", "minder,Wake")])
        .npc("npc_grunt", "minder", [560, 700], &[("sleepstate", "3")]);
}
