//! How bots play.

use std::sync::Arc;

use serde_json::json;
use shindig_core::{AnyGame, GameLog, Millis, Registry, Rng, Seat, Setup, Table, To};
use shindig_identity_crisis::IdentityCrisis;

fn table(game: &dyn AnyGame, setup: Setup) -> Table {
    let seats = Seat::all(setup.players.len());
    let mut table = Table::new(game.start(setup).unwrap(), To::NOBODY);
    for seat in seats {
        table.set_bot(seat, game.bot(Millis::ZERO, seat, Rng::new(u64::from(seat.0))));
    }
    table
}

fn finish(mut table: Table) -> GameLog {
    table.advance(Millis::seconds(3600), &mut |_, _| {});
    table.game().log()
}

fn game() -> Arc<dyn AnyGame> {
    Registry::new().with::<IdentityCrisis>().get("identity-crisis").unwrap().clone()
}

fn count(log: &GameLog, kind: &str) -> usize {
    log.actions.iter().filter(|action| action.kind == kind).count()
}

#[test]
fn bots_often_work_out_who_they_are_in_five_questions() {
    let game = game();
    let logs = (0..10)
        .map(|seed| finish(table(&*game, Setup::numbered(seed, 5).set("questionsPerPlayer", 5))));
    let solved: u64 =
        logs.map(|log| log.final_results.data["correctGuesses"].as_u64().unwrap()).sum();
    assert!(solved >= 15, "{solved} of 50");
}

#[test]
fn bots_abstain_on_free_text_and_answer_stock_questions() {
    for (question, votes) in [("Am I tall?", 0), ("am i real", 2)] {
        let mut table = table(&*game(), Setup::numbered(1, 3));
        let asker =
            serde_json::from_value(table.game().log().initial_state["questionOrder"][0].take())
                .unwrap();
        table.set_bot(asker, None);
        let input = json!({ "type": "IC_ASK_QUESTION", "question": question }).to_string();
        table.advance(Millis::seconds(5), &mut |_, _| {});
        table.game_mut().input_json(Millis::seconds(5), asker, &input).unwrap();
        table.advance(Millis::seconds(8), &mut |_, _| {});
        let log = table.game().log();
        assert_eq!((count(&log, "vote_result"), count(&log, "vote_cast")), (1, votes));
    }
}

#[test]
fn bots_abstain_on_an_identity_without_traits() {
    let game = game().with_pack("name,category\nA,x\nB,x\nC,x\nD,x\nE,x").unwrap().pack;
    let log = finish(table(&*game, Setup::numbered(1, 3)));
    assert_eq!(
        ["vote_result", "vote_cast", "final_guess"].map(|kind| count(&log, kind)),
        [9, 0, 3]
    );
}
