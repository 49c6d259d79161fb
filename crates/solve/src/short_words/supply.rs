//! A quick test for dead ends: stickers never leave their orbit, so each orbit must hold the labels wanted in it.

use super::levels::Outline;
use twistlab_puzzle::group::{Label, WILD};

/// Parity is tested in orbits up to this size. It only goes wrong once the look-alikes of an orbit are all in place,
/// which leaves at most one sticker of each colour.
const MOST_FOR_PARITY: usize = 12;

struct Orbit {
    places: Vec<usize>,
    /// Whether it is small, and only ever permuted evenly.
    has_parity: bool,
}

pub struct Supply {
    /// The places that are alone in their orbit.
    fixed: Vec<usize>,
    orbits: Vec<Orbit>,
    /// By label; all zero between calls.
    counts: Vec<u16>,
}

impl Supply {
    /// The test for states that have only this level and the later ones before them.
    pub fn new(outline: &Outline) -> Self {
        let mut members = vec![Vec::new(); outline.orbits.len()];
        outline.orbits.iter().enumerate().for_each(|(place, &orbit)| members[usize::from(orbit)].push(place));
        let fixed = members.iter().filter(|orbit| orbit.len() == 1).flatten().copied().collect();
        let orbit = |(name, places): (u16, Vec<usize>)| Orbit {
            has_parity: places.len() <= MOST_FOR_PARITY && !outline.odd_orbits.contains(&name),
            places,
        };
        let orbits = (0..).zip(members).filter(|(_, places)| places.len() > 1).map(orbit).collect();
        Self { fixed, orbits, counts: vec![0; usize::from(Label::MAX) + 1] }
    }

    /// Whether nothing can move any more, so that only the target itself passes.
    pub fn is_exact(&self) -> bool {
        self.orbits.is_empty()
    }

    pub fn suffices(&mut self, labels: &[Label], target: &[Label]) -> bool {
        self.fixed.iter().all(|&place| target[place] == labels[place] || target[place] == WILD)
            && self.orbits.iter().all(|orbit| orbit.suffices(labels, target, &mut self.counts))
    }
}

impl Orbit {
    fn suffices(&self, labels: &[Label], target: &[Label], counts: &mut [u16]) -> bool {
        self.places.iter().for_each(|&place| counts[usize::from(labels[place])] += 1);
        let (mut is_short, mut has_choice) = (false, false);
        for &place in &self.places {
            let (is_wild, count) = (target[place] == WILD, &mut counts[usize::from(target[place])]);
            is_short |= !is_wild && *count == 0;
            has_choice |= is_wild || *count > 1;
            *count = count.saturating_sub(1);
        }
        self.places.iter().for_each(|&place| counts[usize::from(labels[place])] = 0);
        !is_short && (has_choice || !self.has_parity || self.is_odd(labels) == self.is_odd(target))
    }

    fn is_odd(&self, labels: &[Label]) -> bool {
        let inversions = |(at, &place): (usize, &usize)| {
            self.places[..at].iter().filter(|&&earlier| labels[earlier] > labels[place]).count()
        };
        self.places.iter().enumerate().map(inversions).sum::<usize>() % 2 == 1
    }
}
