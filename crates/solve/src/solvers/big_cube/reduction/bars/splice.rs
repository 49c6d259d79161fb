//! A *splice* is the step that changes bars. It is a conjugate:
//!
//! 1. Shift some blocks of one axis. That cuts the bars that run along the axis, and lines their parts up anew.
//! 2. [Exchange](super::exchange) one of those lines for another bar.
//! 3. Shift the blocks back, which restores all that is reduced.
//!
//! At each joint that was shifted, three bars trade their halves. One exchange serves all the joints at once.
//!
//! The line that is taken out has a *route*: at each position, the bar of the ring that its piece belongs to. What a
//! joint gains depends only on the route at its two sides. So dynamic programming along the axis finds the best route.

use super::exchange::{Exchange, Family, families};
use super::lanes::Lanes;
use super::lines::{Bars, Kind, MAX_JOINTS, Shifts};
use crate::solvers::big_cube::orbit::{PLACES, moved};
use twistlab_puzzle::Move;
use twistlab_puzzle::internal::cubies::Vector;
use twistlab_puzzle::internal::with_best_vector;

/// The families of one axis. They are scored together, each in one lane of a vector.
const LANES: usize = 16;
pub const FAMILIES: usize = 3 * LANES;

/// A *profit* is what the mismatches that are removed are worth, less what the moves cost. A mismatch is worth a little
/// more than a shift there and back. That little is 1, so the gain and the cost can both be read from a profit.
const MOVE_PRICE: i16 = 80;
const MISMATCH_WORTH: i16 = 2 * MOVE_PRICE + 1;
/// The greatest gain that is read from a profit. Greater remainders stand for losses.
const MAX_GAIN: i16 = MOVE_PRICE - 8;
/// The profit of a route that no exchange can take out.
const IMPOSSIBLE: i16 = -8_000;

/// The pieces at one position: those of a ring, and then that of the incoming bar.
type Column<const COUNT: usize> = [Lanes<COUNT>; 5];
const INCOMING: usize = 4;
/// By the bar of the ring that a route has come to, the best profit so far.
type Profits<const COUNT: usize> = [Lanes<COUNT>; 4];

pub struct Splices {
    families: Vec<Family>,
    axes: [Axis; 3],
    /// What a turn by each amount costs.
    turn_costs: [i16; 4],
}

/// What the search for routes needs of the families of an axis. The last index is the lane.
#[derive(Clone, Copy)]
struct Axis {
    /// Where each piece of a column is found, in an orbit followed by the one at the mirrored position.
    sources: [[u8; LANES]; 5],
    /// What a route adds to its profit at the near end and at the far one. It pays for its exchange at one of them.
    ends: [Profits<LANES>; 2],
}

/// What a route is chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// To remove mismatches with few moves.
    Gain,
    /// To shift wherever that loses nothing. No one splice mends a joint at which both halves of an edge are wrong.
    Stir,
    /// To shift even at the loss of one match. Nothing less changes two edges whose own halves have traded places.
    Shake,
}

/// The best splice of a family.
pub struct Splice<'a> {
    family: &'a Family,
    exchange: &'a Exchange,
    route: [u8; MAX_JOINTS + 1],
    /// The route at the end where the exchange is made.
    anchor: usize,
    shifts: Shifts,
}

impl Splices {
    pub fn new(kind: Kind, turn_costs: [i16; 4]) -> Self {
        let empty = Axis { sources: [[0; LANES]; 5], ends: [[Lanes::all(0); 4]; 2] };
        let mut splices = Self { families: families(kind), axes: [empty; 3], turn_costs };
        assert_eq!(splices.families.len(), FAMILIES);
        for (number, family) in splices.families.iter().enumerate() {
            let prices = family.exchanges.map(|it| it.map(|it| splices.cost_of(&it, kind == Kind::Edges) * MOVE_PRICE));
            let (axis, lane) = (&mut splices.axes[number / LANES], number % LANES);
            for (sources, &bar) in axis.sources.iter_mut().zip(family.ring.iter().chain([&family.incoming])) {
                sources[lane] = (bar + usize::from(family.is_reversed) * PLACES) as u8;
            }
            for (profits, price) in axis.ends[usize::from(family.face.is_far)].iter_mut().zip(prices) {
                profits.0[lane] = price.map_or(IMPOSSIBLE, |price| -price);
            }
        }
        splices
    }

