//! Applies an input, and undoes it if it is refused.

use super::{Match, State};
use crate::journal::Act;
use crate::{Game, Millis, Rejection, Seat};

impl<G: Game> Match<G> {
    /// Applies a player's input.
    ///
    /// # Errors
    /// If it is refused. The match is then as the passing of time alone would have left it.
    pub fn input(&mut self, at: Millis, seat: Seat, input: G::Input) -> Result<(), Rejection> {
        self.input_with_json(at, seat, input, None)
    }

    /// An input that came as `json` is journalled as it came. That is quicker, and spelled afresh
    /// it might be too long for a replay to accept.
    pub(crate) fn input_with_json(
        &mut self,
        at: Millis,
        seat: Seat,
        input: G::Input,
        json: Option<&str>,
    ) -> Result<(), Rejection> {
        self.advance_unless_over(at)?;
        self.state.players.check_can_act(seat)?;
        let State { game, rng, ledger, frame_at, .. } = &self.state;
        let backup = (!G::is_heading(&input)).then(|| Box::new((game.clone(), rng.clone())));
        let event_count = self.events.len();
        let action_count = ledger.actions.len();
        let used_count = ledger.used_content.len();
        let redraw = self.redraw;
        let frame_due = self.frame_due;
        let frame_at = *frame_at;
        let initial_state = self.state.ledger.initial_state.take();
        let (verdict, is_repeat) =
            self.call(|game, cx| (game.input(seat, input.clone(), cx), cx.is_repeat));
        if verdict.is_err() || self.state.ledger.initial_state.is_none() {
            self.state.ledger.initial_state = initial_state;
        }
        if verdict.is_ok() && !is_repeat {
            self.record(&Act::Input(seat, input), json);
            return verdict;
        }
        if let Some(backup) = backup {
            (self.state.game, self.state.rng) = *backup;
        }
        self.events.truncate(event_count);
        self.state.ledger.actions.truncate(action_count);
        self.state.ledger.used_content.truncate(used_count);
        self.state.ledger.ending = None;
        self.redraw = redraw;
        self.frame_due = frame_due;
        self.state.frame_at = frame_at;
        verdict
    }
}
