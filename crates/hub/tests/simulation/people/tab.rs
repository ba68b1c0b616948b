//! The real client on a make-believe socket, with the habits that faults give it.

use std::collections::{BTreeMap, VecDeque};

use serde_json::{Value, json, value::RawValue};
use shindig_client::{Client, ClientCode, Event as News, Output, RequestId, Status};
use shindig_core::Millis;
use shindig_protocol::ClientMessage;

use super::player::Player;
use super::{Part, Visitor};
use crate::agenda::Event;
use crate::checks::{Request, RequestKind};
use crate::games::game;
use crate::network::{Socket, Up};
use crate::tally::count;
use crate::world::World;

/// Longer than the server waits for a hello.
const LURK: Millis = Millis::seconds(15);

#[derive(Default)]
pub enum Habit {
    #[default]
    InOrder,
    HoldNext,
    Holding(String, Request),
}

pub struct Tab {
    pub visitor: Visitor,
    pub client: Client,
    pub is_open: bool,
    pub socket: Option<usize>,
    pub has_been_welcome: bool,
    /// The client's timers do not run before this.
    pub asleep_until: Millis,
    pub habit: Habit,
    pub player: Option<Player>,
    /// The one [`Event::Wake`] that counts.
    wakes_at: Option<Millis>,
    /// Each action and command as it was first sent, by its `seq`.
    sent: BTreeMap<u32, (String, Request)>,
    /// Commands that name a member. After a crash, that number may have gone to someone else.
    at_members: Vec<RequestId>,
    /// The last few numbered messages on this socket.
    recent: VecDeque<String>,
}

impl Tab {
    pub fn new(now: Millis, number: usize, visitor: Visitor) -> Self {
        let (role, number) = match visitor.part {
            Part::Player => ("player", number),
            Part::Watcher => ("audience", number),
            Part::Screen => ("screen", number),
            Part::Stranger(victim) => (["audience", "screen"][number % 2], victim),
        };
        Self {
            client: Client::new(now, number as u32, json!({ "name": visitor.name, "role": role })),
            visitor,
            is_open: true,
            socket: None,
            has_been_welcome: false,
            asleep_until: Millis::ZERO,
            habit: Habit::InOrder,
            player: None,
            wakes_at: None,
            sent: BTreeMap::new(),
            at_members: Vec::new(),
            recent: VecDeque::new(),
        }
    }

    /// On its present socket.
    pub fn is_welcome(&self) -> bool {
        self.is_open && *self.client.status() == Status::Online
    }

    /// Whether it has yet to get in, or to be answered.
    pub fn is_waiting(&self) -> bool {
        self.is_open && !(self.is_welcome() && self.client.unanswered() == 0)
    }

    /// For a message that the client has sent by itself, or kept waiting.
    fn nature_of(&self, message: &ClientMessage) -> RequestKind {
        let Some(input) = message.input.map(RawValue::get) else {
            let is_chat = message.command.is_some_and(|command| command.get() == "{}");
            return if is_chat { RequestKind::Chat } else { RequestKind::Command };
        };
        let playing = self.client.room()["match"]["game"].as_str().map(game);
        match playing.is_some_and(|game| game.is_heading(input)) {
            true => RequestKind::Heading,
            false => RequestKind::Action,
        }
    }
}

impl World {
    /// Runs the client's timers.
    pub fn wake(&mut self, number: usize) {
        let now = self.agenda.now;
        let tab = &mut self.tabs[number];
        tab.wakes_at.take_if(|due| *due <= now);
        if tab.is_open && tab.asleep_until <= now {
            tab.client.advance(now);
        }
        self.flush(number, None);
    }

    pub fn read(&mut self, tab: usize, text: &str) {
        self.tabs[tab].client.receive_text(self.agenda.now, text.as_bytes()).unwrap();
        self.flush(tab, None);
    }

    pub fn read_frame(&mut self, tab: usize, frame: &[u8]) {
        self.tabs[tab].client.receive_binary(self.agenda.now, frame).unwrap();
        self.flush(tab, None);
    }

    pub fn lose_connection(&mut self, tab: usize) {
        self.tabs[tab].client.lost(self.agenda.now, ClientCode::Offline.fixed("It was cut."));
        self.flush(tab, None);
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
        self.tabs[tab].is_open = false;
        self.tabs[tab].player = None;
    }

    /// Sends a message behind the client's back.
    pub fn say(&mut self, tab: usize, text: &str) {
        if let Some(socket) = self.tabs[tab].socket {
            self.send_up(socket, Up::Text(text.into(), None));
        }
    }

    pub fn command(&mut self, tab: usize, command: Value) {
        self.request(tab, "command", &command.to_string(), RequestKind::Command);
    }

