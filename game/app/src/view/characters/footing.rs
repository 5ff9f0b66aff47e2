//! Keeps a foot where it was put down, on the ground that is really there, and takes a step when
//! the body has turned or drifted away from it.

use std::f32::consts::PI;

use engine_core::animation::{Posing, Transform};
use engine_core::physics::{Probe, STEP_HEIGHT, Scene};
use game_sim::TICK;
use glam::{Quat, Vec3};

use super::anatomy::Rig;
use super::course::Course;
use super::fade::ramp;
use super::gait::PLANTED;
use crate::view::{ease, turn_between};

/// The seconds that a foot takes over a step of its own.
const STEP_DURATION: f32 = 0.2;
/// The height of such a step, in metres.
const STEP_LIFT: f32 = 0.07;
/// A foot this many metres from where the clips want it takes one, if the body is still, and if not.
const STEP_THRESHOLD: [f32; 2] = [0.06, 0.35];
/// A planted foot is dragged once it is this many metres from where the clips want it.
const MAX_STRAY: f32 = 0.6;
/// A planted foot pivots once it is twisted by this many radians.
const MAX_TWIST: f32 = 0.8;
/// How briskly a lifted foot goes back to where the clips want it, in radians a second.
const SPRING: f32 = 14.0;
/// Metres that the hips may sink to let a foot reach lower ground, if the body is still, and if not.
const SINK: [f32; 2] = [0.16, 0.3];
/// Metres from the ball of a foot to its tip and to its heel.
const SOLE: [f32; 2] = [0.07, -0.19];

/// One foot passes the other at least this many metres to its own side, within that many ahead and behind.
const CLEARANCE: [f32; 2] = [0.21, 0.17];
/// Further off it may cross over, by this many metres for each.
const CROSSING: f32 = 0.33;
/// A leg straightens more and more slowly over this last share of its length, and that much more if it is lifted.
const GIVE: [f32; 2] = [0.03, 0.14];
/// The share of the way onto its toes that a foot may go in a tick.
const MAX_TIPTOE: f32 = 0.2;

/// The body that the feet are under.
pub struct Standing<'a> {
    /// From the model to the world.
    pub placement: Transform,
    /// The height of its real feet, and `None` if it is in the air.
    pub ground: Option<f32>,
    pub scene: &'a Scene<'a>,
    pub velocity: Vec3,
    /// How far a lift or a train has carried it in this tick.
    pub carried: Vec3,
    pub is_still: bool,
    pub is_turning: bool,
    /// From 1 down to 0, as a clip that places the feet itself takes over.
    pub weight: f32,
    /// What lengths that suit a person are multiplied by.
    pub stature: f32,
}

#[derive(Default)]
pub struct Footing {
    feet: Option<[Foot; 2]>,
    /// In metres.
    sink: f32,
    /// How far each foot is on tiptoe, from 0 to 1.
    tiptoes: [f32; 2],
    ankles: [Course; 2],
    knees: [Course; 2],
}

/// In the world.
#[derive(Clone, Copy)]
struct Foot {
    /// The ground under its ball, and the ground that that is easing toward.
    ground: Slope,
    floor: Slope,
    yaw: f32,
    /// How far it is from where the clips want it, and turned from there.
    stray: Vec3,
    twist: f32,
    /// How fast `stray` is changing, in m/s.
    drift: Vec3,
    lift: f32,
    is_planted: bool,
    /// From 0 to 1 through a step of its own.
    step: Option<f32>,
}

#[derive(Clone, Copy)]
struct Slope {
    point: Vec3,
    normal: Vec3,
}

