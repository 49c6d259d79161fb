//! The methods that always find some solution soon, and prove nothing.

use crate::context::Context;
use crate::error::Result;
use crate::finish::layer_by_layer;
use crate::prepare::Prepared;
use crate::{big_cube, cube3, short_words, two_phase};
use twistlab_puzzle::{Cubies, Metric, Move};

impl Prepared {
    /// Whether the methods that are made for cubes serve: they know only colours, and use every move.
    fn is_plain_cube(&self) -> bool {
        self.has_all_moves && (self.is_whole || self.end.is_some())
    }

    /// The position to solve, if this is a 3×3×3 that two-phase search serves.
    pub fn cubies(&self) -> Result<Option<Cubies>> {
        let serves = self.is_plain_cube() && self.problem.puzzle().cube_size() == Some(3);
        serves.then(|| cube3::position(&self.problem.start, self.end.as_ref())).transpose()
    }

    /// Moves that reach the goal, however it is then held.
    pub fn quick_moves(&self, context: &Context<'_>) -> Result<Vec<Move>> {
        let (problem, context) = (&self.problem, context.unhurried());
        match (self.cubies()?, problem.puzzle().cube_size()) {
            (Some(cubies), _) => Ok(self.in_metric(two_phase::solve(&cubies, &context)?)),
            (None, Some(4..)) if self.is_plain_cube() => {
                Ok(self.in_metric(big_cube::solve(&problem.start, self.end.as_ref(), &context)?))
            }
            _ => short_words::solve(problem, &context),
        }
    }

    /// Outer-block turns of a cube, written as cheaply as the metric allows: `R L'` is one slice turn and a rotation.
    pub fn in_metric(&self, moves: Vec<Move>) -> Vec<Move> {
        let (metric, puzzle) = (self.problem.metric, self.problem.puzzle());
        if !metric.has_slices() || metric == Metric::Stm && puzzle.cube_size() != Some(3) {
            return moves;
        }
        let cheapest = |run: &[Move]| {
            let whole = crate::frame::whole(puzzle, run[0]);
            let mut steps = vec![0; usize::from(whole.last) + 1];
            run.iter()
                .flat_map(|&turn| layer_by_layer(turn))
                .for_each(|turn| steps[usize::from(turn.first)] = (steps[usize::from(turn.first)] + turn.steps) % 4);
            let with_rotation = |rotation: u8| {
                let layers = layer_by_layer(whole)
                    .zip(&steps)
                    .map(|(layer, steps)| Move { steps: (steps + 4 - rotation) % 4, ..layer });
                layers.chain([Move { steps: rotation, ..whole }]).filter(|turn| turn.steps != 0).collect::<Vec<_>>()
            };
            (0..4).map(with_rotation).min_by_key(|turns| metric.length(puzzle, turns)).unwrap_or_default()
        };
        crate::frame::without_rotations(puzzle, moves.chunk_by(|a, b| a.axis == b.axis).flat_map(cheapest))
    }
}
