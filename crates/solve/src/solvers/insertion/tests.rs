//! A board's verdict is a proof, so it is held against a breadth-first search. So are the words of its 3-cycles.

use super::*;
use crate::context::for_tests;
use crate::plan::first_solution;
use crate::problem::Problem;
use crate::request::Request;
use crate::solver_list::SOLVERS;
use rustc_hash::FxHashSet;
use twistlab_puzzle::internal::group::{self, Label};
use twistlab_puzzle::{Metric, Permutation, Puzzle, State};

fn bare(moves: &[Vec<usize>], solved: &[usize]) -> Puzzle {
    let moves: Vec<String> =
        moves.iter().enumerate().map(|(number, sources)| format!("\"m{number}\": {sources:?}")).collect();
    Puzzle::from_definition(&format!("{{\"moves\": {{{}}}, \"solved\": {solved:?}}}", moves.join(", "))).unwrap()
}

/// A permutation of `size` places that turns these rings.
fn turning(size: usize, rings: &[&[usize]]) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..size).collect();
    for ring in rings {
        (0..ring.len()).for_each(|index| sources[ring[index]] = ring[(index + 1) % ring.len()]);
    }
    sources
}

fn solution(insertion: &Insertion, seconds: f64, context: &Context<'_>) -> Vec<Move> {
    let solve =
        &|start: &State, request: Request| Ok(first_solution(SOLVERS, start, &request, context)?.unwrap().moves);
    let rng = &mut Rng::new(0, 0);
    insertion.run(&mut Budget::counted(seconds), 1 << 28, rng, solve, context).unwrap()
}

/// Seven pieces that may be free, and four that are not. The moves tie their parities together in any way.
fn random_puzzle(rng: &mut Rng) -> Puzzle {
    let mut ring_of = |places: std::ops::Range<usize>, longest: usize| {
        let mut ring = Vec::from_iter(places);
        rng.shuffle(&mut ring);
        ring.truncate(1 + rng.below(longest));
        ring
    };
    let mut moves = vec![turning(11, &[&[0, 1, 2, 3, 4, 5, 6], &ring_of(7..11, 2)])];
    moves.extend((0..2).map(|_| turning(11, &[&ring_of(0..7, 4), &ring_of(7..11, 4)])));
    let alike = [1 + rng.below(5) / 3, 1 + rng.below(5) / 3];
    bare(&moves, &Vec::from_iter((0..11).map(|piece| if piece < 7 { piece / alike[0] } else { 7 + piece / alike[1] })))
}

fn reachable(puzzle: &Puzzle) -> FxHashSet<Vec<Label>> {
    let steps = group::permutations(puzzle, &Metric::Qtm.unit_moves(puzzle));
    let mut open = vec![group::labels(&puzzle.solved())];
    let mut seen = FxHashSet::from_iter(open.clone());
    while let Some(labels) = open.pop() {
        open.extend(steps.iter().map(|step| step.apply(&labels)).filter(|next| seen.insert(next.clone())));
    }
    seen
}

#[test]
fn a_task_is_called_solvable_just_if_a_search_reaches_it_and_is_then_solved() {
    let rng = &mut Rng::new(1, 0);
    let mut tally = [0; 2];
    for _ in 0..150 {
        let puzzle = random_puzzle(rng);
        let metric = [Metric::Htm, Metric::Qtm][rng.below(2)];
        let layout = for_tests(|context| Layout::of_moves(&puzzle, &metric.moves(&puzzle), metric, context)).unwrap();
        if layout.sizes().0 == 0 {
            continue;
        }
        let reachable = reachable(&puzzle);
        for _ in 0..8 {
            let mut stickers = puzzle.solved().stickers().into_owned();
            rng.shuffle(&mut stickers[..7]);
            rng.shuffle(&mut stickers[7..]);
            let problem = Problem::to_solve(&State::from_stickers(&puzzle, stickers), metric);
            let verdict = for_tests(|context| Insertion::of_any(&problem, &layout, context)).unwrap();
            let is_solvable = matches!(verdict, Verdict::Solvable(_));
            assert!(!matches!(verdict, Verdict::Unknown));
            assert_eq!(
                is_solvable,
                reachable.contains(&problem.labels),
                "{:?} of {}",
                problem.start,
                puzzle.definition()
            );
            tally[usize::from(is_solvable)] += 1;
            if let Verdict::Solvable(insertion) = verdict {
                let moves = for_tests(|context| solution(&insertion, 1e-3, context));
                assert!(problem.is_reached_by(&moves), "{:?} of {}", problem.start, puzzle.definition());
            }
        }
    }
    assert!(tally.iter().all(|&count| count >= 100), "{tally:?}");
}

