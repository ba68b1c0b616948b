//! Finds a sheet's row of headings, and works out what each column holds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::cells::{Grid, Row, letters};
use super::report::excerpt;
use super::{Column, PackError};

/// How many filled rows are searched for the headings.
const ROWS_SEARCHED: usize = 50;

/// In a word shorter than this, one changed letter is another word rather than a slip.
const SHORTEST_MISSPELLING: usize = 5;

/// What a cell is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It belongs to the game's column at this position.
    Field(usize),
    /// As `Field`, under a heading such as `Item 2`: the cell is one member of a list.
    Member(usize),
    /// It is the author's own, under a heading such as `Notes`.
    Ignored,
    /// Nothing says what it is.
    Stray,
}

/// The meaning of a sheet's columns.
pub(super) struct Headings {
    pub delimiter: u8,
    pub row: Row,
    /// Each role holds from its column up to the next one listed.
    roles: BTreeMap<usize, Role>,
}

impl Headings {
    /// Takes the delimiter and row that give the most known headings.
    pub fn find(grid: &Grid, columns: &[Column]) -> Result<Self, PackError> {
        let readings = grid.delimiters().into_iter().flat_map(|delimiter| {
            let rows: Vec<_> = grid.rows(delimiter).take(ROWS_SEARCHED).collect();
            let split_rows = rows.iter().filter(|row| row.width > 1).count();
            rows.into_iter().map(move |row| (delimiter, row, split_rows))
        });
        let best = readings.min_by_key(|(_, row, split_rows)| {
            let words: Vec<_> = row.cells.iter().map(|(_, text)| word(text)).collect();
            let is_named = |column: &&Column| words.iter().any(|word| rank(column, word).is_some());
            Reverse((columns.iter().filter(is_named).count(), row.width > 1, *split_rows))
        });
        let empty = || PackError::Unreadable("the pack is empty".into());
        let (delimiter, row, _) = best.ok_or_else(empty)?;
        let roles = roles(&row, columns).map_err(PackError::Unreadable)?;
        Ok(Self { delimiter, row, roles })
    }

    pub fn role(&self, column: usize) -> Role {
        self.roles.range(..=column).next_back().map_or(Role::Ignored, |(_, &role)| role)
    }

    /// The first column of the sheet that holds the game's column at `position`.
    pub fn column_of(&self, position: usize) -> Option<usize> {
        first_column(&self.roles, position)
    }
}

fn roles(row: &Row, columns: &[Column]) -> Result<BTreeMap<usize, Role>, String> {
    let headings = row.cells.iter().map(|(at, text)| (*at, word(text), text));
    // A bare number, as in `Items, 2, 3`, carries on the heading before it.
    let headings: Vec<_> = headings.filter(|(_, word, _)| !word.is_empty()).collect();
    let best_rank = |column| headings.iter().filter_map(|(_, word, _)| rank(column, word)).min();
    let best_ranks: Vec<_> = columns.iter().map(best_rank).collect();
    if best_ranks.iter().all(Option::is_none) {
        return Err(format!("the pack is not JSON, and has no row of headings. {}", help(columns)));
    }
    let mut roles = BTreeMap::new();
    for (at, word, text) in &headings {
        let complain = |fault| {
            format!("row {}, column {}: {} {fault}", row.number, letters(*at), excerpt(text))
        };
        let known = columns.iter().enumerate().find(|&(position, column)| {
            let rank = rank(column, word);
            rank.is_some() && (column.is_list() || rank == best_ranks[position])
        });
        let (own, following) = match known {
            Some((position, column)) if column.is_list() => {
                let numbered = without_note(text).contains(|c: char| c.is_ascii_digit());
                let role = if numbered { Role::Member(position) } else { Role::Field(position) };
                (role, Role::Member(position))
            }
            Some((position, _)) => match first_column(&roles, position) {
                Some(first) => {
                    let first = letters(first);
                    return Err(complain(format!("repeats column {first}; rename one of them")));
                }
                None => (Role::Field(position), Role::Stray),
            },
            None => match misspelt(word, columns) {
                Some(meant) => {
                    return Err(complain(format!("looks like {meant:?}; correct it or rename it")));
                }
                None => (Role::Ignored, Role::Stray),
            },
        };
        roles.extend([(*at, own), (at + 1, following)]);
    }
    adopt_unnamed(&mut roles, row.width, columns);
    let is_missing = |&(position, column): &(usize, &Column)| {
        column.is_required() && first_column(&roles, position).is_none()
    };
    match columns.iter().enumerate().find(is_missing) {
        Some((_, Column { field, .. })) => {
            Err(format!("row {} has no {field:?} heading. {}", row.number, help(columns)))
        }
        None => Ok(roles),
    }
}

/// Gives the columns right of the last heading to the game's first list, if that has no heading.
fn adopt_unnamed(roles: &mut BTreeMap<usize, Role>, width: usize, columns: &[Column]) {
    if let Some(list) = columns.iter().position(Column::is_list)
        && first_column(roles, list).is_none()
        && let Some((&start, Role::Stray)) = roles.last_key_value()
    {
        roles.insert(start, Role::Field(list));
        // A spreadsheet pads its headings, so a row wider than them has an unquoted comma.
        if !columns[list].is_required() {
            roles.insert(width, Role::Stray);
        }
    }
}

fn first_column(roles: &BTreeMap<usize, Role>, position: usize) -> Option<usize> {
    let wanted = [Role::Field(position), Role::Member(position)];
    roles.iter().find(|(_, role)| wanted.contains(role)).map(|(&column, _)| column)
}

fn without_note(heading: &str) -> &str {
    heading.split_once('(').map_or(heading, |(before, _)| before)
}

/// What counts in a heading: `Item #2 (optional)`, `2nd item` and `Item B` are all `item`.
fn word(heading: &str) -> String {
    let heading = without_note(heading).to_lowercase();
    let is_label = |index: usize, part: &str| {
        (index > 0 && part.len() == 1)
            || (part.starts_with(|c: char| c.is_ascii_digit()) && part.len() <= 4)
    };
    let parts = heading.split(|c: char| !c.is_alphanumeric()).enumerate();
    let parts = parts.filter(|&(index, part)| !is_label(index, part));
    parts.flat_map(|(_, part)| part.chars()).filter(|c| c.is_alphabetic()).collect()
}

/// Which of a column's headings `word` is, in the singular or the plural.
fn rank(column: &Column, word: &str) -> Option<usize> {
    column.headings().position(|known| known.trim_end_matches('s') == word.trim_end_matches('s'))
}

fn misspelt(word: &str, columns: &[Column]) -> Option<&'static str> {
    let is_near = |known: &&str| {
        known.len().abs_diff(word.len()) < 2 && strsim::osa_distance(known, word) == 1
    };
    let mut fields = columns.iter().map(|column| column.field);
    fields.find(is_near).filter(|_| word.len() >= SHORTEST_MISSPELLING)
}

fn help(columns: &[Column]) -> String {
    let list = |required| {
        let chosen = columns.iter().filter(|column| column.is_required() == required);
        chosen.map(|column| column.field).collect::<Vec<_>>().join(", ")
    };
    format!("A sheet needs these: {}; and may have these: {}", list(true), list(false))
}
