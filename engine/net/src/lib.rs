//! Encrypted connections between a host and its guests, over netcode and renet. Nothing here reads a clock.

mod channels;
mod client;
mod code;
pub mod discovery;
mod link;
mod server;

pub use channels::Delivery;
pub use client::Client;
pub use code::Code;
pub use link::{Conditions, Link, Network, bind};
pub use server::{PeerId, Server, ServerEvent};

/// The port that a game is hosted on, unless another is given.
pub const DEFAULT_PORT: u16 = 27715;
