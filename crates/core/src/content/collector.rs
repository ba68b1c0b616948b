//! Completes and checks entries as they are read, whatever the file's form.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserializer;
use serde_json::{Map, Value};

use super::cells::letters;
use super::column::{Blank, ID};
use super::report::excerpt;
use super::wording::is_formula_error;
use super::{Content, Flaw, PackError, Problem};
use crate::Checksum;

/// The most entries in one file, good or bad.
const MAX_ENTRIES: usize = 200_000;

/// How many places a remark names.
const PLACES_NAMED: usize = 8;

/// Where in its file an entry is.
pub(super) struct Origin {
    pub place: String,
    /// In a sheet, the column that each field or member of a list came from.
    pub sources: Vec<Source>,
}

pub(super) struct Source {
    pub field: &'static str,
    /// Its place in the field's list, if each member has a column.
    pub member: Option<usize>,
    pub column: usize,
}

impl Source {
    /// As a [`Flaw`] names it.
    fn path(&self) -> String {
        self.member.map_or(self.field.into(), |index| format!("{}[{index}]", self.field))
    }
}

/// Sorts entries into good and bad as they are read, since a file's worth of candidates would take
/// a hundred times the file's size.
pub(super) struct Collector<C> {
    pub entries: Vec<C>,
    pub skipped: Vec<Problem>,
    pub remarks: Vec<String>,
    pub ids: BTreeSet<String>,
    /// The name behind each id that was made here, or is in the pack that this one will extend.
    names: BTreeMap<String, String>,
}

impl<C: Content> Collector<C> {
    /// For entries that will be added to `base`.
    pub fn extending(base: &[C]) -> Self {
        let names = base.iter().filter_map(|entry| Some((entry.id().to_owned(), name_of(entry)?)));
        Self {
            entries: vec![],
            skipped: vec![],
            remarks: vec![],
            ids: BTreeSet::new(),
            names: names.collect(),
        }
    }

    /// Takes an entry that has all of its fields.
    pub fn add(&mut self, origin: Origin, entry: Result<C, Flaw>) {
        let checked = entry.and_then(|mut entry| {
            entry.check()?;
            if entry.id().is_empty() {
                return Err(Flaw::new("id", "is empty"));
            }
            if !self.ids.insert(entry.id().to_owned()) {
                return Err(Flaw::new("id", "is already used by an earlier entry"));
            }
            Ok(entry)
        });
        match checked {
            Ok(entry) => self.entries.push(entry),
            Err(flaw) => self.skipped.push(origin.locate(flaw)),
        }
    }

    /// Takes an entry that may lack an id, and any field that has a default.
    pub fn add_fields(&mut self, origin: Origin, mut fields: Map<String, Value>) {
        let is_bare = fields.len() == 1;
        if let Err(flaw) = complete::<C>(&mut fields) {
            return self.add(origin, Err(flaw));
        }
        let name_field = C::COLUMNS[0].field;
        if let (None, Some(Value::String(name))) = (fields.get(ID.field), fields.get(name_field)) {
            let id = self.make_id(name);
            if self.ids.contains(&id) {
                // Nothing is lost with a name that merely comes up again.
                if !is_bare {
                    let message = format!("{} is already listed", excerpt(name));
                    self.add(origin, Err(Flaw::new(name_field, message)));
                }
                return;
            }
            fields.insert(ID.field.into(), id.into());
        }
        self.add(origin, parse_cells(Value::Object(fields)));
    }

    /// Takes an entry that has only its name.
    pub fn add_name(&mut self, origin: Origin, name: String) {
        self.add_fields(origin, Map::from_iter([(C::COLUMNS[0].field.into(), name.into())]));
    }

    /// Tells the author how these `places` were read, if there are any.
    pub fn remark(&mut self, text: &str, places: impl IntoIterator<Item = String>) {
        let mut places = places.into_iter();
        let named = places.by_ref().take(PLACES_NAMED).collect::<Vec<_>>().join(", ");
        match places.count() {
            _ if named.is_empty() => {}
            0 => self.remarks.push(format!("{text}: {named}.")),
            more => self.remarks.push(format!("{text}: {named} and {more} more.")),
        }
    }

