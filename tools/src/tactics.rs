//! `tactics`: how well a squad fights, digs out a player, finds one, and answers a trick.

use anyhow::Result;
use clap::ValueEnum;
use game_sim::Event;
use glam::Vec3;

use crate::print;
use crate::trial::{EYE, Seeds, Trial, words};
use crate::tricks::Trick;

const USUAL_SEEDS: u64 = 200;
/// The heights of a crouching player's head and chest.
const CROUCHED: [Vec3; 2] = [Vec3::new(0.0, 1.05, 0.0), Vec3::new(0.0, 0.75, 0.0)];

#[derive(clap::Args)]
pub struct Arguments {
    /// An NPC's class, such as npc_grunt
    class: String,
    /// The class that it fights
    #[arg(long, value_name = "CLASS", default_value = "npc_basic")]
    against: String,
    /// Bundled names or paths
    #[arg(long, value_name = "MAP", num_args = 1.., default_value = crate::trial::ARENA)]
    maps: Vec<String>,
    /// Only this one of the three
    #[arg(long)]
    only: Option<Drill>,
    /// Has a bot play these tricks instead, or all of them
    #[arg(long, value_name = "TRICK", num_args = 0.., conflicts_with = "only")]
    tricks: Option<Vec<Trick>>,
    /// Plays the tricks from the map's own start, against its own NPCs
    #[arg(long, requires = "tricks")]
    as_placed: bool,
    #[command(flatten)]
    seeds: Seeds,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Drill {
    /// Four against four. Each pair of seeds has the same ground, with the sides swapped
    Fight,
    /// A player stays crouched behind one piece of cover
    Flush,
    /// A player slips away and hides within 15 m
    Search,
    #[value(skip)]
    Trick(Trick),
}

impl Drill {
    /// The ways in which it can end, and how many of the first of them are a success.
    fn endings(self) -> (&'static [&'static str], usize) {
        match self {
            Self::Fight => (&["won", "lost", "undecided after 120 s"], 1),
            Self::Flush => (&["flanked", "flushed by a grenade", "neither in 20 s"], 2),
            Self::Search => (&["found", "not found"], 1),
            Self::Trick(trick) => (trick.endings(), 1),
        }
    }

