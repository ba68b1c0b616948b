//! The run of a match: previews, ticks and goals.

use serde_json::{Value, json};
use shindig_core::{
    Bot, Context, Digest, Frame, Game, GameInfo, Millis, PackNote, Past, Plan, Presence, Rejection,
    Results, Scene, Seat, Ticker, To, Viewer,
};
use shindig_physics::Vec2;

use crate::bot::Teammate;
use crate::polarity::{Flips, Progress};
use crate::presence::takes_room;
use crate::sizes::{TICK_RATE, TICKS_PER_FRAME};
use crate::state::{Phase, Tally};
use crate::versions::EFFORT_SINCE;
use crate::{
    Event, Input, Level, LevelResult, PixelPushers, Pusher, Settings, View, World, deal, history,
    scoring, view,
};

const PREVIEW: Millis = Millis::seconds(3);
const PAUSE_AFTER_GOAL: Millis = Millis::seconds(3);
const PAUSE_AFTER_TIMEOUT: Millis = Millis::seconds(2);

impl Game for PixelPushers {
    type Settings = Settings;
    type Content = Level;
    type Input = Input;
    type View = View;
    type Event = Event;
    const SCREENS: shindig_core::Screens = shindig_core::screens!("screens");
    const INFO: GameInfo = crate::info::INFO;

    fn start(past: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        let count = cx.players.count();
        let mut game = Self {
            world: World { pushers: vec![Pusher::default(); count], ..World::default() },
            phase: Phase::Over,
            levels: deal::deal(&cx.scene(), &past.recent, cx.rng),
            current: 0,
            reached: 0,
            played: Vec::new(),
            tallies: vec![Tally::default(); count],
            fading: Vec::new(),
        };
        cx.log_initial_state(history::initial_state(&game, &cx.scene()));
        game.preview(0, cx);
        Ok(game)
    }

    fn input(&mut self, seat: Seat, input: Input, cx: &mut Context<Self>) -> Result<(), Rejection> {
        let held = &mut self.world.pushers[seat.index()].heading;
        let heading = input.heading()?;
        if *held == heading {
            cx.ignore_repeat();
        } else {
            *held = heading;
        }
        cx.keep_views();
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        let due = match &self.phase {
            Phase::Preview { ends_at } | Phase::Pause { ends_at } => *ends_at,
            Phase::Active { ticker, flips, .. } => {
                flips.deadline().map_or(ticker.due(), |flip| flip.min(ticker.due()))
            }
            Phase::Over => return None,
        };
        Some(self.fading.first().map_or(due, |&(at, _)| at.min(due)))
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        if let Some(&(_, seat)) = self.fading.first().filter(|(at, _)| *at <= cx.now) {
            return self.make_ghost(seat, cx);
        }
        match &self.phase {
            Phase::Active { ticker, .. } if ticker.due() <= cx.now => self.tick(cx),
            Phase::Active { .. } => self.flip(cx),
            Phase::Preview { .. } => {
                self.phase = Phase::Active {
                    ends_at: cx.now + Millis::seconds(cx.settings.active_duration),
                    ticker: Ticker::new(cx.now, TICK_RATE),
                    flips: Flips::start(cx.now, cx.settings),
                };
            }
            Phase::Pause { .. } if !self.is_played_out() => {
                self.preview(self.current + 1, cx);
            }
            Phase::Pause { .. } | Phase::Over => {
                self.stop(cx);
                cx.finish();
            }
        }
    }

    fn view(&self, viewer: Viewer, scene: &Scene<Self>) -> View {
        view::draw(self, viewer, scene)
    }

    fn results(&self, scene: &Scene<Self>) -> Results {
        scoring::results(self, scene.rules_version)
    }

    fn presence(&mut self, seat: Seat, change: Presence, cx: &mut Context<Self>) {
        self.note_presence(seat, change, cx);
    }

    fn stop(&mut self, cx: &mut Context<Self>) {
        self.phase = Phase::Over;
        cx.log("game_complete", history::game_complete(self));
    }

    fn is_heading(_: &Input) -> bool {
        true
    }

    fn frame(&self, frame: &mut Frame) {
        let World { ball, pushers } = &self.world;
        frame.push_world([ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y]);
        for pusher in pushers {
            frame.push_seat(pusher.position.to_array());
        }
    }

    fn review_pack(plan: &Plan<Self>) -> Vec<PackNote> {
        deal::review(plan)
    }

    fn bot() -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Teammate::default()))
    }

    /// With whole layouts, a match can be drawn without its pack.
    fn quote_content(&self, initial_state: &mut Value, scene: &Scene<Self>) {
        initial_state["layouts"] = json!(self.layouts(scene.content).collect::<Vec<_>>());
    }

    fn digest(&self, scene: &Scene<Self>) -> Digest {
        history::digest(self, scene)
    }

    #[cfg(feature = "ts")]
    fn typescript() -> Option<String> {
        Some(shindig_core::typescript::of_game::<Self>())
    }
}

