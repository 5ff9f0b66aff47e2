//! Spaces that do something to whoever is in them.

use std::collections::BTreeMap;

use engine_core::Bounds;
use engine_core::units::{Angles, UNITS_PER_METRE};
use game_sim::damage_types::HAZARD;
use game_sim::entity::{Layout, Placed};
use game_sim::prelude::*;
use serde::{Deserialize, Serialize};

use crate::movers::slider::DIRECTION;

/// Seconds between the hits of a `trigger_hurt`.
const HURT_INTERVAL: f32 = 1.0;
/// Quake multiplies a push's `speed` by ten. A little less gives the same arc under this gravity.
const PUSH_SCALE: f32 = 8.94;
/// Quake's limit on the speed of a push, in m/s.
const MAX_PUSH_SPEED: f32 = 56.0;
/// The limit for a push that is aimed at a target, in m/s. It is far higher, as Quake 3 has none.
const MAX_THROW_SPEED: f32 = 320.0;
/// The least height of an aimed push, in metres.
const MIN_THROW_HEIGHT: f32 = 0.5;
/// Half the size of a teleporter that has no brushes, in metres.
const PAD: Vec3 = Vec3::new(0.3, 0.8, 0.3);
/// Seconds that a teleporter which something targets works for, each time that it is triggered.
const ARMED_DURATION: f32 = 0.2;

const DAMAGE: Key = Key {
    name: "dmg",
    kind: Kind::Number,
    default: "5",
    help: "health taken on entry, and each second",
};
const DAMAGE_TYPE: Key = Key {
    name: "damage_type",
    kind: Kind::Text,
    default: HAZARD,
    help: "the type of that damage, which may be resisted",
};
const SPEED: Key = Key {
    name: "speed",
    kind: Kind::Number,
    default: "1000",
    help: "as in Quake: 100 throws a player 600 units up",
};
const GOAL: Key = Key { help: "the name of its info_teleport_destination", ..TARGET };
/// A bit of a push's `spawnflags`.
const PUSH_ONCE: u32 = 1;
const PUSH_FLAGS: Key = Key::flags(&[(PUSH_ONCE, "works once, and is then gone")]);
/// A bit of a teleporter's `spawnflags`.
const PLAYERS_ONLY: u32 = 1;
const FLAGS: Key = Key::flags(&[(PLAYERS_ONLY, "takes only players")]);

pub const LADDER: Class = Class {
    name: "func_ladder",
    help: "A space in which NPCs and players climb. A player goes up by jumping or by pushing against something, and down by crouching.",
    form: Form::Ladder,
    ..Class::PLAIN
};

pub const HURT: Class = Class {
    name: "trigger_hurt",
    help: "Hurts any actor inside, awake or asleep. NPCs keep out of it while it is enabled.",
    form: Form::Hazard,
    keys: &[DAMAGE, DAMAGE_TYPE, TARGETNAME, START_DISABLED],
    inputs: &[ENABLE, DISABLE],
    restore: restore::<Hurt>(),
    spawn: |world, keys| {
        world
            .add_prop(
                keys,
                Hurt {
                    damage: keys.positive(DAMAGE)?,
                    kind: keys.word(DAMAGE_TYPE),
                    cooldowns: BTreeMap::new(),
                },
            )
            .map(drop)
    },
    ..Class::PLAIN
};

pub const PUSH: Class = Class {
    name: "trigger_push",
    help: "Throws any player inside.",
    form: Form::Volume,
    keys: &[
        Key { help: "the way that it throws; -1 is up and -2 is down", ..DIRECTION },
        SPEED,
        PUSH_FLAGS,
        Key {
            help: "a point that is the top of the throw, in place of its angle and speed",
            ..TARGET
        },
        TARGETNAME,
        START_DISABLED,
    ],
    restore: restore::<Push>(),
    spawn: |world, keys| {
        let speed = (keys.positive(SPEED)? * PUSH_SCALE / UNITS_PER_METRE).min(MAX_PUSH_SPEED);
        let aimed = keys.written(TARGET).map(|_| destination(world, keys)).transpose()?;
        let velocity = aimed.map_or(keys.direction()? * speed, |(top, _)| {
            throw_velocity(keys.bounds, top, world.level().content.bodies.gravity)
        });
        world.add_prop(keys, Push(velocity, keys.has_flag(PUSH_FLAGS, PUSH_ONCE)?)).map(drop)
    },
    ..HURT
};

pub const TELEPORT: Class = Class {
    name: "trigger_teleport",
    help: "Moves any actor inside to its destination. If something targets it, it works only as it is triggered. With no brushes it is a pad.",
    form: Form::PointOrVolume,
    keys: &[ORIGIN, GOAL, FLAGS, TARGETNAME, START_DISABLED],
    inputs: &[Port { help: "it takes whoever is inside", ..TRIGGER }, ENABLE, DISABLE],
    outputs: &[Port::new("OnTeleport", "it has moved !activator")],
    restore: restore::<Teleport>(),
    spawn: spawn_teleport,
    ..HURT
};

