use shindig_room_client::service::Config;
use shindig_room_client::{Code, Millis};

use crate::desk::{Desk, Run};

fn surging() -> (Desk, Run) {
    let mut desk = Desk::new();
    let run = desk.start(1, "1");
    assert_eq!(desk.collect(&run, ("fill", 0), 0..40, 3), Ok(40));
    (desk, run)
}

#[test]
fn pickups_add_their_base_points_once_within_a_run() {
    let mut desk = Desk::new();
    let run = desk.start(1, "1");
    let other = desk.start(1, "1");
    assert_eq!(desk.collect(&run, ("a", 0), 0..2, 3), Ok(2));
    assert_eq!(desk.collect(&run, ("a", 0), 7..9, 3), Ok(0));
    assert_eq!(desk.collect(&run, ("b", 0), 1..3, 1), Ok(1));
    assert_eq!(desk.collect(&other, ("a", 0), 0..1, 1), Ok(1));
    assert_eq!(desk.look().progress, 8);
}

#[test]
fn reaching_the_target_surges_for_twenty_seconds_and_drops_the_excess() {
    let (mut desk, run) = surging();
    let began = desk.now;
    desk.commit();
    desk.pass(18);
    assert_eq!(desk.collect(&run, ("a", 0), 50..60, 3), Ok(0));
    let during = desk.look();
    let surge = during.surge.unwrap();
    assert_eq!((during.progress, during.progress_epoch), (100, 0));
    assert_eq!((surge.starts_at_ms, surge.ends_at_ms), (began, began + Millis(20_000)));
    let after = desk.look();
    assert_eq!((after.progress, after.progress_epoch, after.surge), (0, 1, None));
    desk.collect(&run, ("b", 1), 100..140, 3).unwrap();
    assert_ne!(desk.look().surge.unwrap().event_id, surge.event_id);
}

#[test]
fn a_batch_is_judged_when_it_arrives_so_an_old_epoch_is_rejected() {
    let (mut desk, run) = surging();
    desk.commit();
    desk.pass(20);
    assert_eq!(desk.collect(&run, ("a", 0), 50..51, 1), Err(Code::StaleEpoch));
    assert_eq!(desk.collect(&run, ("b", 1), 39..41, 1), Ok(1));
}

#[test]
fn a_surge_and_its_epoch_survive_a_restart() {
    let (mut desk, _) = surging();
    desk.commit();
    let before = desk.look();
    desk.restart();
    assert_eq!(desk.look().surge, before.surge);
    desk.pass(20);
    assert_eq!(desk.look().progress_epoch, 1);
    desk.restart();
    assert_eq!(desk.look().progress_epoch, 1);
}

#[test]
fn an_epoch_that_a_crash_could_take_back_is_never_shown() {
    let (mut desk, _) = surging();
    desk.pass(60);
    assert_eq!(desk.look().progress_epoch, 0);
    desk.commit();
    assert_eq!(desk.look().progress_epoch, 1);
}

#[test]
fn a_restart_turns_away_old_batches_but_not_the_run() {
    let mut desk = Desk::new();
    let run = desk.start(1, "1");
    desk.collect(&run, ("a", 0), 0..1, 1).unwrap();
    desk.commit();
    desk.restart();
    assert_eq!(desk.collect(&run, ("a", 0), 0..1, 1), Err(Code::SessionExpired));
    let run = Run { session: desk.session(1, "1"), ..run };
    assert_eq!(desk.collect(&run, ("b", 0), 1..2, 1), Ok(1));
    assert_eq!(desk.look().progress, 2);
}

#[test]
fn with_surges_off_there_is_no_progress() {
    let (mut desk, run) = surging();
    desk.commit();
    desk.config = Config { surges: false, ..Config::default() };
    desk.restart();
    let run = Run { session: desk.session(1, "1"), ..run };
    assert_eq!(desk.collect(&run, ("a", 1), 50..90, 3), Ok(0));
    let snapshot = desk.look();
    assert_eq!((snapshot.progress, snapshot.surge), (0, None));
}

#[test]
fn a_last_batch_may_trail_the_score_by_ten_seconds() {
    let mut desk = Desk::new();
    let run = desk.play(1, "1", 5);
    assert_eq!(desk.collect(&run, ("a", 0), 0..1, 1), Ok(1));
    desk.pass(10);
    assert_eq!(desk.collect(&run, ("b", 0), 1..2, 1), Err(Code::RunFinished));
}

#[test]
fn a_bad_batch_is_refused_whole() {
    let mut desk = Desk::new();
    let run = desk.start(1, "1");
    assert_eq!(desk.collect(&run, ("a", 0), 0..1, 2), Err(Code::BadBasePoints));
    assert_eq!(desk.collect(&run, ("a", 0), 0..65, 1), Err(Code::BadBatch));
    assert_eq!(desk.collect(&run, ("a", 0), 0..0, 1), Err(Code::BadBatch));
    assert_eq!(desk.collect(&run, ("a", 0), 0..1, 1), Ok(1));
}

#[test]
fn a_run_may_report_only_as_many_pickups_as_its_age_allows() {
    let mut desk = Desk::new();
    let run = desk.start(1, "1");
    for id in 0..8 {
        desk.collect(&run, (&id.to_string(), 0), 0..64, 1).unwrap();
    }
    assert_eq!(desk.collect(&run, ("a", 0), 64..65, 1), Err(Code::TooManyPickups));
    desk.pass(1);
    assert_eq!(desk.collect(&run, ("a", 0), 64..65, 1), Ok(1));
}
