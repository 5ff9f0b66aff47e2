//! What the hands do. The kick of a shot is not here: the game adds that with a spring.

use super::keyframes::Grasp::{Air, Bolt, Magazine, Support};
use super::keyframes::{ClipBuilder, HOME, Keys, Place};

/// How a gun gets its next round.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    SelfLoading,
    StraightPull,
    Pump,
}

pub fn all(action: Action) -> [ClipBuilder; 5] {
    let (fire, reload) = match action {
        Action::SelfLoading => (CYCLE, CHANGE_MAGAZINE),
        Action::StraightPull => (WORK_BOLT, CHANGE_MAGAZINE),
        Action::Pump => (PUMP, LOAD_SHELLS),
    };
    [fire, reload, DRAW, MELEE, THROW]
}

const CYCLE: ClipBuilder = ClipBuilder {
    name: "fire",
    seconds: 0.085,
    bolt: &[(0.0, 0.0), (0.2, 1.0), (0.4, 1.0), (1.0, 0.0)],
    ..ClipBuilder::STILL
};

const WORK_BOLT: ClipBuilder = ClipBuilder {
    name: "fire",
    seconds: 0.95,
    body: &[(0.15, HOME), (0.42, [8.0, -4.0, 10.0, 3.0, 3.0, 13.0]), (0.66, CANTED), (1.0, HOME)],
    jolts: &[(0.5, [0.0, 0.0, -7.0, 0.0, 0.8, 0.0]), (0.64, [0.0, 0.0, 7.0, 0.0, -0.8, 0.0])],
    bolt: &[(0.4, 0.0), (0.51, 1.0), (0.55, 1.0), (0.66, 0.0)],
    left: &[(0.16, Support), (0.39, Bolt), (0.68, Bolt), (0.95, Support)],
    ..ClipBuilder::STILL
};

const PUMP: ClipBuilder = ClipBuilder {
    name: "fire",
    seconds: 0.8,
    body: &[(0.2, HOME), (0.48, [4.0, 0.0, -6.0, 3.0, 7.0, 10.0]), (0.66, CANTED), (1.0, HOME)],
    jolts: &[(0.48, [0.0, 0.0, -10.0, 0.0, 1.0, 0.0]), (0.66, [0.0, 0.0, 10.0, 0.0, -1.2, 0.0])],
    bolt: &[(0.34, 0.0), (0.49, 1.0), (0.54, 1.0), (0.68, 0.0)],
    left: &[(0.0, Bolt)],
    ..ClipBuilder::STILL
};

const CANTED: Place = [6.0, -2.0, 8.0, 2.0, 3.0, 8.0];
/// Where the left hand finds a fresh magazine, out of sight.
const POUCH: Place = [-20.0, -400.0, -120.0, 10.0, 35.0, 10.0];

/// The magazine leaves at 25%, seats at 65%, and the bolt is worked at 85%, as the sounds expect.
const CHANGE_MAGAZINE: ClipBuilder = ClipBuilder {
    name: "reload",
    seconds: 1.7,
    body: &[
        (0.0, HOME),
        (0.19, [34.0, 62.0, 30.0, 17.0, 17.0, 30.0]),
        (0.42, [30.0, 54.0, 34.0, 14.0, 21.0, 37.0]),
        (0.64, [36.0, 62.0, 30.0, 18.0, 16.0, 31.0]),
        (0.79, [22.0, 6.0, 40.0, 12.0, 8.0, 20.0]),
        (0.88, [20.0, 2.0, 28.0, 10.0, 8.0, 22.0]),
        (1.0, HOME),
    ],
    jolts: &[
        (0.25, [3.0, -7.0, 0.0, 0.0, -1.5, 2.0]),
        (0.645, [-7.0, 13.0, 0.0, 0.0, 3.0, -3.0]),
        (0.905, [0.0, 0.0, 10.0, 0.0, -1.8, 0.0]),
    ],
    magazine: &[
        (0.23, HOME),
        (0.3, [0.0, -105.0, 0.0, 0.0, 0.0, 0.0]),
        (0.41, POUCH),
        (0.45, POUCH),
        (0.57, [0.0, -100.0, 0.0, 0.0, 4.0, 3.0]),
        (0.65, HOME),
    ],
    bolt: &[(0.81, 0.0), (0.86, 1.0), (0.885, 1.0), (0.915, 0.0)],
    left: &[
        (0.03, Support),
        (0.2, Magazine),
        (0.68, Magazine),
        (0.8, Bolt),
        (0.89, Bolt),
        (1.0, Support),
    ],
    ..ClipBuilder::STILL
};

