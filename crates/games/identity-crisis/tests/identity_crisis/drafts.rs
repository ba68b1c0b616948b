//! Final guesses that are typed but not sent.

use serde_json::json;
use shindig_core::Presence::{Disconnect, Reconnect};
use shindig_core::{End, Match, Viewer};

use crate::room::{PACK, Room};

fn guessing() -> Room {
    let mut room = Room::asking(3);
    room.reach("FINAL_GUESS");
    room
}

#[test]
fn what_is_typed_when_time_runs_out_counts_even_from_a_sleeping_phone() {
    let mut room = guessing();
    room.draft(0, "Nob");
    room.draft(0, &room.identity(0));
    room.presence(0, Disconnect);
    room.draft(1, "Nobody");
    room.draft(2, &room.identity(2));
    room.draft(2, " ");
    assert_eq!((room.seconds_left(), room.score(0)), (30, 0));
    room.wait(30);
    assert_eq!([0, 1, 2].map(|player| room.score(player)), [200, 0, 0]);
    let view = room.view(Viewer::Audience);
    let guess = |player| &view["players"][room.seat(player).index()]["finalGuess"]["guess"];
    assert_eq!(json!([guess(1), guess(2)]), json!(["Nobody", null]));
    assert_eq!(room.0.log().actions.iter().filter(|one| one.kind == "final_guess").count(), 2);
}

#[test]
fn a_draft_counts_when_the_host_ends_the_match() {
    let mut room = guessing();
    room.draft(0, &room.identity(0));
    room.0.end(room.0.now(), End::Early).unwrap();
    assert_eq!(room.score(0), 200);
}

#[test]
fn a_sent_guess_replaces_the_draft() {
    let mut room = guessing();
    room.draft(0, &room.identity(0));
    room.guess_finally(0, "Nobody");
    assert_eq!(room.draft(0, &room.identity(0)), "ALREADY_GUESSED");
    room.wait(30);
    assert_eq!(room.score(0), 0);
}

#[test]
fn a_draft_outlasts_a_drop_and_a_restart_and_only_its_writer_is_sent_it() {
    let mut room = guessing();
    let others = [room.viewer(1), Viewer::Audience, Viewer::Spectator];
    let sent = |room: &Room| others.map(|viewer| (room.view(viewer), room.events(viewer)));
    let before = sent(&room);
    room.draft(0, "Half a gue");
    assert_eq!(sent(&room), before);
    room.presence(0, Disconnect);
    room.0 = Match::restore(&room.0.save(), PACK.clone()).unwrap();
    room.presence(0, Reconnect);
    assert_eq!(room.screen(0)["myDraft"], "Half a gue");
}

#[test]
fn a_draft_is_taken_only_from_someone_who_can_guess() {
    let mut room = Room::asking(3);
    assert_eq!(room.draft(0, "Nobody"), "WRONG_PHASE");
    room.guess_early(1, &room.identity(1));
    room.reach("FINAL_GUESS");
    assert_eq!(room.draft(1, "Nobody"), "ALREADY_SOLVED");
    assert_eq!(room.draft(0, &"x".repeat(101)), "INVALID_INPUT");
}
