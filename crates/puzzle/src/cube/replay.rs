//! Makes a long sequence of moves on a big cube, putting off all the copying that can wait.
//!
//! - The borders of the faces are 24 strips, and a face turn only renames eight of them.
//! - The slices of one axis, the one most turned, only note how far they have turned. Everything else looks through
//!   those notes to find a sticker.
//!
//! So only slices across that axis, or along it while a face under them is turned, cost time in proportion to the size.

use super::layers::{Layers, RINGS, sticker_from_side as sticker, turn_face};
use crate::Move;
use std::ops::Range;

/// Below this size, a layer is turned sooner than it is looked up.
const SMALLEST: usize = 32;
/// Taking a cube apart and putting it together again costs about as much as turning each layer this many times.
const OVERHEAD: usize = 16;

/// Whether [`turn_all`] is likely to be quicker than turning one layer at a time.
pub fn is_worthwhile(size: usize, moves: &[Move]) -> bool {
    size >= SMALLEST && moves.len() >= OVERHEAD * size
}

/// Makes `moves` on stickers that lie where they are seen.
pub fn turn_all(size: usize, stickers: &mut [u8], moves: &[Move]) {
    // The border goes first, since reading the centres disturbs it.
    let mut border = Border::new(size, stickers);
    let mut centres = Centres::new(size, stickers);
    for stretch in moves.chunks(OVERHEAD * size) {
        let mut better = centres.better_lie(stretch);
        for &turn in stretch {
            assert!(usize::from(turn.last) < size, "the cube has no such layer");
            if let Some((axis, _)) = better.take_if(|&mut (axis, lie)| lie == lie_under(axis, &centres.face_turns)) {
                centres.write(stickers);
                centres.read(axis, stickers);
            }
            border.turn(turn);
            centres.turn(turn);
        }
    }
    centres.write(stickers);
    border.write(stickers);
}

/// How the four faces under the slices of an axis are turned, as one number.
fn lie_under(axis: usize, face_turns: &[usize; 6]) -> usize {
    RINGS[axis].iter().fold(0, |lie, &(face, _)| 4 * lie + face_turns[face])
}

/// Notes the turns of the faces, and returns the inner layers of the move.
fn turn_faces(size: usize, face_turns: &mut [usize; 6], turn: Move) -> Range<usize> {
    let (axis, steps, end) = (usize::from(turn.axis), usize::from(turn.steps), usize::from(turn.last) + 1);
    if turn.first == 0 {
        face_turns[axis] = (face_turns[axis] + steps) % 4;
    }
    if end == size {
        face_turns[axis + 3] = (face_turns[axis + 3] + 4 - steps) % 4;
    }
    usize::from(turn.first).max(1)..end.min(size - 1)
}

/// Moves each item on by `steps` places.
fn cycle<T: Copy>(items: &mut [T], places: [usize; 4], steps: usize) {
    let lifted = places.map(|place| items[place]);
    (0..4).for_each(|index| items[places[(index + steps) % 4]] = lifted[index]);
}

/// The stickers of the edges and corners.
struct Border {
    size: usize,
    /// A strip for each side of each face, read clockwise. Its two ends are corners, and are not used.
    strips: Vec<u8>,
    /// By `4 * face + side`, where the strip that lies there now starts.
    starts: [usize; 24],
    /// The corners, as a 2×2×2.
    corners: [u8; 24],
    corner_layers: Layers,
}

impl Border {
    fn new(size: usize, stickers: &[u8]) -> Self {
        Self {
            size,
            strips: (0..24 * size).map(|at| stickers[sticker(size, at / size / 4, at / size, 0, at % size)]).collect(),
            starts: std::array::from_fn(|strip| strip * size),
            corners: std::array::from_fn(|corner| stickers[Self::corner(size, corner)]),
            corner_layers: Layers::new(2),
        }
    }

    fn corner(size: usize, corner: usize) -> usize {
        sticker(size, corner / 4, 0, corner / 2 % 2 * (size - 1), corner % 2 * (size - 1))
    }

    fn turn(&mut self, turn: Move) {
        let (axis, steps, last) = (usize::from(turn.axis), usize::from(turn.steps), self.size - 1);
        let strips = |ahead: usize| RINGS[axis].map(|(face, side)| 4 * face + (usize::from(side) + ahead) % 4);
        for layer in turn.layers() {
            if layer == 0 || layer == last {
                let end = usize::from(layer == last);
                let own = std::array::from_fn(|side| 4 * (axis + 3 * end) + side);
                cycle(&mut self.starts, strips(2 * end), steps);
                cycle(&mut self.starts, own, if end == 0 { steps } else { 4 - steps });
                self.corner_layers.turn(&mut self.corners, Move::new(axis, end, end, steps));
            } else {
                cycle(&mut self.strips, strips(1).map(|strip| self.starts[strip] + layer), steps);
                cycle(&mut self.strips, strips(3).map(|strip| self.starts[strip] + last - layer), steps);
            }
        }
    }

