//! Beam search: at each length, keep only the positions that a gauge likes best.

use super::attempt::Attempt;
use super::gauge::{Gauge, MOST_MOVES};
use crate::context::Context;
use crate::error::Result;
use rustc_hash::FxHashSet;

/// How hard to search. All of it counts positions, so that an answer never depends on the clock.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Positions kept at each length, at the first try.
    pub width: usize,
    /// Ways through the phase that are handed on.
    pub ends: usize,
}

/// A beam can be trapped among positions that only look near the goal. It then starts again, this much wider.
const WIDENING: usize = 3;
const WIDEST: usize = 200_000;
/// Moves without a better score after which a first try counts as trapped.
const PATIENCE: usize = 3;
/// How many moves longer than the first an end may be.
const SLACK: usize = 1;

/// How a position was reached: by a move from a kept position, or as a root of a start.
#[derive(Clone, Copy)]
enum Origin {
    Step { parent: u32, turn: u16 },
    Root { start: u32 },
}

/// Ways through a phase from any of `starts`, shortest first; none if even the widest beam finds none. For a start,
/// `roots` gives a key for each coordinate of `gauge`, and several such rows if the phase has a choice of goals.
pub fn search(
    gauge: &Gauge,
    starts: &[Attempt],
    roots: impl Fn(&Attempt) -> Vec<u64>,
    effort: Effort,
    context: &Context<'_>,
) -> Result<Vec<Attempt>> {
    let (mut width, mut patience) = (effort.width.max(1), PATIENCE);
    while width <= WIDEST && !starts.is_empty() {
        let mut beam =
            Beam { gauge, starts, kept: Vec::new(), front: Vec::new(), pool: Pool::new(gauge.width(), width) };
        let ends = beam.run(&roots, effort.ends, patience, context)?;
        if !ends.is_empty() {
            let mut seen = FxHashSet::default();
            let distinct = ends.into_iter().map(|end| beam.follow(end)).filter(|end| seen.insert(end.stickers.clone()));
            return Ok(distinct.take(effort.ends).collect());
        }
        (width, patience) = (width * WIDENING, patience + 1);
    }
    Ok(Vec::new())
}

struct Beam<'a> {
    gauge: &'a Gauge,
    starts: &'a [Attempt],
    /// Every position that has been in the beam.
    kept: Vec<Origin>,
    /// The indices of those that are in it now, which are the last of `kept`.
    front: Vec<u32>,
    pool: Pool,
}

impl Beam<'_> {
    /// Gives up after `patience` moves without a better score.
    fn run(
        &mut self,
        roots: &impl Fn(&Attempt) -> Vec<u64>,
        wanted: usize,
        patience: usize,
        context: &Context<'_>,
    ) -> Result<Vec<Origin>> {
        let lengths: Vec<usize> = self.starts.iter().map(Attempt::length).collect();
        let shortest = lengths.iter().copied().min().unwrap_or(0);
        let (mut first_end, mut best_score, mut best_length) = (None, u32::MAX, shortest);
        for length in shortest.. {
            context.check()?;
            self.expand();
            for start in (0..lengths.len()).filter(|&start| lengths[start] == length) {
                self.plant(start, &roots(&self.starts[start]));
            }
            first_end = first_end.or((!self.pool.ends.is_empty()).then_some(length));
            let score = self.pool.drain_best(&mut self.kept, &mut self.front);
            if score < best_score {
                (best_score, best_length) = (score, length);
            }
            if length >= first_end.map_or(best_length + patience, |first| first + SLACK)
                || self.pool.ends.len() >= wanted
            {
                break;
            }
        }
        Ok(std::mem::take(&mut self.pool.ends))
    }

    fn plant(&mut self, start: usize, keys: &[u64]) {
        let mut indices = Vec::new();
        for keys in keys.chunks_exact(self.gauge.width()) {
            indices.clear();
            indices.extend(self.gauge.indices(keys));
            self.pool.offer(self.gauge.score(&indices), Origin::Root { start: start as u32 }, indices.iter().copied());
        }
    }

    fn expand(&mut self) {
        let (stride, moves) = (self.gauge.width(), &self.gauge.moves);
        let mut after = vec![[0; MOST_MOVES]; stride];
        for (parent, indices) in (self.kept.len() - self.front.len() / stride..).zip(self.front.chunks_exact(stride)) {
            let scores = self.gauge.look_ahead(indices, &mut after);
            let last_block = match self.kept[parent] {
                Origin::Step { turn, .. } => Some(moves[usize::from(turn)].block()),
                Origin::Root { .. } => None,
            };
            for (turn, &score) in scores[..moves.len()].iter().enumerate() {
                if score <= self.pool.cutoff && Some(moves[turn].block()) != last_block {
                    let origin = Origin::Step { parent: parent as u32, turn: turn as u16 };
                    self.pool.offer(score, origin, after.iter().map(|after| after[turn]));
                }
            }
        }
    }

    fn follow(&self, mut origin: Origin) -> Attempt {
        let mut moves = Vec::new();
        loop {
            match origin {
                Origin::Step { parent, turn } => {
                    moves.push(self.gauge.moves[usize::from(turn)]);
                    origin = self.kept[parent as usize];
                }
                Origin::Root { start } => {
                    moves.reverse();
                    return self.starts[start as usize].after(&moves);
                }
            }
        }
    }
}

/// The candidates for the next beam.
struct Pool {
    /// Indices in a position.
    stride: usize,
    width: usize,
    /// Score, hash, and number in `origins` and `indices`.
    ranking: Vec<(u32, u64, u32)>,
    origins: Vec<Origin>,
    indices: Vec<u32>,
    /// No higher score can make the beam.
    cutoff: u32,
    /// Hashes of the positions that have been candidates.
    seen: FxHashSet<u64>,
    ends: Vec<Origin>,
}

impl Pool {
    fn new(stride: usize, width: usize) -> Self {
        let (ranking, origins, indices, seen, ends) = Default::default();
        Self { stride, width, ranking, origins, indices, cutoff: u32::MAX, seen, ends }
    }

    fn offer(&mut self, score: u32, origin: Origin, indices: impl Iterator<Item = u32> + Clone) {
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        if score == 0 {
            return self.ends.push(origin);
        }
        if score > self.cutoff {
            return;
        }
        let hash =
            indices.clone().fold(1, |hash: u64, index| (hash.rotate_left(29) ^ u64::from(index)).wrapping_mul(MIXER));
        if self.seen.insert(hash) {
            self.ranking.push((score, hash, self.origins.len() as u32));
            self.origins.push(origin);
            self.indices.extend(indices);
            if self.ranking.len() > 2 * self.width {
                self.trim();
            }
        }
    }

    fn trim(&mut self) {
        if self.ranking.len() > self.width {
            self.cutoff = self.ranking.select_nth_unstable(self.width).1.0 - 1;
            for (_, hash, _) in self.ranking.drain(self.width..) {
                self.seen.remove(&hash);
            }
        }
    }

    /// Makes the best candidates the beam, best first, and returns the best score.
    fn drain_best(&mut self, kept: &mut Vec<Origin>, beam: &mut Vec<u32>) -> u32 {
        self.trim();
        self.ranking.sort_unstable();
        let best = self.ranking.first().map_or(u32::MAX, |&(score, ..)| score);
        beam.clear();
        for (_, _, number) in self.ranking.drain(..) {
            kept.push(self.origins[number as usize]);
            beam.extend(&self.indices[number as usize * self.stride..][..self.stride]);
        }
        self.origins.clear();
        self.indices.clear();
        self.cutoff = u32::MAX;
        best
    }
}
