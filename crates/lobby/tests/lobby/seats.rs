//! Who plays, who watches, and what becomes of a dropped player's seat.

use serde_json::json;
use shindig_core::Millis;
use shindig_lobby::{Command::*, Join, MemberId, PartyPhase, PauseReason, Role, Room};

use crate::evening::*;

#[test]
fn a_seat_is_held_for_two_minutes_and_membership_for_good() {
    let mut evening = Evening::of(3);
    evening.play("plain");
    evening.input(CY, json!({ "answer": 9 }));
    evening.drop(CY);
    evening.wait(119);
    assert_eq!(evening.sees(ANA)["connected"], json!([0, 1]));
    assert_eq!(evening.join("Cy"), Ok(CY));
    assert_eq!(evening.sees(CY)["connected"], json!([0, 1, 2]));
    evening.drop(CY);
    evening.wait(120);
    assert_eq!((evening.join("Cy"), evening.seated()), (Ok(CY), vec![ANA, BO]));
    evening.order(EndMatch);
    assert_eq!(evening.member(CY).score, 9);
}

#[test]
fn bots_count_as_connected_and_a_game_may_go_on_with_too_few() {
    for (game, people) in [("plain", 2), ("strict", 3)] {
        let mut evening = Evening::of(people);
        evening.order(AddBot);
        evening.play(game);
        evening.drop(BO);
        evening.wait(200);
        assert_eq!(evening.phase(), PartyPhase::Playing);
    }
}

#[test]
fn with_no_person_connected_the_match_and_its_holds_pause() {
    let mut evening = Evening::of(2);
    evening.order(AddBot);
    evening.join_as("TV", Role::Screen).unwrap();
    evening.play("plain");
    evening.wait(5);
    evening.drop(ANA);
    evening.drop(BO);
    evening.wait(1000);
    assert_eq!(evening.paused(), Some(PauseReason::Deserted));
    evening.join("Bo").unwrap();
    assert_eq!((evening.paused(), evening.match_time()), (None, Millis::seconds(5)));
    assert_eq!(evening.seated(), [ANA, BO, CY]);
}

#[test]
fn bots_sit_out_first_and_then_those_who_have_played_most() {
    let mut evening = Evening::of(5);
    evening.order(AddBot);
    for lineup in [[ANA, BO, CY, DI], [ANA, BO, CY, ED], [ANA, BO, DI, ED], [ANA, CY, DI, ED]] {
        evening.order(Start);
        assert_eq!(evening.view().lineup, lineup);
        evening.wait(18);
        assert_eq!(evening.seated(), lineup);
        evening.score(&[0; 4]);
    }
}

#[test]
fn someone_whose_phone_has_just_locked_is_dealt_in_but_not_someone_long_gone() {
    let mut evening = Evening::of(4);
    evening.drop(DI);
    evening.wait(120);
    evening.drop(CY);
    evening.play("plain");
    assert_eq!(evening.seated(), [ANA, BO, CY]);
}

#[test]
fn a_latecomer_is_seated_by_the_games_policy_and_never_past_its_seats() {
    for (game, seated) in [("plain", 3), ("rounds", 4), ("action", 4)] {
        let mut evening = Evening::of(3);
        evening.play(game);
        assert_eq!([evening.join("Di"), evening.join("Ed")], [Ok(DI), Ok(ED)]);
        assert_eq!(evening.seated(), [ANA, BO, CY, DI][..seated]);
        assert_eq!(evening.input(DI, json!({ "answer": 1 })) == "OK", seated == 4);
        assert_eq!(evening.input(ED, json!({ "answer": 1 })), "NOT_PLAYING");
        assert!(evening.sees(DI)["topic"].is_string() && evening.sees(ED)["topic"].is_string());
    }
}

#[test]
fn a_stand_in_holds_and_plays_a_seat_until_its_owner_returns() {
    let mut evening = Evening::of(2);
    evening.play("plain");
    assert_eq!(evening.ask(ANA, StandIn { member: BO }), "NOT_DROPPED");
    evening.drop(BO);
    evening.order(StandIn { member: BO });
    evening.join("Bo").unwrap();
    evening.wait(10);
    assert_eq!(evening.sees(BO)["answered"], 0, "the bot has gone");

    evening.drop(BO);
    evening.order(StandIn { member: BO });
    evening.wait(200);
    assert!(evening.view().play.unwrap().seats[1].stand_in);
    evening.join("Bo").unwrap();
    assert_eq!(evening.input(BO, json!({ "answer": 5 })), "ANSWERED");
}

#[test]
fn a_game_may_forbid_stand_ins() {
    let mut evening = Evening::of(3);
    evening.play("strict");
    evening.drop(BO);
    assert_eq!(evening.ask(ANA, StandIn { member: BO }), "NO_STAND_INS");
}

