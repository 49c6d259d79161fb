//! The 3×3×3 inside a big cube: its corners, and the middles of its edges.

use super::attempt::Attempt;
use super::orbit::{is_odd, small_cube};
use crate::context::Context;
use crate::error::Result;
use crate::two_phase;
use twistlab_puzzle::cubies::{FIRST_CORNER, PIECE};
use twistlab_puzzle::{Cubies, Move, State};

/// Solves the corners by face turns, and with them the innermost edge pieces if `has_edges`. On an even cube those
/// must then be paired, without a parity.
pub fn solve(attempt: &mut Attempt, has_edges: bool, context: &Context<'_>) -> Result<()> {
    let size = attempt.size;
    let lines = [0, size / 2, size - 1];
    let sticker = |index: usize| {
        let (face, row, column) = (index / 9, index / 3 % 3, index % 3);
        let is_made_up = (row, column) == (1, 1) || !has_edges && (row == 1 || column == 1);
        if is_made_up { face as u8 } else { attempt.stickers[(face * size + lines[row]) * size + lines[column]] }
    };
    let mut cubies = Cubies::from_state(&State::from_stickers(&small_cube(3), (0..54).map(sticker).collect()))?;
    if !has_edges && is_odd(&std::array::from_fn::<_, 8, _>(|corner| cubies.0[FIRST_CORNER + corner] & PIECE)) {
        cubies.0.swap(0, 1);
    }
    let widened = |turn: Move| {
        let layer = lines[usize::from(turn.first)];
        Move::new(turn.axis.into(), layer, layer, turn.steps.into())
    };
    attempt.make(&two_phase::solve(&cubies, context)?.into_iter().map(widened).collect::<Vec<_>>());
    Ok(())
}
