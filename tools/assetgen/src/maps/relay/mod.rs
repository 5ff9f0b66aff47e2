//! The sample level. It winds anticlockwise round the relay's mast, which is in sight from the start.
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
mod fittings;
mod garrison;
mod north;
mod plan;
mod shell;
mod ship;
mod site;
mod story;
mod summit;
mod works;

use engine_core::map::MapWriter;

use super::SUN;
use site::Site;

pub fn map() -> String {
    let mut map = MapWriter::new(&[
        ("message", "The relay"),
        ("stealth_light", "1"),
        ("rules", "relay_rules.ron"),
    ]);
    map.entity("light_environment", &SUN);
    let layer = map.layer("Architecture");
    for area in plan::AREAS {
        let mut site = Site::default();
        shell::build(&mut site, area);
        (area.furnish)(&mut site);
        site.write(map.group(area.name, layer));
    }
    let mut skyline = Site::default();
    summit::skyline(&mut skyline);
    skyline.write(map.group("skyline", layer));

    map.layer("Doors");
    for opening in plan::OPENINGS.iter() {
        shell::hang_door(&mut map, opening);
    }
    garrison::add(&mut map);
    story::add(&mut map);
    map.layer("Zones");
    for area in plan::AREAS {
        let ([west, south], [east, north]) = (area.min, area.max);
        map.entity("ai_zone", &[("targetname", area.name), ("adjacent", area.adjacent)]);
        map.block([west - 16, south - 16, 0], [east + 16, north + 16, 448], "trigger");
    }
    map.finish()
}
