//! What every NPC's class shares, and how an entity's keys become an NPC.

use ai::{Archetype, FactionId, NpcDefinition, Routine, SleepRules, SleepState, Stat};
use engine_core::Problem;
use engine_core::physics::BodySize;

use crate::content::STARTING_WEAPON;
use crate::entities::{
    ANGLE, Class, DELAY, KILLTARGET, Key, Keys, ORIGIN, Port, TARGET, TARGETNAME,
};
use crate::{Content, HeldWeapon, Inventory, World};

/// In the order of their numbers.
const SLEEP_STATES: [SleepState; 6] = {
    use SleepState::*;
    [Awake, UntilThreat, UntilInView, UntilWoken, OutOfView, OutOfViewOnceSeen]
};

const fn flag(name: &'static str, help: &'static str) -> Key {
    Key { name, default: "0", help }
}

const ROUTE: Key =
    Key { help: "the path_corner that it patrols from; or else what its death triggers", ..TARGET };
const FACTION: Key =
    Key { name: "faction", default: "", help: "player, grunts, rebels, or one from factions.ron" };
const SQUAD: Key = Key {
    name: "squad",
    default: "",
    help: "its squad's name, or none; if empty, it joins those near it",
};
const WEAPON: Key = Key {
    name: "weapon",
    default: "",
    help: "files of assets/weapons, the first in hand; or none",
};
const GRENADES: Key = Key { name: "grenades", default: "", help: "how many it carries" };
const WANDER: Key = Key {
    name: "wander",
    default: "",
    help: "1 strolls about; 0 stands its post, as the soldiers do anyway",
};
const SLEEP_STATE: Key = flag(
    "sleepstate",
    "asleep until: 1 a line to a hostile, 2 a player's view, 3 woken. 4 sleeps out of view; 5 too, once seen",
);
const WAKE_RADIUS: Key =
    flag("wakeradius", "a player within this many units wakes it and keeps it awake");
const WAKE_SQUAD: Key = flag("wakesquad", "1: its waking wakes its squad");
const WAIT_FOR_SCRIPT: Key =
    flag("wait_for_script", "1: it senses nothing until a script has run on it or it is hurt");
const WAIT_TILL_SEEN: Key =
    flag("wait_till_seen", "1: it senses nothing until a player has looked at it or it is hurt");
const LONG_VISIBILITY: Key = flag("long_visibility", "1: it sees at any range");
const THINK_OUTSIDE_PVS: Key = flag("think_outside_pvs", "1: zones never put it to sleep");

/// Each NPC's class also takes any number of its definition as a key. Its inputs are an actor's.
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
        WANDER,
        SLEEP_STATE,
        WAKE_RADIUS,
        WAKE_SQUAD,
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
    spawn: |world: &mut World, keys| world.spawn_npc(keys).map(drop),
    ..Class::PLAIN
};

/// An NPC's keys, read and checked.
pub struct Blueprint<'a> {
    pub archetype: &'a Archetype,
    pub definition: NpcDefinition,
    pub inventory: Inventory,
    pub faction: FactionId,
    /// `None` leaves it to be grouped.
    pub squad: Option<String>,
    pub routine: Option<Routine>,
    pub sleep: SleepRules,
}

impl<'a> Blueprint<'a> {
    pub fn read(keys: &Keys, content: &'a Content) -> Result<Self, Problem> {
        let unknown = || keys.entity.origin.problem(content.unknown_class(keys.name));
        let archetype = content.archetype(keys.name).ok_or_else(unknown)?;
        if keys.word(TARGETNAME).is_some_and(|name| name == "player") {
            return Err(keys.problem(TARGETNAME, "that name is the player's"));
        }
        let side = keys.word(FACTION).unwrap_or_else(|| archetype.faction.clone());
        // One that is put on another side is no longer meant for its archetype's squad.
        let usual_squad =
            archetype.squad.clone().filter(|it| side == archetype.faction || it == "none");
        let wanders = keys.written(WANDER).map(|_| keys.switch(WANDER)).transpose()?;
        // A companion that does not wander follows.
        let wanders =
            wanders.filter(|it| *it || archetype.squad.as_deref() != Some("player_squad"));
        keys.amount(WAKE_RADIUS)?;
        Ok(Self {
            archetype,
            definition: definition(keys, archetype)?,
            inventory: inventory(keys, archetype, content)?,
            faction: content.npcs.factions.find(&side).map_err(|it| keys.problem(FACTION, it))?,
            squad: keys.word(SQUAD).or(usual_squad),
            routine: wanders.map(|it| if it { Routine::Wander } else { Routine::Post }),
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

    pub fn size(&self) -> BodySize {
        BodySize {
            radius: self.definition.bounds.width / 2.0,
            height: self.definition.bounds.height,
        }
    }
}

/// The archetype's stats, with any number that a key gives.
fn definition(keys: &Keys, archetype: &Archetype) -> Result<NpcDefinition, Problem> {
    let mut definition = archetype.definition.clone();
    for Stat { name, help, .. } in archetype.definition.numbers() {
        let key = Key { name, default: "", help };
        if keys.word(key).is_some() {
            definition.set_number(name, keys.number(key)?).map_err(|it| keys.problem(key, it))?;
        }
    }
    Ok(definition)
}

fn inventory(keys: &Keys, archetype: &Archetype, content: &Content) -> Result<Inventory, Problem> {
    let written = keys.word(WEAPON).map(|it| it.split_whitespace().map(str::to_owned).collect());
    let names = written.or(archetype.weapons.clone()).unwrap_or(vec![STARTING_WEAPON.into()]);
    let mut inventory = Inventory::default();
    for name in names.iter().filter(|name| *name != "none") {
        let weapon = content.weapon(name).map_err(|it| keys.problem(WEAPON, it))?;
        inventory.add(HeldWeapon::new(name, weapon, false));
    }
    let usual = if names == ["none"] { 0 } else { archetype.grenades };
    inventory.grenades = keys
        .word(GRENADES)
        .map(|_| keys.amount(GRENADES))
        .transpose()?
        .map_or(usual, |it| it as u32);
    Ok(inventory)
}
