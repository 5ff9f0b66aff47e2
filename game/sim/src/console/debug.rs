//! Commands that look into NPCs.

use ai::EntityId;
use engine_core::text;
use engine_core::units::{Angles, parse_point};

use crate::actor::Actor;
use crate::input::clamp_view;
use crate::session::{Arguments, Outcome, Reply, Session};
use crate::world::World;

pub fn select(session: &mut Session, arguments: &Arguments) -> Reply {
    session.ensure_world()?;
    session.selected = match arguments.words.first() {
        Some(name) => Some(npc(session.ensure_world()?, name)?.id),
        None => session.aimed_at().map(|npc| npc.id),
    };
    let name = session.selected().map_or("nobody", |npc| &npc.name);
    session.print(format!("selected {name}"));
    Ok(Outcome::Done)
}

pub fn why(session: &mut Session, arguments: &Arguments) -> Reply {
    session.ensure_world()?;
    let id = match arguments.words.first() {
        Some(name) => npc(session.ensure_world()?, name)?.id,
        None => session.inspected().ok_or("no NPC is named, selected or under the crosshair")?.id,
    };
    let world = session.ensure_world()?;
    let mut lines = Vec::from_iter(world.actor(id).map(|actor| world.introduce(actor)));
    for section in world.explain(id) {
        lines.push(section.title.to_owned());
        lines.extend(section.lines.iter().map(|line| format!("  {line}")));
    }
    session.print(lines.join("\n"));
    Ok(Outcome::Done)
}

pub fn set(session: &mut Session, arguments: &Arguments) -> Reply {
    let name = arguments.words[0].to_lowercase();
    let stat = arguments.words[1].to_lowercase();
    let value = text::number(&arguments.words[2])?;
    let world = session.game_mut()?.0;
    let named = world.actors().filter(|actor| !actor.is_player() && actor.answers_to(&name));
    let mut ids = Vec::from_iter(named.map(|actor| actor.id));
    if ids.is_empty() {
        ids.push(npc(world, &name)?.id);
    }
    for id in ids {
        world.set_stat(id, &stat, value)?;
    }
    Ok(Outcome::Done)
}

pub fn free_camera(session: &mut Session, arguments: &Arguments) -> Reply {
    session.ensure_world()?;
    session.camera = match arguments.words {
        [] if session.camera.is_some() => None,
        [] => session.viewpoint(),
        [point @ .., pitch, yaw] if point.len() == 3 => {
            let view = Angles::from_degrees(text::number(pitch)?, text::number(yaw)?);
            Some((parse_point(point)?, clamp_view(view)))
        }
        _ => return Err("expected no numbers, or X Y Z PITCH YAW".into()),
    };
    Ok(Outcome::Done)
}

/// The NPC with this name. Several may share one, so `#` and an id names an NPC too.
fn npc<'a>(world: &'a World, name: &str) -> Result<&'a Actor, String> {
    let id = name.strip_prefix('#').and_then(|digits| digits.parse().ok()).map(EntityId);
    let found = id.and_then(|id| world.actor(id)).map_or_else(|| world.find(name), Ok)?;
    if found.is_player() { Err(format!("{} is no NPC", text::quote(name))) } else { Ok(found) }
}
