//! The commands that every game has.

use super::{coop, debug, help, player, shell, spawn, time, weapons};
use crate::session::{Command, Outcome, Request};
use crate::time::ticks;

const ANY: usize = usize::MAX;

/// The commands that change the game in play, which a rewind or a replay runs again.
pub const RECORDED_COMMANDS: &[Command] = &[
    Command {
        usage: "ai_set NAME STAT VALUE",
        arguments: [3, 3],
        help: "Changes a stat of the NPCs with a name or class, which may end in *.",
        run: debug::set,
    },
    Command {
        usage: "ent_fire NAME INPUT [ARGUMENT …]",
        arguments: [2, ANY],
        help: "Sends an input to the entities with a name or class, which may end in *.",
        run: spawn::ent_fire,
    },
    Command {
        usage: "give NAME",
        arguments: [1, 1],
        help: "Gives the player a full weapon or all the grenades of a kind that they can carry, and chooses that.",
        run: weapons::give,
    },
    Command {
        usage: "flashlight [0 | 1]",
        arguments: [0, 1],
        help: "Turns the player's torch on or off; with no number, whichever it is not.",
        run: player::flashlight,
    },
    Command {
        usage: "holster",
        arguments: [0, 0],
        help: "Puts the weapon away, or takes it out again.",
        run: weapons::holster,
    },
    Command {
        usage: "invnext",
        arguments: [0, 0],
        help: "Draws the next weapon.",
        run: weapons::next,
    },
    Command {
        usage: "invprev",
        arguments: [0, 0],
        help: "Draws the one before.",
        run: weapons::previous,
    },
    Command {
        usage: "lookat NAME",
        arguments: [1, 1],
        help: "Aims the player at an actor's chest.",
        run: player::lookat,
    },
    Command {
        usage: "order [follow | hold | go | attack]",
        arguments: [0, 1],
        help: "Tells the companions what to do. With no word: attack, if the crosshair is on an enemy; go, if it is on a floor; else hold or follow, in turn.",
        run: player::order,
    },
    Command {
        usage: "ping",
        arguments: [0, 0],
        help: "Marks the place under the crosshair, for the other players.",
        run: player::ping,
    },
    Command {
        usage: "setang PITCH YAW",
        arguments: [2, 2],
        help: "Turns the player, in degrees. Yaw 0 faces +X; positive pitch looks down.",
        run: player::setang,
    },
    Command {
        usage: "setpos X Y Z",
        arguments: [3, 3],
        help: "Puts the player's feet at a point.",
        run: player::setpos,
    },
    Command {
        usage: "slot N",
        arguments: [1, 1],
        help: "Draws the weapon of that slot, if the player has one.",
        run: weapons::slot,
    },
    Command {
        usage: "spawn CLASS [X Y Z] [KEY=VALUE …]",
        arguments: [1, ANY],
        help: "Adds a point entity, at the crosshair unless a point is given.",
        run: spawn::spawn,
    },
    Command {
        usage: "walkto X Y Z",
        arguments: [3, 3],
        help: "Starts the player walking to a point.",
        run: player::walkto,
    },
];

