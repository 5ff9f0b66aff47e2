//! Brushes that go out to one place, wait, and come back: the motion of doors, lifts and buttons.

use engine_core::units::UNITS_PER_METRE;
use game_sim::Cue;
use game_sim::prelude::*;
use glam::Quat;
use serde::{Deserialize, Serialize};

use super::hinge::Hinge;

pub const DIRECTION: Key = Key {
    name: "angle",
    kind: Kind::Number,
    default: "0",
    help: "the way that it moves; -1 is up and -2 is down",
};

pub const LIP: Key = Key {
    name: "lip",
    kind: Kind::Number,
    default: "8",
    help: "units left showing when it is open; 0 is the default",
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Motion {
    #[default]
    Home,
    Leaving,
    /// At the far end, with the seconds left to wait.
    Out(f32),
    Returning,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Slider {
    /// Offsets from where the map has it, in metres.
    home: Vec3,
    out: Vec3,
    /// In m/s.
    speed: f32,
    /// Seconds that it stays out; `None` is for good.
    wait: Option<f32>,
    #[serde(rename = "phase")]
    motion: Motion,
    /// A corner on the way, and whether it is beyond it.
    pub corner: Option<Vec3>,
    is_past_corner: bool,
    /// If it turns, `home` and `out` have their angles as their X, and `speed` is in radians a second.
    hinge: Option<Hinge>,
    /// Whether it opens away from whoever is nearest.
    swings_both_ways: bool,
}

impl Slider {
    /// Places an entity's brushes at `home`. `speed` is in map units a second, and a negative `wait` keeps them out
    /// for good.
    pub fn new(
        world: &mut World,
        keys: &Keys,
        [home, out]: [Vec3; 2],
        speed: f32,
        wait: f32,
    ) -> Self {
        if let Some(model) = keys.brushes {
            world.place_part(model, home);
        }
        let wait = (wait >= 0.0).then_some(wait);
        Self { home, out, speed: speed / UNITS_PER_METRE, wait, ..Self::default() }
    }

    /// Like [`new`](Self::new), for brushes that turn between two angles, at `speed`. All are in degrees.
    pub fn hinged(
        world: &mut World,
        keys: &Keys,
        mut hinge: Hinge,
        ends: [f32; 2],
        speed: f32,
        wait: f32,
        swings_both_ways: bool,
    ) -> Self {
        let [home, out] = ends.map(|degrees| Vec3::X * degrees.to_radians());
        hinge.angle = home.x;
        if let Some(part) = keys.brushes {
            world.place_turned_part(
                part,
                hinge.pivot,
                Quat::from_axis_angle(hinge.axis, hinge.angle),
            );
        }
        let wait = (wait >= 0.0).then_some(wait);
        Self {
            home,
            out,
            speed: speed.to_radians(),
            wait,
            hinge: Some(hinge),
            swings_both_ways,
            ..Self::default()
        }
    }

    /// How far its brushes are from where the map has them: in metres, or in radians if they turn.
    pub fn position(&self, part: Option<usize>, world: &World) -> Vec3 {
        let offset = || part.map_or(Vec3::ZERO, |part| world.offsets()[part]);
        self.hinge.map_or_else(offset, |hinge| Vec3::X * hinge.angle)
    }

    /// Whether it turns.
    pub fn is_hinged(&self) -> bool {
        self.hinge.is_some()
    }

    /// Whether it comes back by itself.
    pub fn returns(&self) -> bool {
        self.wait.is_some()
    }

    fn swing_away(&mut self, prop: &Prop, world: &World) {
        let Some(Hinge { pivot, axis, .. }) = self.hinge else { return };
        let middle = prop.bounds.centre();
        let lines = world.awake().map(|actor| actor.chest() - middle);
        let nearest = lines.min_by(|a, b| a.length().total_cmp(&b.length()));
        if nearest.is_some_and(|line| axis.cross(middle - pivot).dot(line) * self.out.x > 0.0) {
            self.out = -self.out;
        }
    }

    /// The offset that moves brushes along their `angle` by their own length, less `lip`.
    pub fn own_length(keys: &Keys) -> Result<Vec3, Problem> {
        let direction = keys.direction()?;
        Ok(direction
            * (direction.abs().dot(keys.bounds.size()) - keys.nonzero(LIP)? / UNITS_PER_METRE))
    }

    /// Sends it out, or keeps it there. True if it was not already out or on its way.
    pub fn activate(&mut self, prop: &Prop, world: &mut World) -> bool {
        let starts = matches!(self.motion, Motion::Home | Motion::Returning);
        if self.swings_both_ways && self.motion == Motion::Home {
            self.swing_away(prop, world);
        }
        if starts {
            self.set_off(Motion::Leaving, prop, world);
        } else if let (Motion::Out(left), Some(wait)) = (&mut self.motion, self.wait) {
            *left = wait;
        }
        starts
    }

    /// Sends it home, unless it is there or on its way.
    pub fn retreat(&mut self, prop: &Prop, world: &mut World) {
        if self.is_active() {
            self.set_off(Motion::Returning, prop, world);
        }
    }

    /// Its offsets at home and out.
    pub fn ends(&self) -> [Vec3; 2] {
        [self.home, self.out]
    }

    /// Whether it is out, or on its way.
    pub fn is_active(&self) -> bool {
        matches!(self.motion, Motion::Leaving | Motion::Out(_))
    }

    /// Moves the brushes on by one tick. Returns true in the tick that they come home.
    pub fn tick(&mut self, prop: &Prop, world: &mut World) -> bool {
        match self.motion {
            Motion::Leaving => {
                self.travel(self.out, Motion::Out(self.wait.unwrap_or_default()), prop, world)
            }
            Motion::Returning => self.travel(self.home, Motion::Home, prop, world),
            Motion::Out(left) if self.wait.is_some() && left <= 0.0 => {
                self.set_off(Motion::Returning, prop, world)
            }
            Motion::Out(left) => self.motion = Motion::Out((left - TICK).max(0.0)),
            Motion::Home => return false,
        }
        self.motion == Motion::Home
    }

    fn travel(&mut self, end: Vec3, arrived: Motion, prop: &Prop, world: &mut World) {
        let Some(part) = prop.part else { return };
        let is_corner_ahead = self.is_past_corner == (arrived == Motion::Home);
        let corner = if is_corner_ahead { self.corner } else { None };
        let next =
            self.position(prop.part, world).move_towards(corner.unwrap_or(end), self.speed * TICK);
        let moved = match &mut self.hinge {
            Some(hinge) => hinge.turn_to(next.x, part, world),
            None => world.move_brushes(part, next),
        };
        if moved.is_err() {
            // Somebody would be crushed. On the way out, it waits for them to move.
            self.motion = Motion::Leaving;
        } else if corner == Some(next) {
            self.is_past_corner = !self.is_past_corner;
        } else if next == end {
            self.motion = arrived;
        }
    }

    fn set_off(&mut self, motion: Motion, prop: &Prop, world: &mut World) {
        self.motion = motion;
        world.emit(Event::Cue { who: prop.id, cue: Cue::Machine, at: prop.bounds.centre() });
    }
}
