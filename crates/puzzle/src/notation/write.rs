//! Writes moves so that they read back.

use super::Notation;
use crate::moves::Family;
use crate::{Move, Puzzle};
use std::fmt::Write;

impl Notation {
    /// The text of `moves`, with a space between them.
    pub fn write(self, puzzle: &Puzzle, moves: &[Move]) -> String {
        let mut text = String::new();
        for &turn in moves.iter().filter(|turn| turn.steps != 0) {
            match self {
                Self::Layers if puzzle.cube_size().is_some() => write_layers(puzzle, turn, &mut text),
                _ => write_standard(puzzle, turn, &mut text),
            }
        }
        text.pop();
        text
    }
}

/// The layer is always written, so that `R0` tells the reader which notation this is.
fn write_layers(puzzle: &Puzzle, turn: Move, text: &mut String) {
    for layer in turn.first..=turn.last {
        let (family, seen) = nearest_side(puzzle, Move { first: layer, last: layer, ..turn });
        for _ in 0..if seen.steps == 2 { 2 } else { 1 } {
            let _ = write!(text, "{}{}{} ", family.name, seen.first, if seen.steps == 3 { "'" } else { "" });
        }
    }
}

fn write_standard(puzzle: &Puzzle, turn: Move, text: &mut String) {
    let axis = puzzle.axis(turn);
    let is_plain = |family: &&Family| family.seen(puzzle, family.turn).steps == 1;
    // Past the 3×3×3, people disagree on what M turns.
    let is_clear = |family: &&Family| family.is_move || family.is_outer || axis.layers <= 3 || puzzle.is_rotation(turn);
    // A cube has no clear name for an inner block, and looking for one would slow the writing of millions of moves.
    let is_deep_inside = puzzle.cube_size() > Some(3) && turn.first > 0 && usize::from(turn.last) + 1 < axis.layers;
    let families = if is_deep_inside { &[] } else { puzzle.families() };
    let mut named = families.iter().filter(|family| family.turn.block() == turn.block());
    let exact = named.clone().find(|family| family.turn == turn && !is_plain(family));
    let steps = if let Some(family) = exact {
        *text += &family.name;
        1
    } else if let Some(family) = named.find(|family| is_plain(family) && is_clear(family)) {
        *text += &family.name;
        family.seen(puzzle, turn).steps
    } else {
        let (family, seen) = nearest_side(puzzle, turn);
        let (name, first, last) = (&family.name, seen.first + 1, seen.last + 1);
        let _ = match first {
            _ if puzzle.is_rotation(turn) => write!(text, "{name}v"),
            1 if usize::from(last) == family.turn.layers().count() + 1 => write!(text, "{name}w"),
            _ if first == last => write!(text, "{first}{name}"),
            1 => write!(text, "{last}{name}w"),
            _ => write!(text, "{first}-{last}{name}w"),
        };
        seen.steps
    };
    let steps = usize::from(steps);
    let amount = steps.min(axis.order - steps) * axis.unit;
    if amount > 1 {
        let _ = write!(text, "{amount}");
    }
    *text += if 2 * steps > axis.order { "' " } else { " " };
}

/// The outer move that `turn` is best counted from, and `turn` as it is seen from there.
fn nearest_side(puzzle: &Puzzle, turn: Move) -> (&Family, Move) {
    let sides = puzzle.families().iter().filter(|family| family.is_outer && family.turn.axis == turn.axis);
    let sides = sides.map(|family| (family, family.seen(puzzle, turn)));
    sides.min_by_key(|(family, seen)| (seen.first, family.from_far_end)).expect("a move turns about a named axis")
}

impl Family {
    fn seen(&self, puzzle: &Puzzle, turn: Move) -> Move {
        if self.from_far_end { puzzle.axis(turn).flipped(turn) } else { turn }
    }
}
