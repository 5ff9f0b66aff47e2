//! A controller that is written to cheat, in the real game.

use std::fmt::Write;
use std::sync::Arc;

use ai::{Identity, Npc, NpcController, NpcDefinition, Setup, Stance, ZoneSleep};
use engine_core::assets::GameFolder;
use engine_core::units::from_map;
use game_sim::{ActorCommand, Button, Buttons, Level};
use glam::{Vec3, vec3};
use serde::{Deserialize, Serialize};

use crate::{floor, folder_with, registry, seeds};

/// Its findings are its fields, so a save of the world shows them.
#[derive(Default, Serialize, Deserialize)]
struct Cheat {
    findings: std::sync::Mutex<String>,
}

impl Cheat {
    fn note(&self, finding: impl std::fmt::Debug) {
        write!(self.findings.lock().unwrap(), "{finding:?}").unwrap();
    }

    fn pry(&self, npc: &mut Npc) {
        self.note((
            npc.body(),
            npc.threats(),
            npc.heard_position(),
            npc.leader(),
            npc.friends().count(),
        ));
        // Across the hidden door, and all over the player's side.
        let probe = from_map(vec3(300.0, 60.0, 0.0)) + npc.random().offset(4.0);
        self.note(
            npc.has_view(from_map(vec3(300.0, -100.0, 0.0)), from_map(vec3(300.0, 100.0, 48.0))),
        );
        self.note((
            npc.has_shot(probe),
            npc.can_hear(probe, 2.0),
            npc.approach_from(probe),
            npc.pick_spot(probe, 3.0, |_, it| it.room),
        ));
        for entity in (1..8).map(ai::EntityId) {
            self.note((
                npc.whereabouts(entity),
                npc.can_see(entity),
                npc.is_in_reach(entity),
                npc.has_shot(entity),
            ));
            npc.register_threat(entity, 1.0);
        }
        if let Some(threat) = npc.best_threat() {
            npc.follow(threat.entity);
            npc.fire_at(threat);
        }
    }
}

impl NpcController for Cheat {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition {
            sight_range: 500.0,
            hear_range: 500.0,
            sight_fov_degrees: 360.0,
            ..Default::default()
        }
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        setup.on_spawn(|_, npc| ["combat", "alarm"].into_iter().for_each(|tag| npc.subscribe(tag)));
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

#[test]
fn two_unseen_silent_routes_tell_a_cheat_the_same_though_one_goes_through_a_door() {
    let map = floor(&[], |map| {
        map.block([64, -512, 0], [80, 512, 256], "wall")
            .block([80, -8, 0], [260, 8, 256], "wall")
            .block([340, -8, 0], [512, 8, 256], "wall")
            .entity("func_door", &[("angle", "-1")])
            .block([260, -4, 0], [340, 4, 96], "door")
            .entity("npc_cheat", &[("origin", "30 0 24")])
            .entity("npc_cheat", &[("origin", "-300 200 24")])
    });
    let (folder, mut content) = (
        folder_with(&[("a.map", map.as_bytes())]),
        registry().load_content(GameFolder::locate().unwrap()).unwrap(),
    );
    Arc::make_mut(&mut content.npcs).add_controller::<Cheat>("cheat");
    let level = Arc::new(
        Level::load(&folder.path().join("a.map"), content.into(), Default::default()).unwrap(),
    );

    let findings = |seed: u64, start: Vec3, is_silent: bool| {
        let mut world = registry().new_world(level.clone(), seed).0;
        let (mut rules, player) = (world.rules().clone(), world.named("player").unwrap().id);
        (rules.god, rules.ai.zones) = (true, ZoneSleep::Off);
        world.set_rules(rules);
        let mut has_opened = false;
        // It shows itself between two walks north.
        for (place, speed, ticks) in
            [(start, 2.0, 240), (vec3(-400.0, 0.0, 0.0), 0.0, 60), (start, 2.0, 240)]
        {
            world.teleport(player, from_map(place));
            let buttons = Buttons::default().with(Button::Duck, is_silent || speed == 0.0);
            for _ in 0..ticks {
                world.tick(&[(
                    player,
                    ActorCommand { movement: Vec3::X * speed, buttons, ..Default::default() },
                )]);
                has_opened |= world.offsets()[1].y > 2.0;
            }
        }
        let saved = ron::to_string(&world.ai().save().unwrap()).unwrap();
        // What follows the NPCs is the world's own record of where the players are.
        (saved[..saved.find(",watch:").unwrap()].to_owned(), has_opened)
    };
    for seed in 0..seeds() {
        let (by_door, by_wall) = (
            findings(seed, vec3(300.0, -150.0, 0.0), true),
            findings(seed, vec3(100.0, 100.0, 0.0), true),
        );
        assert!(by_door.1 && !by_wall.1 && by_door.0.contains("is_currently_visible: true"));
        assert!(by_door.0 == by_wall.0, "seed {seed}");
        assert!(
            seed > 0 || by_wall.0 != findings(seed, vec3(100.0, 100.0, 0.0), false).0,
            "a route that is heard does show"
        );
    }
}
