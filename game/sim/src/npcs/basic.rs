//! The simplest soldier that fights as a squad: one pins the target down while another closes in.

use ai::{
    Damage, Npc, NpcController, NpcDefinition, PerceptionEntry, Setup, SpeedPreset, State,
    Transition, to,
};
use serde::{Deserialize, Serialize};

use super::guard::{self, Guard};

const SUPPRESS: &str = "suppress";
const ADVANCE: &str = "advance";
/// An advance goes no nearer to the target than this, in metres.
const CLOSEST: f32 = 5.0;
/// Seconds after the last news that a hidden target is still worth firing at.
const WORTH_SUPPRESSING: f32 = 4.0;

const LINES: &[(&str, &[&str])] = &[
    ("suppress", &["Covering fire!", "I have them pinned!", "Keeping their head down!"]),
    ("advance", &["Moving up!", "Closing in!", "Pushing forward!"]),
    ("reload", &["Reloading!", "Magazine empty!", "Changing magazine!"]),
    ("hurt", &["Taking fire!", "I'm hit!", "Armour breached!"]),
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
#[serde(default)]
pub struct BasicController {
    guard: Guard,
    role: Role,
    /// Seconds until it thinks again about what to do.
    patience: f32,
    /// Seconds until it next tells the squad what it sees.
    until_report: f32,
}

impl NpcController for BasicController {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition::default()
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        define_states(setup, |me| me).tick(Self::fight);
    }

    fn on_damaged(&mut self, npc: &mut Npc, _: Damage) {
        npc.bark("hurt");
        if self.role == Role::Skirmish && npc.is_path_completed() {
            self.patience = 0.0;
        }
    }
}

/// Declares its lines and states for any controller that holds one. Returns `combat`, which needs a tick.
pub fn define_states<C: 'static>(
    setup: &mut Setup<C>,
    basic: fn(&mut C) -> &mut BasicController,
) -> &mut State<C> {
    super::add_lines(setup, LINES);
    guard::define_states(setup, move |me| &mut basic(me).guard);
    setup
        .define_state("combat")
        .combat()
        .enter(move |me, _| basic(me).patience = 0.0)
        .exit(|_, npc| npc.release_all())
}

impl BasicController {
    pub fn fight(&mut self, npc: &mut Npc, dt: f32) -> Option<Transition> {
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
            Role::Suppress
                if has_listeners && npc.best_threat().is_some_and(|it| npc.has_shot(it)) =>
            {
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
                - 4.0 * f32::from(spot.is_past_drop)
        });
    match spot.filter(|spot| has_view(npc, spot.position)) {
        Some(spot) => npc.move_to(spot.position),
        None if has_view(npc, npc.position()) => npc.stop_moving(),
        None => npc.move_to(target),
    }
}
