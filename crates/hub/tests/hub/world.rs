//! A hub with a clock, a store and phones, all make-believe.

use std::collections::BTreeMap;
use std::ops::{Deref, Index, IndexMut};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use serde_json::{Value, json};
use shindig_client::{Client, Output};
use shindig_core::{Game, Millis, Registry, Rng, Seed};
use shindig_hub::{Checkpoint, ConnectionId, Hub, HubConfig, RoomState, Wire};
use shindig_lobby::{
    Archive, Edition, EditionId, JournalChunk, Limits, MatchId, MatchRecord, Party, RoomCode,
    RoomKinds, Services,
};
use shindig_protocol::Mirror;

use shindig_test_games::sheets::Sheets;
use shindig_test_games::swarm::Swarm;
use shindig_test_games::{keeper, tug};

use crate::counting::Counting;

/// Every world shares this, so that a test that counts the process's memory can be alone.
pub static PROCESS: RwLock<()> = RwLock::new(());

/// One connection, from the client's end. The client's timers never run, so that only the hub is
/// on trial. It derefs to its `room`, `you`, `view` and `frame`.
pub struct Phone {
    /// Every message that it was sent, and when.
    pub heard: Vec<(Millis, Vec<u8>)>,
    pub is_closed: bool,
    /// It no longer answers the heartbeat.
    pub is_asleep: bool,
    pub id: Option<ConnectionId>,
    client: Client,
}

impl Deref for Phone {
    type Target = Mirror;

    fn deref(&self) -> &Mirror {
        self.client.mirror()
    }
}

impl Phone {
    /// The next message that the client wants sent.
    fn outgoing(&mut self) -> Option<String> {
        loop {
            if let Output::Send(text) = self.client.poll()? {
                return Some(text);
            }
        }
    }

    /// The values of one field, over all its text messages.
    pub fn all(&self, field: &str) -> Vec<Value> {
        let texts = self.heard.iter().filter_map(|(_, bytes)| serde_json::from_slice(bytes).ok());
        texts.filter_map(|text: Value| text.get(field).cloned()).collect()
    }

    /// The codes of its refusals or goodbyes.
    pub fn codes(&self, field: &str) -> Vec<String> {
        self.all(field).iter().map(|why| why["code"].as_str().unwrap().into()).collect()
    }
}

#[derive(Default)]
struct Network {
    now: Millis,
    phones: Vec<Phone>,
    by_connection: BTreeMap<ConnectionId, usize>,
    closing: Vec<ConnectionId>,
}

impl Network {
    fn deliver(&mut self, to: ConnectionId, message: &[u8]) -> &mut Phone {
        let phone = &mut self.phones[self.by_connection[&to]];
        assert!(!phone.is_closed, "a message followed the close");
        phone.heard.push((self.now, message.into()));
        phone
    }
}

impl Wire for Network {
    fn text(&mut self, to: ConnectionId, message: &[u8]) {
        let now = self.now;
        self.deliver(to, message).client.receive_text(now, message).unwrap();
    }

    fn binary(&mut self, to: ConnectionId, message: &[u8]) {
        let now = self.now;
        self.deliver(to, message).client.receive_binary(now, message).unwrap();
    }

    fn close(&mut self, connection: ConnectionId) {
        self.phones[self.by_connection[&connection]].is_closed = true;
        self.closing.push(connection);
    }
}

/// Index it with the number that [`World::join`] gave to get that [`Phone`].
pub struct World {
    pub hub: Hub,
    /// The room that newcomers go to.
    pub code: RoomCode,
    /// While it is set, checkpoints wait in `uncommitted`.
    pub storage_is_slow: bool,
    pub uncommitted: Vec<Checkpoint>,
    pub saved: Option<RoomState>,
    pub finished: Vec<MatchRecord>,
    pub journal: String,
    pub snapshots: usize,
    pub bytes_stored: usize,
    services: Arc<Services>,
    codes: Rng,
    network: Network,
    _shares: Option<RwLockReadGuard<'static, ()>>,
}

impl Index<usize> for World {
    type Output = Phone;

    fn index(&self, phone: usize) -> &Phone {
        &self.network.phones[phone]
    }
}

impl IndexMut<usize> for World {
    fn index_mut(&mut self, phone: usize) -> &mut Phone {
        &mut self.network.phones[phone]
    }
}

/// It has had one match at most.
impl Archive for World {
    fn edition(&self, id: &EditionId) -> Option<Edition> {
        self.services.edition(&id.game).ok().cloned()
    }

    fn journal(&self, _: &MatchId) -> Vec<JournalChunk> {
        Vec::new()
    }

    fn journal_from(&self, id: &MatchId, offset: u64) -> Vec<JournalChunk> {
        let text = self.journal[offset as usize..].into();
        vec![JournalChunk { match_id: id.clone(), offset, text }]
    }
}

pub const ANA: usize = 0;
pub const BO: usize = 1;
pub const CY: usize = 2;

