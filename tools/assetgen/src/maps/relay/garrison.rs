//! The NPCs, their rounds, and the supplies.

use crate::maps::mission::garrison::Squad;

/// The first guards are slow, and shoot wide.
const RECRUIT: &str = "grunt aim_error_degrees=9 reaction_time=0.8 grenades=0";

pub const SQUADS: &[Squad] = &[
    // The ship's crew, who are there to be watched with `ai_debug 1`.
    Squad {
        area: "landing",
        posts: &[("rebel", [300, 420, 0], 10)],
        rounds: &[
            ("rebel", &[[80, 300], [380, 560], [160, 720], [60, 520]]),
            ("rebel", &[[440, 380], [0, 220], [-200, 260]]),
        ],
        reserves: &[],
    },
    Squad {
        area: "gate",
        posts: &[("grunt targetname=doorman wait_till_seen=1", [1232, 368, 0], 0)],
        rounds: &[],
        reserves: &[],
    },
    Squad {
        area: "depot",
        posts: &[
            (RECRUIT, [2560, 256, 0], 150),
            (RECRUIT, [2240, 720, 128], 200),
            (RECRUIT, [1780, 570, 0], 0),
        ],
        rounds: &[
            (RECRUIT, &[[1792, 112], [2112, 112], [2112, 368], [1792, 368]]),
            (RECRUIT, &[[2400, 600], [2400, 160], [2180, 160], [2400, 160]]),
        ],
        reserves: &[],
    },
    Squad {
        area: "stores",
        posts: &[
            (RECRUIT, [2976, 704, 128], 270),
            ("brawler", [2944, 96, 0], 90),
            ("grunt weapon=shotgun", [3440, 352, 0], 180),
            ("brawler", [3264, 560, 0], 200),
        ],
        rounds: &[(RECRUIT, &[[3040, 320], [3248, 320], [3248, 112], [2976, 144]])],
        reserves: &[],
    },
    Squad {
        area: "service",
        posts: &[(RECRUIT, [3152, -208, 0], 0), (RECRUIT, [3760, -208, 0], 300)],
        rounds: &[],
        reserves: &[],
    },
    Squad {
        area: "cells",
        posts: &[
            (RECRUIT, [3664, 592, 0], 170),
            (RECRUIT, [4160, 608, 0], 0),
            ("grunt weapon=shotgun", [3680, 392, 0], 170),
        ],
        rounds: &[],
        reserves: &[(RECRUIT, [3952, 224, 0], 150), (RECRUIT, [3808, 704, 0], 270)],
    },
    Squad {
        area: "yard",
        posts: &[
            ("sniper", [4160, 2304, 320], 250),
            ("grunt", [3744, 1728, 96], 290),
            ("grunt weapon=rifle", [3552, 1520, 0], 330),
            ("heavy", [3232, 2176, 0], 0),
        ],
        rounds: &[
            ("grunt", &[[3424, 1344], [4096, 1328], [3984, 1952], [3344, 1952]]),
            ("drone", &[[4200, 1900], [4200, 2160]]),
            ("grunt", &[[3872, 2000], [3872, 2288], [3520, 2240]]),
            ("grunt", &[[3216, 2288], [3520, 2256]]),
        ],
        reserves: &[("grunt", [3008, 1600, 0], 270), ("drone", [3360, 1344, 96], 300)],
    },
    Squad {
        area: "hangar",
        posts: &[
            ("turret", [3808, 2880, 0], 310),
            ("heavy", [3808, 3136, 0], 280),
            ("grunt", [4224, 3520, 128], 300),
            ("turret", [4440, 2960, 0], 210),
            ("grunt", [3328, 2816, 0], 340),
            ("heavy", [3968, 3424, 0], 300),
            ("brawler", [4320, 3392, 0], 260),
        ],
        rounds: &[
            ("grunt", &[[3216, 2864], [3696, 2864], [3728, 3424], [3696, 2864]]),
            ("grunt", &[[3904, 2848], [4368, 2816], [4368, 3168], [4368, 2816]]),
        ],
        reserves: &[("grunt", [4256, 3424, 0], 250), ("grunt", [3520, 3424, 0], 270)],
    },
    Squad {
        area: "array",
        posts: &[
            ("sniper", [2048, 3280, 64], 335),
            ("grunt", [2592, 3008, 0], 10),
            ("heavy", [2400, 2912, 0], 15),
            ("grunt weapon=rifle", [2176, 3104, 0], 340),
            ("grunt weapon=rifle", [1872, 3024, 0], 20),
        ],
        rounds: &[("grunt", &[[2208, 2864], [2560, 2864], [2560, 2944], [2224, 2944]])],
        reserves: &[
            ("drone", [2300, 3140, 96], 0),
            ("drone", [2560, 3220, 96], 0),
            ("grunt", [1952, 3520, 64], 0),
        ],
    },
    Squad {
        area: "power",
        posts: &[
            ("grunt torch=2", [2528, 1744, 0], 150),
            ("grunt torch=2", [2328, 1476, 0], 90),
            ("grunt torch=2", [2672, 1120, 0], 270),
        ],
        rounds: &[],
        reserves: &[("heavy", [2584, 1360, 0], 90)],
    },
    Squad {
        area: "pumps",
        posts: &[
            ("grunt", [2816, 2576, 96], 325),
            ("grunt weapon=shotgun", [2592, 2208, 0], 0),
            ("heavy", [2768, 2400, 0], 350),
        ],
        rounds: &[("grunt", &[[2848, 2016], [2848, 2256]])],
        reserves: &[("brawler", [2368, 2208, 0], 90), ("brawler", [2600, 1960, 0], 90)],
    },
    Squad {
        area: "data",
        posts: &[
            ("grunt weapon=shotgun", [1992, 1472, 0], 20),
            ("turret", [2176, 1552, 0], 100),
            ("grunt weapon=shotgun", [1832, 1600, 0], 0),
        ],
        rounds: &[],
        reserves: &[("brawler", [1664, 1456, 0], 0), ("grunt", [1920, 1120, 0], 0)],
    },
    Squad {
        area: "control",
        posts: &[
            ("grunt", [2048, 2272, 16], 0),
            ("grunt weapon=rifle", [1984, 2064, 0], 330),
            ("heavy", [2112, 2540, 0], 330),
        ],
        rounds: &[],
        reserves: &[("grunt", [1696, 2432, 0], 270)],
    },
    Squad {
        area: "lift",
        posts: &[],
        rounds: &[],
        reserves: &[
            ("grunt", [-64, 1744, 0], 0),
            ("drone", [96, 1940, 64], 320),
            ("grunt", [-800, 1552, 256], 30),
            ("grunt weapon=launcher", [-800, 2128, 256], 330),
        ],
    },
];

