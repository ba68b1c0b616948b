//! Who is counted, and where.

use shindig_core::{Millis, Results};
use shindig_lobby::{Attendance, PlayerId};
use shindig_server::{Board, Measure, Period, PublicName, Storage};

use crate::records::{DAY, MONDAY, ended_early, played, store_all};

suite!(everywhere:
    each_board_counts_its_own_matches_and_only_people,
    a_match_counts_if_it_ran_its_course_and_a_win_if_a_person_was_beaten,
    anyone_can_find_their_place,
    a_choice_of_name_replaces_the_last,
);

pub async fn fill(storage: &dyn Storage) {
    let mut duel = played("duel", "race", MONDAY, &[("Ana", 999), ("Bo", 0)]);
    let mut aborted = played("aborted", "race", MONDAY, &[("Ana", 0), ("Cy", 0)]);
    duel.record.unranked = true;
    aborted.record.log.final_results = Results::default();
    store_all(storage, [played("january", "quiz", MONDAY - 1, &[("Ana", 100), ("Bo", 40)])]).await;
    store_all(
        storage,
        [duel, aborted, played("monday", "quiz", MONDAY, &[("Ana", -5), ("Bo", 50), ("Bot", 7)])],
    )
    .await;
    store_all(storage, [played("later", "race", MONDAY + 7 * DAY, &[("ANA", 1), ("Bo", 30)])])
        .await;
}

/// Each row as its name, best, total, wins and matches.
pub async fn top(storage: &dyn Storage, game: Option<&str>, period: Period, by: Measure) -> String {
    let board = Board::new(game, period, Millis(MONDAY + 7 * DAY - 1));
    let rows = storage.leaderboard(&board, by, 10).await.unwrap().into_iter();
    let rows =
        rows.map(|it| format!("{} {} {} {} {}", it.name, it.best, it.total, it.wins, it.played));
    rows.collect::<Vec<_>>().join(", ")
}

async fn each_board_counts_its_own_matches_and_only_people(storage: &dyn Storage) {
    use {Measure::*, Period::*};
    fill(storage).await;
    for (game, period, by, rows) in [
        (None, All, Best, "ANA 100 96 1 3, Bo 50 120 2 3"),
        (None, All, Total, "Bo 50 120 2 3, ANA 100 96 1 3"),
        (None, All, Wins, "Bo 50 120 2 3, ANA 100 96 1 3"),
        (None, Month, Best, "Bo 50 80 2 2, ANA 1 -4 0 2"),
        (None, Week, Best, "Bo 50 50 1 1, Ana -5 -5 0 1"),
        (Some("quiz"), All, Total, "Ana 100 95 1 2, Bo 50 90 1 2"),
        (Some("race"), Week, Best, ""),
    ] {
        assert_eq!(top(storage, game, period, by).await, rows, "{game:?} {period:?} {by:?}");
    }
}

async fn a_match_counts_if_it_ran_its_course_and_a_win_if_a_person_was_beaten(
    storage: &dyn Storage,
) {
    let with = |game, attendance| {
        let mut finished = played(game, game, 1, &[("Ana", 2), ("Bo", 5)]);
        finished.record.participants[1].attendance = attendance;
        finished
    };
    let mut stood_in = with("stand-in", Attendance::Stayed);
    stood_in.record.participants[1].had_stand_in = true;
    let cases = [
        (ended_early(played("1", "early", 1, &[("Ana", 9), ("Bo", 0)])), ""),
        (played("2", "draw", 1, &[("Ana", 0), ("Bo", 0)]), "Ana 0 0 0 1, Bo 0 0 0 1"),
        (played("3", "bots", 1, &[("Ana", 9), ("Bot", 0)]), "Ana 9 9 0 1"),
        (played("4", "tie", 1, &[("Ana", 9), ("Bo", 9), ("Bot", 0)]), "Ana 9 9 0 1, Bo 9 9 0 1"),
        (played("5", "lost", 1, &[("Ana", 2), ("Bo", 1), ("Bot", 3)]), "Ana 2 2 0 1, Bo 1 1 0 1"),
        (played("6", "won", 1, &[("Ana", 2), ("Bo", 1)]), "Ana 2 2 1 1, Bo 1 1 0 1"),
        (with("left", Attendance::Left), "Ana 2 2 0 1, Bo 5 5 0 1"),
        (stood_in, "Ana 2 2 0 1"),
        (with("absent", Attendance::Absent), "Ana 2 2 0 1"),
    ];
    for (finished, rows) in cases {
        let game = finished.record.edition.game.clone();
        store_all(storage, [finished]).await;
        assert_eq!(top(storage, Some(&game), Period::All, Measure::Wins).await, rows, "{game}");
    }
}

async fn anyone_can_find_their_place(storage: &dyn Storage) {
    let scores = [("Ana", 9), ("Bo", 5), ("Cy", 5), ("Di", 1)];
    store_all(storage, [played("m", "quiz", 1, &scores)]).await;
    let board = Board::new(Some("quiz"), Period::All, Millis(1));
    for (player, above) in [("ana", 0), ("cy", 1), ("di", 3)] {
        let own = storage.standing(&board, &player.into()).await.unwrap().unwrap();
        assert_eq!(storage.count_above(&board, Measure::Best, own.best).await.unwrap(), above);
    }
    assert_eq!(storage.standing(&board, &"eve".into()).await.unwrap(), None);
}

async fn a_choice_of_name_replaces_the_last(storage: &dyn Storage) {
    fill(storage).await;
    let [ana, bo, cy] = ["ana", "bo", "cy"].map(PlayerId::from);
    let shown = |name: &str| PublicName::Shown(name.into());
    for (player, name) in [(&ana, shown("Ana")), (&bo, shown("Bo")), (&ana, PublicName::Nickname)] {
        storage.set_public_name(player, &name).await.unwrap();
    }
    let names = storage.public_names(&[&ana, &bo, &cy]).await.unwrap();
    assert_eq!(names, [(ana, PublicName::Nickname), (bo, shown("Bo"))].into());
}
