//! Lamps and the sun. They are only drawn, and change nothing in the simulation.

use engine_core::Problem;
use engine_core::light::Lamp;
use engine_core::units::UNITS_PER_METRE;
use glam::Vec3;

use crate::entity::{ANGLES, Form, Key, Keys, Kind, ORIGIN};
use crate::world::{Class, World};

/// The `light` of an ordinary lamp.
const USUAL_BRIGHTNESS: f32 = 300.0;
/// A lamp that reaches no more than this many metres lights nothing.
const FAINT_RANGE: f32 = 1.0;

const BRIGHTNESS: Key = Key {
    name: "light",
    kind: Kind::Number,
    default: "300",
    help: "brightness; a lamp also reaches this many units",
};
const COLOUR: Key = Key {
    name: "_color",
    kind: Kind::Colour,
    default: "1 1 1",
    help: "red, green and blue, up to 1 or up to 255",
};
const HEADING: Key = Key {
    name: "angle",
    kind: Kind::Number,
    default: "35",
    help: "the way that the light travels, in degrees",
};
const PITCH: Key = Key {
    name: "pitch",
    kind: Kind::Number,
    default: "50",
    help: "degrees that the sun is above the horizon",
};
pub const AMBIENT: Key = Key {
    name: "_ambient",
    kind: Kind::Number,
    default: "0",
    help: "the brightness of light that is added everywhere",
};

pub const LAMP: Class = Class {
    name: "light",
    help: "A lamp.",
    form: Form::Marker,
    keys: &[ORIGIN, BRIGHTNESS, COLOUR],
    spawn: |world, keys| {
        // Maps for other engines give lamps thousands of units, with a steeper falloff.
        let brightness = keys.number(BRIGHTNESS)?.min(2.0 * USUAL_BRIGHTNESS);
        let colour = colour(keys)? * brightness / USUAL_BRIGHTNESS;
        let lamp = Lamp { position: keys.position()?, colour, range: brightness / UNITS_PER_METRE };
        if brightness > 0.0 {
            world.state.lighting.lamps.push(lamp);
        }
        Ok(())
    },
    ..Class::PLAIN
};

pub const SUN: Class = Class {
    name: "light_environment",
    help: "The sun. It shines through sky brushes and open roofs; a map without one gets a plain one.",
    keys: &[HEADING, PITCH, ANGLES, BRIGHTNESS, COLOUR],
    spawn: |world, keys| {
        let mut angles = keys.aim()?;
        if keys.written(PITCH).is_some() || angles.pitch == 0.0 {
            angles.pitch = keys.number(PITCH)?.to_radians();
        }
        // Half-Life's maps give the same height as a negative pitch.
        angles.pitch = angles.pitch.abs();
        world.state.lighting.sun_colour =
            colour(keys)? * (keys.number(BRIGHTNESS)? / USUAL_BRIGHTNESS).clamp(0.0, 4.0);
        world.state.lighting.sun_direction = angles.forward();
        Ok(())
    },
    ..Class::PLAIN
};

pub fn read_ambient(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    world.state.lighting.ambient = (keys.number(AMBIENT)? / USUAL_BRIGHTNESS).clamp(0.0, 4.0);
    Ok(())
}

/// Brightens a map whose lamps are mostly faint. Some engines give an ordinary lamp 1 or 10.
pub fn rescale_faint_lamps(world: &mut World) {
    let lamps = &mut world.state.lighting.lamps;
    let usual = USUAL_BRIGHTNESS / UNITS_PER_METRE;
    if 2 * lamps.iter().filter(|lamp| lamp.range <= FAINT_RANGE).count() > lamps.len() {
        for lamp in lamps.iter_mut().filter(|lamp| lamp.range < usual) {
            lamp.colour = lamp.colour * usual / lamp.range;
            lamp.range = usual;
        }
    }
}

fn colour(keys: &Keys) -> Result<Vec3, Problem> {
    let written = keys.triple(COLOUR)?;
    let srgb = if written.max_element() > 1.0 { written / 255.0 } else { written };
    Ok(srgb.clamp(Vec3::ZERO, Vec3::ONE).powf(2.2))
}
