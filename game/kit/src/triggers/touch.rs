//! Spaces that trigger something when a player walks in.

use ai::Damage;
use game_sim::prelude::*;
use serde::{Deserialize, Serialize};

const WAIT: Key = Key {
    name: "wait",
    kind: Kind::Number,
    default: "0.2",
    help: "seconds before it can trigger again; -1 is never",
};
/// A bit of `spawnflags`.
const NO_TOUCH: u32 = 1;
const FLAGS: Key = Key::flags(&[(NO_TOUCH, "fires only by its input")]);

const HEALTH: Key = Key {
    name: "health",
    kind: Kind::Number,
    default: "0",
    help: "above 0, a player's shot fires it, and being inside does not",
};

const FACING: Key =
    Key { help: "unless 0, it fires only for a player who faces this way; 360 is +X", ..ANGLE };

pub const ON_TRIGGER: Port = Port::new("OnTrigger", "it fires");

pub const ONCE: Class = Class {
    name: "trigger_once",
    help: "Fires the first time that a player is inside.",
    form: Form::Volume,
    keys: &[FLAGS, HEALTH, FACING, TARGETNAME, TARGET, KILLTARGET, DELAY, MESSAGE, START_DISABLED],
    inputs: &[Port { help: "it fires", ..TRIGGER }, ENABLE, DISABLE],
    outputs: &[ON_TRIGGER],
    restore: restore::<Trigger>(),
    spawn: |world, keys| spawn(world, keys, None),
    ..Class::PLAIN
};

pub const MULTIPLE: Class = Class {
    name: "trigger_multiple",
    help: "Fires again and again while a player is inside.",
    keys: &[
        WAIT,
        FLAGS,
        HEALTH,
        FACING,
        TARGETNAME,
        TARGET,
        KILLTARGET,
        DELAY,
        MESSAGE,
        START_DISABLED,
    ],
    spawn: |world, keys| spawn(world, keys, Some(keys.nonzero(WAIT)?).filter(|wait| *wait >= 0.0)),
    ..ONCE
};

fn spawn(world: &mut World, keys: &Keys, wait: Option<f32>) -> Result<(), Problem> {
    let can_be_shot = keys.number(HEALTH)? > 0.0;
    let ignores_touch = can_be_shot || keys.has_flag(FLAGS, NO_TOUCH)? && !keys.is_stand_in();
    let facing = if keys.pitch_yaw_roll()? == Vec3::ZERO { Vec3::ZERO } else { keys.direction()? };
    world
        .add_prop(keys, Trigger { wait, cooldown: 0.0, facing, ignores_touch, can_be_shot })
        .map(drop)
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Trigger {
    wait: Option<f32>,
    /// Seconds until it is ready again.
    #[serde(rename = "resting")]
    cooldown: f32,
    /// The way that a player must face; zero for any.
    facing: Vec3,
    ignores_touch: bool,
    can_be_shot: bool,
}

impl Trigger {
    fn fire(&mut self, prop: &mut Prop, world: &mut World, activator: Option<EntityId>) {
        if self.cooldown == 0.0 && !prop.is_spent {
            world.fire(prop, "OnTrigger", activator);
            self.cooldown = self.wait.unwrap_or_default();
            prop.is_spent = self.wait.is_none();
        }
    }
}

impl Logic for Trigger {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        self.cooldown = (self.cooldown - TICK).max(0.0);
        let sets_off = |player: &&Actor| {
            prop.touches(player.bounds()) && player.view.forward().dot(self.facing) >= 0.0
        };
        let player = world.players().find(sets_off).map(|player| player.id);
        if !self.ignores_touch && player.is_some() {
            self.fire(prop, world, player);
        }
    }

    fn struck(&mut self, prop: &mut Prop, world: &mut World, damage: Damage) {
        if self.can_be_shot {
            self.fire(prop, world, damage.attacker);
            // The pellets of one shot fire it once.
            self.cooldown = self.cooldown.max(TICK);
        }
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        self.fire(prop, world, call.activator);
    }

    fn affordance(&self, _: &Prop, _: &World, _: &Actor) -> Option<Affordance> {
        if self.can_be_shot {
            Some(Affordance::Shoot)
        } else {
            (!self.ignores_touch).then_some(Affordance::Touch(Vec3::ZERO))
        }
    }
}
