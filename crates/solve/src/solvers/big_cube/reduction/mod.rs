//! Reduces a cube to a 3×3×3 from the middle outward, one depth at a time, and then solves that.
//!
//! Suppose that everything deeper than some depth is reduced, and that the centres at that depth form [bars]. Under
//! turns of the faces and of the blocks that end at that depth, the cube then behaves as a [5×5×5](five), or as a
//! [4×4×4](four) if no layer lies between those blocks. Reducing that small cube reduces one more depth of the big one.
//! Solving [just its centres](centres) is far quicker, and leaves the edges to be paired at the end.
//!
//! A small cube is reduced in [phases](phase). Each has its [moves](move_sets), its [coordinates] and its pruning
//! tables, and is solved by one of the [searches](search).

mod bars;
mod centres;
mod coordinates;
mod five;
mod four;
mod move_sets;
mod pacing;
mod parts;
mod phase;
mod search;
mod wing_orbits;

use super::layer_groups::LayerGroups;
use super::three_by_three;
use super::working_cube::WorkingCube;
use crate::context::Context;
use crate::error::Result;
use crate::platform::Instant;
use crate::search::budget::Budget;
use bars::Kind;
use centres::CentrePhases;
use five::{FivePhases, Tables};
use four::FourPhases;
use pacing::Pacing;
pub use parts::{Care, least_seconds};
use std::sync::Arc;
use std::time::Duration;
use twistlab_puzzle::Metric;

/// A search of so many seconds loads the large tables of the 5×5×5 if they are cached, and one of so many builds them.
const SECONDS_TO_LOAD: f64 = 0.6;
const SECONDS_TO_BUILD: f64 = 60.0;
/// It goes on without them once they have taken this share of its time.
const SHARE_FOR_TABLES: f64 = 0.4;

/// How wide the searches are.
pub enum Widths<'a> {
    Usual(Care),
    Within { budget: &'a mut Budget, bytes: usize },
}

/// The searches on one cube.
struct Reduction<'a> {
    metric: Metric,
    care: Care,
    pacing: Pacing<'a>,
    context: &'a Context<'a>,
}

/// The solved cube with its moves, unless a search gave up.
pub fn solve(
    start: &WorkingCube,
    metric: Metric,
    widths: Widths<'_>,
    context: &Context<'_>,
) -> Result<Option<WorkingCube>> {
    let size = start.size;
    let budget = match &widths {
        Widths::Usual(_) => None,
        Widths::Within { budget, .. } => Some(&**budget),
    };
    let five = uses_five(size).then(|| five_phases(budget, context)).transpose()?;
    let four = uses_four(size).then(|| FourPhases::get(context)).transpose()?;

    // Beams within a budget narrow when they are late. An answer a moment after the deadline is better than none.
    let of_finish = context;
    let context = &if matches!(widths, Widths::Usual(_)) { *context } else { context.unhurried() };
    let mut reduction = Reduction::new(metric, widths, parts::gain_of_reduction(size), context);
    let usual_of_five = parts::usual_scale_of_five(size);
    let reduced = reduction.by_depths(start, |small, pacing| match (&four, &five) {
        (Some(four), _) if small.size == 4 => pacing.run(parts::FOUR, |scale| four.reduce(small, scale, context)),
        (_, five) => five.as_ref().expect("a 5x5x5 has its phases").reduce(small, usual_of_five, pacing, context),
    })?;
    reduction.pacing.run(parts::FINISH, |scale| three_by_three::finish_best(&reduced, scale.factor, of_finish))
}

/// With the large tables, if the budget is worth them and they come soon enough.
fn five_phases(budget: Option<&Budget>, context: &Context<'_>) -> Result<Arc<FivePhases>> {
    let small = FivePhases::get(Tables::Small, context)?;
    let tables = Tables::allowed(context);
    let least_seconds = if FivePhases::is_cached(tables, context) { SECONDS_TO_LOAD } else { SECONDS_TO_BUILD };
    let Some(budget) = budget.filter(|budget| budget.left() >= least_seconds) else { return Ok(small) };
    let deadline =
        budget.is_timed().then(|| Instant::now() + Duration::from_secs_f64(SHARE_FOR_TABLES * budget.left()));
    Ok(context.unless_late(FivePhases::get(tables, &Context { deadline, ..*context }))?.unwrap_or(small))
}

