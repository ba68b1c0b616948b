//! A whole party-game product around your games: the server, the lobby pages, the browser client
//! and every command.
//!
//! ```
//! use shindig::{App, Screens};
//! use shindig_ranking_file::RankingFile;
//!
//! // A game with screens of its own names their folder: `shindig::screens!("screens")`.
//! let app = App::new().game::<RankingFile>(Screens::NONE);
//! assert_eq!(app.registry().listings()[0].info.id, "ranking-file");
//! // In `main`, `app.run()` now reads the command line and serves.
//! ```

mod app;
mod cli;
mod dev;
mod invite;
mod lan;
mod preload;
mod screens;
mod web;

pub use app::App;
#[doc(hidden)]
pub use rust_embed;
pub use screens::Screens;
pub use web::Site;
