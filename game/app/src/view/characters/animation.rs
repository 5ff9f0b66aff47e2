//! Chooses and blends an NPC's clips from how it is really moving. No controller plays a clip.

use std::f32::consts::FRAC_PI_2;

use ai::NpcDefinition;
use engine_core::animation::Pose;
use engine_core::model::Model;
use glam::{FloatExt, Vec3};

/// Seconds in which the death clip takes over.
const DEATH_FADE: f32 = 0.15;
/// Seconds in which a blow or a throw takes over, and gives way again.
const GESTURE_FADE: f32 = 0.08;

/// All that a pose depends on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    /// In m/s, in the body's own axes: +Z is ahead and +X is to its left.
    pub velocity: Vec3,
    /// Strides taken with each foot. All gaits share it, which keeps their feet in step.
    pub cycles: f32,
    /// From 0 with the weapon lowered to 1 with it raised.
    pub readiness: f32,
    /// From 0 to 1: how far it has crouched, and how far it has sunk to the ground to wait for help.
    pub crouch: f32,
    pub down: f32,
    /// Radians that it looks to the left of its hips, and down.
    pub twist: f32,
    pub pitch: f32,
    /// In seconds.
    pub since_hurt: Option<f32>,
    pub since_blow: Option<f32>,
    pub since_throw: Option<f32>,
    pub since_death: Option<f32>,
    /// The index of a script's clip, and the seconds since it began.
    pub scene: Option<(usize, f32)>,
}

impl Motion {
    pub fn lerp(self, next: Self, t: f32) -> Self {
        let timer = |from: Option<f32>, to: Option<f32>| {
            to.map(|to| from.unwrap_or(to).min(to).lerp(to, t))
        };
        Self {
            velocity: self.velocity.lerp(next.velocity, t),
            cycles: self.cycles.lerp(next.cycles, t),
            readiness: self.readiness.lerp(next.readiness, t),
            crouch: self.crouch.lerp(next.crouch, t),
            down: self.down.lerp(next.down, t),
            twist: self.twist.lerp(next.twist, t),
            pitch: self.pitch.lerp(next.pitch, t),
            since_hurt: timer(self.since_hurt, next.since_hurt),
            since_blow: timer(self.since_blow, next.since_blow),
            since_throw: timer(self.since_throw, next.since_throw),
            since_death: timer(self.since_death, next.since_death),
            scene: next
                .scene
                .map(|(clip, age)| (clip, (age - (1.0 - t) * game_sim::TICK).max(0.0))),
        }
    }
}

/// Seconds for a stride with each foot: between the walk's and the run's, and less in a sprint.
pub fn cycle_seconds(model: &Model, definition: &NpcDefinition, velocity: Vec3) -> f32 {
    let length = |name: &str| {
        model.clip(name).map(|clip| clip.duration()).filter(|it| *it > 0.0).unwrap_or(1.0)
    };
    let (walk, run) =
        (length(&definition.animations.walk_forward), length(&definition.animations.run_forward));
    walk.lerp(run, running(definition, velocity.length()))
        / (velocity.length() / definition.run_speed).max(1.0)
}

