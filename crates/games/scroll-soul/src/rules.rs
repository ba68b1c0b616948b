//! The course of a match: a countdown, then ticks until one player or none is left.

use shindig_core::{
    Bot, Context, Digest, Frame, Game, GameInfo, Millis, Past, Presence, Rejection, Results, Scene,
    Seat, Ticker, To, Viewer,
};

use crate::ads::Ads;
use crate::bot::ClimbingBot;
use crate::climber::Climber;
use crate::stage::{COUNTDOWN, TICK_RATE, TICKS_PER_FRAME, duration};
use crate::versions::LAST_LOOK_SINCE;
use crate::window::{CULL_BEHIND, GENERATE_AHEAD, Window};
use crate::{
    Course, Event, Input, Phase, STAGE, ScrollSoul, Settings, View, history, scoring, view,
};

/// How long the end stays on show, so that the last to fall sees that they did.
const LAST_LOOK: Millis = Millis::seconds(3);

const ELIMINATED: Rejection = Rejection::fixed("ELIMINATED", "You are out, but can keep watching.");

impl Game for ScrollSoul {
    type Settings = Settings;
    type Content = ();
    type Input = Input;
    type View = View;
    type Event = Event;

    const SCREENS: shindig_core::Screens = shindig_core::screens!("screens");
    const INFO: GameInfo = crate::info::INFO;

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        let course_seed = cx.rng.stream("course").below(u32::MAX);
        let mut course = Course::new(course_seed, cx.settings);
        course.extend_to(-GENERATE_AHEAD);
        let spacing = STAGE.width as f32 / cx.players.count() as f32;
        let rules_version = cx.rules_version;
        let climber =
            |seat: Seat| Climber::on_floor((f32::from(seat.0) + 0.5) * spacing, rules_version);
        history::log_start(course_seed, cx);
        cx.send_frame();
        Ok(Self {
            phase: Phase::Countdown,
            ticker: Ticker::new(COUNTDOWN, TICK_RATE),
            course,
            climbers: cx.players.seats().map(climber).collect(),
            watchers: Window::default(),
            ads: Ads::new(cx.rng.stream("ads"), COUNTDOWN),
        })
    }

    fn input(&mut self, seat: Seat, input: Input, cx: &mut Context<Self>) -> Result<(), Rejection> {
        input.check()?;
        let climber = &mut self.climbers[seat.index()];
        if self.phase != Phase::Active {
            return Err(Rejection::WRONG_PHASE);
        }
        if !climber.is_alive() {
            return Err(ELIMINATED);
        }
        cx.keep_views();
        match input {
            Input::Move { dx, jump } => {
                climber.dx = dx;
                climber.jump |= jump;
                Ok(())
            }
            Input::CloseAd { ad_id, click_position } => {
                self.ads.close(seat, climber, &ad_id, click_position, cx)
            }
        }
    }

    fn deadline(&self) -> Option<Millis> {
        Some(match self.phase {
            Phase::Countdown => COUNTDOWN,
            Phase::Active => self.ticker.due(),
            Phase::GameOver => COUNTDOWN + duration(self.ticker.done()) + LAST_LOOK,
        })
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        match self.phase {
            Phase::Countdown => {
                self.phase = Phase::Active;
                history::log_heights(self, cx);
                cx.send_frame();
            }
            Phase::Active => self.tick(cx),
            Phase::GameOver => cx.finish(),
        }
    }

    fn presence(&mut self, seat: Seat, change: Presence, cx: &mut Context<Self>) {
        if matches!(change, Presence::Disconnect | Presence::Leave) {
            let climber = &mut self.climbers[seat.index()];
            climber.dx = 0.0;
            climber.jump = false;
            self.ads.withdraw(|ad| ad.target == seat, cx);
        }
    }

    fn stop(&mut self, cx: &mut Context<Self>) {
        if self.phase == Phase::GameOver {
            return;
        }
        self.phase = Phase::GameOver;
        self.ads.withdraw(|_| true, cx);
        history::log_end(self, cx);
        let game_over = Event::GameOver {
            final_rankings: scoring::final_rankings(self),
            total_survival_time_ms: duration(self.ticker.done()),
            winner: self.sole_survivor(),
        };
        cx.emit(To::ALL, game_over);
        cx.redraw(To::ALL);
        cx.send_frame();
    }

    fn is_heading(input: &Input) -> bool {
        matches!(input, Input::Move { .. })
    }

    fn view(&self, viewer: Viewer, scene: &Scene<Self>) -> View {
        view::draw(self, viewer, scene)
    }

    fn frame(&self, frame: &mut Frame) {
        view::draw_frame(self, frame);
    }

    fn results(&self, _: &Scene<Self>) -> Results {
        scoring::results(self)
    }

    fn digest(&self, _: &Scene<Self>) -> Digest {
        history::digest(self)
    }

    fn bot() -> Option<Box<dyn Bot<Self>>> {
        Some(Box::<ClimbingBot>::default())
    }

    #[cfg(feature = "ts")]
    fn typescript() -> Option<String> {
        Some(shindig_core::typescript::of_game::<Self>())
    }
}

