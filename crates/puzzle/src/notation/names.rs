//! Reads the name of one move: which layers, seen from which side.

use super::Notation;
use crate::moves::Family;
use crate::{Move, Puzzle};

pub struct Named {
    pub turn: Move,
    /// The bytes that the name takes.
    pub len: usize,
}

/// Reads the name that `text` starts with. An error ends a sentence that starts with the word.
pub fn read(puzzle: &Puzzle, text: &str, notation: Notation) -> Result<Named, String> {
    match notation {
        Notation::Layers => in_layers(puzzle, text),
        _ => in_standard(puzzle, text, notation),
    }
}

fn in_layers(puzzle: &Puzzle, text: &str) -> Result<Named, String> {
    let is_face = |family: &&Family| family.is_move && text.starts_with(&family.name);
    let Some(family) = puzzle.families().iter().find(is_face) else {
        return Err("is no move in layers notation, which has only U D F B L R, a layer from 0 and a prime".into());
    };
    let (layer, rest) = number(&text[1..]);
    let (layer, size) = (layer.unwrap_or(0), puzzle.axis(family.turn).layers);
    if layer >= size {
        return Err(format!("names a layer that the {} lacks: they go from 0 to {}", puzzle.name(), size - 1));
    }
    Ok(Named { turn: family.block(puzzle, layer + 1, layer + 1), len: text.len() - rest.len() })
}

fn in_standard(puzzle: &Puzzle, text: &str, notation: Notation) -> Result<Named, String> {
    // Most names are ruled out by their first byte, which saves a call to compare the rest.
    let declared =
        |text: &str| longest(puzzle, |name| name.bytes().next() == text.bytes().next() && text.starts_with(name));
    // A KPuzzle may declare a name such as `2R`.
    let (start, after_start) = match number(text) {
        (Some(_), _) if declared(text).is_some() => (None, text),
        numbered => numbered,
    };
    let (end, rest) = match after_start.strip_prefix('-').map(number) {
        Some((Some(end), rest)) if start.is_some() => (Some(end), rest),
        _ => (None, after_start),
    };
    let starts_like = |name: &str| rest.get(..name.len()).is_some_and(|head| head.eq_ignore_ascii_case(name));
    let other_case = || {
        let family = longest(puzzle, starts_like).filter(|_| puzzle.has_shape())?;
        let is_lower = rest[..family.name.len()].bytes().all(|c| c.is_ascii_lowercase());
        if is_lower { family.is_outer } else { puzzle.is_rotation(family.turn) }.then_some((family, is_lower))
    };
    let (family, is_lower) =
        declared(rest).map(|family| (family, false)).or_else(other_case).ok_or_else(|| unknown(puzzle))?;
    let mut rest = &rest[family.name.len()..];
    let takes_layers = family.is_outer;
    let mut suffix =
        |letters: [char; 2]| rest.strip_prefix(letters).filter(|_| takes_layers).map(|tail| rest = tail).is_some();
    let (has_w, is_whole) = (suffix(['w', 'W']), suffix(['v', 'v']));
    let is_slice = is_lower && notation == Notation::LowercaseSlices && !has_w;
    let is_wide = has_w || is_lower && !is_slice;
    let len = text.len() - rest.len();

    let size = puzzle.axis(family.turn).layers;
    let next_layer = family.turn.layers().count() + 1;
    let (first, last) = match (start, end) {
        (None, _) if is_whole => (1, size),
        (None, _) if is_wide => (1, next_layer),
        (None, _) if is_slice => (next_layer, next_layer),
        (None, _) => return Ok(Named { turn: family.turn, len }),
        _ if is_whole || !takes_layers => {
            return Err(format!("has a layer number, which {} does not take", family.name));
        }
        (Some(start), Some(end)) => (start.min(end), start.max(end)),
        (Some(depth), None) => (if is_wide { depth.min(1) } else { depth }, depth),
    };
    if first == 0 || last > size {
        return Err(format!("names a layer that the {} lacks: they go from 1 to {size}", puzzle.name()));
    }
    Ok(Named { turn: family.block(puzzle, first, last), len })
}

fn longest(puzzle: &Puzzle, fits: impl Fn(&str) -> bool) -> Option<&Family> {
    puzzle.families().iter().filter(|family| fits(&family.name)).max_by_key(|family| family.name.len())
}

fn unknown(puzzle: &Puzzle) -> String {
    let mut families: Vec<&Family> = puzzle.families().iter().collect();
    families.sort_by_key(|family| !family.is_move);
    let names: Vec<&str> = families.iter().take(32).map(|family| family.name.as_str()).collect();
    format!("is no move of the {}: it has {}", puzzle.name(), names.join(" "))
}

fn number(text: &str) -> (Option<usize>, &str) {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    ((!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX)), rest)
}

impl Family {
    /// A clockwise step of the layers `first` to `last`, counted from 1 on this family's side.
    fn block(&self, puzzle: &Puzzle, first: usize, last: usize) -> Move {
        let turn = Move::new(self.turn.axis.into(), first - 1, last - 1, 1);
        if self.from_far_end { puzzle.axis(turn).flipped(turn) } else { turn }
    }
}
