//! A player's list of matches.

use serde_json::json;
use shindig_core::{Millis, Outcome, Results, Seat};
use shindig_lobby::Attendance;
use shindig_server::{HistoryQuery, Sort, Storage};

use crate::records::{ended_early, played, store_all};

suite!(everywhere:
    each_sort_goes_both_ways_with_aborted_matches_last,
    a_search_needs_every_word_in_any_case,
    a_search_finds_the_words_on_a_row_with_or_without_accents,
    a_list_has_the_results_that_count,
    filters_look_at_the_players_own_seat,
    pages_hold_twenty_and_miss_none,
    someone_who_came_back_to_a_second_seat_has_the_match_once,
);

/// Ana has played `a` to `d` in that order, and `d` was aborted.
async fn fill(storage: &dyn Storage) -> HistoryQuery {
    let mut matches = [
        played("a", "quiz", 1, &[("Ana", 50), ("Émile", 60), ("Bot", 70)]),
        played("b", "quiz", 2, &[("Bo", 5), ("Ana", 10)]),
        played("c", "race", 3, &[("Ana", -30), ("Bo", 90)]),
        played("d", "race", 4, &[("Ana", 0), ("Bo", 0)]),
        played("e", "quiz", 5, &[("Bo", 1), ("Émile", 2)]),
    ];
    matches[3].record.log.final_results = Results::default();
    for (finished, duration) in matches.iter_mut().zip([20, 40, 10, 30]) {
        finished.record.log.final_results.duration_ms = Millis(duration);
    }
    let facts = |topic, won, speed| json!({ "topic": topic, "won": won, "speed": speed });
    matches[0].record.log.digest.facts = vec![facts("Pets", false, 2.5)];
    matches[0].record.log.digest.search = vec!["100% Pizza".into(), "ΟΔΟΣ".into()];
    matches[1].record.log.digest.facts = vec![facts("Cars", false, 1.0), facts("Food", true, 10.0)];
    store_all(storage, matches).await;
    HistoryQuery::new("ana".into())
}

async fn ids(storage: &dyn Storage, query: &HistoryQuery) -> String {
    let page = storage.history(query).await.unwrap();
    assert_eq!(page.total, page.matches.len() as u64);
    page.matches.into_iter().map(|entry| entry.summary.id.0).collect()
}

async fn each_sort_goes_both_ways_with_aborted_matches_last(storage: &dyn Storage) {
    let mut query = fill(storage).await;
    for (sort, orders) in [
        (Sort::Date, ["abcd", "dcba"]),
        (Sort::Score, ["cbad", "abcd"]),
        (Sort::Rank, ["bcad", "acbd"]),
        (Sort::Duration, ["cadb", "bdac"]),
    ] {
        for (ascending, order) in [true, false].into_iter().zip(orders) {
            query.sort = sort;
            query.ascending = ascending;
            assert_eq!(ids(storage, &query).await, order, "{sort:?}");
        }
    }
}

async fn a_search_needs_every_word_in_any_case(storage: &dyn Storage) {
    let query = fill(storage).await;
    let cases = [
        ("éMI", "a"),
        ("pizza ana", "a"),
        ("pizza cy", ""),
        ("%", "a"),
        ("_", ""),
        ("οδος", "a"),
        (" ", "dcba"),
    ];
    for (text, found) in cases {
        assert_eq!(ids(storage, &query.clone().searching(text)).await, found, "{text}");
    }
}

async fn a_search_finds_the_words_on_a_row_with_or_without_accents(storage: &dyn Storage) {
    let mut matches = [
        played("a", "rf", 1, &[("Ana", 1200), ("Zoë", 5)]),
        played("b", "race", 2, &[("Ana", 0), ("Łukasz O’Søren", 7)]),
        ended_early(played("c", "rf", 3, &[("Ana", 9), ("Zoe", 0)])),
        played("d", "race", 4, &[("Ana", 0)]),
    ];
    matches[1].record.log.digest.summary = "A rout, 7–0".into();
    matches[3].record.log.final_results =
        Results { outcome: Outcome::Aborted, ..Results::default() };
    store_all(storage, matches).await;
    let titles = [("rf".into(), "ranking file".into())].into();
    let query = HistoryQuery { titles, ..HistoryQuery::new("ana".into()) };
    for (text, found) in [
        ("Ranking File", "ca"),
        ("ranking won", "a"),
        ("zoe", "ca"),
        ("ZOE\u{308}", "ca"),
        ("lukasz o'soren", "b"),
        ("rout 7-0", "b"),
        ("2nd", "b"),
        ("1,200 pts", "a"),
        ("ended early", "c"),
        ("no result", "d"),
        ("ranking rout", ""),
    ] {
        assert_eq!(ids(storage, &query.clone().searching(text)).await, found, "{text}");
    }
}

