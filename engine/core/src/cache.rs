//! Files that keep what is slow to work out from a map. Losing one costs only time.

use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::files;

/// One map's place in a cache. The default keeps nothing.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    /// Of its files, less their endings.
    path: Option<PathBuf>,
    version: u64,
}

impl Cache {
    /// Nothing that another `version` of the program has kept is used.
    pub fn new(path: PathBuf, version: &str) -> Self {
        Self { path: Some(path), version: xxh3_64(version.as_bytes()) }
    }

    /// What `make` last gave for these `inputs`, if that is whole; or else what it gives now.
    pub(crate) fn get_or_make<T: Serialize + DeserializeOwned, E>(
        &self,
        ending: &str,
        inputs: &impl Serialize,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let Some(path) = self.path.as_ref().map(|it| it.with_added_extension(ending)) else {
            return make();
        };
        let key = xxh3_64_with_seed(&postcard::to_stdvec(inputs).unwrap_or_default(), self.version);
        // One sum tells both that the file is undamaged and that it is for these inputs.
        let sum = |body: &[u8]| xxh3_64_with_seed(body, key).to_le_bytes();
        let bytes = std::fs::read(&path).unwrap_or_default();
        let body = bytes.split_first_chunk().filter(|(kept, body)| **kept == sum(body));
        if let Some(kept) = body.and_then(|(_, body)| postcard::from_bytes(body).ok()) {
            return Ok(kept);
        }
        let made = make()?;
        if let Ok(body) = postcard::to_stdvec(&made) {
            let _ = files::write(&path, [&sum(&body), &body[..]].concat());
        }
        Ok(made)
    }
}
