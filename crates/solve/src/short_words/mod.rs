//! Any position of any puzzle.
