//! Carries out the client's effects. Whatever can block runs on a thread, so the game never waits.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use shindig_room_client::client::{Effect, Input, Options, TIMEOUT};
use shindig_room_client::wire::{ClientMessage, SOCKET_PATH, ServerMessage};
use shindig_room_client::{Client, Millis};
use tungstenite::{ClientRequestBuilder, Error, Message};

pub struct Driver {
    pub client: Client,
    site: Site,
    began: Instant,
    news: (Sender<Input>, Receiver<Input>),
    /// Dropping it closes the socket.
    socket: Option<Sender<ClientMessage>>,
}

#[derive(Clone)]
struct Site {
    host: String,
    /// The player's identity: any 64 secret hex digits. A real game keeps it between starts.
    cookie: String,
}

impl Driver {
    pub fn new(url: &str, options: Options) -> Result<Self> {
        let host = url.strip_prefix("http://").context("the address must start with http://")?;
        let secret = (0..4).map(|_| getrandom::u64().map(|bits| format!("{bits:016x}")));
        let cookie = format!("shindig_guest={}", secret.collect::<Result<String, _>>()?);
        let site = Site { host: host.trim_end_matches('/').into(), cookie };
        let (client, effects) = Client::new(Millis::ZERO, options);
        let mut driver =
            Self { client, site, began: Instant::now(), news: channel(), socket: None };
        effects.into_iter().for_each(|effect| driver.perform(effect));
        Ok(driver)
    }

    pub fn now(&self) -> Millis {
        Millis(self.began.elapsed().as_millis() as u64)
    }

    /// Passes on what the network has brought. Call it once a tick.
    pub fn poll(&mut self) {
        while let Ok(input) = self.news.1.try_recv() {
            self.handle(input);
        }
        self.handle(Input::Wake);
    }

    pub fn handle(&mut self, input: Input) {
        self.client.handle(self.now(), input).into_iter().for_each(|effect| self.perform(effect));
    }

    fn perform(&mut self, effect: Effect) {
        let site = self.site.clone();
        let news = self.news.0.clone();
        match effect {
            Effect::Post { id, message } => drop(thread::spawn(move || {
                news.send(Input::Response { id, message: site.post(&message) }).ok()
            })),
            Effect::Open { socket } => {
                let (sender, outgoing) = channel();
                self.socket = Some(sender);
                thread::spawn(move || {
                    drop(site.converse(socket, &outgoing, &news));
                    news.send(Input::Lost { socket }).ok()
                });
            }
            Effect::Send { message } => drop(self.socket.as_ref().map(|to| to.send(message))),
            Effect::Hangup => self.socket = None,
            Effect::Store { .. } | Effect::Forget { .. } => {}
            Effect::Snapshot { snapshot } => {
                println!("progress {}, {} playing", snapshot.progress, snapshot.active_players);
            }
            Effect::Status { status, code } => {
                let reason = code.map(|code| format!(": {code}")).unwrap_or_default();
                println!("{:?}, {:?}{reason}", status.connection, status.run_state);
            }
        }
    }
}

impl Site {
    fn post(&self, message: &ClientMessage) -> Option<ServerMessage> {
        let request = ureq::post(format!("http://{}{}", self.host, message.path())).config();
        let request = request.proxy(None).http_status_as_error(false);
        let request = request.timeout_global(Some(Duration::from_millis(TIMEOUT.0))).build();
        let mut response = request.header("cookie", &self.cookie).send(message.encode()).ok()?;
        ServerMessage::decode(&response.body_mut().read_to_string().ok()?)
    }

    fn converse(
        &self,
        socket: u64,
        outgoing: &Receiver<ClientMessage>,
        news: &Sender<Input>,
    ) -> Result<()> {
        let url = format!("ws://{}{SOCKET_PATH}", self.host).parse()?;
        let request = ClientRequestBuilder::new(url).with_header("cookie", &self.cookie);
        let (mut link, _) = tungstenite::client(request, TcpStream::connect(&self.host)?)?;
        link.get_ref().set_read_timeout(Some(Duration::from_millis(10)))?;
        news.send(Input::Opened { socket })?;
        loop {
            match outgoing.try_recv() {
                Ok(message) => link.send(Message::text(message.encode()))?,
                Err(TryRecvError::Disconnected) => return Ok(link.close(None)?),
                Err(TryRecvError::Empty) => match link.read() {
                    Err(Error::Io(quiet))
                        if matches!(quiet.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
                    read => {
                        if let Some(message) = ServerMessage::decode(read?.to_text()?) {
                            news.send(Input::Received { socket, message })?;
                        }
                    }
                },
            }
        }
    }
}
