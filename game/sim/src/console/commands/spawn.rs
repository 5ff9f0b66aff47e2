//! Making an entity and sending it an input, by the same paths as a map does.

use engine_core::map::{Entity, Property};
use engine_core::physics::Probe;
use engine_core::units::to_map;
use engine_core::{Bounds, text};

use super::{Call, Outcome, Reply, Session};
use crate::console::expect::actor;
use crate::content::Resolved;
use crate::entities::{Form, Keys};

/// The furthest that something is spawned along the crosshair, in metres.
const REACH: f32 = 40.0;
/// How far out from the wall or floor that the crosshair is on, in metres.
const STAND_OFF: f32 = 0.5;

pub fn spawn(session: &mut Session, call: &Call) -> Reply {
    let name = call.words[0].to_lowercase();
    let content = session.ensure_world()?.level().content.clone();
    let Resolved::Class(class, name) = content.resolve(&name) else {
        return Err(content.unknown_class(&name).into());
    };
    if !matches!(class.form, Form::Point) {
        return Err(format!("{name} is made of brushes, so only a map can have one").into());
    }
    let (point, pairs) =
        call.words[1..].split_at(call.words[1..].iter().take_while(|it| !it.contains('=')).count());
    let origin = match point {
        [] => crosshair(session)?,
        [_, _, _] => point.join(" "),
        _ => return Err("a point needs three numbers, and a key is written KEY=VALUE".into()),
    };

    let property = |key: &str, value: &str| Property {
        key: key.to_lowercase(),
        value: value.to_owned(),
        origin: call.origin.clone(),
    };
    let mut properties = vec![property("classname", &name), property("origin", &origin)];
    let numbers = content.archetype(&name).into_iter().flat_map(|it| it.definition.numbers());
    let known: Vec<&str> =
        class.keys.iter().map(|it| it.name).chain(numbers.map(|it| it.name)).collect();
    for pair in pairs {
        let (key, value) = pair
            .split_once('=')
            .ok_or(format!("expected KEY=VALUE, found {}", text::quote(pair)))?;
        if !known.iter().any(|known| known.eq_ignore_ascii_case(key)) {
            session.warn(format!(
                "warning: {}: {}",
                call.origin,
                text::unknown("key", key, known.iter().copied())
            ));
        }
        properties.push(property(key, value));
    }
    let entity = Entity { origin: call.origin.clone(), properties, brushes: Vec::new() };
    let keys = Keys { class, name: &name, entity: &entity, brushes: None, bounds: Bounds::EMPTY };
    (class.spawn)(session.game_mut()?.0, &keys).map_err(|problem| problem.cause)?;
    Ok(Outcome::Done)
}

pub fn ent_fire(session: &mut Session, call: &Call) -> Reply {
    session.game_mut()?.0.send_input(&call.words[0], &call.words[1], &call.words[2..])?;
    Ok(Outcome::Done)
}

/// The point under the crosshair, as an `origin` key.
fn crosshair(session: &mut Session) -> Result<String, Box<dyn std::error::Error>> {
    let eye = actor(session.ensure_world()?, "player")?.eye();
    let far = eye + session.view().forward() * REACH;
    let hit = session.ensure_world()?.scene().ray(eye, far, Probe::Movement);
    let point = to_map(hit.map_or(far, |hit| hit.point + hit.normal * STAND_OFF));
    Ok(format!("{} {} {}", point.x, point.y, point.z))
}
