//! The client against a scripted server. The hub's simulation runs it against the real one.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use shindig_client::{Client, ClientCode, Event, Output, RequestId, Status};
use shindig_core::{ErrorCode, Millis};

struct Script {
    client: Client,
    now: Millis,
    /// All but pings.
    sent: Vec<Value>,
    pings: Vec<Value>,
    dials: Vec<Millis>,
    /// The code of each refusal, or `stored`.
    answers: BTreeMap<RequestId, String>,
}

impl Script {
    fn dialling() -> Self {
        Self {
            client: Client::new(Millis::ZERO, 7, json!({ "name": "Ana" })),
            now: Millis::ZERO,
            sent: Vec::new(),
            pings: Vec::new(),
            dials: Vec::new(),
            answers: BTreeMap::new(),
        }
    }

    fn online() -> Self {
        let mut script = Self::dialling();
        script.welcome(0, "ASKING");
        script
    }

    /// Lets the client in on a new socket, and gives what it sends after its hello.
    fn welcome(&mut self, seq: u32, phase: &str) -> Vec<Value> {
        self.client.reconnect(self.now);
        self.client.opened();
        let hello = self.take_sent().pop().unwrap();
        assert_eq!(hello["hello"]["tab"], 7);
        self.hear(json!({
            "welcome": { "epoch": 1, "seq": seq },
            "room": [{ "phase": phase, "match": { "id": "a", "clock": { "origin": 1000 } } }],
            "you": [{ "seat": 0 }],
            "view": [{ "phase": phase }],
        }));
        self.take_sent()
    }

    fn hear(&mut self, message: Value) {
        self.client.receive_text(self.now, message.to_string().as_bytes()).unwrap();
        self.drain();
    }

    fn bye(&mut self, code: ErrorCode) {
        self.hear(json!({ "bye": code.fixed("Goodbye.") }));
    }

    fn wait(&mut self, ms: u64) {
        let until = self.now + Millis(ms);
        while let Some(due) = self.client.deadline().filter(|&due| due <= until) {
            self.now = due;
            self.client.advance(due);
            self.drain();
        }
        self.now = until;
    }

    fn take_sent(&mut self) -> Vec<Value> {
        self.drain();
        std::mem::take(&mut self.sent)
    }

    fn drain(&mut self) {
        while let Some(output) = self.client.poll() {
            match output {
                Output::Dial => self.dials.push(self.now),
                Output::Send(text) => match text.parse::<Value>().unwrap() {
                    message if message["ping"].is_null() => self.sent.push(message),
                    message => self.pings.push(message["ping"].clone()),
                },
                Output::Event(Event::Answered(id, answer)) => {
                    let answer = answer.map_or_else(|why| why.code.into(), |()| "stored".into());
                    assert_eq!(self.answers.insert(id, answer), None, "it was answered twice");
                }
                Output::Event(_) | Output::HangUp => {}
            }
        }
    }
}

#[test]
fn only_a_client_that_has_been_in_the_room_says_that_it_is_resuming() {
    let mut script = Script::dialling();
    for is_resuming in [false, true] {
        script.client.reconnect(script.now);
        script.client.opened();
        assert_eq!(script.take_sent()[0]["hello"]["resuming"], is_resuming);
        script.welcome(0, "ASKING");
    }
}

#[test]
fn requests_made_before_the_first_welcome_are_numbered_after_the_servers_count() {
    let mut script = Script::dialling();
    script.client.command(script.now, "early");
    assert_eq!(script.welcome(9, "ASKING"), [json!({ "seq": 10, "command": "early" })]);
}

#[test]
fn an_ack_covers_all_up_to_it_that_was_not_refused() {
    let mut script = Script::online();
    let [first, second, third] = [1, 2, 3].map(|action| script.client.send(script.now, action));
    script.hear(json!({ "refused": { "seq": 1, "code": "NO", "message": "No." }, "ack": 2 }));
    assert_eq!([&script.answers[&first], &script.answers[&second]], ["NO", "stored"]);
    assert!(!script.answers.contains_key(&third));
    assert_eq!(script.welcome(2, "ASKING"), [json!({ "seq": 3, "input": 3 })]);
}

#[test]
fn after_its_phase_a_request_is_resent_only_if_it_had_arrived_or_is_timeless() {
    let mut script = Script::online();
    script.client.send(script.now, "arrived");
    let late = [script.client.send(script.now, "lost"), script.client.command(script.now, "lost")];
    script.client.timeless_command(script.now, "chat");
    let resent = [json!({ "seq": 1, "input": "arrived" }), json!({ "seq": 4, "command": "chat" })];
    assert_eq!(script.welcome(1, "VOTING"), resent);
    assert_eq!(late.map(|id| &*script.answers[&id]), ["TOO_LATE"; 2]);
}

