//! The built-in console variables.

use ai::Difficulty;
use engine_core::console::Cvar;
use engine_core::console::Setting::{Choice, Number, Switch, Word};

use super::{Cvars, MAX_SENSITIVITY};
use crate::world::ZONE_SLEEPS;

pub(super) const CVARS: &[Cvar<Cvars>] = &[
    Cvar {
        name: "ai_debug",
        help: "Draws each NPC's sight, hearing, threats, squad, path and state; in a crowd, all of that for only one.",
        setting: Switch(|cvars| &mut cvars.ai_debug),
    },
    Cvar {
        name: "ai_debug_nearest",
        help: "Draws the same for only the NPC nearest the camera.",
        setting: Switch(|cvars| &mut cvars.ai_debug_nearest),
    },
    Cvar {
        name: "ai_debug_zones",
        help: "Draws the zones, marks the sleepers, and counts the awake.",
        setting: Switch(|cvars| &mut cvars.ai_debug_zones),
    },
    Cvar {
        name: "ai_debug_cover",
        help: "Marks the places by walls that would hide one who stands, or one who crouches.",
        setting: Switch(|cvars| &mut cvars.ai_debug_cover),
    },
    Cvar {
        name: "ai_debug_light",
        help: "Marks the ground by how well one who stood there would be seen: blue is hidden, and yellow is lit.",
        setting: Switch(|cvars| &mut cvars.ai_debug_light),
    },
    Cvar {
        name: "ai_debug_motion",
        help: "Draws where each body is expected to go in green, and the clip that matches that best in orange.",
        setting: Switch(|cvars| &mut cvars.ai_debug_motion),
    },
    Cvar {
        name: "ai_debug_hitboxes",
        help: "Draws the shapes that bullets hit.",
        setting: Switch(|cvars| &mut cvars.ai_debug_hitboxes),
    },
    Cvar {
        name: "ai_debug_navmesh",
        help: "Draws the navigation mesh for a body of a player's size.",
        setting: Switch(|cvars| &mut cvars.ai_debug_navmesh),
    },
    Cvar {
        name: "ai_debug_noises",
        help: "Draws each noise as a ring that spreads as far as it carries.",
        setting: Switch(|cvars| &mut cvars.ai_debug_noises),
    },
    Cvar {
        name: "ai_debug_pvs",
        help: "Colours the ground by whether it is in the player's potentially visible set.",
        setting: Switch(|cvars| &mut cvars.ai_debug_pvs),
    },
    Cvar {
        name: "ai_inspect",
        help: "Shows the inspector and the timeline. While time is stopped they have the mouse.",
        setting: Switch(|cvars| &mut cvars.ai_inspect),
    },
    Cvar {
        name: "ai_threads",
        help: "How many threads the senses of a crowd of NPCs may use; 0 is one for each core. It changes no result.",
        setting: Choice(|cvars| cvars.ai_threads, |cvars, count| cvars.ai_threads = count, 64),
    },
    Cvar {
        name: "history",
        help: "Seconds that are kept to rewind, for the timeline and for ai_why.",
        setting: Number(|cvars| &mut cvars.history, 0.0..=1200.0),
    },
    Cvar {
        name: "ai_disable",
        help: "Freezes every NPC, timers included.",
        setting: Switch(|cvars| &mut cvars.rules.ai.disabled),
    },
    Cvar {
        name: "ai_notarget",
        help: "NPCs do not target players. They still hear them, and fight each other.",
        setting: Switch(|cvars| &mut cvars.rules.ai.notarget),
    },
    Cvar {
        name: "ai_sleep",
        help: "0: zones put nobody to sleep. 1: the map's do. 2: a map with none gets them by what can be seen.",
        setting: Choice(
            |cvars| cvars.rules.ai.zones as u8,
            |cvars, choice| {
                cvars.rules.ai.zones = ZONE_SLEEPS[usize::from(choice)];
                cvars.chosen_zones = Some(cvars.rules.ai.zones);
            },
            2,
        ),
    },
    Cvar {
        name: "captions",
        help: "Captions every bark, not only those with no recording.",
        setting: Switch(|cvars| &mut cvars.captions),
    },
    Cvar {
        name: "difficulty",
        help: "0 easy, 1 normal, 2 hard: how enemies shoot; and, from the next map or restart, which entities there are.",
        setting: Choice(
            |cvars| cvars.rules.ai.difficulty as u8,
            |cvars, choice| {
                cvars.rules.ai.difficulty =
                    [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard][usize::from(choice)];
                cvars.chosen_difficulty = Some(cvars.rules.ai.difficulty);
            },
            2,
        ),
    },
    Cvar {
        name: "fov",
        help: "The field of view in degrees, across a 16:9 picture.",
        setting: Number(|cvars| &mut cvars.fov, 30.0..=140.0),
    },
    Cvar {
        name: "god",
        help: "Players take no damage.",
        setting: Switch(|cvars| &mut cvars.rules.god),
    },
    Cvar {
        name: "hot_reload",
        help: "The window takes up edits to the map, the assets and the shaders as they are saved.",
        setting: Switch(|cvars| &mut cvars.hot_reload),
    },
    Cvar {
        name: "hud",
        help: "Shows the crosshair, health, ammunition and the weapon in hand.",
        setting: Switch(|cvars| &mut cvars.hud),
    },
    Cvar {
        name: "noclip",
        help: "Players fly through walls.",
        setting: Switch(|cvars| &mut cvars.rules.noclip),
    },
    Cvar {
        name: "music_volume",
        help: "The loudness of the music, as a share of volume.",
        setting: Number(|cvars| &mut cvars.music_volume, 0.0..=1.0),
    },
    Cvar {
        name: "r_quality",
        help: "0 low, 1 medium, 2 high: smooth edges, relief, bloom and the sharpness of shadows.",
        setting: Choice(|cvars| cvars.r_quality, |cvars, choice| cvars.r_quality = choice, 2),
    },
    Cvar {
        name: "r_cull",
        help: "What is off the screen or outside the potentially visible set is not drawn.",
        setting: Switch(|cvars| &mut cvars.r_cull),
    },
    Cvar {
        name: "r_stats",
        help: "Shows the time of the frame, the tick and each pass, and counts what is drawn.",
        setting: Switch(|cvars| &mut cvars.r_stats),
    },
    Cvar {
        name: "r_unlit",
        help: "Draws the materials' colours with no light.",
        setting: Switch(|cvars| &mut cvars.r_unlit),
    },
    Cvar {
        name: "sensitivity",
        help: "Degrees turned for each count of the mouse.",
        setting: Number(|cvars| &mut cvars.sensitivity, 0.001..=MAX_SENSITIVITY),
    },
    Cvar {
        name: "timescale",
        help: "Simulated seconds for each real one, in the window.",
        setting: Number(|cvars| &mut cvars.timescale, 0.01..=10.0),
    },
    Cvar {
        name: "volume",
        help: "The loudness of all sound.",
        setting: Number(|cvars| &mut cvars.volume, 0.0..=1.0),
    },
    Cvar {
        name: "bob",
        help: "The weapon swings with each step, and the view dips on landing.",
        setting: Switch(|cvars| &mut cvars.bob),
    },
    Cvar {
        name: "fullscreen",
        help: "The window fills its screen, with no border.",
        setting: Switch(|cvars| &mut cvars.fullscreen),
    },
    Cvar {
        name: "hint",
        help: "The window tells of the console, until that is first opened.",
        setting: Switch(|cvars| &mut cvars.hint),
    },
    Cvar {
        name: "language",
        help: "The file of assets/languages that the game's words are taken from, such as fr.",
        setting: Word(|cvars| &mut cvars.language),
    },
    Cvar {
        name: "player_name",
        help: "What the others in a shared game see you as. A host keeps your inventory under it.",
        setting: Word(|cvars| &mut cvars.player_name),
    },
    Cvar {
        name: "invert",
        help: "Pushing the mouse or the right stick forward looks down.",
        setting: Switch(|cvars| &mut cvars.invert),
    },
    Cvar {
        name: "pad_sensitivity",
        help: "Degrees turned in a second with the right stick fully over.",
        setting: Number(|cvars| &mut cvars.pad_sensitivity, 20.0..=600.0),
    },
    Cvar {
        name: "r_scale",
        help: "The world is drawn at this multiple of the window's width and height.",
        setting: Number(|cvars| &mut cvars.r_scale, 0.25..=2.0),
    },
    Cvar {
        name: "shake",
        help: "Shots and blasts jar the view.",
        setting: Switch(|cvars| &mut cvars.shake),
    },
    Cvar {
        name: "ui_scale",
        help: "Multiplies the size of the HUD and the menus.",
        setting: Number(|cvars| &mut cvars.ui_scale, 0.5..=2.0),
    },
    Cvar {
        name: "vsync",
        help: "Frames wait for the screen's refresh.",
        setting: Switch(|cvars| &mut cvars.vsync),
    },
    Cvar {
        name: "aim_sensitivity",
        help: "Multiplies turning while aiming down the sights.",
        setting: Number(|cvars| &mut cvars.aim_sensitivity, 0.1..=2.0),
    },
    Cvar {
        name: "colour_blind",
        help: "Marks objectives, friends and enemies in colours that differ with any kind of colour blindness.",
        setting: Switch(|cvars| &mut cvars.colour_blind),
    },
    Cvar {
        name: "toggle_aim",
        help: "One press of the key aims, and the next stops.",
        setting: Switch(|cvars| &mut cvars.toggle_aim),
    },
    Cvar {
        name: "toggle_crouch",
        help: "One press of the key crouches, and the next stands.",
        setting: Switch(|cvars| &mut cvars.toggle_crouch),
    },
    Cvar {
        name: "voice_volume",
        help: "The loudness of speech, as a share of volume.",
        setting: Number(|cvars| &mut cvars.voice_volume, 0.0..=1.0),
    },
];
