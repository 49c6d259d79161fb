//! Counts over some tasks of one run.

use crate::run::Record;
use crate::{Mistake, Reason, Score};
use serde::ser::{Serialize, Serializer};
use std::collections::BTreeMap;

/// The normal quantile for a two-sided interval of 95%.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    reasons: BTreeMap<Reason, usize>,
    pub(super) mistakes: BTreeMap<Mistake, usize>,
    score: f64,
    /// Right paths of a proved distance that are shortest, and all of them.
    pub shortest: (usize, usize),
    /// Input, and output.
    pub tokens: (u64, u64),
}

impl Tally {
    pub fn add(&mut self, score: &Score, record: Option<&Record>) {
        *self.reasons.entry(score.reason).or_default() += 1;
        score.mistake.into_iter().for_each(|mistake| *self.mistakes.entry(mistake).or_default() += 1);
        self.score += score.score;
        if let Some(is_shortest) = score.shortest {
            self.shortest = (self.shortest.0 + usize::from(is_shortest), self.shortest.1 + 1);
        }
        if let Some(Record { usage, .. }) = record {
            self.tokens =
                (self.tokens.0.saturating_add(usage.input_tokens), self.tokens.1.saturating_add(usage.output_tokens));
        }
    }

    pub fn count(&self, reason: Reason) -> usize {
        self.reasons.get(&reason).copied().unwrap_or(0)
    }

    /// A task with no reply counts neither for nor against.
    pub fn answered(&self) -> usize {
        self.reasons.values().sum::<usize>() - self.count(Reason::Missing)
    }

    pub fn accuracy(&self) -> Option<f64> {
        self.per_answer(self.count(Reason::Correct) as f64)
    }

    pub(super) fn mean_score(&self) -> Option<f64> {
        self.per_answer(self.score)
    }

    /// Wilson's interval of 95% for the accuracy, which is sound at 0% and 100% too.
    pub(super) fn interval(&self) -> Option<(f64, f64)> {
        let (share, count) = (self.accuracy()?, self.answered() as f64);
        let (middle, scale) = (share + Z * Z / (2.0 * count), 1.0 + Z * Z / count);
        let reach = Z * (share * (1.0 - share) / count + (Z / (2.0 * count)).powi(2)).sqrt();
        Some((((middle - reach) / scale).clamp(0.0, share), ((middle + reach) / scale).clamp(share, 1.0)))
    }

    /// "7/10 70% (40-89)", or nothing.
    pub fn cell(&self) -> String {
        self.accuracy().zip(self.interval()).map_or(String::new(), |(share, (low, high))| {
            let [share, low, high] = [share, low, high].map(|share| share * 100.0);
            format!("{}/{} {share:.0}% ({low:.0}-{high:.0})", self.count(Reason::Correct), self.answered())
        })
    }

    /// "7 correct, 2 wrong, 1 unreadable".
    pub fn summary(&self) -> String {
        let correct = (Reason::Correct, self.count(Reason::Correct));
        let others = self.reasons.iter().map(|(&reason, &count)| (reason, count)).filter(|&counted| counted != correct);
        [correct]
            .into_iter()
            .chain(others)
            .map(|(reason, count)| format!("{count} {reason}"))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn per_answer(&self, sum: f64) -> Option<f64> {
        (self.answered() > 0).then(|| sum / self.answered() as f64)
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = serde_json::json!({
            "answered": self.answered(),
            "correct": self.count(Reason::Correct),
            "accuracy": self.accuracy(),
            "interval": self.interval(),
            "mean_score": self.mean_score(),
            "shortest": self.shortest.0,
            "reasons": self.reasons,
            "mistakes": self.mistakes,
            "input_tokens": self.tokens.0,
            "output_tokens": self.tokens.1,
        });
        fields.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The examples of Newcombe, "Two-sided confidence intervals for the single proportion" (1998), method 3.
    #[test]
    fn intervals_are_the_published_ones() {
        for (right, count, published) in [
            (81, 263, (0.2553, 0.3662)),
            (15, 148, (0.0624, 0.1605)),
            (0, 20, (0.0, 0.1611)),
            (1, 29, (0.0061, 0.1718)),
        ] {
            let reasons = [(Reason::Correct, right), (Reason::Wrong, count - right), (Reason::Missing, 7)].into();
            let (low, high) = Tally { reasons, ..Tally::default() }.interval().unwrap();
            assert!((low - published.0).abs() < 5e-5 && (high - published.1).abs() < 5e-5, "{low} {high}");
        }
    }
}
