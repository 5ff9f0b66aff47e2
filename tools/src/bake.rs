//! `bake`: a map's light, ahead of playing it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use engine_core::light::{Bake, Progress, Subject};
use game_sim::{Line, Options, Session};
use indicatif::{ProgressBar, ProgressStyle};

#[derive(clap::Args)]
pub struct Arguments {
    /// Bundled maps' names, or paths of .map files
    #[arg(required = true)]
    maps: Vec<String>,
    /// Writes MAP.light beside each map, to be shipped with it, instead of into the cache
    #[arg(long)]
    ship: bool,
    /// Bakes nothing, and exits with 1 if a map has no bake that is up to date
    #[arg(long)]
    check: bool,
    /// Replaces the platform's folder for your own files, the cache included
    #[arg(long, value_name = "DIR")]
    user_dir: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let mut session = Session::new(
        &crate::game().registry,
        &Options { user_dir: arguments.user_dir.clone(), ..Options::default() },
    )?;
    let cache = if arguments.ship { None } else { session.cache_dir().map(Path::to_owned) };
    let mut are_all_baked = true;
    for map in &arguments.maps {
        session.load_map(map, Path::new(""))?;
        for line in session.take_output().iter() {
            line.print();
        }
        let world = session.ensure_world()?;
        let level = world.level();
        let subject = world.level().subject(world.lighting());
        let shortfall = subject.shortfall().map(|cause| level.file.problem(cause));
        for problem in subject.problems.iter().chain(&shortfall) {
            let text = format!("warning: {problem}");
            Line { text, is_warning: true }.print();
        }
        if level.find_bake(&subject, cache.as_deref()).0.is_some() {
            crate::print(format!("{map}: up to date"));
        } else if arguments.check {
            crate::print(format!("{map}: not baked, or changed since"));
            are_all_baked = false;
        } else {
            let file = match &cache {
                _ if arguments.ship => level.shipped_bake(),
                Some(cache) => level.cached_bake(cache),
                None => anyhow::bail!("there is no cache folder: give --user-dir or --ship"),
            };
            let began = Instant::now();
            let bake = bake_showing_progress(&subject)?;
            bake.write(&file)?;
            let [width, height] = bake.size.to_array();
            let seconds = began.elapsed().as_secs_f32();
            crate::print(format!(
                "{map}: {width}×{height} texels in {seconds:.0} s, to {}",
                file.display()
            ));
        }
    }
    Ok(are_all_baked)
}

fn bake_showing_progress(subject: &Subject) -> Result<Bake> {
    let style = ProgressStyle::with_template("{bar:40} {percent}%, {eta} to go")?;
    let progress = Progress::default();
    let bar = ProgressBar::new(1000).with_style(style);
    let bake = std::thread::scope(|scope| {
        let baker = scope.spawn(|| Bake::new(subject, &progress));
        while !baker.is_finished() {
            bar.set_position((progress.share() * 1000.0) as u64);
            std::thread::sleep(Duration::from_millis(50));
        }
        baker.join().ok().flatten()
    });
    bar.finish_and_clear();
    bake.context("the bake did not finish")
}
