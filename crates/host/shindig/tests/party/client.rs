//! A member of a room on a real, blocking WebSocket, which a test can also take or misuse.

use std::collections::BTreeMap;
use std::net::{SocketAddr, TcpStream};
use std::ops::Deref;
use std::time::Instant;

use serde_json::{Value, json, value::RawValue};
use shindig_client::{Client, Event, Output, RequestId};
use shindig_core::{Millis, Rejection};
use shindig_harness::{Server, TIMEOUT, eventually};
use shindig_protocol::{Mirror, Refusal, Welcome};
use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError::Failure, Message, WebSocket};

/// A `Cookie` header for a browser that no server has seen.
pub fn new_cookie() -> String {
    format!("shindig_guest={}", hex::encode(shindig_server::random_seed().0))
}

/// One tab. It derefs to its `room`, `you`, `view` and `frame`.
///
/// It reads only while it waits, and the server drops a member who has read nothing for 12 s.
/// The client's timers never run, so only the test reconnects, and nothing is paced.
pub struct Member {
    /// Where the next connection goes.
    pub address: SocketAddr,
    /// What comes before `/api/`.
    pub prefix: &'static str,
    pub code: String,
    /// Its `Cookie` header.
    pub cookie: String,
    /// The address that a proxy says it has, for a server with `--proxies 1`.
    pub forwarded_for: Option<String>,
    pub socket: Option<WebSocket<TcpStream>>,
    /// This connection's welcome and goodbye.
    pub welcome: Option<Welcome>,
    pub bye: Option<Rejection>,
    /// The game's events, over all connections.
    pub events: Vec<Value>,
    /// How many text messages and frames have come.
    pub messages: usize,
    pub frames: usize,
    /// Refusals of headings, and of what was sent raw.
    pub refusals: Vec<Refusal>,
    /// The codes of the notices that have come.
    pub notices: Vec<String>,
    client: Client,
    tab: u32,
    join: Value,
    origin: Instant,
    answers: BTreeMap<RequestId, Result<(), Rejection>>,
    syncs: usize,
}

impl Deref for Member {
    type Target = Mirror;

    fn deref(&self) -> &Mirror {
        self.client.mirror()
    }
}

impl Member {
    /// A new browser that has not connected yet. `join` is what the room asks of a visitor.
    pub fn new(server: &Server, code: &str, join: Value) -> Self {
        Self::at(server.address, code, new_cookie(), join)
    }

    /// A new player, once the room has let them in.
    #[track_caller]
    pub fn join(server: &Server, code: &str, name: &str) -> Self {
        let mut member = Self::new(server, code, json!({ "name": name }));
        member.connect().unwrap();
        member
    }

    /// Another tab of the same browser, not connected yet.
    pub fn new_tab(&self) -> Self {
        let tab = self.tab + 1;
        let client = Client::new(Millis::ZERO, tab, self.join.clone());
        let first = Self::at(self.address, &self.code, self.cookie.clone(), self.join.clone());
        Self { client, tab, ..first }
    }

    pub fn at(address: SocketAddr, code: &str, cookie: String, join: Value) -> Self {
        Self {
            address,
            prefix: "",
            code: code.into(),
            cookie,
            forwarded_for: None,
            socket: None,
            welcome: None,
            bye: None,
            events: Vec::new(),
            messages: 0,
            frames: 0,
            refusals: Vec::new(),
            notices: Vec::new(),
            client: Client::new(Millis::ZERO, 0, join.clone()),
            tab: 0,
            join,
            origin: Instant::now(),
            answers: BTreeMap::new(),
            syncs: 0,
        }
    }

    /// Opens a new socket, and gives the hello that it has not yet said.
    pub fn open(&mut self) -> String {
        let url = format!("ws://{}{}/api/rooms/{}/socket", self.address, self.prefix, self.code);
        let mut request = url.into_client_request().unwrap();
        request.headers_mut().insert("cookie", self.cookie.parse().unwrap());
        if let Some(address) = &self.forwarded_for {
            request.headers_mut().insert("x-forwarded-for", address.parse().unwrap());
        }
        let is_passing = |status| status == 429 || status == 503;
        self.socket = Some(eventually("the room to have a node", || {
            let tcp = TcpStream::connect(self.address).unwrap();
            tcp.set_nodelay(true).unwrap();
            tcp.set_read_timeout(Some(TIMEOUT)).unwrap();
            match tungstenite::client(request.clone(), tcp) {
                Err(Failure(tungstenite::Error::Http(reply))) if is_passing(reply.status()) => None,
                opened => Some(opened.unwrap().0),
            }
        }));
        self.welcome = None;
        self.bye = None;
        self.client.disable_pacing();
        self.act(Client::reconnect);
        self.client.opened();
        let Some(Output::Send(hello)) = self.client.poll() else { panic!("there is no hello") };
        hello
    }

    /// Opens a new socket and says hello, without waiting.
    pub fn dial(&mut self) {
        let hello = self.open();
        self.send_raw(hello);
    }

    /// Waits until the room has answered its hello.
    pub fn admission(&mut self) -> Result<(), Rejection> {
        self.wait("a welcome", |me| me.welcome.is_some() || me.bye.is_some());
        self.bye.clone().map_or(Ok(()), Err)
    }

    /// Connects or reconnects, waits for the snapshot, and resends what was never answered.
    pub fn connect(&mut self) -> Result<(), Rejection> {
        self.dial();
        self.admission()
    }

