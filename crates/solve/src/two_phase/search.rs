//! Tries ever longer first phases, on the cube and its inverse with each axis upright.
//!
//! Nearly all the time goes into waiting for table entries, so nodes are taken off the stack several at a time, and
//! all their entries are asked for before any is read.

use super::TwoPhase;
use super::first::{Place, TURNS};
use crate::context::Context;
use crate::cube3::turns::{NO_TURN, each, views};
use crate::error::Result;
use std::ops::ControlFlow;
use twistlab_puzzle::cubies::Vector;
use twistlab_puzzle::{Cubies, Move};

/// Longer second phases cost more to search than the next first phase does.
const LONGEST_SECOND: u8 = 12;
/// A cube that is in the group on every axis needs longer ones all the same.
const LONGEST_SECOND_ALONE: u8 = 15;
/// A first phase that leaves the group and is back in fewer moves than this only repeats a shorter one.
const SHORTEST_EXCURSION: u8 = 5;
/// As many turns as a path holds.
const LONGEST: usize = 25;
const TURN_BITS: u32 = 5;
const BATCH: usize = 12;
const BATCHES_BETWEEN_CHECKS: u64 = 256;

/// Takes each solution, and gives the greatest length still wanted, or nothing to end the search.
pub type Listener<'a> = &'a mut dyn FnMut(Vec<Move>) -> Option<usize>;

#[derive(Clone, Copy)]
struct Node {
    cubies: Cubies,
    /// [`NO_TURN`] and then the turns so far, the last in the lowest bits.
    path: u128,
    place: Place,
    distance: u8,
    /// Turns until the first phase ends.
    left: u8,
    axis: u8,
    is_inverse: bool,
}

struct Search<'a, V> {
    vector: V,
    tables: &'a TwoPhase,
    listener: Listener<'a>,
    longest: u8,
    stack: Vec<Node>,
    /// Nodes at the end of a first phase.
    arrived: Vec<Node>,
    parents: Vec<Node>,
    second_phase: Vec<u8>,
}

/// Looks for solutions of at most `longest` moves, in about `nodes` positions at most.
pub fn run(
    vector: impl Vector,
    tables: &TwoPhase,
    cubies: &Cubies,
    (longest, nodes): (usize, u64),
    context: &Context<'_>,
    listener: Listener<'_>,
) -> Result<()> {
    let mut starts: Vec<Node> = Vec::new();
    for (is_inverse, cubies) in [(false, *cubies), (true, cubies.inverse())] {
        for (axis, cubies) in (0..).zip(views(&cubies)) {
            if starts.iter().all(|start| start.cubies != cubies) {
                let place = tables.first.place(&cubies);
                let distance = tables.first.distance(vector, place);
                starts.push(Node { cubies, path: NO_TURN.into(), place, distance, left: 0, axis, is_inverse });
            }
        }
    }
    // The nearest comes off the stack first.
    starts.sort_by_key(|start| std::cmp::Reverse(start.distance));
    let longest = longest.min(LONGEST - 1) as u8;
    let (stack, arrived, parents, second_phase) = Default::default();
    let mut search = Search { vector, tables, listener, longest, stack, arrived, parents, second_phase };
    vector.run(
        #[inline(always)]
        || {
            let mut batches = 0;
            for length in 0..=longest {
                let within_reach =
                    starts.iter().filter(|start| start.distance <= length).map(|&start| Node { left: length, ..start });
                if length == 0 { &mut search.arrived } else { &mut search.stack }.extend(within_reach);
                while !search.stack.is_empty() || !search.arrived.is_empty() {
                    batches += 1;
                    if batches % BATCHES_BETWEEN_CHECKS == 0 {
                        context.check()?;
                    }
                    search.expand();
                    if search.finish(length).is_break() || batches > nodes / BATCH as u64 {
                        return Ok(());
                    }
                }
            }
            Ok(())
        },
    )
}

impl Node {
    fn last(&self) -> usize {
        self.path as usize % (1 << TURN_BITS)
    }
}

