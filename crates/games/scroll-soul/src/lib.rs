//! Scroll Soul: climb an endless course ahead of rising lava, while pop-up ads get in the way.
//!
//! ```
//! use shindig_core::{Match, Millis, Seat, Setup, Viewer};
//! use shindig_scroll_soul::{Input, Phase, ScrollSoul};
//!
//! let mut game = Match::<ScrollSoul>::new(Setup::new(7, ["Ana", "Bo"]))?;
//! // Bo jumps just as the lava comes to the floor, and Ana does not.
//! game.input(Millis(7900), Seat(1), Input::Move { dx: 0.0, jump: true })?;
//! game.advance(Millis::seconds(10));
//!
//! let view = game.view(Viewer::Audience);
//! assert_eq!((view.phase, view.winner), (Phase::GameOver, Some(Seat(1))));
//! # Ok::<(), shindig_core::Rejection>(())
//! ```

mod ads;
mod bot;
mod climber;
mod content;
mod course;
mod event;
mod feats;
mod history;
mod info;
mod input;
mod popups;
mod rules;
mod scoring;
mod scroll;
mod settings;
mod stage;
mod state;
mod versions;
mod view;
mod window;

pub use ads::{AdStats, Effect, Rect};
pub use course::{Course, Kind, Platform};
pub use event::{Dismissal, Event};
pub use input::{Input, Point};
pub use scoring::FinalRanking;
pub use settings::Settings;
pub use stage::{MOVEMENT, STAGE, Stage};
pub use state::{Phase, ScrollSoul};
pub use view::{AdTemplate, AdView, PlayerView, View};
