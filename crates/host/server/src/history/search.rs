//! The words that a match is found by: those on its row in a list, and its game's own.

use shindig_core::{Outcome, Seat, plain_spelling};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

use crate::FinishedMatch;

impl FinishedMatch {
    /// The players' names, how it ended, and the game's summary and searchable texts, in lower case
    /// and without accents.
    pub fn search_text(&self) -> String {
        let log = &self.record.log;
        let players = self.record.participants.iter().filter(|one| one.counts());
        let mut texts: Vec<_> = players.map(|one| one.name.as_str()).collect();
        texts.push(&log.digest.summary);
        texts.extend(log.digest.search.iter().map(String::as_str));
        texts.push(match (log.final_results.outcome, log.final_results.reason.as_deref()) {
            (Outcome::Completed, None) => "",
            (Outcome::Completed, Some(_)) => "ended early",
            (Outcome::Aborted, Some("ABORTED")) => "called off",
            (Outcome::Aborted, _) => "no result",
        });
        fold(&texts.join(" "))
    }

    /// The same, with how one seat did.
    pub fn search_text_for(&self, seat: Seat) -> String {
        let results = self.record.results();
        let mut text = self.search_text();
        if let Some(own) = results.of(seat) {
            text += &format!(" {}{} {} pts", own.rank, ordinal_ending(own.rank), own.score);
        }
        if results.winners().contains(&seat) {
            text += " won";
        }
        text
    }
}

fn ordinal_ending(rank: u32) -> &'static str {
    match (rank % 100, rank % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}

/// Text as a search compares it. Letters are lowered one by one, since the whole-string rule
/// would make a Greek word's last letter differ from the same letter inside a longer one.
pub(super) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for letter in text.nfkd().flat_map(char::to_lowercase) {
        match letter {
            '‘' | '’' => folded += "'",
            '–' | '—' => folded += "-",
            // A row groups a score's digits.
            ',' => {}
            _ if letter.is_control() => folded += " ",
            _ if canonical_combining_class(letter) != 0 => {}
            _ => match plain_spelling(letter) {
                Some(spelling) => folded += spelling,
                None => folded.push(letter),
            },
        }
    }
    folded
}
