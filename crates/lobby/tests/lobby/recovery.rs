//! What is stored, a crash, and a game that panics.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::json;
use shindig_core::{Millis, Outcome, Replay};
use shindig_lobby::{Command::*, Limits, PartyPhase, PauseReason, Records, Room};

use crate::evening::*;

/// The journal of the one match that these records hold.
fn journal(batches: &[Records]) -> String {
    let mut lines = String::new();
    for chunk in batches.iter().flat_map(|records| &records.journal) {
        assert_eq!(chunk.offset, lines.len() as u64);
        lines += &chunk.text;
    }
    batches.last().unwrap().finished[0].header.to_line() + &lines
}

#[test]
fn a_restored_match_has_the_same_seats_secrets_and_time_and_one_journal() {
    let mut evening = Evening::of(2);
    evening.order(AddBot);
    evening.play("plain");
    evening.input(ANA, json!({ "answer": 4 }));
    evening.wait(20);
    let before = evening.sees(ANA);
    let first = evening.crash();
    evening.wait(5);
    evening.join("Ana").unwrap();
    evening.wait(5);
    assert_eq!((evening.paused(), evening.sees(ANA)), (Some(PauseReason::Recovering), before));
    evening.join("Bo").unwrap();
    assert_eq!((evening.paused(), evening.match_time()), (None, Millis::seconds(20)));

    evening.input(BO, json!({ "answer": 6 }));
    let journal = journal(&[first, evening.save().1]);
    let replayed = Replay::verify(&evening.services.registry, &journal).unwrap();
    assert_eq!(json!(replayed.results()), json!(evening.results()));
}

#[test]
fn a_restored_match_waits_thirty_seconds_unless_the_host_says_go() {
    for is_hurried in [false, true] {
        let mut evening = Evening::of(3);
        evening.play("plain");
        evening.crash();
        evening.join("Ana").unwrap();
        evening.join("Bo").unwrap();
        evening.wait(29);
        assert_eq!(evening.paused(), Some(PauseReason::Recovering));
        if is_hurried {
            evening.order(Pause { paused: false })
        } else {
            evening.wait(1)
        }
        assert_eq!((evening.paused(), &evening.sees(ANA)["connected"]), (None, &json!([0, 1])));
    }
}

#[test]
fn a_match_that_cannot_be_restored_is_aborted_with_the_reason_and_the_party_goes_on() {
    let cases = [
        ("strict", "", "", "INTERRUPTED"),
        ("plain", r#""rules":1"#, r#""rules":0"#, "RULES_CHANGED"),
        ("plain", r#""hands""#, r#""feet""#, "CORRUPT_SAVE"),
    ];
    for (game, from, to, reason) in cases {
        let mut evening = Evening::of(3);
        evening.play(game);
        // The packs has no journals, so this line is lost and the match cannot be replayed forward.
        evening.input(ANA, json!({ "answer": 4 }));
        let saved = evening.save().0;
        evening.restore(&saved.replace(from, to));
        assert_eq!(evening.results().reason.as_deref(), Some(reason));
        assert_eq!(evening.save().1.finished.len(), 1);
        evening.play(game);
        assert_eq!(evening.phase(), PartyPhase::Playing);
    }
}

#[test]
fn a_match_is_called_stored_only_once_the_host_program_says_so() {
    let mut evening = Evening::of(2);
    evening.play("plain");
    evening.score(&[1, 2]);
    let record = evening.save().1.finished.remove(0);
    assert_eq!(record.participants[1].player, Some("Bo".into()));
    assert!(!evening.view().last.unwrap().stored);
    evening.party.stored(&record.id);
    assert!(evening.view().last.unwrap().stored);
}

#[test]
fn a_journal_stops_at_its_limit_and_the_record_shows_it_incomplete() {
    let mut evening = Evening::limited(2, Limits { journal_bytes: 500, ..Limits::default() });
    evening.play("action");
    let mut kept = 0;
    for _ in 0..50 {
        evening.input(BO, json!({ "steer": 1 }));
        kept += evening.save().1.journal.iter().map(|chunk| chunk.text.len()).sum::<usize>();
    }
    evening.order(EndMatch);
    assert!((400..=500).contains(&kept) && evening.save().1.finished[0].journal_bytes == 501);
}

#[test]
fn a_game_that_panics_anywhere_ends_with_game_error_and_the_party_goes_on() {
    for fault in ["wake", "view", "presence", "results"] {
        let mut evening = Evening::of(3);
        evening.set("fault", fault);
        evening.play("plain");
        evening.drop(CY);
        evening.wait(310);
        let results = evening.results();
        assert_eq!(
            (results.outcome, results.reason.unwrap()),
            (Outcome::Aborted, "GAME_ERROR".into())
        );
        assert_eq!(evening.crash().finished.len(), 1, "{fault}");
        assert_eq!([evening.join("Ana"), evening.join("Bo")], [Ok(ANA), Ok(BO)]);
        evening.set("fault", "none");
        evening.play("plain");
        evening.score(&[1, 2]);
        assert_eq!(evening.member(BO).score, 2);
    }
}

#[test]
fn a_game_that_panics_as_it_starts_is_reported_to_the_room() {
    let mut evening = Evening::of(2);
    evening.set("fault", "start");
    evening.play("plain");
    assert_eq!(evening.phase(), PartyPhase::Waiting);
    assert!(evening.last_chat().text.starts_with("The game went wrong"));
}

#[test]
fn the_journal_of_a_panic_ends_with_its_cause_and_reproduces_it() {
    for cause in ["panic", "disconnect", "join"] {
        let mut evening = Evening::of(3);
        evening.order(PickGame { game: "rounds".into() });
        evening.set("fault", "presence");
        evening.play("rounds");
        evening.input(ANA, json!({ "answer": 1 }));
        match cause {
            "panic" => assert_eq!(evening.input(BO, json!("panic")), "GAME_ERROR"),
            "disconnect" => evening.drop(BO),
            _ => assert_eq!(evening.join("Di"), Ok(DI)),
        }
        evening.wait(5);
        let journal = journal(&[evening.save().1]);
        assert!(journal.lines().nth(2).unwrap().contains(cause), "{journal}");
        let replay = || Replay::verify(&evening.services.registry, &journal).is_ok();
        assert!(catch_unwind(AssertUnwindSafe(replay)).is_err());
    }
}
