//! The engine: write a game's rules as a [`Game`], and a [`Match`] runs, records, saves and
//! restores it. Nothing here reads a clock, a file or the system's randomness.
//!
//! ```
//! use serde::{Deserialize, Serialize};
//! use shindig_core::*;
//!
//! /// Whoever buzzes most in ten seconds wins.
//! #[derive(Clone, Serialize, Deserialize)]
//! struct Buzzer(Vec<i32>);
//!
//! impl Game for Buzzer {
//!     type Settings = ();
//!     type Content = ();
//!     type Input = ();
//!     type View = Vec<i32>;
//!     type Event = ();
//!     const INFO: GameInfo = GameInfo::new("buzzer", "Buzzer", 2, 8);
//!
//!     fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
//!         Ok(Self(vec![0; cx.players.count()]))
//!     }
//!     fn input(&mut self, seat: Seat, (): (), _: &mut Context<Self>) -> Result<(), Rejection> {
//!         self.0[seat.index()] += 1;
//!         Ok(())
//!     }
//!     fn deadline(&self) -> Option<Millis> {
//!         Some(Millis::seconds(10))
//!     }
//!     fn view(&self, _: Viewer, _: &Scene<Self>) -> Vec<i32> {
//!         self.0.clone()
//!     }
//!     fn results(&self, _: &Scene<Self>) -> Results {
//!         Results::by_score(self.0.clone())
//!     }
//! }
//!
//! let mut game = Match::<Buzzer>::new(Setup::new(7, ["Ana", "Bo"]))?;
//! game.input(Millis(1200), Seat(1), ())?;
//! game.advance(Millis::seconds(10));
//! assert!(game.is_over());
//! assert_eq!(game.results().rankings[0].seat, Seat(1));
//! # Ok::<(), Rejection>(())
//! ```

mod answers;
mod blank_inputs;
mod bot;
mod checksum;
mod content;
mod difference;
mod document;
mod erased;
mod error_code;
mod excerpt;
mod feed;
mod frame;
mod game;
mod history;
mod info;
mod journal;
mod json;
mod letters;
mod long_list;
mod players;
mod random;
mod registry;
mod rejection;
mod results;
mod runner;
mod screens;
mod seat;
mod settings;
mod setup;
mod table;
mod team;
mod time;
#[cfg(feature = "ts")]
pub mod typescript;

pub use answers::Answers;
pub use bot::AnyBot;
pub use checksum::Checksum;
pub use content::{
    Column, Content, Difficulty, Flaw, Loaded, Pack, PackError, PackFormat, PackNote, Problem,
    tidy_list, tidy_text,
};
pub use difference::Difference;
pub use document::Document;
pub use erased::{AnyMatch, InputKind};
pub use error_code::ErrorCode;
pub use excerpt::Excerpt;
pub use feed::{Feed, Output};
pub use frame::{
    Entity, EntityField, EntityLayout, EntityTable, Field, FieldKind, FieldValue, Frame,
    FrameLayout, Group, Sharing,
};
pub use game::{Bot, Context, Game, Plan, Scene, Sight};
pub use history::{Digest, Filter, FilterKind, GameLog, LoggedAction};
pub use info::{GameInfo, LateJoin};
pub use journal::{Act, End, Header, JournalError, Line, Replay, Shown};
pub use letters::{is_unprintable, plain_spelling};
pub use long_list::{AnyList, Iter as LongListIter, LongList};
pub use players::{Players, Presence};
pub use random::{Rng, Seed, SeedError};
pub use registry::{AnyGame, Listing, PackJson, Registry};
pub use rejection::Rejection;
pub use results::{Award, Outcome, Ranking, Results, Score, leaders, shared_ranks};
pub use runner::Match;
#[cfg(all(feature = "embed-screens", not(debug_assertions)))]
#[doc(hidden)]
pub use rust_embed;
pub use screens::Screens;
pub use seat::{Seat, To, Viewer};
#[doc(hidden)]
pub use serde;
#[doc(no_inline)]
pub use serde_json::json;
#[doc(hidden)]
pub use settings::declare;
pub use settings::{
    Choice, Control, Setting, SettingKind, SettingValues, Settings, resolve_settings,
};
pub use setup::{Past, Setup};
pub use table::Table;
pub use team::{Role, Team};
pub use time::{Millis, Ticker};
