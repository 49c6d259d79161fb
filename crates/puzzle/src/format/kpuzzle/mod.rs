//! The KPuzzle JSON of cubing.js: orbits of pieces that are permuted and turned, with no shape.
//!
//! Here each orbit is a face, and a piece with `k` orientations is `k` stickers in a row.

mod export;
mod import;
mod pattern;

use super::{json, unwrapped};
use crate::error::{Error, Result, quoted};
use crate::limits;
pub use import::read_puzzle;
pub use pattern::{read_state, write_state};
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Document {
    #[serde(default)]
    name: String,
    orbits: Vec<Orbit>,
    default_pattern: Entries<Pieces>,
    moves: Entries<Entries<Transformation>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    derived_moves: Option<Entries<String>>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Orbit {
    orbit_name: String,
    num_pieces: u8,
    num_orientations: u8,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Pieces {
    /// `null` is a piece that does not matter, in a goal.
    pieces: Vec<Option<u8>>,
    orientation: Vec<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    orientation_mod: Option<Vec<u8>>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
struct Transformation {
    permutation: Vec<u8>,
    orientation_delta: Vec<u8>,
}

/// An object that keeps its order, and refuses a key that it has twice.
struct Entries<T>(Vec<(String, T)>);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, T: DeserializeOwned> Visitor<'de> for Entries<T> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if self.get(&key).is_some() || self.0.len() == limits::MOVE_NAMES {
                let fault = if self.get(&key).is_some() { "is named twice" } else { "is one name too many" };
                return Err(serde::de::Error::custom(format!("{} {fault}", quoted(&key))));
            }
            self.0.push((key, map.next_value()?));
        }
        Ok(self)
    }
}

impl<T: Serialize> Serialize for Entries<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<T> Entries<T> {
    fn get(&self, key: &str) -> Option<&T> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }
}

/// The parser recurses into values that it skips, so their depth is checked first.
fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    let mut depth = 0usize;
    for (at, byte) in text.bytes().enumerate() {
        depth = (depth + usize::from(b"[{".contains(&byte))).saturating_sub(usize::from(b"]}".contains(&byte)));
        if depth > limits::NESTING {
            return Err(Error::new(format!("brackets nest at most {} deep", limits::NESTING)).at(text, at..at + 1));
        }
    }
    json::parse(text, unwrapped(text))
}
