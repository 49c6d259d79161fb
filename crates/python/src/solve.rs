//! Solutions and scrambles.

use crate::algorithm::{Algorithm, Moves, metric_named, notation_named};
use crate::failure::{Failure, Result};
use crate::puzzle::AnyPuzzle;
use crate::solver::solver;
use crate::state::State;
use crate::work::{by_size, on_threads, patiently};
use pyo3::prelude::*;
use std::time::Duration;
use twistlab_puzzle::{self as engine, Effect, Notation, Pattern};
use twistlab_solve::{Control, Goal, Method, Request, Solver};

/// A goal this short is meant as a name, and a fault in it is best told as one.
const LONGEST_NAME: usize = 20;

/// The fields of `_Question` in Python.
#[derive(FromPyObject)]
pub struct Question {
    start: State,
    notation: String,
    goal_state: Option<State>,
    goal_text: Option<String>,
    effect: Option<String>,
    metric: Option<String>,
    optimal: bool,
    all: bool,
    count: Option<usize>,
    max_length: Option<usize>,
    moves: Option<Moves>,
    method: String,
    time: Option<f64>,
}

#[derive(IntoPyObject)]
pub struct Answer {
    solutions: Vec<Solution>,
    metric: String,
    lower_bound: usize,
    stopped: bool,
}

#[derive(IntoPyObject)]
struct Solution {
    moves: Algorithm,
    length: usize,
    optimal: bool,
    lower_bound: usize,
    steps: Vec<(String, Algorithm)>,
}

/// Answers side by side. A question that makes no sense gets the reason in place of its answer.
#[pyfunction]
pub fn solve(py: Python<'_>, questions: Vec<Question>, threads: Option<usize>) -> Result<Vec<Reply>> {
    let solver = solver(py)?;
    let threads = threads.unwrap_or(solver.threads());
    patiently(py, move |control| {
        on_threads(questions.len(), threads, control, |index| {
            match questions[index].answer(&solver, threads / questions.len(), control) {
                Err(Failure::Input(reason)) => Ok(Reply::Refusal(reason)),
                answer => answer.map(Reply::Answer),
            }
        })
    })
}

#[derive(IntoPyObject)]
pub enum Reply {
    Answer(Answer),
    Refusal(String),
}

impl Question {
    fn answer(&self, solver: &Solver, threads: usize, control: &Control) -> Result<Answer> {
        let start = &self.start.0;
        let notation = notation_for(start.puzzle(), Some(&self.notation))?;
        let mut request = self.request(start, notation)?;
        request.threads = Some(threads);
        let outcome = solver.solve(start, &request, control)?;
        let written = |moves: &[_]| Algorithm::of(start.puzzle(), moves, notation);
        let solution = |solution: twistlab_solve::Solution| {
            let steps = solution.steps.into_iter().map(|(name, moves)| Ok((name, written(&moves)?)));
            Ok(Solution {
                moves: written(&solution.moves)?,
                length: solution.length,
                optimal: solution.optimal,
                lower_bound: solution.lower_bound,
                steps: steps.collect::<Result<_>>()?,
            })
        };
        Ok(Answer {
            solutions: outcome.solutions.into_iter().map(solution).collect::<Result<_>>()?,
            metric: request.metric.to_string(),
            lower_bound: outcome.lower_bound,
            stopped: outcome.stopped,
        })
    }

    fn request(&self, start: &engine::State, notation: Notation) -> Result<Request> {
        let mut request = Request::default();
        request.goal = match (&self.effect, &self.goal_state, &self.goal_text) {
            (Some(text), ..) => Goal::Effect(Effect::parse(start.puzzle(), text)?),
            (_, Some(state), _) => Goal::Pattern(state.0.clone().into()),
            (.., Some(text)) => goal(text, start).map_err(|failure| failure.within("to"))?,
            _ => Goal::Solved,
        };
        request.method = self.method.parse()?;
        let metric = self.metric.as_deref().or((request.method == Method::Worrell).then_some("qtm"));
        request.metric = metric_named(metric, notation)?;
        let allowed = self.moves.as_ref().map(|moves| moves.beside(start.puzzle(), notation));
        request.moves = allowed.transpose().map_err(|failure| failure.within("moves"))?;
        let time = self.time.map(Duration::try_from_secs_f64).transpose();
        request.time = time.map_err(|_| Failure::Input("time is a number of seconds, such as 0.5".into()))?;
        (request.optimal, request.all) = (self.optimal, self.all);
        (request.count, request.max_length) = (self.count, self.max_length);
        Ok(request)
    }
}

fn goal(text: &str, start: &engine::State) -> Result<Goal> {
    match text.parse() {
        _ if text.eq_ignore_ascii_case("solved") => Ok(Goal::Solved),
        Ok(stage) => Ok(Goal::Stage(stage)),
        Err(error) if text.len() < LONGEST_NAME.min(start.puzzle().sticker_count()) => Err(error.into()),
        Err(_) => Ok(Goal::Pattern(Pattern::parse(text, start)?)),
    }
}

/// Fails at once, and not when an answer is written, if the puzzle has no such notation.
fn notation_for(puzzle: &engine::Puzzle, name: Option<&str>) -> Result<Notation> {
    Ok(engine::Algorithm::parse(puzzle, "", notation_named(name)?)?.notation())
}

#[pyfunction]
pub fn random_state(py: Python<'_>, puzzle: AnyPuzzle, seed: u64, index: u64) -> Result<State> {
    by_size(py, puzzle.0.sticker_count(), move || Ok(State(puzzle.0.random_state(seed, index)?)))
}

/// There is none if no state at the distance was found.
#[pyfunction]
pub fn scramble(
    py: Python<'_>,
    puzzle: AnyPuzzle,
    stream: (u64, u64),
    distance: Option<usize>,
    metric: Option<&str>,
    notation: Option<&str>,
) -> Result<Option<Algorithm>> {
    let (AnyPuzzle(puzzle), solver) = (puzzle, solver(py)?);
    let notation = notation_for(&puzzle, notation)?;
    let metric = metric_named(metric, notation)?;
    patiently(py, move |control| {
        let moves = match distance {
            Some(distance) => solver.scramble_at(&puzzle, distance, metric, stream, control)?,
            None => Some(solver.scramble(&puzzle, stream.0, stream.1, control)?),
        };
        moves.map(|moves| Algorithm::of(&puzzle, &moves, notation)).transpose()
    })
}
