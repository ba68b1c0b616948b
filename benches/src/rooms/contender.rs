//! How each server is started, joined and steered.

use anyhow::Result;
use serde_json::Value;
use tungstenite::protocol::frame::coding::OpCode;

use super::wire::Socket;
use super::{BINARY, PLAYERS, TEXT, floor, party, text};
use crate::process::{Server, node};

/// The first bytes of Colyseus's messages.
const JOIN_ROOM: u8 = 10;
const STATE_PATCH: u8 = 15;
const DATA_BYTES: u8 = 17;

/// Headings are numbered after the host's commands.
const FIRST_SEQ: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Contender {
    /// The real server, on SQLite
    Shindig,
    /// Colyseus with 16-bit state and byte inputs
    Colyseus,
    /// A server with no game
    Floor,
    /// The same, reading as late as Shindig does
    LateFloor,
}

impl Contender {
    pub fn start(self, rooms: usize, folder: &std::path::Path) -> Result<Server> {
        match self {
            Self::Shindig => Server::shindig(folder.join("shindig.db")),
            Self::Colyseus => Server::start(&mut node("colyseus/server.mjs")),
            Self::Floor | Self::LateFloor => floor::start(rooms, PLAYERS, self == Self::LateFloor),
        }
    }

    /// Fills a room and starts its game.
    pub fn open_room(self, server: &Server) -> Result<Vec<Socket>> {
        let url = &server.url;
        match self {
            Self::Shindig => party::start(server),
            Self::Colyseus => {
                let join =
                    |_| take_seat(url, &server.post("/matchmake/joinOrCreate/pixel-pushers")?);
                (0..PLAYERS).map(join).collect()
            }
            Self::Floor | Self::LateFloor => {
                (0..PLAYERS).map(|_| Socket::connect(url, "/")).collect()
            }
        }
    }

    /// A heading in this server's language.
    pub fn spell(self, [dx, dy]: [f32; 2]) -> Vec<u8> {
        let [x, y] = [dx, dy].map(|part| (part * 127.0) as i8 as u8);
        match self {
            Self::Shindig => format!(r#"{{"type":"PP_MOVE","dx":{dx:.2},"dy":{dy:.2}}}"#).into(),
            Self::Colyseus => vec![DATA_BYTES, 0, x, y],
            Self::Floor | Self::LateFloor => vec![x, y],
        }
    }

    /// Sends a player's `count`th heading.
    pub fn steer(self, socket: &mut Socket, count: u32, heading: &[u8]) -> Result<()> {
        if self != Self::Shindig {
            return socket.send(BINARY, heading);
        }
        let opening = format!(r#"{{"seq":{},"input":"#, FIRST_SEQ + count);
        socket.send(TEXT, &[opening.as_bytes(), heading, b"}"].concat())
    }

    pub fn is_update(self, opcode: OpCode, payload: &[u8]) -> bool {
        opcode == BINARY && (self != Self::Colyseus || payload.first() == Some(&STATE_PATCH))
    }
}

fn take_seat(url: &str, seat: &Value) -> Result<Socket> {
    let [process, room, session] = ["processId", "roomId", "sessionId"].map(|key| text(seat, key));
    let mut socket =
        Socket::connect(url, &format!("/{}/{}?sessionId={}", process?, room?, session?))?;
    socket.wait_for(|message| message.first() == Some(&JOIN_ROOM))?;
    socket.send(BINARY, &[JOIN_ROOM])?;
    Ok(socket)
}