    fn name(self) -> String {
        let value = if let Self::Trick(trick) = self {
            trick.to_possible_value()
        } else {
            self.to_possible_value()
        };
        value.map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let trial = Trial::new(None)?;
    let class = trial.class(&arguments.class)?;
    let against = trial.class(&arguments.against)?;
    let drills = match (&arguments.tricks, arguments.only) {
        (Some(tricks), _) => {
            let tricks = if tricks.is_empty() { Trick::value_variants() } else { tricks };
            tricks.iter().copied().map(Drill::Trick).collect()
        }
        (None, Some(only)) => vec![only],
        (None, None) => Drill::value_variants().to_vec(),
    };
    let cases =
        || arguments.maps.iter().flat_map(|map| drills.iter().map(move |drill| (map, *drill)));
    let shares = arguments.seeds.share(USUAL_SEEDS, |trial, seeds| {
        let play = |(map, drill): (&String, Drill)| {
            let play = |seed: &u64| {
                trial.seed = *seed;
                match drill {
                    Drill::Fight => fight(trial.begin(map)?, &class, &against),
                    Drill::Flush => flush(trial.begin(map)?, &class),
                    Drill::Search => search(trial.begin(map)?, &class),
                    Drill::Trick(trick) if arguments.as_placed => {
                        trick.play(trial.begin_as_placed(map)?)
                    }
                    Drill::Trick(trick) => trick.play_anywhere(trial, map, &class),
                }
            };
            seeds.iter().map(play).collect::<Result<Vec<_>>>()
        };
        cases().map(play).collect::<Result<Vec<_>>>()
    })?;
    for (index, (map, drill)) in cases().enumerate() {
        let name = drill.name();
        let results: Vec<usize> =
            shares.iter().flat_map(|share| &share[index]).flatten().copied().collect();
        let (endings, successes) = drill.endings();
        let count = |ending: usize| results.iter().filter(|result| **result == ending).count();
        let share = 100.0 * (0..successes).map(count).sum::<usize>() as f32 / results.len() as f32;
        let details: Vec<_> = endings
            .iter()
            .enumerate()
            .map(|(ending, words)| format!("{} {words}", count(ending)))
            .collect();
        let label = if map == crate::trial::ARENA { "arena" } else { map };
        print(match results.len() {
            0 => format!("{label}: {name}: it has no ground for this"),
            all => format!("{label}: {name}: {share:.1}% of {all}: {}", details.join(", ")),
        });
    }
    Ok(true)
}

/// Each returns its ending, or `None` if no place for it was found.
fn fight(trial: &mut Trial, class: &str, against: &str) -> Result<Option<usize>> {
    trial.random = ai::Random::new(trial.seed / 2, 0);
    let Some([first, second]) = trial.any_pair(20.0..40.0, |_, _| true) else { return Ok(None) };
    let ours = (trial.seed % 2) as usize;
    let classes = if ours == 0 { [class, against] } else { [against, class] };
    trial.run("noclip 1; setpos 0 0 16000")?;
    trial.spawn_group(4, classes[0], [first, second], "a", "faction=grunts")?;
    trial.spawn_group(4, classes[1], [second, first], "b", "faction=rogues")?;
    let alive = |trial: &Trial| ["a", "b"].map(|name| trial.world().ai().squad(name).is_some());
    let mut is_quiet = true;
    for _ in 0..12 {
        // Both sides are told where the other is as it begins, and after each ten seconds without a shot.
        if std::mem::replace(&mut is_quiet, true) {
            trial.run("ent_fire a* UpdateEnemyMemory b*; ent_fire b* UpdateEnemyMemory a*")?;
        }
        let end = trial.until(10.0, |trial, events| {
            is_quiet &= !events.iter().any(|event| matches!(event, Event::Shot { .. }));
            alive(trial) != [true; 2]
        })?;
        if end.is_some() {
            return Ok(Some(usize::from(!alive(trial)[ours])));
        }
    }
    Ok(Some(2))
}

/// The player stands before a new squad for a second and a half, and then crouches.
fn make_contact(trial: &mut Trial, class: &str, [squad, player]: [Vec3; 2]) -> Result<()> {
    trial.run(&format!("setpos {}", words(player)))?.spawn_group(
        4,
        class,
        [squad, player],
        "a",
        "faction=grunts",
    )?;
    trial.run("ent_fire a* UpdateEnemyMemory player; wait 1.5; +duck").map(drop)
}

fn flush(trial: &mut Trial, class: &str) -> Result<Option<usize>> {
    let is_cover = |trial: &Trial, [squad, player]: [Vec3; 2]| {
        let edge = (player + CROUCHED[0]).move_towards(squad + EYE, 1.5);
        squad.distance(player) > 10.0
            && trial.is_clear(squad + EYE, player + EYE)
            && !trial.is_clear(player + CROUCHED[0], edge)
    };
    let Some([squad, player]) = trial.any_pair(10.0..25.0, is_cover) else { return Ok(None) };
    make_contact(trial, class, [squad, player])?;
    let chest = player + CROUCHED[1];
    let mut ending = 2;
    trial.until(18.5, |trial, events| {
        let is_round = |feet: Vec3| {
            (feet - player).with_y(0.0).angle_between((squad - player).with_y(0.0))
                > 60_f32.to_radians()
        };
        let is_close = |at: Vec3| at.distance(chest) < 3.0 && trial.is_clear(at, chest);
        if trial.npcs().any(|(npc, status)| {
            is_round(npc.feet) && trial.is_clear(npc.eye(), chest) && sees(status)
        }) {
            ending = 0;
        } else if events
            .iter()
            .any(|event| matches!(event, Event::Explosion { at, .. } if is_close(*at)))
        {
            ending = 1;
        }
        ending != 2
    })?;
    Ok(Some(ending))
}

fn search(trial: &mut Trial, class: &str) -> Result<Option<usize>> {
    let is_in_view =
        |trial: &Trial, [squad, player]: [Vec3; 2]| trial.is_clear(squad + EYE, player + EYE);
    let Some([squad, lost]) = trial.any_pair(12.0..25.0, is_in_view) else { return Ok(None) };
    make_contact(trial, class, [squad, lost])?;
    let place = trial.search(|trial, random| {
        let path = trial.path(lost, lost + random.offset(15.0))?;
        let feet = *path.corners.last()?;
        // Hidden from each of them, and from the whole of their way to where they will look first.
        let mut eyes = trial.npcs().flat_map(|(npc, _)| {
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| npc.eye().lerp(lost + EYE, share))
        });
        let is_hidden =
            eyes.all(|eye| CROUCHED.iter().all(|height| !trial.is_clear(eye, feet + *height)));
        (is_hidden && feet.distance(lost) < 15.0 && path.length() < 25.0 && path.rides.is_empty())
            .then_some(feet)
    });
    let Some(place) = place else { return Ok(None) };
    trial.run(&format!("setpos {}; wait 0.5", words(place)))?;
    let is_found = |trial: &Trial| trial.npcs().any(|(_, status)| sees(status));
    trial.until(60.0, |trial, _| {
        is_found(trial) || trial.npcs().all(|(_, status)| status.threats.is_empty())
    })?;
    Ok(Some(usize::from(!is_found(trial))))
}

fn sees(npc: ai::NpcStatus) -> bool {
    npc.threats.iter().any(|threat| threat.is_currently_visible)
}
