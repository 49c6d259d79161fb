//! The small edits of a skeleton that annealing tries, each with the pieces whose fate it changes.

use crate::context::Context;
use crate::error::Result;
use crate::solvers::insertion::alphabet::{Alphabet, Cell, Pair, Turn};
use crate::solvers::insertion::board::Board;

/// How annealing judges the pieces of an orbit.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Role {
    Ignored,
    /// By how many are right.
    Coloured,
    /// By the cycles of their permutation. No two may look alike.
    Distinct,
}

/// A permutation of the cells that count, as a stretch of [`Edits::pairs`]. The coloured cells come first.
#[derive(Clone, Copy, Default)]
pub struct Change {
    start: u32,
    first_distinct: u32,
    end: u32,
}

impl Change {
    pub fn size(self) -> usize {
        (self.end - self.start) as usize
    }
}

/// A turn that costs the least of its generator. Annealing works on sequences of these.
pub struct Unit {
    pub turn: Turn,
    pub change: Change,
    /// For each other unit `x` that it crosses, what changes when it is put between `x` and the inverse of `x`.
    pub conjugations: Vec<(Turn, Change)>,
    /// Whether it may be added or dropped alone: it leaves the frame as it is, and its change is small.
    pub is_loose: bool,
}

pub struct Edits {
    pub roles: Vec<Role>,
    /// For each free cell.
    pub orbit_of: Vec<u32>,
    pub units: Vec<Unit>,
    /// The numbers of the units that are loose.
    pub loose: Vec<usize>,
    /// What most units cost that leave the frame alone.
    pub usual_cost: f32,
    /// By generator and amount, the number of the unit.
    numbers: Vec<Vec<usize>>,
    pairs: Vec<Pair>,
}

impl Edits {
    /// `roles` has an entry for each orbit. Edits that change more than `largest` cells are left out.
    pub fn new(
        board: &Board,
        roles: Vec<Role>,
        largest: usize,
        has_loose: bool,
        context: &Context<'_>,
    ) -> Result<Self> {
        let alphabet = &board.alphabet;
        let generators = 0..alphabet.generator_count() as u16;
        let free = generators.clone().filter(|&generator| !board.moves_frame(generator));
        let mut costs: Vec<i32> = free.map(|generator| alphabet.cost(Turn { generator, amount: 1 })).collect();
        costs.sort_unstable();
        let mut edits = Self {
            usual_cost: costs.get(costs.len() / 2).map_or(1.0, |&cost| cost as f32),
            roles,
            orbit_of: (0..)
                .zip(&board.orbits)
                .flat_map(|(number, orbit)| orbit.cells.clone().map(move |_| number))
                .collect(),
            units: Vec::new(),
            loose: Vec::new(),
            numbers: generators.clone().map(|generator| vec![0; alphabet.order(generator).into()]).collect(),
            pairs: Vec::new(),
        };
        let is_in_frame = |pair: &Pair| pair.0 as usize >= board.free_cells();
        for turn in generators.flat_map(|generator| alphabet.units(generator)) {
            context.check()?;
            let change = edits.store(alphabet.pairs(turn));
            let is_loose = has_loose && !board.moves_frame(turn.generator) && (1..=largest).contains(&change.size());

            let mut conjugations = Vec::new();
            for (generator, common) in (0..).zip(edits.common_cells(alphabet, turn)) {
                if common.is_empty() || common.len() > largest || generator == turn.generator {
                    continue;
                }
                for setup in alphabet.units(generator) {
                    let pairs = commutator(alphabet, setup, turn, &common);
                    if (1..=largest).contains(&pairs.len()) && !pairs.iter().any(is_in_frame) {
                        conjugations.push((setup, edits.store(&pairs)));
                    }
                }
            }
            edits.numbers[usize::from(turn.generator)][usize::from(turn.amount)] = edits.units.len();
            edits.loose.extend(is_loose.then_some(edits.units.len()));
            edits.units.push(Unit { turn, change, conjugations, is_loose });
        }
        Ok(edits)
    }

    /// For each orbit, whether any of these edits changes it. None does, unless most generators that cross and leave
    /// the frame alone have an edit together.
    pub fn supple_orbits(&self, board: &Board) -> Vec<bool> {
        let is_free = |turn: Turn| !board.moves_frame(turn.generator);
        let free: Vec<&Unit> = self.units.iter().filter(|unit| is_free(unit.turn)).collect();
        let cross = |a: &Unit, b: &Unit| board.alphabet.cross(a.turn, b.turn);
        let crossings: usize = free.iter().map(|a| free.iter().filter(|b| cross(a, b)).count()).sum();
        let edits = || free.iter().flat_map(|unit| &unit.conjugations).filter(|(setup, _)| is_free(*setup));

        let mut is_supple = vec![false; self.roles.len()];
        if 2 * edits().count() > crossings {
            for pair in edits().flat_map(|&(_, change)| self.pairs(change)) {
                is_supple[self.orbit_of[pair.0 as usize] as usize] = true;
            }
        }
        is_supple
    }

    #[inline]
    pub fn unit(&self, turn: Turn) -> &Unit {
        &self.units[self.numbers[usize::from(turn.generator)][usize::from(turn.amount)]]
    }

    #[inline]
    pub fn pairs(&self, change: Change) -> &[Pair] {
        &self.pairs[change.start as usize..change.end as usize]
    }

    /// The pairs of the coloured orbits, and those of the distinct ones, orbit by orbit.
    #[inline]
    pub fn pairs_by_role(&self, change: Change) -> (&[Pair], &[Pair]) {
        self.pairs(change).split_at((change.first_distinct - change.start) as usize)
    }

    /// A cell of the frame has none.
    fn role(&self, cell: Cell) -> Option<Role> {
        self.orbit_of.get(cell as usize).map(|&orbit| self.roles[orbit as usize])
    }

    fn store(&mut self, pairs: &[Pair]) -> Change {
        let start = self.pairs.len() as u32;
        let [first_distinct, end] = [Role::Coloured, Role::Distinct].map(|role| {
            let own: Vec<Pair> = pairs.iter().copied().filter(|pair| self.role(pair.0) == Some(role)).collect();
            self.pairs.extend(own);
            self.pairs.len() as u32
        });
        Change { start, first_distinct, end }
    }

    /// For each generator, the cells that both it and `turn` move, without those that are ignored.
    fn common_cells(&self, alphabet: &Alphabet, turn: Turn) -> Vec<Vec<Cell>> {
        let mut common = vec![Vec::new(); alphabet.generator_count()];
        for &(cell, _) in alphabet.pairs(turn).iter().filter(|pair| self.role(pair.0) != Some(Role::Ignored)) {
            alphabet.movers[cell as usize].iter().for_each(|&generator| common[usize::from(generator)].push(cell));
        }
        common
    }
}

/// The pairs of `a b a' b'`, sorted. It moves only the cells in `common`, and those that `a` or `b` takes there.
fn commutator(alphabet: &Alphabet, a: Turn, b: Turn, common: &[Cell]) -> Vec<Pair> {
    let word = [a, b, alphabet.inverse(a), alphabet.inverse(b)];
    let around = |&cell: &Cell| [cell, alphabet.destination(word[2], cell), alphabet.destination(word[3], cell)];
    let mut cells: Vec<Cell> = common.iter().flat_map(around).collect();
    cells.sort_unstable();
    cells.dedup();
    let destination = |cell: Cell| word.iter().fold(cell, |cell, &turn| alphabet.destination(turn, cell));
    cells.into_iter().map(|cell| (cell, destination(cell))).filter(|(from, to)| from != to).collect()
}
