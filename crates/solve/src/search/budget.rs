//! The work that a search may do, where more of it buys a shorter answer.

use crate::platform::Instant;

/// Less than this share of a budget is not worth a run.
const MAX_RUNS: f64 = 100.0;

/// Seconds of work. With a clock they are measured. Without one, a search counts what its steps usually take, so that
/// its answer can be repeated.
pub struct Budget {
    total: f64,
    counted: f64,
    started: Option<Instant>,
    /// The seconds that a counted second took in earlier work.
    pace: f64,
    /// The seconds that went into work which is not counted.
    uncounted: f64,
}

impl Budget {
    pub fn counted(seconds: f64) -> Self {
        Self { total: seconds, counted: 0.0, started: None, pace: 1.0, uncounted: 0.0 }
    }

    pub fn timed(seconds: f64, pace: f64) -> Self {
        Self { started: Some(Instant::now()), pace, ..Self::counted(seconds) }
    }

    pub fn is_timed(&self) -> bool {
        self.started.is_some()
    }

    /// Notes work that usually takes so many nanoseconds.
    pub fn spend(&mut self, nanoseconds: usize) {
        self.counted += nanoseconds as f64 * 1e-9;
    }

    pub fn used(&self) -> f64 {
        self.started.map_or(self.counted, |started| started.elapsed().as_secs_f64())
    }

    pub fn left(&self) -> f64 {
        (self.total - self.used()).max(0.0)
    }

    /// The seconds that a counted second takes.
    pub fn pace(&self) -> f64 {
        if self.is_timed() && self.counted > 0.0 { (self.used() - self.uncounted) / self.counted } else { self.pace }
    }

    /// Call it before the first work that is counted, so that loading tables is not taken for a slow pace.
    pub fn leave_out_of_pace(&mut self) {
        if self.counted == 0.0 {
            self.uncounted = self.used();
        }
    }

    /// The counted seconds that what is left is good for. A search that must choose its width at the start goes by it.
    pub fn affordable(&self) -> f64 {
        self.left() / self.pace()
    }

    /// What was used, with the clock stopped.
    pub fn ended(self) -> Self {
        Self { counted: self.used(), pace: self.pace(), started: None, ..self }
    }

    /// Runs `work` again and again on what is left, for as long as that is worth another run.
    pub fn repeat<E>(&mut self, mut work: impl FnMut(&mut Self) -> Result<(), E>) -> Result<(), E> {
        loop {
            let before = self.used();
            work(self)?;
            if self.left() <= (self.used() - before).max(self.total / MAX_RUNS) / 2.0 || self.used() == before {
                return Ok(());
            }
        }
    }

    /// Runs `work` on a budget of its own, of at most what is left.
    pub fn with_part<R>(&mut self, seconds: f64, work: impl FnOnce(&mut Self) -> R) -> R {
        let seconds = seconds.min(self.left());
        let mut part = if self.is_timed() { Self::timed(seconds, self.pace()) } else { Self::counted(seconds) };
        let result = work(&mut part);
        self.counted += part.counted;
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_gets_no_more_than_is_left_and_its_work_counts() {
        let mut budget = Budget::counted(2.0);
        budget.with_part(0.5, |part| part.spend(1_500_000_000));
        assert_eq!(budget.with_part(1.0, |part| part.left()), 0.5);
        budget.spend(1_000_000_000);
        assert_eq!(budget.left(), 0.0);
    }
}
