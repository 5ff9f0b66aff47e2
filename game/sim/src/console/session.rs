//! A world with everything around it that commands act on.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ai::EntityId;
use engine_core::Problem;
use engine_core::assets::GameFolder;
use engine_core::units::Angles;
use glam::Vec2;

use super::Cvars;
use super::autopilot::Autopilot;
use super::controls::Controls;
use super::tally::Tally;
use super::trace::TraceFile;
use crate::{Actor, Content, Event, Level, Travellers, World};

/// The map that is played when none has been named.
const DEFAULT_MAP: &str = "arena";
/// The save that a `game_checkpoint` writes.
const CHECKPOINT: &str = "checkpoint";
/// A stick tilts the view at this share of the rate at which it turns it.
const PAD_PITCH: f32 = 0.7;

/// How to start a session.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Decides every random choice.
    pub seed: u64,
    /// Where to write each tick.
    pub trace: Option<TraceFile>,
    /// Replaces the platform's folder for the user's own files.
    pub user_dir: Option<PathBuf>,
}

/// Something printed to the console.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// It may hold line breaks.
    pub text: String,
    /// Whether it reports something wrong.
    pub is_warning: bool,
}

impl Line {
    /// Writes it to standard output, or a warning to standard error. A closed pipe is no error.
    pub fn print(&self) {
        use std::io::Write;
        let _ = match self.is_warning {
            true => writeln!(std::io::stderr(), "{}", self.text),
            false => writeln!(std::io::stdout(), "{}", self.text),
        };
    }
}

/// One person's game: a world, their controls, and the console's variables.
pub struct Session {
    pub(super) cvars: Cvars,
    pub(super) controls: Controls,
    pub(super) binds: BTreeMap<String, String>,
    pub(super) autopilot: Option<Autopilot>,
    pub(super) last_save: Option<String>,
    pub(super) saves_made: u64,
    pub(super) tally: Tally,
    pub(super) content: Arc<Content>,
    /// Over all maps, so that a `wait` outlasts a restart.
    pub(super) ticks_run: u64,
    seed: u64,
    user_dir: Option<PathBuf>,
    cache_dir: Option<PathBuf>,
    /// The world and the player in it; absent until something needs a map.
    game: Option<(World, EntityId)>,
    games_begun: u64,
    output: Vec<Line>,
    trace: Option<TraceFile>,
}

impl Session {
    /// Reads the game's data files. No map is loaded yet.
    pub fn new(options: &Options) -> Result<Self, Problem> {
        let platform = directories::ProjectDirs::from("", "", "sightline");
        let (own, platform) = (options.user_dir.as_ref(), platform.as_ref());
        Ok(Self {
            cvars: Cvars::default(),
            controls: Controls::default(),
            binds: BTreeMap::new(),
            autopilot: None,
            last_save: None,
            saves_made: 0,
            tally: Tally::default(),
            content: Arc::new(Content::load(GameFolder::locate()?)?),
            ticks_run: 0,
            seed: options.seed,
            user_dir: own.cloned().or(platform.map(|it| it.config_dir().into())),
            cache_dir: own.map(|it| it.join("cache")).or(platform.map(|it| it.cache_dir().into())),
            game: None,
            games_begun: 0,
            output: Vec::new(),
            trace: options.trace.clone(),
        })
    }

    /// Starts a bundled map, or one at a path from `base`. On an error the old game goes on.
    pub fn load_map(&mut self, name: &str, base: &Path) -> Result<(), Problem> {
        self.travel(name, base, None)
    }

    /// Changes the seed, from the next map or restart on.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// The world, loading the default map if none has been.
    pub fn ensure_world(&mut self) -> Result<&World, Problem> {
        Ok(self.game_mut()?.0)
    }

