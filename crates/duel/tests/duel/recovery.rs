//! After a restart.

use shindig_duel::{Duel, DuelPhase, ResultStatus};
use shindig_lobby::{MemberId, Room};

use super::table::{ANA, BO, Table, account};

#[test]
fn a_running_round_is_interrupted_once_and_another_can_start() {
    let mut table = Table::playing();
    let id = table.duel.running_round().unwrap().clone();
    let running = Duel::round_in(&table.duel.checkpoint().0);
    assert_eq!(running, Some((id.clone(), [ANA, BO].map(account))));
    table.restart();
    let result = table.last();
    assert_eq!((&result.id, result.reason.as_deref()), (&id, Some("INTERRUPTED")));
    assert_eq!((result.status, result.sides[0].score), (ResultStatus::Unconfirmed, None));
    assert_eq!(table.finished().len(), 1);

    table.restart();
    assert!(table.finished().is_empty() && table.duel.view().results.len() == 1);
    table.connect(ANA).unwrap();
    table.connect(BO).unwrap();
    table.start();
    assert_ne!(table.duel.running_round().unwrap(), &id);
}

#[test]
fn a_stored_result_comes_back_and_waits_for_the_board() {
    let mut table = Table::playing();
    table.wait(60);
    let before = table.last();
    table.restart();
    assert_eq!(
        (table.last().sides, table.last().status),
        (before.sides, ResultStatus::LeaderboardPending)
    );
    assert!(table.finished().is_empty());
}

#[test]
fn an_invitation_still_works_and_nobody_is_ready() {
    let mut table = Table::opened();
    let invitation = table.invitation(ANA);
    table.ready(ANA).unwrap();
    table.restart();
    assert_eq!(table.duel.you(MemberId(ANA)).invitation, None);
    table.accept(BO, &invitation).unwrap();
    table.connect(BO).unwrap();
    table.ready(BO).unwrap();
    assert_eq!(table.duel.view().phase, DuelPhase::Waiting);
}
