//! Reduces a 4×4×4 to a 3×3×3 in the three phases of Chen Shuang's solver, which follow Charles Tsai's steps.
//!
//! Each phase has a function for its description, and one that reads the keys of its coordinates from a cube.

use super::coordinates::Coordinate;
use super::coordinates::combination::Combination;
use super::coordinates::edge_pairing::EdgePairing;
use super::coordinates::four_edges::FourEdges;
use super::coordinates::mask;
use super::coordinates::move_table::{MoveTable, key_with_parity};
use super::move_sets::{self, FRONT, MoveSet, RIGHT, UP};
use super::pacing::Scale;
use super::phase::Phase;
use super::phase::spec::{PhaseSpec, TableSpec};
use super::search::beam::{self, Effort};
use super::search::ida_star::IdaStar;
use super::wing_orbits::{self, EDGES, edges_in_orbit};
use crate::context::Context;
use crate::error::Result;
use crate::solvers::big_cube::model::small_cube;
use crate::solvers::big_cube::orbit::{Destinations, Orbit, is_odd};
use crate::solvers::big_cube::working_cube::WorkingCube;
use std::sync::Arc;
use twistlab_puzzle::Move;
use twistlab_puzzle::internal::cube::places;

const SIZE: usize = 4;
const CENTRES: Orbit = Orbit::Centres(1, 1);
const WINGS: Orbit = Orbit::Wings(1);

const PHASE_1_WIDTH: usize = 1_500;
const PHASE_1_SOLUTIONS: usize = 1_200;
const PHASE_1_SLACK: usize = 2;
const PHASE_2_SOLUTIONS: usize = 120;
const PHASE_3_WIDTH: usize = 5_000;
const PHASE_3_SOLUTIONS: usize = 30;
/// Phase 3 has no slack, because a longer reduction seldom has a 3×3×3 stage that makes up for it.
/// From this scale on it does, since that stage then tries enough cubes.
const SCALE_FOR_SLACK: f64 = 4.0;

/// The depth of the table for all twelve edges. About a tenth of all pairings are this near to solved. Among many
/// starts some always are, and the rest of the table would take long to fill.
const ALL_EDGES_DEPTH: u8 = 9;
/// The memory that holds that table beside those of the 3×3×3.
const MEMORY_FOR_ALL_EDGES: u64 = 224 << 20;
const EDGES_BY_FOUR: [[u8; 4]; 3] = [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]];

/// The pruning tables that phase 3 has for the edges.
#[derive(Clone, Copy)]
enum EdgeTables {
    /// One table of 120 MB.
    AllTwelve,
    /// Three tables of 3 MB, which give longer answers.
    FourAtATime,
}

impl EdgeTables {
    fn within(memory: u64) -> Self {
        if memory >= MEMORY_FOR_ALL_EDGES { Self::AllTwelve } else { Self::FourAtATime }
    }

    fn phase_name(self) -> &'static str {
        match self {
            Self::AllTwelve => "four-3",
            Self::FourAtATime => "four-3-small",
        }
    }
}

/// The phases of the 4×4×4, with their tables.
pub struct FourPhases {
    phase1: Phase,
    phase2: IdaStar,
    phase3: Phase,
    edge_tables: EdgeTables,
}

impl FourPhases {
    pub fn is_cached(context: &Context<'_>) -> bool {
        let names = ["four-1", "four-2", EdgeTables::within(context.memory).phase_name()];
        names.iter().all(|name| Phase::is_cached(name, context))
    }

    pub fn get(context: &Context<'_>) -> Result<Arc<Self>> {
        context.shared_in_time("big-cube-four", || {
            let edge_tables = EdgeTables::within(context.memory);
            Ok(Self {
                phase1: Phase::new(phase1_spec(), context)?,
                phase2: IdaStar::new(Phase::new(phase2_spec(), context)?, SIZE),
                phase3: Phase::new(phase3_spec(edge_tables), context)?,
                edge_tables,
            })
        })
    }

    /// Cubes with their centres solved and their edges paired, free of both parities, shortest first.
    pub fn reduce(&self, start: &WorkingCube, scale: Scale, context: &Context<'_>) -> Result<Vec<WorkingCube>> {
        // Phase 1 may gather any pair of opposite colours, on any axis.
        let cubes: Vec<_> = start.orientations().into_iter().flat_map(WorkingCube::colourings).collect();
        let effort =
            |width, solutions, slack| Effort { width: scale.width(width), solutions: scale.count(solutions), slack };
        let first_effort = effort(PHASE_1_WIDTH, PHASE_1_SOLUTIONS, PHASE_1_SLACK);
        let cubes = beam::search(&self.phase1, &cubes, phase1_keys, first_effort, context)?;
        let cubes = self.phase2.search(&cubes, phase2_keys, scale.count(PHASE_2_SOLUTIONS), context)?;
        let cubes: Vec<_> = cubes.into_iter().map(upright).collect();
        let keys = |cube: &WorkingCube| phase3_keys(cube, self.edge_tables);
        let effort = effort(PHASE_3_WIDTH, PHASE_3_SOLUTIONS, usize::from(scale.factor >= SCALE_FOR_SLACK));
        let mut cubes = beam::search(&self.phase3, &cubes, keys, effort, context)?;
        cubes.iter_mut().for_each(WorkingCube::recolour_by_centres);
        Ok(cubes)
    }
}

