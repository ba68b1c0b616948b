//! Serves HTTP within limits. `axum::serve` has none, so every phone that vanished would keep its
//! connection for ever.

use std::collections::{BTreeMap, VecDeque};
use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use hyper::body::Incoming;
use hyper::server::conn::http1::Builder;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use socket2::SockRef;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::filter::{HEAD_BYTES, RequestFilter};
use crate::budget::descriptors;
use crate::logging::Seldom;
use crate::{Config, household};

/// What the kernel holds of an answer that nobody reads. Left alone, it would hold megabytes.
const SEND_BUFFER_BYTES: usize = 256 << 10;
const ACCEPT_RETRY_WAIT: Duration = Duration::from_millis(10);

#[derive(Clone, Copy)]
struct Limits {
    /// A socket that has become a WebSocket no longer counts.
    connections: usize,
    /// For the headers of a connection's first request.
    first_request_timeout: Duration,
    /// For those of a later one, and for any request's body and answer.
    request_timeout: Duration,
    /// From one request to the next, which is all that ends a client that reads no answer.
    exchange_timeout: Duration,
}

const LIMITS: Limits = Limits {
    connections: 4096,
    first_request_timeout: Duration::from_secs(10),
    request_timeout: Duration::from_secs(60),
    exchange_timeout: Duration::from_secs(5 * 60),
};

/// Serves `router` until it is dropped, with limits on connections, on slow clients and on each
/// address's requests. Use it in place of `axum::serve`, with the server's own `config`.
pub fn serve(
    listener: TcpListener,
    router: Router,
    config: &Config,
) -> impl Future<Output = Infallible> + Send + use<> {
    accept(listener, router, Arc::new(RequestFilter::new(config)), LIMITS)
}

async fn accept(
    listener: TcpListener,
    router: Router,
    filter: Arc<RequestFilter>,
    limits: Limits,
) -> Infallible {
    let mut open = VecDeque::new();
    loop {
        match listener.accept().await {
            Ok((tcp, peer)) => {
                make_room(&mut open, limits.connections.min(descriptors::share())).await;
                let task = serve_connection(tcp, peer, router.clone(), filter.clone(), limits);
                open.push_back((household(peer.ip()), tokio::spawn(task)));
            }
            Err(error) if is_client_error(&error) => {}
            Err(error) => {
                static WARNING: Seldom = Seldom::new();
                if WARNING.is_due() {
                    tracing::error!(%error, "cannot accept a connection, so an old one is closed");
                }
                // The usual cause is that no descriptor is free.
                let most = open.len();
                make_room(&mut open, most).await;
                if open.is_empty() {
                    sleep(ACCEPT_RETRY_WAIT).await;
                }
            }
        }
    }
}

fn is_client_error(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset)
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

async fn serve_connection(
    tcp: TcpStream,
    peer: SocketAddr,
    router: Router,
    filter: Arc<RequestFilter>,
    limits: Limits,
) {
    // It fails only if the client has gone.
    let _ = SockRef::from(&tcp).set_send_buffer_size(SEND_BUFFER_BYTES);
    let router = TowerToHyperService::new(router);
    let (began, mut requests) = watch::channel(());
    let answer = service_fn(move |request: hyper::Request<Incoming>| {
        began.send_replace(());
        let (mut head, body) = request.into_parts();
        let refusal = filter.refusal(&mut head, peer);
        head.extensions.insert(ConnectInfo(peer));
        let answer =
            timeout(limits.request_timeout, router.call(hyper::Request::from_parts(head, body)));
        async {
            match refusal {
                Some(refusal) => Ok(refusal),
                None => answer.await.unwrap_or(Ok(StatusCode::REQUEST_TIMEOUT.into_response())),
            }
        }
    });
    let mut http = Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(limits.request_timeout)
        .max_buf_size(HEAD_BYTES);
    let overdue = async {
        let mut wait = limits.first_request_timeout;
        while let Ok(Ok(())) = timeout(wait, requests.changed()).await {
            wait = limits.exchange_timeout;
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
        tokio::spawn(accept(
            listener,
            router,
            Arc::new(RequestFilter::new(&Config::default())),
            limits,
        ));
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
        drop(timeout(LIMITS.request_timeout / 2, tcp.read_to_string(&mut reply)).await.unwrap());
        reply.split(' ').nth(1).unwrap_or_default().into()
    }

    #[tokio::test]
    async fn a_client_that_goes_quiet_at_any_point_is_let_go() {
        let new = Limits { first_request_timeout: BRIEF, ..LIMITS };
        let used = Limits { request_timeout: BRIEF, ..LIMITS };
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
        let address = start(Limits { exchange_timeout: BRIEF, ..LIMITS }).await;
        let mut tcp = send(address, "POST /large HTTP/1.1\r\n\r\n");
        let refused = async {
            while tcp.write_all(b"\r\n").await.is_ok() {
                tokio::time::sleep(BRIEF / 10).await;
            }
        };
        timeout(LIMITS.request_timeout / 2, refused).await.unwrap();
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
