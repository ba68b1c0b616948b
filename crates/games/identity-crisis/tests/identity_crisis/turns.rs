//! Asking, voting and the settings.

use serde_json::json;
use shindig_core::{Game, Millis, Settings as _, Setup, Viewer};
use shindig_identity_crisis::{IdentityCrisis, Settings};

use crate::room::{Room, each};

/// The seconds that each phase is given, in the order in which they first come.
fn durations(setup: Setup) -> [u64; 6] {
    let mut room = Room::with(setup);
    ["ASSIGNMENT_REVEAL", "ASK", "VOTE", "VOTE_RESULTS", "FINAL_GUESS", "RESULTS"].map(|phase| {
        if phase == "VOTE" {
            room.ask(0, "Am I tall?");
        }
        room.reach(phase);
        assert_eq!(room.screen(0)["phaseDuration"], 1000 * room.seconds_left());
        room.seconds_left()
    })
}

#[test]
fn each_phase_has_its_time() {
    assert_eq!(durations(Setup::numbered(1, 3)), [5, 30, 15, 3, 30, 10]);
}

#[test]
fn the_host_sets_the_timers() {
    let setup = Setup::numbered(1, 3).set("askDuration", 45).set("voteDuration", 25);
    assert_eq!(durations(setup.set("finalGuessDuration", 60)), [5, 45, 25, 3, 60, 10]);
}

#[test]
fn the_registry_lists_five_settings() {
    let schema = json!(Settings::schema());
    let keys = [
        "questionsPerPlayer",
        "askDuration",
        "voteDuration",
        "finalGuessDuration",
        "enableEarlyGuess",
    ];
    assert_eq!(each(&schema, "key"), json!(keys));
    assert_eq!(each(&schema, "default"), json!([3, 30, 15, 30, true]));
    assert_eq!(each(&schema, "min"), json!([2, 15, 10, 15, null]));
    assert_eq!(each(&schema, "max"), json!([5, 60, 30, 60, null]));
    assert_eq!(each(&schema, "step"), json!([1, 5, 5, 5, null]));
}

#[test]
fn the_registry_describes_the_game() {
    let info = json!(IdentityCrisis::INFO);
    let expected = json!({
        "id": "identity-crisis", "displayName": "Identity Crisis", "category": "social",
        "icon": "user-question", "minPlayers": 3, "maxPlayers": 10, "supportsTeams": false,
        "estimatedDurationSeconds": 180, "instructionDurationSeconds": 15,
        "joinInProgressPolicy": "spectate_only",
        "tags": ["social", "deduction", "competitive", "knowledge"],
    });
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&info[key], value));
}

#[test]
fn everyone_asks_in_turn_as_often_as_the_host_allows() {
    for questions in [3, 5] {
        let mut room = Room::with(Setup::numbered(1, 3).set("questionsPerPlayer", questions));
        (0..3 * questions).for_each(|turn| room.turn(turn % 3, &["yes", "yes"]));
        room.next_phase();
        assert_eq!(room.phase(), "FINAL_GUESS");
    }
}

#[test]
fn the_asking_order_is_shuffled() {
    let order = |seed| Room::with(Setup::numbered(seed, 6)).screen(0)["questionOrder"].clone();
    assert_ne!(order(1), order(2));
}

#[test]
fn an_idle_match_ends() {
    let mut room = Room::asking(3);
    room.wait(1000);
    assert_eq!((room.0.is_over(), room.0.now()), (true, Millis::seconds(5 + 9 * 30 + 30 + 10)));
}

#[test]
fn a_turn_that_times_out_uses_no_question() {
    let mut room = Room::asking(3);
    room.next_phase();
    assert_eq!(room.screen(1)["isMyTurn"], true);
    assert_eq!(room.screen(0)["myQuestionsRemaining"], 3);
}

#[test]
fn a_question_opens_the_vote() {
    let mut room = Room::asking(3);
    assert_eq!(room.ask(0, "  Do I play sports? "), "OK");
    let asked = json!({ "type": "IC_QUESTION_ASKED", "question": "Do I play sports?", "askerSeat": room.seat(0) });
    assert_eq!(room.last_event(Viewer::Audience), asked);
    let view = room.screen(0);
    assert_eq!(
        json!([view["phase"], view["votesReceived"], view["myQuestionsRemaining"]]),
        json!(["VOTE", 0, 2])
    );
}

