//! Sliding doors.

use ai::Damage;
use engine_core::Bounds;
use game_sim::prelude::*;
use game_sim::{Level, Swing, TICK_RATE};
use serde::{Deserialize, Serialize};

use super::slider::{DIRECTION, LIP, Slider};

/// How near an actor comes before a door opens, in metres.
const REACH: Vec3 = Vec3::new(1.9, 0.25, 1.9);
/// How near a player comes to touch it, in metres.
const TOUCH: Vec3 = Vec3::splat(0.1);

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
    kind: Kind::Text,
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
        DIRECTION, SPEED, WAIT, LIP, FLAGS, KEY, LOCKED, HEALTH, TARGETNAME, TARGET, KILLTARGET,
        DELAY, HINT,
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
        HINT,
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
    /// Whether it serves as a floor, such as a bridge or a trapdoor.
    is_deck: bool,
    /// The doorway that it is a leaf of, and whether it follows the other leaves.
    doorway: Option<(usize, bool)>,
    /// What a player who touches it is told, until it first opens.
    hint: Option<String>,
    /// The tick before which it does not give its hint, or ask for its key, again.
    quiet_until: u64,
}

fn spawn(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let open = Slider::own_length(keys)?;
    let flags = keys.number(FLAGS)? as u32;
    let ends = if flags & STARTS_OPEN != 0 { [open, Vec3::ZERO] } else { [Vec3::ZERO, open] };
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
    let slider = Slider::new(world, keys, ends, keys.positive(SPEED)?, wait);
    let doorway = keys.value(DOORWAY).parse().ok().map(|number| (number, follows));
    Door { slider, is_locked, key, can_be_shot, toggles, doorway, ..Door::default() }
        .add(keys, world)
}

pub fn needs_key_or_shot(keys: &Keys) -> bool {
    key_wanted(keys).is_some() || keys.number(HEALTH).is_ok_and(|health| health > 0.0)
}

/// Whether an entity is a door that moves together with the doors that it touches.
pub fn is_leaf(keys: &Keys) -> bool {
    keys.class.name == DOOR.name
        && keys.has_flag(FLAGS, NOT_JOINED) == Ok(false)
        && keys.written(LOCKED).is_none()
}

fn key_wanted(keys: &Keys) -> Option<String> {
    let from_flags = KEY_FLAGS.into_iter().find(|(bit, _)| keys.has_flag(FLAGS, *bit) == Ok(true));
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
    keys.class.name == DOOR.name && is_barred && !opens_anyway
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
    Door { slider, is_locked: true, can_be_shot, ..Door::default() }.add(keys, world)
}

impl Door {
    fn add(mut self, keys: &Keys, world: &mut World) -> Result<(), Problem> {
        self.is_deck = keys.is_deck;
        // A floor that has a name is waiting to be told, as any named door is in Quake.
        self.is_locked |=
            self.is_deck && keys.written(TARGETNAME).is_some() && keys.written(LOCKED).is_none();
        let is_passable = self.is_passable(keys.brushes, keys.bounds, world);
        self.hint = keys.text(HINT);
        world.add_prop(keys, self)?.message = None;
        world.set_gate(keys.gate, is_passable);
        Ok(())
    }

    /// NPCs plan through a door that will open for them, but not through one that is barred shut; and over a
    /// deck while it is in place and will stay so.
    fn is_passable(&self, part: Option<usize>, bounds: Bounds, world: &World) -> bool {
        let moved = part.map_or(0.0, |part| world.offsets()[part].length());
        if self.is_deck {
            moved == 0.0 && self.is_barred()
        } else {
            !self.is_barred() || moved >= bounds.size().min_element().max(0.5)
        }
    }

    fn is_barred(&self) -> bool {
        self.is_locked || self.key.is_some()
    }

    fn open(&mut self, prop: &Prop, world: &mut World, activator: Option<EntityId>) {
        self.open_alone(prop, world, activator);
        self.swing_doorway(Swing::Open, world);
    }

    fn swing_doorway(&self, swing: Swing, world: &mut World) {
        if let Some((doorway, _)) = self.doorway {
            world.swing(doorway, swing);
        }
    }

    fn apply_swing(&mut self, swing: Swing, prop: &Prop, world: &mut World) {
        match swing {
            Swing::Open => self.open_alone(prop, world, None),
            Swing::Close => self.slider.retreat(prop, world),
            Swing::Lock => self.is_locked = true,
            Swing::Unlock => {
                self.is_locked = false;
                self.key = None;
            }
        }
    }

    fn open_alone(&mut self, prop: &Prop, world: &mut World, activator: Option<EntityId>) {
        if self.slider.activate(prop, world) {
            self.hint = None;
            world.fire(prop, "OnOpen", activator);
        }
    }

    fn ask_for_key(&mut self, prop: &Prop, world: &mut World) {
        let Some(key) = &self.key else { return };
        let near: Vec<_> = world
            .players()
            .filter(|player| player.bounds().touches(prop.bounds.grown(REACH)))
            .collect();
        if near.iter().any(|player| player.inventory.keys.contains(key)) {
            self.key = None;
        } else if !near.is_empty() {
            self.tell(self.hint.clone().unwrap_or(format!("You need the {key} key")), world);
        }
    }

    fn give_hint(&mut self, prop: &Prop, world: &mut World) {
        if let Some(hint) = &self.hint
            && world.toucher(world.players(), world.space_of(prop).grown(TOUCH)).is_some()
        {
            self.tell(hint.clone(), world);
        }
    }

    fn tell(&mut self, notice: String, world: &mut World) {
        if world.ticks() >= self.quiet_until {
            self.quiet_until = world.ticks() + 2 * u64::from(TICK_RATE);
            world.emit(Event::Notice(notice));
        }
    }
}

impl Logic for Door {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        self.ask_for_key(prop, world);
        self.give_hint(prop, world);
        if !self.is_barred()
            && let Some(actor) = world.toucher(world.awake(), prop.bounds.grown(REACH))
        {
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
        self.apply_swing(swing, prop, world);
        self.swing_doorway(swing, world);
    }

    fn swing(&mut self, prop: &Prop, world: &mut World, doorway: usize, swing: Swing) {
        if self.doorway == Some((doorway, true)) {
            self.apply_swing(swing, prop, world);
        }
    }

    fn struck(&mut self, prop: &mut Prop, world: &mut World, damage: Damage) {
        if self.can_be_shot && world.is_player(damage.attacker) {
            self.open(prop, world, damage.attacker);
        }
    }

    fn affordance(&self, _: &Prop, _: &World, player: &Actor) -> Option<Affordance> {
        let has_key = self.key.as_ref().is_none_or(|key| player.inventory.keys.contains(key));
        if self.is_locked || !has_key {
            (self.can_be_shot && !self.slider.is_active()).then_some(Affordance::Shoot)
        } else {
            Some(Affordance::Opens { offset: self.slider.ends()[1], reach: REACH })
        }
    }
}
