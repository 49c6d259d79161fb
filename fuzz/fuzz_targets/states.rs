#![no_main]

use twistlab_fuzz::{accepted, check_state, puzzle_and_text};
use twistlab_puzzle::{Pattern, State};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((puzzle, text)) = puzzle_and_text(bytes) else { return };
    if let Some(state) = accepted(text, State::parse(text, (bytes[0] < 128).then_some(puzzle))) {
        check_state(&state);
        accepted(text, state.check());
    }
    if let Some(pattern) = accepted(text, Pattern::parse(text, &puzzle.solved())) {
        assert!(pattern.as_state().is_none_or(|state| pattern.matches(state)));
    }
});
