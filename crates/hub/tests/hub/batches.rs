//! A game with a frame interval has its room visited once a frame, and must not notice.

use serde_json::json;

use crate::world::*;

fn playing(game: &str) -> World {
    let mut world = World::party();
    world.play(ANA, game, json!({}));
    world
}

#[test]
fn a_room_is_heard_from_once_a_frame() {
    let [prompt, batched] = ["action", "batched"].map(|game| {
        let mut world = playing(game);
        for turn in 0..300 {
            world.wait(turn * 7 % 31);
            world.input(turn as usize % 3, json!({ "steer": turn }));
        }
        world.wait(2000);
        assert_eq!(world.journal.matches("steer").count(), 300);
        world[BO].heard.len()
    });
    assert!(batched < prompt / 2, "{batched} messages against {prompt}");
}

#[test]
fn a_command_shows_with_the_next_frame_and_not_before() {
    let mut world = playing("batched");
    world.wait(1010);
    let heard = world[BO].heard.len();
    world.command(BO, json!({ "type": "chat", "text": "hello" }));
    world.wait(100);
    let [(text_at, text), (frame_at, _)] = &world[BO].heard[heard..] else { panic!("two came") };
    assert!(text.starts_with(br#"{"room""#) && text_at == frame_at);
}

#[test]
fn a_ping_that_was_asked_for_is_not_left_unread() {
    let mut world = playing("batched");
    world[BO].is_asleep = true;
    let asked = world[BO].all("now").len();
    while world[BO].all("now").len() == asked {
        world.wait(10);
    }
    let bo = world[BO].id.unwrap();
    assert!(world.hub.rests_until(bo) <= world.now(), "or its clock would be skewed");
    world.say(BO, r#"{"ping":1}"#);
    assert_eq!(world[BO].all("pong").pop().unwrap()["now"], world.now().0);
    assert!(world.hub.rests_until(bo) > world.now());
}

#[test]
fn last_words_are_heard_and_not_put_in_the_next_visitors_mouth() {
    let mut world = playing("batched");
    world.wait(1010);
    world.send(BO, "command", json!({ "type": "chat", "text": "bye" }));
    world.hang_up(BO);
    let di = world.join("Di");
    world.wait(100);
    let chat = world[di].room["chat"].as_object().unwrap();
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
