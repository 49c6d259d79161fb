//! How to get from one state of a puzzle to another.

mod big_cube;
mod context;
mod control;
mod cube3;
mod error;
mod frame;
mod problem;
mod short_words;
mod tables;
mod two_phase;

pub use control::{Control, Progress};
pub use error::Error;
