use super::pattern::stickers;
use super::{Document, Entries, Orbit, Transformation, parse};
use crate::colour::ANY;
use crate::error::{Error, Result, quoted, refuse};
use crate::mechanism::Mechanism;
use crate::moves::{Axis, Family, Rotation};
use crate::permutation::Permutation;
use crate::puzzle::{Face, Parts};
use crate::{Algorithm, Move, Notation, Puzzle, limits};
use std::sync::{Arc, OnceLock};

pub fn read_puzzle(text: &str) -> Result<Puzzle> {
    let document: Document = parse(text)?;
    let at_key = |key: &str, message: String| {
        let start = text.rfind(&format!("\"{key}\"")).unwrap_or(0);
        Error::new(message).at(text, start..start)
    };
    let is_word = |name: &str| {
        !name.is_empty() && name.len() <= 64 && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    if !(1..=limits::MOVE_NAMES).contains(&document.orbits.len()) || document.moves.0.is_empty() {
        refuse!("a KPuzzle needs 1 to {} orbits, and a move", limits::MOVE_NAMES);
    }
    let mut pieces = Vec::new();
    for Orbit { orbit_name: name, num_pieces, num_orientations } in &document.orbits {
        let (count, turns) = (usize::from(*num_pieces), usize::from(*num_orientations));
        if !is_word(name) || !(1..=usize::from(ANY)).contains(&(count * turns)) {
            let message = "an orbit is named in letters and digits, and its pieces times its orientations are 1 to 255";
            return Err(at_key(name, format!("{}: {message}", quoted(name))));
        }
        if document.orbits.iter().filter(|orbit| orbit.orbit_name == *name).count() > 1 {
            return Err(at_key(name, format!("the orbit {name} is named twice")));
        }
        for _ in 0..count {
            let start = pieces.last().and_then(|piece: &Vec<usize>| piece.last()).map_or(0, |last| last + 1);
            pieces.push((start..start + turns).collect());
        }
    }
    let counts = document
        .orbits
        .iter()
        .map(|orbit| (orbit.orbit_name.clone(), usize::from(orbit.num_pieces * orbit.num_orientations)));
    let faces = Face::in_a_row(counts);
    let mut moves = Vec::new();
    for (name, orbits) in &document.moves.0 {
        let permutation = permutation(&document.orbits, &faces, orbits)
            .map_err(|why| at_key(name, format!("move {}: {why}", quoted(name))))?;
        // Rotations are read, but a solver must not count them as moves.
        let is_rotation = ["x", "y", "z"].contains(&name.as_str()) || name.len() > 1 && name.ends_with('v');
        moves.push((name.clone(), permutation, !is_rotation));
    }
    let solved = stickers(&faces, &pieces, &document.default_pattern)?;
    if solved.contains(&ANY) {
        refuse!("a piece of the default pattern is null");
    }
    let name: String = document.name.chars().filter(|c| c.is_alphanumeric() || " -_:.".contains(*c)).take(64).collect();
    let build = |moves: &[(String, Permutation, bool)]| {
        let (mut axes, mut families, mut layers) = (Vec::new(), Vec::new(), Vec::new());
        for (name, permutation, is_move) in moves.iter().filter(|(_, permutation, _)| !permutation.is_identity()) {
            let order = usize::try_from(permutation.order()).ok().filter(|&order| order <= limits::TURN_ORDER);
            let is_readable = name.contains(char::is_alphabetic)
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "_+-".contains(c));
            let Some(order) = order.filter(|_| is_readable && axes.len() < limits::MOVE_NAMES) else {
                let (most, order) = (limits::MOVE_NAMES, limits::TURN_ORDER);
                return Err(at_key(
                    name,
                    format!("{}: there are at most {most} moves, each a word of order up to {order}", quoted(name)),
                ));
            };
            let turn = Move::new(axes.len(), 0, 0, 1);
            families.push(Family {
                name: name.clone(),
                turn,
                from_far_end: false,
                is_outer: false,
                is_move: *is_move,
                deepest: 0,
            });
            axes.push(Axis { layers: 2, order, unit: 1 });
            layers.push(vec![
                permutation.0.iter().copied().zip(0..).filter(|(from, to)| from != to).collect(),
                Vec::new(),
            ]);
        }
        let identity = Rotation {
            moves: Vec::new(),
            faces: (0..faces.len()).collect(),
            axes: (0..axes.len()).map(|axis| (axis, false)).collect(),
        };
        Ok(Puzzle(Arc::new(Parts {
            name: if name.is_empty() { "kpuzzle".into() } else { name.clone() },
            source: text.into(),
            definition: None,
            cube_size: None,
            faces: faces.clone(),
            axes,
            families,
            rotations: vec![identity],
            solved: solved.clone(),
            geometry: OnceLock::new(),
            mechanism: Mechanism::new(pieces.clone(), layers).into(),
            group: OnceLock::new(),
            is_built_in: OnceLock::new(),
        })))
    };
    // A derived move may use others that come after it.
    let mut waiting = document.derived_moves.map_or(Vec::new(), |entries| entries.0);
    loop {
        let puzzle = build(&moves)?;
        let read = |(_, algorithm): &(String, String)| Algorithm::parse(&puzzle, algorithm, None);
        let (ready, rest): (Vec<_>, Vec<_>) = waiting.into_iter().partition(|derived| read(derived).is_ok());
        if ready.is_empty() {
            let Some(stuck) = rest.first() else {
                let Some((name, text)) = misread_power(&puzzle) else { return Ok(puzzle) };
                return Err(at_key(name, format!("{text} is a power of {name}, but would be read as another move")));
            };
            let why = read(stuck).err().map_or(String::new(), |error| error.message().into());
            return Err(at_key(&stuck.0, format!("derived move {}: {why}", quoted(&stuck.0))));
        }
        for derived in ready {
            if moves.iter().any(|(name, ..)| *name == derived.0) {
                return Err(at_key(&derived.0, format!("the move {} is named twice", quoted(&derived.0))));
            }
            moves.push((derived.0.clone(), read(&derived)?.permutation(), false));
        }
        waiting = rest;
    }
}

