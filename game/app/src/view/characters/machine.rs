//! A turret or a drone: a rigid body, with a node named `swivel` that turns to where it looks.

use ai::{Locomotion, Mood};
use engine_core::animation::Posing;
use engine_core::physics::{Probe, Scene};
use game_sim::{Actor, TICK};
use glam::{Mat4, Quat, Vec3};

use super::figure::hit_glow;
use super::trail::Trail;
use crate::view::models::Body;
use crate::view::{FrameTime, ease};

/// A flier leans this many radians for each m/s.
const LEAN: f32 = 0.06;
/// How a wreck hangs or lies, in radians.
const DROOP: f32 = 0.6;
/// A wreck falls no further than this, in metres.
const MAX_FALL: f32 = 100.0;

pub struct Machine {
    swivel: usize,
    /// The rotations of its body and of its swivel at the last two ticks, the older first.
    turns: [[Quat; 2]; 2],
    /// Metres that its wreck has fallen, at the last two ticks.
    fallen: [f32; 2],
    /// `None` once it is dead.
    mood: Option<Mood>,
    pub since_hurt: f32,
}

impl Machine {
    /// `None` if its model is not a machine's.
    pub fn new(body: &Body, actor: &Actor, mood: Mood, scene: &Scene) -> Option<Self> {
        let swivel = body.loaded.model.node("swivel")?;
        let fallen = [fall(actor, scene); 2];
        let mood = (actor.hp > 0.0).then_some(mood);
        Some(Self { swivel, turns: [turns(actor); 2], fallen, mood, since_hurt: f32::MAX })
    }

    pub fn advance(&mut self, actor: &Actor, mood: Mood, gravity: f32, scene: &Scene) {
        self.since_hurt += TICK;
        self.mood = (actor.hp > 0.0).then_some(mood);
        let [body, swivel] = self.turns[1];
        let [next_body, next_swivel] = turns(actor);
        let swiftness = if actor.hp > 0.0 { 1.0 } else { ease(0.0, 1.0, 0.2) };
        self.turns = [
            self.turns[1],
            [body.slerp(next_body, ease(0.0, 1.0, 0.15)), swivel.slerp(next_swivel, swiftness)],
        ];
        let [before, now] = self.fallen;
        self.fallen =
            [now, (2.0 * now - before + gravity * TICK * TICK).max(now).min(fall(actor, scene))];
    }

    /// Where each node of its model is in the world.
    pub fn place(
        &self,
        body: &Body,
        actor: &Actor,
        trail: &Trail,
        FrameTime { now, blend }: FrameTime,
    ) -> Vec<Mat4> {
        let model = &body.loaded.model;
        let [turn, swivel] =
            [0, 1].map(|part| self.turns[0][part].slerp(self.turns[1][part], blend));
        let mut pose = model.rest_pose();
        if let Some(clip) = model.clip(&body.clips.idle).filter(|_| self.mood.is_some()) {
            pose.blend(clip, now.rem_euclid(clip.duration().max(f32::EPSILON)), 1.0);
        }
        if let Some(role) = &actor.role
            && let Some((clip, began)) =
                role.clip.as_ref().and_then(|name| model.clip(name)).zip(role.began)
        {
            pose.blend(clip, now - began as f32 * TICK, 1.0);
        }
        Posing::new(model, &mut pose).turn_to(self.swivel, turn.inverse() * swivel);

        let up = Vec3::Y * actor.standing.height / 2.0;
        let fallen = Vec3::Y * (self.fallen[0] + (self.fallen[1] - self.fallen[0]) * blend);
        let middle = actor.feet + trail.offset(blend) + up - fallen;
        let scale = actor.definition.as_ref().map_or(1.0, |stats| stats.scale);
        let mut nodes = model.place(
            &pose,
            Mat4::from_scale_rotation_translation(Vec3::splat(scale), turn, middle - turn * up),
        );
        body.anatomy.hide_signs(self.mood, &mut nodes);
        nodes
    }

    pub fn highlight(&self) -> Vec3 {
        hit_glow(self.since_hurt)
    }
}

/// The rotations that its body and its swivel should have.
fn turns(actor: &Actor) -> [Quat; 2] {
    let droop = Quat::from_rotation_x(DROOP * f32::from(actor.hp <= 0.0));
    let body = match actor.locomotion() {
        Locomotion::Fixed => Quat::from_rotation_arc(Vec3::Y, actor.mount),
        _ if actor.hp <= 0.0 => Quat::from_rotation_y(actor.facing) * Quat::from_rotation_z(DROOP),
        _ => {
            Quat::from_scaled_axis((Vec3::Y.cross(actor.velocity) * LEAN).clamp_length_max(DROOP))
                * Quat::from_rotation_y(actor.facing)
        }
    };
    [body, actor.view.rotation() * droop]
}

/// How far a flier's wreck has to fall, in metres.
fn fall(actor: &Actor, scene: &Scene) -> f32 {
    if actor.hp > 0.0 || actor.locomotion() != Locomotion::Fly {
        return 0.0;
    }
    scene
        .ray(actor.feet, actor.feet - Vec3::Y * MAX_FALL, Probe::Movement)
        .map_or(MAX_FALL, |floor| floor.distance)
}
