//! What a game is lent while it runs, and where its effects go.

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use crate::{Game, LoggedAction, Millis, Outcome, Pack, Players, Rng, To, json};

/// What a game may read when it draws a view or its results.
pub struct Scene<'a, G: Game> {
    /// Who is playing.
    pub players: &'a Players,
    /// The host's settings.
    pub settings: &'a G::Settings,
    /// The content pack.
    pub content: &'a Pack<G::Content>,
    /// The version of the rules with which this match began.
    pub rules_version: u32,
}

/// The match that a party would play if it started now; see [`Game::review_pack`].
pub struct Plan<'a, G: Game> {
    /// The pack. The host's entries are [`Pack::own`].
    pub content: &'a Pack<G::Content>,
    /// The host's settings.
    pub settings: &'a G::Settings,
    /// How many would play, bots included.
    pub players: usize,
    /// How many matches the party has played.
    pub party_round: u32,
}

/// A [`Scene`], plus time, randomness and ways to have an effect.
pub struct Context<'a, G: Game> {
    /// The match time.
    pub now: Millis,
    /// Who is playing.
    pub players: &'a Players,
    /// The host's settings.
    pub settings: &'a G::Settings,
    /// The content pack.
    pub content: &'a Pack<G::Content>,
    /// The version of the rules with which this match began.
    pub rules_version: u32,
    /// The match's generator. Keep a [stream](Rng::stream) in the state for each secret purpose.
    pub rng: &'a mut Rng,
    pub(crate) ledger: &'a mut Ledger,
    pub(crate) events: &'a mut Vec<(To, G::Event)>,
    pub(crate) redraw: To,
    pub(crate) frame_due: bool,
    pub(crate) is_repeat: bool,
}

/// The lasting effects of a game's calls.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    /// As text, since it is copied into every save.
    pub initial_state: Option<Box<RawValue>>,
    pub actions: Vec<LoggedAction>,
    pub used_content: Vec<String>,
    pub ending: Option<(Outcome, Option<String>)>,
}

impl<'a, G: Game> Context<'a, G> {
    /// The read-only part, for calling [`Game::results`] and the like.
    pub fn scene(&self) -> Scene<'a, G> {
        let Self { players, settings, content, rules_version, .. } = *self;
        Scene { players, settings, content, rules_version }
    }

    /// Sends an event.
    pub fn emit(&mut self, to: To, event: G::Event) {
        self.events.push((to, event));
    }

    /// Sends each group of viewers its frame of the state as this call leaves it.
    pub fn send_frame(&mut self) {
        self.frame_due = true;
    }

    /// Promises that this call changes no view, save those then named with [`Self::redraw`].
    ///
    /// Every view is otherwise drawn again after every call, which is wasteful at 30 ticks a
    /// second. The testkit checks the promise.
    pub fn keep_views(&mut self) {
        self.redraw = To::NOBODY;
    }

    /// Takes back [`Self::keep_views`] for these viewers.
    pub fn redraw(&mut self, viewers: To) {
        self.redraw |= viewers;
    }

    /// Says that this input asks for what is so already, such as the heading that a player has.
    /// It is accepted, but left out of the journal, so the call must change nothing.
    pub fn ignore_repeat(&mut self) {
        self.is_repeat = true;
    }

    /// Adds a line to the game log. Write `payload` with [`json!`](crate::json!), which this crate
    /// re-exports.
    pub fn log(&mut self, kind: &str, payload: Value) {
        let payload = json::raw(&payload);
        let seq = self.ledger.actions.len() as u32;
        self.ledger.actions.push(LoggedAction { seq, at: self.now, kind: kind.into(), payload });
    }

    /// Records how the match was dealt, for the game log.
    pub fn log_initial_state(&mut self, state: Value) {
        self.ledger.initial_state = Some(json::raw(&state));
    }

    /// Notes that an entry of the pack is in play, so that the party does not meet it again soon.
    pub fn use_content(&mut self, id: &str) {
        self.ledger.used_content.push(id.into());
    }

    /// Ends the match.
    pub fn finish(&mut self) {
        self.ledger.ending = Some((Outcome::Completed, None));
    }

    /// Ends the match without scores. `reason` is a stable code.
    pub fn abort(&mut self, reason: &str) {
        self.ledger.ending = Some((Outcome::Aborted, Some(reason.into())));
    }
}
