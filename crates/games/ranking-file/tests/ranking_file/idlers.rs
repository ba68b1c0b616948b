//! Orders that were never touched, and players who were in no round.

use serde_json::json;
use shindig_core::{AnyMatch, Millis, Presence, Registry, Rng, Seat, Setup, Table, To};
use shindig_ranking_file::RankingFile;

use crate::room::{DOWN, Room, UP, each};

/// The order that a seat has been dealt.
fn dealt(room: &Room, seat: u8) -> Vec<u8> {
    serde_json::from_value(room.screen(seat)["myRanking"].clone()).unwrap()
}

fn reversed(ranking: &[u8]) -> Vec<u8> {
    ranking.iter().map(|place| 6 - place).collect()
}

#[test]
fn an_untouched_order_is_scored_but_is_no_answer_and_no_exact_match() {
    let mut room = Room::ranking(3);
    let order = dealt(&room, 2);
    let players = &room.play(&[&order, &order])["playerResults"];
    assert_eq!(each(players, "hasAnswered"), json!([true, true, false]));
    assert_eq!(each(players, "roundScore"), json!([300, 300, 200]));
    let log = room.0.log();
    let result = log.actions.iter().find(|action| action.kind == "round_result").unwrap().details();
    assert_eq!(each(&result["playerScores"], "hasAnswered"), json!([true, true, false]));
}

#[test]
fn an_untouched_order_is_not_the_most_unique_and_wins_no_award() {
    for (version, points, is_awarded) in [(2, 92, true), (3, 67, false)] {
        let mut room = Room::with(Setup { rules_version: Some(version), ..Setup::numbered(7, 3) });
        for _ in 0..2 {
            room.reach("RANKING");
            let opposite = reversed(&dealt(&room, 2));
            let results = room.play(&[&opposite, &opposite]);
            assert_eq!(results["playerResults"][2]["roundScore"], points);
            assert_eq!(results["mostUnique"].is_object(), is_awarded);
        }
        let awards = room.0.results().awards;
        assert_eq!(awards.iter().any(|award| award.seats.contains(&Seat(2))), is_awarded);
    }
}

#[test]
fn the_most_unique_is_the_furthest_of_those_who_answered() {
    let mut room = Room::ranking(6);
    let opposite = reversed(&dealt(&room, 5));
    let swap = |place: &u8| [2, 1, 3, 4, 5][usize::from(place - 1)];
    let odd: Vec<u8> = opposite.iter().map(swap).collect();
    let players = &room.play(&[&opposite, &opposite, &opposite, &opposite, &odd])["playerResults"];
    assert!(players[5]["distance"].as_f64() > players[4]["distance"].as_f64());
    assert_eq!(each(players, "isOutlier"), json!([false, false, false, false, true, false]));
}

#[test]
fn an_order_that_was_arranged_but_not_locked_is_an_answer() {
    let mut room = Room::ranking(3);
    room.update(2, DOWN);
    let own = &room.play(&[UP, UP])["playerResults"][2];
    assert_eq!(
        json!([own["hasAnswered"], own["isOutlier"], own["roundScore"]]),
        json!([true, true, 92])
    );
}

#[test]
fn an_arranged_order_outlasts_a_drop_and_even_leaving() {
    for change in [Presence::Disconnect, Presence::Leave] {
        let mut room = Room::ranking(3);
        room.update(2, DOWN);
        room.presence(2, change);
        room.presence(2, Presence::Reconnect);
        let own = &room.play(&[UP, UP])["playerResults"][2];
        assert_eq!(json!([own["hasAnswered"], own["ranking"]]), json!([true, DOWN]));
    }
}

#[test]
fn a_stand_in_locks_in_the_order_that_the_person_had_arranged() {
    let mut room = Room::ranking(3);
    room.update(2, DOWN);
    let registry = Registry::new().with::<RankingFile>();
    let bot = registry.get("ranking-file").unwrap().bot(room.0.now(), Seat(2), Rng::new(1));
    let mut table = Table::new(Box::new(room.0) as Box<dyn AnyMatch>, To::NOBODY);
    table.set_bot(Seat(2), bot);
    table.advance(Millis::seconds(50), &mut |_, _| {});
    let log = table.game().log();
    let [start, lock] = [0, 1].map(|index| log.actions[index].details());
    assert_eq!(lock["submittedOrder"], json!([4, 3, 2, 1, 0].map(|item| &start["items"][item])));
}

#[test]
fn a_latecomer_to_the_last_round_has_no_rank_and_is_beaten_by_nobody() {
    let mut room = Room::with(Setup::numbered(1, 3).set("totalRounds", 2));
    room.play(&[UP; 3]);
    room.reach("RANKING");
    room.0.join(room.0.now(), "Di").unwrap();
    room.play(&[UP; 3]);
    room.reach("GAME_OVER");
    let results = room.0.results();
    assert_eq!(results.of(Seat(3)), None);
    assert_eq!((results.winners(), results.awards), (vec![], vec![]));
    assert_eq!(room.screen(3)["latecomers"], json!([3]));
}
