//! A database of many finished matches, stored as a server stores them.
//!
//! Parties of four play 40 matches each, over ten days. One regular player has a seat in every
//! 200th match. The records are those of bots' matches with new scores, less their logs' actions.

use std::time::Instant;

use anyhow::{Result, anyhow};
use sha2::{Digest, Sha256};
use shindig_core::{AnyGame, GameLog, Header, Millis, Registry, Results, Rng, Setup, To};
use shindig_lobby::{Edition, MatchId, MatchRecord, Participant, PlayerId};
use shindig_server::{Batch, Clock, FinishedMatch, Storage};
use shindig_store::Store;

pub const REGULAR: u32 = u32::MAX;
pub const REGULAR_EVERY: u32 = 200;
const SEATS: u32 = 4;
const MATCHES_A_PARTY: u32 = 40;
const MATCHES_A_BATCH: u32 = 2000;
const SPAN: Millis = Millis::seconds(10 * 24 * 60 * 60);

/// The secret in a player's cookie.
pub fn secret(player: u32) -> String {
    format!("{player:064x}")
}

fn player_id(player: u32) -> PlayerId {
    hex::encode(&Sha256::digest(secret(player))[..16]).into()
}

pub fn match_id(number: u32) -> MatchId {
    MatchId::random(Rng::new(u64::from(number)).seed())
}

#[tokio::main(flavor = "current_thread")]
pub async fn fill(database: &str, matches: u32) -> Result<()> {
    let store = Store::open_exclusive(&database.parse()?).await?;
    let began = Instant::now();
    let registry = Registry::new()
        .with::<shindig_identity_crisis::IdentityCrisis>()
        .with::<shindig_pixel_pushers::PixelPushers>()
        .with::<shindig_ranking_file::RankingFile>()
        .with::<shindig_scroll_soul::ScrollSoul>();
    let seeded = (0..5).flat_map(|seed| registry.iter().map(move |game| play(game, seed)));
    let models = seeded.collect::<Result<Vec<_>>>()?;
    let start = Clock::start().now() - SPAN;
    for first in (0..matches).step_by(MATCHES_A_BATCH as usize) {
        if store.finished(&match_id(first)).await.map_err(|why| anyhow!(why))?.is_some() {
            continue;
        }
        let finished = (first..first + MATCHES_A_BATCH).map(|number| FinishedMatch {
            finished_at: start + Millis(SPAN.0 * u64::from(number) / u64::from(matches)),
            record: vary(&models, number),
        });
        let batch = Batch { finished: finished.collect(), ..Batch::default() };
        store.commit(&batch).await.map_err(|why| anyhow!(why))?;
    }
    store.close().await;
    eprintln!("{matches} matches are stored, after {:.0?}", began.elapsed());
    Ok(())
}

fn play(game: &std::sync::Arc<dyn AnyGame>, seed: u64) -> Result<MatchRecord> {
    let setup = Setup::numbered(seed, SEATS as usize);
    let mut table = game.bot_table(setup.clone(), To::NOBODY)?;
    table.advance(Millis::seconds(3600), &mut |_, _| {});
    Ok(MatchRecord {
        id: match_id(0),
        room: "KQ7M2X".parse()?,
        edition: Edition::new(game.clone()).id,
        participants: Vec::new(),
        header: Header::new(game.info(), setup),
        journal_bytes: 0,
        log: GameLog { actions: Vec::new(), initial_state: ().into(), ..table.game().log() },
        unranked: false,
    })
}

fn vary(models: &[MatchRecord], number: u32) -> MatchRecord {
    let mut rng = Rng::new(u64::from(number)).stream("scores");
    let mut record = rng.pick(models).expect("there are games").clone();
    let participants = (0..SEATS).map(|seat| {
        let is_regular = seat == 0 && number.is_multiple_of(REGULAR_EVERY);
        let player = if is_regular { REGULAR } else { number / MATCHES_A_PARTY * SEATS + seat };
        Participant {
            player: Some(player_id(player)),
            name: format!("Player {player}"),
            ..Participant::default()
        }
    });
    record.id = match_id(number);
    record.participants = participants.collect();
    record.log.final_results = Results {
        duration_ms: Millis::seconds(60 + rng.below(240)),
        ..Results::by_score((0..SEATS).map(|_| rng.between(0..=2000)))
    };
    record
}
