//! An open field strewn with cover, for watching two hundred NPCs fight.

use engine_core::map::MapWriter;
use engine_core::map::field::{self, HALF};
use glam::IVec2;

use super::{SUN, point};

/// Squads of four on each side.
const SQUADS: i32 = 25;
/// The height of the gallery.
const GALLERY: i32 = 320;

/// Two armies face each other, and the player watches from a gallery as a bystander.
pub fn map() -> String {
    let mut map =
        MapWriter::new(&[("message", "Battlefield"), ("stealth_light", "1"), ("ai_sleep", "0")]);
    let obstacles = field::add_to(&mut map, HALF);
    let [south, north] = [-HALF - 144, -HALF - 16];
    map.block([-256, south, -32], [256, north, GALLERY], "wall");
    for x in [-256, 240] {
        map.block([x, south, GALLERY], [x + 16, north, GALLERY + 24], "hazard");
    }
    map.block([-240, south, GALLERY], [240, south + 16, GALLERY + 24], "hazard")
        .entity("light_environment", &SUN);
    point(&mut map, "info_player_start", [0, north - 24, GALLERY + 24], &[("angle", "90")]);
    let neutral = [("auto", "1"), ("OnTrigger", "player,SetFaction,bystanders")];
    point(&mut map, "logic_relay", [64, north - 64, GALLERY + 24], &neutral);

    let mut taken = Vec::<IVec2>::new();
    for (class, side, angle) in [("npc_grunt", -1, "0"), ("npc_rebel", 1, "180")] {
        for soldier in 0..4 * SQUADS {
            let (squad, place) = (soldier / 4, soldier % 4);
            let (rank, file) = (squad % 3, squad / 3);
            let at = [
                side * (400 + 320 * rank + 48 * (place % 2)),
                -1400 + 320 * file + 96 * rank + 48 * (place / 2),
                24,
            ];
            let is_clear = |spot: &IVec2| {
                obstacles
                    .iter()
                    .all(|[low, high]| spot.cmplt(low - 20).any() || spot.cmpgt(high + 20).any())
            };
            let mut behind = (0..).map(|step| IVec2::new(at[0] + side * 8 * step, at[1]));
            let is_free = |spot: &IVec2| {
                is_clear(spot) && taken.iter().all(|other| (other - spot).abs().max_element() >= 32)
            };
            let at = behind.find(is_free).expect("the obstacles end");
            taken.push(at);
            point(
                &mut map,
                class,
                at.extend(24).into(),
                &[("angle", angle), ("squad", &format!("{}{squad}", &class[4..]))],
            );
        }
    }
    map.finish()
}
