//! Pictures of any puzzle: for the terminal, and as SVG or PNG.
//!
//! ```
//! use twistlab_draw::{Picture, Style};
//! let state = twistlab_puzzle::Puzzle::named("pyraminx")?.solved();
//! assert!(Picture::of_state(&state, Style::default())?.to_svg().starts_with("<svg"));
//! # Ok::<(), twistlab_puzzle::Error>(())
//! ```

mod arrows;
mod panel;
mod picture;
mod png;
mod shape;
mod svg;
mod terminal;
mod tiles;

pub use picture::Picture;
pub use terminal::{effect_for_terminal, state_for_terminal};

/// How a puzzle is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Unfolded.
    #[default]
    Net,
    /// In space: from the front, and from behind.
    Solid,
}

/// How a picture is drawn.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Style {
    /// How the puzzle is seen.
    pub view: View,
    /// Whether each sticker shows the letter of its colour.
    pub letters: bool,
}
