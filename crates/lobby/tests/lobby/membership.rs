//! One browser is one member, all evening.

use serde_json::json;
use shindig_lobby::{Command::*, Limits, MemberId, OutsideReason, Plays, Role};

use crate::evening::*;

fn outside(evening: &Evening) -> Vec<(MemberId, OutsideReason)> {
    evening.view().outside.iter().map(|one| (one.id, one.why)).collect()
}

fn characters(evening: &Evening) -> Vec<u8> {
    evening.view().members.iter().map(|member| member.character).collect()
}

#[test]
fn leaving_and_joining_again_keeps_the_seat_the_points_and_the_chat_allowance() {
    let mut evening = Evening::of(3);
    evening.play("plain");
    evening.score(&[1, 2, 3]);
    evening.play("action");
    evening.order(Lock { locked: true });
    for _ in 0..20 {
        assert_eq!(evening.ask(CY, Chat { text: "hi".into() }), "OK");
        evening.ask(CY, Leave);
        assert_eq!(evening.sees(ANA)["connected"], json!([0, 1]));
        assert_eq!(evening.join("Cy"), Ok(CY));
    }
    assert_eq!(evening.ask(CY, Chat { text: "hi".into() }), "RATE_LIMITED");
    assert_eq!(evening.sees(CY)["connected"], json!([0, 1, 2]));
    assert_eq!((evening.view().play.unwrap().seats.len(), evening.member(CY).score), (3, 3));
}

#[test]
fn a_game_that_allows_no_return_gives_no_second_seat() {
    let mut evening = Evening::of(3);
    evening.play("rounds");
    evening.ask(CY, Leave);
    evening.join("Cy").unwrap();
    assert_eq!((evening.seated(), evening.party.you(CY).plays), (vec![ANA, BO], Plays::NextMatch));
}

#[test]
fn a_seat_that_was_left_makes_room_for_a_newcomer_but_never_for_too_many() {
    let mut evening = Evening::of(4);
    evening.play("action");
    evening.ask(DI, Leave);
    evening.join("Ed").unwrap();
    evening.join("Di").unwrap();
    assert_eq!(evening.seated(), [ANA, BO, CY, ED]);
    evening.ask(BO, Leave);
    evening.wait(1);
    assert_eq!(evening.seated(), [ANA, CY, DI, ED]);
}

#[test]
fn someone_who_has_left_can_be_barred_and_a_bar_can_be_lifted() {
    let mut evening = Evening::of(2);
    evening.play("plain");
    evening.score(&[1, 8]);
    evening.ask(BO, Leave);
    assert_eq!(evening.ask(ANA, LiftBar { member: BO }), "NOT_BARRED");
    evening.order(Kick { member: BO });
    evening.crash();
    assert_eq!(outside(&evening), [(BO, OutsideReason::Barred)]);
    assert_eq!(code(evening.join("Bo")), "KICKED");
    evening.join("Ana").unwrap();
    evening.order(LiftBar { member: BO });
    assert_eq!((evening.join("Bo"), evening.member(BO).score), (Ok(BO), 8));
    assert_eq!(outside(&evening), []);
}

#[test]
fn a_crowd_of_strangers_does_not_erase_the_points_of_one_who_left() {
    let mut evening = Evening::of(2);
    evening.play("plain");
    evening.score(&[1, 8]);
    evening.ask(BO, Leave);
    for stranger in 0..200 {
        let id = evening.join(&format!("Guest {stranger}")).unwrap();
        evening.ask(id, Leave);
    }
    assert_eq!(outside(&evening).len(), 64);
    assert_eq!((evening.join("Bo"), evening.member(BO).score), (Ok(BO), 8));
}

