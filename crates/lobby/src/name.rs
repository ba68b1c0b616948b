//! Names that can be read, and told apart.

use std::collections::BTreeSet;

use shindig_core::{ErrorCode, Rejection};
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;
use unicode_segmentation::UnicodeSegmentation;

/// Room for the longest emoji; more is a tower of accents.
const MAX_GRAPHEME_BYTES: usize = 40;

/// Whether `text` has between 1 and `limit` graphemes, none of them absurd.
pub(crate) fn fits(text: &str, limit: usize) -> bool {
    let sane =
        |(index, grapheme): (usize, &str)| index < limit && grapheme.len() <= MAX_GRAPHEME_BYTES;
    !text.is_empty() && text.graphemes(true).enumerate().all(sane)
}

/// Normalises a typed name and removes what cannot be seen.
///
/// # Errors
/// `INVALID_NAME`, unless 1 to `limit` graphemes are left.
pub fn clean_name(typed: &str, limit: usize) -> Result<String, Rejection> {
    let visible: String = typed.chars().filter(|&c| !is_invisible(c)).nfc().collect();
    // Joiners and selectors matter inside emoji and in some scripts, but never beside plain ASCII.
    let graphemes = visible.graphemes(true).map(|grapheme| {
        let bare = grapheme.trim_matches(is_modifier);
        if bare.is_ascii() { bare } else { grapheme }
    });
    let name = graphemes.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
    if fits(&name, limit) {
        Ok(name)
    } else {
        Err(ErrorCode::InvalidName.because(format!("A name needs 1 to {limit} characters.")))
    }
}

/// The names that are taken, by how they look.
#[derive(Default)]
pub(crate) struct Names(BTreeSet<String>, BTreeSet<String>);

impl Names {
    pub fn of<'a>(taken: impl Iterator<Item = &'a str>) -> Self {
        let (folded_before, folded_after) = taken.map(looks).unzip();
        Self(folded_before, folded_after)
    }

    /// Takes `name`, with a number after it if it looks like one that is taken.
    pub fn take(&mut self, name: &str, limit: usize) -> String {
        let numbered = (2..).map(|number: u32| {
            let suffix = format!(" {number}");
            let room = limit.saturating_sub(suffix.len());
            let stem: String = name.graphemes(true).take(room).collect();
            stem.trim_end().to_owned() + &suffix
        });
        let mut choices = std::iter::once(name.to_owned()).chain(numbered);
        choices.find(|choice| self.try_take(choice)).expect("some number is free")
    }

    fn try_take(&mut self, name: &str) -> bool {
        let (folded_before, folded_after) = looks(name);
        let is_free = !self.0.contains(&folded_before) && !self.1.contains(&folded_after);
        if is_free {
            self.0.insert(folded_before);
            self.1.insert(folded_after);
        }
        is_free
    }
}

/// Case is folded both before and after, to catch `Ian` with `ian` and with `lan`.
fn looks(name: &str) -> (String, String) {
    let plain: String = name.nfkc().filter(|&c| !is_modifier(c)).collect();
    (skeleton(&plain.to_lowercase()).collect(), skeleton(&plain).collect::<String>().to_lowercase())
}

fn is_invisible(c: char) -> bool {
    (c.is_control() && !c.is_whitespace())
        || matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180e}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}'
            | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}')
}

fn is_modifier(c: char) -> bool {
    matches!(c,
        '\u{180b}'..='\u{180f}' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}'
        | '\u{e0000}'..='\u{e0fff}')
}