impl World {
    /// Ana, Bo and Cy in a party.
    pub fn party() -> Self {
        Self::dealt(0)
    }

    /// As [`Self::party`], with other limits.
    pub fn party_under(config: HubConfig) -> Self {
        Self::empty(0, config).seated()
    }

    /// As [`Self::party`]. Worlds with another `deal` have other seeds but the same match ids.
    pub fn dealt(deal: u8) -> Self {
        Self::empty(deal, HubConfig::default()).seated()
    }

    /// As [`Self::party`], with a hub that makes edits.
    pub fn party_with_edits(limits: Limits) -> Self {
        Self::around(Hub::new(HubConfig::default()).with_edits(), 0, limits).seated()
    }

    /// One room with nobody in it, on a hub that makes edits and has only this game.
    pub fn offering<G: Game>() -> Self {
        let hub = Hub::new(HubConfig::default()).with_edits();
        Self::serving(Registry::new().with::<G>(), hub, 0, Limits::default()).sharing()
    }

    fn sharing(self) -> Self {
        Self { _shares: Some(PROCESS.read().unwrap_or_else(PoisonError::into_inner)), ..self }
    }

    fn seated(self) -> Self {
        let mut world = self.sharing();
        assert_eq!(["Ana", "Bo", "Cy"].map(|name| world.join(name)), [ANA, BO, CY]);
        world
    }

    /// One room with nobody in it.
    pub fn empty(deal: u8, config: HubConfig) -> Self {
        Self::around(Hub::new(config), deal, Limits::default())
    }

    fn around(hub: Hub, deal: u8, limits: Limits) -> Self {
        let games =
            keeper::registry().with::<Sheets>().with::<Counting<1>>().with::<Counting<120>>();
        Self::serving(games, hub, deal, limits)
    }

    fn serving(games: Registry, hub: Hub, deal: u8, limits: Limits) -> Self {
        let drawn = AtomicU64::new(0);
        let seeds = move || {
            let Seed(mut bytes) = Rng::new(drawn.fetch_add(1, Ordering::Relaxed)).seed();
            bytes[31] = deal;
            Seed(bytes)
        };
        let games = games.with::<Swarm<false>>().with::<Swarm<true>>();
        let mut world = Self {
            hub,
            code: RoomCode::draw(&mut Rng::new(0)),
            storage_is_slow: false,
            uncommitted: Vec::new(),
            saved: None,
            finished: Vec::new(),
            journal: String::new(),
            snapshots: 0,
            bytes_stored: 0,
            services: Arc::new(Services::new(tug::added_to(games), limits, seeds)),
            codes: Rng::new(0),
            network: Network::default(),
            _shares: None,
        };
        world.open_room();
        world
    }

    pub fn now(&self) -> Millis {
        self.network.now
    }

    pub fn open_room(&mut self) {
        self.code = RoomCode::draw(&mut self.codes);
        let party = Box::new(Party::new(self.code, self.services.clone()));
        self.hub.host(self.now(), self.code, party).unwrap();
    }

    /// Connects a browser, which says nothing yet.
    pub fn open(&mut self, browser: &str) -> usize {
        self.connect(browser).0
    }

    /// Gives the new phone, and the hello that it has not yet said.
    fn connect(&mut self, browser: &str) -> (usize, Value) {
        let id = self.hub.open(self.now(), self.code, browser.into()).unwrap();
        let client = Client::new(self.now(), 0, json!({ "name": browser }));
        let mut phone =
            Phone { heard: Vec::new(), is_closed: false, is_asleep: false, id: Some(id), client };
        phone.client.disable_pacing();
        phone.client.opened();
        let hello = phone.outgoing().unwrap().parse().unwrap();
        self.network.by_connection.insert(id, self.network.phones.len());
        self.network.phones.push(phone);
        (self.network.phones.len() - 1, hello)
    }

    /// Connects the browser that goes with the name.
    pub fn join(&mut self, name: &str) -> usize {
        self.hello(name, json!({}))
    }

    /// As [`Self::join`], for browsers that all say hello before the hub advances.
    pub fn join_together(&mut self, names: &[String]) -> Vec<usize> {
        let phones = Vec::from_iter(names.iter().map(|name| {
            let (phone, hello) = self.connect(name);
            self.say(phone, &hello.to_string());
            phone
        }));
        self.settle();
        phones
    }

    /// As [`Self::join`], with some fields of the hello changed.
    pub fn hello(&mut self, name: &str, changes: Value) -> usize {
        let (phone, mut message) = self.connect(name);
        message["hello"].as_object_mut().unwrap().extend(changes.as_object().cloned().unwrap());
        self.say(phone, &message.to_string());
        self.settle();
        phone
    }

    /// Has a message arrive. The hub does not get to advance.
    pub fn say(&mut self, phone: usize, text: &str) {
        if let Some(id) = self[phone].id {
            self.hub.receive(self.now(), id, text, &mut self.network);
        }
    }

