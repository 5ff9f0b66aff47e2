//! What the missions are built with. A [`Plan`] lists areas and the openings between them; each area gets a shell,
//! and then whatever its `furnish` puts on its [`Site`].

mod edges;
mod facades;
mod fittings;
pub mod garrison;
mod litter;
mod nature;
mod plan;
mod roofs;
mod shell;
mod ship;
mod site;
pub mod story;

use engine_core::map::MapWriter;

pub use plan::*;
pub use site::Site;

impl Plan {
    /// Writes the layers of the architecture, the doors and the zones. `surroundings` is what lies outside the areas.
    pub fn build(&'static self, map: &mut MapWriter, surroundings: fn(&mut Site)) {
        let layer = map.layer("Architecture");
        for area in self.areas {
            let mut site = Site::new(area);
            shell::build(&mut site, self, area);
            (area.furnish)(&mut site);
            site.write(map.group(area.name, layer));
        }
        let mut site = Site::new(&Area::PLAIN);
        surroundings(&mut site);
        site.write(map.group("surroundings", layer));

        map.layer("Doors");
        for opening in self.openings {
            shell::hang_door(map, self, opening);
        }
        map.layer("Zones");
        for area in self.areas {
            let ([west, south], [east, north]) = (area.min, area.max);
            map.entity("ai_zone", &[("targetname", area.name), ("adjacent", area.adjacent)]);
            map.block([west - 16, south - 16, 0], [east + 16, north + 16, 448], "trigger");
        }
    }
}
