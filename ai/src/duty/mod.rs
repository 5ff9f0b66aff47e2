//! What a level asks of an NPC, whatever its controller: routines, move orders, hunts and scripts.

mod orders;
mod routine;
mod script;
