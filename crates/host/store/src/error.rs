//! What can go wrong.

use std::path::PathBuf;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a database cannot be used. No message holds a password.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text names no database.
    #[error("a database is a file's path, or a URL such as postgres://user:password@host/name")]
    BadLocation,
    /// The URL asks for something that the store would not do.
    #[error("the URL's `{0}` cannot be honoured; take it out")]
    Parameter(String),
    /// The URL insists on channel binding, which the driver lacks.
    #[error(
        "the URL's `channel_binding` cannot be honoured; take it out, and have the server's \
         certificate checked with sslmode=verify-full"
    )]
    ChannelBinding,
    /// The address leads to a PostgreSQL that is in recovery.
    #[error("the address leads to a standby, not to the primary")]
    Standby,
    /// A server has it.
    #[error("a server is using it already")]
    InUse,
    /// A later release has changed it.
    #[error("it is from a newer version (schema {0}), and was left untouched; upgrade to use it")]
    Newer(i64),
    /// It cannot hold every name.
    #[error("its encoding is {0}; make a database with ENCODING 'UTF8'")]
    Encoding(String),
    /// It fails its checks.
    #[error("it is damaged or is not a database ({0}), and was left untouched")]
    Corrupt(String),
    /// A SQLite file has gone or is empty, and its log is still there.
    #[error(
        "it is missing or empty, but its log {} is not, and both were left untouched; put the \
         file back, or delete the log to do without what it holds",
        .0.display()
    )]
    LogAlone(PathBuf),
    /// A file of an open SQLite database is no longer at its path.
    #[error(
        "{} was deleted, emptied or replaced while in use; nothing is stored until it is back",
        .0.display()
    )]
    Moved(PathBuf),
    /// The disk refused a batch a moment ago.
    #[error("the database's disk is full or failing")]
    Disk,
    /// One stored value cannot be read.
    #[error("a stored value is damaged: {0}")]
    BadValue(String),
    /// This server is off the node list, so others own its rooms.
    #[error("another server has taken over the rooms")]
    Fenced,
    /// A singleton was asked for by a node that may not run it.
    #[error("only the oldest node may run it; route its requests with `Server::on_one_node`")]
    NotOldest,
    /// There are no tables for a singleton of this name.
    #[error("no singleton is called {0}")]
    UnknownSingleton(String),
    /// A backup would overwrite a file.
    #[error("{} exists already", .0.display())]
    Exists(PathBuf),
    /// The file to restore from has none of Shindig's tables.
    #[error("the file is not a backup")]
    NotABackup,
    /// Restoring would lose what the database holds.
    #[error("the database is not empty")]
    NotEmpty,
    /// The database refused, or cannot be reached.
    #[error("{0}")]
    Database(sqlx::Error),
    /// A file cannot be used.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    /// PostgreSQL's SQLSTATE, or SQLite's extended result code.
    pub(crate) fn code(&self) -> Option<String> {
        let Self::Database(error) = self else { return None };
        Some(error.as_database_error()?.code()?.into_owned())
    }

    /// SQLite's primary result code.
    pub(crate) fn sqlite_code(&self) -> Option<i32> {
        Some(self.code()?.parse::<i32>().ok()? & 0xff)
    }
}

/// By hand, since sqlx's messages already hold their causes.
impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error)
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::BadValue(error.to_string())
    }
}
