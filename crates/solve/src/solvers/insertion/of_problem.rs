//! The board and the task for a problem.

use super::{Insertion, Layout};
use crate::context::Context;
use crate::error::Result;
use crate::problem::Problem;
use std::ops::ControlFlow;
use std::sync::Arc;
use twistlab_puzzle::State;
use twistlab_puzzle::internal::PuzzleInternals;
use twistlab_puzzle::internal::cube::{Scheme, places};
use twistlab_puzzle::internal::group::{self, Label, WILD};

/// Beyond this, sweeping commutators give shorter answers than there is time to find by insertions.
pub const MAX_CUBE_SIZE: usize = 128;
/// Targets among which the nearest is looked for.
const MAX_TARGETS: usize = 200;
/// Bare permutations with fewer pieces in free orbits get their first answer from the stabiliser chain.
const MIN_FREE_IF_BARE: usize = 24;
/// The most stickers of a frame, with room for those that stand for parities.
const MAX_FRAME: usize = 480;

/// Whether a problem has a solution, as its board tells.
pub enum Verdict {
    Solvable(Insertion),
    /// Some orbit lacks a piece that is wanted in it.
    OtherPieces,
    Unsolvable,
    Unknown,
}

impl Insertion {
    /// For a cube with all its moves. Unless the problem has a target without wild stickers, it heads for `end`, or else
    /// for the solved cube.
    pub fn of_cube(problem: &Problem, end: Option<&State>, context: &Context<'_>) -> Result<Option<Self>> {
        let puzzle = problem.puzzle();
        let Some(size @ 4..=MAX_CUBE_SIZE) = puzzle.cube_size() else { return Ok(None) };
        let stickers = problem.start.stickers();
        let (labels, target) = match (end, &problem.target) {
            (Some(end), _) => (group::labels(&problem.start), group::labels(end)),
            (None, Some(target)) if target.contains(&WILD) => return Ok(None),
            (None, Some(target)) => (problem.labels.clone(), target.clone()),
            (None, None) => {
                let Some(scheme) = Scheme::held(size, &stickers) else { return Ok(None) };
                let faces = scheme.0.into_iter().flat_map(|colour| std::iter::repeat_n(colour.into(), size * size));
                (group::labels(&problem.start), faces.collect())
            }
        };
        let may_rotate = problem.may_rotate || end.is_none() && problem.target.is_none();
        let holds = group::rotations(puzzle).into_iter().take(if may_rotate { usize::MAX } else { 1 });
        let middles = if size % 2 == 1 { places::middles(size).to_vec() } else { Vec::new() };
        let closeness =
            |held: &Vec<Label>| (middles.iter().all(|&middle| held[middle] == labels[middle]), matches(&labels, held));
        let target = holds.map(|rotation| rotation.apply(&target)).max_by_key(closeness).unwrap_or(target);

        let layout = Layout::of_cube(puzzle, size, problem.metric, context)?;
        layout.task(&labels, &target).map(|task| Self::new(layout, task, context)).transpose()
    }

    /// For any problem without wild stickers. It heads for the nearest of its targets that moves lead to.
    pub fn of_any(problem: &Problem, layout: &Arc<Layout>, context: &Context<'_>) -> Result<Verdict> {
        let mut targets = Vec::new();
        let flow = problem.for_each_target(|target| {
            targets.push(target.to_vec());
            if targets.len() < MAX_TARGETS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        targets.sort_by_cached_key(|target| std::cmp::Reverse(matches(&problem.labels, target)));
        let mut is_unknown = flow.is_break();
        let mut has_pieces = false;
        for task in targets.iter().filter_map(|target| layout.task(&problem.labels, target)) {
            has_pieces = true;
            let insertion = Self::new(layout.clone(), task, context)?;
            match insertion.is_solvable() {
                Some(true) => return Ok(Verdict::Solvable(insertion)),
                Some(false) => {}
                None => is_unknown = true,
            }
        }
        Ok(match (is_unknown, has_pieces) {
            (true, _) => Verdict::Unknown,
            (false, true) => Verdict::Unsolvable,
            (false, false) => Verdict::OtherPieces,
        })
    }
}

impl Layout {
    /// The problem's board, if it has a free orbit and a small frame, or is too big for any other solver.
    pub fn if_useful(problem: &Problem, context: &Context<'_>) -> Result<Option<Arc<Self>>> {
        if !problem.has_labels() || problem.has_wild_stickers() {
            return Ok(None);
        }
        let layout = Self::of_moves(problem.puzzle(), &problem.moves, problem.metric, context)?;
        let (free, frame) = layout.sizes();
        Ok((!problem.is_searchable() || free > 0 && frame <= MAX_FRAME).then_some(layout))
    }

    /// The same, if insertions also give the first answer. On other puzzles the stabiliser chain's is shorter.
    pub fn if_first(problem: &Problem, context: &Context<'_>) -> Result<Option<Arc<Self>>> {
        let puzzle = problem.puzzle();
        let min_free = match problem.is_searchable() {
            false => 0,
            true if puzzle.is_bare() && puzzle.sticker_count() >= MIN_FREE_IF_BARE => MIN_FREE_IF_BARE,
            true => return Ok(None),
        };
        Ok(Self::if_useful(problem, &context.unhurried())?.filter(|layout| layout.sizes().0 >= min_free))
    }
}

/// The number of places at which the two agree.
pub(super) fn matches(labels: &[Label], target: &[Label]) -> usize {
    labels.iter().zip(target).filter(|(label, wanted)| label == wanted).count()
}
