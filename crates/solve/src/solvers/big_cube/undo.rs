//! Undoes a short scramble by beam search, with no tables.
//!
//! The heuristic counts *mismatches*: neighbouring stickers of one face that differ in colour. Turning an outer block
//! changes only those along its cut, so a move can be scored without making it. Undoing the last move of a short
//! scramble nearly always removes many.

use super::working_cube::WorkingCube;
use crate::context::Context;
use crate::error::Result;
use rustc_hash::FxHashSet;
use std::ops::Range;
use twistlab_puzzle::Move;
use twistlab_puzzle::internal::cube::{RINGS, sticker_from_side};

/// The most layers that a cube may have, once those that look alike are joined.
const MAX_SIZE: usize = 64;
const BEAM_WIDTH: usize = 64;
const MAX_LENGTH: usize = 40;
/// The search gives up after this many moves without a new lowest count.
const PATIENCE: usize = 3;
/// Five in six neighbours differ on a random cube, and all on a checkerboard.
const RANDOM_SHARES: Range<f64> = 0.75..0.92;
/// The biggest cube on which every run of turns about one axis is tried.
const MAX_SIZE_FOR_RUNS: usize = 6;

struct Node {
    mismatches: usize,
    cube: WorkingCube,
}

/// A move from a node of the beam. The fields are in the order in which candidates are ranked.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    mismatches: usize,
    parent: usize,
    turn: Move,
}

/// A few moves that solve the cube, if the search finds any.
pub fn solve(start: &WorkingCube, context: &Context<'_>) -> Result<Option<Vec<Move>>> {
    if start.size > MAX_SIZE {
        return Ok(None);
    }
    if start.size <= MAX_SIZE_FOR_RUNS
        && let Some(moves) = in_three_runs(start)
    {
        return Ok(Some(moves));
    }
    if looks_random(start) {
        return Ok(None);
    }

    let mut fewest = count_mismatches(start);
    let mut beam = vec![Node { mismatches: fewest, cube: start.clone() }];
    let mut seen = FxHashSet::default();
    let mut last_progress = 0;
    for length in 1..=MAX_LENGTH {
        context.check()?;
        let children = ranked_candidates(&beam)
            .into_iter()
            .map(|Candidate { mismatches, parent, turn }| Node { mismatches, cube: beam[parent].cube.after(&[turn]) });
        beam = children.filter(|child| seen.insert(child.cube.stickers.clone())).take(BEAM_WIDTH).collect();

        let Some(best) = beam.first() else { break };
        if best.mismatches == 0 {
            return Ok(Some(best.cube.moves.clone()));
        } else if best.mismatches < fewest {
            fewest = best.mismatches;
            last_progress = length;
        } else if length >= last_progress + PATIENCE {
            break;
        }
    }
    Ok(None)
}

/// Whether about as many neighbours differ as on a random cube.
pub fn looks_random(cube: &WorkingCube) -> bool {
    let neighbours = Cut::all(cube.size).count() * 4 * cube.size;
    RANDOM_SHARES.contains(&(count_mismatches(cube) as f64 / neighbours as f64))
}

/// The fewest moves that solve the cube in up to three runs, each about one axis. Regular patterns are of this kind, and
/// the beam takes detours on them. Only the first run needs a search: each of the others leaves no mismatch on its cuts.
fn in_three_runs(start: &WorkingCube) -> Option<Vec<Move>> {
    let cuts = |axis: usize| Cut::all(start.size).filter(move |cut| cut.axis == axis);
    let mended = |cube: &WorkingCube, axis: usize| {
        let turn = |cut: Cut| Some(cut.turn(cube.size, (0..4).find(|&steps| cut.mismatches_after(cube, steps) == 0)?));
        Some(cube.after(&cuts(axis).map(turn).collect::<Option<Vec<_>>>()?))
    };
    let mut solutions = Vec::new();
    for first_axis in 0..3 {
        for run in 0..1usize << (2 * (start.size - 1)) {
            let turn = |cut: Cut| cut.turn(start.size, run >> (2 * (cut.layers - 1)) & 3);
            let cube = start.after(&Vec::from_iter(cuts(first_axis).map(turn)));
            for cube in (0..3).filter(|&axis| axis != first_axis).filter_map(|axis| mended(&cube, axis)) {
                let ends = (0..3).filter_map(|axis| mended(&cube, axis));
                solutions.extend(ends.filter(|end| count_mismatches(end) == 0).map(|end| end.moves));
            }
        }
    }
    solutions.into_iter().min_by_key(Vec::len)
}

