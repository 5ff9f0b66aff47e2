//! The awake, as the `ai` crate sees them. The bodies are kept from tick to tick, since most of one never changes.

use ai::Body;

use crate::{Actor, Content};

#[derive(Default)]
pub struct Bodies {
    pub all: Vec<Body>,
    /// For each, whether its weapons were at rest, and so are as they were if they still are.
    were_at_rest: Vec<bool>,
}

impl Bodies {
    /// `actors` are in order of id.
    pub fn update<'a>(&mut self, actors: impl Iterator<Item = &'a Actor>, content: &Content) {
        let mut count = 0;
        for actor in actors {
            let gone = self.all[count..].iter().take_while(|it| it.entity < actor.id).count();
            if gone > 0 {
                self.all.drain(count..count + gone);
                self.were_at_rest.drain(count..count + gone);
            }
            if self.all.get(count).is_none_or(|it| it.entity != actor.id) {
                self.all.insert(count, actor.body(content));
                self.were_at_rest.insert(count, false);
            }
            let (body, weapons) = (&mut self.all[count], &actor.inventory.weapons);
            let is_at_rest = weapons.iter().all(|it| it.is_at_rest());
            let is_same = std::mem::replace(&mut self.were_at_rest[count], is_at_rest)
                && is_at_rest
                && body.inventory.iter().map(|it| it.rounds).eq(weapons.iter().map(|it| it.rounds));
            if !is_same {
                actor.describe_weapons(&mut body.inventory, content);
            }
            actor.describe_stance(body);
            count += 1;
        }
        self.all.truncate(count);
        self.were_at_rest.truncate(count);
    }
}
