//! Picks the methods for a request, and runs them in turn.

mod cube;

use crate::complete::{Complete, SmallGroup};
use crate::context::Context;
use crate::error::{Error, Result, refuse};
use crate::exhaustive::Exhaustive;
use crate::general::General;
use crate::optimal::{self, Optimal, Tier};
use crate::prepare::{Prepared, prepare};
use crate::problem::Problem;
use crate::request::{Method, Outcome, Request, Solution};
use crate::two_phase::TwoPhase;
use crate::{Progress, big_cube, short_words, worrell};
use cube::NODES_FOR_A_BOUND;
use std::ops::ControlFlow;
use twistlab_puzzle::{Cubies, Metric, Move, Puzzle, State, group};

/// Positions that a search for a short path may look at before a quick method takes over. Those who give a mask or
/// their own moves are after an algorithm, and will wait a little for the shortest.
const GLANCE: f64 = 1e6;
const LONG_LOOK: f64 = 6e7;

type Take<'a> = &'a mut (dyn FnMut(Solution) -> ControlFlow<()> + Send);

struct Run<'a> {
    prepared: &'a Prepared,
    request: &'a Request,
    take: Take<'a>,
    /// The shortest solution known that is not handed over yet.
    best: Option<Solution>,
    handed_over: usize,
    lower_bound: usize,
    /// The first length that exhaustive search has not finished.
    next_length: usize,
}

pub fn solve(start: &State, request: &Request, context: &Context<'_>, take: Take<'_>) -> Result<Outcome> {
    let prepared = prepare(start, request, context)?;
    let mut run =
        Run { prepared: &prepared, request, take, best: None, handed_over: 0, lower_bound: 0, next_length: 0 };
    let stopped = match run.search(context) {
        Err(Error::Stopped) => true,
        other => other.map(|()| false)?,
    };
    if stopped && run.best.is_none() && run.handed_over == 0 && run.next_length > 0 && request.max_length.is_none() {
        // Whoever stops a long search still gets an answer.
        run.consider(prepared.quick_moves(&Context { control: &context.control.uncancelled(), ..*context })?)?;
    }
    if let Some(best) =
        run.best.filter(|best| run.handed_over == 0 && best.length <= request.max_length.unwrap_or(usize::MAX))
    {
        let _ = (run.take)(Solution { optimal: best.length <= run.lower_bound, lower_bound: run.lower_bound, ..best });
    }
    Ok(Outcome { solutions: Vec::new(), lower_bound: run.lower_bound, stopped })
}

impl<'a> Run<'a> {
    fn search(&mut self, context: &Context<'_>) -> Result<()> {
        let Request { optimal, all, count, method, .. } = *self.request;
        let (wants_proof, wants_list) =
            (optimal || all || method == Method::Search, all || count.is_some_and(|count| count > 1));
        if count == Some(0) {
            refuse!("the number of solutions to list is at least 1");
        }
        if matches!(method, Method::TwoPhase | Method::Worrell) && wants_proof {
            refuse!("this method proves nothing, so it cannot give shortest or all solutions");
        }
        if method == Method::Worrell {
            self.best = Some(worrell::solve(self.prepared)?);
            return Ok(());
        }
        let cubies = self.prepared.cubies()?.filter(|_| self.prepared.is_whole && method != Method::Search);
        if method == Method::TwoPhase && cubies.is_none() {
            refuse!("two-phase search is for the 3x3x3, with all its moves and a goal without `?`");
        }
        if let Some(cubies) = cubies.filter(|_| !wants_proof) {
            if self.by_two_phase(&cubies, wants_list, context)? || method == Method::TwoPhase {
                return Ok(());
            }
        } else if self.prepared.problem.is_reached_by(&[]) && !wants_list && !self.prepared.problem.labels.is_empty() {
            return self.consider(Vec::new());
        }
        let mut search = self.exhaustive(cubies, wants_list, context)?;
        if let Some(search) = &mut search
            && self.deepen(search.as_mut(), true, context)?
        {
            return Ok(());
        }
        if search.is_none() && (wants_proof || wants_list) {
            group::check_size(self.prepared.problem.puzzle())?;
            refuse!("this goal can be met in too many ways to prove a solution shortest");
        }
        // A proof needs no quick answer, but on the 3×3×3 one costs next to nothing and may save the last length.
        if self.best.is_none()
            && self.handed_over == 0
            && (!wants_proof && !wants_list || cubies.is_some() || context.deadline.is_some())
        {
            self.consider(self.prepared.quick_moves(context)?)?;
            if let Some(cubies) = &cubies {
                self.shorten(cubies, NODES_FOR_A_BOUND, context)?;
            }
        }
        match search {
            Some(mut search) if wants_proof || wants_list || !self.is_good_enough() => {
                self.deepen(search.as_mut(), false, context).map(drop)
            }
            _ => Ok(()),
        }
    }

