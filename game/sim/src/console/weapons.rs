//! Commands that choose what the player holds.

use ai::Action;
use engine_core::Problem;

use crate::actor::{Inventory, WeaponChoice};
use crate::session::{Arguments, Outcome, Reply, Session};

pub fn give(session: &mut Session, arguments: &Arguments) -> Reply {
    let name = arguments.words[0].to_lowercase();
    let (world, player) = session.game_mut()?;
    let content = world.level().content.clone();
    if !content.weapons.contains_key(&name) {
        let known = content.weapons.keys().chain(content.grenades.keys());
        let grenade =
            content.grenades.get(&name).ok_or_else(|| ai::unknown("weapon", &name, known))?;
        if let Some(player) = world.actor_mut(player) {
            player.inventory.take_grenades(&name, grenade.capacity(), &content);
            player.inventory.choose_grenade(&name, &content);
        }
        return Ok(Outcome::Done);
    }
    world.act(player, Action::AddWeapon(name.clone()))?;
    choose(session, |carried, _| carried.iter().find(|weapon| weapon.name == name))
}

pub fn slot(session: &mut Session, arguments: &Arguments) -> Reply {
    let slot: u32 = arguments.words[0].parse().map_err(|_| "a slot is a whole number")?;
    // Weapons that share a slot take turns.
    choose(session, |carried, current| {
        carried
            .iter()
            .cycle()
            .skip(current + 1)
            .take(carried.len())
            .find(|weapon| weapon.slot == slot)
    })
}

pub fn next(session: &mut Session, _: &Arguments) -> Reply {
    choose(session, |carried, current| carried.get(current + 1).or(carried.first()))
}

pub fn previous(session: &mut Session, _: &Arguments) -> Reply {
    choose(session, |carried, current| carried[..current].last().or(carried.last()))
}

pub fn holster(session: &mut Session, _: &Arguments) -> Reply {
    let Inventory { equipped, is_holstered, .. } = players_inventory(session)?;
    session.controls.weapon = Some(WeaponChoice { index: equipped, is_holstered: !is_holstered });
    Ok(Outcome::Done)
}

fn players_inventory(session: &mut Session) -> Result<Inventory, Problem> {
    session.ensure_world()?;
    Ok(session.player().map(|player| session.inventory_of(player)).unwrap_or_default())
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Carried {
    slot: u32,
    /// The weapon's index in the inventory.
    index: usize,
    name: String,
}

/// Draws what `pick` chooses, given the player's weapons in order of slot and the place of the
/// current one among them.
fn choose(session: &mut Session, pick: impl Fn(&[Carried], usize) -> Option<&Carried>) -> Reply {
    let inventory = players_inventory(session)?;
    let weapons = &session.content().weapons;
    let held = inventory.weapons.into_iter().enumerate();
    let mut carried: Vec<_> = held
        .map(|(index, held)| Carried { slot: weapons[&held.name].slot, index, name: held.name })
        .collect();
    carried.sort();
    let current = carried.iter().position(|weapon| weapon.index == inventory.equipped).unwrap_or(0);
    if let Some(&Carried { index, .. }) = pick(&carried, current)
        && (index != inventory.equipped || inventory.is_holstered)
    {
        session.controls.weapon = Some(WeaponChoice { index, is_holstered: false });
    }
    Ok(Outcome::Done)
}
