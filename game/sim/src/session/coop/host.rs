//! The host: it decides which commands go into each tick, and its world is the true one.

use std::collections::{BTreeMap, VecDeque};

use engine_core::{Problem, files};
use engine_net::{Code, Delivery, Link, PeerId, Server, ServerEvent};

use super::packing::{self, Header, PackedCommand};
use super::protocol::{Handover, ToGuest, ToHost, Version, deflate, encode};
use super::seat::Seat;
use super::{MAX_PLAYERS, TICK_TIME, nickname};
use crate::event::Event;
use crate::level::Source;
use crate::session::Session;
use crate::time::TICK_RATE;
use crate::world::{SharedTick, Verdict, World};

/// Ticks between packets to a guest.
const SEND_INTERVAL: u32 = 2;
/// Each packet repeats older ticks until it has this many bytes, so that losing one costs no round trip.
const PACKET_BYTES: usize = 78;
/// The ticks that are kept for a guest who has missed some.
const LOG_LENGTH: usize = 60 * TICK_RATE as usize;
/// Ticks between hashes, and the fewest between two states for one guest.
const HASH_INTERVAL: u32 = TICK_RATE;
const STATE_INTERVAL: u32 = TICK_RATE / 4;
/// Ticks from losing until the last checkpoint loads, and from winning until a server starts again.
const RETRY_DELAY: u32 = 4 * TICK_RATE;
const RESTART_DELAY: u32 = 20 * TICK_RATE;

pub struct Host {
    server: Server,
    pub code: Code,
    /// `None` for a server that has no player of its own.
    nickname: Option<String>,
    seats: BTreeMap<PeerId, Seat>,
    /// The number of the next tick, the packed ticks before it, and the commands of the last.
    next: u32,
    log: VecDeque<Vec<u8>>,
    previous: Vec<PackedCommand>,
    /// The session's `games_begun` in the last tick.
    game: Option<u64>,
    /// Whether a command has changed the world since the last tick.
    pub is_touched: bool,
    ticks_ended: u32,
}

impl Host {
    pub fn new(link: Box<dyn Link>, code: Code, nickname: Option<String>) -> Self {
        // There is room for one who comes back before they are missed, and for one to be told that there is none.
        let server = Server::new(link, &code, 2 * MAX_PLAYERS);
        let (seats, log, previous) = Default::default();
        Self {
            server,
            code,
            nickname,
            seats,
            next: 0,
            log,
            previous,
            game: None,
            is_touched: false,
            ticks_ended: 0,
        }
    }

    pub fn tick(&mut self, session: &mut Session) -> Result<Vec<Event>, Problem> {
        session.ensure_world()?;
        for event in self.server.receive() {
            match event {
                ServerEvent::Message(peer, bytes) => self.hear(session, peer, &bytes),
                ServerEvent::Left(peer) => drop(self.seats.remove(&peer)),
            }
        }
        self.try_again(session);
        let game = session.games_begun;
        let is_new = self.game.replace(game) != Some(game);
        if is_new {
            self.take_own_player(session);
        }
        let own = self
            .nickname
            .as_ref()
            .map(|_| PackedCommand::new(&session.own_command().unwrap_or_default()));
        let commands = Vec::from_iter(
            own.into_iter().chain(self.seats.values_mut().map(|seat| seat.command(self.next))),
        );
        let party = Vec::from_iter(self.party().cloned());
        let world = session.ensure_world()?;
        let party = (is_new || party != world.party()).then_some(party);
        let unpacked =
            commands.iter().map(|command| command.unpack(&world.level().content.player)).collect();
        let events =
            session.tick_shared(SharedTick { party: party.clone(), commands: unpacked })?;

        // An exit may have led to another map.
        let is_break =
            std::mem::take(&mut self.is_touched) || is_new || session.games_begun != game;
        let world = session.ensure_world()?;
        let is_checked = self.next.is_multiple_of(HASH_INTERVAL) && !self.seats.is_empty();
        let header = Header { party, hash: is_checked.then(|| world.hash() as u32), is_break };
        self.log.push_back(packing::pack(&header, &commands, &self.previous));
        self.log.drain(..self.log.len().saturating_sub(LOG_LENGTH));
        self.previous = commands;
        self.next += 1;
        for seat in self.seats.values_mut() {
            seat.needs_state |= is_break;
        }
        if session.games_begun == game {
            self.tell(session);
        }
        self.server.flush(TICK_TIME);
        Ok(events)
    }

    fn party(&self) -> impl Iterator<Item = &String> {
        self.nickname.iter().chain(self.seats.values().map(|seat| &seat.nickname))
    }

    /// In a new game the host has the player of their name, or else the one that the game came with.
    fn take_own_player(&self, session: &mut Session) {
        let Some(((world, player), nickname)) = session.game.as_mut().zip(self.nickname.as_ref())
        else {
            return;
        };
        let is_a_guests = |name: &String| self.party().any(|other| other == name);
        match world.player_called(nickname) {
            Some(own) => *player = own.id,
            None if world
                .actor(*player)
                .is_some_and(|own| own.nickname.as_ref().is_some_and(is_a_guests)) => {}
            None => world.set_nickname(*player, nickname),
        }
        session.nickname = Some(nickname.clone());
    }

