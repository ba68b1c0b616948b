//! Reads a bare list of names, for a game whose entries need nothing else.

use std::collections::{BTreeMap, BTreeSet};

use super::cells::{Grid, MAX_CELLS};
use super::collector::{Collector, Origin, check_count};
use super::lines::{Line, MARKS, lines, without_bullets};
use super::split::{quoted_length, split};
use super::wording::word;
use super::{Column, Content, PackError, PackFormat};

/// What may stand on both sides of a name.
const WRAPPINGS: [(&str, &str); 4] = [("**", "**"), ("“", "”"), ("'", "'"), ("`", "`")];

/// How many rows are searched for cells that repeat.
const ROWS_COMPARED: usize = 50;

const PASSED_OVER: &str = "These were taken as headings or comments, and not as names";
const UNMARKED: &str = "These lack the bullet or number that most lines have, so they were taken \
                        as headings, and not as names";
const SET_UNDER: &str = "These are set under another line, as hints are, but were read as names";
const JOINED: &str = "Each of these was read as one name, like \"Tom and Jerry\". If it is two, \
                      separate them as the others are";
const NUMBERED: &str = "Every line begins with a number, which was not read as part of its name";
const WITH_COLON: &str = "Each of these was read as one name, with the words before its colon";
const EVEN: &str = "These lines have equally many parts, as a table's rows do, but each part was \
                    read as a name";

pub(super) fn read<C: Content>(grid: &Grid, collector: &mut Collector<C>) -> Result<(), PackError> {
    let name = &C::COLUMNS[0];
    let all = lines(grid.text())?;
    let mut lines: Vec<_> = all.iter().copied().filter(|line| !line.is_annotation).collect();
    let has_header = drop_headers(&mut lines, name);
    if lines.is_empty() {
        return Err(PackError::Unreadable("the pack is empty".into()));
    }
    let is_dropped = |line: &&Line| {
        let is_kept = lines.binary_search_by_key(&line.number, |kept| kept.number).is_ok();
        !is_kept && name.rank(&word(line.text)) != Some(0)
    };
    let mut headers: Vec<_> = all.iter().filter(is_dropped).map(place).collect();
    read_levels(&mut lines, collector)?;
    collector.remark(NUMBERED, drop_counting(&mut lines));
    // A whole list may have been pasted into one cell.
    if let [Line { text, .. }] = &mut lines[..]
        && quoted_length(text) == text.len()
    {
        *text = &text[1..text.len() - 1];
    }
    let mark = find_mark::<C>(&lines, has_header)?;
    if let Some(mark) = mark {
        headers.extend(drop_labels(&mut lines, mark, name));
    }
    collector.remark(PASSED_OVER, headers);
    add_names(&lines, mark, collector)
}

fn place(line: &Line) -> String {
    line.place(line.text)
}

fn add_names<C: Content>(
    lines: &[Line],
    mark: Option<char>,
    collector: &mut Collector<C>,
) -> Result<(), PackError> {
    let mut joined = Vec::new();
    let mut with_colon = Vec::new();
    let mut widths = BTreeSet::new();
    let mut count = 0;
    for line in lines {
        let names = mark.map_or_else(|| vec![line.text], |mark| names(line.text, mark));
        count += names.len();
        check_count(count)?;
        widths.insert(names.len());
        if let [first, .., last] = names[..] {
            let has = |name: &str, sign| name.contains(sign) && quoted_length(name) == 0;
            with_colon.extend(has(first, ": ").then(|| line.place(first)));
            joined.extend((has(last, " and ") || has(last, " & ")).then(|| line.place(last)));
        }
        for name in names.into_iter().map(unwrap) {
            collector.add_name(Origin::at(line.place(&name)), name);
        }
    }
    collector.remark(JOINED, joined);
    collector.remark(WITH_COLON, with_colon);
    if lines.len() > 2 && count > lines.len() && widths.len() == 1 {
        collector.remark(EVEN, lines.iter().map(place));
    }
    Ok(())
}

