//! Holds single answers, limits and refusals to the distance that breadth-first search finds.

use crate::case::Case;
use crate::lists;
use crate::search::{self, Distance};
use std::time::Duration;
use twistlab_puzzle::internal::{Rng, group};
use twistlab_puzzle::{Algorithm, Metric};
use twistlab_solve::{Control, Error, Method, Outcome, Request, Solution, Solver};

/// Words by which a refusal says that no turns at all would do.
const IMPOSSIBLE: [&str; 4] = ["cannot be solved", "no moves lead", "no moves have", "no possible"];

pub fn check(solver: &Solver, rng: &mut Rng) -> &'static str {
    let case = Case::random(rng);
    let asker = Asker { solver, case: &case };
    match search::distance(&case.stickers, &case.steps, |stickers| case.is_met(stickers)) {
        Distance::Exactly(distance) if asker.is_searchable(distance) => {
            asker.holds_distance(distance);
            lists::check(&asker, distance, rng);
            "at a known distance"
        }
        Distance::Exactly(distance) => {
            asker.holds_lower_bound(distance, true);
            "at a distance too great to prove"
        }
        Distance::AtLeast(bound) => {
            asker.holds_lower_bound(bound, case.known_length.is_some());
            if let Some(known) = case.known_length.filter(|&known| asker.is_searchable(known)) {
                let distance = asker.ask(|request| request.optimal = true).solutions[0].length;
                assert!((bound..=known).contains(&distance), "{distance} is not from {bound} to {known}: {case}");
                asker.holds_distance(distance);
            }
            "beyond the search"
        }
        Distance::Unreachable => {
            asker.is_refused();
            "out of reach"
        }
    }
}

pub struct Asker<'a> {
    solver: &'a Solver,
    pub case: &'a Case,
}

impl Asker<'_> {
    /// Whether an exhaustive search to this length is sure to be quick.
    pub fn is_searchable(&self, length: usize) -> bool {
        let mut sequences = vec![1.0];
        for length in 1..=length {
            let ending_in = |step: &search::Step| length.checked_sub(step.cost).map_or(0.0, |rest| sequences[rest]);
            sequences.push(self.case.steps.iter().map(ending_in).sum());
        }
        sequences.iter().sum::<f64>() < if self.case.is_partial() { 3e6 } else { 1e9 }
    }

    /// Every solution is replayed here again.
    fn try_to_ask(&self, change: impl FnOnce(&mut Request)) -> Result<Outcome, Error> {
        let mut request = self.case.request.clone();
        change(&mut request);
        let outcome = self.solver.solve(&self.case.start, &request, &Control::default())?;
        assert!(!outcome.stopped, "{}", self.case);
        for solution in &outcome.solutions {
            self.replay(solution);
            assert!(request.max_length.is_none_or(|limit| solution.length <= limit), "{solution:?}: {}", self.case);
        }
        Ok(outcome)
    }

    pub fn ask(&self, change: impl FnOnce(&mut Request)) -> Outcome {
        self.try_to_ask(change).unwrap_or_else(|error| panic!("{error}: {}", self.case))
    }

    /// As a user would: from its text.
    fn replay(&self, solution: &Solution) {
        let (case, puzzle) = (self.case, self.case.start.puzzle());
        let text = case.notation.write(puzzle, &solution.moves);
        let read =
            Algorithm::parse(puzzle, &text, Some(case.notation)).unwrap_or_else(|error| panic!("{error}: {case}"));
        assert!(case.is_goal(&read.permutation().apply(&case.stickers)), "`{text}` misses the goal: {case}");
        assert_eq!(case.request.metric.length(puzzle, &solution.moves), solution.length, "`{text}`: {case}");
        let turns = solution.moves.iter().rposition(|&turn| !puzzle.is_rotation(turn)).map_or(0, |last| last + 1);
        assert!(turns == solution.moves.len() || case.free_rotations.len() > 1, "`{text}` rotates: {case}");
        // A cube's metrics count every block, so that its quick answers may turn any.
        let is_any_allowed = case.request.moves.is_none() && puzzle.cube_size().is_some();
        for &turn in &solution.moves[..turns] {
            let is_allowed = case.steps.iter().any(|step| step.turn == turn);
            assert!(is_allowed || is_any_allowed && !puzzle.is_rotation(turn), "`{text}` has {turn:?}: {case}");
        }
    }

    fn holds_distance(&self, distance: usize) {
        let case = self.case;
        let in_time = self.ask(|request| request.time = Some(Duration::from_secs(20)));
        let is_shortest = |found: &Solution| found.optimal && found.length == distance;
        assert!(in_time.solutions.iter().any(is_shortest), "{in_time:?} with time, at distance {distance}: {case}");
        for (method, optimal) in [(Method::Auto, false), (Method::Auto, true), (Method::Search, false)] {
            let limited = |limit| {
                self.ask(|request| (request.method, request.optimal, request.max_length) = (method, optimal, limit))
            };
            let how = format!("by {method:?}, optimal {optimal}, at distance {distance}");
            for outcome in [limited(None), limited(Some(distance))] {
                let [found] = &outcome.solutions[..] else { panic!("{outcome:?} {how}: {case}") };
                assert!(outcome.lower_bound.max(found.lower_bound) <= distance, "{found:?} {how}: {case}");
                assert!(
                    found.length == distance || found.length > distance && !found.optimal,
                    "{found:?} {how}: {case}"
                );
                assert!(found.optimal || method == Method::Auto && !optimal, "{found:?} {how}: {case}");
            }
            if let Some(limit) = distance.checked_sub(1) {
                let outcome = limited(Some(limit));
                assert_eq!((outcome.solutions.len(), outcome.lower_bound), (0, distance), "{how}: {case}");
            }
        }
    }

    fn holds_lower_bound(&self, bound: usize, is_reachable: bool) {
        let limit = (0..bound).rev().find(|&limit| self.is_searchable(limit)).unwrap();
        match self.try_to_ask(|request| (request.optimal, request.max_length) = (true, Some(limit))) {
            Ok(outcome) => assert_eq!((outcome.solutions.len(), outcome.lower_bound), (0, limit + 1), "{}", self.case),
            Err(Error::Input(error)) if !is_reachable => self.holds_refusal(error.message()),
            Err(error) => panic!("{error}: {}", self.case),
        }
    }

    fn is_refused(&self) {
        // The limit ends the search if it is not refused.
        match self.try_to_ask(|request| (request.optimal, request.max_length) = (true, Some(1))) {
            Err(Error::Input(error)) => self.holds_refusal(error.message()),
            other => panic!("{other:?} for a goal out of reach: {}", self.case),
        }
    }

    /// If it says that the goal is impossible, then no layers and no rotations may lead there.
    fn holds_refusal(&self, message: &str) {
        let (case, puzzle) = (self.case, self.case.start.puzzle());
        if IMPOSSIBLE.iter().any(|words| message.contains(words)) {
            let steps = search::steps(puzzle, Metric::Stm, &group::every_layer(puzzle));
            let distance = search::distance(&case.stickers, &steps, |stickers| case.is_goal(stickers));
            assert!(!matches!(distance, Distance::Exactly(_)), "{message}, but it is {distance:?} away: {case}");
        } else {
            assert!(message.contains("outside the group") || message.contains("held another way"), "{message}: {case}");
        }
    }
}
