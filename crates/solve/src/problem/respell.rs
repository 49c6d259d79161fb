//! Writes the turns of a cube as cheaply as its metric allows: `R L'` is one slice turn and a rotation, and `R 2R` is `Rw`.

use crate::problem::{Problem, replay};
use crate::search::frame::{followed_by, whole, without_rotations};
use twistlab_puzzle::{Metric, Move, Puzzle, Rotation, State};

/// A longer answer is not worth the time, unless every layer counts.
const MAX_RESPELT: usize = 50_000;

/// A run of turns about one axis, written as turns of layers and a rotation by 0, 1, 2 and 3 quarter turns.
type Spellings = [Vec<Move>; 4];

/// Moves that do the same to a 3×3×3 as `moves`. It ends as its goal is held, if that matters.
pub fn in_metric(problem: &Problem, moves: Vec<Move>) -> Vec<Move> {
    if !problem.metric.has_slices() {
        return moves;
    }
    let completing = (!problem.ignores_hold()).then(|| problem.rotations_after(&moves).collect());
    in_slices(problem, &moves, completing)
}

/// The same for a bigger cube, which is to reach `end`, or its target, or else to be solved.
pub fn on_big_cube(problem: &Problem, end: Option<&State>, moves: Vec<Move>) -> Vec<Move> {
    if moves.len() > MAX_RESPELT {
        return if problem.metric == Metric::Qstm { in_any_hold(problem, &moves) } else { moves };
    }
    if !problem.metric.has_slices() {
        return in_any_hold(problem, &moves);
    }
    let completing = match end {
        Some(end) => Some(Vec::from_iter(replay::rotation_between(&problem.start.after(&moves), end))),
        None => problem.target.as_ref().map(|_| problem.rotations_after(&moves).collect()),
    };
    in_slices(problem, &moves, completing)
}

/// The cheapest spelling of a big cube's moves, however it leaves the cube held.
pub fn in_any_hold(problem: &Problem, moves: &[Move]) -> Vec<Move> {
    if problem.metric.has_slices() {
        return in_slices(problem, moves, None);
    }
    let runs = moves.chunk_by(|a, b| a.axis == b.axis);
    without_rotations(problem.puzzle(), runs.flat_map(|run| in_outer_blocks(problem.puzzle(), problem.metric, run)))
}

/// If the hold matters, `completing` has the rotations that complete `moves` to the goal.
fn in_slices(problem: &Problem, moves: &[Move], completing: Option<Vec<&Rotation>>) -> Vec<Move> {
    let puzzle = problem.puzzle();
    let runs = moves.chunk_by(|a, b| a.axis == b.axis).map(|run| spellings(puzzle, problem.metric, run));
    if let Some(completing) = completing
        && let Some(held) = ending_as_held(problem, &completing, &runs.clone().collect::<Vec<_>>())
    {
        return without_rotations(puzzle, held);
    }
    let length = |turns: &Vec<Move>| problem.metric.length(puzzle, turns);
    without_rotations(puzzle, runs.flat_map(|ways| ways.into_iter().min_by_key(length).unwrap_or_default()))
}

