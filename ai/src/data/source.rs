//! Reading RON, with errors that give the line and the nearest valid name.

use std::fmt::{self, Display};

use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer};

use crate::error::{Error, amount, unknown};

/// Parses the `text` of a RON file, with errors as this crate's own files have them. `Some(…)` may
/// be left out around optional values.
pub fn parse_ron<T: DeserializeOwned>(path: &str, text: &str) -> Result<T, Error> {
    Source::new(path, text).parse()
}

/// A data file.
#[derive(Debug)]
pub struct Source {
    path: String,
    text: String,
}

impl Source {
    pub fn new(path: &str, text: &str) -> Self {
        Self { path: path.to_owned(), text: text.to_owned() }
    }

    /// `Some(…)` may be left out around optional values.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let ron = ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        ron.from_str(&self.text).map_err(|error| {
            let cause = match error.code {
                ron::Error::NoSuchStructField { expected, found, .. } => {
                    unknown("field", &found, expected)
                }
                ron::Error::NoSuchEnumVariant { expected, found, .. } => {
                    unknown("word", &found, expected)
                }
                ron::Error::ExceededRecursionLimit => "it is nested too deeply".to_owned(),
                other => other.to_string(),
            };
            Error { line: Some(error.span.end.line as u32), ..self.error(cause) }
        })
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::new(&self.path, cause)
    }

    /// An error on the line of a name that was parsed from this file.
    pub fn error_at(&self, name: &Name, cause: impl Display) -> Error {
        let offset = name.address.checked_sub(self.text.as_ptr().addr());
        let before = offset.and_then(|offset| self.text.get(..offset));
        Error { line: before.map(|text| text.split('\n').count() as u32), ..self.error(cause) }
    }
}

/// A string that remembers where in its [`Source`] it was written.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub text: String,
    /// RON lends a string straight from its input, so the address gives the place. It is 0 for one
    /// that has escapes, or that came from Rust.
    address: usize,
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), address: 0 }
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        struct NameVisitor;

        impl<'de> Visitor<'de> for NameVisitor {
            type Value = Name;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a name in quotes")
            }

            fn visit_str<E>(self, text: &str) -> Result<Name, E> {
                Ok(text.into())
            }

            fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Name, E> {
                Ok(Name { address: text.as_ptr().addr(), ..text.into() })
            }
        }

        reader.deserialize_str(NameVisitor)
    }
}

/// A number that is refused while it is being read, which gives the error its line.
#[derive(Clone, Copy, Debug)]
pub struct Amount(pub f32);

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        amount("this", f32::deserialize(reader)?).map(Self).map_err(de::Error::custom)
    }
}
