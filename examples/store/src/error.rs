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
    /// One stored value cannot be read.
    #[error("a stored value is damaged: {0}")]
    BadValue(String),
    /// This server is off the roll, so others own its rooms.
    #[error("another server has taken over the rooms")]
    Fenced,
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
