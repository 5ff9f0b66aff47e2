//! Running a tree. All of its progress is plain data in the NPC's mind, so it can be saved mid-run.

use serde::{Deserialize, Serialize};

use super::{Leaf, Status, TreeAction};
use crate::Npc;
use crate::mind::Mind;

/// A leaf as one node names it.
pub struct Call<C> {
    pub action: TreeAction<C>,
    pub argument: String,
    pub is_condition: bool,
    pub is_negated: bool,
    /// As the tree has it.
    pub text: String,
}

pub enum Kind<C> {
    Sequence,
    Selector,
    Parallel,
    Condition(Call<C>),
    Service(Call<C>),
    Action(Call<C>),
    Cooldown(f32),
    Timeout(f32),
    Wait(f32),
    /// `None` is until it fails.
    Repeat(Option<u32>),
    State {
        name: String,
        why: String,
        is_combat: bool,
    },
}

pub struct Step<C> {
    pub kind: Kind<C>,
    pub children: Vec<usize>,
}

impl<C> Step<C> {
    fn label(&self) -> Option<&str> {
        match &self.kind {
            Kind::Condition(call) | Kind::Service(call) | Kind::Action(call) => Some(&call.text),
            Kind::Wait(_) => Some("wait"),
            _ => None,
        }
    }
}

/// A tree that is ready to run. Its root is its first step, and a parent comes before its children.
pub struct Program<C> {
    steps: Vec<Step<C>>,
    /// The signals whose keys it reads.
    signals: Vec<String>,
    shape: u64,
}

/// The progress of a whole tree.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    /// A tree that has been changed since a save starts afresh.
    shape: u64,
    steps: Vec<Progress>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Progress {
    is_active: bool,
    began: f64,
    /// The running child's place among its siblings, or the repeats done.
    count: u32,
    /// Whether its selector last found its way barred.
    was_barred: bool,
    /// When a cooldown ends.
    ready_at: f64,
}

impl<C> Program<C> {
    pub fn new(steps: Vec<Step<C>>, signals: Vec<String>) -> Self {
        let outline = steps.iter().flat_map(|step| {
            step.label().unwrap_or_default().bytes().chain([step.children.len() as u8])
        });
        // FNV-1a, which unlike the standard hasher is the same in every build.
        let shape =
            outline.fold(0, |hash: u64, it| (hash ^ u64::from(it)).wrapping_mul(0x100000001b3));
        Self { steps, signals, shape }
    }

    pub fn awaits(&self, signal: &str) -> bool {
        self.signals.iter().any(|awaited| awaited == signal)
    }

    /// `is_combat` is the mark of the state that the tree belongs to.
    pub fn tick(&self, controller: &mut C, npc: &mut Npc, is_combat: bool) {
        let shown = self.with_runner(controller, npc, |runner| {
            runner.tick(0);
            runner.shown
        });
        let (name, why, is_combat) = match shown.map(|index| &self.steps[index].kind) {
            Some(Kind::State { name, why, is_combat }) => (name, why.as_str(), *is_combat),
            _ => (&npc.mind.state, "its tree has nothing else to do", is_combat),
        };
        npc.mind.is_in_combat = is_combat;
        if *name != npc.mind.shown_state {
            npc.show_state(&name.clone(), why);
        }
    }

    pub fn halt(&self, controller: &mut C, npc: &mut Npc) {
        self.with_runner(controller, npc, |runner| runner.halt(0));
    }

    pub fn active_path(&self, mind: &Mind) -> Vec<&str> {
        let run = mind.trees.get(&mind.state).filter(|run| run.shape == self.shape);
        let steps = run.into_iter().flat_map(|run| self.steps.iter().zip(&run.steps));
        steps.filter(|(_, progress)| progress.is_active).filter_map(|(it, _)| it.label()).collect()
    }

    fn with_runner<T>(
        &self,
        me: &mut C,
        npc: &mut Npc,
        work: impl FnOnce(&mut Runner<C>) -> T,
    ) -> T {
        let saved = npc.mind.trees.remove_entry(&npc.mind.state);
        let (state, mut run) = saved.unwrap_or_else(|| (npc.mind.state.clone(), Run::default()));
        if run.shape != self.shape || run.steps.len() != self.steps.len() {
            run = Run { shape: self.shape, steps: vec![Progress::default(); self.steps.len()] };
        }
        let result = work(&mut Runner {
            steps: &self.steps,
            progress: &mut run.steps,
            me,
            npc,
            shown: None,
        });
        npc.mind.trees.insert(state, run);
        result
    }
}

struct Runner<'a, 'npc, C> {
    steps: &'a [Step<C>],
    progress: &'a mut [Progress],
    me: &'a mut C,
    npc: &'a mut Npc<'npc>,
    /// The innermost state of the last branch that has run this tick without failing.
    shown: Option<usize>,
}

