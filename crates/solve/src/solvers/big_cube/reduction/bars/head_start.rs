//! Joins some bars of centres for free, by changing moves that are made already.
//!
//! Whether a face turns alone or with the layers down to the depth of the bars makes no difference to what lies deeper,
//! and costs the same. A beam search makes that choice for the last face turns, so as to leave the fewest mismatches.

use super::exchange::{Face, effect};
use super::lines::{Bars, Kind};
use crate::context::Context;
use crate::error::Result;
use crate::solvers::big_cube::model::MODEL_SIZE;
use crate::solvers::big_cube::orbit::{Destinations, Pieces, moved};
use crate::solvers::big_cube::working_cube::WorkingCube;
use twistlab_puzzle::Move;

/// A node has a bit for each choice.
const MAX_CHOICES: usize = u64::BITS as usize;
/// The layers of the model cube that move its bars.
const MODEL_LAYERS: [usize; 6] = [0, 1, 2, MODEL_SIZE - 3, MODEL_SIZE - 2, MODEL_SIZE - 1];

/// By axis, by the index in [`MODEL_LAYERS`] and by steps, what a turn of one layer does to an orbit of the bars.
pub struct LayerEffects([[[Destinations; 4]; 6]; 3]);

/// A face turn that may be wide.
struct Choice {
    /// Its index in the moves.
    index: usize,
    wide: Move,
    /// For each orbit, where the pieces go in the end that would lie at each place if it were not wide.
    changes: Vec<Destinations>,
}

struct Node {
    mismatches: usize,
    chosen: u64,
    bars: Bars,
}

impl LayerEffects {
    pub fn new() -> Self {
        let of_turn = |axis, layer, steps| effect(Kind::Centres { depth: 1 }, &[Move::new(axis, layer, layer, steps)]);
        Self([0, 1, 2].map(|axis| MODEL_LAYERS.map(|layer| [0, 1, 2, 3].map(|steps| of_turn(axis, layer, steps)))))
    }

    /// A value for each place of the orbit at this depth and column, after `turn`.
    fn after(&self, turn: Move, size: usize, (depth, column): (usize, usize), mut values: Pieces) -> Pieces {
        let layers = [0, depth, column, size - 1 - column, size - 1 - depth, size - 1];
        for (effects, layer) in self.0[usize::from(turn.axis)].iter().zip(layers) {
            if (turn.first..=turn.last).contains(&(layer as u16)) {
                values = moved(&values, &effects[turn.amount()]);
            }
        }
        values
    }

    /// The last choices among the moves of `cube`, in the order of those moves.
    fn choices(&self, cube: &WorkingCube, depth: usize) -> Vec<Choice> {
        let size = cube.size;
        let orbits: Vec<_> = Kind::Centres { depth }.layers(size).map(|column| (depth, column)).collect();
        // For each orbit, where the piece at each place will end.
        let mut ends: Vec<Destinations> = vec![std::array::from_fn(|place| place as u8); orbits.len()];
        let mut choices = Vec::new();
        for (index, &turn) in cube.moves.iter().enumerate().rev() {
            let back = cube.puzzle.undo(turn);
            let face = Face { axis: turn.axis.into(), is_far: turn.first > 0 };
            if turn == face.turn(size, 0, 0, turn.amount()) {
                let slice_back = face.turn(size, depth, depth, back.amount());
                let change =
                    |(&orbit, ends): (_, &Destinations)| moved(&self.after(slice_back, size, orbit, *ends), ends);
                let changes = orbits.iter().zip(&ends).map(change).collect();
                choices.push(Choice { index, wide: face.turn(size, 0, depth, turn.amount()), changes });
                if choices.len() == MAX_CHOICES {
                    break;
                }
            }
            orbits.iter().zip(&mut ends).for_each(|(&orbit, ends)| *ends = self.after(back, size, orbit, *ends));
        }
        choices.reverse();
        choices
    }

    /// Up to `count` cubes that differ from `cube` only from `depth` outward, with few mismatches at that depth.
    pub fn variants(
        &self,
        cube: &WorkingCube,
        depth: usize,
        (width, count): (usize, usize),
        context: &Context<'_>,
    ) -> Result<Vec<WorkingCube>> {
        let choices = self.choices(cube, depth);
        let node = |bars: Bars, chosen| Node { mismatches: bars.mismatches(), chosen, bars };
        let rank = |node: &Node| (node.mismatches, node.chosen);
        let mut beam = vec![node(Bars::of(cube, Kind::Centres { depth }), 0)];
        for (number, choice) in choices.iter().enumerate() {
            context.check()?;
            for parent in 0..beam.len() {
                let Node { bars, chosen, .. } = &beam[parent];
                let orbits = bars.orbits.iter().zip(&choice.changes).map(|(orbit, to)| moved(orbit, to)).collect();
                beam.push(node(Bars { orbits, ..*bars }, chosen | 1 << number));
            }
            if beam.len() > width {
                beam.select_nth_unstable_by_key(width, rank);
                beam.truncate(width);
            }
        }
        beam.sort_unstable_by_key(rank);

        let first = choices.first().map_or(cube.moves.len(), |choice| choice.index);
        let mut before = cube.after(&cube.puzzle.inverse(&cube.moves[first..]));
        before.moves = cube.moves[..first].to_vec();
        let variant = |node: &Node| {
            let mut moves = cube.moves[first..].to_vec();
            for (_, choice) in choices.iter().enumerate().filter(|(number, _)| node.chosen >> number & 1 == 1) {
                moves[choice.index - first] = choice.wide;
            }
            before.after(&moves)
        };
        Ok(beam.iter().take(count).map(variant).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::for_tests;
    use twistlab_puzzle::internal::Rng;

    #[test]
    fn variants_come_best_first_and_differ_in_nothing_deeper() {
        let mut rng = Rng::new(1, 0);
        for (size, depth) in [(6, 1), (7, 1), (12, 3)] {
            let turn = |_| {
                let face = Face { axis: rng.below(3), is_far: rng.below(2) == 1 };
                face.turn(size, 0, [0, 0, depth + 1][rng.below(3)], 1 + rng.below(3))
            };
            let cube = WorkingCube::random(size, 0).after(&Vec::from_iter((0..150).map(turn)));
            let variants = for_tests(|context| LayerEffects::new().variants(&cube, depth, (200, 30), context)).unwrap();
            let mismatches = |cube: &WorkingCube| Bars::of(cube, Kind::Centres { depth }).mismatches();
            assert!(variants.is_sorted_by_key(mismatches) && mismatches(&variants[29]) + 4 < mismatches(&cube));

            let deeper: Vec<usize> = [0].into_iter().chain(depth + 1..size - 1 - depth).chain([size - 1]).collect();
            for variant in &variants {
                assert_eq!(variant.subcube(&deeper).stickers, cube.subcube(&deeper).stickers);
                assert_eq!(variant.stickers, WorkingCube::random(size, 0).after(&variant.moves).stickers);
                assert!(variant.length() <= cube.length());
            }
        }
    }
}
