//! `factions.ron`.

use serde::Deserialize;

use crate::api::{FactionManager, FactionRelationship};
use crate::data::{Name, Source};
use crate::error::Error;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Factions {
    factions: Vec<Name>,
    relationships: Vec<(Name, Name, FactionRelationship)>,
}

pub fn read_factions(source: &Source, manager: &mut FactionManager) -> Result<(), Error> {
    let file: Factions = source.parse()?;
    for name in &file.factions {
        if name.text.is_empty() || name.text.contains(char::is_whitespace) {
            return Err(
                source.error_at(name, format!("a faction's name is one word, not {:?}", name.text))
            );
        }
        manager.register(&name.text);
    }
    for (a, b, relationship) in &file.relationships {
        let find = |it: &Name| manager.find(&it.text).map_err(|e| source.error_at(it, e.cause));
        let (a, b) = (find(a)?, find(b)?);
        manager.set_relationship(a, b, *relationship);
    }
    Ok(())
}
