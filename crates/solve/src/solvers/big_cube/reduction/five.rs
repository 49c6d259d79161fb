//! Reduces a 5×5×5 to a 3×3×3 in five phases, after those of Chen Shuang's solver.
//!
//! The first two phases only move [centres] to their axes. Each of the others has a function for its description, and one
//! that reads the keys of its coordinates from a cube. The *midges* are the middle edges.

use super::centres::{self, CentrePhases};
use super::coordinates::Coordinate;
use super::coordinates::combination::Combination;
use super::coordinates::edge_pairing::EdgePairing;
use super::coordinates::four_edges::FourEdges;
use super::coordinates::mask;
use super::coordinates::move_table::MoveTable;
use super::move_sets::{self, FRONT, RIGHT, UP};
use super::pacing::{Pacing, Part};
use super::phase::Phase;
use super::phase::spec::{PhaseSpec, TableSpec};
use super::search::beam::{self, BYTES_OF_BEAMS, Effort, MIN_SCALE};
use super::wing_orbits::{self, EDGES, EdgePermutation, ODD_PLACES, edges_in_orbit};
use crate::context::Context;
use crate::error::Result;
use crate::solvers::big_cube::model::small_cube;
use crate::solvers::big_cube::orbit::{Destinations, Orbit};
use crate::solvers::big_cube::working_cube::WorkingCube;
use std::sync::{Arc, LazyLock};
use twistlab_puzzle::Move;

const SIZE: usize = 5;
const X_CENTRES: Orbit = Orbit::Centres(1, 1);
const T_CENTRES: Orbit = Orbit::Centres(1, 2);
const CENTRES: [Orbit; 2] = [X_CENTRES, T_CENTRES];
const WINGS: Orbit = Orbit::Wings(1);
const MIDGES: Orbit = Orbit::Wings(2);

/// The edges between U and D. They are numbered after the other eight.
const EQUATOR: [u8; 4] = [8, 9, 10, 11];
const EDGES_OFF_EQUATOR: usize = 8;
/// The pairs of [edge orbits](edge_orbits) whose pairing is followed: the midges with each orbit of wings, and those
/// two with each other.
const ORBIT_PAIRS: [[usize; 2]; 3] = [[2, 0], [2, 1], [0, 1]];

/// What a phase does at a scale of 1, and what that takes.
struct Work {
    width: usize,
    solutions: usize,
    nanoseconds: f64,
    /// See [`Part::gain`].
    gain: f64,
}

/// The last two phases have the most to do.
const WORK: [Work; 5] = [
    Work { width: 3_000, solutions: 500, nanoseconds: 1.2e7, gain: 0.15 },
    Work { width: 3_000, solutions: 100, nanoseconds: 5e6, gain: 0.05 },
    Work { width: 3_000, solutions: 300, nanoseconds: 2e7, gain: 0.17 },
    Work { width: 5_000, solutions: 500, nanoseconds: 9e7, gain: 0.68 },
    Work { width: 5_000, solutions: 20, nanoseconds: 5e7, gain: 0.45 },
];
pub const GAIN: f64 = 1.5;
/// The last phase has none, because a longer reduction seldom has a 3×3×3 stage that makes up for it.
const SLACK: usize = 3;
/// From this scale on it has one move, since that stage then tries enough cubes.
const SCALE_FOR_LAST_SLACK: f64 = 4.0;

/// The memory that holds the large tables beside all the others and the beams.
const MEMORY_FOR_LARGE_TABLES: u64 = 1 << 30;

/// The phases of the 5×5×5, with their tables.
pub struct FivePhases {
    first: Arc<CentrePhases>,
    middle: Arc<[Phase; 2]>,
    last: Phase,
}

/// The last phase can have tables of 200 MB, which save about one move at the same width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tables {
    Small,
    Large,
}

impl Tables {
    /// The biggest that the memory allows.
    pub fn allowed(context: &Context<'_>) -> Self {
        if context.memory >= MEMORY_FOR_LARGE_TABLES { Self::Large } else { Self::Small }
    }

