//! Solves cubes from the 4×4×4 up, by the first of these algorithms that gives an answer:
//!
//! 1. [`undo`] finds the way back from a short scramble.
//! 2. [`reduction`] reduces a cube of up to 20 layers to a 3×3×3, by searches with pruning tables.
//! 3. [`centres_first`] does the same far sooner, to a bigger cube or to [its core](inner_cube).
//! 4. [`commutators`] solves any cube quickly, with a longer answer.
//!
//! Layers that look alike are joined first. The other modules here are what the algorithms share.
//! `docs/big-cubes.md` describes them.

mod centres_first;
mod commutators;
mod inner_cube;
mod layer_classes;
mod layer_groups;
mod model;
mod orbit;
mod reduction;
mod target;
mod three_by_three;
mod undo;
mod working_cube;

use crate::Progress;
use crate::context::Context;
use crate::error::Result;
use crate::search::budget::Budget;
use crate::search::frame::without_rotations;
use crate::solvers::cube3::two_phase::TwoPhase;
use inner_cube::Core;
use layer_classes::LayerClasses;
use layer_groups::LayerGroups;
pub use reduction::least_seconds as least_seconds_to_reduce;
use reduction::{Care, Widths};
use twistlab_puzzle::internal::Rng;
use twistlab_puzzle::{Metric, Move, State};
use working_cube::WorkingCube;

/// The biggest cube that is reduced. That takes a tenth of a second for every two layers.
const MAX_REDUCED_SIZE: usize = 20;
/// The biggest that is reduced where there is time for it.
pub const MAX_SIZE_WITH_TIME: usize = 64;
/// The biggest core whose centres are solved first.
const MAX_CORE: usize = 40;
/// A regular pattern is a cube of at most so many classes of layers.
const MAX_PATTERN_SIZE: usize = 5;
/// The share of a budget that goes to the centres of a target.
const SHARE_OF_TARGET: f64 = 0.25;

/// How a cube is to be solved.
#[derive(Clone, Copy)]
pub struct Way<'a> {
    pub metric: Metric,
    /// Whether a rough answer is wanted at once, since others will shorten it.
    pub is_draft: bool,
    /// A solver that does better in this metric, and the most layers that it takes. It gets the core of a bigger cube.
    pub for_core: Option<(usize, &'a dyn Fn(&State) -> Result<Vec<Move>>)>,
}

/// Moves that lead from `start` to `target`, or to a solved cube if there is no target. They contain no rotations, so
/// the cube may end in any orientation. The deadline ends a reduction, but not the algorithm that then replaces it.
pub fn solve(start: &State, target: Option<&State>, way: Way<'_>, context: &Context<'_>) -> Result<Vec<Move>> {
    let solve = |state: &State| solve_state(state, way, context).map(Some);
    let size = start.puzzle().cube_size().expect("a cube");
    let care = if way.is_draft { Care::Quick } else { Care::Thorough };
    if size <= MAX_REDUCED_SIZE
        && let Some(target) = two_sided(start, target, context)?
        && let Some(opening) = centres_of(target, way.metric, Widths::Usual(care), &context.unhurried())?
    {
        return Ok(by_way_of_centres(start, target, &opening, solve)?.unwrap_or_default());
    }
    Ok(by_way_of_solved(start, target, solve)?.unwrap_or_default())
}

/// Whether the cube is as far from solved as a random one, by its looks.
pub fn looks_random(state: &State) -> Result<bool> {
    Ok(undo::looks_random(&WorkingCube::new(state)?))
}

/// The target, unless it or the start is a short scramble. Then the way over the solved cube is no detour.
pub fn two_sided<'a>(start: &State, target: Option<&'a State>, context: &Context<'_>) -> Result<Option<&'a State>> {
    let Some(target) = target else { return Ok(None) };
    for state in [target, start] {
        if state.is_solved() || undo_by_groups(&WorkingCube::new(state)?, context)?.is_some() {
            return Ok(None);
        }
    }
    Ok(Some(target))
}

