//! Inputs to try on a game: ones that it has accepted, damaged copies of them, and garbage.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use shindig_core::Rng;

const KEPT_OF_A_KIND: usize = 64;

/// Real inputs, by kind, so that a rare kind is tried as often as a common one.
#[derive(Clone, Default)]
pub struct Inputs(BTreeMap<String, Vec<Value>>);

impl Inputs {
    pub fn add(&mut self, input: Value, rng: &mut Rng) {
        let kept = self.0.entry(kind(&input)).or_default();
        if kept.len() == KEPT_OF_A_KIND {
            kept.swap_remove(rng.below(KEPT_OF_A_KIND as u32) as usize);
        }
        kept.push(input);
    }

    /// One input of each kind.
    pub fn of_each_kind(&self, rng: &mut Rng) -> Vec<Value> {
        self.0.values().filter_map(|kept| rng.pick(kept).cloned()).collect()
    }

    /// A real input, a damaged one or garbage, as JSON.
    pub fn any(&self, rng: &mut Rng) -> String {
        let kinds = self.of_each_kind(rng);
        match (rng.pick(&kinds), rng.below(8)) {
            (None, _) | (_, 0) => garbage(rng),
            (Some(input), 1 | 2) => input.to_string(),
            (Some(input), _) => damaged(input.clone(), rng),
        }
    }
}

/// The tag of an internally or externally tagged enum.
fn kind(input: &Value) -> String {
    match input {
        Value::Object(fields) if fields.contains_key("type") => fields["type"].to_string(),
        Value::Object(fields) => fields.keys().map(String::as_str).collect(),
        _ => String::new(),
    }
}

/// `input` with one part of it changed, as JSON.
pub fn damaged(mut input: Value, rng: &mut Rng) -> String {
    damage(&mut input, rng);
    input.to_string()
}

/// Mostly keeps to the value's type, because the parser stops anything else short of the rules.
fn damage(value: &mut Value, rng: &mut Rng) {
    match (&mut *value, rng.below(10)) {
        (_, 0) => *value = odd_value(rng),
        (Value::Object(fields), 1) => drop(fields.insert("extra".into(), odd_value(rng))),
        (Value::Object(fields), roll) => {
            let keys: Vec<_> = fields.keys().filter(|&key| key != "type").cloned().collect();
            match rng.pick(&keys) {
                Some(key) if roll == 2 => drop(fields.remove(key)),
                Some(key) => damage(&mut fields[key], rng),
                None => {}
            }
        }
        (Value::Array(items), roll) if !items.is_empty() => {
            let index = rng.below(items.len() as u32) as usize;
            match roll {
                1 => items.truncate(index),
                2 => items.push(items[index].clone()),
                3 => items[0] = items[index].clone(),
                4 => *items = vec![items[index].clone(); 300],
                5 => rng.shuffle(items),
                _ => damage(&mut items[index], rng),
            }
        }
        (Value::Number(_), _) => *value = odd_number(rng),
        (Value::String(_), _) => *value = odd_text(rng).into(),
        (Value::Bool(flag), _) => *flag = !*flag,
        _ => *value = odd_value(rng),
    }
}

fn odd_number(rng: &mut Rng) -> Value {
    const WHOLE: [i64; 9] =
        [0, -1, 250, 255, 65_535, i32::MAX as i64, i32::MIN as i64, u32::MAX as i64, i64::MIN];
    // 1e39 is finite in JSON and infinite as an f32; 3e38 becomes so when doubled or squared.
    const REAL: [f64; 8] = [1e39, -1e39, 3e38, -3e38, 1e308, 1e-42, -0.0, 0.5];
    match rng.below(8) {
        0 => json!(u64::MAX),
        1 => json!(rng.below(20)),
        2..=4 => json!(rng.pick(&WHOLE)),
        _ => json!(rng.pick(&REAL)),
    }
}

fn odd_text(rng: &mut Rng) -> String {
    const PIECES: [&str; 10] =
        ["", " ", "x", "é", "ß", "👩‍👩‍👧", "\0", "\u{202e}\u{301}", "a\r\n", "<b>\"\\"];
    let piece = rng.pick(&PIECES).copied().unwrap_or_default();
    piece.repeat(rng.pick(&[1, 1, 3, 40, 101, 1000]).copied().unwrap_or_default())
}

fn odd_value(rng: &mut Rng) -> Value {
    match rng.below(7) {
        0 => Value::Null,
        1 => json!(true),
        2 => json!([]),
        3 => json!({}),
        4 => (0..100).fold(Value::Null, |inner, _| Value::Array(vec![inner])),
        5 => odd_number(rng),
        _ => odd_text(rng).into(),
    }
}

/// Always one line of JSON's grammar, so that a journal can hold it.
fn garbage(rng: &mut Rng) -> String {
    match rng.below(8) {
        0 => "[".repeat(1000) + &"]".repeat(1000),
        1 => format!("\"{}\"", "x".repeat(70_000)),
        2 => "1e999".into(),
        3 => r#"{"type":"NO_SUCH_INPUT"}"#.into(),
        _ => odd_value(rng).to_string(),
    }
}
