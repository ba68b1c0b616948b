//! What a product is made of.

use shindig_core::{Game, Registry, Screens};
use shindig_server::Config;

use crate::folders::{self, Folders};
use crate::site::Site;

type Change = Box<dyn Fn(&mut Config) + Send + Sync>;

/// A product: some games, and everything needed to play them.
pub struct App {
    pub(crate) registry: Registry,
    pub(crate) folders: Folders,
    pub(crate) duel: Option<&'static str>,
    pub(crate) has_shared_room: bool,
    changes: Vec<Change>,
}

impl App {
    /// A product with no games yet.
    pub fn new() -> Self {
        let mut folders = Folders::default();
        folders.add(folders::PARTY);
        Self {
            registry: Registry::new(),
            folders,
            duel: None,
            has_shared_room: false,
            changes: Vec::new(),
        }
    }

    /// Adds a game, with [its own screens](Game::SCREENS) and [any others](crate::screens!). A file
    /// in `screens` replaces the game's own file of that name.
    ///
    /// # Panics
    /// If it has a game with that id already.
    #[track_caller]
    pub fn game<G: Game>(mut self, screens: Screens) -> Self {
        self.registry = self.registry.with::<G>();
        let under = folders::of_game(G::INFO.id);
        self.folders.add(&[(&under, G::SCREENS), (&under, screens)]);
        self
    }

    /// Offers one of its games, which two must be able to play, as the private duel at `/duel`.
    pub fn duel<G: Game>(mut self) -> Self {
        self.duel = Some(G::INFO.id);
        self.folders.add(folders::DUEL);
        self
    }

    /// Offers the room that single-player games share, with `/flappy-buffalo` and `/board`.
    pub fn shared_room(mut self) -> Self {
        self.has_shared_room = true;
        self.folders.add(folders::SHARED_ROOM);
        self
    }

    /// Changes the server's defaults. An option that is given on the command line, or as its
    /// environment variable, still has the last word. Several changes apply in order.
    ///
    /// ```
    /// let app = shindig::App::new().configure(|config| config.limits.audience = 100);
    /// assert_eq!(app.config().limits.audience, 100);
    /// ```
    pub fn configure(mut self, change: impl Fn(&mut Config) + Send + Sync + 'static) -> Self {
        self.changes.push(Box::new(change));
        self
    }

    /// Its games, to start a [`shindig_server::Server`] with.
    pub fn registry(&self) -> Registry {
        self.registry.clone()
    }

    /// Its settings, to start a [`shindig_server::Server`] with. They hold its site's version.
    pub fn config(&self) -> Config {
        self.configured(Config::default(), &self.site())
    }

    /// The pages and their files, to mount beside a [`shindig_server::Server`]'s router.
    pub fn site(&self) -> Site {
        Site::new(&self.folders)
    }

    pub(crate) fn configured(&self, mut config: Config, site: &Site) -> Config {
        config.hub.assets = site.version().into();
        self.changes.iter().for_each(|change| change(&mut config));
        config
    }
}

impl Default for App {
    fn default() -> Self {
        Self::new()
    }
}
