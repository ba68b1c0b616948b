//! Ranking File: everyone puts the same things in order, and whoever is closest to the group wins.
//!
//! ```
//! use shindig_core::{Match, Millis, Seat, Setup};
//! use shindig_ranking_file::{Input, RankingFile};
//!
//! let setup = Setup::new(7, ["Ana", "Bo", "Cy"]).set("itemsPerCategory", 3);
//! let mut game = Match::<RankingFile>::new(setup)?;
//! for (seat, ranking) in [(0, [1, 2, 3]), (1, [1, 2, 3]), (2, [3, 2, 1])] {
//!     let input = Input::SubmitRanking { ranking: ranking.into() };
//!     game.input(Millis::seconds(4), Seat(seat), input)?;
//! }
//! game.advance(Millis::seconds(7));
//! assert_eq!(game.results().of(Seat(0)).unwrap().score, 233);
//! # Ok::<(), shindig_core::Rejection>(())
//! ```

mod bot;
mod content;
mod deal;
mod event;
mod history;
mod info;
mod input;
mod round;
mod rules;
mod scoring;
mod settings;
mod state;
mod versions;
mod view;

pub use content::Category;
pub use event::{Event, ScoreChange};
pub use input::Input;
pub use settings::Settings;
pub use state::RankingFile;
pub use view::{
    ConsensusItem, FinalRanking, LiveRanking, Named, NamedResult, PhaseView, PlayerResult,
    PlayerView, Sorting, Topic, View,
};
