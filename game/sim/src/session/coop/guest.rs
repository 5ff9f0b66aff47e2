//! A guest: it sends its commands, and plays the ticks that the host sends back.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;

use engine_core::map::Map;
use engine_core::{Origin, files, text};
use engine_net::{Client, Code, Delivery, Link};

use super::TICK_TIME;
use super::packing::{self, PackedCommand};
use super::prediction::Prediction;
use super::protocol::{Handover, ToGuest, ToHost, Version, encode, inflate};
use super::slack::Slack;
use crate::event::Event;
use crate::level::{Level, Source};
use crate::session::Session;
use crate::world::{SharedTick, Snapshot, World};

/// The most ticks that are caught up in one.
const MAX_CATCH_UP: usize = 30;
/// A gap in the ticks that has lasted for this many is not a packet that was overtaken.
const GAP_PATIENCE: u32 = 2;
/// A game that has differed at this many checks running never will agree.
const MAX_MISMATCHES: u32 = 4;
/// What a map that has been sent is called, in `maps/`. There is no such file.
const SENT_MAP: &str = "the host's map.map";
const NONSENSE: &str = "the host sent something that makes no sense";

pub struct Guest {
    client: Client,
    /// The packed ticks that have come and are yet to be played, by their numbers.
    ticks: BTreeMap<u32, Vec<u8>>,
    /// The number of the next to play, and the commands of the last. `None` while it waits for a state.
    position: Option<(u32, Vec<PackedCommand>)>,
    /// The host's number for the game in play, and the session's.
    pub games: Option<[u64; 2]>,
    /// How long it has lacked the next tick while having later ones, and the last that it asked for.
    gap: u32,
    asked_for: Option<u32>,
    mismatches: u32,
    slack: Slack,
    pub prediction: Prediction,
    /// How often its game has differed from the host's.
    pub resyncs: u32,
}

impl Guest {
    pub fn new(session: &Session, link: Box<dyn Link>, host: SocketAddr, code: &Code) -> Self {
        let mut client = Client::new(link, host, code);
        let version = Version::new(session, &session.content);
        client.send(
            Delivery::Reliable,
            &encode(&ToHost::Hello {
                nickname: session.cvars.player_name.clone(),
                token: session.token,
                version,
            }),
        );
        let (ticks, slack, prediction) = Default::default();
        Self {
            client,
            ticks,
            position: None,
            games: None,
            gap: 0,
            asked_for: None,
            mismatches: 0,
            slack,
            prediction,
            resyncs: 0,
        }
    }

    /// Lets one tick of its own pass. An error is why it can go on no longer.
    pub fn tick(&mut self, session: &mut Session) -> Result<Vec<Event>, String> {
        for message in self.client.receive() {
            match postcard::from_bytes(&message).map_err(|_| NONSENSE)? {
                ToGuest::Refused(reason) => return Err(reason.replace(char::is_control, "")),
                ToGuest::Ticks { first, ticks } => self.ticks.extend((first..=u32::MAX).zip(ticks)),
                ToGuest::State(packed) => {
                    self.take_over(session, inflate(&packed).ok_or(NONSENSE)?)?
                }
            }
        }
        if let Some(failure) = self.client.failure() {
            return Err(failure.to_owned());
        }
        // The command is for what was on the screen, so it is made before the world moves on.
        let is_playing = self.position.is_some();
        if let Some((next, _)) = &self.position {
            let message = self.prediction.add_command(session, next.wrapping_sub(1));
            self.client.send(Delivery::Unreliable, &encode(&message));
        }
        let mut events = Vec::new();
        for _ in 0..self.ticks_due() {
            events.extend(self.play_next(session)?);
        }
        self.prediction.update(session, is_playing, &mut events);
        self.client.flush(TICK_TIME);
        Ok(events)
    }

    /// How many ticks to play now. It asks again for any that are lost.
    fn ticks_due(&mut self) -> usize {
        let Some((next, _)) = self.position else { return 0 };
        self.ticks.retain(|number, _| *number >= next);
        let ready = self
            .ticks
            .keys()
            .zip(next..=u32::MAX)
            .take_while(|(number, due)| *number == due)
            .count();
        let lacking = next.wrapping_add(ready as u32);
        self.gap = if ready < self.ticks.len() { self.gap + 1 } else { 0 };
        if self.gap > GAP_PATIENCE && self.asked_for.replace(lacking) != Some(lacking) {
            self.client.send(Delivery::Reliable, &encode(&ToHost::Missing(lacking)));
        }
        (1 + self.slack.spare(ready)).min(ready).min(MAX_CATCH_UP)
    }

