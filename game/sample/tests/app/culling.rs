//! Culling leaves out nothing that would have been seen.

use crate::run::{Run, changed_pixels};

#[test]
fn the_sample_level_looks_the_same_with_and_without_it() {
    let places = [
        (100, 250, 0),
        (1400, 250, 10),
        (2700, -140, 0),
        (2750, 400, 20),
        (3700, 400, 90),
        (3700, 900, 90),
        (3944, 2720, 120),
        (2800, 3072, 160),
        (3000, 1400, 180),
        (2400, 2000, 150),
        (1900, 2200, 180),
        (1500, 1840, 180),
        (700, 2700, 0),
        (200, 1840, 180),
    ];
    let views = places.iter().enumerate().map(|(index, (x, y, yaw))| {
        format!("setpos {x} {y} 0; setang -5 {yaw}; r_cull 1; screenshot {index}a.png; r_cull 0; screenshot {index}b.png\n")
    });
    let run = Run::new(&format!("map relay; hud 0; r_quality 1\n{}", String::from_iter(views)));
    for (index, place) in places.iter().enumerate() {
        let [culled, whole] = ["a", "b"].map(|it| run.picture(&format!("{index}{it}.png")));
        assert_eq!(changed_pixels(&culled, &whole), 0, "at {place:?}");
    }
}
