//! Beam search: a breadth-first search that keeps, at each length, only the positions with the best
//! [heuristic](super::super::phase::heuristic).
//!
//! It starts from many cubes at once. They have come through the earlier phases with different numbers of moves, and
//! each joins the search when that reaches its length.

use super::predecessors::{Origin, Predecessors, Solutions};
use crate::context::Context;
use crate::error::Result;
use crate::solvers::big_cube::reduction::pacing::Width;
use crate::solvers::big_cube::reduction::phase::Phase;
use crate::solvers::big_cube::reduction::phase::heuristic::{Heuristic, SCORE_LIMIT};
use crate::solvers::big_cube::working_cube::WorkingCube;
use twistlab_puzzle::internal::cubies::Vector;
use twistlab_puzzle::internal::with_best_vector;

/// What the beams of a small cube take at a scale of 1.
pub const BYTES_OF_BEAMS: f64 = 8e6;
/// Narrower beams would be trapped, and take longer.
pub const MIN_SCALE: f64 = 0.25;

/// How hard to search.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The positions that are kept at each length, at the first try.
    pub width: Width,
    /// The most solutions that are returned.
    pub solutions: usize,
    /// How many moves longer than the first a solution may be.
    pub slack: usize,
}

/// A beam can be trapped among positions that only look near the goal. It then starts again, this many times wider.
const WIDENING: usize = 3;
const MAX_WIDTH: usize = 200_000;
/// A beam that is late narrows to this.
const HURRIED_WIDTH: usize = 4_000;
/// One that has found a solution narrows to this.
const LAST_WIDTH: usize = 10_000;
/// A first try counts as trapped after this many moves without a better score. Each later try waits one move longer.
const PATIENCE: usize = 4;
/// A beam of this width is seldom trapped, and costs too much to start again, so it waits longer from the first.
const WIDE: usize = 20_000;
const PATIENCE_IF_WIDE: usize = 7;
/// How many candidates are ranked for each place in the beam. Many turn out to have been in it before.
const CANDIDATES_PER_PLACE: usize = 3;
/// The size of the transposition table. Most positions that come up again were in one of the last few beams.
const SLOTS_PER_PLACE: usize = 8;
/// The fewest roots that one start may offer, however many other starts there are.
const MIN_ROOTS_PER_START: usize = 16;

/// Solutions of a phase from any of `starts`, shortest first. There are none if even the widest beam finds none.
///
/// `root_keys` gives the *roots* of a start: the keys of its position, or of several if the phase has a choice of
/// goals.
pub fn search(
    phase: &Phase,
    starts: &[WorkingCube],
    root_keys: impl Fn(&WorkingCube) -> Vec<u64>,
    effort: Effort,
    context: &Context<'_>,
) -> Result<Vec<WorkingCube>> {
    let start_lengths: Vec<usize> = starts.iter().map(WorkingCube::length).collect();
    let Some(&shortest) = start_lengths.iter().min() else { return Ok(Vec::new()) };
    let mut solutions = Solutions::new(phase, starts, &start_lengths, effort.solutions);
    let mut width = effort.width;
    let mut patience = if width.positions >= WIDE { PATIENCE_IF_WIDE } else { PATIENCE };
    let mut narrowest = HURRIED_WIDTH;
    while width.positions <= MAX_WIDTH.max(effort.width.positions) && solutions.found.is_empty() {
        let mut beam = Beam::new(phase, width.positions);
        let mut best_score = u16::MAX;
        let mut last_progress = shortest;
        let mut first_solution_length = None;
        for length in shortest.. {
            context.check()?;
            beam.width = match first_solution_length {
                // The solutions that are still wanted are so near that they have the best scores.
                Some(_) => (beam.width / 3).max(beam.width.min(LAST_WIDTH)),
                None => width.for_next_length(narrowest),
            };
            beam.score_successors();
            let joining: Vec<usize> = (0..starts.len()).filter(|&start| start_lengths[start] == length).collect();
            for &start in &joining {
                beam.offer_roots(start, root_keys(&starts[start]), joining.len());
            }
            let score = beam.advance(length);
            if score < best_score {
                best_score = score;
                last_progress = length;
            }

            solutions.collect(&beam.predecessors, length);
            if first_solution_length.is_none() && !solutions.found.is_empty() {
                first_solution_length = Some(length);
            }
            let last_length = match first_solution_length {
                Some(first) => first + effort.slack,
                None => last_progress + patience,
            };
            if solutions.is_full() || length >= last_length {
                break;
            }
        }
        width.positions *= WIDENING;
        narrowest *= WIDENING;
        patience += 1;
    }
    solutions.found.sort_by_cached_key(WorkingCube::length);
    Ok(solutions.found)
}

