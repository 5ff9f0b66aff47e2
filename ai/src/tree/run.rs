//! Running a tree. All of its progress is plain data in the NPC's mind, so it can be saved mid-run.

use super::leaf::{Leaf, Status, TreeAction};
use crate::mind::{Mind, StepState, TreeState};
use crate::npc::Npc;
use crate::social::Squad;

/// A leaf as one node names it.
pub struct Call<C> {
    pub action: TreeAction<C>,
    pub argument: String,
    pub is_condition: bool,
    pub is_negated: bool,
    /// As the tree has it.
    pub text: String,
}

impl<C> Call<C> {
    fn leaf(&self) -> Leaf<'_> {
        Leaf { argument: &self.argument, is_starting: true, elapsed: 0.0, is_service: false }
    }
}

pub enum StepKind<C> {
    Sequence,
    Selector,
    Parallel,
    Condition(Call<C>),
    Service(Call<C>),
    Action(Call<C>),
    Slot(String),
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

/// A compiled node. Its children are indices of other steps.
pub struct Step<C> {
    pub kind: StepKind<C>,
    pub children: Vec<usize>,
}

impl<C> Step<C> {
    fn label(&self) -> Option<&str> {
        match &self.kind {
            StepKind::Condition(call) | StepKind::Service(call) | StepKind::Action(call) => {
                Some(&call.text)
            }
            StepKind::Slot(name) => Some(name),
            StepKind::Wait(_) => Some("wait"),
            _ => None,
        }
    }
}

/// A tree that is ready to run. Its root is its first step, and a parent comes before its children.
pub struct Program<C> {
    steps: Vec<Step<C>>,

    shape: u64,
}

impl<C> Program<C> {
    pub fn new(steps: Vec<Step<C>>) -> Self {
        let outline = steps.iter().flat_map(|step| {
            step.label().unwrap_or_default().bytes().chain([step.children.len() as u8])
        });
        // FNV-1a, which unlike the standard hasher is the same in every build.
        let shape =
            outline.fold(0, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100000001b3));
        Self { steps, shape }
    }

