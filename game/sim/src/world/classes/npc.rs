//! What every NPC's class shares, and how an entity's keys become an NPC.

use ai::{Archetype, FactionId, NpcDefinition, Routine, SleepRules, SleepState, Stat};
use engine_core::Problem;
use engine_core::physics::BodySize;

use crate::actor::{HeldWeapon, Inventory};
use crate::content::Content;
use crate::entity::{
    ANGLE, ClassInfo, DELAY, KILLTARGET, Key, Keys, Kind, ORIGIN, Port, TARGET, TARGETNAME,
};
use crate::world::{Class, World, spawn};

/// The sleep states, indexed by the `sleepstate` key.
const SLEEP_STATES: [SleepState; 6] = {
    use SleepState::*;
    [Awake, UntilThreat, UntilInView, UntilWoken, OutOfView, OutOfViewOnceSeen]
};

const fn flag(name: &'static str, help: &'static str) -> Key {
    Key { name, kind: Kind::Switch, default: "0", help }
}

const ROUTE: Key =
    Key { help: "the path_corner that it patrols from; or else what its death triggers", ..TARGET };
const FACTION: Key = Key {
    name: "faction",
    kind: Kind::Text,
    default: "",
    help: "player, grunts, rebels, or one from factions.ron",
};
const SQUAD: Key = Key {
    name: "squad",
    kind: Kind::Text,
    default: "",
    help: "its squad's name, or none; if empty, it joins those near it",
};
const WEAPON: Key = Key {
    name: "weapon",
    kind: Kind::Text,
    default: "",
    help: "files of assets/weapons, the first in hand; or none",
};
const GRENADES: Key =
    Key { name: "grenades", kind: Kind::Number, default: "", help: "how many it carries" };
const GRENADE: Key = Key {
    name: "grenade",
    kind: Kind::Text,
    default: "",
    help: "their kind: a file of assets/grenades",
};
pub const TITLE: Key = Key {
    name: "title",
    kind: Kind::Line,
    default: "",
    help: "makes it a boss: while it fights, this name and its health are shown",
};
const WANDER: Key = Key {
    name: "wander",
    kind: Kind::Switch,
    default: "",
    help: "1 strolls about; 0 stands its post, as the soldiers do anyway",
};
const SLEEP_STATE: Key = Key {
    kind: Kind::Choice(&[
        "awake",
        "until a line to a hostile",
        "until in view",
        "until woken",
        "while out of view",
        "while out of view, once seen",
    ]),
    ..flag(
        "sleepstate",
        "0: awake. It sleeps until: 1, it has a line to a hostile; 2, a player sees it; 3, it is woken. It sleeps whenever it is out of view: 4, from the start; 5, once it has been seen",
    )
};
const WAKE_RADIUS: Key = Key {
    kind: Kind::Number,
    ..flag("wakeradius", "a player within this many units wakes it and keeps it awake")
};
const WAKE_SQUAD: Key = flag("wakesquad", "1: its waking wakes its squad");
const APPEARS: Key = flag(
    "appears",
    "1: it is meant to appear in plain sight as it wakes, so a check does not warn of that",
);
const WAIT_FOR_SCRIPT: Key =
    flag("wait_for_script", "1: it senses nothing until a script has run on it or it is hurt");
const WAIT_TILL_SEEN: Key =
    flag("wait_till_seen", "1: it senses nothing until a player has looked at it or it is hurt");
const LONG_VISIBILITY: Key = flag("long_visibility", "1: it sees at any range");
const THINK_OUTSIDE_PVS: Key = flag("think_outside_pvs", "1: zones never put it to sleep");

/// The class that all NPCs share. Any stat of an NPC is also a key, and its inputs are an actor's.
pub const CLASS: Class = Class {
    name: "npc_*",
    help: "An NPC.",
    keys: &[
        ORIGIN,
        ANGLE,
        TARGETNAME,
        ROUTE,
        KILLTARGET,
        DELAY,
        FACTION,
        SQUAD,
        WEAPON,
        GRENADES,
        GRENADE,
        TITLE,
        WANDER,
        SLEEP_STATE,
        WAKE_RADIUS,
        WAKE_SQUAD,
        APPEARS,
        WAIT_FOR_SCRIPT,
        WAIT_TILL_SEEN,
        LONG_VISIBILITY,
        THINK_OUTSIDE_PVS,
    ],
    outputs: &[
        Port::new("OnDeath", "!activator has killed it"),
        Port::new("OnDamaged", "!activator has hurt it"),
        Port::new("OnFoundEnemy", "it has sighted the hostile !activator"),
        Port::new("OnFoundPlayer", "that hostile is a player"),
        Port::new("OnSleep", "it has fallen asleep"),
        Port::new("OnWake", "it has woken"),
    ],
    spawn: |world: &mut World, keys| spawn::spawn_npc(world, keys).map(drop),
    ..Class::PLAIN
};

pub const NPC: ClassInfo = CLASS.info();

