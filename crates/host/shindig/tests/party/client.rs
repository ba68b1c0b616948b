//! A member of a room on a real, blocking WebSocket.

use std::collections::BTreeMap;
use std::net::{SocketAddr, TcpStream};
use std::ops::Deref;
use std::time::Instant;

use serde_json::{Value, json};
use shindig_core::Rejection;
use shindig_protocol::{Mirror, VERSION, Welcome};
use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError::Failure, Message, WebSocket};

use crate::process::{PATIENCE, Server, eventually};

/// A `Cookie` header for a browser that no server has seen.
pub fn new_cookie() -> String {
    format!("shindig_guest={}", hex::encode(shindig_server::random_seed().0))
}

/// One tab. It reads only while it waits, and derefs to its `room`, `you`, `view` and `frame`.
/// The server drops a member who has read nothing for 12 s.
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
    /// The body of its next hello.
    pub hello: Value,
    pub socket: Option<WebSocket<TcpStream>>,
    /// This connection's welcome and goodbye.
    pub welcome: Option<Welcome>,
    pub bye: Option<Rejection>,
    /// The game's events, over all connections.
    pub events: Vec<Value>,
    /// How many text messages and frames have come.
    pub messages: usize,
    pub frames: usize,
    /// Refusals of messages whose `seq` could not be read.
    pub complaints: Vec<Rejection>,
    /// The codes of the notices that have come.
    pub notices: Vec<String>,
    mirror: Mirror,
    seq: u32,
    unanswered: BTreeMap<u32, String>,
    answers: BTreeMap<u32, Result<(), Rejection>>,
    pongs: usize,
}

impl Deref for Member {
    type Target = Mirror;

    fn deref(&self) -> &Mirror {
        &self.mirror
    }
}

impl Member {
    /// A new browser that has not connected yet. `join` is what the room asks of a visitor.
    pub fn new(server: &Server, code: &str, join: Value) -> Self {
        Self::at(server.address, code, new_cookie(), json!({ "protocol": VERSION, "join": join }))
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
        let mut tab = Self::at(self.address, &self.code, self.cookie.clone(), self.hello.clone());
        tab.hello["tab"] = json!(self.hello["tab"].as_u64().unwrap_or_default() + 1);
        tab.hello["resuming"] = json!(false);
        tab
    }

    pub fn at(address: SocketAddr, code: &str, cookie: String, hello: Value) -> Self {
        Self {
            address,
            prefix: "",
            code: code.into(),
            cookie,
            forwarded_for: None,
            hello,
            socket: None,
            welcome: None,
            bye: None,
            events: Vec::new(),
            messages: 0,
            frames: 0,
            complaints: Vec::new(),
            notices: Vec::new(),
            mirror: Mirror::default(),
            seq: 0,
            unanswered: BTreeMap::new(),
            answers: BTreeMap::new(),
            pongs: 0,
        }
    }

    /// Opens a new socket, and says nothing on it.
    pub fn open(&mut self) {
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
            tcp.set_read_timeout(Some(PATIENCE)).unwrap();
            match tungstenite::client(request.clone(), tcp) {
                Err(Failure(tungstenite::Error::Http(reply))) if is_passing(reply.status()) => None,
                opened => Some(opened.unwrap().0),
            }
        }));
        (self.welcome, self.bye, self.mirror) = Default::default();
    }

    /// Connects or reconnects, waits for the snapshot, and resends what was never answered.
    pub fn connect(&mut self) -> Result<(), Rejection> {
        self.open();
        self.send_raw(json!({ "hello": self.hello }).to_string());
        self.wait("a welcome", |me| me.welcome.is_some() || me.bye.is_some());
        self.bye.clone().map_or(Ok(()), Err)?;
        self.hello["resuming"] = json!(true);
        self.seq = self.seq.max(self.welcome.unwrap().seq);
        self.unanswered.clone().into_values().for_each(|text| self.send_raw(text));
        Ok(())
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

    /// Sends an `input` or a `command` without waiting, and gives its `seq`.
    pub fn send(&mut self, kind: &str, body: Value) -> u32 {
        self.seq += 1;
        let text = json!({ "seq": self.seq, kind: body }).to_string();
        self.unanswered.insert(self.seq, text.clone());
        self.send_raw(text);
        self.seq
    }

    /// Sends a heading exactly as it is written.
    pub fn send_spelled(&mut self, heading: &str) {
        self.seq += 1;
        self.send_raw(format!(r#"{{"seq":{},"input":{heading}}}"#, self.seq));
    }

    /// Sends a heading, which is never acknowledged or resent.
    pub fn steer(&mut self, heading: Value) {
        let seq = self.send("input", heading);
        self.unanswered.remove(&seq);
    }

    /// Waits until a message is acknowledged or refused.
    #[track_caller]
    pub fn answer(&mut self, seq: u32) -> Result<(), Rejection> {
        self.wait("an answer", |me| me.answers.contains_key(&seq));
        self.answers[&seq].clone()
    }

    pub fn is_answered(&self, seq: u32) -> bool {
        self.answers.contains_key(&seq)
    }

    #[track_caller]
    pub fn command(&mut self, command: Value) -> Result<(), Rejection> {
        let seq = self.send("command", command);
        self.answer(seq)
    }

    #[track_caller]
    pub fn input(&mut self, input: Value) -> Result<(), Rejection> {
        let seq = self.send("input", input);
        self.answer(seq)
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
            let before = self.pongs;
            self.send_raw(r#"{"ping":1}"#);
            self.wait("a pong", |me| me.pongs > before);
        }
        self
    }

    /// Reads until `holds`.
    #[track_caller]
    pub fn wait(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &Self {
        let began = Instant::now();
        while !holds(self) {
            let Self { bye, mirror: Mirror { room, view, .. }, .. } = &*self;
            let goes_on = self.socket.is_some() && began.elapsed() < PATIENCE;
            assert!(goes_on, "never saw {what}\nbye: {bye:?}\nroom: {room}\nview: {view}");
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
            Ok(Message::Text(text)) => self.hear(&text),
            Ok(Message::Binary(bytes)) => {
                self.mirror.binary(&bytes).unwrap();
                self.frames += 1;
            }
            Ok(_) => {}
            Err(_) => self.socket = None,
        }
    }

    fn hear(&mut self, text: &str) {
        self.messages += 1;
        let message = self.mirror.text(text.as_bytes()).unwrap();
        self.welcome = message.welcome.or(self.welcome);
        self.bye = message.bye;
        if message.now.is_some() {
            self.send_raw(r#"{"ping":0}"#);
        }
        self.pongs += usize::from(message.pong.is_some_and(|pong| pong.ping == 1.0));
        self.notices.extend(message.notice.map(|notice| notice.code.into()));
        let events = message.events.iter().flatten();
        self.events.extend(events.map(|event| event.get().parse::<Value>().unwrap()));
        match message.refused.map(|refusal| (refusal.seq, refusal.rejection)) {
            Some((Some(seq), why)) => {
                self.unanswered.remove(&seq);
                self.answers.insert(seq, Err(why));
            }
            Some((None, why)) => self.complaints.push(why),
            None => {}
        }
        let stored = self.unanswered.extract_if(..=message.ack.unwrap_or_default(), |_, _| true);
        self.answers.extend(stored.map(|(seq, _)| (seq, Ok(()))));
    }
}