pub const UNRECORDED_COMMANDS: &[Command] = &[
    Command {
        usage: "ai_select [NAME]",
        arguments: [0, 1],
        help: "Chooses an NPC to inspect: by name, by #ID, or under the crosshair. With none there, it lets go.",
        run: debug::select,
    },
    Command {
        usage: "ai_why [NAME]",
        arguments: [0, 1],
        help: "Prints what an NPC is thinking and why: the one named, selected, or under the crosshair.",
        run: debug::why,
    },
    Command {
        usage: "bind KEY [COMMAND]",
        arguments: [1, ANY],
        help: "Sets or shows what a key does. Keys are named by their place on a US keyboard.",
        run: shell::bind,
    },
    Command {
        usage: "connect ADDRESS:PORT CODE",
        arguments: [2, 2],
        help: "Joins a host's game. A script waits until it is in.",
        run: coop::connect,
    },
    Command {
        usage: "disconnect",
        arguments: [0, 0],
        help: "Leaves or ends a shared game, and plays on alone.",
        run: coop::disconnect,
    },
    Command {
        usage: "echo [TEXT]",
        arguments: [0, ANY],
        help: "Prints its words.",
        run: shell::echo,
    },
    Command {
        usage: "exec FILE",
        arguments: [1, 1],
        help: "Runs a script, from beside this one or from the user's folder.",
        run: shell::exec,
    },
    Command {
        usage: "expect [within SECONDS | for SECONDS] QUANTITY COMPARISON VALUE",
        arguments: [0, ANY],
        help: "Fails the script unless something holds now, at some moment, or throughout.",
        run: shell::expect,
    },
    Command {
        usage: "find TEXT",
        arguments: [1, 1],
        help: "Lists the commands, variables and classes that mention some text.",
        run: help::find,
    },
    Command {
        usage: "freecam [X Y Z PITCH YAW]",
        arguments: [0, 5],
        help: "Turns the free camera on or off, or puts it somewhere.",
        run: debug::free_camera,
    },
    Command {
        usage: "getpos",
        arguments: [0, 0],
        help: "Prints the commands that would put the player back here.",
        run: player::getpos,
    },
    Command {
        usage: "help [NAME]",
        arguments: [0, 1],
        help: "Lists everything, or describes a command, variable or entity class.",
        run: help::help,
    },
    Command {
        usage: "host [ADDRESS:PORT] [CODE]",
        arguments: [0, 2],
        help: "Shares the game with up to three who have its code, which is random unless given.",
        run: coop::host,
    },
    Command {
        usage: "inspect",
        arguments: [0, 0],
        help: "Shows the inspector and stops time; or undoes both.",
        run: |_, _| Ok(Outcome::Ask(Request::Inspect)),
    },
    Command {
        usage: "load NAME",
        arguments: [1, 1],
        help: "Goes back to a saved game.",
        run: shell::load,
    },
    Command {
        usage: "map MAP",
        arguments: [1, 1],
        help: "Starts a bundled map, or one at a path.",
        run: shell::map,
    },
    Command {
        usage: "menu [PAGE]",
        arguments: [0, 1],
        help: "Opens a page of the menu: pause, title, coop, levels, save, load, game, video, audio, controls, keys, or one of the game's own.",
        run: |_, arguments| {
            Ok(Outcome::Ask(Request::Menu(arguments.words.first().map(|page| page.to_lowercase()))))
        },
    },
    Command {
        usage: "pause",
        arguments: [0, 0],
        help: "Stops or resumes time in the window.",
        run: |_, _| Ok(Outcome::Ask(Request::Pause)),
    },
    Command {
        usage: "quit",
        arguments: [0, 0],
        help: "Ends the program.",
        run: |_, _| Ok(Outcome::Ask(Request::Quit)),
    },
    Command {
        usage: "record FILE",
        arguments: [1, 1],
        help: "Makes a replay of all that follows, until stop or the end of the program.",
        run: time::record,
    },
    Command {
        usage: "refresh",
        arguments: [0, 0],
        help: "Takes up edits to the map, the assets and the shaders. With hot_reload the window does so by itself.",
        run: |_, _| Ok(Outcome::Ask(Request::Refresh)),
    },
    Command {
        usage: "replay FILE",
        arguments: [1, 1],
        help: "Plays a replay, and fails at the first tick that differs.",
        run: time::replay,
    },
    Command {
        usage: "restart",
        arguments: [0, 0],
        help: "Starts the map again.",
        run: shell::restart,
    },
    Command {
        usage: "rewind SECONDS",
        arguments: [1, 1],
        help: "Goes back in the history. The old future is kept until a tick is run.",
        run: time::rewind,
    },
    Command {
        usage: "save NAME",
        arguments: [1, 1],
        help: "Saves the game in the user's folder.",
        run: shell::save,
    },
    Command {
        usage: "scenario [FILE]",
        arguments: [0, 1],
        help: "Writes a script that starts at this very moment; by default, in the user's folder.",
        run: time::scenario,
    },
    Command {
        usage: "screenshot FILE",
        arguments: [1, 1],
        help: "Writes the picture as a PNG.",
        run: |_, arguments| Ok(Outcome::Ask(Request::Screenshot(arguments.path(0)))),
    },
    Command {
        usage: "seek TICK",
        arguments: [1, 1],
        help: "Goes to a tick of the history.",
        run: time::seek,
    },
    Command {
        usage: "step [TICKS]",
        arguments: [0, 1],
        help: "Stops time in the window, and runs one tick or more.",
        run: time::step,
    },
    Command {
        usage: "stop",
        arguments: [0, 0],
        help: "Ends a recording, or takes over from a replay.",
        run: time::stop,
    },
    Command {
        usage: "toggleconsole",
        arguments: [0, 0],
        help: "Opens or closes the console.",
        run: |_, _| Ok(Outcome::Ask(Request::ToggleConsole)),
    },
    Command {
        usage: "wait SECONDS",
        arguments: [1, 1],
        help: "Lets simulated time pass before the next command.",
        run: |_, arguments| Ok(Outcome::Wait(ticks(&arguments.words[0])?)),
    },
];
