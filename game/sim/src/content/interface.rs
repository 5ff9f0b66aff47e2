//! How the menus and the HUD look, and what they offer.

use std::collections::BTreeMap;

use engine_core::assets::{GameFolder, where_written};
use engine_core::{Origin, Problem, files, text};
use serde::{Deserialize, Serialize};

use super::parse_ron;

ai::documented! {
    /// `assets/interface.ron`. The file, or any field, may be left out.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Interface {
        /// An image under `assets/` that stands in place of the game's title.
        pub logo: Option<String>,
        /// A TTF or OTF file under `assets/`, for the menus and the HUD.
        pub font: Option<String>,
        /// The colours that differ from the usual.
        pub colours: Colours,
        /// The widgets that are moved or hidden, by name: `health`, `companions`, `weapon`, `grenades`, `boosts`,
        /// `objectives`, `hostiles`, `boss`, `notice`, `light` and `crosshair`.
        pub hud: BTreeMap<String, Placement>,
        /// The levels that the title screen offers, as in `[(map: "relay", title: "The relay")]`. One with `on_title: true` has a row on the title screen itself.
        pub levels: Vec<ListedLevel>,
        /// Whether a player can open the console.
        pub console: bool,
    }
}

impl Default for Interface {
    fn default() -> Self {
        Self {
            logo: None,
            font: None,
            colours: Colours::default(),
            hud: BTreeMap::new(),
            levels: Vec::new(),
            console: true,
        }
    }
}

/// The widgets of the HUD, and where each stands unless it is moved.
const WIDGETS: [(&str, Placement); 11] = [
    ("health", Placement::new(Anchor::BottomLeft, 24.0, 24.0)),
    ("companions", Placement::new(Anchor::BottomLeft, 24.0, 94.0)),
    ("weapon", Placement::new(Anchor::BottomRight, 24.0, 24.0)),
    ("grenades", Placement::new(Anchor::BottomRight, 24.0, 94.0)),
    ("boosts", Placement::new(Anchor::BottomRight, 24.0, 124.0)),
    ("objectives", Placement::new(Anchor::TopLeft, 26.0, 23.0)),
    ("hostiles", Placement::new(Anchor::TopRight, 24.0, 24.0)),
    ("boss", Placement::new(Anchor::Top, 0.0, 24.0)),
    ("notice", Placement::new(Anchor::Top, 0.0, 160.0)),
    ("light", Placement::new(Anchor::Bottom, 0.0, 24.0)),
    ("crosshair", Placement::new(Anchor::Centre, 0.0, 0.0)),
];

impl Interface {
    /// Where a widget stands. `None` if it is hidden.
    pub fn placement(&self, widget: &str) -> Option<Placement> {
        let usual = || WIDGETS.iter().find(|(name, _)| *name == widget).map(|(_, place)| place);
        self.hud.get(widget).or_else(usual).copied().filter(|place| !place.hidden)
    }

    /// Reads the game's file, if it has one, and checks the widgets that it names. A level whose map is missing is left out.
    pub(super) fn read(folder: &GameFolder, warnings: &mut Vec<Problem>) -> Result<Self, Problem> {
        let path = folder.asset("interface.ron");
        if !files::exists(&path) {
            return Ok(Self::default());
        }
        let source = text::read(&path)?;
        let mut interface: Self = parse_ron(&source, &Origin::file(&path))?;
        let widgets = WIDGETS.map(|(name, _)| name);
        if let Some(name) = interface.hud.keys().find(|name| !widgets.contains(&name.as_str())) {
            return Err(
                where_written(path, &source, name).problem(ai::unknown("widget", name, widgets))
            );
        }
        let is_missing =
            |level: &mut ListedLevel| !files::exists(&folder.map(&level.map, &folder.maps()));
        for ListedLevel { map, .. } in interface.levels.extract_if(.., is_missing) {
            warnings.push(
                where_written(path.clone(), &source, &map)
                    .problem(format!("there is no map {}: left out", text::quote(&map))),
            );
        }
        Ok(interface)
    }
}

/// One row of the page of levels.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ListedLevel {
    /// A bundled map's name.
    pub map: String,
    /// What the row says.
    pub title: String,
    /// Whether it has a row on the title screen itself.
    #[serde(default)]
    pub on_title: bool,
}

ai::documented! {
    /// The interface's colours. Each is red, green and blue, from 0 to 255.
    #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Colours {
        /// Most words.
        pub text: [u8; 3],
        /// The chosen row, headings and objectives.
        pub accent: [u8; 3],
        /// What is behind words.
        pub panel: [u8; 3],
        /// Friends and the shield.
        pub friend: [u8; 3],
        /// Enemies, and what is running low.
        pub danger: [u8; 3],
        /// Signs in the level.
        pub sign: [u8; 3],
    }
}

impl Default for Colours {
    fn default() -> Self {
        Self {
            text: [245, 245, 240],
            accent: [250, 140, 40],
            panel: [20, 24, 31],
            friend: [120, 215, 255],
            danger: [255, 110, 80],
            sign: [255, 225, 140],
        }
    }
}

ai::documented! {
    /// Where a widget of the HUD stands, on a screen 720 points tall.
    #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct Placement {
        /// `TopLeft`, `Top`, `TopRight`, `Left`, `Centre`, `Right`, `BottomLeft`, `Bottom` or `BottomRight`.
        pub anchor: Anchor,
        /// Points in from that side; from the middle, to the right.
        pub x: f32,
        /// Points in from the top or the bottom; from the middle, down.
        pub y: f32,
        /// Whether it is left out.
        pub hidden: bool,
    }
}

impl Default for Placement {
    fn default() -> Self {
        Self::new(Anchor::TopLeft, 24.0, 24.0)
    }
}

impl Placement {
    /// A place that is shown.
    pub const fn new(anchor: Anchor, x: f32, y: f32) -> Self {
        Self { anchor, x, y, hidden: false }
    }
}

/// A corner, a side or the middle of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "their names say it")]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    Centre,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}
