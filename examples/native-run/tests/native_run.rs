//! The program against a real room.

use std::process::Command;

use shindig_server::shared_room::RoomConfig;
use shindig_server::{Config, Server};

#[tokio::test]
async fn its_score_reaches_storage() {
    let server = Server::start(Default::default(), Config::default()).await.unwrap();
    let app = server.shared_room(RoomConfig::default()).unwrap();
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, app).into_future());

    let run = || Command::new(env!("CARGO_BIN_EXE_native-run")).arg(url).output().unwrap();
    let output = tokio::task::spawn_blocking(run).await.unwrap();
    assert!(output.status.success(), "{output:?}");
    let log = server.storage().take_singleton("shared-room").await.unwrap().unwrap().log;
    assert_eq!(log.len(), 1);
    assert!(log[&1].contains(r#""score":18,"#), "{log:?}");
}
