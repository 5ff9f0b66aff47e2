//! Levels made by other people.

use ai::Random;
use engine_core::nav::Path;
use engine_core::units::to_map;
use game_sim::World;
use glam::Vec3;

use crate::{Game, sample, words};

const LEVELS: [&str; 2] = ["id_e1m1.map", "lq_e0m1.map"];

/// A walk of 8 to 40 metres from `start`, if one can be found.
fn walk_from(world: &World, start: Vec3, random: &mut Random) -> Option<Path> {
    let mesh = world.level().nav_mesh().unwrap();
    let polygons = mesh.polygons();
    (0..500).find_map(|_| {
        let polygon = &polygons[random.between(0.0..polygons.len() as f32) as usize];
        let path =
            world.navigator()?.path(start, polygon.iter().sum::<Vec3>() / polygon.len() as f32)?;
        // A player who is put on a lift is carried off by it.
        let mut lifts = world.props().filter(|it| it.class == "func_plat");
        let is_on_lift = lifts.any(|it| {
            it.bounds.distance_to(path.corners[path.corners.len() - 1].with_y(it.base().y)) < 0.5
        });
        (path.reaches_goal && !is_on_lift && (8.0..40.0).contains(&path.length())).then_some(path)
    })
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn monsters_become_grunts_that_walk_to_the_player_and_fight() {
    for name in LEVELS {
        let (mut game, mut random) = (Game::on_text(&sample(name)), Random::new(0, 0));
        game.run("god 1; wait 1");
        let grunts: Vec<_> =
            game.world().actors().filter(|it| it.class == "npc_grunt").cloned().collect();
        assert!(grunts.len() > 15 && game.world().corpses().count() == 0, "{name}");
        let (mut tried, mut fired) = (0, 0);
        for grunt in grunts {
            let Some(path) = walk_from(game.run("restart").world(), grunt.feet, &mut random) else {
                continue;
            };
            // Near enough for a shot to be heard through walls.
            let near =
                path.corners.iter().rfind(|corner| corner.distance(grunt.feet) < 25.0).unwrap();
            game.run(&format!("setpos {}; setang -89 0; +attack; -attack", words(*near)));
            tried += 1;
            // The shots may be a friend's: one at the back of a crowded corridor holds its fire.
            let who = &grunt.name;
            game.run(&format!("expect within 60 state {who} == combat; expect within 60 events shot grunt_* > 0; wait 5"));
            game.run(&format!("expect threat {who} == player; expect events death * \"\" == 0"));
            let has_moved = game.actor(who).feet.distance(grunt.feet) > 0.5;
            let has_acted =
                has_moved || game.try_run(&format!("expect events shot {who} > 0")).is_ok();
            assert!(has_acted, "{name}: {who} neither moved nor fired");
            let left = 60.0 - game.world().ticks() as f32 * game_sim::TICK;
            fired += usize::from(
                game.try_run(&format!("expect within {} events shot {who} > 0", left.max(0.0)))
                    .is_ok(),
            );
        }
        println!("{name}: {tried} grunts came to fight, and {fired} fired");
        assert!(fired * 20 >= tried * 19, "{name}: {fired} of {tried} fired");
        assert!(tried > 10, "{name}: only {tried} grunts have anywhere to walk");
    }
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn npcs_and_players_arrive_where_the_mesh_says_they_can() {
    for name in LEVELS {
        let source = engine_core::text::decode(&sample(name));
        let starts: Vec<Vec3> =
            Game::on_text(source.as_bytes()).world().actors().map(|it| it.feet).collect();
        let (mut game, mut random) = (
            Game::on_text(source.replace("\"monster_", "\"unused_").as_bytes()),
            Random::new(0, 0),
        );
        let (mut walks, mut failures) = (0, Vec::new());
        for start in starts.iter().cycle().take(100) {
            let Some(path) = walk_from(game.run("restart; wait 0.1").world(), *start, &mut random)
            else {
                continue;
            };
            let (from, to) = (words(path.corners[0]), words(*path.corners.last().unwrap()));
            let seconds = 2.0 * path.length() / 5.0 + 3.0;
            for walk in [
                format!(
                    "setpos {to}; spawn npc_companion {from} targetname=a; expect within {seconds} distance a player < 150"
                ),
                format!(
                    "restart; ai_disable 1; spawn npc_grunt {to} targetname=a; setpos {from}; walkto {to}; expect within {seconds} distance a player < 48"
                ),
            ] {
                walks += 1;
                failures.extend(
                    game.run("ai_disable 0")
                        .try_run(&walk)
                        .err()
                        .map(|failure| format!("{walk}: {failure}")),
                );
            }
        }
        println!("{name}: {} of {walks} walks arrived", walks - failures.len());
        assert!(
            walks > 100 && failures.len() * 100 <= walks,
            "{name}: {walks} walks: {failures:#?}"
        );
    }
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn a_player_who_runs_and_jumps_at_random_is_never_inside_a_wall_or_trapped() {
    for name in LEVELS {
        let (mut game, mut random) = (Game::on_text(&sample(name)), Random::new(0, 0));
        let starts: Vec<Vec3> = game.world().actors().map(|actor| actor.feet).collect();
        game.run("ai_disable 1; god 1; +forward; +speed");
        for start in starts {
            game.run(&format!("setpos {}", words(start + Vec3::Y * 0.02)));
            let mut still_for = 0;
            for _ in 0..60 {
                let mut toggle = |name| {
                    format!("{}{name}", if random.between(0.0..1.0) < 0.3 { '+' } else { '-' })
                };
                let (buttons, before) =
                    ([toggle("jump"), toggle("duck")].join(";"), game.actor("player").feet);
                game.run(&format!("{buttons}; setang 0 {}; wait 0.5", random.between(0.0..360.0)));
                let player = game.actor("player");
                // Less the millimetres by which collision may round.
                let is_inside = !crate::has_room(game.world(), player, 0.005);
                still_for = if player.feet.distance(before) < 0.05 { still_for + 1 } else { 0 };
                assert!(
                    player.hp > 0.0 && !is_inside && still_for < 10,
                    "{name} at {}: {still_for}",
                    words(player.feet)
                );
            }
        }
    }
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn npcs_get_down_the_drops_that_the_mesh_has() {
    for name in LEVELS {
        let source = engine_core::text::decode(&sample(name));
        let mut game = Game::on_text(source.replace("\"monster_", "\"unused_").as_bytes());
        let drops = game.world().level().nav_mesh().unwrap().drops().to_vec();
        let tried = drops.iter().step_by(drops.len().div_ceil(200));
        let failures: Vec<String> = tried
            .clone()
            .filter_map(|[top, bottom]| {
                // The player is under the floor, so that only the NPC's belief is at the bottom.
                let (top, height, bottom) = (words(*top), to_map(*bottom).z, words(*bottom));
                let walk = format!(
                    "restart; noclip 1; setpos {bottom}; spawn npc_brawler {top} targetname=b reaction_time=0
                     ent_fire b UpdateEnemyMemory player; setpos 0 0 -9000; expect within 4 z b < {}",
                    height + 16.0
                );
                game.try_run(&walk).err().map(|_| format!("{top} to {bottom}"))
            })
            .collect();
        let count = tried.count();
        println!(
            "{name}: {} drops; {} of {count} tried were taken",
            drops.len(),
            count - failures.len()
        );
        assert!(count > 50 && failures.len() * 100 <= count, "{name}: {failures:#?}");
    }
}
