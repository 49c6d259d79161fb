//! A beam search whose steps differ in length. At each length, it keeps the nodes with the fewest mismatches.

use super::lines::Bars;
use super::splice::Aim;
use super::steps::{ScoredStep, Step, Steps};
use crate::context::Context;
use crate::error::Result;
use crate::search::steps::{hash_of, mix};
use crate::solvers::big_cube::reduction::pacing::Width;
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// The search gives up after this many moves for each mismatch that it started with, and for a few more.
const MAX_MOVES_PER_MISMATCH: usize = 20;
const MORE_MISMATCHES: usize = 20;
/// After this many moves without a gain, edges are shaken and not just stirred.
const PATIENCE: usize = 40;
/// A beam that is late narrows to this.
const HURRIED_WIDTH: usize = 8;

/// The steps so far, as a list that nodes share, the last step first.
enum Path {
    Start(usize),
    After(Rc<Path>, Step),
}

struct Node {
    bars: Bars,
    mismatches: usize,
    path: Rc<Path>,
}

struct Candidate {
    /// Its mismatches, and in the lower half a hash that breaks ties.
    rank: u64,
    parent: Rc<Node>,
    step: Step,
}

/// What may get into the beam at one length.
struct Level {
    roots: Vec<Node>,
    candidates: Vec<Candidate>,
    /// Only a lower rank has a chance.
    cutoff: u64,
}

impl Level {
    /// Some candidates turn out to be the same, so half as many again are kept as the beam holds.
    fn trim(&mut self, width: usize) {
        let kept = width + width / 2;
        if self.candidates.len() > kept {
            self.cutoff = self.candidates.select_nth_unstable_by_key(kept, |candidate| candidate.rank).1.rank;
            self.candidates.truncate(kept);
        }
    }
}

struct Levels {
    by_length: Vec<Level>,
    width: usize,
    /// The fewest mismatches so far, and the length at which they were reached.
    record: (usize, usize),
}

impl Levels {
    fn at(&mut self, length: usize) -> &mut Level {
        if length >= self.by_length.len() {
            let empty = || Level { roots: Vec::new(), candidates: Vec::new(), cutoff: u64::MAX };
            self.by_length.resize_with(length + 1, empty);
        }
        &mut self.by_length[length]
    }

    fn expand(&mut self, node: Node, length: usize, hash: u64, steps: &Steps) {
        let parent = Rc::new(node);
        let last = match *parent.path {
            Path::Start(_) => None,
            Path::After(_, step) => Some(step),
        };
        // The hash changes with the length, so that a narrow beam does not go round in circles.
        let mut tie = mix(hash ^ length as u64);
        self.record = self.record.min((parent.mismatches, length));
        let if_stuck = if length > self.record.1 + PATIENCE { Aim::Shake } else { Aim::Stir };
        let width = self.width;
        let mut offer = |ScoredStep { step, gain, cost }| {
            tie = tie.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
            let rank = (parent.mismatches.saturating_sub(gain) as u64) << 32 | tie >> 32;
            let level = self.at(length + cost);
            if rank < level.cutoff {
                level.candidates.push(Candidate { rank, parent: parent.clone(), step });
                if level.candidates.len() > 3 * width {
                    level.trim(width);
                }
            }
        };
        let gaining = steps.splices(Aim::Gain, &parent.bars).map(&mut offer).count();
        if gaining == 0 && parent.bars.are_edges {
            steps.splices(if_stuck, &parent.bars).for_each(&mut offer);
        }
        steps.setups(last).for_each(&mut offer);
    }
}

/// Takes starts, each with its length so far. Gives the number of one, and the steps that form its bars.
pub fn search(
    starts: Vec<(Bars, usize)>,
    steps: &Steps,
    mut width: Width,
    context: &Context<'_>,
) -> Result<Option<(usize, Vec<Step>)>> {
    let Some((first, shortest)) = starts.iter().min_by_key(|start| start.1) else { return Ok(None) };
    let (max_length, shortest) = (MAX_MOVES_PER_MISMATCH * (first.mismatches() + MORE_MISMATCHES), *shortest);
    let mut levels = Levels { by_length: Vec::new(), width: 0, record: (usize::MAX, 0) };
    for (number, (bars, length)) in starts.into_iter().enumerate() {
        let root = Node { mismatches: bars.mismatches(), bars, path: Rc::new(Path::Start(number)) };
        levels.at(length - shortest).roots.push(root);
    }

    let mut seen = FxHashSet::default();
    for length in 0..=max_length {
        levels.width = width.for_next_length(HURRIED_WIDTH);
        let level = levels.at(length);
        let (roots, mut candidates) = (std::mem::take(&mut level.roots), std::mem::take(&mut level.candidates));
        candidates.sort_unstable_by_key(|candidate| candidate.rank);
        let room = roots.len() + levels.width;
        seen.clear();
        for node in roots.into_iter().chain(candidates.into_iter().map(|candidate| child(candidate, steps))) {
            if node.mismatches == 0 {
                return Ok(Some(steps_of(&node.path)));
            }
            if seen.len() % 1024 == 0 {
                context.check()?;
            }
            let hash = hash_of(node.bars.orbits.as_flattened());
            if seen.insert(hash) {
                levels.expand(node, length, hash, steps);
            }
            if seen.len() >= room {
                break;
            }
        }
    }
    Ok(None)
}

fn child(Candidate { parent, step, .. }: Candidate, steps: &Steps) -> Node {
    let bars = steps.apply(step, &parent.bars);
    let path = Rc::new(Path::After(parent.path.clone(), step));
    Node { mismatches: bars.mismatches(), bars, path }
}

fn steps_of(mut path: &Path) -> (usize, Vec<Step>) {
    let mut steps = Vec::new();
    loop {
        match path {
            Path::After(before, step) => {
                steps.push(*step);
                path = before;
            }
            Path::Start(start) => {
                steps.reverse();
                return (*start, steps);
            }
        }
    }
}
