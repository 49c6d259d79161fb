//! How to get from one state of a puzzle to another. Every answer is replayed on the simulator before it is returned.
//!
//! ```
//! use twistlab_puzzle::{Algorithm, Notation, Puzzle};
//! use twistlab_solve::{Control, Request, Settings, Solver};
//!
//! let cube = Puzzle::named("2x2x2")?;
//! let mut state = cube.solved();
//! state.apply(&Algorithm::parse(&cube, "R U F2", None)?);
//!
//! let mut settings = Settings::default();
//! settings.cache = None;
//! let outcome = Solver::new(settings)?.solve(&state, &Request::default(), &Control::default())?;
//! let solution = &outcome.solutions[0];
//! assert_eq!(Notation::Standard.write(&cube, &solution.moves), "F2 U' R'");
//! assert!(solution.optimal);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod batch;
mod big_cube;
mod complete;
mod context;
mod control;
mod cube3;
mod distances;
mod error;
mod exhaustive;
mod finish;
mod frame;
mod general;
mod optimal;
mod ordered;
mod plan;
mod prepare;
mod problem;
mod quick;
mod replay;
mod request;
mod scramble;
mod short_words;
mod solver;
mod stage;
mod steps;
mod tables;
mod two_phase;
mod worrell;

pub use control::{Control, Progress};
pub use error::Error;
pub use request::{Goal, Method, Outcome, Request, Solution};
pub use solver::{Settings, Solver};
pub use stage::Stage;
pub use tables::CachedTable;
pub use worrell::WORRELL_TRANSFORMS;
