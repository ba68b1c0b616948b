//! Many real sockets that fall behind, under a clock that the test moves.

use std::io::Read;
use std::net::TcpListener;

use mio::Poll;
use socket2::SockRef;

use super::backlog::{GRACE, MAX_BYTES};
use super::*;

fn connect(sockets: &mut Sockets, id: ConnectionId) -> std::net::TcpStream {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let (tcp, _) = listener.accept().unwrap();
    tcp.set_nonblocking(true).unwrap();
    SockRef::from(&tcp).set_send_buffer_size(32 << 10).unwrap();
    sockets.insert(Millis::ZERO, id, TcpStream::from_std(tcp), Vec::new(), None).unwrap();
    client
}

/// Gives those that were closed.
fn write(sockets: &mut Sockets, now: Millis) -> Vec<usize> {
    let mut closed = Vec::new();
    sockets
        .write(now, |id, event| closed.extend(matches!(event, WriteEvent::Closed).then_some(id.0)));
    closed
}

#[test]
fn past_the_total_the_longest_stalled_go_and_one_who_keeps_up_stays() {
    let poll = Poll::new().unwrap();
    let mut sockets = Sockets::new(poll.registry().try_clone().unwrap(), 100);
    let reader = ConnectionId(0);
    let mut clients = vec![connect(&mut sockets, reader)];
    for id in (1..=40).map(ConnectionId) {
        clients.push(connect(&mut sockets, id));
        sockets.text(id, &vec![b' '; 1 << 20]);
        assert!(write(&mut sockets, Millis(id.0 as u64)).is_empty());
    }
    assert_eq!(sockets.deadline(), Some(Millis(1) + GRACE));

    let later = GRACE + GRACE;
    let mut largest = vec![b' '; 3 << 20];
    sockets.text(reader, &largest);
    assert_eq!(write(&mut sockets, later), (1..=12).collect::<Vec<_>>());
    let held = sockets.slots.iter().flatten().map(|socket| socket.unsent.capacity());
    assert!(held.sum::<usize>() <= MAX_BYTES);

    std::thread::scope(|scope| {
        let reading = scope.spawn(|| clients[0].read_exact(&mut largest).unwrap());
        while !reading.is_finished() {
            sockets.queue(reader);
            assert!(write(&mut sockets, later).is_empty());
            std::thread::yield_now();
        }
    });
}
