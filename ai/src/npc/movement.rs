//! Going places and looking at things.

use glam::Vec3;

use crate::{EntityId, Npc, PathStatus, SpeedPreset};

/// Each call of `pick_spot` tries this many places.
const SPOTS_TRIED: usize = 12;

/// A place that the NPC could walk to, for [`Npc::pick_spot`] to judge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// On the ground.
    pub position: Vec3,
    /// Metres of walking to get there.
    pub walk: f32,
    /// Metres to the nearest friend, or to where a squadmate is heading.
    pub room: f32,
}

impl Npc<'_> {
    /// Walks to `point`. Call it as often as you like: it plans again when the point has moved
    /// over half a metre.
    pub fn move_to(&mut self, point: Vec3) {
        self.mind.motor.move_to(self.around.host, self.body.position, point);
    }

    /// Walks toward a friend, or to where it believes a hostile to be; call it every tick. It
    /// stops if it knows of no such actor.
    pub fn follow(&mut self, entity: EntityId) {
        let friend = self.friends().find(|friend| friend.entity == entity).map(|it| it.position);
        match friend.or(self.mind.memory.threat(entity).map(|it| it.last_known_position)) {
            Some(point) => self.move_to(point),
            None => self.stop_moving(),
        }
    }

    /// Gives up its goal and slows to a stop.
    pub fn stop_moving(&mut self) {
        self.mind.motor.stop();
    }

    /// How its walk is going.
    pub fn path_status(&self) -> PathStatus {
        self.mind.motor.status
    }

    /// Whether it is going nowhere: it has arrived, cannot arrive, or has no goal.
    pub fn is_path_completed(&self) -> bool {
        self.path_status() != PathStatus::Moving
    }

    /// Chooses its speed from now on.
    pub fn set_speed(&mut self, preset: SpeedPreset) {
        self.mind.motor.speed = preset;
    }

    /// Keeps its body turned to `point`, whichever way it walks.
    pub fn face_body_toward(&mut self, point: Vec3) {
        self.mind.motor.face = Some(point);
    }

    /// Goes back to facing the way that it walks.
    pub fn face_movement_direction(&mut self) {
        self.mind.motor.face = None;
    }

    /// Turns its head and upper body to `point` for this tick, unless another has a higher priority.
    pub fn add_look_target(&mut self, point: Vec3, priority: f32) {
        if self.mind.look_target.is_none_or(|(_, highest)| priority > highest) {
            self.mind.look_target = Some((point, priority));
        }
    }

    /// Votes to move along `direction` this tick. A weight of 1 counts as much as its path.
    pub fn add_interest(&mut self, direction: Vec3, weight: f32) {
        self.mind.motor.votes +=
            (direction.with_y(0.0) * weight).normalize_or_zero() * weight.abs().min(1e3);
    }

    /// Votes to move away from `direction` this tick.
    pub fn add_danger(&mut self, direction: Vec3, weight: f32) {
        self.add_interest(-direction, weight);
    }

    /// The best by `score` of a dozen random places that it can reach, within about `radius`
    /// metres of `centre`. It finds a path to each, so call it to decide, not every tick.
    pub fn pick_spot(
        &mut self,
        centre: Vec3,
        radius: f32,
        score: impl Fn(&Npc, Spot) -> f32,
    ) -> Option<Spot> {
        let guesses: [Vec3; SPOTS_TRIED] =
            std::array::from_fn(|_| centre + self.random().offset(radius));
        let scored = guesses
            .into_iter()
            .filter_map(|guess| self.spot_near(guess))
            .map(|spot| (score(self, spot), spot));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, spot)| spot)
    }

    fn spot_near(&self, guess: Vec3) -> Option<Spot> {
        let corners = self.around.host.find_path(self.position(), guess)?.corners;
        let position = *corners.last()?;
        let squadmates = self.squad().into_iter().flat_map(|squad| &squad.members);
        let destinations = squadmates
            .filter(|(id, _)| **id != self.body.entity)
            .filter_map(|(_, it)| it.destination);
        let taken = self.friends().map(|friend| friend.position).chain(destinations);
        Some(Spot {
            position,
            walk: corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum(),
            room: taken.map(|other| other.distance(position)).fold(f32::MAX, f32::min),
        })
    }
}
