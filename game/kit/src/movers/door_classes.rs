//! The classes of door, and what their keys mean.

use game_sim::Level;
use game_sim::prelude::*;

use super::door::Door;
use super::hinge::{Hinge, PIVOT};
use super::slider::{DIRECTION, LIP, Slider};
use crate::using::{HOLD, Handle, PROMPT, USE};

const SPEED: Key =
    Key { name: "speed", kind: Kind::Number, default: "100", help: "units a second" };
const WAIT: Key = Key {
    name: "wait",
    kind: Kind::Number,
    default: "3",
    help: "seconds until it closes; -1 stays open",
};

// The bits of a `func_door`'s `spawnflags`.
const STARTS_OPEN: u32 = 1;
const NOT_JOINED: u32 = 4;
const NEEDS_GOLD_KEY: u32 = 8;
const NEEDS_SILVER_KEY: u32 = 16;
const TOGGLES: u32 = 32;

/// The flags that ask for a key, each with that key's name.
pub const KEY_FLAGS: [(u32, &str); 2] = [(NEEDS_GOLD_KEY, "gold"), (NEEDS_SILVER_KEY, "silver")];
pub const FLAGS: Key = Key::flags(&[
    (STARTS_OPEN, "starts open, and moves the other way"),
    (NOT_JOINED, "is not joined to the doors that it touches"),
    (NEEDS_GOLD_KEY, "needs the gold key"),
    (NEEDS_SILVER_KEY, "needs the silver key"),
    (TOGGLES, "toggles"),
]);
const KEY: Key = Key {
    name: "key",
    kind: Kind::Line,
    default: "",
    help: "the item_key that a player must bring",
};
const LOCKED: Key = Key {
    name: "locked",
    kind: Kind::Switch,
    default: "",
    help: "1 opens it only by inputs; if empty, it is locked if something in the map targets it",
};
const HEALTH: Key = Key {
    name: "health",
    kind: Kind::Number,
    default: "0",
    help: "above 0, a player's shot opens it, and coming near does not",
};

const HINT: Key =
    Key { help: "what a player who touches it is told, until it first opens", ..MESSAGE };

// The bits of a `func_door_secret`'s `spawnflags`.
const STAYS_OPEN: u32 = 1;
const LEFT_FIRST: u32 = 2;
const DOWN_FIRST: u32 = 4;
const NEVER_SHOT: u32 = 8;
const ALWAYS_SHOT: u32 = 16;

const SECRET_FLAGS: Key = Key::flags(&[
    (STAYS_OPEN, "stays open"),
    (LEFT_FIRST, "goes left first, not right"),
    (DOWN_FIRST, "goes down first"),
    (NEVER_SHOT, "is never shot open"),
    (ALWAYS_SHOT, "is shot open even if targeted"),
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
    help: "units of its second move, along its angle",
};

/// `join_leaves` writes this key and the next. No map does.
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
    Port::new("Toggle", "it closes if it is open or opening, and otherwise opens"),
    Port::new("Lock", "it no longer opens for whoever comes near"),
    Port::new("Unlock", "it opens for whoever comes near, and needs no key"),
];
const OUTPUTS: &[Port] =
    &[Port::new("OnOpen", "it begins to open"), Port::new("OnClose", "it has shut")];

pub const DOOR: Class = Class {
    name: "func_door",
    help: "Slides open for any actor that comes near, unless it is locked. One with no name moves with the doors that it touches.",
    form: Form::Mover(Slider::own_length),
    stage: Stage::Floors,
    keys: &[
        DIRECTION, SPEED, WAIT, LIP, FLAGS, KEY, LOCKED, HEALTH, USE, HOLD, PROMPT, TARGETNAME,
        TARGET, KILLTARGET, DELAY, HINT,
    ],
    inputs: INPUTS,
    outputs: OUTPUTS,
    restore: restore::<Door>(),
    spawn,
    ..Class::PLAIN
};

