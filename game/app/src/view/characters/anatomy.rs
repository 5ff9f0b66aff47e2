//! What a body's model has to offer, found once by the names of its nodes.

use ai::{Mood, NpcAnimationConfig, NpcDefinition};
use engine_core::animation::{Pose, Posing};
use engine_core::humanoid;
use engine_core::model::Model;
use game_sim::Character;
use glam::{Mat4, Quat, Vec3, Vec4};

use super::gait::Database;
use super::ragdoll::Hulls;

/// A node whose name ends like this is shown only in that mood.
const SIGNS: [(&str, Mood); 3] =
    [("_calm", Mood::Calm), ("_suspicious", Mood::Suspicious), ("_fighting", Mood::Fighting)];

/// A person's, in metres.
const LEG_LENGTH: f32 = 0.82;
/// The top of a crouched body is at most this share of its height.
const CROUCHED: f32 = 0.7;

pub struct Anatomy {
    pub weapon: Option<usize>,
    pub holster: Option<usize>,
    /// The `muzzle` node. A model that has one has its own gun.
    pub muzzle: Option<usize>,
    pub signs: Vec<(usize, Mood)>,
    pub rig: Option<Rig>,
    /// In another game's model: the joint that holds the weapon, with the grip's place in it; and the one that turns to aim.
    pub hand: Option<(usize, Vec3)>,
    pub spine: Option<usize>,
    /// The top of that hand's arm, if no clip raises the weapon.
    pub shoulder: Option<usize>,
    /// How far its middle is off the ground when it lies on its side, if no clip lays it down.
    pub flank: Option<f32>,
    /// The meshes that its own hands hold, which make way for a gun.
    pub held: Vec<usize>,
    /// The share of its height that it must lose, besides what its clips do, to be as low as a crouch.
    pub squash: f32,
    /// What it is drawn at.
    pub scale: f32,
    pub database: Database,
}

/// Our skeleton, which any humanoid has been given. A model that lacks any of it only plays its clips. Pairs have the left first.
pub struct Rig {
    pub hips: usize,
    pub spine: usize,
    /// These two are turned to where it looks.
    pub neck: usize,
    pub aim: usize,
    /// Where the clips want each hand, and where they take a gun's foregrip to be.
    pub wrists: [usize; 2],
    pub foregrip: usize,
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
    pub toes: [usize; 2],
    /// Of a toe's joint, when the foot is planted.
    pub toe_height: f32,
    /// The length of its legs, as a share of a person's.
    pub stature: f32,
    /// How its raised gun is turned from `aim`.
    pub cant: Quat,
    pub hulls: Hulls,
}

#[derive(Clone, Copy)]
pub struct Limb {
    pub joints: [usize; 3],
    /// When all but straight, in the model's units.
    pub length: f32,
}

/// Shrinks a node, and what it carries, out of sight.
pub const HIDDEN: Mat4 = Mat4::from_diagonal(Vec4::new(1e-4, 1e-4, 1e-4, 1.0));

impl Anatomy {
    /// Puts out the lights of every mood but one.
    pub fn hide_signs(&self, mood: Option<Mood>, nodes: &mut [Mat4]) {
        for (node, _) in self.signs.iter().filter(|(_, sign)| Some(*sign) != mood) {
            nodes[*node] *= HIDDEN;
        }
    }

    pub fn new(character: &Character, stats: &NpcDefinition) -> Self {
        let Character { model, hand, spine, clips, scale, .. } = character;
        let sign = |(node, name): (usize, &String)| {
            SIGNS.iter().find(|(ending, _)| name.ends_with(ending)).map(|sign| (node, sign.1))
        };
        let rig = Rig::of(model, clips);
        let lacks = |clip: &str| rig.is_none() && model.clip(clip).is_none();
        let held = if rig.is_some() { model.held_meshes() } else { Vec::new() };
        Self {
            weapon: model.node("weapon"),
            holster: model.node("holster"),
            muzzle: model.node("muzzle"),
            signs: model.nodes.iter().map(|node| &node.name).enumerate().filter_map(sign).collect(),
            hand: hand.map(|joint| (joint, grip(model, joint))),
            spine: *spine,
            shoulder: hand
                .filter(|_| lacks(&clips.weapon_ready))
                .and_then(|joint| shoulder(model, joint)),
            flank: lacks(&clips.death).then(|| flank(model)),
            squash: squash(model, clips, &held),
            held,
            scale: *scale,
            database: Database::new(character, stats, rig.as_ref().map(|rig| rig.toes)),
            rig,
        }
    }
}

/// The pose at the start of a clip, if it has one of that name.
fn first_pose(model: &Model, clip: &str) -> Pose {
    let mut pose = model.rest_pose();
    if let Some(clip) = model.clip(clip) {
        pose.blend(clip, 0.0, 1.0);
    }
    pose
}