    fn play_next(&mut self, session: &mut Session) -> Result<Vec<Event>, String> {
        let Some((number, previous)) = self.position.take() else { return Ok(Vec::new()) };
        let packed = self.ticks.remove(&number).unwrap_or_default();
        let (header, commands) = packing::unpack(&packed, &previous).ok_or(NONSENSE)?;
        if header.is_break {
            return Ok(Vec::new());
        }
        let unpacked =
            commands.iter().map(|command| command.unpack(&session.content().player)).collect();
        let events = session
            .tick_shared(SharedTick { party: header.party, commands: unpacked })
            .map_err(|problem| problem.cause)?;
        let world = session.world().ok_or(NONSENSE)?;
        let seat = world.party().iter().position(|name| Some(name) == session.nickname.as_ref());
        self.prediction.confirm(seat.and_then(|seat| commands.get(seat)).ok_or(NONSENSE)?, number);

        match header.hash.map(|hash| hash == world.hash() as u32) {
            Some(false) if self.mismatches + 1 == MAX_MISMATCHES => {
                return Err(
                    "your game keeps drifting from the host's: its code or its models must differ"
                        .to_owned(),
                );
            }
            Some(false) => {
                self.mismatches += 1;
                self.resyncs += 1;
                session.warn(
                    "warning: the game differed from the host's, whose state is being fetched",
                );
                self.client.send(Delivery::Reliable, &encode(&ToHost::OutOfStep));
                return Ok(events);
            }
            Some(true) => self.mismatches = 0,
            None => {}
        }
        self.position = Some((number.wrapping_add(1), commands));
        Ok(events)
    }

    fn take_over(
        &mut self,
        session: &mut Session,
        handover: Handover<Snapshot>,
    ) -> Result<(), String> {
        let Handover { nickname, next, previous, game, source, bundled, world } = handover;
        let level = level(session, source, bundled)?;
        let (world, _) = World::restore(level, session.registry.gameplay.clone(), world)?;
        let player = world.player_called(&nickname).ok_or(NONSENSE)?;
        let is_same_game = self.games.is_some_and(|[old, _]| old == game);
        let (id, view) = (player.id, if is_same_game { session.view() } else { player.view });
        let tally = is_same_game.then(|| std::mem::take(&mut session.tally));
        session.cvars.rules = world.rules().clone();
        session.nickname = Some(nickname);
        session.enter(world, id, view);
        session.tally = tally.unwrap_or_default();
        self.games = Some([game, session.games_begun]);
        self.position = Some((next, previous));
        self.asked_for = None;
        self.prediction.restart();
        Ok(())
    }
}

/// The host's level: one of the guest's own maps, or else the text that was sent.
fn level(
    session: &Session,
    mut source: Source,
    bundled: Option<(String, u64)>,
) -> Result<Arc<Level>, String> {
    let maps = session.content.folder.maps();
    if let Some((name, digest)) = bundled {
        let path = files::under(&maps)
            .into_iter()
            .find(|path| path.file_name().is_some_and(|own| *own == *name));
        let own = path
            .and_then(|path| Source::read(&path, source.difficulty).ok())
            .filter(|own| own.digest() == digest);
        let differs = || {
            format!(
                "your copy of the game differs from the host's in maps/{}",
                text::quote(&name).trim_matches('"')
            )
        };
        source = Source { edition: source.edition, ..own.ok_or_else(differs)? };
    } else if names_other_files(&source) {
        return Err(
            "the host's map names files outside the game: put a copy of it in maps/ on both sides"
                .to_owned(),
        );
    } else {
        source.file = maps.join(SENT_MAP).display().to_string();
    }
    Level::carried(source, session.content.clone(), session.world().map(World::level))
        .map_err(|problem| problem.to_string())
}

/// Whether a map could have anything read that is not one of the game's own files.
fn names_other_files(source: &Source) -> bool {
    let texts = || source.side_files.values().chain([&source.map]);
    let Ok(map) = Map::parse(&source.map, &Origin::file(SENT_MAP)) else { return false };
    let values = map
        .entities
        .iter()
        .flat_map(|entity| &entity.properties)
        .map(|property| property.value.as_str());
    let names = values
        .chain(source.side_files.keys().map(String::as_str))
        .flat_map(|value| value.split(';'));
    let is_absolute = |name: &str| {
        name.starts_with(['/', '\\'])
            || name.get(1..3).is_some_and(|drive| [":/", ":\\"].contains(&drive))
    };
    texts().any(|text| text.contains("../") || text.contains("..\\"))
        || names.map(str::trim).any(is_absolute)
}
