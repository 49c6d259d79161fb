#![no_main]

use twistlab_fuzz::{accepted, check_algorithm, puzzle_and_text};
use twistlab_puzzle::{Algorithm, Notation};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((puzzle, text)) = puzzle_and_text(bytes) else { return };
    let read = |notation| accepted(text, Algorithm::parse(puzzle, text, notation));
    if let Some(algorithm) = read(Some(Notation::Layers)) {
        check_algorithm(&algorithm);
    }
    // A guess reads the text just as the notation that it settled on does.
    if let Some(guessed) = read(None) {
        assert_eq!(read(Some(guessed.notation())).unwrap().permutation(), guessed.permutation());
    }
});
