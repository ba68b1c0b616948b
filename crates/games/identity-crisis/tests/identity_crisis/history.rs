//! The log and the digest.

use serde_json::{Value, json};
use shindig_core::{End, Game, GameLog, Setup, Viewer};
use shindig_identity_crisis::IdentityCrisis;

use crate::room::{PACK, Room, each};

fn fifteen_turns() -> Room {
    let mut room = Room::asking(5);
    (0..15).for_each(|turn| room.turn(turn % 5, &["yes", "yes", "yes", "no"]));
    room.guess_early(0, &room.identity(0));
    room.reach("FINAL_GUESS");
    room.guess_finally(1, &room.identity(1));
    room.guess_finally(2, "Nobody");
    room.wait(100);
    room
}

fn actions(log: &GameLog, kind: &str) -> Vec<Value> {
    log.actions.iter().filter(|action| action.kind == kind).map(|action| action.details()).collect()
}

#[test]
fn the_log_has_every_question_vote_guess_and_reveal() {
    let room = fifteen_turns();
    let log = room.0.log();
    let kinds = [
        "question_asked",
        "vote_cast",
        "vote_result",
        "early_guess",
        "final_guess",
        "identity_reveal",
    ];
    assert_eq!(kinds.map(|kind| actions(&log, kind).len()), [15, 60, 15, 1, 2, 5]);
    let early = json!({
        "seat": room.seat(0), "guess": room.identity(0), "correct": true,
        "matchScore": 1.0, "roundNumber": 15,
    });
    assert_eq!(actions(&log, "early_guess"), [early]);
    assert_eq!(
        actions(&log, "vote_result")[0],
        json!({ "yes": 3, "no": 1, "maybe": 0, "majorityAnswer": "yes" })
    );
}

#[test]
fn the_log_starts_with_the_deal() {
    let room = Room::asking(3);
    let deal = room.0.log().initial_state;
    assert_eq!(
        deal["identityAssignments"][room.seat(0).index()]["assignedIdentity"],
        room.identity(0)
    );
    assert_eq!(deal["questionOrder"], json!([0, 1, 2].map(|player| room.seat(player))));
    assert_eq!(deal["identityPool"], json!(PACK.fingerprint()));
}

#[test]
fn a_match_is_found_by_its_identities_questions_and_facts() {
    let room = fifteen_turns();
    let digest = room.0.log().digest;
    let name = room.identity(1);
    assert_eq!(digest.summary, "2/5 correct guesses — Identity deduction");
    assert!(digest.search.contains(&name) && digest.search.contains(&"Am I tall?".into()));
    let category = &PACK.iter().find(|identity| identity.name == name).unwrap().category;
    let facts =
        json!({ "guessedCorrectly": true, "madeEarlyGuess": false, "identityCategory": category });
    assert_eq!(digest.facts[room.seat(1).index()], facts);
    assert_eq!(
        each(&json!(IdentityCrisis::INFO.history_filters), "type"),
        json!(["boolean", "boolean", "select"])
    );
}

#[test]
fn any_ending_in_any_phase_turns_every_card_over_once() {
    let phases = ["ASSIGNMENT_REVEAL", "ASK", "VOTE", "VOTE_RESULTS", "FINAL_GUESS", "RESULTS"];
    let mut running = Room::with(Setup::numbered(7, 3));
    for phase in phases {
        running.ask(0, "Am I tall?");
        running.reach(phase);
        for end in [End::Early, End::Aborted] {
            let mut room = Room(running.0.clone());
            room.0.end(room.0.now(), end).unwrap();
            for viewer in [room.viewer(0), Viewer::Audience] {
                let shown = each(&room.view(viewer)["reveals"], "identity");
                let has =
                    |player| shown.as_array().unwrap().contains(&room.identity(player).into());
                assert!((0..3).all(has), "{phase}: {shown}");
            }
            assert_eq!(actions(&room.0.log(), "identity_reveal").len(), 3, "{phase}");
        }
    }
}

#[test]
fn every_part_of_a_score_has_a_label() {
    let results = json!(Room::asking(3).0.results());
    let parts = results["rankings"][0]["breakdown"].as_object().unwrap().keys();
    assert!(parts.eq(IdentityCrisis::INFO.labels.iter().map(|(code, _)| code)));
}
