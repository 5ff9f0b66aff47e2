//! Using cover: getting there, ducking, popping out, and leaving when it no longer hides.

use crate::mind::{CoverState, CoverStatus};
use crate::movement::PathStatus;
use crate::npc::Npc;
use crate::perception::PerceptionEntry;
use crate::social::Cover;

/// Seconds between checks that it is still hidden.
const CHECK_INTERVAL: f64 = 0.25;
/// Further than this from its place, in metres, it is not there.
const IN_PLACE: f32 = 0.6;
/// Seconds from popping out to firing, in which a quick opponent can get a shot in.
const RISE: f32 = 0.25;
/// The shortest stay behind cover is drawn from this range, in seconds.
const DUCK: std::ops::Range<f32> = 0.6..1.1;
/// Seconds after which it pops out, however heavy the fire.
const MAX_DUCK_TIME: f32 = 3.5;
/// Seconds that it stays out with nothing to fire at.
const MAX_PEEK_TIME: f32 = 1.6;
/// It gives up a place from which it has seen its threat for this many seconds, but had no shot.
const MAX_BLOCKED_TIME: f32 = 2.0;
/// It stays down while its suppression is over this.
const PINNED: f32 = 0.6;
/// It reloads behind cover when less than this share of its magazine is left.
const LOW_MAGAZINE: f32 = 0.35;

/// What an NPC does with its cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CoverUse {
    /// Pops out for one burst at a time, if it sees its threat or only the dark hides that.
    Bursts,
    /// Stays out and fires at its threat, seen or not. It ducks to reload, or when it is under
    /// fire.
    Suppress,
    /// Stays out, and leaves the firing to its controller.
    Watch,
    /// Stays down.
    Hide,
}

