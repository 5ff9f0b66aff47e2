//! The sandbox's bays about what one NPC does. Bystanders are neutral, so they can be watched in peace.

use super::{Bay, Plan};

pub const BYSTANDER: (&str, &str) = ("faction", "bystanders");
/// So that a sleeper can be tried without a fight.
const UNARMED: (&str, &str) = ("weapon", "none");
const ALONE: (&str, &str) = ("squad", "none");

pub const PLANS: &[Plan] = &[
    (
        "senses",
        "",
        "SENSES\\nThe guard has its back to you. Run, and it hears you; crouch, and it does not.\\nIt sees through the glass, but not the crate. Hide, and it searches.",
        senses,
    ),
    (
        "squads",
        "",
        "SQUADS AND FACTIONS\\nThe button wakes two squads that hate each other.\\nai_debug shows their links and slots.",
        squads,
    ),
    (
        "trees",
        "",
        "BEHAVIOUR TREES\\nThe brawler's mind is assets/trees/brawler.ron.\\nai_debug shows the branch that is running.",
        trees,
    ),
    (
        "weapons",
        "",
        "WEAPONS\\nFour guns, grenades (G), a blow (V), and barrels.\\nThe dummies cannot move or fire.",
        weapons,
    ),
    (
        "signals",
        "",
        "INPUTS, SIGNALS AND BARKS\\nEach button sends the bystander an input.",
        signals,
    ),
    (
        "companions",
        "",
        "COMPANIONS\\nThe button wakes one. It follows you, even to the next level, and sneaks when you crouch.\\nQ sends it to the floor that you aim at, or else makes it hold or follow.",
        companions,
    ),
    (
        "sleepers",
        "",
        "SLEEP STATES 1 TO 3\\nOne wakes on a line to you, one as you come into view, one within 128 units,\\nand a squad by the button. ai_debug labels the sleepers.",
        sleepers,
    ),
    (
        "dozers",
        "",
        "SLEEP STATES 4 AND 5\\nThese two sleep whenever you leave their view, and then carry on.",
        dozers,
    ),
    (
        "flags",
        "",
        "FLAGS\\nBack in, and the first guard waits until you look at it.\\nThe short-sighted one has long_visibility. The stroller is never put to sleep.",
        flags,
    ),
    (
        "scripts",
        "",
        "SCRIPTED SEQUENCES\\nThe guard is blind to you until the button has run its script.",
        scripts,
    ),
    (
        "patrols",
        "",
        "PATROLS AND WANDERING\\nOne walks the path_corners, and pauses at two. One wanders.",
        patrols,
    ),
];

fn senses(bay: &mut Bay) {
    bay.npc("npc_grunt", "sentry", [384, 560], &[("angle", bay.away())])
        .brush("func_detail", &[], [160, 320, 0], [288, 324, 96], "glass")
        .more([448, 320, 0], [512, 384, 64], "crate");
}

fn squads(bay: &mut Bay) {
    for (index, out) in (1..).zip([400, 520, 640]) {
        for (squad, along, angle) in [("rebels", 64, "0"), ("grunts", 560, "180")] {
            let keys = [
                ("faction", squad),
                ("squad", squad),
                ("sleepstate", "3"),
                ("appears", "1"),
                ("angle", angle),
            ];
            bay.npc("npc_grunt", &format!("team_{squad}_{index}"), [along, out], &keys);
        }
    }
    bay.button("fight", 0, "Fight", "team_*,Wake")
        .brush("func_detail", &[], [208, 384, 0], [272, 448, 64], "crate")
        .more([352, 560, 0], [416, 624, 64], "crate");
}

fn trees(bay: &mut Bay) {
    bay.npc("npc_brawler", "bruiser", [160, 600], &[("wander_home_radius", "4")]).walls(
        [288, 400, 0],
        [352, 560, 128],
        "wall",
    );
}

fn weapons(bay: &mut Bay) {
    for (class, along) in [
        "weapon_pistol",
        "weapon_shotgun",
        "weapon_rifle",
        "item_grenades",
        "item_ammo",
        "item_health",
    ]
    .into_iter()
    .zip((160..).step_by(80))
    {
        bay.point(class, [along, 200, 8], &[]);
    }
    for (index, along) in (1..).zip([160, 384, 608]) {
        bay.npc("npc_grunt", &format!("dummy_{index}"), [along, 680], &[BYSTANDER, UNARMED]).point(
            "prop_barrel",
            [along + 56, 640, 0],
            &[("targetname", &format!("barrel_{index}"))],
        );
    }
    bay.point(
        "logic_relay",
        [384, 700, 8],
        &[("auto", "1"), ("OnTrigger", "dummy_*,SetCanMove,0;dummy_*,SetCanFire,0")],
    );
}

