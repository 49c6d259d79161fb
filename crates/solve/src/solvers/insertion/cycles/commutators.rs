//! The usual 3-cycles: if two sequences move just one piece in common, their commutator is one.

use crate::context::Context;
use crate::error::Result;
use crate::solvers::insertion::alphabet::{Alphabet, Cell, Turn};
use crate::solvers::insertion::board::Orbit;

/// With more turns than this, only commutators of two single turns are tried. The work grows with the cube of it.
const MAX_TURNS_WITH_SETUPS: usize = 120;

/// The 3-cycles `[A, B]` of an orbit, where `B` is a turn, and `A` a turn with at most one setup move.
pub fn find(alphabet: &Alphabet, orbit: &Orbit, context: &Context<'_>) -> Result<Vec<Vec<Turn>>> {
    let is_short = |turn: &Turn| turn.amount.min(alphabet.inverse(*turn).amount) <= 2;
    let turns: Vec<Turn> =
        orbit.generators.iter().flat_map(|&generator| alphabet.powers(generator).filter(is_short)).collect();
    let setups = if turns.len() <= MAX_TURNS_WITH_SETUPS { &turns[..] } else { &[] };

    let mut found = Vec::new();
    // Where the setup move takes each piece from.
    let mut sources: Vec<Cell> = (0..alphabet.cell_count() as Cell).collect();
    // For each generator, how many cells it has in common with `A`, and the last of them.
    let mut common = vec![(0, 0); alphabet.generator_count()];
    for setup in [&[][..]].into_iter().chain(setups.chunks(1)) {
        context.check()?;
        alphabet.apply(setup, &mut sources);
        for &inner in turns.iter().filter(|&&inner| setup.iter().all(|&setup| alphabet.cross(setup, inner))) {
            common.fill((0, 0));
            for cell in alphabet.pairs(inner).iter().map(|pair| sources[pair.0 as usize]) {
                for &generator in &alphabet.movers[cell as usize] {
                    let entry = &mut common[usize::from(generator)];
                    *entry = (entry.0 + 1, cell);
                }
            }
            for &second in &turns {
                let (count, cell) = common[usize::from(second.generator)];
                if count == 1 && orbit.cells.contains(&cell) && alphabet.destination(second, cell) != cell {
                    found.push(alphabet.commutator(&alphabet.conjugate(setup, &[inner]), &[second]));
                }
            }
        }
        alphabet.apply(&alphabet.inverse_of(setup), &mut sources);
    }
    Ok(found)
}
