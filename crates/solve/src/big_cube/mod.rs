//! Cubes from the 4×4×4 up.
