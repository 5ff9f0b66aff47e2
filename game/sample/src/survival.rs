//! Survival: waves without end, on any map that has a `game_survival`. It is an example of a game mode.

use game_sim::prelude::*;
use game_sim::{GameMode, GameSettings, Variable};
use serde::{Deserialize, Serialize};

/// How often the players, between them, may come back. Every `EXTRA_LIFE` waves give one more.
const LIVES: u32 = 2;
const EXTRA_LIFE: u32 = 5;
/// In seconds.
const RESPAWN_DELAY: f32 = 4.0;
const LULL: f32 = 8.0;
/// Each class, the first wave that has it, and the waves that it takes to add one more.
const ENEMIES: [(&str, u32, u32); 5] = [
    ("npc_grunt", 0, 1),
    ("npc_brawler", 2, 2),
    ("npc_heavy", 4, 3),
    ("npc_sniper", 6, 6),
    ("npc_boss", 10, 10),
];
/// What is left for the players after each wave, in turn.
const REWARDS: [&str; 5] =
    ["weapon_shotgun", "item_grenades", "weapon_rifle", "item_overcharge", "weapon_launcher"];

const BEST: Variable = Variable {
    name: "survival_best",
    help: "Your best score in survival.",
    default: 0.0,
    range: [0.0, 1e7],
};

const SURVIVAL: Class = Class {
    name: "game_survival",
    help: "Makes the map a game of survival. Waves come from each encounter_spawn that is tagged survival, and supplies are left here.",
    keys: &[ORIGIN],
    restore: restore::<Waves>(),
    spawn: |world, keys| {
        world.component_mut::<Standing>().lives = LIVES;
        world.add_prop(keys, Waves).map(drop)
    },
    ..Class::PLAIN
};

/// How the players are doing. The wave is 0 in any other game.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Standing {
    wave: u32,
    score: u32,
    lives: u32,
    /// Whether the player who died last had a life to spend.
    has_come_back: bool,
    has_cheated: bool,
}

/// Adds the mode, its entity and the best score.
pub fn register(game: &mut Registry) {
    game.entity(SURVIVAL);
    game.world_component::<Standing>("survival");
    game.setting(BEST);
    game.mode(GameMode { on_death, respawn_delay, scoreboard, ..GameMode::CAMPAIGN });
}

fn on_death(world: &mut World, who: EntityId, killer: Option<EntityId>) {
    let is_player = world.is_player(Some(who));
    let is_kill = world.is_player(killer);
    let standing = world.component_mut::<Standing>();
    if is_player {
        standing.has_come_back = standing.lives > 0;
        standing.lives = standing.lives.saturating_sub(1);
    } else if is_kill && standing.wave > 0 {
        standing.score += 10 * standing.wave;
        let value = standing.score as f32;
        if !standing.has_cheated {
            world.emit(Event::Record { name: BEST.name, value });
        }
    }
}

fn respawn_delay(world: &World, player: &Actor) -> Option<f32> {
    match world.component::<Standing>() {
        Standing { wave: 0, .. } => (GameMode::CAMPAIGN.respawn_delay)(world, player),
        standing => standing.has_come_back.then_some(RESPAWN_DELAY),
    }
}

fn scoreboard(world: &World, settings: &GameSettings) -> Vec<(String, String)> {
    let mut rows = figures(world, settings);
    rows.retain(|(heading, _)| heading != "LIVES");
    rows.extend((GameMode::CAMPAIGN.scoreboard)(world, settings));
    rows
}

/// The headings and figures of a game of survival, or none in any other.
pub fn figures(world: &World, settings: &GameSettings) -> Vec<(String, String)> {
    let Standing { wave: wave @ 1.., score, lives, .. } = *world.component() else {
        return Vec::new();
    };
    let rows =
        [("WAVE", wave), ("LIVES", lives), ("SCORE", score), ("BEST", settings.get(BEST) as u32)];
    rows.map(|(heading, figure)| (heading.to_owned(), figure.to_string())).into()
}

/// Writes each wave as an encounter, which finds hidden places for it and sees that it ends.
#[derive(Serialize, Deserialize)]
struct Waves;

impl Logic for Waves {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        let rules = world.rules();
        let is_cheating = rules.god || rules.noclip || rules.ai.notarget || rules.ai.disabled;
        world.component_mut::<Standing>().has_cheated |= is_cheating;
        if world.ai().is_encounter_running(prop.id) {
            return;
        }
        let standing = world.component_mut::<Standing>();
        standing.wave += 1;
        let wave = standing.wave;
        standing.lives += u32::from(wave.is_multiple_of(EXTRA_LIFE));
        if wave > 1 {
            let supplies =
                ["item_health", "item_ammo", REWARDS[(wave as usize - 2) % REWARDS.len()]];
            for (class, offset) in supplies.into_iter().zip([-1.5, 0.0, 1.5]) {
                if let Err(problem) = world.spawn(class, prop.base() + Vec3::X * offset, &[]) {
                    world.warn(problem);
                }
            }
        }
        let entries = ENEMIES.iter().filter(|(_, first, _)| wave >= *first).map(
            |(class, first, interval)| {
                let count = 1 + (wave - first) / interval;
                format!(
                    r#"(class: "{class}", count: {count}, per_player: {}, at: "survival"),"#,
                    count / 2
                )
            },
        );
        let file = (
            "survival".to_owned(),
            format!(
                "(trigger_delay: {LULL:?}, waves: [(entries: [{}])])",
                String::from_iter(entries)
            ),
        );
        world.read_for_director(&file, |ai, vet| ai.add_encounter(prop.id, &file.0, &file.1, vet));
        world.ai_mut().start_encounter(prop.id, None);
        world.emit(Event::NoticeAbout { text: "Wave {name}".to_owned(), name: wave.to_string() });
    }
}
