//! Words that move few stickers, such as 3-cycles, with their conjugates.
//!
//! They serve the late levels of a big puzzle, where sieving alone would double the length of words again and again.
//! A commutator moves at most three times as many stickers as its two halves have in common, so halves that barely
//! overlap are sought.

use super::alphabet::{Alphabet, Letter, Place};
use crate::context::Context;
use crate::error::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use twistlab_puzzle::{Dice, group};

/// The most conjugates of moves that are tried as one half of a commutator.
const MOST_HALVES: usize = 30_000;
/// Words kept for each orbit, no two of which move as many stickers of every orbit.
const KEPT_PER_ORBIT: usize = 4;
/// How often commutators are made of the commutators found so far.
const NESTINGS: usize = 3;
/// Random short words whose powers are tried, and their greatest length.
const POWER_SAMPLES: usize = 3000;
const POWER_BASE_LENGTH: usize = 8;
const EXPONENTS: [usize; 6] = [2, 3, 4, 5, 6, 12];
/// Conjugates made of all the kept words together, and of any one.
const ALL_CONJUGATES: usize = 600_000;
const MOST_CONJUGATES: usize = 40_000;

/// A word with the set of places that it changes, as bits.
#[derive(Clone)]
struct Known {
    word: Vec<Letter>,
    moved: Vec<u64>,
}

impl Known {
    fn new(alphabet: &Alphabet, word: Vec<Letter>) -> Self {
        let mut moved = vec![0; alphabet.places.div_ceil(64)];
        for (place, source) in alphabet.effect(&word).into_iter().enumerate() {
            moved[place / 64] |= u64::from(place != usize::from(source)) << (place % 64);
        }
        Self { word, moved }
    }

    fn size(&self) -> u32 {
        self.moved.iter().map(|bits| bits.count_ones()).sum()
    }
}

fn members(bits: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    bits.enumerate().flat_map(|(index, bits)| {
        let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| index * 64 + rest.trailing_zeros() as usize)
    })
}

/// A hash whose sums tell collections of numbers apart.
fn mix(number: u64) -> u64 {
    let mixed = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mixed ^ mixed >> 32
}

/// For each orbit, the best few things that touch it: the fewest places first, then the lowest cost.
struct Shortlist<'a, T> {
    orbits: &'a [Place],
    length: usize,
    best: Vec<Vec<((usize, usize), u64, T)>>,
    places: Vec<usize>,
}

impl<'a, T: Clone> Shortlist<'a, T> {
    fn new(orbits: &'a [Place], length: usize) -> Self {
        Self { orbits, length, best: vec![Vec::new(); orbits.len()], places: Vec::new() }
    }

    fn offer(&mut self, places: impl Iterator<Item = u64>, cost: usize, item: &T) {
        self.places.clear();
        self.places.extend(members(places));
        let rank = (self.places.len(), cost);
        let kind = self.places.iter().fold(0u64, |sum, &place| sum.wrapping_add(mix(self.orbits[place].into())));
        for &place in &self.places {
            let best = &mut self.best[usize::from(self.orbits[place])];
            let is_beaten = best.len() == self.length && best[self.length - 1].0 <= rank;
            if !is_beaten && !best.iter().any(|other| other.1 == kind && other.0 <= rank) {
                best.retain(|other| other.1 != kind);
                best.insert(best.partition_point(|other| other.0 <= rank), (rank, kind, item.clone()));
                best.truncate(self.length);
            }
        }
    }

    fn items(&self) -> Vec<T> {
        let mut all: Vec<_> = self.best.iter().flatten().collect();
        all.sort_by_key(|(rank, kind, _)| (*rank, *kind));
        all.dedup_by_key(|(_, kind, _)| *kind);
        all.into_iter().map(|(_, _, item)| item.clone()).collect()
    }
}

/// Words that move few stickers, for every orbit, by cost.
pub fn find(alphabet: &Alphabet, context: &Context<'_>) -> Result<BTreeMap<usize, Vec<Vec<Letter>>>> {
    let seeds = seeds(alphabet, context)?;
    let mut costs = FxHashMap::default();
    let mut found: BTreeMap<usize, Vec<Vec<Letter>>> = BTreeMap::new();
    for seed in &seeds {
        context.check()?;
        for word in conjugates(alphabet, seed, (ALL_CONJUGATES / seeds.len()).min(MOST_CONJUGATES), &mut costs) {
            found.entry(alphabet.cost(&word)).or_default().push(word);
        }
    }
    Ok(found)
}

