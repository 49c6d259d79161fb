//! The tables of the optimal solver, in tiers.

use crate::context::Context;
use crate::cube3::coordinates::{Corners, EDGES, Edges, Sides};
use crate::cube3::levels::Builder;
use crate::cube3::turns::Turns;
use crate::error::Result;
use crate::tables::{Buffer, Table};
use std::sync::Arc;
use twistlab_puzzle::Metric;
use twistlab_puzzle::cubies::{Features, Vector};

/// The small table is filled until this share is reached; the rest gets the next distance as its bound.
const SMALL_SHARE: f64 = 0.8;
/// While a big table is built, the level before its last is held as a list, which fits up to this share.
const MOST_LISTED_SHARE: f64 = 0.042;

/// The size of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// Four bits an entry: the distance to the domino group.
    Small,
    /// One bit an entry, for 30 times as many: whether the distance is above a threshold.
    Medium,
    /// The same for 60 times as many.
    Large,
}

impl Tier {
    /// The bytes that building it takes, beside the small tier.
    pub fn memory(self) -> u64 {
        [256 << 20, 1 << 30, 2 << 30][self as usize]
    }

    /// The biggest tier that fits.
    pub fn within(memory: u64) -> Option<Self> {
        [Self::Large, Self::Medium, Self::Small].into_iter().find(|tier| tier.memory() <= memory)
    }

    pub fn name(self, metric: Metric) -> String {
        format!("3x3x3-{metric}-{}.v1", ["small", "medium", "large"][self as usize])
    }
}

/// Lower bounds on the distance to the group, in `BITS` an entry.
pub struct Bounds<const BITS: usize> {
    corners: Corners,
    edges: &'static Edges,
    table: Table,
    /// The greatest bound that it gives.
    pub reach: u8,
}

pub type Small = Bounds<4>;
pub type Big = Bounds<1>;

impl<const BITS: usize> Bounds<BITS> {
    pub fn get(tier: Tier, metric: Metric, context: &Context<'_>) -> Result<Arc<Self>> {
        let name = tier.name(metric);
        context.shared(&name, || {
            let corners = Corners::new([Sides::Ignored, Sides::Grouped, Sides::Known][tier as usize]);
            let table = context.table(&name, || {
                let builder = Builder::new(&corners, &Turns::new(metric));
                let report = |done: f64| context.building(&name, done);
                if tier == Tier::Small { build_small(&builder, report) } else { build_big(&builder, report) }
            })?;
            Ok(Self { reach: table[table.len() - 1], edges: &EDGES, corners, table })
        })
    }

    /// The entry for a position, which starts to load.
    #[inline(always)]
    pub fn entry(&self, vector: impl Vector, features: Features) -> usize {
        let entry = self.edges.entry(self.corners.class(features), features.slice, features.flips);
        vector.prefetch(&self.table[entry / (8 / BITS)]);
        entry
    }

    #[inline(always)]
    pub fn bound(&self, entry: usize) -> u8 {
        let code = self.table[entry / (8 / BITS)] >> (entry % (8 / BITS) * BITS) & ((1 << BITS) - 1);
        if BITS == 1 { (1 - code) * self.reach } else { code }
    }
}

/// A table's last byte is its reach.
fn with_reach(mut table: Buffer, reach: usize) -> Buffer {
    let last = table.len() - 1;
    table[last] = reach as u8;
    table
}

fn build_small(builder: &Builder<'_>, report: impl Fn(f64) -> Result<()> + Sync) -> Result<Buffer> {
    let (mut levels, mut share) = (vec![builder.first()], 0.0f64);
    while share < SMALL_SHARE && levels.len() < 15 {
        levels.push(builder.next(&levels[levels.len() - 1], &|_| report(share.sqrt()))?);
        share = levels[levels.len() - 1].density();
    }
    Ok(with_reach(builder.pack::<4>(&levels, |distance| distance as u8), levels.len()))
}

fn build_big(builder: &Builder<'_>, report: impl Fn(f64) -> Result<()> + Sync) -> Result<Buffer> {
    // The last level takes most of the time, and the ones before it little more than their share of the entries.
    const BEFORE_LAST: f64 = 0.3;
    let (mut level, mut distance, mut share, mut expected) = (builder.first(), 0, 0.0, 0.0);
    while expected <= MOST_LISTED_SHARE {
        let done_at = |share: f64| BEFORE_LAST * (share / MOST_LISTED_SHARE).powf(0.3);
        level = builder.next(&level, &|done| report(done_at(share) + done * (done_at(expected) - done_at(share))))?;
        let reached = level.density();
        // Growth slows a little from level to level.
        expected = if share > 0.0 { reached * reached / share * 0.96 } else { 0.0 };
        (distance, share) = (distance + 1, reached);
    }
    let table = builder.next_as_bits(&level, &|done| report(BEFORE_LAST + done * (1.0 - BEFORE_LAST)))?;
    Ok(with_reach(table, distance + 2))
}
