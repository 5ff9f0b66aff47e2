//! How bodies move: players by collision, NPCs over the navigation mesh.

use ai::EntityId;
use engine_core::Bounds;
use engine_core::nav::Navigator;
use engine_core::physics::{BodySize, Moved, Probe, STEP_HEIGHT, Scene};
use glam::Vec3;

use super::World;
use super::climbing::climb;
use crate::actor::{Actor, ActorCommand, Button};
use crate::content::PlayerStats;
use crate::event::{Cue, Event};
use crate::time::TICK;

/// In m/s.
const TERMINAL_SPEED: f32 = 50.0;
/// A landing faster than this, in m/s, is heard.
const HARD_LANDING: f32 = 4.0;
/// How far to each side an NPC that is caught on a corner looks for a way on, in metres.
const SLIPS: [f32; 3] = [0.1, 0.25, 0.45];
/// Seconds after running off an edge in which a jump still works.
const JUMP_GRACE: f32 = 0.1;

impl World {
    pub(super) fn move_actors(&mut self) {
        let level = self.level.clone();
        let scene = super::scene(&level, &self.state.offsets);
        for index in 0..self.commands.len() {
            let (id, mut command) = self.commands[index];
            self.ride(id, &mut command);
            self.move_actor(id, &command, &scene);
        }
    }

    /// `scene` is the world's own, which is made once for all who move.
    fn move_actor(&mut self, id: EntityId, command: &ActorCommand, scene: &Scene) {
        let Some(actor) = self.state.actors.get(&id) else { return };
        let gravity = self.level.content.bodies.gravity;
        let moved = if !actor.is_player() {
            let wish = self.clear_of_others(actor, command.movement);
            let on_mesh = self
                .navigators
                .get(actor.standing)
                .filter(|_| !command.buttons.has(Button::Drop))
                .and_then(|it| walk_on_mesh(actor, wish, it, scene));
            on_mesh.unwrap_or_else(|| walk_off_mesh(actor, wish, gravity, scene))
        } else if self.state.rules.noclip {
            let velocity = fly(command) * 2.0;
            Moved { feet: actor.feet + velocity * TICK, velocity, ground: None }
        } else {
            let Some(mut player) = self.state.actors.remove(&id) else { return };
            player.facing = command.view.yaw;
            let has_headroom = || !scene.overlaps(player.standing.at(player.feet), Probe::Movement);
            player.is_crouching =
                command.buttons.has(Button::Duck) || player.is_crouching && !has_headroom();
            let stats = &self.level.content.player;
            let velocity = climb(&player, command, &self.level, scene)
                .unwrap_or_else(|| player_velocity(&mut player, command, stats, gravity, scene));
            let velocity = self.clear_of_others(&player, velocity);
            let player = self.state.actors.insert(player);
            scene.move_body(player.size(), player.feet, velocity, player.ground.is_some(), TICK)
        };

        let Some(actor) = self.state.actors.get_mut(&id) else { return };
        let cue = footfall(actor, &moved);
        self.events.extend(cue.map(|cue| Event::Cue { who: id, cue, at: moved.feet }));
        (actor.feet, actor.velocity, actor.ground) = (moved.feet, moved.velocity, moved.ground);
        actor.view = command.view;
    }

    /// Takes away whatever part of `velocity` would push a player and another actor into each
    /// other. NPCs keep apart from each other by steering, and a player can always squeeze past a companion.
    fn clear_of_others(&self, actor: &Actor, velocity: Vec3) -> Vec3 {
        if velocity == Vec3::ZERO {
            return velocity;
        }
        let npcs = actor.is_player().then(|| self.awake().filter(|it| !it.is_player()));
        let others = self.players().chain(npcs.into_iter().flatten());
        let is_solid = |other: &&Actor| {
            let (player, npc) = if actor.is_player() { (actor, *other) } else { (*other, actor) };
            !self.is_companion_of(player, npc)
        };
        others.filter(|other| other.bounds().touches(actor.bounds())).filter(is_solid).fold(
            velocity,
            |velocity, other| {
                let (toward, gap) = (other.feet - actor.feet).with_y(0.0).normalize_and_length();
                let is_touching = gap > 0.0 && gap < actor.standing.radius + other.standing.radius;
                if is_touching {
                    velocity - toward * velocity.dot(toward).max(0.0)
                } else {
                    velocity
                }
            },
        )
    }
}

fn fall(actor: &Actor, gravity: f32) -> f32 {
    if actor.ground.is_some() {
        0.0
    } else {
        (actor.velocity.y - gravity * TICK).max(-TERMINAL_SPEED)
    }
}

/// The command's movement, tilted up or down with the view.
fn fly(command: &ActorCommand) -> Vec3 {
    let level = command.view.level().forward();
    command.movement + (command.view.forward() - level) * command.movement.dot(level)
}

/// Whether a body is deep enough in a liquid to swim.
pub fn is_afloat(scene: &Scene, size: BodySize, feet: Vec3) -> bool {
    is_wet(scene, feet + Vec3::Y * (size.height * 0.6))
}

fn is_wet(scene: &Scene, point: Vec3) -> bool {
    scene.overlaps(Bounds::around([point]).grown(Vec3::splat(0.01)), Probe::Liquid)
}

