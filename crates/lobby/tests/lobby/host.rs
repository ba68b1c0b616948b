//! The host's powers, and who holds them.

use serde_json::json;
use shindig_core::{Millis, Outcome};
use shindig_lobby::{Command::*, Limits, PartyPhase, PauseReason, Role, Room};

use crate::evening::*;

#[test]
fn after_fifteen_seconds_away_the_longest_present_connected_player_stands_in() {
    let mut evening = Evening::of(4);
    evening.drop(ANA);
    evening.wait(14);
    evening.join("Ana").unwrap();
    evening.drop(ANA);
    evening.drop(BO);
    evening.wait(14);
    assert_eq!(evening.view().host, Some(ANA));
    evening.wait(1);
    assert_eq!(evening.view().host, Some(CY));
    assert_eq!(evening.last_chat().text, "Cy is the host until Ana is back.");
    evening.join("Ana").unwrap();
    assert_eq!(evening.view().host, Some(ANA));
}

#[test]
fn a_host_who_leaves_is_replaced_at_once_and_never_by_a_bot() {
    let mut evening = Evening::of(1);
    evening.order(AddBot);
    let bo = evening.join("Bo").unwrap();
    evening.order(Leave);
    assert_eq!(evening.view().host, Some(bo));
    evening.order(Leave);
    assert_eq!(evening.view().host, None);
    let cy = evening.join("Cy").unwrap();
    assert_eq!(evening.view().host, Some(cy));
}

#[test]
fn a_watcher_does_not_get_the_room_while_the_players_phones_are_locked() {
    let mut evening = Evening::of(2);
    evening.join_as("Cy", Role::Audience).unwrap();
    evening.drop(ANA);
    evening.drop(BO);
    evening.wait(60);
    assert_eq!(evening.view().host, Some(ANA));
    evening.join("Bo").unwrap();
    assert_eq!(evening.view().host, Some(BO));
}

#[test]
fn the_room_can_be_handed_only_to_a_connected_person() {
    let mut evening = Evening::of(3);
    evening.order(AddBot);
    evening.drop(CY);
    assert_eq!([CY, DI].map(|member| evening.ask(ANA, HandOver { member })), ["CANNOT_HOST"; 2]);
    evening.order(HandOver { member: BO });
    assert_eq!([ANA, BO].map(|member| evening.ask(member, AddBot)), ["NOT_HOST", "OK"]);
}

#[test]
fn a_pause_stops_match_time_and_actions_but_not_a_released_key() {
    let mut evening = Evening::of(2);
    evening.play("action");
    evening.wait(10);
    evening.order(Pause { paused: true });
    evening.wait(1000);
    assert_eq!((evening.paused(), evening.match_time()), (Some(PauseReason::Host), Millis(10_000)));
    assert_eq!(evening.input(BO, json!({ "answer": 1 })), "PAUSED");
    assert_eq!(evening.input(BO, json!({ "steer": 0 })), "OK");
    evening.order(Pause { paused: false });
    evening.wait(289);
    assert_eq!(evening.phase(), PartyPhase::Playing);
    evening.wait(1);
    assert_eq!(evening.results().duration_ms, Millis::seconds(300));
}

#[test]
fn ending_a_match_keeps_its_scores_and_aborting_does_not() {
    let mut evening = Evening::of(2);
    for (command, outcome) in [(EndMatch, Outcome::Completed), (Abort, Outcome::Aborted)] {
        evening.play("plain");
        evening.score(&[7]);
        evening.order(Pause { paused: true });
        evening.order(command);
        assert_eq!(
            (evening.phase(), evening.results().outcome),
            (PartyPhase::RoundResults, outcome)
        );
        assert_eq!((evening.member(ANA).score, evening.view().matches_played), (7, 1));
    }
}

#[test]
fn a_kick_frees_the_seat_says_why_and_bars_the_browser_in_every_role() {
    let mut evening = Evening::of(3);
    evening.play("plain");
    assert_eq!(evening.ask(ANA, Kick { member: ANA }), "IS_HOST");
    evening.order(Kick { member: BO });
    let (member, why) = evening.party.outbox().removed.pop().unwrap();
    assert_eq!((member, &*why.code, evening.seated()), (BO, "KICKED", vec![ANA, CY]));
    assert_eq!(evening.input(BO, json!({ "answer": 1 })), "NOT_PLAYING");
    evening.crash();
    for role in [Role::Player, Role::Audience, Role::Screen] {
        assert_eq!(code(evening.join_as("Bo", role)), "KICKED");
    }
}

#[test]
fn a_locked_room_takes_back_only_its_own_members_and_screens() {
    let mut evening = Evening::of(2);
    let tv = evening.join_as("TV", Role::Screen).unwrap();
    let watcher = evening.join_as("Cy", Role::Audience).unwrap();
    evening.order(Lock { locked: true });
    [BO, tv, watcher].into_iter().for_each(|member| evening.drop(member));
    evening.wait(600);
    assert_eq!([evening.join("Bo"), evening.join("Cy")], [Ok(BO), Ok(watcher)]);
    assert_eq!(code(evening.join_as("TV", Role::Screen)), "OK");
    for (name, role) in [("TV", Role::Player), ("Di", Role::Audience), ("Di", Role::Screen)] {
        assert_eq!(code(evening.join_as(name, role)), "ROOM_LOCKED");
    }
    evening.order(Lock { locked: false });
    assert_eq!(code(evening.join("Di")), "OK");
}

#[test]
fn bots_and_seated_watchers_take_the_places_that_there_are() {
    let mut evening = Evening::limited(1, Limits { players: 2, ..Limits::default() });
    evening.order(AddBot);
    let cy = evening.join("Cy").unwrap();
    assert_eq!([AddBot, Seat { member: cy }].map(|it| evening.ask(ANA, it)), ["ROOM_FULL"; 2]);
    evening.play("plain");
    evening.score(&[5]);
    evening.wait(3);
    assert_eq!(evening.member(BO).score, 1, "the bot played");
    evening.order(Kick { member: BO });
    evening.order(Seat { member: cy });
    assert_eq!(evening.member(cy).role, Role::Player);
    assert_eq!(evening.ask(ANA, Seat { member: cy }), "NOT_WATCHING");
}

#[test]
fn a_big_screen_has_no_name_no_say_and_no_secrets() {
    let mut evening = Evening::of(2);
    let tv = evening.join_as("Ana", Role::Screen).unwrap();
    evening.play("plain");
    assert_eq!(evening.view().members.len(), 2);
    assert_eq!(evening.ask(tv, Abort), "SCREEN_ONLY");
    assert_eq!(evening.ask(ANA, NameSpectator { member: tv }), "NOT_WATCHING");
    assert!(evening.sees(tv)["topic"].is_string() && evening.sees(tv)["password"].is_null());
}
