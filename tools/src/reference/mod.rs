//! `reference`: the manual's pages of commands, variables, entities and data files.

mod data;
mod markdown;
mod pages;

use anyhow::Result;

pub use pages::pages;

pub(crate) fn run() -> Result<()> {
    let content = crate::load_content()?;
    for (name, page) in pages(&crate::game().registry, &content) {
        let path = content.folder.root().join("docs").join(name);
        engine_core::files::write(&path, page)?;
        crate::print(path.display().to_string());
    }
    Ok(())
}
