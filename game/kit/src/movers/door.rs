//! Sliding doors.

use ai::Damage;
use engine_core::Bounds;
use game_sim::prelude::*;
use game_sim::{Level, Swing, TICK_RATE};
use serde::{Deserialize, Serialize};

use super::slider::{DIRECTION, LIP, Slider};

/// How near an actor comes before a door opens, in metres.
const REACH: Vec3 = Vec3::new(1.9, 0.25, 1.9);

const SPEED: Key =
    Key { name: "speed", kind: Kind::Number, default: "100", help: "units a second" };
const WAIT: Key = Key {
    name: "wait",
    kind: Kind::Number,
    default: "3",
    help: "seconds until it closes; -1 stays open",
};
/// Those of its flags that ask for a key.
pub const KEY_FLAGS: [(u32, &str); 2] = [(8, "gold"), (16, "silver")];
pub const FLAGS: Key = Key::flags(&[
    (1, "starts open, and moves the other way"),
    (4, "is not joined to the doors that it touches"),
    (8, "needs the gold key"),
    (16, "needs the silver key"),
    (32, "toggles"),
]);
const KEY: Key = Key {
    name: "key",
    kind: Kind::Text,
    default: "",
    help: "the item_key that a player must bring",
};
const LOCKED: Key = Key {
    name: "locked",
    kind: Kind::Switch,
    default: "",
    help: "1 opens it only by inputs; if empty, it is so if something in the map opens it",
};
const HEALTH: Key = Key {
    name: "health",
    kind: Kind::Number,
    default: "0",
    help: "above 0, a player's shot opens it, and coming near does not",
};
const SECRET_FLAGS: Key = Key::flags(&[
    (1, "stays open"),
    (2, "goes left first, not right"),
    (4, "goes down first"),
    (8, "is never shot open"),
    (16, "is shot open even if targeted"),
]);
const BACK: Key = Key {
    name: "t_width",
    kind: Kind::Number,
    default: "0",
    help: "units of its first move; 0 is its own size",
};
const ASIDE: Key = Key {
    name: "t_length",
    kind: Kind::Number,
    default: "0",
    help: "units of its second, along its angle",
};

/// No map writes these two: `join_leaves` does.
pub const DOORWAY: Key = Key {
    name: "_doorway",
    kind: Kind::Number,
    default: "",
    help: "the number that its leaves share",
};
pub const GUARDED_DOORWAY: Key = Key {
    name: "_guarded",
    kind: Kind::Switch,
    default: "0",
    help: "1 if any leaf takes more to open than coming near",
};

const INPUTS: &[Port] = &[
    Port { help: "as Open, or as Toggle if it toggles", ..TRIGGER },
    Port::new("Open", "it opens, even if it is locked"),
    Port::new("Close", "it closes"),
    Port::new("Toggle", "whichever of those it is not doing"),
    Port::new("Lock", "it no longer opens for whoever comes near"),
    Port::new("Unlock", "it does again, and needs no key"),
];
const OUTPUTS: &[Port] =
    &[Port::new("OnOpen", "it begins to open"), Port::new("OnClose", "it has shut")];

pub const DOOR: Class = Class {
    name: "func_door",
    help: "Slides open for any actor that comes near, unless it is locked. One with no name moves with the doors that it touches.",
    form: Form::Mover(Slider::own_length),
    stage: Stage::Floors,
    keys: &[
        DIRECTION, SPEED, WAIT, LIP, FLAGS, KEY, LOCKED, HEALTH, TARGETNAME, TARGET, KILLTARGET,
        DELAY,
    ],
    inputs: INPUTS,
    outputs: OUTPUTS,
    restore: restore::<Door>(),
    spawn,
    ..Class::PLAIN
};

