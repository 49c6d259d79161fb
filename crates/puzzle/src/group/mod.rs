//! A puzzle's moves as a group: what they can reach, and how many positions that makes.

mod chain;
mod count;
mod matching;
mod reach;
mod solved;

use crate::colour::ANY;
use crate::error::{Result, refuse};
use crate::permutation::Permutation;
use crate::{Metric, Move, Puzzle, State, limits};
pub use chain::{Chain, Level, orbits};
pub use count::positions;
pub use matching::{Label, Undecided, WILD};
pub(crate) use reach::check;
pub use solved::for_each_solved;

/// The stickers of `state`, with `?` as [`WILD`].
pub fn labels(state: &State) -> Vec<Label> {
    state.stickers().iter().map(|&sticker| if sticker == ANY { WILD } else { sticker.into() }).collect()
}

/// Refuses a puzzle whose group would take too long to work out.
pub fn check_size(puzzle: &Puzzle) -> Result<()> {
    if puzzle.sticker_count() > limits::GROUP_STICKERS {
        let (name, count) = (puzzle.name(), puzzle.sticker_count());
        refuse!("the {name} has {count} stickers, and this works on at most {}", limits::GROUP_STICKERS);
    }
    Ok(())
}

/// The group of the puzzle's own moves.
pub(crate) fn of_moves(puzzle: &Puzzle) -> Result<&Chain> {
    check_size(puzzle)?;
    Ok(puzzle.0.group.get_or_init(|| {
        generated(puzzle, &permutations(puzzle, &Metric::Htm.moves(puzzle)), &labels(&puzzle.solved()))
    }))
}

pub fn permutations(puzzle: &Puzzle, moves: &[Move]) -> Vec<Permutation> {
    moves.iter().map(|&turn| puzzle.permutation(&[turn])).collect()
}

/// The group of `generators`, with its bases ordered for finding elements that lead to states like `target`: first
/// the places that leave no choice, so that a dead end shows at once.
///
/// # Panics
/// If [`check_size`] refuses the puzzle.
pub fn generated(puzzle: &Puzzle, generators: &[Permutation], target: &[Label]) -> Chain {
    let orbits = orbits(generators, target.len());
    let alike = look_alikes(puzzle, &orbits, target);
    let mut bases: Vec<usize> = (0..target.len()).collect();
    bases.sort_by_key(|&place| (target[place] == WILD, alike[place], orbits[place]));
    Chain::new(generators, &bases)
}

/// For each sticker, how many of its orbit have the same label on a piece with the same labels, itself included.
pub fn look_alikes(puzzle: &Puzzle, orbits: &[u16], labels: &[Label]) -> Vec<usize> {
    let mechanism = puzzle.mechanism().expect("a puzzle small enough for its group");
    let look = |place: usize| {
        let piece = &mechanism.pieces[mechanism.piece_of[place]];
        let mut stickers: Vec<_> = piece.iter().map(|&sticker| (orbits[sticker], labels[sticker])).collect();
        stickers.sort_unstable();
        (orbits[place], labels[place], stickers)
    };
    let looks: Vec<_> = (0..labels.len()).map(look).collect();
    looks.iter().map(|look| looks.iter().filter(|&other| other == look).count()).collect()
}

/// Turns of the whole puzzle that generate all its rotations.
fn whole_turns(puzzle: &Puzzle) -> Vec<Move> {
    puzzle.rotations().iter().filter_map(|rotation| <[Move; 1]>::try_from(&rotation.moves[..]).ok()).flatten().collect()
}
