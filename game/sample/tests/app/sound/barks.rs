use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use engine_client::audio::Bank;
use engine_core::assets::GameFolder;
use engine_core::{Origin, text};
use game_sim::{Options, Script, Session};
use serde::Deserialize;

use super::Studio;
use crate::registry;
use crate::run::{Run, changed_pixels, copy_of_game};

const SAY: &str = "ent_fire talker Signal bark_";
/// A fork's own lines need no recordings: they are captioned.
const VOICED_CLASSES: [&str; 9] =
    ["basic", "brawler", "civilian", "companion", "drone", "grunt", "heavy", "rebel", "sniper"];
const VOICED_MAPS: [&str; 6] = ["arena", "battlefield", "blackout", "range", "relay", "sandbox"];

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|it| it.unwrap().path());
    paths.flat_map(|it| if it.is_dir() { files_under(&it) } else { vec![it] }).collect()
}

/// Each class with each of its lines, and the lines of the maps' scripted sequences.
fn bundled_lines(root: &Path) -> BTreeSet<(String, String)> {
    let read = |folders: &[&str]| {
        let files = folders.iter().flat_map(|it| files_under(&root.join(it)));
        String::from_iter(files.map(|it| text::read(&it).unwrap()))
    };
    // An NPC gives its lines by category, so try every word that its sources use.
    let sources = read(&["game/kit/src/npcs", "assets/npcs"]);
    let words = BTreeSet::from_iter(sources.split(|it: char| !it.is_alphabetic() && it != '_'));
    let mut session = Session::new(&registry(), &Options::default()).unwrap();
    let spawns = VOICED_CLASSES.iter().enumerate();
    let spawns = spawns.map(|(index, it)| format!("; spawn npc_{it} {} 99 0", 64 * index));
    let script = Script::from_text(&format!("map range{}", String::from_iter(spawns))).unwrap();
    script.play(&mut session, drop).unwrap();

    let (world, mut lines) = (session.world().unwrap(), BTreeSet::new());
    for npc in world.actors() {
        let texts = words.iter().flat_map(|word| world.ai().lines(npc.id, word));
        lines.extend(texts.map(|text| (npc.class.clone(), text.to_owned())));
    }
    for name in VOICED_MAPS {
        let map = text::read(&root.join(format!("maps/{name}.map"))).unwrap();
        let texts = map.lines().filter_map(|it| it.strip_prefix("\"line\" "));
        lines.extend(texts.map(|text| (Bank::ANY_ROLE.to_owned(), text.to_owned())));
        let remarks = map.lines().filter_map(|it| it.strip_prefix("\"words\" "));
        lines.extend(remarks.map(|text| ("npc_companion".to_owned(), text.to_owned())));
    }
    lines
}

/// From the sample rate in its first header, and the count of samples in its last.
fn seconds_of_ogg(file: &[u8]) -> f32 {
    let number = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as f32;
    number(file.windows(4).rposition(|it| it == b"OggS").unwrap() + 6) / number(40)
}

#[test]
fn every_bundled_line_is_recorded_in_two_voices_and_in_time() {
    #[derive(Deserialize)]
    struct Setup {
        voices: BTreeMap<String, Vec<String>>,
    }
    let folder = GameFolder::locate().unwrap();
    let path = folder.asset("sound.ron");
    let Setup { voices } =
        game_sim::parse_ron(&text::read(&path).unwrap(), &Origin::file(path)).unwrap();
    let mut bank = Bank::default();
    voices.values().flatten().for_each(|voice| bank.cast(&folder, voice, voice).unwrap());

    let mut recordings = BTreeMap::<_, BTreeSet<_>>::new();
    for (class, text) in bundled_lines(folder.root()) {
        for voice in voices.get(&class).unwrap_or(&voices[Bank::ANY_ROLE]) {
            let name = bank.line(voice, 0, &text).filter(|it| it.starts_with(voice));
            let name = name.unwrap_or_else(|| panic!("{voice} lacks {text:?}: see docs/sound.md"));
            let file = std::fs::read(folder.asset(format!("voices/{name}.ogg"))).unwrap();
            assert!((0.4..2.5).contains(&seconds_of_ogg(&file)), "{name}");
            recordings.entry(text.clone()).or_default().insert(voice);
        }
    }
    assert!(recordings.len() >= 60 && recordings.values().all(|voices| voices.len() >= 2));
}

