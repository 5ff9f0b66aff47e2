//! Squads and companions at work. `sightline-tools gauntlet` and `tactics` judge whole fights.

use std::collections::{BTreeMap, BTreeSet};

use engine_core::map::MapWriter;
use engine_core::physics::Probe;
use engine_core::units::{from_map, to_map};
use game_sim::{Actor, Cue, Event};
use glam::{Vec3, vec3};

use crate::{Game, seeds};

impl Game {
    fn is_seen(&self, npc: &Actor) -> bool {
        let eye = self.actor("player").feet + Vec3::Y * 1.56;
        [npc.chest(), npc.eye()]
            .iter()
            .any(|it| self.world().scene().is_clear(eye, *it, Probe::Sight))
    }

    /// Names them `g1`, `g2` and so on, in one squad that knows where the player is.
    fn squad(&mut self, class: &str, places: &[[i32; 2]], keys: &str) -> &mut Self {
        for (number, [x, y]) in (1..).zip(places) {
            self.run(&format!(
                "spawn {class} {x} {y} 0 targetname=g{number} squad=g angle=180 grenades=0 {keys}"
            ));
        }
        self.run("ent_fire g* UpdateEnemyMemory player")
    }
}

fn low_walls<'a>(map: &'a mut MapWriter, xs: &[i32]) -> &'a mut MapWriter {
    xs.iter().fold(map, |map, x| map.block([*x, -96, 0], [x + 16, 96, 40], "wall"))
}

#[test]
fn a_grunt_fires_from_beside_a_pillar_and_reloads_out_of_sight() {
    let mut game = Game::on(|map| map.block([260, -40, 0], [300, 40, 128], "wall"));
    for seed in 0..seeds() {
        let (mut shots, mut reloads, mut hidden) = (0, 0, 0);
        game.reseed(seed)
            .run("god 1")
            .squad("npc_grunt", &[[340, 90]], "patience=999")
            .run("wait 2")
            .watch(40.0, |game, events| {
                let is_seen = game.is_seen(game.actor("g1"));
                hidden += u32::from(!is_seen);
                for event in events {
                    shots += u32::from(matches!(event, Event::Shot { .. }));
                    if matches!(event, Event::Cue { cue: Cue::Reload, .. }) {
                        reloads += 1;
                        assert!(
                            !is_seen || game.actor("g1").inventory.current().unwrap().rounds == 0,
                            "seed {seed}"
                        );
                    }
                }
            });
        assert!(
            shots > 30 && reloads > 0 && hidden > 600,
            "seed {seed}: {shots}, {reloads}, {hidden}"
        );
    }
}

#[test]
fn a_squad_advances_from_cover_to_cover_under_suppressing_fire() {
    let mut game = Game::on(|map| {
        // A street too narrow for a flank.
        let street = map.block([-512, 150, 0], [512, 512, 128], "wall").block(
            [-512, -512, 0],
            [512, -150, 128],
            "wall",
        );
        low_walls(street, &[-80, 120, 320])
    });
    for seed in 0..seeds() {
        let mut bounds = BTreeSet::new();
        game.reseed(seed).run("god 1; setpos -420 0 0").squad(
            "npc_grunt",
            &[[380, -50], [380, 50]],
            "",
        );
        game.watch(15.0, |game, _| {
            for [one, other] in [["g1", "g2"], ["g2", "g1"]] {
                if game.status(one).role == Some("advance")
                    && game.status(other).role == Some("suppress")
                {
                    bounds.extend(
                        game.status(one).cover.map(|it| to_map(it.position).x as i32 / 100),
                    );
                }
            }
        });
        assert!(!bounds.is_empty() && bounds.iter().all(|it| *it < 3), "seed {seed}: {bounds:?}");
    }
}