fn squash(model: &Model, clips: &NpcAnimationConfig, held: &[usize]) -> f32 {
    let top = |clip: &str| {
        let points = model.points(&first_pose(model, clip)).into_iter();
        let solid =
            points.filter(|(node, _)| !held.contains(node) && model.nodes[*node].name != "aerial");
        solid.map(|(_, point)| point.y).fold(f32::EPSILON, f32::max)
    };
    (1.0 - CROUCHED * top(&clips.idle) / top(&clips.crouch_idle)).clamp(0.0, 1.0 - CROUCHED)
}

fn shoulder(model: &Model, hand: usize) -> Option<usize> {
    let is_arm = |node: &usize| {
        model.nodes[*node].name.to_lowercase().replace("armature", "").contains("arm")
    };
    model.ancestry(hand).filter(is_arm).last()
}

/// How far a model's middle is off the ground when it lies on its side. It takes the median, so that
/// outstretched arms do not prop it up.
fn flank(model: &Model) -> f32 {
    let mut widths =
        Vec::from_iter(model.points(&model.rest_pose()).iter().map(|(_, point)| point.x.abs()));
    widths.sort_by(f32::total_cmp);
    widths.get(widths.len() / 2).copied().unwrap_or_default()
}

/// Among the vertices that a joint moves, toward the far end: a whole arm may have only its shoulder.
fn grip(model: &Model, hand: usize) -> Vec3 {
    let mut rest = model.rest_pose();
    let mut points = Vec::from_iter(
        model.points(&rest).into_iter().filter(|point| point.0 == hand).map(|(_, point)| point),
    );
    let joint = Posing::new(model, &mut rest).get(hand);
    points.sort_by(|a, b| b.distance(joint.translation).total_cmp(&a.distance(joint.translation)));
    let far = &points[..points.len().div_ceil(2)];
    Some(joint.local_point(far.iter().sum::<Vec3>() / far.len() as f32))
        .filter(|centre| centre.is_finite())
        .unwrap_or_default()
}

impl Rig {
    fn of(model: &Model, clips: &NpcAnimationConfig) -> Option<Self> {
        if !humanoid::has_skeleton(model) {
            return None;
        }
        let mut ready = first_pose(model, &clips.weapon_ready);
        let ready = Posing::new(model, &mut ready);
        let aim = model.node("aim")?;
        let cant = model
            .node("weapon")
            .map(|gun| ready.get(aim).rotation.inverse() * ready.get(gun).rotation);
        let mut rest = model.rest_pose();
        let rest = Posing::new(model, &mut rest);
        let pair = |name: &str| {
            Some([model.node(&format!("{name}.l"))?, model.node(&format!("{name}.r"))?])
        };
        let limbs = |[root, middle, end]: [&str; 3]| {
            let pairs = [pair(root)?, pair(middle)?, pair(end)?];
            Some([0, 1].map(|side| {
                let joints = pairs.map(|pair| pair[side]);
                let [a, b, c]: [Vec3; 3] = joints.map(|joint| rest.get(joint).translation);
                Limb { joints, length: (a.distance(b) + b.distance(c)) * 0.985 }
            }))
        };
        let toes = pair("toe")?;
        let legs = limbs(["thigh", "shin", "foot"])?;
        Some(Self {
            hips: model.node("hips")?,
            neck: model.node("neck")?,
            spine: model.node("spine")?,
            aim,
            cant: cant.unwrap_or_default(),
            wrists: pair("wrist")?,
            foregrip: model.node("foregrip")?,
            arms: limbs(["upper_arm", "forearm", "hand"])?,
            legs,
            stature: legs[0].length / LEG_LENGTH,
            toes,
            toe_height: rest.get(toes[0]).translation.y,
            hulls: Hulls::of(model)?,
        })
    }
}

/// What one body is made of.
#[derive(Clone, Copy)]
pub struct Puppet<'a> {
    pub model: &'a Model,
    pub anatomy: &'a Anatomy,
    /// The names of its clips, which are not always those of its archetype.
    pub names: &'a NpcAnimationConfig,
    /// The model of the weapon that it is seen with.
    pub gun: Option<&'a Model>,
}

impl<'a> Puppet<'a> {
    pub fn rig(self) -> Option<&'a Rig> {
        self.anatomy.rig.as_ref()
    }

    /// The index of the clip with this name.
    pub fn clip(self, name: &str) -> Option<usize> {
        self.model.clips.iter().position(|clip| clip.name() == name)
    }

    /// Lays a clip over `pose`, at a share of its length.
    pub fn blend(self, pose: &mut Pose, clip: Option<usize>, share: f32, weight: f32) {
        if weight > 0.0
            && let Some(index) = clip
        {
            let clip = &self.model.clips[index];
            pose.blend(clip, share * clip.duration(), weight);
        }
    }
}
