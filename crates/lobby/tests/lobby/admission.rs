//! Getting into a room, and how long it stays open.

use shindig_core::Millis;
use shindig_lobby::{Command::*, Join, Limits, Role, Room};

use crate::evening::*;

/// Lets time run until the room closes, and gives the seconds that took.
fn time_to_close(evening: &mut Evening) -> u64 {
    let began = evening.now;
    while let Some(due) = evening.party.deadline() {
        evening.now = due;
        evening.wait(0);
    }
    assert_eq!(evening.party.outbox().closed.as_ref().unwrap().code, "ROOM_CLOSED");
    (evening.now - began).0 / 1000
}

#[test]
fn sixteen_play_fifty_watch_and_the_big_screen_still_gets_in() {
    let mut evening = Evening::of(0);
    for number in 0..66 {
        let member = evening.join(&format!("Guest {number}")).unwrap();
        assert_eq!(
            evening.member(member).role,
            if number < 16 { Role::Player } else { Role::Audience }
        );
    }
    assert_eq!(code(evening.join("One more")), "ROOM_FULL");
    assert_eq!(code(evening.join("Guest 65")), "OK");
    let screens = (0..30).filter(|_| evening.join_as("TV", Role::Screen).is_ok());
    assert_eq!(screens.count(), 20);
}

#[test]
fn in_a_full_audience_a_watcher_who_is_long_gone_gives_way() {
    let mut evening = Evening::limited(3, Limits { players: 1, audience: 2, ..Limits::default() });
    evening.drop(CY);
    evening.wait(119);
    assert_eq!(code(evening.join("Di")), "ROOM_FULL");
    evening.wait(1);
    assert_eq!(code(evening.join(" ")), "INVALID_NAME");
    assert_eq!(evening.member(CY).name, "Cy");
    evening.join("Di").unwrap();
    assert!(evening.view().members.iter().map(|one| one.id).eq([ANA, BO, DI]));
}

#[test]
fn only_a_newcomer_needs_a_name() {
    let mut evening = Evening::of(1);
    let mut join = |who: &str| evening.party.join(Millis::ZERO, &who.into(), Join::default());
    assert_eq!((join("Ana"), code(join("Bo"))), (Ok(ANA), "NAME_NEEDED".into()));
    assert_eq!(code(evening.party.admit(Millis::ZERO, &"Bo".into(), "7")), "INVALID_JOIN");
}

#[test]
fn an_empty_room_closes_after_two_minutes_or_thirty_once_it_has_played() {
    assert_eq!(time_to_close(&mut Evening::of(0)), 120);
    let mut evening = Evening::of(1);
    evening.order(AddBot);
    evening.play("plain");
    evening.drop(ANA);
    assert_eq!(time_to_close(&mut evening), 30 * 60);
    let finished = evening.save().1.finished;
    assert_eq!(finished[0].log.final_results.reason.as_deref(), Some("ABORTED"));
}

#[test]
fn a_room_closes_for_good_after_three_hours_with_no_action() {
    let mut evening = Evening::of(1);
    evening.wait(3600);
    evening.join("Bo").unwrap();
    evening.wait(3600);
    evening.join("Ana").unwrap();
    assert_eq!(time_to_close(&mut evening), 2 * 3600, "coming back is no action");
    assert_eq!([code(evening.join("Ana")), evening.ask(ANA, Start)], ["ROOM_CLOSED"; 2]);
}
