//! Several real nodes on one PostgreSQL.

mod behind_nginx;
pub mod duellists;
mod faults;
mod relaying;

use shindig_harness::{Options, Scratch, Server};
use shindig_server::Directory;
use shindig_store::Store;

use crate::client::Member;

/// A node on each URL, oldest first.
fn nodes<const N: usize>(databases: [&str; N], args: &[&str]) -> [Server; N] {
    let start = |database| Server::start_with(Options { database: Some(database), args, env: &[] });
    databases.map(start)
}

/// The fence of the node that has a room. The first node's is 1.
#[tokio::main(flavor = "current_thread")]
async fn owner(scratch: &Scratch, code: &str) -> u64 {
    let store = Store::open(&scratch.database.parse().unwrap()).await.unwrap();
    store.owner(code.parse().unwrap()).await.unwrap().unwrap().0
}

/// Ana, Bo and Cy, each through a node, in a match in a room on the first.
fn spread_over(nodes: [&Server; 3], game: &str) -> [Member; 3] {
    let code = nodes[0].create_room();
    let mut nodes = nodes.into_iter();
    let mut members =
        ["Ana", "Bo", "Cy"].map(|name| Member::join(nodes.next().unwrap(), &code, name));
    members[0].start_match(game, serde_json::json!({}));
    members
}

fn return_through(node: &Server, member: &mut Member) {
    member.address = node.address;
    member.connect().unwrap();
}
