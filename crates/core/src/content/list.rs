//! Reads a bare list of names, for a game whose entries need nothing else.

use super::cells::{Grid, is_padding};
use super::report::excerpt;
use super::sieve::{Origin, Sieve, check_count};
use super::split::{quoted_length, split};
use super::wording::{is_comment, is_rule, word};
use super::{Column, Content, PackError, PackFormat};

/// What may separate the names of one line, the strongest first.
const MARKS: [char; 7] = ['\t', '|', ';', '；', '、', '，', ','];

const BULLETS: [&str; 10] = ["- ", "* ", "+ ", "– ", "— ", "> ", "o\t", "[ ]", "[x]", "[X]"];
/// These begin no name, so they need no space after them.
const SIGNS: &str = "•◦‣⁃▪▫■□●○·・☐☑✓✔➤►→\u{f0b7}";

/// What may stand on both sides of a name.
const WRAPPINGS: [(&str, &str); 4] = [("**", "**"), ("“", "”"), ("'", "'"), ("`", "`")];

struct Line<'a> {
    /// From 1, as a spreadsheet numbers its rows.
    number: usize,
    /// Without its bullet or number.
    text: &'a str,
    has_bullet: bool,
}

pub(super) fn read<C: Content>(grid: &Grid, sieve: &mut Sieve<C>) -> Result<(), PackError> {
    let name = &C::COLUMNS[0];
    let mut lines = lines(without_brackets(grid.text()))?;
    let has_heading = drop_headings(&mut lines, name);
    if lines.is_empty() {
        return Err(PackError::Unreadable("the pack is empty".into()));
    }
    drop_counting(&mut lines);
    // A whole list may have been pasted into one cell.
    if let [Line { text, .. }] = &mut lines[..]
        && quoted_length(text) == text.len()
    {
        *text = &text[1..text.len() - 1];
    }
    let mark = match MARKS.into_iter().find(|&mark| separates(&lines, mark)) {
        Some(mark) if !is_table(&lines, mark) => Some(mark),
        // As in `Lovelace, Ada`.
        Some(',') if has_heading && most(&lines, |text| text.contains(", ")) => None,
        Some(_) => {
            return Err(PackError::Unreadable(format!(
                "the rows have several cells, and no row of headings says what they are. Add one, \
                 or give one name a line. {}",
                PackFormat::of::<C>().help()
            )));
        }
        None => None,
    };
    let mut count = 0;
    for line in &lines {
        for text in mark.map_or_else(|| vec![line.text], |mark| names(line.text, mark, name)) {
            count += 1;
            check_count(count)?;
            let text = unwrap(text);
            let place = format!("line {} ({})", line.number, excerpt(&text));
            sieve.add_name(Origin::at(place), text);
        }
    }
    Ok(())
}

/// A list copied from a program, such as `['Ada', 'Bo']`, is not quite JSON.
fn without_brackets(text: &str) -> &str {
    let inner = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    inner.filter(|inner| !inner.contains(']')).unwrap_or(text)
}

/// The lines that may hold names.
fn lines(mut rest: &str) -> Result<Vec<Line<'_>>, PackError> {
    let mut lines = Vec::new();
    let mut number = 0;
    while !rest.is_empty() {
        number += 1;
        // A cell in quotation marks may have line breaks.
        rest = rest.trim_start_matches([',', ';', '\t']);
        let quoted = quoted_length(rest);
        let end = rest[quoted..].find('\n').map_or(rest.len(), |at| quoted + at + 1);
        let whole = rest[..end].trim_matches(|c| is_padding(c) || MARKS.contains(&c));
        rest = &rest[end..];
        let text = without_bullets(whole);
        if is_rule(whole) {
            // It underlines a heading.
            let is_heading = |above: &mut Line| above.number + 1 == number && whole.contains('=');
            lines.pop_if(is_heading);
        } else if !is_aside(text) {
            lines.push(Line { number, text, has_bullet: text.len() < whole.len() });
            check_count(lines.len())?;
        }
    }
    Ok(lines)
}

/// Nothing, a comment, or the heading of a part of the list, such as `Films:` or `[Films]`.
fn is_aside(text: &str) -> bool {
    let text = text.trim_matches(['"', '*']);
    let is_bracketed = text.starts_with('[') && text.ends_with(']');
    text.is_empty() || is_comment(text) || text.ends_with(':') || is_bracketed
}

fn without_bullets(mut text: &str) -> &str {
    loop {
        let bullet = BULLETS.iter().find_map(|bullet| text.strip_prefix(bullet));
        let sign = text.strip_prefix(|c| SIGNS.contains(c));
        match bullet.or(sign).or_else(|| without_number(text)) {
            Some(rest) => text = rest.trim_start(),
            None => return text,
        }
    }
}

