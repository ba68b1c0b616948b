//! Kills the server at random moments while a party plays each game. SHINDIG_TEST_KILLS says how
//! often, for each database.

use std::collections::BTreeMap;
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use shindig_client::RequestId;
use shindig_core::{AnyGame, Millis, Output, Registry, Rng, Seat, Viewer};
use shindig_harness::{Options, Scratch, Server};

use crate::client::Member;
use crate::history::{get, replay};
use crate::seats::party;

/// One room, and all that the server has told it.
struct Evening<'a> {
    game: &'a dyn AnyGame,
    members: [Member; 3],
    /// Messages that may be unanswered: the member, the request, and what it was.
    sent: Vec<(usize, RequestId, Sent)>,
    chat: Vec<Value>,
    /// For each match, each member's acknowledged inputs.
    inputs: BTreeMap<String, [Vec<Value>; 3]>,
    /// The results that were shown as recorded.
    recorded: BTreeMap<String, Value>,
    seats: BTreeMap<String, [Value; 3]>,
}

enum Sent {
    Input(String, Value),
    Chat(Value),
    End,
}

impl<'a> Evening<'a> {
    fn new(server: &Server, game: &'a dyn AnyGame) -> Self {
        Self {
            game,
            members: party(server),
            sent: Default::default(),
            chat: Default::default(),
            inputs: Default::default(),
            recorded: Default::default(),
            seats: Default::default(),
        }
    }

    fn room(&self) -> &Value {
        &self.members[0].room
    }

    /// Hears every answer, and begins another match if the last has ended.
    fn catch_up(&mut self, plays_on: bool) {
        for (member, seq, sent) in std::mem::take(&mut self.sent) {
            match (self.members[member].answer(seq), sent) {
                (Ok(()), Sent::Input(id, input)) => {
                    self.inputs.get_mut(&id).unwrap()[member].push(input)
                }
                (Ok(()), Sent::Chat(text)) => self.chat.push(text),
                _ => {}
            }
        }
        self.members.iter_mut().for_each(|member| _ = member.sync());
        let host = &mut self.members[0];
        if host.room["phase"] == "PLAYING" {
            return;
        }
        if !host.room["last"].is_null() {
            let last = &host
                .wait("the result recorded", |me| me.room["last"]["stored"] == true)
                .room["last"];
            self.recorded.insert(last["id"].as_str().unwrap().into(), last["results"].clone());
        }
        if plays_on {
            let settings = self.game.listing().settings_schema;
            let shortest = settings
                .iter()
                .filter_map(|one| Some((one.key.clone(), json!(one).get("min")?.clone())));
            host.start_match(
                self.game.info().id,
                shortest.filter(|(_, min)| min.is_number()).collect(),
            );
            let id = host.room["match"]["id"].as_str().unwrap().to_owned();
            self.inputs.insert(id.clone(), Default::default());
            self.seats
                .insert(id, self.members.each_mut().map(|one| one.sync().you["seat"].clone()));
        }
    }

    /// Each player does what a bot would, but at once, and nobody waits for an answer.
    fn act(&mut self, rng: &mut Rng) {
        let Some(id) = self.room()["match"]["id"].as_str().map(String::from) else { return };
        for (index, member) in self.members.iter_mut().enumerate() {
            let Some(seat) = member.you["seat"].as_u64().map(|seat| Seat(seat as u8)) else {
                continue;
            };
            let mut bot = self.game.bot(Millis::ZERO, seat, Rng::new(rng.seed())).unwrap();
            bot.see(Output::View(Viewer::Player(seat), &member.view.to_string().into()));
            if !member.frame.values.is_empty() {
                bot.see(Output::Frame(&member.frame));
            }
            for _ in 0..3 {
                let Some(text) = bot.deadline().and_then(|due| bot.act(due)) else { continue };
                let input: Value = text.parse().unwrap();
                if self.game.is_heading(&text) {
                    member.steer(input);
                } else {
                    self.sent.push((
                        index,
                        member.send("input", input.clone()),
                        Sent::Input(id.clone(), input),
                    ));
                }
            }
        }
    }

    fn command(&mut self, member: usize, command: Value, sent: Sent) {
        self.sent.push((member, self.members[member].send("command", command), sent));
    }

