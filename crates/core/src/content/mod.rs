//! Content packs: the levels, questions or cards that a game draws from.

mod cells;
mod column;
mod deal;
mod fields;
mod headings;
mod json;
mod pack;
mod report;
mod sheet;

pub use column::Column;
pub use fields::{Difficulty, tidy_list, tidy_text};
pub use pack::{Content, Pack};
pub use report::{Flaw, Loaded, PackError, Problem};
