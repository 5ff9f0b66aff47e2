//! The console variables that the menu can change. To add one, put it in a list here.

use engine_core::console::join;
use game_sim::{Session, Variable};

#[derive(Clone, Copy)]
pub struct Dial {
    pub label: &'static str,
    cvar: &'static str,
    scale: Scale,
}

#[derive(Clone, Copy)]
enum Scale {
    /// The name of each value from 0 up.
    Named(&'static [&'static str]),
    /// Each language that the game has.
    Languages,
    /// A slider, whose number is shown multiplied by `shown` and followed by `unit`.
    Range { low: f32, high: f32, step: f32, shown: f32, unit: &'static str },
}

const fn named(label: &'static str, cvar: &'static str, names: &'static [&'static str]) -> Dial {
    Dial { label, cvar, scale: Scale::Named(names) }
}

const fn switch(label: &'static str, cvar: &'static str) -> Dial {
    named(label, cvar, &["Off", "On"])
}

const fn range(
    label: &'static str,
    cvar: &'static str,
    [low, high, step]: [f32; 3],
    shown: f32,
    unit: &'static str,
) -> Dial {
    Dial { label, cvar, scale: Scale::Range { low, high, step, shown, unit } }
}

pub const DIFFICULTIES: [&str; 3] = ["Easy", "Normal", "Hard"];

pub const GAME: &[Dial] = &[
    named("Difficulty", "difficulty", &DIFFICULTIES),
    switch("Captions", "captions"),
    range("Interface size", "ui_scale", [0.5, 2.0, 0.1], 100.0, "%"),
    switch("Colour-blind markers", "colour_blind"),
    switch("Bob", "bob"),
    switch("Shake", "shake"),
];

pub const LANGUAGE: Dial = Dial { label: "Language", cvar: "language", scale: Scale::Languages };

pub const VIDEO: &[Dial] = &[
    named("Window", "fullscreen", &["Windowed", "Full screen"]),
    switch("Vsync", "vsync"),
    named("Quality", "r_quality", &["Low", "Medium", "High"]),
    range("Render scale", "r_scale", [0.25, 2.0, 0.05], 100.0, "%"),
    range("Field of view", "fov", [60.0, 130.0, 5.0], 1.0, "°"),
];

pub const AUDIO: &[Dial] = &[
    range("Volume", "volume", [0.0, 1.0, 0.05], 100.0, "%"),
    range("Music", "music_volume", [0.0, 1.0, 0.05], 100.0, "%"),
    range("Voices", "voice_volume", [0.0, 1.0, 0.05], 100.0, "%"),
];

pub const CONTROLS: &[Dial] = &[
    range("Mouse sensitivity", "sensitivity", [0.005, 0.5, 0.005], 1000.0, ""),
    range("Stick sensitivity", "pad_sensitivity", [40.0, 500.0, 20.0], 1.0, ""),
    range("Aim sensitivity", "aim_sensitivity", [0.1, 2.0, 0.1], 100.0, "%"),
    switch("Invert looking", "invert"),
    named("Crouch", "toggle_crouch", &["Hold", "Toggle"]),
    named("Aim", "toggle_aim", &["Hold", "Toggle"]),
];

impl Dial {
    /// A slider for one of a game's own variables.
    pub fn of(label: &'static str, variable: Variable, step: f32) -> Self {
        range(label, variable.name, [variable.range[0], variable.range[1], step], 1.0, "")
    }

    pub fn reading(&self, session: &Session) -> String {
        match self.scale {
            Scale::Named(names) => session.tr(names[self.value(session) as usize]),
            Scale::Languages => session.content().languages.name(&session.cvars().language),
            Scale::Range { step, shown, unit, .. } => {
                let decimals = if step * shown < 0.99 { 2 } else { 0 };
                format!("{:.decimals$}{unit}", self.value(session) * shown)
            }
        }
    }

    /// How far along it is, if it is a slider.
    pub fn share(&self, session: &Session) -> Option<f32> {
        let Scale::Range { low, high, .. } = self.scale else { return None };
        Some(((self.value(session) - low) / (high - low)).clamp(0.0, 1.0))
    }

    /// The command that moves it by so many steps.
    pub fn turned(&self, session: &Session, steps: f32) -> String {
        self.set(match self.scale {
            Scale::Languages => return next_language(session, steps),
            Scale::Named(names) => (self.value(session) + steps).rem_euclid(names.len() as f32),
            Scale::Range { step, .. } => self.value(session) + steps * step,
        })
    }

    /// The command that moves a slider to a share of its length.
    pub fn slid(&self, share: f32) -> Option<String> {
        let Scale::Range { low, high, .. } = self.scale else { return None };
        Some(self.set(low + (high - low) * share))
    }

    fn set(&self, value: f32) -> String {
        let value = match self.scale {
            Scale::Named(_) | Scale::Languages => value,
            Scale::Range { low, high, step, .. } => {
                ((value / step).round() * step).clamp(low, high)
            }
        };
        format!("{} {value:.3}", self.cvar).trim_end_matches('0').trim_end_matches('.').to_owned()
    }

    fn value(&self, session: &Session) -> f32 {
        let cvar = session
            .registry()
            .find_cvar(self.cvar)
            .expect("a slider's variable must be registered");
        cvar.get(session.cvars()).parse().expect("a variable holds a number")
    }
}

fn next_language(session: &Session, steps: f32) -> String {
    let codes = Vec::from_iter(session.content().languages.codes());
    let now = codes
        .iter()
        .position(|code| code.eq_ignore_ascii_case(&session.cvars().language))
        .unwrap_or(0);
    let next = (now as f32 + steps).rem_euclid(codes.len() as f32) as usize;
    join(&[LANGUAGE.cvar.to_owned(), codes[next].to_owned()])
}
