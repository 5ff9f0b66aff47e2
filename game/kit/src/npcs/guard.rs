//! What a soldier does between fights: `idle`, `investigate`, `alert`, `ambush` and `search`. The controller
//! that uses it adds a `combat` state.

use ai::{
    Alertness, EntityId, Evidence, Npc, Setup, Signal, SpeedPreset, Spot, Transition, Value, to,
};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::rounds::Rounds;
use super::soldier;

/// Seconds that it lies in wait for a fight that it has heard in its sleep.
const AMBUSH_DURATION: f32 = 30.0;
/// How far it goes for cover to lie in wait, in metres.
const COVER_RADIUS: f32 = 6.0;
/// A search round a noise goes to this many places within this many metres, and looks round each for this many seconds.
const PLACES_SEARCHED: u8 = 3;
const SEARCH_RADIUS: f32 = 10.0;
const GLANCE: f32 = 2.0;
/// The signal by which it asks its buddy to join a search.
const HELP: &str = "back_me_up";
/// The slot of the one who goes to a light switch.
const SWITCH: &str = "switch";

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
    /// What it is investigating, and how many more hiding places it will look in round there.
    noise: Vec3,
    places_left: u8,
    /// It keeps its eyes on that until this time.
    stares_until: f64,
    rounds: Rounds,
    /// Where its buddy has asked it to come.
    help_wanted: Option<Vec3>,
    /// The light switch that it is going to.
    switch: Option<(EntityId, Vec3)>,
}

