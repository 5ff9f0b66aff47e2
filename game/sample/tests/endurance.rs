//! A long game. It is a program of its own, so that no other test's memory is counted.

use game_sim::{Options, Script, Session};

fn run(session: &mut Session, commands: &str) {
    Script::from_text(commands)
        .unwrap()
        .play(session, |line| assert!(!line.is_warning, "{}", line.text))
        .unwrap();
}

/// The kilobytes that are allocated, Recast's included. The resident size would not do: it moves by
/// megabytes with the order in which threads free things.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn heap() -> Option<i32> {
    // SAFETY: it takes no arguments, and locks each of the allocator's arenas as it reads it.
    let info = unsafe { libc::mallinfo() };
    Some((info.uordblks + info.hblkhd) / 1024)
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn heap() -> Option<i32> {
    None
}

/// Twenty NPCs come, four of them by an encounter, fight as squads for a moment, and die, with a
/// barrel and a subscriber.
const ROUND: &str = "ent_fire npc_* UpdateEnemyMemory player; spawn prop_barrel -900 -900 0; spawn logic_relay listen=combat
    ent_fire encounter_trigger Start; wait 0.25
    ent_fire npc_* Kill; ent_fire prop_barrel Trigger; ent_fire logic_relay Kill; ent_fire encounter_trigger Kill; wait 0.05";
const ENCOUNTER: &str = r#"(waves: [(entries: [(class: "npc_grunt", count: 4, at: "p")])])"#;

fn spawn_and_kill(session: &mut Session, rounds: usize) {
    let file = session.user_dir().unwrap().join("e.ron");
    std::fs::write(&file, ENCOUNTER).unwrap();
    run(session, "spawn encounter_spawn -300 300 0 tag=p");
    let kinds =
        ["npc_grunt", "npc_basic", "npc_brawler", "npc_companion", "npc_grunt"].iter().cycle();
    let extras = [
        "reaction_time=0",
        "reaction_time=0 squad=a faction=grunts",
        "sleepstate=3 wakeradius=8",
        "wander=1",
    ]
    .iter()
    .cycle();
    let spawns = (0..16).zip(kinds.zip(extras)).map(|(index, (class, extra))| {
        format!("spawn {class} 200 {} 0 angle=180 {extra}; ", -40 * index)
    });
    let round = format!(
        "{}spawn encounter_trigger \"encounter={}\"; {ROUND}",
        spawns.collect::<String>(),
        file.display()
    );
    (0..rounds).for_each(|_| run(session, &round));
}

#[test]
fn ten_thousand_deaths_and_fifty_maps_leave_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::new(
        &registry(),
        &Options { user_dir: Some(folder.path().into()), ..Options::default() },
    )
    .unwrap();
    let change_maps = |session: &mut Session, count: usize| {
        for map in ["arena", "range"].into_iter().cycle().take(count) {
            let level = std::sync::Arc::downgrade(session.ensure_world().unwrap().level());
            run(
                session,
                &format!(
                    "spawn logic_relay listen=alarm; spawn trigger_changelevel targetname=x map={map}; ent_fire x Trigger; wait 0.2"
                ),
            );
            assert!(level.upgrade().is_none(), "the last level's colliders and meshes are gone");
        }
        run(session, "ent_fire npc_* Remove");
    };
    run(&mut session, "map range; god 1");
    change_maps(&mut session, 6);
    spawn_and_kill(&mut session, 100);
    change_maps(&mut session, 6);
    let before = heap();

    spawn_and_kill(&mut session, 500);
    run(&mut session, "expect events death == 10000; wait 2");
    let world = session.world().unwrap();
    let saved = ron::to_string(&world.ai().save().unwrap()).unwrap();
    for emptied in
        ["npcs:{}", "subscriptions:{}", "due:[]", "recruits:[]", "encounters:{}", "claims:{}"]
    {
        assert!(saved.contains(emptied), "{emptied} in {saved}");
    }
    assert!(!saved.contains("members:{("), "{saved}");
    assert_eq!(
        [saved.matches("slots:").count(), saved.matches("slots:{}").count()],
        [2, 2],
        "only the declared squads are left"
    );
    assert_eq!(
        (world.props().count(), world.offsets().len(), world.corpses().count()),
        (0, 2, 128)
    );

    drop(saved);
    change_maps(&mut session, 50);

    if let Some((before, after)) = before.zip(heap()) {
        println!("the heap went from {before} kB to {after} kB");
        assert!(after < before + 512, "{before} kB, then {after} kB");
    }
}

fn registry() -> game_sim::Registry {
    game_sim::Registry::new(sightline::register)
}
