//! The pack of words, and how it is dealt.

use serde::{Deserialize, Serialize};
use shindig_core::{Column, Content, Flaw, Pack, PackNote, Rng, tidy_list, tidy_text};

use crate::sketch;
use crate::spelling::{self, Verdict};

const MAX_WORD_CHARS: usize = 40;
const MAX_ALIASES: usize = 10;
const MAX_ID_CHARS: usize = 200;

/// Something to draw.
#[derive(Serialize, Deserialize)]
pub struct Word {
    id: String,
    /// As it is shown.
    #[serde(rename = "word")]
    pub text: String,
    /// Other guesses that are right.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// How a bot draws it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sketch: Option<String>,
}

impl Content for Word {
    /// The positions of the words that have a sketch.
    type Index = Vec<u32>;
    const MIN_ENTRIES: usize = 3;
    const BUILT_IN: Option<&'static str> = Some(include_str!("../words.csv"));
    const COLUMNS: &'static [Column] = &[
        Column::text("word").or_else(&["name", "thing", "prompt", "answer"]),
        Column::phrases("aliases").also(&["alias", "synonyms"]).optional(),
        Column::text("sketch").optional(),
    ];
    const EXAMPLE: &'static str = "lighthouse\nice cream\nGrandad's shed";

    fn id(&self) -> &str {
        &self.id
    }

    fn check(&mut self) -> Result<(), Flaw> {
        tidy_text("word", &mut self.text, MAX_WORD_CHARS)?;
        tidy_text("id", &mut self.id, MAX_ID_CHARS)?;
        tidy_list("aliases", &mut self.aliases, MAX_ALIASES, MAX_WORD_CHARS)?;
        if let Some(name) = self.names().find(|name| spelling::plain(name).is_empty()) {
            let field = if *name == self.text { "word" } else { "aliases" };
            return Err(Flaw::new(field, "has no letter or digit to guess"));
        }
        self.sketch.as_deref().map_or(Ok(()), |sketch| sketch::strokes(sketch).map(drop))
    }

    fn index(words: &[Self]) -> Vec<u32> {
        (0..).zip(words).filter(|(_, word)| word.sketch.is_some()).map(|(at, _)| at).collect()
    }
}

impl Word {
    fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.text).chain(&self.aliases)
    }

    pub(crate) fn judge(&self, guess: &str) -> Verdict {
        self.names().map(|name| spelling::judge(guess, name)).fold(Verdict::Wrong, Verdict::max)
    }

    /// The places of the characters that a pattern hides.
    pub(crate) fn letters(&self) -> Vec<usize> {
        let characters = self.text.chars().enumerate();
        characters.filter(|&(_, one)| is_letter(one)).map(|(place, _)| place).collect()
    }

    /// The word with `_` for each letter, except at the places that are shown.
    pub fn pattern(&self, is_shown: impl Fn(usize) -> bool) -> String {
        let mask = |(place, one)| if is_letter(one) && !is_shown(place) { '_' } else { one };
        self.text.chars().enumerate().map(mask).collect()
    }
}

fn is_letter(character: char) -> bool {
    character != ' ' && !character.is_ascii_punctuation()
}

/// Three positions in the pack for each turn. The rules cannot tell a bot from a person, so each
/// offer begins with a word that has a sketch, for as long as those last.
pub fn deal(pack: &Pack<Word>, recent: &[String], rng: &mut Rng) -> Vec<[u32; 3]> {
    let mut order = pack.shortlist(recent, &[pack.index()], rng);
    let offers = order.len() / 3;
    let mut take = |wants_sketch: bool| {
        let suits = |&word: &u32| pack[word as usize].sketch.is_some() == wants_sketch;
        order.remove(order.iter().position(suits).unwrap_or(0))
    };
    (0..offers).map(|_| [true, false, false].map(&mut take)).collect()
}

/// What the host should know before a match of so many turns.
pub fn review(pack: &Pack<Word>, turns: usize) -> Vec<PackNote> {
    let mut notes = Vec::new();
    if pack.len() < 3 * turns {
        let (has, needs) = (pack.len(), 3 * turns);
        let text = format!("Words will come up again: {turns} turns need {needs}, not {has}.");
        notes.push(PackNote::new(text));
    }
    if pack.index().is_empty() {
        let text = "Bots cannot draw these words. Keep the built-in ones too, and they draw those.";
        notes.push(PackNote::new(text).for_bots());
    }
    notes
}
