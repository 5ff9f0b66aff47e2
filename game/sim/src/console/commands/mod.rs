//! Every console command. To add one, write its function in a file here and put it in [`COMMANDS`].

mod help;
mod player;
mod shell;
mod spawn;
mod weapons;

use std::error::Error;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use engine_core::console::Statement;

use engine_core::{Origin, text};

pub use help::complete;

use super::controls::HELD;
use super::expect::Expectation;
use super::{Request, Session, cvars};
use crate::ticks;

const ANY: usize = usize::MAX;

/// The one declaration of a command.
struct Command {
    /// Its name, then its arguments.
    usage: &'static str,
    arguments: RangeInclusive<usize>,
    help: &'static str,
    run: fn(&mut Session, &Call) -> Reply,
}

const COMMANDS: &[Command] = &[
    Command {
        usage: "autopilot assault | stealth | off",
        arguments: 1..=1,
        help: "Plays toward the marked objectives, loudly or quietly, with a player's controls.",
        run: player::autopilot,
    },
    Command {
        usage: "bind KEY [COMMAND]",
        arguments: 1..=ANY,
        help: "Sets or shows what a key does. Keys are named by their place on a US keyboard.",
        run: shell::bind,
    },
    Command {
        usage: "echo [TEXT]",
        arguments: 0..=ANY,
        help: "Prints its words.",
        run: shell::echo,
    },
    Command {
        usage: "ent_fire NAME INPUT [ARGUMENT …]",
        arguments: 2..=ANY,
        help: "Sends an input to the entities with a name or class, which may end in *.",
        run: spawn::ent_fire,
    },
    Command {
        usage: "exec FILE",
        arguments: 1..=1,
        help: "Runs a script, from beside this one or from the user's folder.",
        run: shell::exec,
    },
    Command {
        usage: "expect [within SECONDS | for SECONDS] QUANTITY COMPARISON VALUE",
        arguments: 0..=ANY,
        help: "Fails the script unless something holds now, at some moment, or throughout.",
        run: shell::expect,
    },
    Command {
        usage: "find TEXT",
        arguments: 1..=1,
        help: "Lists the commands, variables and classes that mention some text.",
        run: help::find,
    },
    Command {
        usage: "getpos",
        arguments: 0..=0,
        help: "Prints the commands that would put the player back here.",
        run: player::getpos,
    },
    Command {
        usage: "give WEAPON",
        arguments: 1..=1,
        help: "Gives the player a full weapon, and draws it.",
        run: weapons::give,
    },
    Command {
        usage: "help [NAME]",
        arguments: 0..=1,
        help: "Lists everything, or describes a command, variable or entity class.",
        run: help::help,
    },
    Command {
        usage: "holster",
        arguments: 0..=0,
        help: "Puts the weapon away, or takes it out again.",
        run: weapons::holster,
    },
    Command {
        usage: "invnext",
        arguments: 0..=0,
        help: "Draws the next weapon.",
        run: weapons::next,
    },
    Command {
        usage: "invprev",
        arguments: 0..=0,
        help: "Draws the one before.",
        run: weapons::previous,
    },
    Command {
        usage: "load NAME",
        arguments: 1..=1,
        help: "Goes back to a saved game.",
        run: shell::load,
    },
    Command {
        usage: "lookat NAME",
        arguments: 1..=1,
        help: "Aims the player at an actor's chest.",
        run: player::lookat,
    },
    Command {
        usage: "map MAP",
        arguments: 1..=1,
        help: "Starts a bundled map, or one at a path.",
        run: shell::map,
    },
    Command {
        usage: "menu [PAGE]",
        arguments: 0..=1,
        help: "Opens a page of the menu: pause, title, save, load, game, video, audio, controls or keys.",
        run: |_, call| {
            Ok(Outcome::Ask(Request::Menu(call.words.first().map(|it| it.to_lowercase()))))
        },
    },
    Command {
        usage: "order [follow | hold | go]",
        arguments: 0..=1,
        help: "Tells the companions what to do. With no word: go, if the crosshair is on a floor; else hold or follow, in turn.",
        run: player::order,
    },
    Command {
        usage: "pause",
        arguments: 0..=0,
        help: "Stops or resumes time in the window.",
        run: |_, _| Ok(Outcome::Ask(Request::Pause)),
    },
    Command {
        usage: "quit",
        arguments: 0..=0,
        help: "Ends the program.",
        run: |_, _| Ok(Outcome::Ask(Request::Quit)),
    },
    Command {
        usage: "restart",
        arguments: 0..=0,
        help: "Starts the map again.",
        run: shell::restart,
    },
    Command {
        usage: "save NAME",
        arguments: 1..=1,
        help: "Saves the game in the user's folder.",
        run: shell::save,
    },
    Command {
        usage: "screenshot FILE",
        arguments: 1..=1,
        help: "Writes the picture as a PNG.",
        run: |_, call| Ok(Outcome::Ask(Request::Screenshot(call.path(0)))),
    },
    Command {
        usage: "setang PITCH YAW",
        arguments: 2..=2,
        help: "Turns the player, in degrees. Yaw 0 faces +X; positive pitch looks down.",
        run: player::setang,
    },
    Command {
        usage: "setpos X Y Z",
        arguments: 3..=3,
        help: "Puts the player's feet at a point.",
        run: player::setpos,
    },
    Command {
        usage: "slot N",
        arguments: 1..=1,
        help: "Draws the weapon of that slot, if the player has one.",
        run: weapons::slot,
    },
    Command {
        usage: "spawn CLASS [X Y Z] [KEY=VALUE …]",
        arguments: 1..=ANY,
        help: "Adds a point entity, at the crosshair unless a point is given.",
        run: spawn::spawn,
    },
    Command {
        usage: "toggleconsole",
        arguments: 0..=0,
        help: "Opens or closes the console.",
        run: |_, _| Ok(Outcome::Ask(Request::ToggleConsole)),
    },
    Command {
        usage: "wait SECONDS",
        arguments: 1..=1,
        help: "Lets simulated time pass before the next command.",
        run: |_, call| Ok(Outcome::Wait(ticks(&call.words[0])?)),
    },
    Command {
        usage: "walkto X Y Z",
        arguments: 3..=3,
        help: "Starts the player walking to a point.",
        run: player::walkto,
    },
];