    /// Runs one tick with the controls as they are, and returns what happened.
    pub fn tick(&mut self) -> Result<Vec<Event>, Problem> {
        self.game_mut()?;
        let Some((world, player)) = &mut self.game else { return Ok(Vec::new()) };
        let mut command = world.actor(*player).map(|actor| self.controls.command(actor, world));
        if let Some(flown) = self.autopilot.as_mut().and_then(|it| it.steer(world, *player)) {
            self.controls.look(flown.view);
            command = Some(flown);
        }
        let command = command.map(|it| (*player, it));
        let events = world.tick(command.as_slice());
        self.ticks_run += 1;
        self.tally.count(world, &events);
        if let Some(trace) = &mut self.trace {
            trace.write(world, &events)?;
        }
        let begun = self.games_begun;
        for event in &events {
            self.react(event);
            if self.games_begun != begun {
                // They happened in a world that is gone.
                return Ok(Vec::new());
            }
        }
        Ok(events)
    }

    /// The world, once a map is loaded.
    pub fn world(&self) -> Option<&World> {
        self.game.as_ref().map(|(world, _)| world)
    }

    /// The actor that the controls move, living or dead.
    pub fn player(&self) -> Option<&Actor> {
        self.game.as_ref().and_then(|(world, player)| world.actor(*player))
    }

    /// Changes whenever a map or a save is loaded, or a map restarted.
    pub fn games_begun(&self) -> u64 {
        self.games_begun
    }

    /// The data files in use: the game's, or those that a loaded save was made with.
    pub fn content(&self) -> &Arc<Content> {
        self.world().map_or(&self.content, |world| &world.level().content)
    }

    /// The console's variables.
    pub fn cvars(&self) -> &Cvars {
        &self.cvars
    }

    /// The folder for the user's own files, if the platform has one.
    pub fn user_dir(&self) -> Option<&Path> {
        self.user_dir.as_deref()
    }

    /// The folder for what can be made again, such as baked light.
    pub fn cache_dir(&self) -> Option<&Path> {
        self.cache_dir.as_deref()
    }

    /// Where the player is looking now, which is ahead of the last tick.
    pub fn view(&self) -> Angles {
        self.controls.view
    }

    /// Turns the view by counts of the mouse, to the right and down.
    pub fn turn(&mut self, right: f32, down: f32) {
        self.turn_by_degrees(right * self.cvars.sensitivity, down * self.cvars.sensitivity);
    }

    /// Takes a gamepad's sticks, each pushed right and forward by up to 1, for a frame of `seconds`.
    pub fn push_sticks(&mut self, movement: Vec2, look: Vec2, seconds: f32) {
        self.controls.stick = movement;
        // Squaring leaves most of the stick's travel for fine aim.
        let turn = look * look.length() * self.cvars.pad_sensitivity * seconds;
        self.turn_by_degrees(turn.x, -turn.y * PAD_PITCH);
    }

    /// Down the sights it turns less, by as much as they magnify.
    fn turn_by_degrees(&mut self, right: f32, down: f32) {
        let (view, scale) = (self.controls.view, 1_f32.to_radians() / self.zoom());
        let down = if self.cvars.invert { -down } else { down };
        self.controls
            .look(Angles { pitch: view.pitch + down * scale, yaw: view.yaw - right * scale });
    }

    fn zoom(&self) -> f32 {
        let held = self.player().and_then(|it| it.inventory.current());
        held.map_or(1.0, |it| self.content().weapons[&it.name].look.zoom.powf(it.aim))
    }

    /// The command bound to a key.
    pub fn binding(&self, key: &str) -> Option<&str> {
        self.binds.get(key).map(String::as_str)
    }

    /// The keys that are bound to just this command.
    pub fn keys_for(&self, command: &str) -> impl Iterator<Item = &str> {
        self.binds.iter().filter(move |(_, bound)| *bound == command).map(|(key, _)| key.as_str())
    }

    /// Adds to the console's output.
    pub fn print(&mut self, text: impl Into<String>) {
        self.output.push(Line { text: text.into(), is_warning: false });
    }

