//! The world itself, and where players enter it.

use super::{ANGLE, Class, Form, ORIGIN, lights};

pub const WORLDSPAWN: Class = Class {
    name: "worldspawn",
    help: "The level's own brushes.",
    form: Form::Still,
    restore: None,
    keys: &[lights::AMBIENT],
    spawn: lights::read_ambient,
};

pub const WALL: Class = Class {
    name: "func_wall",
    help: "Brushes that are part of the level.",
    form: Form::Still,
    restore: None,
    keys: &[],
    spawn: |_, _| Ok(()),
};

pub const PLAYER_START: Class = Class {
    name: "info_player_start",
    help: "Where the player begins. The first one in the map is used.",
    form: Form::Point,
    restore: None,
    keys: &[ORIGIN, ANGLE],
    spawn: |world, keys| {
        let start = (keys.position()?, keys.view()?);
        // Other games' starts are aliased to this class, and give way to a real one.
        let is_own = keys.entity.class() == keys.class.name;
        if world.state.start.is_none_or(|(_, was_own)| is_own && !was_own) {
            world.state.start = Some((start, is_own));
        }
        Ok(())
    },
};
