//! A service with its storage and clock, and no network in between.

use std::net::IpAddr;

use serde_json::{Value, json};
use shindig_room_client::service::{Checkpoint, Config, PlayerId, RunResult, Socket, Ticket};
use shindig_room_client::wire::{
    FINISH_PATH, PICKUPS_PATH, SESSION_PATH, START_PATH, ServerMessage,
};
use shindig_room_client::{Code, Millis, Service, Snapshot};

pub type Reply = Option<ServerMessage>;
pub const SUBMITTED: Reply = Some(ServerMessage::Submitted);

pub fn refusal(code: Code) -> Reply {
    Some(code.into())
}

pub fn player(number: u32) -> PlayerId {
    PlayerId(u128::from(number).to_be_bytes())
}

pub struct Harness {
    pub service: Service,
    pub config: Config,
    pub now: Millis,
    /// Where requests come from.
    pub address: Option<IpAddr>,
    pub results: Vec<RunResult>,
    pub checkpoint: Option<Checkpoint>,
    serial: u64,
}

pub struct Run {
    pub player: u32,
    pub session: String,
    pub credential: String,
}

impl Harness {
    pub fn new() -> Self {
        Self::with(Config::default())
    }

    pub fn with(config: Config) -> Self {
        let now = Millis(1_800_000_000_000);
        let service = Service::new(now, config.clone(), 0.into(), None, []);
        let mut room = Self {
            service,
            config,
            now,
            address: None,
            results: vec![],
            checkpoint: None,
            serial: 0,
        };
        room.commit();
        room
    }

    pub fn commit(&mut self) -> Vec<Ticket> {
        if let Some(commit) = self.service.take_commit() {
            self.checkpoint = Some(commit.checkpoint);
            self.results.extend(commit.results);
        }
        self.service.committed(self.now)
    }

    pub fn restart(&mut self) {
        self.serial += 1;
        let checkpoint = self.checkpoint.clone();
        let results = self.results.clone();
        self.service =
            Service::new(self.now, self.config.clone(), self.serial.into(), checkpoint, results);
        self.commit();
    }

    pub fn pass(&mut self, seconds: u32) {
        self.now += Millis::seconds(seconds);
    }

    pub fn post(&mut self, from: u32, path: &str, mut body: Value) -> Reply {
        body["protocolVersion"] = json!(1);
        let caller = (player(from), self.address);
        self.service.request_from(self.now, Ticket(from.into()), caller, path, &body.to_string())
    }

    pub fn session(&mut self, from: u32, rules: &str) -> String {
        let body = json!({"type": "session", "gameId": "powder-day", "rulesVersion": rules});
        match self.post(from, SESSION_PATH, body) {
            Some(ServerMessage::Session { session, .. }) => session,
            other => panic!("no session: {other:?}"),
        }
    }

    pub fn start(&mut self, from: u32, rules: &str) -> Run {
        self.serial += 1;
        self.now += Millis(1);
        let session = self.session(from, rules);
        let id = self.serial.to_string();
        let body = json!({"type": "start", "session": session, "runId": id, "seed": u32::MAX});
        match self.post(from, START_PATH, body) {
            Some(ServerMessage::Registered { credential }) => {
                Run { player: from, session, credential }
            }
            other => panic!("no run: {other:?}"),
        }
    }

    pub fn finish(&mut self, run: &Run, score: impl Into<Value>) -> Reply {
        let credential = &run.credential;
        let score = score.into();
        let body =
            json!({"type": "finish", "credential": credential, "score": score, "durationTicks": 9});
        self.post(run.player, FINISH_PATH, body)
    }

    pub fn play(&mut self, from: u32, rules: &str, score: u64) -> Run {
        let run = self.start(from, rules);
        assert_eq!(self.finish(&run, score), None);
        self.commit();
        run
    }

    /// Sends a batch of numbered pickups, and returns how many counted.
    pub fn collect(
        &mut self,
        run: &Run,
        (id, epoch): (&str, u64),
        pickups: std::ops::Range<u32>,
        points: u32,
    ) -> Result<u32, Code> {
        let pickups: Vec<_> =
            pickups.map(|id| json!({"pickupId": id.to_string(), "basePoints": points})).collect();
        let batch = json!({"credential": run.credential, "batchId": id, "epoch": epoch, "pickups": pickups});
        let body = json!({"type": "pickups", "session": run.session, "batch": batch});
        match self.post(run.player, PICKUPS_PATH, body) {
            Some(ServerMessage::Acknowledged { counted, .. }) => Ok(counted),
            Some(ServerMessage::Error { code, .. }) => Err(code),
            other => panic!("no answer: {other:?}"),
        }
    }

    pub fn say(&mut self, socket: &mut Socket, mut message: Value) -> Reply {
        message["protocolVersion"] = json!(1);
        self.service.message(self.now, socket, &message.to_string())
    }

    /// Opens a socket, and returns it with the snapshot that greets it.
    pub fn connect(&mut self, from: u32) -> (Socket, Snapshot) {
        let mut socket = Socket::new(player(from));
        let session = self.session(from, "1");
        match self.say(&mut socket, json!({"type": "hello", "session": session})) {
            Some(ServerMessage::Snapshot { snapshot }) => (socket, snapshot),
            other => panic!("no snapshot: {other:?}"),
        }
    }

    /// The room as it is shown one second from now.
    pub fn look(&mut self) -> Snapshot {
        self.pass(1);
        self.service.wake(self.now);
        self.connect(0).1
    }
}
