//! Shortest solutions on any puzzle, with any moves and any goal, by meeting in the middle.
//!
//! Filter number `d` holds every position that a sequence of length `d` leads to from the goal. A search from the start
//! follows a sequence only while the filter for what is left lets it through. Filters are added as they pay, and a
//! false hit only costs time, since every path that gets to the end is replayed.

mod filter;
mod pieces;
mod walk;

use crate::context::Context;
use crate::error::Result;
use crate::exhaustive::Exhaustive;
use crate::ordered::{self, Sink};
use crate::problem::Problem;
use crate::steps::{Steps, hash_of};
use filter::{BEST_BITS, FEWEST_BITS, Filter};
use pieces::{Layout, Rows};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use twistlab_puzzle::group::{self, Label, WILD};
use twistlab_puzzle::with_best_vector;
use walk::{Purpose, Report, Walk};

/// A goal that can be met in more ways than this is not searched for.
const MOST_TARGETS: usize = 200_000;
/// With up to this many, those that no moves reach are weeded out.
const MOST_WEEDED: usize = 2000;
/// Filling in a position takes about as long as this many probes.
const FILL_COST: f64 = 1.5;
/// From this many positions on, a walk is shared between threads, in at least this many tasks.
const WORTH_SPLITTING: f64 = 100_000.0;
const TASKS: usize = 200;

/// The goal and what is known of its surroundings. A batch shares one.
struct Surroundings {
    layout: Arc<Layout>,
    rows: Rows,
    targets: Vec<Vec<u32>>,
    filters: RwLock<Vec<Filter>>,
    /// Probes that searches have made since the last filter was added.
    spent: AtomicU64,
}

pub struct General<'a> {
    problem: &'a Problem,
    steps: Arc<Steps>,
    goal: Arc<Surroundings>,
    start: Vec<u32>,
    /// The positions that [`Exhaustive::is_cheap`] allows.
    allowance: f64,
}

impl<'a> General<'a> {
    /// There is none if the goal can be met in too many ways. `allowance` counts positions of 20 pieces.
    pub fn new(problem: &'a Problem, allowance: f64, context: &Context<'_>) -> Result<Option<Self>> {
        let steps = Steps::get(problem, context)?;
        let layout = context.shared(&format!("layout-{}", steps.key), || Ok(Layout::new(problem.puzzle(), &steps)))?;
        let masked = problem.target.as_ref().filter(|target| target.contains(&WILD));
        // A mask that needs a rotation names centres, which as a rule leaves one way of holding it within reach.
        let held = masked.filter(|_| problem.may_rotate).map(|_| only_reachable_target(problem, &steps));
        let Some(masked) = held.as_ref().map_or(Some(masked), |held| held.as_ref().map(Some)) else { return Ok(None) };
        let (labels, target) = masked.map(|target| layout.projected(&problem.labels, target)).unzip();
        let projected = labels.map(|labels| Problem { labels, target, may_rotate: false, ..problem.clone() });
        let compared = projected.as_ref().unwrap_or(problem);

        // Only the last goal is kept, since its filters may take all the memory.
        type Last = Mutex<(u64, Option<Arc<Surroundings>>)>;
        let last: Arc<Last> = context.shared("surroundings", || Ok(Last::default()))?;
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        let key = hash_of((steps.key, &compared.target, layout.inventory(&compared.labels)));
        if last.0 != key {
            last.1 = None;
            *last = (key, Surroundings::new(compared, &steps, layout).map(Arc::new));
        }
        let Some(goal) = last.1.clone() else { return Ok(None) };
        let Some(start) = goal.rows.of(&goal.layout, &compared.labels) else { return Ok(None) };
        Ok(Some(Self { problem, allowance: allowance * 20.0 / start.len().max(20) as f64, steps, goal, start }))
    }

    /// Adds filters for as long as each saves more than it costs.
    fn add_filters(&self, length: usize, counts: &[f64], context: &Context<'_>) -> Result<()> {
        let mut filters = self.goal.filters.write().unwrap_or_else(PoisonError::into_inner);
        while filters.len() <= length {
            let (depth, targets) = (filters.len(), &self.goal.targets);
            let entries = counts[depth] * targets.len() as f64;
            let ahead = counts[(length + 1 - depth).min(length)] + self.goal.spent.load(Ordering::Relaxed) as f64;
            let room =
                context.memory as f64 - filters.iter().map(|filter| size_of_val(filter.words()) as f64).sum::<f64>();
            if depth > 0 && (entries * FILL_COST > ahead || entries * FEWEST_BITS / 8.0 > room) {
                break;
            }
            // The next filter can use the room better than a sharper one now.
            let next_entries = entries * counts[depth] / counts[depth.max(1) - 1].max(1.0);
            let is_last = (entries * BEST_BITS + next_entries * FEWEST_BITS) / 8.0 > room;
            let mut filter =
                Filter::new((entries * BEST_BITS / 8.0).min(if is_last { room } else { room / 2.0 }) as usize);
            let words = filter.words_to_fill();
            let prefixes = self.prefixes(depth, if targets.len() < TASKS { entries } else { 0.0 });
            ordered::run(
                targets.len() * prefixes.len(),
                &context.for_work(entries),
                &mut |_| ControlFlow::Continue(()),
                |(), task| {
                    let (target, prefix) =
                        (&targets[task.number / prefixes.len()], &prefixes[task.number % prefixes.len()]);
                    self.walk(target, prefix, depth, Purpose::Fill(words), &|_| task.go_on())
                },
            )?;
            filters.push(filter);
            self.goal.spent.store(0, Ordering::Relaxed);
        }
        Ok(())
    }

