//! Getting into one of Shindig's rooms.

use anyhow::Result;
use serde_json::json;

use super::wire::Socket;
use super::{PLAYERS, TEXT, text};
use crate::process::Server;

/// Opens a room, and gives the path of its socket.
pub fn create(server: &Server) -> Result<String> {
    Ok(format!("/api/rooms/{}/socket", text(&server.post("/api/rooms")?, "code")?))
}

pub fn say_hello(socket: &mut Socket, number: usize, role: &str) -> Result<()> {
    let join = json!({ "name": format!("Player {number}"), "role": role });
    let hello = json!({ "hello": { "protocol": shindig_protocol::VERSION, "join": join } });
    socket.send(TEXT, hello.to_string().as_bytes())
}

pub fn wait_for_welcome(socket: &mut Socket) -> Result<()> {
    socket.wait_for(|text| text.starts_with(br#"{"welcome""#))
}

/// Fills a room and starts Pixel Pushers.
pub fn start(server: &Server) -> Result<Vec<Socket>> {
    let path = create(server)?;
    let join = |number| {
        let mut socket = Socket::connect(&server.url, &path)?;
        say_hello(&mut socket, number, "player").map(|()| socket)
    };
    // The first to be let in is the host.
    let mut host = join(1)?;
    wait_for_welcome(&mut host)?;
    let mut sockets = (2..=PLAYERS).map(join).collect::<Result<Vec<_>>>()?;
    sockets.iter_mut().try_for_each(wait_for_welcome)?;
    let pick = json!({ "type": "pickGame", "game": "pixel-pushers" });
    for (seq, command) in (1..).zip([pick, json!({ "type": "start" }), json!({ "type": "skip" })]) {
        host.send(TEXT, json!({ "seq": seq, "command": command }).to_string().as_bytes())?;
    }
    sockets.push(host);
    Ok(sockets)
}
