use shindig_room_client::Entry;

use crate::desk::{Desk, player};

fn entry(number: u32, score: u64) -> Entry {
    Entry { nickname: player(number).nickname(), score }
}

fn versions(desk: &mut Desk) -> String {
    desk.look().leaderboards.into_iter().map(|board| board.rules_version).collect()
}

#[test]
fn a_board_keeps_each_players_best_and_ranks_the_earlier_of_equals_higher() {
    let mut desk = Desk::new();
    for (number, score) in [(1, 3), (2, 7), (3, 7), (1, 7), (2, 7), (3, 1), (4, 9)] {
        desk.play(number, "1", score);
    }
    let expected = [entry(4, 9), entry(2, 7), entry(3, 7), entry(1, 7)];
    assert_eq!(desk.look().leaderboards[0].entries, expected);
    desk.restart();
    assert_eq!(desk.look().leaderboards[0].entries, expected);
}

#[test]
fn a_board_shows_the_top_ten() {
    let mut desk = Desk::new();
    for number in 1..=15 {
        desk.play(number, "1", number.into());
    }
    let expected: Vec<_> = (6..=15).rev().map(|number| entry(number, number.into())).collect();
    assert_eq!(desk.look().leaderboards[0].entries, expected);
}

#[test]
fn invented_rules_versions_cannot_push_out_a_board_in_use() {
    let mut desk = Desk::new();
    for version in 'a'..='z' {
        desk.play(1, &version.to_string(), 1);
    }
    assert_eq!(versions(&mut desk), "abcdefgh");
    desk.pass(7 * 24 * 3600);
    desk.play(1, "a", 0);
    desk.play(1, "z", 1);
    assert_eq!(versions(&mut desk), "acdefghz");
}

#[test]
fn boards_outlive_the_results_that_storage_may_delete() {
    let mut desk = Desk::new();
    desk.play(1, "1", 9);
    desk.pass(24 * 3600);
    desk.play(2, "1", 4);
    desk.results.remove(0);
    desk.restart();
    assert_eq!(desk.look().leaderboards[0].entries, [entry(1, 9), entry(2, 4)]);
}
