//! Completes a skeleton by putting 3-cycles into it, each at the place where it adds the fewest moves.
//!
//! Three pieces can trade their fates at any time, wherever they lie just then. So a long skeleton offers thousands of
//! words for one exchange, and the best of them cancels most of its moves. This is a beam search over such insertions.

use super::alphabet::Turn;
use super::board::{Board, Task};
use super::cycles::{Cycle, CycleTable, to_board};
use super::residue::Residue;
use crate::context::Context;
use crate::error::Result;
use crate::search::budget::Budget;
use crate::search::steps::hash_of;
use rustc_hash::FxHashSet;
use std::rc::Rc;
use twistlab_puzzle::internal::Rng;

/// The most orbits among which an insertion is chosen. More work goes into a wider beam.
const MAX_ORBITS: usize = 8;
/// The most insertions into one sequence that may get into the beam.
const MAX_CHILDREN: usize = 8;
/// The least of a sequence that is scanned for a place, as a share and in turns. Less would not be quicker, since each
/// insertion also copies the sequence.
const MIN_SHARE: f64 = 0.001;
const MIN_STRETCH: usize = 400;
/// What a 3-cycle that is still to come counts as, in moves.
const MOVES_PER_CYCLE: i32 = 5;
/// The most turns of a sequence that one end of a word is expected to cancel.
const DEEPEST_CANCELLATION: usize = 6;
/// How many turns beyond its own length a word may reach, past those that it is apart from.
const MAX_MERGED: usize = 32;

/// An unfinished solution.
#[derive(Clone)]
struct Node {
    turns: Vec<Turn>,
    length: i32,
    /// By orbit.
    residues: Vec<Rc<Residue>>,
    cycles_left: usize,
}

/// A 3-cycle, and where it goes into a sequence.
#[derive(Clone, Copy)]
struct Placement {
    added: i32,
    orbit: usize,
    /// The number of the exchange in [`Residue::useful`].
    exchange: usize,
    time: usize,
    cycle: Cycle,
    spelling: usize,
}

pub struct Finisher<'a> {
    pub board: &'a Board,
    /// By orbit. An orbit without one is left as it is.
    pub tables: Vec<Option<&'a CycleTable>>,
    pub task: &'a Task,
    /// The memory for its beam.
    pub bytes: usize,
}

/// How hard to look for the next insertion.
#[derive(Clone, Copy)]
struct Effort {
    /// The sequences that are kept after it.
    width: usize,
    /// The orbits that are scanned in each sequence.
    orbits: usize,
    /// The share of a sequence that is scanned.
    share: f64,
}

