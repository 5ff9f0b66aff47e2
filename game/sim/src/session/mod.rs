//! A world with everything around it that commands act on.

mod bot;
mod coop;
mod dispatch;
mod expect;
mod inspection;
mod loading;
mod packed;
mod refresh;
mod registry;
mod save;
mod timeline;
mod view;
mod words;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ai::EntityId;
use engine_core::assets::GameFolder;
use engine_core::units::Angles;
use engine_core::{Origin, Problem, files, interrupt};
use glam::Vec3;

use crate::actor::{Actor, ActorCommand, Inventory};
use crate::content::{Content, Identity};
use crate::cvars::Cvars;
use crate::event::Event;
use crate::input::Controls;
use crate::level::Level;
use crate::trace::{Tally, TraceFile};
use crate::world::{Travellers, World};
use save::Checkpoints;
use timeline::Timeline;

pub use bot::Bot;
pub use coop::{GuestStatus, MAX_PLAYERS};
pub use dispatch::{Arguments, Command, Outcome, Reply, Request};
pub use expect::{Expectation, Failure, Quantity};
pub use loading::{Destination, Loading};
pub use registry::Registry;
pub use save::SavedGame;

/// How to start a session.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Decides every random choice.
    pub seed: u64,
    /// Where to write each tick.
    pub trace: Option<TraceFile>,
    /// Replaces the platform's folder for the user's own files.
    pub user_dir: Option<PathBuf>,
    /// Whether checkpoints go in the platform's folder. Otherwise, unless there is a `user_dir`, they
    /// last only as long as the session, so that a script cannot replace a player's.
    pub keeps_checkpoints: bool,
    /// Where the game's files are, instead of where [`GameFolder::locate`] finds them.
    pub folder: Option<GameFolder>,
}

/// Something printed to the console.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The text, which may hold line breaks.
    pub text: String,
    /// Whether it reports something wrong.
    pub is_warning: bool,
}

impl Line {
    /// Writes it to standard output, or a warning to standard error. A closed pipe is no error.
    pub fn print(&self) {
        use std::io::Write;
        let _ = if self.is_warning {
            writeln!(std::io::stderr(), "{}", self.text)
        } else {
            writeln!(std::io::stdout(), "{}", self.text)
        };
    }
}

/// One person's game: a world, their controls, and the console's variables.
pub struct Session {
    registry: Registry,
    identity: Identity,
    pub(crate) cvars: Cvars,
    pub(crate) controls: Controls,
    pub(crate) binds: BTreeMap<String, String>,
    bot: Option<Box<dyn Bot>>,
    pub(crate) last_save: Option<String>,
    pub(crate) saves_made: u64,
    checkpoints: Checkpoints,
    pub(crate) tally: Tally,
    pub(crate) content: Arc<Content>,
    /// The ticks run over all maps, so that a `wait` outlasts a restart.
    pub(crate) ticks_run: u64,
    timeline: Timeline,
    pub(crate) camera: Option<(Vec3, Angles)>,
    pub(crate) selected: Option<EntityId>,
    seed: u64,
    user_dir: Option<PathBuf>,
    /// The world and the player in it; absent until something needs a map.
    pub(crate) game: Option<(World, EntityId)>,
    pub(crate) games_begun: u64,
    pub(crate) output: Vec<Line>,
    /// The last failure that the player must hear of, until it is taken.
    alert: Option<String>,
    trace: Option<TraceFile>,
    coop: coop::Coop,
    /// Which of a shared game's players is its own.
    nickname: Option<String>,
    /// What a host knows it by, if it connects again.
    token: u64,
    pub(crate) works_in_background: bool,
    pub(crate) destination: Option<Destination>,
    saving: Option<save::Saving>,
}

