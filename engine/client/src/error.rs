//! Why nothing can be drawn, and what to tell a player who has no graphics driver.

use std::path::Path;

/// The command that installs Mesa's drivers, by the package manager that runs it.
const LINUX_DRIVERS: [(&str, &str); 4] = [
    ("apt-get", "install libvulkan1 mesa-vulkan-drivers"),
    ("dnf", "install vulkan-loader mesa-vulkan-drivers"),
    ("pacman", "-S vulkan-icd-loader vulkan-radeon vulkan-intel vulkan-nouveau vulkan-swrast"),
    ("zypper", "install libvulkan1 libvulkan_radeon libvulkan_intel libvulkan_lvp"),
];

/// Why nothing can be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GraphicsError {
    /// No Vulkan, Direct3D 12 or Metal adapter was found.
    #[error("no graphics adapter was found. {}", driver_advice())]
    NoAdapter,
    /// There is an adapter, but it refused.
    #[error("the graphics adapter cannot be used: {0}")]
    Device(String),
    /// The driver was reset, or the card unplugged.
    #[error("the graphics device was lost: {0}")]
    Lost(String),
    /// There is no display, or it refused.
    #[error("cannot open a window: {0}. With no display, use --offscreen")]
    Window(String),
}

/// How to get a graphics driver on this system, as a sentence.
pub fn driver_advice() -> String {
    advice_for(std::env::consts::OS, |program| Path::new("/usr/bin").join(program).exists())
}

fn advice_for(system: &str, has_program: impl Fn(&str) -> bool) -> String {
    match system {
        "windows" => "Install the latest driver from your graphics card's maker.".to_owned(),
        "macos" => "The game needs a Mac that supports Metal.".to_owned(),
        _ => match LINUX_DRIVERS.iter().find(|(manager, _)| has_program(manager)) {
            Some((manager, arguments)) => {
                format!(
                    "Install NVIDIA's driver, or for other cards run: sudo {manager} {arguments}"
                )
            }
            None => "Install your graphics card's Vulkan driver.".to_owned(),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_names_only_what_the_system_has() {
        let arch = advice_for("linux", |program| program == "pacman");
        assert!(arch.contains("pacman -S") && arch.contains("vulkan-radeon"), "{arch}");
        assert!(!arch.contains("apt"), "{arch}");
        for (system, has_all) in [("windows", true), ("macos", true), ("linux", false)] {
            assert!(!advice_for(system, |_| has_all).contains("sudo"), "{system}");
        }
    }
}
