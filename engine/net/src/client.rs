//! A guest's end.

use std::net::SocketAddr;
use std::time::Duration;

use renetcode::{
    ClientAuthentication, ConnectToken, DisconnectReason, NETCODE_MAX_PACKET_BYTES, NetcodeClient,
};

use crate::channels::{
    Channels, Delivery, MAX_PACKETS, NOMINAL_ADDRESS, PROTOCOL, TIMEOUT, is_well_formed,
};
use crate::{Code, Link};

/// A connection to a host, made or being made.
pub struct Client {
    link: Box<dyn Link>,
    host: SocketAddr,
    netcode: NetcodeClient,
    channels: Channels,
}

impl Client {
    /// Begins to connect.
    pub fn new(link: Box<dyn Link>, host: SocketAddr, code: &Code) -> Self {
        let id = u64::from_le_bytes(renetcode::generate_random_bytes());
        // Whoever has the code may make their own ticket. It never expires, since no two clocks agree.
        let token = ConnectToken::generate(
            Duration::ZERO,
            PROTOCOL,
            u32::MAX.into(),
            id,
            TIMEOUT,
            vec![NOMINAL_ADDRESS],
            None,
            &code.key(),
        );
        let connect_token = token.expect("it has one address");
        let netcode =
            NetcodeClient::new(Duration::ZERO, ClientAuthentication::Secure { connect_token })
                .expect("it has one address");
        Self { link, host, netcode, channels: Channels::new(false) }
    }

    /// The messages that have come.
    pub fn receive(&mut self) -> Vec<Vec<u8>> {
        let mut messages = Vec::new();
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        for _ in 0..MAX_PACKETS {
            let Some((length, _)) = self.link.receive(&mut buffer) else { break };
            if is_well_formed(&buffer[..length])
                && let Some(payload) = self.netcode.process_packet(&mut buffer[..length])
            {
                messages.extend(self.channels.receive(payload));
            }
        }
        messages
    }

    /// Queues a message for the next [`flush`](Self::flush).
    pub fn send(&mut self, delivery: Delivery, message: &[u8]) {
        self.channels.send(delivery, message);
    }

    /// Sends what is queued, and lets time pass.
    pub fn flush(&mut self, time: Duration) {
        if let Some((packet, _)) = self.netcode.update(time) {
            self.link.send(self.host, packet);
        }
        if self.netcode.is_connected() {
            for payload in self.channels.flush(time) {
                if let Ok((_, packet)) = self.netcode.generate_payload_packet(&payload) {
                    self.link.send(self.host, packet);
                }
            }
        }
    }

    /// Why the connection has ended, if it has.
    pub fn failure(&self) -> Option<&'static str> {
        if self.channels.is_broken() {
            return Some("the host sent something that makes no sense");
        }
        Some(match self.netcode.disconnect_reason()? {
            DisconnectReason::ConnectionRequestTimedOut => {
                "no game answered: check the address and the code"
            }
            DisconnectReason::ConnectionDenied => "the game is full",
            DisconnectReason::DisconnectedByServer => "the host ended it",
            _ => "the host has stopped answering",
        })
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if self.netcode.is_connected()
            && let Ok((_, packet)) = self.netcode.disconnect()
        {
            self.link.send(self.host, packet);
        }
    }
}
