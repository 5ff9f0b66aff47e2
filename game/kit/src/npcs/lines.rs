//! What every soldier says.

use ai::Setup;

const LINES: &[(&str, &[&str])] = &[
    (
        "suspicious",
        &[
            "What was that?",
            "Noise. Checking.",
            "Something moved.",
            "Did you hear that?",
            "I heard something.",
            "Who is there?",
        ],
    ),
    (
        "gunfire",
        &["Shots fired!", "That was gunfire!", "Someone is shooting!", "Gunfire! Stay sharp!"],
    ),
    (
        "search_party",
        &[
            "Someone is here.",
            "That's no accident.",
            "Something is wrong. Searching.",
            "I'm sweeping the area.",
        ],
    ),
    ("beam", &["What's that light?", "That's a torch.", "Whose beam is that?"]),
    ("lights_out", &["Who turned that off?", "The lights are out.", "Why is it dark?"]),
    ("lights_on", &["Let's have some light.", "There. That's better."]),
    (
        "lamp_broken",
        &["That lamp was shot out!", "Someone broke that light!", "Lamp down! Search the area!"],
    ),
    ("backing_up", &["I'll come with you.", "Coming to help.", "Wait, I'm coming."]),
    (
        "contact",
        &[
            "Contact!",
            "Intruder spotted!",
            "Target in sight!",
            "There they are!",
            "I see them!",
            "Enemy spotted!",
        ],
    ),
    (
        "acknowledge",
        &["Copy. Engaging.", "On it.", "Confirmed. Moving in.", "Understood.", "Message received."],
    ),
    (
        "calling",
        &["Calling it in!", "All units, respond!", "Requesting backup!", "Raising the alarm!"],
    ),
    (
        "sweeping",
        &[
            "Taking this side.",
            "Checking over here.",
            "Splitting off.",
            "I'll look this way.",
            "Spreading out.",
        ],
    ),
    (
        "body",
        &[
            "There's a unit down here!",
            "Found a body!",
            "One of ours. Destroyed.",
            "Somebody did this!",
        ],
    ),
    (
        "incoming",
        &[
            "Grenade!",
            "Get clear!",
            "Move, move!",
            "Look out!",
            "Get away from it!",
            "Take cover!",
            "Run for it!",
        ],
    ),
    (
        "down",
        &[
            "Unit down!",
            "We lost one!",
            "Signal lost. Unit down!",
            "They got one of us!",
            "Friendly down!",
            "We have a casualty!",
        ],
    ),
    (
        "lost",
        &[
            "Lost them.",
            "No visual. Searching.",
            "Where did they go?",
            "They slipped away.",
            "I can't see them.",
        ],
    ),
    ("clear", &["Nothing here.", "Area clear.", "Standing down.", "Back to my post."]),
    ("rounds", &["Nobody walks alone.", "We patrol in pairs.", "Stay close to me."]),
    (
        "suppress",
        &[
            "Covering fire!",
            "I have them pinned!",
            "Keeping their head down!",
            "Laying down fire!",
            "Suppressing!",
        ],
    ),
    (
        "advance",
        &["Moving up!", "Closing in!", "Pushing forward!", "Getting closer!", "Taking ground!"],
    ),
    (
        "reload",
        &["Reloading!", "Magazine empty!", "Changing magazine!", "I need a second!", "Loading!"],
    ),
    ("hurt", &["Taking fire!", "I'm hit!", "Armour breached!", "Taking damage!", "They hit me!"]),
    (
        "outranged",
        &[
            "Long range fire!",
            "They're a long way out!",
            "Get out of the open!",
            "Shooter in the distance!",
        ],
    ),
    ("too_close", &["Too close!", "Get back!", "They're on top of me!", "Keep away from me!"]),
    (
        "stack",
        &[
            "They're camping the door!",
            "Not through that door!",
            "Stack up!",
            "It's a trap! Wait here!",
        ],
    ),
    (
        "other_way",
        &["I'll take the other way!", "There's another way in!", "Going round the back!"],
    ),
    ("breach", &["Go, go, go!", "All together, now!", "Going in!", "Rush them!"]),
    ("wait", &["Let them come to us.", "Watch that door.", "We can wait."]),
    (
        "grenade",
        &[
            "Grenade out!",
            "Flushing them out!",
            "Fire in the hole!",
            "Throwing one!",
            "Catch this!",
            "Here it comes!",
        ],
    ),
    ("at_crate", &["Behind the crates!", "They're by that crate!", "Watch the crates!"]),
    ("at_door", &["Behind the door!", "They're at the door!", "Other side of that door!"]),
    ("at_wall", &["Behind the wall!", "Round the corner!", "Other side of that wall!"]),
    ("at_above", &["They're up there!", "Above us!", "On the high ground!"]),
    ("at_below", &["They're down there!", "Below us!", "On the lower level!"]),
];

/// These are the player's warnings, and so are said over anyone.
const URGENT: [&str; 5] = ["incoming", "body", "grenade", "stack", "breach"];

pub fn add<C: 'static>(setup: &mut Setup<C>) {
    super::add_lines(setup, LINES);
    for category in URGENT {
        setup.set_urgent(category);
    }
}
