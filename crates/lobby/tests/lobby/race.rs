//! Token Race in a party, where each player's one pause must not be spent for them.

use serde_json::{Value, json};
use shindig_core::{Outcome, Registry};
use shindig_lobby::{Command::*, Limits, PauseReason, Room};
use shindig_token_race::TokenRace;

use crate::evening::*;

/// Ana and Bo are in a round, and each has just set off downwards.
fn racing() -> Evening {
    let services = services_for(Registry::new().with::<TokenRace>(), Limits::default());
    let mut evening = Evening::served(2, services);
    evening.play("token-race");
    evening.wait(4);
    for member in [ANA, BO] {
        assert_eq!(evening.input(member, json!({ "type": "TR_MOVE", "dx": 0, "dy": 1 })), "OK");
    }
    evening
}

/// Whether each runner moves in the next second.
fn runs_on(evening: &mut Evening) -> [bool; 2] {
    let positions = |evening: &Evening| {
        let values = &evening.party.play().unwrap().feed().frame().unwrap().values;
        [4, 2].map(|back| values[values.len() - back..][..2].to_vec())
    };
    evening.wait(1);
    let now = positions(evening);
    let at_the_start = positions(&racing());
    [0, 1].map(|seat| now[seat] != at_the_start[seat])
}

fn pauses_used(evening: &Evening) -> [Value; 2] {
    [0, 1].map(|seat| evening.sees(ANA)["players"][seat]["hasPaused"].clone())
}

#[test]
fn a_round_resumes_after_a_restart_with_both_pauses_unspent_and_both_runners_still() {
    // However long it is before anyone can reach the server.
    for outage in [0, 600] {
        let mut evening = racing();
        evening.crash();
        evening.wait(outage);
        evening.join("Ana").unwrap();
        evening.wait(29);
        assert_eq!(evening.paused(), Some(PauseReason::Recovering));
        evening.join("Bo").unwrap();
        assert_eq!(runs_on(&mut evening), [false; 2]);
        assert_eq!(pauses_used(&evening), [false; 2]);
        evening.wait(58);
        assert_eq!(evening.results().outcome, Outcome::Completed);
    }
}

#[test]
fn a_key_that_is_still_held_after_a_restart_counts() {
    let mut evening = racing();
    evening.crash();
    evening.join("Ana").unwrap();
    evening.input(ANA, json!({ "type": "TR_MOVE", "dx": 0, "dy": 1 }));
    evening.wait(5);
    evening.join("Bo").unwrap();
    assert_eq!(runs_on(&mut evening), [true, false]);
}

#[test]
fn a_drop_in_the_hosts_pause_costs_nothing_and_lets_go_of_the_keys() {
    let mut evening = racing();
    evening.order(Pause { paused: true });
    for _ in 0..2 {
        evening.drop(BO);
        evening.wait(200);
        evening.join("Bo").unwrap();
    }
    evening.order(Pause { paused: false });
    assert_eq!(runs_on(&mut evening), [true, false]);
    assert_eq!(pauses_used(&evening), [false; 2]);
}

#[test]
fn a_player_who_is_still_away_when_play_resumes_has_dropped() {
    let mut evening = racing();
    evening.order(Pause { paused: true });
    evening.drop(BO);
    evening.wait(200);
    evening.order(Pause { paused: false });
    assert_eq!(pauses_used(&evening), [false, true]);
    evening.wait(15);
    assert_eq!(evening.results().reason.as_deref(), Some("PAUSE_EXPIRED"));
}
