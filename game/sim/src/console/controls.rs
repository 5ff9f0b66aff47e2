//! Turns held `+commands` and the view into the player's command for each tick.

use std::collections::BTreeSet;

use engine_core::units::Angles;
use glam::{Vec2, Vec3};

use super::route::Route;
use crate::{Actor, ActorCommand, Button, Buttons, World};

/// Just short of straight up or down, in radians.
const STEEPEST_PITCH: f32 = 1.55;

/// Each is held by `+name` until `-name`.
pub const HELD: &[(&str, &str)] = &[
    ("forward", "Runs forward."),
    ("back", "Runs backward."),
    ("moveleft", "Steps left."),
    ("moveright", "Steps right."),
    ("jump", "Jumps, or swims up."),
    ("duck", "Crouches, which is silent."),
    ("speed", "Sprints."),
    ("attack", "Fires."),
    ("aim", "Aims down the sights."),
    ("reload", "Reloads."),
    ("melee", "Strikes a blow. From behind, it silently kills one who is unaware."),
    ("grenade", "Throws a grenade."),
    ("use", "Revives a companion who is down."),
];

#[derive(Debug, Default)]
pub struct Controls {
    pub view: Angles,
    /// What is left of a `walkto`.
    pub route: Route,
    /// How far a gamepad's stick is pushed to the right and forward, up to 1.
    pub stick: Vec2,
    held: BTreeSet<&'static str>,
    /// Pressed since the last tick, so that a click between two ticks is not lost.
    tapped: BTreeSet<&'static str>,
}

impl Controls {
    pub fn hold(&mut self, name: &'static str, held: bool) {
        if held {
            self.held.insert(name);
            self.tapped.insert(name);
        } else {
            self.held.remove(name);
        }
    }

    /// Those pressed and let go since the last tick, which have yet to take effect.
    pub fn taps(&self) -> Vec<String> {
        self.tapped.difference(&self.held).map(|name| name.to_string()).collect()
    }

    pub fn set_taps(&mut self, taps: &[String]) {
        self.tapped =
            HELD.iter().map(|it| it.0).filter(|name| taps.iter().any(|it| it == name)).collect();
    }

    pub fn look(&mut self, view: Angles) {
        let pitch = view.pitch.clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
        self.view = Angles { pitch, yaw: view.yaw.rem_euclid(std::f32::consts::TAU) };
    }

    pub fn command(&mut self, player: &Actor, world: &World) -> ActorCommand {
        let tapped = std::mem::take(&mut self.tapped);
        let is_on = |name: &str| self.held.contains(name) || tapped.contains(name);
        let axis = |more, less| f32::from(is_on(more)) - f32::from(is_on(less));
        let push = Vec2::new(axis("moveright", "moveleft"), axis("forward", "back")) + self.stick;
        let steered = self.view.level().forward() * push.y + self.view.right() * push.x;
        if steered != Vec3::ZERO {
            self.route.clear();
        }
        let (led, ride) = self.route.follow(player, world);
        if led != Vec3::ZERO {
            self.view = Angles::looking_along(led);
        }

        let buttons = [
            ("jump", Button::Jump),
            ("duck", Button::Duck),
            ("attack", Button::Attack),
            ("reload", Button::Reload),
            ("melee", Button::Melee),
            ("grenade", Button::Grenade),
            ("use", Button::Use),
            ("aim", Button::Aim),
        ];
        let stats = &world.level().content.player;
        ActorCommand {
            movement: (steered + led).clamp_length_max(1.0)
                * if is_on("speed") { stats.sprint_speed } else { stats.run_speed },
            ride,
            view: self.view,
            buttons: buttons
                .into_iter()
                .fold(Buttons::default(), |all, (name, button)| all.with(button, is_on(name))),
        }
    }
}
