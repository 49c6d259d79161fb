//! Solves the centres of a large cube a row at a time, for about one slice turn a 3-cycle.
//!
//! Call the slices of one axis *rings*. A *fetch* is a conjugate that brings a line of centres across all the rings,
//! on one face only. Fetching, turning some rings, undoing the fetch and turning the rings back is a commutator that
//! makes a 3-cycle in each of those rings. The last step can wait: we note how far each ring has turned, keep the
//! stickers as if it had been turned back, and pay for that once, at the end of a pass.
//!
//! The places of an orbit are numbered `4 * face + spot` here. Faces 0 to 3 are those that the rings run over, and 4
//! and 5 are the ends of the axis. Seen from a ring and a row, spot 0 lies in that ring, spot 2 in its mirror image,
//! and spots 1 and 3 in the rings at the depth of the row.

use super::attempt::Attempt;
use super::orbit::{MODEL_SIZE, PLACES, small_cube};
use crate::context::Context;
use crate::error::Result;
use twistlab_puzzle::Move;
use twistlab_puzzle::cube::RINGS;

const WORD: usize = u64::BITS as usize;
/// A fetch costs about four ring turns, so the first passes only make those that serve this share of the rings.
const FIRST_SHARE: f64 = 0.11;
const FIRST_EXTRA: f64 = 2.5;
/// Passes made once a single cycle is worth a fetch.
const LAST_PASSES: usize = 6;

/// How much of its demand a pass hands to the next. Small cubes have the time to be choosier.
fn patience(size: usize) -> f64 {
    if size <= 300 { 0.92 } else { 0.75 }
}

/// Solves most centres. Turns the faces, but keeps the parity of the wings.
pub fn solve(attempt: &mut Attempt, context: &Context<'_>) -> Result<()> {
    let size = attempt.size;
    let fetches = [0, 1, 2].map(fetches);
    let (mut demand, mut last_passes) = (FIRST_SHARE * size as f64 + FIRST_EXTRA, 0);
    for axis in (0..3).cycle() {
        let mut pass = Pass { attempt, axis, fetches: &fetches[axis], turned: vec![0; size], words: Vec::new() };
        for depth in 1..size / 2 {
            context.check()?;
            pass.serve_rows(depth, demand.ceil() as u32);
        }
        pass.turn_rings_back();
        last_passes += usize::from(demand <= 1.0);
        if last_passes == LAST_PASSES {
            break;
        }
        demand *= patience(size);
        // No fetch reaches spot 2. Turning a face brings what is stuck there within reach.
        attempt.make(&[Move::new(axis, 0, 0, 1)]);
    }
    Ok(())
}

/// The sticker at a place, seen from a ring and a row.
fn sticker(size: usize, axis: usize, place: usize, ring: usize, row: usize) -> usize {
    let (face, side) = face_and_side(axis, place / 4);
    let last = size - 1;
    let (down, across) = match (usize::from(side) + place) % 4 {
        0 => (ring, row),
        1 => (row, last - ring),
        2 => (last - ring, last - row),
        _ => (last - row, ring),
    };
    (face * size + down) * size + across
}

fn face_and_side(axis: usize, face: usize) -> (usize, u8) {
    RINGS[axis].get(face).copied().unwrap_or_else(|| (axis + 3 * (face - 4), 0))
}

/// For each face that a line is fetched to and each place that it comes from, the moves on the model cube.
type Fetches = [[Option<[Move; 3]>; PLACES]; 4];
const MODEL_ROW: usize = 1;
const MODEL_RING: usize = 2;

fn fetches(axis: usize) -> Fetches {
    let model = small_cube(MODEL_SIZE);
    let at = |place| sticker(MODEL_SIZE, axis, place, MODEL_RING, MODEL_ROW);
    let turns = |depth: usize| {
        let of_layer = |layer| (0..9).map(move |turn| Move::new(turn / 3, layer, layer, turn % 3 + 1));
        [depth, MODEL_SIZE - 1 - depth].into_iter().flat_map(of_layer)
    };
    let ring = model.permutation(&[Move::new(axis, MODEL_RING, MODEL_RING, 1)]);
    let mut fetches = Fetches::default();
    for (face_turn, slice) in turns(0).flat_map(|face_turn| turns(MODEL_ROW).map(move |slice| (face_turn, slice))) {
        let fetch = [face_turn, slice, model.undo(face_turn)];
        let done = model.permutation(&fetch);
        let is_shared = |&sticker: &usize| ring.source(sticker) != sticker && done.source(sticker) != sticker;
        let shared: Vec<usize> = (0..model.sticker_count()).filter(is_shared).collect();
        if let Some(face) = (0..4).find(|face| shared == [at(4 * face)]) {
            let source = (0..PLACES).find(|&place| at(place) == done.source(shared[0])).expect("an orbit is closed");
            fetches[face][source].get_or_insert(fetch);
        }
    }
    fetches
}

