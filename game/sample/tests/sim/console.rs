use game_sim::Failure;

use crate::Game;

#[test]
fn a_bad_command_says_what_is_wrong() {
    let mut game = Game::on(|map| map);
    for (command, cause) in [
        ("ai_debgu 1", "unknown command \"ai_debgu\"; did you mean ai_debug?"),
        ("ai_debug yes", "ai_debug takes 0 or 1"),
        ("wait -1", "expected from 0 to 86400 seconds"),
        ("wait", "usage: wait SECONDS"),
        ("setpos 0 0 nan", "expected a number, found \"nan\""),
        ("setpos 0 0 1e30", "no map reaches"),
        ("walkto 9000 0 0", "no way to walk there"),
        ("spawn npc_grnut", "did you mean npc_grunt?"),
        ("spawn npc_grunt 1 2", "three numbers"),
        ("spawn npc_grunt faction=rebel", "did you mean rebels?"),
        ("spawn npc_grunt weapon=bow", "unknown weapon"),
        ("spawn npc_grunt run_speed=-1", "run_speed must be a number from 0"),
        ("spawn npc_grunt max_hp=inf", "max_hp of npc_grunt: expected a number"),
        ("give shotgnu", "did you mean shotgun?"),
        ("slot one", "whole number"),
        ("ent_fire nobody Kill", "unknown name"),
        ("ent_fire player Kil", "did you mean Kill?"),
        ("ent_fire player Signal", "usage: Signal NAME [DATA]"),
        ("spawn npc_grunt targetname=g; ent_fire g SetCanMove yes", "expected 0 or 1"),
        ("ent_fire g MoveTo 1 2 x", "expected a number"),
        ("ent_fire g Remove; ai_sleep 3", "from 0 to 2"),
        ("ent_fire player SetFaction rebel", "did you mean rebels?"),
        ("ent_fire player SetInvincible 1", "has no input SetInvincible"),
        ("spawn func_door", "made of brushes"),
        ("bind spcae +jump", "did you mean space?"),
        ("map nowhere", "nowhere: cannot read"),
        ("expect hp nobody > 0", "unknown actor"),
        ("expect events shot nobody == 0", "unknown name"),
        ("expect alive npc_grnt == 0", "unknown name"),
        ("expect events damage player gg == 0", "unknown name"),
        ("expect hp player = 100", "expected one of =="),
        ("expect state player < 3", "compares numbers"),
        ("expect distance player > 0", "usage: expect distance NAME NAME"),
    ] {
        let failure = game.try_run(command).unwrap_err();
        assert!(
            matches!(&failure, Failure::BadInput(it) if it.cause.contains(cause)),
            "{command}: {failure}"
        );
    }
    game.run("expect alive * == 1");
}

#[test]
fn each_form_of_expect_can_fail_and_takes_no_longer_than_it_must() {
    let mut game = Game::on(|map| map);
    for (command, holds, ticks) in [
        ("expect hp player < 100", false, 0),
        ("expect within 1 hp player < 100", false, 60),
        ("expect within 1 hp player == 100", true, 0),
        ("expect for 1 hp player >= 100", true, 60),
        ("+attack; expect for 1 rounds player == 30", false, 1),
    ] {
        let before = game.world().ticks();
        let result = game.try_run(command);
        assert_eq!(
            result.map_err(|it| it.exit_status()),
            if holds { Ok(()) } else { Err(1) },
            "{command}"
        );
        assert_eq!(game.world().ticks() - before, ticks, "{command}");
    }
}

#[test]
fn getpos_prints_commands_that_put_the_player_back() {
    let mut game = Game::on(|map| map);
    game.run("setpos 10 -20.5 0; setang -15 270; getpos");
    assert_eq!(game.output, ["setpos 10 -20.5 0; setang -15 270"]);
}

#[test]
fn a_bound_command_keeps_its_quoted_words() {
    let mut game = Game::new(0);
    game.run("bind K echo \"a; quit\"; bind j \"god 1; noclip 1\"");
    assert_eq!(game.session.binding("k"), Some("echo \"a; quit\""));
    assert_eq!(game.session.binding("j"), Some("god 1; noclip 1"));
}

#[test]
fn spawn_with_no_point_uses_the_crosshair() {
    Game::on(|map| map).run("setang 14 90; spawn npc_grunt targetname=G; expect y g > 190; expect y g < 210; expect z g < 1");
}

#[test]
fn rules_outlast_a_change_of_map() {
    Game::new(0).run("god 1; map range; spawn npc_grunt 128 0 0 angle=180; wait 10; expect events shot > 0; expect hp player == 100");
}

#[test]
fn the_reference_pages_are_up_to_date() {
    let content = Game::new(0).session.content().clone();
    for (name, page) in sightline_tools::reference::pages(&crate::registry(), &content) {
        let written =
            engine_core::text::read(&content.folder.root().join("docs").join(name)).unwrap();
        assert!(
            written.lines().eq(page.lines()),
            "{name} is out of date: run cargo tools reference"
        );
    }
}
