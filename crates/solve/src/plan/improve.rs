//! Spends a request's time, or its limit on length, on solvers that do better with more work.
//!
//! They take turns in rounds, each three times as long as the last. One that falls too far behind drops out, and the
//! last round before a deadline is the leader's alone. Without a deadline, work is counted and not timed, so the answer
//! is the same on any machine and any number of threads.

use super::LONG_LOOK;
use super::run::Run;
use crate::context::{Context, GRACE};
use crate::control::Progress;
use crate::error::{Error, Result};
use crate::parallel::{Ending, Workers, flat_map_in_order};
use crate::platform::Instant;
use crate::search::budget::Budget;
use crate::search::exhaustive::Exhaustive;
use crate::solver_list::{Attempt, Improver};
use std::ops::ControlFlow;
use twistlab_puzzle::Move;

/// In seconds.
const FIRST_ROUND: f64 = 0.1;
const GROWTH: f64 = 3.0;
/// The last round takes all that is left, if that is less than so many rounds beyond it.
const LAST_ROUND: f64 = 6.0;
/// The same for a contender that is alone, whose earlier rounds decide nothing.
const LAST_ROUND_ALONE: f64 = 24.0;
/// It leaves this share of the time for the replay, and for work that takes longer than was planned.
const MARGIN: f64 = 0.03;
/// A contender drops out if its answers are so many times as long as another's, or as the best, with a few moves more
/// for luck.
const FAR_BEHIND: f64 = 1.3;
const FAR_ABOVE: f64 = 4.0;
const LUCK: f64 = 6.0;
/// Less time than this is not worth a round.
const SHORTEST_ROUND: f64 = 0.005;
/// Without a deadline, a round has at least so many attempts, whatever the threads.
const COUNTED_ATTEMPTS: usize = 2;
/// The shares of a round for polishing the best answer, and for exhaustive search.
const POLISHING_SHARE: f64 = 0.03;
const SEARCH_SHARE: f64 = 0.25;
const POSITIONS_A_SECOND: f64 = 3e7;
/// A quick answer is seldom more than this many times as long as a shortest one that exhaustive search can find.
const MAX_OVERRATING: usize = 7;

struct Contender<'a> {
    improver: &'a dyn Improver,
    /// It sits out the rounds that are shorter.
    least_seconds: f64,
    /// The seconds that a second of its counted work has taken.
    pace: f64,
    /// The least length that it had found after each round.
    lengths: Vec<usize>,
}

enum News {
    Found { contender: usize, moves: Vec<Move> },
    Ended { contender: usize, budget: Budget },
    Failed(Error),
}

impl Contender<'_> {
    /// Whether it may still get down to this length, going by how it has gained of late.
    fn may_reach(&self, length: usize) -> bool {
        let [.., earlier, _, last] = self.lengths[..] else { return true };
        last != usize::MAX && last.saturating_sub((earlier - last).saturating_mul(2)) <= length + length / 8 + 2
    }

    /// The least length that it has found. One that has had no turn yet is taken to be in the lead.
    fn standing(&self) -> usize {
        self.lengths.last().copied().unwrap_or(0)
    }
}

/// Drops those that are far behind another or behind the `best` answer, or unlikely to get down to `length`.
fn drop_the_hopeless(contenders: &mut Vec<Contender<'_>>, best: usize, length: usize) {
    let lead = contenders.iter().filter_map(|contender| contender.lengths.last().copied()).min().unwrap_or(0);
    let is_far_behind = |contender: &Contender<'_>| {
        contender.standing() as f64 > (FAR_BEHIND * lead as f64).min(FAR_ABOVE * best as f64) + LUCK
    };
    contenders.retain(|contender| !is_far_behind(contender) && contender.may_reach(length));
}