fn seeds(alphabet: &Alphabet, context: &Context<'_>) -> Result<Vec<Known>> {
    let orbits = group::orbits(&alphabet.permutations(), alphabet.places);
    let mut dice = Dice::new(0, 0);
    let mut kept = Shortlist::new(&orbits, KEPT_PER_ORBIT);
    let keep = |kept: &mut Shortlist<'_, Known>, word: Vec<Letter>| {
        let known = Known::new(alphabet, word);
        kept.offer(known.moved.iter().copied(), alphabet.cost(&known.word), &known);
    };
    for sample in 0..POWER_SAMPLES {
        let word: Vec<_> =
            (0..=sample % POWER_BASE_LENGTH).map(|_| dice.below(alphabet.steps.len()) as Letter).collect();
        keep(&mut kept, alphabet.product(&[], &word.repeat(EXPONENTS[dice.below(EXPONENTS.len())])));
    }
    let slices = slices(alphabet);
    let mut halves = with_setups(alphabet, &slices, &mut dice);
    let (mut others, mut seeds) = (slices, Vec::new());
    for _ in 0..NESTINGS {
        // Several pairs are kept for each word wanted, since halves that overlap may yet commute.
        let mut pairs = Shortlist::new(&orbits, 4 * KEPT_PER_ORBIT);
        for other in &others {
            context.check()?;
            for half in &halves {
                let shared = half.moved.iter().zip(&other.moved).map(|(a, b)| a & b);
                let size: u32 = shared.clone().map(u64::count_ones).sum();
                if size > 0 && 2 * size <= other.size() {
                    pairs.offer(shared, half.word.len() + other.word.len(), &(half, other));
                }
            }
        }
        pairs.items().iter().for_each(|(half, other)| keep(&mut kept, alphabet.commutator(&half.word, &other.word)));
        others = kept.items();
        seeds.extend(others.iter().cloned());
        halves.truncate(MOST_HALVES / 4);
        halves.extend(with_setups(alphabet, &others, &mut dice).into_iter().take(MOST_HALVES / 4));
    }
    let mut seen = FxHashSet::default();
    seeds.retain(|seed| seen.insert(seed.word.clone()));
    seeds.sort_by_key(|seed| seed.word.len());
    Ok(seeds)
}

/// The moves, and the thinnest layers that two of them turn between them.
fn slices(alphabet: &Alphabet) -> Vec<Known> {
    let mut slices: Vec<Known> = alphabet.letters().map(|letter| Known::new(alphabet, vec![letter])).collect();
    for letter in alphabet.letters() {
        let axis = |letter: Letter| alphabet.steps[usize::from(letter)].turn.axis;
        let partners = alphabet.letters().filter(|&other| axis(other) == axis(letter));
        let pairs = partners.map(|other| Known::new(alphabet, alphabet.product(&[letter], &[other])));
        let whole = slices[usize::from(letter)].size();
        slices.extend(pairs.filter(|pair| pair.word.len() == 2 && pair.size() < whole).min_by_key(Known::size));
    }
    slices
}

/// `words`, and a sample of their conjugates by one move.
fn with_setups(alphabet: &Alphabet, words: &[Known], dice: &mut Dice) -> Vec<Known> {
    let mut choices: Vec<_> = words.iter().flat_map(|known| alphabet.letters().map(move |by| (by, known))).collect();
    dice.shuffle(&mut choices);
    let conjugate = |&(by, known): &(Letter, &Known)| Known::new(alphabet, alphabet.conjugate(&[by], &known.word));
    let mut seen = FxHashSet::default();
    let all = words.iter().cloned().chain(choices.iter().take(MOST_HALVES).map(conjugate));
    all.filter(|known| seen.insert(known.moved.clone())).collect()
}

/// Up to `most` conjugates of `seed`, the cheapest first, leaving out effects that `costs` has as cheaply already.
fn conjugates(alphabet: &Alphabet, seed: &Known, most: usize, costs: &mut FxHashMap<u64, usize>) -> Vec<Vec<Letter>> {
    let hash = |changes: &[(Place, Place)], rename: &[Place]| {
        let name = |place: Place| u64::from(rename[usize::from(place)]);
        changes.iter().fold(0u64, |sum, &(to, from)| sum.wrapping_add(mix(name(to) << Place::BITS | name(from))))
    };
    let changes: Vec<_> = (0..).zip(alphabet.effect(&seed.word)).filter(|(to, from)| to != from).collect();
    let mut waiting = BTreeMap::from([(alphabet.cost(&seed.word), vec![(seed.word.clone(), changes)])]);
    let (mut found, mut queued) = (Vec::new(), 0);
    while let Some((cost, batch)) = waiting.pop_first() {
        for (word, changes) in batch {
            for letter in alphabet.letters().take_while(|_| queued + found.len() < 2 * most) {
                let rename = alphabet.sources(letter);
                let known = costs.entry(hash(&changes, rename)).or_insert(usize::MAX);
                if *known <= cost {
                    continue;
                }
                let next = alphabet.conjugate(&[letter], &word);
                if alphabet.cost(&next) < *known {
                    *known = alphabet.cost(&next);
                    let renamed =
                        changes.iter().map(|&(to, from)| (rename[usize::from(to)], rename[usize::from(from)]));
                    waiting.entry(*known).or_default().push((next, renamed.collect()));
                }
            }
            queued = waiting.values().map(Vec::len).sum();
            found.push(word);
        }
    }
    found.truncate(most.max(1));
    found
}