/// Phase 1: the centres of F and B go to those two faces.
fn phase1_spec() -> PhaseSpec {
    let moves = moves_of(move_sets::all);
    PhaseSpec {
        name: "four-1",
        coordinates: vec![Box::new(Combination::new(8, &destinations(CENTRES, &moves)))],
        moves,
        solved: vec![phase1_keys(&WorkingCube::solved(SIZE))],
        next_moves: move_sets::keeps_front_axis,
        tables: vec![TableSpec::of(&[0])],
    }
}

fn phase1_keys(cube: &WorkingCube) -> Vec<u64> {
    vec![mask::of_axis(&cube.pieces(CENTRES), FRONT)]
}

/// Phase 2: the other centres go to an axis each, those of F and B become solvable without a quarter turn of those
/// faces, and the wings go into an even permutation. The search itself sees to separating the wings.
fn phase2_spec() -> PhaseSpec {
    let moves = moves_of(move_sets::keeps_front_axis);
    let centres = destinations(CENTRES, &moves);
    let wings = destinations(WINGS, &moves);
    let solved: Vec<Vec<u64>> = solved_orientations(&[FRONT]).iter().map(|cube| phase2_keys(cube).into()).collect();
    let coordinates: Vec<Box<dyn Coordinate>> = vec![
        Box::new(MoveTable::of_mask_and_parity(solved[0][0], &centres, |turn| is_odd(&wings[turn]))),
        Box::new(MoveTable::of_mask(solved[0][1], &centres)),
    ];
    let tables = vec![TableSpec::of(&[0, 1])];
    PhaseSpec { name: "four-2", moves, coordinates, solved, next_moves: move_sets::keeps_wing_orbits, tables }
}

/// The centres of U and D with the wings' parity, and the centres of F.
fn phase2_keys(cube: &WorkingCube) -> [u64; 2] {
    let centres = cube.pieces(CENTRES);
    [key_with_parity(mask::of_axis(&centres, UP), cube.has_wing_parity(1)), mask::of_face(&centres, FRONT)]
}

/// Phase 2 may leave the centres of U and D on R and L. A rotation then brings them back.
fn upright(cube: WorkingCube) -> WorkingCube {
    let colour_on_top = cube.pieces(CENTRES)[0];
    if colour_on_top % 3 == UP { cube } else { cube.rotated(FRONT) }
}

/// Phase 3: the centres are solved and the edges paired, in a permutation with the same parity as the corners'.
fn phase3_spec(edge_tables: EdgeTables) -> PhaseSpec {
    let moves = moves_of(move_sets::keeps_wing_orbits);
    let centres = destinations(CENTRES, &moves);
    let wings = destinations(WINGS, &moves);
    let edge_moves: Vec<_> = wings.iter().map(|to| [edges_in_orbit(to, 0), edges_in_orbit(to, 1)]).collect();
    let solved: Vec<_> = solved_orientations(&[UP, RIGHT]).iter().map(|cube| phase3_keys(cube, edge_tables)).collect();

    let changes_parity = |turn: usize| {
        let is_odd_on_corners = !move_sets::is_half_turn(moves[turn]);
        is_odd(&edge_moves[turn][0]) != is_odd_on_corners
    };
    let mut coordinates: Vec<Box<dyn Coordinate>> = vec![
        Box::new(MoveTable::of_mask(solved[0][0], &centres)),
        Box::new(MoveTable::of_mask(solved[0][1], &centres)),
        Box::new(MoveTable::of_mask_and_parity(solved[0][2], &centres, changes_parity)),
    ];
    let mut tables = vec![TableSpec::of(&[0, 1, 2])];
    match edge_tables {
        EdgeTables::AllTwelve => {
            coordinates.push(Box::new(EdgePairing::<EDGES>::new(edge_moves)));
            tables.push(TableSpec::of(&[3]).with_depth(ALL_EDGES_DEPTH));
        }
        EdgeTables::FourAtATime => {
            for _ in EDGES_BY_FOUR {
                coordinates.push(Box::new(FourEdges::new(edge_moves.clone())));
            }
            tables.extend([TableSpec::of(&[3]), TableSpec::of(&[4]), TableSpec::of(&[5])]);
        }
    }
    PhaseSpec { name: edge_tables.phase_name(), moves, coordinates, solved, next_moves: move_sets::face_turns, tables }
}

