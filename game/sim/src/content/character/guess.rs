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
/// A body needs these, and makes do with another's.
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

/// A model that was made for this game has no need of them, and one on all fours has no use.
pub fn joints(model: &Model) -> Joints {
    let size = Bounds::around(model.points(&model.rest_pose()).into_iter().map(|it| it.1)).size();
    if model.node("weapon").is_some() || size.z > size.y * 1.2 {
        return Joints::default();
    }
    let has_skin = model.nodes.iter().any(|it| it.is_joint);
    let candidates = model.nodes.iter().enumerate().filter(|(_, it)| it.is_joint || !has_skin);
    let named = Vec::from_iter(candidates.map(|(index, it)| (index, words(&it.name))));
    let has = |words: &[String], any: &[&str]| words.iter().any(|it| any.contains(&it.as_str()));
    let has_legs = |node: usize| {
        let under = model.under(node);
        named.iter().any(|it| under[it.0] && has(&it.1, &LEGS))
    };
    let of_kind = |kind: &'static str| named.iter().filter(move |it| has(&it.1, &[kind]));
    let depth =
        |node: usize| std::iter::successors(Some(node), |it| model.nodes[*it].parent).count();
    let hand = HANDS.iter().find_map(|kind| {
        let right = of_kind(kind).filter(|it| has(&it.1, &["r", "right"]) && !has(&it.1, &FINGERS));
        // A hand's own joint is the first of its name, and an arm's end is the last.
        right
            .map(|it| it.0)
            .min_by_key(|it| depth(*it) as isize * if *kind == "arm" { -1 } else { 1 })
    });
    let spine = SPINES
        .iter()
        .find_map(|kind| of_kind(kind).map(|it| it.0).take(8).find(|it| !has_legs(*it)));
    Joints { hand, spine }
}

/// The name of the clip that is nearest to a purpose, given those that have been `cast` so far.
pub fn clip(purpose: &str, model: &Model, cast: &NpcAnimationConfig) -> Option<String> {
    let named = |purpose: &str| {
        let given = cast.clips().find(|it| it.0 == purpose).and_then(|it| model.clip(it.1));
        given.map(|it| it.name()).or_else(|| by_words(purpose, model))
    };
    let found = by_words(purpose, model).or_else(|| {
        let (_, others) = SUBSTITUTES.iter().find(|it| it.0 == purpose)?;
        // A model whose clips have no telling names often has just the one.
        let first = model.clips.iter().find(|it| it.duration() > 0.0).map(|it| it.name());
        others.iter().find_map(|it| named(it)).or(first)
    });
    found.map(str::to_owned)
}

fn by_words<'a>(purpose: &str, model: &'a Model) -> Option<&'a str> {
    let own = purpose.replace('_', " ");
    let listed = CLIPS.iter().filter(|it| it.0 == purpose).flat_map(|it| it.1.iter().copied());
    listed.chain([own.as_str()]).find_map(|pattern| {
        let begins = |word: &String, start: &str| word.starts_with(start);
        let is_fit = |words: &[String]| {
            let is_unasked =
                |it: &&str| !pattern.contains(it) && words.iter().any(|word| begins(word, it));
            // The hand that a blow is struck with does not matter.
            let unasked = QUALIFIERS
                .iter()
                .filter(|it| is_unasked(it) && (purpose, **it) != ("melee", "right"));
            pattern.split(' ').all(|start| words.iter().any(|it| begins(it, start)))
                && unasked.count() == 0
        };
        let all = model.clips.iter().map(|it| (it.name(), words(it.name())));
        all.filter(|it| is_fit(&it.1)).min_by_key(|it| it.1.len()).map(|it| it.0)
    })
}

/// `mixamorig:RightHand` and `Armature|right_hand2` are both `right` and `hand`.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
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
