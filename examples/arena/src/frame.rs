//! What moves, and who is shown it.

use shindig_core::{Field, Frame, FrameLayout, Group, Seat, Team, entities};
use shindig_physics::Vec2;

use crate::fog::Vision;
use crate::map::PickupKind;
use crate::state::Arena;
use crate::tuning::TICKS_PER_SECOND;

/// Knock-outs by team and by seat, which everyone may know.
pub const SCORES: FrameLayout = FrameLayout {
    world: &[Field::new("redScore", 1.0), Field::new("blueScore", 1.0)],
    seat: &[Field::new("knockOuts", 1.0)],
};

entities! {
    pub const ENTITIES;

    /// A fighter who is up.
    pub struct SeenFighter in fighters {
        /// Rightwards.
        x: f32,
        /// Downwards.
        y: f32,
        /// Where the gun points, from -1 to 1. It is coarse, since it only turns a picture.
        #[scale(4.0)]
        aim_x: f32,
        /// The same, downwards.
        #[scale(4.0)]
        aim_y: f32,
        /// Whose it is.
        seat: u8,
        /// 0 is Red, and 1 is Blue.
        team: u8,
        /// How many more hits knock it out.
        health: u8,
        /// It has just entered, and cannot be hurt.
        is_shielded: bool,
        /// Its bullets do double damage.
        is_boosted: bool,
    }

    /// A bullet in flight.
    pub struct SeenBullet in bullets {
        /// Rightwards.
        x: f32,
        /// Downwards.
        y: f32,
        /// The team that fired it.
        team: u8,
    }

    /// A pickup that lies on its pad.
    pub struct SeenPickup in pickups {
        /// Rightwards.
        x: f32,
        /// Downwards.
        y: f32,
        /// It is a boost, and not health.
        is_boost: bool,
    }

    /// Where a teammate went down.
    pub struct Fallen in fallen {
        /// Rightwards.
        x: f32,
        /// Downwards.
        y: f32,
        /// Who did.
        seat: u8,
        /// The seconds until they are back, rounded up.
        seconds: u8,
    }
}

pub fn draw(game: &Arena, frame: &mut Frame) {
    frame.push_world(game.team_scores().map(|score| score as f32));
    for fighter in &game.fighters {
        frame.push_seat([fighter.knock_outs as f32]);
    }
    match frame.group {
        Group::Team(team) => draw_entities(game, Some(team), frame),
        Group::Spectator => draw_entities(game, None, frame),
        // Both teams can look at the big screen, so it gets only the scores.
        Group::Everyone | Group::Seat(_) => {}
    }
}

/// What `team` sees or, with none, everything.
fn draw_entities(game: &Arena, team: Option<Team>, frame: &mut Frame) {
    let vision = team.map(|team| Vision::of(game, team));
    let tick = game.ticker.done();

    let seats = Vec::from_iter(Seat::all(game.fighters.len()).zip(&game.fighters));
    for &(Seat(seat), fighter) in in_sight(&vision, &seats, |(_, fighter)| fighter.position) {
        if fighter.is_up() {
            let seen = SeenFighter {
                x: fighter.position.x,
                y: fighter.position.y,
                aim_x: fighter.aim.x,
                aim_y: fighter.aim.y,
                seat,
                team: fighter.team.0,
                health: fighter.health,
                is_shielded: tick < fighter.shielded_until,
                is_boosted: tick < fighter.boosted_until,
            };
            frame.push_entity(seat.into(), seen);
        }
    }
    for (Seat(seat), fighter) in seats {
        if tick < fighter.down_until && team.is_none_or(|team| team == fighter.team) {
            let Vec2 { x, y } = fighter.position;
            let seconds = (fighter.down_until - tick).div_ceil(TICKS_PER_SECOND) as u8;
            frame.push_entity(seat.into(), Fallen { x, y, seat, seconds });
        }
    }
    for bullet in in_sight(&vision, &game.bullets, |bullet| bullet.position) {
        let Vec2 { x, y } = bullet.position;
        frame.push_entity(bullet.key, SeenBullet { x, y, team: bullet.team.0 });
    }
    let pads = game.map.pads();
    let stocked = Vec::from_iter((0..pads.len()).filter(|&pad| tick >= game.empty_until[pad]));
    for &pad in in_sight(&vision, &stocked, |&pad| pads[pad].position()) {
        let Vec2 { x, y } = pads[pad].position();
        let is_boost = pads[pad].kind == PickupKind::Boost;
        frame.push_entity(pad as u32, SeenPickup { x, y, is_boost });
    }
}

fn in_sight<'a, T>(
    vision: &Option<Vision>,
    things: &'a [T],
    position: impl Fn(&T) -> Vec2,
) -> impl Iterator<Item = &'a T> {
    let is_seen = match vision {
        Some(vision) => vision.sees_each(&Vec::from_iter(things.iter().map(position))),
        None => vec![true; things.len()],
    };
    things.iter().zip(is_seen).filter_map(|(thing, is_seen)| is_seen.then_some(thing))
}
