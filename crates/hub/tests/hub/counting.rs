//! A game that takes only the next number, so that an input which is lost, repeated or late shows.

use serde::{Deserialize, Serialize};
use shindig_core::*;

#[derive(Clone, Serialize, Deserialize)]
pub struct Counting<const RATE: u32>(u32);

impl<const RATE: u32> Game for Counting<RATE> {
    type Settings = ();
    type Content = ();
    /// The number, and some padding.
    type Input = (u32, String);
    type View = u32;
    type Event = ();
    const INFO: GameInfo = GameInfo {
        inputs_per_second: RATE,
        ..GameInfo::new(if RATE == 120 { "fast" } else { "slow" }, "Counting", 2, 4)
    };

    fn start(_: &Past, _: &mut Context<Self>) -> Result<Self, Rejection> {
        Ok(Self(0))
    }

    fn input(
        &mut self,
        _: Seat,
        input: Self::Input,
        _: &mut Context<Self>,
    ) -> Result<(), Rejection> {
        if input.0 != self.0 {
            return Err(Rejection::invalid("That is not the next number."));
        }
        self.0 += 1;
        Ok(())
    }

    fn view(&self, _: Viewer, _: &Scene<Self>) -> u32 {
        self.0
    }

    fn results(&self, scene: &Scene<Self>) -> Results {
        Results::by_score(vec![0; scene.players.count()])
    }
}
