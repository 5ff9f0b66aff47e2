//! Errors and warnings that point at their cause.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// Where a piece of input came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The file, as the user named it.
    pub file: Arc<Path>,
    /// Counted from 1; `None` for a binary file or the file as a whole.
    pub line: Option<u32>,
}

impl Origin {
    /// A whole file.
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self { file: path.as_ref().into(), line: None }
    }

    /// The folder that the file is in, from which any paths in it start.
    pub fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(Path::new(""))
    }

    /// One line of the same file.
    pub fn at(&self, line: u32) -> Self {
        Self { file: self.file.clone(), line: Some(line) }
    }

    /// Something that is wrong here.
    pub fn problem(&self, cause: impl fmt::Display) -> Problem {
        Problem { origin: self.clone(), cause: cause.to_string() }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// Something wrong with a user's input. Prints as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{origin}: {cause}")]
pub struct Problem {
    /// Where it is.
    pub origin: Origin,
    /// What is wrong, in words for the person who wrote the input.
    pub cause: String,
}
