//! Runs commands in order, stopping whenever one needs time to pass.

use std::collections::VecDeque;
use std::path::Path;

use engine_core::console::{Statement, parse_lines, parse_script};
use engine_core::{Origin, Problem, text};

use crate::session::{Expectation, Failure, Line, Outcome, Request, Session};

/// Stands for the file of commands that have none.
const TYPED: &str = "<console>";
/// Scripts that run each other deeper than this are taken to be in a loop.
const MAX_EXEC_DEPTH: usize = 16;

/// Why [`Script::advance`] returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The script is waiting for the session to tick.
    NeedsTick,
    /// The command at this place wants this done before the script goes on.
    Asks(Request, Origin),
    /// The script has no more commands.
    Finished,
}

/// Commands that are being run.
#[derive(Default)]
pub struct Script {
    /// The rest of each open file, the innermost last.
    files: Vec<VecDeque<Statement>>,
    waiting: Option<Wait>,
    /// Whether a command that fails is only reported.
    is_forgiving: bool,
}

enum Wait {
    /// Waits for this tick of the session.
    Until(u64),
    /// Waits until the expectation is settled, or until this tick at the latest.
    Expecting(u64, Expectation, Origin),
    ForReplay,
    ToJoin(Origin),
}

impl Script {
    /// The commands in a file.
    pub fn from_file(path: &Path) -> Result<Self, Problem> {
        let statements = parse_script(&text::read(path)?, &Origin::file(path))?;
        Ok(Self { files: vec![statements.into()], ..Self::default() })
    }

    /// The commands in a file of settings. One that fails is reported, and the rest still run.
    pub fn forgiving(path: &Path, session: &mut Session) -> Result<Self, Problem> {
        let mut script = Self { is_forgiving: true, ..Self::default() };
        script.open(path, session)?;
        Ok(script)
    }

    /// Commands that were typed or bound to a key. Paths in them start at the current folder.
    pub fn from_text(source: &str) -> Result<Self, Problem> {
        Ok(Self {
            files: vec![parse_script(source, &Origin::file(TYPED))?.into()],
            ..Self::default()
        })
    }

    /// Whether a command came from [`from_text`](Self::from_text), and so has no file worth naming.
    pub fn is_typed(origin: &Origin) -> bool {
        *origin.file == *Path::new(TYPED)
    }

    /// Runs commands until one needs something from the caller.
    pub fn advance(&mut self, session: &mut Session) -> Result<Progress, Failure> {
        loop {
            match self.run(session) {
                Err(Failure::Unmet(problem) | Failure::BadInput(problem)) if self.is_forgiving => {
                    self.waiting = None;
                    forgive(problem, session);
                }
                progress => return progress,
            }
        }
    }

    fn run(&mut self, session: &mut Session) -> Result<Progress, Failure> {
        loop {
            if self.is_waiting(session)? {
                return Ok(Progress::NeedsTick);
            }
            while self.files.pop_if(|rest| rest.is_empty()).is_some() {}
            let Some(statement) = self.files.last_mut().and_then(VecDeque::pop_front) else {
                return Ok(Progress::Finished);
            };
            let origin = &statement.origin;
            match session.execute(&statement).map_err(|cause| origin.problem(cause))? {
                Outcome::Done => {}
                Outcome::Wait(ticks) => self.waiting = Some(Wait::Until(session.ticks_run + ticks)),
                Outcome::Join => self.waiting = Some(Wait::ToJoin(origin.clone())),
                Outcome::Replay => self.waiting = Some(Wait::ForReplay),
                Outcome::Expect(expectation) => {
                    let deadline = session.ticks_run + expectation.ticks();
                    self.waiting = Some(Wait::Expecting(deadline, expectation, origin.clone()));
                }
                Outcome::Ask(request) => return Ok(Progress::Asks(request, statement.origin)),
                Outcome::Exec(_) if self.files.len() >= MAX_EXEC_DEPTH => {
                    self.files.clear();
                    return Err(origin
                        .problem("scripts are running each other without end")
                        .into());
                }
                Outcome::Exec(path) => {
                    self.open(&path, session).map_err(|problem| origin.problem(problem))?
                }
            }
        }
    }

    /// Runs to the end with no graphics, passing over the commands that need them.
    pub fn play(
        mut self,
        session: &mut Session,
        mut print: impl FnMut(Line),
    ) -> Result<(), Failure> {
        loop {
            let progress = self.advance(session);
            for line in session.take_output() {
                print(line);
            }
            match progress? {
                Progress::NeedsTick => {
                    session.keep_pace();
                    session.tick()?;
                }
                Progress::Finished | Progress::Asks(Request::Quit, _) => return Ok(()),
                Progress::Asks(Request::Step(ticks), _) => {
                    for _ in 0..ticks {
                        session.tick()?;
                    }
                }
                Progress::Asks(Request::Seek(tick), origin) => {
                    session.seek(tick, |_, _| {}).map_err(|cause| origin.problem(cause))?
                }
                Progress::Asks(Request::Refresh, _) => session.refresh()?,
                Progress::Asks(..) => {}
            }
        }
    }

    /// Puts a file's commands before the rest.
    fn open(&mut self, path: &Path, session: &mut Session) -> Result<(), Problem> {
        let mut statements = VecDeque::new();
        for line in parse_lines(&text::read(path)?, &Origin::file(path)) {
            match line {
                Err(problem) if self.is_forgiving => forgive(problem, session),
                line => statements.extend(line?),
            }
        }
        self.files.push(statements);
        Ok(())
    }

    fn is_waiting(&mut self, session: &mut Session) -> Result<bool, Failure> {
        let is_over = match &self.waiting {
            None => true,
            Some(Wait::Until(tick)) => session.ticks_run >= *tick,
            Some(Wait::Expecting(deadline, expectation, origin)) => {
                expectation.is_settled(session, session.ticks_run >= *deadline, origin)?
            }
            Some(Wait::ToJoin(origin)) => match session.take_refusal() {
                Some(cause) => return Err(origin.problem(cause).into()),
                None => !session.is_joining(),
            },
            Some(Wait::ForReplay) => {
                if let Some(failure) = session.take_replay_failure() {
                    return Err(failure);
                }
                !session.is_replaying()
            }
        };
        if is_over {
            self.waiting = None;
        }
        Ok(!is_over)
    }
}

fn forgive(problem: Problem, session: &mut Session) {
    let name = problem.origin.file.file_name().unwrap_or_default().display().to_string();
    session.alert(&format!("A line of {name} was skipped"), problem);
}
