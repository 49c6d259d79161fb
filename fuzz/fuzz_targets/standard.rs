#![no_main]

use twistlab_fuzz::{accepted, check_algorithm, puzzle_and_text};
use twistlab_puzzle::{Algorithm, Notation};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((puzzle, text)) = puzzle_and_text(bytes) else { return };
    let notation = if bytes[0] < 128 { Notation::Standard } else { Notation::LowercaseSlices };
    if let Some(algorithm) = accepted(text, Algorithm::parse(puzzle, text, Some(notation))) {
        check_algorithm(&algorithm);
    }
});
