//! Two armies of grunts, against as many of DetourCrowd's agents on the same mesh.

use std::collections::BTreeMap;
use std::fmt;

use ai::{EntityId, Random};
use anyhow::{Context, Result, ensure};
use engine_core::map::MapWriter;
use engine_core::map::field::{self, HALF};
use engine_core::nav::DetourCrowd;
use engine_core::units::{UNITS_PER_METRE, to_map};
use game_sim::{Event, TICK, TICK_RATE, World};
use glam::Vec3;
use serde::Serialize;

use super::{Game, mean, percentile, timed};

/// Seconds for the fight to spread before it is timed, and seconds that it is timed for.
pub const WARM_UP: u32 = 10;
pub const DURATION: u32 = 20;
/// The depth of the yard that is south of the field, in map units.
pub const YARD: i32 = 2048;
const SQUAD: u32 = 4;
/// The sides have bands of the field in turn, each this many metres wide. A field of any size then has
/// about as much front for its area as one of 100 m.
const BAND: f32 = 100.0;
/// A squad's members appear within this many metres of its home.
const CAMP: f32 = 4.0;

/// An endless battle: an NPC that dies is replaced at once, at its squad's home.
pub struct Battle {
    pub game: Game,
    random: Random,
    /// Half the side of the field, in metres.
    half: f32,
    homes: Vec<Vec3>,
    squads: BTreeMap<EntityId, usize>,
    /// Since it was last taken.
    pub work: Work,
}

#[derive(Default)]
pub struct Work {
    /// The time of each tick, with its replacements, in milliseconds.
    pub times: Vec<f64>,
    pub shots: u32,
    pub deaths: u32,
    /// The share that were in combat, at each second.
    pub fighting: Vec<f64>,
}

#[derive(Serialize)]
pub struct Figures {
    pub npcs: u32,
    pub tick_ms: f64,
    /// The same battle on two threads.
    tick_threads_ms: f64,
    tick_median_ms: f64,
    pub tick_p99_ms: f64,
    pub detour_crowd_ms: f64,
    detour_crowd_medium_ms: f64,
    field_metres: f32,
    shots: u32,
    deaths: u32,
    share_in_combat: f64,
    /// The mean of DetourCrowd's agents, in m/s.
    detour_crowd_speed: f32,
}

impl Battle {
    /// `half` is half the side of the field, in map units.
    pub fn new(npcs: u32, half: i32) -> Result<Self> {
        let mut game = Game::new()?;
        let mut map = MapWriter::new(&[
            ("message", "Battlefield"),
            ("stealth_light", "1"),
            ("ai_sleep", "0"),
        ]);
        field::add_to(&mut map, half);
        // The player is out of it, in a yard behind the wall.
        map.block([-HALF, -half - YARD, -32], [HALF, -half - 16, 0], "floor")
            .entity("info_player_start", &[("origin", &format!("0 {} 24", -half - YARD + 64))]);
        std::fs::write(game.folder.path().join("field.map"), map.finish())?;
        game.session.load_map("field.map", game.folder.path())?;
        game.run("history 0; ai_sleep 0; ai_threads 1")?;

        let random = Random::new(1, 0);
        let half = half as f32 / UNITS_PER_METRE;

        let mut battle = Self {
            game,
            random,
            half,
            homes: Default::default(),
            squads: Default::default(),
            work: Work::default(),
        };
        for squad in 0..npcs.div_ceil(SQUAD) {
            let place = battle.anywhere();
            let band = (place.z.abs() / BAND) as u32;
            battle
                .homes
                .push(place.with_z(place.z.abs() * [-1.0, 1.0][(squad + band) as usize % 2]));
        }
        for npc in 0..npcs {
            battle.recruit((npc / SQUAD) as usize)?;
        }
        Ok(battle)
    }

