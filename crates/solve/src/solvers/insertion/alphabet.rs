//! The moves as this solver sees them: what they do to the cells of a board, what they cost, and how they cancel.

use std::sync::OnceLock;

/// The number of a place on a [board](super::board).
pub type Cell = u32;

/// The piece at the first cell goes to the second.
pub type Pair = (Cell, Cell);

/// A power of one generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Turn {
    pub generator: u16,
    /// From 1 to the generator's order, without that.
    pub amount: u16,
}

/// A move whose powers are all the turns of one layer.
pub struct Generator {
    /// Each cell's piece goes to the next cell of its cycle.
    cycles: Vec<Vec<Cell>>,
    /// By amount, starting with 0.
    costs: Vec<i32>,
    /// By amount, sorted. They are worked out on demand, since a generator can have a thousand powers.
    pairs: Vec<OnceLock<Vec<Pair>>>,
}

impl Generator {
    /// `step` has the cells that move. `costs` has an entry for each amount below the order.
    pub fn new(mut step: Vec<Pair>, costs: Vec<i32>) -> Self {
        step.sort_unstable();
        let mut is_seen = vec![false; step.len()];
        let mut cycles = Vec::new();
        for start in 0..step.len() {
            let mut cycle = Vec::new();
            let mut index = start;
            while !std::mem::replace(&mut is_seen[index], true) {
                let (from, to) = step[index];
                cycle.push(from);
                index = step.partition_point(|pair| pair.0 < to);
            }
            if !cycle.is_empty() {
                cycles.push(cycle);
            }
        }
        Self { cycles, pairs: costs.iter().map(|_| OnceLock::new()).collect(), costs }
    }

    fn pairs(&self, amount: usize) -> &[Pair] {
        self.pairs[amount].get_or_init(|| {
            let mut pairs = Vec::new();
            for cycle in self.cycles.iter().filter(|cycle| !amount.is_multiple_of(cycle.len())) {
                pairs.extend(cycle.iter().copied().zip(cycle.iter().copied().cycle().skip(amount)));
            }
            pairs.sort_unstable();
            pairs
        })
    }
}

pub struct Alphabet {
    generators: Vec<Generator>,
    /// For each cell, the generators that move it.
    pub movers: Vec<Vec<u16>>,
    /// For each two generators, whether they move no cell in common.
    are_apart: Vec<bool>,
}

impl Alphabet {
    pub fn new(generators: Vec<Generator>, cell_count: usize) -> Self {
        let mut movers = vec![Vec::new(); cell_count];
        for (number, generator) in (0..).zip(&generators) {
            generator.cycles.iter().flatten().for_each(|&cell| movers[cell as usize].push(number));
        }
        let count = generators.len();
        let mut are_apart = vec![true; count * count];
        for of_cell in &movers {
            for &a in of_cell {
                of_cell.iter().for_each(|&b| are_apart[usize::from(a) * count + usize::from(b)] = false);
            }
        }
        Self { generators, movers, are_apart }
    }

    pub fn cell_count(&self) -> usize {
        self.movers.len()
    }

    pub fn generator_count(&self) -> usize {
        self.generators.len()
    }

    #[inline]
    pub fn order(&self, generator: u16) -> u16 {
        self.generators[usize::from(generator)].costs.len() as u16
    }

    /// Every power of a generator.
    pub fn powers(&self, generator: u16) -> impl Iterator<Item = Turn> + use<> {
        (1..self.order(generator)).map(move |amount| Turn { generator, amount })
    }

    /// The powers of a generator that cost no more than one step of it. The others are made of these.
    pub fn units(&self, generator: u16) -> impl Iterator<Item = Turn> {
        self.powers(generator).filter(|&turn| self.is_unit(turn))
    }

    fn is_unit(&self, turn: Turn) -> bool {
        self.cost(turn) <= self.cost(Turn { amount: 1, ..turn })
    }

    /// A unit, and how many of it make `turn`. Of two ways round that are equally long, `is_backward` chooses.
    #[inline]
    pub fn in_units(&self, turn: Turn, is_backward: bool) -> (Turn, usize) {
        let back = self.order(turn.generator) - turn.amount;
        if self.is_unit(turn) {
            (turn, 1)
        } else if back < turn.amount || back == turn.amount && is_backward {
            (self.inverse(Turn { amount: 1, ..turn }), back.into())
        } else {
            (Turn { amount: 1, ..turn }, turn.amount.into())
        }
    }

    #[inline]
    pub fn cost(&self, turn: Turn) -> i32 {
        self.generators[usize::from(turn.generator)].costs[usize::from(turn.amount)]
    }

    pub fn length(&self, word: &[Turn]) -> i32 {
        word.iter().map(|&turn| self.cost(turn)).sum()
    }

    #[inline]
    pub fn inverse(&self, turn: Turn) -> Turn {
        Turn { amount: self.order(turn.generator) - turn.amount, ..turn }
    }

