//! A match to tell a test's story with.

use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};
use shindig_core::{AnyMatch, Match, Millis, Pack, Presence, Seat, Setup, Viewer};
use shindig_identity_crisis::{Identity, IdentityCrisis};

pub static PACK: LazyLock<Arc<Pack<Identity>>> =
    LazyLock::new(|| Arc::new(Pack::built_in().unwrap()));

/// A pack of these entries, each of which needs only a name.
pub fn pack_of(entries: impl IntoIterator<Item = Value>) -> Arc<Pack<Identity>> {
    let complete = |(number, mut entry): (usize, Value)| {
        entry["id"] = number.to_string().into();
        entry["category"] = "any".into();
        entry["difficulty"] = "easy".into();
        entry
    };
    let entries: Value = entries.into_iter().enumerate().map(complete).collect();
    let loaded = Pack::load(&entries.to_string()).unwrap();
    assert_eq!(loaded.skipped, []);
    Arc::new(loaded.pack)
}

/// Its methods name a player by their place in the asking order, so player 0 asks first.
pub struct Room(pub Match<IdentityCrisis>);

impl Room {
    pub fn with(setup: Setup) -> Self {
        Self(Match::with_pack(setup, PACK.clone()).unwrap())
    }

    /// A match at its first turn.
    pub fn asking(players: usize) -> Self {
        let mut room = Self::with(Setup::numbered(7, players));
        room.reach("ASK");
        room
    }

    /// A match whose first question is being voted on.
    pub fn voting(players: usize) -> Self {
        let mut room = Self::asking(players);
        room.ask(0, "Am I tall?");
        room
    }

    pub fn seat(&self, player: usize) -> Seat {
        self.0.view(Viewer::Audience).question_order[player]
    }

    pub fn viewer(&self, player: usize) -> Viewer {
        Viewer::Player(self.seat(player))
    }

    pub fn identity(&self, player: usize) -> String {
        let cards = self.0.view(Viewer::Spectator).other_players_identities;
        cards[self.seat(player).index()].identity.clone()
    }

    pub fn score(&self, player: usize) -> i32 {
        self.0.results().of(self.seat(player)).unwrap().score
    }

    pub fn view(&self, viewer: Viewer) -> Value {
        json!(self.0.view(viewer))
    }

    pub fn screen(&self, player: usize) -> Value {
        self.view(self.viewer(player))
    }

    pub fn phase(&self) -> String {
        self.view(Viewer::Audience)["phase"].as_str().unwrap().into()
    }

    pub fn seconds_left(&self) -> u64 {
        (self.0.view(Viewer::Audience).ends_at - self.0.now()).0 / 1000
    }

    pub fn wait(&mut self, seconds: u32) {
        self.0.advance(self.0.now() + Millis::seconds(seconds));
    }

    pub fn next_phase(&mut self) {
        self.0.advance(self.0.deadline().expect("the match goes on"));
    }

    pub fn reach(&mut self, phase: &str) {
        while self.phase() != phase {
            self.next_phase();
        }
    }

    /// `OK`, or the code of the refusal.
    pub fn send(&mut self, player: usize, input: Value) -> String {
        let verdict = self.0.input_json(self.0.now(), self.seat(player), &input.to_string());
        verdict.map_or_else(|refusal| refusal.code.into(), |_| "OK".into())
    }

    pub fn ask(&mut self, player: usize, question: &str) -> String {
        self.send(player, json!({ "type": "IC_ASK_QUESTION", "question": question }))
    }

    pub fn vote(&mut self, player: usize, vote: &str) -> String {
        self.send(player, json!({ "type": "IC_VOTE", "vote": vote }))
    }

    pub fn guess_early(&mut self, player: usize, guess: &str) -> String {
        self.send(player, json!({ "type": "IC_EARLY_GUESS", "guess": guess }))
    }

    pub fn guess_finally(&mut self, player: usize, guess: &str) -> String {
        self.send(player, json!({ "type": "IC_FINAL_GUESS", "guess": guess }))
    }

    pub fn draft(&mut self, player: usize, guess: &str) -> String {
        self.send(player, json!({ "type": "IC_DRAFT_GUESS", "guess": guess }))
    }

    /// Plays the next turn, with a vote for each player but the asker.
    pub fn turn(&mut self, asker: usize, votes: &[&str]) {
        self.reach("ASK");
        assert_eq!(self.ask(asker, "Am I tall?"), "OK");
        for (player, vote) in (0..).filter(|&player| player != asker).zip(votes) {
            assert_eq!(self.vote(player, vote), "OK");
        }
    }

    pub fn presence(&mut self, player: usize, change: Presence) {
        self.0.presence(self.0.now(), self.seat(player), change).unwrap();
    }

    /// The events sent to `viewer` so far.
    pub fn events(&self, viewer: Viewer) -> Vec<Value> {
        let mut copy = self.0.clone();
        let sent = copy.take_events().filter(|(to, _)| to.contains(viewer));
        sent.map(|(_, event)| json!(event)).collect()
    }

    pub fn last_event(&self, viewer: Viewer) -> Value {
        self.events(viewer).pop().unwrap()
    }
}

/// One field of each object in a list.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
