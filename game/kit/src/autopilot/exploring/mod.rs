//! Finding the way through a level that has no objectives, as a newcomer would: it goes to the nearest key, button,
//! trigger or enemy, sees what that opens, and when all have been tried, tries them again.

mod errand;
mod lures;
mod memory;
mod moves;
mod search;
mod step;
mod terrain;
mod trail;
mod trains;

use game_sim::{TICK, TICK_RATE, is_afloat};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Outlook;
use crate::story::progress::OBJECTIVE;
use errand::Errand;
use memory::Memory;

/// It leaves a fight that has brought no kill for this many ticks.
const BOREDOM: u64 = 20 * TICK_RATE as u64;
/// Ticks between errands, for a search is slow.
const BREATHER: u64 = 15;
/// With nothing to try, it looks again after so many ticks, then after twice as long each time, up to so many.
const REST: (u64, u64) = (TICK_RATE as u64, 60 * TICK_RATE as u64);

/// What the explorer does in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leg {
    /// In m/s.
    pub movement: Vec3,
    pub jumps: bool,
    pub ducks: bool,
    /// A point to shoot.
    pub mark: Option<Vec3>,
}

/// The velocity of each part of the scene, in m/s.
pub struct Motion(Vec<Vec3>);

impl Motion {
    fn of(&self, part: usize) -> Vec3 {
        self.0.get(part).copied().unwrap_or_default()
    }

    fn moves(&self, part: Option<usize>) -> bool {
        part.is_some_and(|it| self.of(it) != Vec3::ZERO)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Explorer {
    memory: Memory,
    errand: Option<Errand>,
    /// The scene's, in the last tick.
    offsets: Vec<Vec3>,
    /// The kills so far, and the ticks since the last.
    kills: (u32, u64),
    /// The ticks that it last waited, if its last search found nothing.
    rest: u64,
    next_search: u64,
}

impl Explorer {
    /// `None` leaves it to the autopilot's other ways: on a level with objectives, in a fight, and while the mesh
    /// leads somewhere.
    pub fn lead(&mut self, outlook: Outlook, is_idle: bool, is_fighting: bool) -> Option<Leg> {
        let Outlook { world, me } = outlook;
        if world.props().any(|it| it.class == OBJECTIVE.name) {
            return None;
        }
        let (now, kills, motion) = (world.ticks(), world.score().kills, self.note_motion(outlook));
        self.kills =
            (kills, if kills == self.kills.0 { self.kills.1.saturating_add(1) } else { 0 });
        let is_bored = self.kills.1 > BOREDOM;
        let is_called_away = is_fighting && !is_bored && me.ground == Some(0);
        self.errand.take_if(|it| is_called_away && it.is_at_ease());

        let has_footing = me.ground.is_some() || is_afloat(&world.scene(), me.size(), me.feet);
        let is_free = is_bored || is_idle && !is_fighting;
        if self.errand.is_none() && is_free && has_footing && now >= self.next_search {
            self.search(outlook, &motion);
        }
        let Some(errand) = &mut self.errand else {
            let is_between_errands = self.rest == 0 && now < self.next_search;
            return (is_between_errands && !is_fighting).then(Leg::default);
        };
        let leg = errand.pursue(outlook, &motion, &mut self.memory);
        if leg.is_none() {
            (self.errand, self.next_search) = (None, now.saturating_add(BREATHER));
        }
        Some(leg.unwrap_or_default())
    }

    fn search(&mut self, outlook: Outlook, motion: &Motion) {
        let plan = search::plan(outlook, motion, &self.memory);
        self.rest =
            if plan.is_some() { 0 } else { self.rest.saturating_mul(2).clamp(REST.0, REST.1) };
        self.next_search = outlook.world.ticks().saturating_add(self.rest);
        self.errand = plan.map(|(attempt, steps)| Errand::new(attempt, steps));
    }

    fn note_motion(&mut self, outlook: Outlook) -> Motion {
        let before = std::mem::replace(&mut self.offsets, outlook.world.offsets().to_vec());
        Motion(before.iter().zip(&self.offsets).map(|(then, now)| (now - then) / TICK).collect())
    }
}
