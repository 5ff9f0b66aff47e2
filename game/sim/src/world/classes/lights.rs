//! Lamps and the sun.

use engine_core::Problem;
use engine_core::light::Lamp;
use engine_core::units::UNITS_PER_METRE;
use glam::{Mat4, Vec3};

use crate::entity::{
    ANGLE, ANGLES, Form, Key, Keys, Kind, Look, ORIGIN, Placed, Port, TARGETNAME, TRIGGER,
};
use crate::world::lamps::{LampGroup, SwitchedLamp};
use crate::world::{Class, World, restore};

/// The `light` of an ordinary lamp.
const USUAL_BRIGHTNESS: f32 = 300.0;
/// A lamp that reaches no more than this many metres lights nothing.
const FAINT_RANGE: f32 = 1.0;

/// A fitting is hit within this many metres of its lamp.
const FITTING_RADIUS: f32 = 0.25;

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

pub const STEALTH: Key = Key {
    name: "stealth_light",
    kind: Kind::Switch,
    default: "0",
    help: "darkness hides, and shut doors keep light in",
};
const STYLE: Key = Key {
    name: "style",
    kind: Kind::Number,
    default: "0",
    help: "1 or 6 flickers; 2, 5 or 11 pulses; 3, 7 or 8 is a flame; 4 or 9 blinks; 10 is a failing tube",
};
const START_OFF: Key = Key {
    name: "start_off",
    kind: Kind::Switch,
    default: "0",
    help: "it is off until it is turned on",
};
const FLAGS: Key = Key::flags(&[(1, "as start_off, if it has a name")]);
const FITTING: Key = Key {
    name: "fitting",
    kind: Kind::Model,
    default: "",
    help: "a model that glows with it, and that a player can shoot out",
};
const CONE: Key = Key {
    name: "cone",
    kind: Kind::Number,
    default: "35",
    help: "degrees from the middle of its beam to the edge",
};
const DIP: Key = Key {
    name: "pitch",
    kind: Kind::Number,
    default: "90",
    help: "degrees that it points down, unless it has angles",
};

pub const LAMP: Class = Class {
    name: "light",
    help: "A lamp. One with a name can be switched.",
    form: Form::Marker,
    keys: &[
        ORIGIN, BRIGHTNESS, COLOUR, STYLE, START_OFF, FLAGS, FITTING, ANGLE, ANGLES, TARGETNAME,
    ],
    inputs: &[
        Port::new("TurnOn", "it shines"),
        Port::new("TurnOff", "it goes out"),
        Port::new("Toggle", "it does whichever it was not doing"),
        Port { help: "as Toggle", ..TRIGGER },
        Port::new("Break", "it goes out for good"),
    ],
    outputs: &[Port::new("OnBreak", "!activator has broken it")],
    restore: restore::<SwitchedLamp>(),
    spawn: |world, keys| spawn_lamp(world, keys, None),
    ..Class::PLAIN
};

pub const SPOT: Class = Class {
    name: "light_spot",
    help: "A lamp that shines in a cone.",
    keys: &[
        ORIGIN, BRIGHTNESS, COLOUR, CONE, DIP, STYLE, START_OFF, FLAGS, FITTING, ANGLE, ANGLES,
        TARGETNAME,
    ],
    spawn: |world, keys| {
        let mut angles = keys.aim()?;
        if keys.written(DIP).is_some() || keys.written(ANGLES).is_none() && angles.pitch == 0.0 {
            angles.pitch = keys.number(DIP)?.to_radians();
        }
        let edge = libm::cosf(keys.positive(CONE)?.clamp(1.0, 90.0).to_radians());
        spawn_lamp(world, keys, Some((angles.forward(), edge)))
    },
    ..LAMP
};

fn spawn_lamp(world: &mut World, keys: &Keys, cone: Option<(Vec3, f32)>) -> Result<(), Problem> {
    // Maps for other engines give lamps thousands of units, with a steeper falloff.
    let brightness = keys.number(BRIGHTNESS)?.min(2.0 * USUAL_BRIGHTNESS);
    let colour = colour(keys)? * brightness / USUAL_BRIGHTNESS;
    let (position, name, fitting) = (keys.position()?, keys.word(TARGETNAME), keys.text(FITTING));
    let style = keys.number(STYLE)? as u8;
    let is_on = !(keys.switch(START_OFF)? || name.is_some() && keys.has_flag(FLAGS, 1)?);
    let has_logic = name.is_some() || fitting.is_some();
    // One that can be shot out is a group by itself.
    let own = LampGroup {
        name: fitting.is_none().then(|| name.unwrap_or_default()),
        style,
        is_on,
        switch: None,
    };
    let is_same = |other: &LampGroup| {
        own.name.is_some() && (&other.name, other.style, other.is_on) == (&own.name, style, is_on)
    };
    let groups = &mut world.state.lamp_groups;
    let group = match groups.iter().position(is_same) {
        Some(index) => index + 1,
        None if !has_logic && style == 0 && is_on => 0,
        None => {
            groups.push(own);
            groups.len()
        }
    };
    if has_logic {
        let placement = Mat4::from_rotation_translation(keys.rotation()?, position);
        let prop =
            world.add_prop(keys, SwitchedLamp { group: group - 1, is_on, is_broken: false })?;
        prop.bounds = prop.bounds.grown(Vec3::splat(FITTING_RADIUS));
        prop.look = fitting.map(|path| Look::Fitting(path, placement, group));
    }
    if brightness > 0.0 {
        let range = brightness / UNITS_PER_METRE;
        world.state.lighting.lamps.push(Lamp { position, colour, range, cone, group });
    }
    Ok(())
}

pub const SUN: Class = Class {
    name: "light_environment",
    help: "The sun. It shines through sky brushes and open roofs; a map without one gets a plain one. With a `light` under 45 it is the moon.",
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

pub fn read_stealth(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let is_door = |placed: &&Placed| {
        let size = placed.bounds.size();
        let is_upright = size.y > 1.5 && size.x.min(size.z) < 1.1;
        is_upright && matches!(placed.class.form, Form::Mover(_) | Form::Hinged | Form::Detail)
    };
    let lighting = &mut world.state.lighting;
    lighting.is_for_stealth = keys.switch(STEALTH)?;
    if lighting.is_for_stealth {
        lighting.doors =
            world.level.placed.iter().filter(is_door).filter_map(|door| door.model).collect();
    }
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
