use shindig_room_client::service::Config;
use shindig_room_client::{Code, Millis};

use crate::harness::{Harness, Run};

fn surging() -> (Harness, Run) {
    let mut room = Harness::new();
    let run = room.start(1, "1");
    assert_eq!(room.collect(&run, ("fill", 0), 0..40, 3), Ok(40));
    (room, run)
}

#[test]
fn pickups_add_their_base_points_once_within_a_run() {
    let mut room = Harness::new();
    let run = room.start(1, "1");
    let other = room.start(1, "1");
    assert_eq!(room.collect(&run, ("a", 0), 0..2, 3), Ok(2));
    assert_eq!(room.collect(&run, ("a", 0), 7..9, 3), Ok(0));
    assert_eq!(room.collect(&run, ("b", 0), 1..3, 1), Ok(1));
    assert_eq!(room.collect(&other, ("a", 0), 0..1, 1), Ok(1));
    assert_eq!(room.look().progress, 8);
}

#[test]
fn reaching_the_target_surges_for_twenty_seconds_and_drops_the_excess() {
    let (mut room, run) = surging();
    let began = room.now;
    room.commit();
    room.pass(18);
    assert_eq!(room.collect(&run, ("a", 0), 50..60, 3), Ok(0));
    let during = room.look();
    let surge = during.surge.unwrap();
    assert_eq!((during.progress, during.progress_epoch), (100, 0));
    assert_eq!((surge.starts_at_ms, surge.ends_at_ms), (began, began + Millis(20_000)));
    let after = room.look();
    assert_eq!((after.progress, after.progress_epoch, after.surge), (0, 1, None));
    room.collect(&run, ("b", 1), 100..140, 3).unwrap();
    assert_ne!(room.look().surge.unwrap().event_id, surge.event_id);
}

#[test]
fn a_batch_is_judged_when_it_arrives_so_an_old_epoch_is_rejected() {
    let (mut room, run) = surging();
    room.commit();
    room.pass(20);
    assert_eq!(room.collect(&run, ("a", 0), 50..51, 1), Err(Code::StaleEpoch));
    assert_eq!(room.collect(&run, ("b", 1), 39..41, 1), Ok(1));
}

#[test]
fn a_surge_and_its_epoch_survive_a_restart() {
    let (mut room, _) = surging();
    room.commit();
    let before = room.look();
    room.restart();
    assert_eq!(room.look().surge, before.surge);
    room.pass(20);
    assert_eq!(room.look().progress_epoch, 1);
    room.restart();
    assert_eq!(room.look().progress_epoch, 1);
}

#[test]
fn an_epoch_that_a_crash_could_take_back_is_never_shown() {
    let (mut room, _) = surging();
    room.pass(60);
    assert_eq!(room.look().progress_epoch, 0);
    room.commit();
    assert_eq!(room.look().progress_epoch, 1);
}

#[test]
fn a_restart_turns_away_old_batches_but_not_the_run() {
    let mut room = Harness::new();
    let run = room.start(1, "1");
    room.collect(&run, ("a", 0), 0..1, 1).unwrap();
    room.commit();
    room.restart();
    assert_eq!(room.collect(&run, ("a", 0), 0..1, 1), Err(Code::SessionExpired));
    let run = Run { session: room.session(1, "1"), ..run };
    assert_eq!(room.collect(&run, ("b", 0), 1..2, 1), Ok(1));
    assert_eq!(room.look().progress, 2);
}

#[test]
fn with_surges_off_there_is_no_progress() {
    let (mut room, run) = surging();
    room.commit();
    room.config = Config { surges: false, ..Config::default() };
    room.restart();
    let run = Run { session: room.session(1, "1"), ..run };
    assert_eq!(room.collect(&run, ("a", 1), 50..90, 3), Ok(0));
    let snapshot = room.look();
    assert_eq!((snapshot.progress, snapshot.surge), (0, None));
}

#[test]
fn a_last_batch_may_trail_the_score_by_ten_seconds() {
    let mut room = Harness::new();
    let run = room.play(1, "1", 5);
    assert_eq!(room.collect(&run, ("a", 0), 0..1, 1), Ok(1));
    room.pass(10);
    assert_eq!(room.collect(&run, ("b", 0), 1..2, 1), Err(Code::RunFinished));
}

#[test]
fn a_bad_batch_is_refused_whole() {
    let mut room = Harness::new();
    let run = room.start(1, "1");
    assert_eq!(room.collect(&run, ("a", 0), 0..1, 2), Err(Code::BadBasePoints));
    assert_eq!(room.collect(&run, ("a", 0), 0..65, 1), Err(Code::BadBatch));
    assert_eq!(room.collect(&run, ("a", 0), 0..0, 1), Err(Code::BadBatch));
    assert_eq!(room.collect(&run, ("a", 0), 0..1, 1), Ok(1));
}

#[test]
fn a_run_may_report_only_as_many_pickups_as_its_age_allows() {
    let mut room = Harness::new();
    let run = room.start(1, "1");
    for id in 0..8 {
        room.collect(&run, (&id.to_string(), 0), 0..64, 1).unwrap();
    }
    assert_eq!(room.collect(&run, ("a", 0), 64..65, 1), Err(Code::TooManyPickups));
    room.pass(1);
    assert_eq!(room.collect(&run, ("a", 0), 64..65, 1), Ok(1));
}
