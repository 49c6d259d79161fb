//! A short cut for the commonest text: a cube's face turns with spaces between them. It reads that several times as
//! fast as the whole grammar, and leaves all else to it.

use crate::cube::FACE_LETTERS;
use crate::{Move, Puzzle};

pub fn read(puzzle: &Puzzle, text: &str) -> Option<Vec<Move>> {
    // In a long text the grammar knows its words, and is as fast.
    let last = puzzle.cube_size().filter(|_| text.len() < 8 * super::parse::LONG_TEXT)? - 1;
    let mut moves = Vec::with_capacity(text.len() / 2 + 1);
    for word in text.as_bytes().trim_ascii_end().split(|&byte| byte == b' ') {
        let (letter, steps) = match *word {
            [letter] => (letter, 1),
            [letter, b'2'] => (letter, 2),
            [letter, b'\''] => (letter, 3),
            _ => return None,
        };
        // The axes point at the first three faces, and away from the others.
        moves.push(match FACE_LETTERS.iter().position(|&face| face == letter)? {
            axis @ 0..3 => Move::new(axis, 0, 0, steps),
            face => Move::new(face - 3, last, last, 4 - steps),
        });
    }
    Some(moves)
}

#[cfg(test)]
mod tests {
    use crate::{Algorithm, Puzzle};

    #[test]
    fn it_reads_what_the_grammar_reads() {
        let text = "U U2 U' R R2 R' F F2 F' D D2 D' L L2 L' B B2 B'";
        for name in ["1x1x1", "2x2x2", "3x3x3", "mirror", "7x7x7"] {
            let puzzle = Puzzle::named(name).unwrap();
            let moves = |text: &str| Algorithm::parse(&puzzle, text, None).unwrap().expanded().unwrap();
            let bracketed = format!("({text})");
            assert!(super::read(&puzzle, text).is_some() && super::read(&puzzle, &bracketed).is_none());
            assert_eq!(moves(text), moves(&bracketed), "{name}");
        }
    }
}
