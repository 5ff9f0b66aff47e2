//! The state of an NPC's senses, and which actors its controller has them ignore.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::api::{Body, EntityId, Identity, Stance};

/// A controller can make an actor no louder than this many times `hear_range`.
const MAX_NOISE_LEVEL: f32 = 4.0;

/// The timers and half-noticed hostiles of one NPC's senses.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Senses {
    /// In seconds.
    pub until_next_pass: f32,
    /// The serial number of the first noise not yet listened to.
    pub next_noise: u64,
    /// Hostiles that are in view but not yet noticed, each from 0 up to 1.
    pub glimpses: BTreeMap<EntityId, f32>,
    /// The last hostile that was looked for only because its turn had come.
    pub(super) swept_to: EntityId,
}

/// A controller's answers about each sort of actor, where they are not the usual ones: the noise
/// level of each [`Stance`], or `None` for a sort that is not to be tracked.
pub struct SenseFilter<'a>(BTreeMap<Identity<'a>, Option<[f32; 3]>>);

impl<'a> SenseFilter<'a> {
    pub fn new(
        kinds: &BTreeSet<Identity<'a>>,
        is_tracked: impl Fn(&Identity) -> bool,
        noise_level: impl Fn(&Identity, Stance) -> f32,
    ) -> Self {
        let mut unusual = BTreeMap::new();
        for kind in kinds {
            let levels =
                || Stance::ALL.map(|stance| noise_level(kind, stance).clamp(0.0, MAX_NOISE_LEVEL));
            let answer = is_tracked(kind).then(levels);
            if answer != Some(Stance::ALL.map(Stance::usual_noise_level)) {
                unusual.insert(*kind, answer);
            }
        }
        Self(unusual)
    }

    pub fn tracks(&self, body: &Body) -> bool {
        self.0.is_empty() || self.0.get(&Identity::of(body)) != Some(&None)
    }

    pub(super) fn loudest(&self) -> f32 {
        self.0.values().flatten().flatten().copied().fold(1.0, f32::max)
    }

    pub(super) fn noise_level(&self, body: &Body) -> f32 {
        let stance = match body {
            _ if body.is_crouching => Stance::Crouching,
            _ if body.is_moving() => Stance::Moving,
            _ => Stance::Still,
        };
        let answer = self.0.get(&Identity::of(body)).copied();
        answer.map_or(stance.usual_noise_level(), |levels| {
            levels.map_or(0.0, |all| all[stance as usize])
        })
    }
}
