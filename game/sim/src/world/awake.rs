//! The actors that are awake. A tick looks each one up many times, so a lookup takes constant time.

use std::collections::BTreeMap;

use ai::{EntityId, EntityMap};
use serde::{Deserialize, Serialize, Serializer};

use crate::actor::Actor;

/// The actors that are awake, by id. A save holds them as a map in order of id.
#[derive(Default, Deserialize)]
#[serde(from = "BTreeMap<EntityId, Actor>")]
pub struct Awake {
    by_id: EntityMap<Actor>,
    /// The keys of `by_id`, in ascending order.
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

    /// The ids and the actors, in order of id.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&EntityId, &Actor)> {
        self.ids.iter().map(|id| (id, &self.by_id[id]))
    }

    /// The actors, in order of id.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &Actor> {
        self.iter().map(|(_, actor)| actor)
    }

    /// The actors, in no particular order.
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