impl<C> Runner<'_, '_, C> {
    fn tick(&mut self, index: usize) -> Status {
        let (Step { kind, children }, now) = (&self.steps[index], self.npc.now());
        let progress = &mut self.progress[index];
        let is_starting = !std::mem::replace(&mut progress.is_active, true);
        if is_starting {
            (progress.began, progress.count) = (now, 0);
        }
        let (elapsed, ready_at, earlier) =
            ((now - progress.began) as f32, progress.ready_at, self.shown);
        let status = match kind {
            Kind::Sequence => self.in_turn(index, Status::Success),
            Kind::Selector => {
                self.reconsider(index);
                self.in_turn(index, Status::Failure)
            }
            Kind::Parallel => self.together(children, is_starting),
            Kind::Repeat(times) => self.repeat(index, *times),
            Kind::Action(call) => self.call(call, is_starting, elapsed),
            Kind::Wait(seconds) if elapsed < *seconds => Status::Running,
            Kind::Wait(_) => Status::Success,
            Kind::Condition(call) if !self.holds(call) => Status::Failure,
            Kind::Timeout(seconds) if elapsed >= *seconds => Status::Failure,
            Kind::Cooldown(_) if now < ready_at => Status::Failure,
            Kind::Service(call) => {
                self.call(call, is_starting, elapsed);
                self.tick(children[0])
            }
            Kind::State { .. } => {
                self.shown = Some(index);
                self.tick(children[0])
            }
            Kind::Condition(_) | Kind::Timeout(_) | Kind::Cooldown(_) => self.tick(children[0]),
        };
        if status == Status::Failure {
            self.shown = earlier;
        }
        if status != Status::Running {
            self.end(index, Some(status));
        }
        status
    }

    fn halt(&mut self, index: usize) {
        if self.progress[index].is_active {
            self.end(index, None);
        }
    }

    /// `outcome` is `None` for a step that is cut short.
    fn end(&mut self, index: usize, outcome: Option<Status>) {
        let (Step { kind, children }, now) = (&self.steps[index], self.npc.now());
        children.iter().for_each(|&child| self.halt(child));
        let progress = &mut self.progress[index];
        progress.is_active = false;
        match (kind, outcome) {
            (Kind::Cooldown(seconds), None | Some(Status::Success)) => {
                progress.ready_at = now + f64::from(*seconds);
            }
            (Kind::Action(call), None) | (Kind::Service(call), _) => {
                let elapsed = (now - progress.began) as f32;
                let leaf = Leaf { argument: &call.argument, is_starting: false, elapsed };
                call.action.abort.iter().for_each(|abort| abort(self.me, self.npc, leaf));
            }
            _ => {}
        }
    }

    /// Runs children from the current one for as long as they end with `onward`.
    fn in_turn(&mut self, index: usize, onward: Status) -> Status {
        let steps = self.steps;
        while let Some(&child) = steps[index].children.get(self.progress[index].count as usize) {
            let status = self.tick(child);
            if status != onward {
                return status;
            } else if onward == Status::Failure {
                self.progress[child].was_barred = self.is_barred(child);
            }
            self.progress[index].count += 1;
        }
        onward
    }

    /// Sends a selector back to an earlier child whose way has just opened.
    fn reconsider(&mut self, index: usize) {
        let (children, running) =
            (&self.steps[index].children, self.progress[index].count as usize);
        for (place, &child) in children.iter().enumerate().take(running) {
            let is_barred = self.is_barred(child);
            if std::mem::replace(&mut self.progress[child].was_barred, is_barred) && !is_barred {
                children.iter().for_each(|&child| self.halt(child));
                return self.progress[index].count = place as u32;
            }
        }
    }

    /// Whether a condition or a cooldown at the head of a branch would make it fail at once.
    fn is_barred(&mut self, index: usize) -> bool {
        let Step { kind, children } = &self.steps[index];
        match kind {
            Kind::Condition(call) if !self.holds(call) => true,
            Kind::Action(call) if call.is_condition => !self.holds(call),
            Kind::Cooldown(_) if self.npc.now() < self.progress[index].ready_at => true,
            Kind::Selector => children.iter().all(|&child| self.is_barred(child)),
            _ => children.first().is_some_and(|&first| self.is_barred(first)),
        }
    }

    fn together(&mut self, children: &[usize], is_starting: bool) -> Status {
        let mut outcome = Status::Success;
        for &child in children {
            if is_starting || self.progress[child].is_active {
                match self.tick(child) {
                    Status::Failure => return Status::Failure,
                    Status::Running => outcome = Status::Running,
                    Status::Success => {}
                }
            }
        }
        outcome
    }

    fn repeat(&mut self, index: usize, times: Option<u32>) -> Status {
        let is_done = |count: u32| times.is_some_and(|times| count >= times);
        if !is_done(self.progress[index].count) {
            match self.tick(self.steps[index].children[0]) {
                Status::Success => self.progress[index].count += u32::from(times.is_some()),
                other => return other,
            }
        }
        if is_done(self.progress[index].count) { Status::Success } else { Status::Running }
    }

    fn holds(&mut self, call: &Call<C>) -> bool {
        self.call(call, true, 0.0) == Status::Success
    }

    fn call(&mut self, call: &Call<C>, is_starting: bool, elapsed: f32) -> Status {
        let leaf = Leaf { argument: &call.argument, is_starting, elapsed };
        let status = (call.action.run)(self.me, self.npc, leaf);
        if call.is_negated { (status == Status::Failure).into() } else { status }
    }
}
