//! `factions.ron`.

use serde::Deserialize;

use crate::api::{FactionManager, FactionRelationship};
use crate::data::{Name, Source, documented};
use crate::error::Error;

documented! {
    #[derive(Default, Deserialize)]
    #[serde(default, deny_unknown_fields, rename = "Factions")]
    pub struct FactionsFile {
        /// New sides, one word each, beside `player`, `grunts` and `rebels`. Default: `[]`.
        factions: Vec<Name>,
        /// A list of `("ONE", "OTHER", RELATIONSHIP)`. Two sides that are not listed are neutral.
        /// Default: `[]`.
        relationships: Vec<(Name, Name, FactionRelationship)>,
    }
}

pub fn read_factions(source: &Source, manager: &mut FactionManager) -> Result<(), Error> {
    let file: FactionsFile = source.parse()?;
    for name in &file.factions {
        if name.text.is_empty() || name.text.contains(char::is_whitespace) {
            return Err(
                source.error_at(name, format!("a faction's name is one word, not {:?}", name.text))
            );
        }
        manager.register(&name.text);
    }
    for (a, b, relationship) in &file.relationships {
        let find =
            |name: &Name| manager.find(&name.text).map_err(|e| source.error_at(name, e.cause));
        let a = find(a)?;
        let b = find(b)?;
        manager.set_relationship(a, b, *relationship);
    }
    Ok(())
}