impl Command {
    fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

/// What a script does after a command.
pub enum Outcome {
    Done,
    /// In ticks.
    Wait(u64),
    Expect(Expectation),
    Exec(PathBuf),
    Ask(Request),
}

type Reply = Result<Outcome, Box<dyn Error>>;

/// A command's arguments, of which there are as many as it declared.
struct Call<'a> {
    words: &'a [String],
    origin: &'a Origin,
}

impl Call<'_> {
    fn path(&self, index: usize) -> PathBuf {
        self.origin.folder().join(&self.words[index])
    }
}

pub fn run(session: &mut Session, statement: &Statement) -> Reply {
    let name = statement.words[0].to_lowercase();
    let call = Call { words: &statement.words[1..], origin: &statement.origin };
    let held = name.strip_prefix(['+', '-']).and_then(|rest| HELD.iter().find(|it| it.0 == rest));

    if let Some(command) = COMMANDS.iter().find(|command| command.name() == name) {
        if !command.arguments.contains(&call.words.len()) {
            return Err(format!("usage: {}", command.usage).into());
        }
        return (command.run)(session, &call);
    }
    match (held, cvars::find(&name), call.words) {
        (Some((control, _)), _, []) => session.controls.hold(control, name.starts_with('+')),
        (Some(_), _, _) => return Err(format!("{name} takes no arguments").into()),
        (_, Some(cvar), []) => session.print(help::describe_cvar(cvar, &session.cvars)),
        (_, Some(cvar), [value]) => {
            cvar.set(&mut session.cvars, value)?;
            session.apply_rules();
        }
        (_, Some(_), _) => return Err(format!("{name} takes one value").into()),
        _ => {
            return Err(
                text::unknown("command", &name, help::names().iter().map(String::as_str)).into()
            );
        }
    }
    Ok(Outcome::Done)
}