fn player_velocity(
    player: &mut Actor,
    command: &ActorCommand,
    stats: &PlayerStats,
    gravity: f32,
    scene: &Scene,
) -> Vec3 {
    let wants_jump = command.buttons.has(Button::Jump);
    if is_afloat(scene, player.size(), player.feet) {
        let lift = if wants_jump { stats.swim_speed } else { -0.5 };
        let wish = fly(command).clamp_length_max(stats.swim_speed) + Vec3::Y * lift;
        // At the surface, a swimmer can leap out as if from the ground.
        let can_leap = wants_jump
            && !is_wet(scene, player.feet + Vec3::Y * player.size().height * 0.7)
            && command.movement != Vec3::ZERO;
        let velocity = player.velocity.move_towards(wish, 2.0 * stats.air_acceleration * TICK);
        return if can_leap { velocity.with_y(stats.jump_speed * 1.2) } else { velocity };
    }

    let is_grounded = player.ground.is_some();
    let wish = command.movement.with_y(0.0);
    let wish = if player.is_crouching { wish.clamp_length_max(stats.crouch_speed) } else { wish };
    let is_aiming = player.inventory.current().is_some_and(|it| it.aim > 0.5);
    let wish = if is_aiming { wish.clamp_length_max(stats.aim_speed) } else { wish };
    let acceleration = match is_grounded {
        true => stats.acceleration,
        // With no key held, a jump keeps its speed.
        false if wish == Vec3::ZERO => 0.0,
        false => stats.air_acceleration,
    };
    // Nor does a key that is held the way of a throw make it fall short.
    let (way, speed) = wish.normalize_and_length();
    let carries = !is_grounded && speed > 0.99 * stats.run_speed;
    let wish = if carries { way * speed.max(player.velocity.dot(way)) } else { wish };
    let level = player.velocity.with_y(0.0).move_towards(wish, acceleration * TICK);

    player.airborne = if is_grounded { 0.0 } else { (player.airborne + TICK).min(JUMP_GRACE) };
    player.jump_spent &= wants_jump;
    if wants_jump && !player.jump_spent && player.airborne < JUMP_GRACE {
        (player.jump_spent, player.airborne) = (true, JUMP_GRACE);
        return level.with_y(stats.jump_speed);
    }
    level.with_y(fall(player, gravity))
}

/// A step over the mesh; `None` if the NPC is not on it.
fn walk_on_mesh(npc: &Actor, wish: Vec3, navigator: &Navigator, scene: &Scene) -> Option<Moved> {
    let stay = Moved { feet: npc.feet, velocity: Vec3::ZERO, ground: npc.ground };
    if npc.ground? != 0 {
        return None;
    } else if wish == Vec3::ZERO {
        return Some(stay);
    }
    let [start, end] = navigator.step(npc.feet, npc.feet + wish * TICK)?;
    let off_mesh = start - npc.feet;
    if off_mesh.with_y(0.0).length() > 0.05 || off_mesh.y.abs() > STEP_HEIGHT + 0.2 {
        return None;
    }
    // The mesh only roughly follows the floor.
    let reach = Vec3::Y * (STEP_HEIGHT + 0.2);
    let floor =
        scene.ray(end + reach, end - reach, Probe::Movement).filter(|hit| hit.distance > 0.0);
    let feet = floor.map_or(end, |hit| end.with_y(hit.point.y));

    // The mesh runs through doors, so against one the NPC is moved by collision instead.
    let above_steps = Bounds { min: npc.size().at(feet).min + reach, ..npc.size().at(feet) };
    if scene.overlaps_a_mover(above_steps, Probe::Movement) {
        return None;
    }
    Some(Moved { feet, velocity: (feet - npc.feet).with_y(0.0) / TICK, ground: Some(0) })
}

/// A step by collision. The mesh knows nothing of the lip that an open door leaves, so one that is caught on
/// a corner slips sideways past it.
fn walk_off_mesh(npc: &Actor, wish: Vec3, gravity: f32, scene: &Scene) -> Moved {
    let step = |wish: Vec3| {
        scene.move_body(
            npc.standing,
            npc.feet,
            wish.with_y(fall(npc, gravity)),
            npc.ground.is_some(),
            TICK,
        )
    };
    let (moved, (ahead, speed)) = (step(wish), wish.normalize_and_length());
    if speed < 0.1 || (moved.feet - npc.feet).dot(ahead) > speed * TICK / 3.0 {
        return moved;
    }
    let is_way_on = |aside: &Vec3| {
        let probe = npc.standing.at(npc.feet + *aside + ahead * SLIPS[0] + Vec3::Y * 0.05);
        !scene.overlaps(probe, Probe::Movement)
    };
    let mut sides =
        SLIPS.into_iter().flat_map(|far| [far, -far].map(|it| ahead.cross(Vec3::Y) * it));
    sides.find(is_way_on).map_or(moved, |aside| step(aside.normalize() * speed))
}

fn footfall(actor: &mut Actor, moved: &Moved) -> Option<Cue> {
    moved.ground?;
    if actor.velocity.y < -HARD_LANDING {
        return Some(Cue::Landing);
    }
    let speed = moved.velocity.length();
    actor.stride += speed * TICK;
    // Steps lengthen with speed.
    let is_due = actor.stride > 0.45 + speed * 0.25;
    if is_due {
        actor.stride = 0.0;
    }
    (is_due && !actor.is_crouching).then_some(Cue::Footstep)
}