#[test]
fn a_flanker_goes_the_long_way_behind_a_wall_and_not_across_the_open() {
    let mut game =
        Game::on(|map| low_walls(map, &[-280, 200]).block([-240, 160, 0], [260, 176, 128], "wall"));
    for seed in 0..seeds() {
        let (mut track, mut seen) = (Vec::new(), 0);
        game.reseed(seed).run("god 1; setpos -310 0 0").squad(
            "npc_grunt",
            &[[300, 0], [300, 90]],
            "optimal_combat_range=17",
        );
        game.run("wait 1; +duck").watch(9.0, |game, _| {
            for name in ["g1", "g2"].into_iter().filter(|it| game.status(it).role == Some("flank"))
            {
                track.push(to_map(game.actor(name).feet));
                seen += usize::from(game.is_seen(game.actor(name)));
            }
        });
        let midway: Vec<_> = track.iter().filter(|it| it.x.abs() < 100.0).collect();
        assert!(
            !midway.is_empty() && midway.iter().all(|it| it.y > 176.0),
            "seed {seed}: {midway:?}"
        );
        assert!(seen * 2 < track.len(), "seed {seed}: seen for {seen} ticks of {}", track.len());
        game.run("expect events bark g* flank > 0; -duck");
    }
}

#[test]
fn the_wounded_and_the_last_survivor_fall_back_and_the_others_do_not() {
    let mut game = Game::on(|map| low_walls(map, &[0, 240]));
    let shots = |count| {
        format!(
            "ai_disable 1; give pistol; wait 0.5; {}ai_disable 0",
            "lookat g1; +attack; -attack; wait 0.4; ".repeat(count)
        )
    };
    for (seed, (blow, falls_back)) in (0..seeds()).flat_map(|it| {
        [(shots(1), false), (shots(3), true), ("ent_fire g2 Kill".to_owned(), true)]
            .map(|case| (it, case))
    }) {
        game.reseed(seed).run("god 1; setpos -200 0 0").squad(
            "npc_grunt",
            &[[-40, 0], [60, 60]],
            "max_hp=110",
        );
        game.run(&format!("wait 0.4; {blow}"));
        let mut has_fallen_back = false;
        game.watch(5.0, |game, _| has_fallen_back |= game.status("g1").role == Some("fall back"));
        assert_eq!(has_fallen_back, falls_back, "seed {seed}: {blow}: {}", game.actor("g1").hp);
        assert!(!falls_back || to_map(game.actor("g1").feet).x > 20.0, "seed {seed}: {blow}");
    }
}

/// The mean angle between an NPC's aim and the player, in degrees, once it has settled.
fn aim_error(game: &mut Game, rules: &str) -> f32 {
    game.run(&format!("restart; god 1; {rules}")).squad("npc_basic", &[[320, 0]], "max_hp=9000");
    let mut sum = 0.0;
    game.run("ent_fire g1 SetCanMove 0; wait 5").watch(20.0, |game, _| {
        let npc = game.actor("g1");
        sum +=
            npc.view.forward().angle_between(game.actor("player").chest() - npc.eye()).to_degrees();
    });
    sum / 1200.0
}

#[test]
fn shots_that_pass_close_spoil_aim_and_wide_ones_do_not() {
    let mut game = Game::on(|map| map);
    let [calm, wide, close] =
        ["", "setang 0 40; +attack", "setang 0 7; +attack"].map(|it| aim_error(&mut game, it));
    assert!(wide < 1.1 * calm && close > 1.25 * calm, "{calm}, {wide}, {close}");
}

