//! From winit's keys and buttons to the names that `bind` takes.

use engine_core::console::is_key_name;
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

pub fn key_name(key: KeyCode) -> Option<String> {
    let name = match key {
        KeyCode::ShiftLeft | KeyCode::ShiftRight => "shift".to_owned(),
        KeyCode::ControlLeft | KeyCode::ControlRight => "ctrl".to_owned(),
        KeyCode::AltLeft | KeyCode::AltRight => "alt".to_owned(),
        KeyCode::ArrowUp => "uparrow".to_owned(),
        KeyCode::ArrowDown => "downarrow".to_owned(),
        KeyCode::ArrowLeft => "leftarrow".to_owned(),
        KeyCode::ArrowRight => "rightarrow".to_owned(),
        // The rest are called what the web's standard calls them, as winit's variants are.
        _ => {
            format!("{key:?}").trim_start_matches("Key").trim_start_matches("Digit").to_lowercase()
        }
    };
    is_key_name(&name).then_some(name)
}

pub fn button_name(button: MouseButton) -> Option<&'static str> {
    match button {
        MouseButton::Left => Some("mouse1"),
        MouseButton::Right => Some("mouse2"),
        MouseButton::Middle => Some("mouse3"),
        MouseButton::Back => Some("mouse4"),
        MouseButton::Forward => Some("mouse5"),
        MouseButton::Other(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_have_the_names_that_bind_takes() {
        use KeyCode::*;
        let names =
            [KeyW, Digit1, F12, PageUp, ShiftRight, BracketLeft].map(|key| key_name(key).unwrap());
        assert_eq!(names, ["w", "1", "f12", "pageup", "shift", "bracketleft"]);
        assert_eq!(key_name(Backquote), None);
    }
}
