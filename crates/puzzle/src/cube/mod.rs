//! N×N×N cubes by arithmetic alone. Faces are numbered U R F D L B, and stickers face by face, row by row.

pub(crate) mod bands;
mod border;
mod centres;
mod layers;
pub mod places;
mod reach;
pub(crate) mod replay;
mod rings;
mod scheme;
mod shuffle;
mod slips;

use crate::error::{Error, Result};
pub(crate) use layers::Layers;
pub use layers::{RINGS, sticker_from_side, transpose};
pub(crate) use reach::identify;
pub use scheme::Scheme;
pub(crate) use shuffle::shuffled;

pub(crate) const FACE_LETTERS: &[u8; 6] = b"URFDLB";

/// Says why these stickers cannot be solved, and which slip in typing them would explain it.
pub(crate) fn check(size: usize, stickers: &[u8]) -> Result<()> {
    reach::check(size, stickers).map_err(|reason| match slips::explain(size, stickers) {
        Some(slip) => Error::new(format!("{reason}. {slip}")),
        None => reason,
    })
}
