//! Brushes that can be shot away.

use ai::Damage;
use game_sim::prelude::*;
use serde::{Deserialize, Serialize};

const HEALTH: Key =
    Key { name: "health", kind: Kind::Number, default: "20", help: "the damage that breaks it" };

pub const BREAKABLE: Class = Class {
    name: "func_breakable",
    help: "A wall that is gone once it has been shot or blasted enough. NPCs plan round it until then.",
    form: Form::Mover(|keys| Ok(keys.bounds.size() + glam::Vec3::ONE)),
    stage: Stage::Floors,
    keys: &[HEALTH, TARGETNAME, TARGET, KILLTARGET, DELAY, MESSAGE],
    inputs: &[Port { help: "it breaks", ..TRIGGER }],
    outputs: &[Port::new("OnBreak", "!activator has broken it")],
    restore: restore::<Breakable>(),
    spawn: |world, keys| {
        world.add_prop(keys, Breakable { hp: keys.positive(HEALTH)? })?;
        world.set_gate(keys.gate, false);
        Ok(())
    },
    ..Class::PLAIN
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Breakable {
    hp: f32,
}

fn shatter(prop: &mut Prop, world: &mut World, by: Option<EntityId>) {
    if !prop.is_spent {
        prop.is_spent = true;
        world.fire(prop, "OnBreak", by);
    }
}

impl Logic for Breakable {
    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        shatter(prop, world, call.activator);
    }

    fn struck(&mut self, prop: &mut Prop, world: &mut World, damage: Damage) {
        self.hp -= damage.amount;
        if self.hp <= 0.0 {
            shatter(prop, world, damage.attacker);
        }
    }

    fn affordance(&self, _: &Prop, _: &World, _: &Actor) -> Option<Affordance> {
        Some(Affordance::Shoot)
    }
}
