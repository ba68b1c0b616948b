//! Whatever a viewer cannot see changes no byte, length, id or time of what they are sent.

use arena::{Arena, BULLET_SPEED, Bullet};
use shindig_core::{Match, Rng, Seat, Viewer};
use shindig_physics::{Vec2, line_of_sight};
use shindig_testkit::{Kit, Secret};

/// Changes one thing, wherever it is. The kit throws away a change that the viewer may see.
fn change_something(game: &mut Match<Arena>, _: Viewer, rng: &mut Rng) {
    let game = game.game_mut();
    let seat = Seat(rng.below(game.fighters.len() as u32) as u8);
    let pad = rng.below(game.empty_until.len() as u32) as usize;
    let fighter = &mut game.fighters[seat.index()];
    let team = fighter.team;
    match rng.below(7) {
        0 => fighter.position = game.map.entrance(team, rng),
        1 => fighter.health = fighter.health.min(1),
        2 => fighter.boosted_until += 1000,
        3 => fighter.heading.fire ^= true,
        4 => game.empty_until[pad] += 1000,
        5 if !game.bullets.is_empty() => {
            game.bullets.remove(rng.below(game.bullets.len() as u32) as usize);
        }
        _ => {
            let position = fighter.position.round();
            let velocity = Vec2::Y * BULLET_SPEED;
            let key = game.shots;
            let ticks_left = 30.0;
            game.bullets.push(Bullet {
                key,
                owner: seat,
                team,
                position,
                velocity,
                ticks_left,
                damage: 1,
            });
            game.shots += 1;
        }
    }
}

/// The promise of the fog, worked out the slow way and with none of the game's own code.
fn all_that_may_be_known(game: &Match<Arena>, viewer: Viewer) -> impl PartialEq + use<> {
    let team = viewer.seat().and_then(|seat| game.players().team(seat));
    let Arena { ticker, map, fighters, bullets, empty_until, .. } = game.game();
    let tick = ticker.done();
    let friends = fighters.iter().filter(|one| Some(one.team) == team);
    let is_seen = |point: Vec2| {
        friends.clone().filter(|friend| friend.is_up()).any(|friend| {
            let sight = friend.build().sight;
            friend.position.distance_squared(point) < sight * sight
                && line_of_sight(friend.position, point, map.grid().all())
        })
    };
    let scoreboard = Vec::from_iter(fighters.iter().map(|one| (one.knock_outs, one.is_up())));
    let looks = Vec::from_iter(fighters.iter().map(|one| {
        let effects = [tick < one.shielded_until, tick < one.boosted_until];
        (one.is_up() && is_seen(one.position)).then_some((
            one.position,
            one.aim,
            one.health,
            effects,
        ))
    }));
    let shots = bullets.iter().filter(|bullet| is_seen(bullet.position));
    let shots = Vec::from_iter(shots.map(|bullet| (bullet.position, bullet.team)));
    let pads = map.pads().iter().zip(empty_until);
    let pickups =
        Vec::from_iter(pads.map(|(pad, &until)| tick >= until && is_seen(pad.position())));
    (scoreboard, Vec::from_iter(friends.cloned()), looks, shots, pickups)
}

fn fog() -> Secret<Arena> {
    Secret::new().change_state(change_something).may_see(all_that_may_be_known)
}

#[test]
fn neither_a_team_nor_the_big_screen_learns_what_is_in_the_fog() {
    let report = Kit::new().players(4..=4).set("seconds", 20).check_secret(&fog());
    assert!(report.frames > 1000, "{report}");
}
