//! How turns go round, whoever comes, goes or idles.

use doodle::{Input, PATIENCE, Phase};
use shindig_core::{End, Match, Millis, Presence, Seat, Setup, Viewer};

use crate::play::*;

fn phase_at(game: &mut Game, at: Millis) -> Phase {
    game.advance(at);
    game.view(Viewer::Audience).phase
}

#[test]
fn everyone_draws_in_each_round_even_if_nobody_does_anything() {
    let mut game = Game::new(Setup::numbered(7, 3)).unwrap();
    let mut turns = Vec::new();
    while let Some(due) = game.deadline() {
        let shown = game.view(Viewer::Audience);
        if shown.phase == Phase::Reveal {
            turns.push((shown.round, shown.drawer.0));
        }
        game.advance(due);
    }
    assert_eq!(turns, [(1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2)]);
    assert_eq!(game.now(), Millis::seconds(6 * (15 + 20 + 5)));
    let mut words = game.log().digest.search;
    words.sort();
    words.dedup();
    assert_eq!(words.len(), 6);
}

#[test]
fn only_the_drawer_sees_the_three_words_and_picks_one() {
    let mut game = Match::new(Setup::numbered(7, 3)).unwrap();
    let choices = view(&game, 0).choices;
    assert_eq!((choices.len(), view(&game, 1).choices.len()), (3, 0));
    assert_eq!(refusal(&mut game, 1, Input::Choose { index: 0 }), "WRONG_PHASE");
    assert_eq!(refusal(&mut game, 0, Input::Choose { index: 3 }), "INVALID_INPUT");
    act(&mut game, 0, Input::Choose { index: 2 }).unwrap();
    assert_eq!(view(&game, 0).word.as_ref(), Some(&choices[2]));
}

#[test]
fn hints_come_evenly_and_show_at_most_half_of_the_word() {
    let hidden_at = |word, at| {
        let mut game = begun(word);
        game.advance(Millis(at));
        view(&game, 1).pattern.matches('_').count()
    };
    assert_eq!(view(&begun("Jo's ice-lolly"), 1).pattern, "__'_ ___-_____");
    assert_eq!([26_665, 26_666, 53_332, 79_999].map(|at| hidden_at("house", at)), [5, 4, 3, 3]);
    assert_eq!([39_999, 40_000, 79_999].map(|at| hidden_at("cat", at)), [3, 2, 2]);
}

#[test]
fn a_latecomer_sees_the_page_guesses_at_once_and_draws_in_this_round() {
    let mut game = begun("cat");
    let late = game.join(Millis::ZERO, "Late").unwrap();
    assert_eq!(view(&game, late.0).drawing, view(&game, 0).drawing);
    act(&mut game, late.0, guess("cat")).unwrap();
    while view(&game, 0).drawer != late {
        game.advance(game.deadline().unwrap());
    }
    assert_eq!(view(&game, 0).round, 1);
}

#[test]
fn a_turn_outlasts_a_short_drop_of_its_drawer_but_not_a_long_one() {
    let mut game = begun("cat");
    game.presence(Millis::ZERO, Seat(0), Presence::Disconnect).unwrap();
    game.presence(PATIENCE - Millis(1), Seat(0), Presence::Reconnect).unwrap();
    let later = Millis::seconds(30);
    game.presence(later, Seat(0), Presence::Disconnect).unwrap();
    assert_eq!(phase_at(&mut game, later + PATIENCE - Millis(1)), Phase::Drawing);
    assert_eq!(phase_at(&mut game, later + PATIENCE), Phase::Reveal);
}

#[test]
fn nobody_waits_for_a_player_who_has_left() {
    let mut game = begun("cat");
    game.presence(Millis::ZERO, Seat(0), Presence::Leave).unwrap();
    assert_eq!(phase_at(&mut game, Millis::ZERO), Phase::Reveal);
    game.presence(Millis::seconds(5), Seat(1), Presence::Leave).unwrap();
    assert_eq!(view(&game, 2).choices.len(), 3);

    let mut game = begun("cat");
    act(&mut game, 1, guess("cat")).unwrap();
    game.presence(Millis::ZERO, Seat(2), Presence::Leave).unwrap();
    assert_eq!(phase_at(&mut game, Millis::ZERO), Phase::Drawing);
    game.presence(Millis::ZERO, Seat(3), Presence::Leave).unwrap();
    assert_eq!(phase_at(&mut game, Millis::ZERO), Phase::Reveal);
}

#[test]
fn a_drawer_who_is_away_while_choosing_is_passed_over() {
    let mut game = Game::new(Setup::numbered(7, 3)).unwrap();
    game.presence(Millis::ZERO, Seat(0), Presence::Disconnect).unwrap();
    game.advance(Millis::seconds(15));
    assert_eq!(view(&game, 1).choices.len(), 3);
}

#[test]
fn a_match_that_is_cut_short_tells_its_last_word() {
    let mut game = begun("kite");
    game.end(game.now(), End::Early).unwrap();
    assert_eq!(view(&game, 1).word.as_deref(), Some("kite"));
}
