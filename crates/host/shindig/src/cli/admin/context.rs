//! What every command of `shindig admin` is given.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use crate::cli::database::Database;
use crate::cli::output::{json_line, stdout};

#[derive(clap::Args)]
pub(super) struct Context {
    #[command(flatten)]
    pub database: Database,
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
}

impl Context {
    /// Prints `text` for a person, or `value` for a program.
    pub fn report(&self, text: &str, value: &impl Serialize) -> Result<()> {
        let mut out = stdout();
        if self.json {
            json_line(&mut out, value)?
        } else {
            writeln!(out, "{text}")?
        }
        Ok(out.flush()?)
    }
}
