//! Reads the game's sounds, and `assets/sound.ron`, which casts the voices and times the music.

use std::collections::{BTreeMap, BTreeSet};

use engine_client::audio::Bank;
use engine_core::assets::where_written;
use engine_core::{Origin, Problem, files, text};
use game_sim::{Session, parse_ron};
use serde::Deserialize;

ai::documented! {
    #[derive(Default, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct File {
        /// For each NPC class, the folders of `assets/voices/` that it speaks from. `"*"` stands
        /// for any class that is not listed.
        voices: BTreeMap<String, Vec<String>>,
        /// For each piece of music, its tempo. Such a piece gives way to the next only on a bar
        /// line.
        tempos: BTreeMap<String, Tempo>,
    }
}

ai::documented! {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Tempo {
        /// Beats in a minute, from 10 to 1,000. Required.
        beats_per_minute: f64,
        /// Beats in a bar, from 1 to 255. Required.
        beats_per_bar: u8,
    }
}

/// A name that nothing answers to is only a warning, so that files can be taken out of a game.
pub fn load(session: &mut Session) -> Result<Bank, Problem> {
    let content = session.content().clone();
    let (folder, path) = (&content.folder, content.folder.asset("sound.ron"));
    let source = if files::exists(&path) { text::read(&path)? } else { "()".to_owned() };
    let file: File = parse_ron(&source, &Origin::file(&path))?;
    let about = |name: &str, cause: String| where_written(&path, &source, name).problem(cause);
    let no_sound = |name: &str| format!("there is no sound named {name:?}");

    let (mut bank, mut warnings) = (Bank::load(folder), Vec::new());
    let classes = Vec::from_iter(content.npcs.archetypes().map(|it| format!("npc_{}", it.name)));
    for (class, voices) in &file.voices {
        if class != Bank::ANY_ROLE && !classes.contains(class) {
            let known = classes.iter().map(String::as_str);
            warnings.push(about(class, ai::unknown("class", class, known)));
        }
        for voice in voices {
            let unread = bank.cast(folder, class, voice).err();
            warnings.extend(unread.map(|problem| about(voice, problem.to_string())));
        }
    }
    for (music, Tempo { beats_per_minute, beats_per_bar }) in &file.tempos {
        if !(10.0..=1000.0).contains(beats_per_minute) || *beats_per_bar == 0 {
            let cause = "expected from 10 to 1000 beats a minute, and at least 1 in a bar";
            return Err(about(music, cause.to_owned()));
        }
        warnings.extend((!bank.has(music)).then(|| about(music, no_sound(music))));
        bank.set_bar(music, f64::from(*beats_per_bar) * 60.0 / beats_per_minute);
    }
    for (name, weapon) in content.weapons.iter().filter(|(_, it)| !bank.has(&it.sound)) {
        let file = Origin::file(format!("assets/weapons/{name}.ron"));
        warnings.push(file.problem(no_sound(&weapon.sound)));
    }
    // A voice may be named by several classes.
    let warnings = BTreeSet::from_iter(warnings.iter().map(Problem::to_string));
    warnings.iter().for_each(|warning| session.warn(format!("warning: {warning}")));
    Ok(bank)
}

#[cfg(test)]
mod tests {
    use ai::Documented;

    use super::*;

    /// The tools cannot depend on this crate, so `tools/src/reference/data.rs` repeats these rows.
    #[test]
    fn the_reference_describes_every_field() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/data.md");
        let page = std::fs::read_to_string(path).unwrap();
        for row in File::rows().into_iter().chain(Tempo::rows()) {
            let is_listed =
                page.lines().any(|line| line.contains(&row.name) && line.contains(&row.help));
            assert!(is_listed, "docs/data.md lacks {row:?}");
        }
    }
}
