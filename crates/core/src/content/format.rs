//! What a host is told about writing a pack.

use serde::Serialize;

use super::Content;

/// How a game's pack is written, for a page to tell its host.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PackFormat {
    /// The columns that a sheet must have. With none, a pack can only be JSON.
    pub required: Vec<&'static str>,
    /// Those that it may have.
    pub optional: Vec<&'static str>,
    /// A short pack, or nothing.
    pub example: &'static str,
}

impl PackFormat {
    pub(crate) fn of<C: Content>() -> Self {
        let fields = |required| {
            let chosen = C::COLUMNS.iter().filter(|column| column.is_required() == required);
            chosen.map(|column| column.field).collect()
        };
        Self { required: fields(true), optional: fields(false), example: C::EXAMPLE }
    }

    /// Whether a bare list of names is a pack.
    pub(super) fn takes_a_list(&self) -> bool {
        self.required.len() == 1
    }

    /// What to tell someone whose headers will not do.
    pub(super) fn help(&self) -> String {
        let required = self.required.join(", ");
        let optional = self.optional.join(", ");
        format!("A sheet needs these headings: {required}; and may have these: {optional}")
    }
}
