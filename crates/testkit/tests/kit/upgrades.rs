//! Changes that alter a recorded match, and the declarations that make them safe.

use shindig_core::Game;
use shindig_testkit::{Check, Failure, Kit, Report};

use shindig_test_games::tally::*;

fn check<G: Game>(recordings: &[(String, String)]) -> Result<Report, Failure> {
    let recordings = recordings.iter().map(|(journal, results)| (&**journal, &**results));
    Kit::<G>::new().try_check_recordings(recordings)
}

#[track_caller]
fn assert_fails(verdict: Result<Report, Failure>, check: Check, says: [&str; 2]) {
    let failure = verdict.unwrap_err();
    assert_eq!(failure.check, check, "{failure}");
    assert!(says.iter().all(|words| failure.message.contains(words)), "{failure}");
}

#[test]
fn a_change_with_no_new_version_fails() {
    let old = [recorded::<First>()];
    assert_eq!(check::<First>(&old).unwrap().compared, 2);
    for (verdict, says) in [
        (check::<SlyBalance>(&old), ["checksum mismatch", "`rules_version: 2`"]),
        (check::<SlyScoring>(&old), ["$.rankings[0].score: 7 against 107", "`rules_version: 2`"]),
        (check::<SlyShape>(&old), ["checksum mismatch", "`reshaped_in: Some(2)`"]),
    ] {
        assert_fails(verdict, Check::Recording, says);
    }
}

#[test]
fn a_new_version_that_does_not_keep_the_old_one_fails() {
    let old = [recorded::<First>()];
    for (verdict, says) in [
        (check::<Forgetful>(&old), ["no longer plays", "`oldest_rules_version: Some(1)`"]),
        (check::<HalfDeclared>(&old), ["checksum mismatch", "`reshaped_in: Some(2)`"]),
        (check::<Careless>(&old), ["7 against 14", "Keep the old behaviour"]),
        (check::<Stricter>(&old), ["6000 ms is refused", "Keep the old behaviour"]),
        (check::<Untried>(&old), ["panicked", "Keep the old behaviour"]),
    ] {
        assert_fails(verdict, Check::Recording, says);
    }
}

#[test]
fn the_same_changes_pass_once_they_are_declared() {
    let patched = check::<Patched>(&[recorded::<First>(), recorded::<Patched>()]).unwrap();
    let reshaped = check::<Reshaped>(&[recorded::<First>(), recorded::<Reshaped>()]).unwrap();
    assert_eq!([patched.compared, reshaped.compared], [4, 2]);
}

#[test]
fn every_version_that_the_game_plays_needs_a_recording() {
    let says = ["version 2 has no recording", "sim tally --record"];
    assert_fails(check::<Patched>(&[recorded::<First>()]), Check::Coverage, says);
    let says = ["version 1 has no recording", "a build that had it"];
    assert_fails(check::<Patched>(&[recorded::<Patched>()]), Check::Coverage, says);
}

#[test]
fn a_recording_needs_its_version_and_its_results() {
    let (journal, results) = recorded::<First>();
    let unversioned = (journal.replace(r#""rulesVersion":1,"#, ""), results);
    assert_fails(
        check::<First>(&[unversioned]),
        Check::Recording,
        ["recording 1", "`rulesVersion`"],
    );
    let bare = (journal, String::new());
    assert_fails(check::<First>(&[bare]), Check::Recording, ["recording 1", "`sim --json`"]);
}

#[test]
fn the_usual_checks_are_made_under_each_version() {
    assert_eq!(Kit::<Forgetful>::new().inputs([1, 9]).check().matches, 3);
    assert_eq!(Kit::<Reshaped>::new().inputs([1, 9]).check().matches, 6);
    let failure = Kit::<Untried>::new().inputs([1, 9]).try_check().unwrap_err();
    assert!(failure.check == Check::Panic && failure.journal.contains(r#""rulesVersion":1"#));
}
