//! A game with a frame interval has its room visited once a frame, and must not notice.

use serde_json::{Value, json};

use crate::world::*;

fn playing(game: &str) -> World {
    let mut world = World::party();
    world.play(ANA, game, json!({}));
    world
}

#[test]
fn inputs_keep_the_times_at_which_they_came() {
    let [prompt, batched] = ["action", "batched"].map(|game| {
        let mut world = playing(game);
        for turn in 0..300 {
            world.wait(turn * 7 % 31);
            world.input(turn as usize % 3, json!({ "steer": turn % 5 }));
        }
        world.wait(2000);
        let inputs = world.journal.lines().filter(|line| line.contains("steer")).map(String::from);
        (Vec::from_iter(inputs), world[BO].heard.len())
    });
    assert_eq!((prompt.0.len(), &prompt.0), (300, &batched.0));
    assert!(batched.1 < prompt.1 / 2, "{} messages against {}", batched.1, prompt.1);
}

#[test]
fn inputs_that_are_handed_over_late_count_in_the_order_that_they_came() {
    let mut world = playing("batched");
    world.wait(1010);
    let rest = world.hub.rests_until(world[BO].id.unwrap()) - world.now();
    assert!(rest.0 > 9);
    world.freeze(rest.0);
    for (phone, ago) in [(ANA, 0), (BO, 9)] {
        world.say_late(phone, ago, &format!(r#"{{"seq":90,"input":{{"steer":{ago}}}}}"#));
    }
    world.wait(2000);
    let lines = world.journal.lines().map(|line| line.parse::<Value>().unwrap());
    let inputs: Vec<_> = lines.filter(|line| line["input"].is_object()).collect();
    let [first, second] = &inputs[..] else { panic!("two inputs are in {}", world.journal) };
    assert_eq!([&first["input"]["steer"], &second["input"]["steer"]], [9, 0]);
    assert_eq!(second["at"], first["at"].as_u64().unwrap() + 9);
}

#[test]
fn a_message_is_answered_with_the_next_frame_and_not_before() {
    let mut world = playing("batched");
    world.wait(1010);
    let asked_at = world.now();
    let heard = world[BO].heard.len();
    world.say(BO, r#"{"ping":1}"#);
    world.wait(100);
    let [(pong_at, pong), (frame_at, _)] = &world[BO].heard[heard..] else { panic!("two came") };
    assert!(pong.starts_with(br#"{"pong""#) && asked_at < *pong_at && pong_at == frame_at);
    let halfway = (asked_at.0 + pong_at.0) / 2;
    assert_eq!(world[BO].all("pong").pop().unwrap()["now"], halfway, "or clocks would be skewed");
}

#[test]
fn last_words_are_heard_and_not_put_in_the_next_visitors_mouth() {
    let mut world = playing("batched");
    world.wait(1010);
    world.send(BO, "command", json!({ "type": "chat", "text": "bye" }));
    world.hang_up(BO);
    let di = world.join("Di");
    let chat = world[di].mirror.room["chat"].as_object().unwrap();
    let line = chat.values().find(|line| line["text"] == "bye").unwrap();
    assert!(line.to_string().contains("\"Bo\""), "{line}");
    assert_eq!((world.is_online(1), world.hub.connection_count()), (false, 3));
}

#[test]
fn a_flood_is_cut_off_without_waiting_for_the_frame() {
    let mut world = playing("batched");
    world.wait(1010);
    (0..1000).for_each(|_| world.send(BO, "input", json!({ "steer": 1 })));
    assert_eq!(world[BO].codes("bye"), ["FLOODING"]);
}
