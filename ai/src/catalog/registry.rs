//! The catalog: registering controllers, reading files and resolving inheritance.

use std::any::{TypeId, type_name};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::archetype::{Archetype, ArchetypeFile};
use super::difficulty::read_difficulty;
use super::factions::read_factions;
use crate::api::{DifficultyTable, FactionManager, NpcDefinition};
use crate::behaviour::{BuildContext, BuiltBrain, NpcController, Setup, build_brain};
use crate::data::Source;
use crate::error::{Error, unknown};
use crate::npc::Npc;
use crate::tree::{Argument, Leaf, SharedLeaf, Status, Tree, TreeLibrary};

/// The controller of an archetype that has only a tree.
const TREE_ONLY: &str = "tree";

/// A game's controllers, archetypes, trees and factions. A world makes and restores NPCs from it.
///
/// ```
/// let mut catalog = ai::Catalog::default();
/// catalog.read([
///     ("factions.ron", r#"(factions: ["beasts"], relationships: [("beasts", "player", Hostile)])"#),
///     ("trees/graze.ron", r#"Sequence([Action("wander"), Wait(3.0)])"#),
///     ("npcs/goat.ron", r#"(tree: "graze", faction: "beasts", overrides: (max_hp: 20))"#),
///     ("npcs/ram.ron", r#"(parent: "goat", overrides: (walk_speed: 3))"#),
/// ])?;
/// assert_eq!(catalog.archetype("ram")?.definition.max_hp, 20.0);
/// # Ok::<(), ai::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Catalog {
    /// What each new world starts with.
    pub factions: FactionManager,
    /// The model that [`read`](Self::read) gives to each archetype that names none.
    pub default_model: String,
    controllers: BTreeMap<String, Registered>,
    pub(crate) library: TreeLibrary,
    pub(crate) difficulty: DifficultyTable,
    files: BTreeMap<String, Arc<(ArchetypeFile, Source)>>,
    archetypes: BTreeMap<String, Archetype>,
}

/// A controller with its type erased.
#[derive(Clone, Copy, Debug)]
struct Registered {
    type_id: TypeId,
    definition: fn() -> NpcDefinition,
    /// From its saved fields, or else its default.
    build: fn(Option<&str>, BuildContext) -> Result<BuiltBrain, Error>,
}

