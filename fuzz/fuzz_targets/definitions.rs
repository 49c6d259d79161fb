#![no_main]

use twistlab_fuzz::{accepted, check_puzzle};
use twistlab_puzzle::Puzzle;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(puzzle) = accepted(text, Puzzle::from_definition(text)) {
        check_puzzle(&puzzle);
    }
});