/// The centres of U, those of R, those of F with the permutation parity, and then the edges.
fn phase3_keys(cube: &WorkingCube, edge_tables: EdgeTables) -> Vec<u64> {
    let centres = cube.pieces(CENTRES);
    let wings = cube.pieces(WINGS);
    let orbits = [edges_in_orbit(&wings, 0), edges_in_orbit(&wings, 1)];
    let has_pll_parity = has_odd_corners(cube) != is_odd(&orbits[0]);
    let mut keys = vec![
        mask::of_face(&centres, UP),
        mask::of_face(&centres, RIGHT),
        key_with_parity(mask::of_face(&centres, FRONT), has_pll_parity),
    ];
    match edge_tables {
        EdgeTables::AllTwelve => keys.push(EdgePairing::<EDGES>::key(&orbits[0], &orbits[1])),
        EdgeTables::FourAtATime => {
            let [first, second] = orbits.each_ref().map(wing_orbits::inverse);
            keys.extend(EDGES_BY_FOUR.map(|chosen| FourEdges::key(&first, &second, chosen)));
        }
    }
    keys
}

fn has_odd_corners(cube: &WorkingCube) -> bool {
    // A corner is numbered by a bit for each axis, which is set if it has the colour of D, L or B.
    let number = |colours: [u8; 3]| colours.iter().map(|face| (face / 3) << (face % 3)).sum::<u8>();
    let corners = places::corners(SIZE).map(|stickers| number(stickers.map(|sticker| cube.stickers[sticker])));
    is_odd(&corners) != is_odd(&places::CORNERS.map(number))
}

/// The moves of a set, without Dw, Lw and Bw. But for a rotation, those are the same as Uw, Rw and Fw.
fn moves_of(set: MoveSet) -> Vec<Move> {
    move_sets::list(SIZE, set).into_iter().filter(|&turn| turn.first == 0 || !move_sets::is_wide(turn)).collect()
}

fn destinations(orbit: Orbit, moves: &[Move]) -> Vec<Destinations> {
    orbit.destinations(&small_cube(SIZE), moves)
}

/// The solved cube in each orientation that leaves these axes in place, either way round.
fn solved_orientations(axes: &[u8]) -> Vec<WorkingCube> {
    let solved = WorkingCube::solved(SIZE);
    let mut cubes = Vec::new();
    for rotation in solved.puzzle.rotations() {
        if axes.iter().map(|&axis| usize::from(axis)).all(|axis| rotation.axes[axis].0 == axis) {
            cubes.push(solved.after(&rotation.moves));
        }
    }
    cubes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::for_tests;
    use crate::solvers::big_cube::reduction::pacing::Width;

    #[test]
    fn the_keys_of_each_phase_follow_its_moves() {
        phase1_spec().assert_keys_follow_moves(SIZE, phase1_keys);
        phase2_spec().assert_keys_follow_moves(SIZE, |cube| phase2_keys(cube).into());
        for edge_tables in [EdgeTables::AllTwelve, EdgeTables::FourAtATime] {
            phase3_spec(edge_tables).assert_keys_follow_moves(SIZE, |cube| phase3_keys(cube, edge_tables));
        }
    }

    #[test]
    fn phase_2_separates_the_wings_shortest_first() {
        let solutions = for_tests(|context| {
            let phase1 = Phase::new(phase1_spec(), context)?;
            let phase2 = IdaStar::new(Phase::new(phase2_spec(), context)?, SIZE);
            let effort = Effort { width: Width::of(PHASE_1_WIDTH), solutions: PHASE_1_SOLUTIONS, slack: PHASE_1_SLACK };
            let starts = beam::search(&phase1, &[WorkingCube::random(SIZE, 0)], phase1_keys, effort, context)?;
            phase2.search(&starts, phase2_keys, 20, context)
        });
        let solutions = solutions.unwrap();
        assert_eq!(solutions.len(), 20);
        assert!(solutions[0].length() <= solutions[19].length());
        for cube in solutions.into_iter().map(upright) {
            let on_axes = (0..).zip(cube.pieces(CENTRES)).all(|(place, colour)| place / 4 % 3 == colour % 3);
            assert!(on_axes && !cube.has_wing_parity(1));
            assert!(wing_orbits::assignments(&cube.pieces(WINGS)).contains(&wing_orbits::ODD_PLACES));
        }
    }
}
