//! Running and jumping on one-way platforms, one fixed tick at a time.
//!
//! Speeds are per tick and y grows downward. A [`Platform`] is a function of the tick, so the
//! same code moves a body now and foresees where it could go.
//!
//! ```
//! use shindig_physics::platformer::{Body, Control, Ledge, Movement};
//!
//! let movement = Movement {
//!     body_width: 20.0,
//!     run_speed: 4.0,
//!     jump_speed: 10.0,
//!     gravity: 0.5,
//!     max_fall_speed: 12.0,
//!     grace_ticks: 3,
//!     wrap_width: None,
//! };
//! let floor = Ledge { centre: 0.0, top: 0.0, width: 200.0 };
//! let shelf = Ledge { centre: 0.0, top: -80.0, width: 60.0 };
//! assert!(movement.can_reach(&floor, &shelf, 0));
//!
//! let mut body = Body::standing_at(0.0, 0.0);
//! for tick in 1..=30 {
//!     let control = Control { jump: tick == 1, ..Control::default() };
//!     movement.step(&mut body, control, tick, &[floor, shelf]);
//! }
//! assert_eq!(body.feet.y, shelf.top);
//! ```

mod body;
mod movement;
mod platform;
mod reach;
#[cfg(test)]
mod tests;

pub use body::{Body, Control};
pub use movement::Movement;
pub use platform::{Ledge, Platform};
