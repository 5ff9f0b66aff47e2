//! Telling a model's joints and clips by the names that animators give them.

use ai::NpcAnimationConfig;
use engine_core::Bounds;
use engine_core::model::Model;

/// For each purpose, the words of a clip that would serve, the best first. Each word need only begin one of the clip's.
const CLIPS: &[(&str, &[&str])] = &[
    ("idle", &["idle", "stand", "breath", "survey"]),
    ("walk_forward", &["walk", "move"]),
    ("walk_back", &["walk back"]),
    ("walk_left", &["walk left"]),
    ("walk_right", &["walk right"]),
    ("run_forward", &["run", "jog", "sprint", "gallop"]),
    ("run_back", &["run back"]),
    ("run_left", &["run left", "strafe left"]),
    ("run_right", &["run right", "strafe right"]),
    ("crouch_idle", &["crouch idle"]),
    ("crouch_walk", &["crouch walk", "sneak"]),
    (
        "weapon_ready",
        &["hold both", "2h shooting", "rifle aim", "aim", "shooting", "hold", "shoot"],
    ),
    ("flinch", &["flinch", "hit", "hurt", "damage"]),
    ("reload", &["2h reload", "reload"]),
    ("melee", &["melee attack", "melee", "attack", "punch", "bite"]),
    ("punch", &["punch"]),
    ("throw", &["throw", "grenade"]),
    ("down", &["lie idle", "sit floor idle", "sit"]),
    ("death", &["death", "die", "dying", "dead"]),
];
/// A clip that has one of these words serves only a purpose that asks for that word.
const QUALIFIERS: [&str; 14] = [
    "back",
    "left",
    "right",
    "strafe",
    "jump",
    "crouch",
    "sit",
    "lie",
    "swim",
    "chair",
    "wheelchair",
    "pose",
    "block",
    "up",
];
/// The purposes that every body needs, each with those whose clips can stand in for it.
const SUBSTITUTES: [(&str, [&str; 2]); 2] =
    [("walk_forward", ["run_forward", "creep_forward"]), ("idle", ["idle_ready", "crouch_idle"])];

const HANDS: [&str; 6] = ["handslot", "hand", "palm", "wrist", "forearm", "arm"];
const SPINES: [&str; 5] = ["spine", "abdomen", "torso", "chest", "upperbody"];
const LEGS: [&str; 4] = ["leg", "thigh", "upperleg", "foot"];
const FINGERS: [&str; 7] = ["thumb", "index", "middle", "ring", "pinky", "finger", "ik"];

#[derive(Default)]
pub struct Joints {
    pub hand: Option<usize>,
    pub spine: Option<usize>,
}

/// Guesses the hand and the spine. A model with a `weapon` node, or on all fours, gets neither.
pub fn joints(model: &Model) -> Joints {
    let size =
        Bounds::around(model.points(&model.rest_pose()).into_iter().map(|(_, point)| point)).size();
    if model.node("weapon").is_some() || size.z > size.y * 1.2 {
        return Joints::default();
    }
    let has_skin = model.nodes.iter().any(|node| node.is_joint);
    let candidates = model.nodes.iter().enumerate().filter(|(_, node)| node.is_joint || !has_skin);
    let named = Vec::from_iter(candidates.map(|(index, node)| (index, words(&node.name))));
    let has =
        |words: &[String], any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
    let has_legs = |node: usize| {
        let under = model.under(node);
        named.iter().any(|(index, name)| under[*index] && has(name, &LEGS))
    };
    let of_kind = |kind: &'static str| named.iter().filter(move |(_, name)| has(name, &[kind]));
    let depth =
        |node: usize| std::iter::successors(Some(node), |child| model.nodes[*child].parent).count();
    let hand = HANDS.iter().find_map(|kind| {
        let right =
            of_kind(kind).filter(|(_, name)| has(name, &["r", "right"]) && !has(name, &FINGERS));
        // A hand's own joint is the first of its name, and an arm's end is the last.
        right
            .map(|(index, _)| *index)
            .min_by_key(|joint| depth(*joint) as isize * if *kind == "arm" { -1 } else { 1 })
    });
    let spine = SPINES.iter().find_map(|kind| {
        of_kind(kind).map(|(index, _)| *index).take(8).find(|joint| !has_legs(*joint))
    });
    Joints { hand, spine }
}

/// The name of the clip that is nearest to a purpose, given the clips `assigned` so far.
pub fn clip(purpose: &str, model: &Model, assigned: &NpcAnimationConfig) -> Option<String> {
    let named = |purpose: &str| {
        let given = assigned
            .clips()
            .find(|(key, _)| *key == purpose)
            .and_then(|(_, name)| model.clip(name));
        given.map(|clip| clip.name()).or_else(|| by_words(purpose, model))
    };
    let found = by_words(purpose, model).or_else(|| {
        let (_, others) = SUBSTITUTES.iter().find(|(key, _)| *key == purpose)?;
        // A model whose clips have no telling names often has just the one.
        let first = model.clips.iter().find(|clip| clip.duration() > 0.0).map(|clip| clip.name());
        others.iter().find_map(|other| named(other)).or(first)
    });
    found.map(str::to_owned)
}

fn by_words<'a>(purpose: &str, model: &'a Model) -> Option<&'a str> {
    let own = purpose.replace('_', " ");
    let listed = CLIPS
        .iter()
        .filter(|(key, _)| *key == purpose)
        .flat_map(|(_, patterns)| patterns.iter().copied());
    listed.chain([own.as_str()]).find_map(|pattern| {
        let begins = |word: &String, start: &str| word.starts_with(start);
        let is_fit = |words: &[String]| {
            let is_unasked = |qualifier: &&str| {
                !pattern.contains(qualifier) && words.iter().any(|word| begins(word, qualifier))
            };
            // It does not matter which hand strikes.
            let unasked = QUALIFIERS.iter().filter(|qualifier| {
                is_unasked(qualifier) && (purpose, **qualifier) != ("melee", "right")
            });
            pattern.split(' ').all(|start| words.iter().any(|word| begins(word, start)))
                && unasked.count() == 0
        };
        let all = model.clips.iter().map(|clip| (clip.name(), words(clip.name())));
        all.filter(|(_, words)| is_fit(words))
            .min_by_key(|(_, words)| words.len())
            .map(|(name, _)| name)
    })
}

/// Splits a name into words: `mixamorig:RightHand` and `Armature|right_hand2` both give `right` and
/// `hand`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for letter in name.rsplit([':', '|']).next().unwrap_or(name).chars() {
        if letter.is_uppercase() && last.is_lowercase()
            || letter.is_numeric() && last.is_alphabetic()
        {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
        last = letter;
    }
    spaced.to_lowercase().split_whitespace().map(str::to_owned).collect()
}