impl Footing {
    /// Bends the legs of a pose whose clips have the toes at `toes`.
    pub fn advance(&mut self, rig: &Rig, posing: &mut Posing, toes: [Vec3; 2], body: &Standing) {
        let wanted = [0, 1].map(|side| {
            let across = body.placement.rotation * posing.get(rig.toes[side]).rotation * Vec3::X;
            (body.placement.point(toes[side].with_y(0.0)), (-across.z).atan2(across.x))
        });
        let feet =
            self.feet.get_or_insert_with(|| wanted.map(|(at, yaw)| Foot::new(at, yaw, body)));
        for side in 0..2 {
            feet[side].advance(wanted[side], toes[side].y, body);
        }
        let worst = usize::from(feet[1].displacement() > feet[0].displacement());
        let can_step = feet[worst].is_planted && feet[1 - worst].step.is_none();
        let is_tangled =
            keep_apart(feet, body.placement.rotation * posing.get(rig.hips).rotation, body);
        let threshold = STEP_THRESHOLD[usize::from(!body.is_still && !is_tangled)] * body.stature;
        if can_step && feet[worst].displacement() > threshold {
            feet[worst].step = Some(0.0);
        }

        let feet = *feet;
        let scale = body.placement.scale.y;
        let mut ankles = [0, 1].map(|side| feet[side].ankle(rig, side, posing, body));
        let overreach = |posing: &Posing, side: usize, ankle: Vec3| {
            let leg = rig.legs[side];
            let line = posing.get(leg.joints[0]).translation - ankle;
            line.y
                - (leg.length.powi(2) - line.with_y(0.0).length_squared())
                    .max(0.15 * leg.length.powi(2))
                    .sqrt()
        };
        let lower = [0, 1].map(|side| {
            let below = (body.placement.translation.y - feet[side].ground.point.y) / scale;
            overreach(posing, side, ankles[side].0.translation).min(below + 0.02)
        });
        let sink =
            lower[0].max(lower[1]).clamp(0.0, SINK[usize::from(!body.is_still)] * body.stature);
        self.sink = ease(self.sink, sink, if sink > self.sink { 0.04 } else { 0.12 });
        let hips = posing.get(rig.hips).translation;
        posing.move_to(rig.hips, hips - Vec3::Y * self.sink * body.weight);

        for (side, (ankle, ball)) in ankles.iter_mut().enumerate() {
            // What is still out of reach is made up on tiptoe.
            let tiptoe = ramp(0.0, 0.14 * body.stature, overreach(posing, side, ankle.translation))
                * body.weight;
            self.tiptoes[side] += (tiptoe - self.tiptoes[side]).clamp(-MAX_TIPTOE, MAX_TIPTOE);
            let tiptoe = self.tiptoes[side];
            let tip = Quat::from_axis_angle(ankle.rotation * Vec3::X, tiptoe * 0.9);
            let goal =
                Transform::new(*ball + tip * (ankle.translation - *ball), tip * ankle.rotation);
            let [thigh, shin, foot] = rig.legs[side].joints;
            let mut goal = posing.get(foot).lerp(goal, body.weight);
            // A knee would snap as it locked straight.
            let hip = posing.get(thigh).translation;
            let (way, distance) = (goal.translation - hip).normalize_and_length();
            let length = rig.legs[side].length;
            let give = length * (GIVE[0] + GIVE[1] * ramp(0.0, 0.05, feet[side].lift));
            let eased = length - give * ((length - give - distance) / give).exp();
            goal.translation = hip + way * if distance > length - give { eased } else { distance };
            goal.translation = self.ankles[side].smoothed(goal.translation, body);
            goal.translation = hip + (goal.translation - hip).clamp_length_max(length);
            self.ankles[side].note(goal.translation, body);
            posing.turn_by(thigh, Quat::from_rotation_y(feet[side].twist * 0.6 * body.weight));
            // A blend may have left the knee straight, or bent the wrong way.
            let upper = posing.get(thigh).rotation;
            let lower = upper.inverse() * posing.get(shin).rotation * Vec3::NEG_Y;
            posing
                .turn_to(shin, upper * Quat::from_rotation_x((-lower.z).atan2(-lower.y).max(0.2)));
            posing.reach(rig.legs[side].joints, goal);
            self.turn_knee_out(rig, side, posing, body);
            posing.turn_by(rig.toes[side], tip.inverse());
        }
    }

