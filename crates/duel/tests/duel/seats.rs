//! Who gets in, and who is put out.

use shindig_core::{Millis, Rng};
use shindig_duel::{Complaint, Departure, Duel, DuelCommand, DuelPhase, Secret, Session};
use shindig_lobby::{MemberId, Room};

use super::table::{ANA, BO, CY, Table, account, code};

#[test]
fn only_the_request_that_made_a_room_gets_it_again() {
    let table = Table::seated();
    assert_eq!(table.duel.reopen(&account(ANA).id, "first"), Ok(()));
    assert_eq!(table.duel.reopen(&account(ANA).id, "second"), Err(Duel::ALREADY_SEATED));
    assert_eq!(table.duel.reopen(&account(BO).id, "first"), Err(Duel::ALREADY_SEATED));
}

#[test]
fn a_stranger_or_a_third_visitor_is_refused_and_changes_nothing() {
    let mut table = Table::opened();
    let invitation = table.invitation(ANA);
    assert_eq!(code(table.connect(BO)), "NOT_A_MEMBER");
    assert_eq!(code(table.accept(BO, &"KQ7M2X".into())), "UNKNOWN_INVITATION");
    for who in [ANA, BO, BO] {
        table.accept(who, &invitation).unwrap();
    }
    assert_eq!(table.duel.view().players.len(), 2);

    let before = serde_json::to_string(&table.duel.checkpoint().0).unwrap();
    assert_eq!(code(table.accept(CY, &invitation)), "DUEL_FULL");
    assert_eq!(code(table.connect(CY)), "DUEL_FULL");
    assert_eq!(serde_json::to_string(&table.duel.checkpoint().0).unwrap(), before);
}

#[test]
fn an_invitation_survives_sloppy_typing_but_not_being_replaced() {
    let mut table = Table::opened();
    let old = table.invitation(ANA);
    table.run(ANA, DuelCommand::NewInvitation).unwrap();
    assert_eq!(code(table.accept(BO, &old)), "UNKNOWN_INVITATION");
    let typed = format!(" {}\n", table.invitation(ANA).reveal().to_lowercase().replace('-', " "));
    table.accept(BO, &Secret::from(&*typed)).unwrap();
    assert_eq!(table.duel.you(MemberId(ANA)).invitation, None);
}

#[test]
fn an_invitation_is_in_no_save_public_view_or_debug_output() {
    let mut table = Table::opened();
    let secret = table.invitation(ANA);
    let saved = serde_json::to_string(&table.duel.checkpoint().0).unwrap();
    for text in [saved, table.duel.public_view(), format!("{:?}", table.duel.you(MemberId(ANA)))] {
        assert!(!text.replace('-', "").contains(&secret.reveal().replace('-', "")), "{text}");
    }
    assert!(!table.duel.public_view().contains(account(ANA).id.as_str()));
}

#[test]
fn whoever_leaves_needs_a_new_invitation_and_a_newcomer_sees_no_old_round() {
    let mut table = Table::opened();
    let old = table.invitation(ANA);
    table.accept(BO, &old).unwrap();
    table.connect(BO).unwrap();
    table.start();
    table.run(ANA, DuelCommand::Leave).unwrap();
    assert_eq!(table.last().reason.as_deref(), Some("PLAYER_LEFT"));
    assert_eq!(code(table.connect(ANA)), "NOT_A_MEMBER");
    assert_eq!(code(table.accept(ANA, &old)), "UNKNOWN_INVITATION");

    table.accept(CY, &table.invitation(BO)).unwrap();
    let view = table.duel.view();
    assert!(view.phase == DuelPhase::Waiting && view.results.is_empty() && view.play.is_none());
    assert_eq!(table.finished().len(), 1);
}

#[test]
fn revoking_aborts_the_round_and_takes_the_seat() {
    let mut table = Table::playing();
    table.duel.revoke(table.now, &account(CY).id);
    assert_eq!(table.duel.view().phase, DuelPhase::Playing);
    table.duel.revoke(table.now, &account(BO).id);
    let (member, why) = table.duel.outbox().removed.pop().unwrap();
    assert_eq!((member, &*why.code), (MemberId(BO), "ACCOUNT_REVOKED"));
    assert_eq!(table.last().reason.as_deref(), Some("ABORTED"));
    assert_eq!(table.finished()[0].participants[1].player, Some(account(BO).id));
    assert_eq!(code(table.connect(BO)), "NOT_A_MEMBER");
}

