//! Builds a dictionary: tries several orders of the places with small pools, and gives the best one large pools.

use super::alphabet::{Alphabet, Letter};
use super::beam::Search;
use super::dictionary::{self, Dictionary};
use super::levels::{Levels, Outline};
use super::order::{self, Plan};
use super::pools::Pools;
use super::{Effort, cycles, filling, sieve};
use crate::context::Context;
use crate::error::Result;
use crate::tables::Buffer;
use rayon::prelude::*;
use twistlab_puzzle::{Dice, Puzzle, group};

const PLANS: [Plan; 4] = [Plan::Block, Plan::Orbits, Plan::UniqueOrbitsFirst, Plan::Block];
/// An order is tried with pools and a beam this many times smaller than the real ones.
const TRIAL_SHRINKAGE: usize = 16;
const TRIAL_SCRAMBLES: usize = 12;
/// Moves in a trial's scramble, for each sticker.
const SCRAMBLE_MOVES: usize = 8;
/// The share of the progress bar that the trials take.
const TRIAL_SHARE: f64 = 0.3;

pub fn build(
    puzzle: &Puzzle,
    alphabet: &Alphabet,
    effort: Effort,
    name: &str,
    context: &Context<'_>,
) -> Result<Buffer> {
    let cycles = cycles::find(alphabet, context)?;
    let colours = group::labels(&puzzle.solved());
    let collect = |levels: &Levels, words: usize, report: &dyn Fn(f64) -> Result<()>| -> Result<Buffer> {
        let mut pools = Pools::new(alphabet, levels, words);
        sieve::fill(&mut pools, words, &cycles, report)?;
        filling::complete(&mut pools, context)?;
        Ok(dictionary::write(&pools))
    };
    let trial = |(seed, &plan): (usize, &Plan)| -> Result<(usize, Levels)> {
        let order = order::places(puzzle, alphabet, &colours, plan, seed as u64);
        let levels = Levels::new(puzzle, alphabet, Outline::all(alphabet, &order));
        let table = collect(&levels, effort.words / TRIAL_SHRINKAGE, &|_| context.check())?;
        let dictionary = Dictionary::read(puzzle, alphabet, table.into());
        let width = effort.width(&levels).div_ceil(TRIAL_SHRINKAGE);
        let cost = trial_cost(alphabet, &dictionary, &colours, width, context)?;
        Ok((cost, dictionary.levels))
    };
    let trials: Vec<_> = PLANS.par_iter().enumerate().map(trial).collect::<Result<_>>()?;
    let (_, levels) = trials.iter().min_by_key(|(cost, _)| cost).expect("there are plans");
    collect(levels, effort.words, &|done| context.building(name, TRIAL_SHARE + (1.0 - TRIAL_SHARE) * done.min(0.99)))
}

/// The total cost of solving some scrambles, which are the same for every dictionary.
fn trial_cost(
    alphabet: &Alphabet,
    dictionary: &Dictionary,
    colours: &[group::Label],
    width: usize,
    context: &Context<'_>,
) -> Result<usize> {
    let mut dice = Dice::new(0, 0);
    let mut total = 0;
    for extra in 0..TRIAL_SCRAMBLES {
        let moves = 0..SCRAMBLE_MOVES * alphabet.places + extra;
        let scramble: Vec<Letter> = moves.map(|_| dice.below(alphabet.steps.len()) as Letter).collect();
        let sources = alphabet.effect(&scramble);
        let labels: Vec<_> = sources.iter().map(|&source| colours[usize::from(source)]).collect();
        let search = Search { alphabet, dictionary, labels: &labels, targets: &[colours.to_vec()], width };
        let word = match search.run(context)? {
            Some(word) => word,
            None => Search { labels: &sources, targets: &[alphabet.effect(&[])], ..search }
                .run(context)?
                .unwrap_or(scramble),
        };
        total += alphabet.cost(&word);
    }
    Ok(total)
}
