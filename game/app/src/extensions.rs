//! What a game adds to the picture: HUD widgets, views and pages of the menu.

use engine_client::render::DebugLine;
use engine_core::light::Lamp;
use game_sim::{Actor, Session, Variable, World};
use glam::{Mat4, Vec3};

use crate::canvas::Canvas;

#[derive(Clone, Default)]
pub struct Extensions {
    pub widgets: Vec<fn(&Hud)>,
    pub hides_default_hud: bool,
    pub views: Vec<fn(&Session, &World, &mut Drawing)>,
    pub pages: Vec<MenuPage>,
    /// The models that fly from walls, and from bodies.
    pub debris: Option<[&'static str; 2]>,
}

impl Extensions {
    /// What the game's views show.
    pub fn draw(&self, session: &Session, world: &World, blend: f32) -> Drawing {
        let mut drawing = Drawing { blend, ..Drawing::default() };
        for view in &self.views {
            view(session, world, &mut drawing);
        }
        drawing
    }
}

/// What a [widget](crate::App::hud) paints on, and what it may read.
#[non_exhaustive]
pub struct Hud<'a> {
    /// The screen.
    pub canvas: &'a Canvas<'a>,
    /// The settings, and the keys.
    pub session: &'a Session,
    /// The level in play.
    pub world: &'a World,
    /// The player, living or dead.
    pub player: &'a Actor,
}

/// What the [views](crate::App::view) add to a frame. Places are in metres, and colours are linear.
#[derive(Default)]
pub struct Drawing {
    /// How far the frame is from the tick before last to the last, from 0 to 1.
    pub blend: f32,
    pub(crate) models: Vec<(String, Mat4)>,
    pub(crate) lines: Vec<DebugLine>,
    pub(crate) lights: Vec<Lamp>,
}

impl Drawing {
    /// Shows a glTF file under `assets/`, which is loaded when it is first wanted.
    pub fn model(&mut self, path: &str, placement: Mat4) {
        self.models.push((path.to_owned(), placement));
    }

    /// Shows a thin line.
    pub fn line(&mut self, from: Vec3, to: Vec3, colour: Vec3) {
        self.lines.push(DebugLine { ends: [from, to], colour });
    }

    /// Adds a light that casts no shadow. A frame shows at most four, and muzzle flashes and blasts come first.
    pub fn light(&mut self, position: Vec3, colour: Vec3, range: f32) {
        self.lights.push(Lamp::new(position, colour, range));
    }
}

/// A page of the menu. The pause menu lists it, and `menu NAME` opens it.
#[derive(Clone, Copy)]
pub struct MenuPage {
    /// Its heading. In lower case, that is also its name.
    pub title: &'static str,
    /// Its rows, which are asked for in each frame. One to go back is added.
    pub items: fn(&Session) -> Vec<MenuItem>,
}

/// A row of a [`MenuPage`].
#[non_exhaustive]
pub enum MenuItem {
    /// A label, and the console commands that choosing it runs.
    Command(String, String),
    /// A label, and a variable that a slider moves in steps of this size.
    Slider(&'static str, Variable, f32),
}
