//! The centres of a big cube during a [replay](super::replay), where a slice seldom has to move its stickers.
//!
//! A *line* runs along a side of a face at some depth, and is numbered `4 * face + side` by where it is stored: a face
//! only notes how far it has turned. A slice takes four lines to each other. The true cube is the stored one after
//! two things that are put off, in this order:
//!
//! 1. turns of the *rings*, a set of parallel slices;
//! 2. a permutation of the lines at one depth, the *held* one.
//!
//! A ring that turns under held lines crosses them in a few stickers, and only those are moved. So a commutator of
//! one slice with many costs time in proportion to its moves, not to the size of the cube.

use super::layers::{RINGS, cycle, row_and_column, sticker_from_side as sticker, turn_face};

const LINES: usize = 24;
type Lines = [usize; 4];
/// For each line, the one whose stickers it has.
type Sources = [u8; LINES];
const UNMOVED: Sources = {
    let (mut sources, mut line) = ([0; LINES], 0);
    while line < LINES {
        sources[line] = line as u8;
        line += 1;
    }
    sources
};

/// The same faces' lines, so many sides further round.
fn round(lines: Lines, sides: usize) -> Lines {
    let one = |at: usize| lines[at] / 4 * 4 + (lines[at] + sides) % 4;
    [one(0), one(1), one(2), one(3)]
}

pub struct Centres<'a> {
    size: usize,
    /// Its rims and diagonals are of no use until the end.
    stickers: &'a mut [u8],
    /// A sticker on a diagonal lies on two lines of one depth, so those are kept apart: by depth, where each line starts.
    diagonals: Vec<[u8; LINES]>,
    face_turns: [usize; 6],
    rings: Rings,
    held_depth: usize,
    held: Sources,
    /// The times that held lines were moved since the rings were chosen.
    releases: usize,
}

impl<'a> Centres<'a> {
    pub fn new(size: usize, stickers: &'a mut [u8]) -> Self {
        let diagonal = |depth| std::array::from_fn(|line| stickers[sticker(size, line / 4, line, depth, depth)]);
        let diagonals = (0..size.div_ceil(2)).map(diagonal).collect();
        let rings = Rings::new(size, RINGS[0].map(|(face, side)| 4 * face + usize::from(side)));
        Self { size, stickers, diagonals, face_turns: [0; 6], rings, held_depth: 0, held: UNMOVED, releases: 0 }
    }

    pub fn turn(&mut self, axis: usize, layer: usize, steps: usize) {
        let last = self.size - 1;
        if layer == 0 || layer == last {
            let (face, steps) = if layer == 0 { (axis, steps) } else { (axis + 3, 4 - steps) };
            return self.face_turns[face] = (self.face_turns[face] + steps) % 4;
        }
        let line = |at: usize| {
            let (face, side) = RINGS[axis][at];
            4 * face + (usize::from(side) + 4 - self.face_turns[face]) % 4
        };
        let (lines, depth) = ([line(0), line(1), line(2), line(3)], layer.min(last - layer));
        let nearest = if depth == layer { lines } else { round(lines, 2) };
        self.turn_diagonals(nearest, depth, steps);

        let is_holding = self.held != UNMOVED;
        if is_holding && depth == self.held_depth {
            return self.hold(nearest, depth, steps);
        }
        // New rings are taken once keeping the old has cost as much as giving them up does.
        if is_holding && lines != self.rings.lines && self.releases >= self.rings.turned_count {
            self.rings.settle(self.stickers);
            (self.rings, self.releases) = (Rings::new(self.size, lines), 0);
        }
        if lines == self.rings.lines {
            if is_holding {
                self.cross(layer, steps);
            }
            self.rings.turn(layer, steps);
        } else {
            self.release();
            self.hold(nearest, depth, steps);
        }
    }

    fn is_middle(&self, depth: usize) -> bool {
        2 * depth + 1 == self.size
    }

    fn turn_diagonals(&mut self, lines: Lines, depth: usize, steps: usize) {
        // The middle sticker of a face is the start of all four of its lines.
        let sides = if self.is_middle(depth) { 4 } else { 2 };
        (0..sides).for_each(|side| cycle(&mut self.diagonals[depth], round(lines, side), steps));
    }

    /// At the middle depth, a line stands for its first half; the rest is the line of the opposite side.
    fn hold(&mut self, lines: Lines, depth: usize, steps: usize) {
        self.held_depth = depth;
        cycle(&mut self.held, lines, steps);
        if self.is_middle(depth) {
            cycle(&mut self.held, round(lines, 2), steps);
        }
    }

    /// Where the held lines end.
    fn held_length(&self) -> usize {
        if self.is_middle(self.held_depth) { self.held_depth } else { self.size }
    }

