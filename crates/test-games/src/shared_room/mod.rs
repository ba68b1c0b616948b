//! Clients and a service joined by a network that loses, repeats and reorders, all from one seed.

mod device;

use std::collections::BTreeMap;

pub use device::Device;
use shindig_core::Rng;
use shindig_room_client::client::{Effect, Input};
use shindig_room_client::service::{Commit, Config, PlayerId, RunResult, Socket, Ticket};
use shindig_room_client::wire::{ClientMessage, ServerMessage};
use shindig_room_client::{Millis, Service, Snapshot};

const STEP: Millis = Millis(50);

/// A device, its page, and the number of a request or socket.
type Address = (usize, u32, u64);

#[derive(Clone)]
enum Packet {
    Down(Input),
    Post(PlayerId, ClientMessage),
    Open(PlayerId),
    Frame(ClientMessage),
    Hangup,
}

/// Something that happened, for a test to audit.
pub enum Fact {
    Finished(String, u64),
    Served(ClientMessage, ServerMessage),
    Stored(RunResult),
    Broadcast(Snapshot),
    Told(Effect),
}

pub struct World {
    pub devices: Vec<Device>,
    pub facts: Vec<Fact>,
    pub results: Vec<RunResult>,
    pub rng: Rng,
    pub restarts: u32,
    /// No faults, and no play unless `keeps_playing`.
    pub is_calm: bool,
    pub keeps_playing: bool,
    pickup_chance: f64,
    now: Millis,
    service: Service,
    checkpoint: Option<String>,
    writing: Option<Commit>,
    stalled_until: Millis,
    network: BTreeMap<(Millis, u64), (Address, Packet)>,
    serial: u64,
    sockets: BTreeMap<Address, Socket>,
    tickets: BTreeMap<Ticket, Address>,
}

impl World {
    pub fn new(seed: u64, devices: u32, pickup_chance: f64) -> Self {
        let now = Millis(1_800_000_000_000);
        Self {
            devices: (0..devices).map(Device::new).collect(),
            facts: Vec::new(),
            results: Vec::new(),
            rng: Rng::new(seed),
            restarts: 0,
            is_calm: false,
            keeps_playing: false,
            pickup_chance,
            now,
            service: Service::new(now, Config::default(), seed.into(), None, []),
            checkpoint: None,
            writing: None,
            stalled_until: now,
            network: BTreeMap::new(),
            serial: 0,
            sockets: BTreeMap::new(),
            tickets: BTreeMap::new(),
        }
    }

    pub fn stall_storage(&mut self, seconds: u32) {
        self.stalled_until = self.now + Millis::seconds(seconds);
    }

    pub fn run(&mut self, seconds: u32) {
        let end = self.now + Millis::seconds(seconds);
        while self.now < end {
            self.now += STEP;
            while let Some(entry) = self.network.first_entry().filter(|e| e.key().0 <= self.now) {
                let (address, packet) = entry.remove();
                self.deliver(address, packet);
            }
            (0..self.devices.len()).for_each(|index| self.step_device(index));
            self.step_service();
        }
    }

    pub fn input(&mut self, index: usize, input: Input) {
        if let Input::FinishRun { run_id, score, .. } = &input {
            self.facts.push(Fact::Finished(run_id.clone(), *score));
        }
        let effects = self.devices[index].handle(self.now, input);
        self.perform(index, effects);
    }

    fn fault(&mut self, probability: f64) -> bool {
        !self.is_calm && self.rng.chance(probability)
    }

    fn step_device(&mut self, index: usize) {
        let leaves = self.devices[index].page > 0 && self.fault(0.0005);
        if leaves {
            self.input(index, Input::Close);
        }
        if leaves || self.devices[index].page == 0 {
            let effects = self.devices[index].navigate(self.now, &mut self.rng);
            self.perform(index, effects);
        }
        if self.devices[index].is_due(self.now) {
            self.input(index, Input::Wake);
        }
        if (!self.is_calm || self.keeps_playing)
            && let Some(input) = self.devices[index].play(&mut self.rng, self.pickup_chance)
        {
            self.input(index, input);
        }
    }