    /// Returns how many inputs it checked.
    fn audit(&self, server: &Server) -> usize {
        let host = &self.members[0];
        let game = self.game.info().id;
        let lines = host.room["chat"].as_object().unwrap().iter();
        let lines: BTreeMap<u32, _> =
            lines.map(|(key, line)| (key.parse().unwrap(), line)).collect();
        let said: Vec<_> = lines
            .values()
            .filter(|line| !line["from"].is_null())
            .map(|line| line["text"].clone())
            .collect();
        assert!(self.chat.ends_with(&said), "{game}: said {:?}, kept {said:?}", self.chat);
        assert!(said.len() == self.chat.len() || lines.len() == 100, "{game}: chat was lost");

        assert!(self.recorded.keys().eq(self.inputs.keys()), "{game}: a match has no result");
        let mut checked = 0;
        let mut played = [0; 3];
        let mut points = [0; 3];
        let mut ranked = [0; 3];
        for (id, results) in &self.recorded {
            let seats = &self.seats[id];
            let cookie = &self.members[seats.iter().position(Value::is_number).unwrap()].cookie;
            assert_eq!(
                get(server, cookie, &format!("matches/{id}")).json()["log"]["finalResults"],
                *results
            );
            let journal = get(server, cookie, &format!("matches/{id}/journal")).text;
            let replayed = replay(&journal).unwrap_or_else(|why| panic!("{game}: {why}"));
            assert_eq!(replayed, *results, "{game}");
            let lines: Vec<Value> = journal.lines().map(|line| line.parse().unwrap()).collect();
            for (member, seat) in seats.iter().enumerate().filter(|(_, seat)| seat.is_number()) {
                let own =
                    lines.iter().filter(|line| line["seat"] == *seat).map(|line| &line["input"]);
                let actions = own
                    .filter(|input| !input.is_null() && !self.game.is_heading(&input.to_string()));
                assert_eq!(actions.cloned().collect::<Vec<_>>(), self.inputs[id][member], "{game}");
                checked += self.inputs[id][member].len();
                let ranking =
                    results["rankings"].as_array().unwrap().iter().find(|one| one["seat"] == *seat);
                points[member] += ranking.map_or(0, |ranking| ranking["score"].as_i64().unwrap());
                if results["reason"].is_null() {
                    ranked[member] +=
                        ranking.map_or(0, |ranking| ranking["score"].as_i64().unwrap());
                }
                played[member] += 1;
            }
        }
        let scale = i64::from(self.game.info().party_scale);
        for (index, member) in self.members.iter().enumerate() {
            assert_eq!(get(server, &member.cookie, "matches").json()["total"], played[index]);
            assert_eq!(host.room["members"][index]["score"], points[index] * scale);
            let board = get(server, &member.cookie, &format!("leaderboard?game={game}")).json();
            let own = board["rows"].as_array().unwrap().iter().find(|row| row["isYou"] == true);
            assert_eq!(own.map_or(0, |row| row["total"].as_i64().unwrap()), ranked[index]);
        }
        let natural = self.recorded.values().filter(|results| results["reason"].is_null()).count();
        eprintln!(
            "{game}: {} matches, {natural} to their own end, {checked} inputs",
            self.recorded.len()
        );
        checked
    }
}

fn nothing_acknowledged_is_lost_or_doubled(scratch: Scratch) {
    let kills = std::env::var("SHINDIG_TEST_KILLS").map_or(6, |kills| kills.parse().unwrap());
    let mut server =
        Server::start_with(Options { database: Some(&scratch.database), ..Options::default() });
    let registry = Registry::new()
        .with::<shindig_identity_crisis::IdentityCrisis>()
        .with::<shindig_pixel_pushers::PixelPushers>()
        .with::<shindig_ranking_file::RankingFile>()
        .with::<shindig_scroll_soul::ScrollSoul>()
        .with::<shindig_token_race::TokenRace>();
    let mut evenings: Vec<_> = registry.iter().map(|game| Evening::new(&server, &**game)).collect();
    let mut rng = Rng::new(6);
    for kill in 0.. {
        // Every game begins with a wait, so a short run goes on until it has some inputs to check.
        let mut inputs = evenings.iter().flat_map(|evening| evening.inputs.values().flatten());
        if kill >= kills && inputs.any(|inputs| !inputs.is_empty()) {
            break;
        }
        assert!(kill < kills + 50, "no input was ever accepted");
        let until = Instant::now() + Duration::from_millis(rng.below(3000).into());
        loop {
            evenings.iter_mut().for_each(|evening| evening.catch_up(true));
            evenings.iter_mut().for_each(|evening| evening.act(&mut rng));
            if Instant::now() > until {
                break;
            }
            sleep(Duration::from_millis(200));
        }
        for evening in &mut evenings {
            let text = json!(format!("before kill {kill}"));
            evening.command(kill % 3, json!({ "type": "chat", "text": text }), Sent::Chat(text));
            if rng.chance(2.0 / kills.max(10) as f64) {
                evening.command(0, json!({ "type": "endMatch" }), Sent::End);
            }
        }
        // From before the server has read these to after it has acknowledged them.
        sleep(Duration::from_millis(rng.below(60).into()));
        server.kill();
        let members = evenings.iter_mut().flat_map(|evening| &mut evening.members);
        let members: Vec<_> = members.collect();
        server.restart();
        for member in members {
            member.closed();
            member.connect().unwrap();
        }
    }
    for evening in &mut evenings {
        evening.command(0, json!({ "type": "endMatch" }), Sent::End);
        evening.catch_up(false);
    }
    server.restart();
    assert!(evenings.iter().map(|evening| evening.audit(&server)).sum::<usize>() > 0);
}

#[test]
fn nothing_acknowledged_is_lost_or_doubled_on_sqlite() {
    nothing_acknowledged_is_lost_or_doubled(Scratch::sqlite());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn nothing_acknowledged_is_lost_or_doubled_on_postgres() {
    nothing_acknowledged_is_lost_or_doubled(Scratch::postgres());
}
