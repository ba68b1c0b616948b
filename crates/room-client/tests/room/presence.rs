use serde_json::{Value, json};
use shindig_room_client::service::Socket;
use shindig_room_client::wire::SESSION_PATH;
use shindig_room_client::{Code, Millis};

use crate::harness::{Harness, player, refusal};

fn beat(room: &mut Harness, from: u32) {
    let (mut socket, _) = room.connect(from);
    assert_eq!(room.say(&mut socket, json!({"type": "heartbeat"})), None);
}

#[test]
fn a_snapshot_has_exactly_the_contracts_fields() {
    let mut room = Harness::new();
    let run = room.play(1, "v2", 5);
    let began = room.now.0;
    room.collect(&run, ("a", 0), 0..34, 3).unwrap();
    let snapshot = room.look();
    let event_id = &snapshot.surge.as_ref().unwrap().event_id;
    let entries = json!([{"nickname": player(1).nickname(), "score": 5}]);
    let expected = json!({
        "protocolVersion": 1, "roomId": "boulder-live-v1", "version": snapshot.version,
        "serverTimeMs": room.now, "progressEpoch": 0, "progress": 100, "target": 100,
        "surge": {"eventId": event_id, "startsAtMs": began, "endsAtMs": began + 20_000},
        "activePlayers": 0,
        "leaderboards": [{"gameId": "powder-day", "rulesVersion": "v2", "entries": entries}],
    });
    assert_eq!(json!(snapshot), expected);
}

#[test]
fn a_player_is_active_for_thirty_seconds_after_a_heartbeat_on_any_connection() {
    let mut room = Harness::new();
    room.play(2, "1", 5);
    for from in [1, 1, 2] {
        beat(&mut room, from);
    }
    room.pass(28);
    assert_eq!(room.look().active_players, 2);
    beat(&mut room, 1);
    let snapshot = room.look();
    assert_eq!((snapshot.active_players, snapshot.leaderboards[0].entries.len()), (1, 1));
}

#[test]
fn a_tab_that_takes_its_siblings_identity_leaves_no_player_behind() {
    let mut room = Harness::new();
    let previous = room.session(1, "1");
    beat(&mut room, 1);
    beat(&mut room, 2);
    let body = json!({"type": "session", "gameId": "powder-day", "rulesVersion": "1", "previous": previous});
    room.post(2, SESSION_PATH, body);
    assert_eq!(room.look().active_players, 1);
}

#[test]
fn a_socket_counts_for_nothing_without_its_own_players_session() {
    let mut room = Harness::new();
    let mut socket = Socket::new(player(1));
    let session = room.session(2, "1");
    let hello = json!({"type": "hello", "session": session});
    assert_eq!(room.say(&mut socket, hello), refusal(Code::WrongPlayer));
    assert_eq!(room.say(&mut socket, json!({"type": "heartbeat"})), refusal(Code::BadRequest));
    assert_eq!((socket.is_greeted(), room.look().active_players), (false, 0));
}

#[test]
fn changes_are_coalesced_and_a_quiet_room_repeats_its_version_with_a_fresh_time() {
    let mut room = Harness::new();
    let began = room.now;
    let version = room.connect(0).1.version;
    for from in 1..=100 {
        beat(&mut room, from);
        assert_eq!(room.service.wake(began + Millis(from.into())), None);
    }
    for after in [250, 5250] {
        let now = room.service.deadline().unwrap();
        let sent: Value = serde_json::from_str(&room.service.wake(now).unwrap()).unwrap();
        assert_eq!(sent["snapshot"]["version"], version + 1);
        assert_eq!(sent["snapshot"]["serverTimeMs"], began.0 + after);
        assert_eq!(sent["snapshot"]["activePlayers"], 100);
    }
}

#[test]
fn a_quiet_surge_is_repeated_often_enough_for_clients_to_go_on_doubling() {
    let mut room = Harness::new();
    let run = room.start(1, "1");
    room.collect(&run, ("a", 0), 0..34, 3).unwrap();
    assert!(room.look().surge.is_some());
    assert_eq!(room.service.deadline(), Some(room.now + Millis::seconds(2)));
}

#[test]
fn the_version_rises_across_a_restart_even_if_the_clock_was_set_back() {
    let mut room = Harness::new();
    beat(&mut room, 1);
    let before = room.look().version;
    room.now = Millis(1000);
    room.restart();
    assert!(room.look().version > before);
}
