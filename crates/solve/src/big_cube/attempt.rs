//! A cube part of the way to solved, with the moves that brought it there.

use super::orbit::{Orbit, Pieces, is_odd};
use crate::error::{Error, Result};
use twistlab_puzzle::cube::Scheme;
use twistlab_puzzle::cube::places::{self, EDGES};
use twistlab_puzzle::{Metric, Move, Puzzle, State};

/// For the colours of a wing's first and second sticker, its home.
const WING_HOMES: [[u8; 6]; 6] = {
    let mut homes = [[0; 6]; 6];
    let mut wing = 0;
    while wing < 24 {
        homes[EDGES[wing / 2][wing % 2] as usize][EDGES[wing / 2][1 - wing % 2] as usize] = wing as u8;
        wing += 1;
    }
    homes
};

#[derive(Clone)]
pub struct Attempt {
    pub puzzle: Puzzle,
    pub size: usize,
    /// For each sticker, the face that it is to end on.
    pub stickers: Vec<u8>,
    /// These may include rotations.
    pub moves: Vec<Move>,
}

impl Attempt {
    pub fn new(state: &State) -> Result<Self> {
        let puzzle = state.puzzle().clone();
        let size = puzzle.cube_size().ok_or_else(|| Error::Internal("this is no cube".into()))?;
        let mut stickers = state.stickers().into_owned();
        let scheme = Scheme::held(size, &stickers).ok_or_else(|| Error::Internal("no colour scheme".into()))?;
        let faces = scheme.faces();
        stickers.iter_mut().for_each(|sticker| *sticker = faces[usize::from(*sticker)]);
        Ok(Self { puzzle, size, stickers, moves: Vec::new() })
    }

    pub fn make(&mut self, moves: &[Move]) {
        self.puzzle.turn_all(&mut self.stickers, moves.iter().copied());
        self.note(moves);
    }

    /// Records moves whose effect on the stickers is the caller's to make.
    pub fn note(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&turn| self.puzzle.push_merged(&mut self.moves, turn));
    }

    pub fn length(&self) -> usize {
        Metric::Htm.length(&self.puzzle, &self.moves)
    }

    pub fn pieces(&self, orbit: Orbit) -> Pieces {
        let colour = |sticker: usize| usize::from(self.stickers[sticker]);
        match orbit {
            Orbit::Centres(..) => orbit.stickers(self.size).map(|sticker| self.stickers[sticker]),
            Orbit::Wings(depth) => places::wings(self.size, depth).map(|[a, b]| WING_HOMES[colour(a)][colour(b)]),
        }
    }

    /// Only a quarter turn of the wings' own slice changes this, and a cube is only solved when it is false.
    pub fn has_odd_wings(&self, depth: usize) -> bool {
        is_odd(&self.pieces(Orbit::Wings(depth)))
    }

    /// Makes every orbit of wings even, at the centres' expense.
    pub fn make_wings_even(&mut self) {
        let odd = (1..self.size / 2).filter(|&depth| self.has_odd_wings(depth));
        self.make(&odd.map(|depth| Move::new(0, depth, depth, 1)).collect::<Vec<_>>());
    }
}
