/// A turn of a block of neighbouring layers.
///
/// On a cube the axes 0, 1 and 2 point at U, R and F, and layers are counted from those faces. A move belongs to the
/// puzzle it was made for: on another one it may name a layer that is not there, and using it panics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    /// The axis it turns about.
    pub axis: u8,
    /// The first layer that turns, counted from 0 at the end that the axis points at.
    pub first: u16,
    /// The last layer that turns.
    pub last: u16,
    /// Clockwise steps as seen from that end, fewer than make a full turn.
    pub steps: u8,
}

impl Move {
    #[doc(hidden)]
    pub fn new(axis: usize, first: usize, last: usize, steps: usize) -> Self {
        Self { axis: axis as u8, first: first as u16, last: last as u16, steps: steps as u8 }
    }

    pub(crate) fn layers(self) -> std::ops::RangeInclusive<usize> {
        self.first.into()..=self.last.into()
    }

    /// The axis and layers, which the turns by different amounts have in common.
    #[doc(hidden)]
    pub fn block(self) -> (u8, u16, u16) {
        (self.axis, self.first, self.last)
    }
}

/// How a puzzle turns about one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub layers: usize,
    /// Steps in a full turn.
    pub order: usize,
    /// What one step is written and counted as: 2 on a cuboid's side, which only takes `R2`.
    pub unit: usize,
}

impl Axis {
    /// `turn` done `times` times; backwards if that is negative.
    pub fn repeated(self, turn: Move, times: i64) -> Move {
        let times = times.rem_euclid(self.order as i64) as usize;
        Move { steps: (usize::from(turn.steps) * times % self.order) as u8, ..turn }
    }

    /// `turn` as it is described from the other end of the axis.
    pub fn flipped(self, turn: Move) -> Move {
        let deepest = self.layers as u16 - 1;
        Move { first: deepest - turn.last, last: deepest - turn.first, ..self.repeated(turn, -1) }
    }
}

/// A name for the turns of one block, such as `R` for `R`, `R2` and `R'`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Family {
    pub name: String,
    /// What the bare name does.
    pub turn: Move,
    /// Whether it is seen, and its layers are counted, from the far end of the axis.
    pub from_far_end: bool,
    /// Whether it names the outside of the puzzle, so that `2R`, `Rw` and `Rv` can be built on it.
    pub is_outer: bool,
    /// Whether solvers use it; an alias is only read and written.
    pub is_move: bool,
    /// Solvers also use its wider blocks, up to this many layers.
    pub deepest: usize,
}

/// One way of holding a puzzle, reached from the usual one by turning it whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rotation {
    /// The fewest whole-puzzle turns that make it.
    pub moves: Vec<Move>,
    /// For each face, the face that it goes to.
    pub faces: Vec<usize>,
    /// For each axis, the axis that it goes to, and whether it then points the other way.
    pub axes: Vec<(usize, bool)>,
}