    /// An inner slice counts twice.
    fn cost_of(&self, exchange: &Exchange, is_of_edges: bool) -> i16 {
        2 + self.turn_costs[exchange.steps] * if is_of_edges { 1 } else { 2 }
    }

    /// The number of each family whose best splice does anything for this aim, with its gain and its cost.
    pub fn useful(&self, aim: Aim, bars: &Bars) -> impl Iterator<Item = (usize, usize, usize)> {
        let profits = with_best_vector!(|vector| vector.run(
            #[inline(always)]
            || [self.best_profits(0, aim, bars), self.best_profits(1, aim, bars), self.best_profits(2, aim, bars)]
        ));
        profits.into_iter().flatten().enumerate().filter_map(move |(family, profit)| {
            // For the other aims, this only tells that there are shifts.
            let gain = profit.rem_euclid(MOVE_PRICE);
            let cost = (i32::from(gain) * i32::from(MISMATCH_WORTH) - i32::from(profit)) / i32::from(MOVE_PRICE);
            let is_useful = (1..=MAX_GAIN).contains(&gain) && cost > 0;
            is_useful.then_some((family, if aim == Aim::Gain { gain as usize } else { 0 }, cost as usize))
        })
    }

    #[inline(always)]
    fn best_profits(&self, axis: usize, aim: Aim, bars: &Bars) -> [i16; LANES] {
        let [mut profits, at_end] = self.axes[axis].ends;
        let mut near = self.columns(axis, bars, 0);
        for joint in 0..bars.joints() {
            let far = self.columns(axis, bars, joint + 1);
            if bars.is_open(joint) {
                profits = across(&profits, &near, &far, self.shift_prices(axis, aim, bars, joint));
            }
            near = far;
        }
        let [a, b, c, d] = profits;
        (a + at_end[0]).max(b + at_end[1]).max(c + at_end[2]).max(d + at_end[3]).0
    }

    /// The column of each lane, at this position from the near end of the axis.
    #[inline(always)]
    fn columns(&self, axis: usize, bars: &Bars, position: usize) -> Column<LANES> {
        // Any byte is an index into this, which saves checking them.
        let mut both = [0; 256];
        both[..PLACES].copy_from_slice(&bars.orbits[position]);
        both[PLACES..2 * PLACES].copy_from_slice(&bars.orbits[bars.joints() - position]);
        let mut columns = [Lanes::all(0); 5];
        for (pieces, sources) in columns.iter_mut().zip(&self.axes[axis].sources) {
            for lane in 0..LANES {
                pieces.0[lane] = both[usize::from(sources[lane])].into();
            }
        }
        columns
    }

    /// A shift costs a move there and one back. The move there merges with the last splice's move back, if any.
    #[inline(always)]
    fn shift_prices(&self, axis: usize, aim: Aim, bars: &Bars, joint: usize) -> [i16; 4] {
        match aim {
            Aim::Gain => {}
            Aim::Stir => return [-1; 4],
            Aim::Shake => return [-1 - MISMATCH_WORTH; 4],
        }
        let last = bars.last_shifts.filter(|shifts| shifts.axis == axis).map_or(0, |shifts| shifts.at(joint));
        let cost = |steps: usize| self.turn_costs[steps % 4];
        [0, 1, 2, 3].map(|shift| MOVE_PRICE * (cost(shift + 4 - last) + cost(shift) - cost(last)))
    }

    pub fn best(&self, number: usize, aim: Aim, bars: &Bars) -> Splice<'_> {
        let (family, axis, lane) = (&self.families[number], number / LANES, number % LANES);
        let joints = bars.joints();
        let column = |position: usize| -> Column<1> {
            let orbit = &bars.orbits[if family.is_reversed { joints - position } else { position }];
            let [a, b, c, d] = family.ring;
            [a, b, c, d, family.incoming].map(|bar| Lanes([orbit[bar].into()]))
        };
        let [at_start, at_end] = self.axes[axis].ends.map(|profits| profits.map(|row| row.lane(lane)));
        let mut profits = [at_start; MAX_JOINTS + 1];
        for joint in 0..joints {
            let prices = self.shift_prices(axis, aim, bars, joint);
            profits[joint + 1] = match bars.is_open(joint) {
                true => across(&profits[joint], &column(joint), &column(joint + 1), prices),
                false => profits[joint],
            };
        }

