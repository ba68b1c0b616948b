//! What each viewer sees. Until the results, a ranking is its owner's and the spectator's alone.

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Pack, Scene, Seat, Viewer};

use crate::round::{Entry, Round};
use crate::scoring::{self, Record};
use crate::state::{Board, Draw, Phase};
use crate::{Category, RankingFile};

/// All that one viewer's screen is drawn from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The phase, with what only it shows.
    #[serde(flatten)]
    pub phase: PhaseView,
    /// When the phase ends, until the match is over.
    pub ends_at: Option<Millis>,
    /// How long it is given in all.
    pub phase_duration: Millis,
    /// From 1.
    pub round: u32,
    /// The round again: an order made offline is still wanted, though the phase may have changed.
    pub moment: u32,
    /// How many rounds the match has.
    pub total_rounds: u32,
    /// What this round ranks.
    pub category: Topic,
    /// Every player, in seat order.
    pub scores: Vec<PlayerView>,
    /// Those who have left the match.
    pub left: Vec<Seat>,
    /// Those who came after every round that has been scored.
    pub latecomers: Vec<Seat>,
}

/// The part of a [`View`] that depends on the phase.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "phase", rename_all = "SCREAMING_SNAKE_CASE", rename_all_fields = "camelCase")]
#[allow(missing_docs)]
pub enum PhaseView {
    CategoryReveal(Sorting),
    Ranking(Sorting),
    LockIn(Sorting),
    ResultsReveal {
        /// Each item's mean place, in the round's order.
        average_ranking: Vec<f64>,
        /// Best first.
        consensus_order: Vec<ConsensusItem>,
        player_results: Vec<NamedResult>,
        /// The first of the closest players; null when all were equally close.
        most_consensus: Option<Named>,
        /// The first of the outliers.
        most_unique: Option<Named>,
    },
    Transition,
    GameOver {
        /// Best first.
        final_rankings: Vec<FinalRanking>,
    },
}

/// A round that is still being ranked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Sorting {
    /// The order that will count, random at first. Null for a watcher or a waiting latecomer.
    pub my_ranking: Option<Vec<u8>>,
    /// Whether that order is the viewer's own work, and so counts as an answer even if not locked.
    pub has_arranged: bool,
    /// Whether the viewer has locked in.
    pub has_submitted: bool,
    /// How many have.
    pub submitted_count: u32,
    /// Those, and the connected players who still may.
    pub total_players: u32,
    /// For the spectator only.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub all_rankings: Option<Vec<LiveRanking>>,
}

/// A category as one round plays it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Topic {
    pub name: String,
    /// In the order that rankings refer to.
    pub items: Vec<String>,
    pub emoji: String,
}

/// A player's line on the scoreboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct PlayerView {
    pub seat: Seat,
    pub name: String,
    pub connected: bool,
    pub total_score: i32,
}

/// A player's order as it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct LiveRanking {
    pub seat: Seat,
    pub name: String,
    pub ranking: Vec<u8>,
    pub has_submitted: bool,
}

/// An item and its mean place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct ConsensusItem {
    pub item: String,
    pub avg_rank: f64,
    /// From 1. Items with equal means share one.
    pub place: u32,
}

/// How one player did in a round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct PlayerResult {
    pub seat: Seat,
    pub ranking: Vec<u8>,
    /// The sum over the items of the gap between this player's place and the mean.
    pub distance: f64,
    /// Bonuses included.
    pub round_score: i32,
    pub is_exact_match: bool,
    pub is_closest: bool,
    pub is_outlier: bool,
    /// False if the order is the random one that they were dealt.
    pub has_answered: bool,
}

impl PlayerResult {
    pub(crate) fn of(entry: &Entry) -> Self {
        Self {
            seat: entry.seat,
            ranking: entry.ranking.clone(),
            distance: entry.distance(),
            round_score: entry.points(),
            is_exact_match: entry.is_exact,
            is_closest: entry.is_closest,
            is_outlier: entry.is_outlier,
            has_answered: !entry.is_idle,
        }
    }
}

/// A [`PlayerResult`] with the player's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct NamedResult {
    pub name: String,
    #[serde(flatten)]
    pub result: PlayerResult,
}

/// A player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs)]
pub struct Named {
    pub seat: Seat,
    pub name: String,
}

/// How one player did in the match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct FinalRanking {
    pub seat: Seat,
    pub name: String,
    pub rank: u32,
    pub total_score: i32,
    /// Over the rounds that they answered; null if there are none.
    pub average_distance: Option<f64>,
    pub exact_matches: i32,
    pub outlier_rounds: i32,
}