    /// Goes back to the last checkpoint, a while after everyone has fallen.
    fn try_again(&mut self, session: &mut Session) {
        let verdict = session.world().and_then(World::verdict);
        self.ticks_ended = if verdict.is_some() { self.ticks_ended + 1 } else { 0 };
        let begun = match (verdict, session.last_save.clone()) {
            (Some(Verdict::Lost), Some(save)) if self.ticks_ended == RETRY_DELAY => {
                session.load_game(&save).or_else(|_| session.restart())
            }
            (Some(Verdict::Lost), None) if self.ticks_ended == RETRY_DELAY => session.restart(),
            (Some(Verdict::Won), _)
                if self.ticks_ended == RESTART_DELAY && self.nickname.is_none() =>
            {
                session.restart()
            }
            _ => return,
        };
        session.report(begun.err());
    }

    fn hear(&mut self, session: &Session, peer: PeerId, bytes: &[u8]) {
        match (postcard::from_bytes(bytes), self.seats.get_mut(&peer)) {
            (Ok(ToHost::Hello { nickname, token, version }), None) => {
                match self.admit(session, &nickname, token, &version) {
                    Ok(seat) => drop(self.seats.insert(peer, seat)),
                    Err(reason) => self.refuse(peer, reason),
                }
            }
            (Ok(ToHost::Commands { first, commands }), Some(seat)) => seat.receive(first, commands),
            (Ok(ToHost::Missing(first)), Some(seat)) => seat.missing = Some(first),
            (Ok(ToHost::OutOfStep), Some(seat)) => seat.needs_state = true,
            _ => self.refuse(peer, "the host could not understand your game".to_owned()),
        }
    }

    fn admit(
        &mut self,
        session: &Session,
        wanted: &str,
        token: u64,
        version: &Version,
    ) -> Result<Seat, String> {
        if let Some(difference) = Version::new(session, session.content()).difference(version) {
            return Err(difference);
        }
        // Their last connection may not have timed out yet.
        if let Some((peer, old)) = self.seats.extract_if(.., |_, seat| seat.token == token).next() {
            self.server.dismiss(peer);
            return Ok(Seat::new(old.nickname, token, self.next));
        }
        if self.party().count() >= MAX_PLAYERS {
            return Err("the game is full".to_owned());
        }
        Ok(Seat::new(
            nickname(wanted, |name| self.party().any(|taken| taken == name)),
            token,
            self.next,
        ))
    }

    fn refuse(&mut self, peer: PeerId, reason: String) {
        self.seats.remove(&peer);
        self.server.send(peer, Delivery::Reliable, &encode(&ToGuest::Refused(reason)));
        self.server.dismiss(peer);
    }

    /// Sends each guest the latest ticks, and whatever else they need.
    fn tell(&mut self, session: &Session) {
        let Some(world) = session.world() else { return };
        let oldest = self.next - self.log.len() as u32;
        let ticks_from = |first: u32| {
            encode(&ToGuest::Ticks {
                first,
                ticks: self.log.range((first - oldest) as usize..).cloned().collect(),
            })
        };
        let mut bytes = 0;
        let fitting = self.log.iter().rev().take_while(|tick| {
            bytes += tick.len() + 1;
            bytes <= PACKET_BYTES
        });
        let count = (fitting.count() as u32).max(SEND_INTERVAL).min(self.next - oldest);
        let latest = self.next.is_multiple_of(SEND_INTERVAL).then(|| ticks_from(self.next - count));

        for (&peer, seat) in &mut self.seats {
            // One that is slow to take what it has been sent is sent no more of it.
            let is_free = !self.server.is_sending(peer);
            match seat.missing.take_if(|_| is_free) {
                Some(first) if (oldest..self.next).contains(&first) => {
                    self.server.send(peer, Delivery::Reliable, &ticks_from(first))
                }
                Some(_) => seat.needs_state = true,
                None => {}
            }
            if seat.needs_state && is_free && self.next >= seat.next_state {
                seat.needs_state = false;
                seat.next_state = self.next + STATE_INTERVAL;
                let (source, bundled) = source_to_send(world);
                let state = world.snapshot().and_then(|world| {
                    let (nickname, previous) = (seat.nickname.clone(), self.previous.clone());
                    let handover = Handover {
                        nickname,
                        next: self.next,
                        previous,
                        game: session.games_begun,
                        source,
                        bundled,
                        world,
                    };
                    deflate(&handover).map_err(|error| error.to_string())
                });
                self.server.send(
                    peer,
                    Delivery::Reliable,
                    &encode(&state.map_or_else(ToGuest::Refused, ToGuest::State)),
                );
            }
            if let Some(latest) = &latest {
                self.server.send(peer, Delivery::Unreliable, latest);
            }
        }
        let map = world.level().file.file.file_stem().unwrap_or_default().display();
        let who = self.nickname.as_ref().unwrap_or(&session.identity.title);
        self.server.description = format!("{who}: {map}, {}/{MAX_PLAYERS}", world.party().len());
    }
}

/// A level's source, with no path. A map of the game's own is only named.
fn source_to_send(world: &World) -> (Source, Option<(String, u64)>) {
    let level = world.level();
    let Source { difficulty, edition, .. } = level.source;
    let is_bundled = files::plain(level.file.folder())
        == files::plain(&level.content.folder.maps())
        && !level.is_outdated();
    match level.file.file.file_name() {
        Some(name) if is_bundled => (
            Source { difficulty, edition, ..Source::default() },
            Some((name.display().to_string(), level.source.digest())),
        ),
        _ => (Source { file: String::new(), ..level.source.clone() }, None),
    }
}