#[test]
fn a_player_who_is_long_gone_is_not_counted_and_gives_way_but_keeps_their_points() {
    let mut evening = Evening::limited(3, Limits { players: 3, ..Limits::default() });
    evening.play("plain");
    evening.score(&[1, 2, 3]);
    evening.drop(CY);
    evening.drop(ANA);
    evening.wait(119);
    assert_eq!((evening.join("Di"), evening.member(DI).role), (Ok(DI), Role::Audience));
    assert_eq!(evening.party.you(DI).plays, Plays::WhenPlaceIsFree);
    evening.wait(1);
    assert_eq!([ANA, BO, CY].map(|id| evening.member(id).available), [false, true, false]);
    assert_eq!(evening.party.you(DI).plays, Plays::WhenSeated);

    assert_eq!((evening.join("Ed"), evening.member(ED).role), (Ok(ED), Role::Player));
    assert_eq!((evening.member(CY).role, evening.member(CY).score), (Role::Audience, 3));
    assert_eq!([CY, DI].map(|id| evening.member(id).rank), [Some(1), None]);
    assert_eq!(evening.ask(BO, Seat { member: DI }), "ROOM_FULL", "the host never gives way");
}

#[test]
fn a_member_keeps_one_character_whoever_else_comes_goes_or_sits_out() {
    let mut evening = Evening::of(4);
    evening.ask(BO, Leave);
    evening.join("Ed").unwrap();
    evening.crash();
    for name in ["Ana", "Bo", "Di", "Ed"] {
        evening.join(name).unwrap();
    }
    assert_eq!(characters(&evening), [0, 2, 3, 4, 1]);
    evening.play("strict");
    let seats = evening.view().play.unwrap().seats;
    assert!(seats.iter().all(|seat| seat.character == evening.member(seat.member).character));
    assert_eq!(evening.seated(), [ANA, DI, ED]);
}

#[test]
fn in_a_locked_room_the_host_can_give_a_place_to_whoever_knocks() {
    let mut evening = Evening::of(2);
    evening.play("plain");
    evening.score(&[1, 8]);
    evening.order(Lock { locked: true });
    assert_eq!((&*code(evening.join("Stranger")), outside(&evening)), ("ROOM_LOCKED", vec![]));
    evening.drop(BO);
    assert_eq!(code(evening.join("New phone")), "ROOM_LOCKED");
    assert_eq!(outside(&evening), [(CY, OutsideReason::LockedOut)]);
    evening.order(GiveBack { from: BO, to: CY });
    assert_eq!(evening.join("New phone"), Ok(CY));
    let again = evening.member(CY);
    assert_eq!(
        (&*again.name, again.role, again.score, again.character),
        ("Bo", Role::Player, 8, 1)
    );
    assert_eq!(evening.view().last.unwrap().seats[1].member, CY);
}

#[test]
fn those_who_knocked_are_forgotten_once_nobody_is_missed() {
    let mut evening = Evening::of(2);
    evening.order(Lock { locked: true });
    evening.drop(BO);
    evening.join("Stranger").unwrap_err();
    evening.join("Bo").unwrap();
    assert_eq!(outside(&evening), []);
}

#[test]
fn a_watcher_and_a_host_can_have_their_places_back_too() {
    let mut evening = Evening::of(2);
    evening.join_as("Cy", Role::Audience).unwrap();
    evening.drop(CY);
    evening.join_as("Cy's laptop", Role::Audience).unwrap();
    evening.order(GiveBack { from: CY, to: DI });
    assert_eq!((&*evening.member(DI).name, evening.member(DI).role), ("Cy", Role::Audience));

    evening.drop(ANA);
    evening.wait(15);
    evening.join("Ana's laptop").unwrap();
    evening.order(GiveBack { from: ANA, to: ED });
    assert_eq!((evening.view().host, evening.view().absent_host), (Some(ED), None));
}

#[test]
fn a_chat_line_has_four_lines_at_most() {
    let mut evening = Evening::of(1);
    for gap in ["\n", "\r\n", "\r", "\u{2028}"] {
        let verdicts =
            [4, 5].map(|lines| evening.ask(ANA, Chat { text: vec!["a"; lines].join(gap) }));
        assert_eq!(verdicts, ["OK", "INVALID_CHAT"]);
    }
}