#[test]
fn the_requests_that_are_kept_are_bounded_and_each_one_dropped_is_answered() {
    let mut script = Script::online();
    let sent = Vec::from_iter((0..1001).map(|number| script.client.command(script.now, number)));
    script.drain();
    assert_eq!(script.answers, [(sent[0], "FORGOTTEN".into())].into());

    script.bye(ErrorCode::Unavailable);
    let offline = Vec::from_iter((0..5001).map(|number| script.client.command(script.now, number)));
    script.drain();
    assert_eq!(
        script.answers,
        [(sent[0], "FORGOTTEN".into()), (offline[5000], "OFFLINE".into())].into()
    );
    assert_eq!(script.welcome(500, "ASKING").len(), 6000);
}

#[test]
fn a_heading_is_sent_when_it_or_the_phase_or_the_socket_changes_and_ends_with_its_match() {
    let mut script = Script::online();
    let heading = |seq| [json!({ "seq": seq, "input": "left" })];
    script.client.steer(script.now, "left");
    script.client.steer(script.now, "left");
    assert_eq!(script.take_sent(), heading(1));
    script.hear(json!({ "view": { "phase": ["RACING"] } }));
    assert_eq!(script.take_sent(), heading(2));
    assert_eq!(script.welcome(2, "RACING"), heading(3));
    script.hear(json!({ "room": { "match": { "id": ["b"] } }, "view": { "phase": ["READY"] } }));
    assert!(script.take_sent().is_empty());
}

#[test]
fn an_action_with_no_answer_is_repeated_once_in_case_it_was_a_heading() {
    let mut script = Script::online();
    script.client.send(script.now, "left");
    script.wait(5000);
    assert_eq!(script.take_sent(), vec![json!({ "seq": 1, "input": "left" }); 2]);
}

#[test]
fn an_action_is_sent_during_a_pause_that_has_refused_none() {
    let mut script = Script::online();
    script.hear(json!({ "room": { "match": { "clock": { "pausedAt": [70] } } } }));
    script.client.send(script.now, "first");
    assert_eq!(script.take_sent(), [json!({ "seq": 1, "input": "first" })]);
}

#[test]
fn actions_that_meet_a_pause_are_sent_in_order_when_it_ends_unless_their_phase_has() {
    for phase in ["ASKING", "VOTING"] {
        let mut script = Script::online();
        let first = script.client.send(script.now, "first");
        let pause = |at: Option<u32>| json!({ "match": { "clock": { "pausedAt": [at] } } });
        let refused = json!({ "seq": 1, "code": "PAUSED", "message": "Wait." });
        script.hear(json!({ "room": pause(Some(70)), "refused": refused }));
        script.client.send(script.now, "second");
        script.wait(2500);
        assert_eq!(script.take_sent().len(), 1);

        script.hear(json!({ "room": pause(None), "view": { "phase": [phase] } }));
        if phase == "ASKING" {
            let sent =
                [json!({ "seq": 2, "input": "first" }), json!({ "seq": 3, "input": "second" })];
            assert_eq!(script.take_sent(), sent);
        } else {
            assert!(script.take_sent().is_empty());
            assert_eq!(script.answers[&first], "TOO_LATE");
        }
    }
}

#[test]
fn a_heading_names_the_time_that_the_frames_have_reached_but_never_the_next_frames() {
    let mut script = Script::online();
    // The frames of match times 5 and 38.
    for frame in [[0, 0x9c, 0x5d, 0xc9], [0, 0x01, 0x0d, 0xc0]] {
        script.wait(33);
        script.client.receive_binary(script.now, &frame).unwrap();
    }
    for (wait, tick) in [(10, 48), (500, 70)] {
        script.wait(wait);
        script.client.steer(script.now, wait);
        assert_eq!(script.take_sent()[0]["tick"], tick);
    }
}

#[test]
fn a_quiet_socket_is_pinged_and_then_given_up() {
    let mut script = Script::online();
    script.wait(5999);
    assert_eq!(script.pings, [3000.0]);
    assert_eq!(*script.client.status(), Status::Online);
    script.wait(1);
    assert!(
        matches!(script.client.status(), Status::Offline(why) if why.code == ErrorCode::TimedOut)
    );
    assert_eq!(script.client.view()["phase"], "ASKING", "the documents stay");
}

#[test]
fn retries_back_off_and_a_welcome_starts_them_afresh() {
    let mut script = Script::online();
    let fail = |script: &mut Script| {
        script.client.lost(script.now, ClientCode::Offline.fixed("The socket closed."));
        let wait = (script.client.deadline().unwrap() - script.now).0;
        script.wait(wait);
        assert_eq!(script.dials.last(), Some(&script.now));
        wait
    };
    for longest in [250, 500].into_iter().chain([1000; 38]).chain([4000; 40]) {
        assert!((longest / 2..longest).contains(&fail(&mut script)));
    }
    script.welcome(0, "ASKING");
    assert!(fail(&mut script) < 250);
}

#[test]
fn a_final_goodbye_answers_every_request_and_leaves_nothing_to_do() {
    let mut script = Script::online();
    let before = script.client.send(script.now, 1);
    script.bye(ErrorCode::Kicked);
    let after = script.client.send(script.now, 2);
    assert_eq!(script.take_sent().len(), 1);
    assert_eq!([&script.answers[&before], &script.answers[&after]], ["KICKED"; 2]);
    assert_eq!(script.client.deadline(), None);
}