#[test]
fn a_named_spectator_is_announced_sees_all_and_can_neither_chat_nor_sit_until_the_end() {
    let mut evening = Evening::of(2);
    evening.join_as("Cy", Role::Audience).unwrap();
    evening.play("action");
    assert!(evening.sees(CY)["password"].is_null());
    assert_eq!(evening.ask(ANA, NameSpectator { member: BO }), "NOT_WATCHING");
    evening.order(NameSpectator { member: CY });
    assert_eq!(evening.last_chat().text, "Cy can now see every secret of this match.");
    assert!(evening.sees(CY)["password"].is_string() && evening.member(CY).spectator);

    evening.order(Seat { member: CY });
    evening.ask(CY, Leave);
    let cy = evening.join("Cy").unwrap();
    evening.drop(BO);
    assert_eq!(evening.ask(ANA, GiveBack { from: BO, to: cy }), "IS_SPECTATOR");
    assert_eq!(evening.ask(cy, Chat { text: "psst".into() }), "CHAT_CLOSED");
    assert_eq!(evening.seated(), [ANA, BO]);

    evening.order(EndMatch);
    assert_eq!(evening.ask(cy, Chat { text: "well played".into() }), "OK");
    evening.play("action");
    assert!(evening.seated().contains(&cy) && evening.sees(cy)["password"].is_null());
}

#[test]
fn with_storage_lost_the_host_can_give_the_seat_back() {
    let mut evening = Evening::of(2);
    evening.play("plain");
    evening.score(&[1, 8]);
    evening.play("action");
    evening.input(BO, json!({ "jot": "mine" }));
    let join = shindig_lobby::Join::player("Bo");
    let again = evening.party.join(evening.now, &"new cookie".into(), join).unwrap();
    assert_eq!(evening.ask(ANA, GiveBack { from: BO, to: again }), "CANNOT_GIVE_BACK");
    evening.drop(BO);
    evening.order(GiveBack { from: BO, to: again });
    assert_eq!((evening.seated(), evening.view().members.len()), (vec![ANA, again], 2));
    assert_eq!(evening.sees(again)["notes"], json!(["mine"]));
    evening.score(&[0, 2]);
    evening.order(EndMatch);
    assert_eq!((evening.member(again).name, evening.member(again).score), ("Bo".into(), 10));
    let record = evening.party.checkpoint().1.finished.pop().unwrap();
    let superseded = Vec::from_iter(record.participants.iter().map(|one| one.superseded));
    assert_eq!(superseded, [false, false, true], "history counts the seat that was given back");
}

#[test]
fn points_from_before_and_after_a_change_of_phones_add_up() {
    let mut evening = Evening::of(2);
    evening.play("plain");
    evening.score(&[1, 8]);
    evening.drop(BO);
    let again = evening.join_as("New phone", Role::Player).unwrap();
    evening.play("plain");
    evening.input(again, json!({ "answer": 5 }));
    evening.order(EndMatch);
    evening.order(GiveBack { from: BO, to: again });
    assert_eq!((evening.member(again).score, evening.member(again).wins), (13, 1));
}

#[test]
fn no_ghost_seats_after_drop_leave_kick_and_expiry_in_any_order() {
    const STEPS: [&str; 5] = ["drop", "return", "leave", "kick", "expire"];
    for order in 0..STEPS.len().pow(4) {
        let mut evening = Evening::of(3);
        evening.set("seconds", 600);
        evening.play("plain");
        let (mut cy, mut is_here, mut is_seated): (Option<MemberId>, _, _) = (Some(CY), true, true);
        let steps = [1, 5, 25, 125].map(|digit| STEPS[order / digit % 5]);
        for step in steps {
            let member = cy.unwrap_or(CY);
            match step {
                "drop" => evening.drop(member),
                "return" => cy = evening.join("Cy").ok(),
                "leave" => drop(evening.ask(member, Leave)),
                "kick" => drop(evening.ask(ANA, Kick { member })),
                _ => evening.wait(120),
            }
            cy.take_if(|_| matches!(step, "leave" | "kick"));
            is_here = cy.is_some() && (step == "return" || is_here && step != "drop");
            is_seated &= cy.is_some() && (is_here || step != "expire");
            evening.wait(5);
            let connected = evening.sees(ANA)["connected"].as_array().unwrap().len();
            let counts = [evening.view().members.len(), evening.seated().len(), connected];
            let wanted = [cy.is_some(), is_seated, is_seated && is_here];
            assert_eq!(counts, wanted.map(|counts| 2 + usize::from(counts)), "{steps:?}");
        }
    }
}

#[test]
fn a_watcher_gets_a_seat_in_a_running_match_only_when_the_host_seats_them() {
    let mut evening = Evening::of(2);
    evening.play("action");
    // A visitor who takes a player's name is still only a watcher.
    let join = Join { role: Role::Audience, ..Join::player("Bo") };
    let watcher = evening.party.join(evening.now, &"stranger".into(), join).unwrap();
    assert_eq!(evening.ask(watcher, Seat { member: watcher }), "NOT_HOST");
    assert_eq!(evening.seated(), [ANA, BO]);
    evening.order(Seat { member: watcher });
    assert_eq!(evening.seated(), [ANA, BO, watcher]);
}
