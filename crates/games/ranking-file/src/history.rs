//! The game log, and how a match is listed afterwards.

use serde_json::json;
use shindig_core::{Context, Digest, Filter, FilterKind, Scene, Seat};

use crate::RankingFile;
use crate::round::{Entry, Round, best_first};
use crate::scoring::{self, Record};
use crate::state::Draw;

pub(crate) const FILTERS: &[Filter] = &[
    Filter { key: "exactMatches", label: "Exact matches", kind: FilterKind::Range },
    Filter { key: "wasOutlier", label: "Was the outlier", kind: FilterKind::Boolean },
    Filter { key: "roundCount", label: "Rounds", kind: FilterKind::Range },
];

pub(crate) fn log_setup(cx: &mut Context<RankingFile>) {
    cx.log_initial_state(json!({
        "categoryPack": cx.content.fingerprint(),
        "totalRounds": cx.settings.total_rounds,
        "itemsPerRound": cx.settings.items_per_category,
        "playerCount": cx.players.count(),
        "gameSettings": cx.settings,
    }));
}

pub(crate) fn log_round_start(game: &RankingFile, cx: &mut Context<RankingFile>) {
    let category = &game.draw().category(cx.content).name;
    let items = game.draw().items(cx.content);
    cx.log(
        "round_start",
        json!({ "roundNumber": game.round, "category": category, "items": items }),
    );
}

pub(crate) fn log_submission(
    draw: &Draw,
    seat: Seat,
    ranking: &[u8],
    cx: &mut Context<RankingFile>,
) {
    let order = named(&best_first(ranking), &draw.items(cx.content));
    cx.log("ranking_submitted", json!({ "seat": seat, "submittedOrder": order }));
}

pub(crate) fn log_round(draw: &Draw, round: &Round, cx: &mut Context<RankingFile>) {
    let items = draw.items(cx.content);
    let consensus = round.consensus();
    let averages = round.averages();
    let score = |entry: &Entry| {
        let order = best_first(&entry.ranking);
        json!({
            "seat": entry.seat,
            "submittedOrder": named(&order, &items),
            "distance": entry.distance(),
            "points": entry.points(),
            "exactMatches": order.iter().zip(&consensus).filter(|(own, all)| own == all).count(),
            "isExactMatch": entry.is_exact,
            "isOutlier": entry.is_outlier,
            "hasAnswered": !entry.is_idle,
        })
    };
    let scores: Vec<_> = round.entries.iter().map(score).collect();
    let places = round.places();
    let result = json!({
        "consensusRanking": named(&consensus, &items),
        "consensusPlaces": consensus.iter().map(|&item| places[item]).collect::<Vec<_>>(),
        "playerScores": scores,
    });
    cx.log("round_result", result);
    for entry in round.entries.iter().filter(|entry| entry.has_outlier_bonus()) {
        let gaps = entry.ranking.iter().zip(&averages);
        let gaps = gaps.map(|(&place, mean)| (f64::from(place) - mean).abs()).zip(&items);
        let (deviation, item) = gaps.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a round has items");
        let payload = json!({
            "seat": entry.seat,
            "category": draw.category(cx.content).name,
            "outlierItem": item,
            "deviation": deviation,
        });
        cx.log("outlier_awarded", payload);
    }
}

pub(crate) fn log_standings(rounds: &[Round], cx: &mut Context<RankingFile>) {
    let rankings = scoring::results(rounds, &cx.scene()).rankings;
    let standings = rankings.iter().map(|ranking| {
        let points: Vec<_> = rounds.iter().map(|round| round.points(ranking.seat)).collect();
        json!({ "seat": ranking.seat, "totalPoints": ranking.score, "roundBreakdown": points })
    });
    cx.log("game_complete", json!({ "finalStandings": standings.collect::<Vec<_>>() }));
}

pub(crate) fn digest(game: &RankingFile, scene: &Scene<RankingFile>) -> Digest {
    let rounds = game.scored.len();
    let pack = scene.content;
    let draws = &game.draws[..rounds];
    let names: Vec<_> = draws.iter().map(|draw| draw.category(pack).name.as_str()).collect();
    let planned = game.draws.len();
    let summary = match rounds {
        0 => "No round finished".to_owned(),
        _ if rounds < planned => {
            format!("Stopped after {rounds} of {planned} rounds — {}", names.join(", "))
        }
        _ => format!("{rounds} rounds — {}", names.join(", ")),
    };
    let items = draws.iter().flat_map(|draw| draw.items(pack));
    let facts = scene.players.seats().map(|seat| {
        let record = Record::of(seat, &game.scored);
        json!({
            "exactMatches": record.exact_matches(),
            "wasOutlier": record.outlier_rounds() > 0,
            "roundCount": rounds,
        })
    });
    let search = names.into_iter().chain(items).map(str::to_owned).collect();
    Digest { summary, search, facts: facts.collect() }
}

fn named<'a>(order: &[usize], items: &[&'a str]) -> Vec<&'a str> {
    order.iter().map(|&item| items[item]).collect()
}
