//! Finding the way through a level that has no objectives, as a newcomer would: it goes to the nearest key, button,
//! trigger or enemy, sees what that opens, and when all have been tried, tries them again.

mod interests;
mod memory;
mod moves;
mod search;
mod step;
mod task;
mod terrain;
mod trail;
mod trains;

use game_sim::{TICK, TICK_RATE, is_afloat};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Context;
use crate::story::progress::OBJECTIVE;
use memory::Memory;
use task::Task;

/// It leaves a fight that has brought no kill for this many ticks.
const STALEMATE_TICKS: u64 = 20 * TICK_RATE as u64;
/// Ticks between tasks, for a search is slow.
const TICKS_BETWEEN_TASKS: u64 = 15;
/// With nothing to try, the explorer searches again after this many ticks, then twice as long each time.
const MIN_SEARCH_DELAY: u64 = TICK_RATE as u64;
/// The longest wait between searches, in ticks.
const MAX_SEARCH_DELAY: u64 = 60 * TICK_RATE as u64;

/// What the explorer does in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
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
        part.is_some_and(|part| self.of(part) != Vec3::ZERO)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Explorer {
    memory: Memory,
    #[serde(rename = "errand")]
    task: Option<Task>,
    /// The offset of each part of the scene in the last tick.
    offsets: Vec<Vec3>,
    /// The kills so far, and the ticks since the last.
    kills: (u32, u64),
    /// The ticks that it last waited, if its last search found nothing.
    rest: u64,
    next_search: u64,
}

impl Explorer {
    /// The controls for this tick. `None` leaves the autopilot to steer: on a level with objectives, in a fight,
    /// and while the navmesh leads somewhere.
    pub fn lead(&mut self, context: Context, is_idle: bool, is_fighting: bool) -> Option<Controls> {
        let Context { world, me } = context;
        if world.props().any(|prop| prop.class == OBJECTIVE.name) {
            return None;
        }
        let now = world.ticks();
        let kills = world.score().kills;
        let motion = self.note_motion(context);
        self.kills =
            (kills, if kills == self.kills.0 { self.kills.1.saturating_add(1) } else { 0 });
        let is_stalemate = self.kills.1 > STALEMATE_TICKS;
        let is_called_away = is_fighting && !is_stalemate && me.ground == Some(0);
        if is_called_away && self.task.as_ref().is_some_and(Task::can_interrupt) {
            self.task = None;
        }

        let has_footing = me.ground.is_some() || is_afloat(&world.scene(), me.size(), me.feet);
        let is_free = is_stalemate || is_idle && !is_fighting;
        if self.task.is_none() && is_free && has_footing && now >= self.next_search {
            self.search(context, &motion);
        }
        let Some(task) = &mut self.task else {
            let is_between_tasks = self.rest == 0 && now < self.next_search;
            return (is_between_tasks && !is_fighting).then(Controls::default);
        };
        let controls = task.pursue(context, &motion, &mut self.memory);
        if controls.is_none() {
            self.task = None;
            self.next_search = now.saturating_add(TICKS_BETWEEN_TASKS);
        }
        Some(controls.unwrap_or_default())
    }

    fn search(&mut self, context: Context, motion: &Motion) {
        let plan = search::plan(context, motion, &self.memory);
        self.rest = if plan.is_some() {
            0
        } else {
            self.rest.saturating_mul(2).clamp(MIN_SEARCH_DELAY, MAX_SEARCH_DELAY)
        };
        self.next_search = context.world.ticks().saturating_add(self.rest);
        self.task = plan.map(|(attempt, steps)| Task::new(attempt, steps));
    }

    fn note_motion(&mut self, context: Context) -> Motion {
        let before = std::mem::replace(&mut self.offsets, context.world.offsets().to_vec());
        Motion(before.iter().zip(&self.offsets).map(|(then, now)| (now - then) / TICK).collect())
    }
}
