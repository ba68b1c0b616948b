//! A server, pages and a command line for Doodle.

use doodle::Doodle;
use shindig::{App, screens};

fn main() -> std::process::ExitCode {
    App::new().game::<Doodle>(screens!("screens")).run()
}
