//! Shortest solutions of the 3×3×3 in every metric, by IDA* (Korf, 1997).

mod prefixes;
mod search;
mod tables;

use crate::context::Context;
use crate::cube3::turns::Turns;
use crate::error::Result;
use crate::exhaustive::Exhaustive;
use crate::ordered::{self, Sink};
use crate::problem::Problem;
use prefixes::Prefix;
use search::{Rules, Scratch, Search, Work};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
pub use tables::Tier;
use tables::{Big, Small};
use twistlab_puzzle::cubies::{FIRST_CORNER, PIECE};
use twistlab_puzzle::{Cubies, Metric, Permutation, with_best_vector};

/// Each length takes about this many times the look-ups of the one before.
const GROWTH: u64 = 13;
/// Look-ups in the small table that take as long as loading a big one, and as building it.
const WORTH_LOADING: u64 = 50_000_000;
const WORTH_BUILDING: u64 = 4_000_000_000;
/// With less time than this, a build would only eat it up.
const TIME_FOR_A_BUILD: Duration = Duration::from_secs(90);
/// From this many look-ups on, a length is split into a task for each way to make the first moves.
const WORTH_SPLITTING: u64 = 500_000;

pub struct Optimal<'a> {
    problem: &'a Problem,
    cubies: Cubies,
    rules: Arc<Rules>,
    /// The first moves of each task, with how many nodes survived below them at the length before.
    tasks: Vec<(Prefix, AtomicU64)>,
    /// Whether any one solution of the least length will do.
    is_pruned: bool,
    expected_lookups: u64,
}

impl<'a> Optimal<'a> {
    /// `wants_one` allows it to skip solutions that differ from another only by a symmetry of the position, or in which
    /// layers of an axis turn.
    pub fn new(problem: &'a Problem, cubies: Cubies, wants_one: bool, context: &Context<'_>) -> Result<Self> {
        let is_pruned = wants_one && problem.ignores_hold();
        let rules = context.shared(&format!("optimal-rules-{}-{is_pruned}", problem.metric), || {
            let mut turns = Turns::new(problem.metric);
            if is_pruned {
                turns.drop_equivalent_pairs();
            }
            Ok(Rules::new(turns))
        })?;
        Ok(Self {
            problem,
            cubies,
            rules,
            tasks: vec![(Prefix::EMPTY, AtomicU64::new(0))],
            is_pruned,
            expected_lookups: 0,
        })
    }

    /// In quarter turns, each face turn changes the parity of the corners, and each slice turn that of the centres.
    fn has_wrong_parity(&self, length: usize) -> bool {
        let corners =
            Permutation(self.cubies.0[FIRST_CORNER..][..8].iter().map(|byte| u32::from(byte & PIECE)).collect());
        let slices_are_odd = match (self.problem.metric, &self.problem.target) {
            (Metric::Qtm, _) => false,
            (Metric::Qstm, Some(target)) if !self.problem.may_rotate => {
                let centre = |labels: &[u16], face: usize| labels[9 * face + 4];
                let source = |face| (0..6).position(|from| centre(&self.problem.labels, from) == centre(target, face));
                Permutation((0..6).map(|face| source(face).unwrap_or(face) as u32).collect()).is_odd()
            }
            _ => return false,
        };
        (corners.is_odd() != slices_are_odd) != (length % 2 == 1)
    }

    /// The big table, once the work that this solver has done and has ahead pays for it.
    fn big_table(&self, spent: u64, context: &Context<'_>) -> Result<Option<Arc<Big>>> {
        let (metric, work) = (self.problem.metric, spent.saturating_add(self.expected_lookups));
        let fitting = || [Tier::Large, Tier::Medium].into_iter().filter(|tier| tier.memory() <= context.memory);
        let has_time = context.deadline.is_none_or(|deadline| deadline > Instant::now() + TIME_FOR_A_BUILD);
        let is_at_hand = |tier: &Tier| {
            context.tables.is_shared(&tier.name(metric))
                || work >= WORTH_LOADING && context.tables.is_cached(&tier.name(metric))
        };
        let tier =
            fitting().find(is_at_hand).or_else(|| fitting().next().filter(|_| work >= WORTH_BUILDING && has_time));
        tier.map(|tier| Big::get(tier, metric, context)).transpose()
    }

