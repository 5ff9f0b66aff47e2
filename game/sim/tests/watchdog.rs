//! The watchdog, in a program of its own since there is one for all threads.

use std::sync::mpsc;
use std::time::Duration;

use engine_core::Origin;
use engine_core::watchdog::{self, Budget, Work};
use game_sim::console::{Options, Script, Session};

#[test]
fn work_is_reported_when_it_overruns_its_time_or_its_memory_and_never_once_it_has_ended() {
    let (sender, reports) = mpsc::channel();
    drop(Work::Tick.watch(&Origin::file("ended")));
    let watches = [(Work::Long("loading"), "a"), (Work::Tick, "b")]
        .map(|(work, file)| work.watch(&Origin::file(file)));
    let budget = Budget { time: Duration::from_micros(100), megabytes: 16 };
    watchdog::start_with(budget, move |it| _ = sender.send(it.to_string()));

    let early = Vec::from_iter(reports.iter().take(90));
    assert!(early.iter().all(|it| it.starts_with("b: a tick has taken over the limit of 100µs")));
    assert!(reports.recv().unwrap().starts_with("a: loading has taken over the limit of 1ms"));
    let ballast = std::hint::black_box(vec![1_u8; 32 << 20]);
    let mut later = reports.iter().take(200_000).filter(|it| it.contains(" MB"));
    assert!(later.next().unwrap().starts_with("b: a tick has taken over the limit of 16 MB"));
    drop((watches, ballast));

    let folder = tempfile::tempdir().unwrap();
    let options = Options { user_dir: Some(folder.path().into()), ..Options::default() };
    let (mut session, crowd) = (Session::new(&options).unwrap(), "spawn npc_grunt;".repeat(1000));
    Script::from_text(&format!("map range; {crowd}")).unwrap().play(&mut session, drop).unwrap();
    let is_reported = (0..1000).any(|_| {
        session.tick().unwrap();
        reports.try_iter().any(|it| it.contains("range.map: a tick"))
    });
    assert!(is_reported);
}