/// Moves as from [`solve`], if each end is a short scramble, or has layers that look alike. `solve_small` solves the
/// smaller cube that those make, and is told whether its blocks are blocks of the big one.
pub fn solve_if_simple(
    start: &State,
    target: Option<&State>,
    solve_small: &dyn Fn(&State, bool) -> Result<Vec<Move>>,
    length: &dyn Fn(&[Move]) -> usize,
    context: &Context<'_>,
) -> Result<Option<Vec<Move>>> {
    by_way_of_solved(start, target, |state| {
        let cube = WorkingCube::new(state)?;
        let Some(classes) = LayerClasses::of(&cube) else { return undo_in_time(&cube, context) };
        let by_groups = undo_by_groups(&cube, context)?;
        if by_groups.is_some() && (classes.are_blocks() || classes.count() > MAX_PATTERN_SIZE) {
            return Ok(by_groups);
        }
        // The shortest answer of the small cube need not be that of the big one, since its layers differ in cost.
        let small = classes.small_cube(&cube);
        let undone = undo_in_time(&small, context)?;
        let solved = solve_small(&State::from_stickers(&small.puzzle, small.stickers), classes.are_blocks())?;
        let by_classes = undone.into_iter().chain([solved]).map(|moves| classes.widen(&moves));
        Ok(by_groups.into_iter().chain(by_classes).min_by_key(|moves| length(moves)))
    })
}

/// The same by reduction, with beams as wide as the budget allows. The cube is held in a random way, so that each run
/// finds something else.
pub fn reduce_anew(
    (start, target): (&State, Option<&State>),
    metric: Metric,
    budget: &mut Budget,
    bytes: usize,
    rng: &mut Rng,
    context: &Context<'_>,
) -> Result<Option<Vec<Move>>> {
    let mut reduce = |state: &State, budget: &mut Budget| {
        let rotations = state.puzzle().rotations();
        let rotation = &rotations[rng.below(rotations.len())].moves;
        let cube = WorkingCube::new(&state.after(rotation))?;
        let solved = reduction::solve(&cube, metric, Widths::Within { budget, bytes }, context)?;
        Ok(solved.map(|solved| without_rotations(&solved.puzzle, [rotation.clone(), solved.moves].concat())))
    };
    let Some(target) = two_sided(start, target, context)? else {
        return by_way_of_solved(start, target, |state| match undo_by_groups(&WorkingCube::new(state)?, context)? {
            Some(moves) => Ok(Some(moves)),
            None => reduce(state, budget),
        });
    };
    let solve_centres = |budget: &mut Budget| centres_of(target, metric, Widths::Within { budget, bytes }, context);
    let Some(opening) = budget.with_part(SHARE_OF_TARGET * budget.left(), solve_centres)? else { return Ok(None) };
    by_way_of_centres(start, target, &opening, |state| reduce(state, budget))
}

/// Moves that solve the centres of a cube, unless a search gave up.
fn centres_of(state: &State, metric: Metric, widths: Widths<'_>, context: &Context<'_>) -> Result<Option<Vec<Move>>> {
    let solved = reduction::solve_centres(&WorkingCube::new(state)?, metric, widths, context)?;
    Ok(solved.map(|solved| without_rotations(&solved.puzzle, solved.moves)))
}

/// Heads for the target after `opening`, which solves its centres, and then plays that backwards.
fn by_way_of_centres(
    start: &State,
    target: &State,
    opening: &[Move],
    solve: impl FnOnce(&State) -> Result<Option<Vec<Move>>>,
) -> Result<Option<Vec<Move>>> {
    let relative = target::relative_to(start, &target.after(opening));
    let moves = if relative.is_solved() { Some(Vec::new()) } else { solve(&relative)? };
    moves.map(|moves| target::join(start, moves, target, opening)).transpose()
}

/// Solves both ends, and plays the target's solution backwards. There is no answer if `solve` has none for either.
fn by_way_of_solved(
    start: &State,
    target: Option<&State>,
    mut solve: impl FnMut(&State) -> Result<Option<Vec<Move>>>,
) -> Result<Option<Vec<Move>>> {
    let mut solve = |state: &State| if state.is_solved() { Ok(Some(Vec::new())) } else { solve(state) };
    let Some(start_solution) = solve(start)? else { return Ok(None) };
    let Some(target) = target.filter(|target| !target.is_solved()) else { return Ok(Some(start_solution)) };
    solve(target)?.map(|target_solution| target::join(start, start_solution, target, &target_solution)).transpose()
}

