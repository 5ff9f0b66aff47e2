//! The doors, buttons, lifts and teleporters of levels made by other people.

use engine_core::files;
use game_sim::Prop;
use glam::Vec3;

use crate::{Game, any_ground, samples, words};

/// In ticks.
const PATIENCE: usize = 240;

fn each_level(mut test: impl FnMut(&str, Game)) {
    let folder = samples().join("maps");
    for path in files::under(&folder).iter().filter(|it| it.parent() == Some(&folder)) {
        if path.extension().is_some_and(|it| it == "map") {
            test(
                &path.file_name().unwrap().to_string_lossy(),
                Game::on_text(&std::fs::read(path).unwrap()),
            );
        }
    }
}

/// Whether it does its work, for a player who touches it or else for a trigger.
fn works(game: &mut Game, prop: &Prop) -> bool {
    let rest = prop.part.map(|it| game.world().offsets()[it]);
    let touch = match prop.class.as_str() {
        "func_plat" => {
            prop.bounds.centre().with_y(prop.bounds.max.y + 0.05) + rest.unwrap_or_default()
        }
        _ => prop.bounds.centre() - Vec3::Y * 0.8,
    };
    let noclip = u8::from(prop.class != "func_plat");
    game.run(&format!("noclip {noclip}; setpos {}", words(touch)));
    let has_worked = |game: &mut Game| {
        (0..PATIENCE).any(|_| {
            game.session.tick().unwrap();
            let (world, player) = (game.world(), game.actor("player"));
            match prop.part.zip(rest) {
                Some((part, rest)) => world.offsets()[part].distance(rest) > 0.02,
                None => player.feet.distance(touch) > 1.0 && crate::has_room(world, player, 0.05),
            }
        })
    };
    let needs_no_trigger = ["func_button", "func_plat"].contains(&prop.class.as_str());
    has_worked(game)
        || !needs_no_trigger && has_worked(game.run(&format!("ent_fire \"{}\" Trigger", prop.name)))
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn every_door_button_lift_and_teleporter_works() {
    let classes = ["func_door", "func_door_secret", "func_button", "func_plat", "trigger_teleport"];
    let (mut tried, mut failures) = (0, Vec::new());
    each_level(|name, mut game| {
        let props = Vec::from_iter(
            game.world().props().filter(|it| classes.contains(&it.class.as_str())).cloned(),
        );
        for prop in &props {
            game.run("restart; god 1; ai_disable 1");
            failures.extend((!works(&mut game, prop)).then(|| {
                format!("{name}: {} {} at {}", prop.class, prop.name, words(prop.base()))
            }));
        }
        tried += props.len();
    });
    println!("{} of {tried} worked", tried - failures.len());
    assert!(tried > 100 && failures.is_empty(), "{failures:#?}");
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn a_squad_finds_and_fights_the_player_on_every_level() {
    each_level(|name, mut game| {
        let mut random = ai::Random::new(0, 0);
        let pairs =
            std::iter::repeat_with(|| [(); 2].map(|()| any_ground(game.world(), &mut random)));
        let is_a_walk = |[from, to]: &[Vec3; 2]| {
            let path = game.world().navigator().unwrap().path(*from, *to);
            path.is_some_and(|it| it.reaches_goal && (8.0..30.0).contains(&it.length()))
        };
        let [from, to] = pairs.take(10_000).find(is_a_walk).expect(name).map(words);
        let spawns =
            format!("spawn npc_grunt {from} targetname=a; spawn npc_heavy {from} targetname=b");
        let fight = format!(
            "god 1; setpos {to}; {spawns}; ent_fire a UpdateEnemyMemory player; expect within 40 events shot > 0"
        );
        game.try_run(&fight).unwrap_or_else(|failure| panic!("{name}: {fight}: {failure}"));
    });
}
