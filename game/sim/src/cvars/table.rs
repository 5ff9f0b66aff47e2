//! The built-in console variables.

use ai::Difficulty;
use engine_core::console::Cvar;
use engine_core::console::Setting::{Choice, Number, Switch};

use super::{Cvars, MAX_SENSITIVITY};
use crate::world::ZONE_SLEEPS;

pub(super) const CVARS: &[Cvar<Cvars>] = &[
    Cvar {
        name: "ai_debug",
        help: "Draws each NPC's sight, hearing, threats, squad, path and state; in a crowd, all of that for only one.",
        setting: Switch(|it| &mut it.ai_debug),
    },
    Cvar {
        name: "ai_debug_nearest",
        help: "Draws the same for only the NPC nearest the camera.",
        setting: Switch(|it| &mut it.ai_debug_nearest),
    },
    Cvar {
        name: "ai_debug_zones",
        help: "Draws the zones, marks the sleepers, and counts the awake.",
        setting: Switch(|it| &mut it.ai_debug_zones),
    },
    Cvar {
        name: "ai_debug_cover",
        help: "Marks the places by walls that would hide one who stands, or one who crouches.",
        setting: Switch(|it| &mut it.ai_debug_cover),
    },
    Cvar {
        name: "ai_debug_hitboxes",
        help: "Draws the shapes that bullets hit.",
        setting: Switch(|it| &mut it.ai_debug_hitboxes),
    },
    Cvar {
        name: "ai_debug_navmesh",
        help: "Draws the navigation mesh for a body of a player's size.",
        setting: Switch(|it| &mut it.ai_debug_navmesh),
    },
    Cvar {
        name: "ai_debug_noises",
        help: "Draws each noise as a ring that spreads as far as it carries.",
        setting: Switch(|it| &mut it.ai_debug_noises),
    },
    Cvar {
        name: "ai_debug_pvs",
        help: "Colours the ground by whether it is in the player's potentially visible set.",
        setting: Switch(|it| &mut it.ai_debug_pvs),
    },
    Cvar {
        name: "ai_inspect",
        help: "Shows the inspector and the timeline. While time is stopped they have the mouse.",
        setting: Switch(|it| &mut it.ai_inspect),
    },
    Cvar {
        name: "history",
        help: "Seconds that are kept to rewind, for the timeline and for ai_why.",
        setting: Number(|it| &mut it.history, 0.0..=1200.0),
    },
    Cvar {
        name: "ai_disable",
        help: "Freezes every NPC, timers included.",
        setting: Switch(|it| &mut it.rules.ai.disabled),
    },
    Cvar {
        name: "ai_notarget",
        help: "NPCs do not target players. They still hear them, and fight each other.",
        setting: Switch(|it| &mut it.rules.ai.notarget),
    },
    Cvar {
        name: "ai_sleep",
        help: "0: zones put nobody to sleep. 1: the map's do. 2: a map with none gets them by what can be seen.",
        setting: Choice(
            |it| it.rules.ai.zones as u8,
            |it, choice| {
                it.rules.ai.zones = ZONE_SLEEPS[usize::from(choice)];
                it.chosen_zones = Some(it.rules.ai.zones);
            },
            2,
        ),
    },
    Cvar {
        name: "captions",
        help: "Captions every bark, not only those with no recording.",
        setting: Switch(|it| &mut it.captions),
    },
    Cvar {
        name: "difficulty",
        help: "0 easy, 1 normal, 2 hard: how enemies shoot; and, from the next map or restart, which entities there are.",
        setting: Choice(
            |it| it.rules.ai.difficulty as u8,
            |it, choice| {
                it.rules.ai.difficulty =
                    [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard][usize::from(choice)];
                it.chosen_difficulty = Some(it.rules.ai.difficulty);
            },
            2,
        ),
    },
    Cvar {
        name: "fov",
        help: "The field of view in degrees, across a 16:9 picture.",
        setting: Number(|it| &mut it.fov, 30.0..=140.0),
    },
    Cvar { name: "god", help: "Players take no damage.", setting: Switch(|it| &mut it.rules.god) },
    Cvar {
        name: "hot_reload",
        help: "The window takes up edits to the map, the assets and the shaders as they are saved.",
        setting: Switch(|it| &mut it.hot_reload),
    },
    Cvar {
        name: "hud",
        help: "Shows the crosshair, health, ammunition and the weapon in hand.",
        setting: Switch(|it| &mut it.hud),
    },
    Cvar {
        name: "noclip",
        help: "Players fly through walls.",
        setting: Switch(|it| &mut it.rules.noclip),
    },
    Cvar {
        name: "music_volume",
        help: "The loudness of the music, as a share of volume.",
        setting: Number(|it| &mut it.music_volume, 0.0..=1.0),
    },
    Cvar {
        name: "r_quality",
        help: "0 low, 1 medium, 2 high: smooth edges, relief, bloom and the sharpness of shadows.",
        setting: Choice(|it| it.r_quality, |it, choice| it.r_quality = choice, 2),
    },
    Cvar {
        name: "r_cull",
        help: "What is off the screen or outside the potentially visible set is not drawn.",
        setting: Switch(|it| &mut it.r_cull),
    },
    Cvar {
        name: "r_stats",
        help: "Shows the time of the frame, the tick and each pass, and counts what is drawn.",
        setting: Switch(|it| &mut it.r_stats),
    },
    Cvar {
        name: "r_unlit",
        help: "Draws the materials' colours with no light.",
        setting: Switch(|it| &mut it.r_unlit),
    },
    Cvar {
        name: "sensitivity",
        help: "Degrees turned for each count of the mouse.",
        setting: Number(|it| &mut it.sensitivity, 0.001..=MAX_SENSITIVITY),
    },
    Cvar {
        name: "timescale",
        help: "Simulated seconds for each real one, in the window.",
        setting: Number(|it| &mut it.timescale, 0.01..=10.0),
    },
    Cvar {
        name: "volume",
        help: "The loudness of all sound.",
        setting: Number(|it| &mut it.volume, 0.0..=1.0),
    },
    Cvar {
        name: "bob",
        help: "The weapon swings with each step, and the view dips on landing.",
        setting: Switch(|it| &mut it.bob),
    },
    Cvar {
        name: "fullscreen",
        help: "The window fills its screen, with no border.",
        setting: Switch(|it| &mut it.fullscreen),
    },
    Cvar {
        name: "hint",
        help: "The window tells of the console, until that is first opened.",
        setting: Switch(|it| &mut it.hint),
    },
    Cvar {
        name: "invert",
        help: "Pushing the mouse or the right stick forward looks down.",
        setting: Switch(|it| &mut it.invert),
    },
    Cvar {
        name: "pad_sensitivity",
        help: "Degrees turned in a second with the right stick fully over.",
        setting: Number(|it| &mut it.pad_sensitivity, 20.0..=600.0),
    },
    Cvar {
        name: "r_scale",
        help: "The world is drawn at this multiple of the window's width and height.",
        setting: Number(|it| &mut it.r_scale, 0.25..=2.0),
    },
    Cvar {
        name: "shake",
        help: "Shots and blasts jar the view.",
        setting: Switch(|it| &mut it.shake),
    },
    Cvar {
        name: "ui_scale",
        help: "Multiplies the size of the HUD and the menus.",
        setting: Number(|it| &mut it.ui_scale, 0.5..=2.0),
    },
    Cvar {
        name: "vsync",
        help: "Frames wait for the screen's refresh.",
        setting: Switch(|it| &mut it.vsync),
    },
];
