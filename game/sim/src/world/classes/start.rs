//! The world itself, and where players enter it.

use ai::ZoneSleep;
use engine_core::Problem;
use engine_core::assets::where_written;

use super::lights;
use crate::entity::{ANGLE, ANGLES, Form, Key, Keys, Kind, ORIGIN, Stage, TARGETNAME};
use crate::level::wads::WAD;
use crate::world::{Class, World, restore};

/// The ways that zones put NPCs to sleep, indexed by `ai_sleep`.
pub const ZONE_SLEEPS: [ZoneSleep; 3] = [ZoneSleep::Off, ZoneSleep::Authored, ZoneSleep::Automatic];

const SLEEP: Key = Key {
    name: "ai_sleep",
    kind: Kind::Choice(&["no zones", "the map's zones", "zones by what can be seen"]),
    default: "1",
    help: "as the variable, unless that has been set",
};
const RULES: Key = Key {
    name: "rules",
    kind: Kind::Text,
    default: "",
    help: "a RON file, from the map's folder: most alive at once, reinforcements, music",
};

pub const WORLDSPAWN: Class = Class {
    name: "worldspawn",
    help: "The level's own brushes.",
    form: Form::Structure,
    stage: Stage::Files,
    keys: &[lights::AMBIENT, lights::STEALTH, SLEEP, RULES, WAD],
    spawn: |world, keys| {
        for read in [lights::read_ambient, lights::read_stealth, read_sleep, read_rules] {
            if let Err(problem) = read(world, keys) {
                world.warnings.push(problem);
            }
        }
        Ok(())
    },
    ..Class::PLAIN
};

pub const GROUP: Class = Class {
    name: "func_group",
    help: "More of the level's own brushes.",
    form: Form::Structure,
    ..Class::PLAIN
};

pub const DETAIL: Class = Class {
    name: "func_detail",
    help: "Brushes that the potentially visible set ignores, which makes it quicker.",
    form: Form::Detail,
    stage: Stage::Floors,
    keys: &[TARGETNAME],
    restore: restore::<()>(),
    spawn: |world, keys| {
        if keys.brushes.is_some() {
            world.add_prop(keys, ())?;
            world.set_gate(keys.gate, false);
        }
        Ok(())
    },
    ..Class::PLAIN
};

pub const WALL: Class = Class {
    name: "func_wall",
    help: "As func_detail. Either can be removed if it has a targetname, but NPCs then have no route on top of it.",
    ..DETAIL
};

pub const PLAYER_START: Class = Class {
    name: "info_player_start",
    help: "Where the player begins. The first one in the map is used.",
    keys: &[ORIGIN, ANGLE, ANGLES],
    spawn: |world, keys| {
        let start = (keys.position()?, keys.aim()?);
        // Other games' starts are aliased to this class, and give way to a real one.
        let is_own = !keys.is_stand_in();
        if world.state.start.is_none_or(|(_, was_own)| is_own && !was_own) {
            world.state.start = Some((start, is_own));
        }
        Ok(())
    },
    ..Class::PLAIN
};

fn read_sleep(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    let mut rules = world.rules().clone();
    rules.ai.zones = keys.choice(SLEEP, &ZONE_SLEEPS)?;
    world.set_rules(rules);
    Ok(())
}

fn read_rules(world: &mut World, keys: &Keys) -> Result<(), Problem> {
    if keys.written(RULES).is_none() {
        return Ok(());
    }
    let file = world.level.side_file(keys, RULES)?;
    let (path, text) = &file;
    let mut music = ai::Music::default();
    world.read_for_director(&file, |ai, vet| {
        let (level_music, errors) = ai.set_level_rules(path, text, vet);
        music = level_music;
        errors
    });
    for name in music.calm.iter().chain(&music.combat) {
        if let Err(cause) = world.level.content.check_sound(name) {
            world.warnings.push(where_written(path, text, name).problem(cause));
        }
    }
    world.state.music = music;
    Ok(())
}

const PITCH: Key =
    Key { name: "pitch", kind: Kind::Number, default: "0", help: "degrees that it looks down" };

pub const TITLE_CAMERA: Class = Class {
    name: "info_title_camera",
    help: "Where the level is seen from behind the title screen.",
    keys: &[ORIGIN, ANGLE, PITCH, ANGLES],
    spawn: |world, keys| {
        let mut view = keys.aim()?;
        if keys.written(PITCH).is_some() {
            view.pitch = keys.number(PITCH)?.to_radians();
        }
        world.state.title_camera = Some((keys.position()?, view));
        Ok(())
    },
    ..Class::PLAIN
};
