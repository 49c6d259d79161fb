//! The tools that simulate, draw and solve.

use super::arguments::{Apply, Info, Scramble, Show, Solve, StateText};
use super::{Content, image, text};
use crate::failure::{Failure, Result};
use crate::options::{self, Common};
use serde_json::{Value, json};
use twistlab_arena::Task;
use twistlab_draw::{Picture, Style, View};
use twistlab_puzzle::{Algorithm, Format, Metric, Notation, Pattern, Puzzle, State, quoted};
use twistlab_solve::{Control, Goal, Request, Solver};

/// Stickers in the states of one result: a 100×100×100 has 60,000. No model could read more.
pub const MOST_STICKERS: usize = 100_000;
const MOST_MOVES: usize = 100_000;

/// The puzzles that a client can name besides the built-in ones, and what the command line chose.
pub struct Puzzles {
    chosen: Option<Puzzle>,
    known: Vec<Puzzle>,
    notation: Option<Notation>,
}

impl StateText {
    fn text(&self) -> String {
        match self {
            Self::Object(object) => Value::from(object.clone()).to_string(),
            Self::Text(text) => text.clone(),
        }
    }
}

fn as_json(state: &State) -> Value {
    serde_json::from_str(&state.to_text(Format::Json)).expect("a state is JSON")
}

impl Puzzles {
    pub fn new<'a>(common: &Common, tasks: impl Iterator<Item = &'a Task>) -> Result<Self> {
        let chosen = common.named_puzzle()?;
        let mut known: Vec<Puzzle> = tasks.map(Task::puzzle).cloned().chain(chosen.clone()).collect();
        known.dedup();
        Ok(Self { chosen, known, notation: common.notation(&Puzzle::cube(3)?)? })
    }

    /// The state given, or else the solved puzzle, and the notation that was asked for.
    pub fn start(
        &self,
        puzzle: &Option<String>,
        notation: &Option<String>,
        state: &Option<StateText>,
    ) -> Result<(State, Option<Notation>)> {
        let named = |name: &String| {
            self.known.iter().find(|known| known.name() == name).cloned().map_or_else(|| Puzzle::named(name), Ok)
        };
        let puzzle = puzzle.as_ref().map(named).transpose()?.or(self.chosen.clone());
        let state = match state {
            Some(state) => State::parse(&state.text(), puzzle.as_ref())?,
            None => puzzle.map_or_else(|| Puzzle::cube(3), Ok)?.solved(),
        };
        if state.puzzle().sticker_count() > MOST_STICKERS {
            return Err(Failure::BadInput(format!("a puzzle has at most {MOST_STICKERS} stickers here")));
        }
        let usual = self.notation.filter(|_| state.puzzle().cube_size().is_some());
        Ok((state, notation.as_deref().map(str::parse).transpose()?.or(usual)))
    }

    pub fn info(&self, asked: &Info) -> Result<Content> {
        let (solved, notation) = self.start(&asked.puzzle, &asked.notation, &None)?;
        let (puzzle, notation) = (solved.puzzle(), notation.unwrap_or_default());
        let moves = options::metric(None, notation).unit_moves(puzzle);
        Ok(text(
            json!({ "puzzle": puzzle.name(), "moves": notation.write(puzzle, &moves), "solved": as_json(&solved) }),
        ))
    }

    pub fn apply(&self, asked: &Apply) -> Result<Content> {
        let (mut state, notation) = self.start(&asked.puzzle, &asked.notation, &asked.state)?;
        let algorithm = read(state.puzzle(), &asked.moves, notation)?;
        if !asked.steps {
            state.apply(&algorithm);
            return Ok(text(json!({ "state": as_json(&state), "solved": state.is_solved() })));
        }
        if algorithm.move_count() * state.puzzle().sticker_count() as u128 > MOST_STICKERS as u128 {
            return Err(Failure::BadInput(format!(
                "the states after each move have more than {MOST_STICKERS} stickers"
            )));
        }
        let step = |turn| {
            state.turn(turn);
            as_json(&state)
        };
        let states: Vec<Value> = algorithm.moves().map(step).collect();
        Ok(text(json!({ "states": states, "solved": state.is_solved() })))
    }

    pub fn show(&self, asked: &Show) -> Result<Content> {
        let (mut state, notation) = self.start(&asked.puzzle, &asked.notation, &asked.state)?;
        state.apply(&read(state.puzzle(), &asked.moves, notation)?);
        let mut style = Style::default();
        style.letters = asked.letters;
        style.view = match asked.view.as_deref() {
            None | Some("net") => View::Net,
            Some("3d" | "3D") => View::Solid,
            Some(other) => return Err(Failure::BadInput(format!("{} is not net or 3d", quoted(other)))),
        };
        Ok(vec![image(&Picture::of_state(&state, style)?)])
    }

    pub fn scramble(&self, asked: &Scramble, solver: &Solver, control: &Control) -> Result<Content> {
        let (solved, notation) = self.start(&asked.puzzle, &asked.notation, &None)?;
        let moves = solver.scramble(solved.puzzle(), asked.seed, 0, control)?;
        let scramble = notation.unwrap_or_default().write(solved.puzzle(), &moves);
        Ok(text(json!({ "scramble": scramble, "state": as_json(&solved.after(&moves)) })))
    }

    pub fn solve(&self, asked: &Solve, solver: &Solver, control: &Control) -> Result<Content> {
        let (mut state, notation) = self.start(&asked.puzzle, &asked.notation, &asked.state)?;
        let scramble = read(state.puzzle(), &asked.moves, notation)?;
        state.apply(&scramble);
        let mut request = Request::default();
        let metric: Option<Metric> = asked.metric.as_deref().map(str::parse).transpose()?;
        (request.metric, request.optimal) = (options::metric(metric, scramble.notation()), asked.optimal);
        if let Some(goal) = &asked.goal {
            request.goal = Goal::Pattern(Pattern::parse(&goal.text(), &state)?);
        }
        let solution =
            solver.solve(&state, &request, control)?.solutions.pop().ok_or(twistlab_solve::Error::Stopped)?;
        Ok(text(json!({
            "solution": scramble.notation().write(state.puzzle(), &solution.moves),
            "length": solution.length,
            "metric": request.metric.to_string(),
            "optimal": solution.optimal,
        })))
    }
}

fn read(puzzle: &Puzzle, moves: &str, notation: Option<Notation>) -> Result<Algorithm> {
    Algorithm::parse_at_most(puzzle, moves, notation, MOST_MOVES)?
        .ok_or_else(|| Failure::BadInput(format!("written out, this is more than {MOST_MOVES} moves")))
}
