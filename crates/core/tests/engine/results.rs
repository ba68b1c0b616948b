use std::cmp::Reverse;

use shindig_core::{Results, Seat};

fn ranks(results: &Results) -> Vec<(u8, u32)> {
    results.rankings.iter().map(|ranking| (ranking.seat.0, ranking.rank)).collect()
}

fn winners<K: Ord>(merits: [Option<K>; 3]) -> Option<Vec<Seat>> {
    Results::default().award("Best", "For merit.", merits).awards.pop().map(|award| award.seats)
}

#[test]
fn equal_scores_share_a_rank_and_the_next_is_skipped() {
    assert_eq!(ranks(&Results::by_score([5, 9, -1, 9])), [(1, 1), (3, 1), (0, 3), (2, 4)]);
}

#[test]
fn ranks_need_not_follow_scores() {
    let results = Results::ranked_by([5, 9, 1], |seat, score| (seat == Seat(2), score));
    assert_eq!(ranks(&results), [(2, 1), (1, 2), (0, 3)]);
}

#[test]
fn a_score_is_the_sum_of_its_named_parts() {
    let results = Results::by_score([[("guess", 200), ("penalty", -50)]]);
    let ranking = results.of(Seat(0)).unwrap();
    assert_eq!((ranking.score, ranking.breakdown["penalty"]), (150, -50));
}

#[test]
fn an_award_goes_to_everyone_tied_for_it() {
    assert_eq!(winners([Some(3), Some(1), Some(3)]), Some(vec![Seat(0), Seat(2)]));
}

#[test]
fn an_award_for_the_lowest_passes_over_those_who_did_not_do_the_thing() {
    assert_eq!(winners([None, Some(Reverse(4)), Some(Reverse(2))]), Some(vec![Seat(2)]));
}

#[test]
fn no_award_is_given_when_nobody_did_the_thing_or_everybody_ties() {
    assert_eq!(winners::<u8>([None; 3]), None);
    assert_eq!(winners([Some(2); 3]), None);
}

#[test]
fn a_team_wins_together_without_points() {
    let results = Results::by_team(["Village", "Wolves", "Village"], Some("Wolves"));
    assert_eq!(ranks(&results), [(1, 1), (0, 2), (2, 2)]);
    let winner = &results.rankings[0];
    assert_eq!((winner.team.as_deref(), winner.score), (Some("Wolves"), 0));
}

#[test]
fn seats_that_are_left_out_give_up_their_ranks_and_awards() {
    let results = Results::by_score([9, 5, 5, 1])
        .award("Alone", "For one.", [Some(()), None, None, None])
        .award("Shared", "For two.", [Some(()), Some(()), None, None])
        .without(|seat| seat == Seat(0));
    assert_eq!(ranks(&results), [(1, 1), (2, 1), (3, 3)]);
    let awards: Vec<_> = results.awards.iter().map(|one| (&*one.title, &*one.seats)).collect();
    assert_eq!(awards, [("Shared", &[Seat(1)][..])]);
}
