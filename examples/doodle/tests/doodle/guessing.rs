//! What counts as a guess, who is shown it, and what it earns.

use doodle::{Event, Guess, MAX_GUESSES, Phase};
use shindig_core::{Game as _, Millis, Seat, To, Viewer, json};

use crate::play::*;

#[test]
fn a_right_guess_may_be_typed_loosely_and_is_never_echoed() {
    for (word, text) in [
        ("ice cream", " ICECREAM! "),
        ("yo-yo", "yo yo"),
        ("Crème brûlée", "creme brulee"),
        ("cafe", "Cafe\u{301}"),
        ("Straße", "STRASSE"),
        ("Ёлка", "елка"),
        ("猫", "猫。"),
        ("cat", "ｃａｔ"),
    ] {
        let mut game = begun(word);
        act(&mut game, 1, guess(text)).unwrap();
        assert_eq!(view(&game, 1).word.as_deref(), Some(word), "{text}");
        assert_eq!(view(&game, 2).word, None);
        assert_eq!(view(&game, 2).guesses.last(), Some(&Guess { seat: Seat(1), text: None }));
    }
}

#[test]
fn an_alias_is_right() {
    let mut game = drawing_of(r#"{"word": "doughnut", "aliases": ["donut"]}"#);
    act(&mut game, 1, guess("Donut")).unwrap();
    assert_eq!(view(&game, 1).word.as_deref(), Some("doughnut"));
}

#[test]
fn a_near_miss_reaches_only_its_guesser() {
    for (word, text) in [
        ("house", "huose"),
        ("elephant", "elefant"),
        ("elephant", "is it an elefant?"),
        ("ice cream", "maybe ice creem then"),
        ("cat", "cats"),
        ("cat", "it's a c a t"),
        ("猫", "是猫吗"),
    ] {
        let mut game = begun(word);
        let others =
            |game: &Game| json!([view(game, 0), view(game, 2), game.view(Viewer::Audience)]);
        let before = others(&game);
        act(&mut game, 1, guess(text)).unwrap();
        assert_eq!(view(&game, 1).near_miss.as_deref(), Some(text));
        assert_eq!(view(&game, 1).word, None);
        assert_eq!(others(&game), before, "{text}");
        assert_eq!(Vec::from_iter(game.take_events()), [(To::seat(Seat(1)), Event::NearMiss)]);
    }
}

#[test]
fn a_wrong_guess_is_shown_to_everyone() {
    let mut game = begun("cat");
    for text in ["car", "<b>dog</b>", "???"] {
        act(&mut game, 1, guess(text)).unwrap();
        let shown = Guess { seat: Seat(1), text: Some(text.into()) };
        assert_eq!(game.view(Viewer::Audience).guesses.last(), Some(&shown));
    }
}

#[test]
fn those_who_know_the_word_can_neither_guess_nor_chat_until_the_reveal() {
    let mut game = begun("cat");
    let may_chat =
        |game: &Game| [0, 1, 2].map(|seat| game.game().may_chat(Viewer::Player(Seat(seat))));
    act(&mut game, 1, guess("cat")).unwrap();
    assert_eq!(may_chat(&game), [false, false, true]);
    assert_eq!(refusal(&mut game, 0, guess("it purrs")), "KNOWS_THE_WORD");
    assert_eq!(refusal(&mut game, 1, guess("it purrs")), "KNOWS_THE_WORD");
    game.advance(Millis::seconds(80));
    assert_eq!(may_chat(&game), [true; 3]);
}

#[test]
fn quick_guesses_earn_more_and_the_last_one_ends_the_turn() {
    let mut game = begun("cat");
    for (seat, second) in [(1, 0), (2, 40), (3, 79)] {
        game.advance(Millis::seconds(second));
        assert_eq!(game.view(Viewer::Audience).word, None);
        act(&mut game, seat, guess("cat")).unwrap();
    }
    let shown = game.view(Viewer::Audience);
    assert_eq!((shown.phase, shown.word.as_deref()), (Phase::Reveal, Some("cat")));
    let scores = [33 + 20 + 7, 100, 60, 21];
    assert_eq!(Vec::from_iter(shown.players.iter().map(|player| player.gained)), scores);
    assert_eq!([0, 1, 2, 3].map(|seat| game.results().of(Seat(seat)).unwrap().score), scores);
}

#[test]
fn a_rude_guesser_runs_out_and_the_others_do_not() {
    let mut game = begun("cat");
    for bad in [" ", "bell\u{7}", &"x".repeat(61)] {
        assert_eq!(refusal(&mut game, 1, guess(bad)), "INVALID_INPUT");
    }
    for _ in 0..MAX_GUESSES {
        act(&mut game, 1, guess("dog")).unwrap();
    }
    assert_eq!(refusal(&mut game, 1, guess("cat")), "TOO_MANY_GUESSES");
    act(&mut game, 2, guess("cat")).unwrap();
}
