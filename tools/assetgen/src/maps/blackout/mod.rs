//! The second mission: a fishing village, at night. There are three ways east from the shore.
//!
//! ```text
//! ORCHARD    CHURCHYARD   engine house   inn
//! shore      lane         SQUARE              FOUNDRY
//!            quay         CANNERY             slipway
//!                  (the sea)
//! ```

mod garrison;
mod harbour;
mod plan;
mod story;
mod village;

use engine_core::map::MapWriter;

pub fn map() -> String {
    let mut map =
        MapWriter::new(&[("message", "Blackout"), ("stealth_light", "1"), ("_ambient", "5")]);
    map.entity(
        "light_environment",
        &[
            ("origin", "0 0 512"),
            ("light", "13"),
            ("angle", "125"),
            ("pitch", "32"),
            ("_color", "175 198 255"),
        ],
    );
    plan::PLAN.build(&mut map, harbour::sea);
    super::mission::garrison::add(&mut map, garrison::SQUADS, garrison::SUPPLIES);
    story::add(&mut map);
    map.finish()
}
