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
mod event;
mod history;
mod info;
mod input;
mod polarity;
mod presence;
mod rules;
mod scoring;
mod settings;
mod view;
mod world;

pub use content::{Difficulty, Level, Point, Waypoint};
pub use course::{Course, Courses};
pub use event::Event;
pub use input::Input;
pub use rules::PixelPushers;
pub use scoring::LevelResult;
pub use settings::Settings;
pub use view::{PhaseName, PlayerStats, PlayerView, Polarity, View, Warning};
pub use world::{BALL_RADIUS, Ball, FIELD, PUSHER_RADIUS, Pusher, WAYPOINT_RADIUS, World};