    fn write(mut self, stickers: &mut [u8]) {
        for (strip, start) in self.starts.into_iter().enumerate() {
            for along in 1..self.size - 1 {
                stickers[sticker(self.size, strip / 4, strip, 0, along)] = self.strips[start + along];
            }
        }
        self.corner_layers.settle(&mut self.corners);
        (0..24).for_each(|corner| stickers[Self::corner(self.size, corner)] = self.corners[corner]);
    }
}

/// The stickers inside the borders. They are kept in squares of the full size, whose rims are not used.
struct Centres {
    size: usize,
    /// The axis whose slices, the *rings*, are put off.
    axis: usize,
    /// For each face, its place among [`RINGS`] and the side that rings are counted from; or 4 and 5 for the ends.
    roles: [(usize, usize); 6],
    /// The four faces under the rings, and the two ends.
    stacks: [Stack; 2],
    /// How far each face has turned since it was read.
    face_turns: [usize; 6],
    /// A line on its way to the next face.
    carried: Vec<u8>,
}

impl Centres {
    fn new(size: usize, stickers: &mut [u8]) -> Self {
        let mut centres = Self {
            size,
            axis: 0,
            roles: [(0, 0); 6],
            stacks: [Stack::new(size), Stack::new(size)],
            face_turns: [0; 6],
            carried: vec![0; size.next_multiple_of(TILE)],
        };
        centres.read(0, stickers);
        centres
    }

    /// An axis, and a lie of the faces under it, with which so many more slices could be put off that it pays to read
    /// the cube again.
    fn better_lie(&self, moves: &[Move]) -> Option<(usize, usize)> {
        let (mut slices, mut face_turns) = ([[0; 256]; 3], self.face_turns);
        for &turn in moves {
            let axis = usize::from(turn.axis);
            slices[axis][lie_under(axis, &face_turns)] += turn_faces(self.size, &mut face_turns, turn).len();
        }
        let lies = (0..3).flat_map(|axis| (0..256).map(move |lie| (axis, lie)));
        let best = lies.max_by_key(|&(axis, lie)| slices[axis][lie]);
        best.filter(|&(axis, lie)| slices[axis][lie] > slices[self.axis][0] + OVERHEAD / 8 * self.size)
    }

    /// Turns the faces of `stickers` as it likes: they are of no use until they are written again.
    fn read(&mut self, axis: usize, stickers: &mut [u8]) {
        let size = self.size;
        for (role, (face, side)) in RINGS[axis].into_iter().chain([(axis, 0), (axis + 3, 0)]).enumerate() {
            self.roles[face] = (role, side.into());
            self.stacks[role / 4].turns.fill(0);
            let square = &mut stickers[face * size * size..][..size * size];
            turn_face(square, size, (4 - side) % 4);
            for (row, line) in square.chunks_exact(size).enumerate() {
                self.carried[..size].copy_from_slice(line);
                self.stacks[role / 4].swap_row(role, row, &mut self.carried);
            }
        }
        (self.axis, self.face_turns) = (axis, [0; 6]);
    }

    /// Leaves the centres of no use until they are read again.
    fn write(&mut self, stickers: &mut [u8]) {
        let size = self.size;
        for (face, square) in stickers.chunks_exact_mut(size * size).enumerate() {
            let (role, side) = self.roles[face];
            for (row, line) in square.chunks_exact_mut(size).enumerate() {
                self.stacks[role / 4].swap_row(role, row, &mut self.carried);
                line.copy_from_slice(&self.carried[..size]);
            }
            turn_face(square, size, ((side + self.face_turns[face]) % 4) as u8);
        }
    }

    fn turn(&mut self, turn: Move) {
        let (axis, steps) = (usize::from(turn.axis), usize::from(turn.steps));
        let layers = turn_faces(self.size, &mut self.face_turns, turn);
        if axis == self.axis && lie_under(axis, &self.face_turns) == 0 {
            return layers.for_each(|ring| self.stacks[0].turns[ring] = (self.stacks[0].turns[ring] + turn.steps) % 4);
        }
        for layer in layers {
            // Swapping visits the first line of a cycle twice and the others once, so start with a quick one.
            let first = (0..4).find(|&line| self.is_row(RINGS[axis][line])).unwrap_or(0);
            let visits: &[usize] = [&[][..], &[0, 1, 2, 3, 0], &[0, 2, 0, 1, 3, 1], &[0, 3, 2, 1, 0]][steps % 4];
            visits.iter().for_each(|line| self.swap_line(RINGS[axis][(first + line) % 4], layer));
        }
    }

    /// A side of a face as it is kept, where 0 and 2 run along the rows.
    fn kept_side(&self, (face, side): (usize, u8)) -> usize {
        (usize::from(side) + 8 - self.face_turns[face] - self.roles[face].1) % 4
    }

