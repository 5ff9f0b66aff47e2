//! Dressing a Windows program for the desktop.

use anyhow::Result;
use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use image::{DynamicImage, RgbaImage};

/// Gives a Windows program an icon, and has it open no console window.
pub fn set_icon_and_subsystem(program: Vec<u8>, icon: Option<RgbaImage>) -> Result<Vec<u8>> {
    let mut program = editpe::Image::parse(program)?;
    program.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    if let Some(icon) = icon {
        let mut resources = program.resource_directory().cloned().unwrap_or_default();
        resources.set_main_icon(DynamicImage::from(icon))?;
        program.set_resource_directory(resources)?;
    }
    Ok(program.data().to_vec())
}
