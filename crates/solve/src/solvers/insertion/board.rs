//! A puzzle as orbits of cells, with one cell for each piece.
//!
//! An orbit is *free* if moves can cycle any three of its pieces and leave all else alone. The other cells, such as a
//! cube's corners, are the *frame*. A skeleton solves the frame, and nothing that is put into it disturbs that.

use super::alphabet::{Alphabet, Cell, Turn};
use std::ops::Range;
use twistlab_puzzle::Permutation;

pub struct Board {
    pub alphabet: Alphabet,
    /// The free orbits. Their cells come in this order, and those of the frame after them.
    pub orbits: Vec<Orbit>,
}

pub struct Orbit {
    pub cells: Range<Cell>,
    /// The number of the first orbit that its generators move in just the same way. The two share their 3-cycles.
    pub model: usize,
    /// Those that move any of its cells, ascending.
    pub generators: Vec<u16>,
}

impl Board {
    /// `models` has the size and the model of each free orbit.
    pub fn new(alphabet: Alphabet, models: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut end = 0;
        let mut orbits = Vec::new();
        for (size, model) in models {
            let cells = end..end + size as Cell;
            end = cells.end;
            let mut generators: Vec<u16> =
                cells.clone().flat_map(|cell| &alphabet.movers[cell as usize]).copied().collect();
            generators.sort_unstable();
            generators.dedup();
            orbits.push(Orbit { cells, model, generators });
        }
        Self { alphabet, orbits }
    }

    pub fn moves_frame(&self, generator: u16) -> bool {
        let pairs = self.alphabet.pairs(Turn { generator, amount: 1 });
        pairs.last().is_some_and(|pair| pair.0 as usize >= self.free_cells())
    }

    /// The number of cells in free orbits.
    pub fn free_cells(&self) -> usize {
        self.orbits.last().map_or(0, |orbit| orbit.cells.end as usize)
    }
}

impl Orbit {
    pub fn size(&self) -> usize {
        self.cells.len()
    }

    /// Its part of a value for each cell.
    pub fn of<'a, T>(&self, values: &'a [T]) -> &'a [T] {
        &values[self.cells.start as usize..self.cells.end as usize]
    }

    pub fn of_mut<'a, T>(&self, values: &'a mut [T]) -> &'a mut [T] {
        &mut values[self.cells.start as usize..self.cells.end as usize]
    }
}

/// What tells the pieces of an orbit apart. It is below the orbit's size.
pub type Colour = u16;

/// A start and a goal: a colour for each cell.
#[derive(Clone)]
pub struct Task {
    pub start: Vec<Colour>,
    pub goal: Vec<Colour>,
}

impl Task {
    /// For each cell of the start, the colour that is wanted where `skeleton` takes its piece.
    pub fn wanted_after(&self, board: &Board, skeleton: &[Turn]) -> Vec<Colour> {
        let mut wanted = self.goal.clone();
        board.alphabet.apply(&board.alphabet.inverse_of(skeleton), &mut wanted);
        wanted
    }

    /// Whether two skeletons leave the same orbits odd, of those whose parity matters.
    pub fn has_same_parities(&self, board: &Board, a: &[Turn], b: &[Turn]) -> bool {
        let [a, b] = [a, b].map(|skeleton| self.wanted_after(board, skeleton));
        board.orbits.iter().all(|orbit| !self.is_distinct(orbit) || is_odd(orbit.of(&a)) == is_odd(orbit.of(&b)))
    }

    /// Whether no two pieces of an orbit look alike. Only then does its parity matter.
    pub fn is_distinct(&self, orbit: &Orbit) -> bool {
        twins(orbit.of(&self.goal)).is_none()
    }
}

/// Two pieces of one colour among those of an orbit, if there are any.
pub fn twins(colours: &[Colour]) -> Option<(usize, usize)> {
    let mut first_with = vec![None; colours.len()];
    (0..colours.len()).find_map(|piece| Some((first_with[usize::from(colours[piece])].replace(piece)?, piece)))
}

/// The parity of the colours of an orbit, which must all differ.
pub fn is_odd(colours: &[Colour]) -> bool {
    Permutation(colours.iter().map(|&colour| colour.into()).collect()).is_odd()
}
