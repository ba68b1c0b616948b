//! The run of a round: the countdown, the ticks, and the pause for a player who drops.

use serde_json::json;
use shindig_core::{
    Bot, Context, Digest, Frame, Game, GameInfo, Millis, Past, Presence, Rejection, Results, Scene,
    Seat, To, Viewer,
};

use crate::arena::{self, STARTS};
use crate::bot::Rival;
use crate::state::{Abort, PAUSE, Phase};
use crate::tokens::SLOTS;
use crate::{Event, Input, Runner, Tile, TokenRace, Tokens, View, history, scoring, view};

const COUNTDOWN: Millis = Millis::seconds(3);
const TICKS_PER_DEAL: u32 = 10;

impl Game for TokenRace {
    type Settings = ();
    type Content = ();
    type Input = Input;
    type View = View;
    type Event = Event;
    const SCREENS: shindig_core::Screens = shindig_core::screens!("screens");
    const INFO: GameInfo = crate::info::INFO;

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        let mut game = Self {
            runners: STARTS.map(|tile| Runner { position: tile.centre(), ..Runner::default() }),
            tokens: Tokens::default(),
            tick: 0,
            phase: Phase::Countdown,
            origin: COUNTDOWN,
        };
        for _ in 0..SLOTS {
            game.tokens.deal(game.positions(), cx.rng);
        }
        cx.log_initial_state(history::initial_state(&game));
        cx.send_frame();
        Ok(game)
    }

    fn input(&mut self, seat: Seat, input: Input, cx: &mut Context<Self>) -> Result<(), Rejection> {
        self.runners[seat.index()].velocity = input.velocity()?;
        cx.keep_views();
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        match self.phase {
            Phase::Countdown => Some(self.origin),
            Phase::Active => Some(self.time_of(self.tick + 1)),
            Phase::Paused { .. } => self.pause_ends_at(),
            Phase::Over => None,
        }
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        match self.phase {
            Phase::Countdown => self.phase = Phase::Active,
            Phase::Active => self.run_tick(cx),
            Phase::Paused { .. } | Phase::Over => self.abort(Abort::PauseExpired, cx),
        }
    }

    fn view(&self, _: Viewer, scene: &Scene<Self>) -> View {
        view::draw(self, scene)
    }

    fn results(&self, _: &Scene<Self>) -> Results {
        scoring::results(self)
    }

    fn presence(&mut self, seat: Seat, change: Presence, cx: &mut Context<Self>) {
        match change {
            Presence::Disconnect if self.runners[seat.index()].has_paused => {
                self.abort(Abort::SecondDrop, cx);
            }
            Presence::Disconnect => self.pause(seat, cx),
            Presence::Reconnect => self.resume(seat, cx),
            Presence::Leave => self.abort(Abort::PlayerLeft, cx),
            Presence::Join => {}
        }
    }

    fn stop(&mut self, cx: &mut Context<Self>) {
        self.phase = Phase::Over;
        cx.redraw(To::ALL);
        cx.log("round_end", json!({ "tick": self.tick }));
    }

    fn is_heading(_: &Input) -> bool {
        true
    }

    fn frame(&self, frame: &mut Frame) {
        let mut world = [self.tick as f32; 1 + SLOTS];
        world[1..].copy_from_slice(&self.tokens.0.map(|slot| slot.map_or(-1, Tile::number) as f32));
        frame.push_world(world);
        for position in self.positions() {
            frame.push_seat(position.map(|part| part as f32));
        }
    }

    fn bot() -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Rival::default()))
    }

    fn digest(&self, scene: &Scene<Self>) -> Digest {
        history::digest(self, scene)
    }

    #[cfg(feature = "ts")]
    fn typescript() -> Option<String> {
        Some(shindig_core::typescript::of_game::<Self>())
    }
}

impl TokenRace {
    /// Both move before either collects, so neither seat goes first.
    fn run_tick(&mut self, cx: &mut Context<Self>) {
        cx.keep_views();
        cx.send_frame();
        self.tick += 1;
        for runner in &mut self.runners {
            runner.position = arena::step(runner.position, runner.velocity);
        }
        let positions = self.positions();
        for (seat, tile) in self.tokens.collect(positions) {
            self.runners[seat.index()].score += 1;
            cx.redraw(To::ALL);
            cx.emit(To::ALL, Event::Collected { seat, tile });
            cx.log("token_collected", json!({ "seat": seat, "tick": self.tick, "tile": tile }));
        }
        if self.is_complete() {
            self.stop(cx);
            cx.finish();
        } else if self.tick.is_multiple_of(TICKS_PER_DEAL) {
            self.tokens.deal(positions, cx.rng);
        }
    }

    fn pause(&mut self, seat: Seat, cx: &mut Context<Self>) {
        let runner = &mut self.runners[seat.index()];
        runner.has_paused = true;
        runner.away_until = Some(cx.now + PAUSE);
        runner.velocity = [0, 0];
        if !matches!(self.phase, Phase::Paused { .. }) {
            self.phase = Phase::Paused { since: cx.now };
        }
        cx.log("player_dropped", json!({ "seat": seat, "tick": self.tick }));
    }

    fn resume(&mut self, seat: Seat, cx: &mut Context<Self>) {
        self.runners[seat.index()].away_until = None;
        if let Phase::Paused { since } = self.phase
            && self.pause_ends_at().is_none()
        {
            self.origin += cx.now - since;
            self.phase = if cx.now < self.origin { Phase::Countdown } else { Phase::Active };
        }
        cx.log("player_returned", json!({ "seat": seat, "tick": self.tick }));
    }

    fn abort(&mut self, reason: Abort, cx: &mut Context<Self>) {
        self.stop(cx);
        cx.abort(reason.as_str());
    }
}