/// An entry of the transposition table. A position that loses its slot to another is merely searched twice.
#[derive(Clone, Copy, Default)]
struct Slot {
    /// This is 0 in an empty slot.
    hash: u64,
    /// The position's number in [`Predecessors`].
    number: u32,
}

struct Beam<'a> {
    phase: &'a Phase,
    heuristic: Heuristic<'a>,
    width: usize,
    predecessors: Predecessors,
    /// The positions that have been in the beam.
    transpositions: Vec<Slot>,
    /// The positions that are in the beam now. They have the highest numbers in `predecessors`.
    frontier: Vec<u64>,
    /// The positions that the starts of the next length offer, and the start that each belongs to.
    roots: Vec<u64>,
    root_starts: Vec<u32>,
    /// The scores of the candidates for the next beam: each position of `frontier` after each move, and then the roots.
    scores: Vec<u16>,
}

impl<'a> Beam<'a> {
    fn new(phase: &'a Phase, width: usize) -> Self {
        Self {
            phase,
            heuristic: Heuristic::new(phase),
            width,
            predecessors: Predecessors::default(),
            transpositions: vec![Slot::default(); (SLOTS_PER_PLACE * width).next_power_of_two()],
            frontier: Vec::new(),
            roots: Vec::new(),
            root_starts: Vec::new(),
            scores: Vec::new(),
        }
    }

    /// Starts the list of candidates for the next beam.
    fn score_successors(&mut self) {
        self.heuristic.score_successors(&self.frontier, &mut self.scores);
    }

    /// Adds the best roots of a start to the candidates. It is one of `start_count` that share the beam.
    fn offer_roots(&mut self, start: usize, mut roots: Vec<u64>, start_count: usize) {
        let stride = self.phase.coordinate_count();
        self.phase.keys_to_values(&mut roots);
        let scores = self.heuristic.scores(&roots);

        // A score and a root's number are packed into one integer, which is quick to compare.
        let pack = |(&score, root): (&u16, u32)| u32::from(score) << 16 | root;
        let mut ranking: Vec<u32> = scores.iter().zip(0..).map(pack).collect();
        let share = (CANDIDATES_PER_PLACE * self.width / start_count).max(MIN_ROOTS_PER_START);
        if share < ranking.len() {
            ranking.select_nth_unstable(share);
            ranking.truncate(share);
            ranking.sort_unstable();
        }
        for packed in ranking {
            let root = usize::from(packed as u16);
            self.roots.extend(&roots[root * stride..][..stride]);
            self.root_starts.push(start as u32);
            self.scores.push(scores[root]);
        }
    }

    /// Makes the best candidates the new beam, and returns the best score among those that it has not held before.
    fn advance(&mut self, length: usize) -> u16 {
        /// This many slots are prefetched before any of them is read.
        const BATCH: usize = 32;
        let stride = self.phase.coordinate_count();
        let parents = std::mem::replace(&mut self.frontier, Vec::with_capacity((self.width + BATCH) * stride));
        let first_parent = self.predecessors.position_count() - (parents.len() / stride) as u32;
        let mut best_score = u16::MAX;
        let mut positions = Vec::new();
        let mut pending = Vec::new();
        for batch in lowest(&self.scores, CANDIDATES_PER_PLACE * self.width).chunks(BATCH) {
            if self.frontier.len() >= self.width * stride {
                break;
            }
            positions.clear();
            for &candidate in batch {
                let origin = self.push_position(candidate, &parents, first_parent, &mut positions);
                let hash = hash(&positions[positions.len() - stride..]);
                with_best_vector!(|vector| vector.prefetch(&self.transpositions[self.slot_of(hash)]));
                pending.push((self.scores[candidate as usize], origin, hash));
            }
            for ((score, origin, hash), position) in pending.drain(..).zip(positions.chunks_exact(stride)) {
                if score == 0 {
                    self.predecessors.add_goal(origin);
                    continue;
                }
                let slot = self.slot_of(hash);
                if self.transpositions[slot].hash != hash {
                    self.transpositions[slot] = Slot { hash, number: self.predecessors.add_position(length) };
                    self.frontier.extend(position);
                    best_score = best_score.min(score);
                }
                self.predecessors.add_origin(self.transpositions[slot].number, origin);
            }
        }
        self.roots.clear();
        self.root_starts.clear();
        best_score
    }

