//! Another build of the game, on what a server had stored when it crashed: a snapshot from the
//! start of the match, and lines that the new build has to play.

use shindig_core::Game;
use shindig_harness::execute;
use shindig_test_games::tally::*;
use tempfile::TempDir;

use crate::club::{Club, Table, database};

async fn crashed() -> (TempDir, Table) {
    let club = Club::open::<First>().await;
    let table = club.begin().await;
    // Or the first input might be in the snapshot.
    club.stored(&table, 0).await;
    club.play(&table, [3, 4]).await;
    club.stored(&table, 2).await;
    (club.crash().await, table)
}

#[tokio::test]
async fn a_match_goes_on_if_its_lines_are_still_accepted() {
    async fn score_under<G: Game>(handfuls: &[i32]) -> i32 {
        let (folder, table) = crashed().await;
        let club = Club::open_in::<G>(folder).await;
        club.play(&table, handfuls.iter().copied()).await;
        club.log(&table).await.final_results.rankings[0].score
    }
    assert_eq!(score_under::<First>(&[9, 9, 9]).await, 34);
    assert_eq!(score_under::<Reshaped>(&[9, 9, 9]).await, 34);
    assert_eq!(score_under::<SlyBalance>(&[9]).await, 32);
}

#[tokio::test]
async fn a_match_is_aborted_rather_than_go_on_without_an_action() {
    async fn reason_under<G: Game>(damage: &str) -> String {
        let (folder, table) = crashed().await;
        execute(&database(&folder), damage);
        Club::open_in::<G>(folder).await.log(&table).await.final_results.reason.unwrap()
    }
    assert_eq!(reason_under::<Stricter>("SELECT 1").await, "RULES_CHANGED");
    assert_eq!(reason_under::<First>("DELETE FROM shindig_journal_chunks").await, "CORRUPT_SAVE");
    let garble = "UPDATE shindig_journal_chunks SET lines = CAST('garbled' AS BLOB)";
    assert_eq!(reason_under::<First>(garble).await, "CORRUPT_SAVE");
}