    /// Sends a message as it is. Without a working socket it is lost, as it would be on a phone.
    pub fn send_raw(&mut self, message: impl Into<Message>) {
        let _ = self.socket.as_mut().map(|socket| socket.send(message.into()));
    }

    /// Sends a message far too often, and gives the code of the goodbye.
    #[track_caller]
    pub fn flood(&mut self, message: &Message) -> Option<&str> {
        let socket = self.socket.as_mut().unwrap();
        // A write fails once the server has had enough.
        let _ = (0..5000).try_for_each(|_| socket.write(message.clone())).and(socket.flush());
        self.closed()
    }

    /// Sends an `input` or a `command` without waiting.
    pub fn send(&mut self, kind: &str, body: Value) -> RequestId {
        self.act(|client, now| match kind {
            "input" => client.send(now, body),
            _ => client.timeless_command(now, body),
        })
    }

    /// Sends a heading as it is written, even if it is the same as the last, and never again.
    pub fn steer(&mut self, heading: impl ToString) {
        let input = RawValue::from_string(heading.to_string()).unwrap();
        let id = self.act(|client, now| client.send(now, input));
        self.client.abandon(id);
    }

    /// Waits until a request is acknowledged or refused.
    #[track_caller]
    pub fn answer(&mut self, id: RequestId) -> Result<(), Rejection> {
        self.wait("an answer", |me| me.is_answered(id));
        self.answers[&id].clone()
    }

    pub fn is_answered(&self, id: RequestId) -> bool {
        self.answers.contains_key(&id)
    }

    /// Sends a message as it is, and waits for its refusal.
    #[track_caller]
    pub fn refusal_of(&mut self, text: String) -> Refusal {
        let before = self.refusals.len();
        self.send_raw(text);
        self.wait("a refusal", |me| me.refusals.len() > before).refusals[before].clone()
    }

    #[track_caller]
    pub fn command(&mut self, command: Value) -> Result<(), Rejection> {
        let id = self.send("command", command);
        self.answer(id)
    }

    #[track_caller]
    pub fn input(&mut self, input: Value) -> Result<(), Rejection> {
        let id = self.send("input", input);
        self.answer(id)
    }

    /// As a party's host, starts a match and skips the waits before it.
    #[track_caller]
    pub fn start_match(&mut self, game: &str, settings: Value) {
        self.command(json!({ "type": "pickGame", "game": game })).unwrap();
        self.command(json!({ "type": "setSettings", "settings": settings })).unwrap();
        self.command(json!({ "type": "start" })).unwrap();
        while self.room["phase"] != "PLAYING" {
            // The countdown may have run out by itself meanwhile.
            let skipped = self.command(json!({ "type": "skip" }));
            assert!(skipped.is_ok() || self.sync().room["phase"] == "PLAYING", "{skipped:?}");
        }
    }

    /// Reads all that the server had to say before now.
    #[track_caller]
    pub fn sync(&mut self) -> &Self {
        // A pong can overtake the changes of the same instant, but a second one cannot.
        for _ in 0..2 {
            let before = self.syncs;
            self.send_raw(r#"{"ping":-1}"#);
            self.wait("a pong", |me| me.syncs > before);
        }
        self
    }

    /// Reads until `holds`.
    #[track_caller]
    pub fn wait(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &Self {
        let began = Instant::now();
        while !holds(self) {
            let Mirror { room, view, .. } = self.client.mirror();
            let goes_on = self.socket.is_some() && began.elapsed() < TIMEOUT;
            assert!(goes_on, "never saw {what}\nbye: {:?}\nroom: {room}\nview: {view}", self.bye);
            self.read();
        }
        self
    }

    /// Reads until the socket closes, and gives the code of the goodbye, if there was one.
    #[track_caller]
    pub fn closed(&mut self) -> Option<&str> {
        self.wait("the socket close", |me| me.socket.is_none()).bye.as_ref().map(|bye| &*bye.code)
    }

    fn read(&mut self) {
        match self.socket.as_mut().unwrap().read() {
            Ok(Message::Text(text)) => {
                self.messages += 1;
                if text.starts_with(r#"{"pong":{"ping":-1"#) {
                    self.syncs += 1;
                } else {
                    self.act(|client, now| client.receive_text(now, text.as_bytes())).unwrap();
                }
            }
            Ok(Message::Binary(bytes)) => {
                self.act(|client, now| client.receive_binary(now, &bytes)).unwrap();
            }
            Ok(_) => {}
            Err(_) => self.socket = None,
        }
    }

    /// The socket stays open whatever the client asks, so that a test sees the server close it.
    fn act<T>(&mut self, call: impl FnOnce(&mut Client, Millis) -> T) -> T {
        let result = call(&mut self.client, Millis(self.origin.elapsed().as_millis() as u64));
        while let Some(output) = self.client.poll() {
            match output {
                Output::Send(text) => self.send_raw(text),
                Output::Event(event) => self.note(event),
                Output::Dial | Output::HangUp => {}
            }
        }
        result
    }

    fn note(&mut self, event: Event) {
        match event {
            Event::Online(welcome) => self.welcome = Some(welcome),
            Event::Offline(why) | Event::Closed(why) => self.bye = Some(why),
            Event::Frame { .. } => self.frames += 1,
            Event::Game(event) => self.events.push(event.get().parse().unwrap()),
            Event::Notice(notice) => self.notices.push(notice.code.into()),
            Event::Answered(id, answer) => _ = self.answers.insert(id, answer),
            Event::Refused(refusal) => self.refusals.push(refusal),
            _ => {}
        }
    }
}