impl<'a> Run<'a> {
    /// Returns whether that settled the request. If not, only exhaustive search can do better.
    pub(super) fn improve(&mut self, mut search: Option<&mut dyn Exhaustive>, context: &Context<'_>) -> Result<bool> {
        let contender = |improver: &'a dyn Improver| Contender {
            improver,
            least_seconds: improver.least_seconds(self.prepared()),
            pace: 1.0,
            lengths: Vec::new(),
        };
        let (mut polishers, mut contenders): (Vec<_>, Vec<_>) =
            self.choice.improvers(context)?.into_iter().map(contender).partition(|it| it.improver.polishes());
        let mut seconds = FIRST_ROUND;
        for round in 0.. {
            self.report(context);
            let Some(best) = self.best_length().filter(|_| !self.is_good_enough()) else { break };
            let limit = self.request.max_length.filter(|_| context.deadline.is_none());
            drop_the_hopeless(&mut contenders, best, limit.unwrap_or(best));
            if let Some(left) = seconds_left(context) {
                contenders.retain(|contender| contender.least_seconds <= left);
                // What the last round has left is of no use to anything.
                if left < SHORTEST_ROUND || contenders.is_empty() && round > 0 && left < seconds / GROWTH {
                    return Err(Error::Stopped);
                }
            }
            let Some(least_seconds) = contenders.iter().map(|it| it.least_seconds).reduce(f64::min) else {
                return Ok(false);
            };
            seconds = seconds.max(least_seconds);
            if let Some(search) = search.as_deref_mut()
                && self.search_if_it_may_help(search, seconds, context)?
            {
                break;
            }

            // Those that take part come first.
            contenders.sort_by_key(|contender| contender.least_seconds > seconds);
            let mut entrants = contenders.partition_point(|contender| contender.least_seconds <= seconds);
            let mut attempts = entrants.max(COUNTED_ATTEMPTS);
            if let Some(left) = seconds_left(context) {
                let waves = |entrants: usize| entrants.div_ceil(context.threads);
                let last_round = if contenders.len() == 1 { LAST_ROUND_ALONE } else { LAST_ROUND };
                if left < seconds * (waves(entrants) as f64 + last_round) {
                    contenders.sort_by_key(Contender::standing);
                    entrants = 1;
                    let polishing = if polishers.is_empty() { 0.0 } else { POLISHING_SHARE };
                    seconds = left * (1.0 - MARGIN - polishing);
                }
                attempts = waves(entrants) * context.threads;
            }
            seconds = seconds.max(self.run_round(&mut contenders[..entrants], attempts, round, seconds, context)?);
            if !self.is_good_enough() {
                let attempts = polishers.len();
                self.run_round(&mut polishers, attempts, round, POLISHING_SHARE * seconds, context)?;
            }
            seconds *= GROWTH;
        }
        Ok(true)
    }

    /// Says why a request ends before its time is up, or above its limit.
    pub(super) fn note_that_time_cannot_help(&self, context: &Context<'_>) {
        let best = self.best_length().map_or(String::new(), |best| format!(" below {best} {}", self.request.metric));
        context.control.report(Progress::Note(&format!(
            "stopped early: no method here is likely to get{best} within these limits"
        )));
    }

    /// Exhaustive search has a turn, unless it has no chance. Returns whether it settled the request.
    fn search_if_it_may_help(
        &mut self,
        search: &mut dyn Exhaustive,
        seconds: f64,
        context: &Context<'_>,
    ) -> Result<bool> {
        let wanted =
            self.best_length().unwrap_or(0).saturating_sub(1).min(self.request.max_length.unwrap_or(usize::MAX));
        // The other half of the memory is the attempts'.
        let context = &Context { memory: context.memory / 2, ..*context };
        let all_positions = seconds_left(context).map(|left| left * POSITIONS_A_SECOND);
        let to_the_end = all_positions.map_or(LONG_LOOK, |positions| positions / 2.0);
        search.allow(to_the_end);
        if search.is_cheap(wanted) {
            return self.look(search, to_the_end, context);
        }
        if all_positions.is_some() && !search.is_cheap(wanted / MAX_OVERRATING) {
            return Ok(false);
        }
        self.look(search, SEARCH_SHARE * seconds * POSITIONS_A_SECOND, context)
    }

    /// Gives the contenders so many attempts in turn. Returns the most seconds that one took.
    fn run_round(
        &mut self,
        contenders: &mut [Contender<'_>],
        attempts: usize,
        round: u64,
        seconds: f64,
        context: &Context<'_>,
    ) -> Result<f64> {
        let prepared = self.prepared();
        let best = self.best.as_ref().map(|best| best.moves.clone()).unwrap_or_default();
        let entrants: Vec<_> = contenders.iter().map(|contender| (contender.improver, contender.pace)).collect();
        // There is an answer already, so no table is worth waiting for beyond the deadline.
        let control = context.control.for_part().cancelled_at(context.deadline.map(|deadline| deadline + GRACE));
        let own_context = &Context { control: &control, threads: 1, ..*context };
        let threads = context.threads.min(attempts).max(1);
        // Half of the memory is left for tables.
        let side_by_side = if context.deadline.is_some() { threads } else { attempts.max(1) };
        let bytes = usize::try_from(context.memory / 2).unwrap_or(usize::MAX) / side_by_side;

        let mut lengths: Vec<usize> =
            contenders.iter().map(|it| it.lengths.last().copied().unwrap_or(usize::MAX)).collect();
        let mut longest_attempt: f64 = 0.0;
        let mut result = Ok(());
        let mut take = |news: News| {
            match news {
                News::Found { contender, moves } => match self.length_after_considering(moves) {
                    Ok(length) => lengths[contender] = lengths[contender].min(length),
                    Err(error) => result = Err(error),
                },
                News::Ended { contender, budget } => {
                    contenders[contender].pace = budget.pace();
                    longest_attempt = longest_attempt.max(budget.used());
                }
                News::Failed(error) => result = Err(error),
            }
            self.report(context);
            if result.is_ok() && !self.is_good_enough() {
                return ControlFlow::Continue(());
            }
            control.cancel();
            ControlFlow::Break(())
        };
        let ending = flat_map_in_order(
            0..attempts,
            Workers::new(threads),
            |(), number, outbox| {
                let contender = number % entrants.len();
                let (improver, pace) = entrants[contender];
                let mut budget = match seconds_left(context) {
                    Some(left) => Budget::timed(seconds.min(left), pace),
                    None => Budget::counted(seconds),
                };
                let found = &mut |moves| outbox.send(News::Found { contender, moves });
                let attempt =
                    Attempt { best: &best, budget: &mut budget, bytes, seed: round << 32 | number as u64, found };
                match improver.improve(prepared, attempt, own_context) {
                    Ok(()) => outbox.send(News::Ended { contender, budget: budget.ended() }),
                    Err(Error::Stopped) => return ControlFlow::Break(()),
                    Err(error) => outbox.send(News::Failed(error)),
                }
                ControlFlow::Continue(())
            },
            &mut take,
        );
        if let Ending::GivenUp(waiting) = ending {
            let _ = waiting.into_iter().try_for_each(&mut take);
            result?;
            return if self.is_good_enough() { Ok(0.0) } else { Err(Error::Stopped) };
        }
        result?;
        contenders.iter_mut().zip(lengths).for_each(|(contender, length)| contender.lengths.push(length));
        Ok(longest_attempt)
    }
}

