//! The level as a player who plans a way through it expects to find it.

use engine_core::Bounds;
use engine_core::physics::{BodySize, Scene};
use game_sim::{Affordance, GONE, PlayerStats, Prop, World, is_afloat};
use glam::Vec3;

use super::step::{Deck, Gait, SPACING, Step};
use super::trains::Seats;
use super::{Context, Motion};

// What a jump, a ride, a train, a step on its track and a step through harm cost, in metres of walking.
const JUMP_COST: f32 = 6.0;
const RIDE_COST: f32 = 8.0;
const TRAIN_COST: f32 = 30.0;
const TRACK_COST: f32 = 2.0;
const HARM_COST: f32 = 40.0;

pub struct Terrain<'a> {
    pub world: &'a World,
    pub stats: &'a PlayerStats,
    /// In m/s².
    pub gravity: f32,
    /// In metres.
    pub jump_height: f32,
    pub standing: BodySize,
    pub crouched: BodySize,
    /// The scene with every door open that would open, and without the trains.
    pub scene: Scene<'a>,
    /// Each lift where it waits, with the space that it fills there, and the offset that it goes to.
    pub lifts: Vec<(Deck, Bounds, Vec3)>,
    pub seats: Seats,
    /// The volumes that act on whoever enters.
    volumes: Vec<&'a (&'a Prop, Affordance)>,
}

impl<'a> Terrain<'a> {
    pub fn new(
        Context { world, me }: Context<'a>,
        props: &'a [(&'a Prop, Affordance)],
        motion: &Motion,
    ) -> Self {
        let is_against =
            |prop: &Prop| world.space_of(prop).touches(me.bounds().grown(Vec3::splat(SPACING)));
        let mut offsets = world.offsets().to_vec();
        let mut lifts = Vec::new();
        let mut seats = Seats::default();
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
                // A train that has been stopped by a body is only in the way.
                Affordance::Circles(ref corners)
                    if motion.moves(Some(part)) || !is_against(prop) =>
                {
                    seats.add(prop, corners, me.standing, world);
                    GONE
                }
                _ => offsets[part],
            };
        }
        let acts = |(_, how): &&(_, Affordance)| {
            matches!(how, Affordance::Sends(_) | Affordance::Throws(_) | Affordance::Hurts)
        };
        Self {
            world,
            stats: &world.level().content.player,
            gravity: world.level().content.bodies.gravity,
            jump_height: world.level().content.jump_height(),
            standing: me.standing,
            crouched: me.crouched(),
            scene: world.scene_with(&offsets),
            lifts,
            seats,
            volumes: props.iter().filter(acts).collect(),
        }
    }

    /// The step of one who stands at `feet` on a part of the scene.
    pub fn start(&self, feet: Vec3, ground: Option<usize>) -> Step {
        if let Some(seat) = self.seats.all.iter().find(|seat| Some(seat.deck.part) == ground) {
            return seat.step(Gait::Ride);
        }
        let part = ground.filter(|part| self.lifts.iter().any(|(deck, ..)| deck.part == *part));
        let deck = part.map(|part| Deck { part, offset: self.world.offsets()[part] });
        Step::new(feet, Gait::Walk, deck)
    }

    /// The cost of a step, in metres of walking.
    pub fn cost(&self, from: Step, to: Step) -> f32 {
        let distance = from.feet.distance(to.feet);
        let effort = match to.gait {
            Gait::Walk => distance,
            Gait::Crawl | Gait::Swim | Gait::Climb(_) => 2.0 * distance,
            Gait::Jump => 2.0 * distance + JUMP_COST,
            Gait::Board => {
                let seat = to.deck.and_then(|deck| self.seats.of(deck, to.feet));
                2.0 * distance + TRAIN_COST + seat.map_or(0.0, |seat| seat.wait / 4.0)
            }
            Gait::Ride => distance,
            Gait::Enter(_) => RIDE_COST,
        };
        let boards = to.deck.is_some() && from.deck.is_none();
        let is_in_the_way = to.deck.is_none() && self.is_on_a_track(to.feet);
        effort
            + RIDE_COST * f32::from(boards)
            + TRACK_COST * f32::from(is_in_the_way)
            + HARM_COST * f32::from(self.harms(to.feet))
    }

    pub fn is_on_a_track(&self, feet: Vec3) -> bool {
        self.seats.near(feet).any(|seat| seat.space.touches(self.standing.at(feet)))
    }

    pub fn fits(&self, size: BodySize, feet: Vec3) -> bool {
        self.scene.fits(size, feet)
    }

    /// The volumes that touch a body, or are within `reach` metres to its side.
    pub fn volumes_within(
        &self,
        feet: Vec3,
        reach: f32,
    ) -> impl Iterator<Item = &'a (&'a Prop, Affordance)> {
        let body = self.standing.at(feet).grown(Vec3::new(reach, 0.0, reach));
        self.volumes.iter().copied().filter(move |(prop, _)| prop.touches(body))
    }

    pub fn harms(&self, feet: Vec3) -> bool {
        self.world.level().burns(self.standing.at(feet))
            || self.volumes_within(feet, 0.0).any(|(_, how)| *how == Affordance::Hurts)
    }

    pub fn is_afloat(&self, feet: Vec3) -> bool {
        is_afloat(&self.scene, self.standing, feet)
    }
}
