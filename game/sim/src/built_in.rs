//! What every game's registry starts with.

use crate::console::{QUANTITIES, RECORDED_COMMANDS, UNRECORDED_COMMANDS};
use crate::session::Registry;
use crate::world::BUILT_IN_CLASSES;

impl Registry {
    /// The framework's own classes and commands, and whatever `register` adds.
    pub fn new(register: impl FnOnce(&mut Self)) -> Self {
        let mut game = Self::bare();
        for class in BUILT_IN_CLASSES {
            game.entity(*class);
        }
        for command in RECORDED_COMMANDS {
            game.command(*command);
        }
        for command in UNRECORDED_COMMANDS {
            game.unrecorded_command(*command);
        }
        for quantity in QUANTITIES {
            game.quantity(*quantity);
        }
        register(&mut game);
        game
    }
}
