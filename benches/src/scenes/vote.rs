//! Find the spy: the same game as `peers/boardgame/vote.mjs`.

use std::hint::black_box;

use serde::{Deserialize, Serialize};
use shindig_core::{
    AnyMatch, Context, Feed, Game, GameInfo, Match, Millis, Past, Rejection, Results, Scene, Seat,
    Setup, To, Viewer,
};

use super::Step;

const PLAYERS: usize = 8;
const ROUNDS: u32 = 10;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Vote {
    round: u32,
    spy: u8,
    votes: [Option<u8>; PLAYERS],
    scores: [i32; PLAYERS],
    last_tally: [u8; PLAYERS],
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct View {
    round: u32,
    scores: [i32; PLAYERS],
    last_tally: [u8; PLAYERS],
    am_spy: bool,
    my_vote: Option<u8>,
    voted: [bool; PLAYERS],
}

impl Game for Vote {
    type Settings = ();
    type Content = ();
    type Input = u8;
    type View = View;
    type Event = ();
    const INFO: GameInfo = GameInfo::new("vote", "Vote", PLAYERS as u8, PLAYERS as u8);

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        Ok(Self { spy: cx.rng.below(PLAYERS as u32) as u8, ..Self::default() })
    }

    fn input(&mut self, seat: Seat, suspect: u8, cx: &mut Context<Self>) -> Result<(), Rejection> {
        if self.votes[seat.index()].is_some() || usize::from(suspect) >= PLAYERS {
            return Err(Rejection::invalid("Vote once, for a player."));
        }
        self.votes[seat.index()] = Some(suspect);
        if self.votes.contains(&None) {
            return Ok(());
        }
        self.last_tally = Default::default();
        for (score, suspect) in self.scores.iter_mut().zip(self.votes.into_iter().flatten()) {
            self.last_tally[usize::from(suspect)] += 1;
            *score += i32::from(suspect == self.spy);
        }
        self.votes = Default::default();
        self.spy = cx.rng.below(PLAYERS as u32) as u8;
        self.round += 1;
        if self.round == ROUNDS {
            cx.finish();
        }
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        None
    }

    fn wake(&mut self, _: &mut Context<Self>) {}

    fn view(&self, viewer: Viewer, _: &Scene<Self>) -> View {
        View {
            round: self.round,
            scores: self.scores,
            last_tally: self.last_tally,
            am_spy: viewer.sees_secrets_of(Seat(self.spy)),
            my_vote: viewer.seat().and_then(|seat| self.votes[seat.index()]),
            voted: self.votes.map(|vote| vote.is_some()),
        }
    }

    fn results(&self, _: &Scene<Self>) -> Results {
        Results::by_score(self.scores)
    }
}

/// One move from JSON, journalled, and eight views as JSON. Starting matches is part of the cost.
pub fn moves() -> Step {
    let start = |seed: usize| Match::<Vote>::new(Setup::numbered(seed as u64, PLAYERS));
    let mut game = start(0).expect("eight may play");
    let mut feed = Feed::new(To::PLAYERS);
    let mut moves = 0;
    Box::new(move || {
        if game.is_over() {
            game = start(moves).expect("eight may play");
            feed = Feed::new(To::PLAYERS);
        }
        let seat = Seat((moves % PLAYERS) as u8);
        let suspect = moves * 5 / 3 % PLAYERS;
        let json = &"01234567"[suspect..=suspect];
        game.input_json(Millis::ZERO, seat, json).expect("the vote is allowed");
        feed.collect(&mut game, &mut |output| _ = black_box(output));
        moves += 1;
    })
}
