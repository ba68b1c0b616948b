//! Players who come and go.

use arena::{Arena, Heading, RESPAWN_TICKS};
use shindig_core::{AnyMatch, Game as _, Match, Presence, Seat, Team, To, Viewer};

use crate::play::*;

fn change(game: &mut Game, seat: u8, change: Presence) {
    game.presence(game.now(), Seat(seat), change).unwrap();
}

#[test]
fn a_latecomer_plays_at_once_on_the_smaller_team() {
    let mut game = Match::new(setup(7, 3)).unwrap();
    wait(&mut game, 100);
    assert_eq!(game.join(game.now(), "Zoë"), Ok(Seat(3)));
    let player = game.view(Viewer::Player(Seat(0))).players[3].clone();
    assert_eq!((&*player.name, player.team), ("Zoë", Team(1)));
    assert!(seen(&game, BLUE).contains(&3));
    steer(&mut game, 3, FIRE_DOWN);
    wait(&mut game, 1);
    assert_eq!(game.game().shots, 1);
}

#[test]
fn one_who_drops_or_leaves_stands_still_and_can_be_knocked_out_only_once() {
    for going in [Presence::Disconnect, Presence::Leave] {
        let mut game = face_off(100.0);
        steer(&mut game, 1, Heading { dx: 1, ..STILL });
        change(&mut game, 1, going);
        knock_out(&mut game);
        wait(&mut game, 2 * RESPAWN_TICKS);
        assert_eq!((fighter(&game, 1).is_up(), game.game().team_scores()), (false, [1, 0]));
        change(&mut game, 1, Presence::Reconnect);
        wait(&mut game, 1);
        assert!(fighter(&game, 1).is_up());
    }
}

#[test]
fn the_idle_heading_lets_go_of_everything() {
    let mut game = begun();
    steer(&mut game, 0, Heading { dx: 1, ..FIRE_DOWN });
    let now = game.now();
    game.input_json(now, Seat(0), Arena::INFO.idle_heading.unwrap()).unwrap();
    assert_eq!(fighter(&game, 0).heading, STILL);
}

#[test]
fn only_a_latecomer_has_the_views_drawn_again() {
    let mut game = face_off(100.0);
    game.take_redraw();
    knock_out(&mut game);
    change(&mut game, 2, Presence::Disconnect);
    assert_eq!(game.take_redraw(), To::NOBODY);
    game.join(game.now(), "Zoë").unwrap();
    assert_eq!(game.take_redraw(), To::ALL);
}
