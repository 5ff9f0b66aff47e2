//! What a soldier does between fights: `idle`, `investigate`, `alert`, `ambush` and `search`. The controller
//! that uses it adds a `combat` state.

use ai::{Npc, Setup, SpeedPreset, Spot, Transition, to};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Seconds that it lies in wait for a fight that it has heard in its sleep.
const AMBUSH_DURATION: f32 = 30.0;
/// How far it goes for cover to lie in wait, in metres.
const COVER_RADIUS: f32 = 6.0;

const LINES: &[(&str, &[&str])] = &[
    ("suspicious", &["What was that?", "Noise. Checking.", "Something moved."]),
    ("contact", &["Contact!", "Intruder spotted!", "Target in sight!"]),
    ("acknowledge", &["Copy. Engaging.", "On it.", "Confirmed. Moving in."]),
    ("sweeping", &["Taking this side.", "Checking over here.", "Splitting off."]),
    ("body", &["There's a unit down here!", "Found a body!", "One of ours. Destroyed."]),
    ("incoming", &["Grenade!", "Get clear!", "Move, move!"]),
    ("down", &["Unit down!", "We lost one!", "Signal lost. Unit down!"]),
    ("lost", &["Lost them.", "No visual. Searching.", "Where did they go?"]),
    ("clear", &["Nothing here.", "Area clear.", "Standing down."]),
];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Guard {
    /// Where it heard a fight in its sleep.
    trouble: Option<Vec3>,
    /// Seconds until it has seen enough of this place.
    #[serde(rename = "patience")]
    investigate_left: f32,
    /// Whether it only watches what others would go and look at.
    keeps_post: bool,
}

/// Defines the states between fights. `guard` finds the [`Guard`] among the controller's fields.
pub fn define_states<C: 'static>(
    setup: &mut Setup<C>,
    guard: impl Fn(&mut C) -> &mut Guard + Copy + Send + Sync + 'static,
) {
    super::add_lines(setup, LINES);
    super::add_lines(setup, super::soldier::LINES);
    setup.set_urgent("incoming");
    setup.set_urgent("body");
    setup
        .define_state("idle")
        .enter(|_, npc| return_to_post(npc))
        .tick(move |me, npc, _| guard(me).stand_guard(npc));
    setup
        .define_state("investigate")
        .enter(|_, npc| {
            npc.set_speed(SpeedPreset::Walk);
            npc.face_movement_direction();
        })
        .tick(move |me, npc, dt| guard(me).investigate(npc, dt));
    setup
        .define_state("alert")
        .combat()
        .enter(|_, npc| npc.stop_moving())
        .tick(move |me, npc, _| guard(me).alert(npc));
    setup.define_state("ambush").combat().tick(|_, npc, _| lie_in_wait(npc));
    setup
        .define_state("search")
        .combat()
        .enter(|_, npc| relax(npc))
        .tick(move |me, npc, _| guard(me).search(npc));
}

impl Guard {
    pub fn keeping_post() -> Self {
        Self { keeps_post: true, ..Self::default() }
    }

    fn stand_guard(&mut self, npc: &mut Npc) -> Option<Transition> {
        if npc.is_path_completed() {
            npc.face_body_toward(npc.position() + npc.outlook() * 100.0);
        }
        if let Some(next) = self.check_for_threats(npc) {
            return Some(next);
        }
        npc.heard_something().then(|| to("investigate").because("heard a noise"))
    }

    fn check_for_threats(&mut self, npc: &mut Npc) -> Option<Transition> {
        self.trouble = npc.take_warning();
        if let Some(threat) = npc.best_threat() {
            return Some(to("alert").because(super::reason_for(threat)));
        }
        self.trouble.is_some().then(|| to("alert").because("woke to the sound of a fight"))
    }

