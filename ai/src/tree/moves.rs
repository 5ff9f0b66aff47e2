//! The built-in leaves that move an NPC or turn it.

use glam::{Quat, Vec3};

use super::built_in::{done, place};
use super::leaf::{Argument, Leaf, Status};
use super::library::TreeLibrary;
use crate::api::{Locomotion, SpeedPreset, Value};
use crate::movement::PathStatus;
use crate::npc::{Npc, Spot};

/// The cosine of the angle within which it has turned to something.
const FACED: f32 = 0.999;

/// Seconds that it circles one way.
const CIRCLING: f32 = 2.5;

/// How far above its target a flier likes to be, in metres.
const PERCH: f32 = 2.5;

/// A sweep goes this many radians to each side, at this many radians of phase a second, and looks this many metres ahead.
const SWEEP_ANGLE: f32 = 1.0;
const SWEEP_RATE: f32 = 0.7;
const SWEEP_DISTANCE: f32 = 8.0;
/// The width of what it may be mounted on, in metres.
const LEDGE: f32 = 1.5;

/// Seconds of a lunge's crouch and of its spring, and the key that holds its direction.
const LUNGE_WARNING: f32 = 0.35;
const LUNGE_TIME: f32 = 0.7;
const LUNGE_WAY: &str = "my.lunge";

pub const GAITS: [(&str, SpeedPreset); 4] = [
    ("creep", SpeedPreset::Creep),
    ("walk", SpeedPreset::Walk),
    ("run", SpeedPreset::Run),
    ("sprint", SpeedPreset::Sprint),
];

pub fn add_movement(library: &mut TreeLibrary) {
    let stop = |npc: &mut Npc, _: Leaf| npc.stop_moving();
    let face_ahead = |npc: &mut Npc, _: Leaf| npc.face_movement_direction();

    let help = "Moves at `creep`, `walk`, `run` or `sprint` from now on. Ends at once.";
    library.add_action("gait SPEED", Argument::Gait, help, gait);

    let help = "Walks to a point, or follows an actor. Ends on arrival; fails if it cannot.";
    library.add_action("move_to KEY", Argument::Place, help, move_to).abort(stop);

    let help = "Walks to a wander point. Ends on arrival, or after `wander_timeout`.";
    library.add_action("wander", Argument::Nothing, help, wander).abort(stop);

    let help = "Walks to a place where its target could be hiding, and that its squad has not \
                looked at. Ends on arrival.";
    library.add_action("search", Argument::Nothing, help, search).abort(stop);

    let help = "Edges round a point or an actor, and in toward it. Never ends.";
    library.add_action("circle KEY", Argument::Place, help, circle);

    let help = "Runs from a point or an actor, out of its view if it can. Ends on arrival; fails if nowhere is better.";
    library.add_action("flee KEY", Argument::Place, help, flee).abort(stop);

    let help =
        "Goes to the entity of the map that has this name. Ends on arrival; fails if it cannot.";
    library.add_action("walk_to NAME", Argument::Word, help, walk_to).abort(stop);

    let help = "Goes to another place that has a view of its target, from about its `optimal_combat_range`; one that \
                flies, from above. Ends on arrival.";
    library.add_action("reposition", Argument::Nothing, help, reposition).abort(stop);

    let help = "Goes to a hidden place that is nearer to its target, by a hidden way. Ends on arrival; fails if there is none.";
    library
        .add_action("close_in", Argument::Nothing, help, |npc, leaf| {
            if leaf.is_starting && !npc.close_in() { Status::Failure } else { progress(npc) }
        })
        .abort(stop);

    let help = "Does its part in taking a doorway at which friends have died. Fails when there is none, or it is through.";
    library.add_action("breach", Argument::Nothing, help, |npc, _| {
        if npc.breach().is_some() { Status::Running } else { Status::Failure }
    });

    let help = "Crouches as a warning, and then hurls itself at its target and strikes. It cannot turn once it has sprung.";
    library.add_action("lunge", Argument::Nothing, help, lunge);

    let help = "Crouches. Never ends.";
    library.add_action("crouch", Argument::Nothing, help, |npc, _| {
        npc.crouch();
        Status::Running
    });

    let help = "Swings its view to each side of the way that it was placed, down at the floor if it is high up. Never ends.";
    library.add_action("sweep", Argument::Nothing, help, sweep).abort(face_ahead);

    let help = "Gives up its goal. Ends at once.";
    library.add_action("stop", Argument::Nothing, help, |npc, _| done(npc, Npc::stop_moving));

    let help = "Turns its body to a point or an actor, and then ends. As a service, keeps it so.";
    library.add_action("face KEY", Argument::Place, help, face).abort(face_ahead);

    let help = "Sweeps its gaze, or turns on the spot. Never ends.";
    library.add_action("look_around", Argument::Nothing, help, look_around).abort(face_ahead);
}

fn face(npc: &mut Npc, leaf: Leaf) -> Status {
    let point = place(npc, leaf.argument);
    let line = point.and_then(|point| (point - npc.position()).with_y(0.0).try_normalize());
    let is_turning = line.is_some_and(|line| leaf.is_service || line.dot(npc.mind.facing) < FACED);
    match point {
        Some(point) if is_turning => npc.face_body_toward(point),
        _ => npc.face_movement_direction(),
    }
    if is_turning { Status::Running } else { point.is_some().into() }
}

