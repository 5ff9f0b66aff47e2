//! Rows 11, 12 and 13, and part of 15: waves, sleep, saves and frames.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use game_sim::{Actor, Clock, Event, Progress, Script};
use glam::Vec3;

use super::fight::pitched_battle;
use super::tally::{Tally, never};
use super::{Entry, short};
use crate::trial::{COURSE, Trial, quoted, words};

pub fn waves(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    let start = |trial: &mut Trial, place: &str, fields: &str| {
        let file = trial.folder.path().join("wave.ron");
        let keys = r#"keys: {"faction": "grunts"}"#;
        std::fs::write(
            &file,
            format!("(waves: [(entries: [(class: {:?}, {keys}, {fields})])])", entry.class),
        )?;
        let encounter = quoted(&format!("encounter={}", file.display()));
        let commands = format!(
            "setpos {place}; spawn encounter_trigger 0 0 0 targetname=e {encounter}; ent_fire e Start"
        );
        trial.begin(COURSE)?.run(&commands).map(drop)
    };
    let open = "300 3456 0";
    let screened = "40 3456 0";
    for (how, tag, then) in [
        ("trapped", "closet", ""),
        ("fallen", "void", ""),
        ("removed", "floor", "ent_fire npc_* Remove"),
    ] {
        start(trial, open, &format!("at: {tag:?}"))?;
        let ends = trial.holds(&format!("expect for 0.5 events output e OnWaveEnd == 0; {then}; expect within 29 events output e OnWaveEnd == 1"))?;
        // One that flies out and fights is not trapped.
        let flies = trial.npcs().any(|(npc, _)| npc.locomotion() == ai::Locomotion::Fly);
        let ends = ends || flies && trial.holds("expect events shot > 0")?;
        tally.check(
            never(11, "waves not over in 30 s, with the last enemy trapped, fallen or removed"),
            !ends,
            || how.to_owned(),
        );
    }
    for place in [open, screened] {
        start(trial, place, r#"at: "perch", orders: Hold"#)?;
        // One with no gun is no sniper, and is as good as trapped.
        if trial.run("wait 0.5")?.npcs().any(|(npc, _)| npc.inventory.current().is_some()) {
            let stays = trial.holds("expect for 40 events output e OnWaveEnd == 0")?;
            tally.check(never(11, "waves that ended with one alive on a perch"), !stays, || {
                format!("the player at {place}")
            });
        }
    }
    start(trial, open, r#"at: "floor", count: 4"#)?;
    trial.until(5.0, |trial, events| {
        for event in events {
            let npc =
                if let Event::Spawn { who } = event { trial.world().actor(*who) } else { None };
            if let Some(npc) = npc.filter(|actor| !actor.is_player()) {
                tally.check(
                    never(12, "spawns in sight that had a hidden point"),
                    is_in_sight(trial, trial.player().eye(), npc),
                    || words(npc.feet),
                );
            }
        }
        false
    })?;
    Ok(())
}

fn is_in_sight(trial: &Trial, eye: Vec3, npc: &Actor) -> bool {
    let aside = (npc.feet - eye).cross(Vec3::Y).normalize_or_zero() * 0.3;
    let heights = [0.12, 0.58, 0.99].map(|share| Vec3::Y * npc.size().height * share);
    [-aside, Vec3::ZERO, aside]
        .iter()
        .any(|side| heights.iter().any(|up| trial.is_clear(eye, npc.feet + *side + *up)))
}

/// The player walks among NPCs that sleep in every way that depends on the view.
pub fn sleepers(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    let what = format!("{}: sleepers that came or went in sight", short(entry.map));
    let [start, _] = trial
        .begin(entry.map)?
        .any_pair(4.0..60.0, |_, _| true)
        .with_context(|| format!("{} has nowhere to walk", entry.map))?;
    trial.run(&format!("ai_sleep 2; setpos {}", words(start)))?;
    let reachable = |trial: &mut Trial| {
        let from = trial.player().feet;
        trial
            .search(|trial, random| trial.path(from, trial.any_ground(random)?)?.corners.pop())
            .unwrap_or(from)
    };
    for state in [0, 2, 4, 5].into_iter().cycle().take(24) {
        let feet = reachable(trial);
        trial.spawn(
            entry.class,
            feet,
            &format!("sleepstate={state} faction=bystanders squad=none wander=1"),
        )?;
    }
    let mut was_drawn = BTreeMap::new();
    let mut last_eye = trial.player().eye();
    for _ in 0..6 {
        let goal = words(reachable(trial));
        // The player may be in the air, or on a lift.
        trial.run(&format!("walkto {goal}")).map(drop).unwrap_or_default();
        trial.until(5.0, |trial, _| {
            let eye = trial.player().eye();
            let before = std::mem::replace(&mut last_eye, trial.player().eye());
            for (npc, _) in trial.npcs() {
                let is_drawn = trial.world().is_drawn(npc, eye);
                // Through a teleporter, the whole picture changes.
                if was_drawn.insert(npc.id, is_drawn) == Some(!is_drawn)
                    && before.distance(eye) < 1.0
                {
                    // An NPC that appears must have been out of sight until then, and one that vanishes must be so now.
                    let is_pop = is_in_sight(trial, if is_drawn { before } else { eye }, npc);
                    tally.check(never(12, &what), is_pop, || {
                        format!("at {}, from {}", words(npc.feet), words(eye))
                    });
                }
            }
            false
        })?;
    }
    Ok(())
}

pub fn save_in_mid_fight(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    let delay = pitched_battle(trial, entry)?.random.between(2.0..8.0);
    let hashes = |trial: &mut Trial| {
        (0..600).map(|_| trial.tick().map(|_| trial.world().hash())).collect::<Result<Vec<_>>>()
    };
    let unbroken = hashes(trial.run(&format!("wait {delay}; save fight"))?)?;
    let parting = hashes(trial.run("load fight")?)?.iter().zip(unbroken).position(|(a, b)| *a != b);
    tally.check(never(13, "loads whose next 600 hashes differ"), parting.is_some(), || {
        format!("after {} ticks", parting.unwrap_or(0))
    });
    Ok(())
}

/// Plays one script as the window does, at each rate.
pub fn frame_rates(trial: &mut Trial, entry: &Entry, tally: &mut Tally) -> Result<()> {
    let mut play = |rate: f32| -> Result<Vec<u64>> {
        let session = &mut pitched_battle(trial, entry)?.session;
        let mut script = Script::from_text(
            "wait 1.01; +forward; wait 0.5; -forward; +attack; wait 0.3; -attack; wait 1",
        )?;
        let mut clock = Clock::default();
        let mut hashes = Vec::new();
        while script.advance(session)? == Progress::NeedsTick {
            if clock.take_tick() {
                session.tick()?;
                hashes.extend(session.world().map(|world| world.hash()));
            } else {
                clock.pass(1.0 / rate, 1.0);
            }
        }
        Ok(hashes)
    };
    let [slow, usual, fast] = [play(30.0)?, play(60.0)?, play(240.0)?];
    tally.check(
        never(15, "runs that differ at 30, 60 and 240 frames a second"),
        slow != usual || fast != usual,
        String::new,
    );
    Ok(())
}
