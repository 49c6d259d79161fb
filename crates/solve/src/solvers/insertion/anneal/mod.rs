//! Simulated annealing of a skeleton: small edits make it solve more pieces, for few or no moves.
//!
//! A cursor runs through the sequence, and knows what lies in each cell and what is wanted where that piece will end.
//! So an edit at the cursor is judged from the few cells that it changes. Two slices of a cube that trade places
//! change the fates of six centres, at no cost. At its end the cursor goes on through the inverse sequence.

mod edits;
mod fates;
mod stages;

use super::alphabet::{Alphabet, Turn};
use super::board::{Board, Task};
use crate::context::Context;
use crate::error::Result;
use crate::search::budget::Budget;
use edits::{Change, Edits};
use fates::{Fates, Worth};
pub use stages::Stages;
use twistlab_puzzle::internal::Rng;

/// The most that merging is expected to save on an edit, in turns. Edits that would need more are not looked at.
const BEST_CASE: i32 = 6;
/// An orbit can freeze in an odd permutation, which would lose all the work since the last time that none was. So after
/// the schedule there are up to so many more sweeps, in each of which parity is worth this factor more.
const MAX_REPAIRS: i32 = 40;
const REPAIR_GROWTH: f32 = 1.1;

#[derive(Clone, Copy)]
pub struct Schedule {
    /// At the start and at the end, in turns.
    pub temperatures: [f32; 2],
    /// At the start and at the end.
    pub worths: [Worth; 2],
    /// At each step of the cursor, how many conjugations are tried, and how many loose turns.
    pub conjugations: usize,
    pub insertions: usize,
}

impl Schedule {
    /// The values once this share of the work is done, where a turn costs `step`.
    fn at(&self, share: f32, step: f32) -> (f32, Worth) {
        let between = |first: f32, last: f32| step * (first + share * (last - first));
        let [first, last] = self.worths;
        let worth = Worth { piece: between(first.piece, last.piece), parity: between(first.parity, last.parity) };
        (between(self.temperatures[0], self.temperatures[1]), worth)
    }
}

pub struct Annealer<'a> {
    pub board: &'a Board,
    pub edits: &'a Edits,
    pub task: &'a Task,
    pub schedule: Schedule,
}

impl Annealer<'_> {
    /// The best skeleton that it finds. It has the frame of `skeleton`, and the parities of its distinct orbits.
    pub fn anneal(
        &self,
        skeleton: Vec<Turn>,
        budget: &mut Budget,
        rng: &mut Rng,
        context: &Context<'_>,
    ) -> Result<Vec<Turn>> {
        let alphabet = &self.board.alphabet;
        let step = self.edits.usual_cost;
        let (_, final_worth) = self.schedule.at(1.0, step);
        let wanted = self.task.wanted_after(self.board, &skeleton);
        let mut cursor = Cursor {
            alphabet,
            edits: self.edits,
            schedule: &self.schedule,
            fates: Fates::new(self.board, self.edits, &self.task.start, &wanted, final_worth),
            behind: Vec::new(),
            ahead: Vec::new(),
            temperature: 0.0,
            allowances: std::array::from_fn(|index| -((index as f32 + 0.5) / ALLOWANCES as f32).ln()),
            rng,
        };
        let energy = |fates: &Fates<'_>, turns: &[Turn]| Some(alphabet.length(turns) as f32 - fates.value_if_even()?);
        let mut least_energy = energy(&cursor.fates, &skeleton).unwrap_or(f32::MAX);
        cursor.put_ahead(skeleton.iter().rev().copied());
        let mut best = skeleton;

        let mut is_inverse = false;
        let seconds = budget.left();
        let mut repairs = 0;
        while budget.left() > 0.0 || repairs < MAX_REPAIRS && cursor.fates.value_if_even().is_none() {
            context.check()?;
            let done = if budget.left() > 0.0 { 1.0 - (budget.left() / seconds) as f32 } else { 1.0 };
            (cursor.temperature, cursor.fates.worth) = self.schedule.at(done, step);
            repairs += i32::from(budget.left() == 0.0);
            cursor.fates.worth.parity *= REPAIR_GROWTH.powi(repairs);
            cursor.sweep();
            budget.spend(std::mem::take(&mut cursor.fates.work).into_inner());

            cursor.fates.worth = final_worth;
            if let Some(energy) = energy(&cursor.fates, &cursor.behind).filter(|&energy| energy < least_energy) {
                least_energy = energy;
                best = if is_inverse { alphabet.inverse_of(&cursor.behind) } else { cursor.behind.clone() };
            }
            cursor.turn_round();
            is_inverse = !is_inverse;
        }
        Ok(best)
    }
}

const ALLOWANCES: usize = 1 << 12;

struct Cursor<'a> {
    alphabet: &'a Alphabet,
    edits: &'a Edits,
    schedule: &'a Schedule,
    fates: Fates<'a>,
    /// The turns that it has passed, merged.
    behind: Vec<Turn>,
    /// The units that are still to come, the next one last.
    ahead: Vec<Turn>,
    temperature: f32,
    /// Evenly spread samples of how much worse an accepted edit may be, in temperatures.
    allowances: [f32; ALLOWANCES],
    rng: &'a mut Rng,
}