/// An NPC's keys, read and checked.
#[non_exhaustive]
pub struct Blueprint<'a> {
    /// The archetype that the NPC's class names.
    pub archetype: &'a Archetype,
    /// Its stats, with any that its keys give.
    pub definition: NpcDefinition,
    /// The NPC's starting weapons and grenades.
    pub inventory: Inventory,
    /// The NPC's faction.
    pub faction: FactionId,
    /// Its squad's name. With `None` it joins those near it.
    pub squad: Option<String>,
    /// What it does when all is calm, if a key says.
    pub routine: Option<Routine>,
    /// When it sleeps and wakes.
    pub sleep: SleepRules,
    /// Whether it is meant to appear in plain sight.
    pub appears: bool,
}

impl<'a> Blueprint<'a> {
    /// Reads an NPC's keys, and fails at the first bad one.
    pub fn read(keys: &Keys, content: &'a Content) -> Result<Self, Problem> {
        let unknown = || keys.entity.origin.problem(content.unknown_class(keys.name));
        let archetype = content.archetype(keys.name).ok_or_else(unknown)?;
        if keys.word(TARGETNAME).is_some_and(|name| name == "player") {
            return Err(keys.problem(TARGETNAME, "that name is the player's"));
        }
        let side = keys.word(FACTION).unwrap_or_else(|| archetype.faction.clone());
        // One that is put on another side is no longer meant for its archetype's squad.
        let usual_squad =
            archetype.squad.clone().filter(|squad| side == archetype.faction || squad == "none");
        let routine = match keys.written(WANDER) {
            None => None,
            Some(_) if keys.switch(WANDER)? => Some(Routine::Wander),
            // A companion that does not wander follows.
            Some(_) if archetype.squad.as_deref() == Some("player_squad") => None,
            Some(_) => Some(Routine::Post),
        };
        keys.amount(WAKE_RADIUS)?;
        Ok(Self {
            archetype,
            definition: definition(keys, archetype)?,
            inventory: inventory(keys, archetype, content)?,
            faction: content
                .npcs
                .factions
                .find(&side)
                .map_err(|error| keys.problem(FACTION, error))?,
            squad: keys.word(SQUAD).or(usual_squad),
            routine,
            appears: keys.switch(APPEARS) == Ok(true),
            sleep: SleepRules {
                state: keys.choice(SLEEP_STATE, &SLEEP_STATES)?,
                wake_radius: keys.metres(WAKE_RADIUS)?,
                wake_squad: keys.switch(WAKE_SQUAD)?,
                wait_for_script: keys.switch(WAIT_FOR_SCRIPT)?,
                wait_till_seen: keys.switch(WAIT_TILL_SEEN)?,
                long_visibility: keys.switch(LONG_VISIBILITY)?,
                think_outside_pvs: keys.switch(THINK_OUTSIDE_PVS)?,
            },
        })
    }
}

/// The standing size of an NPC with these stats.
pub fn npc_size(definition: &NpcDefinition) -> BodySize {
    BodySize { radius: definition.bounds.width / 2.0, height: definition.bounds.height }
}

/// The archetype's stats, with any number that a key gives.
fn definition(keys: &Keys, archetype: &Archetype) -> Result<NpcDefinition, Problem> {
    let mut definition = archetype.definition.clone();
    for Stat { name, help, .. } in archetype.definition.numbers() {
        let key = Key { name, kind: Kind::Number, default: "", help };
        if keys.word(key).is_some() {
            definition
                .set_number(name, keys.number(key)?)
                .map_err(|error| keys.problem(key, error))?;
        }
    }
    Ok(definition)
}

fn inventory(keys: &Keys, archetype: &Archetype, content: &Content) -> Result<Inventory, Problem> {
    let written =
        keys.word(WEAPON).map(|names| names.split_whitespace().map(str::to_owned).collect());
    let mut inventory = default_inventory(archetype, written, content)
        .map_err(|cause| keys.problem(WEAPON, cause))?;
    if let Some(name) = keys.word(GRENADE) {
        content.grenade(&name).map_err(|cause| keys.problem(GRENADE, cause))?;
        inventory.grenade = name;
    }
    if keys.word(GRENADES).is_some() {
        inventory.grenades = keys.amount(GRENADES)? as u32;
    }
    Ok(inventory)
}

/// An archetype's starting inventory, with any `weapons` in place of its own.
pub fn default_inventory(
    archetype: &Archetype,
    weapons: Option<Vec<String>>,
    content: &Content,
) -> Result<Inventory, String> {
    let names = weapons.unwrap_or_else(|| content.starting_weapons(&archetype.weapons));
    let mut inventory = Inventory::default();
    for name in names.iter().filter(|name| *name != "none") {
        inventory.add(HeldWeapon::new(name, content.weapon(name)?, false));
    }
    inventory.grenade = archetype.grenade.clone().unwrap_or_default();
    inventory.grenades = if names == ["none"] { 0 } else { archetype.grenades };
    Ok(inventory)
}

/// The default of a key for an NPC of this archetype, as a map would write it.
pub fn npc_key_default(key: Key, archetype: &Archetype, content: &Content) -> String {
    match key.name {
        "faction" => archetype.faction.clone(),
        "squad" => archetype.squad.clone().unwrap_or_default(),
        "weapon" => content.starting_weapons(&archetype.weapons).join(" "),
        _ => key.default.to_owned(),
    }
}