pub(crate) fn draw(game: &RankingFile, viewer: Viewer, scene: &Scene<RankingFile>) -> View {
    let player = |seat| PlayerView {
        seat,
        name: scene.players.name(seat).into(),
        connected: scene.players.is_connected(seat),
        total_score: game.scored.iter().map(|round| round.points(seat)).sum(),
    };
    let phase = match &game.phase {
        Phase::CategoryReveal(board) => PhaseView::CategoryReveal(sorting(board, viewer, scene)),
        Phase::Ranking(board) => PhaseView::Ranking(sorting(board, viewer, scene)),
        Phase::LockIn(board) => PhaseView::LockIn(sorting(board, viewer, scene)),
        Phase::ResultsReveal => round_results(game, scene),
        Phase::Transition => PhaseView::Transition,
        Phase::GameOver => PhaseView::GameOver { final_rankings: final_rankings(game, scene) },
    };
    let is_late = |&seat: &Seat| {
        !game.scored.is_empty() && game.scored.iter().all(|round| round.entry(seat).is_none())
    };
    View {
        phase,
        ends_at: game.ends_at,
        phase_duration: game.phase.duration(scene.settings),
        round: game.round,
        moment: game.round,
        total_rounds: scene.settings.total_rounds,
        category: topic(game.draw(), scene.content),
        scores: scene.players.seats().map(player).collect(),
        left: scene.players.seats().filter(|&seat| scene.players.has_left(seat)).collect(),
        latecomers: scene.players.seats().filter(is_late).collect(),
    }
}

pub(crate) fn topic(draw: &Draw, pack: &Pack<Category>) -> Topic {
    let Category { name, emoji, .. } = draw.category(pack);
    let items = draw.items(pack).into_iter().map(str::to_owned).collect();
    Topic { name: name.clone(), items, emoji: emoji.clone() }
}

pub(crate) fn consensus(draw: &Draw, round: &Round, pack: &Pack<Category>) -> Vec<ConsensusItem> {
    let items = draw.items(pack);
    let averages = round.averages();
    let places = round.places();
    let line = |item: usize| ConsensusItem {
        item: items[item].into(),
        avg_rank: averages[item],
        place: places[item],
    };
    round.consensus().into_iter().map(line).collect()
}

fn sorting(board: &Board, viewer: Viewer, scene: &Scene<RankingFile>) -> Sorting {
    let (submitted_count, total_players) = board.submitted.progress(board.awaited(scene.players));
    let live = |(&seat, ranking): (&Seat, &Vec<u8>)| LiveRanking {
        seat,
        name: scene.players.name(seat).into(),
        ranking: ranking.clone(),
        has_submitted: board.submitted.has(seat),
    };
    let sees_all = viewer == Viewer::Spectator;
    Sorting {
        my_ranking: viewer.seat().and_then(|seat| board.rankings.get(&seat)).cloned(),
        has_arranged: viewer.seat().is_some_and(|seat| board.arranged.contains(&seat)),
        has_submitted: viewer.seat().is_some_and(|seat| board.submitted.has(seat)),
        submitted_count,
        total_players,
        all_rankings: sees_all.then(|| board.rankings.iter().map(live).collect()),
    }
}

fn round_results(game: &RankingFile, scene: &Scene<RankingFile>) -> PhaseView {
    let round = game.scored.last().expect("results are shown once a round is scored");
    let name = |seat| scene.players.name(seat).to_owned();
    let named = |seat| Named { seat, name: name(seat) };
    let result =
        |entry: &Entry| NamedResult { name: name(entry.seat), result: PlayerResult::of(entry) };
    PhaseView::ResultsReveal {
        average_ranking: round.averages(),
        consensus_order: consensus(game.draw(), round, scene.content),
        player_results: round.entries.iter().map(result).collect(),
        most_consensus: round.first(|entry| entry.is_closest).map(named),
        most_unique: round.first(|entry| entry.is_outlier).map(named),
    }
}

fn final_rankings(game: &RankingFile, scene: &Scene<RankingFile>) -> Vec<FinalRanking> {
    let rankings = scoring::results(&game.scored, scene).rankings.into_iter().map(|ranking| {
        let record = Record::of(ranking.seat, &game.scored);
        FinalRanking {
            seat: ranking.seat,
            name: scene.players.name(ranking.seat).into(),
            rank: ranking.rank,
            total_score: ranking.score,
            average_distance: record.average_distance(),
            exact_matches: record.exact_matches(),
            outlier_rounds: record.outlier_rounds(),
        }
    });
    rankings.collect()
}
