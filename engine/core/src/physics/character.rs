//! Moves an upright body through a scene. Rapier's character controller does the sliding; stairs
//! and the ground are judged here, because it counts a wall as ground and stalls on tall steps.

use std::f32::consts::SQRT_2;
use std::sync::LazyLock;

use glam::{Vec3, vec3};
use rapier3d::control::{CharacterLength, KinematicCharacterController};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::parry::shape::ConvexPolyhedron;
use rapier3d::prelude::*;
use serde::{Deserialize, Serialize};

use super::nearby::Nearby;
use super::{Probe, Scene};
use crate::Bounds;

/// The tallest step that can be walked up, in metres: Quake's 18 units.
pub const STEP_HEIGHT: f32 = 18.0 / 32.0;
/// The steepest ground that can be stood on.
pub const WALKABLE_SLOPE_DEGREES: f32 = 46.0;
/// The gap kept between a body and what it touches, in metres.
const SKIN: f32 = 0.01;
/// Ground this near, in metres, is being stood on.
const GROUND_REACH: f32 = 0.03;

/// The size of a standing body, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodySize {
    /// Half its width.
    pub radius: f32,
    /// From the feet to the top of the head.
    pub height: f32,
}

impl BodySize {
    /// The box round it when it stands at `feet`, just clear of the floor.
    pub fn at(self, feet: Vec3) -> Bounds {
        Bounds {
            min: feet + Vec3::new(-self.radius, SKIN, -self.radius),
            max: feet + Vec3::new(self.radius, self.height, self.radius),
        }
    }

    /// A prism of eight sides that fills that box. A box itself would not pass a turned doorway, and rapier's
    /// cylinder gives rough normals.
    pub(super) fn shape(self) -> ConvexPolyhedron {
        static UNIT: LazyLock<ConvexPolyhedron> = LazyLock::new(|| {
            let cube = Bounds { min: Vec3::NEG_ONE, max: Vec3::ONE };
            let cut = SQRT_2 - 1.0;
            let corners = cube
                .corners()
                .flat_map(|corner| [corner * vec3(cut, 1.0, 1.0), corner * vec3(1.0, 1.0, cut)]);
            ConvexPolyhedron::from_convex_hull(&Vec::from_iter(corners)).expect("a prism is convex")
        });
        let half = (self.at(Vec3::ZERO).size() / 2.0).max(Vec3::splat(SKIN));
        UNIT.clone().scaled(half).expect("no side is of zero length")
    }
}

/// The outcome of [`Scene::move_body`].
#[derive(Clone, Copy, Debug)]
pub struct Moved {
    /// Where the feet are now.
    pub feet: Vec3,
    /// The velocity in m/s, less what walls, floor and ceiling took.
    pub velocity: Vec3,
    /// The part of the scene that it stands on, if it does.
    pub ground: Option<usize>,
}

impl Scene<'_> {
    /// Moves a body for `seconds`, sliding along walls. One that starts `on_ground` and is not
    /// rising climbs steps and follows the floor down them.
    pub fn move_body(
        &self,
        size: BodySize,
        feet: Vec3,
        velocity: Vec3,
        on_ground: bool,
        seconds: f32,
    ) -> Moved {
        let reach = Vec3::splat(velocity.length() * seconds + STEP_HEIGHT + 0.1);
        let body = Body::new(self, size, size.at(feet).grown(reach));
        let feet = body.depenetrated(feet);
        let walking = on_ground && velocity.y <= 0.0;

        let mut moved = body.slide(feet, velocity, seconds);
        let lost_speed = (moved.velocity - velocity).with_y(0.0).length() > 0.01;
        if lost_speed && (walking || velocity.y <= 0.0 && body.has_floor_near(feet)) {
            let progress = |moved: &Moved| (moved.feet - feet).with_y(0.0).length();
            let stepped = body.step_up(feet, velocity, seconds);
            moved = stepped.filter(|stepped| progress(stepped) > progress(&moved)).unwrap_or(moved);
        }
        if velocity.y > 0.0 {
            return moved;
        }
        let drop = if walking { STEP_HEIGHT + GROUND_REACH } else { GROUND_REACH };
        let moved = body.land(moved, drop).unwrap_or(moved);
        // Where a lift is level with the floor, it is the lift that is stood on.
        let reach = Vec3::Y * (GROUND_REACH + SKIN);
        let under = |_| self.mover_on(moved.feet + reach, moved.feet - reach, Probe::Movement);
        let mover = moved.ground.filter(|part| *part == 0).and_then(under);
        Moved { ground: mover.map(|hit| hit.part).or(moved.ground), ..moved }
    }

    /// Where a body comes to rest if it is let down from `feet` by at most `depth` metres.
    pub fn floor_below(&self, size: BodySize, feet: Vec3, depth: f32) -> Option<Vec3> {
        let column = size.at(feet).union(size.at(feet - Vec3::Y * depth));
        let body = Body::new(self, size, column.grown(Vec3::splat(size.radius)));
        let feet = body.depenetrated(feet);
        body.sweep(feet, Vec3::NEG_Y, depth).map(|touch| feet - Vec3::Y * touch.distance)
    }
}

