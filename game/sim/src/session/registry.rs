//! Everything that a game adds to the framework.

use std::sync::Arc;

use ai::{Leaf, Npc, NpcController, Status};
use engine_core::Problem;
use engine_core::assets::GameFolder;
use engine_core::console::is_key_name;
use serde::de::DeserializeOwned;

use super::bot::RestoreBot;
use super::{Bot, Command, Quantity};
use crate::actor::{ButtonInfo, Buttons};
use crate::components::{Component, ComponentType};
use crate::content::{ClassFile, ClassFolder, Content, DataFile, Definitions};
use crate::cvars::AnyCvar;
use crate::entity::Layout;
use crate::input::BUILT_IN_BUTTONS;
use crate::level::Level;
use crate::world::{Class, GameMode, Gameplay, INPUTS, Phase, Variable, World};

/// What a game is made of. Its `register` function fills one in, and the game and every tool run by it.
///
/// Whatever is added is saved, rewound, replayed and reloaded, and listed in `help`, the editor and the reference.
/// Adding a class, a command, a quantity or a variable under a name that is taken replaces the earlier one.
///
/// ```
/// use game_sim::prelude::*;
///
/// #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
/// struct Whistles(u32);
///
/// fn register(game: &mut Registry) {
///     game.button("whistle", "Makes a noise.", "t");
///     game.actor_component::<Whistles>("whistles");
///     game.system(Phase::BeforeThinking, whistle);
/// }
///
/// fn whistle(world: &mut World) {
///     for id in world.player_ids() {
///         if world.is_pressed(id, "whistle") && let Some(player) = world.actor_mut(id) {
///             player.component_mut::<Whistles>().0 += 1;
///             let mouth = player.eye();
///             world.make_noise(id, ai::NoiseKind::Impact, mouth, 15.0);
///         }
///     }
/// }
///
/// Registry::new(register);
/// ```
#[derive(Clone)]
pub struct Registry {
    pub(crate) definitions: Arc<Definitions>,
    pub(crate) gameplay: Arc<Gameplay>,
    /// Each command, with whether it is recorded.
    pub(super) commands: Vec<(Command, bool)>,
    quantities: Vec<Quantity>,
    cvars: Vec<AnyCvar>,
    pub(super) restore_bot: Option<RestoreBot>,
}

/// What a game adds.
impl Registry {
    /// Adds a class of entity.
    pub fn entity(&mut self, class: Class) {
        replace_or_add(&mut self.definitions().classes, class.info(), |class| class.name);
        replace_or_add(&mut self.gameplay().classes, class, |class| class.name);
    }

    /// Adds a function that may change each map's entities before they are spawned.
    pub fn map_pass(&mut self, pass: fn(&mut Layout)) {
        self.definitions().map_passes.push(pass);
    }

    /// Adds an NPC controller, and with it the class `npc_NAME`. `assets/npcs/NAME.ron` may give it a side, weapons and so on.
    pub fn controller<C: NpcController>(&mut self, name: &'static str) {
        self.npc_catalog(move |catalog| _ = catalog.add_controller::<C>(name));
    }

    /// Adds an action that any behaviour tree may name. Its `usage` is its name and then any argument, as in `flee_to LIGHT`.
    pub fn tree_action(
        &mut self,
        usage: &'static str,
        help: &'static str,
        run: fn(&mut Npc, Leaf) -> Status,
    ) {
        self.npc_catalog(move |catalog| _ = catalog.add_tree_action(usage, help, run));
    }

    /// Adds a condition that any behaviour tree may name.
    pub fn tree_condition(
        &mut self,
        usage: &'static str,
        help: &'static str,
        test: fn(&Npc, Leaf) -> bool,
    ) {
        self.npc_catalog(move |catalog| catalog.add_tree_condition(usage, help, test));
    }

    /// Adds anything else to the NPCs' catalog, before the data files are read into it.
    pub fn npc_catalog(&mut self, add: impl Fn(&mut ai::Catalog) + Send + Sync + 'static) {
        self.definitions().npc_setups.push(Arc::new(add));
    }

    /// Names the weapon that a player or an NPC starts with, if its file names none.
    pub fn default_weapon(&mut self, name: &'static str) {
        self.definitions().default_weapon = Some(name);
    }

