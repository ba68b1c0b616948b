use shindig_room_client::service::Config;
use shindig_room_client::{Code, Entry, Millis};

use crate::harness::{Harness, player, refusal};

const DAY: u32 = 24 * 3600;

fn move_to(room: &mut Harness, host: u8) {
    room.address = Some([192, 0, 2, host].into());
}

/// Says whether a score was taken.
fn offer(room: &mut Harness, guest: u32, version: char) -> bool {
    let run = room.start(guest, &version.to_string());
    let reply = room.finish(&run, 1);
    assert!(reply.is_none() || reply == refusal(Code::TooManyBoards), "{reply:?}");
    room.commit();
    reply.is_none()
}

fn entry(number: u32, score: u64) -> Entry {
    Entry { nickname: player(number).nickname(), score }
}

fn versions(room: &mut Harness) -> String {
    room.look().leaderboards.into_iter().map(|board| board.rules_version).collect()
}

#[test]
fn a_board_keeps_each_players_best_and_ranks_the_earlier_of_equals_higher() {
    let mut room = Harness::new();
    for (number, score) in [(1, 3), (2, 7), (3, 7), (1, 7), (2, 7), (3, 1), (4, 9)] {
        room.play(number, "1", score);
    }
    let expected = [entry(4, 9), entry(2, 7), entry(3, 7), entry(1, 7)];
    assert_eq!(room.look().leaderboards[0].entries, expected);
    room.restart();
    assert_eq!(room.look().leaderboards[0].entries, expected);
}

#[test]
fn a_score_of_zero_is_taken_and_has_no_place_even_on_a_board_that_was_stored_with_one() {
    let mut room = Harness::new();
    room.play(1, "1", 0);
    assert_eq!((room.results.len(), room.look().leaderboards.len()), (1, 0));
    for (number, score) in [(2, 9), (3, 4), (4, 0)] {
        room.play(number, "1", score);
    }
    assert_eq!(room.look().leaderboards[0].entries, [entry(2, 9), entry(3, 4)]);

    let mut stored = serde_json::json!(room.checkpoint);
    stored["boards"][0]["best"][1][1] = 0.into();
    room.checkpoint = serde_json::from_value(stored).unwrap();
    room.restart();
    assert_eq!(room.look().leaderboards[0].entries, [entry(2, 9)]);
}

#[test]
fn a_board_shows_the_top_ten() {
    let mut room = Harness::new();
    for number in 1..=15 {
        room.play(number, "1", number.into());
    }
    let expected: Vec<_> = (6..=15).rev().map(|number| entry(number, number.into())).collect();
    assert_eq!(room.look().leaderboards[0].entries, expected);
}

#[test]
fn one_guest_cannot_hide_a_real_board_even_from_the_same_address() {
    let mut room = Harness::new();
    room.play(1, "A", 5);
    let taken = ('a'..='z').filter(|&version| offer(&mut room, 9, version)).count();
    assert_eq!(taken, 8);
    room.play(9, "A", 1);
    room.play(2, "B", 5);
    assert_eq!(versions(&mut room), "AcdefghB");
}

#[test]
fn one_address_cannot_hide_a_real_board_however_many_guests_it_has() {
    let mut room = Harness::new();
    move_to(&mut room, 1);
    room.play(1, "A", 5);
    for (week, real) in (1..).zip('B'..='Z') {
        move_to(&mut room, 9);
        let every_version = ('A'..real).chain('a'..='z');
        for (guest, version) in (1000 * week..).zip(every_version.clone().chain(every_version)) {
            offer(&mut room, guest, version);
        }
        move_to(&mut room, 1);
        room.play(1, &real.to_string(), 5);
        move_to(&mut room, 9);
        ('a'..='z').for_each(|version| _ = offer(&mut room, 9, version));
        room.restart();
        let shown = versions(&mut room);
        assert!(shown.contains(real) && shown.len() == 8, "{real} is not among {shown}");
        room.pass(6 * DAY);
    }
}

#[test]
fn a_score_on_a_board_that_is_not_shown_is_kept() {
    let mut room = Harness::new();
    for (guest, version) in (1..).zip('a'..='i') {
        room.play(guest, &version.to_string(), 7);
    }
    assert_eq!(versions(&mut room), "bcdefghi");
    room.results.clear();
    room.restart();
    room.play(20, "a", 3);
    assert_eq!(room.look().leaderboards[0].entries, [entry(1, 7), entry(20, 3)]);
}

#[test]
fn many_addresses_fill_the_boards_only_until_one_is_idle_and_never_keep_out_a_known_version() {
    let known_versions = vec![("powder-day".into(), "!".into())];
    let mut room = Harness::with(Config { known_versions, ..Config::default() });
    let taken = (1..=40).filter(|&guest| {
        move_to(&mut room, guest);
        offer(&mut room, guest.into(), char::from(b'0' + guest))
    });
    assert_eq!(taken.count(), 32);
    room.play(50, "!", 1);
    room.pass(7 * DAY);
    room.play(51, "z", 1);
    assert!(versions(&mut room).ends_with("!z"));
}

#[test]
fn a_room_that_opens_at_an_earlier_date_takes_new_runs_and_has_no_surge_to_wait_out() {
    let mut room = Harness::new();
    (0..40).for_each(|score| drop(room.play(1, "1", score)));
    let run = room.start(2, "1");
    room.collect(&run, ("a", 0), 0..40, 3).unwrap();
    room.commit();
    room.now = room.now - Millis::seconds(DAY);
    room.restart();
    room.play(1, "1", 99);
    let shown = room.look();
    assert_eq!((shown.surge, &shown.leaderboards[0].entries[..]), (None, &[entry(1, 99)][..]));
}

#[test]
fn boards_outlive_the_results_that_storage_may_delete() {
    let mut room = Harness::new();
    room.play(1, "1", 9);
    room.pass(24 * 3600);
    room.play(2, "1", 4);
    room.results.remove(0);
    room.restart();
    assert_eq!(room.look().leaderboards[0].entries, [entry(1, 9), entry(2, 4)]);
}
