//! States of a KPuzzle, as KPattern JSON.

use super::{Entries, Pieces, parse};
use crate::colour::ANY;
use crate::error::{Result, refuse};
use crate::puzzle::Face;
use crate::{Puzzle, State};
use std::io::{self, Write};

pub(super) fn stickers(faces: &[Face], all_pieces: &[Vec<usize>], pattern: &Entries<Pieces>) -> Result<Vec<u8>> {
    let mut stickers = Vec::new();
    for Face { name, stickers: range } in faces {
        let Some(Pieces { pieces, orientation, orientation_mod }) = pattern.get(name) else {
            refuse!("the orbit {name} is missing")
        };
        let turns = all_pieces.iter().find(|piece| piece[0] == range.start).map_or(1, Vec::len);
        let count = range.len() / turns;
        if [pieces.len(), orientation.len(), orientation_mod.as_ref().map_or(count, Vec::len)] != [count; 3] {
            refuse!("the orbit {name} needs {count} pieces, and an orientation for each");
        }
        for (place, (&piece, &turn)) in pieces.iter().zip(orientation).enumerate() {
            let period = orientation_mod
                .as_ref()
                .map(|mods| usize::from(mods[place]))
                .filter(|&period| period != 0)
                .unwrap_or(turns);
            if piece.is_some_and(|piece| usize::from(piece) >= count)
                || usize::from(turn) >= turns
                || turns % period != 0
            {
                refuse!("piece {} of the orbit {name}, or its orientation, is out of range", place + 1);
            }
            let label = |k: usize| {
                piece.map_or(ANY, |piece| (usize::from(piece) * turns + (k + usize::from(turn)) % period) as u8)
            };
            stickers.extend((0..turns).map(label));
        }
    }
    Ok(stickers)
}

pub fn read_state(puzzle: &Puzzle, text: &str) -> Result<State> {
    Ok(State::from_stickers(puzzle, stickers(puzzle.faces(), &puzzle.mechanism()?.pieces, &parse(text)?)?))
}

pub fn write_state(state: &State, out: &mut impl Write) -> io::Result<()> {
    let (stickers, mechanism) = (state.stickers(), state.puzzle().0.mechanism.wait());
    let orbit = |face: &Face| {
        let turns = mechanism.pieces[mechanism.piece_of[face.stickers.start]].len();
        let places = || stickers[face.stickers.clone()].chunks(turns);
        let mods: Vec<u8> =
            places().map(|place| (1..turns).find(|&k| place[k] == place[0]).unwrap_or(0) as u8).collect();
        let pieces = Pieces {
            pieces: places().map(|place| (place[0] != ANY).then_some(place[0] / turns as u8)).collect(),
            orientation: places().map(|place| place[0] % turns as u8).collect(),
            orientation_mod: mods.iter().any(|&period| period != 0).then_some(mods),
        };
        (face.name.clone(), pieces)
    };
    Ok(serde_json::to_writer(out, &Entries(state.puzzle().faces().iter().map(orbit).collect()))?)
}
