//! Random commands from hosts, players and strangers.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};
use shindig_core::{Millis, Seat as GameSeat, Viewer};
use shindig_lobby::{Command, Limits, MemberId, PartyPhase, PartyView, Role, Room};

use crate::evening::*;

/// Listed here, and not taken from `Command::needs_host`, which is what is being tested.
const FOR_ANYONE: [&str; 5] = ["chat", "rename", "vote", "ready", "leave"];
const FOR_THE_HOST: &str = "pickGame callVote setSettings resetPack start start start skip skip \
    skip skip pause endMatch abort addBot kick liftBar handOver lock seat nameSpectator standIn giveBack \
    endParty addBots removeBots";

const LIMITS: (usize, usize) = (5, 3);

#[derive(Clone, Debug)]
enum Step {
    Join(&'static str, Role),
    Drop(usize),
    /// From a member, or with `None` from the host. Its members are filled in when it is run.
    Command(Option<usize>, Value, [usize; 2]),
    Input(usize, Value),
    Wait(u32),
    Crash,
}

fn step() -> impl Strategy<Value = Step> {
    let kinds: Vec<_> = FOR_THE_HOST.split_whitespace().chain(FOR_ANYONE).collect();
    let games = select(&["plain", "action", "strict", "rounds", "none"][..]);
    let command = (select(kinds), games, any::<bool>(), 0..700).prop_map(|(kind, game, on, n)| {
        json!({
            "type": kind, "game": game, "paused": on, "locked": on, "text": "hi", "name": "Ana",
            "settings": { "seconds": n }, "count": n % 4,
        })
    });
    let names = select(&["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", ""][..]);
    let roles = select(&[Role::Player, Role::Player, Role::Audience, Role::Screen][..]);
    let inputs =
        select(vec![json!({ "answer": 3 }), json!({ "steer": 1 }), json!({ "answer": [] })]);
    let who = || 0..10_usize;
    prop_oneof![
        12 => (names, roles).prop_map(|(name, role)| Step::Join(name, role)),
        5 => who().prop_map(Step::Drop),
        50 => (prop::option::weighted(0.3, who()), command, [who(), who()])
            .prop_map(|(sender, command, members)| Step::Command(sender, command, members)),
        8 => (who(), inputs).prop_map(|(sender, input)| Step::Input(sender, input)),
        6 => select(&[1, 3, 15, 110][..]).prop_map(Step::Wait),
        1 => Just(Step::Crash),
    ]
}

/// A member by position; past the end of the list, an outsider, a screen or nobody.
fn pick(view: &PartyView, index: usize) -> MemberId {
    let members = view.members.iter().map(|member| member.id);
    let mut known = members.chain(view.outside.iter().map(|outsider| outsider.id));
    known.nth(index).unwrap_or(MemberId(index as u32))
}

/// The whole room but for the match's clock, which catches up whenever the match is asked anything.
fn state(evening: &mut Evening) -> Value {
    let mut saved: Value = evening.save().0.parse().unwrap();
    saved.pointer_mut("/party/play/state/state/now").map(Value::take);
    saved
}

/// Gives the type of the command, if it was one and was accepted.
fn take(evening: &mut Evening, step: Step) -> Option<String> {
    let view = evening.view();
    let before = state(evening);
    let mut accepted = None;
    let verdict = match step {
        Step::Join(name, role) => code(evening.join_as(name, role)),
        Step::Input(sender, input) => evening.input(pick(&view, sender), input),
        Step::Command(sender, mut json, members) => {
            let sender = sender.map(|index| pick(&view, index)).or(view.host)?;
            let [one, other] = members.map(|index| json!(pick(&view, index)));
            (json["member"], json["from"], json["to"]) = (one.clone(), one, other);
            let kind = json["type"].as_str().unwrap().to_owned();
            let may_resume = json["paused"] == false && evening.party.you(sender).may_resume;
            let is_waiting = view.play.as_ref().is_some_and(|play| play.waiting.is_some());
            let verdict = evening.ask(sender, serde_json::from_value::<Command>(json).unwrap());
            let is_granted = kind == "pause" && may_resume || kind == "standIn" && is_waiting;
            let may = Some(sender) == view.host || FOR_ANYONE.contains(&&*kind);
            assert!(may || is_granted || verdict != "OK", "{kind} from a non-host");
            accepted = Some(kind).filter(|_| verdict == "OK");
            verdict
        }
        Step::Drop(member) => {
            let member = pick(&view, member);
            // Only what has a connection can lose it.
            if !view.members.iter().any(|one| one.id == member && one.bot) {
                evening.drop(member);
            }
            return None;
        }
        Step::Wait(seconds) => {
            evening.wait(seconds);
            return None;
        }
        Step::Crash => {
            evening.crash();
            return None;
        }
    };
    // The host is told who has knocked.
    if !["OK", "ROOM_LOCKED"].contains(&&*verdict) {
        assert!(state(evening) == before, "{verdict} changed the room");
    }
    accepted
}

fn check_members(view: &PartyView) {
    let people: Vec<_> = view.members.iter().filter(|one| !one.bot).map(|one| one.id).collect();
    assert!(view.host.map_or(people.is_empty(), |host| people.contains(&host)), "one host");
    let count = |role| view.members.iter().filter(|one| one.role == role).count();
    assert!(count(Role::Player) <= LIMITS.0 && count(Role::Audience) <= LIMITS.1);
    let names: BTreeSet<_> = view.members.iter().map(|one| &one.name).collect();
    assert_eq!(names.len(), view.members.len());
    let players = view.members.iter().filter(|one| one.role == Role::Player);
    let characters: BTreeSet<_> = players.map(|one| one.character).collect();
    assert_eq!(characters.len(), count(Role::Player), "a character each");
    assert!(view.absent_host.is_none_or(|id| people.contains(&id) && Some(id) != view.host));
}

fn check_match(evening: &mut Evening, view: &PartyView) {
    let play = view.play.as_ref().unwrap();
    let seated = evening.seated();
    assert_eq!(BTreeSet::from_iter(&seated).len(), seated.len(), "one seat each");
    assert!(seated.iter().all(|&id| view.members.iter().any(|one| one.id == id)), "no ghost seat");
    // The match may not have been told of a drop while it stands still.
    if play.paused.is_none() {
        let present = play.seats.iter().zip(0..).filter(|(seat, _)| {
            let holder = (!seat.left).then(|| evening.member(seat.member));
            assert!(holder.as_ref().is_none_or(|one| one.role == Role::Player && !one.spectator));
            seat.stand_in || holder.is_some_and(|one| one.connected)
        });
        let present = json!(present.map(|(_, index)| index).collect::<Vec<u8>>());
        for member in view.members.iter().filter(|one| one.connected) {
            assert_eq!(evening.sees(member.id)["connected"], present, "no ghost seat");
        }
    }
    let events = std::mem::take(&mut evening.party.outbox().events);
    for id in (0..40).map(MemberId) {
        let is_spectator = view.members.iter().any(|one| one.id == id && one.spectator);
        let is_keeper = play.seats[0].member == id && !play.seats[0].left;
        let viewer = evening.party.viewer(id);
        assert_eq!(viewer == Viewer::Player(GameSeat(0)), is_keeper);
        let heard =
            events.iter().any(|(to, json)| to.contains(viewer) && json.contains("password"));
        let knows = heard || evening.sees(id)["password"].is_string();
        assert!(!knows || is_keeper || is_spectator, "a secret reached {id:?}");
    }
}

/// `PROPTEST_CASES` asks for a longer run.
#[test]
fn random_commands_keep_one_host_no_ghost_seat_and_every_secret() {
    let config =
        Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let accepted = std::cell::RefCell::new(BTreeSet::new());
    let outcome = TestRunner::new(config).run(&prop::collection::vec(step(), 1..200), |steps| {
        let (players, audience) = LIMITS;
        let limits = Limits { players, audience, drop_grace: Millis::ZERO, ..Limits::default() };
        let mut evening = Evening::limited(3, limits);
        for step in steps {
            accepted.borrow_mut().extend(take(&mut evening, step));
            let view = evening.view();
            check_members(&view);
            assert!(!evening.party.public_view().contains("password"));
            assert!(evening.party.deadline().is_none_or(|due| due > evening.now));
            if view.phase == PartyPhase::Playing {
                check_match(&mut evening, &view);
            }
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    for kind in FOR_THE_HOST.split_whitespace().chain(FOR_ANYONE) {
        assert!(accepted.borrow().contains(kind), "{kind} was never accepted");
    }
}
