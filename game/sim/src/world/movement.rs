//! Moving every body by its command, and how a player runs, jumps and swims.

use ai::{EntityId, Locomotion};
use engine_core::Bounds;
use engine_core::physics::{BodySize, Moved, Probe, Scene};
use glam::Vec3;

use super::climbing::climb;
use super::walking::{round_open_door, walk_off_mesh, walk_on_mesh};
use super::{World, companions, crossing, flying, lifts};
use crate::actor::{Actor, ActorCommand, Button};
use crate::content::PlayerStats;
use crate::event::{Cue, Event};
use crate::time::TICK;

/// A landing faster than this, in m/s, is heard.
const HARD_LANDING: f32 = 4.0;
/// Seconds after running off an edge in which a jump still works.
const JUMP_GRACE: f32 = 0.1;

/// Moves every actor that has a command.
pub(super) fn run(world: &mut World) {
    let level = world.level.clone();
    let scene = super::scene(&level, &world.state, &world.state.offsets);
    lifts::clear_shafts(world);
    for index in 0..world.commands.len() {
        let (id, mut command) = world.commands[index];
        if command.is_late {
            continue;
        }
        lifts::ride(world, id, &mut command);
        crossing::begin(world, id, &mut command);
        move_actor(world, id, &command, &scene);
    }
}

/// Moves one actor. `scene` is the world's own, made once for all the actors.
fn move_actor(world: &mut World, id: EntityId, command: &ActorCommand, scene: &Scene) {
    let carried = crossing::advance(world, id);
    let Some(actor) = world.state.actors.get(&id) else { return };
    let gravity = world.level.content.bodies.gravity;
    let command = &ActorCommand {
        movement: command.movement * actor.boosted(|boost| boost.speed),
        ..*command
    };
    let moved = if let Some(moved) = carried {
        moved
    } else if !actor.is_player() {
        let wish =
            round_open_door(world, actor, clear_of_others(world, actor, command.movement), scene);
        let navigator =
            world.navigators.get(actor.standing).filter(|_| !command.buttons.has(Button::Drop));
        match actor.locomotion() {
            Locomotion::Walk => navigator
                .and_then(|navigator| walk_on_mesh(actor, wish, navigator, scene))
                .unwrap_or_else(|| walk_off_mesh(actor, wish, gravity, scene)),
            Locomotion::Fly => flying::fly(actor, wish, scene),
            _ => Moved { feet: actor.feet, velocity: Vec3::ZERO, ground: actor.ground },
        }
    } else {
        let Some(mut player) = world.state.actors.remove(&id) else { return };
        let moved = move_player(world, &mut player, command, scene);
        world.state.actors.insert(player);
        moved
    };

    let Some(actor) = world.state.actors.get_mut(&id) else { return };
    if let Some(cue) = step_cue(actor, &moved) {
        world.events.push(Event::Cue { who: id, cue, at: moved.feet });
    }
    actor.feet = moved.feet;
    actor.velocity = moved.velocity;
    actor.ground = moved.ground;
    actor.view = command.view;
}

/// Where a player's command takes them. It changes how they stand, but does not move them.
pub(super) fn move_player(
    world: &World,
    player: &mut Actor,
    command: &ActorCommand,
    scene: &Scene,
) -> Moved {
    if world.state.rules.noclip {
        let velocity = fly(command) * 2.0;
        return Moved { feet: player.feet + velocity * TICK, velocity, ground: None };
    }
    player.facing = command.view.yaw;
    let has_headroom = || scene.fits(player.standing, player.feet);
    player.is_crouching =
        command.buttons.has(Button::Duck) || player.is_crouching && !has_headroom();
    let stats = &world.level.content.player;
    player.weapon_ready = !player.inventory.is_holstered
        && command.movement.length() < stats.run_speed.midpoint(stats.sprint_speed);
    let velocity = climb(player, command, &world.level, scene).unwrap_or_else(|| {
        player_velocity(player, command, stats, world.level.content.bodies.gravity, scene)
    });
    let velocity = clear_of_others(world, player, velocity);
    scene.move_body(player.size(), player.feet, velocity, player.ground.is_some(), TICK)
}

/// Takes away whatever part of `velocity` would push a player and another actor into each
/// other. NPCs keep apart from each other by steering, and a player can always squeeze past a companion.
fn clear_of_others(world: &World, actor: &Actor, mut velocity: Vec3) -> Vec3 {
    if velocity == Vec3::ZERO {
        return velocity;
    }
    let npcs = actor.is_player().then(|| world.awake().filter(|other| !other.is_player()));
    // Players pass through each other, or one could hold a doorway against the rest.
    let others = world.players().filter(|_| !actor.is_player()).chain(npcs.into_iter().flatten());
    let is_solid = |other: &&Actor| {
        let (player, npc) = if actor.is_player() { (actor, *other) } else { (*other, actor) };
        !companions::is_companion_of(world, player, npc)
    };
    for other in others.filter(|other| other.bounds().touches(actor.bounds())).filter(is_solid) {
        let (toward, gap) = (other.feet - actor.feet).with_y(0.0).normalize_and_length();
        let is_touching = gap > 0.0 && gap < actor.standing.radius + other.standing.radius;
        if is_touching {
            velocity -= toward * velocity.dot(toward).max(0.0);
        }
    }
    velocity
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
    let is_aiming = player.inventory.current().is_some_and(|held| held.aim > 0.5);
    let wish = if is_aiming { wish.clamp_length_max(stats.aim_speed) } else { wish };
    let acceleration = if is_grounded {
        stats.acceleration
    } else if wish == Vec3::ZERO {
        // With no key held, a jump keeps its speed.
        0.0
    } else {
        stats.air_acceleration
    };
    // Nor does a key that is held the way of a throw make it fall short.
    let (way, speed) = wish.normalize_and_length();
    let carries = !is_grounded && speed > 0.99 * stats.run_speed;
    let wish = if carries { way * speed.max(player.velocity.dot(way)) } else { wish };
    let level = player.velocity.with_y(0.0).move_towards(wish, acceleration * TICK);

    player.airborne = if is_grounded { 0.0 } else { (player.airborne + TICK).min(JUMP_GRACE) };
    player.jump_spent &= wants_jump;
    if wants_jump && !player.jump_spent && player.airborne < JUMP_GRACE {
        player.jump_spent = true;
        player.airborne = JUMP_GRACE;
        return level.with_y(stats.jump_speed);
    }
    level.with_y(player.fall_speed(gravity))
}

/// The sound of a landing or a footstep, if this move makes one.
fn step_cue(actor: &mut Actor, moved: &Moved) -> Option<Cue> {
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
