//! One bot on a blocking socket, from ready to a recorded result.

use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use shindig_core::{AnyGame, Frame, Millis, Output, Rng, Seat, Viewer};
use shindig_protocol::{Mirror, VERSION};
use tungstenite::client::{IntoClientRequest, client_with_config};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

const PATIENCE: Duration = Duration::from_secs(30);
const WHOLE_ROUND: u32 = 1200;

/// What every player does.
pub struct Plan {
    pub game: Arc<dyn AnyGame>,
    pub proxy: SocketAddr,
    /// Short of a whole round, they stop here.
    pub ticks: u32,
    /// How many have yet to drop and come back. Until then nobody stops, which would end a round.
    pub yet_to_return: AtomicUsize,
}

impl Plan {
    fn stops_at(&self, frame: &Frame) -> bool {
        let is_due = frame.values.first().is_some_and(|&tick| tick as u32 >= self.ticks);
        is_due && self.ticks < WHOLE_ROUND && self.yet_to_return.load(SeqCst) == 0
    }
}

/// What gets one player into their seat.
pub struct Ticket {
    pub room: String,
    pub cookie: String,
}

/// What one player met.
#[derive(Default)]
pub struct Story {
    pub latencies: Vec<Duration>,
    pub resync: Option<Duration>,
    pub recording: Option<Duration>,
}

enum Heard {
    /// With the low byte of the last `seq` that it takes in.
    Frame(u8),
    View,
    Other,
}

struct Link {
    socket: WebSocket<TcpStream>,
    mirror: Mirror,
    seq: u32,
}

pub fn invitation(server: SocketAddr, host: &Ticket) -> Result<Value> {
    Ok(Link::open(server, host)?.mirror.you["invitation"].take())
}

pub fn play(plan: &Plan, ticket: &Ticket, seed: u64) -> Result<Story> {
    let mut link = Link::open(plan.proxy, ticket)?;
    let mut rng = Rng::new(seed);
    let seat = Seat(link.mirror.you["seat"].as_u64().context("no seat")? as u8);
    let drop_at = plan.ticks / 10 + rng.below(plan.ticks / 2);
    let mut bot = plan.game.bot(Millis::ZERO, seat, rng).context("the game has no bot")?;
    // One input at a time is followed until a frame has it.
    let mut story = Story::default();
    let mut timed = None::<(u32, Instant)>;
    link.request("command", r#"{"type":"ready","ready":true}"#)?;
    while link.mirror.room["phase"] != "RESULTS" {
        let heard = link.read()?;
        if plan.stops_at(&link.mirror.frame) {
            return Ok(story);
        }
        let Mirror { view, frame, .. } = &mut link.mirror;
        let received = match heard {
            Heard::Frame(received) => link.seq - u32::from((link.seq as u8).wrapping_sub(received)),
            Heard::View => {
                bot.see(Output::View(Viewer::Player(seat), &view.to_string().into()));
                // An input that a pause holds up says nothing about the network.
                timed.take_if(|_| view["phase"] != "ACTIVE");
                continue;
            }
            Heard::Other => continue,
        };
        story
            .latencies
            .extend(timed.take_if(|(seq, _)| *seq <= received).map(|one| one.1.elapsed()));
        frame.layout = plan.game.info().frame.unwrap_or_default();
        bot.see(Output::Frame(frame));
        let tick = frame.values[0] as u32;
        let at = frame.at;
        if tick >= drop_at && story.resync.is_none() {
            drop(link);
            let began = Instant::now();
            link = Link::open(plan.proxy, ticket)?;
            while !matches!(link.read()?, Heard::Frame(_)) {}
            story.resync = Some(began.elapsed());
            timed = None;
            plan.yet_to_return.fetch_sub(1, SeqCst);
        } else if let Some(input) = bot.act(at) {
            timed.get_or_insert((link.seq + 1, Instant::now()));
            link.request("input", &input)?;
        }
    }
    let ended = Instant::now();
    let result = &link.mirror.room["results"][0];
    ensure!(result["outcome"] == "completed", "the round was aborted: {}", result["reason"]);
    while link.mirror.room["results"][0]["status"] != "recorded" {
        ensure!(ended.elapsed() < PATIENCE, "the result was not recorded");
        link.read()?;
    }
    Ok(Story { recording: Some(ended.elapsed()), ..story })
}

impl Link {
    /// Connects, and reads until the room has let it in.
    fn open(address: SocketAddr, Ticket { room, cookie }: &Ticket) -> Result<Self> {
        let url = format!("ws://{address}/duel/api/rooms/{room}/socket");
        let mut request = url.into_client_request()?;
        let tcp = TcpStream::connect(address)?;
        request.headers_mut().insert("cookie", cookie.parse()?);
        tcp.set_nodelay(true)?;
        tcp.set_read_timeout(Some(PATIENCE))?;
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let (socket, _) = client_with_config(request, tcp, Some(config))
            .map_err(|error| anyhow!("no upgrade: {error}"))?;
        let mut link = Self { socket, mirror: Mirror::default(), seq: 0 };
        let hello = json!({ "hello": { "protocol": VERSION, "join": {} } });
        link.socket.send(hello.to_string().into())?;
        while link.mirror.you.is_null() {
            link.read()?;
        }
        Ok(link)
    }

    fn read(&mut self) -> Result<Heard> {
        let message = match self.socket.read()? {
            Message::Binary(bytes) => return Ok(Heard::Frame(self.mirror.binary(&bytes)?)),
            Message::Text(text) => self.mirror.text(text.as_bytes())?,
            _ => return Ok(Heard::Other),
        };
        if let Some(why) = message.bye {
            bail!(why);
        }
        if message.now.is_some() {
            self.socket.send(r#"{"ping":0}"#.into())?;
        }
        self.seq = message.welcome.map_or(self.seq, |welcome| welcome.seq);
        Ok(if message.view.is_some() { Heard::View } else { Heard::Other })
    }

    fn request(&mut self, kind: &str, json: &str) -> Result<()> {
        self.seq += 1;
        Ok(self.socket.send(format!(r#"{{"seq":{},"{kind}":{json}}}"#, self.seq).into())?)
    }
}
