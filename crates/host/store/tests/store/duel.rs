//! The duel's accounts, sessions, board, reports and orders.

use shindig_core::{Millis, Rng};
use shindig_duel::{Account, Complaint, Report, Secret, SecretHash, Session, Tester};
use shindig_lobby::MatchId;
use shindig_server::duel::{DuelStorage, MemoryDuelStorage, Orders};

suite!(
    a_label_is_issued_once,
    sessions_are_bounded_and_follow_their_account,
    a_best_only_rises,
    reports_and_orders_are_kept_once
);

#[tokio::test]
async fn memory_keeps_the_same_promises() {
    a_label_is_issued_once(&MemoryDuelStorage::default()).await;
    sessions_are_bounded_and_follow_their_account(&MemoryDuelStorage::default()).await;
    a_best_only_rises(&MemoryDuelStorage::default()).await;
    reports_and_orders_are_kept_once(&MemoryDuelStorage::default()).await;
}

fn hash(number: u64) -> SecretHash {
    Secret::key(&mut Rng::new(number)).hash()
}

async fn a_label_is_issued_once(storage: &dyn DuelStorage) {
    assert!(!storage.has_accounts().await.unwrap());
    let (account, key) = storage.issue().await.unwrap();
    let twin = Account { id: "another".into(), ..account.clone() };
    assert!(!storage.add_account(&twin, &hash(1)).await.unwrap());
    assert_eq!(storage.tester_with_key(&hash(1)).await.unwrap(), None);
    let tester = Tester { account, revoked: false, best: None };
    assert_eq!(storage.tester_with_key(&key.hash()).await.unwrap().as_ref(), Some(&tester));
    assert_eq!(storage.testers().await.unwrap(), [tester]);
    assert!(storage.has_accounts().await.unwrap());
}

async fn sessions_are_bounded_and_follow_their_account(storage: &dyn DuelStorage) {
    let ana = storage.issue().await.unwrap().0;
    let bo = storage.issue().await.unwrap().0;
    let session = |account: &Account, number| Session {
        account: account.clone(),
        revoked: false,
        expires_at: Millis(number),
    };
    for number in 0..=9 {
        let owner = if number == 0 { &bo } else { &ana };
        storage.add_session(&hash(number), &session(owner, number)).await.unwrap();
    }
    storage.end_session(&hash(9)).await.unwrap();
    storage.revoke(&ana.id).await.unwrap();
    let revoked = Session { revoked: true, ..session(&ana, 2) };
    for (number, kept) in [(0, Some(session(&bo, 0))), (1, None), (2, Some(revoked)), (9, None)] {
        assert_eq!(storage.session(&hash(number)).await.unwrap(), kept);
    }
}

async fn a_best_only_rises(storage: &dyn DuelStorage) {
    let id = storage.issue().await.unwrap().0.id;
    for (score, best) in [(0, 0), (7, 7), (7, 7), (3, 7)] {
        storage.raise_best(&[(id.clone(), score)]).await.unwrap();
        storage.revoke(&id).await.unwrap();
        assert_eq!(storage.testers().await.unwrap()[0].best, Some(best));
    }
}

async fn reports_and_orders_are_kept_once(storage: &dyn DuelStorage) {
    let by = storage.issue().await.unwrap().0;
    let about = storage.issue().await.unwrap().0;
    let first = Report { by, about, complaint: Complaint::Other, round: None };
    let second = Report { round: Some(MatchId("new".into())), ..first.clone() };
    for (at, report) in [(1, &first), (2, &second), (3, &first)] {
        storage.add_report(Millis(at), report).await.unwrap();
    }
    assert_eq!(storage.reports(1).await.unwrap(), [(Millis(2), second)]);
    assert_eq!(storage.reports(9).await.unwrap().len(), 2);

    storage.revoke(&first.about.id).await.unwrap();
    for (at, round) in
        [(Millis(0), "old"), (Orders::KEPT, "new"), (Orders::KEPT + Millis(1), "new")]
    {
        storage.order_abort(at, &MatchId(round.into())).await.unwrap();
    }
    let orders =
        Orders { revoked: [first.about.id].into(), aborted: [MatchId("new".into())].into() };
    assert_eq!(storage.orders().await.unwrap(), orders);
}