/// A body with the few brushes that it could touch, gathered so that rapier sees them as one set.
struct Body {
    size: BodySize,
    shape: ConvexPolyhedron,
    around: Nearby,
}

struct Touch {
    distance: f32,
    normal: Vec3,
    part: usize,
}

impl Body {
    fn new(scene: &Scene, size: BodySize, reach: Bounds) -> Self {
        Self { size, shape: size.shape(), around: Nearby::new(scene, reach) }
    }

    fn pose(&self, feet: Vec3) -> Pose {
        Pose::from_translation(self.size.at(feet).centre())
    }

    fn controller() -> KinematicCharacterController {
        KinematicCharacterController {
            // Less than the gap under the feet, so that level ground is never even touched.
            offset: CharacterLength::Absolute(SKIN * 0.75),
            autostep: None,
            snap_to_ground: None,
            max_slope_climb_angle: WALKABLE_SLOPE_DEGREES.to_radians(),
            // Its rule against slipping takes rounding on a level floor for a slope, and stalls.
            min_slope_slide_angle: -1.0,
            normal_nudge_factor: 1e-3,
            ..Default::default()
        }
    }

    /// Pushes the body out of anything it overlaps, which rapier does only for a move of zero.
    fn depenetrated(&self, feet: Vec3) -> Vec3 {
        if !self.around.overlaps(&self.shape, self.size.at(feet)) {
            return feet;
        }
        let (queries, pose) = (self.around.queries(), self.pose(feet));
        feet + Self::controller()
            .move_shape(0.0, &queries, &self.shape, &pose, Vec3::ZERO, |_| {})
            .translation
    }

    fn slide(&self, feet: Vec3, velocity: Vec3, seconds: f32) -> Moved {
        let mut remaining = velocity;
        let (queries, pose) = (self.around.queries(), self.pose(feet));
        let slid = Self::controller().move_shape(
            seconds,
            &queries,
            &self.shape,
            &pose,
            velocity * seconds,
            |touch| {
                let normal = touch.hit.normal1;
                if !is_walkable(normal) {
                    // A steep slope must not turn a run into a climb.
                    let climbs = normal.y > 0.0
                        && remaining.reject_from_normalized(normal).y > remaining.y.max(0.0);
                    let normal = if climbs { normal.with_y(0.0).normalize() } else { normal };
                    remaining -= normal * remaining.dot(normal).min(0.0);
                }
            },
        );
        Moved { feet: feet + slid.translation, velocity: remaining, ground: None }
    }

    /// The same move made a step higher, then set down again.
    fn step_up(&self, feet: Vec3, velocity: Vec3, seconds: f32) -> Option<Moved> {
        let wanted = STEP_HEIGHT + SKIN;
        let rise = self.sweep(feet, Vec3::Y, wanted).map_or(wanted, |ceiling| ceiling.distance);
        self.land(
            self.slide(feet + Vec3::Y * rise, velocity.with_y(0.0), seconds),
            rise + GROUND_REACH,
        )
    }

    fn has_floor_near(&self, feet: Vec3) -> bool {
        self.sweep(feet, Vec3::NEG_Y, STEP_HEIGHT).is_some_and(|floor| is_walkable(floor.normal))
    }

    fn land(&self, moved: Moved, depth: f32) -> Option<Moved> {
        let floor = self.sweep(moved.feet, Vec3::NEG_Y, depth).filter(|touch| {
            is_walkable(touch.normal) || self.is_wedged(moved.feet - Vec3::Y * touch.distance)
        })?;
        Some(Moved {
            feet: moved.feet - Vec3::Y * floor.distance,
            velocity: moved.velocity.with_y(0.0),
            ground: Some(floor.part),
        })
    }

    /// Whether it rests between slopes that are each too steep to stand on. That must count as
    /// ground, or there would be no jumping out.
    fn is_wedged(&self, feet: Vec3) -> bool {
        /// Metres that the body tries to slide down.
        const TEST_DROP: f32 = 0.2;
        self.slide(feet, Vec3::NEG_Y, TEST_DROP).feet.distance(feet) < TEST_DROP * 0.15
    }

    /// The first thing met on a vertical move, with the distance that leaves a skin's gap. It is
    /// cast with no gap, so that a wall alongside is not met at all.
    fn sweep(&self, feet: Vec3, direction: Vec3, distance: f32) -> Option<Touch> {
        let options = ShapeCastOptions {
            max_time_of_impact: distance + SKIN,
            target_distance: 0.0,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let queries = self.around.queries();
        let (handle, hit) =
            queries.cast_shape(&self.pose(feet), direction, &self.shape, options)?;
        Some(Touch {
            distance: hit.time_of_impact - SKIN / hit.normal1.y.abs().max(0.5),
            normal: hit.normal1,
            part: queries.colliders[handle].user_data as usize,
        })
    }
}

fn is_walkable(normal: Vec3) -> bool {
    normal.y >= libm::cosf(WALKABLE_SLOPE_DEGREES.to_radians())
}
