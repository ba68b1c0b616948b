//! A whole party-game product around your games: the server, the lobby pages, the browser client
//! and every command.
//!
//! ```
//! use shindig::{App, Screens};
//! use shindig_ranking_file::RankingFile;
//!
//! // This game brings its own screens. For one that does not, give `shindig::screens!("screens")`.
//! let app = App::new().game::<RankingFile>(Screens::NONE);
//! assert_eq!(app.registry().listings()[0].info.id, "ranking-file");
//! // In `main`, `app.run()` now reads the command line and serves.
//! ```

mod app;
mod cli;
mod dev;
mod doc_comments;
mod folders;
mod invite;
mod lan;
mod preload;
mod site;

pub use app::App;
pub use shindig_core::{Screens, screens};
pub use shindig_server::Config;
pub use site::Site;
