//! Content packs: the levels, questions or cards that a game draws from.

mod cells;
mod collector;
mod column;
mod deal;
mod entry;
mod fields;
mod format;
mod headers;
mod json;
mod lines;
mod list;
mod pack;
mod report;
mod review;
mod sheet;
mod split;
mod wording;

pub use column::Column;
pub use entry::Content;
pub use fields::{Difficulty, tidy_list, tidy_text};
pub use format::PackFormat;
pub use pack::Pack;
pub use report::{Flaw, Loaded, PackError, Problem};
pub use review::PackNote;
