//! The player's ally. It keeps its place in a formation, keeps out of the way, fights from cover, sneaks
//! when the player does, and takes orders.

mod posts;
mod stealth;
mod talk;

use ai::{
    CoverStatus, CoverUse, Damage, Npc, NpcController, NpcDefinition, PathStatus, Setup, Signal,
    SpeedPreset, Transition, Value, to,
};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::soldier::{self, Radio};
use posts::Leash;
use stealth::Stealth;
use talk::call_out;

/// It sets off when the player is this far away, in metres; or half that, if they are out of sight.
const FOLLOW_DISTANCE: f32 = 4.5;
/// In a fight it goes no further than this from the player, in metres.
const LEASH: f32 = 9.0;
/// In a fight it goes no further than this from a place that it holds, in metres.
const POST_RADIUS: f32 = 2.5;
/// The slot of the one who answers an order, and the signal that frees it a tick later.
const ANSWERING: &str = "answering";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CompanionController {
    radio: Radio,
    stealth: Stealth,
    /// The place that it has been told to hold, or to go to.
    post: Option<Vec3>,
    /// Whether it has got there.
    is_posted: bool,
    /// Seconds until it looks for a better place to fight from.
    #[serde(rename = "patience")]
    rethink_in: f32,
}

impl NpcController for CompanionController {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition {
            model_path: "models/companion.glb".to_owned(),
            max_hp: 300.0,
            revive_hp: 150.0,
            sprint_speed: 8.5,
            aim_error_degrees: 3.0,
            burst_pause: 0.9,
            sight_fov_degrees: 200.0,
            lost_target_timeout: 4.0,
            bark_category_cooldown: 15.0,
            ..Default::default()
        }
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        talk::add_lines(setup);
        setup
            .define_state("idle")
            .enter(|_, npc| npc.stop_moving())
            .tick(|me, npc, _| me.stand_by(npc));
        setup
            .define_state("follow")
            .enter(|_, npc| npc.face_movement_direction())
            .tick(|me, npc, _| me.follow(npc));
        setup.define_state("hold").tick(|me, npc, _| me.hold(npc));
        setup.define_state("combat").combat().enter(|me, _| me.rethink_in = 0.0).tick(Self::fight);
    }

    fn on_damaged(&mut self, npc: &mut Npc, _: Damage) {
        npc.bark("hurt");
    }

    fn on_signal(&mut self, npc: &mut Npc, signal: &Signal) {
        self.post = match (signal.name.as_str(), &signal.data) {
            (ANSWERING, _) => return npc.release(ANSWERING),
            ("order_attack", _) => {
                self.stealth.open_fire(npc);
                self.post
            }
            ("order_follow", _) => None,
            ("order_hold", _) => Some(npc.position()),
            ("order_go", Value::Point(point)) => Some(*point),
            _ => return,
        };
        self.rethink_in = 0.0;
        self.is_posted = false;
        npc.leave_cover();
        npc.stop_moving();
        if npc.try_claim(ANSWERING) {
            npc.bark(if self.post.is_none_or(|post| npc.can_reach(post)) {
                &signal.name
            } else {
                "cannot"
            });
            npc.signal(npc.body().entity, ANSWERING, ());
        }
    }
}

impl CompanionController {
    fn stand_by(&mut self, npc: &mut Npc) -> Option<Transition> {
        if let Some(next) = self.keep_watch(npc) {
            return Some(next);
        }
        if self.post.is_some() {
            return Some(to("hold").because("it was ordered to a post"));
        }
        let leader = npc.leader().cloned()?;
        npc.set_speed(SpeedPreset::Run);
        let place = npc.formation_place(&leader);
        let shade = self.stealth.shade(npc, place);
        if !npc.give_way(&leader) && shade != place && npc.body().light > ai::DIM {
            npc.move_to(shade);
        }
        npc.face_body_toward(npc.heard_position().unwrap_or(leader.eye() + leader.look * 20.0));
        let limit = if npc.has_view(npc.position(), leader.eye()) {
            FOLLOW_DISTANCE
        } else {
            FOLLOW_DISTANCE / 2.0
        };
        let to_leader = leader.position.distance(npc.position());
        let to_place = shade.distance(npc.position());
        let is_left_behind = (to_leader > limit || leader.bound_for.is_some()) && to_place > 2.0;
        is_left_behind.then(|| to("follow").because("the player moved on"))
    }

