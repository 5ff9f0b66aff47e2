//! The NPCs, their rounds, and the supplies.

use crate::maps::mission::garrison::Squad;

const PATROL: &str = "grunt torch=2";
const VILLAGER: &str =
    "civilian targetname=villager wander_home_radius=1 OnDeath=villager_killed,Trigger";

pub const SQUADS: &[Squad] = &[
    Squad {
        area: "quay",
        posts: &[("grunt", [2860, 140, 0], 180), ("heavy", [2300, 330, 0], 180)],
        rounds: &[(PATROL, &[[1560, 180], [2160, 100], [2480, 340], [1980, 240]])],
        ..Squad::NOBODY
    },
    Squad {
        area: "lane",
        posts: &[
            ("grunt", [2220, 680, 0], 180),
            ("turret", [2900, 1000, 0], 200),
            ("grunt weapon=rifle", [2860, 930, 0], 180),
        ],
        rounds: &[(
            PATROL,
            &[
                [1600, 640],
                [2280, 570],
                [2700, 640],
                [2720, 1000],
                [2320, 960],
                [2020, 820],
                [2000, 1060],
                [1600, 1000],
            ],
        )],
        ..Squad::NOBODY
    },
    Squad {
        area: "orchard",
        rounds: &[("drone torch=2", &[[900, 1360], [1420, 1400], [1400, 1640], [940, 1640]])],
        ..Squad::NOBODY
    },
    Squad {
        area: "churchyard",
        posts: &[
            ("searchlight targetname=chapel_light", [2344, 1520, 224], 170),
            ("grunt", [2300, 1680, 0], 200),
        ],
        rounds: &[(PATROL, &[[2240, 1300], [2860, 1340], [2880, 1720], [2240, 1740]])],
        reserves: &[("brawler", [2700, 1960, 0], 180), ("grunt torch=2", [2760, 1760, 0], 180)],
    },
    Squad {
        area: "engine_house",
        reserves: &[("heavy", [3620, 1780, 0], 150), ("grunt torch=2", [3360, 1700, 0], 150)],
        ..Squad::NOBODY
    },
    Squad {
        area: "inn",
        posts: &[
            (VILLAGER, [4130, 1850, 0], 0),
            (VILLAGER, [3950, 2120, 0], 270),
            (VILLAGER, [4170, 2000, 0], 300),
        ],
        ..Squad::NOBODY
    },
    Squad {
        area: "square",
        posts: &[
            ("searchlight", [4128, 1312, 216], 215),
            ("grunt", [4180, 1000, 0], 180),
            ("heavy", [4200, 700, 0], 150),
            ("grunt weapon=rifle", [3950, 1400, 0], 250),
        ],
        rounds: &[(PATROL, &[[3500, 860], [3820, 860], [3820, 1200], [3500, 1200]])],
        reserves: &[
            ("drone torch=2", [3640, 1400, 100], 270),
            ("grunt torch=2", [4060, 620, 0], 150),
        ],
    },
    Squad {
        area: "cannery",
        posts: &[
            (VILLAGER, [3400, 90, 0], 90),
            (VILLAGER, [3600, 90, 0], 90),
            ("grunt weapon=shotgun", [3648, 400, 0], 90),
        ],
        rounds: &[(PATROL, &[[3300, 300], [3720, 300]])],
        ..Squad::NOBODY
    },
    Squad {
        area: "foundry",
        posts: &[
            (
                "boss targetname=foreman OnDeath=foreman_stopped,Trigger OnEnraged=foundry_reserve,Wake",
                [5040, 944, 0],
                0,
            ),
            ("grunt", [4960, 1300, 0], 330),
            ("grunt", [5000, 520, 0], 20),
        ],
        rounds: &[("grunt", &[[4640, 660], [4660, 1120], [4880, 1100], [4880, 720]])],
        reserves: &[
            ("brawler", [5300, 1330, 0], 200),
            ("brawler", [5280, 560, 0], 160),
            ("grunt", [5120, 1510, 128], 250),
        ],
    },
];

pub const SUPPLIES: &[(&str, &[[i32; 3]])] = &[
    (
        "item_health",
        &[
            [620, 640, 0],
            [1400, 1340, 0],
            [2920, 440, 0],
            [2920, 580, 0],
            [2900, 2100, 0],
            [3080, 2120, 0],
            [4250, 2020, 0],
            [3080, 1500, 0],
            [4240, -160, 0],
            [4240, 560, 0],
            [4380, 700, 0],
            [4560, 1520, 128],
            [4700, 380, 0],
            [4400, 1140, 0],
        ],
    ),
    (
        "item_ammo",
        &[
            [620, 480, 0],
            [2900, 1200, 0],
            [3230, 1700, 0],
            [4100, -160, 0],
            [4380, 800, 0],
            [4640, 1520, 128],
        ],
    ),
    ("item_grenades", &[[3660, 1660, 0], [4380, 560, 0]]),
    ("item_shield", &[[560, 560, 0]]),
    ("weapon_pistol", &[[560, 560, 0]]),
    ("weapon_rifle", &[[2880, 1520, 0]]),
    ("item_cloak", &[[160, 2060, 0]]),
];
