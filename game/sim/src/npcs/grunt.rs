//! The ordinary enemy. In a fight, one of a squad pins the target down while another closes in.

use ai::{
    Npc, NpcController, NpcDefinition, PerceptionEntry, Setup, SpeedPreset, Spot, Transition, to,
};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

const SUPPRESS: &str = "suppress";
const ADVANCE: &str = "advance";
/// An advance goes no nearer to the target than this, in metres.
const CLOSEST: f32 = 5.0;
/// Seconds after the last news that a hidden target is still worth firing at.
const WORTH_SUPPRESSING: f32 = 4.0;
/// From a point on the floor up to where a head would be.
const HEAD: Vec3 = Vec3::new(0.0, 1.4, 0.0);

const LINES: &[(&str, &[&str])] = &[
    ("suspicious", &["What was that?", "Noise. Checking.", "Something moved."]),
    ("contact", &["Contact!", "Intruder spotted!", "Target in sight!"]),
    ("suppress", &["Covering fire!", "I have them pinned!", "Keeping their head down!"]),
    ("advance", &["Moving up!", "Closing in!", "Pushing forward!"]),
    ("reload", &["Reloading!", "Magazine empty!", "Changing magazine!"]),
    ("hurt", &["Taking fire!", "I'm hit!", "Armour breached!"]),
    ("lost", &["Lost them.", "No visual. Searching.", "Where did they go?"]),
    ("clear", &["Nothing here.", "Area clear.", "Standing down."]),
];

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Role {
    /// Keeps its distance, and fires when it can see.
    #[default]
    Skirmish,
    /// Stands and fires at the target's position, seen or not.
    Suppress,
    /// Runs to a nearer place.
    Advance,
}

#[derive(Default, Serialize, Deserialize)]
pub struct GruntController {
    /// Where it first stood, and a point that it faced.
    post: Option<(Vec3, Vec3)>,
    role: Role,
    /// Seconds until it thinks again about what to do.
    patience: f32,
    /// Seconds until it next tells the squad what it sees.
    until_report: f32,
}

impl NpcController for GruntController {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition::default()
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        for (category, lines) in LINES {
            lines.iter().for_each(|line| setup.add_bark_line(category, line, None));
        }
        setup
            .define_state("idle")
            .enter(Self::return_to_post)
            .tick(|me, npc, _| me.stand_guard(npc));
        setup.define_state("investigate").enter(|_, npc| relax(npc)).tick(Self::investigate);
        setup
            .define_state("alert")
            .combat()
            .enter(|_, npc| npc.stop_moving())
            .tick(|_, npc, _| alert(npc));
        setup
            .define_state("combat")
            .combat()
            .enter(|me, _| me.patience = 0.0)
            .tick(Self::fight)
            .exit(|_, npc| npc.release_all());
        setup.define_state("search").combat().enter(Self::begin_search).tick(Self::search);
    }

    fn on_damaged(&mut self, npc: &mut Npc, _amount: f32) {
        npc.bark("hurt");
        if self.role == Role::Skirmish && npc.is_path_completed() {
            self.patience = 0.0;
        }
    }
}

impl GruntController {
    fn return_to_post(&mut self, npc: &mut Npc) {
        relax(npc);
        match self.post {
            Some((position, _)) => npc.move_to(position),
            None => self.post = Some((npc.position(), npc.position() + npc.body().look * 100.0)),
        }
    }

