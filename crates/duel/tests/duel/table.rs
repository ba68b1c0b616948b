//! A duel between Ana and Bo, and a clock to move by hand.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::Value;
use shindig_core::{Millis, Registry, Rejection, Rng, Seat, Viewer};
use shindig_duel::{Account, Duel, DuelCommand, DuelResult, Secret};
use shindig_lobby::{Limits, MatchRecord, MemberId, Room, RoomKind, Services};
use shindig_token_race::TokenRace;

pub const ANA: u32 = 0;
pub const BO: u32 = 1;
pub const CY: u32 = 2;

pub fn account(who: u32) -> Account {
    Account::draw(&mut Rng::new(u64::from(who)))
}

pub fn code<T: std::fmt::Debug>(verdict: Result<T, Rejection>) -> String {
    verdict.unwrap_err().code.into()
}

pub struct Table {
    pub duel: Duel,
    pub services: Arc<Services>,
    pub now: Millis,
}

impl Table {
    /// Ana has opened a duel and is connected.
    pub fn opened() -> Self {
        let drawn = AtomicU64::new(0);
        let seeds = move || Rng::new(drawn.fetch_add(1, Ordering::Relaxed)).seed();
        let registry = Registry::new().with::<TokenRace>();
        let services = Arc::new(Services::new(registry, Limits::default(), seeds));
        let code = "KQ7M2X".parse().unwrap();
        let duel = Duel::new(code, services.clone(), "token-race", &account(ANA), "first");
        let mut table = Self { duel, services, now: Millis::ZERO };
        table.connect(ANA).unwrap();
        table
    }

    /// Both are seated and connected.
    pub fn seated() -> Self {
        let mut table = Self::opened();
        table.accept(BO, &table.invitation(ANA)).unwrap();
        table.connect(BO).unwrap();
        table
    }

    /// A round is a few seconds old.
    pub fn playing() -> Self {
        let mut table = Self::seated();
        table.start();
        table.wait(5);
        table
    }

    pub fn start(&mut self) {
        self.ready(ANA).unwrap();
        self.ready(BO).unwrap();
    }

    pub fn invitation(&self, who: u32) -> Secret {
        self.duel.you(MemberId(who)).invitation.unwrap()
    }

    pub fn accept(&mut self, who: u32, invitation: &Secret) -> Result<(), Rejection> {
        self.duel.accept(self.now, &account(who), &invitation.hash())
    }

    pub fn connect(&mut self, who: u32) -> Result<MemberId, Rejection> {
        self.duel.admit(self.now, &account(who).id, "{}")
    }

    pub fn disconnect(&mut self, who: u32) {
        self.duel.dropped(self.now, MemberId(who));
    }

    pub fn run(&mut self, who: u32, command: DuelCommand) -> Result<(), Rejection> {
        self.duel.run(self.now, MemberId(who), command)
    }

    pub fn ready(&mut self, who: u32) -> Result<(), Rejection> {
        self.run(who, DuelCommand::Ready { ready: true })
    }

    pub fn wait(&mut self, seconds: u32) {
        self.now += Millis::seconds(seconds);
        self.duel.advance(self.now);
    }

    pub fn game_view(&self) -> Value {
        self.duel.play().unwrap().feed().view(Viewer::Player(Seat(0))).unwrap().parse().unwrap()
    }

    pub fn last(&self) -> DuelResult {
        self.duel.view().results.pop().unwrap()
    }

    /// The records given to storage since the last call.
    pub fn finished(&mut self) -> Vec<MatchRecord> {
        self.duel.checkpoint().1.finished
    }

    /// As after a crash just after a commit.
    pub fn restart(&mut self) {
        let saved = self.duel.checkpoint().0;
        self.duel = saved.restore(self.now, self.services.clone(), &|_: &_| None).unwrap();
    }
}
