//! The server's WebSocket reader. It must hear the same however the bytes are cut, and the same as
//! tungstenite's own socket does, up to the first thing that either refuses.

use shindig_server::framing::{End, Message, Unframer};
use tungstenite::protocol::{Role, WebSocket, WebSocketConfig};

/// Above 125, so that both forms of length are allowed.
const LIMIT: usize = 200;

#[derive(Debug, PartialEq)]
enum Heard {
    Text(String),
    Ping(Vec<u8>),
}

pub fn check(data: &[u8]) {
    let Some((&piece, bytes)) = data.split_first() else { return };
    let (heard, end) = read(&[], [bytes]);
    let (early, rest) = bytes.split_at(bytes.len().min(usize::from(piece >> 4)));
    let pieces = rest.chunks(1 + usize::from(piece & 15)).chain([&[][..]]);
    let (in_pieces, end_in_pieces) = read(early, pieces);
    assert_eq!((&heard, &end), (&in_pieces, &end_in_pieces));
    assert!(heard.iter().all(|one| !matches!(one, Heard::Text(it) if it.len() > LIMIT)));
    let theirs = read_with_tungstenite(bytes);
    let more = heard.strip_prefix(&*theirs).or_else(|| theirs.strip_prefix(&*heard));
    // One may refuse a message at its first fragment and the other at its last, after pings.
    assert!(more.expect("they disagree").iter().all(|one| matches!(one, Heard::Ping(_))));
}

fn read<'a>(
    early: &[u8],
    pieces: impl IntoIterator<Item = &'a [u8]>,
) -> (Vec<Heard>, Result<(), End>) {
    let mut unframer = Unframer::starting_with(early.into());
    let mut heard = Vec::new();
    let feed = |piece: &[u8]| {
        unframer.feed(&mut piece.to_vec(), LIMIT, |message| {
            heard.push(match message {
                Message::Text(text) => Heard::Text(text.into()),
                Message::Ping(payload) => Heard::Ping(payload.into()),
            })
        })
    };
    let end = pieces.into_iter().try_for_each(feed);
    (heard, end)
}

fn read_with_tungstenite(bytes: &[u8]) -> Vec<Heard> {
    let config = WebSocketConfig::default().read_buffer_size(64);
    let config = config.max_message_size(Some(LIMIT)).max_frame_size(Some(LIMIT));
    let mut socket =
        WebSocket::from_partially_read(std::io::empty(), bytes.into(), Role::Server, Some(config));
    let mut heard = Vec::new();
    loop {
        match socket.read() {
            Ok(tungstenite::Message::Text(text)) => heard.push(Heard::Text(text.as_str().into())),
            Ok(tungstenite::Message::Ping(payload)) => heard.push(Heard::Ping(payload.into())),
            Ok(tungstenite::Message::Pong(_)) => {}
            _ => return heard,
        }
    }
}
