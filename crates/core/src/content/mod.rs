//! Content packs: the levels, questions or cards that a game draws from.

mod cells;
mod column;
mod deal;
mod fields;
mod headings;
mod json;
mod lines;
mod list;
mod pack;
mod report;
mod review;
mod sheet;
mod sieve;
mod split;
mod wording;

pub use column::{Column, PackFormat};
pub use fields::{Difficulty, tidy_list, tidy_text};
pub use pack::{Content, Pack};
pub use report::{Flaw, Loaded, PackError, Problem};
pub use review::{PackNote, Plan};
