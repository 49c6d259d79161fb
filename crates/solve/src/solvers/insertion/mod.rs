//! Solves a puzzle with many pieces by a skeleton and insertions, after the team KMCoders (Santa 2023).
//!
//! 1. A [`board`] divides the pieces into a small frame, and orbits in which [3-cycles](cycles) can do anything.
//! 2. Another solver solves the [`frame`]. Its answer is the first *skeleton*.
//! 3. [Annealing](anneal) edits the skeleton until it solves most other pieces too.
//! 4. The rest is [finished](finish) by 3-cycles, each put in where it cancels most.
//!
//! A piece is only ever compared with what is wanted where it ends. So any goal is as near as the solved puzzle, and
//! the stickers may have any colours. `docs/insertion.md` describes the method as a whole.

mod alphabet;
mod anneal;
mod board;
mod cycles;
mod descent;
mod finish;
mod frame;
mod layout;
mod looks;
mod of_problem;
mod parities;
mod residue;
mod rings;
#[cfg(test)]
mod tests;

use crate::context::Context;
use crate::error::Result;
use crate::problem::reach::Way;
use crate::search::budget::Budget;
use crate::search::steps::hash_of;
use alphabet::Turn;
use anneal::Stages;
use board::Task;
use cycles::Cycles;
use descent::Descent;
use finish::Finisher;
use frame::Frame;
pub use frame::SolveSmall;
pub use layout::Layout;
use looks::Weights;
pub use of_problem::{MAX_CUBE_SIZE, Verdict};
use residue::{cycles_of, draw_assignment};
use std::sync::Arc;
use twistlab_puzzle::Move;
use twistlab_puzzle::internal::Rng;

/// The share of a run's work that goes to annealing.
const ANNEALING_SHARE: f64 = 0.8;
/// The most turns that a skeleton opens with for the sake of variety.
const MAX_PADDING: usize = 12;
/// A look for a few moves that solve the task.
const GLANCE: descent::Effort = descent::Effort { width: 8, patience: 2, near_goal: 1, seed: 0 };
/// It is taken only if at least this share of the pieces is right.
const RIGHT_FOR_A_GLANCE: f64 = 0.4;

/// A task on a board, with what all runs on it share.
pub struct Insertion {
    layout: Arc<Layout>,
    task: Task,
    frame: Arc<Frame>,
    /// The orbits in which no two pieces look alike.
    distinct: Vec<usize>,
}

impl Insertion {
    fn new(layout: Arc<Layout>, task: Task, context: &Context<'_>) -> Result<Self> {
        let board = &layout.board;
        let distinct: Vec<usize> =
            (0..board.orbits.len()).filter(|&orbit| task.is_distinct(&board.orbits[orbit])).collect();
        let key = format!("frame-{}", hash_of((layout.key, &distinct)));
        let frame = context.shared_in_time(&key, || Frame::new(board, distinct.clone(), &layout.spare, context))?;
        Ok(Self { layout, task, frame, distinct })
    }

    /// Whether the task has a solution. There is no answer if too many pieces of the frame look alike to tell.
    fn is_solvable(&self) -> Option<bool> {
        match self.frame.way(&self.layout.board, &self.task) {
            Way::Found(_) => Some(true),
            Way::None => Some(false),
            Way::Unknown => None,
        }
    }

    /// The number of pieces in free orbits, or 1 if there are none.
    pub fn free_pieces(&self) -> usize {
        self.layout.board.free_cells().max(1)
    }

    /// A few moves that solve the task, if a glance finds any.
    pub fn if_near(&self, context: &Context<'_>) -> Result<Option<Vec<Move>>> {
        Ok(self.glance(context)?.filter(|found| found.is_solved).map(|found| self.layout.moves(&found.turns)))
    }

    /// A brief search over single moves. There is none if the task looks scrambled.
    fn glance(&self, context: &Context<'_>) -> Result<Option<Descent>> {
        let Task { start, goal } = &self.task;
        if (of_problem::matches(start, goal) as f64) < RIGHT_FOR_A_GLANCE * start.len() as f64 {
            return Ok(None);
        }
        let weights = Weights { wrong_piece: 1, wrong_couple: 0 };
        descent::descend(&self.layout.board.alphabet, &self.task, weights, GLANCE, context).map(Some)
    }

    /// Whether [`Insertion::by_descent`] is worth a try.
    pub fn has_rings(&self) -> bool {
        self.layout.has_rings()
    }

    /// The first skeleton. It opens with what a glance finds, which keeps what is right already.
    fn skeleton(&self, rng: &mut Rng, solve: SolveSmall<'_>, context: &Context<'_>) -> Result<Vec<Turn>> {
        let opening = self.glance(context)?.map_or_else(|| self.padding(rng), |found| found.turns);
        self.frame.skeleton(&self.layout.board, &self.task, &opening, solve)
    }

