//! The testkit's checks.

use serde_json::{Value, json};
use shindig_core::{Match, Rng, Seat, Viewer};
use shindig_identity_crisis::{IdentityCrisis, Input, PhaseView, Vote};
use shindig_testkit::{Fork, Kit, Secret};

type Game = Match<IdentityCrisis>;

const SECRET_PHASES: [&str; 5] =
    ["ASK", "ASSIGNMENT_REVEAL", "FINAL_GUESS", "VOTE", "VOTE_RESULTS"];

fn kit() -> Kit<IdentityCrisis> {
    Kit::new().inputs([
        Input::AskQuestion { question: "Am I tall?".into() },
        Input::Vote { vote: Vote::Maybe },
        Input::Abstain {},
        Input::EarlyGuess { guess: "Nobody".into() },
        Input::DraftGuess { guess: "Nob".into() },
        Input::Pass {},
    ])
}

fn edit(game: &mut Game, change: impl FnOnce(&mut Value)) {
    let mut state = json!(game.game());
    change(&mut state);
    *game.game_mut() = serde_json::from_value(state).unwrap();
}

fn shows_results(game: &Game, _: Viewer) -> bool {
    matches!(game.view(Viewer::Audience).phase, PhaseView::Results { .. })
}

fn is_right(game: &Game, seat: Seat, guess: &str) -> bool {
    let pack = game.scene().content;
    let card = json!(game.game())["cards"][seat.index()].as_u64();
    pack.index().judge(&pack[card.unwrap() as usize], guess).is_some()
}

#[test]
fn the_kits_checks_hold_for_a_few_players() {
    keeps_the_engines_contracts(&kit().players(3..=4));
    a_card_has_no_effect_on_what_its_owner_or_the_audience_is_sent(&kit().players(4..=4));
}

#[test]
#[ignore = "takes two minutes"]
fn at_full_size_the_kits_checks_hold() {
    keeps_the_engines_contracts(&kit());
    a_card_has_no_effect_on_what_its_owner_or_the_audience_is_sent(&kit());
}

fn keeps_the_engines_contracts(kit: &Kit<IdentityCrisis>) {
    let report = kit.check();
    assert_eq!(report.phases.len(), 6, "{:?}", report.phases);
}

/// Gives a player another card or, for the audience, every unsolved player.
fn swap_cards(game: &mut Game, viewer: Viewer, rng: &mut Rng) {
    let players = game.view(viewer).players;
    let size = game.scene().content.len() as u32;
    let unsolved = players
        .iter()
        .filter(|player| player.early_guess.as_ref().is_none_or(|guess| !guess.correct));
    let hidden = unsolved.filter(|player| viewer.seat().is_none_or(|seat| seat == player.seat));
    edit(game, |state| {
        hidden.for_each(|player| state["cards"][player.seat.index()] = rng.below(size).into())
    });
}

fn a_card_has_no_effect_on_what_its_owner_or_the_audience_is_sent(kit: &Kit<IdentityCrisis>) {
    let secret = Secret::new().change_state(swap_cards).revealed_when(shows_results).until_input(
        |Fork { original, changed, .. }, seat, input| {
            matches!(input, Input::EarlyGuess { guess }
                if is_right(original, seat, guess) || is_right(changed, seat, guess))
        },
    );
    assert_eq!(Vec::from_iter(kit.check_secret(&secret).phases), SECRET_PHASES);
}

#[test]
fn nothing_tells_the_text_of_anothers_guess() {
    let secret = Secret::new().revealed_when(shows_results).change_inputs(|input, _| match input {
        Input::EarlyGuess { guess } if guess.len() < 100 => {
            *guess = guess.to_ascii_uppercase() + "!"
        }
        Input::FinalGuess { guess } | Input::DraftGuess { guess } => {
            *guess = "Somebody else".into()
        }
        _ => {}
    });
    assert!(kit().players(4..=4).check_secret(&secret).phases.contains("FINAL_GUESS"));
}
