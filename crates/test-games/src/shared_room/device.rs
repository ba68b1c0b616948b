//! One player's device: a page with a client, its storage, and a game that plays at random.

use serde_json::{Value, json};
use shindig_core::Rng;
use shindig_room_client::client::{Effect, Input, Options, StoredRun};
use shindig_room_client::service::PlayerId;
use shindig_room_client::{Client, Millis};

pub struct Device {
    pub client: Client,
    pub cookie: PlayerId,
    /// Rises with every navigation.
    pub page: u32,
    pub socket: u64,
    /// The lines of a trace of every page, if one is wanted.
    pub trace: Option<Vec<Value>>,
    number: u32,
    /// The page's clock starts from zero, and so is never the server's.
    origin: Millis,
    storage: Vec<(String, StoredRun)>,
    runs: u32,
    in_play: bool,
}

impl Device {
    pub fn new(number: u32) -> Self {
        Self {
            client: Client::new(Millis::ZERO, Options::new("", "", 0)).0,
            cookie: PlayerId(u128::from(number).to_be_bytes()),
            page: 0,
            socket: 0,
            trace: None,
            number,
            origin: Millis::ZERO,
            storage: Vec::new(),
            runs: 0,
            in_play: false,
        }
    }

    pub fn navigate(&mut self, now: Millis, rng: &mut Rng) -> Vec<Effect> {
        let stored = self.storage.iter().map(|(_, run)| run.clone()).collect();
        let options = Options { stored, ..Options::new("powder-day", "1", rng.below(u32::MAX)) };
        let effects;
        (self.client, effects) = Client::new(Millis::ZERO, options.clone());
        self.page += 1;
        self.origin = now;
        if let Some(trace) = &mut self.trace {
            let name = format!("device {}, page {}", self.number, self.page);
            trace.push(json!({"name": name, "options": options, "effects": effects}));
        }
        effects
    }

    pub fn handle(&mut self, now: Millis, input: Input) -> Vec<Effect> {
        let at = now - self.origin;
        let recorded = self.trace.is_some().then(|| input.clone());
        let effects = self.client.handle(at, input);
        let context = self.client.scoring_context(at);
        let deadline = self.client.deadline();
        assert!(deadline.is_none_or(|deadline| deadline > at), "the client would spin");
        if let Some(trace) = &mut self.trace {
            trace.push(json!({
                "at": at, "input": recorded, "effects": effects,
                "context": context, "deadline": deadline,
            }));
        }
        effects
    }

    pub fn is_due(&self, now: Millis) -> bool {
        self.client.deadline().is_some_and(|deadline| deadline <= now - self.origin)
    }

    pub fn store(&mut self, key: &str, run: Option<&StoredRun>) {
        self.storage.retain(|(other, _)| other != key);
        self.storage.extend(run.map(|run| (key.to_owned(), run.clone())));
    }

    /// What a well-behaved game does in one step, if anything.
    pub fn play(&mut self, rng: &mut Rng, pickup_chance: f64) -> Option<Input> {
        if !self.in_play && rng.chance(0.1) {
            self.in_play = true;
            self.runs += 1;
            Some(Input::StartRun { run_id: self.run_id(0), seed: rng.below(u32::MAX) })
        } else if self.in_play && rng.chance(0.01) {
            self.in_play = false;
            let score = rng.below(500).into();
            Some(Input::FinishRun { run_id: self.run_id(0), score, duration_ticks: 60 })
        } else if self.in_play && rng.chance(pickup_chance) {
            let id = rng.below(40);
            let pickup_id = id.to_string();
            let base_points = 1 + id % 2 * 2;
            Some(Input::RecordPickup { run_id: self.run_id(0), pickup_id, base_points })
        } else {
            None
        }
    }

    /// The id of the run begun `back` runs ago.
    pub fn run_id(&self, back: u32) -> String {
        format!("run-{}-{}", self.number, self.runs.saturating_sub(back))
    }
}
