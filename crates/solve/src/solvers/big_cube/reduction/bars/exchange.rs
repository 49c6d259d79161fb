//! An *exchange* replaces one bar that runs along an axis by one from near an end of the axis. It is a face turn, a turn
//! of the layer that holds the other bar, and the face turn undone.

use super::lines::Kind;
use crate::solvers::big_cube::model::{MODEL_SIZE, small_cube};
use crate::solvers::big_cube::orbit::{Destinations, PLACES};
use twistlab_puzzle::Move;

/// A face, as one end of an axis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Face {
    pub axis: usize,
    /// Whether it is D, L or B.
    pub is_far: bool,
}

impl Face {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..6).map(|face| Self { axis: face / 2, is_far: face % 2 == 1 })
    }

    /// A turn of the layers `first..=last`, counted from this face. Its steps are those of the axis, as in any
    /// [`Move`].
    pub fn turn(self, size: usize, first: usize, last: usize, steps: usize) -> Move {
        if self.is_far {
            Move::new(self.axis, size - 1 - last, size - 1 - first, steps)
        } else {
            Move::new(self.axis, first, last, steps)
        }
    }
}

#[derive(Clone, Copy)]
pub struct Exchange {
    /// The face at the end that the new bar comes from.
    face: Face,
    /// How far the layer at that end turns.
    pub steps: usize,
    /// The face that turns first, on another axis, and how far.
    side: Face,
    side_steps: usize,
    /// What it does to the bars.
    pub destinations: Destinations,
}

/// The exchanges that bring one bar into a *ring*: four bars that the layers of an axis carry to each other.
pub struct Family {
    /// The face at the end that the bar comes from.
    pub face: Face,
    pub incoming: usize,
    /// A turn by `k` steps takes the bar at index `k` to the first.
    pub ring: [usize; 4],
    /// Whether the bars of the ring are read from the far end of the axis to the near one.
    pub is_reversed: bool,
    /// By the index in the ring of the bar that it replaces. One of the four cannot be.
    pub exchanges: [Option<Exchange>; 4],
}

impl Exchange {
    pub fn moves(&self, size: usize, depth: usize) -> [Move; 3] {
        let setup = |steps| self.side.turn(size, 0, 0, steps);
        [setup(self.side_steps), self.face.turn(size, depth, depth, self.steps), setup(4 - self.side_steps)]
    }
}

/// What some moves of the model cube do to its bars.
pub fn effect(kind: Kind, moves: &[Move]) -> Destinations {
    let each = kind.orbit(kind.layers(MODEL_SIZE).start).destinations(&small_cube(MODEL_SIZE), moves);
    std::array::from_fn(|bar| each.iter().fold(bar as u8, |bar, to| to[usize::from(bar)]))
}

/// All families of a kind on the model cube, axis by axis.
pub fn families(kind: Kind) -> Vec<Family> {
    let mut families: Vec<Family> = Vec::new();
    for face in Face::all() {
        // The first piece of a bar that runs along the axis lies in one of these two layers.
        let layers = kind.layers(MODEL_SIZE);
        let backwards =
            [layers.start, layers.end - 1].map(|layer| effect(kind, &[Move::new(face.axis, layer, layer, 3)]));
        let sides = Face::all().filter(|side| side.axis != face.axis);
        for (side, side_steps) in sides.flat_map(|side| [(side, 1), (side, 3)]) {
            for steps in 1..4 {
                let mut exchange = Exchange { face, steps, side, side_steps, destinations: [0; PLACES] };
                exchange.destinations = effect(kind, &exchange.moves(MODEL_SIZE, kind.depth()));
                add(&mut families, exchange, &backwards);
            }
        }
    }
    families
}

fn add(families: &mut Vec<Family>, exchange: Exchange, backwards: &[Destinations; 2]) {
    let moves = |to: &Destinations, bar: usize| usize::from(to[bar]) != bar;
    let replaced_in = |back| (0..PLACES).find(|&bar| moves(back, bar) && moves(&exchange.destinations, bar));
    let is_reversed = replaced_in(&backwards[0]).is_none();
    let back = &backwards[usize::from(is_reversed)];
    let replaced = replaced_in(back).expect("one bar is replaced");
    let incoming = exchange.destinations.iter().position(|&bar| usize::from(bar) == replaced).expect("a permutation");

    let is_own = |family: &Family| {
        (family.face, family.incoming) == (exchange.face, incoming) && family.ring.contains(&replaced)
    };
    let number = families.iter().position(is_own).unwrap_or_else(|| {
        let ring = std::array::from_fn(|steps| (0..steps).fold(replaced, |bar, _| usize::from(back[bar])));
        families.push(Family { face: exchange.face, incoming, ring, is_reversed, exchanges: [None; 4] });
        families.len() - 1
    });
    let family = &mut families[number];
    let index = family.ring.iter().position(|&bar| bar == replaced).expect("it is in its ring");
    family.exchanges[index] = Some(exchange);
}