pub fn pose(model: &Model, definition: &NpcDefinition, motion: &Motion, now: f32) -> Pose {
    let (clips, mut pose) = (&definition.animations, model.rest_pose());
    // Each weight is a share of all so far, which makes the result their weighted mean.
    let mut total = 0.0;
    for (name, weight) in gait_weights(definition, motion.velocity) {
        if let Some(clip) = model.clip(name).filter(|_| weight > 1e-3) {
            total += weight;
            let cycles =
                if *name == clips.idle { now / clip.duration().max(1e-3) } else { motion.cycles };
            pose.blend(clip, cycles.rem_euclid(1.0) * clip.duration(), weight / total);
        }
    }
    let stepping = (motion.velocity.length() / definition.walk_speed.max(0.01)).min(1.0);
    for (name, weight) in [(&clips.crouch_idle, 1.0), (&clips.crouch_walk, stepping)] {
        if let Some(clip) = model.clip(name).filter(|_| motion.crouch > 1e-3) {
            let cycles =
                motion.cycles * motion.velocity.z.signum() * f32::from(*name == clips.crouch_walk);
            pose.blend(clip, cycles.rem_euclid(1.0) * clip.duration(), motion.crouch * weight);
        }
    }
    if let Some(clip) = model.clip(&clips.weapon_ready) {
        pose.blend(clip, 0.0, motion.readiness);
    }
    for (name, since) in [(&clips.melee, motion.since_blow), (&clips.throw, motion.since_throw)] {
        if let Some((clip, age)) = model.clip(name).zip(since) {
            pose.blend(clip, age, (age.min(clip.duration() - age) / GESTURE_FADE).clamp(0.0, 1.0));
        }
    }
    if let Some((clip, age)) =
        motion.scene.and_then(|(clip, age)| Some((model.clips.get(clip)?, age)))
    {
        pose.blend(clip, age % clip.duration().max(1e-3), (age / GESTURE_FADE).min(1.0));
    }
    let up_or_down = if motion.pitch < 0.0 { &clips.look_up } else { &clips.look_down };
    let left_or_right = if motion.twist > 0.0 { &clips.look_left } else { &clips.look_right };
    for (name, angle) in [(up_or_down, motion.pitch), (left_or_right, motion.twist)] {
        if let Some(clip) = model.clip(name) {
            pose.add(clip, angle.abs() / FRAC_PI_2 * clip.duration(), 1.0);
        }
    }
    if let Some((clip, age)) = model
        .clip(&clips.flinch)
        .zip(motion.since_hurt)
        .filter(|(clip, age)| *age < clip.duration())
    {
        pose.add(clip, age, 1.0);
    }
    if let Some(clip) = model.clip(&clips.down).filter(|_| motion.down > 1e-3) {
        pose.blend(clip, now % clip.duration().max(1e-3), motion.down);
    }
    if let Some((clip, age)) = model.clip(&clips.death).zip(motion.since_death) {
        pose.blend(clip, age, (age / DEATH_FADE).min(1.0));
    }
    pose
}

/// From 0 at a walk to 1 at a run.
fn running(definition: &NpcDefinition, speed: f32) -> f32 {
    ((speed - definition.walk_speed) / (definition.run_speed - definition.walk_speed).max(0.01))
        .clamp(0.0, 1.0)
}

/// The weights that make the feet's speeds add up to the body's. What is left over is idle.
fn gait_weights(definition: &NpcDefinition, velocity: Vec3) -> [(&String, f32); 6] {
    let (clips, run) = (&definition.animations, definition.run_speed.max(0.01));
    let running = running(definition, velocity.length());
    let forward = velocity.z.max(0.0) / definition.walk_speed.lerp(run, running).max(0.01);
    let mut weights = [
        (&clips.idle, 0.0),
        (&clips.walk_forward, forward * (1.0 - running)),
        (&clips.run_forward, forward * running),
        (&clips.run_back, (-velocity.z).max(0.0) / run),
        (&clips.run_left, velocity.x.max(0.0) / run),
        (&clips.run_right, (-velocity.x).max(0.0) / run),
    ];
    weights[0].1 = (1.0 - weights.iter().map(|it| it.1).sum::<f32>()).max(0.0);
    weights
}

#[cfg(test)]
mod tests {
    use engine_core::assets::GameFolder;
    use glam::Mat4;

    use super::*;

    fn grunt() -> (Model, NpcDefinition) {
        let definition = NpcDefinition::default();
        (
            Model::read(&GameFolder::locate().unwrap().asset(&definition.model_path)).unwrap(),
            definition,
        )
    }

    fn node((model, definition): &(Model, NpcDefinition), name: &str, motion: Motion) -> Mat4 {
        model.place(&pose(model, definition, &motion, 0.0), Mat4::IDENTITY)
            [model.node(name).unwrap()]
    }

