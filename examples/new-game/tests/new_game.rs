//! The tutorial's games, and the tutorial itself.

use lowball::lowball::{Input, Lowball, Phase};
use lowball::tic_tac_toe::TicTacToe;
use shindig_core::{Match, Millis, Rejection, Seat, Setup};
use shindig_testkit::{Kit, Secret};

#[test]
fn the_lowest_number_that_is_alone_scores_its_value() -> Result<(), Rejection> {
    let mut game = Match::<Lowball>::new(Setup::numbered(7, 4).set("rounds", 1))?;
    for (seat, number) in Seat::all(4).zip([1, 1, 3, 9]) {
        game.input(Millis(500), seat, Input::Pick(number))?;
    }
    game.advance(Millis(4500));
    assert!(game.is_over());
    let winner = &game.results().rankings[0];
    assert_eq!((winner.seat, winner.score), (Seat(2), 3));
    Ok(())
}

#[test]
fn it_keeps_the_contracts() {
    shindig_testkit::check::<Lowball>();
}

#[test]
fn nobody_can_tell_what_the_others_picked() {
    let picks = Secret::<Lowball>::new()
        .change_inputs(|Input::Pick(number), _| *number = *number % 9 + 1)
        .revealed_when(|game, viewer| game.view(viewer).phase == Phase::Reveal);
    Kit::new().check_secret(&picks);
}

#[test]
fn recorded_matches_play_out_as_they_did() {
    let first = (include_str!("lowball-1.jsonl"), include_str!("lowball-1.json"));
    Kit::<Lowball>::new().check_recordings([first]);
}

/// Has the two seats take these cells in turn.
fn tic_tac_toe(cells: &[usize]) -> Result<Match<TicTacToe>, Rejection> {
    let mut game = Match::new(Setup::numbered(0, 2))?;
    for (seat, &cell) in Seat::all(2).cycle().zip(cells) {
        game.input(Millis::ZERO, seat, cell)?;
    }
    Ok(game)
}

#[test]
fn three_in_a_row_win_and_a_full_board_is_a_draw() -> Result<(), Rejection> {
    for (cells, ranks) in [
        (&[0, 3, 1, 4, 2][..], [1, 2]),
        (&[0, 2, 1, 4, 8, 6], [2, 1]),
        (&[0, 1, 2, 4, 3, 5, 7, 6, 8], [1, 1]),
    ] {
        let game = tic_tac_toe(cells)?;
        assert!(game.is_over());
        assert_eq!([0, 1].map(|seat| game.results().of(Seat(seat)).unwrap().rank), ranks);
    }
    Ok(())
}

#[test]
fn a_move_needs_the_turn_and_a_free_cell() -> Result<(), Rejection> {
    let mut game = tic_tac_toe(&[4])?;
    for (seat, cell, code) in
        [(0, 0, "NOT_YOUR_TURN"), (1, 4, "INVALID_INPUT"), (1, 9, "INVALID_INPUT")]
    {
        assert_eq!(game.input(Millis::ZERO, Seat(seat), cell).unwrap_err().code, code);
    }
    assert!(include_str!("../src/tic_tac_toe.rs").lines().count() <= 60);
    Ok(())
}

/// A block that follows a line such as `<!-- examples/embed/src/by_hand.rs -->` is from that file.
#[test]
fn the_manual_quotes_code_that_is_compiled() {
    let read = |path: &str| {
        std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for page in [
        "docs/writing-a-game.md",
        "docs/arena.md",
        "docs/doodle.md",
        "docs/embedding.md",
        "docs/operating.md",
    ]
    .map(read)
    {
        let quotes: Vec<_> = page.split("<!-- ").skip(1).collect();
        assert!(quotes.len() >= page.matches("```rust").count().max(1));
        for quote in quotes {
            let (path, rest) = quote.split_once(" -->").unwrap();
            let (_language, code) = rest.split("```").nth(1).unwrap().split_once('\n').unwrap();
            assert!(words(&read(path)).contains(&words(code)), "{path} does not have:\n{code}");
        }
    }
}
