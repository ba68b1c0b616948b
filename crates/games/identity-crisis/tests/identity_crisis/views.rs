//! What players, the audience and the spectator are shown.

use serde_json::json;
use shindig_core::{Setup, Viewer};

use crate::room::{Room, each};

#[test]
fn the_deal_shows_a_player_the_others_cards_the_spectator_all_and_the_audience_none() {
    let room = Room::with(Setup::numbered(1, 4));
    let me = Viewer::Player(shindig_core::Seat(1));
    for (viewer, seats) in [
        (me, json!([0, 2, 3])),
        (Viewer::Spectator, json!([0, 1, 2, 3])),
        (Viewer::Audience, json!([])),
    ] {
        assert_eq!(each(&room.last_event(viewer)["otherPlayers"], "seat"), seats);
        assert_eq!(each(&room.view(viewer)["otherPlayersIdentities"], "seat"), seats);
    }
}

#[test]
fn a_card_carries_its_hints() {
    let card = Room::asking(3).0.view(Viewer::Spectator).other_players_identities[0].clone();
    let identity =
        crate::room::PACK.iter().find(|identity| identity.name == card.identity).unwrap();
    assert_eq!(card.hints, identity.hints);
}

#[test]
fn a_turn_names_the_askers_identity_to_the_other_players() {
    let room = Room::asking(3);
    let own = json!({ "type": "IC_TURN_START_SELF", "questionNumber": 1, "totalQuestions": 3, "askDurationSeconds": 30 });
    assert_eq!(room.last_event(room.viewer(0)), own);
    assert_eq!(room.screen(0).get("askerIdentity"), None);
    assert_eq!(room.last_event(room.viewer(1))["askerIdentity"], room.identity(0));
    assert_eq!(room.screen(1)["askerIdentity"], room.identity(0));
}

#[test]
fn a_players_own_name_is_in_nothing_that_they_or_the_audience_get_before_the_results() {
    let mut room = Room::with(Setup::numbered(1, 3));
    while room.phase() != "RESULTS" {
        for player in 0..3 {
            for viewer in [room.viewer(player), Viewer::Audience] {
                let sent = json!([room.view(viewer), room.events(viewer)]).to_string();
                assert!(!sent.contains(&room.identity(player)), "{sent}");
            }
        }
        if !(0..3).any(|player| room.ask(player, "Am I tall?") == "OK") {
            room.next_phase();
        }
    }
    assert_eq!(room.screen(0)["myIdentity"]["identity"], room.identity(0));
    assert_eq!(
        each(&room.view(Viewer::Audience)["reveals"], "guessedCorrectly"),
        json!([false, false, false])
    );
}

#[test]
fn only_the_spectator_sees_who_voted_what_and_the_points_for_it() {
    let mut room = Room::asking(3);
    room.turn(0, &["yes", "no"]);
    let seat = room.seat(1);
    let spectator = room.view(Viewer::Spectator);
    let player = room.screen(0);
    assert!(
        spectator["ballots"].as_array().unwrap().contains(&json!({ "seat": seat, "vote": "yes" }))
    );
    assert_eq!(spectator["players"][seat.index()]["score"], 5);
    assert_eq!(
        json!([player["ballots"], player["players"][seat.index()]["score"]]),
        json!([null, 0])
    );
    room.reach("RESULTS");
    assert_eq!(room.screen(0)["players"][seat.index()]["score"], 5);
}

#[test]
fn the_spectator_follows_open_votes_and_final_guesses() {
    let mut room = Room::voting(3);
    room.vote(1, "no");
    let ballots =
        [room.view(Viewer::Spectator), room.screen(2)].map(|view| view["ballots"].clone());
    assert_eq!(ballots, [json!([{ "seat": room.seat(1), "vote": "no" }]), json!(null)]);
    room.reach("FINAL_GUESS");
    room.guess_finally(0, "Nobody");
    let guess = |viewer| room.view(viewer)["players"][room.seat(0).index()]["finalGuess"].clone();
    assert_eq!(guess(Viewer::Spectator)["guess"], "Nobody");
    assert_eq!([guess(room.viewer(1)), guess(Viewer::Audience)], [json!(null), json!(null)]);
}

#[test]
fn two_voters_could_trade_votes_and_nobody_else_would_know_before_the_results() {
    let sent = |votes: [&str; 3]| {
        let mut room = Room::asking(4);
        let mut sent = Vec::new();
        room.turn(0, &votes);
        while room.phase() != "RESULTS" {
            for viewer in [room.viewer(0), room.viewer(3), Viewer::Audience] {
                sent.push((room.view(viewer), room.events(viewer)));
            }
            room.next_phase();
        }
        sent
    };
    assert_eq!(sent(["yes", "no", "yes"]), sent(["no", "yes", "yes"]));
}

#[test]
fn all_learn_of_an_early_guess_and_only_the_spectator_its_text() {
    let mut room = Room::asking(3);
    room.guess_early(1, "Nobody");
    for (viewer, text) in
        [(room.viewer(0), None), (Viewer::Audience, None), (Viewer::Spectator, Some("Nobody"))]
    {
        let seen = &room.view(viewer)["players"][room.seat(1).index()]["earlyGuess"];
        assert_eq!(*seen, json!({ "guess": text, "correct": false, "points": -100 }));
        assert_eq!(room.last_event(viewer)["guess"], json!(text));
    }
}

#[test]
fn the_verdict_on_a_final_guess_waits_for_the_results() {
    let mut room = Room::asking(3);
    room.reach("FINAL_GUESS");
    let mut wrong = Room(room.0.clone());
    room.guess_finally(0, &room.identity(0));
    wrong.guess_finally(0, "Nobody");
    assert_eq!(room.screen(0)["hasSubmittedGuess"], true);
    assert_eq!(room.screen(0), wrong.screen(0));
}
