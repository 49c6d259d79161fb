//! Recognises a 3×3×3 among bare permutations, whatever the order of its stickers, their labels and its moves' names.

use super::Problem;
use crate::context::Context;
use crate::error::Result;
use crate::request::Goal;
use crate::search::steps::hash_of;
use std::sync::Arc;
use twistlab_puzzle::internal::PuzzleInternals;
use twistlab_puzzle::internal::group::{self, Chain};
use twistlab_puzzle::{Metric, Move, Permutation, Puzzle, State};

const STICKERS: usize = 54;
const FACE_STICKERS: usize = 9;
/// How many stickers a face turn moves, and a slice turn.
const MOVED_BY_FACE: usize = 20;
const MOVED_BY_SLICE: usize = 12;

/// A problem as one of the 3×3×3.
pub struct Disguise {
    pub start: State,
    pub goal: Goal,
    pub metric: Metric,
    /// Whether the two have just the same solutions. If pieces look alike, the cube has only some of them.
    pub is_exact: bool,
    likeness: Arc<Option<Likeness>>,
}

/// How a puzzle is a 3×3×3.
struct Likeness {
    /// For each place, the cube's sticker. A place that never moves has none.
    stickers: Vec<Option<usize>>,
    /// Each of its moves, with the move of the cube that does the same.
    moves: Vec<(Move, Move)>,
    chain: Chain,
}

impl Disguise {
    pub fn of(problem: &Problem, context: &Context<'_>) -> Result<Option<Self>> {
        let puzzle = problem.puzzle();
        if !puzzle.is_bare() || puzzle.sticker_count() > STICKERS || problem.has_wild_stickers() {
            return Ok(None);
        }
        let target = problem.target.clone().unwrap_or_else(|| group::labels(&puzzle.solved()));
        let key = format!("likeness-{}", hash_of(puzzle.definition()));
        let shared = context.shared(&key, || Likeness::of(puzzle))?;
        let Some(likeness) = &*shared else { return Ok(None) };
        let Ok(elements) = likeness.chain.find_all(&problem.labels, &target, 2) else { return Ok(None) };
        let Some(element) = elements.first() else { return Ok(None) };

        // Each sticker gets the colour of the face that it is to end on.
        let cube = Puzzle::cube(3)?;
        let mut colours = cube.solved().stickers().into_owned();
        for (place, sticker) in likeness.stickers.iter().enumerate() {
            if let (Some(to), Some(from)) = (sticker, likeness.stickers[element.source(place)]) {
                colours[from] = (to / FACE_STICKERS) as u8;
            }
        }
        let has_slices = likeness.moves.len() > 6;
        let metric = match (problem.metric, has_slices) {
            (Metric::Qtm | Metric::Qstm, false) => Metric::Qtm,
            (Metric::Qtm | Metric::Qstm, true) => Metric::Qstm,
            (_, false) => Metric::Htm,
            (_, true) => Metric::Stm,
        };
        let goal = if has_slices { Goal::Pattern(cube.solved().into()) } else { Goal::Solved };
        let start = State::from_stickers(&cube, colours);
        Ok(Some(Self { start, goal, metric, is_exact: elements.len() == 1, likeness: shared.clone() }))
    }

    /// The puzzle's moves for those of the cube.
    pub fn moves(&self, of_cube: &[Move]) -> Vec<Move> {
        let known = self.likeness.iter().flat_map(|likeness| &likeness.moves);
        let own = |turn: &Move| {
            let (own, step) = known.clone().find(|(_, step)| step.block() == turn.block())?;
            // A quarter turn either way is its own inverse modulo 4.
            Some(own.with_amount(turn.amount() * step.amount() % 4))
        };
        of_cube.iter().filter_map(own).collect()
    }
}

