use shindig_testkit::{Check, Secret};

use crate::riddle::{Input, Riddle, WORDS, kit};

fn undeclared() -> Secret<Riddle> {
    Secret::<Riddle>::new()
        .change_state(|game, _, rng| {
            let riddle = game.game_mut();
            if !riddle.is_turned_over() {
                riddle.word = rng.below(WORDS.len() as u32) as usize;
            }
            riddle.price = 100 + rng.below(900);
        })
        .revealed_when(|game, viewer| game.game().knows(viewer))
}

/// The secret with each form of `until_input`: every guess, and only the good ones.
fn forms() -> [Secret<Riddle>; 2] {
    [
        undeclared()
            .until_input(|_, _, input| matches!(input, Input::Word(_) | Input::Price { .. })),
        undeclared().until_input(|fork, _, input| {
            [fork.original, fork.changed].iter().any(|game| game.game().is_good(input))
        }),
    ]
}

#[track_caller]
fn is_caught(fault: &str, says: &str) {
    for secret in forms() {
        let failure = kit(fault).try_check_secret(&secret).expect_err("the fault went unnoticed");
        assert_eq!(failure.check, Check::Secrecy, "{}", failure.message);
        assert!(failure.message.contains(says), "{}", failure.message);
    }
}

#[track_caller]
fn passes(variant: &str) {
    for secret in forms() {
        assert!(kit(variant).check_secret(&secret).guesses > 0);
    }
}

#[test]
fn an_honest_game_shows_wrong_guesses_and_who_was_right() {
    passes("none");
}

#[test]
fn a_near_miss_may_be_shown_as_any_wrong_guess_is() {
    passes("showsNearMisses");
}

#[test]
fn a_right_guess_may_show_what_is_then_no_longer_changed() {
    passes("turnsOver");
}

#[test]
fn a_right_guess_is_caught_in_an_event_in_any_case() {
    is_caught("event", "learns the secret");
    is_caught("shouted", "learns the secret");
}

#[test]
fn a_right_guess_is_caught_in_a_views_log() {
    is_caught("log", "learns the secret");
}

#[test]
fn a_right_guess_is_caught_on_the_big_screen_alone() {
    is_caught("bigScreen", "Audience learns the secret");
}

#[test]
fn a_right_guess_is_caught_in_a_later_message() {
    is_caught("nextMessage", "Unlike ");
    is_caught("nextBeat", "learns the secret");
}

#[test]
fn a_secret_is_caught_in_a_refusal() {
    is_caught("refusal", "$.rejected.message");
    is_caught("nearMissRefused", "That is close to ");
}

#[test]
fn a_near_miss_that_is_called_close_in_public_is_caught() {
    is_caught("nearMiss", " is close");
}

#[test]
fn a_secret_in_the_answer_to_a_wrong_guess_is_caught() {
    is_caught("wrongGuess", "No, ");
}

#[test]
fn a_right_number_is_caught() {
    is_caught("price", " it is");
}

#[test]
fn a_right_guess_is_caught_without_until_input_and_ends_up_in_the_journal() {
    let failure = kit("event").try_check_secret(&undeclared()).unwrap_err();
    let last = failure.journal.lines().last().unwrap();
    assert!(WORDS.iter().any(|word| last.contains(word)), "{failure}");
}

#[test]
fn guesses_that_are_meant_to_be_public_pass_and_are_reported_as_unchecked() {
    let [secret, _] = forms();
    let report = kit("nearMiss").check_secret(&secret.guessed_in_public());
    assert!(report.to_string().contains("Not checked: what a right guess sends"), "{report}");
}

#[test]
fn the_plain_check_passes_a_leak_and_says_that_it_did_not_look() {
    let report = kit("bigScreen").players(3..=3).check();
    assert!(report.to_string().contains("Not checked: leaks"), "{report}");
}
