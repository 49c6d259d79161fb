//! Numbers for the ways that some pieces can lie, and what moves do to those numbers.

use super::orbit::{Destinations, PLACES, Pieces};
use rustc_hash::FxHashSet;

/// One aspect of a cube, under a fixed list of moves. A *key* describes it directly, and an *index* densely.
pub trait Coordinate: Send + Sync {
    fn size(&self) -> usize;
    fn index(&self, key: u64) -> u32;
    /// The index after each move.
    fn successors(&self, index: u32, after: &mut [u32]);
}

/// The key of a set of places: a bit for each.
pub fn mask(pieces: &Pieces, is_marked: impl Fn(u8) -> bool) -> u64 {
    (0..PLACES).map(|place| u64::from(is_marked(pieces[place])) << place).sum()
}

/// The places that hold a centre of either face of an axis.
pub fn of_axis(centres: &Pieces, axis: u8) -> u64 {
    mask(centres, |face| face % 3 == axis)
}

/// The places that hold a centre of a face.
pub fn of_face(centres: &Pieces, face: u8) -> u64 {
    mask(centres, |own| own == face)
}

/// The bit of a [`Listed`] key that is no place, but a parity.
pub const PARITY: u64 = 1 << PLACES;

fn moved(mask: u64, to: &Destinations) -> u64 {
    (0..PLACES).map(|place| (mask >> place & 1) << to[place]).sum()
}

/// A set of places that has few enough positions to list them all, with their successors.
pub struct Listed {
    keys: Vec<u64>,
    successors: Vec<u32>,
}

impl Listed {
    /// All that the moves make of `seed`. Those that `toggles` names also change the [`PARITY`] bit.
    pub fn new(seed: u64, destinations: &[Destinations], toggles: impl Fn(usize) -> bool) -> Self {
        let bytes = ByteMoves::new(destinations);
        let toggles: Vec<u64> = (0..destinations.len()).map(|turn| u64::from(toggles(turn)) * PARITY).collect();
        let after = |key: u64| {
            bytes.after(key as u32).zip(&toggles).map(move |(mask, toggle)| u64::from(mask) | (key & PARITY ^ toggle))
        };
        let (mut keys, mut seen, mut done) = (vec![seed], FxHashSet::from_iter([seed]), 0);
        while let Some(&key) = keys.get(done) {
            keys.extend(after(key).filter(|&next| seen.insert(next)));
            done += 1;
        }
        keys.sort_unstable();
        let indices: rustc_hash::FxHashMap<u64, u32> = keys.iter().copied().zip(0..).collect();
        let successors = keys.iter().flat_map(|&key| after(key)).map(|key| indices[&key]).collect();
        Self { keys, successors }
    }

    /// The same numbering as `slow`, whose keys are then its indices.
    pub fn copy_of(slow: &impl Coordinate, moves: usize) -> Self {
        let mut successors = vec![0; slow.size() * moves];
        (0..).zip(successors.chunks_exact_mut(moves)).for_each(|(index, after)| slow.successors(index, after));
        Self { keys: (0..slow.size() as u64).collect(), successors }
    }
}

impl Coordinate for Listed {
    fn size(&self) -> usize {
        self.keys.len()
    }

    fn index(&self, key: u64) -> u32 {
        self.keys.binary_search(&key).expect("the phase before leaves a position that this one can solve") as u32
    }

    fn successors(&self, index: u32, after: &mut [u32]) {
        after.copy_from_slice(&self.successors[index as usize * after.len()..][..after.len()]);
    }
}

/// Moves a mask a byte at a time.
struct ByteMoves {
    moves: usize,
    masks: Vec<u32>,
}

impl ByteMoves {
    fn new(destinations: &[Destinations]) -> Self {
        let bytes = (0..3).flat_map(|byte| (0..256).map(move |bits| bits << (8 * byte)));
        let masks = bytes.flat_map(|mask| destinations.iter().map(move |to| moved(mask, to) as u32)).collect();
        Self { moves: destinations.len(), masks }
    }

    fn after(&self, mask: u32) -> impl Iterator<Item = u32> {
        let row =
            |byte: usize| &self.masks[(256 * byte + (mask as usize >> (8 * byte) & 255)) * self.moves..][..self.moves];
        row(0).iter().zip(row(1)).zip(row(2)).map(|((low, middle), high)| low | middle | high)
    }
}

