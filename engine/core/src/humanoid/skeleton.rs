//! Our skeleton. At rest it faces +Z with its limbs hanging straight down, and no joint of its body is rotated.

use crate::model::Model;

/// The height of a conformed model, in its own units.
pub const HEIGHT: f32 = 1.72;

pub const HIPS: usize = 0;
pub const SPINE: usize = 1;
pub const CHEST: usize = 2;
pub const NECK: usize = 3;
pub const HEAD: usize = 4;
/// The first joint of each limb, the left first.
pub const ARMS: [usize; 2] = [5, 8];
pub const LEGS: [usize; 2] = [11, 15];
/// The joints from here on move no vertices. They say where the hands and the gun belong.
pub const AIM: usize = 19;
pub const WEAPON: usize = 20;
pub const WRISTS: [usize; 2] = [21, 22];
pub const HOLSTER: usize = 23;
pub const FOREGRIP: usize = 24;

/// Each joint's name and parent.
pub const JOINTS: [(&str, Option<usize>); 25] = [
    ("hips", None),
    ("spine", Some(HIPS)),
    ("chest", Some(SPINE)),
    ("neck", Some(CHEST)),
    ("head", Some(NECK)),
    ("upper_arm.l", Some(CHEST)),
    ("forearm.l", Some(5)),
    ("hand.l", Some(6)),
    ("upper_arm.r", Some(CHEST)),
    ("forearm.r", Some(8)),
    ("hand.r", Some(9)),
    ("thigh.l", Some(HIPS)),
    ("shin.l", Some(11)),
    ("foot.l", Some(12)),
    ("toe.l", Some(13)),
    ("thigh.r", Some(HIPS)),
    ("shin.r", Some(15)),
    ("foot.r", Some(16)),
    ("toe.r", Some(17)),
    ("aim", Some(CHEST)),
    ("weapon", Some(AIM)),
    ("wrist.l", Some(AIM)),
    ("wrist.r", Some(WEAPON)),
    ("holster", Some(CHEST)),
    ("foregrip", Some(WEAPON)),
];

/// The node of each joint. A model may do without `weapon` and `holster`.
pub fn nodes(model: &Model) -> [Option<usize>; 25] {
    JOINTS.map(|(name, _)| model.node(name))
}

/// Whether a model has our skeleton, as it was made or by [`conform`](super::conform).
pub fn has_skeleton(model: &Model) -> bool {
    let mut joints = nodes(model).into_iter().enumerate();
    joints.all(|(joint, node)| node.is_some() || joint == WEAPON || joint == HOLSTER)
}