#[test]
fn a_report_names_the_rival_and_the_round_even_after_they_leave() {
    let report = |table: &Table, who| table.duel.report(&account(who).id, Complaint::Disrupting);
    assert_eq!(code(report(&Table::opened(), ANA)), "NOBODY_TO_REPORT");
    let mut table = Table::playing();
    assert_eq!(code(report(&table, CY)), "NOT_A_MEMBER");
    let during = report(&table, ANA).unwrap();
    assert_eq!((&during.about, during.round.as_ref()), (&account(BO), table.duel.running_round()));
    table.run(BO, DuelCommand::Leave).unwrap();
    assert_eq!(report(&table, ANA).unwrap(), during);
}

#[test]
fn a_room_closes_when_both_have_left_or_stayed_away() {
    let mut table = Table::seated();
    table.run(ANA, DuelCommand::Leave).unwrap();
    assert!(table.duel.outbox().closed.is_none());
    table.run(BO, DuelCommand::Leave).unwrap();
    assert!(table.duel.outbox().closed.is_some());

    let mut table = Table::opened();
    let invitation = table.invitation(ANA);
    table.disconnect(ANA);
    table.wait(30 * 60 - 1);
    assert!(table.duel.knows(&account(ANA).id));
    table.now += Millis::seconds(1);
    assert_eq!(code(table.accept(BO, &invitation)), "UNKNOWN_INVITATION");
    assert!(!table.duel.knows(&account(ANA).id) && table.duel.deadline().is_none());
}

#[test]
fn a_session_ends_with_its_time_or_its_account() {
    let session = Session { account: account(ANA), revoked: false, expires_at: Millis(100) };
    assert_eq!(session.clone().check(Millis(99)), Ok(account(ANA)));
    assert_eq!(code(session.clone().check(Millis(100))), "SESSION_EXPIRED");
    assert_eq!(code(Session { revoked: true, ..session }.check(Millis(0))), "ACCOUNT_REVOKED");
    assert_eq!(Secret::key(&mut Rng::new(1)).reveal().len(), 29);
}

#[test]
fn signing_out_drops_the_session_that_plays_and_no_other() {
    let [phone, laptop] = ["phone", "laptop"].map(|token| Secret::from(token).hash());
    let mut table = Table::playing();
    table.duel.note_dial(&account(BO).id, phone.clone());
    table.connect(BO).unwrap();
    // A replaced tab dials, and the hub turns it away.
    table.duel.note_dial(&account(BO).id, laptop.clone());
    table.duel.sign_out(table.now, &laptop);
    assert!(table.duel.outbox().removed.is_empty());

    table.duel.sign_out(table.now, &phone);
    let (member, why) = table.duel.outbox().removed.pop().unwrap();
    assert_eq!((member.0, &*why.code), (BO, "SIGNED_OUT"));
    assert_eq!(table.game_view()["phase"], "PAUSED");
    table.connect(BO).unwrap();
    assert_ne!(table.game_view()["phase"], "PAUSED");
}

#[test]
fn whoever_stays_is_told_how_the_rival_went_until_another_comes() {
    let departure = |who, revoked| Some(Departure { label: account(who).label, revoked });
    let mut table = Table::playing();
    table.duel.revoke(table.now, &account(BO).id);
    table.restart();
    assert_eq!(table.duel.view().departure, departure(BO, true));
    assert_eq!(table.last().reason.unwrap(), "ABORTED");

    table.run(ANA, DuelCommand::NewInvitation).unwrap();
    table.accept(CY, &table.invitation(ANA)).unwrap();
    assert_eq!(table.duel.view().departure, None);
    table.run(CY, DuelCommand::Leave).unwrap();
    assert_eq!(table.duel.view().departure, departure(CY, false));
}