    /// As [`Self::say`], for the next `input` or `command`.
    pub fn send(&mut self, phone: usize, kind: &str, body: Value) {
        if let Some(text) = self.draft(phone, kind, &body) {
            self.say(phone, &text);
        }
    }

    /// The message for the next `input` or `command`, unless the phone has been sent away. The
    /// client never sends it again.
    pub fn draft(&mut self, phone: usize, kind: &str, body: &Value) -> Option<String> {
        let now = self.now();
        let client = &mut self[phone].client;
        let id = if kind == "input" { client.send(now, body) } else { client.command(now, body) };
        client.abandon(id);
        self[phone].outgoing()
    }

    /// Has an input arrive under any number, as one does that is sent again.
    pub fn resend(&mut self, phone: usize, seq: u32, input: &Value) {
        self.say(phone, &json!({ "seq": seq, "input": input }).to_string());
        self.settle();
    }

    pub fn input(&mut self, phone: usize, input: Value) {
        self.send(phone, "input", input);
        self.settle();
    }

    pub fn command(&mut self, phone: usize, command: Value) {
        self.send(phone, "command", command);
        self.settle();
    }

    /// Has `host` start a match, and waits for its time zero.
    pub fn play(&mut self, host: usize, game: &str, settings: Value) {
        self.command(host, json!({ "type": "pickGame", "game": game }));
        self.command(host, json!({ "type": "setSettings", "settings": settings }));
        self.command(host, json!({ "type": "start" }));
        for _ in 0..if game == "action" { 1 } else { 2 } {
            self.command(host, json!({ "type": "skip" }));
        }
        assert_eq!(self[host].room["phase"], "PLAYING");
        self.wait(self.code.spread(67).into());
    }

    /// The server sees a socket close.
    pub fn hang_up(&mut self, phone: usize) {
        if let Some(id) = self[phone].id.take() {
            self.network.by_connection.remove(&id);
            self.hub.closed(self.now(), id);
        }
    }

    /// Forgets every phone after the first `kept`. They must have hung up.
    pub fn forget_phones(&mut self, kept: usize) {
        self.network.phones.truncate(kept);
    }

    /// Time passes without the hub getting to run.
    pub fn freeze(&mut self, ms: u64) {
        self.network.now += Millis(ms);
    }

    /// Time passes, and the hub runs exactly when it asks to.
    pub fn wait(&mut self, ms: u64) {
        let until = self.now() + Millis(ms);
        while self.now() < until {
            self.network.now = self.hub.deadline().unwrap_or(until).clamp(self.now(), until);
            self.settle();
        }
    }

    /// Runs the hub until it has nothing to do at this instant.
    pub fn settle(&mut self) {
        while self.hub.deadline().is_some_and(|due| due <= self.now()) {
            self.hub.advance(self.now(), &mut self.network);
            self.uncommitted.extend(self.hub.take_checkpoints());
            if !self.storage_is_slow {
                self.commit(self.uncommitted.len());
            }
            while let Some(id) = self.network.closing.pop() {
                self.hang_up(self.network.by_connection[&id]);
            }
            for phone in Vec::from_iter(self.network.by_connection.values().copied()) {
                while let Some(ping) = self[phone].outgoing() {
                    if !self[phone].is_asleep {
                        self.say(phone, &ping);
                    }
                }
            }
        }
    }

    /// Stores the oldest `count` checkpoints.
    pub fn commit(&mut self, count: usize) {
        for Checkpoint { code, revision, state, edit, records, .. } in
            self.uncommitted.drain(..count)
        {
            self.bytes_stored +=
                records.journal.iter().map(|chunk| chunk.text.len()).sum::<usize>();
            if let Some(edit) = edit {
                self.bytes_stored += edit.text.len();
                self.saved = self.saved.take().map(|saved| saved.edited(&edit.text).unwrap());
            } else {
                self.bytes_stored += serde_json::to_string(&state).unwrap().len();
                self.snapshots += 1;
                self.saved = state;
            }
            self.finished.extend(records.finished);
            self.journal.extend(records.journal.into_iter().map(|chunk| chunk.text));
            self.hub.committed(code, revision);
        }
    }

    /// Loses all that was not committed, and comes back an hour later.
    pub fn crash(&mut self) {
        Vec::from_iter(self.network.by_connection.values().copied())
            .into_iter()
            .for_each(|phone| self.hang_up(phone));
        self.hub = Hub::new(HubConfig::default());
        self.uncommitted = Vec::new();
        self.freeze(3_600_000);
        let state: RoomState =
            serde_json::from_str(&serde_json::to_string(&self.saved).unwrap()).unwrap();
        let room = state.restore(&RoomKinds::default(), &self.services, self).unwrap();
        self.hub.restore(self.network.now, self.code, room).unwrap();
    }

    /// Whether Ana is told that the member at this place in the list is connected.
    pub fn is_online(&self, member: usize) -> bool {
        self[ANA].room["members"][member]["connected"] == true
    }
}
