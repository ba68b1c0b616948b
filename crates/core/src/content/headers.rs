//! Finds a sheet's row of headers, and works out what each column holds.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::cells::{Grid, Row, letters};
use super::report::excerpt;
use super::wording::{without_note, word};
use super::{Column, PackError, PackFormat};

/// How many filled rows are searched for the headers.
const ROWS_SEARCHED: usize = 50;

/// In a word shorter than this, one changed letter is another word rather than a slip.
const SHORTEST_MISSPELLING: usize = 5;

/// What a cell is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It belongs to the game's column at this position.
    Field(usize),
    /// As `Field`, under a header such as `Item 2`: the cell is one member of a list.
    Member(usize),
    /// It is the author's own, under a header such as `Notes`.
    Ignored,
    /// Nothing says what it is.
    Stray,
}

/// The meaning of a sheet's columns.
pub(super) struct Headers {
    pub delimiter: u8,
    pub row: Row,
    /// Each role holds from its column up to the next one listed.
    roles: BTreeMap<usize, Role>,
    /// Columns headed `%`, `★` or `#1`, which may stand among a list's own.
    figures: BTreeSet<usize>,
}

impl Headers {
    /// Takes the delimiter and row that give the most known headers. There are none in what the
    /// game can read as a bare list.
    pub fn find(
        grid: &Grid,
        columns: &[Column],
        format: &PackFormat,
    ) -> Result<Option<Self>, PackError> {
        let readings = grid.delimiters().into_iter().flat_map(|delimiter| {
            let rows: Vec<_> = grid.rows(delimiter).take(ROWS_SEARCHED).collect();
            let split_rows = rows.iter().filter(|row| row.width > 1).count();
            rows.into_iter().map(move |row| (delimiter, row, split_rows))
        });
        let best = readings.min_by_key(|(_, row, split_rows)| {
            Reverse((named(row, columns), row.cells.len() > 1, row.width > 1, *split_rows))
        });
        let empty = || PackError::Unreadable("the pack is empty".into());
        let (delimiter, row, _) = best.ok_or_else(empty)?;
        if format.takes_a_list() && !is_header_row(&row, grid.rows(delimiter), columns) {
            return Ok(None);
        }
        let figures = figures(&row, columns);
        let is_filled_from = |start: usize| {
            let below = grid.rows(delimiter).skip_while(|other| other.number <= row.number);
            let below: Vec<_> =
                below.take(ROWS_SEARCHED).filter(|row| row.cells.len() > 1).collect();
            let reaches = |row: &&Row| row.cells.last().is_some_and(|&(at, _)| at >= start);
            2 * below.iter().filter(reaches).count() > below.len()
        };
        let roles = roles(&row, &figures, columns, format, is_filled_from);
        let roles = roles.map_err(PackError::Unreadable)?;
        let mut headers = Self { delimiter, row, roles, figures };
        (0..columns.len()).for_each(|position| headers.ignore_merged(position));
        Ok(Some(headers))
    }

    pub fn role(&self, column: usize) -> Role {
        let role = self.roles.range(..=column).next_back().map(|(_, &role)| role);
        role.filter(|_| !self.figures.contains(&column)).unwrap_or(Role::Ignored)
    }

    /// The first column of the sheet that holds the game's column at `position`.
    pub fn column_of(&self, position: usize) -> Option<usize> {
        first_column(&self.roles, position)
    }

    /// A column's letter and header, for a message.
    pub fn describe(&self, column: usize) -> String {
        let header = self.header(column).map_or("no heading".into(), excerpt);
        format!("{} ({header})", letters(column))
    }

    fn header(&self, column: usize) -> Option<&str> {
        let index = self.row.cells.binary_search_by_key(&column, |&(at, _)| at).ok()?;
        Some(&self.row.cells[index].1)
    }

    /// Gaps between a list's headers, as in `Item 1,,Item 2,`, are left by merged cells. What
    /// stands beside each member is then about it, such as its points, and is not another.
    fn ignore_merged(&mut self, position: usize) {
        let is_own = |at| [Role::Field(position), Role::Member(position)].contains(&self.role(at));
        let headed = || self.row.cells.iter().map(|&(at, _)| at);
        let is_gap = |(left, right)| left + 1 < right && is_own(left) && is_own(right);
        if !headed().zip(headed().skip(1)).any(is_gap) {
            return;
        }
        let own: Vec<_> = headed().filter(|&at| is_own(at)).map(|at| (at, self.role(at))).collect();
        for (at, role) in own {
            self.roles.insert(at, role);
            if self.header(at + 1).is_none() {
                self.roles.insert(at + 1, Role::Ignored);
            }
        }
    }
}

/// How many of the game's columns a row names.
fn named(row: &Row, columns: &[Column]) -> usize {
    let words: Vec<_> = row.cells.iter().map(|(_, text)| word(text)).collect();
    columns.iter().filter(|column| words.iter().any(|word| column.rank(word).is_some())).count()
}

/// Tells a row of headers from a line of a list that happens to hold a word such as `person`.
fn is_header_row(row: &Row, rows: impl Iterator<Item = Row>, columns: &[Column]) -> bool {
    let others = rows.take(2 * ROWS_SEARCHED).filter(|other| other.number != row.number);
    let (above, below): (Vec<_>, Vec<_>) = others.partition(|other| other.number < row.number);
    let is_first = above.iter().all(|other| other.cells.len() <= 2);
    row.cells.len() > 1
        && (!below.is_empty() || named(row, columns) == row.cells.len())
        && named(row, &columns[..1]) == 1
        && (is_first || named(row, columns) > 1)
}

