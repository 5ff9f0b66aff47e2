//! The console variables.

mod table;

use std::sync::LazyLock;

use ai::Difficulty;
use engine_core::console::Cvar;
use engine_core::console::Setting::{Choice, Number, Switch, Word};
use engine_core::text;

use crate::content::ENGLISH;
use crate::world::{GameSettings, Rules, Variable};
use table::CVARS;

/// The highest `sensitivity`, in degrees for each count of the mouse.
pub const MAX_SENSITIVITY: f32 = 4.0;

/// The values of the console variables. `help NAME` in the console describes each.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is described once, in table.rs")]
pub struct Cvars {
    /// The variables that change the simulation; the world has a copy.
    pub(crate) rules: Rules,
    pub ai_debug: bool,
    pub ai_debug_nearest: bool,
    pub ai_debug_zones: bool,
    pub ai_debug_cover: bool,
    pub ai_debug_light: bool,
    pub ai_debug_motion: bool,
    pub ai_debug_hitboxes: bool,
    pub ai_debug_navmesh: bool,
    pub ai_debug_noises: bool,
    pub ai_debug_pvs: bool,
    pub ai_inspect: bool,
    pub(crate) history: f32,
    pub(crate) ai_threads: u8,
    /// `ai_sleep`, once it has been set. Until then each map decides.
    pub(crate) chosen_zones: Option<ai::ZoneSleep>,
    /// `difficulty`, once it has been set. Until then each save decides.
    pub(crate) chosen_difficulty: Option<Difficulty>,
    pub captions: bool,
    pub fov: f32,
    pub hot_reload: bool,
    pub hud: bool,
    pub music_volume: f32,
    pub r_cull: bool,
    pub r_quality: u8,
    pub r_stats: bool,
    pub r_unlit: bool,
    pub(crate) sensitivity: f32,
    pub timescale: f32,
    pub volume: f32,
    pub bob: bool,
    pub fullscreen: bool,
    pub hint: bool,
    pub invert: bool,
    pub language: String,
    pub(crate) pad_sensitivity: f32,
    pub player_name: String,
    pub r_scale: f32,
    pub shake: bool,
    pub ui_scale: f32,
    pub vsync: bool,
    pub(crate) aim_sensitivity: f32,
    pub colour_blind: bool,
    pub toggle_aim: bool,
    pub toggle_crouch: bool,
    pub voice_volume: f32,
    /// The game's own settings.
    pub settings: GameSettings,
}

impl Default for Cvars {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            ai_debug: false,
            ai_debug_nearest: false,
            ai_debug_zones: false,
            ai_debug_cover: false,
            ai_debug_light: false,
            ai_debug_motion: false,
            ai_debug_hitboxes: false,
            ai_debug_navmesh: false,
            ai_debug_noises: false,
            ai_debug_pvs: false,
            ai_inspect: false,
            history: 60.0,
            ai_threads: 0,
            chosen_zones: None,
            chosen_difficulty: None,
            captions: true,
            fov: 100.0,
            hot_reload: true,
            hud: true,
            music_volume: 0.7,
            r_cull: true,
            r_quality: 2,
            r_stats: false,
            r_unlit: false,
            sensitivity: 0.06,
            timescale: 1.0,
            volume: 0.8,
            bob: true,
            fullscreen: false,
            hint: true,
            invert: false,
            language: ENGLISH.to_owned(),
            pad_sensitivity: 200.0,
            player_name: "player".to_owned(),
            r_scale: 1.0,
            shake: true,
            ui_scale: 1.0,
            vsync: true,
            aim_sensitivity: 1.0,
            colour_blind: false,
            toggle_aim: false,
            toggle_crouch: false,
            voice_volume: 1.0,
            settings: GameSettings::default(),
        }
    }
}

