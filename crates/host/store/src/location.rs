//! Where a database is.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use crate::{Error, postgres};

/// A SQLite file or a PostgreSQL database. It is displayed without its password.
#[derive(Clone)]
pub enum Location {
    /// The file's path.
    Sqlite(PathBuf),
    /// The URL.
    Postgres(String),
}

/// Takes a path, a `sqlite:` URL or a `postgres://` one.
impl FromStr for Location {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.starts_with("postgres://") || text.starts_with("postgresql://") {
            postgres::options(text)?;
            return Ok(Self::Postgres(text.into()));
        }
        let path = text.strip_prefix("sqlite://").or(text.strip_prefix("sqlite:")).unwrap_or(text);
        // A mistyped URL must not become the name of a file, password and all.
        let has_login = path.split_once('@').is_some_and(|(login, _)| login.rfind(':') > Some(1));
        let is_url = has_login || path.contains("://") || path.contains("password=");
        if is_url || path.is_empty() || path == ":memory:" {
            return Err(Error::BadLocation);
        }
        Ok(Self::Sqlite(path.into()))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(url) => match postgres::options(url) {
                // An unescaped slash in a password moves the rest of it into the name.
                Ok(to) if !to.get_database().is_some_and(|name| name.contains('@')) => {
                    let name = to.get_database().unwrap_or_default();
                    write!(f, "postgres://{}:{}/{name}", to.get_host(), to.get_port())
                }
                _ => f.write_str("PostgreSQL"),
            },
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