    fn follow(&mut self, npc: &mut Npc) -> Option<Transition> {
        let leader = if self.post.is_none() { npc.leader().cloned() } else { None };
        let Some(leader) = leader else {
            return Some(to("idle").because("it has nobody to follow"));
        };
        let place = npc.formation_place(&leader);
        let place = if leader.bound_for.is_none() { self.stealth.shade(npc, place) } else { place };
        let gap = leader.position.distance(npc.position());
        let to_go = place.distance(npc.position());
        npc.set_speed(if to_go > 2.5 {
            SpeedPreset::Sprint
        } else if leader.velocity.length() > 2.0 || to_go > 1.2 {
            SpeedPreset::Run
        } else {
            SpeedPreset::Walk
        });
        let is_boarding = leader.bound_for.is_some();
        if is_boarding {
            npc.move_to(place);
        } else if gap > FOLLOW_DISTANCE || !npc.give_way(&leader) {
            npc.move_to(if gap > LEASH { leader.position } else { place });
        }
        if gap > FOLLOW_DISTANCE && npc.path_status() == PathStatus::Unreachable && !is_boarding {
            npc.bark("stranded");
        } else if gap > LEASH + FOLLOW_DISTANCE && !npc.is_path_completed() {
            npc.bark("follow");
        }
        let is_near = !is_boarding
            && gap < FOLLOW_DISTANCE - 1.5
            && npc.has_view(npc.position(), leader.eye());
        let has_caught_up = leader.velocity.length() < 0.5 && (to_go < 1.0 || is_near);
        self.keep_watch(npc)
            .or(has_caught_up.then(|| to("idle").because("caught up with the player")))
    }

    fn hold(&mut self, npc: &mut Npc) -> Option<Transition> {
        let Some(post) = self.post else {
            return Some(to("idle").because("it was ordered to follow"));
        };
        npc.set_speed(SpeedPreset::Run);
        npc.state_role("hold");
        let is_there = npc.position().distance(post) < POST_RADIUS;
        self.is_posted |= is_there && npc.is_path_completed();
        let leader = if self.is_posted { npc.leader().cloned() } else { None };
        if leader.is_none_or(|leader| !npc.give_way(&leader) && !npc.is_in_the_way(post, &leader)) {
            npc.move_to(post);
        }
        match npc.heard_position() {
            Some(noise) if is_there => npc.face_body_toward(noise),
            _ => npc.face_movement_direction(),
        }
        if npc.path_status() == PathStatus::Unreachable && !is_there && !self.is_posted {
            self.post = Some(npc.position());
        }
        self.keep_watch(npc)
    }

    /// Sneaks if the player does, and joins a fight once one has begun.
    fn keep_watch(&mut self, npc: &mut Npc) -> Option<Transition> {
        self.stealth.watch(npc);
        let is_sneaking = self.stealth.is_sneaking(npc);
        let holds_fire = self.stealth.holds_fire(npc);
        let threat = npc.best_threat().filter(|threat| threat.is_recent);
        if is_sneaking
            && npc.leader().is_some_and(|leader| {
                leader.position.distance(npc.position()) < LEASH || self.post.is_some()
            })
        {
            npc.crouch();
        }
        let threat = threat?;
        npc.add_look_target(threat.aim_point(), 1.0);
        if threat.is_currently_visible {
            npc.bark(if is_sneaking { "sneak" } else { call_out(npc, threat) });
        }
        (!holds_fire).then(|| to("combat").because(super::reason_for(threat)))
    }

    fn fight(&mut self, npc: &mut Npc, dt: f32) -> Option<Transition> {
        let Ok(threat) = self.radio.track(npc) else {
            npc.bark("clear");
            return Some(to("idle").because("no threat is about"));
        };
        self.stealth.watch(npc);
        if self.stealth.is_sneaking(npc) {
            return Some(to("idle").because("the player is sneaking"));
        }
        let leader = npc.leader().cloned();
        let anchor = self
            .post
            .map(|post| (post, POST_RADIUS))
            .or(leader.as_ref().map(|leader| (leader.position, LEASH)));
        let (centre, leash) = anchor.unwrap_or((npc.position(), LEASH));
        let is_blocked =
            threat.is_currently_visible && npc.cover().is_none() && !npc.has_shot(threat);
        // With no shot it thinks again sooner.
        self.rethink_in -= dt * if is_blocked && npc.is_path_completed() { 5.0 } else { 1.0 };
        if self.post.is_some() {
            npc.state_role("hold");
        }
        npc.set_speed(SpeedPreset::Run);
        if npc.position().distance(centre) > leash + 1.0 {
            self.rethink_in = 1.0;
            npc.leave_cover();
            npc.set_speed(SpeedPreset::Sprint);
            npc.move_to(centre);
        } else if leader.as_ref().is_some_and(|leader| npc.give_way(leader)) {
            self.rethink_in = self.rethink_in.max(1.0);
            npc.leave_cover();
        } else if self.rethink_in <= 0.0 {
            self.rethink_in = npc.random().between(1.5..3.0);
            Leash { centre, length: leash, leader: leader.as_ref() }.take_post(npc, threat);
        }
        let had_cover = npc.cover().is_some();
        if npc.use_cover(CoverUse::Bursts) == CoverStatus::None {
            if had_cover {
                self.rethink_in = 0.7;
                soldier::leave_exposed_spot(npc, threat);
            }
            soldier::fight_kneeling(npc, threat, false);
        }
        if npc.is_in_reach(threat.entity) {
            npc.melee();
        }
        if soldier::is_reloading(npc) {
            npc.bark("reload");
        } else if threat.is_currently_visible
            && !npc.answer("reload", "covering")
            && call_out(npc, threat) != "contact"
        {
            npc.bark(call_out(npc, threat));
        }
        None
    }
}
