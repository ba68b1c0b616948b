//! Serves HTTP within limits. `axum::serve` has none, so every phone that vanished would keep its
//! connection for ever.

use std::collections::{BTreeMap, VecDeque};
use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::serve::Listener;
use hyper::server::conn::http1::Builder;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use shindig_server::household;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::timeout;

/// The most that a connection buffers, and so the most that a request's headers may take.
const BUFFER_BYTES: usize = 32 << 10;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// A socket that has become a WebSocket no longer counts.
    connections: usize,
    /// For the headers of a connection's first request.
    first_request: Duration,
    /// For those of a later one, and for any request's body and answer.
    patience: Duration,
    /// From one request to the next, which is all that ends a client that reads no answer.
    longest_exchange: Duration,
}

pub(super) const LIMITS: Limits = Limits {
    connections: 4096,
    first_request: Duration::from_secs(10),
    patience: Duration::from_secs(60),
    longest_exchange: Duration::from_secs(5 * 60),
};

pub(super) async fn serve(mut listener: TcpListener, router: Router, limits: Limits) -> Infallible {
    let mut open = VecDeque::new();
    loop {
        let (tcp, peer) = Listener::accept(&mut listener).await;
        make_room(&mut open, limits.connections).await;
        let task = tokio::spawn(converse(tcp, peer, router.clone(), limits));
        open.push_back((household(peer.ip()), task));
    }
}

/// Refusing newcomers would let idle connections lock everyone out, so an old one goes instead,
/// from the address that has the most.
async fn make_room(open: &mut VecDeque<(IpAddr, JoinHandle<()>)>, most: usize) {
    // A finished task's memory is held for as long as its handle is.
    if open.len() >= most.min(open.capacity()) {
        open.retain(|(_, task)| !task.is_finished());
    }
    if open.len() >= most {
        let mut counts = BTreeMap::<IpAddr, usize>::new();
        open.iter().for_each(|&(address, _)| *counts.entry(address).or_default() += 1);
        let oldest = (0..open.len()).rev().max_by_key(|&index| counts[&open[index].0]);
        if let Some((_, task)) = oldest.and_then(|index| open.remove(index)) {
            task.abort();
            drop(task.await);
        }
    }
}

async fn converse(tcp: TcpStream, peer: SocketAddr, router: Router, limits: Limits) {
    let (router, (began, mut requests)) = (TowerToHyperService::new(router), watch::channel(()));
    let answer = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        began.send_replace(());
        request.extensions_mut().insert(ConnectInfo(peer));
        let answer = timeout(limits.patience, router.call(request));
        async { answer.await.unwrap_or_else(|_| Ok(StatusCode::REQUEST_TIMEOUT.into_response())) }
    });
    let mut http = Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(limits.patience).max_buf_size(BUFFER_BYTES);
    let overdue = async {
        let mut wait = limits.first_request;
        while let Ok(Ok(())) = timeout(wait, requests.changed()).await {
            wait = limits.longest_exchange;
        }
    };
    tokio::select! {
        // After a stall of our own, a request that came meanwhile is in time.
        biased;
        _ = http.serve_connection(TokioIo::new(tcp), answer).with_upgrades() => {}
        () = overdue => {}
    }
}

#[cfg(test)]
mod tests {
    use axum::routing::post;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    const BRIEF: Duration = Duration::from_millis(300);
    const LARGE_BYTES: usize = 64 << 20;

    async fn start(limits: Limits) -> SocketAddr {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let router = Router::new()
            .route("/", post(async |body: String| body))
            .route("/large", post(async || vec![0_u8; LARGE_BYTES]));
        tokio::spawn(serve(listener, router, limits));
        address
    }

    /// The client does not yield, so the server finds all of the request there when it first looks.
    fn send(address: SocketAddr, request: &str) -> TcpStream {
        let mut tcp = std::net::TcpStream::connect(address).unwrap();
        std::io::Write::write_all(&mut tcp, request.as_bytes()).unwrap();
        tcp.set_nonblocking(true).unwrap();
        TcpStream::from_std(tcp).unwrap()
    }

    /// Reads until the server closes the connection.
    async fn status(mut tcp: TcpStream) -> String {
        let mut reply = String::new();
        drop(timeout(LIMITS.patience / 2, tcp.read_to_string(&mut reply)).await.unwrap());
        reply.split(' ').nth(1).unwrap_or_default().into()
    }

    #[tokio::test]
    async fn a_client_that_goes_quiet_at_any_point_is_let_go() {
        let (new, used) =
            (Limits { first_request: BRIEF, ..LIMITS }, Limits { patience: BRIEF, ..LIMITS });
        for (limits, request, expected) in [
            (new, "", ""),
            (new, "POST / HT", ""),
            (used, "POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nx", "408"),
            (used, "POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nxy", "200"),
        ] {
            assert_eq!(status(send(start(limits).await, request)).await, expected, "{request}");
        }
    }

    #[tokio::test]
    async fn a_client_that_reads_no_answer_is_let_go() {
        let address = start(Limits { longest_exchange: BRIEF, ..LIMITS }).await;
        let mut tcp = send(address, "POST /large HTTP/1.1\r\n\r\n");
        let refused = async {
            while tcp.write_all(b"\r\n").await.is_ok() {
                tokio::time::sleep(BRIEF / 10).await;
            }
        };
        timeout(LIMITS.patience / 2, refused).await.unwrap();
    }

    #[tokio::test]
    async fn the_oldest_connection_of_the_address_with_the_most_gives_way() {
        let idle = |host| (IpAddr::from([192, 0, 2, host]), tokio::spawn(std::future::pending()));
        let mut open = VecDeque::from([1, 2, 3, 2].map(idle));
        let tasks: Vec<_> = open.iter().map(|(_, task)| task.abort_handle()).collect();
        for (most, ended) in [(5, [0; 4]), (4, [0, 1, 0, 0]), (3, [1, 1, 0, 0])] {
            make_room(&mut open, most).await;
            assert!(tasks.iter().map(|task| i32::from(task.is_finished())).eq(ended), "{most}");
        }
    }
}
