//! The engine's words for what an explanation speaks of.

use glam::Vec3;

use super::journal::Happening;
use crate::api::{Action, Damage, EntityId, Event};

/// How an engine names things. `()` is one that has only the defaults.
pub trait Legend {
    /// Of an actor, which may be gone.
    fn name(&self, entity: EntityId) -> String {
        format!("#{}", entity.0)
    }

    /// A point, as a designer would type it.
    fn place(&self, point: Vec3) -> String {
        format!("{point:.1}")
    }

    /// What stops sight between two points.
    fn obstacle(&self, _from: Vec3, _to: Vec3) -> String {
        "something".to_owned()
    }

    /// An entry of a [`Journal`](crate::Journal), in a few words.
    fn describe(&self, happening: &Happening) -> String {
        let blame = |damage: &Damage| {
            damage.attacker.map(|attacker| format!(" by {}", self.name(attacker)))
        };
        match happening {
            Happening::Fired => "fired".to_owned(),
            Happening::Hurt(damage) => {
                format!("hurt{}, for {:.0}", blame(damage).unwrap_or_default(), damage.amount)
            }
            Happening::Died(damage) => format!("killed{}", blame(damage).unwrap_or_default()),
            Happening::Asked(action) => match action {
                Action::AddWeapon(name) => format!("took a {name}"),
                Action::EquipWeapon(_) => "changed weapon".to_owned(),
                Action::Reload => "reloaded".to_owned(),
                Action::Holster => "holstered".to_owned(),
                Action::Draw => "drew".to_owned(),
                Action::Melee => "struck".to_owned(),
                Action::ThrowGrenade(_) => "threw a grenade".to_owned(),
                Action::Play(Some(clip)) => format!("played {clip}"),
                Action::Play(None) => "stopped playing a clip".to_owned(),
                Action::Relight(_) => "pressed a light switch".to_owned(),
                Action::SetFaction(_) => "changed sides".to_owned(),
            },
            Happening::Did(event) => match event {
                Event::StateChanged { from, to, why } => format!("{from} > {to}: {why}"),
                Event::Bark { text, .. } => format!("said {text:?}"),
                Event::Found(hostile) => format!("sighted {}", self.name(*hostile)),
                Event::Slept { .. } => "fell asleep".to_owned(),
                Event::Woke => "woke".to_owned(),
                Event::Reached(corner) => format!("reached {corner}"),
                Event::ScriptBegan => "began its script's clip".to_owned(),
                Event::ScriptEnded { .. } => "left its script".to_owned(),
                Event::Error(error) => format!("error: {}", error.cause),
                other => format!("{other:?}"),
            },
        }
    }
}

impl Legend for () {}
