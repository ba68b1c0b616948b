//! Running a match in a room, from its start to its record.

use shindig_core::{End, InputKind, Millis, Presence, Rejection, Rng, Seat, Setup, To};

use super::RoomCore;
use crate::{MatchId, MatchRecord, Participant, Play};

/// Matches begin up to this long after they are started, so that rooms do not tick in step.
const STAGGER_MS: u32 = 67;

impl RoomCore {
    /// The match on show, which may have ended.
    pub fn play(&self) -> Option<&Play> {
        self.play.as_ref()
    }

    /// Whether a match has started whose result the room has not been given yet.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Asks the host for a match ahead of [`Self::start_match`], so that a refusal comes before
    /// any countdown.
    ///
    /// # Errors
    /// `UNKNOWN_GAME`, `UNAVAILABLE`, or the refusal of the room's [permit](crate::MatchPermit).
    pub fn reserve_match(&mut self, game: &str) -> Result<(), Rejection> {
        self.check_accepting(game)?;
        (self.permit)()?;
        self.is_permitted = true;
        Ok(())
    }

    /// Starts a match in place of the one on show. Its seed is drawn here.
    ///
    /// # Errors
    /// `WRONG_PHASE` during another match, the game's refusal, or as [`Self::reserve_match`].
    pub fn start_match(
        &mut self,
        now: Millis,
        game: &str,
        setup: Setup,
    ) -> Result<MatchId, Rejection> {
        if self.is_playing || self.is_closed() {
            return Err(Rejection::WRONG_PHASE);
        }
        self.check_accepting(game)?;
        if !std::mem::take(&mut self.is_permitted) {
            (self.permit)()?;
        }
        let edition = self.edition(game)?.clone();
        let origin = now + Millis(self.code.spread(STAGGER_MS).into());
        let resumes = self.info.resumes_matches;
        let play = Play::start(origin, edition, setup, resumes, &self.services, &mut self.outbox)?;
        self.clear_match();
        self.is_playing = true;
        Ok(self.play.insert(play).id().clone())
    }

    /// Ends the match. The update that follows records it.
    ///
    /// # Errors
    /// `WRONG_PHASE` if there is none, or `MATCH_OVER`.
    pub fn end_match(&mut self, now: Millis, end: End) -> Result<(), Rejection> {
        let play = self.play.as_mut().ok_or(Rejection::WRONG_PHASE)?;
        play.act(now, &mut self.outbox, |game, at| game.end(at, end))
    }

    /// Takes the match off show, unless it is still being played.
    pub fn clear_match(&mut self) {
        if !self.is_playing {
            self.play = None;
            // They are addressed by seat, and the next match seats other people.
            self.outbox.events.clear();
        }
    }

    /// Stops or restarts the match's clock.
    pub fn set_paused(&mut self, now: Millis, paused: bool) {
        if let Some(play) = &mut self.play {
            play.set_paused(now, paused);
        }
    }

    /// Has the match draw the views of `viewers` alone. A new or restored match draws everyone's.
    pub fn watch(&mut self, now: Millis, viewers: To) {
        if let Some(play) = &mut self.play {
            play.watch(now, viewers, &mut self.outbox);
        }
    }

    /// Gives the match an input for a seat.
    ///
    /// # Errors
    /// `WRONG_PHASE` if there is no match, or the match's refusal.
    pub fn input(&mut self, now: Millis, seat: Seat, json: &str) -> Result<InputKind, Rejection> {
        let play = self.play.as_mut().ok_or(Rejection::WRONG_PHASE)?;
        play.input(now, seat, json, &mut self.outbox)
    }

    /// Tells the match that a player has dropped, returned or left.
    ///
    /// # Errors
    /// As [`Self::input`].
    pub fn presence(&mut self, now: Millis, seat: Seat, change: Presence) -> Result<(), Rejection> {
        let play = self.play.as_mut().ok_or(Rejection::WRONG_PHASE)?;
        play.presence(now, seat, change, &mut self.outbox)
    }

    /// Asks the match for a seat for a latecomer.
    ///
    /// # Errors
    /// As [`Self::input`].
    pub fn add_player(&mut self, now: Millis, name: &str) -> Result<Seat, Rejection> {
        let play = self.play.as_mut().ok_or(Rejection::WRONG_PHASE)?;
        play.join(now, name, &mut self.outbox)
    }

    /// Gives a seat to the game's bot, or takes it back. Bots are not saved.
    pub fn set_bot(&mut self, now: Millis, seat: Seat, is_bot: bool) {
        if let Some(play) = &mut self.play {
            let rng = is_bot.then(|| Rng::new(self.services.seed()));
            play.set_bot(now, seat, rng, &mut self.outbox);
        }
    }

    fn check_accepting(&self, game: &str) -> Result<(), Rejection> {
        let game_resumes = self.edition(game)?.game.info().resumes_after_crash;
        self.services.check_accepting_matches(game_resumes && self.info.resumes_matches)
    }

    pub(super) fn deadline(&self) -> Option<Millis> {
        Millis::earliest([self.next_update, self.play.as_ref().and_then(Play::deadline)])
    }

    pub(super) fn advance_match(&mut self, now: Millis) {
        if let Some(play) = &mut self.play {
            play.advance(now, &mut self.outbox);
        }
    }

    /// Runs the match towards `now`. If an update comes due or the match ends, it stops there and
    /// says when.
    pub(super) fn advance_to_update(&mut self, now: Millis) -> Option<Millis> {
        loop {
            let due = self.deadline().filter(|&due| due <= now)?;
            self.advance_match(due);
            if self.next_update == Some(due) || self.has_unrecorded_result() {
                return Some(due);
            }
        }
    }

    pub(super) fn has_unrecorded_result(&self) -> bool {
        self.is_playing && self.play.as_ref().is_some_and(Play::is_over)
    }

    pub(super) fn record(&mut self, participants: Vec<Participant>) -> Option<MatchRecord> {
        Some(self.play.as_mut()?.record(self.code, participants, &mut self.outbox))
    }
}
