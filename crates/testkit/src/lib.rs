//! Checks that a Shindig game replays, restores, refuses bad input and keeps its secrets.
//!
//! A game with a bot and a built-in pack needs one line, `shindig_testkit::check::<MyGame>()`.
//! [`Kit`] has the options, and [`Secret`] describes what a viewer must not learn. A failed check
//! panics with the journal that reproduces it.
//!
//! ```
//! # use serde::{Deserialize, Serialize};
//! # use shindig_core::*;
//! use shindig_testkit::{Kit, Secret};
//!
//! /// The highest sealed bid wins.
//! #[derive(Clone, Serialize, Deserialize)]
//! struct Auction(Vec<u8>);
//! # impl Game for Auction {
//! #     type Settings = ();
//! #     type Content = ();
//! #     type Input = u8;
//! #     type View = Option<u8>;
//! #     type Event = ();
//! #     const INFO: GameInfo = GameInfo::new("auction", "Auction", 2, 4);
//! #     fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
//! #         Ok(Self(vec![0; cx.players.count()]))
//! #     }
//! #     fn input(&mut self, seat: Seat, bid: u8, _: &mut Context<Self>) -> Result<(), Rejection> {
//! #         self.0[seat.index()] = bid;
//! #         Ok(())
//! #     }
//! #     fn deadline(&self) -> Option<Millis> { Some(Millis::seconds(10)) }
//! #     fn view(&self, viewer: Viewer, _: &Scene<Self>) -> Option<u8> {
//! #         viewer.seat().map(|seat| self.0[seat.index()])
//! #     }
//! #     fn results(&self, _: &Scene<Self>) -> Results {
//! #         Results::by_score(self.0.iter().map(|&bid| i32::from(bid)))
//! #     }
//! # }
//!
//! // It has no bot, so the kit's players send these.
//! let kit = Kit::<Auction>::new().inputs([1, 20, 99]);
//! kit.check();
//!
//! // Had the others bid differently, nobody could tell before the end.
//! kit.check_secret(&Secret::new().change_inputs(|bid: &mut u8, _| *bid /= 2));
//! ```

mod changes;
mod comparison;
mod contracts;
mod coverage;
mod crowd;
mod dealing;
mod failure;
mod frames;
mod guesses;
mod guessing;
mod inputs;
mod keys;
mod kit;
mod message;
mod play;
mod played;
mod probe;
mod report;
mod results;
mod run;
mod secrecy;
mod secret;
mod sent;
mod settings;
mod unordered;
mod upgrades;

pub use failure::{Check, Failure};
pub use kit::Kit;
pub use report::Report;
pub use secret::{Fork, Secret};

/// Puts a game that has a bot through [`Kit::check`]. That finds no leaks; [`Kit::check_secret`] does.
///
/// # Panics
/// If a check fails.
#[track_caller]
pub fn check<G: shindig_core::Game>() -> Report {
    Kit::<G>::new().check()
}
