//! The server's log, on standard error.

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(clap::Args)]
pub(super) struct Logging {
    /// How the log is written
    #[arg(long, value_name = "FORMAT", env = "SHINDIG_LOG_FORMAT", default_value = "text")]
    log_format: Format,
    /// The least that is logged: off, error, warn, info or debug
    #[arg(long, value_name = "LEVEL", env = "SHINDIG_LOG_LEVEL", default_value = "info")]
    log_level: LevelFilter,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Logging {
    pub fn start(&self) {
        // This part of sqlx quotes what it does not understand in a URL or a password file.
        let wanted = Targets::new()
            .with_default(self.log_level)
            .with_target("sqlx_postgres::options", LevelFilter::OFF);
        // Reporting that the log is on a full disk would panic, in whatever was logging.
        let lines = tracing_subscriber::fmt::layer()
            .with_writer(std::io::stderr)
            .log_internal_errors(false);
        let lines = match self.log_format {
            Format::Text => lines.boxed(),
            Format::Json => lines.json().flatten_event(true).boxed(),
        };
        tracing_subscriber::registry().with(lines).with(wanted).init();
    }
}
