//! The orbits where the rings of a [sweep](super::sweep) cross a row, a bit for each, so that a few word operations
//! try a 3-cycle on hundreds of them.
//!
//! The mirror image of the row meets the same orbits in the mirror images of the rings, with every spot turned by
//! two. That is *view* 1, and the row itself is view 0.

use super::orbit::PLACES;
use std::ops::{BitAnd, BitOr, Not};

const WORD: usize = u64::BITS as usize;
const LANES: usize = 4;
/// Orbits in one [`Crossings`].
pub const SPAN: usize = LANES * WORD;

/// A set of the orbits of a [`Crossings`]. It fills a vector register.
#[derive(Clone, Copy, Default)]
pub struct Bits([u64; LANES]);

impl Bits {
    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones() + self.0[2].count_ones() + self.0[3].count_ones()
    }

    pub fn members(self) -> impl Iterator<Item = usize> {
        let of_lane = |(lane, word): (usize, u64)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| lane * WORD + rest.trailing_zeros() as usize)
        };
        self.0.into_iter().enumerate().flat_map(of_lane)
    }

    fn toggle(&mut self, bit: usize) {
        self.0[bit / WORD] ^= 1 << (bit % WORD);
    }
}

macro_rules! lane_by_lane {
    ($trait:ident, $method:ident) => {
        impl $trait for Bits {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let (a, b) = (self.0, other.0);
                Self([a[0].$method(b[0]), a[1].$method(b[1]), a[2].$method(b[2]), a[3].$method(b[3])])
            }
        }
    };
}
lane_by_lane!(BitAnd, bitand);
lane_by_lane!(BitOr, bitor);

impl Not for Bits {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self([!self.0[0], !self.0[1], !self.0[2], !self.0[3]])
    }
}

/// Whether the cycle from `a` to `b` to `c` brings at least two more centres home, given whether the centre at one
/// place fits at another.
#[inline(always)]
fn gains<T>([a, b, c]: [usize; 3], fits: impl Fn(usize, usize) -> T) -> T
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T>,
{
    let (ab, bc, ca, aa, bb, cc) = (fits(a, b), fits(b, c), fits(c, a), fits(a, a), fits(b, b), fits(c, c));
    (ab & bc | ca & (ab | bc)) & !(aa | bb | cc) | ab & bc & ca & !(aa & bb | cc & (aa | bb))
}

#[derive(Clone, Default)]
pub struct Crossings {
    /// By place, and by the face that its centre belongs on.
    holds: [[Bits; 6]; PLACES],
    /// By view, and by how far the ring has turned.
    turned: [[Bits; 4]; 2],
}

impl Crossings {
    /// Takes in the colour at one place of each orbit. `faces` says where each colour belongs.
    pub fn read(&mut self, place: usize, colours: &[u8; SPAN], faces: &[usize; 6]) {
        const LOW_BITS: u64 = 0x0101_0101_0101_0101;
        /// Multiplying by this gathers the low bits of eight bytes in the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut digits = [Bits::default(); 3];
        for (byte, eight) in colours.as_chunks::<8>().0.iter().enumerate() {
            for (digit, bits) in digits.iter_mut().enumerate() {
                let gathered = (u64::from_le_bytes(*eight) >> digit & LOW_BITS).wrapping_mul(GATHER) >> 56;
                bits.0[byte / 8] |= gathered << (byte % 8 * 8);
            }
        }
        for (colour, &face) in faces.iter().enumerate() {
            let agrees = |digit: usize| if colour >> digit & 1 == 1 { digits[digit] } else { !digits[digit] };
            self.holds[place][face] = agrees(0) & agrees(1) & agrees(2);
        }
    }

    /// Sets or clears the note that an orbit's ring has turned so far. An orbit with no such note is never served.
    pub fn toggle_turn(&mut self, view: usize, bit: usize, turns: u8) {
        self.turned[view][usize::from(turns)].toggle(bit);
    }

    /// For each face that `source` may be fetched to, the orbits that some turn of their ring then serves.
    #[inline(always)]
    pub fn served(&self, view: usize, source: usize) -> [Bits; 4] {
        let mut served = [Bits::default(); 4];
        for face in 0..4 {
            let mut gaining = Bits::default();
            for ahead in 1..4 {
                let cycle = [source, 4 * face + 2 * view, 4 * ((face + ahead) % 4) + 2 * view];
                gaining = gaining
                    | gains(
                        cycle,
                        #[inline(always)]
                        |from, to| self.holds[from][to / 4],
                    );
            }
            for (to, served) in served.iter_mut().enumerate() {
                *served = *served | gaining & self.turned[view][(to + 4 - face) % 4];
            }
        }
        served
    }

    pub fn gains(&self, bit: usize, cycle: [usize; 3]) -> bool {
        gains(cycle, |from, to| self.holds[from][to / 4].0[bit / WORD]) >> (bit % WORD) & 1 == 1
    }

    /// Notes that the centre at a place of an orbit has been replaced.
    pub fn replace(&mut self, bit: usize, place: usize, old_face: usize, new_face: usize) {
        self.holds[place][old_face].toggle(bit);
        self.holds[place][new_face].toggle(bit);
    }
}
