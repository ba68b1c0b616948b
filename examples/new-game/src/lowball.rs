//! Everyone secretly picks a number. The lowest that nobody else picked scores its own value.

use serde::{Deserialize, Serialize};
use shindig_core::*;

const HIGHEST: u8 = 9;
const REVEAL_TIME: Millis = Millis::seconds(4);

settings! {
    /// What the host can change.
    pub struct Options {
        /// How many numbers each player picks.
        rounds: u32 = integer("Rounds", 5, 1..=10, 1),
        /// How long there is to pick one.
        seconds: u32 = integer("Seconds to pick", 15, 5..=60, 5),
    }
}

/// A match, secrets and all.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lowball {
    phase: Phase,
    ends_at: Millis,
    round: u32,
    picks: Vec<Option<u8>>,
    scores: Vec<i32>,
}

/// Where a round has got to.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    /// The picks are secret.
    Picking,
    /// They are on show.
    Reveal,
}

/// What a player can send.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    /// Their number for this round.
    Pick(u8),
}

/// What one viewer sees.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// Where the round has got to.
    pub phase: Phase,
    ends_at: Millis,
    round: u32,
    rounds: u32,
    highest: u8,
    players: Vec<PlayerView>,
    winner: Option<Seat>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct PlayerView {
    name: String,
    score: i32,
    has_picked: bool,
    pick: Option<u8>,
}

impl Game for Lowball {
    type Settings = Options;
    type Content = ();
    type Input = Input;
    type View = View;
    type Event = ();

    const INFO: GameInfo = GameInfo {
        description: "Go low, but go alone.",
        instructions: &[
            "Secretly pick a number from 1 to 9.",
            "The lowest number that nobody else picked wins the round.",
            "It scores its own value, so be as greedy as you dare.",
        ],
        ..GameInfo::new("lowball", "Lowball", 3, 12)
    };

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        Ok(Self::round(1, vec![0; cx.players.count()], cx))
    }

    fn input(&mut self, seat: Seat, input: Input, cx: &mut Context<Self>) -> Result<(), Rejection> {
        let Input::Pick(number) = input;
        if self.phase != Phase::Picking || self.picks[seat.index()].is_some() {
            return Err(Rejection::new("TOO_LATE", "Wait for the next round."));
        }
        if !(1..=HIGHEST).contains(&number) {
            return Err(Rejection::invalid(format!("Pick a number from 1 to {HIGHEST}.")));
        }
        self.picks[seat.index()] = Some(number);
        if cx.players.connected().all(|seat| self.picks[seat.index()].is_some()) {
            self.ends_at = cx.now;
        }
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(self.ends_at)
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        match self.phase {
            Phase::Picking => {
                if let Some((seat, number)) = self.winner() {
                    self.scores[seat.index()] += i32::from(number);
                }
                self.phase = Phase::Reveal;
                self.ends_at = cx.now + REVEAL_TIME;
            }
            Phase::Reveal if self.round == cx.settings.rounds => cx.finish(),
            Phase::Reveal => *self = Self::round(self.round + 1, self.scores.clone(), cx),
        }
    }

    fn view(&self, viewer: Viewer, scene: &Scene<Self>) -> View {
        let is_revealed = self.phase == Phase::Reveal;
        let player = |seat: Seat| PlayerView {
            name: scene.players.name(seat).into(),
            score: self.scores[seat.index()],
            has_picked: self.picks[seat.index()].is_some(),
            pick: self.picks[seat.index()].filter(|_| is_revealed || viewer.sees_secrets_of(seat)),
        };
        View {
            phase: self.phase,
            ends_at: self.ends_at,
            round: self.round,
            rounds: scene.settings.rounds,
            highest: HIGHEST,
            players: scene.players.seats().map(player).collect(),
            winner: self.winner().filter(|_| is_revealed).map(|(seat, _)| seat),
        }
    }

    fn results(&self, _: &Scene<Self>) -> Results {
        Results::by_score(self.scores.clone())
    }

    fn bot() -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(|sight: &Sight<Self>, rng: &mut Rng| {
            let me = &sight.view.players[sight.seat.index()];
            let may_pick = sight.view.phase == Phase::Picking && !me.has_picked;
            may_pick.then(|| Input::Pick(rng.between(1..=5) as u8))
        }))
    }
}

impl Lowball {
    fn round(round: u32, scores: Vec<i32>, cx: &Context<Self>) -> Self {
        let ends_at = cx.now + Millis::seconds(cx.settings.seconds);
        Self { phase: Phase::Picking, ends_at, round, picks: vec![None; scores.len()], scores }
    }

    /// Who has the lowest number that nobody else picked, and that number.
    fn winner(&self) -> Option<(Seat, u8)> {
        (1..=HIGHEST).find_map(|number| {
            let picked_it = |seat: &Seat| self.picks[seat.index()] == Some(number);
            let mut pickers = Seat::all(self.picks.len()).filter(picked_it);
            pickers.next().filter(|_| pickers.next().is_none()).map(|seat| (seat, number))
        })
    }
}
