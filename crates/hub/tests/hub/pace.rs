//! A connection's allowance follows the game, and the real client never goes past it.

use serde_json::{Value, json};
use shindig_client::{Client, ClientCode, Event, Output};
use shindig_core::{GameInfo, Millis};
use shindig_hub::HubConfig;

use crate::world::*;

fn playing(game: &str) -> World {
    let mut world = World::party();
    world.play(ANA, game, json!({}));
    world
}

/// How many of these Bo can send at once.
fn burst(mut world: World, kind: &str, body: impl Fn(u32) -> Value) -> u32 {
    let floods = |&number: &u32| {
        world.send(BO, kind, body(number));
        world[BO].is_closed
    };
    (0..1000).find(floods).unwrap()
}

/// Bo on a client whose timers run, and a network that can hold up what it sends.
struct Drawer {
    world: World,
    client: Client,
    now: Millis,
    phone: Option<usize>,
    heard: usize,
    is_stalled: bool,
    in_flight: Vec<String>,
    made: u32,
    stored: u32,
}

impl Drawer {
    fn new(game: &str) -> Self {
        let mut drawer = Self {
            world: playing(game),
            client: Client::new(Millis::ZERO, 1, json!({})),
            now: Millis::ZERO,
            phone: None,
            heard: 0,
            is_stalled: false,
            in_flight: Vec::new(),
            made: 0,
            stored: 0,
        };
        drawer.connect();
        drawer.pass(10);
        drawer
    }

    fn connect(&mut self) {
        let phone = self.world.open("Bo");
        self.world[phone].is_asleep = true;
        self.phone = Some(phone);
        self.heard = 0;
        self.client.reconnect(self.now);
        self.client.opened();
    }

    fn crash(&mut self) {
        self.world.crash();
        self.phone = None;
        self.in_flight.clear();
        self.client.lost(self.now, ClientCode::Offline.fixed("The socket closed."));
    }

    fn send(&mut self, padding: usize) {
        self.client.send(self.now, (self.made, "x".repeat(padding)));
        self.made += 1;
    }

    /// Sends 120 actions a second.
    fn draw(&mut self, seconds: u32) {
        for step in 0..seconds * 120 {
            self.send(0);
            self.pass([8, 8, 9][step as usize % 3]);
        }
    }

    fn pass(&mut self, ms: u64) {
        self.now += Millis(ms);
        self.world.wait(ms);
        self.exchange();
    }

    fn exchange(&mut self) {
        let Some(phone) = self.phone else { return };
        for (_, message) in &self.world[phone].heard[self.heard..] {
            self.client.receive_text(self.now, message).unwrap();
            self.heard += 1;
        }
        self.client.advance(self.now);
        while let Some(output) = self.client.poll() {
            match output {
                Output::Send(text) => self.in_flight.push(text),
                Output::Event(Event::Answered(_, answer)) => {
                    assert_eq!(answer, Ok(()));
                    self.stored += 1;
                }
                _ => {}
            }
        }
        if !self.is_stalled {
            self.in_flight.drain(..).for_each(|text| self.world.say(phone, &text));
        }
        self.world.settle();
        assert!(!self.world[phone].is_closed, "{:?}", self.world[phone].all("bye"));
    }

    /// Everything that was made must be stored, once and in order, within `ms`.
    fn finish(&mut self, ms: u64) {
        (0..ms / 10).for_each(|_| self.pass(10));
        assert_eq!((self.stored, self.client.view()), (self.made, &json!(self.made)));
    }
}

#[test]
fn a_client_is_told_its_allowance_when_it_arrives_and_when_a_game_changes_it() {
    let mut world = playing("fast");
    let usual = json!({
        "burst": 2400, "heading": 4, "action": 32, "command": 40,
        "bytesPerSecond": 64_000, "inputBytes": 4096,
    });
    let mut fast = usual.clone();
    fast["action"] = json!(7);
    assert_eq!(world[BO].all("allowance"), [usual, fast.clone()]);
    let di = world.join("Di");
    assert_eq!(world[di].all("allowance"), [fast]);
}

#[test]
fn every_rate_that_a_game_may_declare_leaves_some_of_the_allowance_over() {
    for inputs_per_second in 1..=120 {
        let game = GameInfo { inputs_per_second, ..GameInfo::new("any", "Any", 1, 1) };
        let action = HubConfig::default().allowance(Some(&game)).action;
        assert!((800..=920).contains(&(action.0 * u64::from(inputs_per_second))));
    }
}

#[test]
fn a_game_changes_how_many_actions_flood_and_not_how_many_commands() {
    let games = ["slow", "plain", "fast"];
    let actions = games.map(|game| burst(playing(game), "input", |number| json!([number, ""])));
    assert_eq!(actions, [3, 75, 342]);
    let chat = |_| json!({ "type": "chat", "text": "spam" });
    assert_eq!(games.map(|game| burst(playing(game), "command", chat)), [60; 3]);
}

#[test]
fn actions_that_are_on_their_way_when_a_fast_match_ends_are_no_flood() {
    let mut world = playing("fast");
    world.command(ANA, json!({ "type": "abort" }));
    world.wait(20_000);
    assert!(world[BO].room["match"].is_null());
    assert_eq!(burst(world, "input", |number| json!([number, ""])), 342);
}

#[test]
fn the_full_rate_is_never_kept_waiting_even_beside_commands() {
    let mut drawer = Drawer::new("fast");
    for _ in 0..15 {
        drawer.client.command(drawer.now, json!({ "type": "chat", "text": "Look!" }));
        drawer.draw(1);
        assert!(drawer.client.unanswered() <= 2);
    }
}

#[test]
fn a_burst_is_spread_out_at_any_rate() {
    for (game, actions, ms) in [("fast", 500, 3000), ("slow", 10, 8000)] {
        let mut drawer = Drawer::new(game);
        (0..actions).for_each(|_| drawer.send(0));
        drawer.finish(ms);
    }
}

#[test]
fn what_a_stalled_network_delivers_all_at_once_is_no_flood() {
    let mut drawer = Drawer::new("fast");
    for is_stalled in [true, false, true, false] {
        drawer.is_stalled = is_stalled;
        drawer.draw(if is_stalled { 4 } else { 1 });
    }
    drawer.finish(6000);
}

#[test]
fn the_allowance_comes_back_while_an_overloaded_server_lets_a_rooms_time_slip() {
    let mut world = playing("action");
    for _ in 0..10 {
        (0..30).for_each(|_| world.input(BO, json!({ "jot": "" })));
        world.freeze(1000);
    }
    assert!(!world[BO].is_closed);
}

#[test]
fn drawing_through_a_crash_and_the_pause_after_it_loses_nothing() {
    let mut drawer = Drawer::new("fast");
    drawer.draw(1);
    // Half a second is stored with no word of it, and the next is never stored.
    drawer.world.storage_is_slow = true;
    drawer.draw(1);
    drawer.world.commit(drawer.world.uncommitted.len() / 2);
    drawer.crash();
    drawer.world.storage_is_slow = false;
    drawer.draw(5);
    drawer.connect();
    drawer.draw(1);
    assert_eq!(drawer.client.room()["match"]["paused"], "recovering");
    ["Ana", "Cy"].into_iter().for_each(|name| _ = drawer.world.join(name));
    drawer.draw(1);
    drawer.finish(6000);
}
