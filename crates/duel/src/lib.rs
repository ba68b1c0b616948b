//! The private duel: two accounts that the operator issued, one invitation, and refereed rounds
//! whose results are stored once. There are no watchers, and nobody types anything that another
//! will read.
//!
//! ```
//! use std::sync::Arc;
//! use shindig_core::{Millis, Registry, Rng, Seed};
//! use shindig_duel::{Account, Duel, DuelPhase};
//! use shindig_lobby::{Limits, Room, Services};
//!
//! let services = Arc::new(Services::new(Registry::new(), Limits::default(), || Seed::from(7)));
//! let [ana, bo] = [1, 2].map(|seed| Account::draw(&mut Rng::new(seed)));
//! let mut duel = Duel::new("KQ7M2X".parse()?, services, "token-race", &ana, "first try");
//!
//! let member = duel.admit(Millis(0), &ana.id, "{}")?;
//! let invitation = duel.you(member).invitation.expect("a lone player can invite");
//! duel.accept(Millis(900), &bo, &invitation.hash())?;
//! assert_eq!((duel.view().phase, duel.view().players.len()), (DuelPhase::Waiting, 2));
//! # Ok::<(), shindig_core::Rejection>(())
//! ```

mod account;
mod board;
mod codes;
mod kind;
mod report;
mod result;
mod round;
mod seats;
mod secret;
mod sessions;
mod state;
mod view;

pub use account::{Account, REVOKED, Session, Tester};
pub use board::{BestScore, counted_scores, is_round};
pub use codes::DuelCode;
pub use kind::DuelCommand;
pub use report::{Complaint, Report};
pub use result::{DuelResult, ResultStatus, Side};
pub use secret::{Secret, SecretHash};
pub use state::{Departure, Duel};
pub use view::{DuelPhase, DuelView, DuelYou, Duellist};
