//! A hub with one room, its clients and its storage, and what must hold among them.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde_json::{Value, json, value::RawValue};
use shindig_client::{Client, Output, Status};
use shindig_core::{Millis, Replay, Rng, Seed};
use shindig_duel::{Account, Duel};
use shindig_hub::{Checkpoint, ConnectionId, Hub, HubConfig, RoomState, Wire};
use shindig_lobby::{
    EditionId, Limits, MatchId, MemberId, Party, Room, RoomCode, RoomKinds, Services,
};

use crate::games::GAMES;

pub const CLIENTS: usize = 4;

/// Some 20 s of an action game, and all of any other. More would only slow the search.
const MAX_WAKES: u32 = 350;
const MAX_SAVED_BYTES: usize = 256 << 10;

/// The seed is that of the recorded matches, so their inputs make sense here.
static SERVICES: LazyLock<Arc<Services>> =
    LazyLock::new(|| Arc::new(Services::new(GAMES.clone(), Limits::default(), || Seed::from(7))));

/// One connection. Its client's timers never run, and the client's time stands still.
struct Screen {
    account: usize,
    client: Client,
    is_stalled: bool,
    is_closed: bool,
}

impl Screen {
    /// The next message that the client wants sent.
    fn outgoing(&mut self) -> Option<String> {
        loop {
            if let Output::Send(text) = self.client.poll()? {
                return Some(text);
            }
        }
    }
}

#[derive(Default)]
struct Screens(BTreeMap<ConnectionId, Screen>);

impl Screens {
    fn open(&mut self, id: ConnectionId) -> &mut Screen {
        self.0.get_mut(&id).filter(|screen| !screen.is_closed).expect("the connection is open")
    }
}

impl Wire for Screens {
    fn text(&mut self, to: ConnectionId, message: &[u8]) {
        self.open(to).client.receive_text(Millis::ZERO, message).unwrap();
    }

    fn binary(&mut self, to: ConnectionId, message: &[u8]) {
        self.open(to).client.receive_binary(Millis::ZERO, message).unwrap();
    }

    fn close(&mut self, connection: ConnectionId) {
        self.open(connection).is_closed = true;
    }
}

pub struct World {
    hub: Hub,
    code: RoomCode,
    now: Millis,
    started_at: Millis,
    wakes: u32,
    accounts: [Account; CLIENTS],
    /// Each client's latest connection.
    connections: [Option<ConnectionId>; CLIENTS],
    screens: Screens,
    saved: Option<RoomState>,
    journals: BTreeMap<MatchId, String>,
}

impl World {
    pub fn new(room: &str) -> Self {
        let mut world = Self {
            hub: Hub::new(HubConfig::default()),
            code: RoomCode::draw(&mut Rng::new(0)),
            now: Millis::ZERO,
            started_at: Millis::ZERO,
            wakes: 0,
            accounts: std::array::from_fn(|client| Account::draw(&mut Rng::new(client as u64))),
            connections: [None; CLIENTS],
            screens: Screens::default(),
            saved: None,
            journals: BTreeMap::new(),
        };
        let hosted: Box<dyn Room> = match room {
            "duel" => Box::new(world.duel()),
            _ => Box::new(Party::new(world.code, SERVICES.clone())),
        };
        world.hub.host(world.now, world.code, hosted).unwrap();
        let game = GAMES.get(room).map(|game| game.info());
        for client in 0..game.as_ref().map_or(2, |info| info.min_players.max(2).into()) {
            world.open(client, None);
        }
        world.settle();
        if let Ok(info) = game {
            world.play(info.id);
        }
        world.settle();
        world
    }

    fn duel(&self) -> Duel {
        let [ana, bo, ..] = &self.accounts;
        let mut duel = Duel::new(self.code, SERVICES.clone(), "token-race", ana, "first");
        let invitation = duel.you(MemberId(0)).invitation.unwrap();
        duel.accept(self.now, bo, &invitation.hash()).unwrap();
        duel
    }

    fn play(&mut self, game: &str) {
        self.send(0, "command", &json!({ "type": "pickGame", "game": game }).to_string());
        for command in ["start", "skip", "skip"] {
            if self.room().unwrap().play().is_none() {
                self.send(0, "command", &json!({ "type": command }).to_string());
            }
        }
        self.started_at = self.room().unwrap().play().expect("a match is on").clock().origin;
    }

    /// Connects, with some `first_message` in place of the hello. Any earlier connection stays, as
    /// a dead one does.
    pub fn open(&mut self, account: usize, first_message: Option<&str>) {
        let player = self.accounts[account].id.clone();
        let Ok(id) = self.hub.open(self.now, self.code, player) else { return };
        let client = Client::new(Millis::ZERO, 0, json!({ "name": format!("Player {account}") }));
        let mut screen = Screen { account, client, is_stalled: false, is_closed: false };
        screen.client.disable_pacing();
        screen.client.opened();
        let hello = screen.outgoing().unwrap();
        assert!(self.screens.0.insert(id, screen).is_none(), "{id:?} is in use");
        self.connections[account] = Some(id);
        self.say(account, first_message.unwrap_or(&hello));
    }

    pub fn say(&mut self, client: usize, text: &str) {
        if let Some(id) = self.connections[client] {
            self.hub.receive(self.now, id, text, &mut self.screens);
        }
    }

