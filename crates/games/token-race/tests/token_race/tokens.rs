//! Who gets a token, and where the next appears.

use std::collections::BTreeSet;

use shindig_token_race::Tile;

use crate::round::{arranged, round, run, steer};

const MIDDLE: Tile = Tile::at(6, 6);

#[test]
fn the_closer_runner_in_reach_takes_the_token() {
    for (positions, scores) in [
        ([[600, 650], [701, 650]], [1, 0]),
        ([[610, 650], [689, 650]], [0, 1]),
        ([[599, 650], [750, 650]], [0, 0]),
    ] {
        let mut round = arranged(positions, &[MIDDLE]);
        run(&mut round, 2);
        assert_eq!(round.game().scores(), scores, "{positions:?}");
        assert_eq!(round.take_events().count() as i32, scores[0] + scores[1]);
    }
}

#[test]
fn a_tied_token_stays_until_the_tie_is_broken() {
    let mut round = arranged([[620, 610], [700, 650]], &[MIDDLE]);
    run(&mut round, 30);
    assert_eq!(round.game().scores(), [0, 0]);
    assert!(round.game().tokens.iter().any(|tile| tile == MIDDLE));
    steer(&mut round, 0, [0.0, -1.0]);
    run(&mut round, 1);
    assert_eq!(round.game().scores(), [0, 1]);
}

#[test]
fn tokens_are_dealt_from_the_seed_in_pairs_or_on_the_centre_line() {
    let deal = |seed| round(seed).game().tokens.iter().collect::<BTreeSet<_>>();
    let deals: BTreeSet<_> = (0..50).map(deal).collect();
    assert!(deals.len() > 45 && deals.contains(&deal(3)));
    for tiles in &deals {
        assert!(tiles.len() >= 9);
        assert!(tiles.iter().all(|tile| tile.is_open() && tiles.contains(&tile.mirrored())));
    }
    assert!(deals.iter().flatten().any(|tile| tile.mirrored() == *tile));
}

#[test]
fn an_empty_field_fills_again() {
    let mut round = arranged([[50, 650], [1250, 650]], &[]);
    run(&mut round, 90);
    assert!(round.game().tokens.iter().count() >= 9);
    assert_eq!(round.game().scores(), [0, 0]);
}
