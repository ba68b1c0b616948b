use shindig_core::{Registry, Replay};
use shindig_testkit::{Check, Failure};

use crate::masks::{Masks, kit};

#[track_caller]
fn fails(fault: &str, check: Check, says: &str) -> Failure {
    let failure = kit(fault).try_check().expect_err("the fault went unnoticed");
    assert_eq!(failure.check, check, "{}", failure.message);
    assert!(failure.message.contains(says), "{}", failure.message);
    failure
}

#[test]
fn an_honest_game_passes_at_every_player_count_and_in_every_phase() {
    let report = kit("none").seeds(0..3).check();
    assert_eq!(report.matches, 3 * 3 * 3);
    assert_eq!(Vec::from_iter(report.phases), ["Deal", "Play", "Reveal"]);
    for code in ["WRONG_PHASE", "INVALID_INPUT", "INPUT_TOO_LARGE", "NO_SUCH_SEAT", "MATCH_OVER"] {
        assert!(report.refusals.contains(code), "no probe met {code}");
    }
}

#[test]
fn a_game_that_reads_something_outside_the_match_does_not_replay() {
    let failure = fails("ambient", Check::Replay, "checksum mismatch");
    assert!(failure.message.contains("at 0 ms, at $.state.game.bonus"), "{}", failure.message);
}

#[test]
fn a_game_that_is_changed_by_being_watched_fails_the_time_check() {
    fails("countsViews", Check::Time, "$.save.state.game.bonus");
}

#[test]
fn a_field_left_out_of_the_save_is_caught_when_it_matters() {
    fails("unsaved", Check::Restore, "$.save.state.game.bonus");
}

#[test]
fn a_state_that_json_cannot_hold_does_not_restore() {
    let failure = fails("unsavable", Check::Restore, "damaged");
    assert!(failure.message.contains("`state.pot`"), "{}", failure.message);
}

#[test]
fn a_heading_that_changes_the_match_before_it_is_refused_is_caught() {
    let failure = fails("dirtyHeading", Check::Refusal, "INVALID_INPUT");
    assert!(failure.journal.lines().last().unwrap().contains("Walk"));
}

#[test]
fn a_refusal_needs_a_stable_code() {
    fails("badCode", Check::Refusal, "not now");
}

#[test]
fn accepting_a_number_that_overflows_to_infinity_is_caught() {
    fails("infinity", Check::Json, "was accepted");
}

#[test]
fn a_panic_on_a_value_that_no_bot_sends_comes_with_a_journal_that_reproduces_it() {
    let failure = fails("indexByInput", Check::Panic, "out of bounds");
    let replay = |journal: &str| Replay::verify(&Registry::new().with::<Masks>(), journal).is_ok();
    assert!(std::panic::catch_unwind(|| replay(&failure.journal)).is_err());
    assert!(replay(failure.journal.trim_end().rsplit_once('\n').unwrap().0));
}

#[test]
fn a_panic_when_a_player_leaves_is_caught() {
    let failure = fails("panicOnLeave", Check::Panic, "nobody leaves");
    assert!(failure.journal.ends_with("\"presence\":\"leave\"}\n"));
}

#[test]
fn forgetting_to_deal_in_a_latecomer_is_caught() {
    assert!(fails("panicOnJoin", Check::Panic, "out of bounds").journal.contains("\"join\""));
}

#[test]
fn a_panic_on_an_outside_ending_in_one_phase_is_caught() {
    fails("panicOnStop", Check::Panic, "nothing to stop");
}

#[test]
fn a_broken_promise_to_keep_views_is_caught() {
    fails("staleView", Check::StaleView, "$.bids[");
}

#[test]
fn a_view_that_does_not_read_back_is_caught() {
    fails("unreadableView", Check::Json, "view");
}

#[test]
fn an_event_that_does_not_read_back_is_caught() {
    fails("unreadableEvent", Check::Json, "event");
}

#[test]
fn results_that_leave_a_player_out_are_caught() {
    fails("unranked", Check::Results, "no ranking");
}

#[test]
fn a_history_filter_without_a_fact_is_caught() {
    fails("noFact", Check::Digest, "\"solved\"");
}

#[test]
fn a_game_that_waits_for_idle_players_is_caught() {
    fails("waitsForEver", Check::Ending, "deadline");
}

#[test]
fn a_deadline_that_never_moves_is_caught() {
    fails("stuckDeadline", Check::Panic, "move or clear");
}

#[test]
fn a_player_count_that_does_not_start_is_caught() {
    fails("noStart", Check::Start, "Three is a crowd");
}

#[test]
fn a_pack_with_a_bad_entry_is_refused() {
    let failure = kit("none").pack("[null]").try_check().unwrap_err();
    assert_eq!(failure.check, Check::Start);
    assert!(failure.message.contains("entry 1"), "{failure}");
}

#[test]
#[should_panic(expected = "This journal reproduces it:\n{\"format\":1,\"game\":\"masks\"")]
fn a_failure_prints_its_journal() {
    kit("staleView").check();
}
