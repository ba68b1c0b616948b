//! Pixel Pushers: a team shoves one ball past waypoints and into a goal, while one player at a
//! time turns into a magnet.
//!
//! ```
//! use shindig_core::{Match, Millis, Seat, Setup, Viewer};
//! use shindig_pixel_pushers::{Input, PhaseName, PixelPushers};
//!
//! let mut game = Match::<PixelPushers>::new(Setup::new(7, ["Ana", "Bo"]))?;
//! game.input(Millis(500), Seat(0), Input::Move { dx: 1.0, dy: 0.0 })?;
//! game.advance(Millis::seconds(4));
//! assert_eq!(game.view(Viewer::Audience).phase, PhaseName::Active);
//! # Ok::<(), shindig_core::Rejection>(())
//! ```

mod bot;
mod content;
mod course;
mod deal;
mod event;
mod history;
mod info;
mod input;
mod level;
mod magnet;
mod polarity;
mod presence;
mod routes;
mod rules;
mod scoring;
mod settings;
mod sizes;
mod state;
mod versions;
mod view;
mod world;

pub use event::Event;
pub use input::Input;
pub use level::{Level, Point, Waypoint};
pub use polarity::{Polarity, Warning};
pub use scoring::PlayerStats;
pub use settings::Settings;
pub use sizes::{ATTRACTION_RADIUS, BALL_RADIUS, FIELD, PUSHER_RADIUS, WAYPOINT_RADIUS};
pub use state::{LevelResult, PixelPushers};
pub use view::{PhaseName, PlayerView, View};
pub use world::{Ball, Pusher, World};
