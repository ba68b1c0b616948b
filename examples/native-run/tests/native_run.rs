//! The program against a real room.

use std::process::Command;

use shindig_server::Config;
use shindig_server::shared_room::{MemoryRoomStorage, RoomConfig, RoomStorage, router};

#[tokio::test]
async fn its_score_reaches_storage() {
    let storage = MemoryRoomStorage::default();
    let app = router(&Config::default(), RoomConfig::default(), storage.clone()).unwrap();
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, app).into_future());

    let run = || Command::new(env!("CARGO_BIN_EXE_native-run")).arg(url).output().unwrap();
    let output = tokio::task::spawn_blocking(run).await.unwrap();
    assert!(output.status.success(), "{output:?}");
    let results = storage.claim().await.unwrap().results;
    assert_eq!(results.iter().map(|result| result.score).collect::<Vec<_>>(), [18]);
}
