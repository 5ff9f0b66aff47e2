//! The actors that a tick visits. It asks for each many times, so finding one must cost the same in any crowd.

use std::collections::BTreeMap;

use ai::{EntityId, EntityMap};
use serde::{Deserialize, Serialize, Serializer};

use crate::actor::Actor;

/// A save holds it as a map in order of id.
#[derive(Default, Deserialize)]
#[serde(from = "BTreeMap<EntityId, Actor>")]
pub struct Awake {
    by_id: EntityMap<Actor>,
    /// The least first.
    ids: Vec<EntityId>,
}

impl Awake {
    pub fn get(&self, id: &EntityId) -> Option<&Actor> {
        self.by_id.get(id)
    }

    pub fn get_mut(&mut self, id: &EntityId) -> Option<&mut Actor> {
        self.by_id.get_mut(id)
    }

    pub fn insert(&mut self, actor: Actor) -> &mut Actor {
        if let Err(rank) = self.ids.binary_search(&actor.id) {
            self.ids.insert(rank, actor.id);
        }
        self.by_id.entry(actor.id).insert_entry(actor).into_mut()
    }

    pub fn remove(&mut self, id: &EntityId) -> Option<Actor> {
        self.ids.remove(self.ids.binary_search(id).ok()?);
        self.by_id.remove(id)
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// In order of id.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&EntityId, &Actor)> {
        self.ids.iter().map(|id| (id, &self.by_id[id]))
    }

    /// In order of id.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &Actor> {
        self.iter().map(|it| it.1)
    }

    /// In no order that can be relied on.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Actor> {
        self.by_id.values_mut()
    }
}

impl std::ops::Index<&EntityId> for Awake {
    type Output = Actor;

    fn index(&self, id: &EntityId) -> &Actor {
        &self.by_id[id]
    }
}

impl From<BTreeMap<EntityId, Actor>> for Awake {
    fn from(all: BTreeMap<EntityId, Actor>) -> Self {
        Self { ids: all.keys().copied().collect(), by_id: all.into_iter().collect() }
    }
}

impl Serialize for Awake {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        writer.collect_map(self.iter())
    }
}
