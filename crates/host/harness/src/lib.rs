//! Real servers, databases and faulty networks for Shindig's own tests and benchmarks.
//!
//! Everything listens on a free loopback port, and is cleared away when it is dropped. Whatever
//! cannot be set up is a panic.

mod process;
mod proxy;
mod scratch;
mod server;
mod wait;

pub use process::{Process, shindig, shindig_path, signal};
pub use proxy::{Packet, Proxy};
pub use scratch::{Scratch, execute};
pub use server::{Options, Reply, Server, refusal_to_serve};
pub use wait::{TIMEOUT, eventually};
