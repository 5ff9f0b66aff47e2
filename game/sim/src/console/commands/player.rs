//! Commands that place and steer the player.

use engine_core::text;
use engine_core::units::{Angles, parse_point};

use super::{Call, Outcome, Reply, Session};
use crate::console::expect::actor;
use crate::console::trace::{position, rounded};

pub fn getpos(session: &mut Session, _: &Call) -> Reply {
    let [x, y, z] = position(actor(session.ensure_world()?, "player")?.feet);
    let [pitch, yaw] =
        [session.view().pitch, session.view().yaw].map(|it| rounded(it.to_degrees()));
    session.print(format!("setpos {x} {y} {z}; setang {pitch} {yaw}"));
    Ok(Outcome::Done)
}

pub fn setpos(session: &mut Session, call: &Call) -> Reply {
    let (world, player) = session.game_mut()?;
    world.teleport(player, parse_point(call.words)?);
    session.controls.route.clear();
    Ok(Outcome::Done)
}

pub fn setang(session: &mut Session, call: &Call) -> Reply {
    let view = Angles::from_degrees(text::number(&call.words[0])?, text::number(&call.words[1])?);
    session.ensure_world()?;
    session.controls.look(view);
    Ok(Outcome::Done)
}

pub fn lookat(session: &mut Session, call: &Call) -> Reply {
    let world = session.ensure_world()?;
    let line = actor(world, &call.words[0])?.chest() - actor(world, "player")?.eye();
    session.controls.look(Angles::looking_along(line));
    Ok(Outcome::Done)
}

pub fn walkto(session: &mut Session, call: &Call) -> Reply {
    let (goal, world) = (parse_point(call.words)?, session.ensure_world()?);
    let feet = actor(world, "player")?.feet;
    let path =
        world.navigator().and_then(|it| it.path(feet, goal)).filter(|path| path.reaches_goal);
    session.controls.route =
        path.ok_or("there is no way to walk there")?.corners.into_iter().rev().collect();
    Ok(Outcome::Done)
}
