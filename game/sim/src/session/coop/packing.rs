//! Commands in a few bytes. Everyone plays a command as it is unpacked, so its rounding is the same for all.

use std::f32::consts::TAU;

use engine_core::units::Angles;
use glam::{Vec2, Vec3};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::protocol::encode;
use crate::actor::{ActorCommand, Button, Buttons, Order, WeaponChoice};
use crate::content::PlayerStats;
use crate::input::clamp_view;
use crate::world::MAX_LAG;

/// The steps in a radian, and in a m/s.
const ANGLE_STEPS: f32 = 65536.0 / TAU;
const SPEED_STEPS: f32 = 16.0;
/// The `lag` of a command that did not come in time.
const LATE: i16 = -1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PackedCommand {
    /// Yaw, pitch, speed ahead and to the right, lag, and its own number less its tick's. Each seldom changes by much.
    numbers: [i16; 6],
    buttons: Buttons,
    rest: Rest,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Rest {
    ride: Option<[Vec3; 2]>,
    weapon: Option<WeaponChoice>,
    order: Option<Order>,
    torch: Option<bool>,
}

impl PackedCommand {
    pub fn new(command: &ActorCommand) -> Self {
        let ActorCommand { movement, view, buttons, ride, weapon, order, torch, .. } = *command;
        let speeds =
            [view.level().forward(), view.right()].map(|way| movement.dot(way) * SPEED_STEPS);
        let numbers =
            [view.yaw * ANGLE_STEPS, view.pitch * ANGLE_STEPS, speeds[0], speeds[1], 0.0, 0.0];
        // A yaw goes round.
        let numbers = numbers.map(|number| number.round() as i32 as i16);
        Self { numbers, buttons, rest: Rest { ride, weapon, order, torch } }
    }

    /// The command, limited to what a player can do, whatever a guest has put in it.
    pub fn unpack(&self, stats: &PlayerStats) -> ActorCommand {
        let [yaw, pitch, ahead, right, lag, _] = self.numbers.map(f32::from);
        let view = clamp_view(Angles { yaw: yaw / ANGLE_STEPS, pitch: pitch / ANGLE_STEPS });
        let is_a_place = |point: Vec3| point.abs().cmplt(Vec3::splat(1e6)).all();
        let Rest { ride, weapon, order, torch } = self.rest;
        let ride = ride.filter(|ends| ends.iter().copied().all(is_a_place));
        let top_speed = if ride.is_some() { 0.0 } else { stats.run_speed.max(stats.sprint_speed) };
        let speeds = (Vec2::new(ahead, right) / SPEED_STEPS).clamp_length_max(top_speed);
        ActorCommand {
            movement: view.level().forward() * speeds.x + view.right() * speeds.y,
            view,
            buttons: self.buttons.without(Button::Drop),
            ride,
            weapon,
            order: order.filter(
                |order| !matches!(order, Order::Go(at) | Order::Ping(at) if !is_a_place(*at)),
            ),
            torch,
            lag: (lag as u8).min(MAX_LAG),
            is_late: self.numbers[4] == LATE,
        }
    }

    /// As the host plays it in the tick numbered `tick`: it is a guest's command `number`, made on seeing `seen`.
    pub fn stamped(mut self, number: u32, seen: u32, tick: u32) -> Self {
        self.numbers[4] = tick.saturating_sub(seen).min(MAX_LAG.into()) as i16;
        self.numbers[5] = number.wrapping_sub(tick) as i16;
        self
    }

    /// What stands in for the command after this one, in the next tick. At first the guest waits for it, and then
    /// they let go of everything.
    pub fn missing(mut self, is_given_up: bool) -> Self {
        self.rest = Rest::default();
        if is_given_up {
            self.numbers[2..4].fill(0);
            self.buttons = Buttons::default();
        }
        self.numbers[4] = if is_given_up { 0 } else { LATE };
        self.numbers[5] = self.numbers[5].wrapping_sub(1);
        self
    }

    /// Whether the host had played a guest's command `number`, by the tick that this was played in.
    pub fn covers(&self, number: u32, tick: u32) -> bool {
        (number.wrapping_sub(tick) as i16).wrapping_sub(self.numbers[5]) <= 0
    }

    /// Takes on the presses of an earlier command that is passed over.
    pub fn absorb(&mut self, earlier: &Self) {
        self.rest.weapon = self.rest.weapon.or(earlier.rest.weapon);
        self.rest.order = self.rest.order.or(earlier.rest.order);
        self.rest.torch = self.rest.torch.or(earlier.rest.torch);
        self.buttons = self.buttons.union(earlier.buttons);
    }
}

/// What a tick has besides its commands.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub party: Option<Vec<String>>,
    /// The world's hash after it.
    pub hash: Option<u32>,
    /// Whether the host has changed the world by other means, so that a guest must wait for its state.
    pub is_break: bool,
}

/// Writes what has changed since the `previous` tick: for each player, a byte of flags and then the differences.
pub fn pack(header: &Header, commands: &[PackedCommand], previous: &[PackedCommand]) -> Vec<u8> {
    let mut bytes = encode(&Some(header).filter(|header| **header != Header::default()));
    for (index, new) in commands.iter().enumerate() {
        let old = previous.get(index).copied().unwrap_or_default();
        let steps = new.numbers.iter().zip(old.numbers).map(|(new, old)| new.wrapping_sub(old));
        let changes = steps.map(|step| (step != 0).then(|| encode(&step))).chain([
            (new.buttons != old.buttons).then(|| encode(&new.buttons)),
            (new.rest != old.rest).then(|| encode(&new.rest)),
        ]);
        let flags = bytes.len();
        bytes.push(0);
        for (bit, change) in changes.enumerate().filter_map(|(bit, change)| Some((bit, change?))) {
            bytes[flags] |= 1 << bit;
            bytes.extend(change);
        }
    }
    bytes
}

/// Undoes [`pack`]. `None` if it is damaged.
pub fn unpack(
    mut bytes: &[u8],
    previous: &[PackedCommand],
) -> Option<(Header, Vec<PackedCommand>)> {
    let header: Option<Header> = take(&mut bytes)?;
    let mut commands = Vec::new();
    while !bytes.is_empty() {
        let mut command = previous.get(commands.len()).copied().unwrap_or_default();
        let flags: u8 = take(&mut bytes)?;
        for bit in (0..8).filter(|bit| flags >> bit & 1 == 1) {
            match bit {
                6 => command.buttons = take(&mut bytes)?,
                7 => command.rest = take(&mut bytes)?,
                _ => command.numbers[bit] = command.numbers[bit].wrapping_add(take(&mut bytes)?),
            }
        }
        commands.push(command);
    }
    Some((header.unwrap_or_default(), commands))
}

fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}
