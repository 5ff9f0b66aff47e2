//! Turns the doc comments of a file format into tables for a manual.

use std::collections::BTreeMap;

use ron::ser::PrettyConfig;
use serde::Serialize;

/// One table of [`Catalog::reference`](crate::Catalog::reference).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReferenceSection {
    /// Its heading.
    pub title: &'static str,
    /// A paragraph of Markdown that says where the rows are written.
    pub intro: &'static str,
    /// Its rows, in the order of their declarations.
    pub rows: Vec<ReferenceRow>,
}

/// A field of a file, or a node, leaf or key of a tree.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReferenceRow {
    /// How it is written, with any arguments: `max_hp`, `Wait(SECONDS)` or `bark CATEGORY`.
    pub name: String,
    /// The value that a field has if it is left out, as RON. Empty if there is no such value, or
    /// if another section gives it.
    pub default: String,
    /// What it means, as one line of Markdown.
    pub help: String,
}

impl ReferenceRow {
    pub(crate) fn new(name: &str, help: &str) -> Self {
        Self { name: name.to_owned(), default: String::new(), help: help.trim().to_owned() }
    }

    fn from_doc(name: &str, doc: &str) -> Self {
        let doc = doc.trim();
        let usage = doc.strip_prefix('`').and_then(|rest| rest.split_once("`: "));
        let (name, doc) = usage.unwrap_or((name, doc));
        let default = doc.strip_suffix("`.").and_then(|rest| rest.rsplit_once(" Default: `"));
        let (help, default) = default.unwrap_or((doc, ""));
        Self { default: default.to_owned(), ..Self::new(name, help) }
    }
}

/// A struct or an enum whose doc comments can be read at run time.
pub trait Documented {
    /// The name and the doc comment of each field or variant.
    const DOCS: &[(&str, &str)];

    /// A row for each field or variant that has a doc comment. A comment may open with
    /// "`USAGE`: " and close with "Default: `VALUE`.".
    fn rows() -> Vec<ReferenceRow> {
        let documented = Self::DOCS.iter().filter(|(_, doc)| !doc.is_empty());
        documented.map(|(name, doc)| ReferenceRow::from_doc(name, doc)).collect()
    }

    /// The same rows, with the fields of this value as their defaults.
    fn rows_with_defaults(&self) -> Vec<ReferenceRow>
    where
        Self: Serialize,
    {
        // At this depth each field is on a line of its own.
        let text = ron::ser::to_string_pretty(self, PrettyConfig::new().depth_limit(1))
            .unwrap_or_default();
        let values: BTreeMap<&str, &str> = text
            .lines()
            .filter_map(|line| line.trim().strip_suffix(',')?.split_once(": "))
            .collect();
        let mut rows = Self::rows();
        for row in &mut rows {
            row.default = values.get(row.name.as_str()).copied().unwrap_or_default().to_owned();
        }
        rows
    }
}

/// Declares a struct or an enum as written, and implements [`Documented`] for it.
///
/// Each field needs a doc comment, which may be followed by one `#[serde(…)]` attribute.
#[macro_export]
macro_rules! documented {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {$(
            $(#[doc = $doc:expr])+
            $(#[serde $serde:tt])?
            $field_visibility:vis $field:ident: $type:ty,
        )+}
    ) => {
        $(#[$attribute])*
        $visibility struct $name {
            $($(#[doc = $doc])+ $(#[serde $serde])? $field_visibility $field: $type,)+
        }

        impl $crate::Documented for $name {
            const DOCS: &[(&str, &str)] = &[$((stringify!($field), concat!($($doc),+)),)+];
        }
    };
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident $(<$parameter:ident = $default:ty>)? {$(
            $(#[doc = $doc:expr])*
            $(#[serde $serde:tt])?
            $(#[default $($nothing:tt)?])?
            $variant:ident $(($($type:ty),+))?,
        )+}
    ) => {
        $(#[$attribute])*
        $visibility enum $name $(<$parameter = $default>)? {$(
            $(#[doc = $doc])*
            $(#[serde $serde])?
            $(#[default $($nothing)?])?
            $variant $(($($type),+))?,
        )+}

        impl $crate::Documented for $name {
            const DOCS: &[(&str, &str)] = &[$((stringify!($variant), concat!($($doc),*)),)+];
        }
    };
}

pub(crate) use documented;
