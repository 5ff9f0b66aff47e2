//! What is worth trying, and from where it can be tried.

use ai::EntityId;
use engine_core::Bounds;
use engine_core::physics::{Probe, STEP_HEIGHT, Scene};
use game_sim::{Actor, Affordance, Prop};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Context;
use super::memory::{Memory, RETRY_COST};
use super::step::{SPACING, Step};
use super::terrain::Terrain;
use crate::movers::is_floor;

/// The extra cost of going to an enemy rather than to something to touch, in metres of walking.
const ENEMY_COST: f32 = 20.0;
/// The extra cost of something that has to be shot.
const SHOT_COST: f32 = 40.0;
/// The extra cost of an exit.
const EXIT_COST: f32 = 60.0;
/// It shoots from within this many metres.
const SHOT_RANGE: f32 = 14.0;
/// The explorer runs this many metres from a button to the lift that the button starts.
const DASH_DISTANCE: f32 = 4.0;

/// What is done at the end of a trail.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// It walks toward this point.
    Touch(Vec3),
    Shoot(Vec3),
    /// It has an enemy in sight.
    Face,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Attempt {
    pub on: EntityId,
    /// What to do there, before the exact point is known.
    #[serde(rename = "deed")]
    pub action: Action,
    /// A floor that the action sets going, and that it then steps onto.
    pub ride: Option<EntityId>,
}

impl Attempt {
    /// The entity that this counts as a try of. For a rider, all of a lift's buttons count as the lift, or it would
    /// ride straight back.
    pub fn subject(&self) -> EntityId {
        self.ride.unwrap_or(self.on)
    }
}

/// Something that may be worth going to.
pub struct PointOfInterest {
    id: EntityId,
    part: Option<usize>,
    space: Bounds,
    /// What it takes, as if from anywhere.
    action: Action,
    /// The extra cost of choosing it, in metres of walking.
    cost: f32,
    /// What it moves that could be stood on, each with its top.
    floors: Vec<(EntityId, Bounds)>,
}

impl PointOfInterest {
    pub fn all(context: Context, props: &[(&Prop, Affordance)]) -> Vec<Self> {
        let enemy = |actor: &Actor| {
            Self::new(actor.id, Bounds::around([actor.chest()]), Action::Face, ENEMY_COST)
        };
        let props = props.iter().filter_map(|(prop, how)| Self::of_prop(prop, how, context));
        props.chain(context.enemies().map(enemy)).collect()
    }

    /// A place on a floor, however often that has been ridden.
    pub fn middle_of(floor: &Prop, context: Context, memory: &Memory) -> Self {
        let middle = context.world.space_of(floor).top().centre();
        let space = Bounds::around([middle + Vec3::Y * STEP_HEIGHT]);
        Self::new(floor.id, space, Action::Touch(middle), -memory.cost_of(floor.id))
    }

    fn new(id: EntityId, space: Bounds, action: Action, cost: f32) -> Self {
        Self { id, part: None, space, action, cost, floors: Vec::new() }
    }

    fn of_prop(prop: &Prop, how: &Affordance, Context { world, .. }: Context) -> Option<Self> {
        let space = world.space_of(prop);
        let touch = Action::Touch(space.centre());
        let shoot = Action::Shoot(space.centre());
        // Another game's sounds and effects are kept as mere points.
        let acts = |name: &str| {
            world.props().any(|other| other.name == name)
                || !world.level().has("info_teleport_destination", name)
        };
        let is_connected = prop.connections.iter().any(|connection| acts(&connection.name));
        let is_pickup = prop.look.is_some();
        let (space, action, cost) = match *how {
            Affordance::Touch(reach) if is_connected || is_pickup => {
                (space.grown(reach), touch, 0.0)
            }
            Affordance::Opens { reach, .. } if is_connected => {
                (prop.bounds.grown(reach), touch, 0.0)
            }
            Affordance::Shoot => (space, shoot, SHOT_COST),
            Affordance::Ends => (space, touch, EXIT_COST),
            _ => return None,
        };
        let is_ride = |other: &&Prop| {
            other.part.is_some()
                && is_floor(other.bounds)
                && prop.connections.iter().any(|connection| connection.name == other.name)
        };
        let floors =
            world.props().filter(is_ride).map(|floor| (floor.id, world.space_of(floor).top()));
        Some(Self {
            part: prop.part,
            floors: floors.collect(),
            ..Self::new(prop.id, space, action, cost)
        })
    }

    /// The cost of an attempt, in metres of walking.
    pub fn cost_of(&self, attempt: Attempt, memory: &Memory) -> f32 {
        // To send off a lift that it has just ridden would undo that.
        let mut cost = self.cost;
        if attempt.ride.is_none() {
            for (floor, _) in &self.floors {
                cost = cost.max(memory.cost_of(*floor).min(RETRY_COST));
            }
        }
        cost + memory.cost_of(attempt.subject())
    }

    /// The attempts that can be made from a step. Those with a ride that is near enough to catch come first.
    pub fn attempts_from(&self, step: Step, context: Context, terrain: &Terrain) -> Vec<Attempt> {
        let Some(action) = self.action_from(step, context, terrain) else { return Vec::new() };
        let is_near = |(_, top): &&(_, Bounds)| {
            (top.max.y - step.feet.y).abs() < STEP_HEIGHT
                && top.distance_to(step.feet) < DASH_DISTANCE
        };
        let rides = self.floors.iter().filter(is_near).map(|(id, _)| Some(*id));
        rides.chain([None]).map(|ride| Attempt { on: self.id, action, ride }).collect()
    }

    /// What to do from a step, or `None` if the point of interest is out of reach from there.
    fn action_from(
        &self,
        step: Step,
        Context { me, world }: Context,
        terrain: &Terrain,
    ) -> Option<Action> {
        let eye = step.feet + (me.eye() - me.feet);
        let leads_to = |scene: &Scene, point: Vec3, probe: Probe| {
            scene.ray(eye, point, probe).is_none_or(|hit| Some(hit.part) == self.part)
        };
        if !matches!(self.action, Action::Touch(_)) {
            let mark = self.space.centre();
            let is_in_sight = || leads_to(&terrain.scene, mark, Probe::Bullet);
            return (mark.distance(eye) < SHOT_RANGE && is_in_sight()).then_some(self.action);
        }
        // What is solid is walked into.
        let slack = if self.part.is_some() { SPACING } else { -0.05 };
        let body = me.standing.at(step.feet).grown(Vec3::new(slack, 0.0, slack));
        if !body.touches(self.space) {
            return None;
        }
        let inner = self.space.grown(-(self.space.size() / 2.0).min(Vec3::splat(SPACING / 2.0)));
        let point = step.feet.with_y(eye.y).max(inner.min).min(inner.max);
        (self.part.is_none() || leads_to(&world.scene(), point, Probe::Movement))
            .then_some(Action::Touch(point))
    }
}
