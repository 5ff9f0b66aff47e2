//! Which weapon the player's hands show, and which of its clips they play.

use engine_core::animation::Pose;
use engine_core::model::Model;
use game_sim::{Actor, Event, TICK};
use glam::{FloatExt, vec3};

use super::motion::Offset;
use crate::view::{FrameTime, ViewContext};

/// Seconds to lower a weapon out of sight. A switch takes these from the next weapon's draw.
const STOWING: f32 = 0.1;
/// Seconds to lower a weapon when no other is waiting.
const HOLSTERING: f32 = 0.35;
const STOWED: Offset = Offset::new(vec3(-0.02, -0.3, -0.06), vec3(12.0, -32.0, 0.0));
/// Seconds in which a clip that is cut short gives way.
const CROSSFADE: f32 = 0.12;
/// Seconds that the weapon stays up after a shot.
const AFTER_SHOT: f32 = 1.0;

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Fire,
    Reload,
    Draw,
    Melee,
    Throw,
}

#[derive(Clone, Copy)]
struct Playing {
    act: Act,
    /// In seconds. Any clip but `fire` is stretched to last this long.
    began: f32,
    length: f32,
}

#[derive(Default)]
pub struct Hands {
    /// The old weapon stays while it is lowered, though the simulation has gone on to the next.
    weapon: Option<String>,
    /// From 0 when it is up to 1 when it is out of sight, at the last two ticks.
    stowed: [f32; 2],
    playing: Option<Playing>,
    /// With the time that it was cut short.
    fading: Option<(Playing, f32)>,
}

impl Hands {
    pub fn weapon<'a>(&'a self, player: &'a Actor) -> Option<&'a String> {
        self.weapon.as_ref().or(player.inventory.current().map(|held| &held.name))
    }

    pub fn is_empty(&self) -> bool {
        self.stowed == [1.0; 2]
    }

    pub fn is_busy(&self) -> bool {
        self.playing.is_some()
    }

    pub fn advance(&mut self, ViewContext { world, player, .. }: ViewContext, events: &[Event]) {
        let now = FrameTime::new(world, 0.0).now;
        let inventory = &player.inventory;
        let Some(held) = inventory.current() else { return };
        self.playing.take_if(|playing| now > playing.began + playing.length);
        let is_wanted = !inventory.is_holstered && self.weapon(player) == Some(&held.name);
        if !is_wanted || self.stowed[1] > 0.0 {
            let seconds = if inventory.is_holstered { HOLSTERING } else { STOWING };
            self.stowed = [self.stowed[1], (self.stowed[1] + TICK / seconds).min(1.0)];
            let is_due = self.stowed[0] == 1.0 || inventory.drawing == 0.0;
            if inventory.is_holstered || !is_due {
                return;
            }
            let draw = Playing { act: Act::Draw, began: now, length: inventory.drawing + STOWING };
            *self = Self { playing: Some(draw), ..Self::default() };
        }
        self.weapon.get_or_insert_with(|| held.name.clone());

        let weapon = &world.level().content.weapons[&held.name];
        for event in events {
            let (act, length) = match event {
                Event::Shot { who, .. } if *who == player.id => {
                    (Act::Fire, weapon.shot_interval.max(AFTER_SHOT))
                }
                Event::Melee { who } if *who == player.id => (Act::Melee, inventory.recovering),
                Event::Grenade { who } if *who == player.id => (Act::Throw, inventory.recovering),
                _ => continue,
            };
            self.play(Playing { act, began: now, length }, now);
        }
        // A reload goes on behind a draw, a melee attack or a throw, and is taken up where it has got to.
        if let Some(left) = held.reloading
            && self.playing.is_none_or(|playing| playing.act == Act::Fire)
        {
            let length = weapon.reload_duration;
            self.play(Playing { act: Act::Reload, began: now + left - length, length }, now);
        }
    }

    fn play(&mut self, next: Playing, now: f32) {
        let last =
            self.playing.replace(next).filter(|old| (old.act, next.act) != (Act::Fire, Act::Fire));
        self.fading = last.map(|old| (old, now));
    }

    /// The model's pose, and a move of the whole of it that stands in for any clip that it lacks.
    pub fn pose(&self, model: &Model, FrameTime { now, blend }: FrameTime) -> (Pose, Offset) {
        let mut pose = model.rest_pose();
        let mut mime = Offset::default();
        let fading = self.fading.map(|(playing, cut)| (playing, 1.0 - (now - cut) / CROSSFADE));
        let layers = self.playing.map(|playing| (playing, 1.0)).into_iter().chain(fading);
        for (Playing { act, began, length }, weight) in layers.filter(|layer| layer.1 > 0.0) {
            let share = ((now - began) / length.max(TICK)).clamp(0.0, 1.0);
            match model.clip(act.clip()) {
                Some(clip) if act == Act::Fire => pose.blend(clip, now - began, weight),
                Some(clip) => pose.blend(clip, share * clip.duration(), weight),
                None => mime = mime + (act.mime(share) - mime) * weight,
            }
        }
        (pose, mime + STOWED * self.stowed[0].lerp(self.stowed[1], blend).powi(2))
    }
}

impl Act {
    fn clip(self) -> &'static str {
        match self {
            Self::Fire => "fire",
            Self::Reload => "reload",
            Self::Draw => "draw",
            Self::Melee => "melee",
            Self::Throw => "throw",
        }
    }

    fn mime(self, share: f32) -> Offset {
        // Out and back, taking `ramp` of the time each way.
        let swell = |ramp: f32| {
            let part = (share.min(1.0 - share) / ramp).min(1.0);
            part * part * (3.0 - 2.0 * part)
        };
        match self {
            Self::Fire => Offset::default(),
            Self::Reload => {
                Offset::new(vec3(0.02, -0.04, 0.0), vec3(25.0, 15.0, 35.0)) * swell(0.2)
            }
            Self::Draw => STOWED * (1.0 - share).powi(3),
            Self::Melee => {
                Offset::new(vec3(0.08, 0.07, 0.18), vec3(55.0, 8.0, -40.0)) * swell(0.42)
            }
            Self::Throw => STOWED * 0.4 * swell(0.25),
        }
    }
}
