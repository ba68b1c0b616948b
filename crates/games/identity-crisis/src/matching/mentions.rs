//! Takes the names of other cards out of a hint.

use std::ops::Range;

use super::answers::listed_claims;
use super::{Lexicon, letters, phrase};
use crate::Identity;

const GAP: &str = "[…]";

/// How many pieces in a row may lead nowhere, as "the twenty" does in "John the twenty-third".
const MAX_DEAD_ENDS: usize = 2;

/// How much is read in the search of one hint, which is far more than any ordinary one takes.
/// Whatever is unread by then is left out.
const MAX_BYTES_READ: usize = 30_000;

impl Lexicon {
    /// The identity's hints, with a gap for whatever names another card of the pack. That card
    /// need not have been dealt: a gap that came and went with the deal would give the deal away.
    pub fn discreet_hints(&self, identity: &Identity) -> Vec<String> {
        let own = listed_claims(&self.answers_to(identity));
        let is_anothers = |key: &String| {
            let cards = self.answers.get(key).map_or(0, |claimants| claimants.count);
            cards > u32::from(own.contains_key(key))
        };
        identity.hints.iter().map(|hint| self.with_gaps(hint, &is_anothers)).collect()
    }

    fn with_gaps(&self, hint: &str, is_anothers: &dyn Fn(&String) -> bool) -> String {
        let pieces = pieces(hint);
        let mut shown = String::new();
        let mut done = 0;
        let mut read = 0;
        for (index, piece) in pieces.iter().enumerate() {
            let Some(end) = self.end_of_mention(hint, &pieces[index..], is_anothers, &mut read)
            else {
                continue;
            };
            // Mentions that overlap share a gap.
            if piece.start >= done {
                shown += &hint[done..piece.start];
                shown += GAP;
            }
            done = done.max(end);
        }
        shown + &hint[done..]
    }

    /// Where the longest mention ends, of those that begin with the first of `pieces`.
    fn end_of_mention(
        &self,
        hint: &str,
        pieces: &[Range<usize>],
        is_anothers: &dyn Fn(&String) -> bool,
        read: &mut usize,
    ) -> Option<usize> {
        let mut end = None;
        let mut dead_ends = 0;
        for piece in pieces {
            let run = &hint[pieces[0].start..piece.end];
            *read += run.len();
            if *read > MAX_BYTES_READ {
                return Some(hint.len());
            }
            let keys = phrase::keys(&phrase::parse(run));
            if keys.iter().any(is_anothers) {
                end = Some(piece.end);
            }
            let leads_on = keys.iter().any(|key| self.begins_an_answer(key));
            dead_ends = if leads_on { 0 } else { dead_ends + 1 };
            if dead_ends > MAX_DEAD_ENDS {
                break;
            }
        }
        end
    }
}

/// The stretches of `text` at which a name can begin and end: its words and signs or, in a script
/// without spaces, its letters.
fn pieces(text: &str) -> Vec<Range<usize>> {
    let mut pieces: Vec<Range<usize>> = Vec::new();
    let mut is_open = false;
    for (start, letter) in text.char_indices() {
        let end = start + letter.len_utf8();
        let is_spaced = letters::is_in_word(letter) && !letters::is_unspaced(letter);
        match pieces.last_mut() {
            Some(piece) if is_open && is_spaced => piece.end = end,
            _ if letters::is_in_word(letter) || "+#".contains(letter) => pieces.push(start..end),
            _ => {}
        }
        is_open = is_spaced;
    }
    pieces
}