const BELT: Place = [-110.0, -290.0, -150.0, 0.0, 30.0, 0.0];
const AT_GATE: Place = [0.0, -46.0, -22.0, 0.0, 22.0, 0.0];
const THROUGH_GATE: Place = [0.0, -14.0, 10.0, 0.0, 10.0, 0.0];
const PUSH: Place = [0.0, 3.0, 7.0, 0.0, 0.8, -1.0];

/// Shells go home at 25%, 45% and 65%, and the pump is worked at 85%.
const LOAD_SHELLS: ClipBuilder = ClipBuilder {
    name: "reload",
    seconds: 2.2,
    body: &[
        (0.0, HOME),
        (0.15, [46.0, 66.0, 20.0, 15.0, 15.0, 52.0]),
        (0.66, [50.0, 62.0, 24.0, 17.0, 18.0, 58.0]),
        (0.8, [12.0, 0.0, 6.0, 5.0, 11.0, 14.0]),
        (0.91, CANTED),
        (1.0, HOME),
    ],
    jolts: &[
        (0.245, PUSH),
        (0.445, PUSH),
        (0.645, PUSH),
        (0.865, [0.0, 0.0, -10.0, 0.0, 1.0, 0.0]),
        (0.93, [0.0, 0.0, 10.0, 0.0, -1.2, 0.0]),
    ],
    magazine: SHELLS,
    hidden: &[0.0..0.12, 0.26..0.33, 0.46..0.53, 0.66..0.99],
    bolt: &[(0.82, 0.0), (0.87, 1.0), (0.89, 1.0), (0.935, 0.0)],
    left: &[(0.0, Support), (0.12, Magazine), (0.66, Magazine), (0.78, Bolt)],
};

const SHELLS: Keys<Place> = &[
    (0.12, BELT),
    (0.21, AT_GATE),
    (0.25, THROUGH_GATE),
    (0.33, BELT),
    (0.41, AT_GATE),
    (0.45, THROUGH_GATE),
    (0.53, BELT),
    (0.61, AT_GATE),
    (0.65, THROUGH_GATE),
    (0.8, THROUGH_GATE),
    (0.9, HOME),
];

/// Its first key is before its start, so that it comes into sight already moving.
const DRAW: ClipBuilder = ClipBuilder {
    name: "draw",
    seconds: 0.4,
    body: &[
        (-0.5, [-50.0, -330.0, -60.0, 34.0, -26.0, -55.0]),
        (0.68, [2.0, 6.0, 6.0, 1.0, 3.0, 5.0]),
        (1.0, HOME),
    ],
    left: &[(0.0, Air([-60.0, -460.0, 0.0, 0.0, -20.0, 0.0])), (0.6, Support)],
    ..ClipBuilder::STILL
};

/// The blow lands 0.25 s in.
const MELEE: ClipBuilder = ClipBuilder {
    name: "melee",
    seconds: 0.6,
    body: &[
        (0.0, HOME),
        (0.24, [-50.0, 10.0, -60.0, -10.0, 20.0, 20.0]),
        (0.42, [70.0, 110.0, 130.0, 62.0, 12.0, -62.0]),
        (0.56, [95.0, 90.0, 110.0, 70.0, 8.0, -66.0]),
        (1.0, HOME),
    ],
    jolts: &[(0.42, [0.0, 5.0, -14.0, 2.0, 0.0, 3.0])],
    ..ClipBuilder::STILL
};

/// The grenade leaves at once, so this is all follow-through.
const THROW: ClipBuilder = ClipBuilder {
    name: "throw",
    seconds: 0.7,
    body: &[
        (0.0, HOME),
        (0.2, [-45.0, -45.0, -30.0, -9.0, -6.0, 16.0]),
        (0.55, [-38.0, -52.0, -24.0, -6.0, -8.0, 12.0]),
        (1.0, HOME),
    ],
    left: &[
        (0.0, Air([70.0, 10.0, -190.0, 0.0, 30.0, 0.0])),
        (0.18, Air([-40.0, -10.0, 110.0, -8.0, -22.0, 0.0])),
        (0.55, Air([-70.0, -330.0, 90.0, -25.0, -65.0, 0.0])),
        (0.92, Support),
    ],
    ..ClipBuilder::STILL
};
