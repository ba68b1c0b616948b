//! Token Race: two runners, one mirrored arena, and sixty seconds to collect more tokens than the
//! other.
//!
//! ```
//! use shindig_core::{Match, Millis, Seat, Setup, Viewer};
//! use shindig_token_race::{Input, PhaseName, TokenRace};
//!
//! let mut game = Match::<TokenRace>::new(Setup::new(7, ["Ana", "Bo"]))?;
//! game.input(Millis(500), Seat(0), Input::Move { dx: 1.0, dy: 0.0 })?;
//! game.advance(Millis::seconds(4));
//! assert_eq!(game.view(Viewer::Audience).phase, PhaseName::Active);
//! # Ok::<(), shindig_core::Rejection>(())
//! ```

mod arena;
mod bot;
mod event;
mod history;
mod info;
mod input;
mod rules;
mod scoring;
mod state;
mod tokens;
mod view;

pub use arena::{MAP, Point, RUNNER_RADIUS, SPEED, TILE, Tile};
pub use event::Event;
pub use input::Input;
pub use state::{Runner, TokenRace};
pub use tokens::Tokens;
pub use view::{Arena, PhaseName, PlayerView, View};
