//! Reading rooms changes nothing, and whoever saves one owns it.

use std::sync::Arc;

use shindig_core::Registry;
use shindig_harness::Scratch;
use shindig_server::{Batch, Config, Directory, Server, Storage};
use shindig_store::{Error, Store};

use crate::open;
use crate::records::code;

on_scratch!(a_tool_reads_rooms_beside_a_lone_server, a_lone_server_owns_the_rooms_that_it_saves);

fn saving(state: &str) -> Batch {
    Batch { rooms: vec![(code(), Some(state.into()))], ..Batch::default() }
}

async fn a_tool_reads_rooms_beside_a_lone_server(scratch: Scratch) {
    let server = Store::open_exclusive(&scratch.database.parse().unwrap()).await.unwrap();
    server.rooms().await.unwrap();
    server.commit(&saving("first")).await.unwrap();
    let fence = server.owner(code()).await.unwrap();
    let tool = open(&scratch).await;
    for reader in [&tool, &server] {
        assert_eq!(reader.rooms().await.unwrap(), [(code(), "first".into())]);
    }
    assert_eq!(server.owner(code()).await.unwrap(), fence);

    tool.commit(&Batch::default()).await.unwrap();
    let refusal = tool.commit(&saving("the tool's")).await.unwrap_err();
    assert_eq!(refusal.to_string(), Error::InUse.to_string());
    // It would later write what it read now over what the first has acknowledged since.
    let config = Config { storage: Arc::new(tool.clone()), ..Config::default() };
    assert!(Server::start(Registry::new(), config).await.is_err());
    server.commit(&saving("second")).await.unwrap();
    assert_eq!(tool.rooms().await.unwrap(), [(code(), "second".into())]);
}

/// However it was opened, and whether or not it has read them.
async fn a_lone_server_owns_the_rooms_that_it_saves(scratch: Scratch) {
    let location = scratch.database.parse().unwrap();
    for (is_exclusive, reads) in [(true, true), (false, true), (true, false), (false, false)] {
        let store = match is_exclusive {
            true => Store::open_exclusive(&location).await.unwrap(),
            false => open(&scratch).await,
        };
        if reads {
            store.rooms().await.unwrap();
        }
        let state = format!("{is_exclusive} {reads}");
        store.commit(&saving(&state)).await.unwrap();
        assert_eq!(store.rooms().await.unwrap(), [(code(), state)]);
        store.close().await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn on_postgres_reading_rooms_leaves_the_node_list_as_it_is() {
    let scratch = Scratch::postgres();
    let a = open(&scratch).await;
    let b = open(&scratch).await;
    let tool = open(&scratch).await;
    let fences = [a.join("http://a.test", "a").await, b.join("http://b.test", "b").await];
    let fences = fences.map(Result::unwrap);
    a.commit(&saving("a's")).await.unwrap();
    let reserved = "BBBBBB".parse().unwrap();
    a.reserve(reserved).await.unwrap();
    for reader in [&b, &tool] {
        assert_eq!(reader.rooms().await.unwrap(), [(code(), "a's".into())]);
    }
    assert!(a.renew(false).await.unwrap().nodes.iter().map(|node| node.fence).eq(fences));
    for code in [code(), reserved] {
        assert_eq!(tool.owner(code).await.unwrap(), Some(fences[0]));
    }
}
