//! What a skeleton leaves wrong in one orbit, and the 3-cycles that bring it nearer to solved.
//!
//! A piece is named by its cell at the start. It has a colour, and the skeleton takes it to a cell that wants one.
//! Pieces of one colour can stand in for each other, so there are many *assignments* of pieces to cells. Each is a
//! permutation, which takes half as many 3-cycles as it has pieces beyond its cycles of odd length.

use super::board::{Colour, twins};
use super::cycles::lowest_first;
use twistlab_puzzle::internal::Rng;

/// For each piece, the piece that now ends in the cell where it should.
pub type Assignment = Vec<u16>;

/// Each of three pieces is to end where the next one does now.
pub type Exchange = [u16; 3];

/// How many random assignments are drawn, where pieces look alike.
const DRAWS: usize = 12;

pub struct Residue {
    /// For each piece, the colour that is wanted where it ends.
    pub wanted: Vec<Colour>,
    /// How many 3-cycles solve it, by the best assignments that were found.
    pub cycles_left: usize,
    assignments: Vec<Assignment>,
    /// Exchanges that leave one cycle fewer, each with the number of its assignment.
    pub useful: Vec<(Exchange, usize)>,
}

impl Residue {
    /// `known` is an assignment to draw from too. At most `most` exchanges are listed.
    pub fn new(colours: &[Colour], wanted: Vec<Colour>, known: Option<Assignment>, most: usize, rng: &mut Rng) -> Self {
        let mut assignments = Vec::from_iter(known);
        let draws = if twins(colours).is_some() { DRAWS } else { 1 - assignments.len() };
        if colours != wanted {
            assignments.extend((0..draws).map(|_| draw_assignment(colours, &wanted, rng)));
        } else {
            assignments.clear();
        }
        let cycles_left = assignments.iter().map(|assignment| cycles_needed(assignment)).min().unwrap_or(0);
        assignments.retain(|assignment| cycles_needed(assignment) == cycles_left);
        assignments.sort_unstable();
        assignments.dedup();

        let mut useful = Vec::new();
        for (number, assignment) in assignments.iter().enumerate() {
            let exchanges = useful_exchanges(assignment, most.div_ceil(assignments.len()), rng);
            useful.extend(exchanges.into_iter().map(|exchange| (lowest_first(exchange), number)));
        }
        useful.sort_unstable();
        useful.dedup_by_key(|(exchange, _)| *exchange);
        Self { wanted, cycles_left, assignments, useful }
    }

    /// The residue after the useful exchange with this number.
    pub fn after(&self, number: usize, colours: &[Colour], most: usize, rng: &mut Rng) -> Self {
        let (exchange, assignment) = self.useful[number];
        let [a, b, c] = exchange.map(usize::from);
        let mut wanted = self.wanted.clone();
        [wanted[a], wanted[b], wanted[c]] = [wanted[b], wanted[c], wanted[a]];
        let new_owner = |&piece: &u16| match exchange.iter().position(|&own| own == piece) {
            Some(index) => exchange[(index + 2) % 3],
            None => piece,
        };
        let known = self.assignments[assignment].iter().map(new_owner).collect();
        Self::new(colours, wanted, Some(known), most, rng)
    }
}

/// The cycles of an assignment that are longer than one.
pub fn cycles_of(assignment: &[u16]) -> Vec<Vec<u16>> {
    let mut is_seen = vec![false; assignment.len()];
    let mut cycles = Vec::new();
    for start in (0..assignment.len()).filter(|&piece| usize::from(assignment[piece]) != piece) {
        let mut cycle = Vec::new();
        let mut piece = start;
        while !std::mem::replace(&mut is_seen[piece], true) {
            cycle.push(piece as u16);
            piece = assignment[piece].into();
        }
        if !cycle.is_empty() {
            cycles.push(cycle);
        }
    }
    cycles
}

fn cycles_needed(assignment: &[u16]) -> usize {
    cycles_of(assignment).iter().map(|cycle| cycle.len() / 2).sum()
}

/// A random assignment with short cycles, above all with cycles of three. It is even if any two pieces look alike.
pub fn draw_assignment(colours: &[Colour], wanted: &[Colour], rng: &mut Rng) -> Assignment {
    let mut wrong: Vec<usize> = (0..colours.len()).filter(|&piece| colours[piece] != wanted[piece]).collect();
    rng.shuffle(&mut wrong);
    let mut drawing = Drawing::new(colours, wanted, &wrong);
    for &piece in &wrong {
        drawing.close_triangle(piece);
    }
    for &piece in &wrong {
        drawing.close_any_cycle(piece);
    }
    let mut assignment = drawing.assignment;

    // A right piece can join a cycle through its colour, which makes an even cycle odd at no cost.
    let mut even_cycles = 0;
    for mut cycle in cycles_of(&assignment).into_iter().filter(|cycle| cycle.len().is_multiple_of(2)) {
        rng.shuffle(&mut cycle);
        let offset = rng.below(colours.len());
        let twin_of = |&piece: &u16| {
            let is_spare = |&other: &usize| {
                usize::from(assignment[other]) == other && colours[other] == colours[usize::from(piece)]
            };
            Some((usize::from(piece), (offset..colours.len()).chain(0..offset).find(is_spare)?))
        };
        match cycle.iter().find_map(twin_of) {
            Some((piece, twin)) => assignment.swap(piece, twin),
            None => even_cycles += 1,
        }
    }
    if even_cycles % 2 == 1
        && let Some((piece, twin)) = twins(colours)
    {
        assignment.swap(piece, twin);
    }
    assignment
}

