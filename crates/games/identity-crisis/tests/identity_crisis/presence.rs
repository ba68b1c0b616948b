//! Late joins, drops and returns.

use serde_json::json;
use shindig_core::Presence::{Disconnect, Leave, Reconnect};

use crate::room::Room;

#[test]
fn a_latecomer_only_watches() {
    let mut room = Room::asking(3);
    assert_eq!(room.0.join(room.0.now(), "Di").unwrap_err().code, "SPECTATE_ONLY");
}

#[test]
fn a_returning_player_carries_on() {
    let mut room = Room::asking(3);
    room.presence(0, Disconnect);
    room.wait(20);
    room.presence(0, Reconnect);
    assert_eq!(room.ask(0, "Am I tall?"), "OK");
    room.presence(1, Disconnect);
    room.presence(1, Reconnect);
    assert_eq!(room.vote(1, "no"), "OK");
}

#[test]
fn a_returning_player_finds_their_vote_and_their_clues() {
    let mut room = Room::voting(4);
    room.vote(1, "no");
    (0..2).for_each(|player| room.presence(player, Disconnect));
    room.presence(1, Reconnect);
    assert_eq!(json!([room.screen(1)["myVote"], room.screen(1)["canVote"]]), json!(["no", false]));
    room.reach("ASK");
    room.presence(0, Reconnect);
    assert_eq!(room.screen(0)["questionHistory"][0]["majorityAnswer"], "no");
}

#[test]
fn a_returning_player_is_still_out_after_a_wrong_guess() {
    let mut room = Room::asking(3);
    room.guess_early(1, "Nobody");
    room.presence(1, Disconnect);
    room.presence(1, Reconnect);
    let view = room.screen(1);
    assert_eq!(
        json!([view["myQuestionsRemaining"], view["canEarlyGuess"], view["myIdentity"]]),
        json!([0, false, null])
    );
}

#[test]
fn a_dropped_askers_turn_times_out() {
    let mut room = Room::asking(3);
    room.presence(0, Disconnect);
    assert_eq!((room.seconds_left(), &room.screen(0)["isMyTurn"]), (30, &json!(true)));
    room.wait(30);
    assert_eq!(room.screen(1)["isMyTurn"], true);
}

#[test]
fn nobody_waits_for_a_player_who_has_left() {
    let mut room = Room::asking(4);
    room.presence(1, Leave);
    room.presence(0, Leave);
    assert_eq!(room.screen(2)["isMyTurn"], true);
    room.reach("FINAL_GUESS");
    (2..4).for_each(|player| assert_eq!(room.guess_finally(player, "Nobody"), "OK"));
    assert_eq!(room.phase(), "RESULTS");
}

#[test]
fn the_vote_ends_when_the_last_awaited_voter_drops() {
    let mut room = Room::voting(3);
    room.vote(1, "yes");
    room.presence(2, Disconnect);
    assert_eq!(room.phase(), "VOTE_RESULTS");
}

#[test]
fn a_dropped_asker_does_not_change_who_votes() {
    let mut room = Room::voting(3);
    room.presence(0, Disconnect);
    room.vote(1, "yes");
    assert_eq!(json!([room.phase(), room.screen(1)["totalVoters"]]), json!(["VOTE", 2]));
}

#[test]
fn a_vote_still_counts_after_its_voter_drops() {
    let mut room = Room::voting(4);
    room.vote(1, "no");
    room.presence(1, Disconnect);
    room.vote(2, "no");
    assert_eq!(room.phase(), "VOTE");
    room.vote(3, "yes");
    assert_eq!(room.screen(0)["majorityAnswer"], "no");
}

#[test]
fn the_final_guess_is_kept_open_for_a_dropped_player() {
    let mut room = Room::asking(3);
    room.reach("FINAL_GUESS");
    room.presence(2, Disconnect);
    (0..2).for_each(|player| assert_eq!(room.guess_finally(player, "Nobody"), "OK"));
    assert_eq!(room.phase(), "FINAL_GUESS");
    room.wait(30);
    assert_eq!((room.phase(), room.score(2)), ("RESULTS".into(), 0));
}