#[test]
fn difficulty_changes_reaction_aim_and_turns_but_not_health_or_a_companion() {
    let mut game = Game::on(|map| map);
    let results = [0, 1, 2].map(|level| {
        let error = aim_error(&mut game, &format!("difficulty {level}"));
        let places = [-200, -120, -40, 40, 120, 200].map(|y| [300, y]);
        game.run("restart").squad("npc_basic", &places, "burst_pause=0.2").run("ent_fire g* SetCanMove 0");
        let (mut first, mut last_shots, mut most) = (None, BTreeMap::new(), 0);
        game.watch(20.0, |game, events| {
            let now = game.world().ticks();
            last_shots.extend(events.iter().filter_map(|it| if let Event::Shot { who, .. } = it { Some((*who, now)) } else { None }));
            first = first.or(last_shots.values().next().copied());
            most = most.max(last_shots.values().filter(|it| now - **it <= 15).count());
        });
        assert!(game.actor("g1").max_hp == 48.0 && last_shots.len() > most, "everyone gets a turn");

        game.run("restart; spawn npc_companion 0 60 0 targetname=ally; spawn npc_basic 300 0 0 targetname=foe");
        game.run("ent_fire ally UpdateEnemyMemory foe; order attack; expect within 2 events shot ally > 0");
        (first.unwrap(), error, most, game.world().ticks())
    });
    let [easy, normal, hard] = results;
    assert!(
        easy.0 > normal.0 && normal.0 > hard.0 && easy.1 > normal.1 && normal.1 > hard.1,
        "{results:?}"
    );
    assert_eq!(results.map(|it| (it.2, it.3)), [1, 2, 3].map(|it| (it, normal.3)));
}

#[test]
fn searchers_split_up_look_in_every_alcove_and_stand_down_quicker_to_notice() {
    let mut game = Game::on(|map| {
        [-1, 1].iter().flat_map(|side| [-400, -200, 0].map(|x| (x, side * 300))).fold(
            map,
            |map, (x, y)| {
                map.block([x, y - 12, 0], [x + 150, y + 12, 128], "wall").block(
                    [x, y.min(y * 17 / 10), 0],
                    [x + 16, y.max(y * 17 / 10), 128],
                    "wall",
                )
            },
        )
    });
    for seed in 0..seeds() {
        let places = [[400, -90], [400, -30], [400, 30], [400, 90]];
        game.reseed(seed).run("god 1; noclip 1; setpos -100 0 0").squad("npc_grunt", &places, "");
        let mut unseen: Vec<_> = [-370.0, -170.0, 30.0]
            .iter()
            .flat_map(|x| [-335.0, 335.0].map(|y| from_map(vec3(*x, y, 24.0))))
            .collect();
        let mut widest = 0.0_f32;
        game.run("wait 1; setpos 0 0 9000").watch(27.0, |game, _| {
            let npcs = || game.world().actors().filter(|it| !it.is_player());
            let sees = |npc: &Actor, at: Vec3| {
                npc.view.forward().angle_between(at - npc.eye()) < 1.3
                    && game.world().scene().is_clear(npc.eye(), at, Probe::Sight)
            };
            unseen.retain(|at| !npcs().any(|npc| sees(npc, *at)));
            let [low, high] =
                [f32::min, f32::max].map(|pick| npcs().map(|it| it.feet.x).reduce(pick).unwrap());
            widest = widest.max(high - low);
        });
        assert!(unseen.is_empty() && widest > 19.0, "seed {seed}: {unseen:?}, {widest}");
        game.run("expect events bark g* lost == 1; expect events bark g* sweeping == 1; expect within 5 state g1 == idle");
    }

    let mut ticks_to_notice = |history: &str| {
        game.run("restart; setpos 0 0 9000; spawn npc_grunt 400 0 0 targetname=g angle=180; ent_fire g SetCanMove 0");
        let start = game.run(history).run("wait 33; +duck; setpos -400 0 0").world().ticks();
        game.run("expect within 9 threat g == player").world().ticks() - start
    };
    let [fresh, wary] = ["", "ent_fire g UpdateEnemyMemory player"].map(&mut ticks_to_notice);
    assert!(wary * 3 < fresh * 2, "{wary} against {fresh}");
}

#[test]
fn whoever_finds_a_body_says_so_and_raises_the_alarm() {
    Game::on(|map| map)
        .run("noclip 1; setpos 0 0 900; spawn npc_grunt -400 0 0 targetname=dead; ent_fire dead Kill; wait 2")
        .run("spawn npc_grunt -100 0 0 targetname=g angle=180; expect within 1 events bark g body == 1")
        .run("expect for 1.8 events message alarm == 0; expect within 0.5 events message alarm == 1");
}

