//! One small game as its author might ship it over time.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use shindig_core::*;

pub const LENGTH: Millis = Millis::seconds(600);

pub type First = Tally<0, Coins>;
/// Coins count double, with no new version.
pub type SlyBalance = Tally<1, Coins>;
/// The results give a bonus, with no new version.
pub type SlyScoring = Tally<2, Coins>;
/// A field is renamed and one is added, with no new version.
pub type SlyShape = Tally<0, Gold>;
/// Version 2 doubles coins and gives the bonus, and keeps version 1.
pub type Patched = Tally<3, Coins>;
/// The same in a new shape, which it does not declare.
pub type HalfDeclared = Tally<3, Gold>;
/// The same in a new shape that cannot read the old.
pub type Reshaped = Tally<4, Gold>;
/// The same in a new shape that can.
pub type Widened = Tally<4, CountedCoins>;
/// Version 2, and no other.
pub type Forgetful = Tally<5, Coins>;
/// A new shape that claims to play version 1, but doubles its coins too.
pub type Careless = Tally<6, Gold>;
/// A new shape that claims to play version 1, but takes no more than one coin.
pub type Stricter = Tally<7, Gold>;
/// It claims to play version 1, and panics if asked to.
pub type Untried = Tally<8, Coins>;

struct Build {
    info: GameInfo,
    doubles_from: u32,
    bonus_from: u32,
    most_coins: i32,
    works_from: u32,
}

const ONE: GameInfo = GameInfo::new("tally", "Tally", 2, 2);
const TWO: GameInfo = GameInfo { rules_version: 2, oldest_rules_version: Some(1), ..ONE };
const FIRST: Build =
    Build { info: ONE, doubles_from: 2, bonus_from: 2, most_coins: 9, works_from: 1 };
const RESHAPED: Build = Build { info: GameInfo { reshaped_in: Some(2), ..TWO }, ..FIRST };

const BUILDS: [Build; 9] = [
    FIRST,
    Build { doubles_from: 1, ..FIRST },
    Build { bonus_from: 1, ..FIRST },
    Build { info: TWO, ..FIRST },
    RESHAPED,
    Build { info: GameInfo { rules_version: 2, ..ONE }, ..FIRST },
    Build { doubles_from: 1, ..RESHAPED },
    Build { most_coins: 1, ..RESHAPED },
    Build { info: TWO, works_from: 2, ..FIRST },
];

pub trait Purse: Clone + Default + Serialize + DeserializeOwned + Send + 'static {
    fn add(&mut self, coins: i32);
    fn total(&self) -> i32;
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Coins {
    coins: i32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct CountedCoins {
    coins: i32,
    #[serde(default)]
    pub moves: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Gold {
    piles: Vec<i32>,
}

impl Purse for Coins {
    fn add(&mut self, coins: i32) {
        self.coins += coins;
    }

    fn total(&self) -> i32 {
        self.coins
    }
}

impl Purse for CountedCoins {
    fn add(&mut self, coins: i32) {
        self.coins += coins;
        self.moves += 1;
    }

    fn total(&self) -> i32 {
        self.coins
    }
}

impl Purse for Gold {
    fn add(&mut self, coins: i32) {
        self.piles.push(coins);
    }

    fn total(&self) -> i32 {
        self.piles.iter().sum()
    }
}

/// Players put coins in their purses, until one has 30.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tally<const BUILD: usize, P> {
    pub purses: Vec<P>,
}

impl<const BUILD: usize, P: Purse> Game for Tally<BUILD, P> {
    type Settings = ();
    type Content = ();
    type Input = i32;
    type View = Vec<i32>;
    type Event = i32;
    const INFO: GameInfo = BUILDS[BUILD].info;

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        assert!(cx.rules_version >= BUILDS[BUILD].works_from);
        Ok(Self { purses: vec![P::default(); cx.players.count()] })
    }

    fn input(&mut self, seat: Seat, coins: i32, cx: &mut Context<Self>) -> Result<(), Rejection> {
        if !(1..=BUILDS[BUILD].most_coins).contains(&coins) {
            return Err(Rejection::invalid("That is no handful."));
        }
        let purse = &mut self.purses[seat.index()];
        purse.add(if cx.rules_version >= BUILDS[BUILD].doubles_from { 2 * coins } else { coins });
        cx.emit(To::ALL, coins);
        if purse.total() >= 30 {
            cx.finish();
        }
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(LENGTH)
    }

    fn view(&self, _: Viewer, _: &Scene<Self>) -> Vec<i32> {
        self.purses.iter().map(P::total).collect()
    }

    fn results(&self, scene: &Scene<Self>) -> Results {
        let bonus = if scene.rules_version >= BUILDS[BUILD].bonus_from { 100 } else { 0 };
        Results::by_score(self.purses.iter().map(|purse| purse.total() + bonus))
    }
}

/// A match in which the first seat has put in 3 and 4, with its journal so far.
pub fn begun<G: Game<Input = i32>>() -> (Match<G>, String) {
    let setup = Setup::numbered(7, 2);
    let mut game = Match::<G>::new(setup.clone()).unwrap();
    game.input(Millis(6000), Seat(0), 3).unwrap();
    game.input(Millis(7000), Seat(0), 4).unwrap();
    game.advance(Millis(9000));
    let journal = Header::new(&G::INFO, setup).to_line() + &game.take_journal();
    (game, journal)
}

/// The same match played to its end: its journal, and its results as `sim --json` prints them.
pub fn recorded<G: Game<Input = i32>>() -> (String, String) {
    let (mut game, journal) = begun::<G>();
    game.advance(LENGTH);
    (journal + &game.take_journal(), serde_json::json!({ "results": game.results() }).to_string())
}
