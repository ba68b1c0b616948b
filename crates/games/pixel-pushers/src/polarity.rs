//! Whose turn it is to be the magnet.

use serde::{Deserialize, Serialize};
use serde_json::json;
use shindig_core::{Context, Millis, Seat, To};
use shindig_physics::Vec2;

use crate::info::EFFORT_SINCE;
use crate::scoring::Tally;
use crate::{Event, PixelPushers, Polarity, Pusher, Warning};

const WARNING_SECONDS: u32 = 3;
const WARNING: Millis = Millis::seconds(WARNING_SECONDS);

/// How far the ball has come.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The targets that it has reached.
    pub reached: u32,
    /// How far it is from the next.
    pub distance: f32,
}

impl Progress {
    fn is_beyond(self, earlier: Self) -> bool {
        self.reached > earlier.reached || self.distance < earlier.distance
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Next {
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
    started_at: Millis,
    next: Next,
    /// The magnet, and where the ball was when their turn began.
    turn: Option<(Seat, Progress)>,
    /// Where the magnet has stood since then, until they move. Older rules leave it empty, and so
    /// out of checksums.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    idle_at: Option<Vec2>,
}

impl Flips {
    /// Starts the clock.
    pub fn start(cx: &Context<PixelPushers>) -> Self {
        let mut flips = Self { started_at: cx.now, next: Next::Never, turn: None, idle_at: None };
        flips.schedule(Millis::seconds(cx.settings.polarity_interval), cx);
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
        self.schedule(Millis::seconds(cx.settings.polarity_interval), cx);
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
            self.schedule(WARNING, cx);
        }
    }

    /// Plans a flip after `wait`, unless the level will be over by then.
    fn schedule(&mut self, wait: Millis, cx: &Context<PixelPushers>) {
        let ends_at = self.started_at + Millis::seconds(cx.settings.active_duration);
        let happens = cx.settings.enable_polarity_flip && cx.now + wait < ends_at;
        self.next =
            if happens { Next::Warning { at: cx.now + wait - WARNING } } else { Next::Never };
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