fn circle(npc: &mut Npc, leaf: Leaf) -> Status {
    let Some(centre) = place(npc, leaf.argument) else { return Status::Failure };
    // It changes direction now and then, in case a wall is that way.
    let turn = (leaf.elapsed / CIRCLING) as u32 + npc.body.entity.0;
    let inward = centre - npc.position();
    let sense = if turn.is_multiple_of(2) { 1.0 } else { -1.0 };
    npc.add_interest(inward.cross(Vec3::Y) * sense + inward * 0.4, 0.35);
    Status::Running
}

fn move_to(npc: &mut Npc, leaf: Leaf) -> Status {
    match place(npc, leaf.argument) {
        Some(point) => npc.move_to(point),
        // A noise fades from the blackboard long before a walk to it is over.
        None if !leaf.is_starting && leaf.argument == "noise" => {}
        None => npc.stop_moving(),
    }
    progress(npc)
}

fn flee(npc: &mut Npc, leaf: Leaf) -> Status {
    stroll(npc, leaf, |npc| npc.pick_refuge(place(npc, leaf.argument)?))
}

fn walk_to(npc: &mut Npc, leaf: Leaf) -> Status {
    stroll(npc, leaf, |npc| {
        let found = npc.around.host.place(leaf.argument);
        if found.is_none() {
            npc.report_error(format_args!(
                "walk_to: the map has nothing called {:?}",
                leaf.argument
            ));
        }
        found
    })
}

fn reposition(npc: &mut Npc, leaf: Leaf) -> Status {
    stroll(npc, leaf, |npc| {
        let threat = npc.best_threat()?;
        let range = npc.definition().optimal_combat_range;
        let score = |npc: &Npc, spot: Spot| {
            let off_range = (spot.position.distance(threat.last_known_position) - range).abs();
            10.0 * f32::from(npc.has_shot_from(spot.position, threat))
                - off_range
                - 0.3 * (spot.walk - 4.0).abs()
                + spot.room.min(3.0)
        };
        let heights: &[f32] =
            if npc.definition().locomotion == Locomotion::Fly { &[PERCH, 0.0] } else { &[0.0] };
        let mut centres =
            heights.iter().map(|height| threat.last_known_position + Vec3::Y * *height);
        centres
            .find_map(|centre| npc.pick_spot(centre, range * 1.2, score))
            .map(|spot| spot.position)
    })
}

fn lunge(npc: &mut Npc, leaf: Leaf) -> Status {
    let Some(threat) = npc.best_threat() else { return Status::Failure };
    npc.face_body_toward(threat.last_known_position);
    if leaf.elapsed < LUNGE_WARNING {
        npc.crouch();
        npc.set_blackboard(
            LUNGE_WAY,
            threat.aim_point() + threat.velocity * LUNGE_TIME / 2.0 - npc.position(),
        );
        return Status::Running;
    }
    if let Value::Point(way) = npc.blackboard(LUNGE_WAY) {
        npc.dash(way);
    }
    if npc.is_coming_in_reach(threat) || npc.is_in_reach(threat.entity) {
        npc.melee();
    }
    if leaf.elapsed < LUNGE_WARNING + LUNGE_TIME { Status::Running } else { Status::Success }
}

fn sweep(npc: &mut Npc, leaf: Leaf) -> Status {
    let eye = npc.body.eye();
    let heading =
        Quat::from_rotation_y(SWEEP_ANGLE * libm::sinf(leaf.elapsed * SWEEP_RATE)) * npc.outlook();
    // From beyond any ledge that it stands on.
    let ahead = eye + npc.outlook() * LEDGE;
    let floor = npc.around.host.first_hit(ahead, ahead - Vec3::Y * 2.0 * SWEEP_DISTANCE);
    let depth = floor.map_or(0.0, |floor| (eye.y - floor.point.y - 1.0).max(0.0));
    let point = eye + heading * SWEEP_DISTANCE.max(2.0 * depth) - Vec3::Y * depth;
    npc.face_body_toward(point);
    npc.add_look_target(point, 0.0);
    Status::Running
}

fn stroll<'a>(
    npc: &mut Npc<'a>,
    leaf: Leaf,
    pick: impl FnOnce(&mut Npc<'a>) -> Option<Vec3>,
) -> Status {
    if leaf.is_starting {
        let Some(point) = pick(npc) else { return Status::Failure };
        npc.move_to(point);
    }
    progress(npc)
}

fn progress(npc: &Npc) -> Status {
    match npc.path_status() {
        PathStatus::Moving => Status::Running,
        status => (status == PathStatus::Arrived).into(),
    }
}

fn gait(npc: &mut Npc, leaf: Leaf) -> Status {
    let Some((_, preset)) = GAITS.iter().find(|(name, _)| *name == leaf.argument) else {
        return Status::Failure;
    };
    npc.set_speed(*preset);
    Status::Success
}

fn wander(npc: &mut Npc, leaf: Leaf) -> Status {
    match stroll(npc, leaf, Npc::pick_wander_point) {
        Status::Running if npc.should_rewander() => done(npc, Npc::stop_moving),
        status => status,
    }
}

fn search(npc: &mut Npc, leaf: Leaf) -> Status {
    stroll(npc, leaf, Npc::pick_search_point)
}

fn look_around(npc: &mut Npc, _: Leaf) -> Status {
    npc.look_around();
    Status::Running
}
