//! The host's end.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use renetcode::{
    NETCODE_MAX_PACKET_BYTES, NetcodeServer, ServerAuthentication, ServerConfig, ServerResult,
};

use crate::channels::{Channels, Delivery, MAX_PACKETS, NOMINAL_ADDRESS, PROTOCOL, is_well_formed};
use crate::{Code, Link, discovery};

/// A guest that sends more packets than this in a second is dropped. It may save up for a few seconds.
const PACKET_RATE: f32 = 300.0;
const MAX_CREDIT: f32 = 5.0 * PACKET_RATE;

/// One connection. No two have the same.
pub type PeerId = u64;

/// Something that a guest has done.
#[derive(Debug, PartialEq, Eq)]
pub enum ServerEvent {
    /// It has sent this.
    Message(PeerId, Vec<u8>),
    /// It has left, or has been dropped.
    Left(PeerId),
}

/// Admits those who have a code.
pub struct Server {
    link: Box<dyn Link>,
    netcode: NetcodeServer,
    peers: BTreeMap<PeerId, Peer>,
    /// Everyone who has ever come, so that a recording of a connection cannot be played again.
    known: BTreeSet<PeerId>,
    /// What those who [look for games](discovery) are told.
    pub description: String,
}

struct Peer {
    channels: Channels,
    /// The packets that it may yet send.
    credit: f32,
    /// Whether it is to be dropped once it has been told why.
    is_dismissed: bool,
}

impl Server {
    /// One that has room for this many connections.
    pub fn new(link: Box<dyn Link>, code: &Code, max_clients: usize) -> Self {
        let netcode = NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_clients,
            protocol_id: PROTOCOL,
            public_addresses: vec![NOMINAL_ADDRESS],
            authentication: ServerAuthentication::Secure { private_key: code.key() },
        });
        Self {
            link,
            netcode,
            peers: BTreeMap::new(),
            known: BTreeSet::new(),
            description: String::new(),
        }
    }

    /// Reads what has come.
    pub fn receive(&mut self) -> Vec<ServerEvent> {
        let mut events = Vec::new();
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        for _ in 0..MAX_PACKETS {
            let Some((length, from)) = self.link.receive(&mut buffer) else { break };
            if let Some(answer) = discovery::answer(&buffer[..length], from, &self.description) {
                self.link.send(from, &answer);
                continue;
            } else if !is_well_formed(&buffer[..length]) {
                continue;
            }
            let result = self.netcode.process_packet(from, &mut buffer[..length]);
            match result {
                ServerResult::Payload { client_id, payload } => {
                    let Some(peer) = self.peers.get_mut(&client_id) else { continue };
                    peer.credit -= 1.0;
                    let messages =
                        peer.channels.receive(payload).into_iter().filter(|_| !peer.is_dismissed);
                    events.extend(messages.map(|message| ServerEvent::Message(client_id, message)));
                }
                ServerResult::ClientConnected { client_id, .. } if self.known.insert(client_id) => {
                    self.peers.insert(
                        client_id,
                        Peer {
                            channels: Channels::new(true),
                            credit: MAX_CREDIT,
                            is_dismissed: false,
                        },
                    );
                    forward(result, &*self.link);
                }
                other => forward(other, &*self.link),
            }
        }
        for id in self.netcode.clients_id() {
            let is_done = |peer: &Peer| {
                peer.channels.is_broken()
                    || peer.credit < 0.0
                    || peer.is_dismissed && !peer.channels.is_sending()
            };
            let is_over = self.peers.get(&id).is_none_or(is_done);
            forward(
                if is_over { self.netcode.disconnect(id) } else { self.netcode.update_client(id) },
                &*self.link,
            );
        }
        let gone = self.peers.extract_if(.., |id, _| !self.netcode.is_client_connected(*id));
        events.extend(gone.map(|(id, _)| ServerEvent::Left(id)));
        events
    }

    /// Queues a message for the next [`flush`](Self::flush).
    pub fn send(&mut self, to: PeerId, delivery: Delivery, message: &[u8]) {
        if let Some(peer) = self.peers.get_mut(&to) {
            peer.channels.send(delivery, message);
        }
    }

    /// Whether a reliable message has yet to reach a guest.
    pub fn is_sending(&self, to: PeerId) -> bool {
        self.peers.get(&to).is_some_and(|peer| peer.channels.is_sending())
    }

    /// Hears no more from a guest, and drops it once it has had what was sent.
    pub fn dismiss(&mut self, id: PeerId) {
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.is_dismissed = true;
        }
    }

    /// Sends what is queued, and lets time pass.
    pub fn flush(&mut self, time: Duration) {
        self.netcode.update(time);
        for (id, peer) in &mut self.peers {
            let rate = if peer.is_dismissed { -PACKET_RATE } else { PACKET_RATE };
            peer.credit = (peer.credit + rate * time.as_secs_f32()).min(MAX_CREDIT);
            for payload in peer.channels.flush(time) {
                if let Ok((to, packet)) = self.netcode.generate_payload_packet(*id, &payload) {
                    self.link.send(to, packet);
                }
            }
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        for id in self.netcode.clients_id() {
            forward(self.netcode.disconnect(id), &*self.link);
        }
    }
}

/// Sends any packet that netcode has made.
fn forward(result: ServerResult, link: &dyn Link) {
    match result {
        ServerResult::PacketToSend { addr, payload }
        | ServerResult::ClientConnected { addr, payload, .. }
        | ServerResult::ClientDisconnected { addr, payload: Some(payload), .. } => {
            link.send(addr, payload)
        }
        _ => {}
    }
}