    /// `is_combat` is the mark of the state that the tree belongs to.
    pub fn tick(&self, controller: &mut C, npc: &mut Npc, is_combat: bool) {
        let shown = self.with_runner(controller, npc, |runner| {
            runner.is_in_combat = is_combat;
            runner.tick(0);
            runner.shown
        });
        let (name, why, is_combat) = match shown
            .map(|(index, in_combat)| (&self.steps[index].kind, in_combat))
        {
            Some((StepKind::State { name, why, .. }, is_combat)) => (name, why.as_str(), is_combat),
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
        steps
            .filter(|(_, progress)| progress.is_active)
            .filter_map(|(step, _)| step.label())
            .collect()
    }

    fn with_runner<T>(
        &self,
        me: &mut C,
        npc: &mut Npc,
        work: impl FnOnce(&mut Runner<C>) -> T,
    ) -> T {
        let saved = npc.mind.trees.remove_entry(&npc.mind.state);
        let (state, mut run) =
            saved.unwrap_or_else(|| (npc.mind.state.clone(), TreeState::default()));
        if run.shape != self.shape || run.steps.len() != self.steps.len() {
            // Whatever the old tree was in the middle of, the new one will not finish.
            if !run.steps.is_empty() {
                npc.release_all();
                npc.stop_moving();
                npc.face_movement_direction();
            }
            run = TreeState {
                shape: self.shape,
                steps: vec![StepState::default(); self.steps.len()],
            };
        }
        let result = work(&mut Runner {
            steps: &self.steps,
            progress: &mut run.steps,
            me,
            npc,
            shown: None,
            is_in_combat: false,
        });
        npc.mind.trees.insert(state, run);
        result
    }
}

struct Runner<'a, 'npc, C> {
    steps: &'a [Step<C>],
    progress: &'a mut [StepState],
    me: &'a mut C,
    npc: &'a mut Npc<'npc>,
    /// The innermost state of the last branch that has run this tick without failing, and
    /// whether that is in combat.
    shown: Option<(usize, bool)>,
    /// Whether the step being run is inside a combat state.
    is_in_combat: bool,
}

impl<C> Runner<'_, '_, C> {
    fn tick(&mut self, index: usize) -> Status {
        let Step { kind, children } = &self.steps[index];
        let now = self.npc.now();
        let progress = &mut self.progress[index];
        let is_starting = !progress.is_active;
        progress.is_active = true;
        if is_starting {
            progress.began = now;
            progress.count = 0;
        }
        let elapsed = (now - progress.began) as f32;
        let ready_at = progress.ready_at;
        let earlier = self.shown;
        let status = match kind {
            StepKind::Sequence => self.run_in_order(index, Status::Success),
            StepKind::Selector => {
                self.reconsider(index);
                self.run_in_order(index, Status::Failure)
            }
            StepKind::Parallel => self.run_parallel(children, is_starting),
            StepKind::Repeat(times) => self.repeat(index, *times),
            StepKind::Action(call) => self.call(call, Leaf { is_starting, elapsed, ..call.leaf() }),
            StepKind::Wait(seconds) if elapsed < *seconds => Status::Running,
            StepKind::Wait(_) => Status::Success,
            StepKind::Condition(call) if !self.holds(call) => Status::Failure,
            StepKind::Timeout(seconds) if elapsed >= *seconds => Status::Failure,
            StepKind::Cooldown(_) if now < ready_at => Status::Failure,
            StepKind::Service(call) => {
                self.call(call, Leaf { is_starting, elapsed, is_service: true, ..call.leaf() });
                self.tick(children[0])
            }
            StepKind::State { is_combat, .. } => {
                let outside = self.is_in_combat;
                self.is_in_combat |= is_combat;
                self.shown = Some((index, self.is_in_combat));
                let status = self.tick(children[0]);
                self.is_in_combat = outside;
                status
            }
            StepKind::Slot(name) if !self.npc.try_claim(name) => Status::Failure,
            StepKind::Condition(_)
            | StepKind::Timeout(_)
            | StepKind::Cooldown(_)
            | StepKind::Slot(_) => self.tick(children[0]),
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
        let Step { kind, children } = &self.steps[index];
        let now = self.npc.now();
        for &child in children {
            self.halt(child);
        }
        let progress = &mut self.progress[index];
        progress.is_active = false;
        match (kind, outcome) {
            (StepKind::Cooldown(seconds), None | Some(Status::Success)) => {
                progress.ready_at = now + f64::from(*seconds);
            }
            (StepKind::Slot(name), _) => self.npc.release(name),
            (StepKind::Action(call), None) | (StepKind::Service(call), _) => {
                let elapsed = (now - progress.began) as f32;
                let leaf = Leaf {
                    is_starting: false,
                    elapsed,
                    is_service: matches!(kind, StepKind::Service(_)),
                    ..call.leaf()
                };
                if let Some(abort) = &call.action.abort {
                    abort(self.me, self.npc, leaf);
                }
            }
            _ => {}
        }
    }

    /// Runs children from the current one for as long as they end with `onward`.
    fn run_in_order(&mut self, index: usize, onward: Status) -> Status {
        let steps = self.steps;
        while let Some(&child) = steps[index].children.get(self.progress[index].count as usize) {
            let status = self.tick(child);
            if status != onward {
                return status;
            } else if onward == Status::Failure {
                self.check_guard(child);
            }
            self.progress[index].count += 1;
        }
        onward
    }

    /// Sends a selector back to an earlier child whose guards have just come to allow it.
    fn reconsider(&mut self, index: usize) {
        let children = &self.steps[index].children;
        let running = self.progress[index].count as usize;
        for (place, &child) in children.iter().enumerate().take(running) {
            if self.check_guard(child) == Guard::JustOpened {
                for &child in children {
                    self.halt(child);
                }
                self.progress[index].count = place as u32;
                return;
            }
        }
    }

    /// Asks the conditions, cooldowns and slots at the head of a branch, without running it.
    fn check_guard(&mut self, index: usize) -> Guard {
        let steps = self.steps;
        let me = self.npc.body().entity;
        let Step { kind, children } = &steps[index];
        let is_held_by_other =
            |squad: &Squad, slot| squad.holder(slot).is_some_and(|holder| holder != me);
        let guard = match kind {
            StepKind::Condition(call) if !self.holds(call) => Guard::Blocked,
            StepKind::Action(call) if call.is_condition && !self.holds(call) => Guard::Blocked,
            StepKind::Cooldown(_) if self.npc.now() < self.progress[index].ready_at => {
                Guard::Blocked
            }
            StepKind::Slot(name)
                if self.npc.squad().is_some_and(|squad| is_held_by_other(squad, name)) =>
            {
                Guard::Blocked
            }
            StepKind::Selector => children
                .iter()
                .map(|&child| self.check_guard(child))
                .max()
                .unwrap_or(Guard::Blocked),
            _ => {
                let is_test = |child: &&usize| matches!(&steps[**child].kind, StepKind::Action(child) if child.is_condition);
                let head = children.iter().take(children.iter().take_while(is_test).count() + 1);
                head.map(|&child| self.check_guard(child)).fold(Guard::Open, Guard::then)
            }
        };
        let was_barred =
            std::mem::replace(&mut self.progress[index].was_barred, guard == Guard::Blocked);
        if was_barred && guard == Guard::Open { Guard::JustOpened } else { guard }
    }

    fn run_parallel(&mut self, children: &[usize], is_starting: bool) -> Status {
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
        self.call(call, call.leaf()) == Status::Success
    }

    fn call(&mut self, call: &Call<C>, leaf: Leaf) -> Status {
        let status = (call.action.run)(self.me, self.npc, leaf);
        if call.is_negated { (status == Status::Failure).into() } else { status }
    }
}

/// Whether a branch could begin. The best of a selector's children is the selector's own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Guard {
    Blocked,
    Open,
    JustOpened,
}

impl Guard {
    /// Combines this guard with one that must also be passed.
    fn then(self, next: Self) -> Self {
        if self.min(next) == Self::Blocked { Self::Blocked } else { self.max(next) }
    }
}