impl Cursor<'_> {
    fn put_ahead(&mut self, last_first: impl Iterator<Item = Turn>) {
        for turn in last_first {
            let (mut unit, count) = self.alphabet.in_units(turn, false);
            if count > 1 {
                unit = self.alphabet.in_units(turn, self.rng.bits() & 1 == 1).0;
            }
            self.ahead.extend(std::iter::repeat_n(unit, count));
        }
    }

    fn turn_round(&mut self) {
        let mut behind = std::mem::take(&mut self.behind);
        let alphabet = self.alphabet;
        self.put_ahead(behind.drain(..).map(|turn| alphabet.inverse(turn)));
        self.behind = behind;
        self.fates.reverse();
    }

    /// Goes to the end of the sequence.
    fn sweep(&mut self) {
        loop {
            let bits = self.rng.bits();
            let allowance = self.temperature * self.allowances[bits as usize % ALLOWANCES];
            let draw = (bits >> 32) as u32;
            let is_edited = self.try_inserting(allowance, draw)
                || self.try_dropping(allowance)
                || self.try_swapping(allowance)
                || self.try_conjugating(allowance, draw);
            if is_edited {
                continue;
            }
            let Some(next) = self.ahead.pop() else { return };
            self.pass(next);
            // Turns that are apart come in any order, so that each gets to meet the turns around them.
            if let [.., before, last] = &mut self.behind[..]
                && bits >> 31 & 1 == 1
                && self.alphabet.are_apart(*before, *last)
            {
                std::mem::swap(before, last);
            }
        }
    }

    #[inline]
    fn pass(&mut self, turn: Turn) {
        self.fates.pass(self.edits.unit(turn).change);
        self.alphabet.push(&mut self.behind, turn);
    }

    /// The best of `count` options from a random place on, unless all gain less than `floor`.
    #[inline]
    fn best_of<T>(
        &self,
        options: &[T],
        count: usize,
        draw: u32,
        mut floor: f32,
        read: impl Fn(&T) -> (Turn, Change),
    ) -> Option<Edit> {
        let first = ((u64::from(draw) * options.len() as u64) >> 32) as usize;
        let mut best: Option<Edit> = None;
        for (turn, change) in options[first..].iter().chain(&options[..first]).take(count).map(read) {
            let gain = self.fates.gain(change, floor);
            if gain >= floor {
                floor = gain;
                best = Some(Edit { turn, change, gain });
            }
        }
        best
    }

    fn try_inserting(&mut self, allowance: f32, draw: u32) -> bool {
        let units = &self.edits.units;
        let read = |&number: &usize| (units[number].turn, units[number].change);
        let Some(edit) =
            self.best_of(&self.edits.loose, self.schedule.insertions, draw, self.edits.usual_cost - allowance, read)
        else {
            return false;
        };
        self.try_replacing(0, &[edit.turn], &edit, allowance)
    }

    fn try_dropping(&mut self, allowance: f32) -> bool {
        let Some(&next) = self.ahead.last().filter(|_| self.schedule.insertions > 0) else { return false };
        let inverse = self.edits.unit(self.alphabet.inverse(next));
        if !inverse.is_loose {
            return false;
        }
        let edit = Edit {
            turn: next,
            change: inverse.change,
            gain: self.fates.gain(inverse.change, -self.edits.usual_cost - allowance),
        };
        self.try_replacing(1, &[], &edit, allowance)
    }

    /// `x y` becomes `y x`, which is `x` and then `x' y x`.
    #[inline]
    fn try_swapping(&mut self, allowance: f32) -> bool {
        let (Some(&last), Some(&next)) = (self.behind.last(), self.ahead.last()) else { return false };
        let turn = self.alphabet.inverse(self.alphabet.in_units(last, false).0);
        let conjugations = &self.edits.unit(next).conjugations;
        let Ok(index) = conjugations.binary_search_by_key(&turn, |&(setup, _)| setup) else { return false };
        let change = conjugations[index].1;
        let edit = Edit { turn, change, gain: self.fates.gain(change, -2.0 * self.edits.usual_cost - allowance) };
        self.try_replacing(1, &[turn, next, self.alphabet.inverse(turn)], &edit, allowance)
    }

    #[inline]
    fn try_conjugating(&mut self, allowance: f32, draw: u32) -> bool {
        let units = &self.edits.units;
        // Where there is nothing to conjugate, a turn and its inverse are added first, which makes a commutator.
        let next = self.ahead.last().map(|&next| self.edits.unit(next)).filter(|unit| !unit.conjugations.is_empty());
        let unit = next.unwrap_or_else(|| &units[draw as usize % units.len()]);
        let floor = if next.is_some() { 2.0 } else { 4.0 } * self.edits.usual_cost - allowance;
        let Some(edit) = self.best_of(&unit.conjugations, self.schedule.conjugations, draw, floor, |&option| option)
        else {
            return false;
        };
        let word = [edit.turn, unit.turn, self.alphabet.inverse(edit.turn), self.alphabet.inverse(unit.turn)];
        match next {
            Some(_) => self.try_replacing(1, &word[..3], &edit, allowance),
            None => self.try_replacing(0, &word, &edit, allowance),
        }
    }

    /// Puts `word` in the place of the next `count` units and passes it, unless that loses more than `allowance`.
    #[inline]
    fn try_replacing(&mut self, count: usize, word: &[Turn], edit: &Edit, allowance: f32) -> bool {
        let alphabet = self.alphabet;
        let (rest, old) = self.ahead.split_at(self.ahead.len() - count);
        let affordable = edit.gain + allowance;
        let added = alphabet.length(word) - alphabet.length(old);
        if (added - BEST_CASE * alphabet.cost(edit.turn)) as f32 > affordable {
            return false;
        }
        let saving = alphabet.saving(self.behind.iter().rev(), word, rest.iter().rev());
        if (added - saving) as f32 > affordable {
            return false;
        }
        self.ahead.truncate(rest.len());
        self.fates.make(edit.change);
        word.iter().for_each(|&turn| self.pass(turn));
        true
    }
}

/// A change of the sequence by one turn, or by one turn and its inverse.
struct Edit {
    turn: Turn,
    change: Change,
    gain: f32,
}
