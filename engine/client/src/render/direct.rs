//! Light that needs no bake, for a level that has none yet.

use engine_core::Bounds;
use engine_core::light::{Lamp, LightCube, LightLevels, Lighting, Subject, Switch, luminance};
use engine_core::surfaces::Surface;
use glam::Vec3;

/// No face is lit by more lamps than this.
const MAX_LAMPS: usize = 24;
/// Only this many of the strongest lamps are tested against a face.
const MAX_CANDIDATES: usize = 192;
/// In place of bounced light: what is added under open sky, from below and from above. `shaders/lighting.wgsl` has
/// the same figures.
const OUTDOORS: [Vec3; 2] = [Vec3::new(0.36, 0.3, 0.24), Vec3::new(0.22, 0.32, 0.52)];

/// The light that is everywhere, in place of bounced light. Where darkness hides, it must look dark.
pub fn fill(lighting: &Lighting) -> f32 {
    if lighting.is_for_stealth { 0.02 } else { 0.16 }
}

/// The indices of the lamps that can see some of a face, the strongest first.
pub fn lamps_on(subject: &Subject, surface: &Surface) -> Vec<u32> {
    let bounds = Bounds::around(surface.positions());
    let strength = |lamp: &Lamp| luminance(lamp.light_at(bounds.distance_to(lamp.position)));
    let lamps = subject.lamps_near(bounds).map(|(index, lamp)| (index, lamp, strength(lamp)));
    let mut near = Vec::from_iter(lamps.filter(|&(_, _, strength)| strength > 0.0));
    near.sort_by(|a, b| b.2.total_cmp(&a.2));
    let tried = near.into_iter().take(MAX_CANDIDATES);
    let shining = tried.filter(|(_, lamp, _)| shines_on(subject, lamp, surface, bounds));
    shining.map(|(index, _, _)| index).take(MAX_LAMPS).collect()
}

/// Whether the lamp can see the face's middle, its corners, or the part nearest to it.
fn shines_on(subject: &Subject, lamp: &Lamp, surface: &Surface, bounds: Bounds) -> bool {
    let middle = surface.positions().sum::<Vec3>() / surface.corners.len() as f32;
    let height = (lamp.position - middle).dot(surface.normal);
    let nearest = (lamp.position - surface.normal * height).clamp(bounds.min, bounds.max);
    let outer = surface.positions().chain([nearest]).map(|point| point.move_towards(middle, 0.05));
    let mut points = [middle].into_iter().chain(outer).map(|point| point + surface.normal * 0.03);
    height > 0.0 && points.any(|point| subject.walls.is_clear(point, lamp.position))
}

pub fn cube_at(subject: &Subject, point: Vec3, levels: &LightLevels) -> LightCube {
    let is_open = |lean: &Vec3| {
        let roof = subject.walls.ray(point, (Vec3::Y + lean * 0.6).normalize(), f32::MAX);
        roof.is_none_or(|hit| subject.swatches[&subject.surfaces[hit.tag].material].is_sky)
    };
    let leans = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
    let sky = leans.into_iter().filter(is_open).count() as f32 / leans.len() as f32;
    let side = |up: f32| {
        OUTDOORS[0].lerp(OUTDOORS[1], up) * sky * subject.lighting.day() + fill(&subject.lighting)
    };
    let mut cube = LightCube { sides: [0.5, 1.0, 0.5, 0.5, 0.0, 0.5].map(side), sky };
    for (_, lamp) in subject.lamps_near(Bounds::around([point])) {
        let (direction, distance) = (lamp.position - point).normalize_and_length();
        if distance < lamp.range && subject.walls.is_clear(point, lamp.position) {
            let switch =
                Switch { group: lamp.group, door: subject.door_between(point, lamp.position) };
            cube.add(direction, lamp.light_on(point) * levels.of(switch));
        }
    }
    cube
}

#[cfg(test)]
mod tests {
    use engine_core::map::Convex;
    use engine_core::material::{Contents, Materials};

    use super::*;

    #[test]
    fn a_weak_lamp_lights_a_floor_unless_too_many_stronger_ones_were_tried_first() {
        let slab = Convex::cuboid(Bounds::around([Vec3::ZERO, Vec3::ONE])).unwrap();
        let brushes = [(slab, Contents::Solid)];
        let lamp = |y, strength| Lamp::new(Vec3::new(0.5, y, 0.5), Vec3::splat(strength), 10.0);
        let lamps_on_top = |under: usize| {
            let lamps = [vec![lamp(3.0, 1.0)], vec![lamp(-1.0, 2.0); under]].concat();
            let lighting = Lighting { lamps, ..Lighting::default() };
            let subject = Subject::new(&[(&brushes, true)], &[], &Materials::default(), &lighting);
            lamps_on(
                &subject,
                subject.surfaces.iter().find(|surface| surface.normal.y > 0.5).unwrap(),
            )
        };
        assert_eq!([MAX_CANDIDATES - 1, MAX_CANDIDATES].map(lamps_on_top), [vec![0], vec![]]);
    }
}
