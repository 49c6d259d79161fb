//! Reaches a target pattern by way of a simpler one: the solved cube, or the target with just its centres solved.
//!
//! The way from the target to that one is played backwards.

use super::model::small_cube;
use crate::error::{Error, Result};
use crate::search::frame::without_rotations;
use rustc_hash::FxHashMap;
use twistlab_puzzle::internal::PuzzleInternals;
use twistlab_puzzle::internal::cube::places;
use twistlab_puzzle::{Move, State};

/// A cube that is solved by just the moves that take `start` to `goal`, whose centres must be solved. Each corner and
/// edge piece gets the colours of the faces that it has to end on.
pub fn relative_to(start: &State, goal: &State) -> State {
    let size = start.puzzle().cube_size().expect("a cube");
    let colour_of_face = |sticker: usize| goal.sticker(sticker - sticker % (size * size) + size + 1);
    let wings = |depth| places::wings(size, depth).map(Vec::from).to_vec();
    let twists = |[a, b, c]: [usize; 3]| [vec![a, b, c], vec![b, c, a], vec![c, a, b]];
    let corners = places::corners(size).into_iter().flat_map(twists).collect();

    let mut stickers = start.stickers().into_owned();
    for orbit in (1..size.div_ceil(2)).map(wings).chain([corners]) {
        let colours = |state: &State, place: &[usize]| Vec::from_iter(place.iter().map(|&at| state.sticker(at)));
        let ends: FxHashMap<Vec<u8>, &Vec<usize>> = orbit.iter().map(|place| (colours(goal, place), place)).collect();
        for place in &orbit {
            place.iter().zip(ends[&colours(start, place)]).for_each(|(&at, &end)| stickers[at] = colour_of_face(end));
        }
    }
    State::from_stickers(start.puzzle(), stickers)
}

/// Moves from `start` to `target`, made from moves that take each to the same pattern. Centres of one colour look
/// alike, so it does not matter that the two leave them in different places.
pub fn join(start: &State, start_solution: Vec<Move>, target: &State, target_solution: &[Move]) -> Result<Vec<Move>> {
    let puzzle = start.puzzle();

    // The two may leave that pattern in different orientations.
    let reached = corners_after(start, &start_solution);
    let wanted = corners_after(target, target_solution);
    let of_corners = reached.puzzle().rotations().iter().find(|rotation| reached.after(&rotation.moves) == wanted);
    let is_same = |faces: &Vec<usize>| of_corners.is_some_and(|rotation| rotation.faces == *faces);
    let Some(rotation) = puzzle.rotations().iter().find(|rotation| is_same(&rotation.faces)) else {
        return Err(Error::Internal("the target has other pieces".into()));
    };

    let inverse = target_solution.iter().rev().map(|&turn| puzzle.undo(turn));
    let second_half = without_rotations(puzzle, rotation.moves.iter().copied().chain(inverse));

    // Moves can only cancel where the halves meet, so the rest is appended as it is.
    let mut moves = start_solution;
    let mut second_half = second_half.into_iter().peekable();
    while let Some(turn) = second_half.next_if(|turn| moves.last().is_some_and(|last| last.axis == turn.axis)) {
        puzzle.push_merged(&mut moves, turn);
    }
    moves.extend(second_half);
    Ok(moves)
}

/// The corners of `state` after `solution`, as a 2×2×2.
fn corners_after(state: &State, solution: &[Move]) -> State {
    let size = state.puzzle().cube_size().expect("a cube");
    let last_layer = size - 1;
    let mut corners: [u8; 24] = std::array::from_fn(|sticker| {
        let face = sticker / 4;
        let row = sticker / 2 % 2 * last_layer;
        let column = sticker % 2 * last_layer;
        state.sticker((face * size + row) * size + column)
    });
    let on_corners = |turn: &Move| match (turn.first == 0, usize::from(turn.last) == last_layer) {
        (true, true) => Some(Move { first: 0, last: 1, ..*turn }),
        (true, false) => Some(Move { first: 0, last: 0, ..*turn }),
        (false, true) => Some(Move { first: 1, last: 1, ..*turn }),
        (false, false) => None,
    };
    small_cube(2).turn_all(&mut corners, solution.iter().filter_map(on_corners));
    State::from_stickers(&small_cube(2), corners.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solutions_that_end_in_different_orientations_are_joined() {
        let puzzle = small_cube(6);
        let first_scramble = [Move::new(0, 0, 2, 1), Move::new(1, 1, 1, 2), Move::new(2, 4, 5, 3)];
        let second_scramble = [Move::new(1, 3, 5, 1), Move::new(2, 2, 3, 1)];
        let start = puzzle.solved().after(&first_scramble);
        for rotation in puzzle.rotations() {
            let target = puzzle.solved().after(&rotation.moves).after(&second_scramble);
            let moves = join(&start, puzzle.inverse(&first_scramble), &target, &puzzle.inverse(&second_scramble));
            let end = start.after(&moves.unwrap());
            assert!(puzzle.rotations().iter().any(|rotation| end.after(&rotation.moves) == target));
        }
    }

    #[test]
    fn moves_cancel_where_the_halves_meet() {
        let puzzle = small_cube(4);
        let shared = [Move::new(0, 0, 1, 1), Move::new(1, 0, 0, 2)];
        let extra = Move::new(2, 0, 0, 1);
        let start = puzzle.solved().after(&shared);
        let target = start.after(&[extra]);
        let target_solution = puzzle.inverse(&[shared[0], shared[1], extra]);
        assert_eq!(join(&start, puzzle.inverse(&shared), &target, &target_solution).unwrap(), [extra]);
    }
}
