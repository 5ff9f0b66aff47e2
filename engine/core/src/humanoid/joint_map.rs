//! Telling which of a model's joints is which, by their names or else by their places.

use glam::{Mat4, Vec3};

use super::skeleton::{AIM, ARMS, CHEST, HEAD, HIPS, JOINTS, LEGS, NECK, SPINE};
use crate::model::Model;
use crate::text::words;

/// What each joint of a limb may be called, the likeliest first. A plain `arm` or `leg` is the next one along.
const ARM: [&[&str]; 3] = [
    &["upperarm", "uparm", "arm", "shoulder"],
    &["forearm", "lowerarm", "lowarm", "elbow", "arm"],
    &["wrist", "hand", "arm"],
];
const LEG: [&[&str]; 4] = [
    &["thigh", "upperleg", "upleg", "leg", "hip"],
    &["shin", "calf", "lowerleg", "lowleg", "knee", "leg"],
    &["ankle", "foot", "leg"],
    &["toe", "toes", "ball", "foot", "leg"],
];
const SIDES: [[&str; 2]; 2] = [["l", "left"], ["r", "right"]];
/// These belong to the word after them.
const PREFIXES: [&str; 5] = ["up", "upper", "fore", "low", "lower"];
/// A joint with one of these words is no part of the body's frame.
const HELPERS: &str = "ik fk pole target twist roll control ctrl tweak mch end nub heel thumb index middle ring pinky \
                       little finger";
const TORSO: [&str; 6] = ["spine", "abdomen", "torso", "chest", "waist", "body"];
/// A body stands upright if the cosine between its torso and its legs is at least this.
const UPRIGHT: f32 = 0.7;

/// The node of a model for each joint of our skeleton's body. It may have none for a knee, say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct JointMap(pub(super) [Option<usize>; AIM]);

/// A node that may be a joint of the body.
struct Candidate {
    node: usize,
    words: Vec<String>,
    at: Vec3,
}

impl Candidate {
    fn is(&self, names: &[&str]) -> bool {
        self.words.iter().any(|word| names.contains(&word.as_str()))
    }
}

