//! The names of an NPC's animation clips.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::field::{Field, fields};
use crate::data::documented;

/// Declares [`NpcAnimationConfig`], its defaults and the table of its clips from one list.
macro_rules! clips {
    ($($(#[doc = $help:literal])+ $name:ident,)+) => {
        documented! {
            /// The clip that the engine plays for each purpose. Each defaults to its field's name.
            /// Build it with `..Default::default()`.
            #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
            #[serde(default)]
            pub struct NpcAnimationConfig {
                $($(#[doc = $help])+ pub $name: String,)+
                /// Clips for any other purposes that a game has, by its own names for them.
                pub extra: BTreeMap<String, String>,
            }
        }

        impl Default for NpcAnimationConfig {
            fn default() -> Self {
                Self { $($name: stringify!($name).to_owned(),)+ extra: BTreeMap::new() }
            }
        }

        pub const CLIPS: &[Field<NpcAnimationConfig, String>] =
            fields!($($name: $($help)+,)+);
    };
}

clips! {
    /// Standing still; loops.
    idle,
    /// In place of `idle` while its weapon or its fists are raised.
    idle_ready,
    /// One stride with each foot, at `creep_speed`.
    creep_forward,
    /// Creeping backward.
    creep_back,
    /// Creeping to its left.
    creep_left,
    /// Creeping to its right.
    creep_right,
    /// As `creep_forward`, at `walk_speed`.
    walk_forward,
    /// Walking backward.
    walk_back,
    /// Walking to its left.
    walk_left,
    /// Walking to its right.
    walk_right,
    /// As `creep_forward`, at `run_speed`.
    run_forward,
    /// Running backward.
    run_back,
    /// Running to its left.
    run_left,
    /// Running to its right.
    run_right,
    /// As `creep_forward`, at `sprint_speed`.
    sprint_forward,
    /// Crouched and still.
    crouch_idle,
    /// As `walk_forward`, crouched.
    crouch_walk,
    /// Crouched, and going backward.
    crouch_back,
    /// Crouched, and going to its left.
    crouch_left,
    /// Crouched, and going to its right.
    crouch_right,
    /// The upper body with the weapon held low, laid over any gait.
    weapon_low,
    /// The upper body with the weapon raised, laid over any gait.
    weapon_ready,
    /// In place of `weapon_ready` when it has no weapon.
    fists_ready,
    /// Turns the upper body from ahead to 90° left; added to the pose.
    look_left,
    /// As `look_left`, to the right.
    look_right,
    /// As `look_left`, upward.
    look_up,
    /// As `look_left`, downward.
    look_down,
    /// Played once when it is hurt; added to the pose.
    flinch,
    /// Played once for each shot; added to the pose.
    recoil,
    /// Stretched over a reload, over any gait.
    reload,
    /// Takes the weapon from its holster, over any gait.
    draw,
    /// Puts it back.
    holster,
    /// Played once for a melee attack, over any gait.
    melee,
    /// In place of `melee` when its hands are empty.
    punch,
    /// Played once for a grenade, over any gait.
    throw,
    /// Played once from a run to `crouch_idle`, as it drops into cover.
    slide,
    /// From leaving the ground to coming down, by how fast it rises or falls.
    jump,
    /// One reach with each hand, over 1.2 m of ladder.
    climb,
    /// The last 2 m of getting onto a ledge.
    mantle,
    /// Played once as it takes an enemy down, over any gait.
    takedown,
    /// Played once as it is taken down, before it falls.
    taken_down,
    /// The pose of one that is down and waiting to be revived.
    down,
    /// Played once and held at its end, by a model that cannot be a ragdoll.
    death,
}

impl NpcAnimationConfig {
    /// Each purpose, `extra` ones included, with the clip that it is set to.
    pub fn clips(&self) -> impl Iterator<Item = (&str, &str)> {
        let extra = self.extra.iter().map(|(purpose, clip)| (purpose.as_str(), clip.as_str()));
        CLIPS.iter().map(|field| (field.name, (field.get)(self).as_str())).chain(extra)
    }

    /// Names the clip for a purpose. One that is not a field goes in `extra`.
    pub fn set(&mut self, purpose: &str, clip: &str) {
        match CLIPS.iter().find(|field| field.name == purpose) {
            Some(field) => clip.clone_into((field.get_mut)(self)),
            None => {
                self.extra.insert(purpose.to_owned(), clip.to_owned());
            }
        }
    }
}
