//! One run: a few rooms play for some minutes under faults. Then the faults stop, every match
//! must end, everyone goes home, and the server must be left with nothing.

use std::ops::RangeInclusive;
use std::panic::catch_unwind;
use std::sync::Mutex;

use serde_json::Value;
use shindig_core::{Millis, Rng};

use crate::agenda::{Agenda, Event};
use crate::checks::{Checks, memory};
use crate::faults::FaultPlan;
use crate::network::Socket;
use crate::people::{KnownRoom, Person, Tab};
use crate::sabotage::Sabotage;
use crate::server::Server;
use crate::store::Store;
use crate::tally::{IS_TRACED, Tally, count_many};
use crate::writer::Writer;

const STORM: Millis = Millis::seconds(300);
/// Twice what the longest match of bots takes.
const TIME_TO_END: Millis = Millis::seconds(40 * 60);
/// An empty room is kept for half an hour.
const TIME_TO_CLOSE: Millis = Millis::seconds(40 * 60);
const CENSUS_INTERVAL: Millis = Millis::seconds(5);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Stage {
    Storm,
    /// No more faults, and no new matches.
    Calm,
    /// Everyone has gone home.
    Night,
}

pub struct World {
    pub rng: Rng,
    pub agenda: Agenda,
    pub stage: Stage,
    pub fault_plan: FaultPlan,
    pub sabotage: Option<Sabotage>,
    pub server: Server,
    pub writer: Writer,
    pub store: Store,
    pub sockets: Vec<Socket>,
    pub tabs: Vec<Tab>,
    pub people: Vec<Person>,
    pub known_rooms: Vec<KnownRoom>,
    pub checks: Checks,
    stage_ends_at: Millis,
}

/// Gives what the run did, or the finding of the check that failed.
pub fn simulate(seed: u64, sabotage: Option<Sabotage>, is_traced: bool) -> Result<Tally, String> {
    /// Memory is counted for the whole process.
    static ALONE: Mutex<()> = Mutex::new(());
    let _alone = ALONE.lock().unwrap();
    IS_TRACED.set(is_traced);
    let outcome = catch_unwind(|| World::new(seed, sabotage).run());
    let tally = Tally::take();
    outcome.map(|()| tally).map_err(|panic| {
        let fixed = panic.downcast_ref::<&str>().map(|&text| text.into());
        fixed.or(panic.downcast_ref::<String>().cloned()).unwrap_or_default()
    })
}

impl World {
    fn new(seed: u64, sabotage: Option<Sabotage>) -> Self {
        let mut rng = Rng::new(seed);
        Self {
            agenda: Agenda::default(),
            stage: Stage::Storm,
            fault_plan: FaultPlan::draw(&mut rng, sabotage),
            sabotage,
            server: Server::new(rng.stream("server")),
            writer: Writer::default(),
            store: Store::default(),
            sockets: Vec::new(),
            tabs: Vec::new(),
            people: Vec::new(),
            known_rooms: Vec::new(),
            checks: Checks::default(),
            stage_ends_at: STORM,
            rng,
        }
    }

    /// A length of time, in a range of milliseconds.
    pub fn span(&mut self, range: RangeInclusive<i32>) -> Millis {
        Millis(self.rng.between(range) as u64)
    }

    /// Has `event` happen after a wait in a range of milliseconds.
    pub fn later(&mut self, wait: RangeInclusive<i32>, event: Event) {
        let wait = self.span(wait);
        self.agenda.after(wait, event);
    }

    fn run(mut self) {
        for event in [Event::Boot, Event::Census, Event::FaultPlan] {
            self.agenda.after(Millis::ZERO, event);
        }
        while let Some(due) = Millis::earliest([self.agenda.deadline(), self.server.deadline()]) {
            self.agenda.now = self.agenda.now.max(due);
            let is_late = self.stage == Stage::Night && self.stage_ends_at < due;
            assert!(!is_late, "ending: the server is still busy, long after everyone left");
            while let Some(event) = self.agenda.take_due() {
                self.handle(event);
            }
            self.serve();
        }
        for &code in self.store.rooms.keys() {
            assert!(self.store.refuses_for_good(code), "ending: room {code} is still in the store");
        }
        self.checks.finish(&self.store);
        memory::weigh_at_rest(self.server.hub.take().expect("the server is up"));
        count_many("server: bytes sent", self.server.bytes_sent);
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Up(socket, up) => self.reach_server(socket, up),
            Event::Down(socket, down) => self.reach_client(socket, down),
            Event::Wake(tab) => self.wake(tab),
            Event::Glance(tab) => self.glance(tab),
            Event::Arrive(person) => self.arrive(person),
            Event::FaultPlan => self.blow(),
            Event::Strike(fault, tab) => self.strike(fault, tab),
            Event::Boot => self.boot(),
            Event::Write(life, step) if life == self.server.life => self.write(step),
            Event::Write(..) => {}
            Event::Census => self.census(),
        }
    }

    fn census(&mut self) {
        let now = self.agenda.now;
        let is_up = self.stage_ends_at <= now;
        self.checks.look_for_delays(now);
        match self.stage {
            Stage::Storm if is_up => {
                self.stage = Stage::Calm;
                self.stage_ends_at = now + TIME_TO_END;
            }
            Stage::Storm => self.keep_rooms_open(),
            Stage::Calm | Stage::Night => match self.unfinished_business() {
                Some(business) => assert!(!is_up, "ending: with no faults, {business}"),
                None => {
                    self.stage = Stage::Night;
                    self.stage_ends_at = now + TIME_TO_CLOSE;
                    return (0..self.known_rooms.len())
                        .for_each(|known_room| self.desert(known_room));
                }
            },
        }
        self.agenda.after(CENSUS_INTERVAL, Event::Census);
    }

    fn unfinished_business(&self) -> Option<String> {
        let Some(hub) = &self.server.hub else { return Some("the server is down".into()) };
        // People wait for an answer before they press anything else, and there none will come.
        let is_doomed = |code| self.store.refuses_for_good(code);
        let mut attended =
            self.known_rooms.iter().filter(|one| !one.is_deserted && !is_doomed(one.code));
        let playing = attended.find_map(|&KnownRoom { code, .. }| {
            let view: Value = serde_json::from_str(&hub.room(code)?.public_view()).unwrap();
            let phase = view["phase"].as_str().unwrap();
            let is_resting = ["WAITING", "ROUND_RESULTS", "RESULTS"].contains(&phase);
            (!is_resting && !is_shut(&view)).then(|| format!("room {code} is still in {phase}"))
        });
        let waiting =
            self.tabs.iter().position(|tab| tab.is_waiting() && !is_doomed(tab.visitor.room));
        playing.or(waiting.map(|tab| format!("tab {tab} still has no answer")))
    }
}

/// Whether a party has to wait for a player, while all of them are locked out with new cookies.
fn is_shut(room: &Value) -> bool {
    let is_playing =
        |one: &Value| one["role"] == "player" && one["connected"] == true && one["bot"] == false;
    let has_player = room["members"].as_array().is_some_and(|all| all.iter().any(is_playing));
    let needs_one = room["match"]["paused"] == "deserted" || room["phase"] == "FINAL_STANDINGS";
    // A room with a roster is locked too, but it has no host and its players keep their cookies.
    room["locked"] == true && !room["host"].is_null() && needs_one && !has_player
}
