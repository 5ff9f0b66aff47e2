//! The parts of the scene that move or go, and the routes that they close.

use ai::EntityId;
use glam::Vec3;

use super::World;

/// Where a part is kept once it is gone, so that the others keep their numbers.
pub const GONE: Vec3 = Vec3::new(0.0, -20_000.0, 0.0);

impl World {
    /// Opens or closes the NPCs' route through a gate.
    pub fn set_gate(&mut self, gate: Option<usize>, open: bool) {
        let Some(gate) = gate else { return };
        let has_changed = if open {
            self.state.closed_gates.remove(&gate)
        } else {
            self.state.closed_gates.insert(gate)
        };
        if has_changed {
            self.navigators.set_gate(gate, open);
        }
    }

    /// Adds a solid box of [`OBSTACLE_SIZE`](crate::entity::OBSTACLE_SIZE) to the scene, and returns its part, for a prop to own.
    pub fn add_obstacle(&mut self, feet: Vec3) -> usize {
        let offsets = &mut self.state.offsets;
        let spare = (self.level.models.len()..offsets.len()).find(|part| offsets[*part] == GONE);
        let part = spare.unwrap_or(offsets.len());
        offsets.resize(offsets.len().max(part + 1), GONE);
        offsets[part] = feet;
        part
    }

    /// Puts a part of the scene at an offset from where the map has it, whoever is in the way.
    pub fn place_part(&mut self, part: usize, offset: Vec3) {
        self.state.offsets[part] = offset;
    }

    /// Moves a brush model to `offset`, carrying riders and pushing whoever is in the way. If that
    /// would crush an actor, nothing moves and the error is that actor.
    pub fn move_brushes(&mut self, model: usize, offset: Vec3) -> Result<(), EntityId> {
        let Some(solids) = self.level.models.get(model).map(|brushes| &brushes.solids) else {
            return Ok(());
        };
        let before = std::mem::replace(&mut self.state.offsets[model], offset);
        let shift = offset - before;
        let reach = solids.bounds().moved(offset);
        let mut moved = Vec::new();
        let sleeping_riders = self
            .state
            .sleeping_riders
            .iter()
            .filter_map(|id| self.state.sleepers.get(id))
            .filter(|sleeper| sleeper.ground == Some(model));
        for actor in self.state.actors.values().chain(sleeping_riders) {
            let is_rider = actor.ground == Some(model);
            let is_struck =
                actor.bounds().touches(reach) && solids.blocks(actor.size(), actor.feet - offset);
            if !is_rider && !is_struck || actor.is_player() && self.state.rules.noclip {
                continue;
            }
            if self.scene().fits(actor.size(), actor.feet + shift) {
                moved.push(actor.id);
            } else if is_struck && !solids.blocks(actor.size(), actor.feet - before) {
                self.state.offsets[model] = before;
                return Err(actor.id);
            }
        }
        for id in moved {
            if let Some(actor) = self.actor_mut(id) {
                actor.feet += shift;
            }
        }
        Ok(())
    }
}
