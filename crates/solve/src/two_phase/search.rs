//! Tries ever longer first phases, on the cube and its inverse with each axis upright.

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
/// A cube that is in or near the group on every axis needs longer ones all the same.
const LONGEST_SECOND_AFTER_SHORT_FIRST: u8 = 15;
/// A first phase that leaves the group and is back in fewer moves than this only repeats a shorter one.
const SHORTEST_EXCURSION: u8 = 5;
const NODES_BETWEEN_CHECKS: u64 = 4096;

/// Takes each solution, and gives the greatest length still wanted, or nothing to end the search.
pub type Listener<'a> = &'a mut dyn FnMut(Vec<Move>) -> Option<usize>;

struct Search<'a, V> {
    vector: V,
    tables: &'a TwoPhase,
    context: &'a Context<'a>,
    listener: Listener<'a>,
    longest: u8,
    nodes_left: u64,
    axis: usize,
    is_inverse: bool,
    path: Vec<u8>,
}

/// Looks for solutions of at most `longest` moves, in at most `nodes` positions.
pub fn run<'a>(
    vector: impl Vector,
    tables: &'a TwoPhase,
    cubies: &Cubies,
    (longest, nodes): (usize, u64),
    context: &'a Context<'a>,
    listener: Listener<'a>,
) -> Result<()> {
    let mut starts: Vec<(usize, bool, Cubies, Place, u8)> = Vec::new();
    for (is_inverse, cubies) in [(false, *cubies), (true, cubies.inverse())] {
        for (axis, view) in views(&cubies).into_iter().enumerate() {
            let place = tables.first.place(&view);
            if starts.iter().all(|&(_, _, known, ..)| known != view) {
                starts.push((axis, is_inverse, view, place, tables.first.distance(vector, place)));
            }
        }
    }
    starts.sort_by_key(|&(.., distance)| distance);
    let longest = longest.min(30) as u8;
    let mut search = Search {
        vector,
        tables,
        context,
        listener,
        longest,
        nodes_left: nodes,
        axis: 0,
        is_inverse: false,
        path: Vec::new(),
    };
    for length in 0..=longest {
        for (axis, is_inverse, view, place, distance) in starts.iter().filter(|&&(.., distance)| distance <= length) {
            (search.axis, search.is_inverse) = (*axis, *is_inverse);
            let flow = if length == 0 {
                search.finish(view, NO_TURN)
            } else {
                search.descend(view, *place, *distance, length, NO_TURN)
            };
            if flow.is_break() {
                return context.check();
            }
        }
    }
    Ok(())
}

impl<V: Vector> Search<'_, V> {
    /// Tries each first phase that ends in exactly `length` more moves.
    fn descend(&mut self, cubies: &Cubies, place: Place, distance: u8, length: u8, last: u8) -> ControlFlow<()> {
        self.nodes_left -= 1;
        let is_stopped =
            self.nodes_left % NODES_BETWEEN_CHECKS == 0 && (self.nodes_left == 0 || self.context.check().is_err());
        if is_stopped || self.path.len() as u8 + length > self.longest {
            return ControlFlow::Break(());
        }
        let (vector, TwoPhase { first, turns, .. }) = (self.vector, self.tables);
        vector.run(
            #[inline(always)]
            || {
                let (neighbours, left) = (first.neighbours(place), length - 1);
                let allowed = turns.follows[usize::from(last)];
                let (mut entries, mut distances, mut open) = ([0; TURNS], [0; TURNS], 0);
                if left == 0 {
                    for turn in each(allowed & self.tables.entering) {
                        open |= u32::from(neighbours.after(turn).is_goal()) << turn;
                    }
                } else {
                    // All are asked for before any is read, so that the waits for memory overlap.
                    for turn in each(allowed) {
                        entries[turn] = first.entry(vector, neighbours.after(turn));
                    }
                    let nearest = u8::from(left < SHORTEST_EXCURSION);
                    for turn in each(allowed) {
                        distances[turn] = first.distance_beside(entries[turn], distance);
                        open |= u32::from((nearest..=left).contains(&distances[turn])) << turn;
                    }
                }
                for turn in each(open) {
                    let child = vector.compose(cubies, &turns.all[turn].views[0]);
                    self.path.push(turn as u8);
                    match left {
                        0 => self.finish(&child, turn as u8)?,
                        _ => self.descend(&child, neighbours.after(turn), distances[turn], left, turn as u8)?,
                    }
                    self.path.pop();
                }
                ControlFlow::Continue(())
            },
        )
    }

    #[inline(always)]
    fn finish(&mut self, cubies: &Cubies, last: u8) -> ControlFlow<()> {
        let (TwoPhase { second, turns, .. }, length) = (self.tables, self.path.len());
        let Some(left) = self.longest.checked_sub(length as u8) else { return ControlFlow::Break(()) };
        let left = left.min(if length == 0 { LONGEST_SECOND_AFTER_SHORT_FIRST } else { LONGEST_SECOND });
        if second.solve(self.vector, turns, cubies, turns.follows[usize::from(last)], left, &mut self.path) {
            self.report()?;
            self.path.truncate(length);
        }
        ControlFlow::Continue(())
    }

    #[cold]
    fn report(&mut self) -> ControlFlow<()> {
        let all = &self.tables.turns.all;
        let original = |&seen: &u8| {
            let turn = all
                .iter()
                .find(|turn| turn.views[self.axis] == all[usize::from(seen)].views[0])
                .expect("a view of a turn is a turn");
            if self.is_inverse { all[usize::from(turn.undo)].turn } else { turn.turn }
        };
        let mut moves: Vec<Move> = self.path.iter().map(original).collect();
        if self.is_inverse {
            moves.reverse();
        }
        moves.chunk_by_mut(|a, b| a.axis == b.axis).for_each(<[Move]>::sort_unstable);
        let Some(longest) = (self.listener)(moves) else { return ControlFlow::Break(()) };
        self.longest = self.longest.min(longest.min(30) as u8);
        ControlFlow::Continue(())
    }
}
