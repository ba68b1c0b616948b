//! The pack, and what bots make of it.

use std::sync::Arc;

use doodle::{Doodle, Word};
use shindig_core::{Frame, Game as _, Match, Pack, Rng, Seat, Setup, Sight, json};

use crate::play::*;

#[test]
fn the_built_in_pack_has_no_bad_entry() {
    let loaded = Pack::<Word>::load(include_str!("../../words.csv")).unwrap();
    assert_eq!((loaded.skipped, loaded.remarks), (vec![], vec![]));
    assert!(loaded.pack.len() >= 300 && loaded.pack.index().len() >= 50);
}

#[test]
fn a_bot_draws_every_sketch_to_its_end() {
    let pack = Pack::<Word>::built_in().unwrap();
    for word in pack.iter().filter(|word| word.sketch.is_some()) {
        let mut game = drawing_of(&json!(word).to_string());
        let mut bot = Doodle::bot().unwrap();
        let mut think = |game: &Game| {
            let (view, frame) = (&view(game, 0), &Frame::default());
            let sight = Sight { now: game.now(), seat: Seat(0), view, frame, content: &pack };
            bot.think(&sight, &mut Rng::new(0))
        };
        while let Some(input) = think(&game) {
            act(&mut game, 0, input).unwrap();
        }
        let strokes = word.sketch.as_ref().unwrap().split(';').count();
        assert_eq!(view(&game, 1).drawing.len(), strokes, "{}", word.text);
    }
}

#[test]
fn a_hosts_words_are_offered_beside_one_that_a_bot_can_draw() {
    let pack = Pack::<Word>::built_in().unwrap().extended("Grandad's shed\nPiñata").unwrap().pack;
    let pack = Arc::new(pack);
    let game = Match::with_pack(Setup::numbered(7, 3), pack.clone()).unwrap();
    let mut choices = view(&game, 0).choices;
    choices[1..].sort();
    assert_eq!(choices[1..], ["Grandad's shed", "Piñata"]);
    assert!(pack.iter().any(|word| word.text == choices[0] && word.sketch.is_some()));
}

#[test]
fn a_word_that_cannot_be_guessed_or_drawn_is_skipped() {
    let sheet =
        "word,sketch\na,\nb,\nc,red line 1 2\n?!,\nd,red line 1\ne,teal line 1 2\nf,red oval 1 2";
    let loaded = Pack::<Word>::load(sheet).unwrap();
    let fields = Vec::from_iter(loaded.skipped.iter().map(|problem| &problem.flaw.field));
    assert_eq!(fields, ["word", "sketch", "sketch", "sketch"]);
}