fn signals(bay: &mut Bay) {
    let [x, y, _] = bay.place([160, 320, 0]);
    bay.npc("npc_grunt", "pupil", [384, 520], &[BYSTANDER])
        .button("speak", 0, "Signal bark_clear", "pupil,Signal,bark_clear")
        .button("go", 1, "MoveTo", &format!("pupil,MoveTo,{x} {y} 0"))
        .button("nap", 2, "Sleep, then Wake", "pupil,Sleep;pupil,Wake,,2")
        .button("turn", 3, "SetFaction grunts", "pupil,SetFaction,grunts")
        .button("end", 4, "Kill", "pupil,Kill");
}

fn companions(bay: &mut Bay) {
    bay.npc("npc_companion", "ally", [384, 400], &[("sleepstate", "3"), ("appears", "1")]).button(
        "recruit",
        0,
        "Wake",
        "ally,Wake",
    );
}

fn sleepers(bay: &mut Bay) {
    bay.npc(
        "npc_grunt",
        "on_line",
        [64, 700],
        &[("sleepstate", "1"), UNARMED, ALONE, ("run_speed", "1")],
    )
    .npc("npc_grunt", "in_view", [200, 700], &[("sleepstate", "2"), BYSTANDER, ALONE])
    .npc(
        "npc_grunt",
        "by_radius",
        [384, 560],
        &[("sleepstate", "3"), ("appears", "1"), ("wakeradius", "128"), BYSTANDER, ALONE],
    )
    .sign([384, 560, 32], "wakeradius 128")
    .npc(
        "npc_grunt",
        "sergeant",
        [560, 700],
        &[
            ("sleepstate", "3"),
            ("appears", "1"),
            ("wakesquad", "1"),
            BYSTANDER,
            ("squad", "barracks"),
        ],
    )
    .npc(
        "npc_grunt",
        "private",
        [640, 700],
        &[("sleepstate", "3"), ("appears", "1"), BYSTANDER, ("squad", "barracks")],
    )
    .button("reveille", 0, "Wake the sergeant", "sergeant,Wake")
    .brush("func_detail", &[], [16, 600, 0], [144, 616, 96], "wall");
}

fn dozers(bay: &mut Bay) {
    for (state, along) in [("4", 160), ("5", 320)] {
        let keys = [
            ("sleepstate", state),
            BYSTANDER,
            ("wander", "1"),
            ("wander_home_radius", "4"),
            ("think_outside_pvs", "1"),
        ];
        bay.npc("npc_grunt", &format!("state_{state}"), [along, 600], &keys);
    }
}

fn flags(bay: &mut Bay) {
    bay.npc(
        "npc_grunt",
        "shy",
        [640, 480],
        &[("wait_till_seen", "1"), UNARMED, ALONE, ("run_speed", "1")],
    )
    .npc(
        "npc_grunt",
        "hawk",
        [64, 700],
        &[("long_visibility", "1"), ("sight_range", "3"), UNARMED, ALONE, ("run_speed", "1")],
    )
    .npc(
        "npc_grunt",
        "insomniac",
        [256, 480],
        &[("think_outside_pvs", "1"), BYSTANDER, ("wander", "1"), ("wander_home_radius", "4")],
    );
}

fn scripts(bay: &mut Bay) {
    let script = [
        ("targetname", "speech"),
        ("npc", "actor"),
        ("angle", "0"),
        ("clip", "throw"),
        ("line", "Halt! You are not meant to be here."),
        ("duration", "2.5"),
    ];
    bay.npc("npc_grunt", "actor", [160, 600], &[("wait_for_script", "1")])
        .point("scripted_sequence", [448, 280, 8], &script)
        .button("cue", 0, "Run the script", "speech,Start");
}

fn patrols(bay: &mut Bay) {
    let corners = [([128, 288], "2"), ([512, 288], "0"), ([512, 672], "2"), ([128, 672], "0")];
    for (index, ([along, out], wait)) in (0..).zip(corners) {
        let [name, next] = [index, (index + 1) % 4].map(|number| format!("beat_{number}"));
        bay.point(
            "path_corner",
            [along, out, 8],
            &[("targetname", &name), ("target", &next), ("wait", wait)],
        );
    }
    bay.walls([208, 368, 0], [432, 592, 40], "crate")
        .npc("npc_grunt", "patrol", [128, 400], &[BYSTANDER, ("target", "beat_0")])
        .npc(
            "npc_grunt",
            "wanderer",
            [650, 520],
            &[BYSTANDER, ("wander", "1"), ("wander_home_radius", "4")],
        );
}