    /// A few turns of the frame at random. Each gives all the orbits more places where an edit does something new.
    fn padding(&self, rng: &mut Rng) -> Vec<Turn> {
        let board = &self.layout.board;
        let generators = self.frame.generators();
        let count = if generators.len() < 2 { 0 } else { (board.orbits.len() / 2).min(MAX_PADDING) };
        let turn = |_| Turn { generator: generators[rng.below(generators.len())], amount: 1 };
        board.alphabet.product(&[&Vec::from_iter((0..count).map(turn))])
    }

    /// One run of annealing and insertions. It takes longer than `budget` if that is too little for any answer.
    pub fn run(
        &self,
        budget: &mut Budget,
        bytes: usize,
        rng: &mut Rng,
        solve: SolveSmall<'_>,
        context: &Context<'_>,
    ) -> Result<Vec<Move>> {
        let skeleton = self.skeleton(rng, solve, context)?;
        let board = &self.layout.board;
        let key = format!("stages-{}", hash_of((self.layout.key, &self.distinct)));
        let stages = context.shared_in_time(&key, || Stages::new(board, &self.distinct, context))?;
        let seconds = ANNEALING_SHARE * budget.left();
        // With a clock, the insertions must end in time.
        let seconds = if budget.is_timed() { seconds.min(budget.left() - self.least_seconds()) } else { seconds };
        let anneal = |part: &mut Budget| stages.anneal(board, &self.task, skeleton, part, rng, context);
        let skeleton = budget.with_part(seconds, anneal)?;
        self.finish(skeleton, budget, bytes, rng, context)
    }

    /// A run that starts with a beam search over single moves. That often solves a puzzle of rings by itself.
    pub fn by_descent(
        &self,
        budget: &mut Budget,
        bytes: usize,
        rng: &mut Rng,
        solve: SolveSmall<'_>,
        context: &Context<'_>,
    ) -> Result<Vec<Move>> {
        let board = &self.layout.board;
        let found = rings::descend(&board.alphabet, &self.task, budget, bytes, rng, context)?;
        if found.is_solved {
            return Ok(self.layout.moves(&found.turns));
        }
        let skeleton = self.frame.skeleton(board, &self.task, &found.turns, solve)?;
        budget.with_part(self.least_seconds(), |part| self.finish(skeleton, part, bytes, rng, context))
    }

    fn least_seconds(&self) -> f64 {
        least_seconds(self.free_pieces())
    }

    /// A run that takes longer than this does worse than several shorter ones. A skeleton that is mostly the
    /// frame's soon freezes.
    pub fn longest_run(&self) -> f64 {
        let has_frame = self.frame.generators().len() > 1;
        (self.free_pieces() as f64).powi(2) * if has_frame { 3e-5 } else { 2e-3 }
    }

    fn finish(
        &self,
        skeleton: Vec<Turn>,
        budget: &mut Budget,
        bytes: usize,
        rng: &mut Rng,
        context: &Context<'_>,
    ) -> Result<Vec<Move>> {
        let board = &self.layout.board;
        let tables = (0..board.orbits.len()).map(|orbit| self.layout.cycles(orbit).table()).collect();
        let finisher = Finisher { board, tables, task: &self.task, bytes };
        let mut turns = finisher.finish(skeleton, budget, rng, context)?;
        self.append_cycles(&mut turns, rng, context)?;
        Ok(self.layout.moves(&turns))
    }

    /// Solves the orbits that are too big for a table, by 3-cycles at the end.
    fn append_cycles(&self, turns: &mut Vec<Turn>, rng: &mut Rng, context: &Context<'_>) -> Result<()> {
        let board = &self.layout.board;
        if (0..board.orbits.len()).all(|orbit| self.layout.cycles(orbit).table().is_some()) {
            return Ok(());
        }
        let mut colours = self.task.start.clone();
        board.alphabet.apply(turns, &mut colours);
        for (number, orbit) in board.orbits.iter().enumerate() {
            let Cycles::Setups(setups) = self.layout.cycles(number) else { continue };
            let assignment = draw_assignment(orbit.of(&colours), orbit.of(&self.task.goal), rng);
            for cycle in in_threes(cycles_of(&assignment)) {
                context.check()?;
                setups.word(&board.alphabet, cycle).into_iter().for_each(|turn| board.alphabet.push(turns, turn));
            }
        }
        Ok(())
    }
}

/// About how long the insertions for so many pieces take at the least. Each copies the sequence.
pub fn least_seconds(pieces: usize) -> f64 {
    let pieces = pieces as f64;
    1.5e-5 * pieces + 7e-10 * pieces * pieces
}

/// 3-cycles that, one after another, make an even permutation with these cycles.
fn in_threes(cycles: Vec<Vec<u16>>) -> Vec<[u16; 3]> {
    let mut threes = Vec::new();
    let mut swaps = Vec::new();
    for cycle in cycles {
        let pairs = cycle[1..].chunks_exact(2);
        swaps.extend(pairs.remainder().iter().map(|&last| [cycle[0], last]));
        threes.extend(pairs.map(|pair| [cycle[0], pair[0], pair[1]]));
    }
    for two in swaps.chunks_exact(2) {
        let ([a, b], [c, d]) = (two[0], two[1]);
        threes.extend([[a, b, c], [a, d, c]]);
    }
    threes
}
