//! One browser that speaks the room's wire directly.

use std::net::TcpStream;

use serde_json::{Value, json};
use shindig_harness::TIMEOUT;
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

use crate::client::new_cookie;

#[derive(Clone)]
pub struct Visitor {
    /// The site's address, with any prefix.
    pub site: String,
    pub cookie: String,
    pub session: Value,
}

pub struct Socket(pub WebSocket<TcpStream>);

impl Visitor {
    /// One who has asked for nothing yet.
    pub fn stranger(site: &str) -> Self {
        Self { site: site.into(), cookie: new_cookie(), session: Value::Null }
    }

    pub fn join(site: &str) -> Self {
        let mut visitor = Self::stranger(site);
        visitor.renew();
        visitor
    }

    #[track_caller]
    pub fn renew(&mut self) {
        let (status, reply) = self.ask_for_session("powder-day");
        assert_eq!(status, 200, "{reply}");
        self.session = reply["session"].clone();
    }

    pub fn ask_for_session(&self, game: &str) -> (u16, Value) {
        self.post("session", json!({"type": "session", "gameId": game, "rulesVersion": "1"}))
    }

    /// The status and body of the reply, which must be of version 1 and uncached.
    pub fn post(&self, endpoint: &str, mut body: Value) -> (u16, Value) {
        body["protocolVersion"] = json!(1);
        let request = ureq::post(format!("{}/api/room/{endpoint}", self.site)).config();
        let request = request.proxy(None).http_status_as_error(false);
        let request = request.timeout_global(Some(TIMEOUT)).build().header("cookie", &self.cookie);
        let (head, mut reply) = request.send(body.to_string()).unwrap().into_parts();
        let reply: Value = serde_json::from_str(&reply.read_to_string().unwrap()).unwrap();
        assert_eq!(head.headers["cache-control"], "no-store");
        assert_eq!(reply["protocolVersion"], 1);
        (head.status.as_u16(), reply)
    }

    /// Registers a run, and gives its credential.
    pub fn start(&self, run: &str) -> Value {
        let body = json!({"type": "start", "session": self.session, "runId": run, "seed": 7});
        self.post("runs/start", body).1["credential"].take()
    }

    pub fn finish(&self, run: &Value, score: i64) -> (u16, Value) {
        let body = json!({"type": "finish", "credential": run, "score": score, "durationTicks": 9});
        self.post("runs/finish", body)
    }

    pub fn open(&self) -> Socket {
        let url = format!("{}/api/room/ws", self.site.replace("http", "ws"));
        let url: tungstenite::http::Uri = url.parse().unwrap();
        let tcp = TcpStream::connect(url.authority().unwrap().as_str()).unwrap();
        tcp.set_read_timeout(Some(TIMEOUT)).unwrap();
        let request = ClientRequestBuilder::new(url).with_header("cookie", &self.cookie);
        Socket(tungstenite::client(request, tcp).unwrap().0)
    }

    /// Opens a socket that gets snapshots.
    pub fn connect(&self) -> Socket {
        let mut socket = self.open();
        socket.send(json!({"type": "hello", "session": self.session}));
        socket
    }

    /// A batch of one snowflake.
    pub fn batch(&self, run: &Value, batch: &str, pickup: &str) -> Value {
        let pickups = json!([{"pickupId": pickup, "basePoints": 3}]);
        let batch = json!({"credential": run, "batchId": batch, "epoch": 0, "pickups": pickups});
        json!({"type": "pickups", "session": self.session, "batch": batch})
    }
}

impl Socket {
    /// A message to a closed socket is lost.
    pub fn send(&mut self, mut message: Value) {
        message["protocolVersion"] = json!(1);
        drop(self.0.send(Message::text(message.to_string())));
    }

    /// The first message that passes, or none if the server closes the socket first.
    pub fn find(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Option<Value> {
        let began = std::time::Instant::now();
        while let Ok(Message::Text(text)) = self.0.read() {
            let message = serde_json::from_str(&text).unwrap();
            if is_wanted(&message) {
                return Some(message);
            }
            assert!(began.elapsed() < TIMEOUT, "still waiting after {text}");
        }
        assert!(began.elapsed() < TIMEOUT, "the socket is silent, but open");
        None
    }

    #[track_caller]
    pub fn snapshot(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let found = self.find(|one| one["type"] == "snapshot" && is_wanted(&one["snapshot"]));
        found.expect("the socket stays open")["snapshot"].take()
    }

    pub fn wait_until_closed(&mut self) {
        self.find(|_| false);
    }
}

/// The status and code of a refusal.
pub fn refusal((status, reply): (u16, Value)) -> (u16, String) {
    (status, reply["code"].as_str().unwrap_or_default().into())
}

/// The scores on the first board.
pub fn scores(snapshot: &Value) -> Vec<i64> {
    let entries = snapshot["leaderboards"][0]["entries"].as_array().into_iter().flatten();
    entries.map(|entry| entry["score"].as_i64().unwrap()).collect()
}