    fn phase_name(self) -> &'static str {
        if self == Self::Large { "five-5-large" } else { "five-5" }
    }
}

impl FivePhases {
    pub fn is_cached(tables: Tables, context: &Context<'_>) -> bool {
        let names = ["five-3", "five-4", tables.phase_name()];
        CentrePhases::is_cached(SIZE, context) && names.iter().all(|name| Phase::is_cached(name, context))
    }

    pub fn get(tables: Tables, context: &Context<'_>) -> Result<Arc<Self>> {
        let middle = || Ok([Phase::new(phase3_spec(), context)?, Phase::new(phase4_spec(), context)?]);
        context.shared_in_time(&format!("big-cube-five-{tables:?}"), || {
            Ok(Self {
                first: CentrePhases::get(SIZE, context)?,
                middle: context.shared_in_time("big-cube-five", middle)?,
                last: Phase::new(phase5_spec(tables), context)?,
            })
        })
    }

    /// Cubes with their centres solved and their edges paired, shortest first. `usual` is the scale without a budget.
    pub fn reduce(
        &self,
        start: &WorkingCube,
        usual: f64,
        pacing: &mut Pacing<'_>,
        context: &Context<'_>,
    ) -> Result<Vec<WorkingCube>> {
        let [first, second, _] = &self.first.phases;
        let phases = [first, second, &self.middle[0], &self.middle[1], &self.last];
        let mut search = |number: usize, starts: &[WorkingCube], keys: fn(&WorkingCube) -> Vec<u64>| {
            let Work { width, solutions, nanoseconds, gain } = WORK[number - 1];
            pacing.run(Part { usual, least: MIN_SCALE, nanoseconds, bytes: BYTES_OF_BEAMS, gain }, |scale| {
                // Near the usual scales, the number of solutions stays as it is.
                let of_solutions = (scale.factor / 2.0).max(1.0).min(2.0 * scale.factor);
                let effort = Effort {
                    width: scale.width(width),
                    solutions: (solutions as f64 * of_solutions) as usize,
                    slack: if number < 5 { SLACK } else { usize::from(scale.factor >= SCALE_FOR_LAST_SLACK) },
                };
                beam::search(phases[number - 1], starts, keys, effort, context)
            })
        };
        let mut cubes = recoloured(start.orientations());
        cubes = search(1, &cubes, centres::phase1_keys)?;
        cubes = search(2, &cubes, centres::phase2_keys)?;
        // All three axes are now equally far, so any may be the one at F.
        cubes = recoloured(cubes.iter().flat_map(WorkingCube::orientations));
        cubes = search(3, &cubes, phase3_roots)?;
        // Either of the other two axes may be the upright one.
        cubes = recoloured(cubes.into_iter().flat_map(|cube| [cube.rotated(FRONT), cube]));
        cubes = search(4, &cubes, phase4_roots)?;
        search(5, &cubes, phase5_keys)
    }
}

/// Phase 3: the wings are separated, the midges are oriented to match, and the centres of F and B become solvable
/// without a quarter turn of those faces.
fn phase3_spec() -> PhaseSpec {
    let moves = move_sets::list(SIZE, move_sets::keeps_axes);
    let mut coordinates = Vec::from(face_coordinates(FRONT, &moves));
    coordinates.push(mask_coordinate(MIDGES, ODD_PLACES, &moves));
    coordinates.push(boxed(Combination::new(EDGES as u32, &destinations(WINGS, &moves))));
    let [x_centres, t_centres] = face_keys(&WorkingCube::solved(SIZE), FRONT);
    let solved = vec![vec![x_centres, t_centres, ODD_PLACES, ODD_PLACES]];
    let tables = vec![TableSpec::of(&[0, 1, 2]), TableSpec::of(&[3])];
    PhaseSpec { name: "five-3", moves, coordinates, solved, next_moves: move_sets::keeps_wing_orbits, tables }
}

