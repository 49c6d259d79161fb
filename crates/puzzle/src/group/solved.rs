//! The ways a puzzle can look solved. There are more than the ways of holding it: a Dino cube also has a mirror image.

use crate::colour::MARK;
use crate::{Puzzle, State};
use rustc_hash::FxHashSet;
use std::ops::ControlFlow;

/// Visits each solved look that could be made of the pieces of `state`, whether or not moves lead there. Looks
/// that differ from it at one of the places in `still` may be left out.
pub fn for_each_solved(
    state: &State,
    still: &[usize],
    mut visit: impl FnMut(&[u8]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let puzzle = state.puzzle();
    let (stickers, solved) = (state.stickers(), puzzle.solved().stickers().into_owned());
    let (true, Ok(mechanism)) = (puzzle.has_shape(), puzzle.mechanism()) else { return visit(&solved) };
    let mut colours: Vec<(u8, usize)> = Vec::new();
    for colour in solved.iter().chain(stickers.iter()).map(|sticker| sticker % MARK) {
        if colours.iter().all(|&(known, _)| known != colour) {
            colours.push((colour, stickers.iter().filter(|&sticker| sticker % MARK == colour).count()));
        }
    }
    // Faces that have no choice are painted first.
    let mut faces: Vec<usize> = (0..puzzle.faces().len()).collect();
    faces.sort_by_key(|&face| still.iter().all(|&place| puzzle.face_of(place) != face));
    let turn_of = |sticker: usize| faces.iter().position(|&face| face == puzzle.face_of(sticker)).unwrap_or(0);
    let mut kept = vec![Vec::new(); faces.len()];
    still.iter().for_each(|&place| kept[turn_of(place)].push((place, stickers[place])));
    let mut finished_by = vec![Vec::new(); faces.len()];
    for piece in &mechanism.pieces {
        let last = piece.iter().map(|&sticker| turn_of(sticker)).max().unwrap_or(0);
        if piece.len() > 1 {
            finished_by[last].push(&piece[..]);
        }
    }
    let pieces = mechanism.pieces.iter().map(|piece| look(piece, &stickers)).collect();
    let painter = Painter { puzzle, solved: &solved, colours, faces, kept, finished_by, pieces };
    painter.paint(0, 0, &mut solved.clone(), &mut visit)
}

/// The stickers of a piece, whichever way it is turned.
pub fn look(piece: &[usize], stickers: &[u8]) -> Vec<u8> {
    let mut look: Vec<u8> = piece.iter().map(|&sticker| stickers[sticker]).collect();
    look.sort_unstable();
    look
}

struct Painter<'a> {
    puzzle: &'a Puzzle,
    solved: &'a [u8],
    /// Each colour with the number of its stickers.
    colours: Vec<(u8, usize)>,
    /// The faces in the order of painting.
    faces: Vec<usize>,
    /// For each of those, the places that must keep their stickers.
    kept: Vec<Vec<(usize, u8)>>,
    /// For each of those, the pieces that lie on no later one.
    finished_by: Vec<Vec<&'a [usize]>>,
    pieces: FxHashSet<Vec<u8>>,
}

impl Painter<'_> {
    fn paint(
        &self,
        face: usize,
        used: u32,
        stickers: &mut [u8],
        visit: &mut impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(range) = self.faces.get(face).map(|&face| self.puzzle.faces()[face].stickers.clone()) else {
            return visit(stickers);
        };
        for &(colour, _) in
            self.colours.iter().filter(|&&(colour, count)| used >> colour & 1 == 0 && count == range.len())
        {
            for direction in 0..if self.puzzle.has_lines() { 4 } else { 1 } {
                for sticker in range.clone() {
                    stickers[sticker] = colour + (self.solved[sticker] / MARK + direction) % 4 * MARK;
                }
                if self.kept[face].iter().all(|&(place, sticker)| stickers[place] == sticker)
                    && self.finished_by[face].iter().all(|piece| self.pieces.contains(&look(piece, stickers)))
                {
                    self.paint(face + 1, used | 1 << colour, stickers, visit)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