/// The cube with its centres solved and each orbit of wings even, unless a search gave up.
pub fn solve_centres(
    start: &WorkingCube,
    metric: Metric,
    widths: Widths<'_>,
    context: &Context<'_>,
) -> Result<Option<WorkingCube>> {
    let mut reduction = Reduction::new(metric, widths, parts::gain_of_centres(start.size), context);
    let care = reduction.care;
    let solved = reduction.by_depths(start, |small, pacing| {
        let phases = CentrePhases::get(small.size, context)?;
        pacing.run(parts::centres(small.size, care), |scale| phases.solve(small, scale, context))
    })?;
    Ok(solved.into_iter().next())
}

/// Takes what [`solve_centres`] gives, and pairs its edges. On an even cube, each edge is left in two halves.
pub fn pair_edges(cube: WorkingCube, metric: Metric, context: &Context<'_>) -> Result<Option<WorkingCube>> {
    let part = parts::bars(cube.size, Kind::Edges, Care::Quick);
    Pacing::Usual.run(part, |scale| bars::form(&[cube], Kind::Edges, metric, scale.width(1), context))
}

impl<'a> Reduction<'a> {
    fn new(metric: Metric, widths: Widths<'a>, gain_left: f64, context: &'a Context<'a>) -> Self {
        let (care, pacing) = match widths {
            Widths::Usual(care) => (care, Pacing::Usual),
            Widths::Within { budget, bytes } => {
                budget.leave_out_of_pace();
                (Care::Thorough, Pacing::Within { budget, bytes, gain_left })
            }
        };
        Self { metric, care, pacing, context }
    }

    /// At each depth in turn, forms the bars and lets `solve_small` work on the small cube that they make. Gives the
    /// cubes of the last depth, shortest first.
    fn by_depths(
        &mut self,
        start: &WorkingCube,
        mut solve_small: impl FnMut(&WorkingCube, &mut Pacing<'_>) -> Result<Vec<WorkingCube>>,
    ) -> Result<Vec<WorkingCube>> {
        let size = start.size;
        let mut cubes = vec![start.clone()];
        for depth in (1..size / 2).rev() {
            let kind = Kind::Centres { depth };
            let form = |scale: pacing::Scale| bars::form(&cubes, kind, self.metric, scale.width(1), self.context);
            let Some(cube) = self.pacing.run(parts::bars(size, kind, self.care), form)? else { return Ok(Vec::new()) };

            let groups = LayerGroups::new(size, [1, depth + 1]);
            let on_big_cube = |small: &WorkingCube| {
                let mut after = cube.after(&groups.widen(&small.moves));
                after.recolour_by_centres();
                after
            };
            cubes = solve_small(&groups.small_cube(&cube), &mut self.pacing)?.iter().map(on_big_cube).collect();
        }
        Ok(cubes)
    }
}

/// Builds the tables that [`solve`] needs; with `for_time`, also those that it uses when it has time.
pub fn build_tables(size: usize, for_time: bool, context: &Context<'_>) -> Result<()> {
    if uses_four(size) {
        FourPhases::get(context)?;
    }
    if uses_five(size) {
        FivePhases::get(Tables::Small, context)?;
        if for_time {
            FivePhases::get(Tables::allowed(context), context)?;
        }
    }
    Ok(())
}

pub fn has_tables(size: usize, context: &Context<'_>) -> bool {
    let lacks_four = uses_four(size) && !FourPhases::is_cached(context);
    let lacks_five = uses_five(size) && !FivePhases::is_cached(Tables::Small, context);
    !lacks_four && !lacks_five
}

/// The innermost depth of an even cube is a 4×4×4.
fn uses_four(size: usize) -> bool {
    size.is_multiple_of(2)
}

/// Every other depth is a 5×5×5.
fn uses_five(size: usize) -> bool {
    size > 4
}
