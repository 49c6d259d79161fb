//! Which of the many looks that count as the goal to head for.

use super::alphabet::Alphabet;
use super::levels::Outline;
use super::supply::Supply;
use crate::context::Context;
use crate::error::Result;
use crate::problem::Problem;
use std::ops::ControlFlow;
use twistlab_puzzle::Permutation;
use twistlab_puzzle::group::{self, Label, WILD};

/// The most targets to set out for.
const MOST_TARGETS: usize = 4000;

/// Targets that moves lead to, or may. `first` is the first level, which has the orbits of the whole group.
pub fn choose(
    problem: &Problem,
    alphabet: &Alphabet,
    first: &Outline,
    context: &Context<'_>,
) -> Result<Vec<Vec<Label>>> {
    let mut targets = nearest(problem, first, context)?;
    if targets.len() <= 1 {
        return Ok(targets);
    }
    let chain = group::generated(problem.puzzle(), &alphabet.permutations(), &targets[0]);
    let may_be_reached = |target: &[Label]| !matches!(chain.find(&problem.labels, target), Ok(None));
    targets.retain(|target| context.check().is_ok() && may_be_reached(target));
    if targets.is_empty() {
        // Few moves are allowed, and they lead to none of the nearest.
        for_each_plausible(problem, first, context, |target| {
            targets.extend(may_be_reached(target).then(|| target.to_vec()));
            if targets.is_empty() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
    }
    context.check().map(|()| targets)
}

/// The plausible targets that differ from the start in the fewest places.
fn nearest(problem: &Problem, first: &Outline, context: &Context<'_>) -> Result<Vec<Vec<Label>>> {
    let mut found: Vec<(usize, Vec<Label>)> = Vec::new();
    let keep_nearest = |found: &mut Vec<(usize, Vec<Label>)>| {
        found.sort_by_key(|(wrong, _)| *wrong);
        found.truncate(MOST_TARGETS);
    };
    for_each_plausible(problem, first, context, |target| {
        let wrong = target.iter().zip(&problem.labels).filter(|&(&wanted, &label)| wanted != label && wanted != WILD);
        found.push((wrong.count(), target.to_vec()));
        if found.len() == 2 * MOST_TARGETS {
            keep_nearest(&mut found);
        }
        ControlFlow::Continue(())
    })?;
    keep_nearest(&mut found);
    Ok(found.into_iter().map(|(_, target)| target).collect())
}

/// Visits the targets that the orbits do not rule out.
fn for_each_plausible(
    problem: &Problem,
    first: &Outline,
    context: &Context<'_>,
    mut visit: impl FnMut(&[Label]) -> ControlFlow<()>,
) -> Result<()> {
    let mut supply = Supply::new(first);
    let _ = problem.for_each_target(|target| match supply.suffices(&problem.labels, target) {
        false => ControlFlow::Continue(()),
        true if context.check().is_err() => ControlFlow::Break(()),
        true => visit(target),
    });
    context.check()
}

/// One element of the group that leads to one of `targets`.
pub fn witness(
    problem: &Problem,
    alphabet: &Alphabet,
    targets: &[Vec<Label>],
    context: &Context<'_>,
) -> Result<Option<Permutation>> {
    for target in targets {
        context.check()?;
        let chain = group::generated(problem.puzzle(), &alphabet.permutations(), target);
        if let Ok(Some(element)) = chain.find(&problem.labels, target) {
            return Ok(Some(element));
        }
    }
    Ok(None)
}
