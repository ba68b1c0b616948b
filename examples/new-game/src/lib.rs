//! The two games that the tutorial walks through.

pub mod lowball;
pub mod tic_tac_toe;
