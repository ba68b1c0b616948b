//! Reads a pack written as JSON: an array of entries or names, or an object that holds some.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::collector::{Collector, Origin, check_count, parse};
use super::column::ID;
use super::report::excerpt;
use super::wording::{is_comment, word};
use super::{Column, Content, PackError};

/// How far into an object its lists are looked for.
const MAX_DEPTH: usize = 4;

/// Keys whose lists are about the file, in the singular.
const ABOUT_THE_FILE: [&str; 8] =
    ["author", "contributor", "credit", "keyword", "language", "link", "source", "tag"];

/// How a pack that extends another is stored.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Layers<List> {
    pub own: List,
    pub built_in: List,
}

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// A sheet or a list may start with a bracket too, as in `[Draft]` or `[1] Ada`.
pub(super) fn is_json(text: &str) -> bool {
    let text = below_comments(text);
    let first_entry = text.strip_prefix('[').map(str::trim_start);
    text.starts_with('{')
        || first_entry.is_some_and(|rest| {
            rest.starts_with(['"', '{', '[', '/']) || ["", "]"].contains(&rest.trim_end())
        })
}

/// Returns how many of the entries are the host's own, if the pack says so.
pub(super) fn read<C: Content>(
    text: &str,
    collector: &mut Collector<C>,
) -> Result<Option<usize>, PackError> {
    let refuse =
        |why| PackError::Unreadable(format!("the pack is not a JSON array of entries: {why}"));
    let json = below_comments(text);
    let mut reader = Reader { collector, count: 0 };
    if !json.starts_with('{') {
        let entries = serde_json::from_str(json);
        reader.entries(entries.map_err(|error| refuse(explain(&error, text, json)))?, 0)?;
        return Ok(None);
    }
    if let Ok(Layers { own, built_in }) = serde_json::from_str(json) {
        reader.entries(own, 0)?;
        let own = reader.collector.entries.len();
        reader.count = 0;
        reader.entries(built_in, 0)?;
        return Ok(Some(own));
    }
    let whole = serde_json::from_str(json).map_err(|error| refuse(explain(&error, text, json)))?;
    reader.object(whole, 0)?;
    if reader.count == 0 {
        return Err(refuse("it is an object with no such array in it".into()));
    }
    Ok(None)
}

fn below_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while let Some((_, below)) = rest.split_once('\n').filter(|(line, _)| is_comment(line)) {
        rest = below.trim_start();
    }
    rest
}

/// The parser's complaint about `json`, at its line in the whole `text`.
fn explain(error: &serde_json::Error, text: &str, json: &str) -> String {
    let line = error.line() + text[..text.len() - json.len()].matches('\n').count();
    format!("{} at line {line} column {}", crate::json::reason(error), error.column())
}

struct Reader<'a, C> {
    collector: &'a mut Collector<C>,
    count: usize,
}