impl Registered {
    fn of<C: NpcController>() -> Self {
        Self {
            type_id: TypeId::of::<C>(),
            definition: || C::default().create_definition(),
            build: |fields, context| {
                let changed_fields =
                    |cause| Error::new(context.npc, format!("its fields have changed: {cause}"));
                let saved = fields
                    .map(ron::from_str::<C>)
                    .transpose()
                    .map_err(|error| changed_fields(error.code))?;
                build_brain(saved.unwrap_or_default(), context)
            },
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct TreeOnly;

impl NpcController for TreeOnly {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition::default()
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        setup.define_state("idle");
    }
}

impl Default for Catalog {
    fn default() -> Self {
        Self {
            factions: FactionManager::default(),
            default_model: String::new(),
            controllers: [(TREE_ONLY.to_owned(), Registered::of::<TreeOnly>())].into(),
            library: TreeLibrary::default(),
            difficulty: DifficultyTable::default(),
            files: BTreeMap::new(),
            archetypes: BTreeMap::new(),
        }
    }
}

impl Catalog {
    /// Adds a controller, and a plain archetype of the same name that a file may replace. Saves
    /// hold the name, so keep it.
    pub fn add_controller<C: NpcController>(&mut self, name: &str) -> &mut Self {
        let name = name.to_lowercase();
        let controller = Registered::of::<C>();
        let plain = Archetype::plain(&name, &name, (controller.definition)());
        self.archetypes.insert(name.clone(), plain);
        self.controllers.insert(name, controller);
        self
    }

    /// Adds an action that every tree may name, also as a service. Call it before
    /// [`read`](Self::read).
    ///
    /// `usage` is its name, and then any words that stand for its argument in the
    /// [`reference`](Self::reference). It replaces a built-in leaf of that name, and a controller's
    /// [own](Setup::define_action) replaces it. Its progress, which [`Leaf`] reports, is saved with
    /// the NPC; keep any other state on the [blackboard](Npc::set_blackboard), which is saved too.
    ///
    /// ```
    /// use ai::{Catalog, Status};
    ///
    /// let mut catalog = Catalog::default();
    /// catalog.add_tree_condition("is_pinned", "Holds while it is under heavy fire.", |npc, _| {
    ///     npc.suppression() > 0.5
    /// });
    /// catalog
    ///     .add_tree_action("go_home", "Walks home. Ends on arrival.", |npc, _| {
    ///         npc.move_to(npc.home());
    ///         if npc.is_path_completed() { Status::Success } else { Status::Running }
    ///     })
    ///     .abort(|npc, _| npc.stop_moving());
    /// catalog.read([("trees/timid.ron", r#"Condition("is_pinned", Action("go_home"))"#)])?;
    /// # Ok::<(), ai::Error>(())
    /// ```
    pub fn add_tree_action(
        &mut self,
        usage: &str,
        help: &str,
        run: impl Fn(&mut Npc, Leaf) -> Status + Send + Sync + 'static,
    ) -> &mut SharedLeaf {
        self.library.add_leaf(SharedLeaf::action(usage, Argument::Unchecked, help, run))
    }

    /// Adds a condition that every tree may name, as [`add_tree_action`](Self::add_tree_action)
    /// adds an action. It may be asked several times in a tick.
    pub fn add_tree_condition(
        &mut self,
        usage: &str,
        help: &str,
        test: impl Fn(&Npc, Leaf) -> bool + Send + Sync + 'static,
    ) {
        self.library.add_leaf(SharedLeaf::condition(usage, Argument::Unchecked, help, test));
    }

    /// Reads data files, each given as its path and its text, after the controllers and leaves have
    /// been added. A path ends in `factions.ron`, `difficulty.ron`, `trees/NAME.ron` or
    /// `npcs/NAME.ron`; a later file of the same name replaces an earlier one. Every archetype is
    /// then set up once, so that its mistakes show now and not when it is spawned. After an error
    /// the catalog is as it was.
    pub fn read<'a>(
        &mut self,
        files: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<(), Error> {
        let mut next = self.clone();
        for (path, text) in files {
            let source = Source::new(path, text);
            let stem =
                |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
            let name = stem(Path::new(path));
            match (Path::new(path).parent().map(stem).as_deref(), name.as_str()) {
                (Some("trees"), _) => {
                    next.library.trees.insert(name, Tree::read(Arc::new(source))?);
                }
                (Some("npcs"), _) => {
                    next.files.insert(name, Arc::new((source.parse()?, source)));
                }
                (_, "factions") => read_factions(&source, &mut next.factions)?,
                (_, "difficulty") => next.difficulty = read_difficulty(&source)?,
                _ => {
                    return Err(source.error(
                        "not factions.ron, difficulty.ron, trees/NAME.ron or npcs/NAME.ron",
                    ));
                }
            }
        }
        for name in next.files.keys() {
            let archetype = next.resolve(name)?;
            next.archetypes.insert(name.clone(), archetype);
        }
        for Archetype { definition, .. } in next.archetypes.values_mut() {
            if definition.model_path.is_empty() {
                definition.model_path.clone_from(&next.default_model);
            }
        }
        for archetype in next.archetypes.values() {
            archetype.definition.check().map_err(|cause| Error::new(archetype.subject(), cause))?;
            next.build(&archetype.controller, None, archetype.subject(), Some(archetype))?;
        }
        *self = next;
        Ok(())
    }

    /// The archetype with this name, in any case.
    pub fn archetype(&self, name: &str) -> Result<&Archetype, Error> {
        let missing = || Error::new("", unknown("archetype", name, self.archetypes.keys()));
        self.archetypes.get(&name.to_lowercase()).ok_or_else(missing)
    }

    /// Every archetype, in order of name.
    pub fn archetypes(&self) -> impl Iterator<Item = &Archetype> {
        self.archetypes.values()
    }

    /// The words of every line that an archetype may say.
    pub fn barks(&self) -> BTreeSet<String> {
        let brains = self
            .archetypes()
            .filter_map(|npc| self.build(&npc.controller, None, &npc.name, Some(npc)).ok());
        let words = |brain: BuiltBrain| {
            Vec::from_iter(brain.lines.by_category.values().flatten().map(|line| line.text.clone()))
        };
        brains.flat_map(words).collect()
    }

    pub(crate) fn name_of<C: NpcController>(&self, npc: &str) -> Result<String, Error> {
        let found =
            self.controllers.iter().find(|(_, controller)| controller.type_id == TypeId::of::<C>());
        let missing = || format!("{} has not been added to the catalog", type_name::<C>());
        found.map(|(name, _)| name.clone()).ok_or_else(|| Error::new(npc, missing()))
    }

    pub(crate) fn build(
        &self,
        controller: &str,
        fields: Option<&str>,
        npc: &str,
        archetype: Option<&Archetype>,
    ) -> Result<BuiltBrain, Error> {
        let controller = self.controller(controller).map_err(|cause| Error::new(npc, cause))?;
        let overrides = archetype.map(|archetype| &archetype.setup);
        (controller.build)(fields, BuildContext { npc, overrides, library: &self.library })
    }

    fn controller(&self, name: &str) -> Result<Registered, String> {
        let found = self.controllers.get(name).copied();
        found.ok_or_else(|| unknown("controller", name, self.controllers.keys()))
    }

    fn resolve(&self, name: &str) -> Result<Archetype, Error> {
        let files = &self.files;
        let (lineage, root) = self.lineage(name)?;
        let chain = || lineage.iter().map(|name| &*files[name]);
        let mut named = None;
        for (file, source) in chain().rev() {
            if let Some(written) = &file.controller {
                let name = named.insert(written.text.to_lowercase());
                self.controller(name).map_err(|cause| source.error_at(written, cause))?;
            }
        }
        let inherited = named.or(self.controllers.contains_key(&root).then_some(root));
        // A file that gives a tree but no controller means the tree to be the whole mind.
        let decider = lineage
            .iter()
            .find(|name| files[*name].0.controller.is_some() || files[*name].0.tree.is_some());
        let is_tree_only = decider.is_some_and(|name| {
            files[name].0.controller.is_none() && !self.controllers.contains_key(name)
        });
        let controller = if is_tree_only { Some(TREE_ONLY) } else { inherited.as_deref() };
        let controller = controller
            .ok_or_else(|| files[name].1.error("it needs a parent, a controller or a tree"))?;

        let stats = self.controllers[inherited.as_deref().unwrap_or(controller)].definition;
        let mut archetype = Archetype::plain(name, controller, stats());
        for (file, source) in chain().rev() {
            archetype.inherit(source, file, &self.factions, &self.library)?;
        }
        Ok(archetype)
    }

    /// The names of a file and its ancestors, and the last name of all, which may have no file but
    /// be a controller's.
    fn lineage(&self, name: &str) -> Result<(Vec<String>, String), Error> {
        let files = &self.files;
        let mut lineage = vec![name.to_owned()];
        let mut last = name.to_owned();
        while let Some((ArchetypeFile { parent: Some(parent), .. }, source)) =
            files.get(&last).map(|entry| &**entry)
        {
            last = parent.text.to_lowercase();
            if lineage.contains(&last) {
                let circle = format!("inheritance cycle: {} -> {last}", lineage.join(" -> "));
                return Err(source.error_at(parent, circle));
            } else if files.contains_key(&last) {
                lineage.push(last.clone());
            } else if !self.controllers.contains_key(&last) {
                let others = files.keys().chain(self.controllers.keys());
                let known = others.filter(|name| !lineage.contains(name) && *name != TREE_ONLY);
                return Err(source.error_at(parent, unknown("parent", &parent.text, known)));
            }
        }
        Ok((lineage, last))
    }
}