/// The orbits where 64 rings meet a row, a bit for each. The mirror image of the row meets the same orbits in the
/// mirror images of the rings, with every spot turned by two: that is *view* 1.
#[derive(Clone, Default)]
struct Word {
    /// By place, and by the face that its centre belongs on.
    holds: [[u64; 6]; PLACES],
    /// By view, and by how far the ring has turned.
    turned: [[u64; 4]; 2],
}

impl Word {
    /// The orbits in which the cycle from `a` to `b` to `c` brings at least two more centres home.
    #[inline(always)]
    fn gains(&self, a: usize, b: usize, c: usize) -> u64 {
        let fits = |from: usize, to: usize| self.holds[from][to / 4];
        let two_of = |x: u64, y: u64, z: u64| x & y | z & (x | y);
        let (ab, bc, ca, aa, bb, cc) = (fits(a, b), fits(b, c), fits(c, a), fits(a, a), fits(b, b), fits(c, c));
        two_of(ab, bc, ca) & !(aa | bb | cc) | ab & bc & ca & !two_of(aa, bb, cc)
    }

    /// For each face that `source` may be fetched to, the orbits that some turn of their ring then serves.
    fn served(&self, view: usize, source: usize) -> [u64; 4] {
        let place = |face: usize| 4 * (face % 4) + 2 * view;
        let by_face: [u64; 4] = std::array::from_fn(|face| {
            (1..4).fold(0, |served, ahead| served | self.gains(source, place(face), place(face + ahead)))
        });
        let turned = &self.turned[view];
        std::array::from_fn(|to| (0..4).fold(0, |served, face| served | by_face[face] & turned[(to + 4 - face) % 4]))
    }
}

struct Pass<'a> {
    attempt: &'a mut Attempt,
    axis: usize,
    fetches: &'a Fetches,
    /// How far each layer has really turned. The stickers of `attempt` do not show it.
    turned: Vec<u8>,
    words: Vec<Word>,
}

