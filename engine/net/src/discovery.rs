//! Finding games on the local network. What is said here is in the clear, and admits nobody.

use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use crate::{DEFAULT_PORT, Link, bind};

const QUESTION: &[u8] = b"Sightline?";
const ANSWER: &[u8] = b"Sightline!";
/// A question is padded to the length of the longest answer, so that a forged one gains nothing.
const LENGTH: usize = 96;
const INTERVAL: Duration = Duration::from_secs(1);
/// A game that has not answered for this long is forgotten.
const MEMORY: Duration = Duration::from_secs(4);
const MAX_GAMES: usize = 16;

/// What to say to a packet, if it is a question from near by.
pub(crate) fn answer(packet: &[u8], from: SocketAddr, description: &str) -> Option<Vec<u8>> {
    let is_local = matches!(from.ip(), IpAddr::V4(ip) if ip.is_private() || ip.is_link_local() || ip.is_loopback());
    let text = &description[..description.floor_char_boundary(LENGTH - ANSWER.len())];
    (is_local && packet.len() == LENGTH && packet.starts_with(QUESTION))
        .then(|| [ANSWER, text.as_bytes()].concat())
}

/// Asks who is hosting, for as long as it is kept.
pub struct Finder {
    link: Box<dyn Link>,
    target: SocketAddr,
    until_next: Duration,
    /// What each has said, and how long ago.
    games: BTreeMap<SocketAddr, (String, Duration)>,
}

impl Finder {
    /// One that broadcasts to the default port.
    pub fn broadcasting() -> io::Result<Self> {
        let socket = bind((Ipv4Addr::UNSPECIFIED, 0).into())?;
        socket.set_broadcast(true)?;
        Ok(Self::new(Box::new(socket), (Ipv4Addr::BROADCAST, DEFAULT_PORT).into()))
    }

    /// One that asks at one address.
    pub fn new(link: Box<dyn Link>, target: SocketAddr) -> Self {
        Self { link, target, until_next: Duration::ZERO, games: BTreeMap::new() }
    }

    /// Lets time pass, and returns each game's address and description.
    pub fn update(&mut self, time: Duration) -> Vec<(SocketAddr, String)> {
        self.until_next = self.until_next.saturating_sub(time);
        let mut packet = [0; LENGTH];
        if self.until_next.is_zero() {
            self.until_next = INTERVAL;
            packet[..QUESTION.len()].copy_from_slice(QUESTION);
            self.link.send(self.target, &packet);
        }
        self.games.retain(|_, (_, age)| {
            *age += time;
            *age < MEMORY
        });
        for _ in 0..MAX_GAMES {
            let Some((length, from)) = self.link.receive(&mut packet) else { break };
            if let Some(text) = packet[..length].strip_prefix(ANSWER) {
                self.games.insert(
                    from,
                    (String::from_utf8_lossy(text).replace(char::is_control, ""), Duration::ZERO),
                );
            }
        }
        self.games
            .iter()
            .take(MAX_GAMES)
            .map(|(address, (text, _))| (*address, text.clone()))
            .collect()
    }
}
