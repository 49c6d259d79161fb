//! The steps of the search for bars: setup moves and [splices](super::splice).

use super::exchange::{Face, effect};
use super::lines::{Bars, Kind};
use super::splice::{Aim, Splices};
use crate::solvers::big_cube::model::MODEL_SIZE;
use crate::solvers::big_cube::orbit::{Destinations, moved};
use twistlab_puzzle::Move;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Setup(u8),
    /// The best splice of the family with this number.
    Splice(u8, Aim),
}

/// A step that is worth trying.
pub struct ScoredStep {
    pub step: Step,
    /// The mismatches that it removes.
    pub gain: usize,
    /// The moves that it adds.
    pub cost: usize,
}

/// A turn of a face, or of the block from a face to the depth of the bars. Either carries bars whole.
struct Setup {
    face: Face,
    is_wide: bool,
    steps: usize,
    cost: usize,
    destinations: Destinations,
}

/// They are worked out on the model cube, and serve every size and depth.
pub struct Steps {
    /// Block by block.
    setups: Vec<Setup>,
    splices: Splices,
}

impl Steps {
    pub fn new(kind: Kind, counts_quarters: bool) -> Self {
        let kind = kind.on_model();
        let turn_costs = [0, 1, if counts_quarters { 2 } else { 1 }, 1];
        let mut setups = Vec::new();
        for face in Face::all() {
            for last in 0..=kind.depth() {
                for (steps, &cost) in turn_costs.iter().enumerate().skip(1) {
                    let destinations = effect(kind, &[face.turn(MODEL_SIZE, 0, last, steps)]);
                    setups.push(Setup { face, is_wide: last > 0, steps, cost: cost as usize, destinations });
                }
            }
        }
        Self { setups, splices: Splices::new(kind, turn_costs) }
    }

    /// The setups that may follow `last`. Those of one axis commute, so they come in one order only.
    pub fn setups(&self, last: Option<Step>) -> impl Iterator<Item = ScoredStep> {
        let skipped = match last {
            Some(Step::Setup(number)) => {
                let (number, per_axis) = (usize::from(number), self.setups.len() / 3);
                number / per_axis * per_axis..(number / 3 + 1) * 3
            }
            _ => 0..0,
        };
        let numbers = (0..skipped.start).chain(skipped.end..self.setups.len());
        numbers.map(|number| ScoredStep { step: Step::Setup(number as u8), gain: 0, cost: self.setups[number].cost })
    }

    pub fn splices(&self, aim: Aim, bars: &Bars) -> impl Iterator<Item = ScoredStep> {
        let scored = move |(family, gain, cost)| ScoredStep { step: Step::Splice(family as u8, aim), gain, cost };
        self.splices.useful(aim, bars).map(scored)
    }

    pub fn apply(&self, step: Step, bars: &Bars) -> Bars {
        match step {
            Step::Setup(number) => {
                let setup = &self.setups[usize::from(number)];
                Bars {
                    orbits: bars.orbits.iter().map(|orbit| moved(orbit, &setup.destinations)).collect(),
                    are_edges: bars.are_edges,
                    // Shifts still cancel across a turn of their own axis.
                    last_shifts: bars.last_shifts.filter(|shifts| shifts.axis == setup.face.axis),
                }
            }
            Step::Splice(family, aim) => self.splices.best(family.into(), aim, bars).apply(bars),
        }
    }

    pub fn moves(&self, step: Step, bars: &Bars, kind: Kind, size: usize) -> Vec<Move> {
        match step {
            Step::Setup(number) => {
                let Setup { face, is_wide, steps, .. } = self.setups[usize::from(number)];
                vec![face.turn(size, 0, if is_wide { kind.depth() } else { 0 }, steps)]
            }
            Step::Splice(family, aim) => self.splices.best(family.into(), aim, bars).moves(kind, size),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvers::big_cube::working_cube::WorkingCube;
    use twistlab_puzzle::Metric;

    #[test]
    fn every_step_does_to_a_real_cube_what_it_promises() {
        let centres = |depth| Kind::Centres { depth };
        for (size, kind) in [(7, centres(1)), (10, centres(2)), (9, Kind::Edges), (12, Kind::Edges)] {
            for metric in [Metric::Htm, Metric::Qtm] {
                let steps = Steps::new(kind, metric == Metric::Qtm);
                let length = |cube: &WorkingCube| metric.length(&cube.puzzle, &cube.moves);
                let mut cube = WorkingCube::random(size, 0);
                let mut bars = Bars::of(&cube, kind);
                // The later rounds have shifts to cancel.
                for round in 0..3 {
                    for ScoredStep { step, gain, cost } in steps.splices(Aim::Gain, &bars).chain(steps.setups(None)) {
                        let turned = cube.after(&steps.moves(step, &bars, kind, size));
                        let real = Bars::of(&turned, kind);
                        assert_eq!(steps.apply(step, &bars).orbits, real.orbits, "{kind:?} {step:?}");
                        assert_eq!(real.mismatches() + gain, bars.mismatches(), "{kind:?} {step:?}");
                        // Two exchanges in a row can merge too.
                        let added = length(&turned) as isize - length(&cube) as isize;
                        assert!(added == cost as isize || round > 0 && added < cost as isize, "{kind:?} {step:?}");
                    }
                    let step = steps.splices(Aim::Gain, &bars).last().expect("some splice helps").step;
                    cube.apply(&steps.moves(step, &bars, kind, size));
                    bars = steps.apply(step, &bars);
                }
            }
        }
    }
}
