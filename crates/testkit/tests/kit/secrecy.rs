use shindig_core::{Match, Rng, Seat, To, Viewer};
use shindig_testkit::{Check, Fork, Secret};

use crate::masks::{Input, Masks, Phase, WORDS, kit};

fn change_words(game: &mut Match<Masks>, viewer: Viewer, rng: &mut Rng) {
    for seat in game.players().seats().filter(|&seat| !To::hidden_from(seat).contains(viewer)) {
        game.game_mut().wearers[seat.index()].word = (*rng.pick(&WORDS).unwrap()).into();
    }
}

fn is_revealed(game: &Match<Masks>, _: Viewer) -> bool {
    game.game().phase == Phase::Reveal
}

fn verdicts_differ(fork: &Fork<Masks>, seat: Seat, input: &Input) -> bool {
    let Input::Guess { word } = input else { return false };
    let is_right = |game: &Match<Masks>| game.game().wearers[seat.index()].word == *word;
    is_right(fork.original) != is_right(fork.changed)
}

fn own_word() -> Secret<Masks> {
    Secret::new().change_state(change_words).revealed_when(is_revealed).until_input(verdicts_differ)
}

fn others_bids() -> Secret<Masks> {
    Secret::new().revealed_when(is_revealed).change_inputs(|input, _| {
        if let Input::Bid { amount } = input {
            *amount ^= 1;
        }
    })
}

#[track_caller]
fn fails(fault: &str, secret: Secret<Masks>, check: Check, says: &str) {
    let failure = kit(fault).try_check_secret(&secret).expect_err("the fault went unnoticed");
    assert_eq!(failure.check, check, "{}", failure.message);
    assert!(failure.message.contains(says), "{}", failure.message);
}

#[test]
fn an_honest_game_keeps_a_dealt_secret_in_every_phase_before_the_reveal() {
    let report = kit("none").seeds(0..3).check_secret(&own_word());
    assert_eq!(Vec::from_iter(report.phases), ["Deal", "Play"]);
    assert!(report.compared > 1000, "{}", report.compared);
}

#[test]
fn an_honest_game_keeps_secret_inputs() {
    assert!(kit("none").seeds(0..3).check_secret(&others_bids()).compared > 1000);
}

#[test]
fn a_leak_in_the_view_of_one_phase_is_shown_with_its_path() {
    fails("view", own_word(), Check::Secrecy, "at $.view.words[0]: \"");
}

#[test]
fn a_leak_in_an_event_is_caught() {
    fails("event", own_word(), Check::Secrecy, "$.event.Nudge");
}

#[test]
fn a_secret_sent_by_the_call_that_deals_it_is_caught() {
    for fault in ["deal", "redeal"] {
        fails(fault, own_word(), Check::Secrecy, "at $.event.Dealt.word");
    }
}

#[test]
fn a_leak_in_an_error_that_no_bot_provokes_is_caught() {
    fails("errorText", own_word(), Check::Secrecy, "$.rejected.message");
}

#[test]
fn a_leak_of_a_length_is_caught() {
    fails("length", own_word(), Check::Secrecy, "$.view.words[0]: \"??");
}

#[test]
fn a_leak_in_a_frame_is_caught() {
    fails("frame", own_word(), Check::Secrecy, "$.frame.seats[0].x");
}

#[test]
fn the_mere_sending_of_a_message_is_caught() {
    fails("sending", own_word(), Check::Secrecy, r#""event":{"Nudge":""}"#);
}

#[test]
fn a_leak_in_the_timing_of_messages_is_caught() {
    fails("timing", own_word(), Check::Secrecy, "Player(Seat(0)) can tell");
}

#[test]
fn a_leak_through_who_may_chat_is_caught() {
    fails("chat", own_word(), Check::Secrecy, "$.mayChat");
}

#[test]
fn a_leak_to_someone_who_reconnects_is_caught() {
    fails("reconnect", own_word(), Check::Secrecy, "$.event.Nudge");
}

#[test]
fn a_guess_that_is_wrong_either_way_is_still_compared() {
    fails("verdictHint", own_word(), Check::Secrecy, "$.event.Guessed.warmth");
}

#[test]
fn a_verdict_counts_as_a_leak_unless_it_is_declared() {
    let secret = Secret::new().change_state(change_words).revealed_when(is_revealed);
    fails("none", secret, Check::Secrecy, "$.event.Guessed.right");
}

#[test]
fn an_input_that_leaks_only_to_the_audience_is_caught() {
    fails("bidInView", others_bids(), Check::Secrecy, "Audience can tell");
}

#[test]
fn an_input_that_leaks_in_an_event_is_shown_with_its_rewriting() {
    fails("bidInEvent", others_bids(), Check::Secrecy, "last rewritten input: {\"at\":");
}

#[test]
fn a_secret_shown_before_its_declared_reveal_is_caught() {
    let secret = others_bids().revealed_when(|game, _| game.is_over());
    fails("none", secret, Check::Secrecy, "$.view.bids[1]");
}

#[test]
fn a_change_that_changes_nothing_fails() {
    let secret = Secret::new().change_state(|_, _, _| {}).change_inputs(|_, _| {});
    fails("none", secret, Check::Coverage, "never changed");
}

#[test]
fn a_secret_that_is_always_revealed_fails() {
    fails("view", own_word().revealed_when(|_, _| true), Check::Coverage, "never changed");
}

#[test]
fn a_change_that_is_itself_the_reveal_fails() {
    let has_bid = |game: &Match<Masks>, _| game.game().wearers.iter().any(|one| one.bid > 0);
    let secret = Secret::new().revealed_when(has_bid).change_inputs(|input, _| {
        if let Input::Bid { amount: amount @ 1.. } = input {
            *amount |= 128;
        }
    });
    fails("none", secret, Check::Coverage, "nothing was compared");
}

#[test]
fn forgetting_the_audience_fails_unless_it_is_meant() {
    let players_only = || {
        own_word().change_state(|game, viewer, rng| {
            if viewer != Viewer::Audience {
                change_words(game, viewer, rng);
            }
        })
    };
    fails("none", players_only(), Check::Coverage, "the audience");
    kit("none").check_secret(&players_only().hidden_from(To::PLAYERS));
}
