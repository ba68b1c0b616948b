//! One task for each socket carries its messages to and from the hub.

use std::time::Duration;

use anyhow::Result;
use cookie::Cookie;
use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use shindig_core::Rejection;
use shindig_hub::{ConnectionId, HubConfig};
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::server::{Request, Response};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, accept_hdr_async_with_config};

use crate::host::{Event, Visitor};

type Socket = WebSocketStream<TcpStream>;

/// How long a handshake or a write may take.
const TIMEOUT: Duration = Duration::from_secs(10);
const QUEUED_MESSAGES: usize = 256;

/// `secret` identifies the visitor from now on, unless they have a cookie already.
pub async fn serve(stream: TcpStream, secret: [u8; 32], events: mpsc::Sender<Event>) -> Result<()> {
    stream.set_nodelay(true)?;
    let mut path = String::new();
    let mut player = hex::encode(secret);
    let greet = |request: &Request, mut response: Response| {
        path = request.uri().path().replace('/', "");
        let cookie = format!("player={player}; Path=/; HttpOnly; SameSite=Strict");
        match player_cookie(request) {
            Some(known) => player = known,
            None => _ = response.headers_mut().insert("set-cookie", cookie.parse().expect("ASCII")),
        }
        Ok(response)
    };
    let limit = Some(HubConfig::default().message_bytes);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let handshake = accept_hdr_async_with_config(stream, greet, Some(config));
    let socket = timeout(TIMEOUT, handshake).await??;

    let code = match path.parse() {
        Ok(code) => code,
        Err(why) => return refuse(socket, why).await,
    };
    let (queue, outgoing) = mpsc::channel(QUEUED_MESSAGES);
    let (answer, opened) = oneshot::channel();
    let visitor = Visitor { code, player: player.as_str().into(), queue };
    events.send(Event::Open(visitor, answer)).await?;
    let id = match opened.await? {
        Ok(id) => id,
        Err(why) => return refuse(socket, why).await,
    };
    let outcome = carry(socket, id, outgoing, &events).await;
    // The hub must hear of this exactly once, however the socket ended.
    events.send(Event::Closed(id)).await?;
    outcome
}

fn player_cookie(request: &Request) -> Option<String> {
    let header = request.headers().get("cookie")?.to_str().ok()?;
    let cookie = Cookie::split_parse(header).flatten().find(|cookie| cookie.name() == "player")?;
    Some(cookie.value().into())
}

async fn refuse(mut socket: Socket, why: Rejection) -> Result<()> {
    socket.send(Message::text(json!({ "bye": why }).to_string())).await?;
    close(socket).await
}

async fn carry(
    mut socket: Socket,
    id: ConnectionId,
    mut outgoing: mpsc::Receiver<Message>,
    events: &mpsc::Sender<Event>,
) -> Result<()> {
    loop {
        tokio::select! {
            message = socket.next() => match message.transpose()? {
                Some(Message::Text(text)) => events.send(Event::Text(id, text)).await?,
                Some(_) => {}
                None => return Ok(()),
            },
            message = outgoing.recv() => match message {
                Some(message) => timeout(TIMEOUT, socket.send(message)).await??,
                None => return close(socket).await,
            },
        }
    }
}

/// Reads on until the client has answered, since unread bytes would reset the connection and
/// could destroy the goodbye.
async fn close(mut socket: Socket) -> Result<()> {
    timeout(TIMEOUT, socket.close(None)).await??;
    timeout(TIMEOUT, socket.count()).await?;
    Ok(())
}
