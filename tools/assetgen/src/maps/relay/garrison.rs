//! The NPCs, their rounds, and the supplies.

use engine_core::map::MapWriter;

use crate::maps::point;

/// A class without its `npc_`, where it stands, and the way that it faces.
type Post = (&'static str, [i32; 3], i32);

struct Squad {
    area: &'static str,
    posts: &'static [Post],
    /// Each is walked, round and round, by one grunt.
    rounds: &'static [&'static [[i32; 2]]],
    /// They are not there until the story calls them out, which mostly takes an alarm.
    reserves: &'static [Post],
}

const DETAILS: &[Squad] = &[
    Squad { area: "gate", posts: &[("grunt", [1232, 368, 0], 0)], rounds: &[], reserves: &[] },
    Squad {
        area: "depot",
        posts: &[
            ("grunt", [2560, 256, 0], 150),
            ("grunt", [2240, 720, 128], 200),
            ("grunt", [1760, 560, 0], 0),
            ("grunt", [2368, 200, 0], 90),
        ],
        rounds: &[
            &[[1792, 112], [2112, 112], [2112, 368], [1792, 368]],
            &[[2400, 600], [2400, 16], [1856, 0], [2400, 16]],
            &[[1856, -192], [2240, -192], [2240, 0], [1856, 0]],
        ],
        reserves: &[],
    },
    Squad {
        area: "stores",
        posts: &[
            ("grunt", [2976, 704, 128], 270),
            ("grunt", [2944, 96, 0], 90),
            ("heavy", [3440, 352, 0], 180),
            ("grunt", [3264, 560, 0], 200),
        ],
        rounds: &[&[[3040, 320], [3248, 320], [3248, 112], [2976, 144]]],
        reserves: &[],
    },
    Squad {
        area: "service",
        posts: &[("grunt", [3152, -208, 0], 0), ("grunt", [3760, -208, 0], 300)],
        rounds: &[],
        reserves: &[],
    },
    Squad {
        area: "cells",
        posts: &[
            ("grunt", [3648, 608, 0], 170),
            ("grunt", [4160, 608, 0], 0),
            ("grunt", [3680, 392, 0], 170),
        ],
        rounds: &[],
        reserves: &[("heavy", [3952, 224, 0], 150), ("grunt", [3808, 704, 0], 270)],
    },
    Squad {
        area: "yard",
        posts: &[
            ("sniper", [4160, 2304, 320], 250),
            ("grunt", [3744, 1728, 96], 290),
            ("grunt", [4128, 1408, 0], 240),
            ("grunt", [3728, 2160, 0], 270),
            ("grunt", [3552, 1520, 0], 330),
            ("heavy", [3232, 2176, 0], 0),
        ],
        rounds: &[
            &[[3424, 1344], [4096, 1328], [3984, 1952], [3344, 1952]],
            &[[3872, 2000], [3872, 2288], [3520, 2240]],
            &[[3008, 2480], [3184, 2432], [3216, 2288], [3520, 2256], [3184, 2352]],
        ],
        reserves: &[("grunt", [3008, 1600, 0], 270), ("grunt", [3360, 1344, 0], 300)],
    },
    Squad {
        area: "hangar",
        posts: &[
            ("grunt", [3808, 2880, 0], 290),
            ("heavy", [3808, 3136, 0], 280),
            ("grunt", [4224, 3520, 128], 300),
            ("grunt", [4384, 2880, 0], 200),
            ("grunt", [3328, 2816, 0], 340),
            ("grunt", [3968, 3424, 0], 300),
            ("brawler", [4320, 3392, 0], 260),
        ],
        rounds: &[
            &[[3216, 2864], [3696, 2864], [3728, 3424], [3696, 2864]],
            &[[3904, 2848], [4368, 2816], [4368, 3168], [4368, 2816]],
        ],
        reserves: &[("heavy", [4256, 3424, 0], 250), ("grunt", [3520, 3424, 0], 270)],
    },
    Squad {
        area: "array",
        posts: &[
            ("sniper", [2048, 3280, 64], 335),
            ("grunt", [2592, 3008, 0], 10),
            ("grunt", [2480, 3088, 0], 0),
            ("heavy", [2400, 2912, 0], 15),
            ("grunt", [2176, 3104, 0], 340),
            ("grunt", [1872, 3024, 0], 20),
        ],
        rounds: &[
            &[[2208, 2864], [2560, 2864], [2560, 2944], [2224, 2944]],
            &[[2160, 3184], [2560, 3216]],
        ],
        reserves: &[("brawler", [2208, 3328, 0], 0), ("grunt", [1952, 3520, 64], 0)],
    },
    Squad {
        area: "power",
        posts: &[
            ("grunt", [2528, 1744, 0], 150),
            ("grunt", [2328, 1456, 0], 90),
            ("grunt", [2672, 1120, 0], 270),
        ],
        rounds: &[],
        reserves: &[("heavy", [2584, 1360, 0], 90)],
    },
    Squad {
        area: "pumps",
        posts: &[
            ("grunt", [2816, 2576, 96], 325),
            ("grunt", [2592, 2208, 0], 0),
            ("grunt", [2768, 2400, 0], 350),
        ],
        rounds: &[&[[2848, 2016], [2848, 2256]]],
        reserves: &[("brawler", [2368, 2208, 0], 90)],
    },
    Squad {
        area: "data",
        posts: &[
            ("grunt", [1992, 1472, 0], 20),
            ("grunt", [2176, 1552, 0], 60),
            ("grunt", [1832, 1600, 0], 0),
        ],
        rounds: &[],
        reserves: &[("brawler", [1664, 1456, 0], 0), ("grunt", [1920, 1120, 0], 0)],
    },
    Squad {
        area: "control",
        posts: &[
            ("grunt", [2048, 2272, 16], 0),
            ("grunt", [1984, 2064, 0], 330),
            ("heavy", [2128, 2560, 0], 330),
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
            ("grunt", [96, 1968, 0], 320),
            ("grunt", [-800, 1552, 256], 30),
            ("grunt", [-800, 2128, 256], 330),
        ],
    },
];

