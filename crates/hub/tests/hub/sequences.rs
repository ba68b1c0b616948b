//! Each message applies once, and is acknowledged only when it is stored.

use serde_json::json;

use crate::world::*;

fn in_a_match() -> World {
    let mut world = World::party();
    world.play(ANA, "plain", json!({ "seconds": 10 }));
    world
}

fn resume_bo(world: &mut World) -> usize {
    world.hello("Bo", json!({ "resuming": true }))
}

#[test]
fn two_answers_at_once_each_get_one_reply() {
    let mut world = in_a_match();
    let acks = |world: &World| [ANA, BO, CY].map(|phone| world[phone].all("ack").len());
    let before = acks(&world);
    [ANA, BO, CY]
        .into_iter()
        .for_each(|phone| world.send(phone, "input", json!({ "answer": phone })));
    world.wait(5000);
    assert_eq!(acks(&world), before.map(|count| count + 1));
    let rankings = &world.finished[0].log.final_results.rankings;
    assert!(rankings.iter().map(|one| one.score).eq([2, 1, 0]));
}

#[test]
fn a_throttled_room_refuses_commands_and_actions_until_its_time_is_up() {
    let mut world = in_a_match();
    let now = world.now();
    let code = world.hub.codes().next().unwrap();
    world.hub.throttle(now, code, shindig_core::Millis(1000));
    world.input(BO, json!({ "jot": "early" }));
    world.command(BO, json!({ "type": "chat", "text": "early" }));
    assert_eq!(world[BO].codes("refused"), ["RATE_LIMITED"; 2]);
    world.wait(1000);
    world.input(BO, json!({ "jot": "late" }));
    assert_eq!(world[BO].view["notes"], json!(["late"]));
}

#[test]
fn a_retry_applies_once_and_gets_the_same_answer() {
    let mut world = in_a_match();
    let inputs = [json!({ "jot": "once" }), json!({ "answer": "x" }), json!({ "answer": 1 })];
    inputs.iter().for_each(|input| world.input(BO, input.clone()));
    let bo = resume_bo(&mut world);
    assert!(world[bo].all("ack").is_empty(), "an ack would cover the refused message");
    (1..).zip(&inputs).for_each(|(seq, input)| world.resend(bo, seq, input));
    assert_eq!(world[bo].view["notes"], json!(["once"]));
    assert_eq!(world[bo].all("refused"), world[BO].all("refused"));
    assert_eq!(json!(world[bo].all("ack")), json!([1, 3]));
}

#[test]
fn a_refusal_is_never_forgotten_into_an_acknowledgement() {
    let mut world = in_a_match();
    (0..41).for_each(|_| world.input(BO, json!("nonsense")));
    let bo = resume_bo(&mut world);
    (1..=2).for_each(|seq| world.resend(bo, seq, &json!("nonsense")));
    assert_eq!(world[bo].codes("refused"), ["FORGOTTEN", "INVALID_INPUT"]);
    assert!(world[bo].all("ack").is_empty());
}

#[test]
fn refused_steering_neither_floods_nor_pushes_other_refusals_out() {
    let mut world = in_a_match();
    world.input(BO, json!("nonsense"));
    world.command(ANA, json!({ "type": "abort" }));
    (0..200).for_each(|_| world.input(BO, json!({ "steer": 1 })));
    assert!(!world[BO].is_closed);
    let bo = resume_bo(&mut world);
    world.resend(bo, 1, &json!("nonsense"));
    assert_eq!(world[bo].codes("refused"), ["INVALID_INPUT"]);
}

#[test]
fn play_goes_on_while_storage_is_slow_and_acknowledgements_keep_up_with_it() {
    let mut world = in_a_match();
    world.storage_is_slow = true;
    world.input(BO, json!({ "jot": "first" }));
    assert!(world[BO].all("ack").is_empty() && world[BO].view["notes"][0] == "first");
    for _ in 0..3 {
        world.input(BO, json!({ "jot": "more" }));
        world.commit(1);
        world.settle();
    }
    assert_eq!(json!(world[BO].all("ack")), json!([1, 2, 3]));
}

