//! An enemy with a rifle. It keeps its vantage, shows its aim before each shot, and then shifts its ground.

use ai::{
    Damage, EntityId, Npc, NpcController, NpcDefinition, PerceptionEntry, Position, Setup,
    SpeedPreset, Transition,
};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::guard::{self, Guard};
use super::soldier::{self, Radio};

/// It shows its aim for this many times its reaction time.
const WARNING: f32 = 2.5;
/// It shifts by at least this many metres, and keeps within this many of home.
const SHIFT: f32 = 2.5;
const VANTAGE: f32 = 12.0;
/// It shuns this many of the places that it has been.
const HAUNTS: usize = 4;
/// Seconds without a shot after which it looks for a better place.
const PATIENCE: f32 = 4.0;

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct SniperController {
    guard: Guard,
    radio: Radio,
    /// Seconds that it has shown its aim, and that it has had no shot.
    warned: f32,
    waited: f32,
    /// In its magazine in the last tick.
    rounds: u32,
    /// Whom it has been aiming at.
    target: Option<EntityId>,
    /// The places that it has lately fired from.
    haunts: Vec<Vec3>,
}

impl Default for SniperController {
    fn default() -> Self {
        Self {
            guard: Guard::keeping_post(),
            radio: Radio::default(),
            warned: 0.0,
            waited: 0.0,
            rounds: 0,
            target: None,
            haunts: Vec::new(),
        }
    }
}

impl NpcController for SniperController {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition {
            model_path: "models/sniper.glb".to_owned(),
            max_hp: 40.0,
            sight_range: 60.0,
            sight_fov_degrees: 120.0,
            attack_range: 90.0,
            optimal_combat_range: 30.0,
            reaction_time: 0.5,
            aim_error_degrees: 0.6,
            burst_duration: 0.1,
            ..Default::default()
        }
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        super::add_lines(
            setup,
            &[("aiming", &["Lining up.", "In my sights.", "Taking the shot."])],
        );
        guard::define_states(setup, |me| &mut me.guard);
        setup
            .define_state("combat")
            .combat()
            .enter(|me, _| me.target = None)
            .tick(|me, npc, dt| me.fight(npc, dt).err());
    }

    fn on_damaged(&mut self, npc: &mut Npc, _: Damage) {
        npc.bark("hurt");
        (self.warned, self.waited) = (0.0, PATIENCE);
    }

    fn on_killed(&mut self, npc: &mut Npc, _: Damage) {
        npc.broadcast("bark_down", ());
    }
}

impl SniperController {
    fn fight(&mut self, npc: &mut Npc, dt: f32) -> Result<(), Transition> {
        let threat = self.radio.track(npc)?;
        if self.target.replace(threat.entity) != Some(threat.entity) {
            self.warned = 0.0;
        }
        let rounds = npc.current_weapon().map_or(0, |it| it.rounds);
        let has_fired = rounds < std::mem::replace(&mut self.rounds, rounds);
        if npc.is_path_completed() && (has_fired || self.waited >= PATIENCE) {
            (self.warned, self.waited) = (0.0, 0.0);
            self.haunts.drain(..self.haunts.len().saturating_sub(HAUNTS - 1));
            self.haunts.push(npc.position());
            shift(npc, threat, &self.haunts);
        }
        if npc.is_in_reach(threat.entity) {
            npc.melee();
        }
        if soldier::is_reloading(npc) {
            npc.bark("reload");
        }
        if !npc.is_path_completed() && npc.can_move() {
            npc.face_movement_direction();
            return Ok(());
        }

        npc.state_role("overwatch");
        npc.aim_at(threat);
        if !threat.is_currently_visible || !npc.has_shot(threat) || soldier::is_reloading(npc) {
            (self.warned, self.waited) = (0.0, self.waited + dt);
            return Ok(());
        }
        self.warned += dt;
        npc.show_aim();
        npc.bark("aiming");
        if self.warned > WARNING * npc.reaction_time() {
            npc.fire_at(threat);
        }
        Ok(())
    }
}

/// To another place on its vantage: high, far from the target and with a shot, by a hidden way.
fn shift(npc: &mut Npc, threat: PerceptionEntry, haunts: &[Vec3]) {
    let (here, home, range) = (npc.position(), npc.home(), npc.definition().optimal_combat_range);
    let route = npc.find_position(VANTAGE, |_, it: Position| {
        if it.position.distance(here) < SHIFT
            || it.position.distance(home) > VANTAGE
            || it.position.y < home.y - 1.0
        {
            return f32::NEG_INFINITY;
        }
        let distance = it.position.distance(threat.last_known_position).min(range);
        10.0 * f32::from(it.has_shot) + 2.0 * it.position.y + 0.3 * distance + it.room.min(3.0)
            - 0.4 * it.walk
            - 0.3 * it.exposed
            - 3.0 * haunts.iter().filter(|old| old.distance(it.position) < SHIFT).count() as f32
    });
    // A place with no shot is no better than this one.
    if let Some(route) = route.filter(|it| it.end.has_shot) {
        npc.set_speed(SpeedPreset::Run);
        npc.take_route(route);
    }
}
