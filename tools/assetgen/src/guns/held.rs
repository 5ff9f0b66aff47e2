//! A gun as its holder sees it: rigged, in two hands, with its clips.

use glam::{Affine3A, Quat, Vec3, vec3};

use super::builder::{Detail, GunBuilder, MM, Part};
use super::contact::Obstacle;
use super::hand::{self, BONES, FIST, Hand, Hold, OPEN, Side};
use super::keyframes::{ClipBuilder, Grasp, placed};
use super::{Gun, clips, glove};
use crate::glb::{self, Animation, Joint};

/// The root, the three parts and the three markers come before the hands.
const FIRST_HAND_JOINT: usize = 7;
const FRAMES_PER_SECOND: f32 = 30.0;
/// The fewest frames in a clip, however brief it is.
const MIN_FRAMES: f32 = 10.0;

macro_rules! bone_names {
    ($side:literal: $($digit:literal)*) => {[
        concat!($side, "_forearm"),
        concat!($side, "_hand"),
        $(concat!($side, $digit, 1), concat!($side, $digit, 2), concat!($side, $digit, 3),)*
    ]};
}

const HAND_JOINTS: [[&str; BONES]; 2] = [
    bone_names!("right": "_index" "_middle" "_ring" "_little" "_thumb"),
    bone_names!("left": "_index" "_middle" "_ring" "_little" "_thumb"),
];

const ON_GRIP: Hold = Hold {
    knuckles: vec3(-29.0, -12.0, 8.0),
    along: vec3(-0.24, -0.1, 1.0),
    back: vec3(-1.0, 0.0, -0.24),
    thumb: [vec3(19.0, 27.0, -26.0), vec3(27.0, 33.0, 26.0)],
    curl: [[14.0, 74.0, 40.0], FIST[1], FIST[2], FIST[3]],
};

/// The left hand as a grenade leaves it.
const THROWING: Hold = Hold {
    knuckles: vec3(290.0, 170.0, 60.0),
    along: vec3(-0.2, 0.75, 0.65),
    back: vec3(0.35, 0.65, -0.7),
    thumb: [vec3(232.0, 125.0, 40.0), vec3(200.0, 145.0, 75.0)],
    curl: OPEN,
};

struct Rig<'a> {
    gun: &'a Gun,
    right: Hand,
    /// In the order of [`Grasp`].
    left: [Hand; 4],
}

pub fn model(gun: &Gun) -> Vec<u8> {
    let mut builder = GunBuilder::new(Detail::Near);
    (gun.shape)(&mut builder);
    (gun.trim)(builder.on(Part::Body));
    let mesh = &mut builder.mesh;

    let bare = Obstacle::new(mesh);
    let right = Hand::new(Side::Right, ON_GRIP, &bare);
    glove::dress(mesh, &right, Side::Right, FIRST_HAND_JOINT);
    // On a pistol the left hand closes round the right.
    let left = [
        (gun.support, &Obstacle::new(mesh)),
        (gun.on_magazine, &bare),
        (gun.on_bolt, &bare),
        (THROWING, &Obstacle::default()),
    ]
    .map(|(hold, obstacle)| Hand::new(Side::Left, hold, obstacle));
    glove::dress(mesh, &left[0], Side::Left, FIRST_HAND_JOINT + BONES);

    let rig = Rig { gun, right, left };
    let clips: Vec<_> = clips::all(gun.action).iter().map(|clip| rig.record(clip)).collect();
    glb::write(mesh, &rig.joints(), &clips)
}

impl Rig<'_> {
    fn joints(&self) -> Vec<Joint> {
        let body = Some(Part::Body as usize);
        let parts = ["magazine", "bolt", "muzzle", "sight", "port"].map(|name| (name, body));
        let hands = HAND_JOINTS.iter().zip([0, BONES]).flat_map(|(names, first)| {
            let parent = move |bone| {
                hand::parent(bone).map_or(0, |parent| FIRST_HAND_JOINT + first + parent)
            };
            names.iter().enumerate().map(move |(bone, name)| (*name, Some(parent(bone))))
        });
        let tree = [("root", None), ("gun", Some(0))].into_iter().chain(parts).chain(hands);
        let joint = |((name, parent), frame): (_, Affine3A)| Joint {
            name,
            parent,
            at: Vec3::from(frame.translation) * MM,
        };
        tree.zip(self.pose(&ClipBuilder::STILL, 0.0)).map(joint).collect()
    }

    /// The frame of every joint, `share` of the way through a clip.
    fn pose(&self, clip: &ClipBuilder, share: f32) -> Vec<Affine3A> {
        let Gun { muzzle, sight, port, stroke, .. } = *self.gun;
        let body = clip.body_at(share);
        let magazine = body * clip.magazine_at(share, self.gun);
        let bolt = body * Affine3A::from_translation(Vec3::NEG_Z * stroke * clip.bolt_at(share));
        let left = clip.left_at(share, |grasp| {
            let [support, on_magazine, on_bolt, throwing] = self.left;
            match grasp {
                Grasp::Support => support.moved(body),
                Grasp::Magazine => on_magazine.moved(magazine),
                Grasp::Bolt => on_bolt.moved(bolt),
                Grasp::Air(place) => throwing.moved(placed(place, THROWING.knuckles)),
            }
        });
        let left = left.bones();
        let in_sleeve = left[0] * Affine3A::from_translation(Vec3::NEG_Z * 40.0 - self.gun.well);
        let magazine = if clip.is_magazine_hidden(share) { in_sleeve } else { magazine };
        let magazine = magazine * Affine3A::from_translation(self.gun.well);
        let markers = [muzzle, sight, port].map(|marker| body * Affine3A::from_translation(marker));
        let gun = [Affine3A::IDENTITY, body, magazine, bolt];
        [&gun[..], &markers, &self.right.moved(body).bones(), &left].concat()
    }

    fn record(&self, clip: &ClipBuilder) -> Animation {
        let joints = self.joints();
        let rest = self.pose(&ClipBuilder::STILL, 0.0);
        let count = (clip.seconds * FRAMES_PER_SECOND).max(MIN_FRAMES).round();
        let frame = |index: u16| -> Vec<(Vec3, Quat)> {
            let posed = self.pose(clip, f32::from(index) / count);
            // No joint is turned at rest, so each has only its turn since then.
            let turn = |joint: usize| Quat::from_affine3a(&(posed[joint] * rest[joint].inverse()));
            let local = |(index, joint): (usize, &Joint)| {
                let parent = joint.parent.unwrap_or(index);
                let offset = Vec3::from(posed[index].translation - posed[parent].translation);
                let back = turn(parent).inverse();
                (back * offset * MM, (back * turn(index)).normalize())
            };
            joints.iter().enumerate().map(local).collect()
        };
        let frames: Vec<_> = (0..=count as u16).map(frame).collect();
        let moves = |&joint: &usize| {
            let at_rest = glb::rest_offset(&joints, joint);
            let mut places = frames.iter().map(|frame| frame[joint]);
            places.any(|(at, turn)| at.distance(at_rest) > 1e-5 || turn.xyz().length() > 1e-3)
        };
        let joints = (0..joints.len()).filter(moves).collect();
        Animation { name: clip.name, seconds: clip.seconds, joints, frames }
    }
}