fn seconds_left(context: &Context<'_>) -> Option<f64> {
    context.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()).as_secs_f64())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver_list::SOLVERS;

    /// The lengths of those that stay.
    fn staying(all: &[&[usize]], best: usize, length: usize) -> Vec<Vec<usize>> {
        let improver = SOLVERS.improvers[0];
        let contender =
            |lengths: &&[usize]| Contender { improver, least_seconds: 0.0, pace: 1.0, lengths: lengths.to_vec() };
        let mut contenders = all.iter().map(contender).collect();
        drop_the_hopeless(&mut contenders, best, length);
        contenders.into_iter().map(|contender| contender.lengths).collect()
    }

    #[test]
    fn one_that_is_far_behind_drops_out_but_not_one_that_has_had_no_turn() {
        assert_eq!(staying(&[&[100], &[120], &[150], &[]], 100, 100), [vec![100], vec![120], vec![]]);
        assert!(staying(&[&[2_000]], 96, 96).is_empty());
    }

    #[test]
    fn a_limit_is_given_up_once_the_gains_are_too_small_for_it() {
        assert_eq!(staying(&[&[500, 450, 420]], 420, 300).len(), 1);
        assert!(staying(&[&[440, 430, 420]], 420, 300).is_empty());
        assert_eq!(staying(&[&[420, 420, 420]], 420, 420).len(), 1);
    }
}