#[test]
fn a_bark_is_spoken_in_the_voice_of_its_class_until_its_speaker_dies() {
    let studio = Studio::with_only(&["voices"]);
    let bark = |class: &str, then: &str| {
        studio.play(&format!(
            "map studio; ai_notarget 1; spawn {class} 100 0 0 targetname=talker; {SAY}reload; wait 0.4; {then}; wait 0.6"
        ))
    };
    let [grunt, heavy] = ["npc_grunt", "npc_heavy"].map(|class| bark(class, ""));
    let killed = bark("npc_grunt", "ent_fire talker Kill");
    let [grunt_level, heavy_level, killed_level] =
        [&grunt, &heavy, &killed].map(|mix| mix.between(0.55, 0.9).level());
    assert!(grunt_level.min(heavy_level) > 0.03, "{grunt_level} and {heavy_level}");
    assert!(killed_level < 0.002, "{killed_level}");
    assert!(grunt.parts_from(&heavy).is_some());
}

#[test]
fn an_archetypes_own_recording_plays_over_a_lull_until_it_is_interrupted() {
    let studio = Studio::with_only(&["voices"]);
    let talker = r#"(parent: "grunt", urgent_barks: ["alert"], barks: {
        "chat": [(text: "Reloading!", audio: "chat")], "alert": [(text: "Oh!", audio: "alert")],
    })"#;
    studio
        .write("assets/npcs/talker.ron", talker)
        .tone("chat", 600.0, 2.4)
        .tone("alert", 900.0, 0.5);
    let mix = studio.tone("wind", 1500.0, 1.0).play(&format!(
        "map studio; ai_notarget 1; spawn npc_talker 100 0 0 targetname=talker squad=a
         spawn npc_talker 100 64 0 targetname=other squad=a; wait 1; {SAY}chat; wait 0.6
         ent_fire other Signal bark_alert; wait 2.4"
    ));
    let [before, chat, alert, after] = [0.7, 1.3, 1.8, 3.7].map(|it| mix.between(it, it + 0.2));
    assert!(chat.strength(600.0) > 0.02 && alert.strength(900.0) > 0.02);
    assert!(alert.strength(600.0) < 0.002);
    let wind = [before, chat, after].map(|it| it.strength(1500.0));
    assert!(wind[1] < wind[0] / 3.0 && wind[2] > wind[0] * 0.8, "{wind:?}");
}

#[test]
fn a_bark_with_a_recording_is_captioned_only_when_the_setting_says() {
    let root = copy_of_game();
    let lines = r#"{"mute": [(text: "Read this line.")], "voiced": [(text: "Hear this line.", audio: "radio")]}"#;
    let talker = format!("(parent: \"grunt\", barks: {lines})");
    std::fs::write(root.path().join("assets/npcs/talker.ron"), talker).unwrap();
    let cases = [("nothing", 0), ("mute", 0), ("voiced", 0), ("voiced", 1)];
    let script = cases.map(|(bark, captions)| {
        format!(
            "map range; ai_notarget 1; captions {captions}; spawn npc_talker 128 0 0
             ent_fire npc_talker Signal bark_{bark}; wait 0.2; screenshot {bark}{captions}.png\n"
        )
    });
    let run = Run::with(&script.concat(), &[("SIGHTLINE_ROOT", root.path())]);
    let pictures = cases.map(|(bark, captions)| run.picture(&format!("{bark}{captions}.png")));
    let is_captioned = pictures.each_ref().map(|it| changed_pixels(&pictures[0], it) > 100);
    assert_eq!(is_captioned, [false, true, false, true]);
}