impl<C: Content> Reader<'_, C> {
    fn entries(&mut self, entries: Vec<&RawValue>, depth: usize) -> Result<(), PackError> {
        check_count(self.count + entries.len())?;
        entries.into_iter().try_for_each(|json| self.entry(json, depth))
    }

    /// An entry that is complete is taken as it is, so a stored pack never reads differently.
    fn entry(&mut self, json: &RawValue, depth: usize) -> Result<(), PackError> {
        let entry = parse(&mut serde_json::Deserializer::from_str(json.get()));
        let is_loose = entry.is_err() && !C::COLUMNS.is_empty();
        match is_loose.then(|| serde_json::from_str(json.get())) {
            Some(Ok(Value::Object(object))) if is_group::<C>(&object) => {
                drop(object);
                return self.object(json, depth + 1);
            }
            Some(Ok(Value::Object(object))) => self.loose(object),
            Some(Ok(name @ (Value::String(_) | Value::Number(_)))) => {
                self.loose(Map::from_iter([(C::COLUMNS[0].field.into(), name)]));
            }
            _ => {
                #[derive(Deserialize)]
                struct Named {
                    id: String,
                }
                let id = serde_json::from_str(json.get()).ok().map(|Named { id }| id);
                let origin = self.next(id.map(|id| id.escape_debug().to_string()));
                self.collector.add(origin, entry);
            }
        }
        Ok(())
    }

    /// Takes an object as a row of a sheet, whose headers are its keys.
    fn loose(&mut self, mut object: Map<String, Value>) {
        for column in C::COLUMNS.iter().chain([&ID]) {
            let key = key_of(column, object.keys()).cloned();
            let value = key.and_then(|key| object.remove(&key));
            if let Some(value) = value.and_then(|value| as_cell(column, value)) {
                object.insert(column.field.into(), value);
            }
        }
        let label = object.get(ID.field).or(object.get(C::COLUMNS[0].field));
        let origin = self.next(label.and_then(Value::as_str).map(excerpt));
        self.collector.add_fields(origin, object);
    }

    /// Reads an object that is one entry, or else the lists inside it.
    fn object(&mut self, json: &RawValue, depth: usize) -> Result<(), PackError> {
        let object: Object = serde_json::from_str(json.get()).unwrap_or_default();
        if depth == 0 && is_entry::<C>(json, &object) {
            return self.entry(json, depth);
        }
        let needed_list = C::COLUMNS.iter().find(|one| one.is_list() && one.is_required());
        for (key, value) in object {
            if depth >= MAX_DEPTH || ABOUT_THE_FILE.contains(&word(&key).trim_end_matches('s')) {
                continue;
            }
            match (serde_json::from_str::<Vec<&RawValue>>(value.get()), needed_list) {
                // As in `{"Best pet": ["Cat", "Dog", "Fish"]}`.
                (Ok(_), Some(list)) if are_texts(value) => {
                    let name = crate::json::raw(&key);
                    let entry =
                        BTreeMap::from([(C::COLUMNS[0].field, &*name), (list.field, value)]);
                    self.entries(vec![&crate::json::raw(&entry)], depth)?;
                }
                (Ok(entries), _) => self.entries(entries, depth)?,
                (Err(_), _) => self.object(value, depth + 1)?,
            }
        }
        Ok(())
    }

    fn next(&mut self, label: Option<String>) -> Origin {
        self.count += 1;
        let label = label.map(|label| format!(" ({label})")).unwrap_or_default();
        Origin::at(format!("entry {}{label}", self.count))
    }
}

/// Whether it gathers entries, as `{"name": "Animals", "words": ["Cat"]}` does.
fn is_group<C: Content>(object: &Map<String, Value>) -> bool {
    let is_names = |key: &str| C::COLUMNS[0].rank(&word(key)).is_some() && key.ends_with('s');
    object.iter().any(|(key, value)| value.is_array() && is_names(key))
}

fn is_entry<C: Content>(json: &RawValue, object: &Object) -> bool {
    let value = |column| key_of(column, object.keys()).map(|key| object[key]);
    let mut lists = C::COLUMNS.iter().filter(|column| column.is_list()).filter_map(value);
    let name = C::COLUMNS.first().and_then(value);
    (name.is_some_and(|name| name.get().starts_with('"')) && lists.any(are_texts))
        || serde_json::from_str::<C>(json.get()).is_ok()
}

fn are_texts(json: &RawValue) -> bool {
    json.get().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// The key that best names a column.
fn key_of<'a>(column: &Column, keys: impl Iterator<Item = &'a String>) -> Option<&'a String> {
    let ranked = keys.filter_map(|key| Some((key != column.field, column.rank(&word(key))?, key)));
    ranked.min().map(|(.., key)| key)
}

/// A value as a sheet would give it: numbers are text, and a list may be written in one text.
fn as_cell(column: &Column, value: Value) -> Option<Value> {
    let as_text = |value: Value| if value.is_number() { value.to_string().into() } else { value };
    match as_text(value) {
        Value::Null => None,
        Value::String(text) if text.trim().is_empty() => None,
        Value::String(text) if column.is_list() => Some(column.split(&text).into()),
        Value::Array(members) => Some(members.into_iter().map(as_text).collect()),
        other => Some(other),
    }
}
