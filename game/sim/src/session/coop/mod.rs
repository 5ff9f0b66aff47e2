//! Playing together. Only commands cross the network, and everyone runs the same simulation.

mod guest;
mod host;
mod packing;
mod prediction;
mod protocol;
mod seat;
mod slack;

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use engine_core::{Origin, Problem};
use engine_net::{Code, Link};

use super::Session;
use super::timeline::RecordedInput;
use crate::actor::Actor;
use crate::event::Event;
use crate::time::TICK_RATE;
use crate::world::SharedTick;
use guest::Guest;
use host::Host;

/// The most players in a shared game.
pub const MAX_PLAYERS: usize = 4;
const TICK_TIME: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE as u64);
/// A script that has fallen further behind the clock than this does not catch up.
const MAX_DEBT: Duration = Duration::from_millis(250);
const MAX_NICKNAME: usize = 20;
/// What a guest's game is saved as, when it ends without their asking.
const RESCUE_SAVE: &str = "co-op";

/// A session's part in a shared game.
pub enum Role {
    Host(Box<Host>),
    Guest(Box<Guest>),
}

#[derive(Default)]
pub struct Coop {
    /// It is taken out while it runs a tick.
    role: Option<Role>,
    pub is_host: bool,
    pub is_guest: bool,
    /// When the last tick of a script was due.
    due: Option<Instant>,
    /// Why a guest could not join, until a script has been told.
    refusal: Option<String>,
}

/// How well a guest is keeping up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GuestStatus {
    /// How far out the last tick's prediction of their place was, in metres.
    pub correction: f32,
    /// How often their game has differed from the host's.
    pub resyncs: u32,
}

impl Session {
    /// Shares the game with those who have the code. A server has no player of its own.
    pub fn host(&mut self, link: Box<dyn Link>, code: Code, is_server: bool) {
        self.disconnect();
        let nickname = (!is_server).then(|| nickname(&self.cvars.player_name, |_| false));
        self.coop.role = Some(Role::Host(Host::new(link, code, nickname).into()));
        self.coop.is_host = true;
    }

    /// Begins to join a host's game. It takes some ticks.
    pub fn connect(&mut self, link: Box<dyn Link>, host: SocketAddr, code: &Code) {
        self.disconnect();
        self.coop.role = Some(Role::Guest(Guest::new(self, link, host, code).into()));
        self.coop.is_guest = true;
    }

    /// Leaves or ends any shared game, and plays on alone.
    pub fn disconnect(&mut self) {
        if std::mem::take(&mut self.coop).role.is_some()
            && let Some((world, player)) = &mut self.game
        {
            world.disband(*player);
            // No rewind can go back over that.
            self.timeline.clear();
            self.games_begun += 1;
        }
        self.nickname = None;
    }

    /// Whether it is a host or a guest. Time then stops for nobody.
    pub fn is_shared(&self) -> bool {
        self.coop.role.is_some()
    }

    /// The code that admits guests, if it is a host.
    pub fn code(&self) -> Option<&Code> {
        if let Some(Role::Host(host)) = &self.coop.role { Some(&host.code) } else { None }
    }

    /// Whether it is a guest that does not yet have the host's game.
    pub fn is_joining(&self) -> bool {
        self.guest().is_some_and(|guest| guest.games.is_none())
    }

    /// Why the last attempt to join failed, once.
    pub fn take_refusal(&mut self) -> Option<String> {
        self.coop.refusal.take()
    }

    /// `None` unless it is a guest.
    pub fn guest_status(&self) -> Option<GuestStatus> {
        self.guest().map(|guest| GuestStatus {
            correction: guest.prediction.correction,
            resyncs: guest.resyncs,
        })
    }

    /// Waits until a tick is due, if the game is shared. Otherwise a script runs as fast as it can.
    pub fn keep_pace(&mut self) {
        if self.is_shared() {
            let now = Instant::now();
            let due = self
                .coop
                .due
                .filter(|last| now < *last + MAX_DEBT)
                .map_or(now, |last| last + TICK_TIME);
            self.coop.due = Some(due);
            std::thread::sleep(due.saturating_duration_since(now));
        }
    }

    fn guest(&self) -> Option<&Guest> {
        if let Some(Role::Guest(guest)) = &self.coop.role { Some(guest) } else { None }
    }

    /// A guest's own player, ahead of the host's.
    pub(super) fn predicted_player(&self) -> Option<&Actor> {
        self.guest()?.prediction.shown.as_ref().filter(|_| !self.has_left_hosts_game())
    }

    /// Whether a guest has loaded a game of their own.
    fn has_left_hosts_game(&self) -> bool {
        self.guest().and_then(|guest| guest.games).is_some_and(|[_, own]| own != self.games_begun)
    }

    /// Notes that a command is about to change the world, which only a host's may.
    pub(crate) fn claim_world(&mut self) -> Result<(), Problem> {
        if self.has_left_hosts_game() {
            self.disconnect();
        }
        match &mut self.coop.role {
            Some(Role::Guest(_)) => {
                return Err(Origin::file(&self.identity.name).problem("only the host can do that"));
            }
            Some(Role::Host(host)) => host.is_touched = true,
            None => {}
        }
        Ok(())
    }

    /// Runs a host's or a guest's tick. `None` if it plays alone.
    pub(super) fn tick_in_role(&mut self) -> Option<Result<Vec<Event>, Problem>> {
        if self.is_shared() && (self.is_replaying() || self.has_left_hosts_game()) {
            self.disconnect();
        }
        let mut role = self.coop.role.take()?;
        let (ticked, failure) = match &mut role {
            Role::Host(host) => (host.tick(self), None),
            Role::Guest(guest) => guest
                .tick(self)
                .map_or_else(|cause| (Ok(Vec::new()), Some(cause)), |events| (Ok(events), None)),
        };
        self.coop.role = Some(role);
        if let Some(cause) = failure {
            self.give_up(cause);
        }
        Some(ticked)
    }

    fn give_up(&mut self, cause: String) {
        let problem = Origin::file(&self.identity.name).problem(&cause);
        if self.is_joining() {
            self.coop = Coop { refusal: Some(cause), ..Coop::default() };
            return;
        }
        let saved = self.save_game(RESCUE_SAVE).map(drop);
        self.disconnect();
        self.alert(
            if saved.is_ok() {
                "The shared game is over, and is saved as co-op"
            } else {
                "The shared game is over"
            },
            problem,
        );
        self.report(saved.err());
    }

    /// Runs a tick with everyone's commands. It goes into the history like any other.
    fn tick_shared(&mut self, tick: SharedTick) -> Result<Vec<Event>, Problem> {
        self.timeline.add(RecordedInput::Shared(tick.clone()));
        self.controls.shared = Some(tick);
        self.tick_here()
    }
}

/// A name that is only text, and is not taken.
fn nickname(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let is_plain = |letter: &char| letter.is_alphanumeric() || " _-".contains(*letter);
    let plain = String::from_iter(wanted.chars().filter(is_plain).take(MAX_NICKNAME));
    let stem = Some(plain.trim()).filter(|name| !name.is_empty()).unwrap_or("player");
    let mut names =
        std::iter::once(stem.to_owned()).chain((2..).map(|number: u32| format!("{stem}{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}
