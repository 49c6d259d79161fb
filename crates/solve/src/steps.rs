//! The steps of a search on any puzzle, and the order in which they may follow each other.

use crate::context::Context;
use crate::error::Result;
use crate::frame::{self, Generator};
use crate::problem::Problem;
use rustc_hash::FxHashMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use twistlab_puzzle::{Move, Permutation, Puzzle};

/// Past this many states, the automaton forgets all but the last step, which lets through a few more orders.
const MOST_STATES: usize = 4096;

pub struct Steps {
    pub generators: Vec<Generator>,
    /// For each generator, the place that each sticker goes to.
    pub destinations: Vec<Permutation>,
    /// A small automaton that starts in state 0 and lets through one order of steps that commute: for each state, the
    /// generators that may come next, each with the state that it leads to.
    pub next: Vec<Vec<(u16, u16)>>,
    /// The greatest cost of a step.
    pub dearest: usize,
    /// Tells these steps from any others.
    pub key: u64,
}

pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A hash whose sums tell collections of numbers apart.
#[inline(always)]
pub fn mix(number: u64) -> u64 {
    let mixed = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mixed ^ mixed >> 32
}

impl Steps {
    pub fn get(problem: &Problem, context: &Context<'_>) -> Result<Arc<Self>> {
        let key = hash_of((problem.puzzle().definition(), &problem.moves, problem.metric, problem.ignores_hold()));
        context.shared(&format!("steps-{key}"), || {
            let generators = frame::generators(problem);
            let destinations = generators.iter().map(|generator| generator.permutation.inverse()).collect();
            let dearest = generators.iter().map(|generator| generator.cost).max().unwrap_or(1);
            Ok(Self { next: automaton(&generators), dearest, destinations, generators, key })
        })
    }

    pub fn permutations(&self) -> Vec<Permutation> {
        self.generators.iter().map(|generator| generator.permutation.clone()).collect()
    }

    pub fn spell(&self, puzzle: &Puzzle, path: &[u16]) -> Vec<Move> {
        frame::spell(puzzle, path.iter().map(|&step| &self.generators[usize::from(step)]))
    }

    /// For each length up to `longest`, how many sequences the automaton lets through.
    pub fn counts(&self, longest: usize) -> Vec<f64> {
        let mut by_state = vec![vec![0.0; self.next.len()]; longest + 1];
        by_state[0][0] = 1.0;
        for length in 0..longest {
            for (state, next) in self.next.iter().enumerate() {
                let count = by_state[length][state];
                for &(step, to) in next.iter().filter(|_| count > 0.0) {
                    if let Some(later) = by_state.get_mut(length + self.generators[usize::from(step)].cost) {
                        later[usize::from(to)] += count;
                    }
                }
            }
        }
        by_state.iter().map(|counts| counts.iter().sum()).collect()
    }

    /// The greatest length of a sequence, if there is one: then all the steps commute.
    pub fn longest(&self) -> usize {
        let total: usize = self.generators.iter().map(|generator| generator.cost).sum();
        let commute =
            |a: &Generator, b: &Generator| a.permutation.then(&b.permutation) == b.permutation.then(&a.permutation);
        if self.generators.iter().all(|a| self.generators.iter().rev().all(|b| commute(a, b))) {
            total
        } else {
            usize::MAX
        }
    }
}

/// A state is the set of blocks that must not turn next: those that could slide back past what came since, to stand
/// before a later block or to merge with a turn of their own.
fn automaton(generators: &[Generator]) -> Vec<Vec<(u16, u16)>> {
    let blocks: Vec<&[Generator]> = generators.chunk_by(|a, b| a.turn.block() == b.turn.block()).collect();
    let commute = |a: &[Generator], b: &[Generator]| {
        let (a, b) = (&a[0], &b[0]);
        a.turn.axis == b.turn.axis
            || (0..a.permutation.0.len()).all(|place| {
                a.permutation.source(b.permutation.source(place)) == b.permutation.source(a.permutation.source(place))
            })
    };
    let commuting: Vec<Vec<bool>> = blocks.iter().map(|a| blocks.iter().map(|b| commute(a, b)).collect()).collect();
    let mut states = vec![vec![false; blocks.len()]];
    let mut numbers = FxHashMap::default();
    let mut next: Vec<Vec<(u16, u16)>> = Vec::new();
    while let Some(barred) = states.get(next.len()).cloned() {
        let (mut row, mut first_step) = (Vec::new(), 0);
        for (block, steps) in blocks.iter().enumerate() {
            if !barred[block] {
                let remembers = states.len() < MOST_STATES;
                let bars = |other: usize| commuting[block][other] && (other <= block || remembers && barred[other]);
                let state =
                    *numbers.entry((0..blocks.len()).map(bars).collect::<Vec<_>>()).or_insert_with_key(|state| {
                        states.push(state.clone());
                        states.len() as u16 - 1
                    });
                row.extend((first_step..first_step + steps.len() as u16).map(|step| (step, state)));
            }
            first_step += steps.len() as u16;
        }
        next.push(row);
    }
    next
}
