//! The first mission. It winds anticlockwise round the relay's mast, which is in sight from the start.
//!
//! ```text
//!            north barracks   ARRAY      HANGAR
//! pad, lift     RELAY    control  pumps    YARD (tower)
//!                        data     power
//!            south barracks
//!   landing  gate   DEPOT         stores   cells
//!                                 service
//! ```

mod approach;
mod garrison;
mod north;
mod plan;
mod story;
mod summit;
mod works;

use engine_core::map::MapWriter;

pub fn map() -> String {
    let mut map = MapWriter::new(&[
        ("message", "The relay"),
        ("stealth_light", "1"),
        ("_ambient", "4"),
        ("rules", "relay_rules.ron"),
    ]);
    map.entity(
        "light_environment",
        &[("origin", "0 0 512"), ("angle", "48"), ("pitch", "40"), ("_color", "255 234 200")],
    );
    plan::PLAN.build(&mut map, summit::surroundings);
    super::mission::garrison::add(&mut map, garrison::SQUADS, garrison::SUPPLIES);
    story::add(&mut map);
    map.finish()
}