/// The cheapest choice of spellings that leaves the cube held as the goal is, once their rotations are dropped. A
/// dearer spelling on the way costs less than turning all the layers at the end.
fn ending_as_held(problem: &Problem, completing: &[&Rotation], runs: &[Spellings]) -> Option<Vec<Move>> {
    const NO_WAY: usize = usize::MAX / 2;
    let puzzle = problem.puzzle();
    let rotations = puzzle.rotations();
    // By axis and by the number of a rotation: the number of the one that goes a quarter turn further.
    let further: [Vec<usize>; 3] = [0, 1, 2].map(|axis| {
        let quarter = whole(puzzle, Move::new(axis, 0, 0, 1));
        let number = |rotation| rotations.iter().position(|known| std::ptr::eq(known, rotation));
        rotations.iter().filter_map(|rotation| number(followed_by(puzzle, rotation, quarter))).collect()
    });
    let after = |made: usize, axis: usize, quarters: usize| (0..quarters).fold(made, |made, _| further[axis][made]);
    // Spelling 1 ends in a quarter rotation.
    let axis = |ways: &Spellings| ways[1].last().map_or(0, |rotation| usize::from(rotation.axis));

    // By the rotation that is made so far, the least length of the runs that are left. The spellings must add up to
    // the inverse of a rotation that completes the moves.
    let mut rest = vec![NO_WAY; rotations.len()];
    for rotation in completing {
        let inverse = puzzle.inverse(&rotation.moves);
        rest[inverse.iter().fold(0, |made, turn| after(made, turn.axis.into(), turn.steps.into()))] = 0;
    }
    let mut choices: Vec<Vec<usize>> = Vec::new();
    for ways in runs.iter().rev() {
        let lengths = ways.each_ref().map(|turns| problem.metric.length(puzzle, turns));
        let total = |made: usize, way: usize| lengths[way] + rest[after(made, axis(ways), way)];
        let best_way = |made: usize| (0..ways.len()).min_by_key(|&way| total(made, way)).unwrap_or(0);
        let best_ways: Vec<usize> = (0..rotations.len()).map(best_way).collect();
        rest = best_ways.iter().enumerate().map(|(made, &way)| total(made, way)).collect();
        choices.push(best_ways);
    }
    if rest[0] >= NO_WAY {
        return None;
    }

    let mut made = 0;
    let mut spelt = Vec::new();
    for (ways, best_ways) in runs.iter().zip(choices.iter().rev()) {
        let way = best_ways[made];
        spelt.extend(&ways[way]);
        made = after(made, axis(ways), way);
    }
    Some(spelt)
}

fn spellings(puzzle: &Puzzle, metric: Metric, run: &[Move]) -> Spellings {
    let all_layers = whole(puzzle, run[0]);
    let quarter_turns = quarter_turns(puzzle, run);
    // On the 3×3×3, two layers are the third and a rotation.
    let has_blocks = metric == Metric::Stm && quarter_turns.len() > 3;
    let with_rotation = |rotation: u8| -> Vec<Move> {
        let mut turns: Vec<Move> = Vec::new();
        for (layer, total) in layer_by_layer(all_layers).zip(&quarter_turns) {
            let steps = (total + 4 - rotation) % 4;
            match turns.last_mut() {
                // A block of all layers would be taken for a rotation.
                Some(block)
                    if has_blocks
                        && (block.last + 1, block.steps) == (layer.first, steps)
                        && (block.first, layer.last) != (0, all_layers.last) =>
                {
                    block.last = layer.last
                }
                _ if steps != 0 => turns.push(Move { steps, ..layer }),
                _ => {}
            }
        }
        if rotation == 0 && has_blocks && run.len() < turns.len() {
            return run.to_vec();
        }
        turns.extend((rotation != 0).then_some(Move { steps: rotation, ..all_layers }));
        turns
    };
    [0, 1, 2, 3].map(with_rotation)
}

/// A block for each cut at which the layers turn differently, from the nearer face, and a rotation. If that is no
/// shorter, the run as it is.
fn in_outer_blocks(puzzle: &Puzzle, metric: Metric, run: &[Move]) -> Vec<Move> {
    let all_layers = whole(puzzle, run[0]);
    let quarter_turns = quarter_turns(puzzle, run);
    let mut rotation = quarter_turns[usize::from(all_layers.last)];
    let mut turns = Vec::new();
    for (layer, pair) in (0..).zip(quarter_turns.windows(2)).filter(|(_, pair)| pair[0] != pair[1]) {
        let steps = (pair[0] + 4 - pair[1]) % 4;
        if 2 * layer < all_layers.last {
            turns.push(Move { last: layer, steps, ..all_layers });
        } else {
            turns.push(Move { first: layer + 1, steps: 4 - steps, ..all_layers });
            rotation = (rotation + steps) % 4;
        }
    }
    turns.extend((rotation != 0).then_some(Move { steps: rotation, ..all_layers }));
    if metric.length(puzzle, &turns) < metric.length(puzzle, run) { turns } else { run.to_vec() }
}

/// How far a run turns each layer.
fn quarter_turns(puzzle: &Puzzle, run: &[Move]) -> Vec<u8> {
    let mut quarter_turns = vec![0; puzzle.axis(run[0]).layers];
    for turn in run.iter().flat_map(|&turn| layer_by_layer(turn)) {
        let total = &mut quarter_turns[usize::from(turn.first)];
        *total = (*total + turn.steps) % 4;
    }
    quarter_turns
}

pub fn layer_by_layer(turn: Move) -> impl Iterator<Item = Move> {
    (turn.first..=turn.last).map(move |layer| Move { first: layer, last: layer, ..turn })
}
