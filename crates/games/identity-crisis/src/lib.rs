//! Identity Crisis: everyone can see your card but you. Ask yes-or-no questions, then guess.
//!
//! ```
//! use shindig_core::{Match, Millis, Seat, Setup, Viewer};
//! use shindig_identity_crisis::{IdentityCrisis, Input};
//!
//! let mut game = Match::<IdentityCrisis>::new(Setup::new(7, ["Ana", "Bo", "Cy"]))?;
//! assert_eq!(game.view(Viewer::Player(Seat(0))).my_identity, None);
//!
//! // Bo can see Ana's card, and whispers it to her.
//! let card = game.view(Viewer::Player(Seat(1))).other_players_identities[0].clone();
//! game.input(Millis::seconds(5), Seat(0), Input::EarlyGuess { guess: card.identity.clone() })?;
//! assert_eq!(game.view(Viewer::Player(Seat(0))).my_identity, Some(card));
//! # Ok::<(), shindig_core::Rejection>(())
//! ```

mod bot;
mod content;
mod deal;
mod event;
mod guessing;
mod history;
mod identity;
mod index;
mod info;
mod input;
mod matching;
mod old_matching;
mod rules;
mod scoring;
mod settings;
mod spelling;
mod state;
mod traits;
mod versions;
mod view;
mod visibility;

pub use event::{Assignment, Event};
pub use identity::Identity;
pub use input::{Input, Vote};
pub use settings::Settings;
pub use state::IdentityCrisis;
pub use traits::STOCK_QUESTIONS;
pub use view::{
    Attempt, Ballot, Card, OpenQuestion, PastQuestion, PhaseView, PlayerView, Reveal, Tally, View,
};