/// The built-in variables that `settings.cfg` keeps.
const KEPT: &[&str] = &[
    "aim_sensitivity",
    "bob",
    "captions",
    "colour_blind",
    "difficulty",
    "fov",
    "fullscreen",
    "hint",
    "invert",
    "language",
    "music_volume",
    "pad_sensitivity",
    "player_name",
    "r_quality",
    "r_scale",
    "sensitivity",
    "shake",
    "toggle_aim",
    "toggle_crouch",
    "ui_scale",
    "voice_volume",
    "volume",
    "vsync",
];

impl Cvars {
    /// What `ai_threads` comes to on this machine.
    pub(crate) fn thread_count(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        if self.ai_threads == 0 { *CORES } else { self.ai_threads.into() }
    }
}

/// A console variable, whether it is built in or a game's own.
#[derive(Clone, Copy)]
pub struct AnyCvar(Source);

#[derive(Clone, Copy)]
enum Source {
    BuiltIn(&'static Cvar<Cvars>),
    Rule(Variable),
    Setting(Variable),
}

impl AnyCvar {
    pub(crate) fn built_in() -> impl Iterator<Item = Self> {
        CVARS.iter().map(|cvar| Self(Source::BuiltIn(cvar)))
    }

    pub(crate) fn rule(variable: Variable) -> Self {
        Self(Source::Rule(variable))
    }

    pub(crate) fn setting(variable: Variable) -> Self {
        Self(Source::Setting(variable))
    }

    /// What the user types.
    pub fn name(self) -> &'static str {
        match self.0 {
            Source::BuiltIn(cvar) => cvar.name,
            Source::Rule(variable) | Source::Setting(variable) => variable.name,
        }
    }

    /// What it does.
    pub fn help(self) -> &'static str {
        match self.0 {
            Source::BuiltIn(cvar) => cvar.help,
            Source::Rule(variable) | Source::Setting(variable) => variable.help,
        }
    }

    /// The values that it takes, in words.
    pub fn range(self) -> String {
        let [least, most] = match self.0 {
            Source::BuiltIn(cvar) => match &cvar.setting {
                Switch(_) => return "0 or 1".to_owned(),
                Word(_) => return "a word".to_owned(),
                Choice(.., last) => [0.0, f32::from(*last)],
                Number(_, range) => [*range.start(), *range.end()],
            },
            Source::Rule(variable) | Source::Setting(variable) => variable.range,
        };
        format!("{least} to {most}")
    }

    /// Its value, as the console shows it.
    pub fn get(self, values: &Cvars) -> String {
        match self.0 {
            Source::BuiltIn(cvar) => cvar.get(values),
            Source::Rule(rule) => {
                values.rules.variables.get(rule.name).unwrap_or(&rule.default).to_string()
            }
            Source::Setting(setting) => values.settings.get(setting).to_string(),
        }
    }

    /// A line with its name, its value and its help.
    pub(crate) fn describe(self, values: &Cvars) -> String {
        format!("{:<22} {}", format!("{} {}", self.name(), self.get(values)), self.help())
    }

    /// Sets it from what the user typed. A value that it cannot hold changes nothing.
    pub(crate) fn set(self, values: &mut Cvars, word: &str) -> Result<(), String> {
        let parse = |Variable { name, range: [least, most], .. }| {
            let value = text::number(word).ok().filter(|value| (least..=most).contains(value));
            value.ok_or_else(|| {
                format!("{name} takes a number from {}, not {}", self.range(), text::quote(word))
            })
        };
        match self.0 {
            Source::BuiltIn(cvar) => cvar.set(values, word)?,
            Source::Rule(rule) => {
                values.rules.variables.insert(rule.name.to_owned(), parse(rule)?);
            }
            Source::Setting(setting) => {
                values.settings.0.insert(setting.name, parse(setting)?);
            }
        }
        Ok(())
    }

    /// Whether `settings.cfg` keeps it.
    pub(crate) fn is_kept(self) -> bool {
        match self.0 {
            Source::BuiltIn(cvar) => KEPT.contains(&cvar.name),
            Source::Rule(_) => false,
            Source::Setting(_) => true,
        }
    }
}