/// For each assignment of the wings to orbits: the X-centres and the T-centres of F, the midges, and the wings.
fn phase3_roots(cube: &WorkingCube) -> Vec<u64> {
    let [x_centres, t_centres] = face_keys(cube, FRONT);
    // The two lists flip the same edges in the same order.
    let midges = wing_orbits::assignments(&cube.pieces(MIDGES));
    let wings = wing_orbits::assignments(&cube.pieces(WINGS));
    midges.into_iter().zip(wings).flat_map(|(midges, wings)| [x_centres, t_centres, midges, wings]).collect()
}

/// Phase 4: any four edges are paired in the equator, and the centres of its faces form upright bars.
fn phase4_spec() -> PhaseSpec {
    let moves = move_sets::list(SIZE, move_sets::keeps_wing_orbits);
    let mut coordinates = Vec::from(face_coordinates(RIGHT, &moves));
    coordinates.extend(face_coordinates(FRONT, &moves));
    coordinates.extend(moves_of_orbit_pairs(&moves).map(FourEdges::new).map(boxed));
    let solved = vec![phase4_keys(&WorkingCube::solved(SIZE), &[EQUATOR])];
    let tables = vec![
        TableSpec::of(&[0, 1, 2, 3]).with_weight(12),
        TableSpec::of(&[4]).with_weight(2),
        TableSpec::of(&[5]).with_weight(2),
        TableSpec::of(&[6]).with_weight(2),
    ];
    PhaseSpec { name: "five-4", moves, coordinates, solved, next_moves: move_sets::keeps_equator, tables }
}

/// For each choice of four edges: the X-centres and the T-centres of R, those of F, and the edges in each pair of
/// orbits.
fn phase4_keys(cube: &WorkingCube, choices: &[[u8; 4]]) -> Vec<u64> {
    let centres = [face_keys(cube, RIGHT), face_keys(cube, FRONT)].concat();
    let places = edge_orbits(&cube.pieces(WINGS), &cube.pieces(MIDGES)).each_ref().map(wing_orbits::inverse);
    let mut keys = Vec::with_capacity(choices.len() * (centres.len() + ORBIT_PAIRS.len()));
    for &chosen in choices {
        keys.extend(&centres);
        keys.extend(ORBIT_PAIRS.map(|[first, second]| FourEdges::key(&places[first], &places[second], chosen)));
    }
    keys
}

fn phase4_roots(cube: &WorkingCube) -> Vec<u64> {
    static ALL_CHOICES: LazyLock<Vec<[u8; 4]>> = LazyLock::new(|| FourEdges::combinations().collect());
    phase4_keys(cube, &ALL_CHOICES)
}

/// Phase 5: the other eight edges are paired, and the centres are solved.
fn phase5_spec(size: Tables) -> PhaseSpec {
    let moves = move_sets::list(SIZE, move_sets::keeps_equator);
    let solved = phase5_keys(&WorkingCube::solved(SIZE));
    let mut coordinates = Vec::from(face_coordinates(UP, &moves));
    coordinates.push(mask_coordinate(X_CENTRES, solved[2], &moves));
    for pairing in moves_of_orbit_pairs(&moves).map(EdgePairing::<EDGES_OFF_EQUATOR>::new) {
        coordinates.push(boxed(MoveTable::of_coordinate(&pairing, moves.len())));
    }
    // The first table has all the centres. Each of the others has one pairing and some centres.
    let with_midges: Vec<TableSpec> = match size {
        Tables::Small => [&[3, 0], &[4, 0], &[3, 1], &[4, 1]].map(|pairing| TableSpec::of(pairing)).into(),
        Tables::Large => [&[3, 0, 1], &[4, 0, 1]].map(|pairing| TableSpec::of(pairing).with_depth(11)).into(),
    };
    let tables = [TableSpec::of(&[0, 1, 2])].into_iter().chain(with_midges).chain([TableSpec::of(&[5, 2])]).collect();
    let name = size.phase_name();
    PhaseSpec { name, moves, coordinates, solved: vec![solved], next_moves: move_sets::face_turns, tables }
}

