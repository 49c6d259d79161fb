//! Replays answers for cubes that are too big to give each sticker a label.

use crate::parallel;
use twistlab_puzzle::{Move, Puzzle, Rotation, State};

/// From this many moves on, a second thread repays the copies that it needs.
const WORTH_TWO_THREADS: usize = 50_000;

/// Whether `moves` solve `start`. A long answer is replayed from both ends at once, and the two must meet.
pub fn solves(start: &State, moves: &[Move], threads: usize) -> bool {
    let puzzle = start.puzzle();
    let Some(size) = puzzle.cube_size().filter(|&size| size > 1 && threads > 1 && moves.len() >= WORTH_TWO_THREADS)
    else {
        return start.after(moves).is_solved();
    };
    // The corners tell which colour each face must end in.
    let mut ends = corners(start);
    for turn in moves {
        let outer = [(turn.first == 0, 0), (usize::from(turn.last) + 1 == size, 1)];
        outer
            .into_iter()
            .filter(|&(turns, _)| turns)
            .for_each(|(_, layer)| ends.turn(Move { first: layer, last: layer, ..*turn }));
    }
    let end = State::from_stickers(
        puzzle,
        (0..6).flat_map(|face| std::iter::repeat_n(ends.sticker(4 * face), size * size)).collect(),
    );
    let (first, second) = moves.split_at(moves.len() / 2);
    let (forwards, backwards) = parallel::join(threads, || start.after(first), || end.after(&puzzle.inverse(second)));
    forwards.stickers() == backwards.stickers()
}

/// The rotation that turns one cube into the other.
pub fn rotation_between<'a>(from: &State, to: &'a State) -> Option<&'a Rotation> {
    let (small, wanted) = (corners(from), corners(to));
    let turned = small.puzzle().rotations().iter().find(|rotation| small.after(&rotation.moves) == wanted)?;
    let rotation = to.puzzle().rotations().iter().find(|rotation| rotation.faces == turned.faces)?;
    (from.after(&rotation.moves) == *to).then_some(rotation)
}

/// The corners of a cube, as a 2×2×2.
fn corners(state: &State) -> State {
    let size = state.puzzle().cube_size().expect("a cube");
    let area = size * size;
    let stickers =
        (0..6).flat_map(|face| [0, size - 1, area - size, area - 1].map(|corner| state.sticker(face * area + corner)));
    State::from_stickers(&Puzzle::cube(2).expect("a cube"), stickers.collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use twistlab_puzzle::Metric;
    use twistlab_puzzle::internal::Rng;

    #[test]
    fn two_threads_accept_a_solution_and_notice_one_wrong_move() {
        let (cube, mut rng) = (Puzzle::cube(6).unwrap(), Rng::new(1, 0));
        let all = Metric::Stm.moves(&cube);
        let scramble: Vec<Move> = (0..WORTH_TWO_THREADS).map(|_| all[rng.below(all.len())]).collect();
        let (start, solution) = (cube.solved().after(&scramble), cube.inverse(&scramble));
        assert!(solves(&start, &[&solution[..], &[Move::new(1, 0, 5, 1)]].concat(), 2));
        for place in [0, solution.len() / 2, solution.len()] {
            let mut wrong = solution.clone();
            wrong.insert(place, Move::new(0, 2, 2, 1));
            assert!(!solves(&start, &wrong, 2));
        }
    }
}
