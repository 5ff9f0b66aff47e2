//! The level as a player who plans a way through it expects to find it.

use engine_core::Bounds;
use engine_core::physics::{BodySize, Probe, Scene};
use game_sim::{Affordance, GONE, PlayerStats, Prop, World, is_afloat, scene};
use glam::Vec3;

use super::step::{Deck, Gait, SPACING, Step};
use super::trains::Seats;
use super::{Motion, Outlook};

/// What a jump, a ride, a train, a step on its track and a step through harm cost, in metres of walking.
const JUMP_TOLL: f32 = 6.0;
const RIDE_TOLL: f32 = 8.0;
const TRAIN_TOLL: f32 = 30.0;
const TRACK_TOLL: f32 = 2.0;
const HARM_TOLL: f32 = 40.0;

pub struct Terrain<'a> {
    pub world: &'a World,
    pub stats: &'a PlayerStats,
    /// In m/s².
    pub gravity: f32,
    /// In metres.
    pub jump_height: f32,
    pub standing: BodySize,
    pub crouched: BodySize,
    /// With each door that would open open, and without the trains.
    pub scene: Scene<'a>,
    /// Each lift where it waits, with the space that it fills there, and the offset that it goes to.
    pub lifts: Vec<(Deck, Bounds, Vec3)>,
    pub seats: Seats,
    /// Those that act on whoever enters.
    volumes: Vec<&'a (&'a Prop, Affordance)>,
}

impl<'a> Terrain<'a> {
    pub fn new(
        Outlook { world, me }: Outlook<'a>,
        props: &'a [(&'a Prop, Affordance)],
        motion: &Motion,
    ) -> Self {
        let is_against =
            |it: &Prop| world.space_of(it).touches(me.bounds().grown(Vec3::splat(SPACING)));
        let (mut offsets, mut lifts, mut seats) =
            (world.offsets().to_vec(), Vec::new(), Seats::default());
        for (prop, affordance) in props {
            let Some(part) = prop.part else { continue };
            offsets[part] = match *affordance {
                Affordance::Opens { offset, .. } => offset,
                Affordance::Lifts { from, to } => {
                    lifts.push((Deck { part, offset: from }, prop.bounds.moved(from), to));
                    // It cannot come down until whoever is under it has stepped out.
                    let is_under = me.ground != Some(part)
                        && prop.bounds.moved(from).touches(me.bounds().grown(Vec3::splat(-0.05)));
                    if is_under { GONE } else { from }
                }
                // One that has been stopped by a body is only in the way.
                Affordance::Circles(ref corners)
                    if motion.moves(Some(part)) || !is_against(prop) =>
                {
                    seats.add(prop, corners, me.standing, world);
                    GONE
                }
                _ => offsets[part],
            };
        }
        let acts = |it: &&(_, Affordance)| {
            matches!(it.1, Affordance::Sends(_) | Affordance::Throws(_) | Affordance::Hurts)
        };
        Self {
            world,
            stats: &world.level().content.player,
            gravity: world.level().content.bodies.gravity,
            jump_height: world.level().content.jump_height(),
            standing: me.standing,
            crouched: me.crouched(),
            scene: scene(world.level(), &offsets),
            lifts,
            seats,
            volumes: props.iter().filter(acts).collect(),
        }
    }

    /// The step of one who stands at `feet` on a part of the scene.
    pub fn start(&self, feet: Vec3, ground: Option<usize>) -> Step {
        if let Some(seat) = self.seats.all.iter().find(|it| Some(it.deck.part) == ground) {
            return seat.step(Gait::Ride);
        }
        let part = ground.filter(|part| self.lifts.iter().any(|it| it.0.part == *part));
        let deck = part.map(|part| Deck { part, offset: self.world.offsets()[part] });
        Step::new(feet, Gait::Walk, deck)
    }

    /// In metres of walking.
    pub fn cost(&self, from: Step, to: Step) -> f32 {
        let distance = from.feet.distance(to.feet);
        let effort = match to.gait {
            Gait::Walk => distance,
            Gait::Crawl | Gait::Swim | Gait::Climb(_) => 2.0 * distance,
            Gait::Jump => 2.0 * distance + JUMP_TOLL,
            Gait::Board => {
                let seat = to.deck.and_then(|it| self.seats.of(it, to.feet));
                2.0 * distance + TRAIN_TOLL + seat.map_or(0.0, |it| it.wait / 4.0)
            }
            Gait::Ride => distance,
            Gait::Enter(_) => RIDE_TOLL,
        };
        let boards = to.deck.is_some() && from.deck.is_none();
        let is_in_the_way = to.deck.is_none() && self.is_on_a_track(to.feet);
        effort
            + RIDE_TOLL * f32::from(boards)
            + TRACK_TOLL * f32::from(is_in_the_way)
            + HARM_TOLL * f32::from(self.harms(to.feet))
    }

    pub fn is_on_a_track(&self, feet: Vec3) -> bool {
        self.seats.near(feet).any(|it| it.space.touches(self.standing.at(feet)))
    }

    pub fn fits(&self, size: BodySize, feet: Vec3) -> bool {
        !self.scene.overlaps(size.at(feet), Probe::Movement)
    }

    /// Those that touch a body, or are within some metres to its side.
    pub fn volumes_within(
        &self,
        feet: Vec3,
        reach: f32,
    ) -> impl Iterator<Item = &'a (&'a Prop, Affordance)> {
        let body = self.standing.at(feet).grown(Vec3::new(reach, 0.0, reach));
        self.volumes.iter().copied().filter(move |it| it.0.bounds.touches(body))
    }

    pub fn harms(&self, feet: Vec3) -> bool {
        self.world.level().burns(self.standing.at(feet))
            || self.volumes_within(feet, 0.0).any(|it| it.1 == Affordance::Hurts)
    }

    pub fn is_afloat(&self, feet: Vec3) -> bool {
        is_afloat(&self.scene, self.standing, feet)
    }
}
