//! Reduces a 5×5×5 to a 3×3×3 in five phases, after those of Chen Shuang's solver.

use super::attempt::Attempt;
use super::beam::{self, Effort};
use super::coordinate::{Coordinate, EDGES, Listed, PARITY, Pairing, Row, Subset, of_axis, of_face, pairs};
use super::gauge::{Gauge, Plan, TablePlan};
use super::groups::{self, FRONT};
use super::orbit::{Destinations, Orbit, is_odd, small_cube};
use super::rows::{self, row};
use crate::context::Context;
use crate::error::Result;
use std::sync::Arc;
use twistlab_puzzle::Move;

const SIZE: usize = 5;
const DIAGONALS: Orbit = Orbit::Centres(1, 1);
const CROSSES: Orbit = Orbit::Centres(1, 2);
const WINGS: Orbit = Orbit::Wings(1);
const MIDDLES: Orbit = Orbit::Wings(2);
/// The edges between U and D, which are numbered last.
const EQUATOR: u16 = 0xf00;
const OFF_EQUATOR: usize = 8;
/// The rows whose pairing is followed: 0 and 1 are wings, and 2 is the middle edges.
const ROW_PAIRS: [[usize; 2]; 3] = [[2, 0], [2, 1], [0, 1]];
/// Ways through a phase that the next one starts from.
const ENDS: usize = 50;

pub struct Five {
    front_axis: Gauge,
    other_axes: Gauge,
    rows: Gauge,
    equator: Gauge,
    pairs: Gauge,
    /// Numbers the pairings of the last phase.
    eight: Pairing<OFF_EQUATOR, OFF_EQUATOR>,
}

impl Five {
    pub fn get(context: &Context<'_>) -> Result<Arc<Self>> {
        context.shared("big-cube-five", || {
            let (gauge, eight) = (|plan| Gauge::new(plan, context), Pairing::new(Vec::new()));
            let pairs = gauge(pairs_plan(&eight))?;
            Ok(Self {
                front_axis: gauge(front_axis_plan())?,
                other_axes: gauge(other_axes_plan())?,
                rows: gauge(rows_plan())?,
                equator: gauge(equator_plan())?,
                pairs,
                eight,
            })
        })
    }

    /// Cubes with their centres solved and their edges paired, shortest first.
    pub fn reduce(&self, start: &Attempt, width: usize, context: &Context<'_>) -> Result<Vec<Attempt>> {
        let effort = Effort { width, ends: ENDS };
        let mut ends: Vec<Attempt> = start.holds().collect();
        ends.iter_mut().for_each(Attempt::repaint_by_centres);
        ends = beam::search(&self.front_axis, &ends, front_axis_keys, effort, context)?;
        ends = beam::search(&self.other_axes, &ends, other_axes_keys, effort, context)?;
        ends = beam::search(&self.rows, &ends, rows_roots, effort, context)?;
        ends = beam::search(&self.equator, &ends, equator_roots, effort, context)?;
        ends = beam::search(&self.pairs, &ends, |start| pairs_keys(start, &self.eight), effort, context)?;
        Ok(ends)
    }
}

fn destinations(orbit: Orbit, moves: &[Move]) -> Vec<Destinations> {
    orbit.destinations(&small_cube(SIZE), moves)
}

fn listed(orbit: Orbit, solved: u64, moves: &[Move]) -> Box<dyn Coordinate> {
    Box::new(Listed::new(solved, &destinations(orbit, moves), |_| false))
}

/// The keys of the diagonal and the cross centres of a face.
fn face_keys(attempt: &Attempt, face: u8) -> [u64; 2] {
    [DIAGONALS, CROSSES].map(|orbit| of_face(&attempt.pieces(orbit), face))
}

fn face_coordinates(face: u8, moves: &[Move]) -> [Box<dyn Coordinate>; 2] {
    [DIAGONALS, CROSSES].map(|orbit| listed(orbit, of_face(&orbit.solved(), face), moves))
}

fn three_rows(wings: &Destinations, middles: &Destinations) -> [Row; 3] {
    [row(wings, 0), row(wings, 1), row(middles, 0)]
}

fn pairings<const COUNT: usize, const AMONG: usize>(moves: &[Move]) -> [Pairing<COUNT, AMONG>; 3] {
    let (wings, middles) = (destinations(WINGS, moves), destinations(MIDDLES, moves));
    let rows = || wings.iter().zip(&middles).map(|(wings, middles)| three_rows(wings, middles));
    ROW_PAIRS.map(|pair| Pairing::new(rows().map(|rows| pair.map(|which| rows[which])).collect()))
}

/// The centres of F and B go to those two faces.
fn front_axis_plan() -> Plan {
    let (moves, solved) = (groups::blocks(SIZE, groups::any), front_axis_keys(&Attempt::solved(SIZE)));
    let subset =
        |orbit| Box::new(Subset::new(solved[0].count_ones(), &destinations(orbit, &moves))) as Box<dyn Coordinate>;
    let coordinates = [DIAGONALS, CROSSES].map(subset).into();
    let tables = vec![TablePlan::of(&[0]), TablePlan::of(&[1])];
    Plan { name: "five-1", moves, coordinates, solved: vec![solved], is_later: groups::none, tables }
}

fn front_axis_keys(attempt: &Attempt) -> Vec<u64> {
    [DIAGONALS, CROSSES].map(|orbit| of_axis(&attempt.pieces(orbit), FRONT)).into()
}

