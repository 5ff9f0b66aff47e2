//! The player's ally. It keeps up, keeps out of the way, and fights whatever it sees.

use ai::{
    Body, Damage, Npc, NpcController, NpcDefinition, Setup, SpeedPreset, Spot, Transition, to,
};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// It stops this near to the player, and sets off again at `FAR`. In metres.
const NEAR: f32 = 2.5;
const FAR: f32 = 4.5;
/// Even in a fight, it goes no further from the player than this, in metres.
const LEASH: f32 = 9.0;
/// It steps aside when it is this near to the player's line of fire, in metres.
const LANE: f32 = 0.9;

const LINES: &[(&str, &[&str])] = &[
    ("contact", &["Hostiles ahead!", "I see one!", "Company!"]),
    ("follow", &["Right behind you.", "With you.", "Lead on."]),
    ("reload", &["Reloading, cover me!", "I'm dry!", "Fresh magazine!"]),
    ("hurt", &["That stung!", "They've got my range!", "Taking hits!"]),
    ("clear", &["That's all I can see.", "Looks quiet.", "Nothing moving."]),
];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CompanionController {
    /// Seconds until it looks for a better place to fight from.
    patience: f32,
}

impl NpcController for CompanionController {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition {
            model_path: "models/companion.glb".to_owned(),
            max_hp: 400.0,
            aim_error_degrees: 3.0,
            burst_pause: 0.9,
            sight_fov_degrees: 200.0,
            lost_target_timeout: 4.0,
            bark_category_cooldown: 20.0,
            ..Default::default()
        }
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        super::add_lines(setup, LINES);
        setup.define_state("idle").enter(|_, npc| npc.stop_moving()).tick(|_, npc, _| idle(npc));
        setup
            .define_state("follow")
            .enter(|_, npc| npc.face_movement_direction())
            .tick(|_, npc, _| follow(npc));
        setup.define_state("combat").combat().tick(Self::fight);
    }

    fn on_damaged(&mut self, npc: &mut Npc, _: Damage) {
        npc.bark("hurt");
    }
}

impl CompanionController {
    fn fight(&mut self, npc: &mut Npc, dt: f32) -> Option<Transition> {
        let Some(threat) = npc.best_threat().filter(|threat| threat.is_recent) else {
            npc.bark("clear");
            return Some(to("idle").because("no threat is about"));
        };
        npc.face_body_toward(threat.last_known_position);
        if threat.is_currently_visible {
            npc.fire_at(threat);
        }
        if npc.current_weapon().is_some_and(|weapon| weapon.is_reloading) {
            npc.bark("reload");
        }

        if npc.is_in_reach(threat.entity) {
            npc.melee();
        }

        let leader = npc.leader().cloned()?;
        give_way(npc, &leader);
        self.patience -= dt;
        if npc.position().distance(leader.position) > LEASH {
            npc.set_speed(SpeedPreset::Sprint);
            npc.follow(leader.entity);
        } else if self.patience <= 0.0 {
            self.patience = npc.random().between(1.5..3.0);
            npc.stop_moving();
            let score = |npc: &Npc, spot: Spot| {
                let has_view = npc.has_view(spot.position, threat.aim_point());
                let is_in_the_way = off_lane(spot.position, &leader).is_some();
                8.0 * f32::from(has_view) - 6.0 * f32::from(is_in_the_way) + spot.room.min(2.5)
                    - 0.4 * spot.walk
                    - 20.0 * f32::from(spot.is_past_drop)
            };
            if let Some(spot) = npc.pick_spot(leader.position, LEASH * 0.6, score) {
                npc.set_speed(if npc.has_shot(threat) {
                    SpeedPreset::Walk
                } else {
                    SpeedPreset::Run
                });
                npc.move_to(spot.position);
            }
        }
        None
    }
}

fn idle(npc: &mut Npc) -> Option<Transition> {
    let leader = npc.leader().cloned();
    if let Some(leader) = &leader {
        npc.set_speed(SpeedPreset::Run);
        give_way(npc, leader);
        let watched = npc.heard_position().unwrap_or(leader.eye() + leader.look * 20.0);
        npc.face_body_toward(watched);
    }
    let is_behind = leader.is_some_and(|leader| leader.position.distance(npc.position()) > FAR);
    engage(npc).or(is_behind.then(|| to("follow").because("the player moved on")))
}

fn follow(npc: &mut Npc) -> Option<Transition> {
    let Some(leader) = npc.leader().cloned() else {
        return Some(to("idle").because("nobody to follow"));
    };
    let gap = leader.position.distance(npc.position());
    npc.set_speed(match gap {
        _ if gap > FAR + 1.0 => SpeedPreset::Sprint,
        _ if leader.velocity.length() > 3.0 || gap > NEAR + 1.0 => SpeedPreset::Run,
        _ => SpeedPreset::Walk,
    });
    npc.follow(leader.entity);
    if gap > LEASH && !npc.is_path_completed() {
        npc.bark("follow");
    }
    engage(npc).or((gap < NEAR).then(|| to("idle").because("caught up")))
}

fn engage(npc: &mut Npc) -> Option<Transition> {
    let threat = npc.best_threat().filter(|threat| threat.is_recent)?;
    if threat.is_currently_visible {
        npc.bark("contact");
    }
    Some(to("combat").because("noticed a threat"))
}

/// Steps out of the player's line of fire.
fn give_way(npc: &mut Npc, leader: &Body) {
    if let Some(aside) = off_lane(npc.position(), leader) {
        npc.add_interest(aside, 0.5);
    }
}

/// If `position` is in the player's line of fire, the nearest way out of it.
fn off_lane(position: Vec3, leader: &Body) -> Option<Vec3> {
    let ahead = leader.look.with_y(0.0).try_normalize()?;
    let (line, right) = (position - leader.position, ahead.cross(Vec3::Y));
    let beside = line.dot(right);
    (line.dot(ahead) > 0.0 && beside.abs() < LANE).then(|| right * beside.signum())
}