const HALF: usize = PLACES / 2;

/// The masks of 12 bits, sorted by how many bits they have.
struct HalfMasks {
    by_count: [Vec<u16>; HALF + 1],
    /// Where each mask is in its list.
    ranks: Vec<u16>,
}

impl HalfMasks {
    fn new() -> Self {
        let mut by_count: [Vec<u16>; HALF + 1] = Default::default();
        let rank = |mask: u16| {
            let alike = &mut by_count[mask.count_ones() as usize];
            alike.push(mask);
            alike.len() as u16 - 1
        };
        let ranks = (0..1 << HALF).map(rank).collect();
        Self { by_count, ranks }
    }
}

/// Any set of so many places.
pub struct Subset {
    count: u32,
    moves: ByteMoves,
    halves: HalfMasks,
    /// For each upper half of a mask, the first index that has it; and then the size.
    starts: Vec<u32>,
}

impl Subset {
    pub fn new(count: u32, destinations: &[Destinations]) -> Self {
        let (halves, mut starts) = (HalfMasks::new(), vec![0]);
        for upper in 0..1u32 << HALF {
            let lowers = count.checked_sub(upper.count_ones()).map_or(0, |rest| halves.by_count[rest as usize].len());
            starts.push(starts[upper as usize] + lowers as u32);
        }
        Self { count, moves: ByteMoves::new(destinations), halves, starts }
    }
}

impl Coordinate for Subset {
    fn size(&self) -> usize {
        self.starts[1 << HALF] as usize
    }

    fn index(&self, key: u64) -> u32 {
        self.starts[key as usize >> HALF] + u32::from(self.halves.ranks[key as usize % (1 << HALF)])
    }

    fn successors(&self, index: u32, after: &mut [u32]) {
        let upper = self.starts.partition_point(|&start| start <= index) - 1;
        let lower =
            self.halves.by_count[(self.count - upper.count_ones()) as usize][(index - self.starts[upper]) as usize];
        let masks = self.moves.after((upper as u32) << HALF | u32::from(lower));
        after.iter_mut().zip(masks).for_each(|(after, mask)| *after = self.index(mask.into()));
    }
}

pub const EDGES: usize = 12;

/// A piece, or a place, for each edge.
pub type Row = [u8; EDGES];

/// Where `COUNT` pieces of one row of edge pieces lie, and where their partners lie in another row, among the first
/// `AMONG` edges. Which pair is which does not matter. With all twelve, only even permutations are numbered.
pub struct Pairing<const COUNT: usize, const AMONG: usize> {
    /// For each move, where it takes the pieces of each of the two rows.
    moves: Vec<[Row; 2]>,
    halves: HalfMasks,
    bit_counts: Vec<u8>,
}

/// The key of a [`Pairing`] of the `chosen` pieces: their places in `row`, and above that their partners' in `other`.
pub fn pairs(row: &Row, other: &Row, chosen: u16) -> u64 {
    let mut partners = [0; EDGES];
    (0..).zip(other).for_each(|(place, &piece)| partners[usize::from(piece)] = place);
    let places = (0..EDGES).filter(|&place| chosen >> row[place] & 1 == 1);
    places.map(|place| 1 << place | partners[usize::from(row[place])] << (EDGES + 4 * place)).sum()
}

impl<const COUNT: usize, const AMONG: usize> Pairing<COUNT, AMONG> {
    /// The partners that are numbered: in an even permutation, the last two follow from the rest.
    const FREE: usize = if COUNT == EDGES { COUNT - 2 } else { COUNT };
    const ORDERS: u32 = {
        let (mut orders, mut digit) = (1, 0);
        while digit < Self::FREE {
            orders *= (AMONG - digit) as u32;
            digit += 1;
        }
        orders
    };

    pub fn new(moves: Vec<[Row; 2]>) -> Self {
        let bit_counts = (0..1u32 << EDGES).map(|mask| mask.count_ones() as u8).collect();
        Self { moves, halves: HalfMasks::new(), bit_counts }
    }

