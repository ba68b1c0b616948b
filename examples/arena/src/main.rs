//! A server, pages and a command line for Arena.

use arena::Arena;
use shindig::{App, screens};

fn main() -> std::process::ExitCode {
    App::new().game::<Arena>(screens!("screens")).run()
}
