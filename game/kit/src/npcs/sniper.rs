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
const WARNING_SCALE: f32 = 2.5;
/// For this many seconds before a shot, its aim does not follow the target.
const LOCK_TIME: f32 = 0.35;
/// A sniper that relocates moves at least this many metres.
const MIN_SHIFT: f32 = 2.5;
/// A sniper keeps within this many metres of home.
const VANTAGE_RADIUS: f32 = 12.0;
/// A sniper avoids this many of the places that it last fired from.
const MAX_RECENT_SPOTS: usize = 4;
/// Seconds without a shot after which it looks for a better place.
const RELOCATE_AFTER: f32 = 4.0;

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct SniperController {
    guard: Guard,
    radio: Radio,
    /// Seconds that it has shown its aim.
    #[serde(rename = "warned")]
    aim_time: f32,
    /// Seconds that it has had no shot.
    #[serde(rename = "waited")]
    time_without_shot: f32,
    /// The rounds in its magazine in the last tick.
    rounds: u32,
    /// Whom it has been aiming at.
    target: Option<EntityId>,
    /// The places that it has lately fired from.
    #[serde(rename = "haunts")]
    recent_spots: Vec<Vec3>,
    /// Where its aim is locked.
    mark: Vec3,
}

impl Default for SniperController {
    fn default() -> Self {
        Self {
            guard: Guard::keeping_post(),
            radio: Radio::default(),
            aim_time: 0.0,
            time_without_shot: 0.0,
            rounds: 0,
            target: None,
            recent_spots: Vec::new(),
            mark: Vec3::ZERO,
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
        self.aim_time = 0.0;
        self.time_without_shot = RELOCATE_AFTER;
    }
}

impl SniperController {
    fn fight(&mut self, npc: &mut Npc, dt: f32) -> Result<(), Transition> {
        let threat = self.radio.track(npc)?;
        if self.target.replace(threat.entity) != Some(threat.entity) {
            self.aim_time = 0.0;
        }
        let rounds = npc.current_weapon().map_or(0, |weapon| weapon.rounds);
        let has_fired = rounds < std::mem::replace(&mut self.rounds, rounds);
        if npc.is_path_completed() && (has_fired || self.time_without_shot >= RELOCATE_AFTER) {
            self.aim_time = 0.0;
            self.time_without_shot = 0.0;
            self.recent_spots.drain(..self.recent_spots.len().saturating_sub(MAX_RECENT_SPOTS - 1));
            self.recent_spots.push(npc.position());
            relocate(npc, threat, &self.recent_spots);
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
            self.aim_time = 0.0;
            self.time_without_shot += dt;
            return Ok(());
        }
        self.aim_time += dt;
        npc.show_aim();
        npc.bark("aiming");
        let warning = WARNING_SCALE * npc.reaction_time();
        // Its aim locks before the shot, so one who is moving then is missed.
        if self.aim_time < warning - LOCK_TIME {
            self.mark = threat.aim_point();
        } else if self.aim_time < warning {
            npc.aim_at(self.mark);
        } else if self.aim_time < warning + LOCK_TIME && npc.is_its_turn(threat.entity) {
            npc.fire_at(self.mark);
        } else {
            self.aim_time = warning - 2.0 * LOCK_TIME;
        }
        Ok(())
    }
}

/// Moves to another place on its vantage: high, far from the target and with a shot, by a hidden way.
fn relocate(npc: &mut Npc, threat: PerceptionEntry, recent_spots: &[Vec3]) {
    let here = npc.position();
    let home = npc.home();
    let range = npc.definition().optimal_combat_range;
    let route = npc.find_position(VANTAGE_RADIUS, |_, place: Position| {
        if place.position.distance(here) < MIN_SHIFT
            || place.position.distance(home) > VANTAGE_RADIUS
            || place.position.y < home.y - 1.0
        {
            return f32::NEG_INFINITY;
        }
        let distance = place.position.distance(threat.last_known_position).min(range);
        10.0 * f32::from(place.has_shot)
            + 2.0 * place.position.y
            + 0.3 * distance
            + place.room.min(3.0)
            - 0.4 * place.walk
            - 0.3 * place.exposed
            - 3.0
                * recent_spots.iter().filter(|old| old.distance(place.position) < MIN_SHIFT).count()
                    as f32
    });
    // A place with no shot is no better than this one.
    if let Some(route) = route.filter(|route| route.end.has_shot) {
        npc.set_speed(SpeedPreset::Run);
        npc.take_route(route);
    }
}
