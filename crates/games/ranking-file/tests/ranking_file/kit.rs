//! The testkit's checks, and the bot.

use serde_json::{Value, json};
use shindig_core::{Match, Millis, Registry, Rng, Seat, Setup, Table, To, Viewer};
use shindig_ranking_file::{Input, PhaseView, RankingFile};
use shindig_testkit::{Kit, Secret};

fn kit() -> Kit<RankingFile> {
    Kit::new().inputs((3..=7).map(|items| Input::UpdateRanking { ranking: (1..=items).collect() }))
}

#[test]
fn the_kits_checks_hold_for_a_few_players() {
    keeps_the_engines_contracts(&kit().players(3..=4));
    nobody_learns_anothers_ranking_before_the_results(&kit().players(4..=4));
}

#[test]
#[ignore = "takes a minute"]
fn at_full_size_the_kits_checks_hold() {
    keeps_the_engines_contracts(&kit());
    nobody_learns_anothers_ranking_before_the_results(&kit());
}

fn keeps_the_engines_contracts(kit: &Kit<RankingFile>) {
    let report = kit.check();
    assert_eq!(report.phases.len(), 6, "{:?}", report.phases);
}

fn shuffle_others_rankings(game: &mut Match<RankingFile>, viewer: Viewer, rng: &mut Rng) {
    let mut state = json!(game.game());
    let boards = state["phase"].as_object_mut().into_iter().flat_map(|phase| phase.values_mut());
    for (seat, ranking) in boards.flat_map(|board| board["rankings"].as_object_mut().unwrap()) {
        if viewer.seat() != Some(Seat(seat.parse().unwrap())) {
            rng.shuffle::<Value>(ranking.as_array_mut().unwrap());
        }
    }
    *game.game_mut() = serde_json::from_value(state).unwrap();
}

fn nobody_learns_anothers_ranking_before_the_results(kit: &Kit<RankingFile>) {
    let secret = Secret::new()
        .change_state(shuffle_others_rankings)
        .change_inputs(|input, rng| {
            let (Input::UpdateRanking { ranking } | Input::SubmitRanking { ranking }) = input;
            rng.shuffle(ranking);
        })
        .revealed_when(|game: &Match<RankingFile>, viewer| {
            matches!(game.view(viewer).phase, PhaseView::ResultsReveal { .. })
        });
    let phases = kit.check_secret(&secret).phases;
    assert!(["CATEGORY_REVEAL", "RANKING", "LOCK_IN"].iter().all(|&phase| phases.contains(phase)));
}

#[test]
fn bots_lock_in_every_round_and_agree_more_than_idle_players() {
    let registry = Registry::new().with::<RankingFile>();
    let game = registry.get("ranking-file").unwrap();
    let play = |bots: usize| {
        let setup = Setup::numbered(3, 8).set("totalRounds", 6);
        let mut table = Table::new(game.start(setup).unwrap(), To::NOBODY);
        for seat in Seat::all(bots) {
            table.set_bot(seat, game.bot(Millis::ZERO, seat, Rng::new(u64::from(seat.0))));
        }
        table.advance(Millis::seconds(600), &mut |_, _| {});
        table.game().log()
    };
    let bots = play(8);
    let idle = play(0);
    assert_eq!(bots.actions.iter().filter(|action| action.kind == "ranking_submitted").count(), 48);
    let [bots, idle] = [bots, idle].map(|log| {
        log.final_results.rankings.iter().map(|ranking| ranking.breakdown["closeness"]).sum::<i32>()
    });
    assert!(bots > idle, "{bots} against {idle}");
}
