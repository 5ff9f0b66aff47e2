//! Objectives, switches and speech.

use engine_core::map::MapWriter;

use crate::maps::point;

/// Its name, its place, what the player is to do, and the outputs that follow.
pub type Objective = (&'static str, [i32; 3], &'static str, &'static str);
/// Who speaks, the corners of the ground where they do, and their words.
pub type Remark = (&'static str, [i32; 4], &'static str);

/// Each is called `goal_NAME`, and starts when the one before it is done.
pub fn objectives(map: &mut MapWriter, objectives: &[Objective]) {
    for (index, &(name, at, words, effects)) in objectives.iter().enumerate() {
        let next = objectives.get(index + 1).map(|next| format!("goal_{},Start", next.0));
        let outputs = Vec::from_iter(
            next.as_deref().into_iter().chain([effects]).filter(|output| !output.is_empty()),
        )
        .join(";");
        let name = format!("goal_{name}");
        let active = if index == 0 { "1" } else { "0" };
        let keys = [
            ("targetname", &*name),
            ("message", words),
            ("active", active),
            ("OnComplete", &outputs),
        ];
        point(map, "game_objective", at, &keys[..if outputs.is_empty() { 3 } else { 4 }]);
    }
}

/// A lever called `NAME_lever`, which the use key works. It completes the objective of that name.
pub fn lever(map: &mut MapWriter, name: &str, [min, max]: [[i32; 3]; 2], keys: &[(&str, &str)]) {
    let (own, output) = (format!("{name}_lever"), format!("goal_{name},Complete"));
    let usual =
        [("targetname", &*own), ("use", "1"), ("wait", "-1"), ("lip", "5"), ("OnPressed", &output)];
    map.entity("func_button", &[&usual, keys].concat()).picture(min, max, "lever", [512, 512]);
}

/// Lines that come over the radio one after another, from when `name` is triggered.
pub fn radio(map: &mut MapWriter, name: &str, [x, y, z]: [i32; 3], lines: &[&str]) {
    let line = |index: usize| if index == 0 { name.to_owned() } else { format!("{name}{index}") };
    for (index, words) in lines.iter().enumerate() {
        let keys = [
            ("targetname", &*line(index)),
            ("words", words),
            ("OnSay", &format!("{},Trigger,,3", line(index + 1))),
        ];
        point(
            map,
            "game_speech",
            [x, y, z + 16 * index as i32],
            &keys[..if index + 1 == lines.len() { 2 } else { 3 }],
        );
    }
}

pub fn remarks(map: &mut MapWriter, remarks: &[Remark]) {
    for &(npc, [west, south, east, north], words) in remarks {
        map.entity("game_speech", &[("npc", npc), ("words", words)]).block(
            [west, south, 0],
            [east, north, 320],
            "trigger",
        );
    }
}
