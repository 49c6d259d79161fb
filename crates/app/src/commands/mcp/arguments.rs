//! What each tool takes. The comments are the descriptions that a model reads.

use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;
use serde_json::{Map, Value};

/// A state as a JSON object, or as text in any format.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a state must be a JSON object or a string")]
#[schemars(inline)]
pub enum StateText {
    Object(Map<String, Value>),
    Text(String),
}

/// A tool's own fields, after those that name the puzzle. Unknown ones are refused, so that none is passed over.
macro_rules! about_a_puzzle {
    ($name:ident { $($fields:tt)* }) => {
        #[derive(Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            /// NxNxN, a cuboid such as 2x2x3, dino, pyraminx, skewb, megaminx, mirror or hexprism. By default 3x3x3, or
            /// what the state implies.
            pub puzzle: Option<String>,
            /// For cubes: standard (R2 is a half turn) or layers (R2 is the third layer from R).
            pub notation: Option<String>,
            $($fields)*
        }
    };
}

about_a_puzzle!(Info {});

about_a_puzzle!(Apply {
    /// The state to start from. By default the solved one.
    pub state: Option<StateText>,
    /// Moves, with spaces between them.
    pub moves: String,
    /// Whether to give the state after each move.
    #[serde(default)]
    pub steps: bool,
});

about_a_puzzle!(Show {
    /// The state to start from. By default the solved one.
    pub state: Option<StateText>,
    /// Moves to make first.
    #[serde(default)]
    pub moves: String,
    /// net (the default) or 3d.
    pub view: Option<String>,
    /// Whether each sticker shows the letter of its colour.
    #[serde(default)]
    pub letters: bool,
});

about_a_puzzle!(Scramble {
    /// The same seed gives the same state.
    pub seed: u64,
});

about_a_puzzle!(Solve {
    /// The state to start from. By default the solved one.
    pub state: Option<StateText>,
    /// Moves to make first: a scramble.
    #[serde(default)]
    pub moves: String,
    /// The very state to reach, with ? for stickers that do not matter. By default any solved one.
    pub goal: Option<StateText>,
    /// Whether to look for a shortest solution, for up to two minutes.
    #[serde(default)]
    pub optimal: bool,
    /// htm, qtm, stm or qstm. By default qstm in layers notation, and else htm.
    pub metric: Option<String>,
});

about_a_puzzle!(PickTask {
    /// The number of the task in its set, from 0. By default the one after the last that was given.
    pub index: Option<u64>,
    /// move, sequence or path (the default). Leave out this and all below if the server has tasks of its own.
    pub kind: Option<String>,
    /// The proved distance.
    pub distance: Option<usize>,
    /// Each seed gives another set.
    pub seed: Option<u64>,
    /// How states are shown: json (the default), net or picture.
    pub state: Option<String>,
    /// stated (the default), or examples.
    pub rules: Option<String>,
    /// Where a path leads: solved (the default) or random.
    pub end: Option<String>,
});

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// The id of the task.
    pub id: String,
    /// The answer, as the prompt asks for it.
    pub response: String,
}
