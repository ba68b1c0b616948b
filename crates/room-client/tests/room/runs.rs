use serde_json::json;
use shindig_room_client::service::{Config, Ticket};
use shindig_room_client::wire::{FINISH_PATH, SESSION_PATH, START_PATH};
use shindig_room_client::{Code, Millis, Service};

use crate::harness::{Harness, Run, SUBMITTED, player, refusal};

#[test]
fn a_finish_is_neither_acknowledged_nor_shown_before_its_commit() {
    let mut room = Harness::new();
    let run = room.start(1, "1");
    assert_eq!([room.finish(&run, 5), room.finish(&run, 5)], [None, None]);
    assert_eq!(room.look().leaderboards, []);
    assert_eq!(room.commit(), [Ticket(1), Ticket(1)]);
    assert_eq!(room.results.len(), 1);
    assert_eq!(room.look().leaderboards[0].entries[0].score, 5);
}

#[test]
fn a_finish_that_arrives_during_a_write_waits_for_the_next() {
    let mut room = Harness::new();
    let first = room.start(1, "1");
    let second = room.start(2, "1");
    room.finish(&first, 5);
    room.service.take_commit().unwrap();
    room.finish(&second, 6);
    assert_eq!(room.service.take_commit(), None);
    assert_eq!(room.service.committed(room.now), [Ticket(1)]);
    assert_eq!(room.commit(), [Ticket(2)]);
}

#[test]
fn a_run_has_one_score_even_across_a_restart() {
    let mut room = Harness::new();
    let run = room.play(1, "1", 5);
    room.restart();
    assert_eq!(room.finish(&run, 5), SUBMITTED);
    assert_eq!(room.finish(&run, 6), refusal(Code::RunFinished));
    assert_eq!(room.service.take_commit(), None);
}

#[test]
fn a_finish_lost_in_a_crash_can_be_sent_again() {
    let mut room = Harness::new();
    let run = room.start(1, "1");
    room.finish(&run, 5);
    room.restart();
    assert_eq!(room.finish(&run, 5), None);
    assert_eq!((room.commit().len(), room.results.len()), (1, 1));
}

#[test]
fn nobody_is_served_before_the_signing_key_is_stored() {
    let mut service = Service::new(Millis(1), Config::default(), 1.into(), None, []);
    let reply = service.request(Millis(1), Ticket(0), player(1), SESSION_PATH, "{}");
    assert_eq!(reply, refusal(Code::Unavailable));
    assert_eq!((service.deadline(), service.wake(Millis(99_999))), (None, None));
}

#[test]
fn finishes_are_put_off_when_too_many_wait_for_storage() {
    let mut room = Harness::new();
    let run = room.start(1, "1");
    assert!((0..20_000).all(|_| room.finish(&run, 5).is_none()));
    assert_eq!(room.finish(&run, 5), refusal(Code::Unavailable));
    room.commit();
    assert_eq!(room.finish(&run, 5), SUBMITTED);
}

#[test]
fn runs_and_sessions_work_only_for_their_owner() {
    let mut room = Harness::new();
    let run = Run { player: 2, ..room.start(1, "1") };
    assert_eq!(room.finish(&run, 5), refusal(Code::NotYourRun));
    assert_eq!(room.collect(&run, ("a", 0), 0..1, 1), Err(Code::WrongPlayer));
    let run = Run { session: room.session(2, "1"), ..run };
    assert_eq!(room.collect(&run, ("a", 0), 0..1, 1), Err(Code::NotYourRun));
    assert_eq!(room.finish(&Run { player: 1, ..run }, 5), None);
}

#[test]
fn an_altered_credential_or_a_session_in_its_place_is_no_run() {
    let mut room = Harness::new();
    let run = room.start(1, "1");
    let altered = run.credential.replacen("30", "31", 1);
    for credential in [altered, run.session, String::new(), "é".into()] {
        let run = Run { player: 1, session: String::new(), credential };
        assert_eq!(room.finish(&run, 5), refusal(Code::UnknownRun));
    }
}

