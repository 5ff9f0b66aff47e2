//! Things that are in a wall, or that nobody can get to.

use engine_core::Bounds;
use engine_core::physics::{BodySize, Probe};
use game_sim::entity::{ORIGIN, Placed};
use game_sim::{HUMAN, World, npc_size};
use glam::Vec3;

use super::Severity::{Error, Warning};
use super::{Finding, Reach};

/// An objective is reached from ground this many metres across from it, and from this far under its middle.
const AT_GOAL: Vec3 = Vec3::new(2.5, 3.0, 2.5);

/// Finds the NPCs, spawn points and player starts that are badly placed.
pub fn actors(world: &World, reach: &Reach) -> Vec<Finding> {
    let scene = world.scene();
    let check = |placed: &Placed| {
        let name = &placed.name;
        let archetype = world.level().content.archetype(&placed.name);
        let is_spawn_point = name == "encounter_spawn";
        let is_start = name == "info_player_start";
        let size = archetype
            .map(|archetype| npc_size(&archetype.definition))
            .or((is_spawn_point || is_start).then_some(HUMAN))?;
        let origin = placed.keys().position().ok()?;
        if archetype.is_some_and(|npc| npc.definition.locomotion != ai::Locomotion::Walk) {
            let around = Bounds::around([origin]).grown(Vec3::splat(0.05)).corners();
            let is_buried = around
                .into_iter()
                .all(|at| !scene.is_clear(at, at + Vec3::Y * 0.01, Probe::Movement));
            return is_buried
                .then(|| (Error, placed.entity.origin.problem(format!("{name} is in a wall"))));
        }
        let feet = world.settle(size, origin);
        let problem = |cause| placed.entity.origin.problem(format!("{name} {cause}"));
        let is_solid =
            |space: Bounds| scene.overlaps(space.grown(Vec3::splat(-0.01)), Probe::Movement);
        let is_buried = is_solid(Bounds::around([origin + Vec3::Y * 0.6]).grown(Vec3::splat(0.05)));
        // Quake puts an origin this far above the feet.
        let lowest = origin - Vec3::Y * 0.75;
        let spine =
            Bounds::around([lowest, lowest + Vec3::Y * size.height]).grown(Vec3::splat(0.02));
        let is_too_high = feet.y < lowest.y - 0.1 && is_solid(spine);

        match reach.ground.under(feet) {
            _ if !scene.fits(
                BodySize { radius: size.radius - 0.01, height: size.height - 0.02 },
                feet + Vec3::Y * 0.01,
            ) =>
            {
                Some((Error, problem("is in a wall")))
            }
            _ if is_buried && feet.with_y(0.0) != origin.with_y(0.0) => {
                Some((Error, problem("is in a wall, and is moved out of it")))
            }
            _ if is_too_high => {
                Some((Error, problem("does not fit under the ceiling there, and is moved down")))
            }
            // The other two are reported as they are spawned, or need no mesh.
            None if archetype.is_some() => {
                Some((Warning, problem("is off the navigation mesh, so it cannot walk")))
            }
            Some(polygon) if is_spawn_point && !reach.is_joined_by(polygon) => Some((
                Error,
                problem("is unreachable: no NPC can walk from it to anywhere that a player can go"),
            )),
            _ => None,
        }
    };
    world.level().placed.iter().filter_map(check).collect()
}

/// Finds the marked objectives and the exits that a player cannot get to.
pub fn goals(world: &World, reach: &Reach) -> Vec<Finding> {
    let level = world.level();
    let scene = world.scene();
    let is_reached = |placed: &Placed| match placed.name.as_str() {
        "game_objective"
            if placed.keys().written(ORIGIN).is_some()
                && placed.entity.get("marked") != Some("0") =>
        {
            let Ok(goal) = placed.keys().position() else { return true };
            // Its mark may be inside whatever is to be used.
            let is_buried =
                scene.overlaps(Bounds::around([goal]).grown(Vec3::splat(0.01)), Probe::Movement);
            let is_open = |feet: Vec3| {
                is_buried
                    || !level.models[0].solids.stops(feet + Vec3::Y * 1.2, goal, Probe::Movement)
            };
            reach
                .places_in(Bounds::around([goal - Vec3::Y]).grown(AT_GOAL))
                .any(|(_, feet)| is_open(feet))
        }
        "trigger_changelevel"
            if !placed.bounds.is_empty() && !level.is_targeted(&placed.keys()) =>
        {
            // A player may fall or jump through it.
            reach.places_in(placed.bounds.grown(Vec3::new(1.0, 3.0, 1.0))).next().is_some()
        }
        _ => true,
    };
    let problem = |placed: &Placed| {
        placed
            .entity
            .origin
            .problem(format!("{} is unreachable from the player's start", placed.name))
    };
    level
        .placed
        .iter()
        .filter(|placed| !is_reached(placed))
        .map(|placed| (Error, problem(placed)))
        .collect()
}