#[test]
fn a_sniper_shows_its_aim_before_each_shot_then_moves_and_keeps_to_its_tower() {
    let mut game = Game::on(|map| map.block([300, -200, 0], [500, 200, 96], "wall"));
    for seed in 0..seeds() {
        game.reseed(seed)
            .run("god 1; setpos -480 0 0; spawn npc_sniper 330 0 96 targetname=s angle=180");
        let (mut warned, mut places) = (0, Vec::<Vec3>::new());
        game.watch(20.0, |game, events| {
            let sniper = game.actor("s");
            if events.iter().any(|it| matches!(it, Event::Shot { .. })) {
                assert!(
                    warned >= 70 && places.last().is_none_or(|it| it.distance(sniper.feet) > 2.0),
                    "seed {seed}: {warned}"
                );
                places.push(sniper.feet);
            }
            warned = if sniper.shows_aim { warned + 1 } else { 0 };
        });
        assert!(places.len() >= 4, "seed {seed}: {places:?}");
        game.run("setang -89 0; +attack; -attack; noclip 1; setpos -480 0 -200; expect for 40 z s > 90; noclip 0");
    }
}

#[test]
fn companions_keep_to_either_side_behind_the_player() {
    let mut game = Game::on(|map| map);
    game.run("setpos -480 0 0; spawn npc_companion -480 60 0 targetname=a; spawn npc_companion -480 120 0 targetname=b");
    game.run("walkto 480 0 0; wait 4.5");
    let [a, b] = ["a", "b"].map(|it| to_map(game.actor(it).feet - game.actor("player").feet));
    assert!(
        a.y * b.y < 0.0
            && [a, b].iter().all(|it| (-200.0..-32.0).contains(&it.x) && it.y.abs() > 32.0),
        "{a} {b}"
    );
}

#[test]
fn a_companion_takes_cover_near_the_player_and_one_that_is_down_comes_to_the_next_level() {
    let mut game = Game::on(|map| low_walls(map, &[-100]));
    game.run("god 1; setpos -240 160 0; spawn npc_companion -200 0 0 targetname=ally max_hp=200 aim_error_degrees=40");
    game.squad("npc_basic", &[[200, 0]], "max_hp=9000").run("ent_fire g1 SetCanMove 0; wait 3");
    assert!(game.status("ally").cover.is_some_and(|it| it.is_low));
    game.run("spawn npc_brawler -200 0 0 melee_damage=500; ent_fire npc_brawler UpdateEnemyMemory ally; ai_notarget 1");
    game.run("expect within 9 state ally == down; save a");
    let unbroken = game.hashes(60);
    assert_eq!(game.run("load a").hashes(60), unbroken);
    game.run("spawn trigger_changelevel targetname=x map=range; ent_fire x Trigger; wait 0.2");
    game.run("expect alive npc_brawler == 0; expect hp ally == 150; expect state ally != down");
}

#[test]
fn a_bad_order_is_refused() {
    let mut game = Game::on(|map| map);
    let mut refusal = |command| game.try_run(command).unwrap_err().to_string();
    assert!(
        refusal("order hodl").contains("hold")
            && refusal("setang -80 0; order go").contains("crosshair")
    );
}

#[test]
fn npcs_keep_off_the_track_of_a_train_that_runs_round_and_round_but_not_of_one_that_stops() {
    for (wait, is_crossed) in [("0", false), ("-1", true)] {
        let game = Game::on(|map| {
            map.entity(
                "path_corner",
                &[("targetname", "a"), ("target", "b"), ("origin", "200 -512 0")],
            )
            .entity(
                "path_corner",
                &[("targetname", "b"), ("target", "a"), ("origin", "200 448 0"), ("wait", wait)],
            )
            .entity("func_train", &[("target", "a")])
            .block([0, 200, 0], [64, 264, 64], "metal")
        });
        let path =
            game.world().navigator().unwrap().path(Vec3::ZERO, from_map(vec3(400.0, 0.0, 0.0)));
        assert_eq!(path.unwrap().reaches_goal, is_crossed);
    }
}
