//! Sounds as other programs write them. Each file in `formats/` is the same tone.

use std::path::Path;

use super::Studio;

const TONE: f32 = 3000.0;
const PLAIN: &[u8] = include_bytes!("formats/control.wav");
/// Where that file states its own length, and the length of its samples.
const LENGTHS: [usize; 2] = [4, 40];

/// Loops each file in turn, and checks that it is heard as the plain one is.
fn assert_heard(files: Vec<(String, Vec<u8>)>) {
    let studio = Studio::with_only(&[]);
    let files = [vec![("plain.wav".to_owned(), PLAIN.to_vec())], files].concat();
    let mut script = "map studio".to_owned();
    for (file, bytes) in &files {
        std::fs::write(studio.path(&format!("assets/sounds/{file}")), bytes).unwrap();
        let (name, _) = file.split_once('.').unwrap();
        script += &format!(
            "\nspawn ambient_sound 0 0 50 sound={name}; wait 1; ent_fire ambient_sound Kill; wait 1"
        );
    }
    let mix = studio.play(&script);
    let turn = |index: usize| mix.between(2.0 * index as f32 + 0.6, 2.0 * index as f32 + 1.0);
    assert!(turn(0).level() > 0.02);
    for (index, (file, _)) in files.iter().enumerate() {
        let (level, pitch) =
            (turn(index).level() / turn(0).level(), turn(index).brightness() / TONE);
        assert!(
            (0.7..1.3).contains(&level) && (0.9..1.1).contains(&pitch),
            "{file}: {level}, {pitch}"
        );
    }
}

#[test]
fn every_format_and_encoding_is_heard() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/app/sound/formats");
    let files =
        folder.read_dir().unwrap().map(Result::unwrap).map(|file| {
            (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap())
        });
    assert_heard(files.collect());
}

#[test]
fn a_wav_is_heard_whatever_its_lengths_say() {
    let stating = |name: &str, lengths: [u32; 2]| {
        let mut bytes = PLAIN.to_vec();
        for (at, length) in LENGTHS.into_iter().zip(lengths) {
            bytes[at..at + 4].copy_from_slice(&length.to_le_bytes());
        }
        (format!("{name}.wav"), bytes)
    };
    let loud_tag = [b"LIST", &40_000_u32.to_le_bytes()[..], &[0x7f; 40_000]].concat();
    assert_heard(vec![
        stating("unfinished", [0, 0]),
        stating("empty", [36, 0]),
        stating("begun", [38, 2]),
        stating("sox", [0x7fff_f024, 0x7fff_f000]),
        stating("whole", [PLAIN.len() as u32; 2]),
        ("cut.wav".to_owned(), PLAIN[..PLAIN.len() / 2 + 2].to_vec()),
        ("tagged.wav".to_owned(), [PLAIN, &loud_tag].concat()),
    ]);
}

#[test]
fn a_file_that_cannot_be_played_is_named_once_and_the_rest_are_heard() {
    let studio = Studio::with_only(&["smg"]);
    studio.write("assets/sounds/wind.ogg", "OggS, but no more of it");
    studio.write("assets/sounds/unused.mp3", "").write("assets/sounds/song.m4a", "");
    let run = studio.run("map studio; +attack; wait 0.5");
    assert!(super::Mix::of(&run).peak() > 0.05);
    for warning in ["wind.ogg: not a sound", "song.m4a: not used"] {
        assert_eq!(run.errors.matches(warning).count(), 1, "{}", run.errors);
    }
}