    /// Adds something wrong to the console's output.
    pub fn warn(&mut self, text: impl Into<String>) {
        self.output.push(Line { text: text.into(), is_warning: true });
    }

    /// What has been printed since the last call.
    pub fn take_output(&mut self) -> Vec<Line> {
        std::mem::take(&mut self.output)
    }

    pub(super) fn game_mut(&mut self) -> Result<(&mut World, EntityId), Problem> {
        if self.game.is_none() {
            self.load_map(DEFAULT_MAP, &self.content.folder.root().join("maps"))?;
        }
        let (world, player) = self.game.as_mut().expect("a map was just loaded");
        Ok((world, *player))
    }

    pub(super) fn restart(&mut self) -> Result<(), Problem> {
        let world = self.ensure_world()?;
        let (mut level, arrivals) = (world.level().clone(), world.state.arrivals.clone());
        if level.source.difficulty != self.cvars.rules.ai.difficulty {
            let source = crate::level::Source {
                difficulty: self.cvars.rules.ai.difficulty,
                ..level.source.clone()
            };
            level = Arc::new(Level::rebuild(source, level.content.clone())?);
        }
        self.begin(level, arrivals);
        Ok(())
    }

    pub(super) fn report(&mut self, problems: impl IntoIterator<Item = Problem>) {
        problems.into_iter().for_each(|problem| self.warn(format!("warning: {problem}")));
    }

    fn react(&mut self, event: &Event) {
        let failure = match event {
            Event::Error(error) => return self.warn(format!("warning: {error}")),
            Event::Teleported { who, view } if self.player().is_some_and(|it| it.id == *who) => {
                self.controls.route.clear();
                return self.controls.look(*view);
            }
            Event::Checkpoint if self.player().is_some_and(|it| it.hp > 0.0) => {
                self.save_game(CHECKPOINT).err()
            }
            Event::Exit { map } => {
                let Some(world) = self.world() else { return };
                let (base, travellers) =
                    (world.level().file.folder().to_owned(), world.travellers());
                self.travel(map, &base, Some(travellers)).err()
            }
            _ => None,
        };
        self.report(failure);
    }

    fn travel(
        &mut self,
        name: &str,
        base: &Path,
        travellers: Option<Travellers>,
    ) -> Result<(), Problem> {
        let level = Level::load(
            &self.content.folder.map(name, base),
            self.content.clone(),
            self.cvars.rules.ai.difficulty,
        )?;
        self.arrive(level, travellers);
        Ok(())
    }

    pub(super) fn arrive(&mut self, level: Level, travellers: Option<Travellers>) {
        self.report(level.warnings.clone());
        let problems = self.begin(Arc::new(level), travellers);
        self.report(problems);
    }

    fn begin(&mut self, level: Arc<Level>, travellers: Option<Travellers>) -> Vec<Problem> {
        let (mut world, problems) = World::new(level, self.seed);
        travellers.into_iter().for_each(|it| world.receive(it));
        self.cvars.rules.ai.zones = self.cvars.chosen_zones.unwrap_or(world.rules().ai.zones);
        let player = world.players().next().expect("a new world has a player");
        let (id, view) = (player.id, player.view);
        self.enter(world, id, view);
        problems
    }

    pub(super) fn enter(&mut self, world: World, player: EntityId, view: Angles) {
        self.controls.look(view);
        self.controls.route.clear();
        if self.game.is_some() {
            self.controls.set_taps(&[]);
        }
        (self.tally, self.last_save) = (Tally::default(), None);
        let seed = world.state.seed;
        self.autopilot = self.autopilot.as_ref().map(|it| Autopilot::new(it.style, seed));
        self.games_begun += 1;
        self.game = Some((world, player));
        self.apply_rules();
    }

    pub(super) fn apply_rules(&mut self) {
        if let Some((world, _)) = &mut self.game {
            world.set_rules(self.cvars.rules);
        }
    }
}