    pub fn inverse_of(&self, word: &[Turn]) -> Vec<Turn> {
        word.iter().rev().map(|&turn| self.inverse(turn)).collect()
    }

    /// Whether two turns move no cell in common, so that their order does not matter.
    #[inline]
    pub fn are_apart(&self, a: Turn, b: Turn) -> bool {
        self.are_apart[usize::from(a.generator) * self.generators.len() + usize::from(b.generator)]
    }

    /// Whether two turns of different generators move a cell in common.
    pub fn cross(&self, a: Turn, b: Turn) -> bool {
        a.generator != b.generator && !self.are_apart(a, b)
    }

    /// Sorted by the cell that a piece comes from.
    pub fn pairs(&self, turn: Turn) -> &[Pair] {
        self.generators[usize::from(turn.generator)].pairs(turn.amount.into())
    }

    /// Where `turn` takes the piece at `cell`.
    pub fn destination(&self, turn: Turn, cell: Cell) -> Cell {
        if !self.movers[cell as usize].contains(&turn.generator) {
            return cell;
        }
        let pairs = self.pairs(turn);
        pairs.binary_search_by_key(&cell, |pair| pair.0).map_or(cell, |index| pairs[index].1)
    }

    /// Makes the turns of `word` on a value for each cell.
    pub fn apply<T: Copy>(&self, word: &[Turn], values: &mut [T]) {
        let mut lifted = Vec::new();
        for &turn in word {
            carry(self.pairs(turn), values, &mut lifted);
        }
    }

    /// Two turns of one generator as one. Its amount is 0 if they cancel.
    #[inline]
    fn sum(&self, a: Turn, b: Turn) -> Turn {
        let order = self.order(a.generator);
        let amount = a.amount + b.amount;
        Turn { amount: if amount >= order { amount - order } else { amount }, ..a }
    }

    /// Adds a turn to a word. It merges with an earlier one of its generator, if all turns since are apart from it.
    #[inline]
    pub fn push(&self, word: &mut Vec<Turn>, turn: Turn) {
        match word.iter().rposition(|&earlier| !self.are_apart(earlier, turn)) {
            Some(index) if word[index].generator == turn.generator => {
                word[index] = self.sum(word[index], turn);
                if word[index].amount == 0 {
                    word.remove(index);
                }
            }
            _ => word.push(turn),
        }
    }

    /// These words in a row, merged.
    pub fn product(&self, words: &[&[Turn]]) -> Vec<Turn> {
        let mut product = Vec::with_capacity(words.iter().map(|word| word.len()).sum());
        words.iter().copied().flatten().for_each(|&turn| self.push(&mut product, turn));
        product
    }

    /// `setup`, `word`, and the setup undone.
    pub fn conjugate(&self, setup: &[Turn], word: &[Turn]) -> Vec<Turn> {
        self.product(&[setup, word, &self.inverse_of(setup)])
    }

    pub fn commutator(&self, a: &[Turn], b: &[Turn]) -> Vec<Turn> {
        self.product(&[a, b, &self.inverse_of(a), &self.inverse_of(b)])
    }

    /// What a sequence saves when `word` is put into it, by merging at the word's two ends. Both sides are listed
    /// from the gap outward.
    #[inline]
    pub fn saving<'a>(
        &self,
        before: impl Iterator<Item = &'a Turn> + Clone,
        word: &[Turn],
        after: impl Iterator<Item = &'a Turn> + Clone,
    ) -> i32 {
        let (at_start, merged) = self.saving_at_end(word.iter(), before);
        at_start + self.saving_at_end(word[merged..].iter().rev(), after).0
    }

    /// What the turns of a word save against one side, and how many of them merge.
    #[inline]
    fn saving_at_end<'a, 'b>(
        &self,
        word: impl Iterator<Item = &'a Turn>,
        side: impl Iterator<Item = &'b Turn> + Clone,
    ) -> (i32, usize) {
        // A bit for each turn of the side that has cancelled.
        let mut gone = 0u64;
        let mut saving = 0;
        for &turn in word {
            let mut left = side.clone().take(u64::BITS as usize).enumerate();
            let met = left.find(|&(index, &other)| gone >> index & 1 == 0 && !self.are_apart(other, turn));
            let Some((index, &other)) = met.filter(|(_, other)| other.generator == turn.generator) else { break };
            let sum = self.sum(other, turn);
            saving += self.cost(other) + self.cost(turn) - self.cost(sum);
            gone |= 1 << index;
            if sum.amount != 0 {
                break;
            }
        }
        (saving, gone.count_ones() as usize)
    }
}

/// Moves each value from the first cell of a pair to the second. `lifted` is working space.
#[inline]
pub fn carry<T: Copy>(pairs: &[Pair], values: &mut [T], lifted: &mut Vec<T>) {
    lifted.clear();
    lifted.extend(pairs.iter().map(|&(from, _)| values[from as usize]));
    for (&(_, to), &value) in pairs.iter().zip(&*lifted) {
        values[to as usize] = value;
    }
}
