//! Estimates how far a phase is from done, from tables of distances.

use super::coordinate::Coordinate;
use crate::context::Context;
use crate::error::Result;
use crate::tables::{Buffer, Table};
use rustc_hash::FxHashSet;
use twistlab_puzzle::Move;

/// The most moves that a gauge may have: those of the 5×5×5.
pub const MOST_MOVES: usize = 36;
/// An entry has four bits, and holds a distance plus one, or 0 for anything farther.
const FARTHEST: u8 = 14;
/// A score adds distances raised to this power. A plain sum would favour finishing one table early, which the moves
/// for the others then undo.
const POWER: u32 = 4;

/// What a [`Gauge`] is made from.
pub struct Plan {
    pub name: &'static str,
    pub moves: Vec<Move>,
    pub coordinates: Vec<Box<dyn Coordinate>>,
    /// A key for each coordinate, for each position that counts as solved.
    pub solved: Vec<Vec<u64>>,
    /// The moves of the next phase. This one is done at anything that they can solve.
    pub is_later: fn(Move) -> bool,
    pub tables: Vec<TablePlan>,
}

pub struct TablePlan {
    /// The coordinates that it follows together.
    pub coordinates: &'static [usize],
    /// The distance up to which it is filled.
    pub farthest: u8,
    /// How much its distances count in a score.
    pub weight: u32,
}

impl TablePlan {
    pub fn of(coordinates: &'static [usize]) -> Self {
        Self { coordinates, farthest: FARTHEST, weight: 1 }
    }

    pub fn weighing(self, weight: u32) -> Self {
        Self { weight, ..self }
    }
}

pub struct Gauge {
    pub moves: Vec<Move>,
    coordinates: Vec<Box<dyn Coordinate>>,
    terms: Vec<Term>,
}

struct Term {
    /// Coordinates, with their sizes.
    factors: Vec<(usize, u32)>,
    entries: Table,
    /// What each entry adds to a score.
    weights: [u32; 16],
}

impl Gauge {
    pub fn new(plan: Plan, context: &Context<'_>) -> Result<Self> {
        let mut terms = Vec::new();
        for (number, &TablePlan { coordinates, farthest, weight }) in plan.tables.iter().enumerate() {
            let factors: Vec<_> = coordinates.iter().map(|&at| (at, plan.coordinates[at].size() as u32)).collect();
            let name = format!("big-cube-{}-{number}.v1", plan.name);
            let entries = context.table(&name, || fill(&plan, &factors, farthest, &name, context))?;
            let distance = |entry: usize| entry.checked_sub(1).unwrap_or(usize::from(farthest + 1)) as u32;
            let weights = std::array::from_fn(|entry| weight * distance(entry).pow(POWER));
            terms.push(Term { factors, entries, weights });
        }
        Ok(Self { moves: plan.moves, coordinates: plan.coordinates, terms })
    }

    /// The number of coordinates.
    pub fn width(&self) -> usize {
        self.coordinates.len()
    }

    pub fn indices(&self, keys: &[u64]) -> impl Iterator<Item = u32> {
        self.coordinates.iter().zip(keys).map(|(coordinate, &key)| coordinate.index(key))
    }

    /// Zero exactly when the phase is done.
    pub fn score(&self, indices: &[u32]) -> u32 {
        let index = |term: &Term| term.factors.iter().fold(0, |index, &(at, size)| index * size + indices[at]);
        self.terms.iter().map(|term| term.weights[usize::from(entry(&term.entries, index(term)))]).sum()
    }

    /// The indices, coordinate by coordinate, and the score after each move.
    pub fn look_ahead(&self, indices: &[u32], after: &mut [[u32; MOST_MOVES]]) -> [u32; MOST_MOVES] {
        let moves = self.moves.len();
        for ((coordinate, &index), after) in self.coordinates.iter().zip(indices).zip(&mut *after) {
            coordinate.successors(index, &mut after[..moves]);
        }
        let mut scores = [0; MOST_MOVES];
        for term in &self.terms {
            let mut joint = [0; MOST_MOVES];
            for &(at, size) in &term.factors {
                joint[..moves].iter_mut().zip(&after[at]).for_each(|(joint, index)| *joint = *joint * size + index);
            }
            let entries = &term.entries[..];
            for (score, &index) in scores.iter_mut().zip(&joint[..moves]) {
                *score += term.weights[usize::from(entry(entries, index))];
            }
        }
        scores
    }
}

