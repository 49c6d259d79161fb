//! The number of positions of a puzzle.

use super::{check_size, generated, labels, look_alikes, permutations, whole_turns};
use crate::error::{Error, Result, refuse};
use crate::permutation::Permutation;
use crate::{Metric, Move, Puzzle, limits};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

/// How many states look different however they are held. With `moves`: how many states those alone reach.
pub fn positions(puzzle: &Puzzle, moves: Option<&[Move]>) -> Result<BigUint> {
    if let (Some(size), None) = (puzzle.cube_size(), moves) {
        if size > limits::COUNTED_CUBE_SIZE {
            refuse!("positions are counted on cubes of up to {} layers", limits::COUNTED_CUBE_SIZE);
        }
        return Ok(cube_positions(size));
    }
    check_size(puzzle)?;
    let all_moves = [Metric::Htm.moves(puzzle), whole_turns(puzzle)].concat();
    let solved = labels(&puzzle.solved());
    let group = generated(puzzle, &permutations(puzzle, moves.unwrap_or(&all_moves)), &solved);
    let too_hard = || Error::new("too many of its pieces look alike to count its positions exactly");
    let looks = group.order() / group.stabiliser_order(&solved).map_err(|_| too_hard())?;
    if moves.is_some() {
        return Ok(looks);
    }
    // Burnside's lemma: the mean, over the rotations, of the looks that each leaves as they are.
    let mut unchanged = looks.clone();
    let orbits = group.levels.first().map_or_else(|| (0..solved.len() as u16).collect(), |level| level.orbits.clone());
    let alike = look_alikes(puzzle, &orbits, &solved);
    for rotation in &puzzle.rotations()[1..] {
        let rotation = puzzle.permutation(&rotation.moves);
        // A look is unchanged only if every sticker that is like no other lies on a place that the rotation fixes.
        let fixed_in = |orbit| {
            (0..solved.len()).filter(|&place| orbits[place] == orbit && rotation.source(place) == place).count()
        };
        let unique_in = |orbit| (0..solved.len()).filter(|&place| orbits[place] == orbit && alike[place] == 1).count();
        if orbits.iter().all(|&orbit| fixed_in(orbit) >= unique_in(orbit)) {
            if colourings(&solved, &orbits, &Permutation::identity(solved.len())) != looks {
                refuse!("{}", too_hard());
            }
            unchanged += colourings(&solved, &orbits, &rotation);
        }
    }
    Ok(unchanged / puzzle.rotations().len())
}

/// The ways to deal out the stickers within their orbits that `rotation` leaves as they are.
fn colourings(stickers: &[u16], orbits: &[u16], rotation: &Permutation) -> BigUint {
    let ways_in = |orbit: usize| {
        let places: Vec<usize> = (0..stickers.len()).filter(|&place| usize::from(orbits[place]) == orbit).collect();
        let mut colours: Vec<u16> = places.iter().map(|&place| stickers[place]).collect();
        colours.sort_unstable();
        let counts: Vec<usize> = colours.chunk_by(|a, b| a == b).map(<[u16]>::len).collect();
        let mut ways = FxHashMap::from_iter([(counts, BigUint::from(1u8))]);
        for &start in &places {
            let cycle: Vec<usize> =
                std::iter::successors(Some(start), |&at| Some(rotation.source(at)).filter(|&next| next != start))
                    .collect();
            if cycle.iter().all(|&place| place >= start) {
                let mut next = FxHashMap::<_, BigUint>::default();
                for (left, count) in &ways {
                    for colour in (0..left.len()).filter(|&colour| left[colour] >= cycle.len()) {
                        let mut left = left.clone();
                        left[colour] -= cycle.len();
                        left.sort_unstable();
                        *next.entry(left).or_default() += count;
                    }
                }
                ways = next;
            }
        }
        ways.into_values().sum::<BigUint>()
    };
    (0..stickers.len()).filter(|&place| usize::from(orbits[place]) == place).map(ways_in).product()
}

fn cube_positions(size: usize) -> BigUint {
    let factorial = |n: u32| (1..=n).product::<BigUint>();
    if size == 1 {
        return 1u8.into();
    }
    let corners = factorial(8) * 3u32.pow(7);
    let frame = if size % 2 == 1 { corners * factorial(12) * 2u32.pow(10) } else { corners / 24u8 };
    let (wing_orbits, centre_orbits) = ((size as u32 - 2) / 2, (size as u32 - 2).pow(2) / 4);
    frame * factorial(24).pow(wing_orbits) * (factorial(24) / 24u32.pow(6)).pow(centre_orbits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_formula_for_cubes_agrees_with_their_groups() {
        for size in 1..=6 {
            let general = Puzzle::from_definition(Puzzle::cube(size).unwrap().definition()).unwrap();
            assert_eq!(positions(&general, None).unwrap(), cube_positions(size), "size {size}");
        }
    }
}
