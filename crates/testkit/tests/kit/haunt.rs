//! A small game with fog, in which a setting plants one fault. Two teams of scouts walk a dark
//! corridor where ghosts come and go. A team sees what is near its scouts, and everyone sees what
//! is under the lamp.

use serde::{Deserialize, Serialize};
use shindig_core::*;
use shindig_testkit::Kit;

pub const CORRIDOR: i32 = 1000;
pub const LAMP: i32 = 500;
pub const RANGE: i32 = 100;
const TICKS: u32 = 60;

entities! {
    pub const ENTITIES;
    pub struct ScoutRow in scouts { x: i32, seat: u8, chill: i32 }
    pub struct GhostRow in ghosts { x: i32 }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Planted {
    fault: String,
}

impl Settings for Planted {
    fn schema() -> Vec<Setting> {
        let faults = "none count chill blanks indexKeys time audience betweenTicks unsaved \
            newKeys tooMany twins noHeavies noUneven";
        let faults: Vec<_> = faults.split_whitespace().map(|fault| (fault, fault)).collect();
        vec![Control::<String>::select("Fault", "none", &faults).named("fault", "What to plant.")]
    }
}

pub fn kit(fault: &str) -> Kit<Haunt> {
    Kit::new().players(2..=3).set("fault", fault)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Scout {
    pub team: Team,
    pub x: i32,
    pub speed: i8,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Ghost {
    key: u32,
    pub x: i32,
    /// It takes a step once in so many ticks.
    pub pace: u32,
    fades_at: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Haunt {
    fault: String,
    pub scouts: Vec<Scout>,
    pub ghosts: Vec<Ghost>,
    /// It counts the hidden ghosts too.
    next_key: u32,
    tick: u32,
    /// Nothing has happened since the last tick.
    pub is_settled: bool,
    #[serde(skip)]
    has_ticked: bool,
}

impl Haunt {
    fn has(&self, fault: &str) -> bool {
        self.fault == fault
    }

    pub fn add_ghost(&mut self, rng: &mut Rng) {
        let x = rng.between(0..=CORRIDOR);
        let pace = 4 + rng.below(30);
        let fades_at = self.tick + 5 + rng.below(30);
        self.ghosts.push(Ghost { key: self.next_key, x, pace, fades_at });
        self.next_key += 1;
    }

    fn shows(&self, group: Group, x: i32) -> bool {
        let group = match group {
            Group::Everyone if self.has("audience") => Group::Team(Team(0)),
            _ => group,
        };
        let mut eyes = self.scouts.iter().filter(|scout| group == Group::Team(scout.team));
        let is_near = |place: i32| (place - x).abs() <= RANGE;
        group == Group::Spectator || is_near(LAMP) || eyes.any(|scout| is_near(scout.x))
    }

    fn draw_ghosts(&self, frame: &mut Frame) {
        for (ghost, index) in self.ghosts.iter().zip(0..) {
            let key = match self.fault.as_str() {
                "indexKeys" => index,
                "newKeys" => self.tick * 1000 + index,
                "twins" => ghost.key / 2,
                _ => ghost.key,
            };
            if self.shows(frame.group, ghost.x) || self.has("betweenTicks") && !self.is_settled {
                frame.push_entity(key, GhostRow { x: ghost.x });
            } else if self.has("blanks") {
                frame.push_entity(key, GhostRow::default());
            }
        }
        if self.has("tooMany") && self.tick == 7 && frame.group == Group::Team(Team(1)) {
            (1000..71_000).for_each(|key| frame.push_entity(key, GhostRow::default()));
        }
    }
}

impl Game for Haunt {
    type Settings = Planted;
    type Content = ();
    type Input = i8;
    type View = ();
    type Event = ();
    const INFO: GameInfo = GameInfo {
        teams: &["Red", "Blue"],
        roles: &["Light", "Heavy"],
        join_in_progress_policy: LateJoin::JoinImmediately,
        frame: Some(FrameLayout { world: &[Field::new("omens", 1.0)], seat: &[] }),
        entities: ENTITIES,
        frame_sharing: Sharing::Team,
        ..GameInfo::new("haunt", "Haunt", 2, 100)
    };

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        let mut game = Self {
            fault: cx.settings.fault.clone(),
            scouts: Vec::new(),
            ghosts: Vec::new(),
            next_key: 0,
            tick: 0,
            is_settled: true,
            has_ticked: false,
        };
        let has_heavy = cx.players.seats().any(|seat| cx.players.role(seat) == Some(Role(1)));
        let reds = cx.players.teammates(Team(0)).viewers(cx.players.count()).count();
        assert!((1..cx.players.count()).contains(&reds), "a team is empty");
        let is_uneven = (2 * reds).abs_diff(cx.players.count()) > 1;
        if game.has("noHeavies") && has_heavy || game.has("noUneven") && is_uneven {
            return Err(Rejection::new("LINE_UP", "Choose again."));
        }
        cx.players.seats().for_each(|seat| game.presence(seat, Presence::Join, cx));
        (0..8).for_each(|_| game.add_ghost(cx.rng));
        cx.send_frame();
        Ok(game)
    }

    fn presence(&mut self, seat: Seat, change: Presence, cx: &mut Context<Self>) {
        if change == Presence::Join {
            let team = cx.players.team(seat).unwrap();
            self.scouts.push(Scout { team, x: CORRIDOR * i32::from(team.0), speed: 0 });
        }
    }

    fn input(&mut self, seat: Seat, speed: i8, cx: &mut Context<Self>) -> Result<(), Rejection> {
        self.scouts[seat.index()].speed = speed.clamp(-5, 5);
        self.is_settled = false;
        cx.keep_views();
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(Millis(u64::from(self.tick + 1) * 100))
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        self.tick += 1;
        self.is_settled = true;
        self.has_ticked = true;
        let tick = self.tick;
        for scout in &mut self.scouts {
            scout.x = (scout.x + i32::from(scout.speed)).clamp(0, CORRIDOR);
        }
        let mut has_moved = false;
        for ghost in self.ghosts.iter_mut().filter(|ghost| tick.is_multiple_of(ghost.pace)) {
            ghost.x += 3;
            has_moved = true;
        }
        // So the order of those in view depends on those that are not.
        while let Some(faded) = self.ghosts.iter().position(|ghost| ghost.fades_at <= tick) {
            self.ghosts.swap_remove(faded);
        }
        if tick.is_multiple_of(2) {
            self.add_ghost(cx.rng);
        }
        if has_moved || !self.has("time") {
            cx.send_frame();
        }
        cx.keep_views();
        if tick == TICKS {
            cx.finish();
        }
    }

    fn frame(&self, frame: &mut Frame) {
        let is_team = matches!(frame.group, Group::Team(_));
        let omens = match self.fault.as_str() {
            "count" => self.ghosts.len(),
            "unsaved" => usize::from(self.has_ticked && is_team),
            _ => 0,
        };
        frame.push_world([omens as f32]);
        for (scout, seat) in self.scouts.iter().zip(0..) {
            if self.shows(frame.group, scout.x) {
                let distances = self.ghosts.iter().map(|ghost| (ghost.x - scout.x).abs());
                let chill = if self.has("chill") { distances.sum() } else { 0 };
                frame.push_entity(seat.into(), ScoutRow { x: scout.x, seat, chill });
            }
        }
        self.draw_ghosts(frame);
    }

    fn view(&self, _: Viewer, _: &Scene<Self>) {}

    fn results(&self, _: &Scene<Self>) -> Results {
        Results::by_score(self.scouts.iter().map(|_| 0))
    }

    fn bot() -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(wander))
    }
}

fn wander(sight: &Sight<Haunt>, rng: &mut Rng) -> Option<i8> {
    // A latecomer's first frame was drawn before they came.
    let is_latecomer = sight.seat.0 >= 2;
    let sees_itself = sight.frame.entities::<ScoutRow>().any(|(_, it)| it.seat == sight.seat.0);
    assert!(sees_itself || is_latecomer, "a bot was given a frame that is not its team's");
    rng.chance(0.2).then(|| rng.between(-3..=5) as i8)
}
