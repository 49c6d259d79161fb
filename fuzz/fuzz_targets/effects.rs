#![no_main]

use twistlab_fuzz::{accepted, puzzle_and_text};
use twistlab_puzzle::Effect;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((puzzle, text)) = puzzle_and_text(bytes) else { return };
    let Some(effect) = accepted(text, Effect::parse(puzzle, text)) else { return };
    let mut sources = effect.permutation().0.clone();
    sources.sort();
    assert!(sources.into_iter().eq(0..puzzle.sticker_count() as u32), "each sticker goes to one place");
    assert_eq!(Effect::parse(puzzle, &effect.to_string()), Ok(effect));
});