#[test]
fn after_a_crash_a_retry_stores_once_whether_the_commit_or_only_its_reply_was_lost() {
    for is_committed in [true, false] {
        let mut world = in_a_match();
        world.wait(3000);
        world.input(CY, json!({ "answer": 1 }));
        world.storage_is_slow = true;
        world.input(BO, json!({ "jot": "once" }));
        world.commit(is_committed.into());
        world.crash();
        world.storage_is_slow = false;
        assert!(world[BO].all("ack").is_empty());
        let [_, _, bo] = [world.join("Ana"), world.join("Cy"), resume_bo(&mut world)];
        world.resend(bo, 1, &json!({ "jot": "once" }));
        assert_eq!(json!([world[bo].all("ack"), world[bo].view["notes"]]), json!([[1], ["once"]]));
        assert_eq!(world.journal.matches("once").count(), 1);
        world.wait(6999);
        assert!(world.finished.is_empty(), "downtime counts against no timer");
        world.wait(1);
        assert_eq!(world.finished.len(), 1);
    }
}

#[test]
fn a_message_lost_in_a_crash_is_not_taken_for_another_tabs_of_the_same_number() {
    let mut world = in_a_match();
    world.storage_is_slow = true;
    let first = world.hello("Bo", json!({ "tab": 1 }));
    world.input(first, json!({ "jot": "lost" }));
    world.crash();
    world.storage_is_slow = false;
    let second = world.hello("Bo", json!({ "tab": 2 }));
    world.command(second, json!({ "type": "chat", "text": "kept" }));

    let first = world.hello("Bo", json!({ "tab": 1, "resuming": true }));
    world.resend(first, 1, &json!({ "jot": "lost" }));
    assert!(world[first].all("ack").is_empty());
    assert_eq!(world[first].codes("refused"), ["FORGOTTEN"]);
}

#[test]
fn two_endings_in_one_instant_record_one_result() {
    let endings = [
        (CY, "input", json!({ "answer": 5 })),
        (BO, "command", json!({ "type": "leave" })),
        (ANA, "command", json!({ "type": "endMatch" })),
        (ANA, "command", json!({ "type": "abort" })),
    ];
    for (first, at) in (0..4).flat_map(|first| [(first, 9_999), (first, 10_000)]) {
        let mut world = in_a_match();
        [ANA, BO].into_iter().for_each(|phone| world.input(phone, json!({ "answer": 7 })));
        world.wait(9_998);
        world.freeze(at - 9_998);
        for (phone, kind, body) in endings.iter().cycle().skip(first).take(4) {
            world.send(*phone, kind, body.clone());
        }
        world.wait(20_000);
        assert_eq!(world.finished.len(), 1);
        let was_aborted = (first, at) == (3, 9_999);
        assert_eq!(world[ANA].room["members"][0]["score"], if was_aborted { 0 } else { 7 });
    }
}

#[test]
fn results_are_called_stored_only_once_committed() {
    let mut world = in_a_match();
    world.storage_is_slow = true;
    world.wait(10_000);
    world.commit(world.uncommitted.len() - 1);
    world.settle();
    assert_eq!(world[BO].room["last"]["stored"], false);
    world.commit(1);
    world.settle();
    assert_eq!(world[BO].room["last"]["stored"], true);
}

#[test]
fn a_tick_uses_the_newest_heading_and_its_frame_says_which_that_was() {
    let mut world = World::party();
    world.play(ANA, "action", json!({}));
    world.input(BO, json!({ "steer": 0 }));
    world.wait(33);
    [9, 9, 2].into_iter().for_each(|dx| world.input(BO, json!({ "steer": dx })));
    world.wait(33);
    assert_eq!(world[BO].frame.values, [2, 0, 2, 0]);
    let [bo, cy] = [BO, CY].map(|phone| &world[phone].heard.last().unwrap().1);
    assert_eq!((bo[0], cy[0], &bo[1..]), (4, 0, &cy[1..]));
    assert!(world[BO].all("ack").is_empty());
}

#[test]
fn headings_sent_during_a_pause_do_not_pile_up_unsaved() {
    let mut world = in_a_match();
    world.command(ANA, json!({ "type": "pause", "paused": true }));
    world.input(BO, json!({ "steer": 1 }));
    world.wait(1000);
    assert!(world.journal.contains("steer"));
}
