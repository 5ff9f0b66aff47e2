//! Sight and hearing: the only code that turns a hostile's true position into a belief.

mod hearing;
mod sight;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use hearing::NoiseLog;

use crate::{Body, EntityId, Identity, NpcController, Stance};

/// A controller can make an actor no louder than this many times `hear_range`.
const LOUDEST: f32 = 4.0;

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
    swept_to: EntityId,
}

/// A controller's answers about each actor, where they are not the usual ones: the noise level
/// of each [`Stance`], or `None` for an actor that is not to be tracked.
pub struct Attention(BTreeMap<EntityId, Option<[f32; 3]>>);

impl Attention {
    pub fn of<C: NpcController>(controller: &C, actors: &[Identity]) -> Self {
        let mut unusual = BTreeMap::new();
        for actor in actors {
            let levels = || {
                Stance::ALL.map(|it| controller.entity_noise_level(actor, it).clamp(0.0, LOUDEST))
            };
            let answer = controller.should_track_entity(actor).then(levels);
            if answer != Some(Stance::ALL.map(Stance::usual_noise_level)) {
                unusual.insert(actor.entity, answer);
            }
        }
        Self(unusual)
    }

    fn tracks(&self, entity: EntityId) -> bool {
        self.0.get(&entity) != Some(&None)
    }

    fn noise_level(&self, body: &Body) -> f32 {
        let stance = match body {
            _ if body.is_crouching => Stance::Crouching,
            _ if body.is_moving() => Stance::Moving,
            _ => Stance::Still,
        };
        let answer = self.0.get(&body.entity);
        answer.map_or(stance.usual_noise_level(), |it| it.map_or(0.0, |all| all[stance as usize]))
    }
}