    /// Lets a turn of a ring, which is made after the held lines have moved, count as made before. Where it crosses
    /// them, it is to turn the stickers that they bring, and not those that they take away.
    fn cross(&mut self, layer: usize, steps: usize) {
        for (sides, along) in [(1, layer), (3, self.size - 1 - layer)] {
            let crossed = round(self.rings.lines, sides);
            let source = |at: usize| usize::from(self.held[crossed[at]]);
            let brought = [source(0), source(1), source(2), source(3)];
            if brought != crossed && along < self.held_length() {
                for (lines, steps) in [(brought, steps), (crossed, 4 - steps)] {
                    let find = |at: usize| self.rings.find(lines[at], self.held_depth, along);
                    cycle(self.stickers, [find(0), find(1), find(2), find(3)], steps);
                }
            }
        }
    }

    /// Really moves the held lines.
    fn release(&mut self) {
        if self.held == UNMOVED {
            return;
        }
        let (depth, mut carried) = (self.held_depth, vec![0; self.held_length()]);
        let mut held = std::mem::replace(&mut self.held, UNMOVED);
        // Each line is handed on to the one that is to have its stickers, until the cycle closes.
        while let Some(mut line) = (0..LINES).find(|&line| usize::from(held[line]) != line) {
            self.rings.swap(self.stickers, line, depth, &mut carried);
            while let Some(next) = (0..LINES).find(|&next| next != line && usize::from(held[next]) == line) {
                self.rings.swap(self.stickers, next, depth, &mut carried);
                (held[next], line) = (next as u8, next);
            }
        }
        self.releases += 1;
    }

    /// Leaves every centre where it is seen.
    pub fn finish(mut self) {
        let size = self.size;
        self.release();
        self.rings.settle(self.stickers);
        for (depth, diagonal) in self.diagonals.iter().enumerate() {
            (0..LINES).for_each(|line| self.stickers[sticker(size, line / 4, line, depth, depth)] = diagonal[line]);
        }
        for (face, turns) in self.stickers.chunks_exact_mut(size * size).zip(self.face_turns) {
            turn_face(face, size, turns as u8);
        }
    }
}

/// Parallel slices that only note how far they have turned.
struct Rings {
    size: usize,
    /// The lines that they are counted from.
    lines: Lines,
    /// For each face, which of those it has.
    roles: [Option<usize>; 6],
    /// For each of those, its first sticker, the step to the next ring, and the step along it.
    grids: [[usize; 3]; 4],
    turns: Vec<u8>,
    turned_count: usize,
}

impl Rings {
    fn new(size: usize, lines: Lines) -> Self {
        let roles = std::array::from_fn(|face| lines.iter().position(|line| line / 4 == face));
        let grids = lines.map(|line| {
            let [first, deeper, next] =
                [(0, 0), (1, 0), (0, 1)].map(|(ring, at)| sticker(size, line / 4, line, ring, at));
            [first, deeper.wrapping_sub(first), next.wrapping_sub(first)]
        });
        Self { size, lines, roles, grids, turns: vec![0; size], turned_count: 0 }
    }

    fn turn(&mut self, ring: usize, steps: usize) {
        let (old, new) = (self.turns[ring], (self.turns[ring] + steps as u8) % 4);
        (self.turns[ring], self.turned_count) =
            (new, self.turned_count + usize::from(new != 0) - usize::from(old != 0));
    }

    #[inline(always)]
    fn stored(&self, role: usize, ring: usize, along: usize) -> usize {
        let [first, deeper, next] = self.grids[role % 4];
        first.wrapping_add(deeper.wrapping_mul(ring)).wrapping_add(next.wrapping_mul(along))
    }

    /// Where the sticker is stored that the turned rings show on a line.
    #[inline(always)]
    fn find(&self, line: usize, depth: usize, along: usize) -> usize {
        let Some(role) = self.roles[line / 4] else { return sticker(self.size, line / 4, line, depth, along) };
        let (ring, along) = row_and_column(self.size, line + 4 - self.lines[role] % 4, depth, along);
        self.stored(role + 4 - usize::from(self.turns[ring]), ring, along)
    }

    /// Swaps `carried` with the start of a line.
    fn swap(&self, stickers: &mut [u8], line: usize, depth: usize, carried: &mut [u8]) {
        let mut swap = |at: usize, colour: &mut u8| std::mem::swap(&mut stickers[at], colour);
        let crosses = self.roles[line / 4].is_some_and(|role| (line + self.lines[role]) % 2 == 1);
        if crosses && self.turned_count > 0 {
            return carried
                .iter_mut()
                .enumerate()
                .for_each(|(along, colour)| swap(self.find(line, depth, along), colour));
        }
        let first = self.find(line, depth, 0);
        let step = self.find(line, depth, 1).wrapping_sub(first);
        carried
            .iter_mut()
            .enumerate()
            .for_each(|(along, colour)| swap(first.wrapping_add(step.wrapping_mul(along)), colour));
    }

    /// Really turns them.
    fn settle(&self, stickers: &mut [u8]) {
        for (ring, &steps) in self.turns.iter().enumerate().filter(|&(_, &steps)| steps != 0) {
            for along in 0..self.size {
                let stored = |role: usize| self.stored(role, ring, along);
                cycle(stickers, [stored(0), stored(1), stored(2), stored(3)], steps.into());
            }
        }
    }
}
