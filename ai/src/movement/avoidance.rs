//! Keeping clear of other bodies.

use glam::Vec3;

use crate::api::Body;
use crate::perception::Observer;

/// How far ahead other bodies are stepped around, in metres.
const RANGE: f32 = 2.0;
/// How far off they are noticed, in metres: far enough to stop from a sprint.
const NOTICE_RANGE: f32 = 2.5;
/// The gap that it likes between itself and another body, in metres.
const PERSONAL_SPACE: f32 = 0.2;

struct Neighbour<'a> {
    body: &'a Body,
    /// The level line to it.
    line: Vec3,
    /// The distance to keep from it, in metres.
    clearance: f32,
}

/// The bodies near an NPC, on the same floor.
pub struct Neighbours<'a> {
    me: &'a Body,
    neighbours: Vec<Neighbour<'a>>,
}

impl<'a> Neighbours<'a> {
    /// A body that is not a friend counts only if it is seen, or steering would give it away.
    pub fn around(me: Observer<'a>, is_going: bool) -> Self {
        // An NPC that is standing still only needs those that touch it.
        let reach = if is_going { (NOTICE_RANGE - me.touching_distance()).max(0.0) } else { 0.0 };
        let mut neighbours = Vec::new();
        for entry in me.near(reach) {
            let body = entry.body;
            let line = entry.feet() - me.body.position;
            let clearance = me.body.radius + body.radius + PERSONAL_SPACE;
            let is_near = line.y.abs() < me.body.height
                && line.with_y(0.0).length() < NOTICE_RANGE.max(clearance);
            if is_near && (me.is_friend(body) || me.sees(body)) {
                neighbours.push(Neighbour { body, line: line.with_y(0.0), clearance });
            }
        }
        Self { me: me.body, neighbours }
    }

    /// If someone is standing on `goal`, the metres left until it is beside them, which is as near
    /// as it will get.
    pub fn room_before(&self, goal: Vec3) -> Option<f32> {
        let occupants = self.neighbours.iter().filter(|other| other.stands_on(goal));
        occupants.map(|other| other.line.length() - other.clearance).reduce(f32::min)
    }

    /// A push to one side of whoever is in the way, with `to_go` metres left along `heading`.
    pub fn sidestep(&self, heading: Vec3, to_go: f32) -> Vec3 {
        let right = heading.cross(Vec3::Y);
        let end = self.me.position + heading * to_go.min(1e3);
        let push = |other: &Neighbour| {
            let ahead = other.line.dot(heading);
            let beside = other.line.dot(right);
            let closing_speed = (self.me.velocity - other.body.velocity).dot(heading);
            let is_in_the_way = (0.0..to_go).contains(&ahead) && !other.stands_on(end);
            // Each share fades rather than switches, or it would flicker at the edge.
            let share = |value: f32| value.clamp(0.0, 1.0);
            let urgency = share(1.0 - ahead / RANGE)
                * share((other.clearance + PERSONAL_SPACE - beside.abs()) / (2.0 * PERSONAL_SPACE))
                * if other.body.is_moving() { share(closing_speed) } else { 1.0 };
            // Two that meet head on both keep right.
            let side = if beside > 0.1 { -1.0 } else { 1.0 };
            is_in_the_way.then(|| right * side * 1.5 * urgency)
        };
        self.neighbours.iter().filter_map(push).sum()
    }

    /// A push away from whoever is too close.
    pub fn separation(&self) -> Vec3 {
        let push = |other: &Neighbour| {
            let apart = if other.body.entity < self.me.entity { Vec3::X } else { Vec3::NEG_X };
            let overlap = (other.clearance - other.line.length()) / PERSONAL_SPACE;
            (-other.line).normalize_or(apart) * overlap.clamp(0.0, 1.0)
        };
        self.neighbours.iter().map(push).sum()
    }
}

impl Neighbour<'_> {
    fn stands_on(&self, point: Vec3) -> bool {
        (self.body.position - point).with_y(0.0).length() < self.clearance
    }
}
