//! Gamepads, all taken as one.

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, Button, EventType, Filter, Gilrs, GilrsBuilder};
use glam::Vec2;

use super::Input;

/// A stick that is pushed less far than this is at rest.
const DEAD_ZONE: f32 = 0.15;
/// The shares of its travel at which a trigger is pressed, and then released.
const TRIGGER_PRESS: f32 = 0.25;
const TRIGGER_RELEASE: f32 = 0.15;

/// `None` on a system that cannot have any.
pub struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn new() -> Self {
        // gilrs's own filters have a dead zone, which would add to ours.
        let unfiltered = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        Self(unfiltered.set_axis_to_btn(TRIGGER_PRESS, TRIGGER_RELEASE).build().ok())
    }

    /// The buttons that have changed since the last call, and then the sticks.
    pub fn poll(&mut self) -> Vec<Input> {
        let Some(pads) = &mut self.0 else { return Vec::new() };
        let mut inputs = Vec::new();
        while let Some(event) = pads.next_event().filter_ev(&axis_dpad_to_button, pads) {
            pads.update(&event);
            match event.event {
                EventType::ButtonPressed(button, _) => inputs.extend(translate(button, true)),
                EventType::ButtonReleased(button, _) => inputs.extend(translate(button, false)),
                EventType::Disconnected => {
                    inputs.extend(NAMES.map(|(_, name)| Input::Key(name.to_owned(), false)))
                }
                _ => {}
            }
        }
        let stick = |x, y| {
            without_dead_zone(
                pads.gamepads().map(|(_, pad)| Vec2::new(pad.value(x), pad.value(y))).sum(),
            )
        };
        let movement = stick(Axis::LeftStickX, Axis::LeftStickY);
        inputs.push(Input::Sticks { movement, look: stick(Axis::RightStickX, Axis::RightStickY) });
        inputs
    }
}

const NAMES: [(Button, &str); 15] = [
    (Button::South, "pad_a"),
    (Button::East, "pad_b"),
    (Button::West, "pad_x"),
    (Button::North, "pad_y"),
    (Button::LeftTrigger, "pad_lb"),
    (Button::RightTrigger, "pad_rb"),
    (Button::LeftTrigger2, "pad_lt"),
    (Button::RightTrigger2, "pad_rt"),
    (Button::LeftThumb, "pad_ls"),
    (Button::RightThumb, "pad_rs"),
    (Button::DPadUp, "pad_up"),
    (Button::DPadDown, "pad_down"),
    (Button::DPadLeft, "pad_left"),
    (Button::DPadRight, "pad_right"),
    (Button::Select, "pad_select"),
];

fn translate(button: Button, is_down: bool) -> Option<Input> {
    if button == Button::Start && is_down {
        return Some(Input::Escape);
    }
    let (_, name) = NAMES.into_iter().find(|(known, _)| *known == button)?;
    Some(Input::Key(name.to_owned(), is_down))
}

/// A stick's position, rescaled to grow from zero at the dead zone's edge, so that slow movement is possible.
fn without_dead_zone(stick: Vec2) -> Vec2 {
    stick.normalize_or_zero() * ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_button_can_be_bound_and_start_is_escape() {
        assert!(NAMES.iter().all(|(_, name)| engine_core::console::is_key_name(name)));
        assert_eq!(
            translate(Button::RightTrigger2, false),
            Some(Input::Key("pad_rt".into(), false))
        );
        assert_eq!(
            [true, false].map(|is_down| translate(Button::Start, is_down)),
            [Some(Input::Escape), None]
        );
    }

    #[test]
    fn a_stick_at_rest_gives_nothing_and_one_in_a_corner_no_more_than_one() {
        assert_eq!(without_dead_zone(Vec2::splat(0.1)), Vec2::ZERO);
        assert!(
            without_dead_zone(Vec2::X * 0.16).x < 0.02
                && (without_dead_zone(Vec2::ONE).length() - 1.0).abs() < 1e-5
        );
    }
}
