use super::{Document, Entries, Orbit, Pieces, Transformation};
use crate::error::{Result, refuse};
use crate::permutation::Permutation;
use crate::{Metric, Move, Notation, Puzzle, group, limits};

impl Puzzle {
    /// This puzzle as the KPuzzle JSON of cubing.js. Pieces that look alike get the same number.
    pub fn to_kpuzzle(&self) -> Result<String> {
        if !self.has_shape() {
            return Ok(super::unwrapped(self.definition()).into());
        }
        group::check_size(self)?;
        let mut turns = Metric::Htm.moves(self);
        turns.retain(|turn| turn.steps == 1);
        let named = |turn: Move| {
            let text = Notation::Standard.write(self, &[turn]);
            (text.trim_end_matches(['\'', '2']).to_owned(), if text.ends_with('\'') { self.undo(turn) } else { turn })
        };
        let rotations = self.families().iter().filter(|family| ["x", "y", "z"].contains(&&*family.name));
        let rotations = rotations.filter(|family| self.is_rotation(family.turn));
        let moves = turns.into_iter().map(named).chain(rotations.map(|family| (family.name.clone(), family.turn)));
        let moves: Vec<(String, Permutation)> = moves.map(|(name, turn)| (name, self.permutation(&[turn]))).collect();
        if moves.is_empty() {
            refuse!("a KPuzzle needs a move, and each move of the {} only turns it whole", self.name());
        }
        let orbits =
            self.piece_orbits(&moves.iter().map(|(_, permutation)| permutation.clone()).collect::<Vec<_>>())?;

        let solved = self.solved().stickers().into_owned();
        let pattern = |pieces: &[Vec<usize>]| {
            let looks_like = |a: &[usize], b: &[usize], turn: usize| {
                (0..a.len()).all(|k| solved[a[k]] == solved[b[(k + turn) % a.len()]])
            };
            let twin = |piece: &Vec<usize>| {
                let mut others = pieces.iter().zip(0..=u8::MAX);
                others.find_map(|(other, number)| {
                    (0..piece.len()).find(|&turn| looks_like(piece, other, turn)).map(|turn| (Some(number), turn as u8))
                })
            };
            let (pieces, orientation) = pieces.iter().filter_map(twin).unzip();
            Pieces { pieces, orientation, orientation_mod: None }
        };
        let transformation = |pieces: &[Vec<usize>], permutation: &Permutation| {
            let source = |piece: &Vec<usize>| {
                let index = pieces.iter().flatten().position(|&sticker| sticker == permutation.source(piece[0]))?;
                Some(((index / piece.len()) as u8, (index % piece.len()) as u8))
            };
            let (permutation, orientation_delta) = pieces.iter().filter_map(source).unzip();
            Transformation { permutation, orientation_delta }
        };
        let each = |permutation| {
            Entries(orbits.iter().map(|(name, pieces)| (name.clone(), transformation(pieces, permutation))).collect())
        };
        let orbit = |(name, pieces): &(String, Vec<Vec<usize>>)| Orbit {
            orbit_name: name.clone(),
            num_pieces: pieces.len() as u8,
            num_orientations: pieces[0].len() as u8,
        };
        let document = Document {
            name: self.name().into(),
            orbits: orbits.iter().map(orbit).collect(),
            default_pattern: Entries(orbits.iter().map(|(name, pieces)| (name.clone(), pattern(pieces))).collect()),
            moves: Entries(moves.iter().map(|(name, permutation)| (name.clone(), each(permutation))).collect()),
            derived_moves: None,
        };
        let json = serde_json::to_string(&document).expect("plain data");
        // A definition's names may clash in this format. Only our own limits are no reason to withhold it from others.
        let is_within_limits = orbits.len().max(moves.len()) <= limits::MOVE_NAMES;
        if let Some(Err(why)) = is_within_limits.then(|| Self::from_definition(&json)) {
            refuse!("the {} cannot be written as a KPuzzle: {}", self.name(), why.message());
        }
        Ok(json)
    }

    /// The pieces of each orbit, with its name. A piece that does more than spin is given as single stickers.
    fn piece_orbits(&self, moves: &[Permutation]) -> Result<Vec<(String, Vec<Vec<usize>>)>> {
        let mechanism = self.mechanism()?;
        let keeps_order = |piece: &[usize], permutation: &Permutation| {
            let source = &mechanism.pieces[mechanism.piece_of[permutation.source(piece[0])]];
            (0..piece.len())
                .any(|turn| (0..piece.len()).all(|k| permutation.source(piece[k]) == source[(k + turn) % piece.len()]))
        };
        let all_spin =
            mechanism.pieces.iter().all(|piece| moves.iter().all(|permutation| keeps_order(piece, permutation)));
        let mut pieces = if all_spin {
            mechanism.pieces.clone()
        } else {
            (0..self.sticker_count()).map(|sticker| vec![sticker]).collect()
        };
        let orbits = group::orbits(moves, self.sticker_count());
        let key =
            |piece: &Vec<usize>| (std::cmp::Reverse(piece.len()), piece.iter().map(|&sticker| orbits[sticker]).min());
        pieces.sort_by_key(key);
        let mut named: Vec<(String, Vec<Vec<usize>>)> = Vec::new();
        for orbit in pieces.chunk_by(|a, b| key(a) == key(b)) {
            if orbit.len() * orbit[0].len() > u8::MAX.into() {
                refuse!("an orbit of a KPuzzle has at most 255 stickers");
            }
            let kind = ["CENTERS", "EDGES", "CORNERS"][orbit[0].len().min(3) - 1];
            let earlier = named.iter().filter(|(name, _)| name.starts_with(kind)).count();
            named.push((if earlier == 0 { kind.into() } else { format!("{kind}{}", earlier + 1) }, orbit.to_vec()));
        }
        Ok(named)
    }
}
