//! `shindig types`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use shindig_core::typescript::Declarations;
use shindig_core::{GameLog, Listing, Registry};
use shindig_duel::{Complaint, DuelCommand, DuelView, DuelYou};
use shindig_lobby::{Command, Join, PartyView, PartyYou};
use shindig_protocol::ServerMessage;
use shindig_server::duel::{DuelAbout, DuelBoard, DuelMe};
use shindig_server::{HistoryPage, Leaderboard, MatchDetail, Measure, Period, Sort, Timeline};

/// Write TypeScript declarations for the protocol and for each game
#[derive(clap::Args)]
pub(super) struct Types {
    /// The folder to write protocol.d.ts and <game>.d.ts into
    folder: PathBuf,
}

impl Types {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let protocol = Declarations::default()
            .with::<ServerMessage>()
            .with::<Listing>()
            .with::<GameLog>()
            .with::<HistoryPage>()
            .with::<Sort>()
            .with::<MatchDetail>()
            .with::<Timeline>()
            .with::<Leaderboard>()
            .with::<Measure>()
            .with::<Period>()
            .with::<DuelAbout>()
            .with::<DuelMe>()
            .with::<DuelBoard>()
            .with::<DuelView>()
            .with::<DuelYou>()
            .with::<DuelCommand>()
            .with::<Complaint>()
            .with::<Join>()
            .with::<Command>()
            .with::<PartyView>()
            .with::<PartyYou>();
        let games = registry.iter().filter_map(|game| Some((game.info().id, game.typescript()?)));
        for (name, text) in games.chain([("protocol", protocol.finish())]) {
            let path = self.folder.join(format!("{name}.d.ts"));
            let written =
                std::fs::create_dir_all(&self.folder).and_then(|()| std::fs::write(&path, text));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}
