//! Letting the NPCs think, and carrying out what comes of it.

use ai::{EntityId, Output};
use engine_core::units::Angles;
use glam::Vec3;

use super::World;
use super::host::LevelHost;
use super::props::Message;
use crate::actor::{ActorCommand, Button, Buttons};
use crate::event::Event;
use crate::time::TICK;

impl World {
    /// Lets the NPCs decide, and turns their wishes into the commands that players give.
    pub(super) fn think(&mut self) -> Vec<(EntityId, ActorCommand)> {
        self.bodies.update(self.state.actors.values(), &self.level.content);
        let (awake, bodies) = (self.bodies.all.len(), &mut self.bodies.all);
        if self.state.rules.ai.disabled {
            let npcs = self.state.actors.values_mut().filter(|it| !it.is_player());
            npcs.for_each(|npc| npc.velocity = Vec3::ZERO);
        } else {
            let stirred = std::mem::take(&mut self.state.stirred);
            bodies.extend(
                stirred
                    .iter()
                    .filter_map(|id| self.state.sleepers.get(id))
                    .map(|it| it.body(&self.level.content)),
            );
        }
        for grenade in &self.state.grenades {
            self.ai.show_grenade(grenade.flight, self.level.content.grenade.kind());
        }
        let host = LevelHost::new(&self.level, &self.state.offsets, &self.navigators);
        let output = self.ai.tick(&host, bodies, TICK);
        bodies.truncate(awake);
        self.carry_out(output)
    }

    /// Passes on the events, does the actions, and returns the commands.
    pub(super) fn carry_out(&mut self, output: Output) -> Vec<(EntityId, ActorCommand)> {
        output.events.into_iter().for_each(|(who, event)| self.pass_on(who, event));
        for tag in output.messages {
            self.state.is_in_combat =
                tag == "combat.started" || self.state.is_in_combat && tag != "combat.ended";
            self.state.score.alarms =
                self.state.score.alarms.saturating_add((tag == "alarm").into());
            self.events.push(Event::Message(tag));
        }
        output.spawns.iter().for_each(|spawn| self.spawn_recruit(spawn));
        for (who, action) in output.actions {
            if let (Err(cause), Some(actor)) = (self.act(who, action), self.actor(who)) {
                self.events.push(Event::Error(format!("{}: {cause}", actor.name)));
            }
        }
        output
            .commands
            .into_iter()
            .filter_map(|(id, wish)| Some((id, self.command_of_npc(id, wish)?)))
            .collect()
    }

    fn command_of_npc(&mut self, id: EntityId, wish: ai::Command) -> Option<ActorCommand> {
        let actor = self.state.actors.get_mut(&id)?;
        actor.facing = Angles::looking_along(wish.facing).yaw;
        (actor.weapon_ready, actor.shows_aim) = (wish.weapon_ready, wish.shows_aim);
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

    fn pass_on(&mut self, who: EntityId, event: ai::Event) {
        use ai::Event::*;
        match event {
            StateChanged { from, to, why, .. } => {
                self.events.push(Event::State { who, from, to, why })
            }
            Bark { category, text, audio, caption_duration: seconds, interrupts, .. } => {
                self.events.push(Event::Bark { who, category, text, audio, seconds, interrupts });
            }
            Found(hostile) => {
                self.fire_actors(who, "OnFoundEnemy", Some(hostile));
                if self.is_player(Some(hostile)) {
                    self.fire_actors(who, "OnFoundPlayer", Some(hostile));
                }
            }
            Slept { is_change, .. } => self.put_to_sleep(who, is_change),
            Woke => {
                self.state.sleepers.remove(&who).map(|it| self.state.actors.insert(it));
                self.state.sleeping_riders.remove(&who);
                self.events.push(Event::Wake { who });
                self.fire_actors(who, "OnWake", None);
            }
            Reached(corner) => self.pass_corner(&corner, Some(who)),
            ScriptBegan => {
                let tick = self.state.tick;
                let Some(role) = self.actor_mut(who).and_then(|it| it.role.as_mut()) else {
                    return;
                };
                let sequence = role.sequence;
                role.began = Some(tick);
                self.fire_later(sequence, "OnBegin", Some(who));
            }
            ScriptEnded { is_complete, .. } => self.end_role(who, is_complete),
            WaveStarted => self.fire_later(who, "OnWaveStart", None),
            WaveEnded => self.fire_later(who, "OnWaveEnd", None),
            EncounterCompleted => self.fire_later(who, "OnComplete", None),
            Notified(_) => self.state.messages.push(Message::Trigger(who)),
            Error(error) => self.events.push(Event::Error(error.to_string())),
            _ => {}
        }
    }

    fn put_to_sleep(&mut self, who: EntityId, is_change: bool) {
        let Some(mut actor) = self.state.actors.remove(&who) else { return };
        // Nothing moves a sleeper, so it must not be left in the air.
        if actor.ground.is_none() {
            actor.feet = self.settle(actor.standing, actor.feet);
            self.state.stirred.insert(who);
        }
        actor.velocity = Vec3::ZERO;
        self.state.sleeping_riders.extend(actor.ground.filter(|part| *part != 0).map(|_| who));
        self.state.sleepers.insert(who, actor);
        if is_change {
            self.events.push(Event::Sleep { who });
            self.fire_actors(who, "OnSleep", None);
        }
    }

    pub(super) fn end_role(&mut self, who: EntityId, is_complete: bool) {
        if let Some(role) = self.actor_mut(who).and_then(|it| it.role.take()) {
            self.fire_later(
                role.sequence,
                if is_complete { "OnEnd" } else { "OnCancel" },
                Some(who),
            );
        }
    }
}