#[test]
fn a_request_that_was_too_large_is_not_sent_again() {
    let mut script = Script::online();
    let large = script.client.send(script.now, "x".repeat(20_000));
    script.client.send(script.now, "small");
    script.bye(ErrorCode::MessageTooLarge);
    assert_eq!(script.answers[&large], "MESSAGE_TOO_LARGE");
    assert_eq!(script.welcome(0, "ASKING"), [json!({ "seq": 2, "input": "small" })]);
}

#[test]
fn the_clock_goes_by_the_quickest_ping_until_the_rooms_time_slips() {
    let mut script = Script::online();
    for (round_trip, room_time) in [(20, 5010), (200, 5200)] {
        let ping = script.now;
        script.wait(round_trip);
        script.hear(json!({ "pong": { "ping": ping, "now": room_time } }));
    }
    script.hear(json!({ "now": 5100 }));
    assert_eq!(script.client.room_time(script.now), Millis(5220));
    assert_eq!(script.client.match_time(script.now), Millis(4220));
    script.hear(json!({ "now": 3000 }));
    assert_eq!(script.client.room_time(script.now), Millis(3000));
    script.hear(json!({ "room": { "match": { "clock": { "pausedAt": [70] } } } }));
    assert_eq!(script.client.match_time(script.now), Millis(70));
}

#[test]
fn a_frame_says_how_much_the_server_had_received() {
    let mut script = Script::dialling();
    script.welcome(257, "RACING");
    script.client.receive_binary(script.now, &[255, 0x9c, 0x5d, 0xc9]).unwrap();
    assert!(matches!(script.client.poll(), Some(Output::Event(Event::Frame { received: 255 }))));
    assert_eq!(script.client.frame().values, [1, -2]);
}

#[test]
fn a_patch_that_does_not_fit_closes_the_client() {
    let mut script = Script::online();
    assert!(script.client.receive_text(script.now, br#"{"view":{"phase":{"a":[1]}}}"#).is_err());
    assert!(matches!(script.client.status(), Status::Closed(_)));
}

/// A client that may send three actions at once, and then one every 101 ms.
fn paced() -> Script {
    paced_with_headings_at(0)
}

fn paced_with_headings_at(cost: u64) -> Script {
    let mut script = Script::online();
    script.hear(json!({ "allowance": {
        "burst": 1000, "heading": cost, "action": 100, "command": 100,
        "bytesPerSecond": 10_000, "inputBytes": 4096,
    } }));
    script
}

impl Script {
    /// Waits while a server answers each ping, and gives the inputs that were sent.
    fn play(&mut self, ms: u64) -> Vec<Value> {
        for _ in 0..ms / 5 {
            self.drain();
            for ping in std::mem::take(&mut self.pings) {
                self.hear(json!({ "pong": { "ping": ping, "now": self.now } }));
            }
            self.wait(5);
        }
        self.take_sent().iter().map(|message| message["input"].clone()).collect()
    }
}

#[test]
fn actions_wait_in_order_for_time_to_pass_and_for_the_server_to_read() {
    let mut script = paced();
    (0..9).for_each(|action| _ = script.client.send(script.now, action));
    assert_eq!(script.play(125), [0, 1, 2, 3, 4]);
    script.wait(1500);
    assert!(script.take_sent().len() <= 2, "no pong has come");
    assert_eq!(script.play(500).last().unwrap(), 8);
}

#[test]
fn a_long_action_costs_its_bytes() {
    let mut script = paced();
    (0..2).for_each(|_| _ = script.client.send(script.now, "x".repeat(9934)));
    assert_eq!([1005, 10].map(|ms| script.play(ms).len()), [1, 1]);
}

#[test]
fn actions_past_half_a_minutes_worth_are_refused_and_leave_room_for_commands() {
    let mut script = paced();
    let actions = Vec::from_iter((0..302).map(|action| script.client.send(script.now, action)));
    script.client.command(script.now, "leave");
    script.drain();
    assert_eq!(script.answers, [(actions[301], "RATE_LIMITED".into())].into());
}

#[test]
fn an_action_that_waits_for_long_does_not_land_in_the_next_phase() {
    let mut script = paced();
    let actions = Vec::from_iter((0..20).map(|action| script.client.send(script.now, action)));
    script.hear(json!({ "view": { "phase": ["VOTING"] } }));
    assert_eq!(script.play(1500), Vec::from_iter(0..13));
    assert!(actions[13..].iter().all(|id| script.answers[id] == "TOO_LATE"));
}

#[test]
fn a_heading_that_waits_is_replaced_unless_it_is_a_tap() {
    let shaking = [4, 3].repeat(50);
    let cases: [(&[u8], &[u8]); 4] =
        [(&[4, 5, 6], &[6]), (&[4, 3], &[4, 3]), (&[4, 5, 4], &[5, 4]), (&shaking, &[4, 3, 4, 3])];
    for (steered, sent) in cases {
        let mut script = paced_with_headings_at(100);
        [1, 3].iter().chain(steered).for_each(|heading| script.client.steer(script.now, heading));
        assert_eq!(script.play(1000)[2..], *sent);
    }
}
