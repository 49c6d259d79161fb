//! Shares a budget out among the searches of a reduction, and keeps them to it.

use crate::platform::Instant;
use crate::search::budget::Budget;
use std::time::Duration;

/// A search that is late narrows once it has taken this many times its share, or this much of what the others have.
const PATIENCE: f64 = 1.3;
const MAX_BORROWED: f64 = 0.3;
/// The share of a budget that is planned for.
const PLANNED_SHARE: f64 = 0.95;

/// One search of a reduction.
#[derive(Clone, Copy)]
pub struct Part {
    /// Its scale without a budget.
    pub usual: f64,
    /// A narrower search would be trapped, and take longer.
    pub least: f64,
    /// What it takes at a scale of 1.
    pub nanoseconds: f64,
    pub bytes: f64,
    /// About how many moves it saves when it gets twice the work. A budget is shared out by that.
    pub gain: f64,
}

/// How big a search is to be, as a factor.
#[derive(Clone, Copy)]
pub struct Scale {
    pub factor: f64,
    hurries_at: Option<Instant>,
}

impl Scale {
    /// The width of a beam that has `positions` at a scale of 1.
    pub fn width(self, positions: usize) -> Width {
        Width { positions: self.count(positions), hurries_at: self.hurries_at }
    }

    pub fn count(self, at_one: usize) -> usize {
        ((at_one as f64 * self.factor) as usize).max(1)
    }
}

/// The positions that a beam keeps at each length.
#[derive(Clone, Copy)]
pub struct Width {
    pub positions: usize,
    hurries_at: Option<Instant>,
}

impl Width {
    #[cfg(test)]
    pub fn of(positions: usize) -> Self {
        Self { positions, hurries_at: None }
    }

    /// Once the search is late, the beam narrows with each length, down to `narrowest`.
    pub fn for_next_length(&mut self, narrowest: usize) -> usize {
        if self.positions > narrowest && self.hurries_at.is_some_and(|time| Instant::now() >= time) {
            self.positions = (self.positions / 3).max(narrowest);
        }
        self.positions
    }
}

pub enum Pacing<'a> {
    Usual,
    Within {
        budget: &'a mut Budget,
        bytes: usize,
        /// That of all the parts that are still to come.
        gain_left: f64,
    },
}

impl Pacing<'_> {
    /// Runs a search at the scale that suits it.
    pub fn run<R>(&mut self, part: Part, search: impl FnOnce(Scale) -> R) -> R {
        let Self::Within { budget, bytes, gain_left } = self else {
            return search(Scale { factor: part.usual, hurries_at: None });
        };
        let share = PLANNED_SHARE * part.gain / gain_left.max(part.gain).max(f64::MIN_POSITIVE);
        let factor = share * budget.affordable() * 1e9 / part.nanoseconds.max(1.0);
        let factor = factor.min(*bytes as f64 / part.bytes).max(part.least);
        let allowed = budget.left() * (PATIENCE * share).min(share + MAX_BORROWED * (1.0 - share));
        let hurries_at = budget.is_timed().then(|| Instant::now() + Duration::from_secs_f64(allowed));
        let result = search(Scale { factor, hurries_at });
        budget.spend((factor * part.nanoseconds) as usize);
        *gain_left -= part.gain;
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PART: Part = Part { usual: 2.0, least: 0.5, nanoseconds: 1e9, bytes: 100.0, gain: 1.0 };

    #[test]
    fn a_budget_is_shared_by_gain_within_the_memory() {
        let factors = |seconds, bytes| {
            let mut pacing = Pacing::Within { budget: &mut Budget::counted(seconds), bytes, gain_left: 4.0 };
            [3.0, 1.0].map(|gain| pacing.run(Part { gain, ..PART }, |scale| scale.factor.round()))
        };
        assert_eq!(factors(400.0, usize::MAX), [285.0, 109.0]);
        assert_eq!(factors(40.0, 500), [5.0, 5.0]);
        assert_eq!(Pacing::Usual.run(PART, |scale| scale.factor), 2.0);
    }

    #[test]
    fn only_a_late_beam_narrows() {
        let widths = |hurries_at| {
            let mut width = Width { positions: 100, hurries_at };
            [(); 3].map(|()| width.for_next_length(10))
        };
        assert_eq!(widths(None), [100; 3]);
        assert_eq!(widths(Some(Instant::now())), [33, 11, 10]);
    }
}
