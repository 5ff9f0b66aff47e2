//! Reaching a player who started the game from an icon, and so has no terminal.

/// Shows an error in a dialog, and waits for it to be closed. Linux has no dialog that is sure to be
/// there, so this does nothing on it.
pub fn show_error(title: &str, text: &str) {
    #[cfg(any(windows, target_os = "macos"))]
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title(title)
        .set_description(text)
        .show();
    let _ = (title, text);
}

/// Lets a Windows program that has no console print to the terminal that started it, if one did.
pub fn attach_terminal() {
    #[cfg(windows)]
    #[expect(unsafe_code, reason = "Windows is asked directly")]
    // SAFETY: it takes a plain number, and fails harmlessly if there is a console or no terminal.
    unsafe {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        AttachConsole(ATTACH_PARENT_PROCESS);
    }
}
