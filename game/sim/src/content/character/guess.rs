//! Telling a model's joints and clips by the names that animators give them.

use ai::NpcAnimationConfig;
use engine_core::Bounds;
use engine_core::model::Model;
use engine_core::text::words;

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
    ("jump", &["jump idle", "fall"]),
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

/// What exporters put before and after the name of a clip.
const DECORATIONS: [&str; 10] = [
    "armature",
    "base",
    "layer",
    "baselayer",
    "mixamo",
    "com",
    "take",
    "action",
    "scene",
    "unreal",
];
/// A clip with one of these words, and none of those, is matched to how a humanoid moves.
const GAITS: [&str; 11] =
    ["walk", "run", "jog", "sprint", "strafe", "sneak", "creep", "turn", "pivot", "curve", "stop"];
const NOT_GAITS: [&str; 14] = [
    "jump", "swim", "sit", "lie", "wheel", "fall", "roll", "slide", "attack", "death", "injur",
    "drunk", "carry", "stair",
];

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
    let named = Vec::from_iter(candidates.map(|(index, node)| {
        (index, words(node.name.rsplit([':', '|']).next().unwrap_or_default()))
    }));
    let has =
        |words: &[String], any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
    let has_legs = |node: usize| {
        let under = model.under(node);
        named.iter().any(|(index, name)| under[*index] && has(name, &LEGS))
    };
    let of_kind = |kind: &'static str| named.iter().filter(move |(_, name)| has(name, &[kind]));
    let depth = |node: usize| model.ancestry(node).count();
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

pub fn by_words<'a>(purpose: &str, model: &'a Model) -> Option<&'a str> {
    let all = clip_words(model);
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
        all.iter()
            .filter(|(_, words)| is_fit(words))
            .min_by_key(|(_, words)| words.len())
            .map(|(name, _)| *name)
    })
}

/// The words of each clip's name, less what an exporter has added: `Armature|Walk|baselayer` gives `walk`.
fn clip_words(model: &Model) -> Vec<(&str, Vec<String>)> {
    let pieces = |name| str::split(name, ['|', ':', '@']);
    let is_in_all = |piece: &str| {
        model.clips.len() > 1
            && model.clips.iter().all(|clip| pieces(clip.name()).any(|other| other == piece))
    };
    let is_decoration = |piece: &str| {
        is_in_all(piece)
            || words(piece)
                .iter()
                .all(|word| DECORATIONS.contains(&word.as_str()) || word.parse::<u32>().is_ok())
    };
    let of_name =
        |name| (name, words(pieces(name).rfind(|piece| !is_decoration(piece)).unwrap_or(name)));
    model.clips.iter().map(|clip| of_name(clip.name())).collect()
}

/// The clips whose names say that they are ways of getting about, each with whether it is crouched.
pub fn gaits(model: &Model) -> Vec<(String, bool)> {
    let gait = |(name, words): (&str, Vec<String>)| {
        let has = |starts: &[&str]| {
            words.iter().any(|word| starts.iter().any(|start| word.starts_with(start)))
        };
        (has(&GAITS) && !has(&NOT_GAITS)).then(|| (name.to_owned(), has(&["crouch", "sneak"])))
    };
    clip_words(model).into_iter().filter_map(gait).collect()
}
