//! What each group's frame shows.

use arena::{BUILDS, Fallen, SeenBullet};
use shindig_core::Group;
use shindig_physics::Vec2;

use crate::play::*;

#[test]
fn a_scout_sees_a_heavy_before_the_heavy_sees_the_scout() {
    let views_at = |gap: f32| {
        let mut game = begun();
        let top = on_the_street(&game, 20.0);
        put(&mut game, 0, top);
        put(&mut game, 3, top + Vec2::Y * gap);
        (seen(&game, RED).contains(&3), seen(&game, BLUE).contains(&0))
    };
    assert_eq!(views_at(BUILDS[0].sight + 1.0), (false, false));
    assert_eq!(views_at(BUILDS[0].sight - 1.0), (true, false));
    assert_eq!(views_at(BUILDS[1].sight - 1.0), (true, true));
}

#[test]
fn a_wall_hides_an_enemy_and_their_bullets_until_a_teammate_sees_round_it() {
    let (mut game, _) = across_a_wall();
    steer(&mut game, 1, FIRE_RIGHT);
    wait(&mut game, 1);
    let bullets = |game: &Game| frame(game, RED).entities::<SeenBullet>().count();
    assert_eq!((seen(&game, RED), bullets(&game)), (vec![0, 2], 0));

    let beside = fighter(&game, 1).position + Vec2::Y * 40.0;
    put(&mut game, 2, beside);
    assert_eq!((seen(&game, RED), bullets(&game)), (vec![0, 1, 2], 1));
}

#[test]
fn a_fallen_fighter_sees_nothing_and_is_shown_only_to_its_team() {
    let mut game = face_off(100.0);
    assert_eq!(seen(&game, BLUE), [0, 1, 3]);
    knock_out(&mut game);
    assert_eq!((seen(&game, RED), seen(&game, BLUE)), (vec![0, 2], vec![3]));
    assert_eq!([RED, BLUE].map(|team| frame(&game, team).entities::<Fallen>().count()), [0, 1]);
}

#[test]
fn the_big_screen_gets_no_entity_and_the_spectator_gets_all() {
    let mut game = begun();
    steer(&mut game, 0, FIRE_DOWN);
    wait(&mut game, 2);
    let rows =
        |group| frame(&game, group).tables.iter().map(|table| table.ids.len()).sum::<usize>();
    assert_eq!(rows(Group::Everyone), 0);
    assert_eq!(rows(Group::Spectator), 4 + 1 + game.game().map.pads().len());
}
