//! Guesses, points and awards.

use serde_json::json;
use shindig_core::{Setup, Viewer};

use crate::room::{Room, each};

#[test]
fn a_right_early_guess_scores_for_speed_and_for_unasked_questions() {
    let mut room = Room::asking(3);
    room.turn(0, &["yes", "yes"]);
    assert_eq!(room.screen(0)["earlyGuessPoints"], 200 + 267 + 40);
    room.guess_early(0, &room.identity(0));
    assert_eq!(room.score(0), 200 + 267 + 40);
}

#[test]
fn half_a_point_of_speed_rounds_up() {
    let mut room = Room::with(Setup::numbered(1, 4).set("questionsPerPlayer", 2));
    room.reach("ASK");
    room.guess_early(2, &room.identity(2));
    assert_eq!(room.score(2), 200 + 263 + 40);
}

#[test]
fn a_right_early_guess_shows_the_card_to_all_and_leaves_no_final_guess() {
    let mut room = Room::asking(3);
    room.guess_early(1, &room.identity(1));
    assert_eq!(room.screen(1)["myIdentity"]["identity"], room.identity(1));
    let public = &room.view(Viewer::Audience)["otherPlayersIdentities"];
    assert_eq!(each(public, "identity"), json!([room.identity(1)]));
    room.reach("FINAL_GUESS");
    assert_eq!(room.guess_finally(1, "Anyone"), "ALREADY_SOLVED");
}

#[test]
fn a_wrong_early_guess_costs_a_hundred_and_leaves_the_final_guess() {
    let mut room = Room::asking(3);
    assert_eq!(room.screen(1)["earlyGuessPenalty"], -100);
    assert_eq!(
        [room.guess_early(1, "Nobody"), room.guess_early(1, "Else")],
        ["OK", "ALREADY_GUESSED"]
    );
    assert_eq!(room.score(1), -100);
    room.reach("FINAL_GUESS");
    room.guess_finally(1, &room.identity(1));
    assert_eq!(room.score(1), 100);
}

#[test]
fn whoever_guessed_early_asks_no_more_and_still_votes() {
    let mut room = Room::asking(4);
    room.guess_early(1, &room.identity(1));
    room.guess_early(0, "Nobody");
    assert_eq!(json!([room.screen(2)["isMyTurn"], room.screen(2)["turn"]]), json!([true, 3]));
    room.turn(2, &["yes", "yes", "yes"]);
    assert_eq!(room.phase(), "VOTE_RESULTS");
}

#[test]
fn an_early_guess_is_taken_only_while_asking_or_after_a_vote() {
    let mut room = Room::with(Setup::numbered(1, 3));
    for (phase, verdict) in [
        ("ASSIGNMENT_REVEAL", "WRONG_PHASE"),
        ("ASK", "OK"),
        ("VOTE", "WRONG_PHASE"),
        ("VOTE_RESULTS", "OK"),
        ("FINAL_GUESS", "WRONG_PHASE"),
        ("RESULTS", "WRONG_PHASE"),
    ] {
        if phase == "VOTE" {
            room.ask(0, "Am I tall?");
        }
        room.reach(phase);
        assert_eq!(room.screen(1)["canEarlyGuess"], verdict == "OK", "{phase}");
        assert_eq!(Room(room.0.clone()).guess_early(1, "Nobody"), verdict, "{phase}");
    }
}

#[test]
fn the_host_can_turn_early_guesses_off() {
    let mut room = Room::with(Setup::numbered(1, 3).set("enableEarlyGuess", false));
    room.reach("ASK");
    assert_eq!(room.screen(0)["canEarlyGuess"], false);
    assert_eq!(room.guess_early(0, "Nobody"), "EARLY_GUESS_DISABLED");
}

#[test]
fn a_guess_has_one_to_a_hundred_characters_after_trimming() {
    let mut room = Room::asking(3);
    for bad in ["", "  ", &"x".repeat(101)] {
        assert_eq!(room.guess_early(1, bad), "INVALID_INPUT");
    }
    assert_eq!([room.guess_early(1, "x"), room.guess_early(2, &"é".repeat(100))], ["OK"; 2]);
}

#[test]
fn the_final_guess_is_made_once_and_ends_when_all_have_made_it() {
    let mut room = Room::asking(3);
    assert_eq!(room.guess_finally(0, "Nobody"), "WRONG_PHASE");
    room.guess_early(2, &room.identity(2));
    room.reach("FINAL_GUESS");
    let opening = json!({ "type": "IC_FINAL_GUESS_PHASE", "durationSeconds": 30 });
    assert_eq!(room.last_event(Viewer::Audience), opening);
    room.guess_finally(0, "Nobody");
    assert_eq!(room.guess_finally(0, &room.identity(0)), "ALREADY_GUESSED");
    room.guess_finally(1, &room.identity(1));
    assert_eq!((room.phase(), room.score(0), room.score(1)), ("RESULTS".into(), 0, 200));
}

#[test]
fn the_results_come_at_once_when_everyone_has_solved_it() {
    let mut room = Room::asking(3);
    (0..3).for_each(|player| assert_eq!(room.guess_early(player, &room.identity(player)), "OK"));
    assert_eq!(room.phase(), "RESULTS");
}

#[test]
fn a_vote_with_the_majority_scores_five() {
    let mut room = Room::asking(4);
    room.turn(0, &["no", "yes", "no"]);
    assert_eq!([0, 1, 2, 3].map(|player| room.score(player)), [0, 5, 0, 5]);
}

#[test]
fn the_awards_go_to_those_who_earned_them() {
    let mut room = Room::asking(4);
    room.turn(0, &["yes", "yes", "maybe"]);
    room.turn(1, &["yes", "no", "no"]);
    room.turn(2, &["maybe", "yes", "maybe"]);
    room.guess_early(3, "Nobody");
    room.reach("FINAL_GUESS");
    for player in [1, 3, 2, 0] {
        room.guess_finally(player, &room.identity(player));
        room.wait(1);
    }
    let awards = json!(room.0.results().awards);
    let titles = ["Self-Aware", "Master of Disguise", "Philosopher", "Crowd Pleaser", "Bold Move"];
    assert_eq!(each(&awards, "title"), json!(titles));
    assert_eq!(each(&awards, "seats"), json!([1, 0, 1, 2, 3].map(|player| [room.seat(player)])));
}

#[test]
fn never_guessing_is_a_better_disguise_than_guessing_last() {
    let mut room = Room::asking(3);
    room.guess_early(0, &room.identity(0));
    room.reach("FINAL_GUESS");
    room.guess_finally(1, &room.identity(1));
    assert_eq!(room.0.results().awards[1].seats, [room.seat(2)]);
}
