//! A finished match, played again for one viewer, so that a page can show it without any rules.

use std::time::Duration;

use axum::Json;
use axum::extract::{Path, State};
use serde::Serialize;
use serde_json::value::RawValue;
use shindig_core::{
    Document, ErrorCode, GameLog, Millis, Outcome, Registry, Rejection, Replay, Results, Seat,
    Shown, Viewer,
};
use shindig_lobby::{MatchId, PlayerId};
use shindig_protocol::{FrameEncoder, Shortening, diff_documents};

use crate::{ApiError, Caller, Server};

/// How long a request waits for its turn.
const TURN_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_TIMELINE_BYTES: usize = 16 << 20;

const BUSY: Rejection =
    ErrorCode::Unavailable.fixed("Many replays are being made. Try again in a moment.");
const NO_SUCH_VIEWER: Rejection =
    ErrorCode::InvalidQuery.fixed("Give a seat of this match, `audience` or `spectator`.");
const TOO_LONG: Rejection = ErrorCode::CannotReplay
    .fixed("This match is too long to show here. Its journal can still be downloaded.");
const BROKEN: Rejection = ErrorCode::CannotReplay
    .fixed("This match does not play out as it was recorded. Its journal can still be downloaded.");

/// All that one viewer of a match was sent, in order.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Timeline {
    /// Each view's match time, and its patch to the one before.
    #[cfg_attr(feature = "ts", ts(type = "[number, any][]"))]
    pub views: Vec<(Millis, Box<RawValue>)>,
    /// Each event, after its match time.
    #[cfg_attr(feature = "ts", ts(type = "[number, any][]"))]
    pub events: Vec<(Millis, Box<RawValue>)>,
    /// Each frame as the protocol encodes it, in hex.
    pub frames: Vec<String>,
}

pub(super) async fn replay(
    State(server): State<Server>,
    Caller(player): Caller,
    Path((id, viewer)): Path<(MatchId, String)>,
) -> Result<Json<Timeline>, ApiError> {
    let viewer = match &*viewer {
        "audience" => Viewer::Audience,
        "spectator" => Viewer::Spectator,
        seat => Viewer::Player(Seat(seat.parse().map_err(|_| NO_SUCH_VIEWER)?)),
    };
    Ok(Json(server.timeline(&player, &id, viewer).await?))
}

impl Server {
    /// What `viewer` was sent in one of `player`'s finished matches. Replays take turns, on a
    /// thread of their own, so they never cost live rooms more than one core.
    ///
    /// # Errors
    /// As [`Self::journal`], or `RULES_CHANGED`, `CANNOT_REPLAY`, or `INVALID_QUERY` for a seat
    /// that the match did not have.
    pub async fn timeline(
        &self,
        player: &PlayerId,
        id: &MatchId,
        viewer: Viewer,
    ) -> Result<Timeline, ApiError> {
        let services = self.services().clone();
        let log = self.match_detail(player, id).await?.log;
        check(&services.registry, &log, viewer)?;
        let turn = tokio::time::timeout(TURN_TIMEOUT, self.0.replay_turn.clone().lock_owned());
        let turn = turn.await.map_err(|_| BUSY)?;
        let journal = self.journal(player, id).await?;
        let run = tokio::task::spawn_blocking(move || {
            // Held here, since the thread carries on even if the caller hangs up.
            let _turn = turn;
            record(&services.registry, &journal, viewer, &log.final_results)
        });
        Ok(run.await.map_err(|_panic| BROKEN)??)
    }
}

fn check(registry: &Registry, log: &GameLog, viewer: Viewer) -> Result<(), Rejection> {
    let info = registry.get(&log.game)?.info();
    info.check_rules(&log.game, log.rules_version)?;
    let is_seated = viewer.seat().is_none_or(|seat| seat.index() < log.players.len());
    is_seated.then_some(()).ok_or(NO_SUCH_VIEWER)
}

/// The journal of a match that was lost in a crash has no last line, so `stored` says where to stop.
fn record(
    registry: &Registry,
    journal: &str,
    viewer: Viewer,
    stored: &Results,
) -> Result<Timeline, Rejection> {
    let mut recorder = Recorder::default();
    let run = Replay::run_documents(registry, journal, Some(viewer), |at, shown| {
        if at <= stored.duration_ms && recorder.bytes <= MAX_TIMELINE_BYTES {
            recorder.add(at, shown);
        }
    });
    let replay = run.map_err(|error| {
        tracing::warn!(?error, "a stored journal does not replay");
        BROKEN
    })?;
    // With no checksum to vouch for it, the replay must at least come out as the match did.
    let places = |results: &Results| -> Vec<_> {
        results.rankings.iter().map(|one| (one.seat, one.rank, one.score)).collect()
    };
    let is_unproven = replay.passed_over() > 0 && stored.outcome == Outcome::Completed;
    if is_unproven && places(&replay.game().results()) != places(stored) {
        tracing::warn!(game = replay.game().info().id, "a stored journal replays to other results");
        return Err(BROKEN);
    }
    if recorder.bytes > MAX_TIMELINE_BYTES {
        return Err(TOO_LONG);
    }
    Ok(recorder.timeline)
}

#[derive(Default)]
struct Recorder {
    timeline: Timeline,
    view: Option<Document>,
    encoder: FrameEncoder,
    bytes: usize,
}

impl Recorder {
    fn add(&mut self, at: Millis, shown: Shown<Document>) {
        let (list, json) = match shown {
            Shown::View(view) => {
                let before = self.view.replace(view.clone());
                let patch = diff_documents(before.as_ref(), Some(view), Shortening::Truncate);
                (&mut self.timeline.views, patch)
            }
            Shown::Event(event) => (&mut self.timeline.events, event.to_owned()),
            Shown::Frame(frame) => {
                let mut encoded = Vec::new();
                self.encoder.encode(frame, &mut encoded);
                self.bytes += size_of::<String>() + 2 * encoded.len();
                return self.timeline.frames.push(hex::encode(encoded));
            }
            Shown::Rejected(..) => return,
        };
        self.bytes += size_of::<(Millis, Box<RawValue>)>() + json.len();
        list.push((at, RawValue::from_string(json).expect("patches and events are JSON")));
    }
}
