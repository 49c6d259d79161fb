//! The tables of the optimal solver, in tiers.

use crate::context::Context;
use crate::cube3::coordinates::{Corners, EDGES, Edges, Sides};
use crate::cube3::levels::Builder;
use crate::cube3::turns::Turns;
use crate::error::Result;
use crate::steps::mix;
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
    /// For 30 times as many entries: whether the distance is above each of two thresholds.
    Medium,
    /// The same for 60 times as many.
    Large,
}

impl Tier {
    /// The bytes that it needs. At the peak of its build, a process takes a few percent more.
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

/// Lower bounds on the distance to the group, in `BITS` for every `SHARING` entries.
pub struct Bounds<const BITS: usize, const SHARING: usize> {
    corners: Arc<Corners>,
    edges: &'static Edges,
    table: Table,
    /// The greatest bound that it gives.
    pub reach: u8,
}

pub type Small = Bounds<4, 1>;

/// Two thresholds, a move apart. So few entries are within the inner one that two can share a bit.
pub struct Big {
    pub outer: Bounds<1, 1>,
    pub inner: Bounds<1, 2>,
}

impl Small {
    pub fn get(metric: Metric, context: &Context<'_>) -> Result<Arc<Self>> {
        let name = Tier::Small.name(metric);
        context
            .shared(&name, || Self::load(&name, &Arc::new(Corners::new(Sides::Ignored)), metric, context, build_small))
    }
}

impl Big {
    pub fn get(tier: Tier, metric: Metric, context: &Context<'_>) -> Result<Arc<Self>> {
        let name = tier.name(metric);
        context.shared(&name, || {
            let corners = Arc::new(Corners::new(if tier == Tier::Large { Sides::Known } else { Sides::Grouped }));
            let outer = Bounds::load(&name, &corners, metric, context, |builder, report| {
                build_big::<1>(builder, None, report)
            })?;
            let build_inner =
                |builder: &Builder<'_>, report: Report<'_>| build_big::<2>(builder, Some(outer.reach - 1), report);
            Ok(Self {
                inner: Bounds::load(&name.replace('.', "-inner."), &corners, metric, context, build_inner)?,
                outer,
            })
        })
    }

    /// Adds up `count` bytes from random places, with nothing to do but prefetch them: no search can look up faster.
    #[inline(always)]
    pub fn read_at_random(&self, vector: impl Vector, count: u64) -> u64 {
        const AHEAD: u64 = 64;
        let byte = |number: u64| {
            let table = if number.is_multiple_of(2) { &self.outer.table } else { &self.inner.table };
            &table[((u128::from(mix(number)) * table.len() as u128) >> 64) as usize]
        };
        let mut sum = 0;
        for number in 0..count {
            vector.prefetch(byte(number + AHEAD));
            sum += u64::from(*byte(number));
        }
        sum
    }
}

type Report<'a> = &'a (dyn Fn(f64) -> Result<()> + Sync);

impl<const BITS: usize, const SHARING: usize> Bounds<BITS, SHARING> {
    fn load(
        name: &str,
        corners: &Arc<Corners>,
        metric: Metric,
        context: &Context<'_>,
        build: impl FnOnce(&Builder<'_>, Report<'_>) -> Result<Buffer> + Send,
    ) -> Result<Self> {
        let table = context
            .table(name, || build(&Builder::new(corners, &Turns::new(metric)), &|done| context.building(name, done)))?;
        Ok(Self { reach: table[table.len() - 1], edges: &EDGES, corners: corners.clone(), table })
    }

    #[inline(always)]
    pub fn entry(&self, features: Features) -> usize {
        self.edges.entry(self.corners.class(features), features.slice, features.flips) / SHARING
    }

    #[inline(always)]
    pub fn prefetch(&self, vector: impl Vector, entry: usize) {
        vector.prefetch(&self.table[entry / (8 / BITS)]);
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

fn build_small(builder: &Builder<'_>, report: Report<'_>) -> Result<Buffer> {
    let (mut levels, mut share) = (vec![builder.first()], 0.0f64);
    while share < SMALL_SHARE && levels.len() < 15 {
        levels.push(builder.next(&levels[levels.len() - 1], &|_| report(share.sqrt()))?);
        share = levels[levels.len() - 1].density();
    }
    Ok(with_reach(builder.pack::<4>(&levels, |distance| distance as u8), levels.len()))
}

/// With no `reach`, it goes as far as memory allows.
fn build_big<const SHARING: usize>(builder: &Builder<'_>, reach: Option<u8>, report: Report<'_>) -> Result<Buffer> {
    // The last level takes most of the time, and the ones before it little more than their share of the entries.
    const BEFORE_LAST: f64 = 0.3;
    let (mut level, mut distance, mut share, mut expected) = (builder.first(), 0usize, 0.0, 0.0);
    while reach.map_or(expected <= MOST_LISTED_SHARE, |reach| distance + 2 < reach.into()) {
        let done_at = |share: f64| BEFORE_LAST * (share / MOST_LISTED_SHARE).powf(0.3);
        level = builder.next(&level, &|done| report(done_at(share) + done * (done_at(expected) - done_at(share))))?;
        let reached = level.density();
        // Growth slows a little from level to level.
        expected = if share > 0.0 { reached * reached / share * 0.96 } else { 0.0 };
        (distance, share) = (distance + 1, reached);
    }
    let table = builder.next_as_bits::<SHARING>(&level, &|done| report(BEFORE_LAST + done * (1.0 - BEFORE_LAST)))?;
    Ok(with_reach(table, distance + 2))
}
