//! The font and the logo that `assets/interface.ron` names.

use std::path::Path;
use std::sync::{Arc, Weak};

use egui::{ColorImage, FontData, FontDefinitions, FontFamily, TextureHandle, TextureOptions};
use engine_core::assets::read_image;
use engine_core::{Origin, Problem, files};
use game_sim::{Content, Session};

#[derive(Default)]
pub struct Skin {
    /// What it was loaded for.
    content: Weak<Content>,
    pub logo: Option<TextureHandle>,
}

impl Skin {
    /// Loads the files, if the game's data has been read since it last did. One that cannot be read is only a warning.
    pub fn follow(&mut self, session: &mut Session, egui: &egui::Context) {
        let content = session.content().clone();
        if self.content.as_ptr() == Arc::as_ptr(&content) {
            return;
        }
        self.content = Arc::downgrade(&content);
        let path = |name: &Option<String>| Some(content.folder.asset(name.as_ref()?));
        let mut warn = |problem: Problem| session.warn(format!("warning: {problem}"));
        let own = path(&content.interface.font)
            .and_then(|path| fonts_with(&path).map_err(&mut warn).ok());
        egui.set_fonts(own.unwrap_or_default());
        self.logo =
            path(&content.interface.logo).and_then(|path| logo(&path, egui).map_err(warn).ok());
    }
}

/// The usual fonts stay behind it, for the letters that it lacks.
fn fonts_with(path: &Path) -> Result<FontDefinitions, Problem> {
    let bytes = files::read(path)?.to_vec();
    // egui would panic.
    skrifa::FontRef::new(&bytes)
        .map_err(|cause| Origin::file(path).problem(format!("not a font: {cause}")))?;
    let mut fonts = FontDefinitions::default();
    fonts.font_data.insert("game".to_owned(), FontData::from_owned(bytes).into());
    fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "game".to_owned());
    Ok(fonts)
}

fn logo(path: &Path, egui: &egui::Context) -> Result<TextureHandle, Problem> {
    let image = read_image(path)?;
    let size = [image.width(), image.height()].map(|side| side as usize);
    let max_side = egui.input(|input| input.max_texture_side);
    if size[0].max(size[1]) > max_side {
        return Err(
            Origin::file(path).problem(format!("a logo is at most {max_side} pixels on a side"))
        );
    }
    Ok(egui.load_texture(
        "logo",
        ColorImage::from_rgba_unmultiplied(size, &image),
        TextureOptions::LINEAR,
    ))
}
