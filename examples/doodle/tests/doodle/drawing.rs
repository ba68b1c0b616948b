//! Strokes, undoing and the limits of the page.

use doodle::{Input, MAX_POINTS, Piece};
use shindig_core::Viewer;

use crate::play::*;

fn lengths(game: &Game) -> Vec<usize> {
    game.view(Viewer::Audience).drawing.iter().map(|piece| piece.points.len()).collect()
}

#[test]
fn an_undo_takes_back_a_whole_stroke() {
    let mut game = drawing_of(r#""cat""#);
    for (points, continues) in [(1, true), (2, true), (3, false), (4, true), (5, true)] {
        act(&mut game, 0, stroke(points, continues)).unwrap();
    }
    for left in [&[1, 2][..], &[], &[]] {
        act(&mut game, 0, Input::Undo).unwrap();
        assert_eq!(lengths(&game), left);
    }
}

#[test]
fn a_full_page_refuses_a_stroke_until_there_is_room() {
    for making_room in [Input::Undo, Input::Clear] {
        let mut game = drawing_of(r#""cat""#);
        for nth in 0..MAX_POINTS / 300 {
            act(&mut game, 0, stroke(300, nth % 2 == 1)).unwrap();
        }
        assert_eq!(refusal(&mut game, 0, stroke(1, true)), "DRAWING_FULL");
        assert_eq!(lengths(&game).iter().sum::<usize>(), MAX_POINTS);
        act(&mut game, 0, making_room).unwrap();
        act(&mut game, 0, stroke(300, false)).unwrap();
        act(&mut game, 0, stroke(300, true)).unwrap();
    }
}

#[test]
fn drawing_and_undoing_over_and_over_leaves_nothing_behind() {
    let mut game = begun("cat");
    let before = game.save().len();
    for _ in 0..1000 {
        act(&mut game, 0, stroke(300, false)).unwrap();
        act(&mut game, 0, Input::Undo).unwrap();
    }
    assert_eq!(game.save().len(), before);
}

#[test]
fn only_the_drawer_draws_and_only_on_the_page() {
    let mut game = begun("cat");
    for input in [stroke(1, false), Input::Undo, Input::Clear] {
        assert_eq!(refusal(&mut game, 1, input), "WRONG_PHASE");
    }
    let good = Piece { colour: 11, width: 3, points: vec![[1000, 750]], continues: false };
    for bad in [
        Piece { colour: 12, ..good.clone() },
        Piece { width: 4, ..good.clone() },
        Piece { points: vec![], ..good.clone() },
        Piece { points: vec![[0, 0], [1001, 0]], ..good.clone() },
        Piece { points: vec![[0, 751]], ..good.clone() },
    ] {
        assert_eq!(refusal(&mut game, 0, Input::Stroke(bad)), "INVALID_INPUT");
    }
    act(&mut game, 0, Input::Stroke(good)).unwrap();
    assert_eq!(lengths(&game), [1, 1]);
}
