//! What is printed on each key. Keys are bound by their place, so `w` is the Z of a French keyboard.

use winit::event::KeyEvent;
use winit::keyboard::{Key, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::platform::scancode::PhysicalKeyExtScancode;

use super::Input;
use super::keys::key_name;

/// The four rows of letters and signs, as both Linux and Windows number them.
#[cfg(any(target_os = "linux", windows))]
const SCANCODES: std::ops::RangeInclusive<u32> = 2..=53;
/// Keyboards for other scripts have the Latin letters on them too.
const LAST_LATIN: char = '\u{24f}';

/// The labels that the system tells before any key is pressed. winit has no way to ask.
pub fn labels() -> Vec<Input> {
    let characters = characters().unwrap_or_default().into_iter();
    characters.filter_map(|(code, typed)| label(PhysicalKey::from_scancode(code), typed)).collect()
}

/// The label that a press shows, which follows a change of layout.
pub fn label_of(event: &KeyEvent) -> Option<Input> {
    let Key::Character(text) = event.key_without_modifiers() else { return None };
    label(event.physical_key, text.chars().next()?)
}

fn label(key: PhysicalKey, typed: char) -> Option<Input> {
    let PhysicalKey::Code(key) = key else { return None };
    let name = key_name(key)?;
    // The top row is known by its digits, even where they need Shift.
    let is_digit = name.starts_with(|first: char| first.is_ascii_digit());
    let is_legible = !typed.is_control() && !typed.is_whitespace() && typed <= LAST_LATIN;
    (is_legible && !is_digit).then_some(Input::KeyLabel(name, typed))
}

/// What each scancode types. A Wayland desktop gives its layout to its X server too.
#[cfg(target_os = "linux")]
fn characters() -> Option<Vec<(u32, char)>> {
    use x11rb::protocol::xproto::ConnectionExt;
    const FIRST_KEYCODE: u8 = *SCANCODES.start() as u8 + 8;
    let (server, _) = x11rb::connect(None).ok()?;
    let request = server.get_keyboard_mapping(FIRST_KEYCODE, SCANCODES.count() as u8).ok()?;
    let mapping = request.reply().ok()?;
    let plain = mapping.keysyms.iter().step_by(mapping.keysyms_per_keycode.max(1).into());
    let typed =
        |(code, symbol): (u32, &u32)| Some((code, xkeysym::Keysym::new(*symbol).key_char()?));
    Some(SCANCODES.zip(plain).filter_map(typed).collect())
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "Windows is asked directly")]
fn characters() -> Option<Vec<(u32, char)>> {
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
        MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW,
    };
    // SAFETY: it takes and returns plain numbers, and gives 0 for one that it does not know.
    let map = |code, kind| unsafe { MapVirtualKeyW(code, kind) };
    // The top bit marks an accent.
    let typed = |code| char::from_u32(map(map(code, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) & 0xffff);
    Some(SCANCODES.filter_map(|code| Some((code, typed(code)?))).collect())
}

#[cfg(not(any(target_os = "linux", windows)))]
fn characters() -> Option<Vec<(u32, char)>> {
    None
}
