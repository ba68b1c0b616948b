//! Counts the typing slips between a guess and an answer, in any order of their words.

use super::phrase::{self, Kind, Word};
use super::trimming::without_article;

/// Up to this many words are tried in every order; more, only as they stand and sorted.
const MAX_SHUFFLED_WORDS: usize = 5;

/// The fewest slips that turn `answer` into `guess`, if so many are forgiven.
pub(super) fn between(guess: &[Word], answer: &[Word]) -> Option<usize> {
    let words = answer.iter().filter(|word| word.written.starts_with(char::is_alphanumeric));
    let tolerance = Tolerance { slips: forgiven(answer), needs_initial: words.count() == 1 };
    let digits = phrase::digits(guess);
    let has_same_numbers = digits == phrase::digits(answer);
    // "Thrid" is no number at all, and so not a different one.
    let may_be_misspelt = digits.is_empty() && answer.iter().all(|word| word.kind != Kind::Figure);
    let as_meant =
        has_same_numbers.then(|| tolerance.fewest(phrase::meant(guess), phrase::meant(answer)));
    let as_written = (has_same_numbers || may_be_misspelt)
        .then(|| tolerance.fewest(phrase::written(guess), phrase::written(answer)));
    [as_meant.flatten(), as_written.flatten()].into_iter().flatten().min()
}

fn forgiven(answer: &[Word]) -> usize {
    // An article earns no slip. The same answer is also tried without it.
    if without_article(answer).len() < answer.len() {
        return 0;
    }
    match phrase::length(answer) {
        0..=4 => 0,
        5..=8 => 1,
        _ => 2,
    }
}

struct Tolerance {
    slips: usize,
    /// Whether the first letter must be right, as it tells Batwoman from Catwoman.
    needs_initial: bool,
}

impl Tolerance {
    fn fewest(&self, guess: Vec<&str>, answer: Vec<&str>) -> Option<usize> {
        let typed = letters(&guess);
        let wanted = letters(&answer);
        if typed.len().abs_diff(wanted.len()) > self.slips
            || unshared(&typed, &wanted) > 2 * self.slips
        {
            return None;
        }
        let guesses = orders(guess);
        let answers = orders(answer);
        let both_sorted = self.count(&guesses[0], &answers[0]);
        let guess_shuffled = guesses.iter().filter_map(|order| self.count(order, &wanted));
        let answer_shuffled = answers.iter().filter_map(|order| self.count(&typed, order));
        let as_typed = self.count(&typed, &wanted);
        guess_shuffled.chain(answer_shuffled).chain(both_sorted).chain(as_typed).min()
    }

    fn count(&self, typed: &[char], wanted: &[char]) -> Option<usize> {
        let may_begin = !self.needs_initial || typed.first() == wanted.first();
        may_begin.then(|| slips_apart(typed, wanted, self.slips)).flatten()
    }
}

/// The slips between the two, if there are at most `allowed` and no two are side by side.
fn slips_apart(typed: &[char], wanted: &[char], allowed: usize) -> Option<usize> {
    let same = typed.iter().zip(wanted).take_while(|(ours, theirs)| ours == theirs).count();
    let typed = &typed[same..];
    let wanted = &wanted[same..];
    if typed.is_empty() && wanted.is_empty() {
        return Some(0);
    }
    let allowed = allowed.checked_sub(1)?;
    let is_swap = matches!((typed, wanted), ([a, b, ..], [c, d, ..]) if a == d && b == c);
    // How many letters of each a slip takes up: a wrong one, an extra, a missing one, a swap.
    let slips = [(1, 1), (1, 0), (0, 1)].into_iter().chain(is_swap.then_some((2, 2)));
    let after = |(ours, theirs): (usize, usize)| {
        let typed = typed.get(ours..)?;
        let wanted = wanted.get(theirs..)?;
        (typed.first() == wanted.first()).then(|| slips_apart(typed, wanted, allowed)).flatten()
    };
    Some(1 + slips.filter_map(after).min()?)
}

fn letters(words: &[&str]) -> Vec<char> {
    words.iter().flat_map(|word| word.chars()).collect()
}

/// One slip changes this by at most two in any order of words, so it rules most pairs out cheaply.
fn unshared(typed: &[char], wanted: &[char]) -> usize {
    let mut unmatched = wanted.to_vec();
    let is_extra = |letter: &&char| {
        let found = unmatched.iter().position(|other| other == *letter);
        found.map(|index| unmatched.swap_remove(index)).is_none()
    };
    typed.iter().filter(is_extra).count() + unmatched.len()
}

/// The words run together in each order, beginning with the sorted one.
fn orders(mut words: Vec<&str>) -> Vec<Vec<char>> {
    fn shuffle(words: &mut [&str], placed: usize, all: &mut Vec<Vec<char>>) {
        if placed == words.len() || words.len() > MAX_SHUFFLED_WORDS {
            return all.push(letters(words));
        }
        for next in placed..words.len() {
            words.swap(placed, next);
            shuffle(words, placed + 1, all);
            words.swap(placed, next);
        }
    }
    words.sort_unstable();
    let mut all = Vec::new();
    shuffle(&mut words, 0, &mut all);
    all
}
