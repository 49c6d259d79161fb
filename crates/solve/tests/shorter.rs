//! More work buys a shorter answer on every puzzle, and a simple position gets a short one at any size.

mod common;

use common::*;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use twistlab_puzzle::{Algorithm, Metric, Move, Puzzle, State};
use twistlab_solve::{Control, Goal, Progress};

fn random(name: &str, index: u64) -> State {
    puzzle(name).random_state(16, index).unwrap()
}

fn after(size: usize, text: &str) -> State {
    let cube = Puzzle::cube(size).unwrap();
    cube.solved().after(&Algorithm::parse(&cube, text, None).unwrap().expanded().unwrap())
}

#[test]
fn a_limit_below_the_first_answer_is_met_and_threads_do_not_change_how() {
    for (name, metric) in
        [("4x4x4", Metric::Qstm), ("5x5x5", Metric::Htm), ("15x15x15", Metric::Stm), ("megaminx", Metric::Htm)]
    {
        let start = random(name, 0);
        let limit = solution(&start, |request| request.metric = metric).length - 1;
        let [one, two] = [1, 2].map(|threads| {
            solution(&start, |request| {
                (request.metric, request.max_length, request.threads) = (metric, Some(limit), Some(threads))
            })
        });
        assert!(solves(&start, &one.moves) && one.length <= limit && !one.optimal, "{name}");
        assert_eq!(one, two, "{name}");
    }
}

#[test]
fn each_shorter_answer_is_reported_and_cancelling_gives_the_last() {
    let start = random("6x6x6", 1);
    let reported = Arc::new(Mutex::new(Vec::new()));
    let control = Control::default();
    let (lengths, canceller) = (reported.clone(), control.clone());
    let control = control.watched(move |progress| {
        if let Progress::Searching { best: Some(best), .. } = progress {
            let mut lengths = lengths.lock().unwrap();
            lengths.push(best);
            if best < lengths[0] {
                canceller.cancel();
            }
        }
    });
    let request = request(|request| (request.metric, request.time) = (Metric::Qstm, Some(Duration::from_secs(600))));
    let outcome = SOLVER.solve(&start, &request, &control).unwrap();
    let lengths = reported.lock().unwrap();
    assert!(outcome.stopped && lengths.is_sorted_by(|a, b| a >= b));
    assert!(outcome.solutions[0].length < lengths[0] && outcome.solutions[0].length == *lengths.last().unwrap());
}

#[test]
fn where_time_cannot_help_the_search_ends_and_says_so() {
    let notes = Arc::new(Mutex::new(String::new()));
    let written = notes.clone();
    let control = Control::default().watched(move |progress| {
        if let Progress::Note(note) = progress {
            *written.lock().unwrap() += note;
        }
    });
    let with_time = request(|request| request.time = Some(Duration::from_secs(3_600)));
    let outcome = SOLVER.solve(&random("150x150x150", 0), &with_time, &control).unwrap();
    assert!(!outcome.stopped && outcome.solutions.len() == 1);
    assert!(std::mem::take(&mut *notes.lock().unwrap()).starts_with("stopped early"));

    let hopeless = request(|request| (request.metric, request.max_length) = (Metric::Qstm, Some(50)));
    let outcome = SOLVER.solve(&random("14x14x14", 0), &hopeless, &control).unwrap();
    assert!(outcome.solutions.is_empty() && outcome.lower_bound <= 50);
    assert!(notes.lock().unwrap().starts_with("stopped early"));
}

#[test]
fn a_checkerboard_takes_its_slice_turns_at_any_size_and_either_way() {
    for size in [4, 6, 8, 9, 14, 21, 64, 301] {
        let cube = Puzzle::cube(size).unwrap();
        let slices = |axis| (1..size).step_by(2).map(move |layer| Move::new(axis, layer, layer, 2));
        let moves: Vec<Move> = (0..3).flat_map(slices).collect();
        let pattern = cube.solved().after(&moves);
        for &metric in Metric::ALL {
            let most = metric.length(&cube, &moves);
            let back = solution(&pattern, |request| request.metric = metric);
            assert!(
                solves(&pattern, &back.moves) && back.length <= most,
                "{size} {metric}: {} for {most}",
                back.length
            );
            let there = solution(&cube.solved(), |request| {
                (request.metric, request.goal) = (metric, Goal::Pattern(pattern.clone().into()))
            });
            assert!(
                cube.solved().after(&there.moves) == pattern && there.length <= most,
                "{size} {metric}: {} for {most}",
                there.length
            );
        }
    }
}