    /// Sends an `input` or a `command` once, even if its body is not JSON.
    pub fn send(&mut self, account: usize, kind: &str, body: &str) {
        let Some(id) = self.connections[account] else { return };
        let client = &mut self.screens.0.get_mut(&id).unwrap().client;
        let request = match serde_json::from_str::<&RawValue>(body) {
            Ok(body) if kind == "input" => client.send(Millis::ZERO, body),
            Ok(body) => client.command(Millis::ZERO, body),
            Err(_) => {
                let seq = u64::from(client.seq()) + 1;
                return self.say(account, &format!(r#"{{"seq":{seq},"{kind}":{body}}}"#));
            }
        };
        client.abandon(request);
        self.flush(id);
    }

    fn flush(&mut self, id: ConnectionId) {
        while let Some(text) = self.screens.0.get_mut(&id).and_then(Screen::outgoing) {
            self.hub.receive(self.now, id, &text, &mut self.screens);
        }
    }

    pub fn cut_off(&mut self, client: usize) {
        if let Some(id) = self.connections[client] {
            let why = self.hub.config().too_large();
            self.hub.expel(self.now, id, &why, &mut self.screens);
        }
    }

    pub fn toggle_reading(&mut self, client: usize) {
        if let Some(id) = self.connections[client] {
            let screen = self.screens.open(id);
            screen.is_stalled = !screen.is_stalled;
            self.hub.set_stalled(self.now, id, screen.is_stalled);
        }
    }

    pub fn wait_until(&mut self, time: Millis) {
        let until = self.started_at + time;
        while self.now < until && self.wakes < MAX_WAKES {
            self.now = self.hub.deadline().unwrap_or(until).clamp(self.now, until);
            self.wakes += 1;
            self.settle();
        }
    }

    /// Whatever the clients have said, the room must come back from what was stored.
    pub fn crash(&mut self) {
        self.hub = Hub::new(HubConfig::default());
        (self.screens, self.connections) = Default::default();
        let Some(saved) = &self.saved else { return };
        let text = serde_json::to_string(saved).unwrap();
        assert!(text.len() <= MAX_SAVED_BYTES, "a room takes {} bytes", text.len());
        let kinds = RoomKinds::default().with::<Duel>();
        let packs = |id: &EditionId| SERVICES.edition(&id.game).ok().cloned();
        let room =
            serde_json::from_str::<RoomState>(&text).unwrap().restore(&kinds, &SERVICES, &packs);
        self.hub.restore(self.now, self.code, room.unwrap()).unwrap();
    }

    /// Runs the hub until it has nothing to do at this instant.
    pub fn settle(&mut self) {
        for _ in 0..100 {
            for (id, _) in self.screens.0.extract_if(.., |_, screen| screen.is_closed) {
                self.connections.iter_mut().for_each(|one| _ = one.take_if(|one| *one == id));
                self.hub.closed(self.now, id);
            }
            if self.hub.deadline().is_none_or(|due| self.now < due) {
                return assert_eq!(self.hub.connection_count(), self.screens.0.len());
            }
            self.hub.advance(self.now, &mut self.screens);
            Vec::from_iter(self.hub.take_checkpoints()).into_iter().for_each(|one| self.store(one));
            for id in Vec::from_iter(self.screens.0.keys().copied()) {
                self.flush(id);
            }
        }
        panic!("the hub never rests");
    }

    /// Each finished match must replay from its journal to the results that were stored.
    fn store(&mut self, Checkpoint { code, revision, state, records, .. }: Checkpoint) {
        for chunk in records.journal {
            let journal = self.journals.entry(chunk.match_id).or_default();
            journal.truncate(chunk.offset as usize);
            journal.push_str(&chunk.text);
        }
        for record in records.finished {
            let lines = self.journals.remove(&record.id).unwrap_or_default();
            let replayed = Replay::verify(&GAMES, &(record.header.to_line() + &lines)).unwrap();
            assert_eq!(replayed.results().rankings, record.log.final_results.rankings);
        }
        self.saved = state;
        self.hub.committed(code, revision);
    }

    /// What each client has pieced together from patches must be what a newcomer would be sent.
    pub fn check_screens(&mut self) {
        // In an action game a change shows with the next frame, which may bring on another.
        for _ in 0..3 {
            let rests = self.screens.0.keys().map(|&id| self.hub.rests_until(id));
            let next_frame = rests.max().filter(|&at| at > self.now);
            let Some(at) = next_frame.filter(|_| self.stale_document().is_some()) else { break };
            self.now = at;
            self.settle();
        }
        assert_eq!(self.stale_document(), None, "a client holds the first, and not the second");
    }

    fn stale_document(&self) -> Option<(&Value, Value)> {
        let room = self.room()?;
        let is_reading = |it: &&Screen| *it.client.status() == Status::Online && !it.is_stalled;
        self.screens.0.values().filter(is_reading).find_map(|Screen { account, client, .. }| {
            // A duel does not say, and numbers its members as they were seated.
            let member =
                MemberId(client.you()["member"].as_u64().unwrap_or(*account as u64) as u32);
            let view = room.play().and_then(|play| play.feed().view(room.viewer(member)));
            let fresh = [
                &*room.public_view(),
                &room.private_view(member),
                view.as_deref().unwrap_or("null"),
            ]
            .map(|json| serde_json::from_str(json).unwrap());
            let held = [client.room(), client.you(), client.view()];
            held.into_iter().zip(fresh).find(|(held, fresh)| *held != fresh)
        })
    }

    /// Has the host end the match, so that it is replayed, and then restores the room.
    pub fn finish(mut self) {
        self.send(0, "command", r#"{"type":"endMatch"}"#);
        self.hub.save_all();
        self.settle();
        self.crash();
        self.settle();
    }

    fn room(&self) -> Option<&dyn Room> {
        self.hub.rooms().next().map(|(_, room)| room)
    }
}
