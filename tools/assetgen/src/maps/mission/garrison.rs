//! The NPCs, their rounds, and the supplies.

use engine_core::map::MapWriter;

use crate::maps::point;

/// A class without its `npc_`, followed by any `key=value`; where it stands; and the way that it faces.
pub type Post = (&'static str, [i32; 3], i32);

pub struct Squad {
    pub area: &'static str,
    pub posts: &'static [Post],
    /// Each is walked, round and round, by one NPC.
    pub rounds: &'static [(&'static str, &'static [[i32; 2]])],
    /// They are not there until the story calls them out, which mostly takes an alarm.
    pub reserves: &'static [Post],
}

impl Squad {
    pub const NOBODY: Self = Self { area: "", posts: &[], rounds: &[], reserves: &[] };
}

pub fn add(map: &mut MapWriter, squads: &[Squad], supplies: &[(&str, &[[i32; 3]])]) {
    let layer = map.layer("NPCs");
    for Squad { area, posts, rounds, reserves } in squads {
        map.group(&format!("{area} guards"), layer);
        for post in posts.iter() {
            station(map, post, &[]);
        }
        let name = format!("{area}_reserve");
        for post in reserves.iter() {
            station(map, post, &[("targetname", &name), ("sleepstate", "3")]);
        }
        for ((who, round), letter) in rounds.iter().zip('a'..) {
            let corner = |index: usize| format!("{area}_{letter}{}", index % round.len() + 1);
            let z = if who.starts_with("drone") { 112 } else { 8 };
            for (index, &[x, y]) in round.iter().enumerate() {
                point(
                    map,
                    "path_corner",
                    [x, y, z],
                    &[
                        ("targetname", &corner(index)),
                        ("target", &corner(index + 1)),
                        ("wait", "3"),
                    ],
                );
            }
            station(map, &(who, [round[0][0], round[0][1], z - 8], 0), &[("target", &corner(1))]);
        }
    }
    map.layer("Supplies");
    for (class, places) in supplies {
        for &[x, y, z] in places.iter() {
            point(map, class, [x, y, z + 8], &[]);
        }
    }
}

fn station(map: &mut MapWriter, &(who, [x, y, z], angle): &Post, keys: &[(&str, &str)]) {
    let angle = angle.to_string();
    let mut words = who.split(' ');
    let class = words.next().unwrap_or_default();
    let own = Vec::from_iter(words.filter_map(|word| word.split_once('=')));
    // Left to itself, a brawler strolls into the next room.
    let leash = (class == "brawler").then_some(("wander_home_radius", "3"));
    point(
        map,
        &format!("npc_{class}"),
        [x, y, z + 24],
        &[&[("angle", &*angle)], leash.as_slice(), &own, keys].concat(),
    );
}
