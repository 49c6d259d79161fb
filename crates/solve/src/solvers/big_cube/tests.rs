use super::*;
use crate::context::for_tests;
use crate::tables::Tables;
use twistlab_puzzle::Puzzle;
use twistlab_puzzle::internal::Rng;

fn solve(start: &State, target: Option<&State>, context: &Context<'_>) -> Result<Vec<Move>> {
    super::solve(start, target, Way { metric: Metric::Htm, is_draft: false, for_core: None }, context)
}

fn mean_length(size: usize, count: u64) -> f64 {
    let puzzle = Puzzle::cube(size).unwrap();
    let length = |index| {
        let start = puzzle.random_state(1, index).unwrap();
        let moves = for_tests(|context| solve(&start, None, context)).unwrap();
        assert!(start.after(&moves).is_solved(), "size {size}, state {index}");
        assert!(moves.iter().all(|&turn| turn.steps != 0 && !puzzle.is_rotation(turn)));
        Metric::Htm.length(&puzzle, &moves)
    };
    (0..count).map(length).sum::<usize>() as f64 / count as f64
}

#[test]
fn small_cubes_are_solved_within_bounds() {
    for (size, count, bound) in [(4, 20, 45.0), (5, 5, 76.0), (6, 2, 135.0), (7, 2, 190.0), (12, 1, 740.0)] {
        let length = mean_length(size, count);
        assert!(length <= bound, "size {size} took {length}");
    }
}

#[test]
fn little_memory_gets_small_tables() {
    let tables = Tables::new(for_tests(|context| context.tables.folder().map(Into::into)), 1);
    for index in 0..5 {
        let start = Puzzle::cube(4).unwrap().random_state(1, index).unwrap();
        let moves =
            for_tests(|context| solve(&start, None, &Context { tables: &tables, memory: 128 << 20, ..*context }));
        let moves = moves.unwrap();
        assert!(start.after(&moves).is_solved() && moves.len() <= 52, "{} moves", moves.len());
    }
    assert!(tables.is_cached("big-cube-four-3-small-1.v2"));
}

#[test]
fn it_is_known_which_tables_a_size_needs() {
    for size in [4, 5, 6, 21] {
        for_tests(|context| {
            build_tables(size, false, context).unwrap();
            assert!(has_tables(size, context), "size {size}");
            let tables = Tables::new(None, 1);
            assert!(!has_tables(size, &Context { tables: &tables, ..*context }), "size {size}");
        });
    }
}

#[test]
fn a_cube_that_is_out_of_time_gets_a_quicker_algorithm_and_builds_no_big_tables() {
    let tables = Tables::new(None, 1);
    for_tests(|context| {
        let context = &Context { tables: &tables, deadline: Some(std::time::Instant::now()), ..*context };
        for size in [4, 5, 6, 21] {
            let start = Puzzle::cube(size).unwrap().random_state(1, 0).unwrap();
            assert!(start.after(&solve(&start, None, context).unwrap()).is_solved());
        }
        assert!(!has_tables(4, context) && !has_tables(5, context));
    });
}

#[test]
fn layers_that_were_never_separated_turn_as_one() {
    for (size, cut) in [(60, 30), (61, 9), (30, 1), (31, 1)] {
        let puzzle = Puzzle::cube(size).unwrap();
        let mut rng = Rng::new(4, 0);
        let turn = |_| {
            let (first, last) = [(0, 0), (0, cut - 1), (size - cut, size - 1)][rng.below(3)];
            Move::new(rng.below(3), first, last, 1 + rng.below(3))
        };
        let start = puzzle.solved().after(&(0..300).map(turn).collect::<Vec<_>>());
        let moves = for_tests(|context| solve(&start, None, context)).unwrap();
        assert!(start.after(&moves).is_solved() && moves.len() <= 100, "{} moves on size {size}", moves.len());
    }
}

#[test]
fn the_answer_is_always_the_same() {
    for size in [4, 25] {
        let start = Puzzle::cube(size).unwrap().random_state(5, 0).unwrap();
        let answer = || for_tests(|context| solve(&start, None, context)).unwrap();
        assert_eq!(answer(), answer());
    }
}

#[test]
fn large_cubes_are_solved_within_bounds() {
    for (size, bound) in [(21, 2_850.0), (32, 7_000.0), (47, 21_000.0), (100, 95_000.0), (302, 690_000.0)] {
        let length = mean_length(size, 1);
        assert!(length <= bound, "size {size} took {length}");
    }
}

#[test]
fn a_short_scramble_gets_a_short_answer() {
    let mut rng = Rng::new(3, 0);
    for size in [13, 20, 100, 101] {
        let puzzle = Puzzle::cube(size).unwrap();
        for length in (1..=5).cycle().take(25) {
            let turn = |_| {
                let last = rng.below(size);
                Move::new(rng.below(3), [0, last, rng.below(last + 1)][rng.below(3)], last, 1 + rng.below(3))
            };
            let scramble: Vec<Move> = (0..length).map(turn).collect();
            let start = puzzle.solved().after(&scramble);
            let moves = for_tests(|context| solve(&start, None, context)).unwrap();
            assert!(start.after(&moves).is_solved());
            let [made, found] = [&scramble, &moves].map(|moves| Metric::Htm.length(&puzzle, moves));
            assert!(found <= made + 2, "{found} moves on size {size} for {scramble:?}");
        }
    }
}

#[test]
fn a_few_wrong_centres_in_every_layer_take_few_moves() {
    for size in [12, 25, 50] {
        let mut cube = WorkingCube::solved(size);
        for depth in 1..size / 2 {
            let places = orbit::Orbit::Centres(depth, size / 2 - depth).stickers(size);
            cube.stickers.swap(places[depth % 4], places[4 + depth % 20]);
        }
        let start = State::from_stickers(&cube.puzzle, cube.stickers);
        let moves = for_tests(|context| solve(&start, None, context)).unwrap();
        assert!(start.after(&moves).is_solved() && moves.len() <= 8 * size, "{} moves on size {size}", moves.len());
    }
}

#[test]
fn a_target_costs_only_the_moves_for_its_centres_more() {
    for (size, bound) in [(4, 62), (5, 112)] {
        let [start, target] = [0, 1].map(|index| Puzzle::cube(size).unwrap().random_state(3, index).unwrap());
        let moves = for_tests(|context| solve(&start, Some(&target), context)).unwrap();
        assert!(moves.len() <= bound, "{} moves on size {size}", moves.len());
    }
}

#[test]
fn a_target_is_reached_in_any_colour_scheme_and_orientation() {
    for size in [4, 5, 6, 24, 25] {
        let puzzle = Puzzle::cube(size).unwrap();
        let state = |index: usize| {
            let state = puzzle.random_state(2, index as u64).unwrap().after(&puzzle.rotations()[index].moves);
            let mirrored = state.stickers().iter().map(|&face| [0, 1, 2, 5, 4, 3][usize::from(face)]).collect();
            State::from_stickers(&puzzle, mirrored)
        };
        let (start, target) = (state(7), state(17));
        let moves = for_tests(|context| solve(&start, Some(&target), context)).unwrap();
        assert!(!moves.iter().any(|&turn| puzzle.is_rotation(turn)));
        let end = start.after(&moves);
        assert!(puzzle.rotations().iter().any(|rotation| end.after(&rotation.moves) == target), "size {size}");
    }
}
