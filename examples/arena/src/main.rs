//! A server, pages and a command line for Arena.

use arena::Arena;
use shindig::{App, screens};

/// A hundred people who aim with a mouse for ten minutes can write 70 MB, which is past the default.
const JOURNAL_BYTES: u64 = 96 << 20;

fn main() -> std::process::ExitCode {
    App::new()
        .game::<Arena>(screens!("screens"))
        .configure(|config| config.limits.journal_bytes = JOURNAL_BYTES)
        .run()
}
