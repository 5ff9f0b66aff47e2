//! How one actor is drawn: smoothed between ticks and over steps, and animated.

use engine_core::model::Model;
use engine_core::physics::STEP_HEIGHT;
use game_sim::{Actor, Event, TICK};
use glam::{FloatExt, Mat4, Quat, Vec3};

use super::animation::{self, Motion};
use crate::view::models::Loaded;
use crate::view::{Moment, ease, turn_between};

/// A move of more metres than this in one tick is a teleport, and is not smoothed.
const LONGEST_STEP: f32 = 1.5;
/// Seconds that a hit makes it glow.
const HIT_GLOW: f32 = 0.1;

pub struct Figure {
    /// At the last tick.
    feet: Vec3,
    facing: f32,
    was_on_still_ground: bool,
    /// How far it moved and turned in the last tick.
    moved: Vec3,
    turned: f32,
    /// Metres that it is drawn above its feet, to spread a stair's rise over time; the older first.
    lag: [f32; 2],
    /// The older first.
    motion: [Motion; 2],
}

impl Figure {
    pub fn new(actor: &Actor) -> Self {
        Self {
            feet: actor.feet,
            facing: actor.facing,
            was_on_still_ground: false,
            moved: Vec3::ZERO,
            turned: 0.0,
            lag: [0.0; 2],
            // One that is dead when first seen, as in a loaded game, fell long ago.
            motion: [Motion { since_death: (actor.hp <= 0.0).then_some(60.0), ..Motion::default() };
                2],
        }
    }

    pub fn advance(&mut self, actor: &Actor, body: Option<&Loaded>, tick: u64) {
        self.moved = Some(actor.feet - self.feet)
            .filter(|it| it.length() < LONGEST_STEP)
            .unwrap_or_default();
        self.turned = turn_between(self.facing, actor.facing);
        let is_on_still_ground = actor.ground == Some(0);
        let climbed =
            if is_on_still_ground && self.was_on_still_ground { self.moved.y } else { 0.0 };
        self.lag =
            [self.lag[1], ease(self.lag[1] - climbed, 0.0, 0.06).clamp(-STEP_HEIGHT, STEP_HEIGHT)];
        (self.feet, self.facing, self.was_on_still_ground) =
            (actor.feet, actor.facing, is_on_still_ground);

        let (Some(body), Some(definition)) = (body, &actor.definition) else { return };
        let last = self.motion[1];
        let velocity = ease(
            last.velocity,
            Quat::from_rotation_y(-actor.facing) * actor.velocity.with_y(0.0),
            0.08,
        );
        let next = Motion {
            velocity,
            cycles: last.cycles
                + TICK / animation::cycle_seconds(&body.model, definition, velocity),
            readiness: ease(last.readiness, f32::from(actor.weapon_ready), 0.1),
            crouch: ease(last.crouch, f32::from(actor.is_crouching), 0.07),
            down: ease(last.down, f32::from(actor.revival.is_some()), 0.2),
            twist: ease(last.twist, turn_between(actor.facing, actor.view.yaw), 0.04),
            pitch: ease(last.pitch, actor.view.pitch, 0.04),
            since_hurt: last.since_hurt.map(|it| it + TICK),
            since_blow: last.since_blow.map(|it| it + TICK),
            since_throw: last.since_throw.map(|it| it + TICK),
            scene: scene(actor, &body.model, tick),
            since_death: (actor.hp <= 0.0).then(|| last.since_death.map_or(0.0, |it| it + TICK)),
        };
        self.motion = [last, next];
    }

    /// Starts the clip for something that it has done or suffered.
    pub fn react(&mut self, event: &Event) {
        let motion = &mut self.motion[1];
        match event {
            Event::Damage { .. } => motion.since_hurt = Some(0.0),
            Event::Melee { .. } => motion.since_blow = Some(0.0),
            Event::Grenade { .. } => motion.since_throw = Some(0.0),
            _ => {}
        }
    }

    pub fn feet(&self, actor: &Actor, moment: Moment) -> Vec3 {
        actor.feet - self.moved * (1.0 - moment.blend)
            + Vec3::Y * self.lag[0].lerp(self.lag[1], moment.blend)
    }

    /// Where each node of its model is in the world.
    pub fn nodes(&self, actor: &Actor, model: &Model, moment: Moment) -> Vec<Mat4> {
        let Some(definition) = &actor.definition else {
            return model.place(&model.rest_pose(), Mat4::IDENTITY);
        };
        let motion = self.motion[0].lerp(self.motion[1], moment.blend);
        // Offset by id, so that a squad does not breathe in unison.
        let pose =
            animation::pose(model, definition, &motion, moment.now + actor.id.0 as f32 * 0.7);
        let facing = Quat::from_rotation_y(actor.facing - self.turned * (1.0 - moment.blend));
        let mut nodes = model.place(
            &pose,
            Mat4::from_scale_rotation_translation(
                Vec3::splat(definition.scale),
                facing,
                self.feet(actor, moment),
            ),
        );
        let is_empty_handed = actor.inventory.is_holstered || actor.inventory.current().is_none();
        if let Some(weapon) = model.node("weapon").filter(|_| is_empty_handed) {
            nodes[weapon] *= Mat4::from_scale(Vec3::splat(1e-4));
        }
        nodes
    }

    /// The glow of a fresh hit.
    pub fn highlight(&self) -> Vec3 {
        Vec3::new(0.9, 0.22, 0.04)
            * self.motion[1].since_hurt.map_or(0.0, |age| (1.0 - age / HIT_GLOW).max(0.0))
    }
}

/// The index of the clip that a script has it play, and the seconds since that began.
fn scene(actor: &Actor, model: &Model, tick: u64) -> Option<(usize, f32)> {
    let role = actor.role.as_ref()?;
    let clip = model.clips.iter().position(|it| Some(it.name()) == role.clip.as_deref())?;
    Some((clip, tick.saturating_sub(role.began?) as f32 * TICK))
}
