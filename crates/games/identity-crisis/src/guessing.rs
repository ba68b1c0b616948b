//! Early guesses, final guesses and their drafts.

use shindig_core::{Context, Rejection, Seat, To};

use crate::input::{ALREADY_GUESSED, GUESS_CHARS, trimmed};
use crate::scoring::{self, FINAL_STAKES, Stakes};
use crate::state::Guess;
use crate::versions::FORGIVING_SINCE;
use crate::{Event, IdentityCrisis, event, history};

type Cx<'a> = Context<'a, IdentityCrisis>;

impl IdentityCrisis {
    pub(crate) fn guess_early(
        &mut self,
        seat: Seat,
        text: &str,
        cx: &mut Cx,
    ) -> Result<(), Rejection> {
        self.check_early_guess(seat, cx.settings)?;
        let stakes = scoring::early_stakes(self, seat, cx.settings);
        let guess = self.judge(seat, trimmed("guess", text, GUESS_CHARS)?, stakes, cx);
        event::announce_early_guess(self, seat, &guess, cx);
        self.early_guesses.give(seat, guess).then_some(()).ok_or(ALREADY_GUESSED)
    }

    pub(crate) fn guess_finally(
        &mut self,
        seat: Seat,
        text: &str,
        cx: &mut Cx,
    ) -> Result<(), Rejection> {
        self.check_final_guess(seat)?;
        self.take_final_guess(seat, trimmed("guess", text, GUESS_CHARS)?, cx);
        let (guesses_received, total_guessers) =
            self.final_guesses.progress(self.guessers(cx.players));
        cx.emit(To::ALL, Event::FinalGuessReceived { guesses_received, total_guessers });
        Ok(())
    }

    pub(crate) fn draft_guess(
        &mut self,
        seat: Seat,
        text: &str,
        cx: &mut Cx,
    ) -> Result<(), Rejection> {
        if cx.rules_version < FORGIVING_SINCE {
            return Err(Rejection::invalid("The rules of this match keep no drafts."));
        }
        self.check_final_guess(seat)?;
        self.drafts.insert(seat, trimmed("guess", text, 0..=*GUESS_CHARS.end())?);
        cx.keep_views();
        cx.redraw(To::seat(seat));
        Ok(())
    }

    /// Takes whatever is typed as its player's final guess.
    pub(crate) fn count_drafts(&mut self, cx: &mut Cx) {
        for (seat, text) in std::mem::take(&mut self.drafts) {
            if !text.is_empty() {
                self.take_final_guess(seat, text, cx);
            }
        }
    }

    fn take_final_guess(&mut self, seat: Seat, text: String, cx: &mut Cx) {
        self.drafts.remove(&seat);
        let guess = self.judge(seat, text, FINAL_STAKES, cx);
        let is_first = self.final_guesses.give(seat, guess);
        assert!(is_first, "a seat that has guessed has no draft, and cannot guess again");
    }

    fn judge(&self, seat: Seat, text: String, stakes: Stakes, cx: &mut Cx) -> Guess {
        let identity = self.identity(seat, cx.content);
        let likeness = match cx.rules_version {
            FORGIVING_SINCE.. => cx.content.index().judge(identity, &text),
            _ => cx.content.index().old_lexicon(cx.content).judge(identity, &text),
        };
        history::log_guess(self, seat, &text, likeness, cx);
        let correct = likeness.is_some();
        let points = if correct { stakes.right } else { stakes.wrong };
        Guess { text, correct, at: cx.now, points }
    }
}
