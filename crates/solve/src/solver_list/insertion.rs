//! The solvers that put 3-cycles into a skeleton.

use super::big_cube::WiderReduction;
use super::kinds::{Attempt, Cost, Improver, Listed, Offer, QuickSolver};
use super::solve_part;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::platform::Instant;
use crate::problem::prepare::Prepared;
use crate::problem::respell;
use crate::request::{Method, Request};
use crate::search::budget::Budget;
use crate::solvers::big_cube::{looks_random, two_sided};
use crate::solvers::cube3::two_phase::TwoPhase;
use crate::solvers::insertion::{Insertion, Layout, MAX_CUBE_SIZE, Verdict, least_seconds};
use std::ops::ControlFlow;
use std::time::Duration;
use twistlab_puzzle::internal::Rng;
use twistlab_puzzle::{Metric, Move, State};

/// The biggest cube whose first answer comes from insertions. Beyond it, sweeping commutators are far quicker.
pub const MAX_QUICK_SIZE: usize = 40;
/// The same where the other solvers would have to solve both the start and the goal.
const MAX_QUICK_SIZE_FOR_A_GOAL: usize = 64;
/// The work for a first answer: so many seconds for each piece, up to a limit.
const QUICK_SECONDS_PER_PIECE: f64 = 1e-3;
const MAX_QUICK_SECONDS: f64 = 0.1;
/// With a deadline, the frame gets as much of a run's time as so many pieces do, up to this share.
const FRAME_PIECES: f64 = 10.0;
const FRAME_SHARE: f64 = 0.1;

pub fn insertion(prepared: &Prepared, context: &Context<'_>) -> Result<Option<Insertion>> {
    let problem = &prepared.problem;
    if prepared.is_free_cube() {
        return Insertion::of_cube(problem, prepared.end.as_ref(), context);
    }
    let Some(layout) = Layout::if_useful(problem, context)? else { return Ok(None) };
    Ok(match Insertion::of_any(problem, &layout, context)? {
        Verdict::Solvable(insertion) => Some(insertion),
        _ => None,
    })
}

/// Single layers are written as blocks where the metric counts those as less.
fn spelled(prepared: &Prepared, moves: Vec<Move>) -> Vec<Move> {
    if prepared.is_free_cube() { respell::on_big_cube(&prepared.problem, prepared.end.as_ref(), moves) } else { moves }
}

pub struct QuickInsertions;

impl Listed for QuickInsertions {
    fn applies(&self, prepared: &Prepared, context: &Context<'_>) -> Result<bool> {
        let problem = &prepared.problem;
        let Some(size) = problem.puzzle().cube_size().filter(|_| prepared.is_free_cube()) else {
            let context = &context.unhurried();
            return Ok(Layout::if_first(problem, context)?.is_some() && insertion(prepared, context)?.is_some());
        };
        // The other solvers of big cubes know only colours.
        if prepared.plain_cube_size().is_none() {
            return Ok(size >= 4 && !prepared.is_partial);
        }
        if !(4..=MAX_QUICK_SIZE_FOR_A_GOAL).contains(&size) {
            return Ok(false);
        }
        // They turn outer blocks, and get from one pattern to another by a detour.
        let is_two_sided = two_sided(&problem.start, prepared.end.as_ref(), &context.unhurried())?.is_some();
        let sizes = match (problem.metric, is_two_sided) {
            (Metric::Qstm, true) => 4..=MAX_QUICK_SIZE_FOR_A_GOAL,
            (Metric::Stm, true) => 5..=MAX_QUICK_SIZE_FOR_A_GOAL,
            (Metric::Qtm, true) => 6..=MAX_QUICK_SIZE_FOR_A_GOAL,
            (_, true) if is_near_its_end(prepared) => 6..=MAX_QUICK_SIZE_FOR_A_GOAL,
            (_, true) => 8..=MAX_QUICK_SIZE_FOR_A_GOAL,
            (Metric::Qstm, false) => 4..=MAX_QUICK_SIZE,
            (_, false) => return Ok(false),
        };
        Ok(sizes.contains(&size))
    }

    fn cost(&self) -> Cost {
        Cost::TablesFirst
    }

    fn has_tables(&self, prepared: &Prepared, context: &Context<'_>) -> Result<bool> {
        Ok(!has_cube3_frame(prepared) || TwoPhase::is_cached(context))
    }

    fn build_tables(&self, prepared: &Prepared, context: &Context<'_>) -> Result<()> {
        if has_cube3_frame(prepared) { TwoPhase::get(context).map(drop) } else { Ok(()) }
    }
}

/// Whether most stickers are as the goal has them. Only insertions keep those.
fn is_near_its_end(prepared: &Prepared) -> bool {
    let start = prepared.problem.start.stickers();
    let right = |end: &State| start.iter().zip(end.stickers().iter()).filter(|(own, wanted)| own == wanted).count();
    prepared.end.as_ref().is_some_and(|end| 2 * right(end) > start.len())
}

