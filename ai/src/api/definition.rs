//! An NPC's stats. Each is declared once: its default, its checks, and its name in files come from here.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::rig::NpcRig;
use crate::data::documented;
use crate::error::{Error, amount, unknown};

/// A field that can be reached by its name.
pub struct Field<Owner, T> {
    pub name: &'static str,
    help: &'static str,
    get: fn(&Owner) -> &T,
    pub get_mut: fn(&mut Owner) -> &mut T,
}

macro_rules! fields {
    ($($name:ident: $($help:literal)+,)+) => {
        &[$(Field {
            name: stringify!($name),
            help: concat!($($help),+),
            get: |it| &it.$name,
            get_mut: |it| &mut it.$name,
        }),+]
    };
}

macro_rules! numbers {
    ($($(#[doc = $help:literal])+ $name:ident = $default:literal,)+) => {
        documented! {
            /// What kind of NPC this is. Build it with `..Default::default()`; the defaults are a
            /// grunt's. Every number must be from 0 to a million.
            #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
            #[serde(default)]
            pub struct NpcDefinition {
                /// Its glTF file, as the engine names assets.
                pub model_path: String,
                /// The space that it takes up.
                pub bounds: Bounds,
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
                    model_path: "models/grunt.glb".to_owned(),
                    bounds: Bounds::default(),
                    animations: NpcAnimationConfig::default(),
                    rig: NpcRig::default(),
                    $($name: $default,)+
                }
            }
        }

        pub const NUMBERS: &[Field<NpcDefinition, f32>] = fields!($($name: $($help)+,)+);
    };
}

macro_rules! clips {
    ($($(#[doc = $help:literal])+ $name:ident,)+) => {
        documented! {
            /// The clip that the engine plays for each purpose. Each defaults to its field's name.
            /// Build it with `..Default::default()`.
            #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
            #[serde(default)]
            pub struct NpcAnimationConfig {
                $($(#[doc = $help])+ pub $name: String,)+
                /// Clips for any other purposes that a game has, by its own names for them.
                pub extra: BTreeMap<String, String>,
            }
        }

        impl Default for NpcAnimationConfig {
            fn default() -> Self {
                Self { $($name: stringify!($name).to_owned(),)+ extra: BTreeMap::new() }
            }
        }

        pub const CLIPS: &[Field<NpcAnimationConfig, String>] =
            fields!($($name: $($help)+,)+);
    };
}

numbers! {
    /// Multiplies the model's size, but not `bounds`. Above 0.
    scale = 1.0,
    /// Starting and greatest health. Above 0.
    max_hp = 48.0,
    /// If above 0, a friend of the players goes down rather than dies, and has this health when revived.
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
    /// How far its blow reaches, in metres between the two bodies.
    melee_range = 0.8,
    /// Health taken by its blow.
    melee_damage = 15.0,
    /// Seconds from one blow to the next.
    melee_interval = 1.2,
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
}

clips! {
    /// Standing still; loops.
    idle,
    /// In place of `idle` while its weapon or its fists are raised.
    idle_ready,
    /// One stride with each foot, at `creep_speed`. All the gaits start on the same foot.
    creep_forward,
    /// Creeping backward.
    creep_back,
    /// Creeping to its left.
    creep_left,
    /// Creeping to its right.
    creep_right,
    /// As `creep_forward`, at `walk_speed`.
    walk_forward,
    /// Walking backward.
    walk_back,
    /// Walking to its left.
    walk_left,
    /// Walking to its right.
    walk_right,
    /// As `creep_forward`, at `run_speed`.
    run_forward,
    /// Running backward.
    run_back,
    /// Running to its left.
    run_left,
    /// Running to its right.
    run_right,
    /// As `creep_forward`, at `sprint_speed`.
    sprint_forward,
    /// Crouched and still.
    crouch_idle,
    /// As `walk_forward`, crouched.
    crouch_walk,
    /// Crouched, and going backward.
    crouch_back,
    /// Crouched, and going to its left.
    crouch_left,
    /// Crouched, and going to its right.
    crouch_right,
    /// The upper body with the weapon held low, laid over any gait.
    weapon_low,
    /// The upper body with the weapon raised, laid over any gait.
    weapon_ready,
    /// In place of `weapon_ready` when it has no weapon.
    fists_ready,
    /// Turns the upper body from ahead to 90° left; added to the pose.
    look_left,
    /// As `look_left`, to the right.
    look_right,
    /// As `look_left`, upward.
    look_up,
    /// As `look_left`, downward.
    look_down,
    /// Played once when it is hurt; added to the pose.
    flinch,
    /// Played once for each shot; added to the pose.
    recoil,
    /// Stretched over a reload, over any gait.
    reload,
    /// Takes the weapon from its holster, over any gait.
    draw,
    /// Puts it back.
    holster,
    /// Played once for a blow, over any gait.
    melee,
    /// In place of `melee` when its hands are empty.
    punch,
    /// Played once for a grenade, over any gait.
    throw,
    /// The pose of one that is down and waiting to be revived.
    down,
    /// Played once and held at its end, by a model that cannot be a ragdoll.
    death,
}

impl NpcDefinition {
    /// Each of its numbers, for editors and consoles.
    pub fn numbers(&self) -> impl Iterator<Item = Stat> {
        NUMBERS.iter().map(|it| Stat {
            name: it.name,
            help: it.help.trim_start(),
            value: *(it.get)(self),
        })
    }

    /// Sets a number by its field's name, if the name and the value are good.
    pub fn set_number(&mut self, name: &str, value: f32) -> Result<(), Error> {
        let names = NUMBERS.iter().map(|it| it.name);
        let field = NUMBERS.iter().find(|it| it.name == name);
        let field = field.ok_or_else(|| Error::new("", unknown("field", name, names)))?;
        *(field.get_mut)(self) = checked(name, value).map_err(|cause| Error::new("", cause))?;
        Ok(())
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let numbers = self.numbers().map(|it| (it.name, it.value));
        let mut all = numbers.chain([("width", self.bounds.width), ("height", self.bounds.height)]);
        all.try_for_each(|(name, value)| checked(name, value).map(drop))?;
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

impl NpcAnimationConfig {
    /// Each purpose, `extra` ones included, with the clip that it is set to.
    pub fn clips(&self) -> impl Iterator<Item = (&str, &str)> {
        let extra = self.extra.iter().map(|(purpose, clip)| (purpose.as_str(), clip.as_str()));
        CLIPS.iter().map(|it| (it.name, (it.get)(self).as_str())).chain(extra)
    }

    /// Names the clip for a purpose. One that is not a field goes in `extra`.
    pub fn set(&mut self, purpose: &str, clip: &str) {
        match CLIPS.iter().find(|it| it.name == purpose) {
            Some(field) => clip.clone_into((field.get_mut)(self)),
            None => drop(self.extra.insert(purpose.to_owned(), clip.to_owned())),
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
