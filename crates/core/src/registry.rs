//! Games by id, for hosts that choose them at run time.

use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde_json::{Value, value::RawValue};

use crate::blank_inputs::blank_inputs;
use crate::bot::SeatedBot;
use crate::runner::NO_CONTENT;
use crate::{
    AnyBot, AnyMatch, Content, ErrorCode, Game, GameInfo, Header, Loaded, Match, Millis, Pack,
    PackError, PackFormat, PackNote, Plan, Rejection, Rng, Seat, Setting, Settings, Setup, Table,
    To, resolve_settings,
};

/// The games that a host offers.
#[derive(Clone, Default)]
pub struct Registry {
    games: Vec<Arc<dyn AnyGame>>,
}

impl Registry {
    /// No games yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game with its built-in pack.
    ///
    /// # Panics
    /// If it has a game with that id already.
    #[track_caller]
    pub fn with<G: Game>(mut self) -> Self {
        assert!(
            self.get(G::INFO.id).is_err(),
            "the game {:?} is registered twice: give each game its own id, and let one game play \
             its older rules by setting `oldest_rules_version`",
            G::INFO.id
        );
        self.insert(Arc::new(GameWithPack::<G>::new(OnceLock::new())));
        self
    }

    /// Adds a game or replaces the one with its id, as when giving it another pack.
    pub fn insert(&mut self, game: Arc<dyn AnyGame>) {
        match self.games.iter_mut().find(|known| known.info().id == game.info().id) {
            Some(known) => *known = game,
            None => self.games.push(game),
        }
    }

    /// Finds a game.
    ///
    /// # Errors
    /// `UNKNOWN_GAME`, listing the games that there are.
    pub fn get(&self, id: &str) -> Result<&Arc<dyn AnyGame>, Rejection> {
        self.iter().find(|game| game.info().id == id).ok_or_else(|| {
            let ids = self.iter().map(|game| game.info().id).collect::<Vec<_>>().join(", ");
            ErrorCode::UnknownGame.because(format!("There is no game {id:?}. Choose from: {ids}."))
        })
    }

    /// Every game, in the order added.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<dyn AnyGame>> {
        self.games.iter()
    }

    /// Every game's entry in the catalogue.
    pub fn listings(&self) -> Vec<Listing> {
        self.iter().map(|game| game.listing()).collect()
    }
}

/// A game as a menu needs it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    /// Its description and policies.
    #[serde(flatten)]
    pub info: GameInfo,
    /// Its settings.
    pub settings_schema: Vec<Setting>,
    /// Whether bots can play it.
    pub has_bot: bool,
    /// Whether it draws from a content pack.
    pub has_content: bool,
    /// How that pack is written.
    pub pack_format: PackFormat,
}

/// A game of any type, together with a pack.
pub trait AnyGame: Send + Sync {
    /// Its description.
    fn info(&self) -> &GameInfo;
    /// Its entry in the catalogue.
    fn listing(&self) -> Listing;
    /// Whether `json` is a well-formed [heading](Game::is_heading).
    fn is_heading(&self, json: &str) -> bool;
    /// One well-formed input of each kind, with empty values and no optional fields, to make
    /// forms from. A kind whose `Deserialize` refuses empty values is left out.
    fn blank_inputs(&self) -> Vec<Value>;
    /// See [`Game::typescript`].
    fn typescript(&self) -> Option<String>;
    /// See [`Match::with_pack`].
    fn start(&self, setup: Setup) -> Result<Box<dyn AnyMatch>, Rejection>;
    /// See [`Match::restore`].
    fn restore(&self, saved: &str) -> Result<Box<dyn AnyMatch>, Rejection>;
    /// See [`Match::recover`].
    fn recover(
        &self,
        saved: &str,
        journal: &dyn Fn() -> Option<String>,
    ) -> Result<Box<dyn AnyMatch>, Rejection>;
    /// A bot that takes `seat` at match time `now`, if the game has bots.
    fn bot(&self, now: Millis, seat: Seat, rng: Rng) -> Option<Box<dyn AnyBot>>;
    /// The same game with another pack; see [`Pack::load`].
    fn with_pack(&self, text: &str) -> Result<Loaded<Arc<dyn AnyGame>>, PackError>;
    /// The same game with more in its pack; see [`Pack::extended`].
    fn with_more(&self, text: &str) -> Result<Loaded<Arc<dyn AnyGame>>, PackError>;
    /// The pack, written out.
    fn pack(&self) -> &PackJson;
    /// The pack's [own entries](Pack::own), as a pack by themselves.
    fn own_entries(&self) -> String;
    /// See [`Game::review_pack`]. Only the number of the setup's players counts, which may be any.
    fn review_pack(&self, setup: &Setup) -> Vec<PackNote>;

    /// The first line of a journal that replays anywhere.
    fn header(&self, setup: Setup) -> Header {
        Header { content: Some(self.pack().json.clone()), ..Header::new(self.info(), setup) }
    }