    /// Swivels a knee that points at the other leg, as it would over a foot that the body has turned on.
    fn turn_knee_out(&mut self, rig: &Rig, side: usize, posing: &mut Posing, body: &Standing) {
        let joints = rig.legs[side].joints;
        let [hip, knee, ankle] = joints.map(|joint| posing.get(joint));
        let axis = (hip.translation - ankle.translation).normalize_or(Vec3::Y);
        let about = |from: Vec3, to: Vec3| {
            from.cross(to).dot(axis).atan2(from.reject_from_normalized(axis).dot(to))
        };
        let outward = if side == 0 { 1.0 } else { -1.0 };
        let inward =
            about(hip.rotation * Vec3::X, posing.get(rig.hips).rotation * Vec3::X) * outward;
        let thigh = knee.translation - hip.translation;
        let wanted = Quat::from_axis_angle(axis, inward.max(0.0) * outward) * thigh;
        let smooth = self.knees[side].smoothed(hip.translation + wanted, body) - hip.translation;
        posing.turn_by(joints[0], Quat::from_axis_angle(axis, about(thigh, smooth) * body.weight));
        // A knee that is nearly straight moves far for a small move of the ankle, so there the ankle gives way.
        for (bone, goal) in [(0, hip.translation + smooth), (1, ankle.translation)] {
            let [root, end] = [bone, bone + 1].map(|joint| posing.get(joints[joint]).translation);
            let [from, to] =
                [end, end.lerp(goal, body.weight)].map(|point| (point - root).normalize_or(axis));
            posing.turn_by(joints[bone], Quat::from_rotation_arc(from, to));
        }
        posing.turn_to(joints[2], ankle.rotation);
        self.knees[side].note(posing.get(joints[1]).translation, body);
    }
}

/// Swings a lifted foot round the other leg, and not through it. Returns whether they are too near each other's side.
fn keep_apart(feet: &mut [Foot; 2], hips: Quat, body: &Standing) -> bool {
    let left = (hips * Vec3::X).with_y(0.0).normalize_or_zero();
    // The ankles, more or less.
    let [one, other] = feet.map(|foot| {
        foot.ground.point + Quat::from_rotation_y(foot.yaw) * Vec3::Z * SOLE[1] / 2.0 * body.stature
    });
    let gap = one - other;
    let [aside, along] = CLEARANCE.map(|metres| metres * body.stature * body.placement.scale.x);
    let ahead = left.cross(Vec3::Y) * gap.dot(left.cross(Vec3::Y)).signum();
    // The feet are kept out of a wedge that opens toward the wrong side. This is the shortest way out of it.
    let out = left
        .lerp((left + ahead * CROSSING).normalize(), ramp(0.0, along, gap.dot(ahead)))
        .normalize_or(left);
    let lack = aside - CROSSING * (gap.dot(ahead) - along).max(0.0) - gap.dot(left);
    let lack = lack / CROSSING.hypot(1.0);
    let lifted = feet.each_ref().map(|foot| {
        f32::from(!foot.is_planted && foot.lift > 2.0 * PLANTED * f32::from(body.is_still))
    });
    for (side, (foot, way)) in feet.iter_mut().zip([out, -out]).enumerate() {
        let swerve = way * lack.max(0.0) * lifted[side] / (lifted[0] + lifted[1]).max(1.0);
        foot.stray += swerve;
        foot.ground.point += swerve;
    }
    lack > 0.0
}

impl Foot {
    fn new(at: Vec3, yaw: f32, body: &Standing) -> Self {
        let floor = floor_under(at, yaw, Vec3::ZERO, body);

        Self {
            ground: floor,
            floor,
            yaw,
            stray: Vec3::ZERO,
            twist: 0.0,
            drift: Vec3::ZERO,
            lift: 0.0,
            is_planted: false,
            step: None,
        }
    }