    fn split(&mut self) {
        let turns = &self.rules.turns;
        let fewer = self.is_pruned.then(|| prefixes::up_to_symmetry(turns, &self.cubies)).flatten();
        let prefixes = fewer.unwrap_or_else(|| prefixes::all(turns));
        self.tasks = prefixes.into_iter().map(|prefix| (prefix, AtomicU64::new(0))).collect();
    }
}

impl Exhaustive for Optimal<'_> {
    fn at_length(&mut self, length: usize, context: &Context<'_>, sink: Sink<'_>) -> Result<()> {
        if self.has_wrong_parity(length) {
            self.expected_lookups *= 4;
            return Ok(());
        }
        let small = Small::get(self.problem.metric, &context.unhurried())?;
        let spent = lookups(self.problem.metric, context)?;
        let big = self.big_table(spent.load(Ordering::Relaxed), context)?;
        if self.tasks.len() == 1 && self.expected_lookups >= WORTH_SPLITTING && length > prefixes::COSTLIEST {
            self.split();
        }
        // Where more nodes survived at the length before, a solution is likelier (as Sebastiano Tronto found).
        let promise = |(prefix, survivors): &(Prefix, AtomicU64)| {
            let ways_on = self.rules.turns.follows[usize::from(prefix.last)].count_ones();
            std::cmp::Reverse(survivors.load(Ordering::Relaxed) * 64 / u64::from(ways_on))
        };
        self.tasks.sort_by_cached_key(promise);

        let lookups = AtomicU64::new(0);
        let result = ordered::run(self.tasks.len(), context, sink, |scratch: &mut Scratch, task| {
            let (prefix, survivors) = &self.tasks[task.number];
            let Some(start) = self.rules.start(&self.cubies, prefix, length as u8) else { return task.go_on() };
            let report = |turns: Option<Vec<u8>>| {
                let moves = turns.map(|turns| self.rules.turns.spell(turns));
                match moves.filter(|moves| self.problem.ignores_hold() || self.problem.is_reached_by(moves)) {
                    Some(moves) => task.found(moves),
                    None => task.go_on(),
                }
            };
            let mut work = Work::default();
            let flow = with_best_vector!(|vector| {
                Search { vector, rules: &self.rules, small: &small, big: big.as_deref() }
                    .run(start, scratch, &mut work, &report)
            });
            survivors.store(work.survivors, Ordering::Relaxed);
            lookups.fetch_add(work.lookups, Ordering::Relaxed);
            flow
        });
        let lookups = lookups.into_inner();
        spent.fetch_add(lookups, Ordering::Relaxed);
        self.expected_lookups = lookups * GROWTH;
        result
    }

    fn is_cheap(&self, _: usize) -> bool {
        self.expected_lookups < WORTH_LOADING / 10
    }

    fn longest(&self) -> usize {
        search::LONGEST
    }
}

/// The look-ups that this solver's searches in `metric` have made.
pub fn lookups(metric: Metric, context: &Context<'_>) -> Result<Arc<AtomicU64>> {
    context.shared(&format!("optimal-work-{metric}"), || Ok(AtomicU64::new(0)))
}

/// The time that `count` random reads of the large tier take.
pub fn time_random_reads(count: u64, context: &Context<'_>) -> Result<Duration> {
    let big = Big::get(Tier::Large, Metric::Htm, context)?;
    let started = Instant::now();
    std::hint::black_box(with_best_vector!(|vector| big.read_at_random(vector, count)));
    Ok(started.elapsed())
}

/// Builds every table that a search in `metric` may use.
pub fn build_tables(metric: Metric, context: &Context<'_>) -> Result<()> {
    match Tier::within(context.memory) {
        None => Ok(()),
        Some(Tier::Small) => Small::get(metric, context).map(drop),
        Some(big) => Small::get(metric, context).and_then(|_| Big::get(big, metric, context)).map(drop),
    }
}
