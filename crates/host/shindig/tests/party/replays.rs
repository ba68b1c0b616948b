//! The timelines that the replay viewer is given, from matches put straight into storage.

use serde_json::Value;
use shindig_core::{Frame, Header, Millis, Output, Registry, Rng, Seat, Seed, Setup, Viewer};
use shindig_lobby::{JournalChunk, MatchId, MatchRecord, Participant, RoomCode};
use shindig_protocol::{FrameDecoder, apply_patch};
use shindig_server::{Batch, Config, FinishedMatch, Server, Timeline};

const GAMES: [&str; 2] = ["identity-crisis", "pixel-pushers"];

/// What a viewer was sent.
#[derive(Debug, Default, PartialEq)]
struct Seen {
    views: Vec<(Millis, Value)>,
    events: Vec<(Millis, Value)>,
    frames: Vec<(Millis, Vec<i32>)>,
}

fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

fn unpack(timeline: Timeline) -> Seen {
    let mut seen = Seen::default();
    let mut view = Value::Null;
    for (at, patch) in timeline.views {
        apply_patch(&mut view, parse(patch.get())).unwrap();
        seen.views.push((at, view.clone()));
    }
    seen.events.extend(timeline.events.iter().map(|(at, event)| (*at, parse(event.get()))));
    let mut decoder = FrameDecoder::default();
    let mut frame = Frame::default();
    for encoded in timeline.frames {
        decoder.decode(&hex::decode(encoded).unwrap(), &mut frame).unwrap();
        seen.frames.push((frame.at, frame.values.clone()));
    }
    seen
}

/// Bots play Ana's match while `viewer` watches, and it is stored after `change`.
async fn stored(game: &str, viewer: Viewer, change: impl FnOnce(&mut Batch)) -> (Server, Seen) {
    let registry = Registry::new()
        .with::<shindig_identity_crisis::IdentityCrisis>()
        .with::<shindig_pixel_pushers::PixelPushers>();
    let server = Server::start(registry, Config::default()).await.unwrap();
    let edition = server.services().edition(game).unwrap().clone();
    let setup = Setup::numbered(Seed::default(), 4);
    let mut table = edition.game.bot_table(setup.clone(), viewer.into()).unwrap();
    let mut seen = Seen::default();
    table.advance(Millis::seconds(3600), &mut |at, output| match output {
        Output::View(whose, view) if whose == viewer => seen.views.push((at, parse(view))),
        Output::Event(to, event) if to.contains(viewer) => seen.events.push((at, parse(event))),
        Output::Frame(frame) => seen.frames.push((frame.at, frame.values.clone())),
        _ => {}
    });
    let id = MatchId("match".into());
    let text = table.game_mut().take_journal();
    let participant = |(seat, name): (usize, &String)| Participant {
        player: (seat == 0).then(|| "ana".into()),
        name: name.clone(),
        ..Participant::default()
    };
    let record = MatchRecord {
        id: id.clone(),
        room: RoomCode::draw(&mut Rng::new(Seed::default())),
        edition: edition.id.clone(),
        participants: setup.players.iter().enumerate().map(participant).collect(),
        header: Header::new(edition.game.info(), setup),
        journal_bytes: text.len() as u64,
        log: table.game().log(),
        unranked: false,
    };
    let mut batch = Batch {
        packs: vec![edition],
        journal: vec![JournalChunk { match_id: id, offset: 0, text }],
        finished: vec![FinishedMatch { finished_at: server.clock().now(), record }],
        ..Batch::default()
    };
    change(&mut batch);
    server.storage().commit(&batch).await.unwrap();
    (server, seen)
}

async fn watch(server: &Server, player: &str, viewer: Viewer) -> Result<Seen, String> {
    let timeline = server.timeline(&player.into(), &MatchId("match".into()), viewer).await;
    timeline.map(unpack).map_err(|error| error.0.code.to_string())
}

#[tokio::test]
async fn a_timeline_is_what_its_viewer_was_sent() {
    for game in GAMES {
        for viewer in [Viewer::Player(Seat(1)), Viewer::Audience, Viewer::Spectator] {
            let (server, live) = stored(game, viewer, |_| {}).await;
            assert!(live.views.len() > 1 && !live.events.is_empty());
            assert_eq!(live.frames.is_empty(), game == "identity-crisis");
            assert!(watch(&server, "ana", viewer).await.unwrap() == live, "{game} {viewer:?}");
        }
    }
}

#[tokio::test]
async fn a_timeline_stops_where_the_match_did() {
    let end = Millis::seconds(20);
    let cut = |batch: &mut Batch| batch.finished[0].record.log.final_results.duration_ms = end;
    let (server, mut live) = stored(GAMES[0], Viewer::Audience, cut).await;
    assert!(live.views.last().unwrap().0 > end);
    live.views.retain(|(at, _)| *at <= end);
    assert_eq!(watch(&server, "ana", Viewer::Audience).await.unwrap().views, live.views);
}

#[tokio::test]
async fn a_stranger_and_a_missing_seat_are_refused() {
    let (server, _) = stored(GAMES[0], Viewer::Audience, |_| {}).await;
    assert_eq!(watch(&server, "eve", Viewer::Audience).await.unwrap_err(), "NOT_FOUND");
    assert_eq!(watch(&server, "ana", Viewer::Player(Seat(4))).await.unwrap_err(), "INVALID_QUERY");
}

#[tokio::test]
async fn a_match_that_cannot_be_replayed_says_why() {
    async fn refusal(change: impl FnOnce(&mut Batch)) -> String {
        let (server, _) = stored(GAMES[0], Viewer::Audience, change).await;
        watch(&server, "ana", Viewer::Audience).await.unwrap_err()
    }
    assert_eq!(refusal(|batch| batch.journal.clear()).await, "JOURNAL_INCOMPLETE");
    let other_rules = |batch: &mut Batch| batch.finished[0].record.log.rules_version += 1;
    assert_eq!(refusal(other_rules).await, "RULES_CHANGED");
    let other_seed = |batch: &mut Batch| batch.finished[0].record.header.seed.0[0] ^= 1;
    assert_eq!(refusal(other_seed).await, "CANNOT_REPLAY");
}