    fn advance(&mut self, (wanted, yaw): (Vec3, f32), mut lift: f32, body: &Standing) {
        self.ground.point += body.carried;
        self.floor.point += body.carried;
        let is_down = lift < PLANTED && body.ground.is_some() && body.weight == 1.0;
        if self.step.is_some() || self.is_planted && is_down {
            let before = self.stray;
            self.stray =
                (self.ground.point - wanted).with_y(0.0).clamp_length_max(MAX_STRAY * body.stature);
            self.twist = turn_between(yaw, self.yaw).clamp(-MAX_TWIST, MAX_TWIST);
            lift = lift.max(self.take_step() * body.stature);
            self.drift = (self.stray - before) / TICK;
        } else {
            // A damped spring, so that the foot leaves the ground at the speed that it had there.
            self.drift -= (self.stray * SPRING + self.drift * 2.0) * SPRING * TICK;
            self.stray += self.drift * TICK;
            self.twist = ease(self.twist, 0.0, 0.08);
        }
        self.yaw = yaw + self.twist;
        self.lift = lift;

        let at = wanted + self.stray;
        let was_planted = self.is_planted;
        self.is_planted = is_down && self.step.is_none();
        if !(was_planted
            && self.is_planted
            && at.with_y(0.0).distance(self.floor.point.with_y(0.0)) < 0.01)
        {
            // A foot in the air rises for a stair before it gets there.
            let ahead = body.velocity * 0.12 * ramp(0.0, 0.06, lift);
            self.floor = floor_under(at, self.yaw, ahead.clamp_length_max(0.3), body);
        }
        self.ground = Slope {
            point: ease(self.ground.under(at), self.floor.under(at), 0.03),
            normal: ease(self.ground.normal, self.floor.normal, 0.05).normalize(),
        };
    }

    /// Goes on with a step of its own, if it is taking one, and returns how high that lifts it.
    fn take_step(&mut self) -> f32 {
        let Some(before) = self.step else { return 0.0 };
        let now = (before + TICK / STEP_DURATION).min(1.0);
        let left = ramp(1.0, 0.0, now) / ramp(1.0, 0.0, before);
        self.stray *= left;
        self.twist *= left;
        self.step = Some(now).filter(|progress| *progress < 0.999);
        STEP_LIFT * (now * PI).sin()
    }

    /// In metres, counting a twist as the way that the heel is out.
    fn displacement(&self) -> f32 {
        self.stray.length().max(self.twist.abs() * -SOLE[1])
    }

    /// Where its ankle and its ball belong, in the model's space.
    fn ankle(&self, rig: &Rig, side: usize, posing: &Posing, body: &Standing) -> (Transform, Vec3) {
        let [ankle, toe] =
            [rig.legs[side].joints[2], rig.toes[side]].map(|joint| posing.get(joint));
        let up = body.placement.rotation.inverse() * self.ground.normal;
        let turn = Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(self.twist);
        let ball = body.placement.local_point(self.ground.point)
            + Vec3::Y * (self.lift.max(0.0) + rig.toe_height);
        let place = ball + turn * (ankle.translation - toe.translation);
        (Transform::new(place, turn * ankle.rotation), ball)
    }
}

impl Slope {
    /// The point on it that is straight above or below `at`.
    fn under(self, at: Vec3) -> Vec3 {
        at - Vec3::Y * (at - self.point).dot(self.normal) / self.normal.y
    }
}

/// The highest ground under the sole of a foot, or `ahead` of it. Where there is none within a step,
/// as over a ledge, the foot keeps level with the body.
fn floor_under(ball: Vec3, yaw: f32, ahead: Vec3, body: &Standing) -> Slope {
    let along = Quat::from_rotation_y(yaw) * Vec3::Z * body.placement.scale.z * body.stature;
    let probe = |offset: Vec3| {
        let at = (ball + offset).with_y(body.ground?);
        let reach = Vec3::Y * STEP_HEIGHT;
        let hit = body.scene.ray(at + reach, at - reach, Probe::Movement)?;
        let slope = Slope { point: hit.point, normal: hit.normal };
        (hit.distance > 0.0 && hit.normal.y > 0.6)
            .then(|| Slope { point: slope.under(ball), ..slope })
    };
    let [tip, heel] = SOLE.map(|reach| along * reach);
    let found = [tip, heel, tip + ahead].into_iter().filter_map(probe);
    let level = ball.with_y(body.ground.unwrap_or(body.placement.translation.y));
    found
        .max_by(|a, b| a.point.y.total_cmp(&b.point.y))
        .unwrap_or(Slope { point: level, normal: Vec3::Y })
}
