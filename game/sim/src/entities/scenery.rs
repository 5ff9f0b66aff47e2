//! Models, barrels, sounds and signs.

use ai::{Damage, EntityId};
use engine_core::map::Convex;
use engine_core::model::Model;
use engine_core::physics::BodySize;
use engine_core::{Problem, files};
use glam::{Mat4, Vec3};
use serde::{Deserialize, Serialize};

use super::*;
use crate::world::Blast;
use crate::{Content, World};

pub const BARREL_SIZE: BodySize = BodySize { radius: 0.38, height: 1.15 };

const FILE: Key = Key {
    name: "model",
    kind: Kind::Text,
    default: "",
    help: "a glTF file, beside the map or under assets/",
};
const SCALE: Key =
    Key { name: "scale", kind: Kind::Number, default: "1", help: "multiplies its size" };
const SOLID: Key = Key {
    name: "solid",
    kind: Kind::Switch,
    default: "1",
    help: "1 stops bodies, shots and sight, and is walked on; only in a map",
};
const HEALTH: Key =
    Key { name: "health", kind: Kind::Number, default: "20", help: "the damage that sets it off" };
const DAMAGE: Key = Key {
    name: "dmg",
    kind: Kind::Number,
    default: "120",
    help: "health taken at the heart of its blast",
};
const BLAST: Key = Key {
    name: "radius",
    kind: Kind::Number,
    default: "176",
    help: "units that its blast reaches",
};
const NAME: Key =
    Key { name: "sound", kind: Kind::Text, default: "hum", help: "a sound of assets/sounds" };
const RANGE: Key = Key {
    name: "radius",
    kind: Kind::Number,
    default: "800",
    help: "units over which it fades to nothing",
};
const WORDS: Key = Key { help: "what it says; \\n starts a new line", ..MESSAGE };

const LEGIBLE: Key = Key {
    name: "radius",
    kind: Kind::Number,
    default: "640",
    help: "units within which it is shown",
};

pub const MODEL: Class = Class {
    name: "prop_model",
    help: "A glTF model that stands still.",
    form: Form::Model(solids),
    keys: &[ORIGIN, ANGLE, FILE, SCALE, SOLID, TARGETNAME],
    restore: restore::<()>(),
    spawn: spawn_model,
    ..Class::PLAIN
};

pub const BARREL: Class = Class {
    name: "prop_barrel",
    help: "Explodes when it has been shot or blasted enough.",
    form: Form::Barrel,
    model: "models/barrel.glb",
    keys: &[ORIGIN, HEALTH, DAMAGE, BLAST, TARGETNAME, TARGET, KILLTARGET, DELAY],
    inputs: &[Port { help: "it explodes", ..TRIGGER }],
    outputs: &[Port::new("OnExplode", "!activator has set it off")],
    restore: restore::<Barrel>(),
    spawn: spawn_barrel,
    ..Class::PLAIN
};

pub const SOUND: Class = Class {
    name: "ambient_sound",
    help: "Plays a sound again and again.",
    keys: &[ORIGIN, NAME, RANGE, TARGETNAME, START_DISABLED],
    inputs: &[ENABLE, DISABLE],
    restore: restore::<()>(),
    spawn: |world, keys| {
        let name = keys.required(NAME)?;
        world.level.content.check_sound(&name).map_err(|cause| keys.problem(NAME, cause))?;
        world.add_prop(keys, ())?.look = Some(Look::Sound(name, keys.metres(RANGE)?.max(1.0)));
        Ok(())
    },
    ..Class::PLAIN
};

pub const SIGN: Class = Class {
    name: "info_sign",
    help: "Words that hang in the air, for a player who is near and can see the place.",
    keys: &[ORIGIN, WORDS, LEGIBLE, TARGETNAME, START_DISABLED],
    spawn: |world, keys| {
        let words = keys.text(WORDS).ok_or_else(|| keys.problem(WORDS, "it needs one"))?;
        world.add_prop(keys, ())?.look = Some(Look::Sign(words, keys.metres(LEGIBLE)?));
        Ok(())
    },
    ..SOUND
};

/// The model's path from `assets/`, and where it stands.
fn placing(keys: &Keys, content: &Content) -> Result<(String, Mat4), Problem> {
    let name =
        keys.written(FILE).ok_or_else(|| keys.problem(FILE, "it needs one"))?.replace('\\', "/");
    let beside = std::path::absolute(keys.entity.origin.folder().join(&name))
        .ok()
        .filter(|it| files::exists(it));
    let path = beside.map_or(name, |it| it.display().to_string());
    if let Some(cause) = content.missing_model(&path) {
        return Err(keys.problem(FILE, cause));
    }
    let scale = Vec3::splat(keys.positive(SCALE)?.clamp(1e-3, 1e3));
    Ok((
        path,
        Mat4::from_scale_rotation_translation(scale, keys.view()?.rotation(), keys.position()?),
    ))
}

/// The same for a `prop_model` that nothing can remove, whose shade is baked.
pub fn still_model(keys: &Keys, content: &Content) -> Option<(String, Mat4)> {
    let is_still = keys.class.name == MODEL.name && keys.written(TARGETNAME).is_none();
    is_still.then(|| placing(keys, content).ok())?
}

fn solids(keys: &Keys, content: &Content) -> Result<Vec<Convex>, Problem> {
    let (path, placement) = placing(keys, content)?;
    let model = Model::read(&content.folder.asset(path)).map_err(|it| keys.problem(FILE, it))?;
    Ok(if keys.switch(SOLID)? { model.solids(placement) } else { Vec::new() })
}

fn spawn_model(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let (path, placement) = placing(keys, &world.level.content)?;
    let is_in_map = keys.entity.origin.file == world.level.file.file;
    if keys.switch(SOLID)? && !is_in_map {
        world.warnings.push(keys.problem(SOLID, "only a map's own can be solid; give solid=0"));
    }
    world.add_prop(keys, ())?.look = Some(Look::Model(path, placement));
    Ok(())
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Barrel {
    hp: f32,
    damage: f32,
    /// In metres.
    radius: f32,
}

fn spawn_barrel(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let barrel = Barrel {
        hp: keys.positive(HEALTH)?,
        damage: keys.positive(DAMAGE)?,
        radius: keys.metres(BLAST)?.max(0.1),
    };
    let (feet, part) = (world.settle(BARREL_SIZE, keys.position()?), world.spare_part());
    let prop = world.add_prop(keys, barrel)?;
    (prop.bounds, prop.part) = (BARREL_SIZE.at(feet), Some(part));
    prop.look = Some(Look::Model(BARREL.model.to_owned(), Mat4::from_translation(feet)));
    world.state.offsets[part] = feet;
    world.set_gate(keys.gate, false);
    Ok(())
}

impl Barrel {
    fn explode(&self, prop: &mut Prop, world: &mut World, by: Option<EntityId>) {
        prop.is_spent = true;
        world.fire(prop, "OnExplode", by);
        let (at, damage, radius) = (prop.bounds.centre(), self.damage, self.radius);
        world.state.blasts.push(Blast { at, by, from: at, damage, radius, delay: 0.0 });
    }
}

impl Logic for Barrel {
    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        self.explode(prop, world, call.activator);
    }

    fn struck(&mut self, prop: &mut Prop, world: &mut World, damage: Damage) {
        self.hp -= damage.amount;
        if self.hp <= 0.0 {
            self.explode(prop, world, damage.attacker);
        }
    }
}
