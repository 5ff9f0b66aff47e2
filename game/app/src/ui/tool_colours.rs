//! The colours of the console and the inspector, which stay the same whatever the game's are.

use egui::Color32;

pub const WHITE: Color32 = Color32::from_rgb(245, 245, 240);
pub const FRIEND: Color32 = Color32::from_rgb(120, 215, 255);
pub const DANGER: Color32 = Color32::from_rgb(255, 110, 80);
pub const SIGN: Color32 = Color32::from_rgb(255, 225, 140);
pub const ACCENT: Color32 = Color32::from_rgb(250, 140, 40);
pub const INK: Color32 = Color32::from_rgb(20, 24, 31);
