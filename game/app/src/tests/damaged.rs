//! Whatever the readers accept of damaged files is animated, drawn and heard.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use engine_client::Graphics;
use engine_client::audio::Audio;
use game_sim::{Failure, Script, Session};
use glam::UVec2;
use sightline_fuzz::{Reader, Rig};

use crate::game::Game;
use crate::game::OnFailure;
use crate::sound_bank;

/// Between frames.
const TICKS_APART: usize = 40;

fn play(game: &mut Game, graphics: &mut Graphics, ticks: usize) -> Result<(), Failure> {
    for tick in 1..=ticks {
        if game.run_scripts(graphics)?.is_break() || !game.is_scripted() {
            break;
        }
        game.tick(graphics)?;
        if tick % TICKS_APART == 0 {
            game.draw(graphics, 0.5)?;
            graphics.finish();
        }
    }
    Ok(())
}

fn rig(reader: Reader) -> Rig {
    let folder = tempfile::tempdir().unwrap();
    let mut session = super::session_in(folder.path());
    let mut content = session.content().clone();
    let bank = sound_bank::load(&mut session).unwrap();
    let audio = Audio::to_file(bank, &folder.path().join("mix.wav")).unwrap();
    let mut game = Game::new(session, audio, None, crate::tests::extensions());
    let mut graphics = Graphics::offscreen(UVec2::new(64, 36)).unwrap();

    let player = move |session: &mut Session, script: Script, ticks| {
        if !Arc::ptr_eq(&content, session.content()) {
            content = session.content().clone();
            game.view = crate::view::View::new(super::extensions());
        }
        game.scripts = vec![(script, OnFailure::Exit)];
        std::mem::swap(session, &mut game.session);
        let played = catch_unwind(AssertUnwindSafe(|| play(&mut game, &mut graphics, ticks)));
        std::mem::swap(session, &mut game.session);
        played.unwrap_or_else(|panic| resume_unwind(panic)).is_ok()
    };
    Rig::shown(reader, Box::new(player))
}

#[test]
fn maps() {
    rig(Reader::Map).assert_survives(20);
}

#[test]
fn data_files() {
    rig(Reader::Data).assert_survives(10);
}

#[test]
fn scripts() {
    rig(Reader::Script).assert_survives(20);
}

#[test]
fn saves() {
    rig(Reader::Save).assert_survives(20);
}

#[test]
fn replays() {
    rig(Reader::Replay).assert_survives(20);
}

#[test]
fn models() {
    rig(Reader::Model).assert_survives(50);
}

#[test]
fn any_field_at_an_extreme() {
    // The whole of it takes ten minutes.
    let (readers, values, stride) = match std::env::var_os("SIGHTLINE_SEEDS") {
        None => (&[Reader::Save][..], &["NaN"][..], 5),
        Some(_) => (
            &[Reader::Save, Reader::Map, Reader::Model, Reader::Data][..],
            &["0", "-1", "3e38", "NaN"][..],
            1,
        ),
    };
    for reader in readers.iter() {
        rig(*reader).assert_survives_extremes(values, stride);
    }
}
