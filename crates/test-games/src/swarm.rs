//! Flies cross a field, and each player sees those near their own lamp.

use serde::{Deserialize, Serialize};
use shindig_core::*;

pub const FIELD: f32 = 200.0;
pub const REACH: f32 = 40.0;

entities! {
    pub const ENTITIES;
    pub struct Lamp in lamps { x: f32, seat: u8 }
    pub struct Fly in fire_flies { #[scale(4.0)] x: f32, speed: i8, is_lit: bool }
}

/// With `TEAMS`, a team sees by all its lamps.
#[derive(Clone, Serialize, Deserialize)]
pub struct Swarm<const TEAMS: bool> {
    ticker: Ticker,
    lamps: Vec<(f32, Option<Team>)>,
    /// Each is a key, a place and a speed.
    pub flies: Vec<(u32, f32, i8)>,
    hatched: u32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Input {
    MoveTo(u8),
    Hatch(u16),
}

impl<const TEAMS: bool> Swarm<TEAMS> {
    fn hatch(&mut self, rng: &mut Rng) {
        self.hatched += 1;
        let x = rng.between(0..=FIELD as i32) as f32;
        self.flies.push((self.hatched, x, rng.between(-9..=9) as i8));
    }

    fn owns(&self, group: Group, seat: Seat) -> bool {
        match group {
            Group::Everyone => false,
            Group::Spectator => true,
            Group::Team(team) => self.lamps[seat.index()].1 == Some(team),
            Group::Seat(own) => own == seat,
        }
    }
}

impl<const TEAMS: bool> Game for Swarm<TEAMS> {
    type Settings = ();
    type Content = ();
    type Input = Input;
    type View = ();
    type Event = ();

    const INFO: GameInfo = GameInfo {
        frame: Some(FrameLayout { world: &[], seat: &[Field::new("seat", 1.0)] }),
        frame_interval: Ticker::span(1, 15),
        entities: ENTITIES,
        frame_sharing: if TEAMS { Sharing::Team } else { Sharing::Seat },
        teams: if TEAMS { &["Moths", "Bats"] } else { &[] },
        join_in_progress_policy: LateJoin::JoinImmediately,
        ends_when_too_few: false,
        ..GameInfo::new(if TEAMS { "team-swarm" } else { "swarm" }, "Swarm", 2, 8)
    };

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        let ticker = Ticker::new(cx.now, 15);
        let mut game = Self { ticker, lamps: Vec::new(), flies: Vec::new(), hatched: 0 };
        cx.players.seats().for_each(|seat| game.presence(seat, Presence::Join, cx));
        cx.send_frame();
        Ok(game)
    }

    fn presence(&mut self, seat: Seat, change: Presence, cx: &mut Context<Self>) {
        if change == Presence::Join {
            self.lamps.push((f32::from(seat.0) * 70.0 % FIELD, cx.players.team(seat)));
        }
    }

    fn input(&mut self, seat: Seat, input: Input, cx: &mut Context<Self>) -> Result<(), Rejection> {
        match input {
            Input::MoveTo(x) => self.lamps[seat.index()].0 = x.into(),
            Input::Hatch(count) => (0..count).for_each(|_| self.hatch(cx.rng)),
        }
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(self.ticker.due())
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        self.flies.iter_mut().for_each(|(_, x, speed)| *x += f32::from(*speed) * 0.7);
        self.flies.retain(|(_, x, speed)| *speed != 0 && (0.0..=FIELD).contains(x));
        self.hatch(cx.rng);
        cx.keep_views();
        cx.send_frame();
        if self.ticker.tick() == 300 {
            cx.finish();
        }
    }

    fn frame(&self, frame: &mut Frame) {
        let mut lights = Vec::new();
        for (seat, &(x, _)) in Seat::all(self.lamps.len()).zip(&self.lamps) {
            frame.push_seat([seat.0.into()]);
            if self.owns(frame.group, seat) {
                frame.push_entity(seat.0.into(), Lamp { x, seat: seat.0 });
                lights.push(x);
            }
        }
        for &(key, x, speed) in &self.flies {
            let is_lit = lights.iter().any(|light| (light - x).abs() <= REACH);
            if is_lit || frame.group == Group::Spectator {
                frame.push_entity(key, Fly { x, speed, is_lit });
            }
        }
    }

    fn view(&self, _: Viewer, _: &Scene<Self>) {}

    fn results(&self, _: &Scene<Self>) -> Results {
        Results::by_score(vec![0; self.lamps.len()])
    }

    /// It follows the first fly that it sees.
    fn bot() -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(|sight: &Sight<Self>, _: &mut Rng| {
            let (_, fly) = sight.frame.entities::<Fly>().next()?;
            Some(Input::MoveTo(fly.x as u8))
        }))
    }
}
