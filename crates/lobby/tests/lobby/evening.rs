//! A party with a clock, whose members are called by name.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::{Value, json};
use shindig_core::{Millis, Registry, Rejection, Results, Rng};
use shindig_lobby::*;

use shindig_test_games::keeper;

pub const ANA: MemberId = MemberId(1);
pub const BO: MemberId = MemberId(2);
pub const CY: MemberId = MemberId(3);
pub const DI: MemberId = MemberId(4);
pub const ED: MemberId = MemberId(5);

pub struct Evening {
    pub party: Party,
    pub now: Millis,
    pub services: Arc<Services>,
    /// Every pack that the party has asked to have stored.
    pub packs: BTreeMap<EditionId, Edition>,
}

pub fn services(limits: Limits) -> Arc<Services> {
    services_for(keeper::registry(), limits)
}

pub fn services_for(games: Registry, limits: Limits) -> Arc<Services> {
    let drawn = AtomicU64::new(0);
    let seeds = move || Rng::new(drawn.fetch_add(1, Ordering::Relaxed)).seed();
    Arc::new(Services::new(games, limits, seeds))
}

/// The code of a refusal, or `OK`.
pub fn code<T>(verdict: Result<T, Rejection>) -> String {
    verdict.map_or_else(|why| why.code.into(), |_| "OK".into())
}

impl Evening {
    /// The first `count` of Ana, Bo, Cy, Di and Ed. Ana is the host.
    pub fn of(count: usize) -> Self {
        Self::limited(count, Limits::default())
    }

    pub fn limited(count: usize, limits: Limits) -> Self {
        Self::served(count, services(limits))
    }

    pub fn served(count: usize, services: Arc<Services>) -> Self {
        // Matches in the room with this code begin with no stagger.
        let mut codes = (0..).map(|seed| RoomCode::draw(&mut Rng::new(seed)));
        let party = Party::new(codes.find(|code| code.spread(67) == 0).unwrap(), services.clone());
        let mut evening = Self { party, now: Millis::ZERO, services, packs: BTreeMap::new() };
        for name in &["Ana", "Bo", "Cy", "Di", "Ed"][..count] {
            evening.join(name).unwrap();
        }
        evening
    }

    /// Joins, or comes back, from the browser that goes with the name.
    pub fn join(&mut self, name: &str) -> Result<MemberId, Rejection> {
        self.join_as(name, Role::Player)
    }

    pub fn join_as(&mut self, name: &str, role: Role) -> Result<MemberId, Rejection> {
        self.party.join(self.now, &name.into(), Join { role, ..Join::player(name) })
    }

    pub fn drop(&mut self, member: MemberId) {
        self.party.dropped(self.now, member);
    }

    pub fn wait(&mut self, seconds: u32) {
        self.now += Millis::seconds(seconds);
        self.party.advance(self.now);
    }

    pub fn ask(&mut self, member: MemberId, command: Command) -> String {
        code(self.party.run(self.now, member, command))
    }

    /// Has whoever is the host give a command, which must be accepted.
    #[track_caller]
    pub fn order(&mut self, command: Command) {
        assert_eq!(self.ask(self.view().host.unwrap(), command), "OK");
    }

    pub fn input(&mut self, member: MemberId, input: Value) -> String {
        code(self.party.input(self.now, member, &input.to_string()))
    }

    #[track_caller]
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        let settings = [(key.to_owned(), value.into())].into_iter().collect();
        self.order(Command::SetSettings { settings });
    }

    /// Starts a match with no waiting.
    #[track_caller]
    pub fn play(&mut self, game: &str) {
        self.order(Command::PickGame { game: game.into() });
        self.order(Command::Start);
        while matches!(self.phase(), PartyPhase::Instructions | PartyPhase::Countdown) {
            self.order(Command::Skip);
        }
    }

    /// Has each seat in turn answer with its score.
    #[track_caller]
    pub fn score(&mut self, scores: &[i32]) {
        for (member, score) in self.seated().into_iter().zip(scores) {
            assert_eq!(self.input(member, json!({ "answer": score })), "OK");
        }
    }

    pub fn view(&self) -> PartyView {
        self.party.view()
    }

    pub fn phase(&self) -> PartyPhase {
        self.view().phase
    }

    pub fn member(&self, id: MemberId) -> MemberView {
        self.view().members.into_iter().find(|member| member.id == id).unwrap()
    }

    /// Those who hold a seat, in order.
    pub fn seated(&self) -> Vec<MemberId> {
        let seats = self.view().play.map(|play| play.seats).unwrap_or_default();
        seats.iter().filter(|seat| !seat.left).map(|seat| seat.member).collect()
    }

    /// The game's view as a member gets it.
    pub fn sees(&self, member: MemberId) -> Value {
        let view = self.party.play().and_then(|play| play.feed().view(self.party.viewer(member)));
        view.map(|json| json.parse().unwrap()).unwrap_or_default()
    }

    pub fn match_time(&self) -> Millis {
        self.party.play().unwrap().clock().read(self.now)
    }

    pub fn paused(&self) -> Option<PauseReason> {
        self.view().play.unwrap().paused
    }

    pub fn results(&self) -> Results {
        self.view().last.unwrap().results
    }

    pub fn last_chat(&self) -> ChatLine {
        self.view().chat.pop_last().unwrap().1
    }

    /// The room as text, and what is to be stored with it.
    pub fn save(&mut self) -> (String, Records) {
        let (saved, records) = self.party.checkpoint();
        self.packs.extend(records.editions.iter().map(|one| (one.id.clone(), one.clone())));
        (serde_json::to_string(&saved).unwrap(), records)
    }

    /// Carries on from the text of a save, as after a crash.
    pub fn restore(&mut self, saved: &str) {
        let saved: SavedRoom = serde_json::from_str(saved).unwrap();
        let packs = |id: &_| self.packs.get(id).cloned();
        self.party = saved.restore(self.now, self.services.clone(), &packs).unwrap();
    }

    pub fn crash(&mut self) -> Records {
        let (saved, records) = self.save();
        self.restore(&saved);
        records
    }
}
