//! How bots play.

use std::sync::Arc;

use serde_json::{Value, json};
use shindig_core::{AnyGame, GameLog, Match, Millis, Registry, Rng, Seat, Setup, Table, To};
use shindig_identity_crisis::IdentityCrisis;

use crate::room::{PACK, Room, pack_of};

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

/// Three cards for three players, so that each could tell their own from the other two.
fn three_cards(traits: [Value; 3]) -> Arc<dyn AnyGame> {
    let entry = |(name, traits)| json!({ "name": name, "traits": traits });
    let pack = pack_of(["Ann", "Bob", "Cat"].into_iter().zip(traits).map(entry));
    game().with_pack(&json!(pack[..]).to_string()).unwrap().pack
}

fn telling_traits() -> [Value; 3] {
    [json!({ "real": true }), json!({ "human": true }), json!({ "alive": true })]
}

#[test]
fn without_traits_bots_abstain_and_know_nothing_of_their_own_cards() {
    let game = three_cards([Value::Null, Value::Null, Value::Null]);
    let mut solved = 0;
    for seed in 0..10 {
        let log = finish(table(&*game, Setup::numbered(seed, 3)));
        let kinds = ["vote_result", "vote_cast", "early_guess", "final_guess"];
        assert_eq!(kinds.map(|kind| count(&log, kind)), [9, 0, 0, 3]);
        solved += log.final_results.data["correctGuesses"].as_u64().unwrap();
    }
    assert!(solved < 20, "{solved} of 30, where chance gives 10");
}

#[test]
fn the_view_says_whether_bots_can_answer_about_the_pack() {
    let bare = pack_of(["Ann", "Bob", "Cat"].map(|name| json!({ "name": name })));
    for (pack, expected) in [(PACK.clone(), true), (bare, false)] {
        let mut room = Room(Match::with_pack(Setup::numbered(1, 3), pack).unwrap());
        room.reach("ASK");
        assert_eq!(room.screen(0)["botsCanAnswer"], expected);
    }
}

/// A match of bots in which a new one takes each seat at `second`, as a stand-in does.
fn with_stand_ins(game: &dyn AnyGame, seed: u64, second: u32) -> Table {
    let mut table = Table::new(game.start(Setup::numbered(seed, 3)).unwrap(), To::NOBODY);
    let now = Millis::seconds(second);
    table.advance(now, &mut |_, _| {});
    for seat in Seat::all(3) {
        table.set_bot(seat, game.bot(now, seat, Rng::new(u64::from(seat.0))));
    }
    table
}

#[test]
fn a_stand_in_asks_votes_and_guesses_but_leaves_the_early_guess_alone() {
    let game = three_cards(telling_traits());
    let mut guessed_early = 0;
    for seed in 0..5 {
        guessed_early += count(&finish(table(&*game, Setup::numbered(seed, 3))), "early_guess");
        let log = finish(with_stand_ins(&*game, seed, 6));
        let kinds = ["question_asked", "vote_cast", "early_guess", "final_guess"];
        assert_eq!(kinds.map(|kind| count(&log, kind)), [9, 18, 0, 3]);
    }
    assert!(guessed_early > 0, "bots in their own seats do guess early");
}

#[test]
fn a_stand_in_keeps_the_persons_draft_and_leaves_them_the_last_word() {
    // Nine turns of 30 s have run out.
    let start = Millis::seconds(276);
    let mut table = with_stand_ins(&*game(), 1, 276);
    let draft = json!({ "type": "IC_DRAFT_GUESS", "guess": "Typed by Ana" }).to_string();
    table.game_mut().input_json(start, Seat(0), &draft).unwrap();
    let later = start + Millis::seconds(20);
    table.advance(later, &mut |_, _| {});
    table.set_bot(Seat(1), None);
    let guess = json!({ "type": "IC_FINAL_GUESS", "guess": "Sent by Bo" }).to_string();
    table.game_mut().input_json(later, Seat(1), &guess).unwrap();
    let log = finish(table);
    let guesses = log.actions.iter().filter(|action| action.kind == "final_guess");
    let guesses: Vec<_> = guesses.map(|action| action.details()["guess"].take()).collect();
    assert_eq!(guesses[..2], ["Sent by Bo", "Typed by Ana"]);
    assert!(PACK.iter().any(|identity| guesses[2] == identity.name));
}