/// Drops titles and headers, and says whether one of them named the column.
fn drop_headers(lines: &mut Vec<Line>, name: &Column) -> bool {
    let is_header = |text: &str| {
        !text.contains(|c: char| c.is_ascii_digit()) && name.rank(&word(text)).is_some()
    };
    let has_gap_above =
        |at: usize| lines.get(at).is_some_and(|line| line.number > lines[at - 1].number + 1);
    let is_set_off = |index: usize| has_gap_above(index) && !has_gap_above(index + 1);
    // Further down, `person` is one of a list of words, unless it follows a title.
    let stands_out = |index| index == 0 || is_set_off(index) || word(lines[index].text) == "name";
    let header = (0..lines.len().min(4)).find(|&at| is_header(lines[at].text) && stands_out(at));
    if let Some(index) = header {
        let header = lines[index].text;
        lines.drain(..index);
        lines.retain(|line| line.text != header);
    } else if let [first, second, rest @ ..] = &lines[..] {
        // A title such as `Famous people` is told from a name by its words and its place.
        let is_apart = match rest.first() {
            Some(third) => second.number - first.number > third.number - second.number,
            None => true,
        };
        let is_one = !MARKS.iter().any(|&mark| has_parts(first.text, mark));
        if is_apart && is_one && !first.has_bullet() && first.text.split(' ').any(is_header) {
            lines.remove(0);
        }
    }
    header.is_some()
}

/// Lines set under another may be the names below a header, or the hints below a name.
fn read_levels<C: Content>(
    lines: &mut Vec<Line>,
    collector: &mut Collector<C>,
) -> Result<(), PackError> {
    let is_bulleted = 2 * lines.iter().filter(|line| line.has_bullet()).count() > lines.len();
    let level = |line: &Line| (line.indent, line.has_bullet(), line.count().is_none());
    let mut headers = BTreeMap::new();
    let mut set_under = Vec::new();
    for (above, line) in lines.iter().zip(&lines[1..]) {
        if is_bulleted && line.has_bullet() && !above.has_bullet() {
            headers.insert(above.number, place(above));
        } else if line.has_bullet() && line.indent > above.indent {
            return Err(PackError::Unreadable(format!(
                "{} is indented under {}, and either could be the name. List only the names, or \
                 use a sheet. {}",
                place(line),
                place(above),
                PackFormat::of::<C>().help()
            )));
        } else if level(line) > level(above) {
            set_under.push(place(line));
        }
    }
    lines.retain(|line| !headers.contains_key(&line.number));
    collector.remark(UNMARKED, headers.into_values());
    collector.remark(SET_UNDER, set_under);
    Ok(())
}

/// Drops a number that every line begins or ends with, such as its place or its score. Returns
/// the first line if its number does not merely count the lines, and so may be a name's.
fn drop_counting(lines: &mut [Line]) -> Option<String> {
    fn after_number(text: &str) -> Option<&str> {
        let (first, rest) = text.split_once([' ', '\t', ',', ';'])?;
        first.parse::<u64>().ok().map(|_| rest.trim())
    }
    fn before_number(text: &str) -> Option<&str> {
        let (rest, last) = text.rsplit_once(['\t', ',', ';'])?;
        last.trim().parse::<f32>().ok().filter(|score| score.is_finite()).map(|_| rest.trim())
    }
    let leading = |line: &Line| line.text.split_once(' ')?.0.parse::<usize>().ok();
    let numbers: Option<Vec<_>> = lines.iter().map(leading).collect();
    let is_out_of_step =
        |numbers: Vec<usize>| numbers.windows(2).any(|it| it[0].abs_diff(it[1]) > 1);
    let doubtful = numbers.is_some_and(is_out_of_step).then(|| place(&lines[0]));
    for cut in [after_number, before_number] {
        if lines.len() > 1 && lines.iter().all(|line| cut(line.text).is_some()) {
            lines.iter_mut().for_each(|line| line.text = cut(line.text).unwrap_or(line.text));
        }
    }
    doubtful
}

/// What separates the names of a line, if lines have several.
fn find_mark<C: Content>(lines: &[Line], has_header: bool) -> Result<Option<char>, PackError> {
    // As in `Lovelace, Ada`.
    let is_reversed = |text: &str| text.contains(", ") && split(text, ',').len() == 2;
    match MARKS.into_iter().find(|&mark| separates(lines, mark)) {
        Some(mark) if !is_table(lines, mark) => Ok(Some(mark)),
        Some(',') if has_header && most(lines, is_reversed) => Ok(None),
        Some(_) => Err(PackError::Unreadable(format!(
            "the rows have several cells, and no row of headings says what they are. Add one, or \
             give one name a line. {}",
            PackFormat::of::<C>().help()
        ))),
        None => Ok(None),
    }
}

