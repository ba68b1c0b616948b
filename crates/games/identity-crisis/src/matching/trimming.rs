//! The words around a name that do not count, on a card and in a guess.

use super::phrase::{Kind, Word};

/// English, Spanish, French, German and Italian.
const ARTICLES: &[&str] = &[
    "the", "a", "an", "el", "la", "los", "las", "un", "una", "le", "les", "l", "une", "der", "die",
    "das", "ein", "eine", "il", "lo", "i", "gli", "uno",
];

const TITLES: &[&str] = &[
    "admiral",
    "agent",
    "aunt",
    "baron",
    "captain",
    "chancellor",
    "chef",
    "colonel",
    "commander",
    "count",
    "countess",
    "czar",
    "dame",
    "detective",
    "doctor",
    "don",
    "duchess",
    "duke",
    "emperor",
    "empress",
    "father",
    "frau",
    "general",
    "herr",
    "inspector",
    "judge",
    "king",
    "lady",
    "lieutenant",
    "lord",
    "madam",
    "madame",
    "mahatma",
    "master",
    "miss",
    "missus",
    "mister",
    "monsieur",
    "mother",
    "ms",
    "officer",
    "pharaoh",
    "pope",
    "president",
    "prime minister",
    "prince",
    "princess",
    "professor",
    "queen",
    "reverend",
    "saint",
    "senator",
    "senor",
    "senora",
    "sergeant",
    "sheriff",
    "sir",
    "sister",
    "sultan",
    "tsar",
    "uncle",
    "vice president",
];

/// An apostrophe ends a word, so "I'm" is "i m".
const LEAD_INS: &[&str] = &[
    "am i",
    "could i be",
    "could it be",
    "i am",
    "i believe",
    "i bet",
    "i could be",
    "i guess",
    "i m",
    "i might be",
    "i must be",
    "i think",
    "im",
    "is it",
    "it is",
    "it s",
    "its",
    "maybe",
    "my guess is",
    "my name is",
    "perhaps",
    "probably",
];

/// A name is not cut beside one of these: "Prince of Persia", "Beauty and the Beast".
const JOINTS: &[&str] = &["and", "at", "for", "from", "in", "of", "on", "to", "with"];

/// The most lead-ins, titles or tails that are tried, which bounds the work for any text.
const MAX_TRIMS: usize = 3;

/// A phrase with some of its outer words left off.
pub(super) struct Trimmed<'a> {
    pub words: &'a [Word],
    /// The "from …" or "the …" that was cut off, if any.
    pub tail: &'a [Word],
    pub lost_title: bool,
}

impl Trimmed<'_> {
    /// Whether its tail was such as "the Great".
    pub fn lost_epithet(&self) -> bool {
        self.tail.len() > 1 && self.tail[0].meant == "the"
    }
}

/// What a guess may be meant as, longest first.
pub(super) fn readings(guess: &[Word]) -> Vec<Trimmed<'_>> {
    let starts = past_each(guess, LEAD_INS, |word| &word.written);
    let mut readings: Vec<_> = starts.flat_map(trimmings).collect();
    readings.sort_by_key(|reading| std::cmp::Reverse(reading.words.len()));
    readings
}

/// The name itself, and then without its article, titles and tail in each combination.
pub(super) fn trimmings(name: &[Word]) -> Vec<Trimmed<'_>> {
    let bare = without_article(name);
    let untitled = past_each(bare, TITLES, |word| &word.meant).skip(1);
    let untitled = untitled.filter(|rest| !is_joint(&rest[0])).map(|rest| (rest, true));
    let articled = (bare.len() < name.len()).then_some((name, false));
    let mut all = Vec::new();
    for (whole, lost_title) in articled.into_iter().chain([(bare, false)]).chain(untitled) {
        let begins_tail = |&at: &usize| {
            ["from", "the"].contains(&whole[at].meant.as_str()) && !is_joint(&whole[at - 1])
        };
        let cuts = (1..whole.len()).filter(begins_tail).take(MAX_TRIMS);
        for cut in [whole.len()].into_iter().chain(cuts) {
            let (words, tail) = whole.split_at(cut);
            all.push(Trimmed { words, tail, lost_title });
        }
    }
    all
}

pub(super) fn without_article(name: &[Word]) -> &[Word] {
    past(name, ARTICLES, |word| &word.written).unwrap_or(name)
}

/// The text outside its brackets, unless there is none.
pub(super) fn without_notes(text: &str) -> String {
    let mut depth = 0_u32;
    let mut outside = String::new();
    for letter in text.chars() {
        match letter {
            '(' | '[' | '{' | '（' | '［' | '【' => depth += 1,
            ')' | ']' | '}' | '）' | '］' | '】' => depth = depth.saturating_sub(1),
            _ if depth == 0 => outside.push(letter),
            _ => {}
        }
    }
    if outside.contains(char::is_alphanumeric) { outside } else { text.to_owned() }
}

pub(super) fn is_only_numbers(words: &[Word]) -> bool {
    words.iter().all(|word| word.kind != Kind::Plain || word.meant.is_empty())
}

fn is_joint(word: &Word) -> bool {
    JOINTS.contains(&word.meant.as_str())
}

/// `words`, then what is left of them after each of the `openings` that they begin with.
fn past_each<'a>(
    words: &'a [Word],
    openings: &'static [&str],
    spelling: fn(&Word) -> &str,
) -> impl Iterator<Item = &'a [Word]> {
    std::iter::successors(Some(words), move |&rest| past(rest, openings, spelling))
        .take(1 + MAX_TRIMS)
}

/// The words after one of the `openings`, if there are any.
fn past<'a>(
    words: &'a [Word],
    openings: &[&str],
    spelling: fn(&Word) -> &str,
) -> Option<&'a [Word]> {
    let first = spelling(words.first()?);
    openings.iter().filter(|opening| opening.starts_with(first)).find_map(|opening| {
        let (lead, rest) = words.split_at_checked(opening.split(' ').count())?;
        (!rest.is_empty() && lead.iter().map(spelling).eq(opening.split(' '))).then_some(rest)
    })
}
