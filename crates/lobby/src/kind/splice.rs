//! One text, told as pieces of another. Unlike a patch between views it works on bytes, so it gives
//! back a state of any shape exactly, and finds what has only moved.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// Texts are matched in blocks of this many bytes.
const BLOCK: usize = 32;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Splice(Vec<Piece>);

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum Piece {
    /// The start and end of some bytes of the old text.
    Kept(usize, usize),
    New(String),
}

/// Bytes of the new text, and where they start in the old.
#[derive(Clone)]
struct Run {
    new: Range<usize>,
    old: usize,
}

impl Splice {
    pub fn between(old: &str, new: &str) -> Self {
        let texts = Texts { old: old.as_bytes(), new: new.as_bytes() };
        let mut pieces = Vec::new();
        let mut done = 0;
        for run in texts.runs() {
            let start = new.ceil_char_boundary(run.new.start);
            let end = new.floor_char_boundary(run.new.end);
            if start < end {
                pieces.extend((done < start).then(|| Piece::New(new[done..start].into())));
                pieces.push(Piece::Kept(run.in_old(start), run.in_old(end)));
                done = end;
            }
        }
        pieces.extend((done < new.len()).then(|| Piece::New(new[done..].into())));
        Self(pieces)
    }

    /// `None` if it does not fit `old`.
    pub fn apply(&self, old: &str) -> Option<String> {
        let texts = self.0.iter().map(|piece| match piece {
            &Piece::Kept(start, end) => old.get(start..end),
            Piece::New(text) => Some(&**text),
        });
        texts.collect::<Option<Vec<_>>>().map(|texts| texts.concat())
    }
}

impl Run {
    /// Where a place in the new text would be in the old, if nothing between had changed length.
    fn in_old(&self, place: usize) -> usize {
        (self.old + place).saturating_sub(self.new.start)
    }
}

struct Texts<'a> {
    old: &'a [u8],
    new: &'a [u8],
}

impl Texts<'_> {
    /// What the two share, in order. A block that the old text has only once says for certain
    /// where a run is from. A repetitive stretch, such as an empty board, is placed as its neighbours
    /// or the ends are.
    fn runs(&self) -> Vec<Run> {
        let first = self.extend(0, 0, 0..self.new.len());
        let last = self.extend(self.new.len(), self.old.len(), first.new.end..self.new.len());
        let landmarks = Landmarks::of(self.old, first.new.end..last.old);
        let certain = self.scan(first.new.end..last.new.start, |_, block| landmarks.find(block));
        let mut runs = vec![first.clone()];
        for next in certain.into_iter().chain([last.clone()]) {
            let before = &runs[runs.len() - 1];
            let beside =
                |place, _: &[u8]| [before, &next, &first, &last].map(|run| run.in_old(place));
            runs.extend(self.scan(before.new.end..next.new.start, beside));
            runs.push(next);
        }
        runs
    }

    /// The runs in a part of the new text. `guess` says where a block may be in the old.
    fn scan<Places: IntoIterator<Item = usize>>(
        &self,
        mut part: Range<usize>,
        guess: impl Fn(usize, &[u8]) -> Places,
    ) -> Vec<Run> {
        let mut runs = Vec::new();
        let mut place = part.start;
        while place + BLOCK <= part.end {
            let block = &self.new[place..place + BLOCK];
            let is_right = |&old: &usize| self.old.get(old..old + BLOCK) == Some(block);
            let Some(old) = guess(place, block).into_iter().find(is_right) else {
                place += 1;
                continue;
            };
            let run = self.extend(place, old, part.clone());
            place = run.new.end;
            part.start = place;
            runs.push(run);
        }
        runs
    }

    /// The longest run through a place in each text, within a part of the new one.
    fn extend(&self, new: usize, old: usize, part: Range<usize>) -> Run {
        let before = self.new[part.start..new].iter().rev().zip(self.old[..old].iter().rev());
        let before = before.take_while(|(a, b)| a == b).count();
        let after = self.new[new..part.end].iter().zip(&self.old[old..]);
        let after = after.take_while(|(a, b)| a == b).count();
        Run { new: new - before..new + after, old: old - before }
    }
}

/// The hashes and places of the blocks that a part of a text has only once, by hash.
struct Landmarks(Vec<(u64, usize)>);

impl Landmarks {
    fn of(text: &[u8], part: Range<usize>) -> Self {
        let blocks = text.get(part.clone()).unwrap_or_default().chunks_exact(BLOCK);
        let mut blocks = Vec::from_iter(blocks.map(xxh3_64).zip(part.step_by(BLOCK)));
        blocks.sort_unstable();
        let alike = blocks.chunk_by(|a, b| a.0 == b.0);
        Self(alike.filter(|alike| alike.len() == 1).map(|only| only[0]).collect())
    }

    fn find(&self, block: &[u8]) -> Option<usize> {
        let index = self.0.binary_search_by_key(&xxh3_64(block), |&(hash, _)| hash).ok()?;
        Some(self.0[index].1)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use shindig_core::Rng;

    use super::*;

    /// Checks that the splice gives `new`, and returns its size.
    fn bytes(old: &str, new: &str) -> usize {
        let json = serde_json::to_string(&Splice::between(old, new)).unwrap();
        assert_eq!(serde_json::from_str::<Splice>(&json).unwrap().apply(old).unwrap(), new);
        json.len()
    }

    #[test]
    fn any_text_comes_back_exactly() {
        let rng = &mut Rng::new(0);
        let mut text = |most| -> String {
            let length = rng.below(most);
            (0..length).map(|_| ['a', 'é', 'è', '"', '😀', '😁'][rng.below(6) as usize]).collect()
        };
        for _ in 0..300 {
            let [a, b, c, d] = [100, 100, 3, 3].map(&mut text);
            let old = format!("{c}{a}{d}{b}");
            for new in [format!("{d}{a}{c}{b}"), format!("{b}{a}{a}{c}"), a, old.clone()] {
                bytes(&old, &new);
                bytes(&new, &old);
            }
        }
    }

    #[test]
    fn a_log_that_scrolls_costs_its_new_line() {
        let log = |first| json!(Vec::from_iter((first..first + 500).map(|n| format!("{n:x<90}"))));
        assert!(bytes(&log(0).to_string(), &log(1).to_string()) < 150);
    }

    #[test]
    fn a_move_on_an_empty_board_costs_little() {
        let board = |turn: u32, cell: u32| {
            let cells = Vec::from_iter((0..10_000).map(|index| u8::from(index == cell)));
            json!([turn, cells, cell]).to_string()
        };
        assert!(bytes(&board(9, 3000), &board(10, 7000)) < 150);
    }
}
