//! A glTF model that stands in a level.

use std::path::Path;

use engine_core::Problem;

use crate::entity::{ANGLE, ANGLES, Form, Key, Keys, Kind, Look, ORIGIN, TARGETNAME};
use crate::level::models::{FILE, SCALE, SOLID, placing};
use crate::world::{Class, World, restore};

const CLIP: Key = Key {
    name: "clip",
    kind: Kind::Text,
    default: "",
    help: "the one clip to loop, or none; without it, all that can play together",
};

pub const MODEL: Class = Class {
    name: "prop_model",
    help: "A glTF model that stays in one place and loops its clips.",
    form: Form::Model,
    keys: &[ORIGIN, ANGLE, ANGLES, FILE, SCALE, SOLID, CLIP, TARGETNAME],
    restore: restore::<()>(),
    spawn: spawn_model,
    ..Class::PLAIN
};

fn spawn_model(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let (content, file) = (&world.level.content, &world.level.file);
    let (mut path, placement) = placing(keys, content)?;
    if Path::new(&path).is_absolute() {
        path = content.folder.portable(Path::new(&path), file.folder());
    }
    let is_in_map = keys.entity.origin.file == world.level.file.file;
    if keys.switch(SOLID)? && !is_in_map {
        world.warnings.push(keys.problem(SOLID, "only a map's own can be solid; give solid=0"));
    }
    world.add_prop(keys, ())?.look = Some(match keys.text(CLIP) {
        None => Look::Model(path, placement),
        Some(clip) if clip == "none" => Look::ModelPlaying(path, placement, String::new()),
        Some(clip) => Look::ModelPlaying(path, placement, clip),
    });
    Ok(())
}