    pub fn run_a_second(&mut self) -> Result<()> {
        for _ in 0..TICK_RATE {
            let (outcome, time) = timed(|| self.tick());
            self.work.times.push(outcome.map(|()| time)?);
        }
        let minds = self.world().ai();
        let fighting = self
            .squads
            .keys()
            .filter(|npc| minds.status(**npc).is_some_and(|status| status.is_in_combat));
        self.work.fighting.push(fighting.count() as f64 / self.squads.len() as f64);
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        for event in self.game.session.tick()? {
            match event {
                Event::Shot { .. } => self.work.shots += 1,
                Event::Death { who, .. } => {
                    self.work.deaths += 1;
                    self.squads.remove(&who).map_or(Ok(()), |squad| self.recruit(squad))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn recruit(&mut self, squad: usize) -> Result<()> {
        let guess = self.homes[squad] + self.random.offset(CAMP);
        let guess = guess.clamp(Vec3::splat(1.0 - self.half), Vec3::splat(self.half - 1.0));
        let feet = self
            .world()
            .navigator()
            .and_then(|navigator| navigator.nearest(guess))
            .unwrap_or(guess);
        let [x, y, z] = to_map(feet).to_array();
        let (faction, angle) = [("grunts", 0), ("rebels", 180)][squad % 2];
        self.game.run(&format!(
            "spawn npc_grunt {x} {y} {z} faction={faction} angle={angle} squad=s{squad}"
        ))?;
        let newest = self.world().awake().next_back().context("nobody was spawned")?.id;
        self.squads.insert(newest, squad);
        Ok(())
    }

    fn anywhere(&mut self) -> Vec3 {
        let [x, z] = [(); 2].map(|()| self.random.between(1.0 - self.half..self.half - 1.0));
        Vec3::new(x, 0.0, z)
    }

    fn world(&self) -> &World {
        self.game.session.world().expect("a battle has a map")
    }
}

/// Times a battle against DetourCrowd, a second of each in turn.
pub fn measure(npcs: u32, half: i32) -> Result<Figures> {
    let mut battle = Battle::new(npcs, half)?;
    let mut threaded = Battle::new(npcs, half)?;
    threaded.game.run("ai_threads 2")?;
    let mut places = Random::new(2, 0);
    let mesh = battle.world().level().nav_mesh().context("the field has no floor")?;
    let navigator = engine_core::nav::Navigator::new(&mesh)?;
    let reach = battle.half - 1.0;
    let mut anywhere = || loop {
        let [x, z] = [(); 2].map(|()| places.between(-reach..reach));
        // Not the top of an obstacle.
        if let Some(place) = navigator.nearest(Vec3::new(x, 0.0, z)).filter(|point| point.y < 0.5) {
            return place;
        }
    };
    let starts = Vec::from_iter((0..npcs).map(|_| anywhere()));
    let mut crowds =
        [DetourCrowd::new(&mesh, &starts, true)?, DetourCrowd::new(&mesh, &starts, false)?];
    let mut crowd_times = [Vec::new(), Vec::new()];
    let mut detour_crowd_speed = 0.0;
    for second in 0..WARM_UP + DURATION {
        if second == WARM_UP {
            battle.work = Work::default();
            threaded.work = Work::default();
            crowd_times = Default::default();
        }
        battle.run_a_second()?;
        threaded.run_a_second()?;
        for (crowd, times) in crowds.iter_mut().zip(&mut crowd_times) {
            for _ in 0..TICK_RATE {
                detour_crowd_speed = crowd.dispatch(&mut anywhere);
                times.push(timed(|| crowd.update(TICK)).1);
            }
        }
    }
    ensure!(threaded.world().hash() == battle.world().hash(), "two threads fought another battle");
    let Work { times, shots, deaths, fighting } = battle.work;
    Ok(Figures {
        npcs,
        tick_ms: mean(&times),
        tick_threads_ms: mean(&threaded.work.times),
        tick_median_ms: percentile(&times, 50),
        tick_p99_ms: percentile(&times, 99),
        detour_crowd_ms: mean(&crowd_times[1]),
        detour_crowd_medium_ms: mean(&crowd_times[0]),
        field_metres: 2.0 * battle.half,
        shots,
        deaths,
        share_in_combat: mean(&fighting),
        detour_crowd_speed,
    })
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:>5} NPCs on {:.0} m: {:.2} ms a tick, {:.2} × DetourCrowd's {:.2} ms and {:.2} × its Medium; {:.2} × DetourCrowd on two threads; p99 {:.1} × the median; \
             {} shots, {} deaths, {:.0}% in combat",
            self.npcs,
            self.field_metres,
            self.tick_ms,
            self.tick_ms / self.detour_crowd_ms,
            self.detour_crowd_ms,
            self.tick_ms / self.detour_crowd_medium_ms,
            self.tick_threads_ms / self.detour_crowd_ms,
            self.tick_p99_ms / self.tick_median_ms,
            self.shots,
            self.deaths,
            self.share_in_combat * 100.0,
        )
    }
}
