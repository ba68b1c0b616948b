//! The rules. In each tick the fighters run and fire, the bullets fly, and pickups are taken.

use shindig_core::*;
use shindig_physics::{BodyGrid, Circle, Vec2, travel};

use crate::bot::Soldier;
use crate::info::{self, Options};
use crate::input::Heading;
use crate::map::{Map, PickupKind};
use crate::state::{Arena, Bullet, Fighter};
use crate::tuning::*;
use crate::view::{Event, Player, View};
use crate::{frame, scoring};

const CELL_SIZE: f32 = 120.0;

impl Game for Arena {
    type Settings = Options;
    type Content = ();
    type Input = Heading;
    type View = View;
    type Event = Event;
    const INFO: GameInfo = info::INFO;

    fn start(_: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection> {
        let map = Map::new(cx.players.count(), cx.rng);
        let mut game = Self {
            ticker: Ticker::new(cx.now, TICKS_PER_SECOND),
            empty_until: vec![0; map.pads().len()],
            map,
            players: LongList::new(),
            fighters: Vec::new(),
            bullets: Vec::new(),
            shots: 0,
        };
        cx.players.seats().for_each(|seat| game.enlist(seat, cx));
        cx.send_frame();
        Ok(game)
    }

    fn is_heading(_: &Heading) -> bool {
        true
    }

    fn input(&mut self, seat: Seat, new: Heading, cx: &mut Context<Self>) -> Result<(), Rejection> {
        new.check()?;
        cx.keep_views();
        let fighter = &mut self.fighters[seat.index()];
        if new == fighter.heading {
            cx.ignore_repeat();
            return Ok(());
        }
        fighter.owes_a_shot |= new.fire && !fighter.heading.fire;
        fighter.has_played |= new.fire || new.course() != Vec2::ZERO;
        fighter.aim = new.aim().unwrap_or(fighter.aim);
        fighter.heading = new;
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(self.ticker.due())
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        cx.keep_views();
        let tick = self.ticker.tick();
        for seat in cx.players.seats() {
            let fighter = &self.fighters[seat.index()];
            if fighter.is_up() {
                self.run(seat);
                self.fire(seat, tick);
            } else if tick >= fighter.down_until && cx.players.is_connected(seat) {
                self.enter(seat, cx);
            }
        }
        let bodies = BodyGrid::new(CELL_SIZE, self.fighters.iter().map(Fighter::body));
        self.fly_bullets(&bodies, tick, cx);
        self.hand_out_pickups(&bodies, tick, cx);
        if tick.is_multiple_of(TICKS_PER_FRAME) {
            cx.send_frame();
        }
        if tick == cx.settings.seconds * TICKS_PER_SECOND {
            cx.finish();
        }
    }

    fn presence(&mut self, seat: Seat, change: Presence, cx: &mut Context<Self>) {
        if change == Presence::Join {
            return self.enlist(seat, cx);
        }
        cx.keep_views();
        // The fighter stays on the map, so that going away is no way out of a fight.
        self.fighters[seat.index()].heading = Heading::default();
    }

    fn frame(&self, frame: &mut Frame) {
        frame::draw(self, frame);
    }

    fn view(&self, _: Viewer, scene: &Scene<Self>) -> View {
        let (walls, pads) = self.map.lists();
        View {
            ends_at: Millis::seconds(scene.settings.seconds),
            width: self.map.width(),
            height: self.map.height(),
            walls,
            pads,
            players: self.players.clone(),
            builds: BUILDS,
            fighter_radius: FIGHTER_RADIUS,
            pickup_radius: PICKUP_RADIUS,
        }
    }

    fn results(&self, _: &Scene<Self>) -> Results {
        scoring::results(self)
    }

    fn digest(&self, _: &Scene<Self>) -> Digest {
        scoring::digest(self)
    }

    fn bot() -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Soldier::default()))
    }

    fn typescript() -> Option<String> {
        Some(typescript::of_game::<Self>())
    }
}

impl Arena {
    fn enlist(&mut self, seat: Seat, cx: &mut Context<Self>) {
        let team = cx.players.team(seat).expect("the game asks for teams");
        let role = cx.players.role(seat).expect("the game asks for roles");
        self.players.push(Player { name: cx.players.name(seat).into(), team, role });
        self.fighters.push(Fighter::new(team, role));
        self.enter(seat, cx);
    }

