//! The weapons of the dead. Each stays in its corpse's record until a player takes it.

use engine_core::physics::Probe;

use crate::{Actor, Content, Cue, Event, HeldWeapon, World};

/// In metres from the corpse's feet. The gun is drawn wherever it fell, which is about this near.
const REACH: f32 = 1.6;

impl Actor {
    /// Gives a player a weapon, or a magazine if they have it. False if they have no room for either.
    pub(crate) fn take_weapon(&mut self, name: &str, content: &Content) -> bool {
        let Ok(weapon) = content.weapon(name) else { return false };
        match self.inventory.weapons.iter_mut().find(|it| it.name == name) {
            Some(held) => return held.restock(weapon, weapon.magazine),
            None => self.inventory.add(HeldWeapon::new(name, weapon, true)),
        }
        true
    }
}

impl World {
    /// A new weapon is not drawn, since whoever is sneaking would not want a loud one.
    pub(super) fn gather_spoils(&mut self) {
        for id in self.player_ids.clone() {
            let feet = self.state.actors[&id].feet;
            let is_near = |it: &&Actor| {
                !it.is_player()
                    && it.feet.distance(feet) < REACH
                    && self.scene().is_clear(
                        self.state.actors[&id].chest(),
                        it.chest(),
                        Probe::Movement,
                    )
            };
            let armed = |it: &Actor| Some((it.id, it.inventory.current()?.name.clone()));
            for (corpse, name) in Vec::from_iter(self.corpses().filter(is_near).filter_map(armed)) {
                let Some(player) = self.state.actors.get_mut(&id) else { continue };
                let had = player.inventory.weapons.len();
                if player.take_weapon(&name, &self.level.content) {
                    let is_new = player.inventory.weapons.len() > had;
                    self.events
                        .extend(is_new.then(|| Event::Notice(format!("You have the {name}"))));
                    self.events.push(Event::Cue { who: id, cue: Cue::Pickup, at: feet });
                    self.state.corpses.entry(corpse).and_modify(|it| it.inventory.weapons.clear());
                }
            }
        }
    }
}
