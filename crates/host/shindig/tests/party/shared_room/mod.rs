//! The shared room over real sockets: in the `shindig` process, and mounted by a host program.

mod mounted;
mod served;
mod stored;
pub mod visitor;
