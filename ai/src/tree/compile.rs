//! Ties a tree's names to one controller's leaves, and finds those that mean nothing.

use std::collections::BTreeMap;

use super::blackboard::{BUILT_IN_KEYS, KeyType, SIGNAL_PREFIX, check_writable};
use super::leaf::{Argument, ControllerLeaf, SharedLeaf, TreeAction};
use super::library::TreeLibrary;
use super::moves::GAITS;
use super::node::{Node, Tree};
use super::run::{Call, Program, Step, StepKind};
use crate::data::{Amount, Name, Source};
use crate::error::{Error, amount, unknown};
use crate::social::BarkLines;

/// The names that one controller's trees may use.
pub struct TreeScope<'a, C> {
    /// The NPC's name, for errors.
    pub npc: &'a str,
    pub library: &'a TreeLibrary,
    pub leaves: &'a BTreeMap<String, ControllerLeaf<C>>,
    pub keys: &'a [String],
    pub states: Vec<&'a str>,
    pub lines: &'a BarkLines,
}

/// A program that is being made.
struct Compiler<'a, C> {
    scope: &'a TreeScope<'a, C>,
    steps: Vec<Step<C>>,
    /// The blackboard keys that it writes, and those that it reads with where.
    written: Vec<String>,
    read: Vec<(String, Error)>,
}

impl<C: 'static> TreeScope<'_, C> {
    pub fn compile(&self, tree: &Tree) -> Result<Program<C>, Error> {
        let mut compiler = Compiler { scope: self, steps: vec![], written: vec![], read: vec![] };
        compiler.add(&tree.root, tree.source.as_deref())?;

        let own = self.keys.iter().chain(&compiler.written).map(String::as_str);
        let known: Vec<&str> = BUILT_IN_KEYS.iter().map(|key| key.name).chain(own).collect();
        let is_known = |key: &str| key.starts_with(SIGNAL_PREFIX) || known.contains(&key);
        match compiler.read.iter().find(|(key, _)| !is_known(key)) {
            Some((key, place)) => {
                Err(Error { cause: unknown("blackboard key", key, &known), ..place.clone() })
            }
            None => Ok(Program::new(compiler.steps)),
        }
    }
}

impl<C: 'static> Compiler<'_, C> {
    /// Returns the index of the node's step.
    fn add(&mut self, node: &Node, source: Option<&Source>) -> Result<usize, Error> {
        let TreeScope { npc, library, .. } = *self.scope;
        let seconds =
            |time: &Amount| amount("a tree's time", time.0).map_err(|cause| Error::new(npc, cause));
        let one = std::slice::from_ref;
        let (kind, children): (_, &[Node]) = match node {
            Node::File(name) => {
                let tree = library.tree(name).map_err(|cause| Error::new(npc, cause))?;
                return self.add(&tree.root, tree.source.as_deref());
            }
            Node::Sequence(children) => (StepKind::Sequence, children),
            Node::Selector(children) => (StepKind::Selector, children),
            Node::Parallel(children) => (StepKind::Parallel, children),
            Node::Condition(leaf, child) => {
                (StepKind::Condition(self.call(leaf, true, source)?), one(child))
            }
            Node::Service(leaf, child) => {
                (StepKind::Service(self.call(leaf, false, source)?), one(child))
            }
            Node::Action(leaf) => (StepKind::Action(self.call(leaf, false, source)?), &[]),
            Node::Slot(name, child) => (StepKind::Slot(name.clone()), one(child)),
            Node::Cooldown(time, child) => (StepKind::Cooldown(seconds(time)?), one(child)),
            Node::Timeout(time, child) => (StepKind::Timeout(seconds(time)?), one(child)),
            Node::Wait(time) => (StepKind::Wait(seconds(time)?), &[]),
            Node::Repeat(times, child) => (StepKind::Repeat(Some(*times)), one(child)),
            Node::Loop(child) => (StepKind::Repeat(None), one(child)),
            Node::State(name, why, child) | Node::CombatState(name, why, child) => {
                let is_combat = matches!(node, Node::CombatState(..));
                (StepKind::State { name: name.clone(), why: why.clone(), is_combat }, one(child))
            }
        };
        let index = self.steps.len();
        self.steps.push(Step { kind, children: Vec::new() });
        let children = children.iter().map(|child| self.add(child, source));
        self.steps[index].children = children.collect::<Result<_, _>>()?;
        Ok(index)
    }

