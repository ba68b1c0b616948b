//! A client that keeps to the protocol, as the page does, but for the habits that faults give it.

use std::collections::VecDeque;

use serde_json::{Value, json};
use shindig_core::Millis;
use shindig_protocol::{Mirror, VERSION};

use super::player::Player;
use super::{Part, Visitor};
use crate::agenda::Event;
use crate::checks::{Nature, Request};
use crate::network::{Socket, Up};
use crate::tally::count;
use crate::world::World;

/// Goodbyes after which it is worth trying again.
const PASSING: [&str; 4] = ["TIMED_OUT", "FLOODING", "MESSAGE_TOO_LARGE", "UNAVAILABLE"];

#[derive(Default)]
pub enum Habit {
    #[default]
    InOrder,
    HoldNext,
    Holding(String, Request),
}

/// A request that has had no answer.
struct Pending {
    text: String,
    request: Request,
    /// What it was meant for. `None` if it is never to be resent.
    moment: Option<Value>,
}

pub struct Tab {
    pub visitor: Visitor,
    pub is_open: bool,
    pub socket: Option<usize>,
    /// On its present socket.
    pub is_welcome: bool,
    pub has_been_welcome: bool,
    pub asleep_until: Millis,
    pub habit: Habit,
    pub mirror: Mirror,
    pub player: Option<Player>,
    seq: u32,
    pending: Vec<Pending>,
    /// The last few numbered messages on this socket.
    recent: VecDeque<String>,
}

impl Tab {
    pub fn new(visitor: Visitor) -> Self {
        Self {
            visitor,
            is_open: true,
            socket: Default::default(),
            is_welcome: Default::default(),
            has_been_welcome: Default::default(),
            asleep_until: Default::default(),
            habit: Default::default(),
            mirror: Default::default(),
            player: Default::default(),
            seq: Default::default(),
            pending: Default::default(),
            recent: Default::default(),
        }
    }

    /// Whether it has yet to get in, or to be answered.
    pub fn is_waiting(&self) -> bool {
        self.is_open && !(self.is_welcome && self.pending.is_empty())
    }

    fn moment(&self, is_input: bool) -> Value {
        let Mirror { room, view, .. } = &self.mirror;
        let phase = if is_input { [&view["phase"], &view["endsAt"]] } else { [&room["phase"]; 2] };
        json!([room["match"]["id"], phase])
    }
}

impl World {
    pub fn dial(&mut self, tab: usize) {
        let socket = self.sockets.len();
        let latency = self.span(1..=60);
        let Tab { visitor, is_open: true, asleep_until, has_been_welcome, .. } = &self.tabs[tab]
        else {
            return;
        };
        if self.agenda.now < *asleep_until {
            return self.agenda.at(*asleep_until, Event::Dial(tab));
        }
        let (role, number, resuming) = match visitor.part {
            Part::Player => ("player", tab, *has_been_welcome),
            Part::Watcher => ("audience", tab, *has_been_welcome),
            Part::Screen => ("screen", tab, *has_been_welcome),
            Part::Stranger(victim) => (["audience", "screen"][tab % 2], victim, true),
        };
        let join = json!({ "name": visitor.name, "role": role });
        let hello =
            json!({ "protocol": VERSION, "tab": number, "resuming": resuming, "join": join });
        let is_lurking = matches!(visitor.part, Part::Stranger(_)) && self.rng.chance(0.2);
        self.sockets.push(Socket { tab, latency, ..Socket::default() });
        self.tabs[tab].socket = Some(socket);
        self.send_up(socket, Up::Open);
        if !is_lurking {
            self.say(tab, &json!({ "hello": hello }).to_string());
        }
    }

    pub fn lose_connection(&mut self, tab: usize) {
        self.hang_up(tab);
        self.later(50..=1500, Event::Dial(tab));
    }

    /// The tab is frozen for long enough to lose a seat.
    pub fn put_away(&mut self, tab: usize) {
        if self.tabs[tab].socket.is_some() && self.rng.chance(0.3) {
            self.tabs[tab].asleep_until = self.agenda.now + self.span(5000..=60_000);
            self.lose_connection(tab);
        } else {
            self.close_tab(tab);
        }
    }

    pub fn close_tab(&mut self, tab: usize) {
        self.hang_up(tab);
        let tab = &mut self.tabs[tab];
        (tab.is_open, tab.mirror, tab.player) = Default::default();
    }

