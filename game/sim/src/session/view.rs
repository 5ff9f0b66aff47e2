//! The mouse and the sticks, which turn the player, or else the free camera.

use engine_core::units::Angles;
use glam::{Vec2, Vec3};

use super::Session;
use super::timeline::RecordedInput;
use crate::input::clamp_view;

/// A stick tilts the view at this share of the rate at which it turns it.
const PAD_PITCH: f32 = 0.7;
/// The free camera's speed, in m/s.
const FLYING_SPEED: f32 = 8.0;

impl Session {
    /// Where the player is looking now, which is ahead of the last tick.
    pub fn view(&self) -> Angles {
        self.controls.view
    }

    /// The place and the view of the free camera, while it is on.
    pub fn free_camera(&self) -> Option<(Vec3, Angles)> {
        self.camera
    }

    /// The place and the view of the free camera, or else of the player.
    pub fn viewpoint(&self) -> Option<(Vec3, Angles)> {
        self.camera.or_else(|| Some((self.player()?.eye(), self.view())))
    }

    /// Moves the free camera for `seconds`, by a push to its right, upward and forward.
    pub fn fly(&mut self, push: Vec3, seconds: f32) {
        if let Some((position, view)) = &mut self.camera {
            let way = view.right() * push.x + Vec3::Y * push.y + view.forward() * push.z;
            *position += way * FLYING_SPEED * seconds;
        }
    }

    /// Turns the view by counts of the mouse, to the right and down.
    pub fn turn(&mut self, right: f32, down: f32) {
        self.turn_by_degrees(right * self.cvars.sensitivity, down * self.cvars.sensitivity);
    }

    /// Takes a gamepad's sticks, each pushed right and forward by up to 1, for a frame of `seconds`.
    pub fn push_sticks(&mut self, movement: Vec2, look: Vec2, seconds: f32) {
        self.fly(Vec3::new(movement.x, 0.0, movement.y), seconds);
        let movement = if self.camera.is_some() { Vec2::ZERO } else { movement };
        if movement != self.controls.stick && !self.is_replaying() {
            self.controls.stick = movement;
            self.timeline.add(RecordedInput::Stick(movement));
        }
        // Squaring leaves most of the stick's travel for fine aim.
        let turn = look * look.length() * self.cvars.pad_sensitivity * seconds;
        self.turn_by_degrees(turn.x, -turn.y * PAD_PITCH);
    }

    fn turn_by_degrees(&mut self, right: f32, down: f32) {
        let down = if self.cvars.invert { -down } else { down };
        let turned = |view: Angles, zoom: f32| {
            let scale = 1_f32.to_radians() / zoom;
            clamp_view(Angles { pitch: view.pitch + down * scale, yaw: view.yaw - right * scale })
        };
        if let Some((_, view)) = &mut self.camera {
            *view = turned(*view, 1.0);
        } else if (right, down) != (0.0, 0.0) && !self.is_replaying() {
            // Down the sights it turns less, by as much as they magnify.
            let held = self.player().and_then(|player| player.inventory.current());
            let chosen =
                1.0 + (self.cvars.aim_sensitivity - 1.0) * held.map_or(0.0, |held| held.aim);
            let view = turned(self.controls.view, self.zoom() / chosen);
            self.controls.view = view;
            self.timeline.add(RecordedInput::Look(view.pitch, view.yaw));
        }
    }

    /// How much the sights that the player is looking down magnify.
    pub fn zoom(&self) -> f32 {
        let held = self.player().and_then(|player| player.inventory.current());
        held.map_or(1.0, |held| libm::powf(self.content().weapons[&held.name].look.zoom, held.aim))
    }
}