    fn call(
        &mut self,
        written: &Name,
        must_be_condition: bool,
        source: Option<&Source>,
    ) -> Result<Call<C>, Error> {
        let place =
            source.map_or(Error::new(self.scope.npc, ""), |source| source.error_at(written, ""));
        let error_for = |cause: String| Error { cause, ..place.clone() };
        // Signals arrive in lower case.
        let fold = |word: &str| {
            if word.starts_with(SIGNAL_PREFIX) { word.to_lowercase() } else { word.to_owned() }
        };
        let words: Vec<String> = written.text.split_whitespace().map(fold).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let is_negated = words.first() == Some(&"not");
        let (name, arguments) =
            words[usize::from(is_negated)..].split_first().unwrap_or((&"", &[]));
        let needs_condition = must_be_condition || is_negated;

        let TreeScope { leaves: own, library, .. } = *self.scope;
        let (action, is_condition) = match (own.get(*name), library.leaf(name)) {
            (Some(ControllerLeaf { action: TreeAction { run, abort }, is_condition }), _) => {
                (TreeAction { run: run.clone(), abort: abort.clone() }, *is_condition)
            }
            (None, Some(leaf)) => {
                self.check(leaf, arguments, &place).map_err(error_for)?;
                self.written.extend_from_slice(&leaf.written_keys);
                (leaf.for_controller(), leaf.is_condition)
            }
            (None, None) => {
                let own = own.iter().map(|(name, leaf)| (name.as_str(), leaf.is_condition));
                let all =
                    library.leaves.iter().map(|leaf| (leaf.name(), leaf.is_condition)).chain(own);
                let fitting = all
                    .filter(|(_, is_condition)| *is_condition || !needs_condition)
                    .map(|(name, _)| name);
                return Err(error_for(unknown("tree leaf", name, fitting)));
            }
        };
        if needs_condition && !is_condition {
            return Err(error_for(format!("{name} is an action, but a condition is needed here")));
        }
        Ok(Call {
            action,
            argument: arguments.join(" "),
            is_condition,
            is_negated,
            text: words.join(" "),
        })
    }

    fn check(
        &mut self,
        leaf: &SharedLeaf,
        arguments: &[&str],
        place: &Error,
    ) -> Result<(), String> {
        let among = |kind, word: &str, known: Vec<&str>| {
            if known.contains(&word) { Ok(()) } else { Err(unknown(kind, word, known)) }
        };
        let categories = &self.scope.lines.by_category;
        let key_type = BUILT_IN_KEYS
            .iter()
            .find(|key| Some(&key.name) == arguments.first())
            .map(|key| key.value_type);
        match (leaf.argument, arguments) {
            (Argument::Place, [key]) if key_type.is_some_and(|kind| kind != KeyType::Place) => {
                return Err(format!("{key} is not a point or an actor"));
            }
            (Argument::KeyAndNumber, [key, _])
                if key_type.is_some_and(|kind| kind != KeyType::Number) =>
            {
                return Err(format!("{key} is not a number"));
            }
            (Argument::Unchecked, _) | (Argument::Nothing, []) | (Argument::Word, [_]) => {}
            (Argument::Key | Argument::Place, [key]) => {
                self.read.push((key.to_string(), place.clone()))
            }
            (Argument::KeyAndNumber, [key, number]) => {
                let parsed = number.parse().map_err(|_| format!("{number:?} is not a number"));
                amount("the limit", parsed?)?;
                self.read.push((key.to_string(), place.clone()));
            }
            (Argument::OwnKey, ["noise"]) if leaf.name() == "clear" => {}
            (Argument::OwnKey, [key]) => {
                check_writable(key)?;
                self.written.push(key.to_string());
            }
            (Argument::Output, [name]) if name.starts_with("On") => {}
            (Argument::Output, [_]) => return Err("an output's name starts with On".to_owned()),
            (Argument::Gait, [gait]) => among("gait", gait, GAITS.map(|(name, _)| name).into())?,
            (Argument::State, [state]) => among("state", state, self.scope.states.clone())?,
            // One with nothing to say may share a tree with those that talk.
            (Argument::Category, [_]) if categories.is_empty() => {}
            (Argument::Category, [category]) => {
                among(
                    "bark category",
                    &category.to_lowercase(),
                    categories.keys().map(String::as_str).collect(),
                )?;
            }
            (Argument::Nothing, _) => return Err(format!("{} takes no argument", leaf.name())),
            (Argument::KeyAndNumber, _) => {
                return Err(format!("{} takes a key and a number", leaf.name()));
            }
            _ => return Err(format!("{} takes one word", leaf.name())),
        }
        Ok(())
    }
}