#[test]
fn a_commutator_takes_about_its_moves_at_any_size() {
    for size in [12, 15, 40, 501] {
        for text in ["[2R, 5U]", "[3R, U 5L' U']", "[R U R', 4D]", "[2-4Rw, U 6L U']", "[R U R', D]", "[5R2, F]"] {
            let start = after(size, text);
            for metric in [Metric::Htm, Metric::Qstm] {
                let moves = Algorithm::parse(start.puzzle(), text, None).unwrap().expanded().unwrap();
                let found = solution(&start, |request| request.metric = metric);
                let most = metric.length(start.puzzle(), &moves) * 3 / 2;
                assert!(
                    solves(&start, &found.moves) && found.length <= most,
                    "{text} on {size} in {metric}: {}",
                    found.length
                );
            }
        }
    }
}

#[test]
fn a_goal_that_is_near_a_scrambled_cube_takes_few_moves() {
    let start = random("24x24x24", 0);
    for text in ["3R 7U' 2F2", "[2R, 5U]", "[3R, U 5L' U']"] {
        let moves = Algorithm::parse(start.puzzle(), text, None).unwrap().expanded().unwrap();
        let end = start.after(&moves);
        let found = solution(&start, |request| {
            (request.metric, request.goal) = (Metric::Qstm, Goal::Pattern(end.clone().into()))
        });
        assert!(start.after(&found.moves) == end && found.length <= 14, "{text}: {}", found.length);
    }
}

#[test]
fn a_goal_costs_no_more_layer_turns_than_solving() {
    for name in ["6x6x6", "9x9x9"] {
        let (mut solving, mut reaching) = (0, 0);
        for index in 0..3 {
            let (start, end) = (random(name, index), random(name, 10 + index));
            solving += solution(&start, |request| request.metric = Metric::Qstm).length;
            let found = solution(&start, |request| {
                (request.metric, request.goal) = (Metric::Qstm, Goal::Pattern(end.clone().into()))
            });
            assert_eq!(start.after(&found.moves), end);
            reaching += found.length;
        }
        assert!(reaching < solving * 11 / 10, "{name}: {reaching} and {solving}");
    }
}

#[test]
fn first_answers_grow_without_a_step_where_one_algorithm_hands_over_to_another() {
    for &metric in Metric::ALL {
        for size in [20, 40, 88] {
            let [smaller, bigger] = [size, size + 1].map(|size| {
                let start = Puzzle::cube(size).unwrap().random_state(16, 0).unwrap();
                solution(&start, |request| request.metric = metric).length as f64 / (size * size) as f64
            });
            assert!((0.95..1.2).contains(&(bigger / smaller)), "{size} in {metric}: {smaller} and {bigger} times N²");
        }
    }
}

#[test]
fn a_simple_goal_costs_only_its_own_moves_more_than_solving() {
    for size in [5, 10] {
        let start = Puzzle::cube(size).unwrap().random_state(16, 0).unwrap();
        let end = after(size, "2R2 2U2 2F2");
        let reaching = solution(&start, |request| request.goal = Goal::Pattern(end.clone().into()));
        assert_eq!(start.after(&reaching.moves), end);
        assert!(reaching.length <= solution(&start, |_| ()).length + 6, "size {size}: {}", reaching.length);
    }
}

#[test]
fn a_goal_that_is_near_takes_few_half_turns_where_reduction_would_serve_a_far_one() {
    let start = random("7x7x7", 0);
    let moves = Algorithm::parse(start.puzzle(), "[2R, 3U] [3F, 2L]", None).unwrap().expanded().unwrap();
    let found = solution(&start, |request| request.goal = Goal::Pattern(start.after(&moves).into()));
    assert!(start.after(&found.moves) == start.after(&moves) && found.length <= 100, "{}", found.length);
}
