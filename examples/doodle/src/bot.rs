//! A computer player. It draws from the pack's sketches, and guesses from the pattern alone.

use shindig_core::{Rng, Sight};

use crate::input::Input;
use crate::sketch;
use crate::state::Doodle;
use crate::view::{Phase, View};
use crate::words::Word;

/// How likely a thought is to end in a guess. That makes one guess in about ten seconds.
const EAGERNESS: f64 = 0.15;

pub fn think(sight: &Sight<Doodle>, rng: &mut Rng) -> Option<Input> {
    let view = sight.view;
    let is_drawer = view.drawer == sight.seat;
    match view.phase {
        Phase::Choosing if is_drawer => Some(choose(view, sight.content)),
        Phase::Drawing if is_drawer => draw(view, sight.content),
        Phase::Drawing if view.word.is_none() => guess(view, sight.content, rng),
        _ => None,
    }
}

fn sketch_of<'a>(text: &str, words: &'a [Word]) -> Option<&'a str> {
    words.iter().find(|word| word.text == text)?.sketch.as_deref()
}

fn choose(view: &View, words: &[Word]) -> Input {
    let sketched = view.choices.iter().position(|text| sketch_of(text, words).is_some());
    Input::Choose { index: sketched.unwrap_or(0) as u8 }
}

/// The sketch's next stroke. A bot that stands in for a person leaves their drawing alone.
fn draw(view: &View, words: &[Word]) -> Option<Input> {
    let strokes = sketch::strokes(sketch_of(view.word.as_ref()?, words)?).ok()?;
    let is_own = view.drawing.iter().zip(&strokes).all(|(drawn, stroke)| drawn == stroke);
    strokes.into_iter().nth(view.drawing.len()).filter(|_| is_own).map(Input::Stroke)
}

/// Any word that fits the pattern and has not been tried. Each hint leaves fewer of those.
fn guess(view: &View, words: &[Word], rng: &mut Rng) -> Option<Input> {
    if view.drawing.is_empty() || !rng.chance(EAGERNESS) {
        return None;
    }
    let shown: Vec<_> = view.pattern.chars().map(|one| one != '_').collect();
    let fits = |word: &&Word| word.pattern(|place| shown.get(place) == Some(&true)) == view.pattern;
    let tried = view.guesses.iter().filter_map(|guess| guess.text.as_ref());
    let tried: Vec<_> = tried.chain(&view.near_miss).collect();
    let fitting = words.iter().filter(fits).map(|word| &word.text);
    let untried: Vec<_> = fitting.filter(|text| !tried.contains(text)).collect();
    rng.pick(&untried).map(|&text| Input::Guess { text: text.clone() })
}
