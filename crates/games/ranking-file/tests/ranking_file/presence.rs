//! Late joins, drops and returns.

use serde_json::json;
use shindig_core::{Presence, Seat, Setup};

use crate::room::{DOWN, Room, UP, each};

#[test]
fn a_latecomer_plays_from_the_next_reveal_whenever_they_arrive() {
    for phase in ["CATEGORY_REVEAL", "RANKING", "LOCK_IN", "RESULTS_REVEAL", "TRANSITION"] {
        let mut room = Room::with(Setup::numbered(1, 3));
        room.reach(phase);
        room.0.join(room.0.now(), "Di").unwrap();
        room.reach("TRANSITION");
        assert_eq!(room.screen(3)["scores"][3]["totalScore"], 0, "{phase}");
        assert_eq!(room.play(&[UP; 4])["scores"][3]["totalScore"], 300, "{phase}");
    }
}

#[test]
fn a_round_neither_takes_nor_waits_for_a_latecomer() {
    let mut room = Room::ranking(3);
    room.0.join(room.0.now(), "Di").unwrap();
    assert_eq!(
        (room.submit(3, UP), &room.screen(3)["myRanking"]),
        ("NOT_IN_ROUND".into(), &json!(null))
    );
    (0..3).for_each(|seat| assert_eq!(room.submit(seat, UP), "OK"));
    assert_eq!(room.phase(), "LOCK_IN");
}

#[test]
fn a_round_does_not_wait_for_a_dropped_player_whose_last_order_counts() {
    let mut room = Room::ranking(3);
    room.submit(0, UP);
    room.submit(1, UP);
    room.update(2, DOWN);
    room.presence(2, Presence::Disconnect);
    assert_eq!(room.phase(), "LOCK_IN");
    assert_eq!(each(&room.results()["playerResults"], "ranking"), json!([UP, UP, DOWN]));
}

#[test]
fn a_round_keeps_its_time_when_everyone_drops() {
    let mut room = Room::ranking(3);
    (0..3).for_each(|seat| room.presence(seat, Presence::Disconnect));
    assert_eq!(room.phase(), "RANKING");
}

#[test]
fn a_returning_player_finds_their_order_and_their_lock() {
    let mut room = Room::ranking(3);
    room.update(0, DOWN);
    room.submit(1, UP);
    for seat in [0, 1] {
        room.presence(seat, Presence::Disconnect);
        room.presence(seat, Presence::Reconnect);
    }
    assert_eq!(room.screen(0)["myRanking"], json!(DOWN));
    assert_eq!(room.screen(1)["hasSubmitted"], true);
    assert_eq!(room.submit(0, UP), "OK");
}

#[test]
fn a_player_who_left_keeps_their_points_and_is_in_no_later_round() {
    let mut room = Room::ranking(4);
    room.play(&[UP; 4]);
    room.presence(3, Presence::Leave);
    let results = room.play(&[UP; 3]);
    assert_eq!(each(&results["scores"], "totalScore"), json!([600, 600, 600, 300]));
}

#[test]
fn the_match_ends_with_the_round_in_which_everyone_left() {
    let mut room = Room::ranking(3);
    (0..3).for_each(|seat| room.presence(seat, Presence::Leave));
    room.reach("GAME_OVER");
    assert_eq!(room.screen(0)["round"], 1);
}

#[test]
fn one_who_left_and_returns_has_their_points_and_plays_the_next_round() {
    let mut room = Room::ranking(4);
    room.play(&[UP; 4]);
    room.presence(3, Presence::Leave);
    room.play(&[UP; 3]);
    room.presence(3, Presence::Reconnect);
    assert_eq!(each(&room.play(&[UP; 4])["scores"], "totalScore"), json!([900, 900, 900, 600]));
}

#[test]
fn newcomers_take_the_places_of_those_who_left_up_to_the_last_seat() {
    let mut room = Room::ranking(16);
    for seat in 0..Seat::LIMIT - 16 {
        room.presence(seat, Presence::Leave);
        room.0.join(room.0.now(), "Di").unwrap();
    }
    room.reach("TRANSITION");
    room.reach("RANKING");
    (Seat::LIMIT - 16..Seat::LIMIT).for_each(|seat| assert_eq!(room.submit(seat, UP), "OK"));
    assert_eq!(each(&room.results()["playerResults"], "roundScore"), json!(vec![300; 16]));
    // The first sixteen and the last.
    assert_eq!(room.0.results().rankings.len(), 32);
}
