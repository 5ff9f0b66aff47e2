//! The WAD files that a map takes textures from.

use std::path::PathBuf;

use engine_core::assets::GameFolder;
use engine_core::map::Entity;
use engine_core::material::{Materials, Wad};
use engine_core::{Problem, files};

use crate::content::Content;
use crate::entity::{Key, Kind};

pub const WAD: Key = Key {
    name: "wad",
    kind: Kind::Text,
    default: "",
    help: "WAD files of textures, with ; between them",
};

/// Each file that an entity names, and where it is, if it can be found.
pub fn wads_of(entity: &Entity, folder: &GameFolder) -> Vec<(String, Option<PathBuf>)> {
    let names = entity.get(WAD.name).unwrap_or_default().split(';').map(str::trim);
    names
        .filter(|name| !name.is_empty())
        .map(|name| (name.to_owned(), find(name, entity, folder)))
        .collect()
}

/// An editor writes a path that holds only on the mapper's machine, so the file's name alone is tried too.
fn find(name: &str, entity: &Entity, folder: &GameFolder) -> Option<PathBuf> {
    let path = name.replace('\\', "/");
    let bare = path.rsplit('/').next()?;
    let places = [
        entity.origin.folder().to_owned(),
        folder.root().to_owned(),
        folder.asset(""),
        folder.asset("materials"),
    ];
    let mut tried =
        [&path, bare].into_iter().flat_map(|name| places.iter().map(move |place| place.join(name)));
    tried.find_map(|path| if files::exists(&path) { Some(path) } else { files::in_any_case(&path) })
}

/// The game's materials with those of a map's WAD files, and a warning for each of those that cannot be read.
pub fn materials_for(world: &Entity, content: &Content) -> (Materials, Vec<Problem>) {
    let mut problems = Vec::new();
    let found = wads_of(world, &content.folder).into_iter().filter_map(|(_, path)| path);
    let wads =
        found.filter_map(|path| Wad::read(&path).map_err(|problem| problems.push(problem)).ok());
    let palette =
        find("gfx/palette.lmp", world, &content.folder).and_then(|path| files::read(&path).ok());
    (content.materials.with_wads(wads.collect(), palette), problems)
}

/// One warning for all the files that cannot be found.
pub fn missing_wads(world: &Entity, folder: &GameFolder) -> Option<Problem> {
    let missing = wads_of(world, folder).into_iter().filter(|(_, path)| path.is_none());
    let names = Vec::from_iter(missing.map(|(name, _)| engine_core::text::quote(&name)));
    let cause = format!("not found beside the map or under assets/: {}", names.join(", "));
    world.property(WAD.name).filter(|_| !names.is_empty()).map(|key| key.origin.problem(cause))
}
