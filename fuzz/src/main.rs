//! The target for `cargo fuzz`. `READER` names the kind of file.

#![no_main]

use std::cell::RefCell;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use sightline_fuzz::{Reader, Rig, damage};

thread_local! {
    static RIG: RefCell<(Rig, Vec<Vec<u8>>)> = RefCell::new({
        let name = std::env::var("READER").unwrap_or_default();
        let reader = Reader::ALL.into_iter().find(|it| format!("{it:?}").eq_ignore_ascii_case(&name));
        let mut rig = Rig::new(reader.unwrap_or_else(|| panic!("set READER to one of {:?}", Reader::ALL)));
        let samples = rig.samples();
        (rig, samples)
    });
}

fuzz_target!(|file: &[u8]| RIG.with_borrow_mut(|(rig, _)| _ = rig.feed(file)));

// Changing bytes at random seldom gets past a parser, so most changes are to whole words. The samples start the corpus.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let file = match random.u8(..20) {
        0 => RIG.with_borrow(|(_, samples)| samples[random.usize(..samples.len())].clone()),
        1..5 => return fuzzer_mutate(data, size, max_size),
        _ => damage(&data[..size], &mut random),
    };
    let size = file.len().min(max_size);
    data[..size].copy_from_slice(&file[..size]);
    size
});
