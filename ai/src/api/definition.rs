//! An NPC's stats. Each is declared once: its default, its checks, and its name in files come from
//! here.

use serde::{Deserialize, Serialize};

use super::animation::NpcAnimationConfig;
use super::field::{Field, fields};
use super::rig::NpcRig;
use crate::data::documented;
use crate::error::{Error, amount, unknown};

/// Declares [`NpcDefinition`], its defaults and the table of its numbers from one list.
macro_rules! numbers {
    ($($(#[doc = $help:literal])+ $name:ident = $default:literal,)+) => {
        documented! {
            /// What kind of NPC this is. Build it with `..Default::default()`; the defaults are a
            /// grunt's. Every number must be from 0 to a million.
            #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
            #[serde(default)]
            pub struct NpcDefinition {
                /// Its glTF file, as the engine names assets. If empty, it is the game's default model.
                pub model_path: String,
                /// The space that it takes up.
                pub bounds: Bounds,
                /// How it gets about: `Walk`, `Fly`, or `Fixed` for one that stays where it is put.
                pub locomotion: Locomotion,
                /// The names of its model's clips.
                pub animations: NpcAnimationConfig,
                /// How its model fits it.
                pub rig: NpcRig,
                $(
                    $(#[doc = $help])+
                    #[doc = concat!(" Default: `", $default, "`.")]
                    pub $name: f32,
                )+
            }
        }

        impl Default for NpcDefinition {
            fn default() -> Self {
                Self {
                    model_path: String::new(),
                    bounds: Bounds::default(),
                    locomotion: Locomotion::Walk,
                    animations: NpcAnimationConfig::default(),
                    rig: NpcRig::default(),
                    $($name: $default,)+
                }
            }
        }

        pub const NUMBERS: &[Field<NpcDefinition, f32>] = fields!($($name: $($help)+,)+);
    };
}

numbers! {
    /// Multiplies the model's size, but not `bounds`. Above 0.
    scale = 1.0,
    /// Starting and greatest health. Above 0.
    max_hp = 48.0,
    /// If above 0, a friend of the players goes down rather than dies, and has this health when
    /// revived.
    revive_hp = 0.0,

    /// Its slowest speed, in m/s.
    creep_speed = 1.2,
    /// Its speed at a walk, in m/s.
    walk_speed = 1.8,
    /// Its speed at a run, in m/s.
    run_speed = 5.0,
    /// Its fastest speed, in m/s.
    sprint_speed = 6.5,
    /// How fast it speeds up and changes course, in m/s².
    move_accel = 20.0,
    /// How fast its body and its aim turn, in degrees a second.
    steer_speed = 360.0,
    /// How fast it stops, in m/s².
    ground_friction = 20.0,
    /// How fast it climbs and crawls, in m/s. At 0 it takes no ladder, ledge, jump, duct or teleporter.
    climb_speed = 2.5,
    /// The speed of a lunge, in m/s.
    lunge_speed = 14.0,

    /// How far it sees, in metres.
    sight_range = 28.0,
    /// The full angle of its cone of sight, in degrees.
    sight_fov_degrees = 150.0,
    /// How far it hears a moving actor, in metres.
    hear_range = 8.0,
    /// Seconds between uses of its senses.
    perception_tick_rate = 0.2,
    /// Seconds to notice a moving, upright hostile straight ahead at arm's length.
    notice_time_near = 0.1,
    /// Seconds to notice such a hostile at `notice_far_distance`.
    notice_time_far = 1.0,
    /// Metres at which noticing takes `notice_time_far`. A longer `sight_range` replaces it.
    notice_far_distance = 28.0,
    /// Multiplies the time to notice a hostile that is still.
    notice_still_factor = 1.3,
    /// Multiplies the time to notice a hostile that is crouching.
    notice_crouch_factor = 1.8,
    /// Multiplies the time to notice a hostile at the very edge of its cone of sight.
    notice_edge_factor = 2.5,
    /// Divides the time to notice a hostile while it is wary.
    notice_wary_speedup = 2.0,
    /// Seconds in which it forgets a glimpse that did not become a sighting.
    notice_fade_time = 3.0,
    /// Multiplies `sight_range` while it is alarmed, and `attack_range` while it is fired on from beyond that.
    alert_range_factor = 2.0,
    /// However dark it is, it sees this share as far, and as soon, as by day.
    night_vision = 0.0,
    /// At 1 it lights a torch in the dark when it is uneasy, and at 2 whenever it is dark. At 0 it has none.
    torch = 0.0,
    /// Metres that its torch shines. A longer beam is brighter too.
    torch_range = 22.0,
    /// Seconds that it takes to call in a body or a fight. If it dies first, nobody is told.
    radio_delay = 2.0,
    /// How far other squads hear such a call, in metres.
    radio_range = 25.0,

    /// Seconds of fighting with no result after which a controller may try something else.
    patience = 7.0,
    /// Seconds that a target must have stayed put before it is flanked, by a controller that flanks.
    flank_delay = 2.0,
    /// The fewest seconds between its squad's tries at a flank.
    flank_interval = 6.0,
    /// Seconds after which it gives up a flank.
    flank_timeout = 12.0,

    /// It does not fire at anything further away, in metres.
    attack_range = 25.0,
    /// The distance that it likes to fight at, in metres.
    optimal_combat_range = 10.0,
    /// Seconds from noticing a threat to fighting, and from taking aim to the first shot.
    reaction_time = 0.35,
    /// Degrees that its settled aim strays. It starts at twice this.
    aim_error_degrees = 5.0,
    /// Seconds that the trigger is held for, on average.
    burst_duration = 0.35,
    /// Seconds between bursts, on average.
    burst_pause = 1.3,
    /// How far its melee attack reaches, in metres between the two bodies.
    melee_range = 0.8,
    /// Health taken by its melee attack.
    melee_damage = 15.0,
    /// Seconds from one melee attack to the next.
    melee_interval = 1.2,
    /// How fast its melee attack shoves a player away, in m/s.
    melee_push = 6.0,
    /// Within this many metres of its target it hardly pauses between bursts.
    point_blank_range = 5.0,
    /// It throws no grenade further, in metres.
    grenade_range = 20.0,
    /// The fewest seconds from one grenade to the next.
    grenade_interval = 3.0,

    /// Seconds without news of a threat after which it is no longer recent.
    lost_target_timeout = 8.0,
    /// Seconds that a lost threat is then remembered and searched for.
    search_duration = 20.0,
    /// Seconds that a noise stays interesting.
    investigate_duration = 5.0,

    /// How far from home it wanders, in metres.
    wander_home_radius = 8.0,
    /// Seconds for which it shuns a place that it has wandered to.
    wander_revisit_cooldown = 30.0,
    /// Seconds after which it tires of walking to one wander point.
    wander_timeout = 12.0,

    /// Seconds between any two of its barks.
    bark_global_cooldown = 4.0,
    /// Seconds between two of its barks in one category.
    bark_category_cooldown = 8.0,
    /// Seconds that a bark lasts; its squad is quiet meanwhile.
    bark_caption_duration = 2.5,
    /// It keeps from saying a line that players have heard this many times in five minutes. 0 is no limit.
    bark_repeat_limit = 4.0,
}

impl NpcDefinition {
    /// Each of its numbers, for editors and consoles.
    pub fn numbers(&self) -> impl Iterator<Item = Stat> {
        NUMBERS.iter().map(|field| Stat {
            name: field.name,
            help: field.help.trim_start(),
            value: *(field.get)(self),
        })
    }

    /// Sets a number by its field's name, if the name and the value are good.
    pub fn set_number(&mut self, name: &str, value: f32) -> Result<(), Error> {
        let names = NUMBERS.iter().map(|field| field.name);
        let field = NUMBERS.iter().find(|field| field.name == name);
        let field = field.ok_or_else(|| Error::new("", unknown("field", name, names)))?;
        *(field.get_mut)(self) = checked(name, value).map_err(|cause| Error::new("", cause))?;
        Ok(())
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let numbers = self.numbers().map(|stat| (stat.name, stat.value));
        let all = numbers.chain([("width", self.bounds.width), ("height", self.bounds.height)]);
        for (name, value) in all {
            checked(name, value)?;
        }
        self.rig.check()
    }

    pub(crate) fn speed(&self, preset: SpeedPreset) -> f32 {
        match preset {
            SpeedPreset::Creep => self.creep_speed,
            SpeedPreset::Walk => self.walk_speed,
            SpeedPreset::Run => self.run_speed,
            SpeedPreset::Sprint => self.sprint_speed,
        }
    }
}

pub fn checked(name: &str, value: f32) -> Result<f32, String> {
    match (name, amount(name, value)?) {
        ("scale" | "max_hp" | "width" | "height", 0.0) => Err(format!("{name} must be above 0")),
        _ => Ok(value),
    }
}

/// One number of an [`NpcDefinition`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stat {
    /// Its field's name.
    pub name: &'static str,
    /// What it means, with its unit.
    pub help: &'static str,
    /// What it is set to.
    pub value: f32,
}

documented! {
    /// The size of a standing body.
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    pub struct Bounds {
        /// The width of its body, in metres.
        pub width: f32,
        /// The height of its body when it stands, in metres.
        pub height: f32,
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self { width: 0.8, height: 1.72 }
    }
}

/// How a body gets about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Locomotion {
    /// On the ground.
    #[default]
    Walk,
    /// Through the air. Its paths and its velocity go up and down too.
    Fly,
    /// It only turns.
    Fixed,
}

/// Which of the definition's speeds to move at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SpeedPreset {
    /// `creep_speed`.
    Creep,
    /// `walk_speed`.
    #[default]
    Walk,
    /// `run_speed`.
    Run,
    /// `sprint_speed`.
    Sprint,
}