/// What follows `1.`, `(2)`, `3 -`, `#4` or `e)`. `50 Cent`, `3.14` and `J. Lo` are names.
fn without_number(text: &str) -> Option<&str> {
    let label = text.strip_prefix(['(', '[', '#']).unwrap_or(text);
    let rest = label.trim_start_matches(|c: char| c.is_ascii_digit());
    match label.len() - rest.len() {
        0 => label.strip_prefix(|c: char| c.is_ascii_lowercase())?.strip_prefix(") "),
        1..=6 => {
            // A colon after four digits is a year's, as in `2001: A Space Odyssey`.
            let colon = rest.strip_prefix(": ").filter(|_| label.len() - rest.len() < 4);
            let marks = [".)", ".", ")", "]", "、", " - ", " – ", "- "];
            let marked = marks.iter().find_map(|mark| rest.strip_prefix(mark)).or(colon);
            let is_decimal =
                marked.is_some_and(|after| rest.starts_with('.') && starts_with_digit(after));
            marked
                .or(rest.strip_prefix(' ').filter(|_| text.starts_with('#')))
                .filter(|_| !is_decimal)
        }
        _ => None,
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// Drops titles and headings, and says whether one of them named the column.
fn drop_headings(lines: &mut Vec<Line>, name: &Column) -> bool {
    let is_heading = |text: &str| {
        !text.contains(|c: char| c.is_ascii_digit()) && name.rank(&word(text)).is_some()
    };
    let has_gap_above =
        |at: usize| lines.get(at).is_some_and(|line| line.number > lines[at - 1].number + 1);
    let is_set_off = |index: usize| has_gap_above(index) && !has_gap_above(index + 1);
    // Further down, `person` is one of a list of words, unless it follows a title.
    let stands_out = |index| index == 0 || is_set_off(index) || word(lines[index].text) == "name";
    let heading = (0..lines.len().min(4)).find(|&at| is_heading(lines[at].text) && stands_out(at));
    if let Some(index) = heading {
        let heading = lines[index].text;
        lines.drain(..index);
        lines.retain(|line| line.text != heading);
    } else if let [first, second, rest @ ..] = &lines[..] {
        // A title such as `Famous people` is told from a name by its words and its place.
        let is_apart = match rest.first() {
            Some(third) => second.number - first.number > third.number - second.number,
            None => true,
        };
        let is_one = !MARKS.iter().any(|&mark| has_parts(first.text, mark));
        if is_apart && is_one && !first.has_bullet && first.text.split(' ').any(is_heading) {
            lines.remove(0);
        }
    }
    // In a list with bullets, a line without one is its title or the heading of a part.
    if 2 * lines.iter().filter(|line| line.has_bullet).count() > lines.len() {
        let is_followed = lines.iter().skip(1).map(|next| next.has_bullet).chain([false]);
        let mut is_followed = is_followed.collect::<Vec<_>>().into_iter();
        lines.retain(|line| is_followed.next() == Some(false) || line.has_bullet);
    }
    heading.is_some()
}

/// Drops a number that every line begins or ends with, such as its place or its score.
fn drop_counting(lines: &mut [Line]) {
    fn after_number(text: &str) -> Option<&str> {
        let (first, rest) = text.split_once([' ', '\t', ',', ';'])?;
        first.parse::<u64>().ok().map(|_| rest.trim())
    }
    fn before_number(text: &str) -> Option<&str> {
        let (rest, last) = text.rsplit_once(['\t', ',', ';'])?;
        last.trim().parse::<f32>().ok().filter(|score| score.is_finite()).map(|_| rest.trim())
    }
    for cut in [after_number, before_number] {
        if lines.len() > 1 && lines.iter().all(|line| cut(line.text).is_some()) {
            lines.iter_mut().for_each(|line| line.text = cut(line.text).unwrap_or(line.text));
        }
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
    rows.len() > 1 && (are_pairs || !are_spaced)
}

/// The names of a line such as `Names: Ada, Bo, and Cy`.
fn names<'a>(text: &'a str, mark: char, name: &Column) -> Vec<&'a str> {
    let labelled = text.split_once(": ").filter(|(label, _)| name.rank(&word(label)).is_some());
    let parts = split(labelled.map_or(text, |(_, rest)| rest), mark).into_iter();
    parts.map(|part| without_bullets(part.strip_prefix("and ").unwrap_or(part))).collect()
}

fn unwrap(text: &str) -> String {
    if !text.is_empty() && quoted_length(text) == text.len() {
        return without_bullets(&text[1..text.len() - 1]).replace("\"\"", "\"");
    }
    let inside = |(open, close): &(&str, &str)| text.strip_prefix(open)?.strip_suffix(close);
    WRAPPINGS.iter().find_map(inside).unwrap_or(text).to_owned()
}
