//! Cuts a bare list into lines, and takes their bullets and numbers off.

use super::PackError;
use super::cells::is_padding;
use super::collector::check_count;
use super::report::excerpt;
use super::split::quoted_length;
use super::wording::{is_comment, is_rule};

/// What may separate the names of one line, the strongest first.
pub(super) const MARKS: [char; 7] = ['\t', '|', ';', '；', '、', '，', ','];

const BULLETS: [&str; 10] = ["- ", "* ", "+ ", "– ", "— ", "> ", "o\t", "[ ]", "[x]", "[X]"];
/// These begin no name, so they need no space after them.
const SIGNS: &str = "•◦‣⁃▪▫■□●○·・☐☑✓✔➤►→\u{f0b7}";

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From 1, as a spreadsheet numbers its rows.
    pub number: usize,
    /// In steps of a tab or two spaces.
    pub indent: usize,
    /// Its bullet or number, or nothing.
    pub bullet: &'a str,
    /// What follows that.
    pub text: &'a str,
    /// It is written as a comment or a header.
    pub is_annotation: bool,
}

impl Line<'_> {
    pub fn has_bullet(&self) -> bool {
        !self.bullet.is_empty()
    }

    /// The number in its bullet.
    pub fn count(&self) -> Option<u32> {
        self.bullet.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()
    }

    /// Says where `part` of it is, for a message.
    pub fn place(&self, part: &str) -> String {
        format!("line {} ({})", self.number, excerpt(part))
    }
}

/// The lines that have some text.
pub(super) fn lines(text: &str) -> Result<Vec<Line<'_>>, PackError> {
    let mut rest = without_brackets(text);
    let mut lines: Vec<Line> = Vec::new();
    let mut number = 0;
    while !rest.is_empty() {
        number += 1;
        let margin = rest.chars().take_while(|&c| c != '\n' && c.is_whitespace());
        let indent = margin.map(|c| if c == '\t' { 2 } else { 1 }).sum::<usize>() / 2;
        // A cell in quotation marks may have line breaks.
        rest = rest.trim_start_matches([',', ';', '\t']);
        let quoted = quoted_length(rest);
        let end = rest[quoted..].find('\n').map_or(rest.len(), |at| quoted + at + 1);
        let whole = rest[..end].trim_matches(|c| is_padding(c) || MARKS.contains(&c));
        rest = &rest[end..];
        let text = without_bullets(whole);
        if is_rule(whole) {
            // It underlines a header.
            if let Some(above) = lines.last_mut() {
                above.is_annotation |= above.number + 1 == number && whole.contains('=');
            }
        } else if !text.trim_matches(['"', '*']).is_empty() {
            let bullet = &whole[..whole.len() - text.len()];
            lines.push(Line { number, indent, bullet, text, is_annotation: is_annotation(text) });
            check_count(lines.len())?;
        }
    }
    mend_bullets(&mut lines);
    Ok(lines)
}

/// A list copied from a program, such as `['Ada', 'Bo']`, is not quite JSON.
fn without_brackets(text: &str) -> &str {
    let inner = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    inner.filter(|inner| !inner.contains(']')).unwrap_or(text)
}

/// A comment, or the header of a part of the list, such as `Films:` or `[Films]`.
fn is_annotation(text: &str) -> bool {
    let text = text.trim_matches(['"', '*']);
    let is_bracketed = text.starts_with('[') && text.ends_with(']');
    is_comment(text) || text.ends_with(':') || is_bracketed
}

/// Finds the bullets that lack a space or a stop, as `*Bo` after `* Al` or `4 Di` after `3. Cy`.
fn mend_bullets(lines: &mut [Line]) {
    let due = |neighbour: &Line, step: i64| match neighbour.count() {
        Some(count) => format!("{} ", i64::from(count) + step),
        // The bullet `o` is no part of `otter`.
        None => neighbour.bullet.trim().trim_matches(char::is_alphabetic).to_owned(),
    };
    for at in 0..lines.len() {
        let Line { bullet: "", text, .. } = lines[at] else { continue };
        let neighbours = [(at.wrapping_sub(1), 1), (at + 1, -1)].into_iter();
        let rest = neighbours
            .filter_map(|(at, step)| Some(due(lines.get(at)?, step)))
            .filter(|bullet| !bullet.is_empty() && !text.ends_with(bullet))
            .find_map(|bullet| text.strip_prefix(&bullet));
        if let Some(rest) = rest {
            lines[at].bullet = &text[..text.len() - rest.len()];
            lines[at].text = rest.trim_start();
        }
    }
}

pub(super) fn without_bullets(mut text: &str) -> &str {
    loop {
        let bullet = BULLETS.iter().find_map(|bullet| text.strip_prefix(bullet));
        let sign = text.strip_prefix(|c| SIGNS.contains(c));
        let dash = text.strip_prefix(['-', '–', '—']);
        let dash = dash.filter(|rest| rest.starts_with(char::is_alphabetic));
        match bullet.or(sign).or(dash).or_else(|| without_number(text)) {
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
