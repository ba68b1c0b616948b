//! A turn as the magnet: its warning, its start and its end.

use serde_json::json;
use shindig_core::{Context, Millis, Seat, To};

use crate::polarity::{Flips, Next, Progress, WARNING, WARNING_SECONDS};
use crate::state::Tally;
use crate::versions::EFFORT_SINCE;
use crate::{Event, PixelPushers, Polarity, Pusher};

impl Flips {
    /// Gives the warning or makes the flip that is due.
    pub fn wake(
        &mut self,
        ball: Progress,
        pushers: &[Pusher],
        tallies: &mut [Tally],
        cx: &mut Context<PixelPushers>,
    ) {
        let Next::Flip { seat, .. } = self.next else { return self.warn(cx) };
        self.end_turn(Some(ball), tallies, cx);
        self.schedule(Millis::seconds(cx.settings.polarity_interval), cx.now, cx.settings);
        let Some(seat) = seat else { return };
        self.turn = Some((seat, ball));
        if cx.rules_version >= EFFORT_SINCE {
            self.idle_at = Some(pushers[seat.index()].position);
        }
        tallies[seat.index()].flips_received += 1;
        let new_polarity = Polarity::Attract;
        let elapsed = cx.now - self.started_at;
        cx.emit(To::ALL, Event::PolarityFlip { seat, new_polarity });
        cx.log(
            "polarity_flip",
            json!({
                "targetSeat": seat,
                "flippedBy": "server",
                "newPolarity": new_polarity,
                "elapsed": elapsed,
            }),
        );
    }

    /// Ends the magnet's turn. It earns the bonus only if they moved, and `ball` has come on.
    pub fn end_turn(
        &mut self,
        ball: Option<Progress>,
        tallies: &mut [Tally],
        cx: &mut Context<PixelPushers>,
    ) {
        let Some((seat, began)) = self.turn.take() else { return };
        let has_moved = self.idle_at.take().is_none();
        let handled = has_moved && ball.is_some_and(|ball| ball.is_beyond(began));
        tallies[seat.index()].flips_handled += u32::from(handled);
        cx.emit(To::ALL, Event::PolarityRestore { seat, handled });
    }

    /// If a new ghost was the magnet or about to be, someone else is warned at once.
    pub fn excuse(&mut self, ghost: Seat, tallies: &mut [Tally], cx: &mut Context<PixelPushers>) {
        let was_magnet = self.magnet() == Some(ghost);
        if was_magnet {
            self.end_turn(None, tallies, cx);
        }
        if self.warning().map_or(was_magnet, |warning| warning.target_seat == ghost) {
            self.schedule(WARNING, cx.now, cx.settings);
        }
    }

    fn warn(&mut self, cx: &mut Context<PixelPushers>) {
        let others = cx.players.connected().filter(|&seat| Some(seat) != self.magnet());
        let seat = cx.rng.pick(&others.collect::<Vec<_>>()).copied();
        self.next = Next::Flip { at: cx.now + WARNING, seat };
        if let Some(target_seat) = seat {
            let seconds_until_flip = WARNING_SECONDS;
            cx.emit(To::ALL, Event::PolarityWarning { target_seat, seconds_until_flip });
        }
    }
}