impl Finisher<'_> {
    /// The skeleton must leave each orbit in an even permutation, unless two of its pieces look alike.
    pub fn finish(
        &self,
        skeleton: Vec<Turn>,
        budget: &mut Budget,
        rng: &mut Rng,
        context: &Context<'_>,
    ) -> Result<Vec<Turn>> {
        let exchanges = self.exchanges(budget);
        let mut beam = vec![self.root(skeleton, exchanges, rng)];
        let mut best: Option<Node> = None;
        let mut next_orbit = 0;
        // The whole scans for each insertion. It follows what the insertions take, and what the budget leaves for them.
        let seconds_per_scan = 3e-5 + 2e-9 * (exchanges * beam[0].turns.len()) as f64;
        let mut scans = budget.left() / beam[0].cycles_left.max(1) as f64 / seconds_per_scan;
        loop {
            for node in beam.extract_if(.., |node| node.cycles_left == 0) {
                best = best.into_iter().chain([node]).min_by_key(|node| node.length);
            }
            // What is left nearly always adds moves.
            beam.retain(|node| best.as_ref().is_none_or(|best| node.length < best.length));
            let Some(first) = beam.first() else { return Ok(best.map_or_else(Vec::new, |best| best.turns)) };
            let allowed = budget.left() / first.cycles_left as f64;
            let effort = self.effort(scans, first, exchanges);
            let (used_before, first_orbit) = (budget.used(), next_orbit);

            let mut candidates = Vec::new();
            for (parent, node) in beam.iter().enumerate() {
                context.check()?;
                let orbits = (first_orbit..self.tables.len()).chain(0..first_orbit);
                let mut found = Shortlist::new(effort.width.min(MAX_CHILDREN));
                for orbit in orbits.filter(|&orbit| node.residues[orbit].cycles_left > 0).take(effort.orbits) {
                    budget.spend(self.scan(node, orbit, effort.share, &mut found, rng));
                    next_orbit = orbit + 1;
                }
                let estimate = node.length + MOVES_PER_CYCLE * node.cycles_left as i32;
                candidates.extend(found.best.into_iter().map(|found| (estimate + found.added, parent, found)));
            }
            rng.shuffle(&mut candidates);
            candidates.sort_by_key(|candidate| candidate.0);

            let mut seen = FxHashSet::default();
            let children = candidates.iter().map(|(_, parent, insertion)| {
                budget.spend(30_000 + beam[*parent].turns.len() / 2);
                self.child(&beam[*parent], insertion, exchanges, rng)
            });
            let is_new = |node: &Node| {
                let wanted = node.residues.iter().map(|residue| &residue.wanted);
                effort.width == 1 || seen.insert(hash_of((node.length, Vec::from_iter(wanted))))
            };
            beam = children.filter(is_new).take(effort.width).collect();
            let taken = (budget.used() - used_before).max(1e-9);
            let made = (beam.len().max(1) * effort.orbits) as f64 * effort.share;
            // A beam that could not be filled is no reason to ask for a wider one.
            scans =
                (scans * (allowed / taken).clamp(0.1, 4.0).sqrt()).min(4.0 * MAX_CHILDREN as f64 * made).max(MIN_SHARE);
        }
    }

    /// How many exchanges are tried in an orbit. They and the width of the beam share the work about evenly.
    fn exchanges(&self, budget: &Budget) -> usize {
        let microseconds_per_cell = 1e6 * budget.left() / self.board.free_cells() as f64;
        (5.0 * microseconds_per_cell.sqrt()).clamp(10.0, 1000.0) as usize
    }

    /// The effort that makes so many scans.
    fn effort(&self, scans: f64, node: &Node, exchanges: usize) -> Effort {
        let unsolved = node.residues.iter().filter(|residue| residue.cycles_left > 0).count();
        let orbits = (scans as usize).clamp(1, unsolved.min(MAX_ORBITS));
        // Two beams are there at a time, and a sequence shares most of its residues with others.
        let bytes_per_node =
            2 * (size_of_val(&node.turns[..]) + size_of_val(&node.residues[..])) + 100 * exchanges + 10_000;
        Effort {
            width: (scans as usize / orbits).min(self.bytes / bytes_per_node).max(1),
            orbits,
            share: scans.clamp(MIN_SHARE, 1.0),
        }
    }

    fn root(&self, turns: Vec<Turn>, exchanges: usize, rng: &mut Rng) -> Node {
        let wanted = self.task.wanted_after(self.board, &turns);
        let mut residues = Vec::new();
        for (orbit, table) in self.board.orbits.iter().zip(&self.tables) {
            let colours = orbit.of(&self.task.start);
            let wanted = if table.is_some() { orbit.of(&wanted) } else { colours };
            residues.push(Rc::new(Residue::new(colours, wanted.to_vec(), None, exchanges, rng)));
        }
        let cycles_left = residues.iter().map(|residue| residue.cycles_left).sum();
        Node { length: self.board.alphabet.length(&turns), turns, residues, cycles_left }
    }

    fn child(&self, parent: &Node, insertion: &Placement, exchanges: usize, rng: &mut Rng) -> Node {
        let alphabet = &self.board.alphabet;
        let orbit = &self.board.orbits[insertion.orbit];
        let word = self.table(insertion.orbit).word(alphabet, orbit, insertion.cycle, insertion.spelling);
        // Only the turns round the place can merge.
        let reach = word.len() + MAX_MERGED;
        let near = insertion.time.saturating_sub(reach)..parent.turns.len().min(insertion.time + reach);
        let merged = alphabet.product(&[
            &parent.turns[near.start..insertion.time],
            &word,
            &parent.turns[insertion.time..near.end],
        ]);
        let length = parent.length + alphabet.length(&merged) - alphabet.length(&parent.turns[near.clone()]);
        let turns = [&parent.turns[..near.start], &merged, &parent.turns[near.end..]].concat();

        let old = &parent.residues[insertion.orbit];
        let new = old.after(insertion.exchange, orbit.of(&self.task.start), exchanges, rng);
        let cycles_left = parent.cycles_left - old.cycles_left + new.cycles_left;
        let mut residues = parent.residues.clone();
        residues[insertion.orbit] = Rc::new(new);
        Node { length, turns, residues, cycles_left }
    }

    fn table(&self, orbit: usize) -> &CycleTable {
        self.tables[orbit].expect("only an orbit with a table has cycles left")
    }

    /// Follows the pieces of an orbit through the sequence, and offers each useful exchange at each time in a
    /// share of it. Returns about how many nanoseconds that took.
    fn scan(&self, node: &Node, orbit_number: usize, share: f64, found: &mut Shortlist, rng: &mut Rng) -> usize {
        let alphabet = &self.board.alphabet;
        let orbit = &self.board.orbits[orbit_number];
        let table = self.table(orbit_number);
        let useful = &node.residues[orbit_number].useful;
        let turns = &node.turns;
        // For each generator of the board, its number in the orbit.
        let mut local = vec![None; alphabet.generator_count()];
        (0..).zip(&orbit.generators).for_each(|(number, &generator)| local[usize::from(generator)] = Some(number));
        let in_orbit = |turn: &Turn| local[usize::from(turn.generator)].map(|generator| Turn { generator, ..*turn });

        // Short work goes to the head of the sequence, where no pieces have to be followed first.
        let last_time = turns.len().min(MIN_STRETCH.max((share * turns.len() as f64) as usize));
        let mut work = 5 * last_time;
        let mut cells: Vec<u8> = (0..orbit.size()).map(|cell| cell as u8).collect();
        let mut word = Vec::new();
        for time in 0..=last_time {
            let (before, after) = turns.split_at(time);
            match before.last().and_then(in_orbit) {
                Some(last) => {
                    let destinations = table.destinations(last);
                    cells.iter_mut().for_each(|cell| *cell = destinations[usize::from(*cell)]);
                }
                None if time > 0 && after.first().and_then(in_orbit).is_none() => continue,
                None => {}
            }

            work += 50 + 4 * useful.len();
            let (before, after) = (before.iter().rev(), after.iter());
            let most_saved = self.most_saved(before.clone(), &local) + self.most_saved(after.clone(), &local);
            for (exchange, (pieces, _)) in useful.iter().enumerate() {
                let cycle = pieces.map(|piece| cells[usize::from(piece)]);
                let entry = table.entry(cycle);
                let cost = i32::from(entry.cost);
                if cost - most_saved > found.limit {
                    continue;
                }
                let plain = Placement { added: cost, orbit: orbit_number, exchange, time, cycle, spelling: 0 };
                let cores = table.cores(entry);
                if cores.is_empty() {
                    found.offer(plain, rng);
                }
                for (spelling, core) in cores.iter().enumerate() {
                    if core.cost - most_saved > found.limit {
                        break;
                    }
                    work += 40;
                    word.clear();
                    word.extend(core.word.iter().map(|&turn| to_board(orbit, turn)));
                    let added = core.cost - alphabet.saving(before.clone(), &word, after.clone());
                    found.offer(Placement { added, spelling, ..plain }, rng);
                }
            }
        }
        work
    }

    /// A bound on what a word of the orbit's generators can save against one side. A turn of another generator shields
    /// those behind it.
    fn most_saved<'t>(&self, side: impl Iterator<Item = &'t Turn>, local: &[Option<u16>]) -> i32 {
        let alphabet = &self.board.alphabet;
        let mut shield = None;
        let mut saved = 0;
        for &turn in side.take(DEEPEST_CANCELLATION) {
            if shield.is_some_and(|shield| !alphabet.are_apart(shield, turn)) {
                break;
            }
            match local[usize::from(turn.generator)] {
                Some(_) => saved += 2 * alphabet.cost(turn),
                None => shield = Some(turn),
            }
        }
        saved
    }
}

