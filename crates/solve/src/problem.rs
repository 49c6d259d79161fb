use std::ops::ControlFlow;
use twistlab_puzzle::group::{self, Label, WILD};
use twistlab_puzzle::{Metric, Move, Puzzle, Rotation, State};

/// A request in the form that the methods for any puzzle take. Stickers have labels, which are their colours unless
/// the goal tells them apart more finely or more coarsely.
#[derive(Clone)]
pub struct Problem {
    pub start: State,
    pub labels: Vec<Label>,
    /// The label wanted at each place, or [`WILD`]. With none, any solved look will do.
    pub target: Option<Vec<Label>>,
    pub metric: Metric,
    /// Every turn that may be made.
    pub moves: Vec<Move>,
    /// Whether the answer may end in a free turn of the whole puzzle.
    pub may_rotate: bool,
}

impl Problem {
    /// To solve `start` with all the moves of `metric`.
    pub fn to_solve(start: &State, metric: Metric) -> Self {
        let moves = metric.moves(start.puzzle());
        Self { start: start.clone(), labels: group::labels(start), target: None, metric, moves, may_rotate: false }
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.start.puzzle()
    }

    /// Whether it does not matter how the puzzle is held at the end.
    pub fn ignores_hold(&self) -> bool {
        self.target.is_none() || self.may_rotate
    }

    /// Visits every set of labels that counts as the goal, whether or not moves lead there. There can be millions.
    pub fn for_each_target(&self, visit: impl FnMut(&[Label]) -> ControlFlow<()>) -> ControlFlow<()> {
        self.for_each_target_within(&[], visit)
    }

    /// The same, without those that differ from the start at a place that is alone in its orbit.
    pub fn for_each_target_within(
        &self,
        orbits: &[u16],
        mut visit: impl FnMut(&[Label]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (puzzle, still) = (self.puzzle(), still_places(orbits));
        let mut visit = |target: &[Label]| {
            if agree_at(&still, &self.labels, target) { visit(target) } else { ControlFlow::Continue(()) }
        };
        let Some(target) = &self.target else {
            let mut labels = self.labels.clone();
            return group::for_each_solved(&self.start, &still, |look| {
                labels.iter_mut().zip(look).for_each(|(label, &sticker)| *label = sticker.into());
                visit(&labels)
            });
        };
        let holds = &puzzle.rotations()[..if self.may_rotate { puzzle.rotations().len() } else { 1 }];
        holds.iter().try_for_each(|rotation| visit(&puzzle.permutation(&rotation.moves).apply(target)))
    }

    /// Whether `moves` lead to the goal, with a last rotation if that is free.
    pub fn is_met_by(&self, moves: &[Move]) -> bool {
        self.is_reached_by(moves) || self.may_rotate && self.rotation_after(moves).is_some()
    }

    /// The first rotation that completes `moves`.
    pub fn rotation_after(&self, moves: &[Move]) -> Option<&Rotation> {
        self.puzzle().rotations().iter().find(|rotation| self.is_reached_by(&[moves, &rotation.moves].concat()))
    }

    /// Whether `moves` lead to the goal just as it is held.
    pub fn is_reached_by(&self, moves: &[Move]) -> bool {
        let Some(target) = &self.target else { return self.start.after(moves).is_solved() };
        let mut labels = self.labels.clone();
        self.puzzle().turn_all(&mut labels, moves.iter().copied());
        labels.iter().zip(target).all(|(&label, &wanted)| wanted == WILD || wanted == label)
    }
}

/// The places whose stickers never move. `orbits` has, for each place, the smallest place of its orbit.
pub fn still_places(orbits: &[u16]) -> Vec<usize> {
    let mut sizes = vec![0; orbits.len()];
    orbits.iter().for_each(|&orbit| sizes[usize::from(orbit)] += 1);
    (0..orbits.len()).filter(|&place| sizes[place] == 1).collect()
}

/// Whether `labels` are as `target` wants them at these places.
pub fn agree_at(places: &[usize], labels: &[Label], target: &[Label]) -> bool {
    places.iter().all(|&place| target[place] == labels[place] || target[place] == WILD)
}