/// The other centres go to their axes, and the wings become even.
fn other_axes_plan() -> Plan {
    let (moves, solved) = (groups::blocks(SIZE, groups::keeps_front_axis), other_axes_keys(&Attempt::solved(SIZE)));
    let wings = destinations(WINGS, &moves);
    let listed = |orbit| {
        Box::new(Listed::new(solved[0], &destinations(orbit, &moves), |turn| is_odd(&wings[turn])))
            as Box<dyn Coordinate>
    };
    let coordinates = [DIAGONALS, CROSSES].map(listed).into();
    let tables = vec![TablePlan::of(&[0]), TablePlan::of(&[1])];
    Plan { name: "five-2", moves, coordinates, solved: vec![solved], is_later: groups::none, tables }
}

fn other_axes_keys(attempt: &Attempt) -> Vec<u64> {
    let parity = u64::from(attempt.has_odd_wings(1)) * PARITY;
    [DIAGONALS, CROSSES].map(|orbit| of_axis(&attempt.pieces(orbit), 0) | parity).into()
}

/// The wings go into rows, the middle edges turn to match, and F and B need no more quarter turns.
fn rows_plan() -> Plan {
    let moves = groups::blocks(SIZE, groups::keeps_axes);
    let mut coordinates = Vec::from(face_coordinates(FRONT, &moves));
    coordinates.push(listed(MIDDLES, rows::SORTED, &moves));
    coordinates.push(Box::new(Subset::new(EDGES as u32, &destinations(WINGS, &moves))));
    let solved = vec![[face_keys(&Attempt::solved(SIZE), FRONT), [rows::SORTED; 2]].concat()];
    let tables = vec![TablePlan::of(&[0, 1, 2]), TablePlan::of(&[3])];
    Plan { name: "five-3", moves, coordinates, solved, is_later: groups::keeps_rows, tables }
}

fn rows_roots(attempt: &Attempt) -> Vec<u64> {
    let [diagonals, crosses] = face_keys(attempt, FRONT);
    let deals = rows::deals(&attempt.pieces(MIDDLES)).into_iter().zip(rows::deals(&attempt.pieces(WINGS)));
    deals.flat_map(|(middles, wings)| [diagonals, crosses, middles, wings]).collect()
}

/// Any four edges are paired between U and D, and the centres there form upright bars.
fn equator_plan() -> Plan {
    let moves = groups::blocks(SIZE, groups::keeps_rows);
    let mut coordinates: Vec<_> = [1, FRONT].into_iter().flat_map(|face| face_coordinates(face, &moves)).collect();
    coordinates.extend(pairings::<4, EDGES>(&moves).map(|pairing| Box::new(pairing) as Box<dyn Coordinate>));
    let solved = vec![equator_keys(&Attempt::solved(SIZE), [EQUATOR].into_iter())];
    let tables = vec![
        TablePlan::of(&[0, 1, 2, 3]).weighing(16),
        TablePlan::of(&[4]).weighing(2),
        TablePlan::of(&[5]).weighing(2),
        TablePlan::of(&[6]),
    ];
    Plan { name: "five-4", moves, coordinates, solved, is_later: groups::keeps_equator, tables }
}

fn equator_keys(attempt: &Attempt, choices: impl Iterator<Item = u16>) -> Vec<u64> {
    let centres = [face_keys(attempt, 1), face_keys(attempt, FRONT)].concat();
    let rows = three_rows(&attempt.pieces(WINGS), &attempt.pieces(MIDDLES));
    let edges = |chosen: u16| ROW_PAIRS.map(|[own, other]| pairs(&rows[own], &rows[other], chosen));
    choices.flat_map(|chosen| centres.iter().copied().chain(edges(chosen))).collect()
}

fn equator_roots(attempt: &Attempt) -> Vec<u64> {
    equator_keys(attempt, (0..1u16 << EDGES).filter(|chosen| chosen.count_ones() == EQUATOR.count_ones()))
}

/// The other eight edges are paired, and the centres solved.
fn pairs_plan(eight: &impl Coordinate) -> Plan {
    let moves = groups::blocks(SIZE, groups::keeps_equator);
    let solved = pairs_keys(&Attempt::solved(SIZE), eight);
    let mut coordinates = Vec::from(face_coordinates(0, &moves));
    coordinates.push(listed(DIAGONALS, solved[2], &moves));
    for pairing in pairings::<OFF_EQUATOR, OFF_EQUATOR>(&moves) {
        coordinates.push(Box::new(Listed::copy_of(&pairing, moves.len())));
    }
    let tables = [&[0, 1, 2][..], &[3, 0], &[4, 0], &[3, 1], &[4, 1], &[5, 2]].map(TablePlan::of).into();
    Plan { name: "five-5", moves, coordinates, solved: vec![solved], is_later: groups::none, tables }
}

fn pairs_keys(attempt: &Attempt, eight: &impl Coordinate) -> Vec<u64> {
    // The centres round the equator are in bars, so the diagonal ones speak for all.
    let bars = face_keys(attempt, 1)[0] | face_keys(attempt, FRONT)[0];
    let rows = three_rows(&attempt.pieces(WINGS), &attempt.pieces(MIDDLES));
    let chosen = rows[0][..OFF_EQUATOR].iter().map(|edge| 1 << edge).sum();
    let edges = ROW_PAIRS.map(|[own, other]| u64::from(eight.index(pairs(&rows[own], &rows[other], chosen))));
    [&face_keys(attempt, 0)[..], &[bars], &edges].concat()
}