/// The X-centres and the T-centres of U, the bars of R and F, and the pairing of each pair of orbits.
fn phase5_keys(cube: &WorkingCube) -> Vec<u64> {
    let [up_x_centres, up_t_centres] = face_keys(cube, UP);
    // The centres round the equator are in bars, so the X-centres say where all of them are.
    let x_centres = cube.pieces(X_CENTRES);
    let bars = mask::of_face(&x_centres, RIGHT) | mask::of_face(&x_centres, FRONT);
    let orbits = edge_orbits(&cube.pieces(WINGS), &cube.pieces(MIDGES));
    let pairing = |[first, second]: [usize; 2]| EdgePairing::<EDGES_OFF_EQUATOR>::key(&orbits[first], &orbits[second]);
    [[up_x_centres, up_t_centres, bars], ORBIT_PAIRS.map(pairing)].concat()
}

/// After a rotation, the colours are renumbered to suit the fixed centres.
fn recoloured(cubes: impl IntoIterator<Item = WorkingCube>) -> Vec<WorkingCube> {
    let mut cubes = Vec::from_iter(cubes);
    cubes.iter_mut().for_each(WorkingCube::recolour_by_centres);
    cubes
}

fn destinations(orbit: Orbit, moves: &[Move]) -> Vec<Destinations> {
    orbit.destinations(&small_cube(SIZE), moves)
}

fn boxed(coordinate: impl Coordinate + 'static) -> Box<dyn Coordinate> {
    Box::new(coordinate)
}

/// The coordinate of the pieces of an orbit that belong at the places of the mask `solved`.
fn mask_coordinate(orbit: Orbit, solved: u64, moves: &[Move]) -> Box<dyn Coordinate> {
    boxed(MoveTable::of_mask(solved, &destinations(orbit, moves)))
}

/// The coordinates of the X-centres and of the T-centres of a face.
fn face_coordinates(face: u8, moves: &[Move]) -> [Box<dyn Coordinate>; 2] {
    CENTRES.map(|orbit| mask_coordinate(orbit, mask::of_face(&orbit.solved(), face), moves))
}

/// The keys of those two coordinates.
fn face_keys(cube: &WorkingCube, face: u8) -> [u64; 2] {
    CENTRES.map(|orbit| mask::of_face(&cube.pieces(orbit), face))
}

/// The three orbits of edge pieces once the wings are separated: the two of wings, and the midges.
fn edge_orbits(wings: &Destinations, midges: &Destinations) -> [EdgePermutation; 3] {
    [edges_in_orbit(wings, 0), edges_in_orbit(wings, 1), edges_in_orbit(midges, 0)]
}

/// For each of [`ORBIT_PAIRS`], where each move takes the pieces of its two orbits.
fn moves_of_orbit_pairs(moves: &[Move]) -> [Vec<[EdgePermutation; 2]>; 3] {
    let wings = destinations(WINGS, moves);
    let midges = destinations(MIDGES, moves);
    let by_move: Vec<_> = wings.iter().zip(&midges).map(|(wings, midges)| edge_orbits(wings, midges)).collect();
    ORBIT_PAIRS.map(|[first, second]| by_move.iter().map(|orbits| [orbits[first], orbits[second]]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_of_each_phase_follow_its_moves() {
        phase3_spec().assert_keys_follow_moves(SIZE, |cube| phase3_roots(cube)[..4].into());
        phase4_spec().assert_keys_follow_moves(SIZE, |cube| phase4_keys(cube, &[EQUATOR]));
        for size in [Tables::Small, Tables::Large] {
            phase5_spec(size).assert_keys_follow_moves(SIZE, phase5_keys);
        }
    }
}
