//! The `shindig` command: the party server with its built-in games.

use shindig::{App, Screens};

fn main() -> std::process::ExitCode {
    // Each of these games brings its own screens.
    App::new()
        .game::<shindig_pixel_pushers::PixelPushers>(Screens::NONE)
        .game::<shindig_identity_crisis::IdentityCrisis>(Screens::NONE)
        .game::<shindig_ranking_file::RankingFile>(Screens::NONE)
        .game::<shindig_scroll_soul::ScrollSoul>(Screens::NONE)
        .game::<shindig_token_race::TokenRace>(Screens::NONE)
        .duel::<shindig_token_race::TokenRace>()
        .shared_room()
        .run()
}
