//! Who wins, and what they earn.

use arena::Heading;
use shindig_core::{Millis, Results, Seat};

use crate::play::*;

fn finish(mut game: Game) -> Results {
    game.advance(Millis::seconds(600));
    assert_eq!(game.now(), Millis::seconds(60));
    game.results()
}

fn scores(results: &Results) -> [i32; 4] {
    [0, 1, 2, 3].map(|seat| results.of(Seat(seat)).unwrap().score)
}

#[test]
fn a_team_wins_together() {
    let mut game = face_off(100.0);
    steer(&mut game, 2, Heading { dx: -1, ..STILL });
    knock_out(&mut game);
    let results = finish(game);
    assert_eq!((results.winners(), scores(&results)), (vec![Seat(0), Seat(2)], [11, 0, 10, 0]));
    assert_eq!(results.of(Seat(1)).unwrap().team.as_deref(), Some("Blue"));
    assert_eq!(results.awards[0].seats, [Seat(0)]);
}

#[test]
fn an_idle_member_of_the_winning_team_earns_nothing() {
    let mut game = face_off(100.0);
    steer(&mut game, 2, Heading { aim_x: 5, ..STILL });
    knock_out(&mut game);
    let results = finish(game);
    assert_eq!((results.winners(), scores(&results)), (vec![Seat(0)], [11, 0, 0, 0]));
}

#[test]
fn nobody_wins_a_draw() {
    let mut game = face_off(100.0);
    knock_out(&mut game);
    game.game_mut().fighters[3].knock_outs = 1;
    let results = finish(game);
    assert_eq!((results.winners(), scores(&results)), (vec![], [1, 0, 0, 1]));

    let results = finish(begun());
    assert_eq!((results.winners(), scores(&results)), (vec![], [0; 4]));
    assert_eq!(results.awards, []);
}
