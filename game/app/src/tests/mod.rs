//! The whole game, with the sample's files and no window.

mod crash;
mod damaged;
mod draws;
mod extensions;
mod languages;

use std::path::Path;

use game_sim::{Options, Session};

use crate::extensions::Extensions;

pub fn session_in(user_dir: &Path) -> Session {
    let options = Options { user_dir: Some(user_dir.into()), ..Options::default() };
    Session::new(&sightline_fuzz::registry(), &options).unwrap()
}

pub fn extensions() -> Extensions {
    Extensions {
        debris: Some(["models/debris_chip.glb", "models/debris_scrap.glb"]),
        ..Extensions::default()
    }
}
