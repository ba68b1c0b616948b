//! How time passes in any kind of room: when it next needs upkeep, and when it closes.

use serde::{Deserialize, Serialize};
use shindig_core::Millis;

use crate::{Limits, Outbox, Play};

/// When a room next has to work out what follows from the time, apart from its match.
#[derive(Clone, Copy, Default)]
pub(crate) struct NextUpkeep(pub Option<Millis>);

impl NextUpkeep {
    /// When anything next happens in the room.
    pub fn deadline(self, play: &Option<Play>) -> Option<Millis> {
        Millis::earliest([self.0, play.as_ref().and_then(Play::deadline)])
    }

    /// Runs the match towards `now`. If upkeep comes due or the match ends, it stops there and
    /// says when.
    pub fn reach(
        self,
        now: Millis,
        play: &mut Option<Play>,
        outbox: &mut Outbox,
    ) -> Option<Millis> {
        loop {
            let due = self.deadline(play).filter(|&due| due <= now)?;
            if let Some(play) = play {
                play.advance(due, outbox);
            }
            if self.0 == Some(due) || play.as_ref().is_some_and(Play::is_over) {
                return Some(due);
            }
        }
    }
}

/// What keeps a room open.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Activity {
    pub last_action: Millis,
    empty_since: Option<Millis>,
}

impl Activity {
    /// Someone has been given a place, and has the whole wait in which to connect.
    pub fn restart(&mut self, now: Millis) {
        *self = Self { last_action: now, empty_since: None };
    }

    /// Notes whether anyone is connected, and says when the room will close if nothing changes.
    /// `empty_wait` is how long it may stay empty, if it is.
    pub fn closing_time(
        &mut self,
        now: Millis,
        empty_wait: Option<Millis>,
        limits: &Limits,
    ) -> Millis {
        self.empty_since = empty_wait.map(|_| self.empty_since.unwrap_or(now));
        let idle_at = self.last_action + limits.idle_wait;
        self.empty_since.zip(empty_wait).map_or(idle_at, |(since, wait)| idle_at.min(since + wait))
    }
}
