//! The cache of navigation meshes and cells.

use std::path::PathBuf;

use crate::{Game, floor, folder_with};

/// Enough brushes to be worth caching, and a wall that a grunt must go round by its end at `gap`.
fn hall(gap: i32) -> String {
    floor(&[], |map| {
        for (x, y) in (0..21).flat_map(|x| (0..21).map(move |y| (x * 8 - 500, y * 8 - 500))) {
            map.block([x, y, 0], [x + 4, y + 4, 64], "wall");
        }
        map.block([100, -512, 0], [116, gap, 128], "wall")
            .entity("npc_grunt", &[("origin", "300 0 24")])
    })
}

#[test]
fn it_changes_no_result_and_is_passed_over_when_it_is_damaged_or_the_map_has_changed() {
    let (folder, mut game) = (folder_with(&[("hall.map", hall(200).as_bytes())]), Game::new(0));
    let play = |game: &mut Game| {
        game.session.load_map("hall.map", folder.path()).unwrap();
        game.run("ent_fire grunt_1 MoveTo -100 0 0").hashes(240)
    };
    let files = |game: &Game| -> Vec<(PathBuf, std::time::SystemTime)> {
        let files = game.session.cache_dir().unwrap().read_dir().unwrap().map(Result::unwrap);
        files.map(|it| (it.path(), it.metadata().unwrap().modified().unwrap())).collect()
    };
    let (first, written) = (play(&mut game), files(&game));
    // The cells, the navigation mesh, and each of its four tiles.
    assert_eq!(written.len(), 6);
    assert_eq!((play(&mut game), files(&game)), (first.clone(), written.clone()));

    for (path, _) in &written {
        let mut bytes = std::fs::read(path).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        std::fs::write(path, bytes).unwrap();
    }
    assert_eq!(play(&mut game), first);
    assert!(files(&game).iter().all(|it| !written.contains(it)));

    std::fs::write(folder.path().join("hall.map"), hall(400)).unwrap();
    let edited = play(&mut game);
    assert!(
        edited != first && edited == play(&mut Game::new(0)) && files(&game).len() == written.len()
    );
}
