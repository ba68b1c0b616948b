//! A game whose state cannot be saved and read back.

use std::sync::Arc;

use serde_json::json;
use shindig_core::{Outcome, Registry, Replay, Seed};
use shindig_lobby::{Limits, MatchRecord, Party, PartyPhase, Room, Services};

use crate::evening::*;
use shindig_test_games::fragile::{FLAWS, Fragile, TRIPS};

/// A match whose first player has this name.
fn playing(name: &str) -> Evening {
    let mut evening = Evening::of(0);
    let registry = Registry::new().with::<Fragile>();
    evening.services = Arc::new(Services::new(registry, Limits::default(), || Seed::from(7)));
    evening.party = Party::new("KQ7-M2X".parse().unwrap(), evening.services.clone());
    assert_eq!([evening.join(name), evening.join("Bo")], [Ok(ANA), Ok(BO)]);
    evening.play("fragile");
    evening
}

#[track_caller]
fn assert_stopped(evening: &mut Evening, record: &MatchRecord, says: &str) {
    let results = evening.results();
    assert_eq!(results, record.log.final_results);
    assert_eq!((results.outcome, results.reason.unwrap()), (Outcome::Aborted, "GAME_ERROR".into()));
    assert!(results.data["error"].as_str().unwrap().contains(says), "{}", results.data);
    assert_eq!(evening.input(ANA, json!({ "spoil": "none" })), "GAME_ERROR");
}

#[test]
fn a_move_that_spoils_the_state_is_refused_with_the_field_and_ends_the_match() {
    for (flaw, says) in FLAWS {
        let mut evening = playing("Ana");
        let input = json!({ "spoil": flaw }).to_string();
        let refusal = evening.party.input(evening.now, BO, &input).unwrap_err();
        assert!(refusal.code == "GAME_ERROR" && refusal.message.contains(says), "{refusal}");
        let records = evening.save().1;
        assert_stopped(&mut evening, &records.finished[0], says);

        let lines: String = records.journal.iter().map(|chunk| &*chunk.text).collect();
        assert_eq!(lines.matches(flaw).count(), 1);
        let journal = records.finished[0].header.to_line() + &lines;
        let replayed = Replay::verify(&evening.services.registry, &journal).unwrap();
        assert_eq!(replayed.results().outcome, Outcome::Aborted);
    }
}

#[test]
fn a_match_that_starts_spoilt_ends_at_once() {
    for (flaw, says) in FLAWS {
        let mut evening = playing(flaw);
        assert_eq!(evening.phase(), PartyPhase::RoundResults);
        let record = evening.save().1.finished.remove(0);
        assert_stopped(&mut evening, &record, says);
    }
}

#[test]
fn a_tick_that_spoils_the_state_ends_the_match_in_the_checkpoint_that_finds_it() {
    for (flaw, says) in FLAWS {
        let mut evening = playing("Ana");
        evening.save();
        assert_eq!(evening.input(BO, json!({ "later": flaw })), "OK");
        evening.wait(1);
        let most_saves = if flaw == "tuple" { 1 } else { 10 };
        let mut saves = (0..most_saves).map(|_| evening.save());
        let (saved, records) = saves.find(|(_, records)| !records.finished.is_empty()).unwrap();
        assert!(evening.party.deadline().unwrap() <= evening.now);
        assert_stopped(&mut evening, &records.finished[0], says);
        evening.restore(&saved);
        assert_eq!(evening.results(), records.finished[0].log.final_results);
        assert!(evening.save().1.finished.is_empty());
    }
}

#[test]
fn a_last_move_keeps_its_result_whatever_state_it_leaves() {
    for (flaw, _) in FLAWS {
        let mut evening = playing("Ana");
        assert_eq!(evening.input(BO, json!({ "last": flaw })), "OK");
        assert_eq!(evening.crash().finished[0].log.final_results.outcome, Outcome::Completed);
        assert_eq!(evening.results().outcome, Outcome::Completed);
    }
}

#[test]
fn headings_and_ticks_cost_no_save_and_one_save_in_ten_is_read_back() {
    let mut evening = playing("Ana");
    TRIPS.take();
    assert_eq!(evening.input(BO, json!("steer")), "OK");
    evening.wait(10);
    assert_eq!(TRIPS.take(), (0, 0));
    (0..30).for_each(|_| drop(evening.save()));
    assert_eq!(TRIPS.take(), (33, 3));
    assert_eq!(evening.input(BO, json!({ "spoil": "none" })), "OK");
    assert_eq!(TRIPS.take(), (1, 1));
}
