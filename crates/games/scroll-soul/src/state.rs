//! What a match remembers.

use serde::{Deserialize, Serialize};
use shindig_core::{Seat, Ticker};

use crate::Course;
use crate::ads::Ads;
use crate::climber::Climber;
use crate::window::Window;

/// Where a match is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Phase {
    /// Everyone waits on the floor.
    Countdown,
    /// The lava rises.
    Active,
    /// The rankings are final, and on show.
    GameOver,
}

/// The state of a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScrollSoul {
    pub(crate) phase: Phase,
    pub(crate) ticker: Ticker,
    pub(crate) course: Course,
    pub(crate) climbers: Vec<Climber>,
    /// Shared by the dead and the watchers. It follows the lowest living player.
    pub(crate) watchers: Window,
    pub(crate) ads: Ads,
}

impl ScrollSoul {
    pub(crate) fn seated(&self) -> impl Iterator<Item = (Seat, &Climber)> {
        Seat::all(self.climbers.len()).zip(&self.climbers)
    }

    pub(crate) fn living(&self) -> u32 {
        self.climbers.iter().filter(|climber| climber.is_alive()).count() as u32
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.living() <= 1 || self.ticker.done() >= self.course.scroll.last_tick
    }

    pub(crate) fn sole_survivor(&self) -> Option<Seat> {
        let (seat, _) = self.seated().find(|(_, climber)| climber.is_alive())?;
        (self.living() == 1).then_some(seat)
    }
}
