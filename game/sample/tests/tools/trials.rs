//! The gauntlet, the measures of tactics and the plot, run as a user runs them.

use std::path::Path;
use std::process::Command;

/// The exit status, and all that was printed.
fn tools(folder: &Path, arguments: &str, more: &[String]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sightline-tools"));
    let output =
        command.args(arguments.split(' ')).args(more).current_dir(folder).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn passes(arguments: &str, more: &[String]) -> String {
    let (status, printed) = tools(&std::env::temp_dir(), arguments, more);
    println!("{arguments}\n{printed}");
    assert_eq!(status, 0);
    printed
}

fn samples() -> Vec<String> {
    let root = std::env::var("SIGHTLINE_SAMPLES").expect("SIGHTLINE_SAMPLES names the samples");
    let files = Path::new(&root).join("maps").read_dir().unwrap().map(|it| it.unwrap().path());
    files
        .filter(|it| it.extension().is_some_and(|it| it == "map"))
        .map(|it| it.display().to_string())
        .collect()
}

/// How many seeds to try: one, unless `SIGHTLINE_SEEDS` says.
fn seeds() -> String {
    std::env::var("SIGHTLINE_SEEDS").unwrap_or("1".into())
}

#[test]
fn each_class_passes_every_row_that_it_should() {
    let seeds = seeds();
    for (class, exempt) in [
        ("basic", &[3, 4, 9][..]),
        ("brawler", &[3, 4, 6, 9]),
        ("companion", &[]),
        ("grunt", &[3, 4]),
        ("heavy", &[3, 4, 9]),
        ("sniper", &[3, 4, 9]),
        ("turret", &[1, 3, 4, 8, 9, 14, 16]),
        ("drone", &[3, 4, 9]),
        ("civilian", &[3, 4, 6, 7, 9]),
    ] {
        let rows = Vec::from_iter((1..=16).map(|row| row.to_string()));
        let table = passes(&format!("gauntlet npc_{class} --seeds {seeds} --rows"), &rows);
        let passed: Vec<u8> = table
            .lines()
            .filter(|it| it.ends_with("pass"))
            .map(|it| it[..2].trim().parse().unwrap())
            .collect();
        assert_eq!(
            passed,
            (1..=16).filter(|it| !exempt.contains(it)).collect::<Vec<_>>(),
            "{class}"
        );
    }
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn nobody_gets_stuck_or_pops_in_on_other_peoples_levels() {
    passes(&format!("gauntlet grunt --rows 12 16 --seeds {} --maps sandbox", seeds()), &samples());
}

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn a_drone_gets_about_the_relay_and_other_peoples_levels() {
    passes(&format!("gauntlet drone --rows 16 --seeds {} --maps relay", seeds()), &samples()[..2]);
}

#[test]
fn a_class_that_only_stands_there_fails_and_an_unknown_one_is_refused() {
    let (folder, checkout) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    for part in ["assets", "maps", "scenarios/maps"] {
        engine_core::files::copy_folder(&checkout.join(part), &folder.path().join(part)).unwrap();
    }
    std::fs::write(folder.path().join("assets/npcs/statue.ron"), r#"(tree: "statue")"#).unwrap();
    std::fs::write(
        folder.path().join("assets/trees/statue.ron"),
        r#"CombatState("combat", "", Wait(900))"#,
    )
    .unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sightline-tools"));
    let output = command
        .args("gauntlet statue --seed 0 --rows 1 5 10".split(' '))
        .env("SIGHTLINE_ROOT", folder.path())
        .output()
        .unwrap();
    let table = String::from_utf8(output.stdout).unwrap();
    let verdicts: Vec<_> = table
        .lines()
        .filter(|it| !it.starts_with("   "))
        .filter_map(|it| it.rsplit(' ').next())
        .collect();
    assert_eq!(
        (output.status.code(), verdicts),
        (Some(1), vec!["pass", "FAIL", "FAIL"]),
        "{table}"
    );

    let (status, error) = tools(folder.path(), "gauntlet npc_grnt", &[]);
    assert!(status == 2 && error.contains("grunt"), "{error}");
}

fn shares(report: &str) -> Vec<f32> {
    report
        .lines()
        .map(|it| it.split('%').next().unwrap().rsplit(' ').next().unwrap().parse().unwrap())
        .collect()
}

#[test]
fn grunts_beat_basic_soldiers_dig_a_player_out_and_find_one_who_hides() {
    let shares = shares(&passes("tactics npc_grunt --seeds 40", &[]));
    assert!(
        shares.len() == 3
            && shares.iter().zip([75.0, 90.0, 60.0]).all(|(share, least)| *share >= least)
    );
}

/// These rows allow a share of faults, and so need many seeds.
#[test]
fn no_cheap_trick_works_on_those_who_should_have_an_answer_and_they_work_on_the_baseline() {
    for (class, rows) in [("grunt", "17 18 19 20 21 22 23"), ("brawler", "20 22"), ("sniper", "24")]
    {
        let table = passes(&format!("gauntlet {class} --seeds 50 --rows {rows}"), &[]);
        assert!(!table.contains("does not apply"));
    }
    let shares = shares(&passes("tactics basic --seeds 20 --tricks camp snipe still", &[]));
    assert!(shares.iter().all(|share| *share > 30.0));
}

#[test]
fn the_fight_favours_neither_side_of_itself() {
    let share = shares(&passes("tactics basic --only fight --seeds 40", &[]))[0];
    assert!((25.0..=75.0).contains(&share));
}

#[test]
fn a_plot_shows_the_walls_and_both_sides_and_a_bad_trace_is_refused_by_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| tools(folder.path(), arguments, &[]);
    assert_eq!(run("tactics grunt --only fight --seeds 2 --trace a.jsonl").0, 0);
    assert_eq!(run("plot a.jsonl --run 2"), (0, "a.png\n".to_owned()));
    let picture = image::open(folder.path().join("a.png")).unwrap().into_rgb8();
    for (colour, least) in [([150, 156, 166], 10_000), ([205, 40, 40], 300), ([25, 95, 215], 300)] {
        assert!(picture.pixels().filter(|it| it.0 == colour).count() > least, "{colour:?}");
    }

    let trace = std::fs::read_to_string(folder.path().join("a.jsonl")).unwrap();
    let head: Vec<&str> = trace.lines().take(3).collect();
    for (text, status, message) in [
        (format!("\u{feff}{}\r\n\r\n{}", head.join("\r\n"), &head[1][..40]), 0, "b.png"),
        (format!("{}\nnonsense\n", head[0]), 2, "error: b.jsonl:2: not a tick of a trace"),
        (head[1].to_owned(), 0, "b.png\nwarning: its map was not found"),
        (String::new(), 2, "error: b.jsonl: there is no run 1"),
    ] {
        std::fs::write(folder.path().join("b.jsonl"), text).unwrap();
        let outcome = run("plot b.jsonl");
        assert!(outcome.0 == status && outcome.1.starts_with(message), "{outcome:?}");
    }
}
