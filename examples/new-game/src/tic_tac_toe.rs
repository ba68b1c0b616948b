//! The smallest game: no timer, secret, bot or screens.

use serde::{Deserialize, Serialize};
use shindig_core::*;

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// Who holds each cell, row by row, and whose turn it is.
#[derive(Clone, Serialize, Deserialize)]
pub struct TicTacToe {
    cells: [Option<Seat>; 9],
    turn: Seat,
}

impl TicTacToe {
    fn has_won(&self, seat: Seat) -> bool {
        LINES.iter().any(|line| line.iter().all(|&cell| self.cells[cell] == Some(seat)))
    }
}

impl Game for TicTacToe {
    type Settings = ();
    type Content = ();
    type Input = usize;
    type View = Self;
    type Event = ();
    const INFO: GameInfo = GameInfo::new("tic-tac-toe", "Tic-tac-toe", 2, 2);

    fn start(_: &Past, _: &mut Context<Self>) -> Result<Self, Rejection> {
        Ok(Self { cells: [None; 9], turn: Seat(0) })
    }

    fn input(&mut self, seat: Seat, cell: usize, cx: &mut Context<Self>) -> Result<(), Rejection> {
        if seat != self.turn {
            return Err(Rejection::new("NOT_YOUR_TURN", "Wait for your turn."));
        }
        let free = self.cells.get_mut(cell).filter(|cell| cell.is_none());
        *free.ok_or(Rejection::invalid("Choose a free cell, from 0 to 8."))? = Some(seat);
        self.turn = Seat(1 - seat.0);
        if self.has_won(seat) || !self.cells.contains(&None) {
            cx.finish();
        }
        Ok(())
    }

    fn view(&self, _: Viewer, _: &Scene<Self>) -> Self {
        self.clone()
    }

    fn results(&self, scene: &Scene<Self>) -> Results {
        Results::by_score(scene.players.seats().map(|seat| i32::from(self.has_won(seat))))
    }
}