pub const SUPPLIES: &[(&str, &[[i32; 3]])] = &[
    (
        "item_health",
        &[
            [672, 500, 0],
            [1392, 720, 0],
            [2576, 64, 0],
            [2720, 704, 128],
            [3504, 256, 0],
            [3424, -80, 0],
            [4160, 720, 0],
            [3632, 256, 0],
            [4048, 848, 0],
            [3632, 1648, 96],
            [2992, 2096, 0],
            [2992, 1040, 0],
            [2976, 2880, 0],
            [4432, 2720, 0],
            [3872, 3584, 128],
            [2864, 2976, 0],
            [2432, 3456, 0],
            [1728, 3500, 64],
            [2832, 2704, 96],
            [2320, 1104, 0],
            [2560, 2584, 96],
            [2192, 1776, 0],
            [1648, 1104, 0],
            [2120, 1920, 0],
            [1664, 2520, 0],
            [752, 1664, 16],
            [1104, 2016, 16],
            [752, 2016, 16],
            [1104, 1664, 16],
            [1168, 2576, 96],
            [688, 1104, 96],
        ],
    ),
    (
        "item_ammo",
        &[
            [2576, 560, 0],
            [3632, 48, 0],
            [2992, 1776, 0],
            [3600, 3584, 128],
            [1712, 3296, 64],
            [2864, 1104, 0],
            [1840, 2576, 0],
            [928, 1712, 16],
            [928, 1968, 16],
        ],
    ),
    (
        "item_grenades",
        &[
            [640, 690, 0],
            [2560, 720, 128],
            [2992, 2560, 0],
            [2768, 2704, 96],
            [2320, 1776, 0],
            [800, 1840, 16],
        ],
    ),
    ("weapon_shotgun", &[[2896, 720, 0]]),
    ("weapon_rifle", &[[3984, 856, 0]]),
];