    pub fn read(&mut self, number: usize, text: &str) {
        let tab = &mut self.tabs[number];
        if text.starts_with(r#"{"welcome""#) {
            tab.mirror = Mirror::default();
        }
        let message = tab.mirror.text(text.as_bytes()).unwrap();
        let refused = message.refused.as_ref().and_then(|refusal| refusal.seq);
        tab.pending.retain(|Pending { request, .. }| {
            Some(request.seq) != refused && Some(request.seq) > message.ack
        });
        if let Some(welcome) = message.welcome {
            tab.is_welcome = true;
            tab.has_been_welcome = true;
            tab.seq = tab.seq.max(welcome.seq);
            self.resend(number, welcome.seq);
        }
        if message.now.is_some() {
            self.say(number, r#"{"ping":0}"#);
        }
        self.follow_the_match(number, &message);
        if let Some(bye) = message.bye.filter(|bye| !PASSING.contains(&&*bye.code)) {
            self.turn_away(number, &bye.code);
        }
    }

    /// Sends a message that has no number.
    pub fn say(&mut self, tab: usize, text: &str) {
        if let Some(socket) = self.tabs[tab].socket {
            self.send_up(socket, Up::Text(text.into(), None));
        }
    }

    pub fn command(&mut self, tab: usize, command: Value) {
        self.request(tab, "command", &command.to_string(), Nature::Command);
    }

    /// Sends an input or a command. Only a tab that has been welcomed may.
    pub fn request(&mut self, number: usize, field: &str, body: &str, nature: Nature) {
        let tab = &mut self.tabs[number];
        tab.seq += 1;
        let (request, body) = self.checks.label(&tab.visitor, tab.seq, body, nature);
        let text = format!(r#"{{"seq":{},"{field}":{body}}}"#, tab.seq);
        if !matches!(nature, Nature::Heading | Nature::Lie) {
            // After a crash, a member's number may have gone to someone else.
            let moment = (nature != Nature::AtMember).then(|| tab.moment(nature == Nature::Action));
            tab.pending.push(Pending { text: text.clone(), request, moment });
        }
        match std::mem::take(&mut tab.habit) {
            Habit::InOrder => self.transmit(number, text, request),
            Habit::HoldNext => tab.habit = Habit::Holding(text, request),
            Habit::Holding(earlier, overtaken) => {
                self.checks.overtaken(overtaken);
                self.transmit(number, text, request);
                self.transmit(number, earlier, overtaken);
            }
        }
    }

    /// Lets go of a message that nothing has come to overtake.
    pub fn release(&mut self, tab: usize) {
        match std::mem::take(&mut self.tabs[tab].habit) {
            Habit::Holding(text, request) => self.transmit(tab, text, request),
            habit => self.tabs[tab].habit = habit,
        }
    }

    pub fn repeat(&mut self, tab: usize) {
        let mut recent = Vec::from(self.tabs[tab].recent.clone());
        self.rng.shuffle(&mut recent);
        recent.iter().for_each(|text| self.say(tab, text));
    }

    fn resend(&mut self, number: usize, received: u32) {
        for pending in std::mem::take(&mut self.tabs[number].pending) {
            let Pending { text, request, moment: Some(moment) } = &pending else { continue };
            let present = self.tabs[number].moment(request.nature == Nature::Action);
            if request.seq <= received || *moment == present {
                count("clients: requests resent");
                self.transmit(number, text.clone(), *request);
                self.tabs[number].pending.push(pending);
            }
        }
    }

    fn transmit(&mut self, number: usize, text: String, request: Request) {
        let tab = &mut self.tabs[number];
        let socket = tab.socket.expect("a tab that is offline sends nothing");
        if request.nature != Nature::Heading || tab.seq.is_multiple_of(16) {
            tab.recent.truncate(3);
            tab.recent.push_front(text.clone());
        }
        self.send_up(socket, Up::Text(text, Some(request)));
    }

    fn hang_up(&mut self, tab: usize) {
        let Tab { socket, is_welcome, habit, recent, .. } = &mut self.tabs[tab];
        (*is_welcome, *habit, *recent) = Default::default();
        if let Some(socket) = socket.take().filter(|&socket| !self.sockets[socket].is_cut) {
            self.send_up(socket, Up::Close);
        }
    }
}