#[test]
fn only_the_asker_asks_and_only_once() {
    let mut room = Room::asking(3);
    let verdicts = [1, 0, 0].map(|player| room.ask(player, "Am I tall?"));
    assert_eq!(verdicts, ["NOT_YOUR_TURN", "OK", "WRONG_PHASE"]);
}

#[test]
fn a_question_has_three_to_two_hundred_characters_after_trimming() {
    for bad in ["", "Hi", "  Hi  ", &"x".repeat(201)] {
        assert_eq!(Room::asking(3).ask(0, bad), "INVALID_INPUT");
    }
    for good in ["Me?", &format!(" {} ", "🎸".repeat(200))] {
        assert_eq!(Room::asking(3).ask(0, good), "OK");
    }
}

#[test]
fn everyone_but_the_asker_votes_once() {
    let mut room = Room::voting(4);
    assert_eq!(
        [0, 1, 1].map(|player| room.vote(player, "no")),
        ["OWN_QUESTION", "OK", "ALREADY_VOTED"]
    );
    let count = json!({ "type": "IC_VOTE_RECEIVED", "votesReceived": 1, "totalVoters": 3 });
    assert_eq!(room.last_event(room.viewer(0)), count);
    assert_eq!(room.screen(1)["myVote"], "no");
}

#[test]
fn a_vote_is_yes_no_or_maybe() {
    let mut room = Room::voting(3);
    assert_eq!(room.vote(1, "perhaps"), "INVALID_INPUT");
    assert_eq!(room.send(1, json!({ "type": "IC_VOTE", "vote": 1 })), "INVALID_INPUT");
    assert_eq!(room.send(1, json!({ "type": "IC_ABSTAIN", "vote": "no" })), "INVALID_INPUT");
}

#[test]
fn the_last_vote_brings_an_anonymous_tally() {
    let mut room = Room::asking(5);
    room.turn(0, &["yes", "no", "yes", "yes"]);
    let votes = json!({ "yes": 3, "no": 1, "maybe": 0 });
    let results = json!({ "type": "IC_VOTE_RESULTS", "question": "Am I tall?", "votes": votes, "majorityAnswer": "yes" });
    assert_eq!(room.last_event(room.viewer(0)), results);
    assert_eq!(room.screen(0)["questionHistory"][0]["votes"], votes);
}

#[test]
fn a_tie_goes_to_yes_and_then_to_no() {
    for (votes, answer) in [
        (["no", "yes"], "yes"),
        (["maybe", "yes"], "yes"),
        (["maybe", "no"], "no"),
        (["maybe"; 2], "maybe"),
    ] {
        let mut room = Room::asking(3);
        room.turn(0, &votes);
        assert_eq!(room.screen(0)["majorityAnswer"], answer);
    }
}

#[test]
fn no_votes_give_no_answer() {
    let mut room = Room::voting(3);
    room.next_phase();
    assert_eq!(room.screen(0).get("majorityAnswer"), Some(&json!(null)));
}

#[test]
fn an_abstention_is_done_but_not_counted() {
    let mut room = Room::voting(3);
    assert_eq!(room.send(1, json!({ "type": "IC_ABSTAIN" })), "OK");
    assert_eq!([room.vote(1, "yes"), room.vote(2, "no")], ["ALREADY_VOTED", "OK"]);
    assert_eq!(room.screen(0)["votes"], json!({ "yes": 0, "no": 1, "maybe": 0 }));
}

#[test]
fn the_asker_is_offered_the_stock_questions_that_they_have_not_used() {
    let mut room = Room::asking(3);
    let offered = room.screen(0)["suggestions"].as_array().unwrap().clone();
    room.ask(0, offered[0].as_str().unwrap());
    while room.screen(0)["isMyTurn"] != true {
        room.next_phase();
    }
    assert_eq!((offered.len(), &room.screen(0)["suggestions"]), (23, &json!(offered[1..])));
}

#[test]
fn only_the_asker_can_pass_and_it_uses_no_question() {
    let mut room = Room::asking(3);
    let verdicts = [1, 0].map(|player| room.send(player, json!({ "type": "IC_PASS" })));
    assert_eq!(verdicts, ["NOT_YOUR_TURN", "OK"]);
    assert_eq!(room.screen(1)["isMyTurn"], true);
    assert_eq!(room.screen(0)["myQuestionsRemaining"], 3);
}
