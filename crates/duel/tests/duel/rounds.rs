//! From ready to a recorded result.

use shindig_core::Outcome;
use shindig_duel::{
    BestScore, DuelCommand, DuelPhase, DuelResult, ResultStatus, Tester, counted_scores,
};
use shindig_lobby::{MatchId, MemberId, Room};

use super::table::{ANA, BO, Table, account, code};

const MOVE: &str = r#"{"type":"TR_MOVE","dx":0,"dy":1}"#;

#[test]
fn a_round_waits_until_both_are_connected_and_ready() {
    let mut table = Table::opened();
    table.ready(ANA).unwrap();
    table.accept(BO, &table.invitation(ANA)).unwrap();
    table.wait(60);
    assert_eq!(code(table.duel.input(table.now, MemberId(ANA), MOVE)), "WRONG_PHASE");
    table.disconnect(ANA);
    table.connect(BO).unwrap();
    table.ready(BO).unwrap();
    table.connect(ANA).unwrap();
    assert_eq!(table.duel.view().phase, DuelPhase::Waiting, "a drop takes readiness back");
    table.ready(ANA).unwrap();
    assert_eq!(table.game_view()["phase"], "COUNTDOWN");
    assert_eq!(code(table.ready(ANA)), "WRONG_PHASE");
}

#[test]
fn a_start_that_the_server_refuses_changes_nothing() {
    let mut table = Table::seated();
    table.services.refuse_matches(true);
    table.ready(ANA).unwrap();
    assert_eq!(code(table.ready(BO)), "UNAVAILABLE");
    table.services.refuse_matches(false);
    table.ready(BO).unwrap();
    assert_eq!(table.duel.view().phase, DuelPhase::Playing);
}

#[test]
fn a_result_is_called_recorded_only_after_both_commits() {
    let mut table = Table::playing();
    table.wait(60);
    let id = table.last().id;
    table.duel.projected(&id);
    assert_eq!(table.last().status, ResultStatus::Unconfirmed);
    assert_eq!(table.duel.awaiting_board().count(), 0);
    table.duel.stored(&id);
    assert_eq!(table.duel.awaiting_board().collect::<Vec<_>>(), [&id]);
    table.duel.projected(&id);
    table.duel.stored(&id);
    assert_eq!(table.last().status, ResultStatus::Recorded);
    assert!(table.last().sides.iter().all(|side| (side.score, side.rank) == (Some(0), Some(1))));
}

#[test]
fn a_stored_result_is_pending_until_the_board_has_both_scores() {
    let mut table = Table::playing();
    table.wait(60);
    let mut record = table.finished().remove(0);
    assert!(record.unranked, "it stays off the parties' leaderboards");
    let board = |bests: [Option<i32>; 3]| {
        let tester = |(who, best)| Tester { account: account(who), revoked: who == BO, best };
        (0..).zip(bests).map(tester).collect::<Vec<_>>()
    };
    let status = |bests| DuelResult::stored(&record, &board(bests)).status;
    assert_eq!(status([Some(0), None, Some(9)]), ResultStatus::LeaderboardPending);
    assert_eq!(status([Some(0), Some(7), None]), ResultStatus::Recorded);

    let lines = BestScore::board(&board([Some(3), Some(7), Some(7)]), 20);
    let lines: Vec<_> = lines.iter().map(|line| (line.rank, line.score)).collect();
    assert_eq!(lines, [(1, 7), (1, 7), (3, 3)]);

    record.participants[1].player = Some("a guest at a party".into());
    assert_eq!(counted_scores(&record), [(account(ANA).id, 0)]);
}

#[test]
fn each_round_has_its_own_id_and_one_record() {
    let mut table = Table::seated();
    let mut ids = Vec::new();
    for _ in 0..7 {
        table.start();
        ids.push(table.duel.running_round().unwrap().clone());
        table.wait(64);
    }
    assert_eq!(table.finished().into_iter().map(|record| record.id).collect::<Vec<_>>(), ids);
    assert_eq!(ids.iter().collect::<std::collections::BTreeSet<_>>().len(), 7);
    assert_eq!(table.duel.view().results.len(), 5);
}

#[test]
fn endings_in_the_same_instant_give_one_result() {
    let mut table = Table::playing();
    let id = table.duel.running_round().unwrap().clone();
    table.now = table.duel.play().unwrap().clock().origin + shindig_core::Millis::seconds(63);
    table.duel.abort(table.now, &id);
    table.disconnect(BO);
    table.run(ANA, DuelCommand::Leave).unwrap();
    let finished = table.finished();
    assert_eq!(finished.len(), 1);
    assert_eq!(finished[0].log.final_results.outcome, Outcome::Completed);
}

#[test]
fn the_operator_aborts_only_the_round_that_they_name() {
    let mut table = Table::playing();
    table.duel.abort(table.now, &MatchId("another".into()));
    let id = table.duel.running_round().unwrap().clone();
    table.duel.abort(table.now, &id);
    table.duel.stored(&id);
    let result = table.last();
    assert_eq!((result.outcome, result.status), (Outcome::Aborted, ResultStatus::Recorded));
    assert!(result.sides.iter().all(|side| side.score.is_none()));
}

#[test]
fn a_drop_pauses_and_a_replaced_connection_does_not() {
    let mut table = Table::playing();
    assert_eq!(table.connect(BO), Ok(MemberId(BO)));
    assert_eq!(table.game_view()["players"][1]["hasPaused"], false);
    table.disconnect(BO);
    table.wait(14);
    assert_eq!(table.game_view()["phase"], "PAUSED");
    table.connect(BO).unwrap();
    assert_eq!(table.game_view()["phase"], "ACTIVE");
    table.disconnect(BO);
    assert_eq!(table.last().reason.as_deref(), Some("SECOND_DROP"));
}

#[test]
fn a_player_back_after_the_pause_keeps_the_seat_and_learns_why_the_round_ended() {
    let mut table = Table::playing();
    table.disconnect(ANA);
    table.disconnect(BO);
    table.wait(15);
    table.connect(BO).unwrap();
    assert_eq!(table.last().reason.as_deref(), Some("PAUSE_EXPIRED"));
    assert_eq!(table.duel.view().phase, DuelPhase::Results);
}
