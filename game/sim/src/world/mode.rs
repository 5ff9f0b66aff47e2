//! Game modes: where players appear, whether they come back, and who wins.

use ai::EntityId;
use engine_core::units::Angles;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{GameSettings, World, spawn};
use crate::actor::Actor;
use crate::time::{TICK, TICK_RATE};

/// Seconds for which a player of a shared campaign stays dead.
const RESPAWN_DELAY: f32 = 10.0;

/// The rules of a match. End a declaration with `..GameMode::CAMPAIGN`, and keep any score of its own in a
/// [`world_component`](crate::Registry::world_component).
#[derive(Clone, Copy)]
pub struct GameMode {
    /// Where a player appears, and the way that they face.
    pub spawn_point: fn(&World) -> (Vec3, Angles),
    /// Called once for each death, with the one who died and any killer.
    pub on_death: fn(&mut World, EntityId, Option<EntityId>),
    /// Seconds until a player who has died comes back, with their components as they were. `None` is never.
    pub respawn_delay: fn(&World, &Actor) -> Option<f32>,
    /// Says whether the game is over, at the end of each tick. The first answer stands, and brings
    /// up the end screen.
    pub verdict: fn(&World) -> Option<Verdict>,
    /// The headings and the figures that the end screen shows.
    pub scoreboard: fn(&World, &GameSettings) -> Vec<(String, String)>,
}

/// How a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// The players have won.
    Won,
    /// The players have lost.
    Lost,
}

impl GameMode {
    /// The default: the players start at `info_player_start`, win at an exit, and lose when none is left standing.
    /// Until then, one who joins or has died appears beside another.
    pub const CAMPAIGN: Self = Self {
        spawn_point: campaign_start,
        on_death: |_, _, _| {},
        respawn_delay: |world, _| {
            world
                .standing_players()
                .next()
                .filter(|_| !world.party().is_empty())
                .map(|_| RESPAWN_DELAY)
        },
        verdict: campaign_verdict,
        scoreboard: campaign_scoreboard,
    };
}

impl Default for GameMode {
    fn default() -> Self {
        Self::CAMPAIGN
    }
}

impl World {
    /// How the game has ended, if it has.
    pub fn verdict(&self) -> Option<Verdict> {
        self.state.verdict
    }

    /// Ends the game as lost, unless it is over. The screen then gives the `reason`.
    pub fn lose(&mut self, reason: &str) {
        if self.state.verdict.is_none() {
            self.state.verdict = Some(Verdict::Lost);
            self.state.defeat = vec![("WHY".to_owned(), reason.to_owned())];
        }
    }
}

/// Notes who has killed a player, and with what type of damage.
pub(super) fn note_defeat(
    world: &mut World,
    victim: EntityId,
    killer: Option<EntityId>,
    kind: &str,
) {
    if !world.is_player(Some(victim)) || world.state.verdict.is_some() {
        return;
    }
    let killer = killer.and_then(|id| world.actor(id)).map(|killer| match &killer.title {
        _ if killer.id == victim => "yourself",
        Some(title) => title,
        None => killer.class.trim_start_matches("npc_"),
    });
    let rows = killer.map(|killer| ("KILLED BY", killer)).into_iter().chain([("CAUSE", kind)]);
    world.state.defeat =
        rows.map(|(heading, words)| (heading.to_owned(), words.replace('_', " "))).collect();
}

/// Tells the mode of a death, and starts a player's wait to come back.
pub(super) fn on_death(world: &mut World, who: EntityId, killer: Option<EntityId>) {
    let mode = world.gameplay.mode;
    (mode.on_death)(world, who, killer);
    let player = world.actor(who).filter(|actor| actor.is_player());
    if let Some(seconds) = player.and_then(|player| (mode.respawn_delay)(world, player)) {
        let due = world.state.tick.saturating_add((seconds / TICK).round() as u64);
        world.state.respawns.insert(who, due);
    }
}

/// Brings back the players whose time has come, and asks whether the game is over.
pub(super) fn run(world: &mut World) {
    let now = world.state.tick;
    for (id, _) in Vec::from_iter(world.state.respawns.extract_if(.., |_, due| *due <= now)) {
        spawn::respawn(world, id);
    }
    if world.state.verdict.is_none() {
        world.state.verdict = (world.gameplay.mode.verdict)(world);
    }
}

/// By a player who is on firm ground; or else at the map's start, or on any floor if it has none.
fn campaign_start(world: &World) -> (Vec3, Angles) {
    let players = world.players().filter(|_| !world.party().is_empty());
    if let Some(host) =
        players.min_by_key(|player| (player.ground != Some(0), player.revival.is_some()))
    {
        return (host.feet, host.view.level());
    }
    let any_floor = || {
        let polygon = world.level.nav_mesh()?.polygons().first()?.clone();
        Some((polygon.iter().sum::<Vec3>() / polygon.len() as f32, Angles::default()))
    };
    world.state.start.map(|(start, _)| start).or_else(any_floor).unwrap_or_default()
}

fn campaign_verdict(world: &World) -> Option<Verdict> {
    let has_hope = world.standing_players().next().is_some() || !world.state.respawns.is_empty();
    if world.score().finished.is_some() {
        Some(Verdict::Won)
    } else if !has_hope && world.all_players().next().is_some() {
        Some(Verdict::Lost)
    } else {
        None
    }
}

fn campaign_scoreboard(world: &World, _: &GameSettings) -> Vec<(String, String)> {
    let score = world.score();
    let Some(ticks) = score.finished else { return world.state.defeat.clone() };
    let seconds = ticks / u64::from(TICK_RATE);
    let accuracy = (100 * u64::from(score.hits)).checked_div(score.shots.into());
    let rows = [
        ("TIME", format!("{}:{:02}", seconds / 60, seconds % 60)),
        ("KILLS", score.kills.to_string()),
        ("ALARMS", score.alarms.to_string()),
        ("ACCURACY", accuracy.map_or("No shots".to_owned(), |percent| format!("{percent}%"))),
    ];
    rows.map(|(heading, figure)| (heading.to_owned(), figure)).into()
}