impl Session {
    /// Reads the game's data files. No map is loaded yet.
    pub fn new(registry: &Registry, options: &Options) -> Result<Self, Problem> {
        let folder = options.folder.clone().map_or_else(GameFolder::locate, Ok)?;
        let identity = Identity::read(&folder)?;
        let mut content = registry.load_content(folder)?;
        let own = options.user_dir.as_ref();
        content.cache = own.map(|folder| folder.join("cache")).or_else(|| identity.cache_dir());
        let user_dir = own.cloned().or_else(|| identity.user_dir());
        let mut session = Self {
            registry: registry.clone(),
            identity,
            checkpoints: Checkpoints::new(options.keeps_checkpoints || own.is_some()),
            alert: None,
            cvars: Cvars::default(),
            controls: Controls::default(),
            binds: BTreeMap::new(),
            bot: None,
            last_save: None,
            saves_made: 0,
            tally: Tally::default(),
            content: content.into(),
            ticks_run: 0,
            timeline: Timeline::default(),
            camera: None,
            selected: None,
            seed: options.seed,
            user_dir,
            game: None,
            games_begun: 0,
            output: Vec::new(),
            trace: options.trace.clone(),
            coop: Default::default(),
            nickname: None,
            works_in_background: false,
            destination: None,
            saving: None,
            token: xxhash_rust::xxh3::xxh3_64(engine_net::Code::random().to_string().as_bytes()),
        };
        session.report(session.content.warnings.clone());
        for folder in [session.save_folder().ok(), session.content.cache.clone()].iter().flatten() {
            files::clear_drafts(folder, "");
        }
        Ok(session)
    }

    /// Starts a bundled map, or one at a path from `base`. On an error the old game goes on.
    pub fn load_map(&mut self, name: &str, base: &Path) -> Result<(), Problem> {
        self.travel(&self.content.folder.map(name, base), None)
    }

    /// Changes the seed, from the next map or restart on.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// The world, loading the default map if none has been.
    pub fn ensure_world(&mut self) -> Result<&World, Problem> {
        Ok(self.game()?.0)
    }

    /// Runs one tick with the controls as they are, and returns what happened.
    pub fn tick(&mut self) -> Result<Vec<Event>, Problem> {
        if interrupt::has_come() {
            return Err(Origin::file(&self.identity.name).problem("interrupted"));
        }
        self.tick_in_role().unwrap_or_else(|| self.tick_here())
    }

    /// Runs one tick of its own world.
    fn tick_here(&mut self) -> Result<Vec<Event>, Problem> {
        self.game()?;
        let begun = self.games_begun;
        // A guest too leaves saving and travelling to another.
        let is_replayed = self.is_replaying() || self.coop.is_guest;
        self.play_inputs();
        self.record_tick();
        let events = self.step();
        self.ticks_run += 1;
        if let Some(trace) = &mut self.trace
            && let Some((world, _)) = &self.game
        {
            trace.write(world, &events)?;
        }
        self.record_hash();
        self.check_replay();
        for event in &events {
            if self.games_begun == begun {
                self.react(event, is_replayed);
            }
        }
        if let Some((world, player)) = self.world().zip(self.player()) {
            world.level().expect_player_at(player.feet);
        }
        self.poll_saving();
        self.try_checkpoint();
        // Or they happened in a world that is gone.
        Ok(if self.games_begun == begun { events } else { Vec::new() })
    }

    /// What the controls and any bot have the player do in the coming tick.
    fn own_command(&mut self) -> Option<ActorCommand> {
        let (world, player) = self.game.as_ref()?;
        let own = self.controls.command(world.actor(*player)?, world);
        let Some(mut command) = self.bot.as_mut().and_then(|bot| bot.command(world, *player))
        else {
            return Some(own);
        };
        self.controls.look(command.view);
        command.weapon = command.weapon.or(own.weapon);
        command.order = command.order.or(own.order);
        command.torch = command.torch.or(own.torch);
        Some(command)
    }

    /// The part of a tick that is run again when time is turned back.
    pub(crate) fn step(&mut self) -> Vec<Event> {
        let shared = self.controls.shared.take();
        let command = if shared.is_none() { self.own_command() } else { None };
        let is_replaying = self.is_replaying();
        let Some((world, player)) = &mut self.game else { return Vec::new() };
        world.ai.threads = self.cvars.thread_count();
        let events = match &shared {
            Some(shared) => world.tick_shared(shared),
            None => world.tick(command.map(|command| (*player, command)).as_slice()),
        };
        if shared.is_some() {
            // A server has no player of its own, and saves the game for any.
            let own = self.nickname.as_ref().and_then(|name| world.player_called(name));
            if let Some(own) = own.or(world.actor(*player)).or(world.players().next()) {
                *player = own.id;
                if is_replaying {
                    self.controls.look(own.view);
                }
            }
        }
        self.tally.count(world, &events);
        for event in &events {
            if let Event::Teleported { who, view } = event
                && who == player
            {
                self.controls.route.clear();
                self.controls.look(*view);
            }
        }
        events
    }

