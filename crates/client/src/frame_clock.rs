//! Where the frames have got to, which is the tick that a heading names.

use shindig_core::Millis;

/// A longer gap between two frames is a cut, not a movement.
const CUT: Millis = Millis(250);
/// How much of a frame's lateness is taken to be the network's new pace.
const LAG_GAIN: f64 = 0.05;

#[derive(Debug, Default)]
pub(crate) struct FrameClock {
    /// The match times of the last two frames.
    previous: Option<Millis>,
    newest: Option<Millis>,
    /// The client's time less match time, for a frame that arrives without being held up.
    lag_ms: f64,
}

impl FrameClock {
    pub fn push(&mut self, now: Millis, at: Millis) {
        let lag_ms = now.0 as f64 - at.0 as f64;
        let lateness = lag_ms - self.lag_ms;
        let is_smooth = |&newest: &Millis| {
            (newest..=newest + CUT).contains(&at) && lateness <= 2.0 * CUT.0 as f64
        };
        self.previous = self.newest.replace(at).filter(is_smooth);
        self.lag_ms = match self.previous {
            Some(_) => lag_ms.min(self.lag_ms + lateness * LAG_GAIN),
            None => lag_ms,
        };
    }

    /// The match time that the frames have reached by `now`, short of the next frame. The server
    /// is never behind it, so an input that names it is not kept waiting.
    pub fn at(&self, now: Millis) -> Option<Millis> {
        let newest = self.newest?;
        let next_frame = newest + (newest - self.previous?);
        Some(Millis((now.0 as f64 - self.lag_ms) as u64).min(next_frame - Millis(1)))
    }
}
