//! Turns held `+commands` and the view into the player's command for each tick.

use std::collections::BTreeSet;

use engine_core::units::Angles;
use glam::Vec3;

use crate::{Actor, ActorCommand, Button, Buttons, World};

/// In m/s.
const RUN_SPEED: f32 = 5.5;
const SPRINT_SPEED: f32 = 8.0;
/// Just short of straight up or down, in radians.
const STEEPEST_PITCH: f32 = 1.55;
/// A corner of a `walkto` this near, in metres, has been reached.
const CORNER_REACH: f32 = 0.3;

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
    ("reload", "Reloads."),
    ("melee", "Strikes a blow."),
    ("grenade", "Throws a grenade."),
    ("use", "Revives a companion who is down."),
];

#[derive(Debug, Default)]
pub struct Controls {
    pub view: Angles,
    /// The corners left of a `walkto`, the nearest last.
    pub route: Vec<Vec3>,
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

    /// The two landings, if a `walkto` has come to a lift.
    fn ride(&mut self, player: &Actor, world: &World) -> Option<[Vec3; 2]> {
        let [.., to, from] = self.route[..] else { return None };
        let is_at = |end: Vec3| end.distance(player.feet) < 2.0 * CORNER_REACH;
        world.navigator()?.ride(from, to).filter(|_| player.is_riding || is_at(from))?;
        if is_at(to) {
            self.route.truncate(self.route.len() - 2);
        }
        Some([from, to]).filter(|_| !is_at(to))
    }

    pub fn command(&mut self, player: &Actor, world: &World) -> ActorCommand {
        let mut ride = self.ride(player, world);
        let tapped = std::mem::take(&mut self.tapped);
        let is_on = |name: &str| self.held.contains(name) || tapped.contains(name);
        let axis = |more, less| f32::from(is_on(more)) - f32::from(is_on(less));
        let mut direction = self.view.level().forward() * axis("forward", "back")
            + self.view.right() * axis("moveright", "moveleft");

        let to_corner = |corner: &Vec3| (*corner - player.feet).with_y(0.0);
        if direction != Vec3::ZERO {
            self.route.clear();
            (direction, ride) = (direction.normalize(), None);
        } else if let Some(corner) = self.route.last().filter(|_| ride.is_none()) {
            direction = to_corner(corner).normalize_or_zero();
            self.view =
                if direction == Vec3::ZERO { self.view } else { Angles::looking_along(direction) };
            self.route.pop_if(|it| to_corner(it).length() < CORNER_REACH);
        }

        let buttons = [
            ("jump", Button::Jump),
            ("duck", Button::Duck),
            ("attack", Button::Attack),
            ("reload", Button::Reload),
            ("melee", Button::Melee),
            ("grenade", Button::Grenade),
            ("use", Button::Use),
        ];
        ActorCommand {
            movement: direction * if is_on("speed") { SPRINT_SPEED } else { RUN_SPEED },
            ride,
            view: self.view,
            buttons: buttons
                .into_iter()
                .fold(Buttons::default(), |all, (name, button)| all.with(button, is_on(name))),
        }
    }
}
