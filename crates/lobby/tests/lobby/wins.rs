//! What a match adds to the standings.

use serde_json::json;
use shindig_core::Seat as GameSeat;
use shindig_lobby::{Attendance, Command::*};

use crate::evening::*;

fn wins(evening: &Evening) -> Vec<u32> {
    evening.view().members.iter().map(|member| member.wins).collect()
}

/// Each ranked seat with its rank, best first.
fn ranks(evening: &Evening) -> Vec<(u8, u32)> {
    evening.results().rankings.iter().map(|one| (one.seat.0, one.rank)).collect()
}

#[test]
fn a_win_needs_a_match_that_ran_its_course_and_someone_beaten() {
    let mut evening = Evening::of(3);
    evening.play("plain");
    evening.score(&[0, 0, 0]);
    evening.play("plain");
    evening.score(&[9]);
    evening.order(EndMatch);
    assert_eq!((wins(&evening), evening.member(ANA).score), (vec![0, 0, 0], 9));
    evening.play("plain");
    evening.score(&[5, 5, 1]);
    assert_eq!(evening.view().last.unwrap().winners, [GameSeat(0), GameSeat(1)]);
    assert_eq!(wins(&evening), [1, 1, 0]);
}

#[test]
fn a_player_who_left_keeps_their_points_and_ranks_after_those_who_stayed() {
    let mut evening = Evening::of(3);
    evening.play("plain");
    evening.input(CY, json!({ "answer": 9 }));
    evening.ask(CY, Leave);
    evening.score(&[2, 1]);
    assert_eq!(ranks(&evening), [(0, 1), (1, 2), (2, 3)]);
    evening.join("Cy").unwrap();
    assert_eq!((wins(&evening), evening.member(CY).score), (vec![1, 0, 0], 9));
}

#[test]
fn nobody_wins_by_a_rivals_going_but_a_loser_cannot_take_the_win_with_them() {
    for (scores, wanted) in [([0, 0, 0], [0, 0]), ([1, 1, 9], [0, 0]), ([5, 5, 1], [1, 1])] {
        let mut evening = Evening::of(3);
        evening.play("plain");
        evening.input(CY, json!({ "answer": scores[2] }));
        evening.order(Kick { member: CY });
        evening.score(&scores[..2]);
        assert_eq!((ranks(&evening)[2], wins(&evening)), ((2, 3), wanted.into()));
    }
}

#[test]
fn a_bot_that_finishes_for_someone_wins_them_nothing() {
    let mut evening = Evening::of(2);
    evening.play("plain");
    evening.drop(BO);
    evening.wait(40);
    evening.score(&[0]);
    assert_eq!((evening.member(BO).score, wins(&evening)), (1, vec![0, 0]));
    assert!(evening.save().1.finished.pop().unwrap().participants[1].had_stand_in);
}

#[test]
fn a_place_given_back_after_its_hold_has_run_out_keeps_its_points() {
    let mut evening = Evening::of(3);
    evening.play("action");
    evening.input(CY, json!({ "answer": 9 }));
    evening.drop(CY);
    evening.wait(121);
    evening.join("New phone").unwrap();
    evening.order(GiveBack { from: CY, to: DI });
    assert_eq!(evening.party.you(DI).seat, Some(GameSeat(2)));
    evening.order(EndMatch);
    assert_eq!((ranks(&evening)[0], evening.member(DI).score), ((2, 1), 9));
}

#[test]
fn a_phone_that_is_asleep_at_the_end_still_wins() {
    let mut evening = Evening::of(3);
    evening.play("plain");
    evening.input(CY, json!({ "answer": 9 }));
    evening.drop(CY);
    evening.wait(100);
    evening.score(&[2, 1]);
    assert_eq!(wins(&evening), [0, 0, 1]);
}

#[test]
fn someone_who_was_never_connected_gets_nothing_from_what_a_bot_did_for_them() {
    let mut evening = Evening::of(2);
    evening.drop(BO);
    evening.play("plain");
    evening.wait(40);
    evening.score(&[0]);
    assert_eq!((ranks(&evening), wins(&evening)), (vec![(0, 1)], vec![0, 0]));
    assert_eq!(evening.member(BO).score, 0);
    let record = evening.save().1.finished.pop().unwrap();
    assert_eq!(record.participants[1].attendance, Attendance::Absent);
    assert_eq!(record.log.final_results.of(GameSeat(1)).unwrap().score, 1, "as a replay has it");
}

#[test]
fn a_place_given_back_in_mid_match_leaves_no_twin() {
    let mut evening = Evening::of(2);
    evening.play("action");
    evening.drop(BO);
    evening.join("New phone").unwrap();
    evening.order(GiveBack { from: BO, to: CY });
    evening.score(&[1, 2]);
    evening.order(EndMatch);
    assert_eq!(ranks(&evening), [(1, 1), (0, 2)]);
    assert_eq!(evening.save().1.finished.pop().unwrap().results(), evening.results());
}

#[test]
fn a_game_scales_its_points_for_the_party() {
    let mut evening = Evening::of(2);
    evening.play("fifth");
    evening.score(&[5, 2]);
    assert_eq!([ANA, BO].map(|id| evening.member(id).score), [1000, 400]);
    assert_eq!(evening.results().rankings[0].score, 5);
}
