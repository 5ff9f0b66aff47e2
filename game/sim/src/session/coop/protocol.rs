//! What a host and its guests say to each other.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use engine_core::limits::FILE_BYTES;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::packing::PackedCommand;
use crate::content::Content;
use crate::level::Source;
use crate::session::Session;

/// The first variant of each stays as it is, so that another version can be told that it is one.
#[derive(Serialize, Deserialize)]
pub enum ToHost {
    Hello {
        nickname: String,
        token: u64,
        version: Version,
    },
    /// Its latest commands, numbered from `first`, each with the number of the tick that it was seeing.
    Commands {
        first: u32,
        commands: Vec<(u32, PackedCommand)>,
    },
    /// It lacks the ticks from this one on.
    Missing(u32),
    /// Its game is no longer the host's.
    OutOfStep,
}

#[derive(Serialize, Deserialize)]
pub enum ToGuest {
    Refused(String),
    /// Packed ticks, numbered from `first` over all of the host's games.
    Ticks {
        first: u32,
        ticks: Vec<Vec<u8>>,
    },
    /// A [`Handover`], deflated.
    State(Vec<u8>),
}

/// All that a guest needs to take up the host's game.
#[derive(Serialize, Deserialize)]
pub struct Handover<W> {
    pub nickname: String,
    /// The number of the next tick, and the commands that it is packed against.
    pub next: u32,
    pub previous: Vec<PackedCommand>,
    /// Changes when the host begins another game.
    pub game: u64,
    /// With its name and its digest in place of its text, if it is one of the game's own maps.
    pub source: Source,
    pub bundled: Option<(String, u64)>,
    pub world: W,
}

/// A digest of each thing that two games must have alike.
#[derive(Serialize, Deserialize)]
pub struct Version(BTreeMap<String, u64>);

impl Version {
    pub fn new(session: &Session, content: &Content) -> Self {
        let gameplay = &session.registry.gameplay;
        let names = gameplay
            .classes
            .iter()
            .map(|class| class.name)
            .chain(gameplay.buttons.iter().map(|button| button.name));
        let counts = [
            gameplay.systems.len(),
            gameplay.actor_components.len(),
            gameplay.world_components.len(),
        ];
        let program = format!(
            "{} {} {counts:?} {}",
            env!("SIGHTLINE_BUILD"),
            session.identity.name,
            Vec::from_iter(names).join(" ")
        );
        let files = content.files.iter().map(|(name, text)| (format!("assets/{name}"), text));
        Self(
            files
                .chain([("the program".to_owned(), &program)])
                .map(|(name, text)| (name, xxh3_64(text.as_bytes())))
                .collect(),
        )
    }

    /// What differs, as a guest is told it.
    pub fn difference(&self, guests: &Self) -> Option<String> {
        let own = self
            .0
            .iter()
            .filter(|(name, digest)| guests.0.get(*name) != Some(digest))
            .map(|(name, _)| name);
        let names = own.chain(guests.0.keys().filter(|name| !self.0.contains_key(*name)));
        let list = Vec::from_iter(names.take(8).map(String::as_str)).join(", ");
        (!list.is_empty())
            .then(|| format!("your copy of the game differs from the host's in {list}"))
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("messages are plain data")
}

pub fn deflate(value: &impl Serialize) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&postcard::to_stdvec(value)?)?;
    Ok(packer.finish()?)
}

pub fn inflate<T: DeserializeOwned>(packed: &[u8]) -> Option<T> {
    let mut bytes = Vec::new();
    DeflateDecoder::new(packed).take(FILE_BYTES).read_to_end(&mut bytes).ok()?;
    postcard::from_bytes(&bytes).ok()
}