/// Every turn along a cut that has mismatches, from every node of the beam, best first.
fn ranked_candidates(beam: &[Node]) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for (parent, node) in beam.iter().enumerate() {
        for cut in Cut::all(node.cube.size) {
            let before = cut.mismatches_after(&node.cube, 0);
            if before == 0 {
                continue;
            }
            for steps in 1..4 {
                let mismatches = node.mismatches - before + cut.mismatches_after(&node.cube, steps);
                candidates.push(Candidate { mismatches, parent, turn: cut.turn(node.cube.size, steps) });
            }
        }
    }
    candidates.sort_unstable();
    candidates
}

fn count_mismatches(cube: &WorkingCube) -> usize {
    Cut::all(cube.size).map(|cut| cut.mismatches_after(cube, 0)).sum()
}

/// The plane between the first `layers` of an axis and the rest.
#[derive(Clone, Copy)]
struct Cut {
    axis: usize,
    layers: usize,
}

impl Cut {
    fn all(size: usize) -> impl Iterator<Item = Self> {
        (0..3).flat_map(move |axis| (1..size).map(move |layers| Self { axis, layers }))
    }

    /// The mismatches across this cut, once the layers before it have turned by `steps`.
    fn mismatches_after(self, cube: &WorkingCube, steps: usize) -> usize {
        // The faces round the axis are numbered in the order in which a turn carries stickers over them.
        let colour = |ring_face: usize, layer: usize, along: usize| {
            let (face, side) = RINGS[self.axis][ring_face % 4];
            cube.stickers[sticker_from_side(cube.size, face, side.into(), layer, along)]
        };
        let on_face = |face: usize| {
            let differs =
                |&along: &usize| colour(face, self.layers - 1, along) != colour(face + steps, self.layers, along);
            (0..cube.size).filter(differs).count()
        };
        (0..4).map(on_face).sum()
    }

    /// The turn of the layers before the cut, or the opposite turn of the rest if they are fewer.
    fn turn(self, size: usize, steps: usize) -> Move {
        if 2 * self.layers <= size {
            Move::new(self.axis, 0, self.layers - 1, steps)
        } else {
            Move::new(self.axis, self.layers, size - 1, (4 - steps) % 4)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::for_tests;

    #[test]
    fn a_candidate_has_the_count_that_making_its_move_gives() {
        assert_eq!(count_mismatches(&WorkingCube::solved(5)), 0);
        let cube = WorkingCube::random(5, 0);
        let candidates = ranked_candidates(&[Node { mismatches: count_mismatches(&cube), cube: cube.clone() }]);
        assert_eq!(candidates.len(), 3 * 4 * 3);
        for Candidate { mismatches, turn, .. } in candidates {
            assert_eq!(mismatches, count_mismatches(&cube.after(&[turn])), "{turn:?}");
        }
    }

    #[test]
    fn a_short_scramble_is_undone_and_a_random_state_is_left_alone() {
        let scramble = [Move::new(0, 0, 2, 1), Move::new(1, 5, 7, 2), Move::new(2, 0, 0, 3), Move::new(0, 4, 7, 1)];
        let cube = WorkingCube::scrambled(8, &scramble);
        let moves = for_tests(|context| solve(&cube, context)).unwrap().unwrap();
        assert!(cube.after(&moves).is_solved());
        assert_eq!(moves.len(), scramble.len());
        assert_eq!(for_tests(|context| solve(&WorkingCube::random(8, 0), context)).unwrap(), None);
    }
}