const SUPPLIES: &[(&str, &[[i32; 3]])] = &[
    (
        "item_health",
        &[
            [480, 480, 0],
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
            [2432, 3472, 0],
            [1712, 3520, 64],
            [2832, 2704, 96],
            [2320, 1104, 0],
            [2560, 2584, 96],
            [2192, 1776, 0],
            [1648, 1104, 0],
            [2192, 1904, 0],
            [1648, 2576, 0],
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
            [96, 448, 0],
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

pub fn add(map: &mut MapWriter) {
    let layer = map.layer("NPCs");
    for Squad { area, posts, rounds, reserves } in DETAILS {
        map.group(&format!("{area} guards"), layer);
        for post in posts.iter() {
            station(map, post, &[]);
        }
        let name = format!("{area}_reserve");
        for post in reserves.iter() {
            station(map, post, &[("targetname", &name), ("sleepstate", "3")]);
        }
        for (round, letter) in rounds.iter().zip('a'..) {
            let corner = |index: usize| format!("{area}_{letter}{}", index % round.len() + 1);
            for (index, &[x, y]) in round.iter().enumerate() {
                point(
                    map,
                    "path_corner",
                    [x, y, 8],
                    &[
                        ("targetname", &corner(index)),
                        ("target", &corner(index + 1)),
                        ("wait", "3"),
                    ],
                );
            }
            station(map, &("grunt", [round[0][0], round[0][1], 0], 0), &[("target", &corner(1))]);
        }
    }
    map.layer("Supplies");
    for (class, places) in SUPPLIES {
        for &[x, y, z] in places.iter() {
            point(map, class, [x, y, z + 8], &[]);
        }
    }
}

fn station(map: &mut MapWriter, &(class, [x, y, z], angle): &Post, keys: &[(&str, &str)]) {
    let angle = angle.to_string();
    // Left to itself, a brawler strolls into the next room.
    let leash = (class == "brawler").then_some(("wander_home_radius", "3"));
    point(
        map,
        &format!("npc_{class}"),
        [x, y, z + 24],
        &[&[("angle", &*angle)], leash.as_slice(), keys].concat(),
    );
}
