//! Commands that place and steer the player.

use engine_core::physics::Probe;
use engine_core::text;
use engine_core::units::{Angles, parse_point};

use crate::actor::{Actor, Order};
use crate::input::Route;
use crate::session::{Arguments, Outcome, Reply, Session};
use crate::trace::{position, rounded};

/// The furthest that companions are sent, in metres.
const MAX_ORDER_DISTANCE: f32 = 60.0;
/// The furthest that a ping goes, in metres.
const MAX_PING_DISTANCE: f32 = 150.0;
/// A bare `order` sends them only to a point further than this, in metres.
const MIN_ORDER_DISTANCE: f32 = 3.0;

pub fn getpos(session: &mut Session, _: &Arguments) -> Reply {
    let [x, y, z] = position(session.ensure_player()?.1.feet);
    let [pitch, yaw] =
        [session.view().pitch, session.view().yaw].map(|angle| rounded(angle.to_degrees()));
    session.print(format!("setpos {x} {y} {z}; setang {pitch} {yaw}"));
    Ok(Outcome::Done)
}

pub fn setpos(session: &mut Session, arguments: &Arguments) -> Reply {
    let (world, player) = session.game_mut()?;
    world.teleport(player, parse_point(arguments.words)?);
    session.controls.route.clear();
    Ok(Outcome::Done)
}

pub fn setang(session: &mut Session, arguments: &Arguments) -> Reply {
    let view = Angles::from_degrees(
        text::number(&arguments.words[0])?,
        text::number(&arguments.words[1])?,
    );
    session.ensure_world()?;
    session.controls.look(view);
    Ok(Outcome::Done)
}

pub fn lookat(session: &mut Session, arguments: &Arguments) -> Reply {
    let (world, player) = session.ensure_player()?;
    let line = world.find(&arguments.words[0])?.chest() - player.eye();
    session.controls.look(Angles::looking_along(line));
    Ok(Outcome::Done)
}

pub fn walkto(session: &mut Session, arguments: &Arguments) -> Reply {
    let goal = parse_point(arguments.words)?;
    let (world, &Actor { feet, .. }) = session.ensure_player()?;
    session.controls.route =
        Route::between(feet, goal, world).ok_or("there is no way to walk there")?;
    Ok(Outcome::Done)
}

pub fn order(session: &mut Session, arguments: &Arguments) -> Reply {
    session.ensure_world()?;
    let aim = session.view().forward();
    let (world, player) = session.ensure_player()?;
    let hit =
        world.scene().ray(player.eye(), player.eye() + aim * MAX_ORDER_DISTANCE, Probe::Movement);
    let place = hit.and_then(|hit| world.navigator()?.nearest(hit.point + hit.normal * 0.3));
    let is_on_floor =
        hit.is_some_and(|hit| hit.normal.y > 0.7 && hit.distance > MIN_ORDER_DISTANCE);
    let range = hit.map_or(MAX_ORDER_DISTANCE, |hit| hit.distance);
    let is_aimed_at = |other: &Actor| {
        world.are_enemies(player, other)
            && other.bounds().is_crossed(player.eye(), player.eye() + aim * range)
    };
    let order = match (arguments.words.first().map(|word| word.to_lowercase()).as_deref(), place) {
        (Some("follow"), _) => Order::Follow,
        (Some("hold"), _) => Order::Hold,
        (Some("attack"), _) => Order::Attack,
        (Some("go"), _) => Order::Go(place.ok_or("the crosshair is not near anywhere to stand")?),
        (Some(other), _) => {
            return Err(format!(
                "expected follow, hold, go or attack, found {}",
                text::quote(other)
            )
            .into());
        }
        (None, _) if world.awake().any(is_aimed_at) => Order::Attack,
        (None, Some(place)) if is_on_floor => Order::Go(place),
        (None, _) if world.has_posted_companions(player) => Order::Follow,
        (None, _) => Order::Hold,
    };
    session.controls.order = Some(order);
    Ok(Outcome::Done)
}

pub fn ping(session: &mut Session, _: &Arguments) -> Reply {
    session.ensure_world()?;
    let aim = session.view().forward() * MAX_PING_DISTANCE;
    let (world, player) = session.ensure_player()?;
    let hit = world.scene().ray(player.eye(), player.eye() + aim, Probe::Sight);
    session.controls.order = Some(Order::Ping(hit.map_or(player.eye() + aim, |hit| hit.point)));
    Ok(Outcome::Done)
}

pub fn flashlight(session: &mut Session, arguments: &Arguments) -> Reply {
    let is_on = session.ensure_player()?.1.has_torch_on;
    session.controls.torch = Some(match arguments.words.first().map(String::as_str) {
        None => !session.controls.torch.unwrap_or(is_on),
        Some("0") => false,
        Some("1") => true,
        Some(other) => return Err(format!("expected 0 or 1, found {}", text::quote(other)).into()),
    });
    Ok(Outcome::Done)
}