    /// The world, once a map is loaded.
    pub fn world(&self) -> Option<&World> {
        self.game.as_ref().map(|(world, _)| world)
    }

    /// The actor that the controls move, living or dead. A guest's is a little ahead of the one in the world.
    pub fn player(&self) -> Option<&Actor> {
        self.predicted_player()
            .or_else(|| self.game.as_ref().and_then(|(world, player)| world.actor(*player)))
    }

    /// The game mode's headings and figures.
    pub fn scoreboard(&self) -> Vec<(String, String)> {
        self.world().map_or(Vec::new(), |world| {
            (world.gameplay.mode.scoreboard)(world, &self.cvars.settings)
        })
    }

    /// Changes whenever a map or a save is loaded, a map restarted, or time turned back.
    pub fn games_begun(&self) -> u64 {
        self.games_begun
    }

    /// The data files in use: the game's, and any that a loaded save has and the game no longer does.
    pub fn content(&self) -> &Arc<Content> {
        self.world().map_or(&self.content, |world| &world.level().content)
    }

    /// What the game is made of.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// What an actor carries. For the player, a weapon that has been chosen since the last tick counts as being in hand.
    pub(crate) fn inventory_of(&self, actor: &Actor) -> Inventory {
        let mut inventory = actor.inventory.clone();
        if let Some(choice) = self.controls.weapon
            && self.player().is_some_and(|player| player.id == actor.id)
        {
            inventory.change_to(choice, self.content());
        }
        inventory
    }

    /// What the game is called.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// The difficulty that the next map will have.
    pub fn difficulty(&self) -> ai::Difficulty {
        self.cvars.rules.ai.difficulty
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
        self.content.cache.as_deref()
    }

    /// The command bound to a key.
    pub fn binding(&self, key: &str) -> Option<&str> {
        self.binds.get(key).map(String::as_str)
    }

