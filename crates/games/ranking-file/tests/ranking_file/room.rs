//! A match to tell a test's story with.

use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};
use shindig_core::{AnyMatch, Match, Pack, Presence, Seat, Setup, Viewer};
use shindig_ranking_file::{Category, RankingFile};

pub const UP: &[u8] = &[1, 2, 3, 4, 5];
pub const DOWN: &[u8] = &[5, 4, 3, 2, 1];

pub static PACK: LazyLock<Arc<Pack<Category>>> =
    LazyLock::new(|| Arc::new(Pack::built_in().unwrap()));

pub struct Room(pub Match<RankingFile>);

impl Room {
    pub fn with(setup: Setup) -> Self {
        Self(Match::with_pack(setup, PACK.clone()).unwrap())
    }

    /// A match whose first round is open for ranking.
    pub fn ranking(players: usize) -> Self {
        let mut room = Self::with(Setup::numbered(7, players));
        room.reach("RANKING");
        room
    }

    pub fn view(&self, viewer: Viewer) -> Value {
        json!(self.0.view(viewer))
    }

    pub fn screen(&self, seat: u8) -> Value {
        self.view(Viewer::Player(Seat(seat)))
    }

    pub fn phase(&self) -> String {
        self.view(Viewer::Audience)["phase"].as_str().unwrap().into()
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
    pub fn send(&mut self, seat: u8, input: Value) -> String {
        let verdict = self.0.input_json(self.0.now(), Seat(seat), &input.to_string());
        verdict.map_or_else(|refusal| refusal.code.into(), |_| "OK".into())
    }

    pub fn update(&mut self, seat: u8, ranking: &[u8]) -> String {
        self.send(seat, json!({ "type": "RF_UPDATE_RANKING", "ranking": ranking }))
    }

    pub fn submit(&mut self, seat: u8, ranking: &[u8]) -> String {
        self.send(seat, json!({ "type": "RF_SUBMIT_RANKING", "ranking": ranking }))
    }

    /// Plays the next round with one ranking for each seat, and returns its results.
    pub fn play(&mut self, rankings: &[impl AsRef<[u8]>]) -> Value {
        self.reach("RANKING");
        for (ranking, seat) in rankings.iter().zip(0..) {
            assert_eq!(self.submit(seat, ranking.as_ref()), "OK");
        }
        self.results()
    }

    pub fn results(&mut self) -> Value {
        self.reach("RESULTS_REVEAL");
        self.view(Viewer::Audience)
    }

    pub fn presence(&mut self, seat: u8, change: Presence) {
        self.0.presence(self.0.now(), Seat(seat), change).unwrap();
    }

    /// The events since the last call.
    pub fn events(&mut self) -> Vec<Value> {
        self.0.take_events().map(|(_, event)| json!(event)).collect()
    }
}

/// One field of each object in a list.
pub fn each(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
