//! The HTTP server that [`serve`] runs.

mod filter;
mod serve;

pub(crate) use self::filter::Receipt;
pub use self::serve::serve;