    /// Names the kind of grenade that an NPC or a pickup has, if it names none. A player starts with that one chosen.
    pub fn default_grenade(&mut self, name: &'static str) {
        self.definitions().default_grenade = Some(name);
    }

    /// Makes a class of each RON file in a folder of `assets/`. They share `class`, whose name has a `*` where the file's
    /// goes, and whose `spawn` gets the file from [`Content::class_file`].
    pub fn class_folder<T: ClassFile>(&mut self, folder: &'static str, class: Class) {
        assert!(class.name.ends_with('*'), "the name {} must end in *", class.name);
        self.definitions().class_folders.push(ClassFolder::of::<T>(folder, class.name));
        self.entity(class);
    }

    /// Names the model of an NPC whose controller and file name none, by its path under `assets/`.
    /// Other humanoids take the clips that they lack from it.
    pub fn default_model(&mut self, path: &'static str) {
        self.npc_catalog(move |catalog| catalog.default_model = path.to_owned());
    }

    /// Adds a RON file under `assets/`, which [`Content::data`] gives. If there is no such file, that is the default `T`.
    pub fn data_file<T: DeserializeOwned + Default + Send + Sync + 'static>(
        &mut self,
        name: &'static str,
    ) {
        self.definitions().data_files.push(DataFile::of::<T>(name));
    }

    /// Gives every actor a `C`, which [`Actor::component`](crate::Actor::component) finds. It goes with them to the next level.
    /// Saves hold it under `name`.
    pub fn actor_component<C: Component>(&mut self, name: &'static str) {
        add_component::<C>(&mut self.gameplay().actor_components, name);
    }

    /// Gives the world a `C`, which [`World::component`] finds. Each map starts with the default one.
    pub fn world_component<C: Component>(&mut self, name: &'static str) {
        add_component::<C>(&mut self.gameplay().world_components, name);
    }

    /// Adds a function that runs at a phase of the tick, after those that were added before it.
    /// It must keep its state in components, and take random numbers only from the world.
    pub fn system(&mut self, phase: Phase, system: fn(&mut World)) {
        self.gameplay().systems.push((phase, system));
    }

    /// Replaces the game mode.
    pub fn mode(&mut self, mode: GameMode) {
        self.gameplay().mode = mode;
    }

    /// Adds a button that `+NAME` holds down, and that [`World::is_pressed`] reads. Its default `key` is named as for `bind`.
    pub fn button(&mut self, name: &'static str, help: &'static str, key: &'static str) {
        check_name(name);
        assert!(is_key_name(key), "{key:?}, for the button {name}, is not the name of a key");
        assert!(
            self.buttons().all(|button| button.name != name),
            "there is a button {name} already"
        );
        let buttons = &mut self.gameplay().buttons;
        assert!(
            buttons.len() < Buttons::MAX_ADDED,
            "a game can add {} buttons",
            Buttons::MAX_ADDED
        );
        buttons.push(ButtonInfo { name, help, key: Some(key) });
    }

    /// Adds a console variable that changes the simulation, and that [`World::cvar`] reads. Saves and replays hold it.
    pub fn cvar(&mut self, variable: Variable) {
        replace_or_add(&mut self.cvars, AnyCvar::rule(variable), |cvar| cvar.name());
    }

    /// Adds a console variable for how the game looks or sounds, which [`Cvars::setting`](crate::Cvars::setting) reads.
    /// It is kept with the player's settings.
    pub fn setting(&mut self, variable: Variable) {
        replace_or_add(&mut self.cvars, AnyCvar::setting(variable), |cvar| cvar.name());
    }

    /// Adds a console command that changes the game in play. A rewind or a replay runs it again, so it must write no
    /// file, and depend only on the world and the player's controls.
    pub fn command(&mut self, command: Command) {
        replace_or_add(&mut self.commands, (command, true), |(command, _)| command.name());
    }

    /// Adds a console command that leaves the world alone: one that prints, or writes a file.
    pub fn unrecorded_command(&mut self, command: Command) {
        replace_or_add(&mut self.commands, (command, false), |(command, _)| command.name());
    }

    /// Adds something that a script can `expect`.
    pub fn quantity(&mut self, quantity: Quantity) {
        replace_or_add(&mut self.quantities, quantity, Quantity::name);
    }

    /// Names the type that [`Session::set_bot`](crate::Session::set_bot) is given, so that saves can restore it.
    pub fn bot<B: Bot + DeserializeOwned + 'static>(&mut self) {
        self.restore_bot = Some(|text| Ok(Box::new(ron::from_str::<B>(text)?)));
    }
}