impl<V: Vector> Search<'_, V> {
    /// Replaces the nodes on top of the stack by those of their children that can still end the first phase on time.
    #[inline(always)]
    fn expand(&mut self) {
        let (vector, TwoPhase { first, turns, entering, .. }) = (self.vector, self.tables);
        let child = |parent: &Node, turn: usize, place: Place, distance: u8| Node {
            cubies: vector.compose(&parent.cubies, &turns.all[turn].views[0]),
            path: parent.path << TURN_BITS | turn as u128,
            left: parent.left - 1,
            place,
            distance,
            ..*parent
        };
        let mut entries = [[0; TURNS]; BATCH];
        self.parents.clear();
        while self.parents.len() < BATCH {
            let Some(node) = self.stack.pop() else { break };
            let (neighbours, allowed) = (first.neighbours(node.place), turns.follows[node.last()]);
            if node.left == 1 {
                let ends = each(allowed & entering).filter(|&turn| neighbours.after(turn).is_goal());
                self.arrived.extend(ends.map(|turn| child(&node, turn, node.place, 0)));
            } else {
                for turn in each(allowed) {
                    entries[self.parents.len()][turn] = first.entry(vector, neighbours.after(turn));
                }
                self.parents.push(node);
            }
        }
        for (parent, entries) in self.parents.iter().zip(&entries).rev() {
            let (left, mut distances, mut open) = (parent.left - 1, [0; TURNS], 0);
            let nearest = u8::from(left < SHORTEST_EXCURSION);
            for turn in each(turns.follows[parent.last()]) {
                distances[turn] = first.distance_beside(entries[turn], parent.distance);
                open |= u32::from(distances[turn].wrapping_sub(nearest) <= left - nearest) << turn;
            }
            let neighbours = first.neighbours(parent.place);
            self.stack.extend(each(open).map(|turn| child(parent, turn, neighbours.after(turn), distances[turn])));
        }
    }

    /// Tries a second phase after each first one of `length` that has ended.
    #[inline(always)]
    fn finish(&mut self, length: u8) -> ControlFlow<()> {
        let (vector, TwoPhase { second, turns, .. }) = (self.vector, self.tables);
        let allowance = |longest: u8| {
            let left = longest.checked_sub(length).map_or(ControlFlow::Break(()), ControlFlow::Continue)?;
            ControlFlow::Continue(left.min(if length == 0 { LONGEST_SECOND_ALONE } else { LONGEST_SECOND }))
        };
        let left = allowance(self.longest)?;
        self.arrived.retain(|node| second.is_worth_trying(vector, &node.cubies, left));
        while let Some(node) = self.arrived.pop() {
            self.second_phase.clear();
            if second.solve(
                vector,
                turns,
                &node.cubies,
                turns.follows[node.last()],
                allowance(self.longest)?,
                &mut self.second_phase,
            ) {
                self.report(&node, length)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[cold]
    fn report(&mut self, node: &Node, length: u8) -> ControlFlow<()> {
        let TwoPhase { turns, seen_as, .. } = self.tables;
        let original = |seen: u8| {
            let number = seen_as
                .iter()
                .position(|views| views[usize::from(node.axis)] == seen)
                .expect("a view of a turn is a turn");
            turns.all[if node.is_inverse { turns.all[number].undo.into() } else { number }].turn
        };
        let first_phase =
            (0..u32::from(length)).rev().map(|back| (node.path >> (back * TURN_BITS)) as u8 % (1 << TURN_BITS));
        let mut moves: Vec<Move> = first_phase.chain(self.second_phase.iter().copied()).map(original).collect();
        if node.is_inverse {
            moves.reverse();
        }
        moves.chunk_by_mut(|a, b| a.axis == b.axis).for_each(<[Move]>::sort_unstable);
        let Some(longest) = (self.listener)(moves) else { return ControlFlow::Break(()) };
        self.longest = longest.min(self.longest.into()) as u8;
        ControlFlow::Continue(())
    }
}