impl Npc<'_> {
    /// Claims `cover` in place of any that it has, so that no friend is offered it. The claim lasts
    /// while [`use_cover`](Self::use_cover) is called every tick.
    pub fn take_cover(&mut self, cover: Cover) {
        let is_there = self.cover().is_some_and(|held| held.position == cover.position);
        self.squads.claims.insert(self.body.entity, cover);
        if !is_there {
            // The next place along a wall may be so near that it would pass for the last goal.
            if self.path_status() == PathStatus::Arrived {
                self.mind.motor.stop();
            }
            self.mind.cover_state =
                CoverState { status: CoverStatus::Approaching, ..CoverState::default() };
        }
        self.mind.cover_state.is_wanted = true;
    }

    /// The cover that it holds.
    pub fn cover(&self) -> Option<Cover> {
        self.squads.claims.get(&self.body.entity).copied()
    }

    /// Gives up its cover now.
    pub fn leave_cover(&mut self) {
        self.squads.claims.remove(&self.body.entity);
        self.mind.cover_state = CoverState::default();
    }

    /// For this tick, goes to its cover at its present speed, firing at its best threat if that is
    /// in sight, and then fights from there. It reloads while it is down. The cover is lost within
    /// a quarter of a second of its believing that the threat can see behind it, or if it is
    /// barred, near a grenade, or gives no shot.
    pub fn use_cover(&mut self, how: CoverUse) -> CoverStatus {
        let Some((cover, threat)) = self.review_cover() else {
            self.leave_cover();
            return CoverStatus::None;
        };
        self.mind.cover_state.is_wanted = true;
        self.mind.cover_state.elapsed += self.around.dt;
        self.mind.cover_state.has_fired |=
            self.mind.cover_state.elapsed > RISE && self.mind.gunner.is_bursting();
        let next = match self.mind.cover_state.status {
            CoverStatus::Hiding => self.hide(cover, threat, how),
            CoverStatus::Peeking => self.peek(cover, threat, how),
            _ => self.approach(cover, threat, how),
        };
        if next == CoverStatus::None {
            self.mind.failed_cover = Some(cover.position);
            self.leave_cover();
        } else if next != self.mind.cover_state.status {
            let shortest = self.random().between(DUCK);
            self.mind.cover_state = CoverState {
                status: next,
                elapsed: 0.0,
                has_fired: false,
                shortest,
                ..self.mind.cover_state
            };
        }
        next
    }

    /// Ends a claim that its controller has not used in this tick.
    pub(crate) fn drop_unused_cover(&mut self) {
        if !std::mem::take(&mut self.mind.cover_state.is_wanted)
            && self.mind.cover_state.status != CoverStatus::None
        {
            self.leave_cover();
        }
    }

    /// Its cover, with the place to peek from brought up to date, if that still hides it.
    fn review_cover(&mut self) -> Option<(Cover, PerceptionEntry)> {
        if self.mind.is_under_orders() {
            return None;
        }
        let mut cover = self.cover()?;
        let threat = self.best_threat()?;
        if self.now() >= self.mind.cover_state.next_check {
            self.mind.cover_state.next_check = self.now() + CHECK_INTERVAL;
            let is_good = self.is_hidden_at(cover.position, true, &threat, self.body.radius / 2.0)
                && !self.mind.dodge.endangers(self.observer(), cover.position);
            if !is_good {
                return None;
            }
            cover.is_low |=
                !self.is_hidden_at(cover.position, false, &threat, self.body.radius / 2.0);
            if cover.peek.is_none_or(|peek| !self.has_line_from(peek, &threat)) {
                cover.peek = self.find_peek(
                    cover.position,
                    threat.last_known_position - cover.position,
                    &threat,
                );
            }
            self.squads.claims.insert(self.body.entity, cover);
        }
        Some((cover, threat))
    }

    fn approach(&mut self, cover: Cover, threat: PerceptionEntry, how: CoverUse) -> CoverStatus {
        if self.mind.cover_state.elapsed <= self.around.dt {
            self.go_unseen(cover, threat);
        }
        self.move_to(cover.position);
        if threat.is_currently_visible && matches!(how, CoverUse::Bursts | CoverUse::Suppress) {
            self.fire_at(threat);
        } else {
            self.face_movement_direction();
            self.add_look_target(threat.aim_point(), 1.0);
        }
        match self.path_status() {
            PathStatus::Moving => CoverStatus::Approaching,
            _ if self.position().distance(cover.position) < IN_PLACE => CoverStatus::Hiding,
            _ => CoverStatus::None,
        }
    }

    fn hide(&mut self, cover: Cover, threat: PerceptionEntry, how: CoverUse) -> CoverStatus {
        self.move_to(cover.position);
        self.aim_at(threat);
        if cover.is_low {
            self.crouch();
        }
        let is_down = self.is_path_completed();
        let weapon = self.current_weapon();
        let is_low_on_rounds = weapon
            .is_some_and(|weapon| (weapon.rounds as f32) < weapon.capacity as f32 * LOW_MAGAZINE);
        let is_reloading = weapon.is_some_and(|weapon| weapon.is_reloading);
        if is_down && is_low_on_rounds && !is_reloading {
            self.reload();
        }
        let CoverState { elapsed, shortest, .. } = self.mind.cover_state;
        let is_ready = is_down && elapsed > shortest && !is_reloading && !is_low_on_rounds;
        let has_chance = self.mind.gunner.rest_left() <= RISE
            && self.suppression() < PINNED
            && self.is_its_turn(threat.entity);
        match cover.peek {
            _ if is_down && self.position().distance(cover.position) > IN_PLACE => {
                CoverStatus::None
            }
            Some(_)
                if how != CoverUse::Hide && is_ready && (has_chance || elapsed > MAX_DUCK_TIME) =>
            {
                CoverStatus::Peeking
            }
            _ => CoverStatus::Hiding,
        }
    }

    fn peek(&mut self, cover: Cover, threat: PerceptionEntry, how: CoverUse) -> CoverStatus {
        let Some(peek) = cover.peek else { return CoverStatus::Hiding };
        self.move_to(peek);
        let CoverState { elapsed, has_fired, shortest, .. } = self.mind.cover_state;
        let wants_to_fire = how == CoverUse::Suppress
            || how == CoverUse::Bursts && (threat.is_currently_visible || threat.is_in_the_dark);
        if wants_to_fire && elapsed > RISE {
            self.fire_at(threat);
        } else {
            self.aim_at(threat);
        }
        let is_between_bursts =
            has_fired && elapsed > 2.0 * RISE && !self.mind.gunner.is_bursting();
        let is_done = match how {
            CoverUse::Bursts => {
                is_between_bursts || elapsed > MAX_PEEK_TIME && !self.mind.gunner.is_bursting()
            }
            CoverUse::Suppress => is_between_bursts && self.suppression() > 0.0,
            CoverUse::Watch => self.suppression() > PINNED && elapsed > shortest,
            CoverUse::Hide => true,
        };
        let is_empty =
            self.current_weapon().is_some_and(|weapon| weapon.rounds == 0 || weapon.is_reloading);
        let is_blocked = threat.is_currently_visible && !self.has_shot(threat);
        if is_blocked {
            self.mind.cover_state.blocked += self.around.dt;
        } else if threat.is_currently_visible {
            self.mind.cover_state.blocked = 0.0;
        }
        if self.mind.cover_state.blocked > MAX_BLOCKED_TIME {
            CoverStatus::None
        } else if is_done || is_empty {
            CoverStatus::Hiding
        } else {
            CoverStatus::Peeking
        }
    }
}
