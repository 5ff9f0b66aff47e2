//! What a controller may know about a sort of actor without perceiving one.

use super::body::Body;
use super::faction::FactionId;

/// What an actor is, and nothing of which one or where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Identity<'a> {
    /// Its [`Body::class`].
    pub class: &'a str,
    /// Whose side it is on.
    pub faction: FactionId,
    /// Whether a person controls it.
    pub is_player: bool,
}

impl<'a> Identity<'a> {
    pub(crate) fn of(body: &'a Body) -> Self {
        Self { class: &body.class, faction: body.faction, is_player: body.is_player }
    }
}

/// How an actor is carrying itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stance {
    /// Upright, and no faster than 0.5 m/s.
    Still,
    /// Upright, and faster.
    Moving,
    /// Crouched, at any speed.
    Crouching,
}

impl Stance {
    pub(crate) const ALL: [Self; 3] = [Self::Still, Self::Moving, Self::Crouching];

    /// 1 for a moving actor, and 0 for a still or crouching one.
    pub fn usual_noise_level(self) -> f32 {
        if self == Self::Moving { 1.0 } else { 0.0 }
    }
}
