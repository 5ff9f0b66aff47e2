//! The parts of the scene that move or go, and the routes that they close.

use ai::{EntityId, Locomotion};
use engine_core::animation::Transform;
use engine_core::physics::Scene;
use glam::{Quat, Vec3};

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

    /// Turns a part of the scene about a point, from where the map has it, whoever is in the way.
    pub fn place_turned_part(&mut self, part: usize, pivot: Vec3, rotation: Quat) {
        self.put_part(part, Transform::new(pivot - rotation * pivot, rotation));
    }

    /// Moves a brush model to `offset`, carrying riders and pushing whoever is in the way. If that
    /// would crush an actor, nothing moves and the error is that actor.
    pub fn move_brushes(&mut self, model: usize, offset: Vec3) -> Result<(), EntityId> {
        self.push_brushes(model, Transform::new(offset, Quat::IDENTITY))
    }

    /// Like [`move_brushes`](Self::move_brushes), but turns them about a point, from where the map has them.
    pub fn turn_brushes(
        &mut self,
        model: usize,
        pivot: Vec3,
        rotation: Quat,
    ) -> Result<(), EntityId> {
        self.push_brushes(model, Transform::new(pivot - rotation * pivot, rotation))
    }

    fn put_part(&mut self, part: usize, place: Transform) {
        self.state.offsets[part] = place.translation;
        if place.rotation == Quat::IDENTITY {
            self.state.rotations.remove(&part);
        } else {
            self.state.rotations.insert(part, place.rotation);
        }
    }

    fn push_brushes(&mut self, model: usize, after: Transform) -> Result<(), EntityId> {
        let level = self.level.clone();
        let Some(brushes) = level.models.get(model) else { return Ok(()) };
        let before = self.placement(model);
        let alone = |place: Transform| {
            let mut scene = Scene::new([(&brushes.solids, place.translation)]);
            scene
                .rotations
                .extend((place.rotation != Quat::IDENTITY).then_some((0, place.rotation)));
            scene
        };
        let [old, new] = [before, after].map(alone);
        self.put_part(model, after);

        let turns = before.rotation != after.rotation;
        let riders = self.state.sleeping_riders.iter().filter_map(|id| self.state.sleepers.get(id));
        let mut moved = Vec::new();
        let mut crushed = None;
        for actor in
            self.state.actors.values().chain(riders.filter(|sleeper| sleeper.ground == Some(model)))
        {
            let is_struck = !new.fits(actor.size(), actor.feet);
            let is_exempt = actor.is_player() && self.state.rules.noclip
                || actor.locomotion() == Locomotion::Fixed && actor.ground != Some(model);
            if is_exempt || !is_struck && actor.ground != Some(model) {
                continue;
            }
            // What turns may strike a body further from the pivot than its feet are, where it moves faster.
            let (shift, factors): (_, &[f32]) = if turns {
                (after.point(before.local_point(actor.feet)) - actor.feet, &[1.0, 2.0, 4.0])
            } else {
                (after.translation - before.translation, &[1.0])
            };
            let mut places = factors.iter().map(|factor| actor.feet + shift * *factor);
            let place = places.find(|feet| self.scene().fits(actor.size(), *feet));
            match place {
                Some(feet) => moved.push((actor.id, feet)),
                None if is_struck && old.fits(actor.size(), actor.feet) => {
                    crushed = Some(actor.id);
                    break;
                }
                None => {}
            }
        }
        if let Some(victim) = crushed {
            self.put_part(model, before);
            return Err(victim);
        }
        for (id, feet) in moved {
            if let Some(actor) = self.actor_mut(id) {
                actor.feet = feet;
            }
        }
        Ok(())
    }
}