/// Defines the states between fights. `guard` finds the [`Guard`] among the controller's fields.
pub fn define_states<C: 'static>(
    setup: &mut Setup<C>,
    guard: impl Fn(&mut C) -> &mut Guard + Copy + Send + Sync + 'static,
) {
    super::lines::add(setup);
    setup
        .define_state("idle")
        .enter(|_, npc| return_to_post(npc))
        .tick(move |me, npc, dt| guard(me).stand_guard(npc, dt));
    setup
        .define_state("investigate")
        .enter(move |me, npc| {
            guard(me).places_left = 0;
            npc.set_speed(SpeedPreset::Walk);
            npc.face_movement_direction();
        })
        .tick(move |me, npc, dt| guard(me).investigate(npc, dt))
        .exit(move |me, npc| {
            guard(me).switch = None;
            npc.release(SWITCH);
        });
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

    /// Give it each signal that the NPC gets.
    pub fn hear(&mut self, npc: &Npc, signal: &Signal) {
        if let (HELP, Value::Point(place)) = (signal.name.as_str(), &signal.data)
            && npc.current_state() == "idle"
            && !self.keeps_post
        {
            self.help_wanted = Some(*place);
        }
    }

    fn stand_guard(&mut self, npc: &mut Npc, dt: f32) -> Option<Transition> {
        if let Some(next) = self.check_for_threats(npc) {
            return Some(next);
        }
        if npc.heard_something() {
            return Some(to("investigate").because(
                if npc.alertness() == Alertness::Alarmed && npc.is_under_attack() {
                    "there has been an attack"
                } else {
                    "heard a noise"
                },
            ));
        }
        let is_on_rounds = !self.keeps_post && npc.is_wary() && self.rounds.walk(npc, dt);
        if npc.is_path_completed() && !is_on_rounds {
            npc.face_body_toward(npc.position() + npc.outlook() * 100.0);
        }
        let call = self.help_wanted.take()?;
        npc.move_to(call);
        npc.bark("backing_up");
        self.noise = call;
        self.investigate_left = 2.0 * npc.definition().investigate_duration;
        Some(to("investigate").because("its buddy asked for help with a search"))
    }

    fn check_for_threats(&mut self, npc: &mut Npc) -> Option<Transition> {
        self.trouble = npc.take_warning();
        if let Some(threat) = npc.best_threat() {
            return Some(to("alert").because(super::reason_for(threat)));
        }
        self.trouble.is_some().then(|| to("alert").because("had word of a fight"))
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
            self.answer_noise(npc, noise);
        }
        if let Some(switch) = self.switch.take_if(|_| npc.is_path_completed()) {
            npc.release(SWITCH);
            if npc.press(switch) {
                npc.bark("lights_on");
            }
            npc.move_to(self.noise);
        }
        if npc.is_calling() {
            npc.bark("calling");
        }
        if self.places_left > 0 {
            npc.state_role("search");
            if npc.is_path_completed()
                && self.investigate_left < npc.definition().investigate_duration - GLANCE
            {
                self.places_left -= 1;
                self.look_nearby(npc);
            }
        }
        if npc.now() < self.stares_until {
            npc.add_look_target(self.noise + Vec3::Y, 1.0);
        } else if !self.keeps_post {
            npc.look_around();
        }
        // Its patience runs down only once it has arrived.
        self.investigate_left -= dt * f32::from(npc.is_path_completed());
        (self.investigate_left <= 0.0).then(|| stand_down(npc, "found nothing where the noise was"))
    }

    /// A small noise gets a stroll. Several, a broken lamp or a death get a search with a friend; and gunfire a run.
    fn answer_noise(&mut self, npc: &mut Npc, noise: Vec3) {
        let is_loud = npc.evidence() == Evidence::Fighting;
        let begins_search = npc.is_wary() && self.places_left == 0 && !is_loud;
        match npc.evidence() {
            Evidence::Fighting => npc.bark("gunfire"),
            Evidence::Beam => npc.bark("beam"),
            Evidence::Outage => npc.bark("lights_out"),
            Evidence::BrokenLamp => npc.bark("lamp_broken"),
            _ => {
                npc.danger_at(noise) == 0.0
                    && npc.bark(if npc.is_wary() { "search_party" } else { "suspicious" })
            }
        };
        self.noise = noise;
        self.stares_until = npc.now() + f64::from(GLANCE);
        self.investigate_left = npc.definition().investigate_duration;
        if self.keeps_post {
            return npc.face_body_toward(noise);
        }
        if begins_search {
            self.places_left = PLACES_SEARCHED;
            if let Some(buddy) = npc.buddy() {
                npc.signal(buddy, HELP, noise);
            }
        }
        npc.set_speed(if is_loud { SpeedPreset::Run } else { SpeedPreset::Walk });
        self.switch = npc.take_switch().filter(|_| npc.squad().is_none() || npc.try_claim(SWITCH));
        if let Some((_, place)) = self.switch {
            npc.move_to(place);
        } else if npc.danger_at(noise) > 0.5 && npc.position().distance(noise) < SEARCH_RADIUS / 2.0
        {
            // It does not stand over the body, but looks for whoever did it.
            npc.stop_moving();
        } else {
            npc.move_to(noise);
        }
    }

    /// Sets off for somewhere near the noise that it cannot see from here, or that is dark.
    fn look_nearby(&mut self, npc: &mut Npc) {
        let score = |npc: &Npc, spot: Spot| {
            let is_hidden = !npc.has_view(npc.position(), spot.position + Vec3::Y);
            super::only_if(
                !spot.is_past_drop,
                8.0 * f32::from(is_hidden) + 0.3 * spot.walk.min(SEARCH_RADIUS)
                    - 4.0 * npc.danger_at(spot.position)
                    - 8.0 * ai::visibility_in(npc.light_at(spot.position)),
            )
        };
        if let Some(spot) = npc.pick_spot(self.noise, SEARCH_RADIUS, score) {
            npc.move_to(spot.position);
        }
        self.investigate_left = npc.definition().investigate_duration;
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
        } else if soldier::breach(npc) {
            return None;
        } else if soldier::is_outranged(npc, threat) {
            // Whoever it was may still be watching the open ground.
            npc.state_role("shelter");
            if npc.is_path_completed() {
                npc.face_body_toward(threat.last_known_position);
                npc.crouch();
            }
        } else {
            npc.state_role("search");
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
    npc.state_role("ambush");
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