pub const SECRET: Class = Class {
    name: "func_door_secret",
    help: "Steps back and slides aside when it is triggered; or when it is shot, if nothing targets it.",
    form: Form::Mover(|keys| Ok(secret_moves(keys)?[1])),
    keys: &[
        ANGLE,
        Key { default: "50", ..SPEED },
        Key { default: "5", ..WAIT },
        BACK,
        ASIDE,
        SECRET_FLAGS,
        TARGETNAME,
        TARGET,
        KILLTARGET,
        DELAY,
    ],
    spawn: spawn_secret,
    ..DOOR
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Door {
    slider: Slider,
    is_locked: bool,
    key: Option<String>,
    can_be_shot: bool,
    toggles: bool,
    is_deck: bool,
    /// The doorway that it is a leaf of, and whether it follows the other leaves.
    doorway: Option<(usize, bool)>,
    /// The tick before which it does not ask for its key again.
    quiet_until: u64,
}

fn spawn(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let (open, flags) = (Slider::own_length(keys)?, keys.number(FLAGS)? as u32);
    let ends = if flags & 1 != 0 { [open, Vec3::ZERO] } else { [Vec3::ZERO, open] };
    let (toggles, can_be_shot) = (flags & 32 != 0, keys.number(HEALTH)? > 0.0);
    let key = key_wanted(keys);
    let follows = keys.written(TARGETNAME).is_none();
    let waits = follows && keys.switch(GUARDED_DOORWAY)?;
    let is_locked = match keys.written(LOCKED) {
        Some(_) => keys.switch(LOCKED)?,
        None if key.is_some() => false,
        None => waits || needs_key_or_shot(keys) || world.level().is_targeted(keys),
    };
    let wait = if toggles { -1.0 } else { keys.number(WAIT)? };
    let slider = Slider::new(world, keys, ends, keys.positive(SPEED)?, wait);
    let doorway = keys.value(DOORWAY).parse().ok().map(|number| (number, follows));
    Door { slider, is_locked, key, can_be_shot, toggles, doorway, ..Door::default() }
        .add(keys, world)
}

pub fn needs_key_or_shot(keys: &Keys) -> bool {
    key_wanted(keys).is_some() || keys.number(HEALTH).is_ok_and(|health| health > 0.0)
}

/// Whether it is a door that is joined to those that it touches.
pub fn is_leaf(keys: &Keys) -> bool {
    keys.class.name == DOOR.name
        && keys.has_flag(FLAGS, 4) == Ok(false)
        && keys.written(LOCKED).is_none()
}

fn key_wanted(keys: &Keys) -> Option<String> {
    let quakes = KEY_FLAGS.into_iter().find(|it| keys.has_flag(FLAGS, it.0) == Ok(true));
    keys.word(KEY).or(quakes.map(|it| it.1.to_owned()))
}

/// Whether it is a door that stays shut to a player who has only such keys, until an input opens it.
pub fn is_barred_without(keys: &Keys, level: &Level, has_key: impl Fn(&str) -> bool) -> bool {
    let opens_anyway =
        keys.has_flag(FLAGS, 1) == Ok(true) || keys.number(HEALTH).is_ok_and(|it| it > 0.0);
    let is_barred = match (keys.written(LOCKED), key_wanted(keys)) {
        (Some("1"), _) => true,
        (_, Some(key)) => !has_key(&key),
        (locked, None) => locked.is_none() && level.is_targeted(keys),
    };
    keys.class.name == DOOR.name && is_barred && !opens_anyway
}

/// Its offsets after each of its two moves.
fn secret_moves(keys: &Keys) -> Result<[Vec3; 2], Problem> {
    let (view, flags) = (keys.view()?, keys.number(FLAGS)? as u32);
    let back = if flags & 4 != 0 {
        Vec3::NEG_Y
    } else {
        view.right() * if flags & 2 != 0 { -1.0 } else { 1.0 }
    };
    let along = |direction: Vec3, key| {
        let own = direction.abs().dot(keys.bounds.size());
        keys.metres(key).map(|it| direction * if it == 0.0 { own } else { it })
    };
    let first = along(back, BACK)?;
    Ok([first, first + along(view.forward(), ASIDE)?])
}

fn spawn_secret(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let ([corner, open], flags) = (secret_moves(keys)?, keys.number(FLAGS)? as u32);
    let wait = if flags & 1 != 0 { -1.0 } else { keys.number(WAIT)? };
    let speed = Some(keys.amount(SPEED)?).filter(|it| *it > 0.0).unwrap_or(50.0);
    let mut slider = Slider::new(world, keys, [Vec3::ZERO, open], speed, wait);
    slider.corner = Some(corner);
    let can_be_shot = flags & 8 == 0 && (flags & 16 != 0 || !world.level().is_targeted(keys));
    Door { slider, is_locked: true, can_be_shot, ..Door::default() }.add(keys, world)
}

impl Door {
    fn add(mut self, keys: &Keys, world: &mut World) -> Result<(), Problem> {
        self.is_deck = keys.is_deck;
        // A floor that has a name is waiting to be told, as any named door is in Quake.
        self.is_locked |=
            self.is_deck && keys.written(TARGETNAME).is_some() && keys.written(LOCKED).is_none();
        let is_passable = self.is_passable(keys.brushes, keys.bounds, world);
        world.add_prop(keys, self)?;
        world.set_gate(keys.gate, is_passable);
        Ok(())
    }

    /// NPCs plan through a door that will open for them, but not through one that is barred shut; and over a
    /// deck while it is in place and will stay so.
    fn is_passable(&self, part: Option<usize>, bounds: Bounds, world: &World) -> bool {
        let moved = part.map_or(0.0, |part| world.offsets()[part].length());
        match self.is_deck {
            true => moved == 0.0 && self.is_barred(),
            false => !self.is_barred() || moved >= bounds.size().min_element().max(0.5),
        }
    }

    fn is_barred(&self) -> bool {
        self.is_locked || self.key.is_some()
    }

    fn open(&mut self, prop: &Prop, world: &mut World, activator: Option<EntityId>) {
        self.open_alone(prop, world, activator);
        self.lead(Swing::Open, world);
    }

    fn lead(&self, swing: Swing, world: &mut World) {
        self.doorway.iter().for_each(|it| world.swing(it.0, swing));
    }

    fn obey(&mut self, swing: Swing, prop: &Prop, world: &mut World) {
        match swing {
            Swing::Open => self.open_alone(prop, world, None),
            Swing::Close => self.slider.retreat(prop, world),
            Swing::Lock => self.is_locked = true,
            Swing::Unlock => (self.is_locked, self.key) = (false, None),
        }
    }

    fn open_alone(&mut self, prop: &Prop, world: &mut World, activator: Option<EntityId>) {
        if self.slider.activate(prop, world) {
            world.fire(prop, "OnOpen", activator);
        }
    }

    fn ask_for_key(&mut self, prop: &Prop, world: &mut World) {
        let Some(key) = &self.key else { return };
        let near: Vec<_> =
            world.players().filter(|it| it.bounds().touches(prop.bounds.grown(REACH))).collect();
        if near.iter().any(|player| player.inventory.keys.contains(key)) {
            self.key = None;
        } else if !near.is_empty() && world.ticks() >= self.quiet_until {
            self.quiet_until = world.ticks() + 2 * u64::from(TICK_RATE);
            world.emit(Event::Notice(format!("You need the {key} key")));
        }
    }
}

impl Logic for Door {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        self.ask_for_key(prop, world);
        let near = || world.toucher(world.awake(), prop.bounds.grown(REACH));
        if let Some(actor) = (!self.is_barred()).then(near).flatten() {
            self.open(prop, world, Some(actor));
        }
        if self.slider.tick(prop, world) {
            world.fire(prop, "OnClose", None);
        }
        world.set_gate(prop.gate, self.is_passable(prop.part, prop.bounds, world));
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        let toggles = call.input == "Toggle" || call.input == "Trigger" && self.toggles;
        let swing = match call.input {
            "Lock" => Swing::Lock,
            "Unlock" => Swing::Unlock,
            input if input == "Close" || toggles && self.slider.is_active() => Swing::Close,
            _ => return self.open(prop, world, call.activator),
        };
        self.obey(swing, prop, world);
        self.lead(swing, world);
    }

    fn swing(&mut self, prop: &Prop, world: &mut World, doorway: usize, swing: Swing) {
        if self.doorway == Some((doorway, true)) {
            self.obey(swing, prop, world);
        }
    }

    fn struck(&mut self, prop: &mut Prop, world: &mut World, damage: Damage) {
        if self.can_be_shot && world.is_player(damage.attacker) {
            self.open(prop, world, damage.attacker);
        }
    }

    fn affordance(&self, _: &Prop, _: &World, player: &Actor) -> Option<Affordance> {
        let has_key = self.key.as_ref().is_none_or(|it| player.inventory.keys.contains(it));
        match self.is_locked || !has_key {
            true => (self.can_be_shot && !self.slider.is_active()).then_some(Affordance::Shoot),
            false => Some(Affordance::Opens { offset: self.slider.ends()[1], reach: REACH }),
        }
    }
}
