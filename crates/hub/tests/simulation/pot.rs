//! A small game in three releases, for the server to be upgraded through. Each round, everyone
//! bids against a die. The second release changes the scoring, and the third the timing, the
//! dice and the shape of the state.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use shindig_core::{
    Bot, Context, Game, GameInfo, LateJoin, Millis, Past, Rejection, Results, Rng, Scene, Seat,
    Sight, Viewer,
};

pub const ID: &str = "pot";
pub const NEWEST: u32 = 3;
pub const RESHAPED_IN: u32 = 3;
const ROUNDS: u32 = 8;

pub type First = Pot<Totals, 1>;
pub type Second = Pot<Totals, 2>;
pub type Third = Pot<Gains, 3>;
/// The third, with a planted bug: it plays every match with the newer scoring.
pub type Forgetful = Pot<Gains, 3, true>;

/// How the state holds the scores.
pub trait Scores: Clone + Default + Serialize + DeserializeOwned + Send + 'static {
    fn add(&mut self, seat: Seat, points: i32);
    fn of(&self, seat: Seat) -> i32;
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Totals {
    totals: BTreeMap<Seat, i32>,
}

/// An older save reads as one of these with no points, so only its journal can carry it on.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Gains {
    #[serde(default)]
    gains: Vec<(Seat, i32)>,
}

impl Scores for Totals {
    fn add(&mut self, seat: Seat, points: i32) {
        *self.totals.entry(seat).or_default() += points;
    }

    fn of(&self, seat: Seat) -> i32 {
        self.totals.get(&seat).copied().unwrap_or(0)
    }
}

impl Scores for Gains {
    fn add(&mut self, seat: Seat, points: i32) {
        self.gains.push((seat, points));
    }

    fn of(&self, seat: Seat) -> i32 {
        self.gains.iter().filter(|gain| gain.0 == seat).map(|gain| gain.1).sum()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Pot<S, const RELEASE: u32, const FORGETS: bool = false> {
    round: u32,
    ends_at: Millis,
    bids: Vec<(Seat, i32)>,
    scores: S,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", deny_unknown_fields)]
pub enum Input {
    Bid { bid: i32 },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    ends_at: Millis,
    has_bid: bool,
    scores: Vec<i32>,
}

impl<S: Scores, const RELEASE: u32, const FORGETS: bool> Game for Pot<S, RELEASE, FORGETS> {
    type Settings = ();
    type Content = ();
    type Input = Input;
    type View = View;
    type Event = ();
    const INFO: GameInfo = GameInfo {
        rules_version: RELEASE,
        oldest_rules_version: Some(1),
        reshaped_in: if RELEASE >= RESHAPED_IN { Some(RESHAPED_IN) } else { None },
        join_in_progress_policy: LateJoin::JoinImmediately,
        ..GameInfo::new(ID, "Pot", 2, 8)
    };

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        let ends_at = round_length(cx.rules_version);
        Ok(Self { round: 1, ends_at, bids: Vec::new(), scores: S::default() })
    }

    fn input(&mut self, seat: Seat, input: Input, _: &mut Context<Self>) -> Result<(), Rejection> {
        let Input::Bid { bid } = input;
        if !(1..=6).contains(&bid) || self.has_bid(seat) {
            return Err(Rejection::invalid("Bid from 1 to 6, once a round."));
        }
        self.bids.push((seat, bid));
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(self.ends_at)
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        let dice = if cx.rules_version >= 3 { 2 } else { 1 };
        let roll = (0..dice).map(|_| cx.rng.between(1..=6)).max().unwrap();
        let pays_the_bid = cx.rules_version >= 2 || FORGETS;
        for (seat, bid) in self.bids.drain(..).filter(|&(_, bid)| bid <= roll) {
            self.scores.add(seat, if pays_the_bid { bid } else { 1 });
        }
        if self.round == ROUNDS {
            return cx.finish();
        }
        self.round += 1;
        self.ends_at += round_length(cx.rules_version);
    }

    fn view(&self, viewer: Viewer, scene: &Scene<Self>) -> View {
        View {
            ends_at: self.ends_at,
            has_bid: viewer.seat().is_some_and(|seat| self.has_bid(seat)),
            scores: scene.players.seats().map(|seat| self.scores.of(seat)).collect(),
        }
    }

    fn results(&self, scene: &Scene<Self>) -> Results {
        Results::by_score(scene.players.seats().map(|seat| self.scores.of(seat)))
    }

    fn bot() -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(|sight: &Sight<Self>, rng: &mut Rng| {
            (!sight.view.has_bid).then(|| Input::Bid { bid: rng.between(1..=6) })
        }))
    }
}

impl<S, const RELEASE: u32, const FORGETS: bool> Pot<S, RELEASE, FORGETS> {
    fn has_bid(&self, seat: Seat) -> bool {
        self.bids.iter().any(|&(bidder, _)| bidder == seat)
    }
}

fn round_length(rules_version: u32) -> Millis {
    Millis::seconds(if rules_version >= 3 { 5 } else { 8 })
}