impl Pass<'_> {
    /// Makes every fetch to the two rows at this depth that serves at least `demand` rings.
    fn serve_rows(&mut self, depth: usize, demand: u32) {
        self.read_rows(depth);
        let mut is_busy = true;
        while std::mem::take(&mut is_busy) {
            for view in 0..2 {
                for source in (0..PLACES).filter(|place| place / 4 >= 4 || place % 2 == 1) {
                    let mut counts = [0; 4];
                    for word in &self.words {
                        let served = word.served(view, source);
                        (0..4).for_each(|face| counts[face] += served[face].count_ones());
                    }
                    let face = (0..4).max_by_key(|&face| counts[face]).unwrap_or(0);
                    if counts[face] >= demand {
                        self.commute(depth, view, source, face);
                        is_busy = true;
                    }
                }
            }
        }
    }

    fn read_rows(&mut self, depth: usize) {
        let (size, axis) = (self.attempt.size, self.axis);
        self.words.clear();
        self.words.resize(size.div_ceil(WORD), Word::default());
        let mut homes = [0; 6];
        (0..6).for_each(|face| homes[face_and_side(axis, face).0] = face);
        for place in 0..PLACES {
            let first = sticker(size, axis, place, 0, depth);
            let stride = sticker(size, axis, place, 1, depth).wrapping_sub(first);
            for ring in 1..size - 1 {
                let colour = self.attempt.stickers[first.wrapping_add(stride.wrapping_mul(ring))];
                self.words[ring / WORD].holds[place][homes[usize::from(colour)]] |= 1 << (ring % WORD);
            }
        }
        for ring in (1..size - 1).filter(|&ring| ring != depth && ring != size - 1 - depth) {
            self.flag_turn(ring);
        }
    }

    /// Sets or clears the bits that say how far a ring has turned.
    fn flag_turn(&mut self, ring: usize) {
        for (view, bit) in [ring, self.attempt.size - 1 - ring].into_iter().enumerate() {
            self.words[bit / WORD].turned[view][usize::from(self.turned[ring])] ^= 1 << (bit % WORD);
        }
    }

    /// Fetches `source` to `face`, turns the rings that gain by it, and undoes the fetch.
    fn commute(&mut self, depth: usize, view: usize, source: usize, face: usize) {
        let last = self.attempt.size - 1;
        let mirrored = |layer: usize| if view == 0 { layer } else { last - layer };
        let fetch = self.prepare_fetch(mirrored(depth), source ^ (2 * view), face);
        let mut turns: Vec<(usize, u8)> = Vec::new();
        for index in 0..self.words.len() {
            let mut served = self.words[index].served(view, source)[face];
            while served != 0 {
                let bit = index * WORD + served.trailing_zeros() as usize;
                served &= served - 1;
                let ring = mirrored(bit);
                let place = |steps: u8| 4 * ((face + 8 - usize::from(self.turned[ring] + steps)) % 4) + 2 * view;
                let word = &self.words[index];
                let gains = |&steps: &u8| word.gains(source, place(0), place(steps)) >> (bit % WORD) & 1 == 1;
                let steps = (1..4).find(gains).expect("a served ring has a turn");
                self.cycle(depth, bit, [source, place(0), place(steps)]);
                self.flag_turn(ring);
                self.turned[ring] = (self.turned[ring] + steps) % 4;
                self.flag_turn(ring);
                turns.push((ring, steps));
            }
        }
        turns.sort_unstable();
        self.attempt.note(&fetch);
        self.note_turns(&turns);
        self.attempt.note(&[fetch[0], self.attempt.puzzle.undo(fetch[1]), fetch[2]]);
    }

    /// The fetch of `source` to a row of `face`, after turning the layer that holds it to where one reaches it.
    fn prepare_fetch(&mut self, row: usize, source: usize, face: usize) -> [Move; 3] {
        let last = self.attempt.size - 1;
        let (from, spot) = (source / 4, source % 4);
        let layer = match (from, spot) {
            (4, _) => 0,
            (5, _) => last,
            (_, 1) => row,
            _ => last - row,
        };
        let reach = |steps: u8| {
            let turned = usize::from((self.turned[layer] + steps) % 4);
            let place = match from {
                4 => 4 * from + (spot + turned) % 4,
                5 => 4 * from + (spot + 4 - turned) % 4,
                _ => 4 * ((from + turned) % 4) + spot,
            };
            Some((steps, self.fetches[face][place]?))
        };
        let (steps, fetch) = (0..4).find_map(reach).expect("every layer has a line that can be fetched");
        self.turned[layer] = (self.turned[layer] + steps) % 4;
        self.attempt.note(&[Move::new(self.axis, layer, layer, steps.into())]);
        fetch.map(|turn| {
            let layer = [0, row, 0, 0, 0, last - row, last][usize::from(turn.first)] as u16;
            Move { first: layer, last: layer, ..turn }
        })
    }

    fn cycle(&mut self, depth: usize, bit: usize, places: [usize; 3]) {
        let stickers = places.map(|place| sticker(self.attempt.size, self.axis, place, bit, depth));
        self.attempt.stickers.swap(stickers[0], stickers[1]);
        self.attempt.stickers.swap(stickers[0], stickers[2]);
        let holds = &mut self.words[bit / WORD].holds;
        let lifted = places.map(|place| holds[place]);
        for (index, lifted) in lifted.into_iter().enumerate() {
            for (held, new) in holds[places[(index + 1) % 3]].iter_mut().zip(lifted) {
                *held ^= (*held ^ new) & 1 << (bit % WORD);
            }
        }
    }

    /// Records turns of ascending layers. Neighbours that turn alike go as one block.
    fn note_turns(&mut self, turns: &[(usize, u8)]) {
        let blocks = turns.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1);
        let as_move =
            |block: &[(usize, u8)]| Move::new(self.axis, block[0].0, block[block.len() - 1].0, block[0].1.into());
        self.attempt.moves.extend(blocks.map(as_move));
    }

    fn turn_rings_back(mut self) {
        let turned = self.turned.iter().enumerate().filter(|&(_, &steps)| steps != 0);
        self.note_turns(&turned.map(|(layer, steps)| (layer, 4 - steps)).collect::<Vec<_>>());
    }
}
