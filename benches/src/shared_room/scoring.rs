//! Reading the scoring context in a surge, which is when it does most.

use std::hint::black_box;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use shindig_room_client::client::{Input, Options};
use shindig_room_client::wire::ServerMessage;
use shindig_room_client::{Client, Millis, Snapshot, Surge};

use crate::timing::nanoseconds;

pub fn measure() -> Result<()> {
    let now = Millis(1);
    let mut client = Client::new(now, Options::new("powder-day", "1", 0)).0;
    let [session, player_tag, nickname] = ["s", "p", "n"].map(String::from);
    let session = ServerMessage::Session { session, player_tag, nickname };
    client.handle(now, Input::Response { id: 1, message: Some(session) });
    let surge = Some(Surge { event_id: "e".into(), starts_at_ms: now, ends_at_ms: Millis(9) });
    let snapshot = Snapshot { server_time_ms: now, surge, ..Snapshot::default() };
    client
        .handle(now, Input::Received { socket: 2, message: ServerMessage::Snapshot { snapshot } });
    ensure!(client.scoring_context(now).multiplier == 2, "the client is not in a surge");
    let read = || _ = black_box(black_box(&client).scoring_context(black_box(now)));
    println!("Rust: {:.1} ns", nanoseconds(Duration::from_millis(500), read));

    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scoring-context.mjs");
    let output = Command::new("node").arg(script).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    println!("Node: {} ns", String::from_utf8_lossy(&output.stdout).trim());
    Ok(())
}