async fn a_list_has_the_results_that_count(storage: &dyn Storage) {
    let scores = [("Gone", 9), ("Twin", 8), ("Quitter", 7), ("Ana", 2), ("Bo", 1)];
    let mut finished = played("m", "quiz", 1, &scores);
    let seats = &mut finished.record.participants;
    seats[0].attendance = Attendance::Absent;
    seats[1].superseded = true;
    seats[2].attendance = Attendance::Left;
    seats[3].character = Some(11);
    store_all(storage, [finished]).await;

    let ana = HistoryQuery::new("ana".into());
    let summary = storage.history(&ana).await.unwrap().matches.remove(0).summary;
    let places: Vec<_> = summary.players.iter().map(|one| (one.is_void, one.rank)).collect();
    assert_eq!(
        places,
        [(true, None), (true, None), (false, Some(3)), (false, Some(1)), (false, Some(2))]
    );
    assert_eq!((summary.winners, summary.players[3].character), (vec![Seat(3)], Some(11)));
    for nobody in ["gone", "twin"] {
        assert_eq!(ids(storage, &HistoryQuery::new(nobody.into())).await, "");
        assert_eq!(ids(storage, &ana.clone().searching(nobody)).await, "");
    }
}

async fn filters_look_at_the_players_own_seat(storage: &dyn Storage) {
    let quiz = HistoryQuery { game: Some("quiz".into()), ..fill(storage).await };
    assert_eq!(ids(storage, &quiz).await, "ba");
    for (key, label, found) in
        [("topic", "Food", "b"), ("topic", "Cars", ""), ("won", "false", "a")]
    {
        let query = HistoryQuery { labels: [(key.into(), label.into())].into(), ..quiz.clone() };
        assert_eq!(ids(storage, &query).await, found);
        let choices = storage.history(&query).await.unwrap().choices;
        assert_eq!(choices["topic"], ["Food".to_owned(), "Pets".to_owned()].into());
    }
    for (range, found) in [((2.5, 9.0), "a"), ((3.0, f64::MAX), "b"), ((f64::MIN, 2.0), "")] {
        let query = HistoryQuery { ranges: [("speed".into(), range)].into(), ..quiz.clone() };
        assert_eq!(ids(storage, &query).await, found);
    }
}

async fn pages_hold_twenty_and_miss_none(storage: &dyn Storage) {
    store_all(storage, (10..55).map(|n| played(&n.to_string(), "quiz", n / 7, &[("Ana", 1)])))
        .await;
    let mut query = HistoryQuery { sort: Sort::Score, ..HistoryQuery::new("ana".into()) };
    let mut seen = Vec::new();
    for (page, length) in [(1, 20), (2, 20), (3, 5), (u32::MAX, 0)] {
        query.page = page;
        let page = storage.history(&query).await.unwrap();
        assert_eq!((page.total, page.matches.len()), (45, length));
        seen.extend(page.matches.into_iter().map(|entry| entry.summary.id.0));
    }
    assert_eq!(seen, (10..55).rev().map(|n| n.to_string()).collect::<Vec<_>>());
}

async fn someone_who_came_back_to_a_second_seat_has_the_match_once(storage: &dyn Storage) {
    store_all(storage, [played("m", "quiz", 1, &[("Ana", 1), ("Bo", 2), ("Ana", 3)])]).await;
    let page = storage.history(&HistoryQuery::new("ana".into())).await.unwrap();
    assert_eq!((page.total, page.matches[0].seat.0), (1, 2));
}