    /// Makes every key do nothing, but for the default keys of the game's own buttons.
    pub fn clear_keys(&mut self) {
        for command in self.binds.values_mut() {
            command.clear();
        }
        for button in self.registry.buttons() {
            if let Some(key) = button.key {
                self.binds.insert(key.to_owned(), format!("+{}", button.name));
            }
        }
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

    /// A failure that no command caused, for the screen. Each is also in the console's output.
    pub fn take_alert(&mut self) -> Option<String> {
        self.alert.take()
    }

    /// What has been printed since the last call.
    pub fn take_output(&mut self) -> Vec<Line> {
        std::mem::take(&mut self.output)
    }

    /// The world and the player in it, for a command to change. It loads the default map if none has been.
    /// It fails for a guest, and a host sends its guests the changed world.
    pub fn game_mut(&mut self) -> Result<(&mut World, EntityId), Problem> {
        self.claim_world()?;
        self.game()
    }

    /// The player, for a command that only reads. It loads the default map if none has been.
    pub(crate) fn ensure_player(&mut self) -> Result<(&World, &Actor), String> {
        self.ensure_world().map_err(|problem| problem.to_string())?;
        self.world().zip(self.player()).ok_or_else(|| "there is no player here".to_owned())
    }

    fn game(&mut self) -> Result<(&mut World, EntityId), Problem> {
        if self.game.is_none() {
            let map =
                self.identity.default_map.as_ref().unwrap_or(&self.identity.first_map).clone();
            self.load_map(&map, &self.content.folder.maps())?;
        }
        let (world, player) = self.game.as_mut().expect("a map was just loaded");
        Ok((world, *player))
    }

    /// Starts the map again. After an older save it takes the installed map and data, if the map is
    /// still there.
    pub(crate) fn restart(&mut self) -> Result<(), Problem> {
        let installed = self.content.clone();
        let difficulty = self.cvars.rules.ai.difficulty;
        let world = self.ensure_world()?;
        let mut level = world.level().clone();
        let arrivals = world.state.arrivals.clone();
        let is_old = level.is_outdated() || level.content.files != installed.files;
        if is_old && files::exists(&level.file.file) {
            level = Arc::new(Level::load(&level.file.file, installed, difficulty)?);
        } else if level.source.difficulty != difficulty {
            level = Arc::new(level.rebuilt(difficulty, level.content.clone())?);
        }
        self.begin(level, arrivals);
        Ok(())
    }

    pub(crate) fn report(&mut self, problems: impl IntoIterator<Item = Problem>) {
        for problem in problems {
            self.warn(format!("warning: {problem}"));
        }
    }

    /// Reports a problem, and has the screen show it after a sentence on its `effect`.
    pub(crate) fn alert(&mut self, effect: &str, problem: Problem) {
        self.alert = Some(format!("{effect}: {}", problem.cause));
        self.report([problem]);
    }

    fn react(&mut self, event: &Event, is_replayed: bool) {
        match event {
            Event::Error(error) => self.warn(format!("warning: {error}")),
            Event::Record { name, value } if !self.is_replaying() => {
                self.cvars.settings.raise(name, *value)
            }
            // A replay writes no file, and has a segment of its own for the next map.
            _ if is_replayed => {}
            Event::Checkpoint => self.request_checkpoint(),
            Event::Exit { map } => {
                let Some(world) = self.world() else { return };
                let base = world.level().file.folder().to_owned();
                let map = self.content.folder.resolve(map, &base);
                let (map, travellers) =
                    (self.content.folder.map(&map.to_string_lossy(), &base), world.travellers());
                if self.defers_loading() {
                    self.destination = Some(Destination::Exit(map, travellers));
                } else if let Err(problem) = self.travel(&map, Some(travellers)) {
                    self.alert("The next level could not be loaded", problem);
                }
            }
            _ => {}
        }
    }

    fn travel(&mut self, path: &Path, travellers: Option<Travellers>) -> Result<(), Problem> {
        let level = Level::load(path, self.content.clone(), self.cvars.rules.ai.difficulty)?;
        self.arrive(level.into(), travellers);
        Ok(())
    }

    pub(crate) fn arrive(&mut self, level: Arc<Level>, travellers: Option<Travellers>) {
        self.report(level.warnings().cloned());
        let has_travelled = travellers.is_some();
        let problems = self.begin(level, travellers);
        self.report(problems);
        if has_travelled {
            self.request_checkpoint();
        }
    }

    fn begin(&mut self, level: Arc<Level>, travellers: Option<Travellers>) -> Vec<Problem> {
        let (mut world, problems) = self.registry.new_world(level, self.seed);
        if let Some(travellers) = travellers {
            world.receive(travellers);
        }
        self.enter_new(world);
        problems
    }

    pub(crate) fn enter_new(&mut self, world: World) {
        self.cvars.rules.ai.zones = self.cvars.chosen_zones.unwrap_or(world.rules().ai.zones);
        let player = world.players().next().expect("a new world has a player");
        let id = player.id;
        let view = player.view;
        self.enter(world, id, view);
    }

    pub(crate) fn enter(&mut self, world: World, player: EntityId, view: Angles) {
        self.controls.look(view);
        self.controls.route.clear();
        if self.game.is_some() {
            self.controls.set_taps(&[]);
            self.controls.weapon = None;
            self.controls.order = None;
            self.controls.torch = None;
        }
        self.leave_game();
        self.tally = Tally::default();
        self.timeline.playback = None;
        if let Some(bot) = &mut self.bot {
            bot.restart(&world);
        }
        self.games_begun += 1;
        self.game = Some((world, player));
        self.apply_rules();
    }

    /// Forgets what belongs to the game in play.
    pub(crate) fn leave_game(&mut self) {
        self.finish_saving();
        self.timeline.clear();
        self.checkpoints.due = None;
        self.last_save = None;
        self.selected = None;
    }

    pub(crate) fn apply_rules(&mut self) {
        if let Some((world, _)) = &mut self.game {
            world.set_rules(self.cvars.rules.clone());
        }
    }
}
