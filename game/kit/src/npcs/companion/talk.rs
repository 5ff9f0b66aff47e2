//! What a companion says.

use ai::{Npc, PerceptionEntry, Setup};
use glam::Vec3;

const LINES: &[(&str, &[&str])] = &[
    (
        "contact",
        &[
            "Hostile ahead!",
            "One in front of you!",
            "Company, dead ahead!",
            "Straight ahead!",
            "In front of us!",
        ],
    ),
    (
        "contact_left",
        &["On your left!", "Hostile, left!", "Watch your left!", "To the left!", "Left side!"],
    ),
    (
        "contact_right",
        &["On your right!", "Hostile, right!", "Watch your right!", "To the right!", "Right side!"],
    ),
    (
        "contact_behind",
        &[
            "Behind you!",
            "Hostile at your back!",
            "Turn round!",
            "They're behind us!",
            "Watch your back!",
        ],
    ),
    (
        "sneak",
        &[
            "I see one. Holding fire.",
            "Guard there. Your call.",
            "Easy. We're not alone.",
            "They haven't fired yet.",
            "Waiting on you.",
            "Say the word.",
        ],
    ),
    (
        "follow",
        &[
            "Right behind you.",
            "Wait for me!",
            "Catching up.",
            "Slow down a bit!",
            "Nearly with you.",
        ],
    ),
    ("order_follow", &["With you.", "Lead on.", "Falling in.", "Coming along.", "After you."]),
    (
        "order_hold",
        &["Holding here.", "I'll stay put.", "Not moving.", "I'll wait here.", "Standing by."],
    ),
    ("order_go", &["On my way.", "Moving there.", "Going.", "Heading over.", "Right away."]),
    ("order_attack", &["Opening fire!", "Weapons free!", "With pleasure!"]),
    ("cannot", &["I can't get there.", "No way through.", "That's out of my reach."]),
    ("stranded", &["I can't follow you there.", "Go on without me.", "Come back for me!"]),
    (
        "reload",
        &[
            "Reloading, cover me!",
            "I'm dry!",
            "Fresh magazine!",
            "Give me a moment!",
            "Swapping magazines!",
        ],
    ),
    ("covering", &["I've got you!", "Covering!", "Take your time!", "I'll keep them busy!"]),
    (
        "incoming",
        &[
            "Grenade! Move!",
            "Get clear!",
            "Live grenade!",
            "Look out!",
            "Get away from it!",
            "Run for it!",
        ],
    ),
    (
        "hurt",
        &[
            "That stung!",
            "They've got my range!",
            "Taking hits!",
            "That one hurt!",
            "I'm getting shot here!",
        ],
    ),
    (
        "help",
        &[
            "I'm down!",
            "I need a hand here!",
            "Can't get up!",
            "Over here, quickly!",
            "Help me up!",
        ],
    ),
    ("revived", &["I owe you one.", "Back on my feet.", "Good as new. Nearly."]),
    (
        "clear",
        &[
            "That's all I can see.",
            "Looks quiet.",
            "Nothing moving.",
            "All quiet now.",
            "I think that's it.",
        ],
    ),
];

const URGENT: [&str; 7] =
    ["order_attack", "order_follow", "order_hold", "order_go", "cannot", "incoming", "revived"];

pub fn add_lines<C: 'static>(setup: &mut Setup<C>) {
    crate::npcs::add_lines(setup, LINES);
    for category in URGENT {
        setup.set_urgent(category);
    }
}

/// The category that says where a threat is, from where the player is looking.
pub fn call_out(npc: &Npc, threat: PerceptionEntry) -> &'static str {
    let viewer = npc.leader().unwrap_or(npc.body());
    let line = threat.last_known_position - viewer.position;
    let ahead = viewer.look.with_y(0.0);
    match (line.dot(ahead), line.dot(ahead.cross(Vec3::Y))) {
        (ahead, right) if ahead > right.abs() => "contact",
        (ahead, right) if -ahead > right.abs() => "contact_behind",
        (_, right) if right > 0.0 => "contact_right",
        _ => "contact_left",
    }
}