    /// `partners` is in the order of `places`.
    #[inline(always)]
    fn rank(&self, places: usize, partners: &[u8]) -> u32 {
        let (mut rank, mut taken) = (u32::from(self.halves.ranks[places]), 0usize);
        let bit_counts = &self.bit_counts[..1 << EDGES];
        for (digit, &partner) in partners[..Self::FREE].iter().enumerate() {
            let skipped = bit_counts[taken & ((1 << partner) - 1) & ((1 << EDGES) - 1)];
            rank = rank * (AMONG - digit) as u32 + u32::from(partner - skipped);
            taken |= 1 << partner;
        }
        rank
    }

    /// The places, in order, and their partners.
    fn unrank(&self, mut index: u32) -> [[u8; COUNT]; 2] {
        let mut digits = [0; COUNT];
        for digit in (0..Self::FREE).rev() {
            (digits[digit], index) = (index % (AMONG - digit) as u32, index / (AMONG - digit) as u32);
        }
        if Self::FREE < COUNT {
            digits[COUNT - 2] = digits.iter().sum::<u32>() % 2;
        }
        let mut unused = 0xba98_7654_3210_u64;
        let partners = digits.map(|digit| {
            let (partner, below) = (unused >> (4 * digit) & 15, (1 << (4 * digit)) - 1);
            unused = unused & below | unused >> 4 & !below;
            partner as u8
        });
        let mut rest = self.halves.by_count[COUNT][index as usize];
        let places = [(); COUNT].map(|()| {
            let place = rest.trailing_zeros();
            rest &= rest - 1;
            place as u8
        });
        [places, partners]
    }
}

impl<const COUNT: usize, const AMONG: usize> Coordinate for Pairing<COUNT, AMONG> {
    fn size(&self) -> usize {
        self.halves.by_count[COUNT].partition_point(|&mask| mask < 1 << AMONG) * Self::ORDERS as usize
    }

    fn index(&self, key: u64) -> u32 {
        let mut partners = [0; COUNT];
        let places = (0..EDGES).filter(|place| key >> place & 1 == 1);
        partners.iter_mut().zip(places).for_each(|(partner, place)| *partner = (key >> (EDGES + 4 * place) & 15) as u8);
        self.rank(key as usize % (1 << EDGES), &partners)
    }

    fn successors(&self, index: u32, after: &mut [u32]) {
        let [places, partners] = self.unrank(index);
        for (after, [own, other]) in after.iter_mut().zip(&self.moves) {
            let places = places.map(|place| own[usize::from(place)]);
            let mask = if COUNT == AMONG { (1 << COUNT) - 1 } else { places.iter().map(|place| 1 << place).sum() };
            let mut sorted = [0; COUNT];
            for (place, partner) in places.into_iter().zip(partners) {
                let order = if COUNT == AMONG { place } else { self.bit_counts[mask & ((1 << place) - 1)] };
                sorted[usize::from(order)] = other[usize::from(partner)];
            }
            *after = self.rank(mask, &sorted);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::big_cube::orbit::{Orbit, small_cube};
    use twistlab_puzzle::Move;

    #[test]
    fn a_subset_follows_its_mask() {
        let destinations = Orbit::Centres(1, 1).destinations(&small_cube(4), &[Move::new(1, 0, 1, 1)]);
        let subset = Subset::new(8, &destinations);
        assert_eq!(subset.size(), 735_471);
        for mask in (0..1u64 << PLACES).filter(|mask| mask.count_ones() == 8).step_by(97) {
            let mut after = [0];
            subset.successors(subset.index(mask), &mut after);
            assert_eq!(after[0], subset.index(moved(mask, &destinations[0])));
        }
    }

    #[test]
    fn pairings_are_numbered_densely() {
        fn check<const COUNT: usize, const AMONG: usize>(size: usize) {
            let pairing = Pairing::<COUNT, AMONG>::new(vec![[std::array::from_fn(|edge| edge as u8); 2]]);
            assert_eq!(pairing.size(), size);
            for index in (0..size as u32).rev().step_by(size / 5_000) {
                let mut after = [0];
                pairing.successors(index, &mut after);
                assert_eq!(after[0], index);
            }
        }
        check::<4, 12>(495 * 11_880);
        check::<8, 8>(40_320);
        check::<12, 12>(239_500_800);
    }
}
