//! The 24 bars, as the search sees them. A *joint* is the place between two neighbouring pieces of a bar.

use crate::solvers::big_cube::orbit::{Orbit, PLACES, Pieces};
use crate::solvers::big_cube::working_cube::WorkingCube;
use std::ops::Range;

/// The most joints of a bar. That is enough for the edges of a cube of 64 layers.
pub const MAX_JOINTS: usize = 61;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The centres at this depth, read clockwise round their face. Everything deeper must be reduced.
    Centres { depth: usize },
    /// Each edge gives two bars, one from either end. The centres must be solved, and each orbit of wings even.
    Edges,
}

impl Kind {
    /// The layers that a bar crosses.
    pub fn layers(self, size: usize) -> Range<usize> {
        match self {
            Self::Centres { depth } => depth + 1..size - 1 - depth,
            Self::Edges => 1..size - 1,
        }
    }

    /// The layer that an exchange turns, counted from a face.
    pub fn depth(self) -> usize {
        match self {
            Self::Centres { depth } => depth,
            Self::Edges => 0,
        }
    }

    /// The same kind on the [model cube](crate::solvers::big_cube::model::MODEL_SIZE).
    pub fn on_model(self) -> Self {
        if self == Self::Edges { self } else { Self::Centres { depth: 1 } }
    }

    /// The orbit that has the piece of each bar in this one of its layers.
    pub fn orbit(self, layer: usize) -> Orbit {
        match self {
            Self::Centres { depth } => Orbit::Centres(depth, layer),
            Self::Edges => Orbit::Wings(layer),
        }
    }
}

pub struct Bars {
    /// For each position along the bars, what every bar has there.
    pub orbits: Vec<Pieces>,
    pub are_edges: bool,
    /// The shifts of the last splice, so long as undoing them can still cancel with the shifts of the next.
    pub last_shifts: Option<Shifts>,
}

/// How far a splice turns the block beyond each joint, from the near end of an axis on.
#[derive(Clone, Copy)]
pub struct Shifts {
    pub axis: usize,
    /// Two bits for each joint.
    pub packed: u128,
}

impl Shifts {
    #[inline(always)]
    pub fn at(self, joint: usize) -> usize {
        (self.packed >> (2 * joint)) as usize % 4
    }
}

impl Bars {
    pub fn of(cube: &WorkingCube, kind: Kind) -> Self {
        let orbits: Vec<Pieces> = kind.layers(cube.size).map(|layer| cube.pieces(kind.orbit(layer))).collect();
        assert!(orbits.len() <= MAX_JOINTS + 1, "a cube that is too big to reduce");
        Self { orbits, are_edges: kind == Kind::Edges, last_shifts: None }
    }

    pub fn joints(&self) -> usize {
        self.orbits.len().saturating_sub(1)
    }

    /// The joint in the middle of an even cube's edges is left alone, since joining those can end in a parity.
    #[inline(always)]
    pub fn is_open(&self, joint: usize) -> bool {
        !self.are_edges || 2 * joint + 2 != self.orbits.len()
    }

    /// The number of open joints whose two pieces do not belong together.
    pub fn mismatches(&self) -> usize {
        // The far half of an edge is the near half of its other bar.
        let counted = if self.are_edges { self.orbits.len().div_ceil(2) } else { self.orbits.len() };
        let at_joint = |pair: &[Pieces]| (0..PLACES).filter(|&bar| pair[0][bar] != pair[1][bar]).count();
        self.orbits[..counted].windows(2).map(at_joint).sum()
    }
}