impl PixelPushers {
    fn preview(&mut self, index: u32, cx: &mut Context<Self>) {
        self.current = index;
        self.reached = 0;
        self.phase = Phase::Preview { ends_at: cx.now + PREVIEW };
        for tally in &mut self.tallies {
            tally.level_pushes = 0;
            tally.touched_last = false;
        }
        let course = self.course(cx.content);
        self.world.reset(course, |seat| takes_room(seat, cx));
        let Level { id, name, .. } = &*course.level;
        let seconds = cx.settings.active_duration;
        cx.use_content(id);
        cx.send_frame();
        cx.log("level_start", json!({ "levelIndex": index, "layoutId": id, "timeLimit": seconds }));
        let level = index + 1;
        let level_name = name.clone();
        cx.emit(To::ALL, Event::LevelStart { level, level_name, active_duration_seconds: seconds });
    }

    fn tick(&mut self, cx: &mut Context<Self>) {
        let course = self.course(cx.content);
        let Phase::Active { ends_at, ticker, flips } = &mut self.phase else { return };
        cx.keep_views();
        if ticker.tick() % TICKS_PER_FRAME == 0 {
            cx.send_frame();
        }
        let bumps_count = cx.rules_version < EFFORT_SINCE;
        self.world.step(course, flips.magnet(), bumps_count, |seat, impulse| {
            let tally = &mut self.tallies[seat.index()];
            tally.pushes += 1;
            tally.level_pushes += 1;
            cx.redraw(To::SPECTATOR);
            cx.emit(To::ALL, Event::Push { seat, impulse: impulse.round().as_ivec2().into() });
        });
        flips.watch(&self.world.pushers);
        if self.world.pushers.iter().any(Pusher::touched_ball) {
            for (tally, pusher) in self.tallies.iter_mut().zip(&self.world.pushers) {
                tally.touched_last = pusher.touched_ball();
            }
        }
        let time_left = *ends_at - cx.now;
        let elapsed = Millis::seconds(cx.settings.active_duration) - time_left;
        while course.level.is_on_target(self.reached, self.world.ball.position) {
            if self.reached as usize == course.level.waypoints.len() {
                return self.score_goal(elapsed, time_left, cx);
            }
            self.reach_waypoint(&course.level, elapsed, cx);
        }
        if time_left == Millis::ZERO {
            self.time_out(elapsed, cx);
        }
    }

    fn flip(&mut self, cx: &mut Context<Self>) {
        let target = self.course(cx.content).level.target(self.reached);
        let distance = target.distance(self.world.ball.position);
        if let Phase::Active { flips, .. } = &mut self.phase {
            let ball = Progress { reached: self.reached, distance };
            flips.wake(ball, &self.world.pushers, &mut self.tallies, cx);
        }
    }

    fn reach_waypoint(&mut self, level: &Level, elapsed: Millis, cx: &mut Context<Self>) {
        let waypoint_order = level.waypoints[self.reached as usize].order;
        self.reached += 1;
        let next_waypoint_order = level.waypoints.get(self.reached as usize).map(|next| next.order);
        scoring::score_waypoint(&mut self.tallies, cx.players);
        let seat = scoring::last_to_touch(&self.tallies).next();
        cx.redraw(To::ALL);
        cx.emit(To::ALL, Event::WaypointReached { waypoint_order, next_waypoint_order });
        let hit = json!({ "seat": seat, "waypointId": waypoint_order, "elapsed": elapsed });
        cx.log("waypoint_hit", hit);
    }

    fn score_goal(&mut self, time_ms: Millis, time_left: Millis, cx: &mut Context<Self>) {
        let result = scoring::score_goal(&mut self.tallies, cx.players, time_ms, time_left);
        let completion = json!({
            "levelIndex": self.current,
            "completionTime": time_ms,
            "waypointsCollected": self.reached,
            "timeBonus": result.time_bonus,
        });
        cx.log("level_complete", completion);
        self.pause(result, PAUSE_AFTER_GOAL, cx);
        let waypoints_reached = self.reached;
        let total_waypoints = self.reached;
        cx.emit(To::ALL, Event::LevelComplete { time_ms, waypoints_reached, total_waypoints });
    }

    fn time_out(&mut self, time_ms: Millis, cx: &mut Context<Self>) {
        let failure =
            json!({ "levelIndex": self.current, "reason": "timeout", "elapsed": time_ms });
        cx.log("level_failed", failure);
        self.pause(LevelResult { time_ms, ..LevelResult::default() }, PAUSE_AFTER_TIMEOUT, cx);
        cx.emit(To::ALL, Event::LevelFailed { reason: "TIMEOUT".into() });
    }

    fn pause(&mut self, result: LevelResult, length: Millis, cx: &mut Context<Self>) {
        if let Phase::Active { flips, .. } = &mut self.phase {
            let home = Progress { reached: self.reached + 1, distance: 0.0 };
            flips.end_turn(result.cleared.then_some(home), &mut self.tallies, cx);
        }
        self.played.push(result);
        self.phase = Phase::Pause { ends_at: cx.now + length };
        self.world.ball.velocity = Vec2::ZERO;
        cx.redraw(To::ALL);
        cx.send_frame();
    }
}
