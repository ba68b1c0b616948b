use std::sync::Arc;

use shindig_core::*;

use crate::jar::{Input, Jar, LENGTH, registry, start};

fn add(coins: u32) -> Input {
    Input::Add { coins }
}

fn code<T>(result: Result<T, Rejection>) -> String {
    result.err().expect("it was accepted").code.into()
}

fn restore(saved: &str) -> Result<Match<Jar>, Rejection> {
    Match::restore(saved, Arc::new(Pack::built_in().unwrap()))
}

#[test]
fn a_match_needs_an_allowed_number_of_players() {
    for count in [0, 1, 4] {
        assert_eq!(code(Match::<Jar>::new(Setup::numbered(7, count))), "PLAYER_COUNT");
    }
}

#[test]
fn an_unknown_game_is_refused_with_the_known_ones() {
    assert!(registry().get("jug").err().unwrap().message.contains("jar"));
}

#[test]
fn one_step_of_time_is_as_ten_thousand() {
    let mut leaping = start();
    let mut creeping = start();
    leaping.advance(Millis(u64::MAX));
    (0..=LENGTH.0).for_each(|now| creeping.advance(Millis(now)));
    assert_eq!((leaping.now(), leaping.game().ticker.done()), (LENGTH, 300));
    assert_eq!(leaping.save(), creeping.save());
}

#[test]
fn a_time_in_the_past_is_taken_as_now() {
    let mut game = start();
    game.advance(Millis(500));
    game.input(Millis(100), Seat(0), add(1)).unwrap();
    assert_eq!(game.log().actions[0].at, Millis(500));
}

#[test]
fn a_refused_input_is_undone_in_full() {
    let mut game = start();
    let mut untouched = start();
    assert_eq!(code(game.input(Millis(10), Seat(0), add(11))), "TOO_MANY");
    untouched.advance(Millis(10));
    assert_eq!(game.save(), untouched.save());
    assert_eq!((game.take_events().count(), game.take_journal().as_str()), (0, ""));
    assert!(!game.take_frame(&mut Frame::default()));
}

#[test]
fn an_accepted_input_keeps_the_log_of_the_deal() {
    let mut game = start();
    game.input(Millis(10), Seat(0), add(1)).unwrap();
    assert_eq!(game.log().initial_state["round"], 0);
}

#[test]
fn malformed_and_oversized_inputs_have_their_codes() {
    let mut send = |json: &str| code(start().input_json(Millis(1), Seat(0), json));
    let malformed = ["", "{", "null", r#"{"type":"ADD"}"#, r#"{"type":"ADD","coins":1e39}"#];
    assert_eq!(malformed.map(&mut send), ["INVALID_INPUT"; 5]);
    assert_eq!(send(&"[".repeat(65)), "INPUT_TOO_LARGE");
}

#[test]
fn only_a_connected_player_can_act() {
    let mut game = start();
    let now = Millis(1);
    assert_eq!(code(game.input(now, Seat(200), add(1))), "NO_SUCH_SEAT");
    game.presence(now, Seat(0), Presence::Disconnect).unwrap();
    assert_eq!(code(game.input(now, Seat(0), add(1))), "DISCONNECTED");
    game.presence(now, Seat(0), Presence::Reconnect).unwrap();
    game.input(now, Seat(0), add(1)).unwrap();
    game.presence(now, Seat(0), Presence::Leave).unwrap();
    assert_eq!(code(game.input(now, Seat(0), add(1))), "LEFT");
    assert_eq!(code(game.presence(now, Seat(0), Presence::Reconnect)), "LEFT");
}

#[test]
fn latecomers_get_new_seats_until_there_are_none() {
    let mut game = start();
    assert_eq!(game.view(Viewer::Player(Seat(2))), game.view(Viewer::Audience));
    assert_eq!(game.join(Millis(1), "Cy"), Ok(Seat(2)));
    assert_eq!(code(game.join(Millis(1), "Di")), "MATCH_FULL");
}

#[test]
fn the_timeout_beats_a_move_a_leave_and_an_abort_in_its_instant() {
    let mut game = start();
    assert_eq!(code(game.input(LENGTH, Seat(0), add(1))), "MATCH_OVER");
    assert_eq!(code(game.presence(LENGTH, Seat(1), Presence::Leave)), "MATCH_OVER");
    assert_eq!(code(game.end(LENGTH, End::Aborted)), "MATCH_OVER");
    let Results { outcome, reason, rankings, .. } = game.results();
    assert_eq!((outcome, reason, rankings[0].score), (Outcome::Completed, None, 0));
    assert_eq!(game.take_journal().lines().count(), 1);
}

#[test]
fn of_two_endings_in_one_instant_the_first_stands() {
    let mut game = start();
    game.input(Millis(50), Seat(0), Input::Shut).unwrap();
    let ended = game.save();
    assert_eq!(code(game.input(Millis(50), Seat(1), Input::Shut)), "MATCH_OVER");
    assert_eq!(code(game.end(Millis(50), End::Aborted)), "MATCH_OVER");
    assert_eq!(game.save(), ended);
}

#[test]
fn an_early_end_keeps_the_scores_and_an_abort_has_none() {
    let ended = |end| {
        let mut game = start();
        game.end(Millis(700), end).unwrap();
        let Results { outcome, reason, duration_ms, rankings, .. } = game.results();
        (outcome, reason.unwrap(), duration_ms.0, rankings.len())
    };
    assert_eq!(ended(End::Early), (Outcome::Completed, "ENDED_EARLY".into(), 700, 2));
    assert_eq!(ended(End::Aborted), (Outcome::Aborted, "ABORTED".into(), 700, 0));
}

#[test]
fn a_match_restored_at_every_step_writes_the_same_journal() {
    let mut steady = start();
    let mut restored = start();
    let mut journal = String::new();
    for now in (0..=LENGTH.0).step_by(250).map(Millis) {
        restored = restore(&restored.save()).unwrap();
        assert_eq!(steady.input(now, Seat(1), add(2)), restored.input(now, Seat(1), add(2)));
        journal += &restored.take_journal();
    }
    assert_eq!((journal, restored.save()), (steady.take_journal(), steady.save()));
}

#[test]
fn a_save_from_other_rules_is_refused_by_name_and_version() {
    let saved = start().save();
    let refusal = restore(&saved.replace(r#""rules":3"#, r#""rules":2"#)).err().unwrap();
    assert_eq!(refusal.code, "RULES_CHANGED");
    assert!(refusal.message.contains("jar rules version 2"), "{refusal}");
    assert_eq!(code(restore(&saved.replace(r#""jar""#, r#""jug""#))), "RULES_CHANGED");
}

#[test]
fn a_save_that_is_cut_short_or_misshapen_is_refused() {
    let saved = start().save();
    for length in 0..saved.len() {
        assert_eq!(code(restore(&saved[..length])), "CORRUPT_SAVE");
    }
    assert_eq!(code(restore(&saved.replace("coins", "corns"))), "CORRUPT_SAVE");
}

/// In a game's `INFO`, which is a constant, this is an error of the compiler.
#[test]
#[should_panic(expected = "max_players is above 250")]
fn a_game_for_more_players_than_a_match_has_seats_is_refused() {
    shindig_core::GameInfo::new("crowd", "Crowd", 2, shindig_core::Seat::LIMIT + 1);
}