    /// Sends an input or a command. Only a tab that has been welcomed may.
    pub fn request(&mut self, number: usize, field: &str, body: &str, request_kind: RequestKind) {
        let now = self.agenda.now;
        let Tab { client, at_members, .. } = &mut self.tabs[number];
        let body: &RawValue = serde_json::from_str(body).unwrap();
        if request_kind == RequestKind::Heading {
            client.steer(now, body);
        } else {
            let id =
                if field == "input" { client.send(now, body) } else { client.command(now, body) };
            match request_kind {
                RequestKind::Lie => client.abandon(id),
                RequestKind::AtMember => at_members.push(id),
                _ => {}
            }
        }
        self.flush(number, Some((body.get(), request_kind)));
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

    /// Does all that the client asks. `given` is a request that it has just been given.
    fn flush(&mut self, number: usize, given: Option<(&str, RequestKind)>) {
        let mut news = Vec::new();
        while self.tabs[number].is_open
            && let Some(output) = self.tabs[number].client.poll()
        {
            match output {
                Output::Dial => self.dial(number),
                Output::Send(text) => self.send(number, &text, given),
                Output::HangUp => self.hang_up(number),
                Output::Event(event) => news.push(event),
            }
        }
        for event in news {
            match event {
                News::Online(_) => self.tabs[number].has_been_welcome = true,
                News::Closed(why) => self.turn_away(number, &why.code),
                event => self.follow_the_match(number, &event),
            }
        }
        let tab = &mut self.tabs[number];
        let due =
            tab.client.deadline().filter(|_| tab.is_open).map(|due| due.max(tab.asleep_until));
        if let Some(due) = due.filter(|&due| tab.wakes_at.is_none_or(|planned| due < planned)) {
            tab.wakes_at = Some(due);
            self.agenda.at(due, Event::Wake(number));
        }
    }

    fn dial(&mut self, number: usize) {
        let socket = self.sockets.len();
        let latency = self.span(1..=60);
        self.sockets.push(Socket { tab: number, latency, ..Socket::default() });
        self.send_up(socket, Up::Open);
        let tab = &mut self.tabs[number];
        tab.socket = Some(socket);
        if !matches!(tab.visitor.part, Part::Stranger(_)) {
            return tab.client.opened();
        }
        if self.rng.chance(0.2) {
            tab.asleep_until = self.agenda.now + LURK;
            return;
        }
        // A stranger claims to be their victim's tab, coming back.
        tab.client.opened();
        let Some(Output::Send(hello)) = tab.client.poll() else { panic!("there is no hello") };
        let mut message: Value = hello.parse().unwrap();
        message["hello"]["resuming"] = json!(true);
        self.say(number, &message.to_string());
    }

    fn send(&mut self, number: usize, text: &str, given: Option<(&str, RequestKind)>) {
        let message: ClientMessage = serde_json::from_str(text).unwrap();
        let Some(seq) = message.seq else { return self.say(number, text) };
        if let Some((text, request)) = self.tabs[number].sent.get(&seq).cloned() {
            count("clients: requests resent");
            return self.transmit(number, text, request);
        }
        let (text, request) = self.label(number, seq, message, given);
        let tab = &mut self.tabs[number];
        if request.request_kind != RequestKind::Heading {
            tab.sent.insert(seq, (text.clone(), request));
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

    /// Marks a new message, so that the checks know it again.
    fn label(
        &mut self,
        number: usize,
        seq: u32,
        message: ClientMessage,
        given: Option<(&str, RequestKind)>,
    ) -> (String, Request) {
        let tab = &self.tabs[number];
        let body = message.input.or(message.command).unwrap().get();
        let given = given.filter(|&(text, _)| text == body);
        let request_kind = given.map_or_else(|| tab.nature_of(&message), |(_, kind)| kind);
        let (request, body) = self.checks.label(&tab.visitor, seq, body, request_kind);
        let body = &*RawValue::from_string(body).unwrap();
        let labelled = match message.input {
            Some(_) => {
                let tick = self.tick_to_name(number, message.tick);
                ClientMessage { input: Some(body), tick, ..message }
            }
            None => ClientMessage { command: Some(body), ..message },
        };
        (labelled.to_json(), request)
    }

    fn transmit(&mut self, number: usize, text: String, request: Request) {
        let tab = &mut self.tabs[number];
        let socket = tab.socket.expect("a tab that is offline sends nothing");
        if request.request_kind != RequestKind::Heading || request.seq.is_multiple_of(16) {
            tab.recent.truncate(3);
            tab.recent.push_front(text.clone());
        }
        self.send_up(socket, Up::Text(text, Some(request)));
    }

    fn hang_up(&mut self, number: usize) {
        let tab = &mut self.tabs[number];
        tab.habit = Habit::InOrder;
        tab.recent.clear();
        tab.at_members.drain(..).for_each(|id| tab.client.abandon(id));
        if let Some(socket) = tab.socket.take().filter(|&socket| !self.sockets[socket].is_cut) {
            self.send_up(socket, Up::Close);
        }
    }
}