/// Builds the tables that [`solve`] needs for this size, or loads them. With `for_time`, they are those of
/// [`reduce_anew`].
pub fn build_tables(size: usize, for_time: bool, context: &Context<'_>) -> Result<()> {
    TwoPhase::get(context)?;
    if for_time || size <= MAX_REDUCED_SIZE { reduction::build_tables(size, for_time, context) } else { Ok(()) }
}

/// Whether [`solve`] has no table to build for a scrambled cube of this size.
pub fn has_tables(size: usize, context: &Context<'_>) -> bool {
    TwoPhase::is_cached(context) && (size > MAX_REDUCED_SIZE || reduction::has_tables(size, context))
}

/// Treats neighbouring layers that look alike as one, and solves the smaller cube that results.
fn solve_state(state: &State, way: Way<'_>, context: &Context<'_>) -> Result<Vec<Move>> {
    let cube = WorkingCube::new(state)?;
    let groups = LayerGroups::of_identical_layers(&cube);
    if groups.count() == cube.size {
        return try_algorithms(cube, way, context);
    }
    let small_moves = try_algorithms(groups.small_cube(&cube), way, context)?;
    Ok(groups.widen(&small_moves))
}

fn undo_by_groups(cube: &WorkingCube, context: &Context<'_>) -> Result<Option<Vec<Move>>> {
    let groups = LayerGroups::of_identical_layers(cube);
    Ok(undo_in_time(&groups.small_cube(cube), context)?.map(|moves| groups.widen(&moves)))
}

fn undo_in_time(cube: &WorkingCube, context: &Context<'_>) -> Result<Option<Vec<Move>>> {
    Ok(context.unless_late(undo::solve(cube, &context.with_grace()))?.flatten())
}

fn try_algorithms(cube: WorkingCube, way: Way<'_>, context: &Context<'_>) -> Result<Vec<Move>> {
    if let Some(moves) = undo_in_time(&cube, context)? {
        return Ok(moves);
    }
    // All the other algorithms end with two-phase search, so its tables are built whatever the deadline.
    TwoPhase::get(context)?;
    let Some(core) = Core::of(cube.size, way.for_core.map_or(MAX_CORE, |(biggest, _)| biggest)) else {
        return commutators::solve(cube, &context.unhurried());
    };
    // Only commutators keep the pieces that are right already.
    let sparing = (!undo::looks_random(&cube)).then(|| commutators::solve(cube.clone(), &context.unhurried()));
    let puzzle = cube.puzzle.clone();
    let answers = [from_the_middle(cube, &core, way, context)?].into_iter().chain(sparing.transpose()?);
    Ok(answers.min_by_key(|moves| way.metric.length(&puzzle, moves)).unwrap_or_default())
}

/// Solves the core by the best algorithm that there is time for, and the layers around it by commutators.
fn from_the_middle(mut cube: WorkingCube, core: &Core, way: Way<'_>, context: &Context<'_>) -> Result<Vec<Move>> {
    if cube.size <= MAX_REDUCED_SIZE && !way.is_draft {
        match context.unless_late(reduction::solve(&cube, way.metric, Widths::Usual(Care::Thorough), context))? {
            Some(Some(solved)) => return Ok(without_rotations(&solved.puzzle, solved.moves)),
            // One of its searches gave up.
            Some(None) => {}
            None => report_lateness(cube.size, context),
        }
    }

    let context = &context.unhurried();
    let small = core.small_cube(&cube);
    let moves = match way.for_core.filter(|_| !core.is_whole()) {
        Some((_, solve)) => Some(solve(&State::from_stickers(&small.puzzle, small.stickers))?),
        None => centres_first::solve(&small, way.metric, context)?,
    };
    match moves {
        Some(moves) if core.is_whole() => return Ok(moves),
        Some(moves) => {
            cube.apply(&core.widen(&moves));
            cube.recolour_by_centres();
        }
        None => {}
    }
    commutators::solve(cube, context)
}

/// Tells the user why the answer is longer than usual.
fn report_lateness(size: usize, context: &Context<'_>) {
    let note = if reduction::has_tables(size, context) {
        "the time ran out, so the answer comes from a quicker method and is longer"
    } else {
        "the time ran out before the tables were built, so the answer is longer; `tables build` builds them"
    };
    context.control.report(Progress::Note(note));
}

#[cfg(test)]
mod tests {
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
}
