//! Commands that choose what the player holds.

use ai::Action;

use super::{Call, Outcome, Reply, Session};

pub fn give(session: &mut Session, call: &Call) -> Reply {
    let (name, (world, player)) = (call.words[0].to_lowercase(), session.game_mut()?);
    world.level().content.weapon(&name)?;
    world.act(player, Action::AddWeapon(name.clone()))?;
    choose(session, |carried, _| carried.iter().find(|it| it.name == name))
}

pub fn slot(session: &mut Session, call: &Call) -> Reply {
    let slot: u32 = call.words[0].parse().map_err(|_| "a slot is a whole number")?;
    // Weapons that share a slot take turns.
    choose(session, |carried, current| {
        carried.iter().cycle().skip(current + 1).take(carried.len()).find(|it| it.slot == slot)
    })
}

pub fn next(session: &mut Session, _: &Call) -> Reply {
    choose(session, |carried, current| carried.get(current + 1).or(carried.first()))
}

pub fn previous(session: &mut Session, _: &Call) -> Reply {
    choose(session, |carried, current| carried[..current].last().or(carried.last()))
}

pub fn holster(session: &mut Session, _: &Call) -> Reply {
    let (world, player) = session.game_mut()?;
    let is_away = world.actor(player).is_some_and(|it| it.inventory.is_holstered);
    world.act(player, if is_away { Action::Draw } else { Action::Holster })?;
    Ok(Outcome::Done)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Carried {
    slot: u32,
    /// In the inventory.
    index: usize,
    name: String,
}

/// Draws what `pick` chooses, given the player's weapons in order of slot and the place of the
/// current one among them.
fn choose(session: &mut Session, pick: impl Fn(&[Carried], usize) -> Option<&Carried>) -> Reply {
    let (world, player) = session.game_mut()?;
    let hands = world.actor(player).map(|it| it.inventory.clone()).unwrap_or_default();
    let weapons = &world.level().content.weapons;
    let held = hands.weapons.into_iter().enumerate();
    let mut carried: Vec<_> = held
        .map(|(index, it)| Carried { slot: weapons[&it.name].slot, index, name: it.name })
        .collect();
    carried.sort();
    let current = carried.iter().position(|it| it.index == hands.equipped).unwrap_or(0);
    if let Some(chosen) = pick(&carried, current) {
        world.act(player, Action::EquipWeapon(chosen.index))?;
    }
    Ok(Outcome::Done)
}
