//! What a soldier does between fights: `idle`, `investigate`, `alert` and `search`. The controller
//! that uses it adds a `combat` state.

use ai::{Npc, Setup, SpeedPreset, Transition, to};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Seconds that it looks round each place in a search.
const SEARCH_PAUSE: f32 = 1.5;

const LINES: &[(&str, &[&str])] = &[
    ("suspicious", &["What was that?", "Noise. Checking.", "Something moved."]),
    ("contact", &["Contact!", "Intruder spotted!", "Target in sight!"]),
    ("lost", &["Lost them.", "No visual. Searching.", "Where did they go?"]),
    ("clear", &["Nothing here.", "Area clear.", "Standing down."]),
];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Guard {
    /// A point that it faced when it first stood at its post.
    watched: Option<Vec3>,
    /// Seconds until it has seen enough of this place.
    patience: f32,
}

/// `guard` finds the [`Guard`] among the controller's fields.
pub fn define_states<C: 'static>(
    setup: &mut Setup<C>,
    guard: impl Fn(&mut C) -> &mut Guard + Copy + Send + Sync + 'static,
) {
    super::add_lines(setup, LINES);
    setup
        .define_state("idle")
        .enter(move |me, npc| guard(me).return_to_post(npc))
        .tick(move |me, npc, _| guard(me).stand_guard(npc));
    setup
        .define_state("investigate")
        .enter(|_, npc| relax(npc))
        .tick(move |me, npc, dt| guard(me).investigate(npc, dt));
    setup
        .define_state("alert")
        .combat()
        .enter(|_, npc| npc.stop_moving())
        .tick(|_, npc, _| alert(npc));
    setup
        .define_state("search")
        .combat()
        .enter(move |me, npc| guard(me).begin_search(npc))
        .tick(move |me, npc, dt| guard(me).search(npc, dt));
}

impl Guard {
    fn return_to_post(&mut self, npc: &mut Npc) {
        relax(npc);
        match self.watched {
            Some(_) => npc.move_to(npc.home()),
            None => self.watched = Some(npc.position() + npc.body().look * 100.0),
        }
    }

    fn stand_guard(&self, npc: &mut Npc) -> Option<Transition> {
        if let Some(watched) = self.watched.filter(|_| npc.is_path_completed()) {
            npc.face_body_toward(watched);
        }
        noticed(npc).or(npc.heard_something().then(|| to("investigate").because("heard a noise")))
    }

    fn investigate(&mut self, npc: &mut Npc, dt: f32) -> Option<Transition> {
        if let Some(noise) = npc.take_heard() {
            npc.bark("suspicious");
            npc.move_to(noise);
            self.patience = npc.definition().investigate_duration;
        }
        self.look_round(npc, dt);
        noticed(npc).or_else(|| (self.patience <= 0.0).then(|| stand_down(npc, "found nothing")))
    }

    fn begin_search(&mut self, npc: &mut Npc) {
        npc.bark("lost");
        relax(npc);
        self.patience = SEARCH_PAUSE;
        if let Some(position) = npc.last_known_target_position() {
            npc.move_to(position);
        }
    }

    fn search(&mut self, npc: &mut Npc, dt: f32) -> Option<Transition> {
        let Some(threat) = npc.best_threat() else {
            return Some(stand_down(npc, "gave up the search"));
        };
        self.look_round(npc, dt);
        if self.patience <= 0.0 {
            self.patience = SEARCH_PAUSE;
            if let Some(point) = npc.pick_search_point() {
                npc.move_to(point);
            }
        }
        threat.is_recent.then(|| to("combat").because("found the target again"))
    }

    /// Its patience runs down only once it has arrived.
    fn look_round(&mut self, npc: &mut Npc, dt: f32) {
        npc.look_around();
        if npc.is_path_completed() {
            self.patience -= dt;
        }
    }
}

fn noticed(npc: &Npc) -> Option<Transition> {
    npc.best_threat()
        .map(|threat| to("alert").because(format!("{:?} a threat", threat.source).to_lowercase()))
}

fn alert(npc: &mut Npc) -> Option<Transition> {
    let Some(threat) = npc.best_threat() else {
        return Some(to("idle").because("the threat is gone"));
    };
    npc.face_body_toward(threat.last_known_position);
    if threat.is_currently_visible {
        npc.bark("contact");
    }
    (npc.time_in_state() >= npc.definition().reaction_time)
        .then(|| to("combat").because("ready to fight"))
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
