//! A match that a test can step, arrange and look into.

use serde_json::{Value, json};
use shindig_core::{Frame, Match, Millis, Rejection, Seat, Setup, To, Viewer};
use shindig_scroll_soul::{AdView, Event, Input, Platform, Point, STAGE, ScrollSoul, View};

pub const ANA: Seat = Seat(0);
pub const BO: Seat = Seat(1);
pub const CY: Seat = Seat(2);
pub const FLOOR_Y: f32 = 400.0;

/// Changes a match's state as JSON.
pub fn edit(game: &mut Match<ScrollSoul>, change: impl FnOnce(&mut Value)) {
    let mut state = json!(game.game());
    change(&mut state);
    *game.game_mut() = serde_json::from_value(state).unwrap();
}

pub struct Play {
    pub game: Match<ScrollSoul>,
    pub frame: Frame,
    pub tick: u32,
}

impl Play {
    /// A match whose countdown has just ended.
    pub fn new(setup: Setup) -> Self {
        let game = Match::new(setup).unwrap();
        let mut play = Self { game, frame: Frame::default(), tick: 0 };
        play.run(0);
        play
    }

    pub fn of(players: usize) -> Self {
        Self::new(Setup::numbered(7, players))
    }

    pub fn run(&mut self, ticks: u32) {
        self.tick += ticks;
        self.game.advance(Millis(3000 + u64::from(self.tick) * 1000 / 30));
        self.game.take_frame(&mut self.frame);
    }

    /// Runs with the living lifted well clear of the lava every half second.
    pub fn run_safely(&mut self, ticks: u32) {
        for start in (0..ticks).step_by(15) {
            let y = self.viewport_y() + 200.0;
            edit(&mut self.game, |state| {
                let climbers = state["climbers"].as_array_mut().unwrap();
                for climber in climbers.iter_mut().filter(|one| one["death"].is_null()) {
                    climber["body"]["feet"][1] = json!(y);
                }
            });
            self.run(15.min(ticks - start));
        }
    }

    /// Runs until someone has an ad.
    pub fn next_ad(&mut self) -> (String, AdView) {
        loop {
            if let Some(ad) = self.view(Viewer::Spectator).ads.pop_first() {
                return ad;
            }
            assert!(!self.game.is_over(), "no ad came");
            self.run_safely(15);
        }
    }

    pub fn place(&mut self, seat: Seat, x: f32, y: f32) {
        edit(&mut self.game, |state| {
            let body = &mut state["climbers"][seat.index()]["body"];
            body["feet"] = json!([x, y]);
            body["fall_speed"] = json!(0.0);
        });
    }

    /// Puts players in the lava, and runs the tick that kills them.
    pub fn burn(&mut self, seats: &[Seat]) {
        seats.iter().for_each(|&seat| self.place(seat, 0.0, self.lava_y() + 20.0));
        self.run(1);
    }

    pub fn send(&mut self, seat: Seat, input: Input) -> Result<(), Rejection> {
        self.game.input(self.game.now(), seat, input)
    }

    pub fn steer(&mut self, seat: Seat, dx: f32, jump: bool) {
        self.send(seat, Input::Move { dx, jump }).unwrap();
    }

    pub fn click(&mut self, seat: Seat, id: &str, at: Point) -> Result<(), Rejection> {
        self.send(seat, Input::CloseAd { ad_id: id.into(), click_position: at })
    }

    pub fn feet(&self, seat: Seat) -> [f32; 2] {
        self.frame.seat(seat).unwrap()
    }

    pub fn viewport_y(&self) -> f32 {
        self.frame.world::<4>().unwrap()[1]
    }

    pub fn lava_y(&self) -> f32 {
        STAGE.lava_y(self.viewport_y())
    }

    pub fn view(&self, viewer: Viewer) -> View {
        self.game.view(viewer)
    }

    pub fn platforms(&self, seat: Seat) -> Vec<Platform> {
        self.view(Viewer::Player(seat)).platforms.into_values().collect()
    }

    pub fn events(&mut self) -> Vec<(To, Event)> {
        self.game.take_events().collect()
    }

    pub fn logged(&self, kind: &str) -> Vec<Value> {
        let actions = self.game.log().actions.into_iter();
        actions.filter(|action| action.kind == kind).map(|action| action.details()).collect()
    }

    pub fn award(&self, title: &str) -> Vec<Seat> {
        let awards = self.game.results().awards.into_iter();
        awards.filter(|award| award.title == title).flat_map(|award| award.seats).collect()
    }
}
