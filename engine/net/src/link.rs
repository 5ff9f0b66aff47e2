//! What carries packets: a UDP socket, or a network in memory that is as bad as it is told to be.

use std::collections::BTreeMap;
use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Sends and receives packets, and never waits. Any packet may be lost.
pub trait Link: Send + Sync {
    /// Sends one packet.
    fn send(&self, to: SocketAddr, packet: &[u8]);

    /// The length of the next packet that has come, and its sender.
    fn receive(&self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)>;
}

/// Opens a socket that can be a [`Link`].
pub fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = UdpSocket::bind(address)?;
    socket.set_nonblocking(true)?;
    Ok(socket)
}

impl Link for UdpSocket {
    fn send(&self, to: SocketAddr, packet: &[u8]) {
        // One that cannot be sent is only another that is lost.
        let _ = self.send_to(packet, to);
    }

    fn receive(&self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        match self.recv_from(buffer) {
            Ok(received) => Some(received),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => None,
            // Windows reports a packet that was too long, or a peer that has gone, in place of a packet.
            Err(_) => Some((0, self.local_addr().ok()?)),
        }
    }
}

/// How bad a [`Network`] is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    /// The mean time there and back.
    pub round_trip: Duration,
    /// Each packet's own delay is spread evenly over this long.
    pub jitter: Duration,
    /// The share of packets that are lost.
    pub loss: f32,
}

/// A network in memory, whose delays and losses are decided by a seed. Its clones are the same network.
#[derive(Clone)]
pub struct Network(Arc<Mutex<Traffic>>);

struct Traffic {
    conditions: Conditions,
    random: fastrand::Rng,
    now: Duration,
    /// Each packet with its sender, by where it is going, when it arrives, and its number.
    in_flight: BTreeMap<(SocketAddr, Duration, u64), (SocketAddr, Vec<u8>)>,
    sent: u64,
}

struct Endpoint(Network, SocketAddr);

impl Network {
    /// An empty one.
    pub fn new(conditions: Conditions, seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self(Arc::new(Mutex::new(Traffic {
            conditions,
            random,
            now: Duration::ZERO,
            in_flight: BTreeMap::new(),
            sent: 0,
        })))
    }

    /// The link of whoever is at an address.
    pub fn link(&self, address: SocketAddr) -> impl Link + use<> {
        Endpoint(self.clone(), address)
    }

    /// Lets time pass.
    pub fn pass(&self, time: Duration) {
        self.traffic().now += time;
    }

    fn traffic(&self) -> MutexGuard<'_, Traffic> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Link for Endpoint {
    fn send(&self, to: SocketAddr, packet: &[u8]) {
        let traffic = &mut *self.0.traffic();
        let Conditions { round_trip, jitter, loss } = traffic.conditions;
        let delay = round_trip.saturating_sub(jitter) / 2 + jitter.mul_f32(traffic.random.f32());
        traffic.sent += 1;
        if traffic.random.f32() >= loss {
            traffic
                .in_flight
                .insert((to, traffic.now + delay, traffic.sent), (self.1, packet.to_vec()));
        }
    }

    fn receive(&self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let traffic = &mut *self.0.traffic();
        let due = (self.1, Duration::ZERO, 0)..=(self.1, traffic.now, u64::MAX);
        let (_, (from, packet)) = traffic.in_flight.extract_if(due, |_, _| true).next()?;
        let length = packet.len().min(buffer.len());
        buffer[..length].copy_from_slice(&packet[..length]);
        Some((length, from))
    }
}
