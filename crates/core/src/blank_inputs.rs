//! Finds out what a game's inputs look like, by offering drafts to their `Deserialize` and
//! mending whatever it complains of. A game then needs no schema to be played from a form.
//!
//! A schema library would need one more derive on every input, and one that traces `Deserialize`
//! cannot read `#[serde(tag = "type")]`. A usual game takes a few dozen trials.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde_json::{Value, json};

/// Enums within enums multiply, and an input may contain itself.
const MAX_BLANKS: usize = 64;
const MAX_DEPTH: usize = 5;
const MAX_TRIALS: u32 = 10_000;

/// One well-formed input of each kind, with empty values and no optional fields.
pub(crate) fn blank_inputs<I: DeserializeOwned>() -> Vec<Value> {
    let read = |draft: &Value| I::deserialize(Draft(draft)).map(drop);
    let mut search = Search { read, found: Vec::new(), trials: 0 };
    search.fill(&Value::Null, &[]);
    search.found
}

struct Search {
    read: fn(&Value) -> Result<(), ParseError>,
    found: Vec<Value>,
    trials: u32,
}

impl Search {
    fn try_out(&mut self, draft: &Value) -> Result<(), ParseError> {
        self.trials += 1;
        let is_spent = self.trials > MAX_TRIALS || self.found.len() == MAX_BLANKS;
        if is_spent { Err(ParseError::Other) } else { (self.read)(draft) }
    }

    /// Puts at `place` the first value that fits, or each variant of an enum.
    fn fill(&mut self, draft: &Value, place: &[&str]) {
        if place.len() > MAX_DEPTH {
            return;
        }
        // A tag would also take a number, and a struct a list, so text and objects come first.
        let blanks = [json!(""), json!(0), json!(1), json!(false), json!({}), json!([])];
        for blank in blanks.into_iter().chain([json!([0, 0]), json!([0, 0, 0]), Value::Null]) {
            let filled = with(draft, place, blank);
            match self.try_out(&filled) {
                Err(ParseError::Other) => {}
                Err(ParseError::NotOneOf(names)) => return self.fork(draft, place, names),
                _ => return self.complete(filled, place),
            }
        }
    }

    fn fork(&mut self, draft: &Value, place: &[&str], variants: &[&str]) {
        for &name in variants {
            let bare = with(draft, place, name.into());
            match self.try_out(&bare) {
                Err(ParseError::Other) => self.fill(draft, &[place, &[name]].concat()),
                _ => self.complete(bare, place),
            }
        }
    }

    /// Adds the next missing field to the nearest object, from `place` outwards, that wants it.
    fn complete(&mut self, draft: Value, place: &[&str]) {
        let field = match self.try_out(&draft) {
            Ok(()) => return self.found.push(draft),
            Err(ParseError::Missing(field)) => field,
            Err(_) => return,
        };
        for owner in (0..=place.len()).rev().map(|depth| &place[..depth]) {
            let object = owner.iter().fold(&draft, |value, &key| &value[key]).as_object();
            let home = [owner, &[field]].concat();
            if object.is_some_and(|object| !object.contains_key(field))
                && self.try_out(&with(&draft, &home, Value::Null))
                    != Err(ParseError::Missing(field))
            {
                return self.fill(&draft, &home);
            }
        }
    }
}

fn with(draft: &Value, place: &[&str], value: Value) -> Value {
    let mut draft = draft.clone();
    *place.iter().fold(&mut draft, |value, &key| &mut value[key]) = value;
    draft
}

/// Keeps what `serde_json`'s errors turn into prose.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("not an input")]
enum ParseError {
    Missing(&'static str),
    NotOneOf(&'static [&'static str]),
    Other,
}

impl de::Error for ParseError {
    fn custom<T>(_: T) -> Self {
        Self::Other
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self::NotOneOf(expected)
    }
}

/// Reads a value as `serde_json` does, but fails with a [`ParseError`].
struct Draft<'a>(&'a Value);

fn entries(object: &serde_json::Map<String, Value>) -> impl Iterator<Item = (&str, Draft<'_>)> {
    object.iter().map(|(key, value)| (key.as_str(), Draft(value)))
}

impl<'de> IntoDeserializer<'de, ParseError> for Draft<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Draft<'de> {
    type Error = ParseError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ParseError> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(value) => visitor.visit_u64(value.as_u64().unwrap_or_default()),
            Value::String(value) => visitor.visit_str(value),
            Value::Array(items) => {
                SeqDeserializer::new(items.iter().map(Draft)).deserialize_any(visitor)
            }
            Value::Object(object) => MapDeserializer::new(entries(object)).deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ParseError> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, ParseError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ParseError> {
        match self.0 {
            Value::String(name) => visitor.visit_enum(name.as_str().into_deserializer()),
            Value::Object(object) => visitor
                .visit_enum(MapAccessDeserializer::new(MapDeserializer::new(entries(object)))),
            _ => Err(ParseError::Other),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

#[cfg(test)]
#[allow(dead_code)]
mod tests {
    use serde::Deserialize;

    use super::*;
    use crate::Seat;

    #[derive(Deserialize)]
    enum Side {
        Left,
        Right,
    }

    #[derive(Deserialize)]
    struct Spot {
        x: f32,
        y: f32,
    }

    #[test]
    fn tagged_inputs_are_found_with_their_fields() {
        #[derive(Deserialize)]
        #[serde(tag = "type")]
        enum Input {
            Pass,
            Say { text: String, loud: bool, to: Option<Seat> },
            Throw { at: Spot, cards: Vec<u8>, by: Seat },
            Turn { side: Side, by: [u8; 2] },
        }
        let expected = [
            json!({ "type": "Pass" }),
            json!({ "type": "Say", "text": "", "loud": false }),
            json!({ "type": "Throw", "at": { "x": 0, "y": 0 }, "cards": [], "by": 0 }),
            json!({ "type": "Turn", "side": "Left", "by": [0, 0] }),
            json!({ "type": "Turn", "side": "Right", "by": [0, 0] }),
        ];
        assert_eq!(blank_inputs::<Input>(), expected);
    }

    #[test]
    fn so_are_plain_enums_and_bare_values() {
        #[derive(Deserialize)]
        enum Input {
            Pass,
            Vote(Seat),
            Walk { to: Spot },
        }
        let walk = json!({ "Walk": { "to": { "x": 0, "y": 0 } } });
        assert_eq!(blank_inputs::<Input>(), [json!("Pass"), json!({ "Vote": 0 }), walk]);
        assert_eq!(blank_inputs::<u8>(), [json!(0)]);
        assert_eq!(blank_inputs::<()>(), [Value::Null]);
    }

    #[test]
    fn an_input_that_contains_itself_gives_a_bounded_list() {
        #[derive(Deserialize)]
        enum Sum {
            One,
            Add { left: Box<Sum>, right: Box<Sum> },
        }
        let found = blank_inputs::<Sum>();
        assert!((2..=MAX_BLANKS).contains(&found.len()));
        assert!(found.iter().all(|blank| Sum::deserialize(blank).is_ok()));
    }
}
