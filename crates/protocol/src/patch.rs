//! Patches between two versions of a JSON document.
//!
//! `[value]` replaces, `[]` removes a key, and an object patches the keys or array positions
//! that it names. Unlike a JSON merge patch, this can carry `null`, append to an array and, under
//! the keys `length` and `remove`, shorten one.

use std::collections::BTreeMap;
use std::fmt::{Display, Write as _};

use serde_json::{Value, value::RawValue};
use shindig_core::{AnyList, Document, Excerpt};

use crate::WireError;

const LENGTH: &str = "length";
const REMOVE: &str = "remove";

/// How a patch shortens an array.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shortening {
    /// It sends what is left again. Every client understands this.
    #[default]
    Resend,
    /// It sends a [long list](shindig_core::LongList)'s new length, or which items another array lost.
    Truncate,
}

/// The patch that turns the JSON text `old` into `new`.
pub fn diff(old: &str, new: &str) -> String {
    Patch::between(old.into(), new.into(), Shortening::Resend)
}

/// As [`diff`], at a cost that does not grow with long lists. With no document, the JSON is `null`.
pub fn diff_documents(
    old: Option<&Document>,
    new: Option<&Document>,
    shortening: Shortening,
) -> String {
    read(old, |old| read(new, |new| Patch::between(old, new, shortening)))
}

fn read<T>(document: Option<&Document>, reader: impl FnOnce(Excerpt) -> T) -> T {
    match document {
        Some(document) => document.read(reader),
        None => reader("null".into()),
    }
}

/// A patch as it is written. It depends on the two texts alone, and not on how a game built its
/// lists, so it gives away nothing more than the views do.
struct Patch {
    text: String,
    shortening: Shortening,
}

impl Patch {
    fn between(old: Excerpt, new: Excerpt, shortening: Shortening) -> String {
        let mut patch = Self { text: String::new(), shortening };
        patch.value(old, new);
        patch.text
    }

    fn value(&mut self, old: Excerpt, new: Excerpt) {
        let start = self.text.len();
        self.text.push('{');
        let descended = self.descend(old, new);
        self.text.push('}');
        let without_braces = self.text.len() - start - 2;
        if descended.is_none() || !new.is_longer_than(without_braces) {
            self.text.truncate(start);
            self.text.push('[');
            self.text.extend(new.pieces());
            self.text.push(']');
        }
    }

    fn descend(&mut self, old: Excerpt, new: Excerpt) -> Option<()> {
        if old.list().or(new.list()).is_some() {
            return self.list(old.list()?, new.list()?);
        }
        match (old.outline().as_bytes().first()?, new.outline().as_bytes().first()?) {
            (b'{', b'{') => self.object(old, new),
            (b'[', b'[') => self.array(old, new),
            _ => None,
        }
    }

    /// Gives up on a key with escapes, which cannot be borrowed; the object is then sent whole.
    fn object(&mut self, old: Excerpt, new: Excerpt) -> Option<()> {
        let mut before: BTreeMap<&str, &RawValue> = serde_json::from_str(old.outline()).ok()?;
        let after: BTreeMap<&str, &RawValue> = serde_json::from_str(new.outline()).ok()?;
        for (key, value) in after {
            let was = before.remove(key).map(|was| old.within(was.get()));
            self.member(key, was, new.within(value.get()));
        }
        for key in before.into_keys() {
            self.key(key);
            self.text.push_str("[]");
        }
        Some(())
    }

    fn array(&mut self, old: Excerpt, new: Excerpt) -> Option<()> {
        let mut before: Vec<&RawValue> = serde_json::from_str(old.outline()).ok()?;
        let after: Vec<&RawValue> = serde_json::from_str(new.outline()).ok()?;
        if after.len() < before.len() {
            (self.shortening == Shortening::Truncate).then_some(())?;
            let count = before.len() - after.len();
            let start = removed_at(&before, &after);
            before.drain(start..start + count);
            self.key(REMOVE);
            write!(self.text, "[{start},{count}]").expect("a string can be written to");
        }
        for (index, value) in after.into_iter().enumerate() {
            let was = before.get(index).map(|was| old.within(was.get()));
            self.member(index, was, new.within(value.get()));
        }
        Some(())
    }

    fn list(&mut self, old: &AnyList, new: &AnyList) -> Option<()> {
        if new.len() < old.len() {
            (self.shortening == Shortening::Truncate).then_some(())?;
            self.member(LENGTH, None, new.len().to_string().as_str().into());
        }
        for (index, item) in new.changes_from(old) {
            self.member(index, old.get(index).map(Excerpt::from), item.into());
        }
        Some(())
    }

    fn member(&mut self, key: impl Display, old: Option<Excerpt>, new: Excerpt) {
        let old = old.unwrap_or("".into());
        if old != new {
            self.key(key);
            self.value(old, new);
        }
    }

    fn key(&mut self, key: impl Display) {
        let comma = if self.text.ends_with('{') { "" } else { "," };
        write!(self.text, "{comma}\"{key}\":").expect("a string can be written to");
    }
}

/// Where to cut one run out of `before`, so that it has the length of `after` and most of its items.
fn removed_at(before: &[&RawValue], after: &[&RawValue]) -> usize {
    let shifted = &before[before.len() - after.len()..];
    let is_kept = |items: &[&RawValue], index: usize| items[index].get() == after[index].get();
    let mut gain = 0;
    let gains = (0..after.len()).map(|index| {
        gain += i64::from(is_kept(before, index)) - i64::from(is_kept(shifted, index));
        (gain, index + 1)
    });
    gains.fold((0, 0), Ord::max).1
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
        (Value::Object(mut changes), Value::Array(items)) => {
            if let Some(length) = changes.remove(LENGTH) {
                let [length] = serde_json::from_value(length).map_err(|_| WireError::Patch)?;
                items.truncate(length);
            }
            if let Some(run) = changes.remove(REMOVE) {
                let [start, count] = serde_json::from_value(run).map_err(|_| WireError::Patch)?;
                let end = usize::checked_add(start, count).filter(|&end| end <= items.len());
                items.drain(start..end.ok_or(WireError::Patch)?);
            }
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
