//! Solves just the centres of a 4×4×4 or a 5×5×5, and leaves its wings in an even permutation. The tables are small, and
//! narrow beams are enough.

use super::coordinates::Coordinate;
use super::coordinates::combination::Combination;
use super::coordinates::mask;
use super::coordinates::move_table::{MoveTable, key_with_parity};
use super::move_sets::{self, FRONT, RIGHT, UP};
use super::pacing::Scale;
use super::phase::Phase;
use super::phase::spec::{PhaseSpec, TableSpec};
use super::search::beam::{self, Effort};
use crate::context::Context;
use crate::error::Result;
use crate::solvers::big_cube::model::small_cube;
use crate::solvers::big_cube::orbit::{Orbit, is_odd};
use crate::solvers::big_cube::working_cube::WorkingCube;
use std::sync::Arc;

const X_CENTRES: Orbit = Orbit::Centres(1, 1);
const T_CENTRES: Orbit = Orbit::Centres(1, 2);

/// The effort of each phase at a scale of 1: its width, and its solutions.
const EFFORTS: [(usize, usize); 3] = [(500, 6), (60, 6), (120, 2)];

pub struct CentrePhases {
    pub phases: [Phase; 3],
}

impl CentrePhases {
    pub fn is_cached(size: usize, context: &Context<'_>) -> bool {
        names(size).iter().all(|name| Phase::is_cached(name, context))
    }

    pub fn get(size: usize, context: &Context<'_>) -> Result<Arc<Self>> {
        context.shared_in_time(&format!("big-cube-centres-{size}"), || {
            let phases = [
                Phase::new(phase1_spec(size), context)?,
                Phase::new(phase2_spec(size), context)?,
                Phase::new(phase3_spec(size), context)?,
            ];
            Ok(Self { phases })
        })
    }

    /// Cubes with their centres solved, shortest first.
    pub fn solve(&self, start: &WorkingCube, scale: Scale, context: &Context<'_>) -> Result<Vec<WorkingCube>> {
        let mut cubes = Vec::from(start.orientations());
        if start.size % 2 == 1 {
            cubes.iter_mut().for_each(WorkingCube::recolour_by_centres);
        }
        let keys = [phase1_keys, phase2_keys, phase3_keys];
        for ((phase, keys), (width, solutions)) in self.phases.iter().zip(keys).zip(EFFORTS) {
            let effort = Effort { width: scale.width(width), solutions: scale.count(solutions), slack: 1 };
            cubes = beam::search(phase, &cubes, keys, effort, context)?;
        }
        Ok(cubes)
    }
}

/// The first two phases of the 5×5×5 are also those of [its reduction](super::five).
fn names(size: usize) -> [&'static str; 3] {
    if size == 4 {
        ["four-centres-1", "four-centres-2", "four-centres-3"]
    } else {
        ["five-1", "five-2", "five-centres-3"]
    }
}

fn orbits(size: usize) -> &'static [Orbit] {
    if size == 4 { &[X_CENTRES] } else { &[X_CENTRES, T_CENTRES] }
}

/// A table for each orbit.
fn separate_tables(size: usize) -> Vec<TableSpec> {
    [&[0], &[1]].into_iter().take(orbits(size).len()).map(|coordinates| TableSpec::of(coordinates)).collect()
}

/// Phase 1: the centres of F and B go to those two faces.
fn phase1_spec(size: usize) -> PhaseSpec {
    let moves = move_sets::list(size, move_sets::all);
    let coordinate = |orbit: &Orbit| -> Box<dyn Coordinate> {
        Box::new(Combination::new(8, &orbit.destinations(&small_cube(size), &moves)))
    };
    PhaseSpec {
        name: names(size)[0],
        coordinates: orbits(size).iter().map(coordinate).collect(),
        moves,
        solved: vec![phase1_keys(&WorkingCube::solved(size))],
        next_moves: move_sets::keeps_front_axis,
        tables: separate_tables(size),
    }
}

/// The centres of F and B in each orbit.
pub fn phase1_keys(cube: &WorkingCube) -> Vec<u64> {
    orbits(cube.size).iter().map(|&orbit| mask::of_axis(&cube.pieces(orbit), FRONT)).collect()
}

/// Phase 2: the other centres go to their axes, and the wings into an even permutation.
fn phase2_spec(size: usize) -> PhaseSpec {
    let moves = move_sets::list(size, move_sets::keeps_front_axis);
    let solved = phase2_keys(&WorkingCube::solved(size));
    let destinations = |orbit: Orbit| orbit.destinations(&small_cube(size), &moves);
    let wings = destinations(Orbit::Wings(1));
    let coordinate = |&orbit: &Orbit| -> Box<dyn Coordinate> {
        Box::new(MoveTable::of_mask_and_parity(solved[0], &destinations(orbit), |turn| is_odd(&wings[turn])))
    };
    PhaseSpec {
        name: names(size)[1],
        coordinates: orbits(size).iter().map(coordinate).collect(),
        moves,
        solved: vec![solved],
        next_moves: move_sets::keeps_axes,
        tables: separate_tables(size),
    }
}

/// The centres of U and D in each orbit, with the wings' parity.
pub fn phase2_keys(cube: &WorkingCube) -> Vec<u64> {
    let has_parity = cube.has_wing_parity(1);
    orbits(cube.size).iter().map(|&orbit| key_with_parity(mask::of_axis(&cube.pieces(orbit), UP), has_parity)).collect()
}

/// Phase 3: the centres go to their faces.
fn phase3_spec(size: usize) -> PhaseSpec {
    let moves = move_sets::list(size, move_sets::keeps_axes);
    let solved = phase3_keys(&WorkingCube::solved(size));
    let coordinate = |(number, &key): (usize, &u64)| -> Box<dyn Coordinate> {
        Box::new(MoveTable::of_mask(key, &orbits(size)[number / 3].destinations(&small_cube(size), &moves)))
    };
    // Each orbit has a table. Each of the others has a whole axis, and the X-centres of the next.
    let tables = [&[0, 1, 2], &[3, 4, 5], &[0, 3, 1], &[1, 4, 2], &[2, 5, 0]];
    PhaseSpec {
        name: names(size)[2],
        coordinates: solved.iter().enumerate().map(coordinate).collect(),
        moves,
        solved: vec![solved],
        next_moves: move_sets::face_turns,
        tables: tables[..if size == 4 { 1 } else { 5 }].iter().map(|&coordinates| TableSpec::of(coordinates)).collect(),
    }
}

/// For each orbit, the centres of U, of R and of F.
fn phase3_keys(cube: &WorkingCube) -> Vec<u64> {
    let of_orbit = |&orbit: &Orbit| [UP, RIGHT, FRONT].map(|face| mask::of_face(&cube.pieces(orbit), face));
    orbits(cube.size).iter().flat_map(of_orbit).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_of_each_phase_follow_its_moves() {
        for size in [4, 5] {
            phase1_spec(size).assert_keys_follow_moves(size, phase1_keys);
            phase2_spec(size).assert_keys_follow_moves(size, phase2_keys);
            phase3_spec(size).assert_keys_follow_moves(size, phase3_keys);
        }
    }
}
