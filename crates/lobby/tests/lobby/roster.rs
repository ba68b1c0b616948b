//! A room that a host program opens for one match.

use serde_json::json;
use shindig_core::{Millis, Outcome};
use shindig_lobby::{Command, MatchId, Participant, Party, PauseReason, Room, Roster};

use crate::evening::*;

fn pair() -> Roster {
    Roster::new("plain").player("Ana", "Ana").player("Bo", "Bo")
}

fn open(roster: &Roster) -> (Evening, MatchId) {
    let mut evening = Evening::of(0);
    let (party, id) =
        Party::for_roster(evening.view().code, evening.services.clone(), roster).unwrap();
    evening.party = party;
    (evening, id)
}

#[test]
fn the_match_waits_for_its_roster_and_is_recorded_under_the_promised_id() {
    let (mut evening, id) = open(&pair().set("seconds", 20));
    assert_eq!(evening.join("Bo"), Ok(BO));
    assert_eq!(code(evening.join("Cy")), "ROOM_LOCKED");
    evening.wait(10);
    evening.crash();
    evening.join("Bo").unwrap();
    assert_eq!(evening.paused(), Some(PauseReason::Gathering));
    assert_eq!(evening.join("Ana"), Ok(ANA));
    assert_eq!((evening.paused(), evening.match_time()), (None, Millis::ZERO));
    for member in [ANA, BO] {
        assert_eq!(evening.ask(member, Command::Abort), "NOT_HOST");
    }

    evening.input(BO, json!({ "answer": 6 }));
    evening.wait(20);
    let record = evening.save().1.finished.remove(0);
    let players = |seats: Vec<Participant>| Vec::from_iter(seats.into_iter().map(|it| it.player));
    assert_eq!((record.id, players(record.participants)), (id, players(pair().seats)));
    assert_eq!(record.log.final_results.rankings[0].score, 6);
    evening.wait(119);
    assert!(evening.party.outbox().closed.is_none());
    evening.wait(1);
    assert!(evening.party.outbox().closed.is_some());
}

#[test]
fn it_begins_without_someone_who_is_a_minute_late() {
    let (mut evening, _) = open(&pair().bot("Cog"));
    evening.join("Ana").unwrap();
    evening.wait(65);
    assert_eq!((evening.paused(), evening.match_time()), (None, Millis::seconds(5)));
    assert_eq!(evening.join("Bo"), Ok(BO));
    assert_eq!(evening.input(BO, json!({ "answer": 6 })), "OK");
}

#[test]
fn a_match_that_nobody_comes_to_is_recorded_as_aborted() {
    let (mut evening, id) = open(&pair());
    evening.wait(30 * 60);
    let record = evening.save().1.finished.remove(0);
    assert_eq!((record.id, record.log.final_results.outcome), (id, Outcome::Aborted));
}

#[test]
fn a_roster_that_cannot_play_is_refused() {
    let evening = Evening::of(0);
    for (roster, expected) in [
        (Roster::new("chess"), "UNKNOWN_GAME"),
        (Roster::new("plain").player("Ana", "Ana"), "INVALID_ROSTER"),
        (pair().bot("Cog").bot("Nut").bot("Axle"), "INVALID_ROSTER"),
        (pair().player("Ana", "Ana again"), "INVALID_ROSTER"),
        (Roster::new("plain").bot("Cog").bot("Nut"), "INVALID_ROSTER"),
        (pair().player("Cy", " "), "INVALID_NAME"),
        (pair().set("speed", 2), "INVALID_SETTING"),
    ] {
        let opened = Party::for_roster(evening.view().code, evening.services.clone(), &roster);
        assert_eq!(code(opened), expected, "{roster:?}");
    }
}
