//! Sets of viewers, up to the last seat.

use shindig_core::{Seat, To, Viewer};

const SEATS: usize = Seat::LIMIT as usize;

#[test]
fn each_viewer_has_a_place_of_their_own_in_a_set() {
    let everyone = Vec::from_iter(To::ALL.viewers(SEATS));
    assert_eq!(everyone.len(), 250 + 2);
    let mut joined = To::NOBODY;
    for &viewer in &everyone {
        let alone = To::from(viewer);
        assert_eq!(Vec::from_iter(alone.viewers(SEATS)), [viewer]);
        assert!(alone.overlaps(To::ALL) && !alone.overlaps(joined));
        assert_eq!(To::ALL.without(alone).viewers(SEATS).count(), everyone.len() - 1);
        joined |= alone;
    }
    assert_eq!(joined, To::ALL);
    assert_eq!(joined.without(To::AUDIENCE | To::SPECTATOR), To::PLAYERS);
}

#[test]
fn a_seat_that_cannot_exist_is_in_no_set() {
    for seat in (Seat::LIMIT..=u8::MAX).map(Seat) {
        assert_eq!(To::seat(seat), To::NOBODY);
        assert!(!To::ALL.contains(Viewer::Player(seat)));
    }
}