    fn enter(&mut self, seat: Seat, cx: &mut Context<Self>) {
        let fighter = &mut self.fighters[seat.index()];
        fighter.position = self.map.entrance(fighter.team, cx.rng);
        fighter.health = fighter.build().health;
        fighter.shielded_until = self.ticker.done() + SHIELD_TICKS;
        fighter.boosted_until = 0;
        fighter.owes_a_shot = false;
    }

    fn run(&mut self, seat: Seat) {
        let fighter = &mut self.fighters[seat.index()];
        let step = steady(fighter.heading.course() * fighter.build().speed);
        let walls = self.map.grid().near(fighter.position);
        fighter.position = travel(fighter.body(), step, step, 0.0, walls).center;
    }

    fn fire(&mut self, seat: Seat, tick: u32) {
        let fighter = &mut self.fighters[seat.index()];
        if tick < fighter.reloading_until || !(fighter.heading.fire || fighter.owes_a_shot) {
            return;
        }
        fighter.reloading_until = tick + RELOAD_TICKS;
        fighter.owes_a_shot = false;
        let position = fighter.position.round();
        let velocity = steady(fighter.aim * BULLET_SPEED);
        // Walls never move, so one ray now saves a test in every tick of the flight.
        let wall = self.map.grid().cast_ray(position, velocity * BULLET_TICKS as f32);
        self.bullets.push(Bullet {
            key: self.shots,
            owner: seat,
            team: fighter.team,
            position,
            velocity,
            ticks_left: BULLET_TICKS as f32 * wall.map_or(1.0, |hit| hit.fraction),
            damage: if tick < fighter.boosted_until { 2 } else { 1 },
        });
        self.shots += 1;
    }

    fn fly_bullets(&mut self, bodies: &BodyGrid, tick: u32, cx: &mut Context<Self>) {
        let Self { bullets, fighters, .. } = self;
        bullets.retain_mut(|bullet| {
            if let Some(seat) = bullet.first_in_the_way(fighters, bodies) {
                wound(fighters, seat, bullet, tick, cx);
                return false;
            }
            bullet.position += bullet.velocity;
            bullet.ticks_left -= 1.0;
            bullet.ticks_left > 0.0
        });
    }

    fn hand_out_pickups(&mut self, bodies: &BodyGrid, tick: u32, cx: &mut Context<Self>) {
        let pads = self.map.pads().iter().zip(&mut self.empty_until);
        for (pad, empty_until) in pads.filter(|(_, empty_until)| tick >= **empty_until) {
            let wants_it = |&index: &usize| {
                let fighter = &self.fighters[index];
                let is_hurt = fighter.health < fighter.build().health;
                fighter.is_up() && (is_hurt || pad.kind == PickupKind::Boost)
            };
            let touching = bodies.near(Circle::new(pad.position(), PICKUP_RADIUS));
            let Some(index) = touching.filter(wants_it).min() else { continue };
            let fighter = &mut self.fighters[index];
            match pad.kind {
                PickupKind::Health => fighter.health = fighter.build().health,
                PickupKind::Boost => fighter.boosted_until = tick + BOOST_TICKS,
            }
            *empty_until = tick + RESTOCK_TICKS;
            cx.emit(To::seat(Seat(index as u8)), Event::PickedUp { kind: pad.kind });
        }
    }
}

fn wound(
    fighters: &mut [Fighter],
    seat: Seat,
    bullet: &Bullet,
    tick: u32,
    cx: &mut Context<Arena>,
) {
    let fighter = &mut fighters[seat.index()];
    if tick >= fighter.shielded_until {
        fighter.health = fighter.health.saturating_sub(bullet.damage);
    }
    if !fighter.is_up() {
        fighter.down_until = tick + RESPAWN_TICKS;
        fighters[bullet.owner.index()].knock_outs += 1;
        let told = To::seat(seat) | To::seat(bullet.owner) | To::AUDIENCE | To::SPECTATOR;
        cx.emit(told, Event::KnockOut { seat, by: bullet.owner });
    }
}