// More bits of a `func_door_rotating`'s `spawnflags`.
const REVERSE: u32 = 2;
const ONE_WAY: u32 = 16;
const X_AXIS: u32 = 64;
const Y_AXIS: u32 = 128;

const HINGED_FLAGS: Key = Key::flags(&[
    (STARTS_OPEN, "starts open, and moves the other way"),
    (REVERSE, "opens clockwise"),
    (NOT_JOINED, "is not joined to the doors that it touches"),
    (ONE_WAY, "always opens the same way"),
    (TOGGLES, "toggles"),
    (X_AXIS, "turns about X, always the same way"),
    (Y_AXIS, "turns about Y, always the same way"),
]);
const DISTANCE: Key =
    Key { name: "distance", kind: Kind::Number, default: "90", help: "degrees that it turns" };

pub const HINGED: Class = Class {
    name: "func_door_rotating",
    help: "A door that swings about its origin, away from whoever is nearest. With no origin, its hinge is at its end that has the least X or Y.",
    form: Form::Hinged,
    keys: &[
        PIVOT,
        DISTANCE,
        Key { help: "degrees a second", ..SPEED },
        WAIT,
        HINGED_FLAGS,
        KEY,
        LOCKED,
        HEALTH,
        USE,
        HOLD,
        PROMPT,
        TARGETNAME,
        TARGET,
        KILLTARGET,
        DELAY,
        HINT,
    ],
    ..DOOR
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
        HINT,
    ],
    spawn: spawn_secret,
    ..DOOR
};

fn spawn(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let flags = keys.number(FLAGS)? as u32;
    let toggles = flags & TOGGLES != 0;
    let can_be_shot = keys.number(HEALTH)? > 0.0;
    let key = key_wanted(keys);
    let follows = keys.written(TARGETNAME).is_none();
    let waits = follows && keys.switch(GUARDED_DOORWAY)?;
    let is_locked = match keys.written(LOCKED) {
        Some(_) => keys.switch(LOCKED)?,
        None if key.is_some() => false,
        None => waits || needs_key_or_shot(keys) || world.level().is_targeted(keys),
    };
    // As in Quake, a door that took a key stays open. One with our own `key` may say otherwise.
    let has_own_wait = keys.written(KEY).is_some() && keys.written(WAIT).is_some();
    let stays_open = toggles || key.is_some() && !has_own_wait;
    let wait = if stays_open { -1.0 } else { keys.nonzero(WAIT)? };
    let slider = slider(world, keys, wait)?;
    let doorway = keys.value(DOORWAY).parse().ok().map(|number| (number, follows));
    let handle = Handle::read(keys)?;
    add(
        Door { slider, is_locked, key, can_be_shot, toggles, doorway, handle, ..Door::default() },
        keys,
        world,
    )
}

fn slider(world: &mut World, keys: &Keys, wait: f32) -> Result<Slider, Problem> {
    let flags = keys.number(FLAGS)? as u32;
    let shares = if flags & STARTS_OPEN != 0 { [1.0, 0.0] } else { [0.0, 1.0] };
    let speed = keys.positive(SPEED)?;
    if keys.class.name != HINGED.name {
        let open = Slider::own_length(keys)?;
        return Ok(Slider::new(world, keys, shares.map(|share| open * share), speed, wait));
    }
    let (middle, size) = (keys.bounds.centre(), keys.bounds.size());
    let end = middle - if size.x > size.z { Vec3::X * size.x } else { Vec3::Z * size.z } / 2.0;
    let hinge = Hinge::read(keys, HINGED_FLAGS, [REVERSE, X_AXIS, Y_AXIS], end)?;
    let degrees = keys.nonzero(DISTANCE)?;
    let swings_both_ways = flags & (STARTS_OPEN | ONE_WAY | X_AXIS | Y_AXIS) == 0;
    Ok(Slider::hinged(
        world,
        keys,
        hinge,
        shares.map(|share| degrees * share),
        speed,
        wait,
        swings_both_ways,
    ))
}

