//! Barrels, clutter, plumes, sounds and signs.

use ai::Damage;
use game_sim::Blast;
use game_sim::entity::{OBSTACLE_SIZE, Plume};
use game_sim::prelude::*;
use glam::Mat4;
use serde::{Deserialize, Serialize};

/// Adds `prop_barrel`, `prop_clutter`, `env_plume`, `ambient_sound` and `info_sign`.
pub fn register(game: &mut Registry) {
    game.entity(BARREL);
    game.entity(CLUTTER);
    game.entity(PLUME);
    game.entity(SOUND);
    game.entity(SIGN);
}

const HEALTH: Key =
    Key { name: "health", kind: Kind::Number, default: "20", help: "the damage that sets it off" };
const DAMAGE: Key = Key {
    name: "dmg",
    kind: Kind::Number,
    default: "120",
    help: "health taken at the heart of its blast",
};
const BLAST_RADIUS: Key = Key {
    name: "radius",
    kind: Kind::Number,
    default: "176",
    help: "units that its blast reaches",
};
const NAME: Key =
    Key { name: "sound", kind: Kind::Text, default: "hum", help: "a sound of assets/sounds" };
const SOUND_RADIUS: Key = Key {
    name: "radius",
    kind: Kind::Number,
    default: "800",
    help: "units over which it fades to nothing",
};
const WORDS: Key = Key { help: "what it says; \\n starts a new line", ..MESSAGE };

const SIGN_RADIUS: Key = Key {
    name: "radius",
    kind: Kind::Number,
    default: "640",
    help: "units within which it is shown",
};

const MODEL: Key =
    Key { name: "model", kind: Kind::Text, default: "", help: "a glTF file under assets/" };
const RISE: Key =
    Key { name: "rise", kind: Kind::Number, default: "96", help: "units that each puff rises" };
const DRIFT: Key = Key {
    name: "drift",
    kind: Kind::Number,
    default: "0",
    help: "units that each puff moves along its angle",
};
const PUFF_RADIUS: Key = Key {
    name: "radius",
    kind: Kind::Number,
    default: "24",
    help: "units that each puff swells to",
};
const LIFE: Key =
    Key { name: "life", kind: Kind::Number, default: "2", help: "seconds that each puff lasts" };
const WHITENESS: Key =
    Key { name: "whiteness", kind: Kind::Number, default: "1", help: "0 is soot, and 1 is steam" };
const OPACITY: Key = Key {
    name: "opacity",
    kind: Kind::Number,
    default: "0.4",
    help: "from 0 to 1; dust in the air is about 0.05",
};

const CLUTTER: Class = Class {
    name: "prop_clutter",
    help: "A small thing that is seen to be knocked about by shots, blasts and feet. It stops nothing, and NPCs do not notice it.",
    keys: &[ORIGIN, ANGLE, MODEL, TARGETNAME],
    restore: restore::<()>(),
    spawn: |world, keys| {
        let placement = Mat4::from_rotation_translation(keys.rotation()?, keys.position()?);
        world.add_prop(keys, ())?.look = Some(Look::Clutter(keys.required(MODEL)?, placement));
        Ok(())
    },
    ..Class::PLAIN
};

const PLUME: Class = Class {
    name: "env_plume",
    help: "Steam, smoke or dust. It hides nothing from NPCs.",
    keys: &[
        ORIGIN,
        ANGLE,
        RISE,
        DRIFT,
        PUFF_RADIUS,
        LIFE,
        WHITENESS,
        OPACITY,
        TARGETNAME,
        START_DISABLED,
    ],
    spawn: |world, keys| {
        let plume = Plume {
            travel: Vec3::Y * keys.metres(RISE)? + keys.view()?.forward() * keys.metres(DRIFT)?,
            radius: keys.metres(PUFF_RADIUS)?,
            life: keys.positive(LIFE)?,
            whiteness: keys.number(WHITENESS)?.clamp(0.0, 1.0),
            opacity: keys.number(OPACITY)?.clamp(0.0, 1.0),
        };
        world.add_prop(keys, ())?.look = Some(Look::Plume(plume));
        Ok(())
    },
    ..SOUND
};

const BARREL: Class = Class {
    name: "prop_barrel",
    help: "Explodes when it has been shot or blasted enough.",
    form: Form::Obstacle,
    model: "models/barrel.glb",
    keys: &[
        ORIGIN,
        ANGLE,
        ANGLES,
        HEALTH,
        DAMAGE,
        BLAST_RADIUS,
        TARGETNAME,
        TARGET,
        KILLTARGET,
        DELAY,
    ],
    inputs: &[Port { help: "it explodes", ..TRIGGER }],
    outputs: &[Port::new("OnExplode", "!activator has set it off")],
    restore: restore::<Barrel>(),
    spawn: spawn_barrel,
    ..Class::PLAIN
};

const SOUND: Class = Class {
    name: "ambient_sound",
    help: "Plays a sound again and again.",
    keys: &[ORIGIN, NAME, SOUND_RADIUS, TARGETNAME, START_DISABLED],
    inputs: &[ENABLE, DISABLE],
    restore: restore::<()>(),
    spawn: |world, keys| {
        let name = keys.required(NAME)?;
        world.level().content.check_sound(&name).map_err(|cause| keys.problem(NAME, cause))?;
        world.add_prop(keys, ())?.look =
            Some(Look::Sound(name, keys.metres(SOUND_RADIUS)?.max(1.0)));
        Ok(())
    },
    ..Class::PLAIN
};

const SIGN: Class = Class {
    name: "info_sign",
    help: "Words that hang in the air, for a player who is near and can see the place.",
    keys: &[ORIGIN, WORDS, SIGN_RADIUS, TARGETNAME, START_DISABLED],
    spawn: |world, keys| {
        let words = keys.text(WORDS).ok_or_else(|| keys.problem(WORDS, "it needs one"))?;
        world.add_prop(keys, ())?.look = Some(Look::Sign(words, keys.metres(SIGN_RADIUS)?));
        Ok(())
    },
    ..SOUND
};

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
        radius: keys.metres(BLAST_RADIUS)?.max(0.1),
    };
    let (origin, rotation) = (keys.position()?, keys.rotation()?);
    let base = if keys.is_tilted() { origin } else { world.settle(OBSTACLE_SIZE, origin) };
    // What it stops is an upright box round its middle, however it lies.
    let middle = Vec3::Y * OBSTACLE_SIZE.height / 2.0;
    let feet = base + (rotation * middle - middle);
    let part = world.add_obstacle(feet);
    let radius = barrel.radius;
    let prop = world.add_prop(keys, barrel)?;
    prop.blast_radius = radius;
    prop.bounds = OBSTACLE_SIZE.at(feet);
    prop.part = Some(part);
    prop.look =
        Some(Look::Model(BARREL.model.to_owned(), Mat4::from_rotation_translation(rotation, base)));
    world.set_gate(keys.gate, false);
    Ok(())
}

impl Barrel {
    fn explode(&self, prop: &mut Prop, world: &mut World, by: Option<EntityId>) {
        prop.is_spent = true;
        world.fire(prop, "OnExplode", by);
        let at = prop.bounds.centre();
        let damage = self.damage;
        let radius = self.radius;
        world.add_blast(Blast { at, by, from: at, damage, radius, ..Blast::default() });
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
