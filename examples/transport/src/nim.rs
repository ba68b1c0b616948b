//! The game: two players take one to three sticks in turn, and whoever takes the last one wins.

use serde::{Deserialize, Serialize};
use shindig_core::*;

#[derive(Clone, Serialize, Deserialize)]
pub struct Nim {
    sticks: u8,
    turn: Seat,
}

impl Game for Nim {
    type Settings = ();
    type Content = ();
    type Input = u8;
    type View = Self;
    type Event = ();
    const INFO: GameInfo = GameInfo::new("nim", "Nim", 2, 2);

    fn start(_: &Past, _: &mut Context<Self>) -> Result<Self, Rejection> {
        Ok(Self { sticks: 10, turn: Seat(0) })
    }

    fn input(&mut self, seat: Seat, taken: u8, cx: &mut Context<Self>) -> Result<(), Rejection> {
        if seat != self.turn {
            return Err(Rejection::new("NOT_YOUR_TURN", "Wait for your turn."));
        }
        if !(1..=self.sticks.min(3)).contains(&taken) {
            return Err(Rejection::invalid("Take one to three of the sticks that are left."));
        }
        self.sticks -= taken;
        match self.sticks {
            0 => cx.finish(),
            _ => self.turn = Seat(1 - seat.0),
        }
        Ok(())
    }

    fn view(&self, _: Viewer, _: &Scene<Self>) -> Self {
        self.clone()
    }

    fn results(&self, scene: &Scene<Self>) -> Results {
        let has_won = |seat| self.sticks == 0 && seat == self.turn;
        Results::by_score(scene.players.seats().map(has_won).map(i32::from))
    }
}