/// Two rings of this length that cross twice.
fn two_rings(length: usize) -> Puzzle {
    let size = 2 * length - 2;
    let right: Vec<usize> = [0].into_iter().chain(length..size - 3).chain([3]).chain(size - 3..size).collect();
    bare(&[turning(size, &[&Vec::from_iter(0..length)]), turning(size, &[&right])], &Vec::from_iter(0..size))
}

/// Rows that shift, and flips of half of them all.
fn globe(rows: usize, width: usize) -> Puzzle {
    let size = rows * width;
    let mut moves: Vec<_> =
        (0..rows).map(|row| turning(size, &[&Vec::from_iter(row * width..(row + 1) * width)])).collect();
    for first in 0..width {
        let mut sources: Vec<usize> = (0..size).collect();
        for (row, column) in (0..rows).flat_map(|row| (0..width / 2).map(move |column| (row, column))) {
            sources[row * width + (first + column) % width] =
                (rows - 1 - row) * width + (first + width / 2 - 1 - column) % width;
        }
        moves.push(sources);
    }
    bare(&moves, &Vec::from_iter(0..size))
}

#[test]
fn every_word_makes_its_3_cycle_and_nothing_else() {
    let rng = &mut Rng::new(2, 0);
    let puzzles = [(Puzzle::cube(7).unwrap(), 8), (globe(4, 10), 2), (two_rings(12), 1), (two_rings(110), 1)];
    for (puzzle, orbits) in puzzles {
        let layout = for_tests(|context| match puzzle.cube_size() {
            Some(size) => Layout::of_cube(&puzzle, size, Metric::Qstm, context),
            None => Layout::of_moves(&puzzle, &Metric::Qtm.moves(&puzzle), Metric::Qtm, context),
        });
        let layout = layout.unwrap();
        let board = &layout.board;
        assert_eq!(board.orbits.len(), orbits);
        for (number, orbit) in board.orbits.iter().enumerate().cycle().take(200) {
            let mut cells = Vec::from_iter(0..orbit.size() as u16);
            rng.shuffle(&mut cells);
            let cycle = [cells[0], cells[1], cells[2]];
            let word = match layout.cycles(number) {
                Cycles::Table(table) => table.word(&board.alphabet, orbit, cycle.map(|cell| cell as u8), 0),
                Cycles::Setups(setups) => setups.word(&board.alphabet, cycle),
            };
            let mut expected = Permutation::identity(board.alphabet.cell_count()).0;
            let mut made = expected.clone();
            let [a, b, c] = cycle.map(|cell| orbit.cells.start + u32::from(cell));
            [expected[b as usize], expected[c as usize], expected[a as usize]] = [a, b, c];
            board.alphabet.apply(&word, &mut made);
            assert_eq!(made, expected);
        }
    }
}

#[test]
fn orbits_that_move_alike_are_found_on_a_cube_that_is_given_by_its_moves() {
    let cube = Puzzle::cube(8).unwrap();
    let layout =
        for_tests(|context| Layout::of_moves(&cube, &Metric::Qstm.moves(&cube), Metric::Qstm, context)).unwrap();
    // Three orbits of wings and nine of centres are free. The corners can twist.
    assert_eq!(layout.sizes(), (12 * 24, 24));
    assert!(FxHashSet::from_iter(layout.board.orbits.iter().map(|orbit| orbit.model)).len() <= 4);
}

#[test]
fn more_work_gives_a_shorter_answer() {
    let start = Puzzle::cube(8).unwrap().random_state(1, 0).unwrap();
    let problem = Problem::to_solve(&start, Metric::Qstm);
    let lengths = [0.0, 0.03, 0.5].map(|seconds| {
        let moves = for_tests(|context| {
            solution(&Insertion::of_cube(&problem, None, context).unwrap().unwrap(), seconds, context)
        });
        assert!(problem.is_reached_by(&moves));
        Metric::Qstm.length(start.puzzle(), &moves)
    });
    assert!(lengths[0] > lengths[1] && lengths[1] > lengths[2] && lengths[2] < 340, "{lengths:?}");
}

#[test]
fn three_cycles_in_a_row_make_any_even_permutation() {
    for assignment in [vec![1, 2, 3, 4, 0, 5], vec![1, 0, 3, 4, 5, 2], vec![3, 2, 1, 0, 5, 4, 7, 6]] {
        let mut pieces = assignment.clone();
        for cycle in in_threes(cycles_of(&assignment)) {
            let [a, b, c] = cycle.map(usize::from);
            [pieces[b], pieces[c], pieces[a]] = [pieces[a], pieces[b], pieces[c]];
        }
        assert!(pieces.is_sorted(), "{assignment:?}");
    }
}