#[test]
fn a_session_lasts_an_hour_and_a_run_a_day() {
    let mut room = Harness::new();
    let early = room.start(1, "1");
    let late = room.start(1, "1");
    room.pass(3600);
    assert_eq!(room.collect(&early, ("a", 0), 0..1, 1), Err(Code::SessionExpired));
    assert_eq!(room.finish(&early, 5), None);
    room.pass(23 * 3600);
    assert_eq!(room.finish(&late, 5), refusal(Code::RunExpired));
}

#[test]
fn bad_scores_are_refused_and_leave_the_run_open() {
    let mut room = Harness::new();
    let run = room.start(1, "1");
    for score in [json!(-1), json!(1.5), json!(1e39), json!(null), json!("5")] {
        assert_eq!(room.finish(&run, score), refusal(Code::BadRequest));
    }
    assert_eq!(room.finish(&run, 1_000_000_001), refusal(Code::BadScore));
    let credential = &run.credential;
    let ticks = 100_000_001;
    let body =
        json!({"type": "finish", "credential": credential, "score": 0, "durationTicks": ticks});
    assert_eq!(room.post(1, FINISH_PATH, body), refusal(Code::BadDuration));
    assert_eq!(room.finish(&run, 0), None);
}

#[test]
fn bad_requests_get_stable_codes() {
    let mut room = Harness::new();
    let session = room.session(1, "1");
    let open = |game, rules| json!({"type": "session", "gameId": game, "rulesVersion": rules});
    let start =
        |id, seed: u64| json!({"type": "start", "session": session, "runId": id, "seed": seed});
    let huge = "1".repeat(70_000);
    for (path, body, code) in [
        (SESSION_PATH, open("chess", "1"), Code::UnknownGame),
        (SESSION_PATH, open("flappy-buffalo", ""), Code::BadRulesVersion),
        (SESSION_PATH, open("pearl-street-dash", &huge), Code::BadRequest),
        (START_PATH, open("powder-day", "1"), Code::BadRequest),
        (START_PATH, start("a", 1 << 32), Code::BadRequest),
        (START_PATH, start("", 1), Code::BadRunId),
    ] {
        assert_eq!(room.post(1, path, body), refusal(code));
    }
    let future = r#"{"protocolVersion":2}"#;
    let reply = room.service.request(room.now, Ticket(0), player(1), START_PATH, future).unwrap();
    assert!(reply.encode().starts_with(
        r#"{"protocolVersion":1,"type":"error","code":"UNSUPPORTED_PROTOCOL","message":"#
    ));
}

#[test]
fn one_players_many_runs_expire_only_that_players_old_ones() {
    let mut room = Harness::new();
    let own = room.play(1, "1", 5);
    let other = room.start(2, "1");
    for _ in 0..100 {
        room.play(1, "1", 1);
    }
    assert_eq!(room.finish(&own, 5), refusal(Code::RunExpired));
    assert_eq!(room.finish(&other, 5), None);
}

#[test]
fn memory_stays_within_its_bound_and_a_forgotten_run_cannot_count_again() {
    let mut room = Harness::with(Config { memory_units: 5000, ..Config::default() });
    let first = room.play(0, "1", 5);
    for number in 1..5000 {
        room.play(number, "1", 1);
        assert!(room.service.memory_units() <= 5000);
    }
    room.restart();
    assert_eq!(room.finish(&first, 5), refusal(Code::RunExpired));
    room.pass(24 * 3600);
    room.look();
    assert_eq!(room.service.memory_units(), 0);
}

#[test]
fn a_score_too_old_to_be_recalled_cannot_count_again() {
    let mut room = Harness::new();
    let first = room.play(1, "1", 5);
    let second = room.play(2, "1", 6);
    let unfinished = room.start(3, "1");
    room.results.remove(0);
    room.restart();
    assert_eq!(room.finish(&first, 5), refusal(Code::RunExpired));
    assert_eq!(room.finish(&second, 6), SUBMITTED);
    assert_eq!(room.finish(&unfinished, 7), None);
}