    /// A new match with a bot in every seat. The bots' randomness comes from the match's seed.
    ///
    /// # Errors
    /// If the match cannot start, or `NO_BOT`.
    fn bot_table(&self, setup: Setup, watched: To) -> Result<Table, Rejection> {
        const NO_BOT: Rejection = ErrorCode::NoBot.fixed("This game has no bot.");
        let mut rng = Rng::new(setup.seed).stream("bots");
        let count = setup.players.len();
        let mut table = Table::new(self.start(setup)?, watched);
        for seat in Seat::all(count) {
            let bot = self.bot(Millis::ZERO, seat, Rng::new(rng.seed())).ok_or(NO_BOT)?;
            table.set_bot(seat, Some(bot));
        }
        Ok(table)
    }
}

/// A pack in the form that journals and databases keep.
#[derive(Debug)]
pub struct PackJson {
    /// The entries.
    pub json: Box<RawValue>,
    /// How many there are.
    pub entries: usize,
    /// If it [extends](Pack::extended) another pack, how many of them were added.
    pub added: Option<usize>,
}

/// The built-in pack is parsed at first use, so a host pays only for the games that it runs.
struct GameWithPack<G: Game> {
    pack: OnceLock<Option<Arc<Pack<G::Content>>>>,
    json: OnceLock<PackJson>,
}

impl<G: Game> GameWithPack<G> {
    fn new(pack: OnceLock<Option<Arc<Pack<G::Content>>>>) -> Self {
        Self { pack, json: OnceLock::new() }
    }

    fn erase(loaded: Loaded<Pack<G::Content>>) -> Loaded<Arc<dyn AnyGame>> {
        let Loaded { pack, skipped, remarks } = loaded;
        Loaded { pack: Arc::new(Self::new(Some(Arc::new(pack)).into())), skipped, remarks }
    }

    fn content(&self) -> Result<Arc<Pack<G::Content>>, Rejection> {
        self.pack.get_or_init(|| Pack::built_in().map(Arc::new)).clone().ok_or(NO_CONTENT)
    }
}

impl<G: Game> AnyGame for GameWithPack<G> {
    fn info(&self) -> &GameInfo {
        const { &G::INFO }
    }

    fn listing(&self) -> Listing {
        let supports_teams = G::INFO.supports_teams || !G::INFO.teams.is_empty();
        Listing {
            info: GameInfo { supports_teams, ..G::INFO },
            settings_schema: G::Settings::schema(),
            has_bot: G::bot().is_some(),
            has_content: G::Content::MIN_ENTRIES > 0,
            pack_format: PackFormat::of::<G::Content>(),
        }
    }

    fn is_heading(&self, json: &str) -> bool {
        serde_json::from_str(json).is_ok_and(|input| G::is_heading(&input))
    }

    fn blank_inputs(&self) -> Vec<Value> {
        blank_inputs::<G::Input>()
    }

    fn typescript(&self) -> Option<String> {
        G::typescript()
    }

    fn start(&self, setup: Setup) -> Result<Box<dyn AnyMatch>, Rejection> {
        Ok(Box::new(Match::<G>::with_pack(setup, self.content()?)?))
    }

    fn restore(&self, saved: &str) -> Result<Box<dyn AnyMatch>, Rejection> {
        Ok(Box::new(Match::<G>::restore(saved, self.content()?)?))
    }

    fn recover(
        &self,
        saved: &str,
        journal: &dyn Fn() -> Option<String>,
    ) -> Result<Box<dyn AnyMatch>, Rejection> {
        Ok(Box::new(Match::<G>::recover(saved, self.content()?, journal)?))
    }

    fn bot(&self, now: Millis, seat: Seat, rng: Rng) -> Option<Box<dyn AnyBot>> {
        Some(Box::new(SeatedBot::<G>::new(now, seat, rng, self.content().ok()?)?))
    }

    fn with_pack(&self, text: &str) -> Result<Loaded<Arc<dyn AnyGame>>, PackError> {
        Pack::load(text).map(Self::erase)
    }

    fn with_more(&self, text: &str) -> Result<Loaded<Arc<dyn AnyGame>>, PackError> {
        self.content()
            .map_or_else(|_| Pack::load(text), |pack| pack.extended(text))
            .map(Self::erase)
    }

    fn pack(&self) -> &PackJson {
        self.json.get_or_init(|| {
            let pack = self.content().ok();
            let text = pack.as_ref().map_or_else(|| "[]".into(), |pack| pack.to_json());
            PackJson {
                json: RawValue::from_string(text).expect("a pack is written as JSON"),
                entries: pack.as_ref().map_or(0, |pack| pack.len()),
                added: pack.filter(|pack| pack.is_extended()).map(|pack| pack.own().len()),
            }
        })
    }

    fn own_entries(&self) -> String {
        let pack = self.content();
        crate::json::text(&pack.as_ref().map_or(&[][..], |pack| pack.own()))
    }

    fn review_pack(&self, setup: &Setup) -> Vec<PackNote> {
        let Ok(content) = self.content() else { return Vec::new() };
        let Ok(values) = resolve_settings(&G::Settings::schema(), &setup.settings) else {
            return Vec::new();
        };
        G::review_pack(&Plan {
            content: &content,
            settings: &G::Settings::from_resolved(&values),
            players: setup.players.len(),
            party_round: setup.past.party_round,
        })
    }
}
