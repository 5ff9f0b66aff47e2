//! The key names that `bind` takes. Each is a physical position, named as on a US keyboard or an
//! Xbox gamepad: `w` is the key marked Z on a French keyboard.

/// Every key that can be bound, other than the letters, the digits and `f1` to `f12`. Escape, the
/// console's key and a gamepad's Start are reserved. `pad_ls` and `pad_rs` are the sticks' clicks.
pub const NAMED_KEYS: &[&str] = &[
    "mouse1",
    "mouse2",
    "mouse3",
    "mouse4",
    "mouse5",
    "mwheelup",
    "mwheeldown",
    "space",
    "enter",
    "tab",
    "backspace",
    "shift",
    "ctrl",
    "alt",
    "capslock",
    "uparrow",
    "downarrow",
    "leftarrow",
    "rightarrow",
    "insert",
    "delete",
    "home",
    "end",
    "pageup",
    "pagedown",
    "pause",
    "minus",
    "equal",
    "comma",
    "period",
    "slash",
    "backslash",
    "semicolon",
    "quote",
    "bracketleft",
    "bracketright",
    "pad_a",
    "pad_b",
    "pad_x",
    "pad_y",
    "pad_lb",
    "pad_rb",
    "pad_lt",
    "pad_rt",
    "pad_ls",
    "pad_rs",
    "pad_up",
    "pad_down",
    "pad_left",
    "pad_right",
    "pad_select",
];

/// Whether a lower-case name is that of a key that can be bound.
pub fn is_key_name(name: &str) -> bool {
    matches!(name.as_bytes(), [b'a'..=b'z' | b'0'..=b'9'])
        || (1..=12).any(|number| name == format!("f{number}"))
        || NAMED_KEYS.contains(&name)
}
