//! The bot, and the log that its rounds leave.

use shindig_core::{Game, GameLog, Millis, Registry, Seat, Setup, To};
use shindig_token_race::TokenRace;

fn bots_play(seed: u64) -> GameLog {
    let registry = Registry::new().with::<TokenRace>();
    let game = registry.get("token-race").unwrap();
    let mut table = game.bot_table(Setup::new(seed, ["Ana", "Bo"]), To::NOBODY).unwrap();
    table.advance(Millis::seconds(63), &mut |_, _| {});
    table.game().log()
}

#[test]
fn bots_score_well_from_either_seat_and_each_wins_some() {
    let mut wins = [0, 0];
    for seed in 0..40 {
        let rankings = bots_play(seed).final_results.rankings;
        assert!(rankings[1].score >= 12, "seed {seed}: {rankings:?}");
        wins[rankings[0].seat.index()] += i32::from(rankings[1].rank == 2);
    }
    assert!(wins.iter().all(|&count| count >= 10), "{wins:?}");
}

#[test]
fn a_bots_round_is_worth_about_a_thousand_party_points() {
    let rankings = (0..5).flat_map(|seed| bots_play(seed).final_results.rankings);
    let mean =
        rankings.map(|ranking| ranking.score * TokenRace::INFO.party_scale).sum::<i32>() / 10;
    assert!((800..=1200).contains(&mean), "{mean}");
}

#[test]
fn the_log_accounts_for_every_point() {
    let log = bots_play(3);
    for seat in Seat::all(2) {
        let tokens = log.actions.iter().filter(|action| action.kind == "token_collected");
        let count = tokens.filter(|action| action.details()["seat"] == seat.0).count();
        let ranking = log.final_results.of(seat).unwrap();
        assert_eq!(ranking.score as usize, count);
        assert_eq!(log.digest.facts[seat.index()]["tokens"], count);
        assert_eq!(log.digest.facts[seat.index()]["verdict"] == "lost", ranking.rank == 2);
    }
    assert_eq!(log.actions.last().unwrap().kind, "round_end");
}
