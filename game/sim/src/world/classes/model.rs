//! A glTF model that stands in a level.

use std::path::Path;

use engine_core::Problem;

use crate::entity::{ANGLE, ANGLES, Form, Keys, Look, ORIGIN, TARGETNAME};
use crate::level::Level;
use crate::level::models::{FILE, SCALE, SOLID, placing};
use crate::world::{Class, World, restore};

pub const MODEL: Class = Class {
    name: "prop_model",
    help: "A glTF model that stands still.",
    form: Form::Model,
    keys: &[ORIGIN, ANGLE, ANGLES, FILE, SCALE, SOLID, TARGETNAME],
    restore: restore::<()>(),
    spawn: spawn_model,
    ..Class::PLAIN
};

fn spawn_model(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let Level { content, file, .. } = &*world.level;
    let (mut path, placement) = placing(keys, content)?;
    if Path::new(&path).is_absolute() {
        path = content.folder.portable(Path::new(&path), file.folder());
    }
    let is_in_map = keys.entity.origin.file == world.level.file.file;
    if keys.switch(SOLID)? && !is_in_map {
        world.warnings.push(keys.problem(SOLID, "only a map's own can be solid; give solid=0"));
    }
    world.add_prop(keys, ())?.look = Some(Look::Model(path, placement));
    Ok(())
}
