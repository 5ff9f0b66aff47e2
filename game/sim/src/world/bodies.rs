//! The awake actors as the `ai` crate sees them. Bodies are reused, since little changes in a tick.

use ai::Body;

use crate::actor::Actor;
use crate::content::Content;

#[derive(Default)]
pub struct Bodies {
    pub all: Vec<Body>,
    /// Whether each body's weapons were at rest last tick. If they still are, they need no update.
    were_at_rest: Vec<bool>,
}

impl Bodies {
    /// Brings the bodies up to date with `actors`, which are in order of id.
    pub fn update<'a>(&mut self, actors: impl Iterator<Item = &'a Actor>, content: &Content) {
        let mut count = 0;
        for actor in actors {
            let gone = self.all[count..].iter().take_while(|body| body.entity < actor.id).count();
            if gone > 0 {
                self.all.drain(count..count + gone);
                self.were_at_rest.drain(count..count + gone);
            }
            if self.all.get(count).is_none_or(|body| body.entity != actor.id) {
                self.all.insert(count, actor.body(content));
                self.were_at_rest.insert(count, false);
            }
            let body = &mut self.all[count];
            let weapons = &actor.inventory.weapons;
            let is_at_rest = weapons.iter().all(|held| held.is_at_rest());
            let is_same = std::mem::replace(&mut self.were_at_rest[count], is_at_rest)
                && is_at_rest
                && body
                    .inventory
                    .iter()
                    .map(|status| status.rounds)
                    .eq(weapons.iter().map(|held| held.rounds));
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