/// A move with a power whose text means something else, as where `R2` is declared and is not `R` twice.
fn misread_power(puzzle: &Puzzle) -> Option<(&str, String)> {
    puzzle.families().iter().find_map(|family| {
        let mut powers = (1..puzzle.axis(family.turn).order as u8).map(|steps| Move { steps, ..family.turn });
        powers.find_map(|turn| {
            let text = Notation::Standard.write(puzzle, &[turn]);
            let is_same =
                |read: Algorithm| read.moves().eq([turn]) || read.permutation() == puzzle.permutation(&[turn]);
            (!Algorithm::parse(puzzle, &text, None).is_ok_and(is_same)).then_some((family.name.as_str(), text))
        })
    })
}

fn permutation(
    orbits: &[Orbit],
    faces: &[Face],
    given: &Entries<Transformation>,
) -> std::result::Result<Permutation, String> {
    let mut result = Permutation::identity(faces[faces.len() - 1].stickers.end);
    for (name, Transformation { permutation, orientation_delta }) in &given.0 {
        let index = faces.iter().position(|face| face.name == *name).ok_or(format!("{} is no orbit", quoted(name)))?;
        let Orbit { num_pieces: count, num_orientations: turns, .. } = orbits[index];
        if [permutation.len(), orientation_delta.len()] != [usize::from(count); 2]
            || !(0..count).all(|piece| permutation.contains(&piece))
        {
            return Err(format!("{name} needs each of its {count} pieces once, and an orientation for each"));
        }
        let (start, turns) = (faces[index].stickers.start, usize::from(turns));
        for (offset, source) in result.0[faces[index].stickers.clone()].iter_mut().enumerate() {
            let (from, delta) = (permutation[offset / turns], orientation_delta[offset / turns]);
            *source = (start + usize::from(from) * turns + (offset + usize::from(delta)) % turns) as u32;
        }
    }
    Ok(result)
}
