//! Holds answers under a time limit to the simulator, on puzzles where the solvers that prove nothing do the work.

use crate::common::puzzle;
use crate::puzzles::{one_in, pick};
use std::time::Duration;
use twistlab_puzzle::internal::Rng;
use twistlab_puzzle::{Algorithm, Metric, Move, Notation};
use twistlab_solve::{Control, Goal, Request, Solver};

const PUZZLES: [&str; 8] = ["4x4x4", "5x5x5", "6x6x6", "7x7x7", "10x10x10", "15x15x15", "22x22x22", "43x43x43"];

pub fn check(solver: &Solver, rng: &mut Rng) -> &'static str {
    let puzzle = puzzle(pick(rng, &PUZZLES));
    let layers = puzzle.cube_size().unwrap();
    let count = pick(rng, &[2, 4, 8, 30, 60 * layers]);
    let turn = |_| {
        let last = rng.below(layers - 1);
        Move::new(rng.below(3), pick(rng, &[0, last]), last, 1 + rng.below(3))
    };
    let way: Vec<Move> = (0..count).map(turn).collect();
    let has_goal = one_in(rng, 2);
    let end = if has_goal { puzzle.random_state(rng.bits(), 0).unwrap() } else { puzzle.solved() };
    let start = end.after(&puzzle.inverse(&way));

    let mut request = Request::default();
    request.metric = pick(rng, Metric::ALL);
    request.time = Some(Duration::from_millis(pick(rng, &[0, 30, 300, 700])));
    request.threads = Some(1 + rng.below(2));
    if has_goal {
        request.goal = Goal::Pattern(end.clone().into());
    }
    let outcome = solver.solve(&start, &request, &Control::default()).unwrap();
    let [found] = &outcome.solutions[..] else { panic!("{outcome:?} for {request:?}") };

    let text = Notation::Standard.write(&puzzle, &found.moves);
    let moves = Algorithm::parse(&puzzle, &text, Some(Notation::Standard)).unwrap().expanded().unwrap();
    let reached = start.after(&moves);
    assert!(if has_goal { reached == end } else { reached.is_solved() }, "`{text}` misses the goal of {request:?}");
    assert_eq!(request.metric.length(&puzzle, &moves), found.length);
    // The way that made the start is no shorter than the distance.
    let known = request.metric.length(&puzzle, &way);
    assert!(outcome.lower_bound.max(found.lower_bound) <= known, "{found:?} for {way:?}");
    assert_eq!(found.optimal, found.length <= found.lower_bound, "{found:?} for {way:?}");
    if found.optimal { "in time, and proved" } else { "in time" }
}
