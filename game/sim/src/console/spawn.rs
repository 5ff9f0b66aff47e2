//! Making an entity and sending it an input, by the same paths as a map does.

use engine_core::map::Entity;
use engine_core::physics::Probe;
use engine_core::text;
use engine_core::units::to_map;

use crate::entity::Keys;
use crate::session::{Arguments, Outcome, Reply, Session};

/// The furthest that something is spawned along the crosshair, in metres.
const REACH: f32 = 40.0;
/// How far out from the wall or floor that the crosshair is on, in metres.
const STAND_OFF: f32 = 0.5;

pub fn spawn(session: &mut Session, arguments: &Arguments) -> Reply {
    let name = arguments.words[0].to_lowercase();
    let content = session.ensure_world()?.level().content.clone();
    let (class, name) = content.point_class(&name)?;
    let (point, pairs) = arguments.words[1..]
        .split_at(arguments.words[1..].iter().take_while(|word| !word.contains('=')).count());
    let origin = match point {
        [] => crosshair(session)?,
        [_, _, _] => point.join(" "),
        _ => return Err("a point needs three numbers, and a key is written KEY=VALUE".into()),
    };

    let mut keys = vec![("classname", name.as_str()), ("origin", &origin)];
    let implied = keys.len();
    for pair in pairs {
        let fault = || format!("expected KEY=VALUE, found {}", text::quote(pair));
        keys.push(pair.split_once('=').ok_or_else(fault)?);
    }
    let entity = Entity::point(arguments.origin, keys);
    for property in &entity.properties[implied..] {
        if let Err(cause) = content.check_key(&name, &property.key) {
            session.warn(format!("warning: {}: {cause}", arguments.origin));
        }
    }
    let world = session.game_mut()?.0;
    let spawned = world.spawn_from(&Keys::of_point(class, &name, &entity));
    let warnings = std::mem::take(&mut world.warnings);
    session.report(warnings);
    spawned.map_err(|problem| problem.cause)?;
    Ok(Outcome::Done)
}

pub fn ent_fire(session: &mut Session, arguments: &Arguments) -> Reply {
    session.game_mut()?.0.send_input(
        &arguments.words[0],
        &arguments.words[1],
        &arguments.words[2..],
    )?;
    Ok(Outcome::Done)
}

/// The point under the crosshair, as an `origin` key.
fn crosshair(session: &mut Session) -> Result<String, Box<dyn std::error::Error>> {
    let eye = session.ensure_player()?.1.eye();
    let far = eye + session.view().forward() * REACH;
    let hit = session.ensure_world()?.scene().ray(eye, far, Probe::Movement);
    let point = to_map(hit.map_or(far, |hit| hit.point + hit.normal * STAND_OFF));
    Ok(format!("{} {} {}", point.x, point.y, point.z))
}
