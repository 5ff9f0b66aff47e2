//! Letting the NPCs think, and carrying out what comes of it.

use ai::EntityId;
use engine_core::units::Angles;
use glam::Vec3;

use super::host::LevelHost;
use super::props::Message;
use super::{LiveCloud, World, outputs, props, spawn};
use crate::actor::{ActorCommand, Button, Buttons};
use crate::event::Event;
use crate::time::TICK;

/// Lets the NPCs decide, and puts their commands before the players'.
pub(super) fn think(world: &mut World) {
    world.bodies.update(world.state.actors.values(), &world.level.content);
    let awake = world.bodies.all.len();
    let bodies = &mut world.bodies.all;
    if world.state.rules.ai.disabled {
        for npc in world.state.actors.values_mut().filter(|actor| !actor.is_player()) {
            npc.velocity = Vec3::ZERO;
        }
    } else {
        for id in std::mem::take(&mut world.state.changed_sleepers) {
            if let Some(sleeper) = world.state.sleepers.get(&id) {
                bodies.push(sleeper.body(&world.level.content));
            }
        }
    }
    let live =
        world.state.grenades.iter().filter_map(|grenade| grenade.danger(&world.level.content));
    for (flight, kind) in live.chain(world.state.clouds.iter().filter_map(LiveCloud::danger)) {
        world.ai.show_grenade(flight, kind);
    }
    let host = LevelHost::new(&world.level, &world.state, &world.navigators);
    let output = world.ai.tick(&host, bodies, TICK);
    bodies.truncate(awake);
    let commands = apply_output(world, output);
    world.commands.splice(..0, commands);
}

/// Passes on the events, does the actions, and returns the commands.
pub(super) fn apply_output(world: &mut World, output: ai::Output) -> Vec<(EntityId, ActorCommand)> {
    for (who, event) in output.events {
        handle_event(world, who, event);
    }
    for tag in output.messages {
        match tag.as_str() {
            "combat.started" => world.state.is_in_combat = true,
            "combat.ended" => world.state.is_in_combat = false,
            "alarm" => world.state.score.alarms = world.state.score.alarms.saturating_add(1),
            _ => {}
        }
        world.events.push(Event::Message(tag));
    }
    for spawn in &output.spawns {
        spawn::spawn_reinforcement(world, spawn);
    }
    for (who, action) in output.actions {
        if let Err(cause) = world.act(who, action)
            && let Some(actor) = world.actor(who)
        {
            world.events.push(Event::Error(format!("{}: {cause}", actor.name)));
        }
    }
    let mut commands = Vec::with_capacity(output.commands.len());
    for (id, wish) in output.commands {
        if let Some(command) = command_of_npc(world, id, wish) {
            commands.push((id, command));
        }
    }
    commands
}

fn command_of_npc(world: &mut World, id: EntityId, wish: ai::Command) -> Option<ActorCommand> {
    let actor = world.state.actors.get_mut(&id)?;
    actor.role.take_if(|role| role.ends.is_some_and(|end| world.state.tick >= end));
    actor.facing = Angles::looking_along(wish.facing).yaw;
    actor.weapon_ready = wish.weapon_ready;
    actor.shows_aim = wish.shows_aim;
    actor.has_torch_on = wish.torch;
    actor.is_crouching = wish.crouch || actor.revival.is_some();
    let buttons = Buttons::default()
        .with(Button::Attack, wish.fire && !actor.inventory.is_holstered)
        .with(Button::Drop, wish.is_dropping || wish.ride.is_some());
    Some(ActorCommand {
        movement: wish.velocity,
        view: Angles::looking_along(wish.look),
        buttons,
        ride: wish.ride,
        ..ActorCommand::default()
    })
}

/// Turns an event of the AI into the world's events and outputs.
fn handle_event(world: &mut World, who: EntityId, event: ai::Event) {
    use ai::Event::*;
    match event {
        StateChanged { from, to, why, .. } => {
            world.events.push(Event::State { who, from, to, why })
        }
        Bark { category, text, audio, caption_duration: seconds, interrupts, .. } => {
            world.events.push(Event::Bark { who, category, text, audio, seconds, interrupts });
        }
        Found(hostile) => {
            outputs::fire_npc_output(world, who, "OnFoundEnemy", Some(hostile));
            if world.is_player(Some(hostile)) {
                outputs::fire_npc_output(world, who, "OnFoundPlayer", Some(hostile));
            }
        }
        Slept { is_change, .. } => put_to_sleep(world, who, is_change),
        Woke => {
            if let Some(actor) = world.state.sleepers.remove(&who) {
                world.state.actors.insert(actor);
            }
            world.state.sleeping_riders.remove(&who);
            world.events.push(Event::Wake { who });
            outputs::fire_npc_output(world, who, "OnWake", None);
        }
        Output(name) => {
            let target =
                world.ai.status(who).and_then(|status| Some(status.threats.first()?.entity));
            outputs::fire_npc_output(world, who, &name, target);
        }
        Reached(corner) => world.pass_corner(&corner, Some(who)),
        ScriptBegan => {
            let tick = world.state.tick;
            let Some(role) = world.actor_mut(who).and_then(|actor| actor.role.as_mut()) else {
                return;
            };
            let sequence = role.sequence;
            role.began = Some(tick);
            props::fire_later(&mut world.state, sequence, "OnBegin", Some(who));
        }
        ScriptEnded { is_complete, .. } => end_role(world, who, is_complete),
        WaveStarted => props::fire_later(&mut world.state, who, "OnWaveStart", None),
        WaveEnded => props::fire_later(&mut world.state, who, "OnWaveEnd", None),
        EncounterCompleted => props::fire_later(&mut world.state, who, "OnComplete", None),
        Notified(_) => world.state.messages.push(Message::Trigger(who)),
        Error(error) => world.events.push(Event::Error(error.to_string())),
        _ => {}
    }
}

fn put_to_sleep(world: &mut World, who: EntityId, is_change: bool) {
    let Some(mut actor) = world.state.actors.remove(&who) else { return };
    if let Some(end) = actor.crossing.take().and_then(|crossing| crossing.points.first().copied()) {
        actor.feet = end;
        actor.ground = None;
    }
    // Nothing moves a sleeper, so it must not be left in the air.
    if actor.ground.is_none() && actor.locomotion() == ai::Locomotion::Walk {
        actor.feet = world.settle(actor.standing, actor.feet);
        world.state.changed_sleepers.insert(who);
    }
    actor.velocity = Vec3::ZERO;
    if actor.ground.is_some_and(|part| part != 0) {
        world.state.sleeping_riders.insert(who);
    }
    world.state.sleepers.insert(who, actor);
    if is_change {
        world.events.push(Event::Sleep { who });
        outputs::fire_npc_output(world, who, "OnSleep", None);
    }
}

pub(super) fn end_role(world: &mut World, who: EntityId, is_complete: bool) {
    if let Some(role) = world.actor_mut(who).and_then(|actor| actor.role.take()) {
        let output = if is_complete { "OnEnd" } else { "OnCancel" };
        props::fire_later(&mut world.state, role.sequence, output, Some(who));
    }
}
