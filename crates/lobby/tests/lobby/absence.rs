//! Phones that reload, sleep and never wake.

use serde_json::json;
use shindig_core::{Millis, Seat as GameSeat};
use shindig_lobby::{Command::*, PartyPhase, PauseReason, Remedy, Role, Waiting};

use crate::evening::*;

fn waiting(evening: &Evening) -> Option<Waiting> {
    evening.view().play.unwrap().waiting
}

fn stand_ins(evening: &Evening) -> Vec<bool> {
    evening.view().play.unwrap().seats.iter().map(|seat| seat.stand_in).collect()
}

#[test]
fn a_game_without_frames_hears_of_a_drop_after_five_seconds_and_one_with_frames_at_once() {
    for (game, at_once) in [("plain", json!([0, 1, 2])), ("action", json!([0, 1]))] {
        let mut evening = Evening::of(3);
        evening.play(game);
        evening.drop(CY);
        evening.wait(4);
        assert_eq!(evening.sees(ANA)["connected"], at_once);
        evening.wait(1);
        assert_eq!((&evening.sees(ANA)["connected"], evening.paused()), (&json!([0, 1]), None));
    }
}

#[test]
fn a_reload_leaves_no_trace_in_the_match() {
    let mut evening = Evening::of(2);
    evening.play("plain");
    evening.drop(BO);
    evening.wait(4);
    assert_eq!(evening.paused(), None);
    evening.join("Bo").unwrap();
    evening.wait(4);
    assert!(evening.save().1.journal.iter().all(|chunk| !chunk.text.contains("connect")));
}

#[test]
fn too_few_pause_the_match_untold_and_a_return_sets_it_going() {
    let mut evening = Evening::of(2);
    evening.play("plain");
    evening.drop(BO);
    evening.wait(34);
    let until = evening.now + Millis::seconds(1);
    let wanted = Waiting { seats: vec![GameSeat(1)], until, then: Remedy::StandIn };
    assert_eq!((evening.paused(), waiting(&evening)), (Some(PauseReason::TooFew), Some(wanted)));
    assert_eq!(evening.sees(ANA)["connected"], json!([0, 1]));
    evening.join("Bo").unwrap();
    assert_eq!((evening.paused(), waiting(&evening)), (None, None));
    assert_eq!(evening.match_time(), Millis::seconds(5));
}

#[test]
fn after_thirty_seconds_a_bot_stands_in_even_for_the_host_and_the_match_reaches_its_end() {
    let mut evening = Evening::of(2);
    evening.play("plain");
    evening.drop(ANA);
    evening.wait(35);
    assert_eq!((evening.paused(), stand_ins(&evening)), (None, vec![true, false]));
    assert_eq!(evening.last_chat().text, "A bot is playing for Ana.");
    evening.wait(5);
    evening.input(BO, json!({ "answer": 4 }));
    assert!(evening.results().ran_its_course());
    assert_eq!([ANA, BO].map(|id| evening.member(id).score), [1, 4]);
}

#[test]
fn only_as_many_bots_stand_in_as_the_game_needs_and_for_the_last_to_drop() {
    let mut evening = Evening::of(4);
    evening.play("action");
    for member in [CY, DI, BO] {
        evening.drop(member);
        evening.wait(1);
    }
    assert_eq!(waiting(&evening).unwrap().seats, [1, 2, 3].map(GameSeat));
    evening.wait(29);
    assert_eq!((evening.paused(), stand_ins(&evening)), (None, vec![false, true, false, false]));
}

#[test]
fn any_player_who_is_kept_waiting_may_call_the_stand_in() {
    let mut evening = Evening::of(3);
    evening.join_as("Di", Role::Audience).unwrap();
    evening.play("action");
    evening.drop(CY);
    assert_eq!(evening.ask(BO, StandIn { member: CY }), "NOT_HOST");
    evening.drop(ANA);
    assert_eq!([DI, BO].map(|id| evening.ask(id, StandIn { member: ANA })), ["NOT_HOST", "OK"]);
    assert_eq!((evening.paused(), stand_ins(&evening)), (None, vec![true, false, false]));
}

#[test]
fn a_bot_stands_in_at_once_for_someone_who_leaves_and_they_can_take_the_seat_back() {
    let mut evening = Evening::of(2);
    evening.play("plain");
    evening.ask(BO, Leave);
    assert_eq!((evening.paused(), stand_ins(&evening)), (None, vec![false, true]));
    assert_eq!(evening.join("Bo"), Ok(BO));
    assert_eq!((evening.seated(), stand_ins(&evening)), (vec![ANA, BO], vec![false, false]));
}

#[test]
fn a_game_with_no_stand_ins_waits_out_the_hold_and_ends_at_once_if_they_leave() {
    let mut evening = Evening::of(2);
    evening.play("fifth");
    evening.drop(BO);
    evening.wait(119);
    assert_eq!(waiting(&evening).unwrap().then, Remedy::End);
    evening.wait(1);
    assert_eq!(evening.results().reason.unwrap(), "ENDED_EARLY");

    evening.join("Bo").unwrap();
    evening.play("fifth");
    evening.ask(BO, Leave);
    assert_eq!(evening.phase(), PartyPhase::RoundResults);
}

#[test]
fn the_wait_does_not_run_in_the_hosts_pause_or_with_nobody_there() {
    let mut evening = Evening::of(2);
    evening.play("plain");
    evening.order(Pause { paused: true });
    evening.drop(BO);
    evening.wait(600);
    evening.order(Pause { paused: false });
    evening.wait(29);
    evening.drop(ANA);
    evening.wait(600);
    evening.join("Ana").unwrap();
    evening.wait(29);
    assert_eq!(evening.paused(), Some(PauseReason::TooFew));
    assert_eq!(evening.match_time(), Millis::ZERO);
}

#[test]
fn an_answer_counts_in_a_pause_that_nobody_asked_for() {
    let mut evening = Evening::of(2);
    evening.play("plain");
    evening.crash();
    evening.join("Ana").unwrap();
    assert_eq!(evening.paused(), Some(PauseReason::Recovering));
    assert_eq!(evening.input(ANA, json!({ "answer": 3 })), "OK");
    evening.wait(30);
    assert_eq!(evening.paused(), Some(PauseReason::TooFew));
    assert_eq!(evening.input(ANA, json!({ "jot": "still here" })), "OK");
}

#[test]
fn a_lone_host_can_leave_the_page_to_send_the_link() {
    let mut evening = Evening::of(1);
    evening.drop(ANA);
    evening.wait(29 * 60);
    evening.join("Bo").unwrap();
    assert_eq!((evening.view().host, evening.view().absent_host), (Some(BO), Some(ANA)));
    assert_eq!(evening.ask(BO, Kick { member: ANA }), "IS_HOST");
    evening.join("Cy").unwrap();
    evening.order(HandOver { member: CY });
    evening.crash();
    evening.join("Ana").unwrap();
    assert_eq!((evening.view().host, evening.view().absent_host), (Some(ANA), None));
}
