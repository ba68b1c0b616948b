//! A server on SQLite that is restarted with another build of its game. It is a program of its own
//! because it reads the process's log.

mod club;
mod crashes;
mod log;
mod rollback;

use serde_json::json;
use shindig_core::{Outcome, Rejection};

use club::{Club, database};
use shindig_harness::execute;
use shindig_test_games::fragile;
use shindig_test_games::tally::*;

#[tokio::test]
async fn a_match_and_its_replay_outlive_new_rules_in_a_new_shape() {
    let club = Club::open::<First>().await;
    let older = club.begin().await;
    club.play(&older, [9, 9, 9, 9]).await;
    let running = club.begin().await;
    club.play(&running, [3, 4]).await;

    let club = club.restart::<Reshaped>().await;
    club.play(&running, [9]).await;
    let club = club.restart::<Reshaped>().await;
    club.play(&running, [9, 9]).await;
    let newer = club.begin().await;
    club.play(&newer, [9, 9]).await;

    for (table, version, score, views) in [
        (older, 1, 36, vec![0, 9, 18, 27, 36]),
        (running, 1, 34, vec![0, 3, 7, 16, 25, 34]),
        (newer, 2, 136, vec![0, 18, 36]),
    ] {
        let log = club.log(&table).await;
        assert_eq!((log.rules_version, log.final_results.rankings[0].score), (version, score));
        assert_eq!(club.replay(&table).await, Ok(views));
    }
}

#[tokio::test]
async fn a_replay_with_no_checksum_to_vouch_for_it_must_give_the_stored_scores() {
    let club = Club::open::<First>().await;
    let table = club.begin().await;
    club.play(&table, [9, 9, 9, 3]).await;
    let club = club.restart::<Careless>().await;
    assert_eq!(club.replay(&table).await, Err("CANNOT_REPLAY".into()));
    let club = club.restart::<Forgetful>().await;
    assert_eq!(club.replay(&table).await, Err("RULES_CHANGED".into()));
}

#[tokio::test]
async fn with_part_of_its_journal_lost_a_match_depends_on_its_save() {
    for is_readable in [true, false] {
        let club = Club::open::<First>().await;
        let table = club.begin().await;
        club.play(&table, [9, 9, 9]).await;
        let folder = club.close().await;
        execute(&database(&folder), "DELETE FROM shindig_journal_chunks WHERE start = 0");
        if is_readable {
            let club = Club::open_in::<Widened>(folder).await;
            club.play(&table, [5]).await;
            assert_eq!(club.log(&table).await.final_results.rankings[0].score, 32);
        } else {
            let club = Club::open_in::<Reshaped>(folder).await;
            let results = club.log(&table).await.final_results;
            assert_eq!(results.reason.unwrap(), "RULES_CHANGED");
        }
    }
}

#[tokio::test]
async fn a_journal_that_cannot_be_fetched_stops_the_start_and_not_the_match() {
    let club = Club::open::<First>().await;
    let table = club.begin().await;
    club.play(&table, [9, 9, 9]).await;
    let folder = club.close().await;
    execute(&database(&folder), "ALTER TABLE shindig_journal_chunks RENAME TO away");
    assert!(club::serve::<Reshaped>(&folder).await.is_err());
    execute(&database(&folder), "ALTER TABLE away RENAME TO shindig_journal_chunks");
    let club = Club::open_in::<Reshaped>(folder).await;
    club.play(&table, [5]).await;
    assert_eq!(club.log(&table).await.final_results.outcome, Outcome::Completed);
}

#[tokio::test]
async fn a_server_says_at_its_start_what_it_cannot_carry_on() {
    let club = Club::open::<First>().await;
    let tables = [club.begin().await, club.begin().await, club.begin().await];
    let club = club.restart::<Forgetful>().await;
    let said = log::find("oldest_rules_version: Some(1)").unwrap();
    let what = json!([said["game"], said["rules_version"], said["matches"]]);
    assert_eq!(what, json!(["tally", 1, 3]));
    assert_eq!(club.log(&tables[0]).await.final_results.reason.unwrap(), "RULES_CHANGED");
}

#[tokio::test]
async fn a_state_that_cannot_be_saved_is_named_in_the_refusal_the_result_and_the_log() {
    let club = Club::open::<fragile::Fragile>().await;
    let table = club.begin().await;
    let Rejection { message, .. } = club.send(&table, json!({ "spoil": "nan" })).await.unwrap_err();
    assert!(message.contains("`state.balls[1].speed`"), "{message}");
    assert_eq!(club.log(&table).await.final_results.data["error"], *message);

    // Nobody does anything more, so only the server's own saves can find it.
    let table = club.begin().await;
    club.send(&table, json!({ "later": "tuple" })).await.unwrap();
    assert!(club.log(&table).await.digest.summary.contains("`state.board`"));
    club.close().await;
    assert_eq!(log::find(&message).unwrap()["game"], "fragile");
}