fn entry(entries: &[u8], index: u32) -> u8 {
    entries[index as usize / 2] >> (index % 2 * 4) & 15
}

/// Fills a table breadth first.
fn fill(plan: &Plan, factors: &[(usize, u32)], farthest: u8, name: &str, context: &Context<'_>) -> Result<Buffer> {
    /// Entries that are passed over at once if none is filled.
    const RUN: u32 = 16;
    let size: u32 = factors.iter().map(|&(_, size)| size).product();
    let mut buffer = Buffer::zeroed(size.next_multiple_of(RUN) as usize / 2);
    let entries = &mut buffer[..];
    let set = |entries: &mut [u8], index: u32, value: u8| entries[index as usize / 2] |= value << (index % 2 * 4);
    let mut neighbours = vec![0; plan.moves.len()];
    let goals = goals(plan, factors);
    goals.iter().for_each(|&goal| set(entries, goal, 1));
    let (mut frontier, mut unfilled) = (goals.len() as u32, size - goals.len() as u32);
    for value in 1..=farthest {
        // Near the end it is quicker to ask of each unfilled entry whether it borders on the frontier.
        let is_backward = unfilled < frontier;
        frontier = 0;
        for start in (0..size).step_by(RUN as usize) {
            if start % (1 << 20) == 0 {
                let done = (f64::from(value - 1) + f64::from(start) / f64::from(size)) / f64::from(farthest);
                context.building(name, done)?;
            }
            if !is_backward && entries[start as usize / 2..][..RUN as usize / 2] == [0; RUN as usize / 2] {
                continue;
            }
            for index in start..size.min(start + RUN) {
                if entry(entries, index) != if is_backward { 0 } else { value } {
                    continue;
                }
                successors(plan, factors, index, &mut neighbours);
                if !is_backward {
                    for &next in &neighbours {
                        let is_new = entry(entries, next) == 0;
                        set(entries, next, u8::from(is_new) * (value + 1));
                        frontier += u32::from(is_new);
                    }
                } else if neighbours.iter().any(|&next| entry(entries, next) == value) {
                    set(entries, index, value + 1);
                    frontier += 1;
                }
            }
        }
        unfilled -= frontier;
        if frontier == 0 || unfilled == 0 {
            break;
        }
    }
    Ok(buffer)
}

/// The entries that the later moves can solve.
fn goals(plan: &Plan, factors: &[(usize, u32)]) -> FxHashSet<u32> {
    let index = |keys: &Vec<u64>| {
        factors.iter().fold(0, |index, &(at, size)| index * size + plan.coordinates[at].index(keys[at]))
    };
    let mut open: Vec<u32> = plan.solved.iter().map(index).collect();
    let mut goals: FxHashSet<u32> = open.iter().copied().collect();
    let mut neighbours = vec![0; plan.moves.len()];
    while let Some(goal) = open.pop() {
        successors(plan, factors, goal, &mut neighbours);
        let later = neighbours.iter().zip(&plan.moves).filter(|&(_, &turn)| (plan.is_later)(turn));
        open.extend(later.map(|(&next, _)| next).filter(|&next| goals.insert(next)));
    }
    goals
}

fn successors(plan: &Plan, factors: &[(usize, u32)], mut index: u32, joint: &mut [u32]) {
    let (mut after, mut unit) = ([0; MOST_MOVES], 1);
    joint.fill(0);
    for &(at, size) in factors.iter().rev() {
        plan.coordinates[at].successors(index % size, &mut after[..joint.len()]);
        joint.iter_mut().zip(&after).for_each(|(joint, after)| *joint += after * unit);
        (index, unit) = (index / size, unit * size);
    }
}