/// An assignment that is being drawn. A wrong piece is open while it is assigned to itself.
struct Drawing<'a> {
    colours: &'a [Colour],
    wanted: &'a [Colour],
    assignment: Assignment,
    /// The wrong pieces, by the colour that is wanted where they end.
    by_wanted: Vec<usize>,
    /// Where each colour starts in that list.
    starts: Vec<usize>,
}

impl<'a> Drawing<'a> {
    fn new(colours: &'a [Colour], wanted: &'a [Colour], wrong: &[usize]) -> Self {
        let mut by_wanted = wrong.to_vec();
        by_wanted.sort_by_key(|&piece| wanted[piece]);
        let mut starts = vec![0; colours.len() + 1];
        wrong.iter().for_each(|&piece| starts[usize::from(wanted[piece]) + 1] += 1);
        (1..starts.len()).for_each(|colour| starts[colour] += starts[colour - 1]);
        Self { colours, wanted, assignment: (0..colours.len() as u16).collect(), by_wanted, starts }
    }

    fn is_open(&self, piece: usize) -> bool {
        usize::from(self.assignment[piece]) == piece
    }

    /// The open pieces that end where this piece could.
    fn successors(&self, piece: usize) -> impl Iterator<Item = usize> {
        let colour = usize::from(self.colours[piece]);
        self.by_wanted[self.starts[colour]..self.starts[colour + 1]].iter().copied().filter(|&next| self.is_open(next))
    }

    fn close(&mut self, cycle: &[usize]) {
        for (index, &piece) in cycle.iter().enumerate() {
            self.assignment[piece] = cycle[(index + 1) % cycle.len()] as u16;
        }
    }

    fn close_triangle(&mut self, first: usize) {
        if !self.is_open(first) {
            return;
        }
        let through = |second: usize| {
            let third = self.successors(second).find(|&third| self.colours[third] == self.wanted[first])?;
            Some([first, second, third])
        };
        let triangle = self.successors(first).find_map(through);
        if let Some(triangle) = triangle {
            self.close(&triangle);
        }
    }

    /// Closes a shortest cycle through an open piece, by breadth-first search over the colours.
    fn close_any_cycle(&mut self, first: usize) {
        if !self.is_open(first) {
            return;
        }
        let mut is_seen = vec![false; self.colours.len()];
        is_seen[usize::from(self.colours[first])] = true;
        // Pieces, each with the index of the one before it.
        let mut reached = vec![(first, 0)];
        let mut index = 0;
        while self.colours[reached[index].0] != self.wanted[first] {
            for next in self.successors(reached[index].0) {
                if !std::mem::replace(&mut is_seen[usize::from(self.colours[next])], true) {
                    reached.push((next, index));
                }
            }
            index += 1;
        }
        let backwards = std::iter::successors(Some(index), |&index| (index > 0).then(|| reached[index].1));
        let mut cycle: Vec<usize> = backwards.map(|index| reached[index].0).collect();
        cycle.reverse();
        self.close(&cycle);
    }
}

/// The exchanges that give an assignment two more cycles of odd length; about `most` of them if there are more.
fn useful_exchanges(assignment: &[u16], most: usize, rng: &mut Rng) -> Vec<Exchange> {
    let cycles = cycles_of(assignment);
    let mut useful = Vec::new();
    for cycle in &cycles {
        // Three cuts make three cycles of one. At most one of those may be even, and then only if it was.
        let length = cycle.len();
        let keeps =
            |[a, b, c]: [usize; 3]| [b - a, c - b, length - c + a].iter().filter(|&&part| part % 2 == 0).count() < 2;
        if length.pow(3) / 24 <= most {
            for a in 0..length {
                for b in a + 1..length {
                    useful
                        .extend((b + 1..length).filter(|&c| keeps([a, b, c])).map(|c| [cycle[a], cycle[b], cycle[c]]));
                }
            }
        } else {
            useful.push([cycle[0], cycle[1], cycle[2]]);
            for _ in 0..4 * most {
                let mut cuts = [0; 3].map(|_| rng.below(length));
                cuts.sort_unstable();
                if cuts[0] < cuts[1] && cuts[1] < cuts[2] && keeps(cuts) {
                    useful.push(cuts.map(|cut| cycle[cut]));
                }
            }
        }
    }

    // An odd part of one even cycle can be cut off, while the rest joins another even cycle.
    let even: Vec<&Vec<u16>> = cycles.iter().filter(|cycle| cycle.len().is_multiple_of(2)).collect();
    let even_pieces: usize = even.iter().map(|cycle| cycle.len()).sum();
    for (number, cycle) in even.iter().enumerate() {
        let others = even.iter().enumerate().filter(|&(other, _)| other != number).flat_map(|(_, other)| other.iter());
        let others: Vec<u16> = others.copied().collect();
        let length = cycle.len();
        let count = length * (length / 2) * others.len();
        let wanted = count.min((most * length).div_ceil(even_pieces));
        for index in 0..wanted {
            let choice = if wanted == count { index } else { rng.below(count) };
            let (first, rest) = (choice % length, choice / length);
            let second = (first + 1 + 2 * (rest % (length / 2))) % length;
            useful.push([cycle[first], cycle[second], others[rest / (length / 2)]]);
        }
    }
    if useful.len() > most {
        rng.shuffle(&mut useful);
        useful.truncate(most);
    }
    useful
}
