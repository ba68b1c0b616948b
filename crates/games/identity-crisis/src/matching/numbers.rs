//! Reads a number from the start of some words: in digits, Roman numerals or English.

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// A number, and how many words it took.
type Read = Option<(usize, usize)>;

/// Digits or a Roman numeral, as digits, and how many words that took: "2", "nd" is two.
pub(super) fn figure(words: &[String]) -> Option<(String, usize)> {
    let word = words.first()?;
    if !word.starts_with(char::is_numeric) {
        return Some((roman(word)?.to_string(), 1));
    }
    let is_ordinal = words.get(1).is_some_and(|next| ["st", "nd", "rd", "th"].contains(&&**next));
    Some((word.clone(), 1 + usize::from(is_ordinal)))
}

/// As [`figure`], for "fourteen", "twenty-third" or "one hundred and one".
pub(super) fn english(words: &[String]) -> Option<(String, usize)> {
    let below_thousand = |words: &[String]| scaled(words, "hundred", 100, below_hundred);
    let (value, used) = scaled(words, "thousand", 1000, below_thousand)?;
    Some((value.to_string(), used))
}

/// Up to LXXXIX. A lone "l" or "li" is a name, as are "di", "mi" and "c" beyond.
fn roman(word: &str) -> Option<usize> {
    const TENS: [&str; 9] = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx"];
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    if !word.starts_with(['i', 'v', 'x', 'l']) || ["l", "li", "liv"].contains(&word) {
        return None;
    }
    TENS.iter().enumerate().find_map(|(tens, prefix)| {
        let rest = word.strip_prefix(prefix)?;
        Some(10 * tens + UNITS.iter().position(|&units| units == rest)?)
    })
}

/// So many of `scale`, then a remainder; `lower` reads both.
fn scaled(words: &[String], name: &str, scale: usize, lower: fn(&[String]) -> Read) -> Read {
    let lead = lower(words);
    let (count, used) = lead.unwrap_or((1, 0));
    if words.get(used).is_none_or(|word| word != name) {
        return lead;
    }
    let and = usize::from(words.get(used + 1).is_some_and(|word| word == "and"));
    let rest = lower(&words[used + 1 + and..]);
    let (remainder, more) = rest.map_or((0, 0), |(value, more)| (value, and + more));
    Some((count * scale + remainder, used + 1 + more))
}

fn below_hundred(words: &[String]) -> Read {
    let first = value(words.first()?)?;
    let second = || value(words.get(1)?).filter(|units| (1..10).contains(units));
    match (first >= 20).then(second).flatten() {
        Some(units) => Some((first + units, 2)),
        None => Some((first, 1)),
    }
}

/// Of one word, whether it counts or ranks.
fn value(word: &str) -> Option<usize> {
    let tens = word.strip_suffix("ieth").map(|stem| format!("{stem}y"));
    let cardinal = match word {
        "first" => "one",
        "second" => "two",
        "third" => "three",
        "fifth" => "five",
        "eighth" | "eigth" => "eight",
        "ninth" => "nine",
        "twelfth" | "twelth" => "twelve",
        "fourty" => "forty",
        _ => tens.as_deref().or(word.strip_suffix("th")).unwrap_or(word),
    };
    let place = |list: &[&str]| list.iter().position(|&known| known == cardinal);
    place(&SMALL).or_else(|| Some(20 + 10 * place(&TENS)?))
}