    fn alert(&mut self, npc: &mut Npc) -> Option<Transition> {
        let threat = npc.best_threat();
        let Some(danger) = threat.map(|threat| threat.last_known_position).or(self.trouble) else {
            return Some(to("idle").because("the threat is gone"));
        };
        npc.face_body_toward(danger);
        if threat.is_some_and(|threat| threat.is_currently_visible) {
            npc.bark("contact");
        }
        if npc.time_in_state() < npc.reaction_time() {
            return None;
        }
        self.trouble = None;
        Some(match threat {
            Some(_) => to("combat").because("its reaction time has passed"),
            None => self.prepare_for(npc, danger),
        })
    }

    /// Chooses at random whether to go and look at a fight, take cover or wait where it is.
    fn prepare_for(&mut self, npc: &mut Npc, fight: Vec3) -> Transition {
        npc.take_heard();
        let choice = if self.keeps_post { 3.0 } else { npc.random().between(0.0..3.0) };
        if choice < 1.0 {
            npc.move_to(fight);
            self.investigate_left = npc.definition().investigate_duration;
            return to("investigate").because("chose to go and look at the fight");
        }
        let approach = npc.approach_from(fight);
        npc.face_body_toward(approach);
        let score = |npc: &Npc, spot: Spot| {
            if spot.is_past_drop || npc.has_view(spot.position, approach + Vec3::Y) {
                f32::NEG_INFINITY
            } else {
                spot.room.min(2.0) - 0.3 * spot.walk
            }
        };
        let cover =
            if choice < 2.0 { npc.pick_spot(npc.position(), COVER_RADIUS, score) } else { None };
        let Some(cover) = cover else {
            return to("ambush").because("chose to wait for the fight where it is");
        };
        npc.set_speed(SpeedPreset::Run);
        npc.move_to(cover.position);
        to("ambush").because("chose to wait for the fight in cover")
    }

    fn investigate(&mut self, npc: &mut Npc, dt: f32) -> Option<Transition> {
        if let Some(next) = self.check_for_threats(npc) {
            return Some(next);
        }
        if let Some(noise) = npc.take_heard() {
            npc.bark("suspicious");
            if self.keeps_post {
                npc.face_body_toward(noise)
            } else {
                npc.move_to(noise)
            }
            self.investigate_left = npc.definition().investigate_duration;
        }
        if !self.keeps_post {
            npc.look_around();
        }
        // Its patience runs down only once it has arrived.
        self.investigate_left -= dt * f32::from(npc.is_path_completed());
        (self.investigate_left <= 0.0).then(|| stand_down(npc, "found nothing where the noise was"))
    }

    fn search(&mut self, npc: &mut Npc) -> Option<Transition> {
        let Some(threat) = npc.best_threat() else {
            return Some(stand_down(npc, "gave up the search"));
        };
        if threat.is_recent {
            return Some(to("combat").because("found the target again"));
        }
        if self.keeps_post {
            npc.state_role("overwatch");
            npc.face_body_toward(threat.last_known_position);
        } else {
            npc.search();
            npc.answer("lost", "sweeping");
        }
        if npc.time_in_state() < 1.0
            && npc.squad().is_none_or(|squad| squad.current_visibility_count() == 0)
        {
            npc.bark("lost");
        }
        None
    }
}

fn return_to_post(npc: &mut Npc) {
    relax(npc);
    if npc.position().distance(npc.home()) > 0.3 {
        npc.move_to(npc.home());
    }
}

/// Keeps still and quiet, whatever it hears, until a hostile comes or the ambush times out.
fn lie_in_wait(npc: &mut Npc) -> Option<Transition> {
    npc.take_warning();
    if let Some(noise) = npc.take_heard() {
        npc.face_body_toward(npc.approach_from(noise));
    }
    if npc.best_threat().is_some() {
        Some(to("combat").because("a hostile has come into its ambush"))
    } else if npc.time_in_state() > AMBUSH_DURATION {
        Some(stand_down(npc, "nobody came to its ambush"))
    } else {
        None
    }
}

fn relax(npc: &mut Npc) {
    npc.stop_moving();
    npc.set_speed(SpeedPreset::Walk);
    npc.face_movement_direction();
}

fn stand_down(npc: &mut Npc, why: &'static str) -> Transition {
    npc.bark("clear");
    to("idle").because(why)
}