    #[test]
    fn a_planted_foot_stays_put_at_a_walk_and_at_a_run_in_every_direction() {
        let grunt = grunt();
        for velocity in [
            Vec3::Z * 1.8,
            Vec3::Z * 3.4,
            Vec3::Z * 5.0,
            Vec3::Z * 6.5,
            Vec3::Z * -5.0,
            Vec3::X * 5.0,
            Vec3::X * -5.0,
        ] {
            let foot = |cycles| {
                node(&grunt, "foot.l", Motion { velocity, cycles, ..Motion::default() })
                    .w_axis
                    .truncate()
            };
            let foot_velocity =
                (foot(1.05) - foot(0.95)) / (0.1 * cycle_seconds(&grunt.0, &grunt.1, velocity));
            let slide = (foot_velocity + velocity).length() / velocity.length();
            assert!(slide < 0.1, "at {velocity} the foot slides by {slide}");
        }
    }

    #[test]
    fn each_clip_is_played_by_the_name_in_its_field() {
        let ((model, definition), still) = (grunt(), Motion { cycles: 0.3, ..Motion::default() });
        let moving = |x, z| Motion { velocity: Vec3::new(x, 0.0, z), ..still };
        for (field, _) in definition.animations.clips() {
            let motion = match field {
                "idle" => still,
                "walk_forward" => moving(0.0, 1.8),
                "run_forward" => moving(0.0, 5.0),
                "run_back" => moving(0.0, -5.0),
                "run_left" => moving(5.0, 0.0),
                "run_right" => moving(-5.0, 0.0),
                "crouch_idle" => Motion { crouch: 1.0, ..still },
                "crouch_walk" => Motion { crouch: 1.0, ..moving(0.0, 1.8) },
                "down" => Motion { down: 1.0, ..still },
                "weapon_ready" => Motion { readiness: 1.0, ..still },
                "look_left" => Motion { twist: 1.0, ..still },
                "look_right" => Motion { twist: -1.0, ..still },
                "look_up" => Motion { pitch: -1.0, ..still },
                "look_down" => Motion { pitch: 1.0, ..still },
                "flinch" => Motion { since_hurt: Some(0.1), ..still },
                "melee" => Motion { since_blow: Some(0.25), ..still },
                "throw" => Motion { since_throw: Some(0.25), ..still },
                "death" => Motion { since_death: Some(1.0), ..still },
                _ => panic!("no motion plays {field}"),
            };
            let animations = serde_json::from_value(serde_json::json!({ field: "" })).unwrap();
            let [with, without] =
                [&definition, &NpcDefinition { animations, ..definition.clone() }]
                    .map(|it| model.place(&pose(&model, it, &motion, 0.0), Mat4::IDENTITY));
            assert!(with.iter().zip(without).any(|(a, b)| !a.abs_diff_eq(b, 0.05)), "{field}");
        }
    }

    #[test]
    fn a_crouched_head_is_as_low_as_its_hit_shape() {
        let (grunt, crouched) = (grunt(), Motion { crouch: 1.0, ..Motion::default() });
        for motion in [crouched, Motion { velocity: Vec3::Z * 1.8, ..crouched }] {
            // The joint is at the neck, 0.22 m under the crown.
            let crown = node(&grunt, "head", motion).w_axis.y + 0.22;
            assert!((crown - 0.65 * grunt.1.bounds.height).abs() < 0.12, "{crown}");
        }
    }

    #[test]
    fn the_raised_weapon_points_where_the_npc_looks_whatever_its_gait() {
        let grunt = grunt();
        for velocity in [Vec3::ZERO, Vec3::Z * 5.0, Vec3::X * 5.0] {
            for (twist, pitch) in [(0.0, 0.0), (1.0, 0.0), (0.0, -0.6), (-0.4, 0.3)] {
                let barrel = node(
                    &grunt,
                    "muzzle",
                    Motion { velocity, twist, pitch, readiness: 1.0, ..Motion::default() },
                )
                .z_axis;
                let error = barrel
                    .truncate()
                    .angle_between(engine_core::units::Angles { pitch, yaw: twist }.forward());
                assert!(
                    error.to_degrees() < 12.0,
                    "{} degrees off at {velocity}, {twist}, {pitch}",
                    error.to_degrees()
                );
            }
        }
    }
}
