//! The page, on which a change costs the same however much has been drawn.

use serde::{Deserialize, Serialize};
use shindig_core::{LongList, Rejection};
use ts_rs::TS;

/// A pointer that reports 240 times a second gives 43,200 points in the longest turn.
pub const MAX_POINTS: usize = 120_000;

/// The greatest x and y.
pub const CORNER: [u16; 2] = [1000, 750];

/// The palette. A screen chooses the shades.
pub const COLOURS: [&str; 12] = [
    "black", "white", "grey", "red", "orange", "yellow", "green", "sky", "blue", "purple", "pink",
    "brown",
];

const WIDTHS: u8 = 4;

/// A part of a stroke. A stroke is sent in pieces, so that the others see it as it is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Piece {
    /// From 0 to 11: black, white, grey, red, orange, yellow, green, sky, blue, purple, pink, brown.
    pub colour: u8,
    /// From 0 for the thinnest pen to 3 for the thickest.
    pub width: u8,
    /// At least one `[x, y]`, from `[0, 0]` at the top left to `[1000, 750]`.
    pub points: Vec<[u16; 2]>,
    /// Whether it carries on the stroke of the piece before it, if there is one.
    pub continues: bool,
}

impl Piece {
    fn check(&self) -> Result<(), Rejection> {
        let [right, bottom] = CORNER;
        if usize::from(self.colour) >= COLOURS.len() || self.width >= WIDTHS {
            return Err(Rejection::invalid("There is no such pen."));
        }
        if self.points.is_empty() || self.points.iter().any(|&[x, y]| x > right || y > bottom) {
            let message = format!("A stroke needs points from [0, 0] to [{right}, {bottom}].");
            return Err(Rejection::invalid(message));
        }
        Ok(())
    }
}

/// What has been drawn in one turn.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Drawing {
    pieces: LongList<Piece>,
    /// A running count, since adding them up would cost as much as the whole drawing.
    points: usize,
}

impl Drawing {
    /// Every piece, oldest first.
    pub fn pieces(&self) -> &LongList<Piece> {
        &self.pieces
    }

    pub fn add(&mut self, piece: Piece) -> Result<(), Rejection> {
        piece.check()?;
        if self.points + piece.points.len() > MAX_POINTS {
            let message = "The page is full. Undo something, or clear it.";
            return Err(Rejection::new("DRAWING_FULL", message));
        }
        self.points += piece.points.len();
        self.pieces.push(piece);
        Ok(())
    }

    pub fn undo(&mut self) {
        while let Some(piece) = self.pieces.last() {
            let began_the_stroke = !piece.continues;
            self.points -= piece.points.len();
            self.pieces.pop();
            if began_the_stroke {
                break;
            }
        }
    }
}
