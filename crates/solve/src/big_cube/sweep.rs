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
use super::crossings::{Crossings, SPAN};
use super::orbit::{MODEL_SIZE, PLACES, small_cube};
use crate::context::Context;
use crate::error::Result;
use twistlab_puzzle::cube::{RINGS, sticker_from_side};
use twistlab_puzzle::cubies::Vector;
use twistlab_puzzle::{Move, with_best_vector};

/// A fetch and its undoing, when they share no moves with their neighbours.
const FETCH_COST: u32 = 8;
/// The first pass makes only the fetches that serve this share of the rings, and this many more.
const FIRST_SHARE: f64 = 0.14;
const FIRST_EXTRA: f64 = 2.5;
/// Passes made once a single cycle is worth a fetch.
const LAST_PASSES: usize = 9;
/// How often the fetches to a row are counted afresh in one visit, at most.
const COUNTS: usize = 2;
const LARGEST_CHOOSY: usize = 300;

/// How often a pass visits each row, and how much of its demand each round of visits hands to the next. Smaller
/// cubes have the time to be choosier.
fn schedule(size: usize) -> (usize, f64) {
    if size <= LARGEST_CHOOSY { (3, 0.965) } else { (1, 0.7) }
}

/// Solves most centres. Turns the faces, but keeps the parity of the wings.
pub fn solve(attempt: &mut Attempt, context: &Context<'_>) -> Result<()> {
    let (size, fetches) = (attempt.size, [0, 1, 2].map(fetches));
    let (rounds, easing) = schedule(size);
    let (mut demand, mut last_passes) = (FIRST_SHARE * size as f64 + FIRST_EXTRA, 0);
    for axis in (0..3).cycle() {
        last_passes += usize::from(demand <= 1.0);
        let mut pass = Pass::new(attempt, axis, &fetches[axis]);
        for _ in 0..rounds {
            for depth in 1..size / 2 {
                context.check()?;
                pass.serve_rows(depth, demand);
            }
            demand *= easing;
        }
        pass.turn_rings_back();
        if last_passes == LAST_PASSES {
            break;
        }
        // No fetch reaches spot 2. Turning a face brings what is stuck there within reach.
        attempt.make(&[Move::new(axis, 0, 0, 1)]);
    }
    Ok(())
}

/// The sticker at a place, seen from a ring and a row.
fn sticker(size: usize, axis: usize, place: usize, ring: usize, row: usize) -> usize {
    let (face, side) = face_and_side(axis, place / 4);
    sticker_from_side(size, face, usize::from(side) + place, ring, row)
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

/// A fetch of the centres at place `source` to a row of `face`.
#[derive(Clone, Copy)]
struct Offer {
    view: usize,
    source: usize,
    face: usize,
    /// The rings that it served when they were last counted.
    count: u32,
}

struct Pass<'a> {
    attempt: &'a mut Attempt,
    axis: usize,
    fetches: &'a Fetches,
    /// For each colour, its face as numbered here.
    faces: [usize; 6],
    /// How far each layer has really turned. The stickers of `attempt` do not show it.
    turned: Vec<u8>,
    /// The depth of the two rows at work, and their orbits.
    depth: usize,
    crossings: Vec<Crossings>,
}

impl<'a> Pass<'a> {
    fn new(attempt: &'a mut Attempt, axis: usize, fetches: &'a Fetches) -> Self {
        let mut faces = [0; 6];
        (0..6).for_each(|face| faces[face_and_side(axis, face).0] = face);
        Self { turned: vec![0; attempt.size], attempt, axis, fetches, faces, depth: 0, crossings: Vec::new() }
    }

    /// Makes the fetches to the rows at this depth that serve `demand` rings, or fewer at a lower cost; the best first.
    fn serve_rows(&mut self, depth: usize, demand: f64) {
        self.read_rows(depth);
        let is_enough = |count: u32, cost: u32| f64::from(count * FETCH_COST) >= demand * f64::from(cost);
        let mut previous = None;
        for _ in 0..COUNTS {
            let mut offers = Vec::new();
            for view in 0..2 {
                for source in (0..PLACES).filter(|place| place / 4 >= 4 || place % 2 == 1) {
                    let counts = self.count_served(view, source).into_iter().enumerate();
                    let worthy = counts.filter(|&(_, count)| is_enough(count, FETCH_COST / 2));
                    offers.extend(worthy.map(|(face, count)| Offer { view, source, face, count }));
                }
            }
            let mut is_idle = true;
            while let Some((index, cost)) = self.best(&offers, previous)
                && is_enough(offers[index].count, cost)
            {
                let offer = &mut offers[index];
                let count = self.count_served(offer.view, offer.source)[offer.face];
                // A count that has dropped much may no longer be the best.
                if is_enough(count, cost) && 8 * count >= 7 * offer.count {
                    (previous, is_idle) = (Some(self.commute(offers.swap_remove(index))), false);
                } else {
                    offer.count = count;
                }
            }
            if is_idle {
                break;
            }
        }
    }

    fn count_served(&self, view: usize, source: usize) -> [u32; 4] {
        with_best_vector!(|vector| vector.run(
            #[inline(always)]
            || {
                let mut counts = [0; 4];
                for crossings in &self.crossings {
                    for (count, served) in counts.iter_mut().zip(crossings.served(view, source)) {
                        *count += served.count();
                    }
                }
                counts
            }
        ))
    }