    fn is_row(&self, side: (usize, u8)) -> bool {
        self.kept_side(side).is_multiple_of(2)
    }

    /// Swaps the carried line with the one `depth` in from a side of a face.
    fn swap_line(&mut self, side: (usize, u8), depth: usize) {
        let (size, role, side) = (self.size, self.roles[side.0].0, self.kept_side(side));
        let at = if side == 0 || side == 3 { depth } else { size - 1 - depth };
        if side >= 2 {
            reverse(&mut self.carried[..size]);
        }
        match side % 2 {
            0 => self.stacks[role / 4].swap_row(role, at, &mut self.carried),
            _ => self.stacks[role / 4].swap_column(role, at, &mut self.carried),
        }
        if side >= 2 {
            reverse(&mut self.carried[..size]);
        }
    }
}

/// Stickers of one row that are kept together.
const TILE: usize = 16;

/// The same stretch of the same row of four squares: one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Cell([[u8; TILE]; 4]);

/// Up to four squares, in bands of [`TILE`] columns, so that neither a row nor a column is scattered far in memory.
struct Stack {
    cells: Vec<Cell>,
    /// Cells in a band. An odd number spreads a row over the whole cache.
    band: usize,
    /// By how many squares each row has been moved on, without its stickers being moved.
    turns: Vec<u8>,
}

impl Stack {
    fn new(size: usize) -> Self {
        let rows = size.next_multiple_of(TILE);
        let band = rows + 1;
        Self { cells: vec![Cell::default(); band * size.div_ceil(TILE)], band, turns: vec![0; rows] }
    }

    fn swap_row(&mut self, square: usize, row: usize, line: &mut [u8]) {
        let kept = square.wrapping_sub(self.turns[row].into()) % 4;
        for (tile, band) in line.as_chunks_mut().0.iter_mut().zip(self.cells.chunks_exact_mut(self.band)) {
            std::mem::swap(tile, &mut band[row].0[kept]);
        }
    }

    fn swap_column(&mut self, square: usize, column: usize, line: &mut [u8]) {
        let cells = self.cells[column / TILE * self.band..].as_chunks_mut::<8>().0;
        let eights = line.as_chunks_mut::<8>().0.iter_mut().zip(self.turns.as_chunks::<8>().0);
        // Eight loads and then eight stores: a processor may hold a load back until the stores before it are placed.
        for ((colours, turns), cells) in eights.zip(cells) {
            let (turns, new) = (u64::from_le_bytes(*turns), u64::from_le_bytes(*colours));
            let kept = |row: usize| square.wrapping_sub((turns >> (8 * row)) as usize) % 4;
            let old = (0..8).map(|row| u64::from(cells[row].0[kept(row)][column % TILE]) << (8 * row)).sum::<u64>();
            (0..8).for_each(|row| cells[row].0[kept(row)][column % TILE] = (new >> (8 * row)) as u8);
            *colours = old.to_le_bytes();
        }
    }
}

/// As `<[u8]>::reverse`, but eight bytes at a time on any processor.
fn reverse(line: &mut [u8]) {
    let whole = line.len() / 16 * 8;
    let (front, rest) = line.split_at_mut(whole);
    let (middle, back) = rest.split_at_mut(rest.len() - whole);
    middle.reverse();
    for (a, b) in front.as_chunks_mut::<8>().0.iter_mut().zip(back.as_chunks_mut::<8>().0.iter_mut().rev()) {
        (*a, *b) = (u64::from_le_bytes(*b).to_be_bytes(), u64::from_le_bytes(*a).to_be_bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dice, Puzzle};

    #[test]
    fn it_agrees_with_turning_one_layer_at_a_time() {
        for (seed, size) in (0..).zip([3, 4, 5, 8, 33, 40]) {
            let mut dice = Dice::new(seed, 0);
            let mut moves = Vec::new();
            // Stretches that favour each axis in turn, with more and more else among them.
            for stretch in 0..12 {
                for _ in 0..OVERHEAD * size + dice.below(50) {
                    let is_slice = dice.below(12) >= stretch;
                    let mut layer = || [0, size - 1, dice.below(size), dice.below(size)][dice.below(4)];
                    let (a, b) = (layer(), layer());
                    moves.push(match (is_slice, dice.below(3)) {
                        (true, steps) => Move::new(stretch % 3, a, a, steps + 1),
                        (false, axis) => Move::new(axis, a.min(b), a.max(b), dice.below(4)),
                    });
                }
            }
            let mut stickers: Vec<u8> = (0..6 * size * size).map(|_| dice.bits() as u8).collect();
            let mut expected = stickers.clone();
            Puzzle::cube(size).unwrap().turn_all(&mut expected, moves.iter().copied());
            turn_all(size, &mut stickers, &moves);
            assert_eq!(stickers, expected, "size {size}");
        }
    }
}