    /// The name's slug, unless another name has that, as `C` has when `C++` comes.
    fn make_id(&mut self, name: &str) -> String {
        let slug = slug(name);
        let name = fold(name);
        let is_free = !self.ids.contains(&slug);
        if self.names.get(&slug).map_or(is_free, |holder| *holder == name) {
            self.names.insert(slug.clone(), name);
            return slug;
        }
        format!("{slug:.40}-{}", Checksum::of(&name))
    }
}

impl Origin {
    pub fn at(place: String) -> Self {
        Self { place, sources: Vec::new() }
    }

    /// Adds the flawed cell's column to the place, if the entry came from a sheet.
    fn locate(self, flaw: Flaw) -> Problem {
        let Self { place, sources } = self;
        let list = flaw.field.split('[').next().unwrap_or_default();
        let source = |path: &str| sources.iter().find(|source| source.path() == path);
        match source(&flaw.field).or_else(|| source(list)) {
            Some(&Source { column, .. }) => Problem {
                place: format!("{place}, column {}", letters(column)),
                flaw: Flaw::new(list, flaw.message),
            },
            None => Problem { place, flaw },
        }
    }
}

pub(super) fn check_count(entries: usize) -> Result<(), PackError> {
    if entries > MAX_ENTRIES {
        return Err(PackError::Unreadable(format!("the pack has more than {MAX_ENTRIES} entries")));
    }
    Ok(())
}

pub(super) fn parse<'a, C: Content>(
    json: impl Deserializer<'a, Error = serde_json::Error>,
) -> Result<C, Flaw> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        let path = error.path().to_string();
        let field = if path == "." { "as a whole".to_owned() } else { path };
        Flaw::new(field, crate::json::reason(error.inner()))
    })
}

/// Cells are text, so a column is read as numbers once the entry's type has refused its text.
fn parse_cells<C: Content>(mut entry: Value) -> Result<C, Flaw> {
    loop {
        let flaw = match parse(&entry) {
            Err(flaw) if flaw.message.starts_with("invalid type: string") => flaw,
            other => return other,
        };
        let field = flaw.field.split('[').next().unwrap_or_default();
        let is_column = C::COLUMNS.iter().any(|column| column.field == field);
        if !(is_column && entry.get_mut(field).is_some_and(make_numbers)) {
            return Err(flaw);
        }
    }
}

/// Turns each text that spells a number into that number. Returns whether there was one.
fn make_numbers(cell: &mut Value) -> bool {
    if let Value::Array(members) = cell {
        return members.iter_mut().map(make_numbers).filter(|&is_made| is_made).count() > 0;
    }
    let Some(number) = cell.as_str().and_then(|text| text.trim().parse().ok()) else {
        return false;
    };
    *cell = Value::Number(number);
    true
}

/// What an entry is called, without case or spacing, in a game that has columns.
pub(super) fn name_of<C: Content>(entry: &C) -> Option<String> {
    let field = C::COLUMNS.first()?.field;
    serde_json::to_value(entry).ok()?.get(field)?.as_str().map(fold)
}

/// Fills in the defaults, and refuses what a spreadsheet left in place of a value.
fn complete<C: Content>(fields: &mut Map<String, Value>) -> Result<(), Flaw> {
    let refuse_error = |field: &dyn Fn() -> String, value: &Value| match value.as_str() {
        Some(text) if is_formula_error(text) => {
            Err(Flaw::new(field(), format!("{text:.40} is a formula's error")))
        }
        _ => Ok(()),
    };
    for column in C::COLUMNS.iter().chain([&ID]) {
        let field = column.field;
        match (fields.get(field), column.blank) {
            (Some(Value::Array(members)), _) => {
                for (index, member) in members.iter().enumerate() {
                    refuse_error(&|| format!("{field}[{index}]"), member)?;
                }
            }
            (Some(value), _) => refuse_error(&|| field.into(), value)?,
            (None, Blank::Refused) => return Err(Flaw::new(field, "is empty")),
            (None, Blank::Omitted) => {}
            (None, Blank::Default(text)) => drop(fields.insert(field.into(), text.into())),
        }
    }
    Ok(())
}

fn fold(name: &str) -> String {
    name.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `Albert Einstein` as `albert-einstein`.
fn slug(name: &str) -> String {
    let name = name.to_lowercase();
    let words = name.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation());
    let slug = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if slug.is_empty() { name } else { slug }
}