fn add(mut door: Door, keys: &Keys, world: &mut World) -> Result<(), Problem> {
    door.is_deck = keys.is_deck;
    // A floor that has a name is waiting to be told, as any named door is in Quake.
    door.is_locked |=
        door.is_deck && keys.written(TARGETNAME).is_some() && keys.written(LOCKED).is_none();
    door.hint = keys.text(HINT);
    let is_passable = door.is_passable(keys.brushes, keys.bounds, world);
    world.add_prop(keys, door)?.message = None;
    world.set_gate(keys.gate, is_passable);
    Ok(())
}

/// Whether an entity is a door that an actor can open by coming near, if it is not locked.
fn is_plain(keys: &Keys) -> bool {
    [DOOR.name, HINGED.name].contains(&keys.class.name)
}

pub fn needs_key_or_shot(keys: &Keys) -> bool {
    key_wanted(keys).is_some() || keys.number(HEALTH).is_ok_and(|health| health > 0.0)
}

/// Whether an entity is a door that moves together with the doors that it touches.
pub fn is_leaf(keys: &Keys) -> bool {
    is_plain(keys)
        && keys.has_flag(FLAGS, NOT_JOINED) == Ok(false)
        && keys.written(LOCKED).is_none()
}

fn key_wanted(keys: &Keys) -> Option<String> {
    let from_flags = KEY_FLAGS
        .into_iter()
        .find(|(bit, _)| keys.class.name == DOOR.name && keys.has_flag(FLAGS, *bit) == Ok(true));
    keys.word(KEY).or(from_flags.map(|(_, name)| name.to_owned()))
}

/// Whether an entity is a door that stays shut, until an input opens it, to a player who has only the keys that
/// `has_key` accepts.
pub fn is_barred_without(keys: &Keys, level: &Level, has_key: impl Fn(&str) -> bool) -> bool {
    let opens_anyway = keys.has_flag(FLAGS, STARTS_OPEN) == Ok(true)
        || keys.number(HEALTH).is_ok_and(|health| health > 0.0);
    let is_barred = match (keys.written(LOCKED), key_wanted(keys)) {
        (Some("1"), _) => true,
        (_, Some(key)) => !has_key(&key),
        (locked, None) => locked.is_none() && level.is_targeted(keys),
    };
    is_plain(keys) && is_barred && !opens_anyway
}

/// A secret door's offset after each of its two moves.
fn secret_moves(keys: &Keys) -> Result<[Vec3; 2], Problem> {
    let view = keys.view()?;
    let flags = keys.number(FLAGS)? as u32;
    let back = if flags & DOWN_FIRST != 0 {
        Vec3::NEG_Y
    } else {
        view.right() * if flags & LEFT_FIRST != 0 { -1.0 } else { 1.0 }
    };
    let along = |direction: Vec3, key| {
        let own = direction.abs().dot(keys.bounds.size());
        keys.metres(key).map(|metres| direction * if metres == 0.0 { own } else { metres })
    };
    let first = along(back, BACK)?;
    Ok([first, first + along(view.forward(), ASIDE)?])
}

fn spawn_secret(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let [corner, open] = secret_moves(keys)?;
    let flags = keys.number(FLAGS)? as u32;
    let wait = if flags & STAYS_OPEN != 0 { -1.0 } else { keys.nonzero(WAIT)? };
    let mut slider = Slider::new(world, keys, [Vec3::ZERO, open], keys.positive(SPEED)?, wait);
    slider.corner = Some(corner);
    let can_be_shot =
        flags & NEVER_SHOT == 0 && (flags & ALWAYS_SHOT != 0 || !world.level().is_targeted(keys));
    add(Door { slider, is_locked: true, can_be_shot, ..Door::default() }, keys, world)
}
