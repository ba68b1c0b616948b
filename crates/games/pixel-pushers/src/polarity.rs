//! Who is the magnet, and when that next changes.

use serde::{Deserialize, Serialize};
use shindig_core::{Millis, Seat};
use shindig_physics::Vec2;

use crate::{Pusher, Settings};

pub(crate) const WARNING_SECONDS: u32 = 3;
pub(crate) const WARNING: Millis = Millis::seconds(WARNING_SECONDS);

/// What a pusher does to the ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Polarity {
    /// Shoves it on contact.
    Push,
    /// Pulls it from a distance, and passes through it.
    Attract,
}

/// A flip that has been announced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Warning {
    /// Who will be the magnet.
    pub target_seat: Seat,
    /// When.
    pub flips_at: Millis,
}

/// How far the ball has come.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The targets that it has reached.
    pub reached: u32,
    /// How far it is from the next.
    pub distance: f32,
}

impl Progress {
    pub fn is_beyond(self, earlier: Self) -> bool {
        self.reached > earlier.reached || self.distance < earlier.distance
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Next {
    Never,
    Warning {
        at: Millis,
    },
    /// With nobody to take over, the magnet's turn just ends.
    Flip {
        at: Millis,
        seat: Option<Seat>,
    },
}

/// The flips of one level.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Flips {
    pub started_at: Millis,
    pub next: Next,
    /// The magnet, and where the ball was when their turn began.
    pub turn: Option<(Seat, Progress)>,
    /// Where the magnet has stood since then, until they move. Older rules leave it empty, and so
    /// out of checksums.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub idle_at: Option<Vec2>,
}

impl Flips {
    /// Starts the clock.
    pub fn start(now: Millis, settings: &Settings) -> Self {
        let mut flips = Self { started_at: now, next: Next::Never, turn: None, idle_at: None };
        flips.schedule(Millis::seconds(settings.polarity_interval), now, settings);
        flips
    }

    pub fn deadline(&self) -> Option<Millis> {
        match self.next {
            Next::Never => None,
            Next::Warning { at } | Next::Flip { at, .. } => Some(at),
        }
    }

    pub fn magnet(&self) -> Option<Seat> {
        self.turn.map(|(seat, _)| seat)
    }

    pub fn warning(&self) -> Option<Warning> {
        let Next::Flip { at, seat } = self.next else { return None };
        Some(Warning { target_seat: seat?, flips_at: at })
    }

    /// Notes whether the magnet has moved.
    pub fn watch(&mut self, pushers: &[Pusher]) {
        if let Some(magnet) = self.magnet() {
            self.idle_at.take_if(|place| *place != pushers[magnet.index()].position);
        }
    }

    /// Plans a flip after `wait`, unless the level will be over by then.
    pub fn schedule(&mut self, wait: Millis, now: Millis, settings: &Settings) {
        let ends_at = self.started_at + Millis::seconds(settings.active_duration);
        let happens = settings.enable_polarity_flip && now + wait < ends_at;
        self.next = if happens { Next::Warning { at: now + wait - WARNING } } else { Next::Never };
    }
}
