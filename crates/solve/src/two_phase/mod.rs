//! Two-phase search.
