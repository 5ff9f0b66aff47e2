//! The classes of entity that a map can hold. To add one, declare a [`Class`] in a file here and
//! put it in [`CLASSES`].

mod breakable;
mod button;
mod class;
mod door;
mod encounters;
mod foreign;
mod glue;
mod items;
mod keys;
mod leaves;
mod lift;
mod lights;
mod logic;
mod models;
mod progress;
mod prop;
mod routes;
mod scenery;
mod sequence;
mod slider;
mod start;
mod timer;
mod train;
mod triggers;
mod volumes;

pub(crate) use button::BUTTON;
pub(crate) use class::{Class, DISABLE, ENABLE, Form, Port, REMOVE, Stage, TRIGGER};
pub(crate) use door::{DOOR, OPENING_INPUTS, is_barred_without};
pub(crate) use foreign::adapt;
pub(crate) use items::{WEAPON, key_given_by};
pub(crate) use keys::{
    ANGLE, DELAY, KILLTARGET, Key, Keys, Kind, MESSAGE, ORIGIN, START_DISABLED, TARGET, TARGETNAME,
};
pub(crate) use leaves::{Swing, guarded_doorways, join_leaves};
pub(crate) use lights::{LAMP, rescale_faint_lamps};
pub(crate) use logic::{Affordance, Call, Logic, Restore, Running, restore};
pub(crate) use models::{Furniture, MODEL, still_model};
pub(crate) use progress::{CHANGE_LEVEL, OBJECTIVE};
pub(crate) use prop::is_floor;
pub use prop::{Look, Prop};
pub(crate) use routes::{CORNER, is_corner};
pub(crate) use scenery::BARREL_SIZE;
pub(crate) use start::{PLAYER_START, ZONE_SLEEPS};
pub(crate) use train::{LONGEST_ROUTE, TRAIN, crushing_tracks};
pub(crate) use volumes::{DESTINATION, LADDER, space_of};

/// All but the NPCs' and the weapons', which come from their files.
pub(crate) const CLASSES: &[Class] = &[
    start::WORLDSPAWN,
    start::PLAYER_START,
    start::TITLE_CAMERA,
    start::GROUP,
    start::DETAIL,
    start::WALL,
    lights::LAMP,
    lights::SUN,
    door::DOOR,
    door::SECRET,
    lift::LIFT,
    train::TRAIN,
    button::BUTTON,
    breakable::BREAKABLE,
    triggers::ONCE,
    triggers::MULTIPLE,
    volumes::LADDER,
    volumes::HURT,
    volumes::PUSH,
    volumes::TELEPORT,
    volumes::DESTINATION,
    progress::CHANGE_LEVEL,
    progress::OBJECTIVE,
    progress::CHECKPOINT,
    glue::RELAY,
    glue::COUNTER,
    glue::FLAG,
    timer::TIMER,
    items::HEALTH,
    items::SHIELD,
    items::AMMO,
    items::GRENADES,
    items::KEY,
    models::MODEL,
    scenery::BARREL,
    scenery::SOUND,
    scenery::SIGN,
    CORNER,
    routes::ZONE,
    sequence::SEQUENCE,
    encounters::ENCOUNTER,
    encounters::SPAWN_POINT,
];

pub(crate) fn class(name: &str) -> Option<&'static Class> {
    CLASSES.iter().find(|class| class.name == name)
}