    /// Appends a candidate's position to `positions`, and says where it came from. `first_parent` is the number of the
    /// first of `parents`.
    fn push_position(&self, candidate: u32, parents: &[u64], first_parent: u32, positions: &mut Vec<u64>) -> Origin {
        let stride = self.phase.coordinate_count();
        let first_root = (self.scores.len() - self.root_starts.len()) as u32;
        if candidate >= first_root {
            let root = (candidate - first_root) as usize;
            positions.extend(&self.roots[root * stride..][..stride]);
            return Origin::Start(self.root_starts[root]);
        }
        let move_count = self.phase.moves.len() as u32;
        let parent = candidate / move_count;
        let turn = candidate % move_count;
        positions.extend(self.phase.moved(&parents[parent as usize * stride..][..stride], turn as usize));
        Origin::Move { parent: first_parent + parent, turn: turn as u8 }
    }

    fn slot_of(&self, hash: u64) -> usize {
        (hash >> 32) as usize & (self.transpositions.len() - 1)
    }
}

/// It is never 0, which marks an empty slot.
fn hash(position: &[u64]) -> u64 {
    const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, value: &u64| {
        let product = u128::from(hash ^ value) * u128::from(MIXER);
        product as u64 ^ (product >> 64) as u64
    };
    position.iter().fold(MIXER, mix) | 1
}

/// The indices of the `wanted` lowest scores, lowest first, by a stable counting sort.
fn lowest(scores: &[u16], wanted: usize) -> Vec<u32> {
    let mut counts = [0u32; SCORE_LIMIT];
    for &score in scores {
        counts[usize::from(score) % SCORE_LIMIT] += 1;
    }

    // Each count becomes the place where its score starts in the result, until there are enough below the cutoff.
    let offsets = &mut counts;
    let mut total = 0;
    let mut cutoff = 0;
    while total < wanted && cutoff < SCORE_LIMIT {
        let count = std::mem::replace(&mut offsets[cutoff], total as u32);
        total += count as usize;
        cutoff += 1;
    }

    // This filter has no branch, because which scores pass cannot be predicted.
    let mut passed = vec![0; total + 1];
    let mut passed_count = 0;
    for (index, &score) in scores.iter().enumerate() {
        passed[passed_count] = index as u32;
        passed_count += usize::from(usize::from(score) < cutoff);
    }

    let mut sorted = vec![0; total];
    for &index in &passed[..total] {
        let offset = &mut offsets[usize::from(scores[index as usize])];
        sorted[*offset as usize] = index;
        *offset += 1;
    }
    sorted.truncate(wanted);
    sorted
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::for_tests;
    use crate::solvers::big_cube::reduction::phase::spec::example;
    use twistlab_puzzle::Move;
    use twistlab_puzzle::internal::Rng;

    fn solve(starts: &[WorkingCube], effort: Effort) -> Vec<WorkingCube> {
        let phase = Phase::uncached(example::spec());
        for_tests(|context| search(&phase, starts, example::keys, effort, context)).unwrap()
    }

    #[test]
    fn the_counting_sort_agrees_with_a_stable_sort() {
        let mut rng = Rng::new(1, 0);
        let scores: Vec<u16> = (0..500).map(|_| [rng.below(40), SCORE_LIMIT - 1][rng.below(2)] as u16).collect();
        let mut sorted: Vec<u32> = (0..500).collect();
        sorted.sort_by_key(|&index| scores[index as usize]);
        for wanted in [0, 1, 77, 500, 600] {
            assert_eq!(lowest(&scores, wanted), sorted[..wanted.min(500)]);
        }
    }

    #[test]
    fn solutions_reach_the_goal_and_differ_and_come_shortest_first() {
        let start = WorkingCube::random(4, 0);
        let solutions = solve(std::slice::from_ref(&start), Effort { width: Width::of(300), solutions: 20, slack: 3 });
        assert_eq!(solutions.len(), 20);
        assert!(solutions.is_sorted_by_key(WorkingCube::length));
        for (index, solution) in solutions.iter().enumerate() {
            assert_eq!(example::keys(&start.after(&solution.moves)), example::keys(&WorkingCube::solved(4)));
            assert!(solutions[..index].iter().all(|other| other.stickers != solution.stickers));
        }
    }

    #[test]
    fn a_longer_start_wins_if_it_is_nearer_to_the_goal() {
        let far = WorkingCube::random(4, 0);
        let near = WorkingCube::solved(4).after(&[Move::new(0, 0, 0, 1), Move::new(2, 0, 1, 1)]);
        let solutions = solve(&[far, near], Effort { width: Width::of(300), solutions: 1, slack: 0 });
        assert_eq!(example::keys(&solutions[0]), example::keys(&WorkingCube::solved(4)));
        assert!(solutions[0].length() <= 3);
        assert!(solve(&[], Effort { width: Width::of(300), solutions: 1, slack: 0 }).is_empty());
    }
}
