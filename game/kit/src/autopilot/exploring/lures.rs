//! What is worth trying, and from where it can be tried.

use ai::EntityId;
use engine_core::Bounds;
use engine_core::physics::{Probe, STEP_HEIGHT, Scene};
use game_sim::{Actor, Affordance, Prop};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Outlook;
use super::memory::{Memory, RETRY_TOLL};
use super::step::{SPACING, Step};
use super::terrain::Terrain;
use crate::movers::is_floor;

/// It would walk this many metres further for something to touch than for each of these.
const ENEMY_TOLL: f32 = 20.0;
const SHOT_TOLL: f32 = 40.0;
const EXIT_TOLL: f32 = 60.0;
/// It shoots from within this many metres.
const RANGE: f32 = 14.0;
/// It runs this many metres from a button to the lift that that starts.
const DASH: f32 = 4.0;

/// What is done at the end of a trail.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    /// It walks toward this point.
    Touch(Vec3),
    Shoot(Vec3),
    /// It has an enemy in sight.
    Face,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub on: EntityId,
    pub deed: Deed,
    /// A floor that the deed sets going, and that it then steps onto.
    pub ride: Option<EntityId>,
}

impl Attempt {
    /// What it counts as a try of. A lift's buttons are one to a rider, or it would ride straight back.
    pub fn subject(&self) -> EntityId {
        self.ride.unwrap_or(self.on)
    }
}

/// Something that may be worth going to.
pub struct Lure {
    id: EntityId,
    part: Option<usize>,
    space: Bounds,
    /// What it takes, as if from anywhere.
    deed: Deed,
    /// In metres.
    toll: f32,
    /// What it moves that could be stood on, each with its top.
    floors: Vec<(EntityId, Bounds)>,
}

impl Lure {
    pub fn all(outlook: Outlook, props: &[(&Prop, Affordance)]) -> Vec<Self> {
        let enemy =
            |it: &Actor| Self::new(it.id, Bounds::around([it.chest()]), Deed::Face, ENEMY_TOLL);
        let props = props.iter().filter_map(|(prop, how)| Self::of_prop(prop, how, outlook));
        props.chain(outlook.enemies().map(enemy)).collect()
    }

    /// A place on a floor, however often that has been ridden.
    pub fn middle_of(floor: &Prop, outlook: Outlook, memory: &Memory) -> Self {
        let middle = outlook.world.space_of(floor).top().centre();
        let space = Bounds::around([middle + Vec3::Y * STEP_HEIGHT]);
        Self::new(floor.id, space, Deed::Touch(middle), -memory.toll_of(floor.id))
    }

    fn new(id: EntityId, space: Bounds, deed: Deed, toll: f32) -> Self {
        Self { id, part: None, space, deed, toll, floors: Vec::new() }
    }

    fn of_prop(prop: &Prop, how: &Affordance, Outlook { world, .. }: Outlook) -> Option<Self> {
        let space = world.space_of(prop);
        let (touch, shoot) = (Deed::Touch(space.centre()), Deed::Shoot(space.centre()));
        // Another game's sounds and effects are kept as mere points.
        let acts = |name: &str| {
            world.props().any(|it| it.name == name)
                || !world.level().has("info_teleport_destination", name)
        };
        let (is_wired, is_pickup) =
            (prop.connections.iter().any(|it| acts(&it.name)), prop.look.is_some());
        let (space, deed, toll) = match *how {
            Affordance::Touch(reach) if is_wired || is_pickup => (space.grown(reach), touch, 0.0),
            Affordance::Opens { reach, .. } if is_wired => (prop.bounds.grown(reach), touch, 0.0),
            Affordance::Shoot => (space, shoot, SHOT_TOLL),
            Affordance::Ends => (space, touch, EXIT_TOLL),
            _ => return None,
        };
        let is_ride = |it: &&Prop| {
            it.part.is_some()
                && is_floor(it.bounds)
                && prop.connections.iter().any(|connection| connection.name == it.name)
        };
        let floors = world.props().filter(is_ride).map(|it| (it.id, world.space_of(it).top()));
        Some(Self {
            part: prop.part,
            floors: floors.collect(),
            ..Self::new(prop.id, space, deed, toll)
        })
    }

    /// In metres of walking.
    pub fn toll_of(&self, attempt: Attempt, memory: &Memory) -> f32 {
        // To send off a lift that it has just ridden would undo that.
        let left = self.floors.iter().filter(|_| attempt.ride.is_none());
        let tolls = left.map(|it| memory.toll_of(it.0).min(RETRY_TOLL));
        tolls.fold(self.toll, f32::max) + memory.toll_of(attempt.subject())
    }

    /// With a ride first, if one is near enough to catch.
    pub fn attempts_from(&self, step: Step, outlook: Outlook, terrain: &Terrain) -> Vec<Attempt> {
        let Some(deed) = self.deed_from(step, outlook, terrain) else { return Vec::new() };
        let is_near = |(_, top): &&(_, Bounds)| {
            (top.max.y - step.feet.y).abs() < STEP_HEIGHT && top.distance_to(step.feet) < DASH
        };
        let rides = self.floors.iter().filter(is_near).map(|it| Some(it.0));
        rides.chain([None]).map(|ride| Attempt { on: self.id, deed, ride }).collect()
    }

    /// `None` if it is out of reach from there.
    fn deed_from(
        &self,
        step: Step,
        Outlook { me, world }: Outlook,
        terrain: &Terrain,
    ) -> Option<Deed> {
        let eye = step.feet + (me.eye() - me.feet);
        let leads_to = |scene: &Scene, point: Vec3, probe: Probe| {
            scene.ray(eye, point, probe).is_none_or(|it| Some(it.part) == self.part)
        };
        if !matches!(self.deed, Deed::Touch(_)) {
            let mark = self.space.centre();
            let is_in_sight = || leads_to(&terrain.scene, mark, Probe::Bullet);
            return (mark.distance(eye) < RANGE && is_in_sight()).then_some(self.deed);
        }
        // What is solid is walked into.
        let slack = if self.part.is_some() { SPACING } else { -0.05 };
        let body = me.standing.at(step.feet).grown(Vec3::new(slack, 0.0, slack));
        body.touches(self.space).then_some(())?;
        let inner = self.space.grown(-(self.space.size() / 2.0).min(Vec3::splat(SPACING / 2.0)));
        let point = step.feet.with_y(eye.y).max(inner.min).min(inner.max);
        (self.part.is_none() || leads_to(&world.scene(), point, Probe::Movement))
            .then_some(Deed::Touch(point))
    }
}
