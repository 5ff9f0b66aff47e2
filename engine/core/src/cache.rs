//! Files that keep what is slow to work out from a map. Losing one costs only time.

use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::files;

/// One map's place in a cache. The default keeps nothing.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    /// The path of its files, less their extensions.
    path: Option<PathBuf>,
    version: u64,
}

impl Cache {
    /// A cache whose files start with `path`. It ignores files from another `version` of the program.
    pub fn new(path: PathBuf, version: &str) -> Self {
        Self { path: Some(path), version: xxh3_64(version.as_bytes()) }
    }

    /// The cached value for these `inputs`. If there is none, or it is damaged, `make` makes it.
    pub(crate) fn get_or_make<T: Serialize + DeserializeOwned, E>(
        &self,
        extension: &str,
        inputs: &impl Serialize,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let Some(path) = self.path.as_ref().map(|path| path.with_added_extension(extension)) else {
            return make();
        };
        let key = xxh3_64_with_seed(&postcard::to_stdvec(inputs).unwrap_or_default(), self.version);
        // One checksum tells both that the file is undamaged and that it is for these inputs.
        let checksum = |body: &[u8]| xxh3_64_with_seed(body, key).to_le_bytes();
        let bytes = std::fs::read(&path).unwrap_or_default();
        let body = bytes.split_first_chunk().filter(|(cached, body)| **cached == checksum(body));
        if let Some(cached) = body.and_then(|(_, body)| postcard::from_bytes(body).ok()) {
            return Ok(cached);
        }
        let made = make()?;
        if let Ok(body) = postcard::to_stdvec(&made) {
            let _ = files::write(&path, [&checksum(&body), &body[..]].concat());
        }
        Ok(made)
    }
}
