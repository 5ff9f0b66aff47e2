//! Turns held `+commands` and the view into the player's command for each tick.

use std::collections::BTreeSet;

use engine_core::units::Angles;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::route::Route;
use crate::actor::{Actor, ActorCommand, Button, ButtonInfo, Buttons, Order, WeaponChoice};
use crate::world::{SharedTick, World};

/// The steepest view, just short of straight up or down, in radians.
const MAX_PITCH: f32 = 1.55;

const fn button(name: &'static str, help: &'static str) -> ButtonInfo {
    ButtonInfo { name, help, key: None }
}

pub const BUILT_IN_BUTTONS: &[ButtonInfo] = &[
    button("forward", "Runs forward."),
    button("back", "Runs backward."),
    button("moveleft", "Steps left."),
    button("moveright", "Steps right."),
    button("jump", "Jumps, or swims up."),
    button("duck", "Crouches, which is silent."),
    button("speed", "Sprints."),
    button("attack", "Fires."),
    button("aim", "Aims down the sights."),
    button("reload", "Reloads."),
    button("melee", "Strikes a blow. From behind, it silently kills one who is unaware."),
    button("grenade", "Throws a grenade."),
    button("nextgrenade", "Chooses the next kind of grenade."),
    button("use", "Uses what is under the crosshair, or revives a friend who is down."),
];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Controls {
    pub view: Angles,
    /// What is left of a `walkto`.
    pub route: Route,
    /// How far a gamepad's stick is pushed to the right and forward, up to 1.
    pub stick: Vec2,
    /// What has been chosen and ordered since the last tick.
    pub weapon: Option<WeaponChoice>,
    pub order: Option<Order>,
    pub torch: Option<bool>,
    /// In a shared game: what everyone does in the coming tick, in place of all the rest.
    pub shared: Option<SharedTick>,
    held: BTreeSet<String>,
    /// The buttons pressed since the last tick, so that a click between two ticks is not lost.
    tapped: BTreeSet<String>,
}

impl Controls {
    pub fn hold(&mut self, name: &str, held: bool) {
        if held {
            self.held.insert(name.to_owned());
            self.tapped.insert(name.to_owned());
        } else {
            self.held.remove(name);
        }
    }

    /// The buttons pressed and let go since the last tick, which have yet to take effect.
    pub fn taps(&self) -> Vec<String> {
        self.tapped.difference(&self.held).cloned().collect()
    }

    pub fn set_taps(&mut self, taps: &[String]) {
        self.tapped = taps.iter().cloned().collect();
    }

    pub fn is_held(&self, name: &str) -> bool {
        self.held.contains(name)
    }

    /// Whether every number is finite, as one from a damaged file might not be.
    pub fn is_valid(&self) -> bool {
        (self.view.forward().length() + self.stick.length()).is_finite()
            && self.route.0.iter().all(|corner| corner.is_finite())
    }

    pub fn look(&mut self, view: Angles) {
        self.view = clamp_view(view);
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
            ("nextgrenade", Button::NextGrenade),
            ("use", Button::Use),
            ("aim", Button::Aim),
        ];
        let mut held = Buttons::default();
        for (name, button) in buttons {
            held = held.with(button, is_on(name));
        }
        for (index, button) in world.gameplay.buttons.iter().enumerate() {
            held = held.with_added(index, is_on(button.name));
        }
        let stats = &world.level().content.player;
        ActorCommand {
            movement: (steered + led).clamp_length_max(1.0)
                * if is_on("speed") { stats.sprint_speed } else { stats.run_speed },
            ride,
            view: self.view,
            buttons: held,
            weapon: self.weapon.take(),
            order: self.order.take(),
            torch: self.torch.take(),
            ..ActorCommand::default()
        }
    }
}

/// Clamps a view's pitch, and wraps its yaw.
pub fn clamp_view(view: Angles) -> Angles {
    let pitch = view.pitch.clamp(-MAX_PITCH, MAX_PITCH);
    Angles { pitch, yaw: view.yaw.rem_euclid(std::f32::consts::TAU) }
}
