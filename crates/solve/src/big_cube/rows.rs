//! The two rows of wings. Places with an even number form one, and those with an odd number the other. Once each
//! row has one wing of every edge, pairing them is a matter of permutations alone.

use super::coordinate::{EDGES, Row, mask};
use super::orbit::{Destinations, Pieces};

/// The key of pieces that are all in their rows.
pub const SORTED: u64 = 0xaa_aaaa;

/// The edge that each piece in a row belongs to. Or, for [`Destinations`] that keep the rows, where each goes.
pub fn row(pieces: &Destinations, which: usize) -> Row {
    std::array::from_fn(|edge| pieces[2 * edge + which] / 2)
}

/// For each way of dealing the wings into rows, the places of those dealt to the odd row.
///
/// Either wing of an edge may go to either row, so long as an even number of edges then look flipped. Swapping the
/// rows changes nothing, which leaves 1,024 ways.
pub fn deals(pieces: &Pieces) -> Vec<u64> {
    let of_edge = |edge: usize| mask(pieces, |piece| usize::from(piece / 2) == edge);
    let mut deals = vec![mask(pieces, |piece| piece % 2 == 1)];
    for edge in 1..EDGES - 1 {
        let flip = of_edge(0) ^ of_edge(edge);
        deals.extend_from_within(..);
        let half = deals.len() / 2;
        deals[half..].iter_mut().for_each(|deal| *deal ^= flip);
    }
    deals
}