    fn exhaustive(
        &self,
        cubies: Option<Cubies>,
        wants_list: bool,
        context: &Context<'_>,
    ) -> Result<Option<Box<dyn Exhaustive + 'a>>> {
        let Prepared { problem, has_all_moves, is_whole, .. } = self.prepared;
        if let Some(cubies) = cubies.filter(|_| Tier::within(context.memory).is_some()) {
            return Ok(Some(Box::new(Optimal::new(problem, cubies, !wants_list, context)?)));
        }
        if problem.labels.is_empty() {
            return Ok(None);
        }
        if *has_all_moves
            && self.request.method != Method::Search
            && let Some(complete) = Complete::new(problem, context)?
        {
            return Ok(Some(Box::new(complete)));
        }
        let allowance = if *has_all_moves && *is_whole { GLANCE } else { LONG_LOOK };
        Ok(General::new(problem, allowance, context)?.map(|search| Box::new(search) as _))
    }

    /// Whether the best solution known ends a request that asks for no proof.
    fn is_good_enough(&self) -> bool {
        let enough = self.request.max_length.or(self.request.time.map(|_| 0)).unwrap_or(usize::MAX);
        self.best.as_ref().is_some_and(|best| best.length <= enough.max(self.lower_bound))
    }

    fn consider(&mut self, moves: Vec<Move>) -> Result<()> {
        let solution = self.prepared.finish(moves, self.lower_bound)?;
        if self.best.as_ref().is_none_or(|best| solution.length < best.length) {
            self.best = Some(solution);
        }
        Ok(())
    }

    /// Runs exhaustive search at each length in turn. Returns whether that settled the request.
    fn deepen(&mut self, search: &mut dyn Exhaustive, while_cheap: bool, context: &Context<'_>) -> Result<bool> {
        let Request { optimal, all, count, max_length, .. } = *self.request;
        let wanted = count.unwrap_or(if all { usize::MAX } else { 1 });
        let goes_past_shortest = if all { max_length.is_some() } else { !optimal };
        let longest = max_length.unwrap_or(usize::MAX).min(search.longest());
        // The first lengths take no time, and a time limit should not hide an answer that is at hand.
        let is_at_hand = while_cheap && wanted == 1 && self.prepared.is_whole && self.prepared.has_all_moves;
        let context = &if is_at_hand { context.unhurried() } else { *context };
        while self.next_length <= longest && self.handed_over < wanted && (self.handed_over == 0 || goes_past_shortest)
        {
            let (length, best) = (self.next_length, self.best.as_ref().map(|best| best.length));
            if wanted == 1 && best.is_some_and(|best| best <= self.lower_bound) {
                break;
            }
            if while_cheap && !search.is_cheap(length) {
                return Ok(false);
            }
            context.control.report(Progress::Searching { lower_bound: self.lower_bound, best });
            let mut fault = Ok(());
            search.at_length(length, context, &mut |moves| {
                let solution = self.prepared.finish(moves, self.lower_bound).map_err(|error| fault = Err(error));
                self.handed_over += 1;
                if solution.map_or(ControlFlow::Break(()), &mut *self.take).is_break() {
                    self.handed_over = usize::MAX;
                }
                if self.handed_over < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            fault?;
            self.next_length += 1;
            if self.handed_over == 0 {
                self.lower_bound = self.lower_bound.max(self.next_length);
            }
        }
        Ok(true)
    }
}

pub fn build_tables(puzzle: &Puzzle, metric: Metric, optimal: bool, context: &Context<'_>) -> Result<()> {
    match puzzle.cube_size() {
        Some(3) => {
            TwoPhase::get(context)?;
            if optimal { optimal::build_tables(metric, context) } else { Ok(()) }
        }
        Some(size @ 4..) => TwoPhase::get(context).and_then(|_| big_cube::build_tables(size, context)),
        _ => {
            group::check_size(puzzle)?;
            let problem = Problem::to_solve(&puzzle.solved(), metric);
            match SmallGroup::get(&problem, context)? {
                Some(group) => group.table(&problem, context).map(drop),
                None => short_words::build_tables(&problem, context),
            }
        }
    }
}
