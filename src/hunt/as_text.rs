//! A board in a saved search, as its line of text. The feature `serde` may be off.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::board::Board;

pub(super) fn serialize<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(board)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
}
