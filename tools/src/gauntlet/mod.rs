//! `gauntlet`: the ways in which NPCs most often fail, tried on one class over many seeds.

mod companions;
mod fight;
mod judges;
mod level;
mod senses;
mod tally;
mod tricks;
mod walking;
mod weapons;

use ai::{Archetype, Locomotion};
use anyhow::Result;
use engine_core::units::from_map;
use glam::{Vec3, vec3};

use crate::trial::{ARENA, Seeds, Trial};
use tally::Tally;

const USUAL_SEEDS: u64 = 50;

const ROWS: [&str; 24] = [
    "Door jam",
    "Seeing through walls",
    "Companion in the way",
    "Companion left behind",
    "Ignoring a hit",
    "Inhuman aim",
    "Friendly fire",
    "Grenade suicide",
    "Useless cover",
    "Frozen brain",
    "Endless wave",
    "Pop-in",
    "A save changes the fight",
    "Parroting and lying",
    "Jitter",
    "Stuck on real levels",
    "Camping a door",
    "Punching",
    "Sniping",
    "Standing on a crate",
    "Doing nothing",
    "Ignoring a death",
    "An unfair fight",
    "A beam that means nothing",
];

/// Something that is played once for each seed.
struct Stage {
    /// The rows of the table that the stage has findings for.
    rows: &'static [u8],
    /// Whether it is played on each map that was named, too.
    takes_maps: bool,
    /// Whether it applies to a class.
    suits: fn(&Archetype) -> bool,
    play: fn(&mut Trial, &Entry, &mut Tally) -> Result<()>,
}

const fn stage(
    rows: &'static [u8],
    play: fn(&mut Trial, &Entry, &mut Tally) -> Result<()>,
) -> Stage {
    Stage { rows, takes_maps: false, suits: |_| true, play }
}

const STAGES: &[Stage] = &[
    Stage { suits: can_move, ..stage(&[1], walking::doorway) },
    stage(&[2], senses::unseen_routes),
    stage(&[3], companions::in_the_way),
    stage(&[4], companions::tour),
    stage(&[5], senses::distant_shot),
    stage(&[8], weapons::throws),
    stage(&[11, 12], level::waves),
    stage(&[6], weapons::settling_aim),
    Stage { suits: can_move, ..stage(&[8], weapons::dodging) },
    stage(&[6, 7, 9, 10, 14, 15], fight::fights),
    stage(&[13], level::save_in_mid_fight),
    stage(&[15], level::frame_rates),
    Stage { takes_maps: true, ..stage(&[12], level::sleepers) },
    Stage { takes_maps: true, suits: can_move, ..stage(&[16], walking::random_walks) },
    Stage { suits: is_soldier, ..stage(&[17], tricks::trick::<17>) },
    Stage { suits: is_soldier, ..stage(&[18], tricks::trick::<18>) },
    Stage { suits: is_soldier, ..stage(&[19], tricks::trick::<19>) },
    stage(&[20], tricks::trick::<20>),
    Stage { suits: is_soldier, ..stage(&[21], tricks::trick::<21>) },
    Stage { suits: |npc| npc.definition.revive_hp == 0.0, ..stage(&[22], tricks::trick::<22>) },
    Stage { suits: is_soldier, ..stage(&[23], tricks::fair_fight) },
    stage(&[24], tricks::beam),
];

fn can_move(npc: &Archetype) -> bool {
    npc.definition.locomotion != Locomotion::Fixed
}

/// A squad of these is meant to have an answer to everything, and yet be fair. Specialists are not.
fn is_soldier(npc: &Archetype) -> bool {
    npc.definition.locomotion == Locomotion::Walk && npc.grenades > 0
}

#[derive(clap::Args)]
pub struct Arguments {
    /// An NPC's class, such as npc_grunt
    class: String,
    /// More maps for rows 12 and 16
    #[arg(long, value_name = "MAP", num_args = 1..)]
    maps: Vec<String>,
    /// Only these rows
    #[arg(long, value_name = "ROW", num_args = 1.., value_parser = clap::value_parser!(u8).range(1..=24))]
    rows: Vec<u8>,
    #[command(flatten)]
    seeds: Seeds,
}

/// Who is being tried, and where.
struct Entry<'a> {
    class: &'a str,
    /// The map of a stage that takes any.
    map: &'a str,
    seed_count: u64,
}

/// Prints the table, and returns whether every row passed.
pub fn run(arguments: &Arguments) -> Result<bool> {
    let trial = Trial::new(None)?;
    let class = trial.class(&arguments.class)?;
    let archetype = trial.session.content().archetype(&class);
    let is_wanted = |row: &u8| arguments.rows.is_empty() || arguments.rows.contains(row);
    let tallies = arguments.seeds.share(USUAL_SEEDS, |trial, seeds| {
        let mut tally = Tally::default();
        for stage in STAGES
            .iter()
            .filter(|stage| stage.rows.iter().any(is_wanted) && archetype.is_some_and(stage.suits))
        {
            let named_maps: &[String] = if stage.takes_maps { &arguments.maps } else { &[] };
            let more = named_maps.iter().map(String::as_str);
            for (map, seed) in std::iter::once(ARENA)
                .chain(more)
                .flat_map(|map| seeds.iter().map(move |seed| (map, seed)))
            {
                trial.seed = *seed;
                tally.seed = *seed;
                let seed_count = arguments.seeds.count(USUAL_SEEDS);
                (stage.play)(trial, &Entry { class: &class, map, seed_count }, &mut tally)?;
            }
        }
        Ok(tally)
    })?;
    let tally = tallies.into_iter().fold(Tally::default(), Tally::merge);
    let rows = (1..).zip(ROWS).filter(|(row, _)| is_wanted(row));
    let verdicts: Vec<bool> = rows.map(|(row, name)| tally.print(row, name)).collect();
    Ok(verdicts.into_iter().all(|has_passed| has_passed))
}

/// A point in map units.
fn at(x: f32, y: f32, z: f32) -> Vec3 {
    from_map(vec3(x, y, z))
}

/// A map's name without its folder.
fn short(map: &str) -> &str {
    std::path::Path::new(map).file_stem().and_then(|stem| stem.to_str()).unwrap_or(map)
}