impl Likeness {
    fn of(puzzle: &Puzzle) -> Result<Option<Self>> {
        let steps: Vec<Move> = Metric::Htm.moves(puzzle).into_iter().filter(|turn| turn.amount() == 1).collect();
        let permutations = group::permutations(puzzle, &steps);
        let Some(layers) = layers(&permutations).filter(|_| steps.iter().all(|&step| puzzle.axis(step).order == 4))
        else {
            return Ok(None);
        };
        // Each move may go either way round.
        let cube = Puzzle::cube(3)?;
        let both_ways = |&layer: &Move| [layer, cube.undo(layer)].map(|turn| (turn, cube.permutation(&[turn])));
        let both_ways: Vec<_> = layers.iter().map(both_ways).collect();
        for ways in 0..1usize << steps.len() {
            let chosen: Vec<_> = both_ways.iter().enumerate().map(|(number, both)| &both[ways >> number & 1]).collect();
            let pairs: Vec<_> = permutations.iter().zip(chosen.iter().map(|(_, permutation)| permutation)).collect();
            if let Some(stickers) = match_stickers(&pairs) {
                let moves = steps.iter().zip(&chosen).map(|(&own, &&(turn, _))| (own, turn)).collect();
                let chain = Chain::new(&permutations, &Vec::from_iter(0..puzzle.sticker_count()));
                return Ok(Some(Self { stickers, moves, chain }));
            }
        }
        Ok(None)
    }
}

/// For each step, a layer of the cube. Those of one axis have no sticker in common.
fn layers(steps: &[Permutation]) -> Option<Vec<Move>> {
    let moves = |step: &Permutation, place: usize| step.source(place) != place;
    let size = |step: &Permutation| (0..step.0.len()).filter(|&place| moves(step, place)).count();
    let are_apart = |a: &Permutation, b: &Permutation| !(0..a.0.len()).any(|place| moves(a, place) && moves(b, place));
    let mut near_faces: Vec<&Permutation> = Vec::new();
    for face in steps.iter().filter(|step| size(step) == MOVED_BY_FACE) {
        if !near_faces.iter().any(|near| are_apart(near, face)) {
            near_faces.push(face);
        }
    }
    let layer = |step: &Permutation| {
        let axis =
            near_faces.iter().position(|&near| near == step || are_apart(near, step)).filter(|&axis| axis < 3)?;
        let layer = match size(step) {
            MOVED_BY_SLICE => 1,
            MOVED_BY_FACE if near_faces[axis] == step => 0,
            MOVED_BY_FACE => 2,
            _ => return None,
        };
        Some(Move::new(axis, layer, layer, 1))
    };
    let layers: Vec<Move> = steps.iter().map(layer).collect::<Option<_>>()?;
    let slices = layers.iter().filter(|layer| layer.first == 1).count();
    let are_different = (0..layers.len()).all(|index| !layers[..index].contains(&layers[index]));
    (are_different && [(6, 0), (9, 3)].contains(&(layers.len(), slices))).then_some(layers)
}

/// The cube's sticker for each place, such that the two permutations of each pair do the same.
fn match_stickers(pairs: &[(&Permutation, &Permutation)]) -> Option<Vec<Option<usize>>> {
    let mut stickers = vec![None; pairs[0].0.0.len()];
    for place in 0..stickers.len() {
        if stickers[place].is_none() && pairs.iter().any(|(own, _)| own.source(place) != place) {
            stickers = (0..STICKERS).find_map(|sticker| spread(pairs, stickers.clone(), place, sticker))?;
        }
    }
    let moved_on_cube = (0..STICKERS).filter(|&sticker| pairs.iter().any(|(_, turn)| turn.source(sticker) != sticker));
    (moved_on_cube.count() == stickers.iter().flatten().count()).then_some(stickers)
}

/// Matches a place with a sticker, and with that its whole orbit.
fn spread(
    pairs: &[(&Permutation, &Permutation)],
    mut stickers: Vec<Option<usize>>,
    place: usize,
    sticker: usize,
) -> Option<Vec<Option<usize>>> {
    let mut open = vec![(place, sticker)];
    while let Some((place, sticker)) = open.pop() {
        match stickers[place] {
            Some(known) if known == sticker => continue,
            None if !stickers.contains(&Some(sticker)) => stickers[place] = Some(sticker),
            _ => return None,
        }
        open.extend(pairs.iter().map(|(own, turn)| (own.source(place), turn.source(sticker))));
    }
    Some(stickers)
}