    fn stand_guard(&self, npc: &mut Npc) -> Option<Transition> {
        if let Some((_, watched)) = self.post.filter(|_| npc.is_path_completed()) {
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
        if npc.is_path_completed() {
            self.patience -= dt;
        }
        look_around(npc);
        noticed(npc).or_else(|| (self.patience <= 0.0).then(|| stand_down(npc, "found nothing")))
    }

    fn fight(&mut self, npc: &mut Npc, dt: f32) -> Option<Transition> {
        let Some(threat) = npc.best_threat() else {
            return Some(to("idle").because("no threats are left"));
        };
        if !threat.is_recent {
            return Some(to("search").because("lost the target"));
        }
        self.until_report -= dt;
        if threat.is_currently_visible && self.until_report <= 0.0 {
            self.until_report = 1.5;
            npc.register_threat(threat.entity, 0.3);
        }

        self.patience -= dt;
        if self.patience <= 0.0 || self.role == Role::Advance && npc.is_path_completed() {
            self.choose_role(npc, threat);
        }
        if threat.is_currently_visible || self.role == Role::Suppress {
            npc.face_body_toward(threat.last_known_position);
            npc.fire_at(threat);
        } else if npc.is_path_completed() {
            npc.face_body_toward(threat.last_known_position);
        } else {
            npc.face_movement_direction();
            npc.add_look_target(threat.aim_point(), 1.0);
        }
        self.announce(npc);
        None
    }

    /// Says what it is doing, as soon as the squad's channel is free.
    fn announce(&self, npc: &mut Npc) {
        let has_listeners = npc.squad().is_some_and(|squad| squad.living_count() > 1);
        let category = match self.role {
            _ if npc.current_weapon().is_some_and(|weapon| weapon.is_reloading) => "reload",
            Role::Advance if has_listeners && !npc.is_path_completed() => "advance",
            // Worth saying only when it lets someone move.
            Role::Suppress if npc.squad().is_some_and(|it| it.holder(ADVANCE).is_some()) => {
                "suppress"
            }
            _ => return,
        };
        npc.bark(category);
    }

    /// Nobody does the same job twice running, so a squad leapfrogs.
    fn choose_role(&mut self, npc: &mut Npc, threat: PerceptionEntry) {
        npc.release_all();
        let last = self.role;
        let distance = npc.position().distance(threat.last_known_position);
        let has_shot = npc.has_shot(threat) && threat.age < WORTH_SUPPRESSING;
        let has_help = npc.squad().is_some_and(|squad| squad.combat_count() > 1);
        let is_covered = npc.squad().is_some_and(|squad| squad.holder(SUPPRESS).is_some());
        let wants_to_advance = !has_shot || is_covered && distance > CLOSEST * 1.4;

        self.patience = npc.random().between(2.0..3.5);
        if has_shot && has_help && last != Role::Suppress && npc.try_claim(SUPPRESS) {
            self.role = Role::Suppress;
            npc.stop_moving();
        } else if wants_to_advance && last != Role::Advance && npc.try_claim(ADVANCE) {
            self.role = Role::Advance;
            npc.set_speed(SpeedPreset::Run);
            take_position(npc, threat, (distance * 0.6).max(CLOSEST), 7.0);
        } else {
            self.role = Role::Skirmish;
            self.patience *= 0.6;
            npc.set_speed(if has_shot { SpeedPreset::Walk } else { SpeedPreset::Run });
            let optimal = npc.definition().optimal_combat_range;
            let range = distance.min(optimal).max(optimal * 0.8);
            take_position(npc, threat, range, if has_shot { 3.0 } else { 6.0 });
        }
    }

    fn begin_search(&mut self, npc: &mut Npc) {
        npc.bark("lost");
        relax(npc);
        self.patience = 1.5;
        if let Some(position) = npc.last_known_target_position() {
            npc.move_to(position);
        }
    }

    fn search(&mut self, npc: &mut Npc, dt: f32) -> Option<Transition> {
        let Some(threat) = npc.best_threat() else {
            return Some(stand_down(npc, "gave up the search"));
        };
        if npc.is_path_completed() {
            self.patience -= dt;
        }
        if self.patience <= 0.0 {
            self.patience = 1.5;
            // Somewhere that it cannot see from here, and that nobody else is going to.
            let is_hidden =
                |npc: &Npc, spot: Spot| !npc.has_view(npc.position(), spot.position + HEAD);
            let score = |npc: &Npc, spot: Spot| {
                10.0 * f32::from(is_hidden(npc, spot)) + spot.room.min(6.0) - 0.2 * spot.walk
            };
            if let Some(spot) = npc.pick_spot(threat.last_known_position, 10.0, score) {
                npc.move_to(spot.position);
            }
        }
        look_around(npc);
        threat.is_recent.then(|| to("combat").because("found the target again"))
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

/// Moves about `stride` metres, toward a place `range` metres from the threat with a view of it.
fn take_position(npc: &mut Npc, threat: PerceptionEntry, range: f32, stride: f32) {
    let target = threat.last_known_position;
    let has_view = |npc: &Npc, feet| npc.has_view(feet, threat.aim_point());
    let ideal = target + (npc.position() - target).normalize_or_zero() * range;
    let spot =
        npc.pick_spot(npc.position().move_towards(ideal, stride), stride * 0.8, |npc, spot| {
            let range_error = (spot.position.distance(target) - range).abs();
            // Closing on one threat must not take it to the feet of another.
            let too_near = |it: &PerceptionEntry| {
                (CLOSEST - spot.position.distance(it.last_known_position)).max(0.0)
            };
            let danger: f32 = npc.threats().iter().map(too_near).sum();
            8.0 * f32::from(has_view(npc, spot.position)) + spot.room.min(3.0)
                - 0.5 * range_error
                - 0.2 * spot.walk
                - 1.5 * danger
        });
    match spot.filter(|spot| has_view(npc, spot.position)) {
        Some(spot) => npc.move_to(spot.position),
        None if has_view(npc, npc.position()) => npc.stop_moving(),
        None => npc.move_to(target),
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

/// Sweeps its gaze from side to side, and turns on the spot when it has nowhere to go.
fn look_around(npc: &mut Npc) {
    let (sweep, eye) = (npc.time_in_state() * 1.2, npc.body().eye());
    match npc.body().velocity.try_normalize().filter(|_| !npc.is_path_completed()) {
        Some(heading) => {
            npc.face_movement_direction();
            npc.add_look_target(eye + Quat::from_rotation_y(0.6 * sweep.sin()) * heading, 0.0);
        }
        None => npc.face_body_toward(eye + Quat::from_rotation_y(0.03) * npc.body().look * 10.0),
    }
}