    /// The offer that serves most rings for its cost, with that cost. A fetch is cheaper if it starts with moves that
    /// the undoing of the `previous` one ends with.
    fn best(&self, offers: &[Offer], previous: Option<[Move; 3]>) -> Option<(usize, u32)> {
        let cost = |offer: &Offer| match (self.plan(offer), previous) {
            ((lining_up, _), _) if lining_up.steps != 0 => FETCH_COST + if offer.source / 4 >= 4 { 1 } else { 2 },
            ((_, fetch), Some(previous)) if fetch[0] == previous[0] => {
                FETCH_COST - if fetch[1].block() == previous[1].block() { 4 } else { 2 }
            }
            _ => FETCH_COST,
        };
        // Costs run from 4 to 10.
        let most = offers.iter().map(|offer| offer.count).max().filter(|&most| most > 0)?;
        let may_win = offers.iter().enumerate().filter(|(_, offer)| 5 * offer.count > 2 * most);
        let costs = may_win.map(|(index, offer)| (index, cost(offer)));
        costs.max_by(|&(a, a_cost), &(b, b_cost)| (offers[a].count * b_cost).cmp(&(offers[b].count * a_cost)))
    }

    fn read_rows(&mut self, depth: usize) {
        let (size, axis) = (self.attempt.size, self.axis);
        self.depth = depth;
        self.crossings.clear();
        self.crossings.resize(size.div_ceil(SPAN), Crossings::default());
        for place in 0..PLACES {
            let mut at = sticker(size, axis, place, 0, depth);
            let stride = sticker(size, axis, place, 1, depth).wrapping_sub(at);
            for (first, crossings) in (0..).step_by(SPAN).zip(&mut self.crossings) {
                let mut colours = [0; SPAN];
                for colour in &mut colours[..SPAN.min(size - first)] {
                    (*colour, at) = (self.attempt.stickers[at], at.wrapping_add(stride));
                }
                crossings.read(place, &colours, &self.faces);
            }
        }
        for ring in (1..size - 1).filter(|&ring| ring != depth && ring != size - 1 - depth) {
            self.toggle_turn(ring);
        }
    }

    fn mirrored(&self, view: usize, layer: usize) -> usize {
        if view == 0 { layer } else { self.attempt.size - 1 - layer }
    }

    fn toggle_turn(&mut self, ring: usize) {
        for view in 0..2 {
            let bit = self.mirrored(view, ring);
            self.crossings[bit / SPAN].toggle_turn(view, bit % SPAN, self.turned[ring]);
        }
    }

    /// The turn that brings the source to where a fetch reaches it, and that fetch, with the face turns still
    /// those of the model cube.
    fn plan(&self, offer: &Offer) -> (Move, [Move; 3]) {
        let (last, row) = (self.attempt.size - 1, self.mirrored(offer.view, self.depth));
        let (from, spot) = (offer.source / 4, (offer.source + 2 * offer.view) % 4);
        let layer = match (from, spot) {
            (4, _) => 0,
            (5, _) => last,
            (_, 1) => row,
            _ => last - row,
        };
        let reach = |steps: usize| {
            let turned = (usize::from(self.turned[layer]) + steps) % 4;
            let place = match from {
                4 => 4 * from + (spot + turned) % 4,
                5 => 4 * from + (spot + 4 - turned) % 4,
                _ => 4 * ((from + turned) % 4) + spot,
            };
            let mut fetch = self.fetches[offer.face][place]?;
            let slice = if usize::from(fetch[1].first) == MODEL_ROW { row } else { last - row } as u16;
            (fetch[1].first, fetch[1].last) = (slice, slice);
            Some((Move::new(self.axis, layer, layer, steps), fetch))
        };
        (0..4).find_map(reach).expect("every layer has a line that can be fetched")
    }

    /// Makes the fetch, turns the rings that gain by it, and undoes it. Returns what [`Pass::plan`] gave for it.
    fn commute(&mut self, offer: Offer) -> [Move; 3] {
        let Offer { view, source, face, .. } = offer;
        let mut turns: Vec<(usize, u8)> = Vec::new();
        for span in 0..self.crossings.len() {
            for bit in self.crossings[span].served(view, source)[face].members() {
                let ring = self.mirrored(view, span * SPAN + bit);
                let place = |steps: u8| 4 * ((face + 8 - usize::from(self.turned[ring] + steps)) % 4) + 2 * view;
                let cycle = |steps: u8| [source, place(0), place(steps)];
                let steps = (1..4).find(|&steps| self.crossings[span].gains(bit, cycle(steps))).expect("it is served");
                self.cycle(span * SPAN + bit, cycle(steps));
                self.toggle_turn(ring);
                self.turned[ring] = (self.turned[ring] + steps) % 4;
                self.toggle_turn(ring);
                turns.push((ring, steps));
            }
        }
        if view == 1 {
            turns.reverse();
        }
        let (lining_up, fetch) = self.plan(&offer);
        let lined_up = &mut self.turned[usize::from(lining_up.first)];
        *lined_up = (*lined_up + lining_up.steps) % 4;
        let layer = if fetch[0].first == 0 { 0 } else { self.attempt.size as u16 - 1 };
        let [there, back] = [fetch[0], fetch[2]].map(|turn| Move { first: layer, last: layer, ..turn });
        self.attempt.note(&[lining_up, there, fetch[1], back]);
        self.note_turns(&turns);
        self.attempt.note(&[there, self.attempt.puzzle.undo(fetch[1]), back]);
        fetch
    }

    fn cycle(&mut self, ring: usize, places: [usize; 3]) {
        let stickers = places.map(|place| sticker(self.attempt.size, self.axis, place, ring, self.depth));
        let colours = stickers.map(|sticker| self.attempt.stickers[sticker]);
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            self.attempt.stickers[stickers[to]] = colours[from];
            let [old, new] = [to, from].map(|index| self.faces[usize::from(colours[index])]);
            self.crossings[ring / SPAN].replace(ring % SPAN, places[to], old, new);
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