        // The route is traced back from its best end.
        let mut route = [0; MAX_JOINTS + 1];
        let mut to = (0..4).max_by_key(|&index| (profits[joints][index] + at_end[index]).0).expect("four bars");
        route[joints] = to as u8;
        let mut shifts = Shifts { axis, packed: 0 };
        for joint in (0..joints).rev() {
            if profits[joint][to] != profits[joint + 1][to] {
                let prices = self.shift_prices(axis, aim, bars, joint);
                let (near, far) = (column(joint), column(joint + 1));
                let is_best = |&shift: &usize| {
                    let from = (to + 4 - shift) % 4;
                    profits[joint][from] + worth(&near, &far, from, to) - Lanes::all(prices[shift])
                        == profits[joint + 1][to]
                };
                let shift = (1..4).find(is_best).expect("some shift gave that profit");
                shifts.packed |= (shift as u128) << (2 * joint);
                to = (to + 4 - shift) % 4;
            }
            route[joint] = to as u8;
        }
        let anchor = usize::from(route[if family.face.is_far { joints } else { 0 }]);
        let exchange = family.exchanges[anchor].as_ref().expect("the best route is a possible one");
        Splice { family, exchange, route, anchor, shifts }
    }
}

/// The best profits once the routes have crossed a joint, with or without a shift there.
#[inline(always)]
fn across<const COUNT: usize>(
    before: &Profits<COUNT>,
    near: &Column<COUNT>,
    far: &Column<COUNT>,
    prices: [i16; 4],
) -> Profits<COUNT> {
    let mut after = *before;
    for (to, best) in after.iter_mut().enumerate() {
        for shift in [1, 2, 3] {
            let from = (to + 4 - shift) % 4;
            *best = best.max(before[from] + worth(near, far, from, to) - Lanes::all(prices[shift]));
        }
    }
    after
}

/// What it is worth that a route changes bars at a joint. That parts three bars, and joins their halves anew.
#[inline(always)]
fn worth<const COUNT: usize>(near: &Column<COUNT>, far: &Column<COUNT>, from: usize, to: usize) -> Lanes<COUNT> {
    let joined = |a: usize, b: usize| near[a].if_equal(far[b], MISMATCH_WORTH);
    let before = joined(from, from) + joined(to, to) + joined(INCOMING, INCOMING);
    joined(from, to) + joined(INCOMING, from) + joined(to, INCOMING) - before
}

impl Splice<'_> {
    pub fn apply(&self, bars: &Bars) -> Bars {
        let ring = self.family.ring;
        let joints = bars.joints();
        let mut orbits = bars.orbits.clone();
        for (number, orbit) in orbits.iter_mut().enumerate() {
            let [own, mirrored] = [number, joints - number].map(|position| ring[usize::from(self.route[position])]);
            // Of all that the shifts move, the exchange touches only one line. So swaps can stand in for them.
            let shift = |orbit: &mut [u8; PLACES]| {
                orbit.swap(ring[self.anchor], if self.family.is_reversed { mirrored } else { own });
                if bars.are_edges {
                    orbit.swap(ring[self.anchor] ^ 1, mirrored ^ 1);
                }
            };
            shift(orbit);
            *orbit = moved(orbit, &self.exchange.destinations);
            shift(orbit);
        }
        Bars { orbits, are_edges: bars.are_edges, last_shifts: Some(self.shifts) }
    }

    /// The blocks all reach to the far end, so that those of two splices merge. A rotation keeps the exchange's end
    /// in its place.
    pub fn moves(&self, kind: Kind, size: usize) -> Vec<Move> {
        let axis = self.shifts.axis;
        let rotation = Move::new(axis, 0, size - 1, (usize::from(self.route[0]) + 4 - self.anchor) % 4);
        let shift = |(joint, first)| Move::new(axis, first, size - 1, self.shifts.at(joint));
        let shifts = kind.layers(size).skip(1).enumerate().map(shift);
        let setup: Vec<Move> = shifts.chain([rotation]).filter(|turn| turn.steps != 0).collect();
        let undone = setup.iter().rev().map(|&turn| Move { steps: 4 - turn.steps, ..turn });
        setup.iter().copied().chain(self.exchange.moves(size, kind.depth())).chain(undone).collect()
    }
}
