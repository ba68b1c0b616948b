//! A set of games with their screens.

use std::process::ExitCode;

use clap::Parser;
use shindig_core::{Game, Registry};

use crate::cli::Cli;
use crate::{Screens, Site};

/// A product: some games, and everything needed to play them.
#[derive(Default)]
pub struct App {
    pub(crate) registry: Registry,
    /// By game id.
    pub(crate) screens: Vec<(&'static str, Screens)>,
    pub(crate) duel: Option<&'static str>,
    pub(crate) has_shared_room: bool,
}

impl App {
    /// A product with no games yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game, with its [screens](crate::screens!).
    ///
    /// # Panics
    /// If it has a game with that id already.
    #[track_caller]
    pub fn game<G: Game>(mut self, screens: Screens) -> Self {
        self.registry = self.registry.with::<G>();
        self.screens.push((G::INFO.id, screens));
        self
    }

    /// Offers one of its games, which two must be able to play, as the private duel at `/duel`.
    pub fn duel<G: Game>(self) -> Self {
        Self { duel: Some(G::INFO.id), ..self }
    }

    /// Offers the room that single-player games share, with `/flappy-buffalo` and `/board`.
    pub fn shared_room(self) -> Self {
        Self { has_shared_room: true, ..self }
    }

    /// Its games, to start a [`shindig_server::Server`] with.
    pub fn registry(&self) -> Registry {
        self.registry.clone()
    }

    /// The pages and their files, to mount beside a [`shindig_server::Server`]'s router.
    pub fn site(&self) -> Site {
        Site::new(self)
    }

    /// Reads the command line and does what it says.
    pub fn run(self) -> ExitCode {
        match Cli::parse().run(self) {
            Ok(code) => code,
            // As in `shindig replay m.jsonl | head`.
            Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
            Err(error) => {
                eprintln!("error: {error:#}");
                ExitCode::FAILURE
            }
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let is_bare = error.chain().count() == 1;
    is_bare
        && error
            .downcast_ref::<std::io::Error>()
            .is_some_and(|io| io.kind() == std::io::ErrorKind::BrokenPipe)
}
