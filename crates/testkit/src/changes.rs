//! The texts and numbers of one JSON document that another does not have in the same place.

use serde::Serialize;
use serde_json::Value;
use shindig_core::{Game, Match, Viewer};

/// Shorter text is too likely to be part of other text by chance.
pub const SHORTEST_QUOTATION: usize = 3;

/// A text or a number, and what the other document has in its place.
pub struct Change {
    pub path: String,
    pub from: Value,
    pub to: Value,
}

impl Change {
    pub fn starts_as(&self, other: &Self) -> bool {
        self.path == other.path && self.from == other.from
    }
}

pub fn changes(from: &Value, to: &Value) -> Vec<Change> {
    let mut unread = vec![(String::new(), from, to)];
    let mut changes = Vec::new();
    while let Some((path, from, to)) = unread.pop() {
        match from {
            Value::Object(fields) => {
                let changed = fields.iter().filter(|&(key, one)| *one != to[key]);
                unread.extend(changed.map(|(key, one)| (format!("{path}.{key}"), one, &to[key])));
            }
            Value::Array(items) => {
                let changed = items.iter().enumerate().filter(|&(at, one)| *one != to[at]);
                unread.extend(changed.map(|(at, one)| (format!("{path}[{at}]"), one, &to[at])));
            }
            Value::String(_) | Value::Number(_) if from != to => {
                changes.push(Change { path, from: from.clone(), to: to.clone() });
            }
            _ => {}
        }
    }
    changes
}

/// Every text and number, with its path.
pub fn leaves(document: &Value) -> impl Iterator<Item = (String, Value)> + use<> {
    changes(document, &Value::Null).into_iter().map(|leaf| (leaf.path, leaf.from))
}

/// Goes through text, so that a float is rounded as it is when it is sent.
pub fn to_json(value: &impl Serialize) -> Value {
    let json = serde_json::to_string(value).expect("a game's types serialise as JSON");
    json.parse().unwrap_or_default()
}

/// The state often refers into the pack, and the view of one who knows the secret spells that out.
pub fn state_and_view<G: Game>(game: &Match<G>, knower: Viewer) -> Value {
    let parts = [("state", to_json(game.game())), ("view", to_json(&game.view(knower)))];
    parts.into_iter().collect()
}
