//! An NPC's stats.

use serde::{Deserialize, Serialize};

/// What kind of NPC this is. Build it with `..Default::default()`; the defaults are a grunt's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NpcDefinition {
    /// Its glTF file, as the engine names assets.
    pub model_path: String,
    /// Multiplies the model's size, but not `bounds`.
    pub scale: f32,
    /// The space that it takes up.
    pub bounds: Bounds,
    /// Starting and greatest health.
    pub max_hp: f32,

    /// [`SpeedPreset::Creep`], in m/s.
    pub creep_speed: f32,
    /// [`SpeedPreset::Walk`], in m/s. The walk clip is taken to be made for this speed.
    pub walk_speed: f32,
    /// [`SpeedPreset::Run`], in m/s. The run clips are taken to be made for this speed.
    pub run_speed: f32,
    /// [`SpeedPreset::Sprint`], in m/s.
    pub sprint_speed: f32,
    /// How fast it speeds up and changes course, in m/s².
    pub move_accel: f32,
    /// How fast its body and its aim turn, in degrees a second.
    pub steer_speed: f32,
    /// How fast it stops, in m/s².
    pub ground_friction: f32,

    /// How far it sees, in metres.
    pub sight_range: f32,
    /// The full angle of its cone of sight.
    pub sight_fov_degrees: f32,
    /// How far it hears a moving actor, in metres.
    pub hear_range: f32,
    /// Seconds between uses of its senses.
    pub perception_tick_rate: f32,

    /// It does not fire at anything further away, in metres.
    pub attack_range: f32,
    /// The distance that it likes to fight at, in metres.
    pub optimal_combat_range: f32,
    /// Seconds from noticing a threat to fighting, and from taking aim to the first shot.
    pub reaction_time: f32,
    /// How far its settled aim strays. It starts at twice this.
    pub aim_error_degrees: f32,
    /// Seconds that the trigger is held for, on average.
    pub burst_duration: f32,
    /// Seconds between bursts, on average.
    pub burst_pause: f32,

    /// Seconds without news of a threat after which it is no longer recent.
    pub lost_target_timeout: f32,
    /// Seconds that a lost threat is then remembered and searched for.
    pub search_duration: f32,
    /// Seconds that a noise stays interesting.
    pub investigate_duration: f32,

    /// Seconds between any two of its barks.
    pub bark_global_cooldown: f32,
    /// Seconds between two of its barks in one category.
    pub bark_category_cooldown: f32,
    /// Seconds that a bark lasts; its squad is quiet meanwhile.
    pub bark_caption_duration: f32,

    /// The names of its model's clips.
    pub animations: NpcAnimationConfig,
}

impl Default for NpcDefinition {
    fn default() -> Self {
        Self {
            model_path: "models/grunt.glb".to_owned(),
            scale: 1.0,
            bounds: Bounds { width: 0.8, height: 1.72 },
            max_hp: 48.0,
            creep_speed: 1.2,
            walk_speed: 1.8,
            run_speed: 5.0,
            sprint_speed: 6.5,
            move_accel: 20.0,
            steer_speed: 360.0,
            ground_friction: 20.0,
            sight_range: 28.0,
            sight_fov_degrees: 150.0,
            hear_range: 8.0,
            perception_tick_rate: 0.2,
            attack_range: 25.0,
            optimal_combat_range: 10.0,
            reaction_time: 0.35,
            aim_error_degrees: 5.0,
            burst_duration: 0.35,
            burst_pause: 1.3,
            lost_target_timeout: 8.0,
            search_duration: 20.0,
            investigate_duration: 5.0,
            bark_global_cooldown: 4.0,
            bark_category_cooldown: 8.0,
            bark_caption_duration: 2.5,
            animations: NpcAnimationConfig::default(),
        }
    }
}

impl NpcDefinition {
    pub(crate) fn speed(&self, preset: SpeedPreset) -> f32 {
        match preset {
            SpeedPreset::Creep => self.creep_speed,
            SpeedPreset::Walk => self.walk_speed,
            SpeedPreset::Run => self.run_speed,
            SpeedPreset::Sprint => self.sprint_speed,
        }
    }
}

/// The size of a standing body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// In metres.
    pub width: f32,
    /// In metres.
    pub height: f32,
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

/// The clip that the engine plays for each purpose. Each defaults to its field's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct NpcAnimationConfig {
    /// Standing still; loops.
    pub idle: String,
    /// One stride with each foot. All the gaits start on the same foot.
    pub walk_forward: String,
    /// As `walk_forward`, running.
    pub run_forward: String,
    /// Running backward.
    pub run_back: String,
    /// Running to its left.
    pub run_left: String,
    /// Running to its right.
    pub run_right: String,
    /// The upper body with the weapon raised, laid over any gait.
    pub weapon_ready: String,
    /// Turns the upper body from ahead to 90° left; added to the pose.
    pub look_left: String,
    /// As `look_left`, to the right.
    pub look_right: String,
    /// As `look_left`, upward.
    pub look_up: String,
    /// As `look_left`, downward.
    pub look_down: String,
    /// Played once when it is hurt; added to the pose.
    pub flinch: String,
    /// Played once, and held at its end.
    pub death: String,
}

impl Default for NpcAnimationConfig {
    fn default() -> Self {
        Self {
            idle: "idle".into(),
            walk_forward: "walk_forward".into(),
            run_forward: "run_forward".into(),
            run_back: "run_back".into(),
            run_left: "run_left".into(),
            run_right: "run_right".into(),
            weapon_ready: "weapon_ready".into(),
            look_left: "look_left".into(),
            look_right: "look_right".into(),
            look_up: "look_up".into(),
            look_down: "look_down".into(),
            flinch: "flinch".into(),
            death: "death".into(),
        }
    }
}
