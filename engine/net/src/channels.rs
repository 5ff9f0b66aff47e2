//! The two ways to send a message, within one encrypted connection.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use renet::{ChannelConfig, ConnectionConfig, RenetClient, SendType};

/// It never changes, so that a guest of another version gets far enough to be told so.
pub const PROTOCOL: u64 = u64::from_be_bytes(*b"sightlin");
/// netcode has a guest name the server's address, which a host behind a router does not know. Both use this.
pub const NOMINAL_ADDRESS: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 1);
/// Seconds of silence after which a peer is gone.
pub const TIMEOUT: i32 = 10;
/// The most packets that are read in one update, so that a flood cannot stop the game.
pub const MAX_PACKETS: usize = 1024;
/// The bytes of reliable messages that may be on their way from a host, and from a guest.
const CAPACITY: [usize; 2] = [64 << 20, 1 << 20];
/// The most bytes of them that are sent in one update.
const BURST: u64 = 30_000;
const RESEND_TIME: Duration = Duration::from_millis(250);

/// Whether a packet's first byte leaves room for its number and its tag. renetcode 2.0 panics on one that does not.
pub fn is_well_formed(packet: &[u8]) -> bool {
    let number_length = packet.first().map_or(0, |prefix| usize::from(prefix >> 4));
    number_length <= 8 && packet.len() >= 1 + number_length + 16
}

/// How a message is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// At once, in one packet of up to 1,200 bytes, which may be lost or overtaken.
    Unreliable,
    /// Whole and in order, however long that takes.
    Reliable,
}

/// One end of a connection. Unreliable messages go round renet, whose acknowledgements would double the traffic.
pub struct Channels {
    reliable: RenetClient,
    unreliable: Vec<Vec<u8>>,
    /// Whether renet has anything to send or to acknowledge.
    has_news: bool,
    capacity: usize,
}

impl Channels {
    pub fn new(is_host: bool) -> Self {
        let channel = |max_memory_usage_bytes| {
            vec![ChannelConfig {
                channel_id: 0,
                max_memory_usage_bytes,
                send_type: SendType::ReliableOrdered { resend_time: RESEND_TIME },
            }]
        };
        let [own, other] = if is_host { CAPACITY } else { [CAPACITY[1], CAPACITY[0]] };
        let config = ConnectionConfig {
            available_bytes_per_tick: BURST,
            client_channels_config: channel(own),
            server_channels_config: channel(other),
        };
        let mut reliable = RenetClient::new(config);
        reliable.set_connected();
        Self { reliable, unreliable: Vec::new(), has_news: false, capacity: own }
    }

    pub fn send(&mut self, delivery: Delivery, message: &[u8]) {
        match delivery {
            Delivery::Unreliable => self.unreliable.push([&[delivery as u8], message].concat()),
            Delivery::Reliable => self.reliable.send_message(0, message.to_vec()),
        }
    }

    /// The messages that a payload completes.
    pub fn receive(&mut self, payload: &[u8]) -> Vec<Vec<u8>> {
        match payload.split_first() {
            Some((kind, message)) if *kind == Delivery::Unreliable as u8 => vec![message.to_vec()],
            Some((_, packet)) => {
                self.reliable.process_packet(packet);
                // Or each acknowledgement would be acknowledged, for ever.
                self.has_news |= packet.first() != Some(&ACKNOWLEDGEMENT);
                std::iter::from_fn(|| self.reliable.receive_message(0)).map(Vec::from).collect()
            }
            None => Vec::new(),
        }
    }

    /// Lets time pass, and returns the payloads to send.
    pub fn flush(&mut self, time: Duration) -> Vec<Vec<u8>> {
        self.reliable.update(time);
        let mut payloads = std::mem::take(&mut self.unreliable);
        if std::mem::take(&mut self.has_news) || self.is_sending() {
            let packets = self.reliable.get_packets_to_send().into_iter();
            payloads
                .extend(packets.map(|packet| [&[Delivery::Reliable as u8], &packet[..]].concat()));
        }
        payloads
    }

    /// Whether a reliable message has yet to arrive.
    pub fn is_sending(&self) -> bool {
        self.reliable.channel_available_memory(0) < self.capacity
    }

    /// Whether the other end has sent nonsense, or has fallen too far behind.
    pub fn is_broken(&self) -> bool {
        self.reliable.is_disconnected()
    }
}

/// The first byte of one of renet's packets of that kind.
const ACKNOWLEDGEMENT: u8 = 4;