    fn step_service(&mut self) {
        if let Some(text) = self.service.wake(self.now) {
            let message = ServerMessage::decode(&text).unwrap();
            let greeted = self.sockets.iter().filter(|(_, socket)| socket.is_greeted());
            for address in greeted.map(|(address, _)| *address).collect::<Vec<_>>() {
                let input = Input::Received { socket: address.2, message: message.clone() };
                self.send(address, Packet::Down(input));
            }
            let ServerMessage::Snapshot { snapshot } = message else { panic!("{text}") };
            self.facts.push(Fact::Broadcast(snapshot));
        }
        let crashes = self.now.0.is_multiple_of(29_000) && !self.is_calm;
        let is_written = self.now >= self.stalled_until && self.rng.chance(0.5);
        if let Some(commit) = self.writing.take_if(|_| is_written) {
            self.checkpoint = Some(serde_json::to_string(&commit.checkpoint).unwrap());
            self.facts.extend(commit.results.iter().cloned().map(Fact::Stored));
            self.results.extend(commit.results);
            // A crash here leaves the write made and its callers unanswered.
            for ticket in self.service.committed(self.now).into_iter().filter(|_| !crashes) {
                let address = self.tickets.remove(&ticket).unwrap();
                self.respond(address, ServerMessage::Submitted);
            }
        }
        if crashes {
            self.restart();
        }
        self.writing = self.writing.take().or_else(|| self.service.take_commit());
    }

    fn restart(&mut self) {
        let checkpoint = self.checkpoint.as_ref().map(|json| serde_json::from_str(json).unwrap());
        let seed = self.rng.seed();
        let results = self.results.clone();
        self.service = Service::new(self.now, Config::default(), seed, checkpoint, results);
        self.writing = None;
        self.restarts += 1;
        for address in std::mem::take(&mut self.sockets).into_keys() {
            self.send(address, Packet::Down(Input::Lost { socket: address.2 }));
        }
    }

    fn perform(&mut self, index: usize, effects: Vec<Effect>) {
        for effect in effects {
            let device = &mut self.devices[index];
            let page = device.page;
            let socket = device.socket;
            let cookie = device.cookie;
            match effect {
                Effect::Post { id, message } => {
                    self.send((index, page, id), Packet::Post(cookie, message));
                }
                Effect::Open { socket } => {
                    device.socket = socket;
                    self.send((index, page, socket), Packet::Open(cookie));
                }
                Effect::Send { message } => {
                    self.send((index, page, socket), Packet::Frame(message))
                }
                Effect::Hangup => self.send((index, page, socket), Packet::Hangup),
                Effect::Store { key, run } => device.store(&key, Some(&run)),
                Effect::Forget { key } => device.store(&key, None),
                Effect::Status { .. } => self.facts.push(Fact::Told(effect)),
                Effect::Snapshot { .. } => {}
            }
        }
    }

    fn send(&mut self, address: Address, packet: Packet) {
        let repeats = !matches!(packet, Packet::Open(_)) && self.fault(0.15);
        for _ in u32::from(self.fault(0.08))..=u32::from(repeats) {
            let longest = if self.fault(0.1) { 4000 } else { 150 };
            let at = self.now + Millis(1 + u64::from(self.rng.below(longest)));
            self.serial += 1;
            self.network.insert((at, self.serial), (address, packet.clone()));
        }
    }

    fn respond(&mut self, address: Address, reply: ServerMessage) {
        let message = ServerMessage::decode(&reply.encode());
        self.send(address, Packet::Down(Input::Response { id: address.2, message }));
    }

    fn deliver(&mut self, address: Address, packet: Packet) {
        let (index, page, socket) = address;
        match packet {
            Packet::Down(input) if self.devices[index].page == page => self.input(index, input),
            Packet::Down(_) => {}
            Packet::Post(player, message) => {
                self.serial += 1;
                let ticket = Ticket(self.serial);
                let body = message.encode();
                match self.service.request(self.now, ticket, player, message.path(), &body) {
                    Some(reply) => {
                        self.respond(address, reply.clone());
                        self.facts.push(Fact::Served(message, reply));
                    }
                    None => drop(self.tickets.insert(ticket, address)),
                }
            }
            Packet::Open(player) => {
                self.sockets.insert(address, Socket::new(player));
                self.send(address, Packet::Down(Input::Opened { socket }));
            }
            Packet::Frame(message) => {
                if let Some(state) = self.sockets.get_mut(&address)
                    && let Some(reply) = self.service.message(self.now, state, &message.encode())
                {
                    self.facts.push(Fact::Served(message, reply.clone()));
                    self.send(address, Packet::Down(Input::Received { socket, message: reply }));
                }
            }
            Packet::Hangup => drop(self.sockets.remove(&address)),
        }
    }
}
