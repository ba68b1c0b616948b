//! Several servers on one database, which does all the coordinating.

mod adoption;
mod client;
mod detector;
mod directory;
mod endpoints;
mod join;
mod lease;
mod membership;
mod pipes;
mod relay;
mod routing;
mod thread;

pub use directory::{Cluster, Directory, Fence, Node, NodeList};
pub(crate) use endpoints::node_routes;
pub(crate) use membership::Membership;
pub(crate) use routing::Target;
