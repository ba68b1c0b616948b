//! A server, pages and a command line for two games of one's own.

use lowball::{lowball::Lowball, tic_tac_toe::TicTacToe};
use shindig::{App, Screens, screens};

fn main() -> std::process::ExitCode {
    App::new().game::<Lowball>(screens!("screens")).game::<TicTacToe>(Screens::NONE).run()
}