    /// The beginnings that the sequences of `length` are shared out by.
    fn prefixes(&self, length: usize, positions: f64) -> Vec<Vec<u16>> {
        let mut prefixes = vec![(Vec::new(), 0)];
        while positions >= WORTH_SPLITTING
            && prefixes.len() < TASKS
            && (prefixes[0].0.len() + 1) * self.steps.dearest < length
        {
            let longer = |(prefix, state): &(Vec<u16>, u16)| -> Vec<_> {
                self.steps.next[usize::from(*state)]
                    .iter()
                    .map(|&(step, state)| ([&prefix[..], &[step]].concat(), state))
                    .collect()
            };
            prefixes = prefixes.iter().flat_map(longer).collect();
        }
        prefixes.into_iter().map(|(prefix, _)| prefix).collect()
    }

    fn walk(
        &self,
        start: &[u32],
        prefix: &[u16],
        length: usize,
        purpose: Purpose<'_>,
        report: Report<'_>,
    ) -> ControlFlow<()> {
        with_best_vector!(
            |vector| Walk::new(vector, &self.steps, &self.goal.rows, start, purpose, report).run(prefix, length)
        )
    }
}

impl Context<'_> {
    /// Little work is not worth starting threads for.
    fn for_work(&self, positions: f64) -> Self {
        Self { threads: if positions < WORTH_SPLITTING { 1 } else { self.threads }, ..*self }
    }
}

impl Exhaustive for General<'_> {
    fn at_length(&mut self, length: usize, context: &Context<'_>, sink: Sink<'_>) -> Result<()> {
        let counts = self.steps.counts(length);
        self.add_filters(length, &counts, context)?;
        let filters = self.goal.filters.read().unwrap_or_else(PoisonError::into_inner);
        let probes = counts[length.saturating_sub(filters.len() - 1)];
        self.goal.spent.fetch_add(probes as u64, Ordering::Relaxed);
        let prefixes = self.prefixes(length, probes);
        ordered::run(prefixes.len(), &context.for_work(probes), sink, |(), task| {
            let report = |path: Option<&[u16]>| {
                let moves = path.map(|path| self.steps.spell(self.problem.puzzle(), path));
                match moves.filter(|moves| self.problem.is_met_by(moves)) {
                    Some(moves) => task.found(moves),
                    None => task.go_on(),
                }
            };
            self.walk(&self.start, &prefixes[task.number], length, Purpose::Search(&filters), &report)
        })
    }

    fn is_cheap(&self, length: usize) -> bool {
        let counts = self.steps.counts(length);
        // With nothing to compare, no filter cuts anything.
        let depths = 0..=if self.start.is_empty() { 0 } else { length };
        depths.into_iter().any(|depth| {
            counts[depth] * self.goal.targets.len() as f64 * FILL_COST + counts[length - depth] <= self.allowance
        })
    }

    fn longest(&self) -> usize {
        self.steps.longest()
    }
}

fn only_reachable_target(problem: &Problem, steps: &Steps) -> Option<Vec<Label>> {
    let chain = group::generated(problem.puzzle(), &steps.permutations(), problem.target.as_ref()?);
    let mut reachable = Vec::new();
    let _ = problem.for_each_target(|target| {
        reachable.extend((!matches!(chain.find(&problem.labels, target), Ok(None))).then(|| target.to_vec()));
        ControlFlow::Continue(())
    });
    reachable.sort_unstable();
    reachable.dedup();
    <[_; 1]>::try_from(reachable).ok().map(|[only]| only)
}

impl Surroundings {
    fn new(problem: &Problem, steps: &Steps, layout: Arc<Layout>) -> Option<Self> {
        let mut targets: Vec<Vec<Label>> = Vec::new();
        let flow = problem.for_each_target_within(&layout.orbits, |target| {
            targets.push(target.to_vec());
            if targets.len() > MOST_TARGETS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        flow.continue_value()?;
        targets.sort_unstable();
        targets.dedup();
        if (2..=MOST_WEEDED).contains(&targets.len()) {
            let chain = group::generated(problem.puzzle(), &steps.permutations(), &targets[0]);
            targets.retain(|target| !matches!(chain.find(&problem.labels, target), Ok(None)));
        }
        let mut rows = Rows::default();
        rows.learn(&layout, steps, &problem.labels);
        // A target with a piece that the start lacks cannot be reached.
        let targets = targets.iter().filter_map(|target| rows.of(&layout, target)).collect();
        Some(Self { layout, rows, targets, filters: RwLock::default(), spent: AtomicU64::new(0) })
    }
}
