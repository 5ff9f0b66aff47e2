use crate::{Game, seeds, words};
use game_sim::Event;
fn go(style: &str, parity: u64) {
    let mut game = Game::new(0);
    game.run("map relay");
    for seed in (0..seeds()).filter(|it| it % 2 == parity) {
        game.reseed(seed).run(&format!("autopilot {style}"));
        let mut log = vec![];
        let mut done = false;
        while !done && game.world().ticks() < 60 * 1200 {
            for e in game.session.tick().unwrap() {
                let w = game.world();
                let t = w.ticks() as f32 / 60.0;
                let n = |id| {
                    w.actor(id).map_or(String::new(), |a| {
                        format!("{}({})", a.name, words((a.feet * 32.0).round() / 32.0))
                    })
                };
                let me = n(game.actor("player").id);
                match e {
                    Event::State { who, to, why, .. }
                        if style == "stealth"
                            && ["alert", "investigate"].contains(&&*to)
                            && !why.starts_with("told") =>
                    {
                        log.push(format!(
                            "{t:.1} {} {why} {:?} {me}",
                            n(who),
                            w.ai().status(who).and_then(|s| s.threats.first().map(|t| n(t.entity)))
                        ))
                    }
                    Event::Damage { who, by, amount, .. }
                        if style != "stealth" && w.actor(who).unwrap().is_player() =>
                    {
                        log.push(format!("{t:.1} {amount:.0} by {:?} {me}", by.map(n)))
                    }
                    Event::Bark { who, category, .. } if category == "body" => {
                        log.push(format!("{t:.1} BODY {}", n(who)))
                    }
                    Event::Death { who, by } => {
                        log.push(format!("{t:.1} DEAD {} by {:?}", n(who), by.map(n)));
                        done |= w.actor(who).unwrap().is_player();
                    }
                    Event::Message(m)
                        if style == "stealth" && (m == "alarm" || m == "uplink.started") =>
                    {
                        log.push(format!("{t:.1} {m} {me}"));
                        done = true
                    }
                    Event::Message(m) if m == "level.completed" => {
                        done = true;
                        log = vec![format!("ok {t}")]
                    }
                    _ => {}
                }
            }
        }
        if !done {
            log.push(format!("TIMEOUT {}", words(game.actor("player").feet)));
        }
        let k = if style == "stealth" {
            if log.last().unwrap().contains("uplink") { 1 } else { 5 }
        } else {
            16
        };
        println!("== {seed}\n{}", log[log.len().saturating_sub(k)..].join("\n"));
    }
}
#[test]
fn zs0() {
    go("stealth", 0)
}
#[test]
fn zs1() {
    go("stealth", 1)
}
#[test]
fn za0() {
    go("assault", 0)
}
#[test]
fn za1() {
    go("assault", 1)
}
