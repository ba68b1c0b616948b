//! Compares two names as versions 1 and 2 of the rules do; see [`crate::old_matching`].

use shindig_core::plain_spelling;
use unicode_normalization::UnicodeNormalization;

/// Up to this many words are tried in every order; more, only as written and sorted.
const MAX_SHUFFLED_WORDS: usize = 6;

/// A name or a guess, as plain lower-case words.
pub(crate) struct Spelling {
    words: Vec<String>,
    /// Whether a leading "the" was taken off `words`.
    had_article: bool,
}

impl Spelling {
    pub fn of(text: &str) -> Self {
        let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
        let bare = text.nfkd().filter(|c| !is_accent(c)).nfc().flat_map(char::to_lowercase);
        let plain = bare.fold(String::new(), |mut plain, letter| {
            match plain_spelling(letter) {
                Some(spelling) => plain.push_str(spelling),
                None if letter == 'þ' => plain.push_str("th"),
                None if "'’ʼʻ".contains(letter) => {}
                None => plain.push(letter),
            }
            plain
        });
        let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let mut words: Vec<_> = words.map(str::to_owned).collect();
        let had_article = words.len() > 1 && words[0] == "the";
        words.drain(..usize::from(had_article));
        Self { words, had_article }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// How many letters and digits it has.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.chars().count()).sum()
    }

    /// The words run together, as written and sorted. Two spellings that share one are the same.
    pub fn keys(&self) -> [String; 2] {
        [self.words.concat(), sorted(self.readings().swap_remove(0)).concat()]
    }

    /// The fewest typing slips between the two, if that is at most `allowed`.
    pub fn slips_from(&self, other: &Self, allowed: usize) -> Option<usize> {
        let allowed = if self.numerals() == other.numerals() { allowed } else { 0 };
        let ours = self.readings();
        let theirs = other.readings();
        let pairs = ours.iter().flat_map(|ours| theirs.iter().map(move |theirs| (ours, theirs)));
        let near = pairs.filter(|(ours, theirs)| unshared_letters(ours, theirs) <= 2 * allowed);
        let slips = near.flat_map(|(ours, theirs)| {
            let sorted = strsim::osa_distance(
                &sorted(ours.clone()).concat(),
                &sorted(theirs.clone()).concat(),
            );
            [sorted, fewest_slips(ours, theirs), fewest_slips(theirs, ours)]
        });
        slips.min().filter(|&slips| slips <= allowed)
    }

    /// The words without the article, then with it for the sake of "Rock, The" and "therock".
    fn readings(&self) -> Vec<Vec<&str>> {
        let words = || self.words.iter().map(String::as_str);
        let with_article = self.had_article.then(|| ["the"].into_iter().chain(words()).collect());
        [words().collect()].into_iter().chain(with_article).collect()
    }

    fn numerals(&self) -> Vec<&str> {
        let numbers = self.words.iter().flat_map(|word| word.split(|c: char| !c.is_numeric()));
        let roman = self.words.iter().map(String::as_str).filter(|word| is_roman(word));
        sorted(numbers.filter(|number| !number.is_empty()).chain(roman).collect())
    }
}

/// Up to LXXXIX. A lone "l" or "li" is a name, as are "di", "mi" and "c" beyond.
fn is_roman(word: &str) -> bool {
    const TENS: [&str; 9] = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx"];
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let fits = |tens: &&str| word.strip_prefix(tens).is_some_and(|units| UNITS.contains(&units));
    !["l", "li", "liv"].contains(&word) && TENS.iter().any(fits)
}

fn sorted(mut words: Vec<&str>) -> Vec<&str> {
    words.sort_unstable();
    words
}

/// One slip changes this by at most two in any order of words, so it rules most pairs out cheaply.
fn unshared_letters(ours: &[&str], theirs: &[&str]) -> usize {
    let mut unmatched: Vec<_> = ours.concat().chars().collect();
    let is_missing = |letter: &char| {
        let found = unmatched.iter().position(|other| other == letter);
        found.map(|index| unmatched.swap_remove(index)).is_none()
    };
    theirs.concat().chars().filter(is_missing).count() + unmatched.len()
}

/// The fewest slips between `fixed` and any order of `shuffled`.
fn fewest_slips(shuffled: &[&str], fixed: &[&str]) -> usize {
    fn search(words: &mut [&str], placed: usize, target: &str) -> usize {
        if placed == words.len() || words.len() > MAX_SHUFFLED_WORDS {
            return strsim::osa_distance(&words.concat(), target);
        }
        (placed..words.len()).fold(usize::MAX, |fewest, next| {
            words.swap(placed, next);
            let slips = search(words, placed + 1, target);
            words.swap(placed, next);
            fewest.min(slips)
        })
    }
    search(&mut shuffled.to_vec(), 0, &fixed.concat())
}