/// What the programs ask of it.
impl Registry {
    /// Reads and checks the game's data files.
    pub fn load_content(&self, folder: GameFolder) -> Result<Content, Problem> {
        Content::load(self.definitions.clone(), folder, None)
    }

    /// Spawns a level's entities and one player. An entity that cannot be spawned is left out, and the reason is
    /// returned with the world, as is any other mistake in the map's logic.
    pub fn new_world(&self, level: Arc<Level>, seed: u64) -> (World, Vec<Problem>) {
        World::new(level, self.gameplay.clone(), seed)
    }

    /// Every command, in order of name.
    pub fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::from_iter(self.commands.iter().map(|(command, _)| *command));
        commands.sort_by_key(Command::name);
        commands
    }

    /// Every button, the built-in ones first.
    pub fn buttons(&self) -> impl Iterator<Item = ButtonInfo> {
        BUILT_IN_BUTTONS.iter().chain(&self.gameplay.buttons).copied()
    }

    /// Every console variable.
    pub fn cvars(&self) -> &[AnyCvar] {
        &self.cvars
    }

    /// The variable with this name, in any case.
    pub fn find_cvar(&self, name: &str) -> Option<AnyCvar> {
        self.cvars.iter().find(|cvar| cvar.name().eq_ignore_ascii_case(name)).copied()
    }

    /// Everything that a script can `expect`.
    pub fn quantities(&self) -> &[Quantity] {
        &self.quantities
    }

    /// Every word that can begin a command.
    pub(crate) fn first_words(&self) -> Vec<String> {
        let commands = self.commands.iter().map(|(command, _)| command.name());
        let plain = commands.chain(self.cvars.iter().map(|cvar| cvar.name()));
        let held = self
            .buttons()
            .flat_map(|button| ['+', '-'].map(|sign| format!("{sign}{}", button.name)));
        plain.map(str::to_owned).chain(held).collect()
    }

    /// Refuses a word that names no command, variable or button.
    pub(crate) fn check_first_word(&self, word: &str) -> Result<(), String> {
        let known = self.first_words();
        if known.iter().any(|name| name == word) {
            Ok(())
        } else {
            Err(ai::unknown("command", word, &known))
        }
    }

    /// A registry with only the built-in variables and the actors' inputs.
    pub(crate) fn bare() -> Self {
        let actor_inputs = INPUTS.iter().map(|input| input.port).collect();
        Self {
            definitions: Definitions { actor_inputs, ..Definitions::default() }.into(),
            gameplay: Arc::default(),
            commands: Vec::new(),
            quantities: Vec::new(),
            cvars: AnyCvar::built_in().collect(),
            restore_bot: None,
        }
    }

    fn definitions(&mut self) -> &mut Definitions {
        Arc::make_mut(&mut self.definitions)
    }

    fn gameplay(&mut self) -> &mut Gameplay {
        Arc::make_mut(&mut self.gameplay)
    }
}

fn replace_or_add<T>(list: &mut Vec<T>, new: T, name_of: fn(&T) -> &'static str) {
    check_name(name_of(&new));
    match list.iter().position(|old| name_of(old) == name_of(&new)) {
        Some(index) => list[index] = new,
        None => list.push(new),
    }
}

fn add_component<C: Component>(types: &mut Vec<ComponentType>, name: &'static str) {
    assert!(types.iter().all(|known| known.name != name), "there is a component {name} already");
    types.push(ComponentType::of::<C>(name));
}

/// Panics unless a name is one word in lower case, as the console and the maps make every name.
fn check_name(name: &str) {
    let is_fit = !name.is_empty()
        && !name.contains(|letter: char| letter.is_uppercase() || letter.is_whitespace());
    assert!(is_fit, "the name {name:?} must be one word in lower case");
}
