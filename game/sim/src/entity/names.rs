//! Looking things up by name, so that a large map is not searched once for each of its entities.

use std::collections::BTreeMap;

use engine_core::text;

use super::{Placed, TARGETNAME};

/// The entities that have each `targetname`, by their places in a list.
pub struct Directory(BTreeMap<String, Vec<usize>>);

impl Directory {
    /// Lists the names of these entities.
    pub fn of(placed: &[Placed]) -> Self {
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for (place, entity) in placed.iter().enumerate() {
            if let Some(name) = entity.keys().word(TARGETNAME) {
                places.entry(name).or_default().push(place);
            }
        }
        Self(places)
    }

    /// Every name, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The places of the entities with this name, in the map's order.
    pub fn find(&self, name: &str) -> &[usize] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }
}

/// Things that are each for a name, which may end in `*`.
pub struct Addressed<T> {
    exact: BTreeMap<String, Vec<T>>,
    starred: Vec<(String, T)>,
}

impl<T> Addressed<T> {
    /// The things that are for `name`.
    pub fn to(&self, name: String) -> impl Iterator<Item = &T> {
        let exact = self.exact.get(&name).into_iter().flatten();
        exact.chain(
            self.starred
                .iter()
                .filter(move |(pattern, _)| text::matches(pattern, &name))
                .map(|(_, item)| item),
        )
    }
}

impl<T> FromIterator<(String, T)> for Addressed<T> {
    fn from_iter<I: IntoIterator<Item = (String, T)>>(items: I) -> Self {
        let mut exact = BTreeMap::<_, Vec<_>>::new();
        let mut starred = Vec::new();
        for (pattern, item) in items {
            if pattern.ends_with('*') {
                starred.push((pattern, item));
            } else {
                exact.entry(pattern).or_default().push(item);
            }
        }
        Self { exact, starred }
    }
}
