//! How a class of entity is declared, and the classes that every game has.

mod lights;
mod model;
pub(super) mod npc;
pub(super) mod routes;
mod start;

use engine_core::Problem;

use super::World;
use super::logic::Restore;
use crate::entity::{ClassInfo, Form, Key, Keys, Port, Stage};

pub(super) use lights::rescale_faint_lamps;
pub(crate) use start::ZONE_SLEEPS;

/// The one declaration of an entity class: the console's help, the editor's list and the reference all come from it.
///
/// ```
/// use game_sim::prelude::*;
///
/// const TOLL: Key = Key { name: "dmg", kind: Kind::Number, default: "10", help: "health that it takes" };
/// const CURSE: Class = Class {
///     name: "logic_curse",
///     help: "Hurts whoever triggers it.",
///     keys: &[ORIGIN, TOLL, TARGETNAME],
///     inputs: &[TRIGGER],
///     restore: restore::<Curse>(),
///     spawn: |world, keys| world.add_prop(keys, Curse { toll: keys.number(TOLL)? }).map(drop),
///     ..Class::PLAIN
/// };
///
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Curse {
///     toll: f32,
/// }
///
/// impl Logic for Curse {
///     fn input(&mut self, _: &mut Prop, world: &mut World, call: &Call) {
///         if let Some(victim) = call.activator {
///             world.harm(victim, self.toll);
///         }
///     }
/// }
///
/// Registry::new(|game| game.entity(CURSE));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Class {
    /// Its `classname`, in lower case.
    pub name: &'static str,
    /// What it does, in a sentence or two.
    pub help: &'static str,
    /// What space it takes up.
    pub form: Form,
    /// The glTF file under `assets/` that the editor shows for it; empty for none.
    pub model: &'static str,
    /// When it is spawned, among the entities of a map.
    pub stage: Stage,
    /// The keys that it reads.
    pub keys: &'static [Key],
    /// The class's inputs. Each reaches [`Logic::input`](crate::Logic::input).
    pub inputs: &'static [Port],
    /// The outputs that the class can [fire](World::fire). Their names start with `On`.
    pub outputs: &'static [Port],
    /// Reads an entity's keys, and adds it to the world.
    pub spawn: fn(&mut World, &Keys) -> Result<(), Problem>,
    /// If `spawn` adds a prop: [`restore`](crate::restore), with the type of its logic.
    pub restore: Option<Restore>,
}

impl Class {
    /// A point that does nothing. End a declaration with `..Class::PLAIN`.
    pub const PLAIN: Self = Self {
        name: "",
        help: "",
        form: Form::Point,
        model: "",
        stage: Stage::Usual,
        keys: &[],
        inputs: &[],
        outputs: &[],
        spawn: |_, _| Ok(()),
        restore: None,
    };

    /// The class's declaration, without its code.
    pub const fn info(&self) -> ClassInfo {
        let Self { name, help, form, model, stage, keys, inputs, outputs, .. } = *self;
        ClassInfo {
            name,
            help,
            form,
            model,
            stage,
            keys,
            inputs,
            outputs,
            adds_prop: self.restore.is_some(),
        }
    }
}

pub(crate) const BUILT_IN_CLASSES: &[Class] = &[
    start::WORLDSPAWN,
    start::PLAYER_START,
    start::TITLE_CAMERA,
    start::GROUP,
    start::DETAIL,
    start::WALL,
    lights::LAMP,
    lights::SPOT,
    lights::SUN,
    model::MODEL,
    routes::CORNER,
    routes::DESTINATION,
    routes::ZONE,
    npc::CLASS,
];
