use crate::context::Context;
use crate::error::Result;
use crate::ordered::Sink;

/// A search that misses nothing. Run at each length in turn, it proves what is shortest.
pub trait Exhaustive {
    /// Hands `sink` every solution of just this length, in a fixed order; of turns that commute, in one order only.
    fn at_length(&mut self, length: usize, context: &Context<'_>, sink: Sink<'_>) -> Result<()>;

    /// Whether this length is so little work that it is worth trying before any quicker method.
    fn is_cheap(&self, length: usize) -> bool;

    /// A length that no sequence of moves exceeds, as when all the moves commute.
    fn longest(&self) -> usize {
        usize::MAX
    }
}
