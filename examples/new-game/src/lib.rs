//! The two games that the tutorial walks through.

pub mod lowball;
pub mod tic_tac_toe;

/// The programs on the manual's pages for authors run as documentation tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../docs/entities.md")]
    mod entities {}
    #[doc = include_str!("../../../docs/game-content.md")]
    mod game_content {}
    #[doc = include_str!("../../../docs/game-history.md")]
    mod game_history {}
    #[doc = include_str!("../../../docs/game-info.md")]
    mod game_info {}
    #[doc = include_str!("../../../docs/physics.md")]
    mod physics {}
    #[doc = include_str!("../../../docs/real-time.md")]
    mod real_time {}
    #[doc = include_str!("../../../docs/settings.md")]
    mod settings {}
    #[doc = include_str!("../../../docs/teams.md")]
    mod teams {}
}
