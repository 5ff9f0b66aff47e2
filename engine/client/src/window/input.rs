//! From winit's events to what the player did.

use glam::Vec2;
use winit::event::{KeyEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::keys::{button_name, key_name};
use super::layout;

/// A trackpad scrolls this many logical pixels for one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 50.0;

/// Something that the person did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A key or button, by the name that `bind` takes, went down (true) or up.
    Key(String, bool),
    /// The key of this name has this character on it, in the keyboard's layout.
    KeyLabel(String, char),
    /// The key left of `1` went down. The interface never sees it.
    ConsoleKey,
    /// Escape, or a gamepad's Start, went down.
    Escape,
    /// The captured mouse moved right and down by this many counts.
    Mouse(Vec2),
    /// Where a gamepad's sticks are, from -1 to 1 to the right and forward. It comes before each frame.
    Sticks {
        /// The left one.
        movement: Vec2,
        /// The right one.
        look: Vec2,
    },
    /// The window gained or lost the keyboard.
    Focus(bool),
}

#[derive(Default)]
pub struct Translator {
    /// The part of a notch that has been scrolled up, and has yet to count.
    notches: f64,
}

impl Translator {
    /// `scale` is the window's number of pixels to a logical one.
    pub fn translate(&mut self, event: &WindowEvent, scale: f64) -> Vec<Input> {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                layout::label_of(event).into_iter().chain(key(event)).collect()
            }
            WindowEvent::MouseInput { button, state, .. } => Vec::from_iter(
                button_name(*button).map(|name| Input::Key(name.to_owned(), state.is_pressed())),
            ),
            WindowEvent::MouseWheel { delta, .. } => self.scroll(*delta, scale),
            WindowEvent::Focused(focused) => vec![Input::Focus(*focused)],
            _ => Vec::new(),
        }
    }

    /// A press and a release for each whole notch. Fine wheels and trackpads report fractions.
    fn scroll(&mut self, delta: MouseScrollDelta, scale: f64) -> Vec<Input> {
        let notches = match delta {
            // macOS reports each notch of a wheel by itself, scaled by how fast it turns.
            MouseScrollDelta::LineDelta(_, lines) if cfg!(target_os = "macos") && lines != 0.0 => {
                f64::from(lines.signum())
            }
            MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / scale / PIXELS_PER_NOTCH,
        };
        if notches * self.notches < 0.0 {
            self.notches = 0.0;
        }
        self.notches += notches;
        // The fractions of one notch may add up to a hair less.
        let whole = (self.notches * 1.001).trunc();
        self.notches -= whole;
        let name = if whole > 0.0 { "mwheelup" } else { "mwheeldown" };
        let tap = |_| [true, false].map(|is_down| Input::Key(name.to_owned(), is_down));
        (0..whole.abs() as u32).flat_map(tap).collect()
    }
}

fn key(event: &KeyEvent) -> Option<Input> {
    match (event.physical_key, event.state.is_pressed()) {
        (PhysicalKey::Code(KeyCode::Backquote), true) => Some(Input::ConsoleKey),
        (PhysicalKey::Code(KeyCode::Escape), true) => Some(Input::Escape),
        (PhysicalKey::Code(key), is_down) => key_name(key).map(|name| Input::Key(name, is_down)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use MouseScrollDelta::{LineDelta, PixelDelta};

    use super::*;

    /// The keys that some scrolling presses, on a screen of double density.
    fn presses(deltas: &[MouseScrollDelta]) -> Vec<String> {
        let mut translator = Translator::default();
        let inputs = deltas.iter().flat_map(|delta| translator.scroll(*delta, 2.0));
        let pressed = inputs.filter_map(|input| match input {
            Input::Key(name, true) => Some(name),
            _ => None,
        });
        pressed.collect()
    }

    #[test]
    fn a_trackpad_scrolls_a_notch_for_each_fifty_pixels() {
        assert_eq!(presses(&[PixelDelta((0.0, -10.0).into()); 29]), ["mwheeldown"; 2]);
        assert_eq!(presses(&[PixelDelta((500.0, 0.0).into())]), [""; 0]);
    }

    #[test]
    #[cfg(not(target_os = "macos"))]
    fn fractions_add_up_to_notches_and_turning_back_starts_afresh() {
        assert_eq!(presses(&[LineDelta(0.0, 1.0 / 12.0); 12]), ["mwheelup"]);
        assert_eq!(presses(&[LineDelta(0.0, 3.0)]), ["mwheelup"; 3]);
        assert_eq!(presses(&[LineDelta(0.0, 0.9), LineDelta(0.0, -1.0)]), ["mwheeldown"]);
    }
}