fn has_parts(text: &str, mark: char) -> bool {
    text.contains(mark) && split(text, mark).len() > 1
}

fn most(lines: &[Line], test: impl Fn(&str) -> bool) -> bool {
    2 * lines.iter().filter(|line| test(line.text)).count() > lines.len()
}

/// Whether `mark` is between names, and not inside a few of them as in `King, Jr.`.
fn separates(lines: &[Line], mark: char) -> bool {
    let counts = lines.iter().filter(|line| line.text.contains(mark));
    let counts = counts.map(|line| split(line.text, mark).len());
    let in_long_lines: usize = counts.filter(|&parts| parts > 2).sum();
    in_long_lines > lines.len() || most(lines, |text| has_parts(text, mark))
}

/// Whether the parts of a line may be facts about one name. People put a space after each mark of
/// a list and give more than two names a line, and spreadsheets do neither.
fn is_table(lines: &[Line], mark: char) -> bool {
    let rows: Vec<_> =
        lines.iter().map(|line| line.text).filter(|text| has_parts(text, mark)).collect();
    let are_pairs = rows.iter().all(|row| split(row, mark).len() == 2);
    let are_spaced = !mark.is_ascii() || rows.iter().all(|row| row.contains(&format!("{mark} ")));
    rows.len() > 1 && (are_pairs || !are_spaced || later_cells_repeat(&rows, mark))
}

/// Whether different rows agree in a column, as they do on a category or a difficulty.
fn later_cells_repeat(rows: &[&str], mark: char) -> bool {
    let mut firsts = BTreeSet::new();
    let mut widths = BTreeSet::new();
    let mut seen = BTreeSet::new();
    let mut repeats = 0;
    for cells in rows.iter().take(ROWS_COMPARED).map(|row| split(row, mark)) {
        if firsts.insert(cells[0].to_lowercase()) {
            widths.insert(cells.len());
            let later = cells.iter().map(|cell| cell.to_lowercase()).enumerate().skip(1);
            repeats += later.take(MAX_CELLS).filter(|cell| !seen.insert(cell.clone())).count();
        }
    }
    repeats > 0 && (widths.len() == 1 || 2 * repeats >= firsts.len())
}

/// Drops the `Names: ` or `Actors: ` that lines begin with, and returns the places of the latter
/// kind. On one line alone it may be part of a name, as in `Alien: Covenant, Jaws, Up`.
fn drop_labels(lines: &mut [Line], mark: char, name: &Column) -> Vec<String> {
    fn labelled(text: &str, mark: char) -> Option<(&str, &str)> {
        text.split_once(": ").filter(|(label, _)| !label.contains([mark, '"', '(']))
    }
    let count = lines.iter().filter(|line| labelled(line.text, mark).is_some()).count();
    let are_labels = count > 1 && 2 * count >= lines.len();
    let mut places = Vec::new();
    for line in lines {
        let Some((label, rest)) = labelled(line.text, mark) else { continue };
        if name.rank(&word(label)).is_some() {
            line.text = rest;
        } else if are_labels {
            places.push(line.place(label));
            line.text = rest;
        }
    }
    places
}

/// The names of a line such as `Ada, Bo, and Cy`.
fn names(text: &str, mark: char) -> Vec<&str> {
    let parts = split(text, mark).into_iter();
    parts.map(|part| without_bullets(part.strip_prefix("and ").unwrap_or(part))).collect()
}

fn unwrap(text: &str) -> String {
    if !text.is_empty() && quoted_length(text) == text.len() {
        return without_bullets(&text[1..text.len() - 1]).replace("\"\"", "\"");
    }
    let inside = |(open, close): &(&str, &str)| text.strip_prefix(open)?.strip_suffix(close);
    WRAPPINGS.iter().find_map(inside).unwrap_or(text).to_owned()
}
