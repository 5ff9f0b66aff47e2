//! Files of gzipped RON, whose first line says what they are: saves and replays.

use std::io::{Read, Write};
use std::path::Path;

use engine_core::limits::{FILE_BYTES, check_records};
use engine_core::{Origin, Problem, files};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The level of gzip. Higher ones take several times as long, for a slightly smaller file.
const COMPRESSION: Compression = Compression::new(2);

/// A kind of file. Its format is written in it, so that one from a later release can be told apart from
/// one that is damaged.
pub struct PackedFormat {
    pub kind: &'static str,
    /// The format's version. A new field needs only a default; raise this for any other change, and
    /// migrate older files.
    pub format: u32,
}

impl PackedFormat {
    pub fn pack(&self, value: &impl Serialize) -> Result<Vec<u8>, ron::Error> {
        let source = format!("{}{}\n{}", self.heading(), self.format, ron::to_string(value)?);
        let mut packer = GzEncoder::new(Vec::new(), COMPRESSION);
        packer.write_all(source.as_bytes())?;
        Ok(packer.finish()?)
    }

    /// Refuses a path that holds some other kind of file.
    pub fn check_overwrite(&self, path: &Path) -> Result<(), Problem> {
        files::check_overwrite(path, self.kind, |start| {
            let mut heading = vec![0; self.heading().len()];
            GzDecoder::new(start).read_exact(&mut heading).is_ok()
                && heading == self.heading().as_bytes()
        })
    }

    pub fn read<T: DeserializeOwned>(&self, path: &Path) -> Result<T, Problem> {
        let file = Origin::file(path);
        let kind = self.kind;
        let mut source = String::new();
        let unpacked = GzDecoder::new(&files::read(path)?[..])
            .take(FILE_BYTES + 1)
            .read_to_string(&mut source);
        unpacked.map_err(|error| file.problem(format!("damaged, or not a {kind}: {error}")))?;
        check_size(&source).map_err(|cause| file.problem(cause))?;
        let format = source.lines().next().and_then(|line| line.strip_prefix(&self.heading()));
        match format.and_then(|number| number.parse::<u32>().ok()) {
            Some(format) if format == self.format => {
                ron::from_str(&source).map_err(|error| file.problem(format!("damaged: {error}")))
            }
            Some(later) if later > self.format => {
                Err(file
                    .problem(format!("it is from a later version of the game, in format {later}")))
            }
            _ => Err(file.problem(format!("not a {kind}"))),
        }
    }

    fn heading(&self) -> String {
        format!("// Sightline {}, format ", self.kind)
    }
}

fn check_size(source: &str) -> Result<(), String> {
    if source.len() as u64 > FILE_BYTES {
        return Err(format!("it unpacks to over the limit of {} MB", FILE_BYTES >> 20));
    }
    check_records(source.as_bytes())
}