impl JointMap {
    /// The names of our joints, which [`find`](Self::find) takes corrections by.
    pub fn names() -> impl Iterator<Item = &'static str> {
        JOINTS[..AIM].iter().map(|(name, _)| *name)
    }

    /// `None` unless the model stands on two legs and has two arms. Each correction gives the node, or none, for one
    /// of our joints.
    pub fn find(model: &Model, corrections: &[(&str, Option<usize>)]) -> Option<Self> {
        let placed = model.place(&model.rest_pose(), Mat4::IDENTITY);
        let places = Vec::from_iter(placed.iter().map(|place| place.w_axis.truncate()));
        let candidates = candidates(model, &places);
        let complete = |map: Self| {
            let mut map = map.corrected(corrections);
            map.find_torso(model, &candidates, &places)?;
            Some(map.corrected(corrections))
                .filter(|map| map.0[HIPS].is_some() && map.axes(&places).is_some())
        };
        complete(Self::by_names(&candidates))
            .or_else(|| complete(Self::by_places(model, &candidates, &places)?))
    }

    /// Each of our joints that the model has, with its node.
    pub fn pairs(&self) -> impl Iterator<Item = (&'static str, usize)> {
        Self::names().zip(self.0).filter_map(|(name, node)| Some((name, node?)))
    }

    fn corrected(mut self, corrections: &[(&str, Option<usize>)]) -> Self {
        for (name, node) in corrections {
            if let Some(joint) = Self::names().position(|own| own == *name) {
                self.0[joint] = *node;
            }
        }
        self
    }

    fn by_names(candidates: &[Candidate]) -> Self {
        let mut map = Self::default();
        for (side, labels) in SIDES.iter().enumerate() {
            for (first, limb) in [(ARMS[side], &ARM[..]), (LEGS[side], &LEG[..])] {
                for (joint, names) in (first..).zip(limb) {
                    let free = candidates
                        .iter()
                        .filter(|each| each.is(labels) && !map.0.contains(&Some(each.node)));
                    let found =
                        names.iter().find_map(|name| free.clone().find(|each| each.is(&[name])));
                    map.0[joint] = found.map(|found| found.node);
                }
            }
        }
        map
    }

    /// For a model that stands along +Y and faces +Z. Its feet are lowest, its hands furthest out, and each limb is
    /// the two longest bones on the way to one.
    fn by_places(model: &Model, candidates: &[Candidate], places: &[Vec3]) -> Option<Self> {
        let middle = candidates.iter().map(|each| each.at).sum::<Vec3>() / candidates.len() as f32;
        let furthest = |way: Vec3, above: f32| {
            let high = candidates.iter().filter(|each| each.at.y > above);
            high.max_by(|a, b| a.at.dot(way).total_cmp(&b.at.dot(way))).map(|tip| tip.node)
        };
        let tips = |way: Vec3, above| furthest(way, above).zip(furthest(way.with_x(-way.x), above));
        let feet = tips(Vec3::new(0.2, -1.0, 0.0), f32::MIN)?;
        let hands =
            tips(Vec3::X, middle.y.min(places[common_ancestor(model, feet.into())?].y) * 0.75)?;
        let mut map = Self::default();
        for (firsts, tips) in [(LEGS, feet), (ARMS, hands)] {
            let fork = common_ancestor(model, tips.into())?;
            for (first, tip) in firsts.into_iter().zip([tips.0, tips.1]) {
                let mut chain =
                    Vec::from_iter(model.ancestry(tip).take_while(|node| *node != fork));
                chain.reverse();
                let size = |start: &usize| {
                    let [a, b, c] = [0, 1, 2].map(|step| places[chain[start + step]]);
                    a.distance(b) * b.distance(c)
                };
                let start =
                    (0..chain.len().checked_sub(2)?).max_by(|a, b| size(a).total_cmp(&size(b)))?;
                let count = if firsts == LEGS { LEG.len() } else { ARM.len() };
                for (joint, node) in (first..first + count).zip(&chain[start..]) {
                    map.0[joint] = Some(*node);
                }
            }
        }
        Some(map)
    }

    fn find_torso(
        &mut self,
        model: &Model,
        candidates: &[Candidate],
        places: &[Vec3],
    ) -> Option<()> {
        let [_, up] = self.axes(places)?;
        let [thighs, shoulders] = [self.pair(LEGS)?, self.pair(ARMS)?];
        let [low, high] = [thighs, shoulders].map(|pair| places[pair[0]].dot(up));
        // From 0 at the thighs to 1 at the shoulders.
        let level = |node: usize| (places[node].dot(up) - low) / (high - low);
        let mut central =
            Vec::from_iter(candidates.iter().filter(|each| !each.is(SIDES.as_flattened())));
        central.sort_by(|a, b| level(a.node).total_cmp(&level(b.node)));
        let named =
            |names: &[&str]| central.iter().find(|each| each.is(names)).map(|each| each.node);
        let hips = common_ancestor(model, thighs)
            .filter(|fork| level(*fork) > -0.6)
            .or(named(&["hips", "pelvis", "hip"]))
            .or(named(&TORSO))?;
        let leads_to_arms =
            |node: usize| shoulders.iter().all(|arm| model.ancestry(*arm).any(|each| each == node));
        let torso = central
            .iter()
            .filter(|each| each.is(&TORSO) || leads_to_arms(each.node))
            .map(|each| each.node);
        let back = Vec::from_iter(
            torso.filter(|node| *node != hips && (0.0..1.0).contains(&level(*node))),
        );
        let topmost = central
            .iter()
            .map(|each| each.node)
            .find(|node| level(*node) > 1.0 && !leads_to_arms(*node));
        self.0[HIPS] = Some(hips);
        self.0[SPINE] = back.first().copied().filter(|_| back.len() > 1);
        self.0[CHEST] = back.last().copied();
        self.0[NECK] = None;
        self.0[HEAD] = named(&["head"]).or(topmost);
        Some(())
    }

    fn pair(&self, [left, right]: [usize; 2]) -> Option<[usize; 2]> {
        self.0[left].zip(self.0[right]).map(Into::into)
    }

    /// The model's axes that are nearest to its left and its up. `None` if it goes on all fours.
    pub(super) fn axes(&self, places: &[Vec3]) -> Option<[Vec3; 2]> {
        let [thighs, shoulders] =
            [self.pair(LEGS)?, self.pair(ARMS)?].map(|pair| pair.map(|node| places[node]));
        let torso = (shoulders[0] + shoulders[1] - thighs[0] - thighs[1]).try_normalize()?;
        let foot = self.0[LEGS[0] + 2].or(self.0[LEGS[0] + 1]);
        let is_upright =
            foot.is_none_or(|foot| (thighs[0] - places[foot]).normalize().dot(torso) > UPRIGHT);
        let nearest = |way: Vec3| Vec3::AXES[way.abs().max_position()] * way.signum();
        let [left, up] = [thighs[0] - thighs[1], torso].map(nearest);
        (is_upright && left.dot(up) == 0.0).then_some([left, up])
    }
}

/// The joints that might be the body's, parents first.
fn candidates(model: &Model, places: &[Vec3]) -> Vec<Candidate> {
    let has_skin = model.nodes.iter().any(|node| node.is_joint);
    let candidate = |(node, name): (usize, &str)| {
        let mut joined = Vec::<String>::new();
        for word in words(name.rsplit([':', '|']).next().unwrap_or(name)) {
            match joined.last_mut() {
                Some(last)
                    if PREFIXES.contains(&last.as_str()) && ["arm", "leg"].contains(&&*word) =>
                {
                    *last += &word
                }
                _ => joined.push(word),
            }
        }
        Candidate { node, words: joined, at: places[node] }
    };
    let joints = model.nodes.iter().enumerate().filter(|(_, node)| node.is_joint || !has_skin);
    let mut all = Vec::from_iter(joints.map(|(index, node)| candidate((index, &node.name))));
    let helpers = Vec::from_iter(HELPERS.split_whitespace());
    // Rigify has several of each joint, and marks those that move the mesh.
    let has_marks = all.iter().any(|each| each.is(&["def"]));
    all.retain(|each| !each.is(&helpers) && (each.is(&["def"]) || !has_marks));
    all
}

fn common_ancestor(model: &Model, [one, other]: [usize; 2]) -> Option<usize> {
    model.ancestry(one).find(|node| model.ancestry(other).any(|each| each == *node))
}
