//! Where the game meets the `ai` crate.

use ai::{Body, EntityId, Hit, Host, Output, Path};
use engine_core::nav::Navigator;
use engine_core::physics::{Probe, Scene};
use engine_core::units::Angles;
use glam::Vec3;

use super::scene;
use crate::{ActorCommand, Button, Buttons, Event, TICK, World};

pub struct LevelHost<'a> {
    pub scene: Scene<'a>,
    pub navigator: Option<&'a Navigator>,
}

impl Host for LevelHost<'_> {
    fn is_sight_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.scene.is_clear(from, to, Probe::Sight)
    }

    fn is_shot_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.scene.is_clear(from, to, Probe::Bullet)
    }

    fn is_muffled(&self, noise: Vec3, listener: Vec3) -> bool {
        !self.is_shot_clear(noise, listener)
    }

    fn first_hit(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let hit = self.scene.ray(from, to, Probe::Movement)?;
        Some(Hit::new(hit.point, hit.normal))
    }

    fn find_path(&self, _: &Body, from: Vec3, to: Vec3) -> Option<Path> {
        let found = self.navigator?.path(from, to)?;
        let mut path = Path::new(found.corners, found.reaches_goal);
        path.drops = found.drops;
        Some(path)
    }
}

impl World {
    /// Lets the NPCs decide, and turns their wishes into the commands that players give.
    pub(super) fn think(&mut self) -> Vec<(EntityId, ActorCommand)> {
        if self.state.rules.ai.disabled {
            let npcs = self.state.actors.values_mut().filter(|it| !it.is_player());
            npcs.for_each(|npc| npc.velocity = Vec3::ZERO);
        }
        let (bodies, scene) = (self.bodies(), scene(&self.level, &self.state.offsets));
        let host = LevelHost { scene, navigator: self.navigator.as_ref() };
        let output = self.ai.tick(&host, &bodies, TICK);
        self.carry_out(output)
    }

    /// Passes on the events, does the actions, and returns the commands.
    pub(super) fn carry_out(&mut self, output: Output) -> Vec<(EntityId, ActorCommand)> {
        self.events.extend(output.events.into_iter().filter_map(|(who, it)| translate(who, it)));
        for (who, action) in output.actions {
            if let (Err(cause), Some(actor)) = (self.act(who, action), self.actor(who)) {
                self.events.push(Event::Error(format!("{}: {cause}", actor.name)));
            }
        }
        let command = |(id, wish): (EntityId, ai::Command)| {
            let actor = self.state.actors.get_mut(&id)?;
            actor.facing = Angles::looking_along(wish.facing).yaw;
            actor.weapon_ready = wish.weapon_ready;
            let buttons = Buttons::default()
                .with(Button::Attack, wish.fire && !actor.inventory.is_holstered)
                .with(Button::Drop, wish.is_dropping);
            let view = Angles::looking_along(wish.look);
            Some((id, ActorCommand { movement: wish.velocity, view, buttons }))
        };
        output.commands.into_iter().filter_map(command).collect()
    }
}

fn translate(who: EntityId, event: ai::Event) -> Option<Event> {
    Some(match event {
        ai::Event::StateChanged { from, to, why, .. } => Event::State { who, from, to, why },
        ai::Event::Bark {
            category, text, audio, caption_duration: seconds, interrupts, ..
        } => Event::Bark { who, category, text, audio, seconds, interrupts },
        ai::Event::Error(error) => Event::Error(error.to_string()),
        _ => return None,
    })
}
