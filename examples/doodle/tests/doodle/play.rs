//! Short ways to set a match up and to act in it.

use std::sync::Arc;

use doodle::{Doodle, Input, Piece, View};
use shindig_core::{Match, Pack, Rejection, Seat, Setup, Viewer, json};

pub type Game = Match<Doodle>;

/// Four players, the first of whom has just chosen `word`, which is a pack's entry as JSON.
pub fn drawing_of(word: &str) -> Game {
    let pack = Pack::load(&format!(r#"[{word}, "spare", "other"]"#)).unwrap().pack;
    let text = pack.first().map(|word: &doodle::Word| word.text.clone());
    let mut game = Match::with_pack(Setup::numbered(7, 4), Arc::new(pack)).unwrap();
    let index = view(&game, 0).choices.into_iter().position(|choice| Some(choice) == text);
    act(&mut game, 0, Input::Choose { index: index.unwrap() as u8 }).unwrap();
    game
}

/// The same with something on the page.
pub fn begun(word: &str) -> Game {
    let mut game = drawing_of(&json!(word).to_string());
    act(&mut game, 0, stroke(1, false)).unwrap();
    game
}

pub fn act(game: &mut Game, seat: u8, input: Input) -> Result<(), Rejection> {
    game.input(game.now(), Seat(seat), input)
}

pub fn refusal(game: &mut Game, seat: u8, input: Input) -> String {
    act(game, seat, input).unwrap_err().code.into()
}

pub fn view(game: &Game, seat: u8) -> View {
    game.view(Viewer::Player(Seat(seat)))
}

pub fn guess(text: &str) -> Input {
    Input::Guess { text: text.into() }
}

pub fn piece(points: usize, continues: bool) -> Piece {
    let points = (0..points).map(|nth| [nth % 1001, nth % 751].map(|at| at as u16)).collect();
    Piece { colour: 0, width: 1, points, continues }
}

pub fn stroke(points: usize, continues: bool) -> Input {
    Input::Stroke(piece(points, continues))
}
