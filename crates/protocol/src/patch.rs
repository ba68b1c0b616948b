//! Patches between two versions of a JSON document.
//!
//! `[value]` replaces, `[]` removes a key, and an object patches the keys or array positions
//! that it names. Unlike a JSON merge patch, this can carry `null` and append to an array.

use std::collections::BTreeMap;
use std::fmt::{Display, Write as _};

use serde_json::{Value, value::RawValue};

use crate::WireError;

/// The patch that turns the JSON text `old` into `new`.
pub fn diff(old: &str, new: &str) -> String {
    let mut patch = String::new();
    write_patch(old, new, &mut patch);
    patch
}

fn write_patch(old: &str, new: &str, out: &mut String) {
    let start = out.len();
    out.push('{');
    let descended = match (old.as_bytes().first(), new.as_bytes().first()) {
        (Some(b'{'), Some(b'{')) => patch_object(old, new, out),
        (Some(b'['), Some(b'[')) => patch_array(old, new, out),
        _ => None,
    };
    out.push('}');
    if descended.is_none() || out.len() - start >= new.len() + 2 {
        out.truncate(start);
        out.extend(["[", new, "]"]);
    }
}

/// Gives up on a key with escapes, which cannot be borrowed; the object is then sent whole.
fn patch_object(old: &str, new: &str, out: &mut String) -> Option<()> {
    let mut old: BTreeMap<&str, &RawValue> = serde_json::from_str(old).ok()?;
    for (key, value) in serde_json::from_str::<BTreeMap<&str, &RawValue>>(new).ok()? {
        patch_member(key, old.remove(key), value, out);
    }
    for key in old.into_keys() {
        write_key(key, out);
        out.push_str("[]");
    }
    Some(())
}

fn patch_array(old: &str, new: &str, out: &mut String) -> Option<()> {
    let old: Vec<&RawValue> = serde_json::from_str(old).ok()?;
    let new: Vec<&RawValue> = serde_json::from_str(new).ok()?;
    if new.len() < old.len() {
        return None;
    }
    for (index, value) in new.into_iter().enumerate() {
        patch_member(index, old.get(index).copied(), value, out);
    }
    Some(())
}

fn patch_member(key: impl Display, old: Option<&RawValue>, new: &RawValue, out: &mut String) {
    let old = old.map_or("", RawValue::get);
    if old != new.get() {
        write_key(key, out);
        write_patch(old, new.get(), out);
    }
}

fn write_key(key: impl Display, out: &mut String) {
    let comma = if out.ends_with('{') { "" } else { "," };
    write!(out, "{comma}\"{key}\":").expect("a string can be written to");
}

/// Applies what [`diff`] gave.
///
/// # Errors
/// If the patch was made for another document.
pub fn apply_patch(document: &mut Value, patch: Value) -> Result<(), WireError> {
    match (patch, document) {
        (Value::Array(mut one), document) if one.len() == 1 => *document = one.remove(0),
        (Value::Object(changes), Value::Object(fields)) => {
            for (key, change) in changes {
                match change.as_array() {
                    Some(nothing) if nothing.is_empty() => drop(fields.remove(&key)),
                    _ => apply_patch(fields.entry(key).or_insert(Value::Null), change)?,
                }
            }
        }
        (Value::Object(changes), Value::Array(items)) => {
            let longest = items.len() + changes.len();
            for (key, change) in changes {
                let index =
                    key.parse::<usize>().ok().filter(|&at| at < longest).ok_or(WireError::Patch)?;
                items.resize(items.len().max(index + 1), Value::Null);
                apply_patch(&mut items[index], change)?;
            }
        }
        _ => return Err(WireError::Patch),
    }
    Ok(())
}
