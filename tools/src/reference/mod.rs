//! `reference`: the manual's pages of commands, variables and entities.

use anyhow::Result;
use engine_core::assets::GameFolder;
use game_sim::Content;

pub fn run() -> Result<()> {
    let content = Content::load(GameFolder::locate()?)?;
    for (name, page) in content.reference_pages() {
        let path = content.folder.root().join("docs").join(name);
        engine_core::files::write(&path, page)?;
        crate::print(path.display().to_string());
    }
    Ok(())
}