fn has_cube3_frame(prepared: &Prepared) -> bool {
    prepared.is_free_cube() && prepared.problem.puzzle().cube_size().is_some_and(|size| size % 2 == 1)
}

impl QuickSolver for QuickInsertions {
    fn solve(&self, prepared: &Prepared, context: &Context<'_>) -> Result<Vec<Move>> {
        let context = &context.unhurried();
        let insertion = insertion(prepared, context)?.ok_or_else(|| Error::Internal("a cube has no board".into()))?;
        if let Some(moves) = insertion.if_near(context)? {
            return Ok(spelled(prepared, moves));
        }
        let seconds = (QUICK_SECONDS_PER_PIECE * insertion.free_pieces() as f64).min(MAX_QUICK_SECONDS);
        let (budget, rng) = (&mut Budget::counted(seconds), &mut Rng::new(0, 0));
        let solve = &|start: &State, request| solve_part(start, &request, context);
        let bytes = usize::try_from(context.memory / 2).unwrap_or(usize::MAX);
        let moves = if insertion.has_rings() {
            insertion.by_descent(budget, bytes, rng, solve, context)?
        } else {
            insertion.run(budget, bytes, rng, solve, context)?
        };
        Ok(spelled(prepared, moves))
    }

    fn more_solutions(&self, _: &Prepared, _: &[Move], _: &Context<'_>, _: Offer<'_>) -> Result<ControlFlow<()>> {
        Ok(ControlFlow::Continue(()))
    }
}

pub struct LongerAnnealing;

impl Listed for LongerAnnealing {
    fn applies(&self, prepared: &Prepared, context: &Context<'_>) -> Result<bool> {
        match prepared.problem.puzzle().cube_size().filter(|_| prepared.is_free_cube()) {
            Some(size) => {
                // Reduction is far ahead where it counts as the metric does, and has a whole cube to solve.
                let is_outdone = prepared.problem.metric == Metric::Htm
                    && prepared.end.as_ref().is_none_or(State::is_solved)
                    && WiderReduction.applies(prepared, context)?
                    && looks_random(&prepared.problem.start)?;
                let has_goal = !prepared.is_partial || prepared.end.is_some();
                Ok((4..=MAX_CUBE_SIZE).contains(&size) && has_goal && !is_outdone)
            }
            None => Ok(Layout::if_useful(&prepared.problem, context)?.is_some()),
        }
    }

    fn cost(&self) -> Cost {
        Cost::NoTables
    }
}

impl Improver for LongerAnnealing {
    fn improve(&self, prepared: &Prepared, attempt: Attempt<'_>, context: &Context<'_>) -> Result<()> {
        let Attempt { budget, bytes, seed, found, .. } = attempt;
        let Some(insertion) = insertion(prepared, context)? else { return Ok(()) };
        let rng = &mut Rng::new(seed, 1);
        let pieces = insertion.free_pieces() as f64;
        let runs = (budget.left() / insertion.longest_run()).max(1.0) as usize;
        for runs_left in (1..=runs).rev() {
            let moves = budget.with_part(budget.left() / runs_left as f64, |part| {
                let for_frame = Duration::from_secs_f64(part.left() * FRAME_SHARE.min(FRAME_PIECES / pieces));
                let is_timed = part.is_timed();
                let solve = &|start: &State, request: Request| {
                    // An exhaustive search needs no time limit, and would first make sure of some answer if it had one.
                    let time = Some(for_frame).filter(|_| is_timed && request.method == Method::Auto);
                    let deadline = time.map(|time| Instant::now() + time);
                    solve_part(start, &Request { time, ..request }, &Context { deadline, ..*context })
                };
                insertion.run(part, bytes, rng, solve, context)
            })?;
            found(spelled(prepared, moves));
            if budget.left() == 0.0 {
                break;
            }
        }
        Ok(())
    }

    /// With less for annealing than for the insertions, the answer would be longer than the first.
    fn least_seconds(&self, prepared: &Prepared) -> f64 {
        3.0 * least_seconds(prepared.problem.puzzle().sticker_count())
    }
}

pub struct WiderDescent;

impl Listed for WiderDescent {
    fn applies(&self, prepared: &Prepared, context: &Context<'_>) -> Result<bool> {
        Ok(!prepared.is_free_cube()
            && Layout::if_useful(&prepared.problem, context)?.is_some_and(|layout| layout.has_rings()))
    }

    fn cost(&self) -> Cost {
        Cost::NoTables
    }
}

impl Improver for WiderDescent {
    fn improve(&self, prepared: &Prepared, attempt: Attempt<'_>, context: &Context<'_>) -> Result<()> {
        let Attempt { budget, bytes, seed, found, .. } = attempt;
        let Some(insertion) = insertion(prepared, context)? else { return Ok(()) };
        let rng = &mut Rng::new(seed, 2);
        let solve = &|start: &State, request| solve_part(start, &request, context);
        budget.repeat(|part| insertion.by_descent(part, bytes, rng, solve, context).map(&mut *found))
    }
}