fn inside(world: &World, prop: &Prop, players_only: bool) -> Vec<EntityId> {
    let actors = world.awake().filter(|actor| actor.is_player() || !players_only);
    actors.filter(|actor| prop.touches(actor.bounds())).map(|actor| actor.id).collect()
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Hurt {
    damage: f32,
    kind: Option<String>,
    /// Seconds until each victim is hurt again.
    #[serde(rename = "resting")]
    cooldowns: BTreeMap<EntityId, f32>,
}

impl Logic for Hurt {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        for left in self.cooldowns.values_mut() {
            *left -= TICK;
        }
        self.cooldowns.retain(|_, left| *left > 0.0);
        let victims = world.actors().filter(|actor| prop.touches(actor.bounds()));
        for victim in Vec::from_iter(victims.map(|actor| actor.id)) {
            self.cooldowns.entry(victim).or_insert_with(|| {
                world.harm_with(victim, self.damage, self.kind.as_deref().unwrap_or(HAZARD));
                HURT_INTERVAL
            });
        }
    }

    fn affordance(&self, _: &Prop, _: &World, _: &Actor) -> Option<Affordance> {
        Some(Affordance::Hurts)
    }
}

/// A push, with its velocity in m/s, and whether it works only once.
#[derive(Serialize, Deserialize)]
struct Push(Vec3, #[serde(default)] bool);

impl Logic for Push {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        for id in inside(world, prop, true) {
            if let Some(player) = world.actor_mut(id) {
                player.velocity = self.0;
                player.ground = None;
                prop.is_spent = self.1;
            }
        }
    }

    fn affordance(&self, _: &Prop, _: &World, _: &Actor) -> Option<Affordance> {
        Some(Affordance::Throws(self.0))
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Teleport {
    destination: Vec3,
    view: Angles,
    takes_only_players: bool,
    /// Seconds for which it still works; `None` if it always does.
    armed: Option<f32>,
}

/// The velocity that peaks at `top` from the middle of a volume, as in Quake 3.
fn throw_velocity(from: Bounds, top: Vec3, gravity: f32) -> Vec3 {
    let line = top - from.centre();
    let seconds = (2.0 * line.y.max(MIN_THROW_HEIGHT) / gravity).sqrt();
    (line / seconds).with_y(gravity * seconds).clamp_length_max(MAX_THROW_SPEED)
}

/// A teleporter's brushes, or the pad of one that has none.
pub fn space_of(keys: &Keys) -> Result<Bounds, Problem> {
    Ok(if keys.bounds.is_empty() {
        Bounds::around([keys.position()?]).grown(PAD)
    } else {
        keys.bounds
    })
}

/// The place and the view of the entity that its `target` names.
fn destination(world: &World, keys: &Keys) -> Result<(Vec3, Angles), Problem> {
    let name = keys.required(GOAL)?;
    let level = world.level();
    // Quake lets any point entity be the destination.
    let goal = level.named(&name).map(Placed::keys).find(|point| point.written(ORIGIN).is_some());
    let goal = goal.ok_or_else(|| {
        keys.problem(
            GOAL,
            ai::unknown("destination", &name, level.names_of("info_teleport_destination")),
        )
    })?;
    Ok((goal.position()?, goal.aim()?))
}

/// Tells the NPCs of each teleporter that always takes them.
pub fn mark_teleporters(layout: &mut Layout) {
    let way = |keys: Keys| {
        let is_open = !keys.has_flag(FLAGS, PLAYERS_ONLY).ok()?
            && !keys.switch(START_DISABLED).ok()?
            && !layout.is_targeted(&keys);
        let name = keys.word(GOAL).filter(|_| is_open)?;
        let goal = layout.placed.iter().map(Placed::keys).find(|point| {
            point.word(TARGETNAME).as_ref() == Some(&name) && point.written(ORIGIN).is_some()
        })?;
        Some((space_of(&keys).ok()?, goal.position().ok()?))
    };
    let teleporters = layout.placed.iter().filter(|entity| entity.name == TELEPORT.name);
    layout.teleporters = teleporters.filter_map(|entity| way(entity.keys())).collect();
}

fn spawn_teleport(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let (destination, view) = destination(world, keys)?;
    let is_targeted = world.level().is_targeted(keys);
    let teleport = Teleport {
        destination,
        view,
        takes_only_players: keys.has_flag(FLAGS, PLAYERS_ONLY)?,
        armed: is_targeted.then_some(0.0),
    };
    world.add_prop(keys, teleport)?.bounds = space_of(keys)?;
    Ok(())
}

impl Teleport {
    fn send(&self, prop: &Prop, world: &mut World, travellers: Vec<EntityId>) {
        for id in travellers {
            world.send_through(id, self.destination, self.view);
            world.fire(prop, "OnTeleport", Some(id));
        }
    }
}

impl Logic for Teleport {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        if self.armed.is_none_or(|left| left > 0.0) {
            self.send(prop, world, inside(world, prop, self.takes_only_players));
        }
        self.armed = self.armed.map(|left| (left - TICK).max(0.0));
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, _: &Call) {
        self.armed = self.armed.map(|_| ARMED_DURATION);
        // An ambush may lie asleep in its closet.
        let sleepers = world
            .sleepers()
            .filter(|actor| !self.takes_only_players && prop.touches(actor.bounds()));
        self.send(prop, world, sleepers.map(|actor| actor.id).collect());
    }

    fn affordance(&self, _: &Prop, _: &World, _: &Actor) -> Option<Affordance> {
        self.armed.is_none().then_some(Affordance::Sends(self.destination))
    }
}
