//! The games that the targets play.

use std::sync::LazyLock;

use shindig_core::Registry;

/// The five games, with their packs already read.
pub static GAMES: LazyLock<Registry> = LazyLock::new(|| {
    let games = Registry::new()
        .with::<shindig_identity_crisis::IdentityCrisis>()
        .with::<shindig_pixel_pushers::PixelPushers>()
        .with::<shindig_ranking_file::RankingFile>()
        .with::<shindig_scroll_soul::ScrollSoul>()
        .with::<shindig_token_race::TokenRace>();
    games.iter().for_each(|game| _ = game.pack());
    games
});