impl ScrollSoul {
    fn tick(&mut self, cx: &mut Context<Self>) {
        cx.keep_views();
        let tick = self.ticker.tick();
        let viewport_y = self.course.scroll.viewport_y(tick);
        let living_before = self.living();
        for climber in self.climbers.iter_mut().filter(|climber| climber.is_alive()) {
            climber.step(tick, &self.course, STAGE.lava_y(viewport_y));
            if climber.trick.take_if(|(_, ends_at)| *ends_at <= cx.now).is_some() {
                cx.redraw(To::ALL);
            }
        }
        if self.living() < living_before {
            self.announce_deaths(tick, cx);
        }
        self.follow(viewport_y, cx);
        history::log_tick(self, tick, cx);
        if self.is_decided() {
            self.stop(cx);
            if cx.rules_version < LAST_LOOK_SINCE {
                cx.finish();
            }
            return;
        }
        self.ads.tick(&mut self.climbers, cx);
        if tick.is_multiple_of(TICKS_PER_FRAME) {
            cx.send_frame();
        }
    }

    fn announce_deaths(&mut self, tick: u32, cx: &mut Context<Self>) {
        let survival_time_ms = duration(tick);
        let remaining_players = self.living();
        for seat in cx.players.seats() {
            if let Some(death) = self.climbers[seat.index()].death.filter(|one| one.tick == tick) {
                self.ads.withdraw(|ad| ad.target == seat, cx);
                history::log_death(self, seat, death, cx);
                cx.emit(
                    To::ALL,
                    Event::PlayerEliminated { seat, survival_time_ms, remaining_players },
                );
            }
        }
        cx.redraw(To::ALL);
    }

    /// Moves each viewer's window after their screen, and keeps the course around them all.
    fn follow(&mut self, viewport_y: f32, cx: &mut Context<Self>) {
        let mut highest = viewport_y;
        let mut lowest = None::<f32>;
        for (seat, climber) in (0..).map(Seat).zip(&mut self.climbers) {
            if climber.is_alive() {
                let camera_y = STAGE.camera_y(viewport_y, climber.body.feet.y);
                highest = highest.min(camera_y);
                lowest = Some(lowest.map_or(camera_y, |lowest| lowest.max(camera_y)));
                if climber.window.follow(camera_y) {
                    cx.redraw(To::seat(seat));
                }
            }
        }
        if self.watchers.follow(lowest.unwrap_or(viewport_y)) {
            let living = cx.players.seats().filter(|seat| self.climbers[seat.index()].is_alive());
            cx.redraw(living.map(To::seat).fold(To::ALL, To::without));
        }
        self.course.extend_to(highest - GENERATE_AHEAD);
        self.course.cull_below(viewport_y + STAGE.height as f32 + CULL_BEHIND);
    }
}
