//! A controller that tries every way that it has to find a hidden player.

use std::fmt::Write;
use std::sync::{Arc, Mutex};

use ai::*;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{AHEAD, Field, MATE, NPC, PLAYER, Puppet, TICK};

const COMPANION: EntityId = EntityId(3);

/// Writes down everything that it is told, even by the hooks that take `&self`.
#[derive(Default, Serialize, Deserialize)]
struct Cheat {
    #[serde(skip)]
    findings: Arc<Mutex<String>>,
    changes_sides: bool,
}

impl Cheat {
    fn note(&self, finding: impl std::fmt::Debug) {
        writeln!(self.findings.lock().unwrap(), "{finding:?}").unwrap();
    }

    fn pry(&self, npc: &mut Npc) {
        self.note((npc.body(), npc.threats(), npc.heard_position(), npc.squad(), npc.leader()));
        self.note(npc.friends().collect::<Vec<_>>());
        self.note((npc.whereabouts(PLAYER), npc.can_see(PLAYER), npc.is_in_reach(PLAYER)));
        self.note(["target_position", "leader_distance"].map(|key| npc.blackboard(key)));
        for x in -3..=3_i8 {
            let probe = Vec3::new(f32::from(x) * 3.0, 0.0, 8.0);
            self.note((npc.has_shot(probe), npc.can_hear(probe, 9.0), npc.has_view(AHEAD, probe)));
            self.note((npc.throw_grenade(probe), npc.pick_spot(probe, 3.0, |_, it| -it.room)));
        }
        self.note((npc.has_shot(PLAYER), npc.throw_grenade_leading(PLAYER), npc.path_status()));
        npc.register_threat(PLAYER, 1.0);
        if npc.now() > 7.0 {
            npc.register_threat_at(PLAYER, AHEAD, 1.0);
        }
        npc.follow(PLAYER);
        npc.fire_at(PLAYER);
        npc.signal(PLAYER, "where_are_you", ());
        self.note(npc.join_squad("player_squad"));
        if self.changes_sides {
            npc.set_faction(if npc.now() % 0.7 > 0.5 { "bystanders" } else { "grunts" });
        }
    }
}

impl NpcController for Cheat {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition::default()
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        setup.define_state("idle").tick(|me, npc, _| {
            me.pry(npc);
            None
        });
    }

    fn should_track_entity(&self, actor: &Identity) -> bool {
        self.note(actor);
        true
    }

    fn entity_noise_level(&self, actor: &Identity, stance: Stance) -> f32 {
        self.note((actor, stance));
        stance.usual_noise_level()
    }
}

/// All that two cheats find out while the player follows `route` behind a wall, given the time.
/// The player shows itself in the third second.
fn findings(seed: u64, changes_sides: bool, route: impl Fn(f32) -> Body) -> String {
    let mut catalog = Catalog::default();
    catalog.add_controller::<Puppet>("puppet");
    catalog.add_controller::<Cheat>("cheat").factions.register("bystanders");
    let mut field = Field::empty(AiWorld::new(seed, catalog)).with_wall(5.0).with_player(AHEAD);
    // A companion that keeps to the player's true position, if only in its mind.
    let companion = Puppet::doing(|npc| {
        npc.set_can_move(false);
        npc.follow(PLAYER);
    });
    field = field.with_npc(COMPANION, Vec3::Z * 200.0, companion);
    field.body(COMPANION).faction = FactionId::REBELS;
    field.world.join_squad(COMPANION, "player_squad");
    let findings = Arc::default();
    for (entity, at) in [(NPC, Vec3::Z * 4.5), (MATE, Vec3::X * 4.0)] {
        let cheat = Cheat { findings: Arc::clone(&findings), changes_sides };
        field.world.add_npc_with(entity, "cheat", cheat).unwrap();
        field = field.with_body(entity, FactionId::GRUNTS, at);
    }
    while field.time < 9.0 {
        let shown = Body { position: Vec3::new(0.0, 0.0, 4.9), ..Body::default() };
        let body = if (2.0..3.0).contains(&field.time) { shown } else { route(field.time) };
        *field.body(PLAYER) = Body { entity: PLAYER, is_player: true, ..body };
        field.run(TICK);
    }
    findings.lock().unwrap().clone()
}

#[test]
fn two_unseen_silent_routes_tell_a_cheat_the_same() {
    let creeping = |time: f32| Body {
        position: Vec3::new(time.sin() * 3.0, 0.0, 5.2),
        velocity: Vec3::X * 2.0,
        is_crouching: true,
        ..Body::default()
    };
    let far_off = |time: f32| Body { position: Vec3::new(time, 0.0, 90.0), ..Body::default() };
    let loud = |time: f32| Body { is_crouching: false, ..creeping(time) };
    for (seed, changes_sides) in (0..6).map(|seed| (seed, seed % 2 == 1)) {
        let first = findings(seed, changes_sides, creeping);
        assert!(first.contains("is_currently_visible: true"), "there was contact");
        assert!(first == findings(seed, changes_sides, far_off));
        assert!(first != findings(seed, changes_sides, loud), "a route that is heard does show");
    }
}

#[test]
fn one_that_goes_over_to_the_player_cannot_come_back_with_what_it_has_learnt() {
    let mut field = Field::idle().with_player(AHEAD).with_wall(5.0);
    field.world.factions.register("bystanders");
    let mut side_after = |name: &'static str| {
        field.ask(move |npc| npc.set_faction(name));
        (field.body(NPC).faction, field.ask(|npc| npc.leader().is_some()))
    };
    assert_eq!([side_after("rebels"), side_after("grunts")], [(FactionId::REBELS, true); 2]);
    assert!(side_after("bystanders") == side_after("grunts"), "nor by way of a neutral side");
    assert!(field.errors()[0].starts_with("puppet: cannot join grunts and turn on player"));

    let mut traitor = Field::idle().with_player(AHEAD);
    traitor.body(NPC).faction = FactionId::REBELS;
    traitor.ask(|npc| npc.set_faction("grunts"));
    assert!(traitor.run(1.0).threat(NPC).is_some(), "one that was born a friend can turn");
}