/// The cheapest few insertions, of different exchanges. Ties are broken at random.
struct Shortlist {
    best: Vec<Placement>,
    capacity: usize,
    /// An insertion that adds more than this cannot get on the list.
    limit: i32,
    /// How many insertions that add just so much have been offered.
    ties: usize,
}

impl Shortlist {
    fn new(capacity: usize) -> Self {
        Self { best: Vec::new(), capacity, limit: i32::MAX, ties: 0 }
    }

    #[inline]
    fn offer(&mut self, insertion: Placement, rng: &mut Rng) {
        if insertion.added > self.limit {
            return;
        }
        if insertion.added == self.limit {
            self.ties += 1;
            if rng.below(self.ties + 1) != 0 {
                return;
            }
        }
        let is_same = |other: &Placement| (other.orbit, other.exchange) == (insertion.orbit, insertion.exchange);
        match self.best.iter().position(is_same) {
            Some(index) if self.best[index].added < insertion.added => return,
            Some(index) => drop(self.best.remove(index)),
            None => self.best.truncate(self.capacity - 1),
        }
        let index = self.best.partition_point(|other| other.added < insertion.added);
        self.best.insert(index, insertion);
        if let Some(worst) = self.best.get(self.capacity - 1).filter(|worst| worst.added < self.limit) {
            self.limit = worst.added;
            self.ties = 0;
        }
    }
}
