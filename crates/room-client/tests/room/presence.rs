use serde_json::{Value, json};
use shindig_room_client::service::Socket;
use shindig_room_client::wire::SESSION_PATH;
use shindig_room_client::{Code, Millis};

use crate::desk::{Desk, player, refusal};

fn beat(desk: &mut Desk, from: u32) {
    let (mut socket, _) = desk.connect(from);
    assert_eq!(desk.say(&mut socket, json!({"type": "heartbeat"})), None);
}

#[test]
fn a_snapshot_has_exactly_the_contracts_fields() {
    let mut desk = Desk::new();
    let run = desk.play(1, "v2", 5);
    let began = desk.now.0;
    desk.collect(&run, ("a", 0), 0..34, 3).unwrap();
    let snapshot = desk.look();
    let event_id = &snapshot.surge.as_ref().unwrap().event_id;
    let entries = json!([{"nickname": player(1).nickname(), "score": 5}]);
    let expected = json!({
        "protocolVersion": 1, "roomId": "boulder-live-v1", "version": snapshot.version,
        "serverTimeMs": desk.now, "progressEpoch": 0, "progress": 100, "target": 100,
        "surge": {"eventId": event_id, "startsAtMs": began, "endsAtMs": began + 20_000},
        "activePlayers": 0,
        "leaderboards": [{"gameId": "powder-day", "rulesVersion": "v2", "entries": entries}],
    });
    assert_eq!(json!(snapshot), expected);
}

#[test]
fn a_player_is_active_for_thirty_seconds_after_a_heartbeat_on_any_connection() {
    let mut desk = Desk::new();
    desk.play(2, "1", 5);
    for from in [1, 1, 2] {
        beat(&mut desk, from);
    }
    desk.pass(28);
    assert_eq!(desk.look().active_players, 2);
    beat(&mut desk, 1);
    let snapshot = desk.look();
    assert_eq!((snapshot.active_players, snapshot.leaderboards[0].entries.len()), (1, 1));
}

#[test]
fn a_tab_that_takes_its_siblings_identity_leaves_no_player_behind() {
    let mut desk = Desk::new();
    let previous = desk.session(1, "1");
    beat(&mut desk, 1);
    beat(&mut desk, 2);
    let body = json!({"type": "session", "gameId": "powder-day", "rulesVersion": "1", "previous": previous});
    desk.post(2, SESSION_PATH, body);
    assert_eq!(desk.look().active_players, 1);
}

#[test]
fn a_socket_counts_for_nothing_without_its_own_players_session() {
    let mut desk = Desk::new();
    let mut socket = Socket::new(player(1));
    let session = desk.session(2, "1");
    let hello = json!({"type": "hello", "session": session});
    assert_eq!(desk.say(&mut socket, hello), refusal(Code::WrongPlayer));
    assert_eq!(desk.say(&mut socket, json!({"type": "heartbeat"})), refusal(Code::BadRequest));
    assert_eq!((socket.is_greeted(), desk.look().active_players), (false, 0));
}

#[test]
fn changes_are_coalesced_and_a_quiet_room_repeats_its_version_with_a_fresh_time() {
    let mut desk = Desk::new();
    let began = desk.now;
    let version = desk.connect(0).1.version;
    for from in 1..=100 {
        beat(&mut desk, from);
        assert_eq!(desk.service.wake(began + Millis(from.into())), None);
    }
    for after in [250, 5250] {
        let now = desk.service.deadline().unwrap();
        let sent: Value = serde_json::from_str(&desk.service.wake(now).unwrap()).unwrap();
        assert_eq!(sent["snapshot"]["version"], version + 1);
        assert_eq!(sent["snapshot"]["serverTimeMs"], began.0 + after);
        assert_eq!(sent["snapshot"]["activePlayers"], 100);
    }
}

#[test]
fn a_quiet_surge_is_repeated_often_enough_for_clients_to_go_on_doubling() {
    let mut desk = Desk::new();
    let run = desk.start(1, "1");
    desk.collect(&run, ("a", 0), 0..34, 3).unwrap();
    assert!(desk.look().surge.is_some());
    assert_eq!(desk.service.deadline(), Some(desk.now + Millis::seconds(2)));
}

#[test]
fn the_version_rises_across_a_restart_even_if_the_clock_was_set_back() {
    let mut desk = Desk::new();
    beat(&mut desk, 1);
    let before = desk.look().version;
    desk.now = Millis(1000);
    desk.restart();
    assert!(desk.look().version > before);
}
