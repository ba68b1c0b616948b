//! After a restart.

use shindig_core::Millis;
use shindig_duel::{Duel, DuelPhase, ResultStatus};
use shindig_lobby::{MemberId, Room, SavedRoom};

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

/// The first release stored this room two seconds into a round.
#[test]
fn a_room_of_the_first_release_opens_with_its_seats_and_records_its_round() {
    let saved: SavedRoom = serde_json::from_str(include_str!("first-release.json")).unwrap();
    let (round, [hazel, _]) = Duel::round_in(&saved).unwrap();
    let now = Millis(2104);
    let mut duel: Duel = saved.restore(now, Table::opened().services, &|_: &_| None).unwrap();
    assert_eq!(duel.admit(now, &hazel.id, "{}"), Ok(MemberId(0)));
    assert_eq!(duel.view().players[1].label, "Ruby Lynx 11");

    let record = duel.checkpoint().1.finished.remove(0);
    assert_eq!((record.id, record.room.as_str(), record.unranked), (round, "YD9KCW", true));
    assert_eq!(record.log.final_results.reason.unwrap(), "INTERRUPTED");
    assert_eq!(record.participants[0].player, Some(hazel.id));
}
