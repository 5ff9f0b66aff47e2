//! Every screen, in a made-up language whose lines are twice as long.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, Mutex};

use egui::{Rect, Shape};
use engine_client::Graphics;
use engine_client::audio::Audio;
use engine_core::assets::GameFolder;
use engine_core::{files, text};
use game_sim::{Options, Script, Session, as_fluent};
use glam::UVec2;

use crate::game::{Game, OnFailure};

const MAPS: [&str; 3] = ["relay", "blackout", "sandbox"];
/// The game's title, and names of people.
const NAMES: [&str; 4] = ["SIGHTLINE", "WREN", "FINCH", "PAL"];

/// Each screen, by the commands that bring it up after the one before.
const SCREENS: &[&str] = &[
    "map relay; wait 0.5",
    "wait 3",
    "save quick; save \"slot 2\"; menu title",
    "menu new",
    "menu levels",
    "menu pause",
    "player_name PAL; menu coop",
    "menu save",
    "menu load",
    "menu game",
    "menu video",
    "menu audio",
    "menu controls",
    "menu keys",
    "map sandbox; wait 0.1",
    "setpos 8390 448 0; setang 12 0; +use; wait 0.5",
    "wait 1.5; -use",
    "setpos 8192 510 0; setang 20 90; wait 0.1",
    "+use; wait 0.1; -use",
    "setpos 4112 -640 0; setang 0 270; wait 0.3",
    "setpos 4224 -368 0; wait 0.1",
    "setpos 8620 -200 0; setang 0 0; wait 0.1",
    "map range; god 1; spawn item_haste 0 0 0; spawn item_cloak 0 0 0; give smoke; spawn npc_companion -64 0 0 targetname=pal; spawn npc_boss 400 0 0 angle=180; wait 1; order hold; wait 1",
    "+attack; wait 0.2; -attack; +reload; wait 0.2; -reload",
    "god 0; ent_fire player Kill; wait 1",
    "map range; spawn npc_brawler 40 0 0 angle=180; expect within 60 state player == dead; wait 1",
    "map range; spawn trigger_changelevel targetname=x; ent_fire x Trigger; wait 0.1",
];

/// A line of Fluent with each Latin letter outside braces turned into a Cyrillic one, and then said again.
fn doubled(line: &str) -> String {
    let (id, words) = line.split_once(" = ").unwrap();
    let mut is_in_braces = false;
    let letter = |letter: char| {
        is_in_braces = letter == '{' || is_in_braces && letter != '}';
        let place = u32::from(letter.to_ascii_lowercase()).wrapping_sub('a'.into());
        if is_in_braces || place >= 26 {
            letter
        } else {
            char::from_u32(u32::from('а') + place).unwrap()
        }
    };
    let words = String::from_iter(words.chars().map(letter));
    format!("{id} = {words} {words}\n")
}

fn session_with_made_up_language(root: &Path) -> Session {
    let own = GameFolder::locate().unwrap();
    for folder in ["assets", "maps"] {
        files::copy_folder(&own.root().join(folder), &root.join(folder)).unwrap();
    }
    let options = Options {
        folder: Some(GameFolder::new(root)),
        user_dir: Some(root.into()),
        ..Options::default()
    };
    let new = || Session::new(&sightline_fuzz::registry(), &options).unwrap();
    let mut session = new();
    let mut lines = session.content().lines();
    for map in MAPS {
        session.load_map(map, root).unwrap();
        lines.extend(session.world().unwrap().level().lines());
    }
    let english = text::read(&own.asset("languages/en.ftl")).unwrap();
    let interface = english
        .lines()
        .filter(|line| !line.starts_with('#') && line.contains(" = "))
        .map(str::to_owned);
    let all = BTreeSet::from_iter(lines.iter().map(|line| as_fluent(line)).chain(interface));
    files::write(
        &root.join("assets/languages/ru.ftl"),
        String::from_iter(all.iter().map(|line| doubled(line))),
    )
    .unwrap();
    new()
}

/// A text, the space that it takes, and the space outside which it is cut off.
type Painted = (String, Rect, Rect);

#[test]
fn no_screen_shows_english_or_cuts_a_text_off() {
    let root = tempfile::tempdir().unwrap();
    let mut game = Game::new(
        session_with_made_up_language(root.path()),
        Audio::default(),
        None,
        super::extensions(),
    );
    game.is_played = true;
    let mut graphics = Graphics::offscreen(UVec2::new(960, 540)).unwrap();
    let painted = Arc::new(Mutex::new(Vec::<Painted>::new()));
    let noted = painted.clone();
    let note = move |ui: &mut egui::Ui| {
        let mut noted = noted.lock().unwrap();
        noted.clear();
        ui.painter().for_each_shape(|shape| {
            if let Shape::Text(text) = &shape.shape
                && !text.galley.text().is_empty()
            {
                noted.push((
                    text.galley.text().to_owned(),
                    text.visual_bounding_rect(),
                    shape.clip_rect,
                ));
            }
        });
    };
    graphics.ui.on_end_pass("texts", Arc::new(note));

    let mut faults = BTreeSet::new();
    let keys = text::read(&game.session.content().folder.asset("default.cfg")).unwrap();
    for (index, commands) in [&*format!("{keys}r_quality 0; r_scale 0.25; language ru; map range")]
        .iter()
        .chain(SCREENS)
        .enumerate()
    {
        game.scripts.push((Script::from_text(commands).unwrap(), OnFailure::Exit));
        while game.run_scripts(&mut graphics).unwrap().is_continue() && game.is_scripted() {
            game.tick(&graphics).unwrap();
        }
        game.draw(&mut graphics, 1.0).unwrap();
        if let Some(folder) = std::env::var_os("SIGHTLINE_PICTURES") {
            graphics
                .save_picture(&Path::new(&folder).join(format!("language_{index}.png")))
                .unwrap();
        }
        let painted = painted.lock().unwrap();
        assert!(painted.iter().any(|(text, ..)| !text.is_ascii()), "{commands}");
        for (text, space, clip) in painted.iter() {
            let words = text.split(|letter: char| !letter.is_ascii_alphabetic());
            if words.into_iter().any(|word| word.len() > 1 && !NAMES.contains(&word)) {
                faults.insert(format!("{index}: English: {text}"));
            }
            if !clip.contains_rect(*space) {
                faults.insert(format!("{index}: cut off: {text}"));
            }
            if let Some((other, ..)) = painted.iter().find(|(other, its, _)| {
                other != text && its.shrink(1.0).intersects(space.shrink(1.0))
            }) {
                faults.insert(format!("{index}: {text} is over {other}"));
            }
        }
    }
    assert_eq!(faults, BTreeSet::new());
}
