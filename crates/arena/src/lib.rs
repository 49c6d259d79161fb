//! An endless benchmark of twisty-puzzle tasks for language models and agents, scored by simulation.
//!
//! ```
//! use twistlab_arena::{Kind, Spec, TaskSet};
//! use twistlab_puzzle::Puzzle;
//! use twistlab_solve::{Control, Settings, Solver};
//!
//! let mut spec = Spec::new(Puzzle::cube(3)?, Kind::Path);
//! spec.distance = Some(2..=2);
//! let task = TaskSet::new(spec)?.task(0, &Solver::new(Settings::default())?, &Control::default())?;
//! assert!(task.prompt().contains("<answer>"));
//! assert!(task.score(&format!("I think it is <answer>{}</answer>", task.answer())).correct);
//! assert!(!task.score("<answer>R0 R0'</answer>").correct);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Items hidden from these pages serve the other twistlab crates, and may change in any release.

mod agent;
mod arc;
mod examples;
mod form;
mod generate;
mod model;
mod move_set;
mod prompt;
mod reply;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod run;
mod score;
mod spec;
mod task;
mod task_line;

pub use generate::TaskSet;
#[doc(hidden)]
pub use reply::Attempt;
pub use score::{Mistake, Reason, Score};
#[doc(hidden)]
pub use spec::parse_distance;
pub use spec::{End, Kind, Rules, Shown, Spec};
pub use task::Task;
pub use twistlab_solve::Error;

type Result<T> = std::result::Result<T, Error>;

/// Returns early with a formatted [`Error::Input`].
macro_rules! refuse {
    ($($message:tt)*) => { return Err(twistlab_puzzle::Error::new(format!($($message)*)).into()) };
}
use refuse;