/// The columns whose header is a sign or a share. A bare number is one too, unless it carries on
/// a list, as in `Items, 2, 3` or `Name, #1, #2`.
fn figures(row: &Row, columns: &[Column]) -> BTreeSet<usize> {
    let is_member = |text: &str| {
        let is_named = |column: &Column| column.is_list() && column.rank(&word(text)).is_some();
        !text.contains('%') && columns.iter().any(is_named)
    };
    let members_are_named = row.cells.iter().filter(|(_, text)| is_member(text)).count() > 1;
    let signs = |text: &str| text.replace(char::is_alphanumeric, "").replace(' ', "");
    let mut numbering = None;
    let mut carries_on = |text: &str| {
        let is_number = text.contains(char::is_numeric) && signs(text).chars().all(is_numbering);
        is_number && !members_are_named && *numbering.get_or_insert(signs(text)) == signs(text)
    };
    let is_figure = |(_, text): &&(usize, String)| {
        let header = without_note(text);
        text.contains('%') || (!header.is_empty() && word(text).is_empty() && !carries_on(header))
    };
    row.cells.iter().filter(is_figure).map(|&(column, _)| column).collect()
}

fn is_numbering(sign: char) -> bool {
    "#.):°".contains(sign)
}

fn roles(
    row: &Row,
    figures: &BTreeSet<usize>,
    columns: &[Column],
    format: &PackFormat,
    is_filled_from: impl Fn(usize) -> bool,
) -> Result<BTreeMap<usize, Role>, String> {
    let headers = row.cells.iter().map(|(at, text)| (*at, word(text), text));
    let headers: Vec<_> =
        headers.filter(|(at, word, _)| !word.is_empty() && !figures.contains(at)).collect();
    let best_rank =
        |column: &Column| headers.iter().filter_map(|(_, word, _)| column.rank(word)).min();
    let best_ranks: Vec<_> = columns.iter().map(best_rank).collect();
    if best_ranks.iter().all(Option::is_none) {
        return Err(format!("the pack is not JSON, and has no row of headings. {}", format.help()));
    }
    let mut roles = BTreeMap::new();
    for (at, word, text) in &headers {
        let complain = |fault| {
            format!("row {}, column {}: {} {fault}", row.number, letters(*at), excerpt(text))
        };
        let known = columns.iter().enumerate().find(|&(position, column)| {
            let ranks = column.rank(word).zip(best_ranks[position]);
            ranks.is_some_and(|(rank, best)| column.takes(rank, best))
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
    let is_number = |(at, text): &&(usize, String)| {
        !figures.contains(at) && word(text).is_empty() && !without_note(text).is_empty()
    };
    adopt_numbered(&mut roles, row.cells.iter().filter(is_number).map(|&(at, _)| at), columns);
    adopt_unnamed(&mut roles, row.width, columns, is_filled_from);
    let is_missing = |&(position, column): &(usize, &Column)| {
        column.is_required() && first_column(&roles, position).is_none()
    };
    match columns.iter().enumerate().find(is_missing) {
        Some((_, column @ Column { field, .. })) if column.is_list() => Err(format!(
            "row {} has no {field:?} heading; put it above each column that holds one. {}",
            row.number,
            format.help()
        )),
        Some((_, Column { field, .. })) => {
            Err(format!("row {} has no {field:?} heading. {}", row.number, format.help()))
        }
        None => Ok(roles),
    }
}

/// Gives the columns headed only by a number to the game's first list, if that has no header.
fn adopt_numbered(
    roles: &mut BTreeMap<usize, Role>,
    numbered: impl Iterator<Item = usize>,
    columns: &[Column],
) {
    if let Some(list) = columns.iter().position(Column::is_list)
        && first_column(roles, list).is_none()
        && let Some((&first_header, _)) = roles.first_key_value()
    {
        roles.extend(numbered.filter(|&at| at > first_header).map(|at| (at, Role::Member(list))));
    }
}

/// Gives the columns right of the last header to the game's first list, if that has no header.
/// If most rows leave them empty, a required list is somewhere else.
fn adopt_unnamed(
    roles: &mut BTreeMap<usize, Role>,
    width: usize,
    columns: &[Column],
    is_filled_from: impl Fn(usize) -> bool,
) {
    if let Some(list) = columns.iter().position(Column::is_list)
        && first_column(roles, list).is_none()
        && let Some((&start, Role::Stray)) = roles.last_key_value()
        && (!columns[list].is_required() || is_filled_from(start))
    {
        roles.insert(start, Role::Field(list));
        // A spreadsheet pads its headers, so a row wider than them has an unquoted comma.
        if !columns[list].is_required() {
            roles.insert(width, Role::Stray);
        }
    }
}

fn first_column(roles: &BTreeMap<usize, Role>, position: usize) -> Option<usize> {
    let wanted = [Role::Field(position), Role::Member(position)];
    roles.iter().find(|(_, role)| wanted.contains(role)).map(|(&column, _)| column)
}

fn misspelt(word: &str, columns: &[Column]) -> Option<&'static str> {
    let is_near = |known: &&str| {
        known.len().abs_diff(word.len()) < 2 && strsim::osa_distance(known, word) == 1
    };
    let mut fields = columns.iter().map(|column| column.field);
    fields.find(is_near).filter(|_| word.len() >= SHORTEST_MISSPELLING)
}
