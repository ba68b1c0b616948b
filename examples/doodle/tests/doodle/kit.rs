//! The test kit's checks.

use doodle::{Doodle, Input, Phase};
use shindig_core::{Seat, Viewer};
use shindig_testkit::{Kit, Secret};

use crate::play::{Game, act, guess};

/// Short matches, with the inputs that a bot never sends.
fn kit() -> Kit<Doodle> {
    let inputs = [Input::Undo, Input::Clear, guess("is it a house?")];
    Kit::new().players(4..=4).set("rounds", 1).set("seconds", 40).inputs(inputs)
}

#[test]
fn it_keeps_the_contracts() {
    assert_eq!(kit().check().phases.len(), 3);
}

#[test]
#[ignore = "takes long with sixteen players"]
fn it_keeps_the_contracts_at_full_size() {
    kit().players(16..=16).check();
}

/// Whether a guess is refused or shown to everyone as wrong.
fn is_wrong(game: &Game, seat: Seat, input: &Input) -> bool {
    let mut game = game.clone();
    let wrong_guesses = |game: &Game| {
        game.view(Viewer::Audience).guesses.iter().filter(|guess| guess.text.is_some()).count()
    };
    let before = wrong_guesses(&game);
    act(&mut game, seat.0, input.clone()).is_err() || wrong_guesses(&game) > before
}

/// The pattern shows a word's length, so the secret is changed among words of five letters.
#[test]
fn only_those_who_have_guessed_it_can_tell_the_word() {
    let rows = include_str!("../../words.csv").lines();
    let rows = Vec::from_iter(rows.filter(|row| row.find(',') == Some(5) && !row.ends_with(',')));
    let pack = format!("word,aliases,sketch\n{}", rows.join("\n"));
    let count = rows.len() as u32;

    let word = Secret::<Doodle>::new()
        .change_state(move |game, _, rng| {
            let step = 1 + rng.below(count - 1);
            let offer = &mut game.game_mut().offers[0];
            *offer = offer.map(|word| (word + step) % count);
        })
        .revealed_when(|game, viewer| {
            let view = game.view(Viewer::Audience);
            let knows = |seat: Seat| seat == view.drawer || view.players[seat.index()].has_guessed;
            view.phase == Phase::Reveal || viewer.seat().is_some_and(knows)
        })
        .until_input(|fork, seat, input| {
            let is_harmless = |game| is_wrong(game, seat, input);
            matches!(input, Input::Guess { .. })
                && !(is_harmless(fork.original) && is_harmless(fork.changed))
        });
    let report = kit().pack(&pack).set("hints", 0).check_secret(&word);
    assert!(report.guesses > 0);
}

#[test]
fn recorded_matches_play_out_as_they_did() {
    let first = (include_str!("doodle-1.jsonl"), include_str!("doodle-1.json"));
    Kit::<Doodle>::new().check_recordings([first]);
}
