//! Helpers for the tests of every crate.
#![allow(dead_code)]

use std::io::Write;
use std::path::PathBuf;
use twistlab_puzzle::{Algorithm, Dice, Metric, Move, Notation, Puzzle, State};

pub const BUILT_IN: [&str; 20] = [
    "1x1x1",
    "2x2x2",
    "3x3x3",
    "4x4x4",
    "5x5x5",
    "2x2x3",
    "3x3x4",
    "2x3x4",
    "1x3x3",
    "dino",
    "dino:orient",
    "dino:period2",
    "dino:period2:orient",
    "dino:both",
    "pyraminx",
    "pyraminx:4",
    "skewb",
    "megaminx",
    "mirror",
    "hexprism",
];

/// A file of outside test cases. They are kept beside the checkout, and tests that need them skip where they are not.
pub fn case_file(name: &str) -> Option<PathBuf> {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/cases").join(name);
    if !path.exists() {
        // Not `eprintln!`, which the test runner would hide.
        let _ = writeln!(std::io::stderr(), "skipped: ../shared/cases/{name} is not here");
    }
    path.exists().then_some(path)
}

/// The rows below the heading; none if the file is not here.
pub fn case_rows(name: &str) -> Vec<Vec<String>> {
    let text = case_file(name).map_or(String::new(), |path| std::fs::read_to_string(path).unwrap());
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

pub fn puzzle(name: &str) -> Puzzle {
    Puzzle::named(name).unwrap()
}

pub fn algorithm(puzzle: &Puzzle, text: &str) -> Algorithm {
    Algorithm::parse(puzzle, text, Some(Notation::Standard)).unwrap_or_else(|error| panic!("{error}"))
}

pub fn moves(puzzle: &Puzzle, text: &str) -> Vec<Move> {
    algorithm(puzzle, text).expanded().unwrap()
}

pub fn after(name: &str, text: &str) -> State {
    let mut state = puzzle(name).solved();
    state.apply(&algorithm(&puzzle(name), text));
    state
}

pub fn random_moves(puzzle: &Puzzle, metric: Metric, count: usize, seed: u64) -> Vec<Move> {
    let (all, mut dice) = (metric.moves(puzzle), Dice::new(seed, 0));
    (0..if all.is_empty() { 0 } else { count }).map(|_| all[dice.below(all.len())]).collect()
}
