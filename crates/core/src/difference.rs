//! Finds where two JSON values part, so that a tool can tell an author which field to look at.

use serde_json::Value;

/// The first field or item in which two JSON values differ.
#[derive(Clone, Debug)]
pub struct Difference<'a> {
    /// The way to it from the top, such as `.players[2].score`.
    pub path: String,
    /// What each value has there, if anything.
    pub values: [Option<&'a Value>; 2],
}

impl<'a> Difference<'a> {
    /// `None` if they are equal.
    pub fn between(one: Option<&'a Value>, other: Option<&'a Value>) -> Option<Self> {
        let below = |step: String, one, other| {
            let inner = Self::between(one, other)?;
            Some(Self { path: step + &inner.path, ..inner })
        };
        match (one, other) {
            _ if one == other => None,
            (Some(Value::Object(one)), Some(Value::Object(other))) => {
                let mut keys = one.keys().chain(other.keys());
                keys.find_map(|key| below(format!(".{key}"), one.get(key), other.get(key)))
            }
            (Some(Value::Array(one)), Some(Value::Array(other))) => {
                let mut indices = 0..one.len().max(other.len());
                indices.find_map(|at| below(format!("[{at}]"), one.get(at), other.get(at)))
            }
            _ => Some(Self { path: String::new(), values: [one, other] }),
        }
    }
}
