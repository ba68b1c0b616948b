//! Keeps a short tap from being lost.
//!
//! A tick uses the newest heading, so a press and its release that are meant for one tick would
//! leave no trace. The hub cannot read a game's headings, but it can see that one goes back to an
//! earlier one. Any other heading replaces the last at once, so a moving joystick builds up no lag.

use shindig_core::Millis;
use shindig_lobby::Play;
use xxhash_rust::xxh3::xxh3_64;

/// More than a hand can go through in one tick.
const HEADINGS_KEPT: usize = 16;

/// The longest tick of a game that does not say how often it sends frames.
const LONGEST_TICK: Millis = Millis(250);

/// One connection's recent headings, by the hashes of their JSON. Its times are room time.
#[derive(Default)]
pub(crate) struct Taps {
    /// `None` stands for whatever the game began with.
    current: Option<u64>,
    /// The heading that the last tick used, and any others before the current one.
    earlier: Vec<Option<u64>>,
    /// The first tick to use the current heading, or zero if the game was not ticking.
    tick: Millis,
}

impl Taps {
    /// The game has taken `heading` at `date`.
    pub fn note(&mut self, date: Millis, heading: &str, play: &Play) {
        let heading = hash(heading);
        if heading == self.current {
            return;
        }
        if self.tick <= date {
            self.earlier.clear();
        }
        if self.earlier.len() < HEADINGS_KEPT {
            self.earlier.push(self.current);
        }
        self.current = heading;
        // A game also wakes to end a countdown, and a tap that is over by then should not count.
        let longest = match play.info().frame_interval {
            Millis::ZERO => LONGEST_TICK,
            interval => interval,
        };
        self.tick = play.next_tick().filter(|&tick| tick <= date + longest).unwrap_or_default();
    }

    /// Whether `input` would undo the current heading before a tick had used it. It should then wait
    /// until a frame has gone by, which shows that the game has ticked and not only woken.
    pub fn would_be_lost(&self, meant_for: Millis, input: &str, play: &Play) -> bool {
        if self.tick <= meant_for {
            return false;
        }
        let shown_at = play.feed().frame().and_then(|frame| play.clock().when(frame.at));
        let heading = hash(input);
        let goes_back = || {
            self.earlier.contains(&heading)
                || self.earlier.contains(&None) && play.is_heading(input)
        };
        shown_at.is_some_and(|at| at < self.tick) && heading != self.current && goes_back()
    }
}

fn hash(json: &str) -> Option<u64> {
    Some(xxh3_64(json.as_bytes()))
}
