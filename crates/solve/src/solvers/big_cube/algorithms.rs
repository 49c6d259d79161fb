//! Chooses the algorithms that solve one cube, by its size and its looks.

use super::inner_cube::Core;
use super::layer_groups::LayerGroups;
use super::reduction::{self, Care, Widths};
use super::working_cube::WorkingCube;
use super::{MAX_REDUCED_SIZE, Way, centres_first, commutators, undo};
use crate::Progress;
use crate::context::Context;
use crate::error::Result;
use crate::search::frame::without_rotations;
use crate::solvers::cube3::two_phase::TwoPhase;
use twistlab_puzzle::{Move, State};

/// The biggest core whose centres are solved first.
const MAX_CORE: usize = 40;

/// Treats neighbouring layers that look alike as one, and solves the smaller cube that results.
pub fn solve_state(state: &State, way: Way<'_>, context: &Context<'_>) -> Result<Vec<Move>> {
    let cube = WorkingCube::new(state)?;
    let groups = LayerGroups::of_identical_layers(&cube);
    if groups.count() == cube.size {
        return try_algorithms(cube, way, context);
    }
    let small_moves = try_algorithms(groups.small_cube(&cube), way, context)?;
    Ok(groups.widen(&small_moves))
}

pub fn undo_by_groups(cube: &WorkingCube, context: &Context<'_>) -> Result<Option<Vec<Move>>> {
    let groups = LayerGroups::of_identical_layers(cube);
    Ok(undo_in_time(&groups.small_cube(cube), context)?.map(|moves| groups.widen(&moves)))
}

pub fn undo_in_time(cube: &WorkingCube, context: &Context<'_>) -> Result<Option<Vec<Move>>> {
    Ok(context.unless_late(undo::solve(cube, &context.with_grace()))?.flatten())
}

fn try_algorithms(cube: WorkingCube, way: Way<'_>, context: &Context<'_>) -> Result<Vec<Move>> {
    if let Some(moves) = undo_in_time(&cube, context)? {
        return Ok(moves);
    }
    // All the other algorithms end with two-phase search, so its tables are built whatever the deadline.
    TwoPhase::get(context)?;
    let Some(core) = Core::of(cube.size, way.for_core.map_or(MAX_CORE, |solver| solver.max_size)) else {
        return commutators::solve(cube, &context.unhurried());
    };
    // Only commutators keep the pieces that are right already.
    let sparing = (!undo::looks_random(&cube)).then(|| commutators::solve(cube.clone(), &context.unhurried()));
    let puzzle = cube.puzzle.clone();
    let answers = [from_the_middle(cube, &core, way, context)?].into_iter().chain(sparing.transpose()?);
    Ok(answers.min_by_key(|moves| way.metric.length(&puzzle, moves)).unwrap_or_default())
}

/// Solves the core by the best algorithm that there is time for, and the layers around it by commutators.
fn from_the_middle(mut cube: WorkingCube, core: &Core, way: Way<'_>, context: &Context<'_>) -> Result<Vec<Move>> {
    if cube.size <= MAX_REDUCED_SIZE && !way.is_draft {
        match context.unless_late(reduction::solve(&cube, way.metric, Widths::Usual(Care::Thorough), context))? {
            Some(Some(solved)) => return Ok(without_rotations(&solved.puzzle, solved.moves)),
            // One of its searches gave up.
            Some(None) => {}
            None => report_lateness(cube.size, context),
        }
    }

    let context = &context.unhurried();
    let small = core.small_cube(&cube);
    let moves = match way.for_core.filter(|_| !core.is_whole()) {
        Some(solver) => Some((solver.solve)(&State::from_stickers(&small.puzzle, small.stickers))?),
        None => centres_first::solve(&small, way.metric, context)?,
    };
    match moves {
        Some(moves) if core.is_whole() => return Ok(moves),
        Some(moves) => {
            cube.apply(&core.widen(&moves));
            cube.recolour_by_centres();
        }
        None => {}
    }
    commutators::solve(cube, context)
}

/// Tells the user why the answer is longer than usual.
fn report_lateness(size: usize, context: &Context<'_>) {
    let note = if reduction::has_tables(size, context) {
        "the time ran out, so the answer comes from a quicker method and is longer"
    } else {
        "the time ran out before the tables were built, so the answer is longer; `tables build` builds them"
    };
    context.control.report(Progress::Note(note));
}
