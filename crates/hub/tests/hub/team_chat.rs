//! What a team says to itself changes nothing that anyone else gets.

use serde_json::json;
use shindig_core::{Millis, Rng};
use shindig_lobby::Limits;

use crate::world::*;

type Heard = Vec<(Millis, Vec<u8>)>;

fn whisper(world: &mut World, phone: usize, text: &str) {
    world.command(phone, json!({ "type": "teamChat", "text": text }));
}

/// Ana and Cy are Red, and Bo is Blue. Returns all that Cy got, and all that each outsider got,
/// while Ana sends `lines` commands of this `kind` at every stage of an evening.
fn overheard(kind: &str, lines: usize) -> (Vec<Heard>, Vec<Heard>) {
    let world = &mut World::party_with_edits(Limits::default());
    let talk = |world: &mut World, ana| {
        (0..lines).for_each(|_| world.command(ana, json!({ "type": kind, "text": "go left" })));
        world.wait(61_000);
    };
    let outsiders = |world: &mut World| {
        // The big screen is in Ana's own browser.
        let tv = world.hello("Ana", json!({ "join": { "role": "screen" } }));
        let watch = |name| json!({ "join": { "name": name, "role": "audience" } });
        [world.join("Bo"), world.hello("Di", watch("Di")), world.hello("Ed", watch("Ed")), tv]
    };
    let first = outsiders(world);
    world.play(ANA, "tug", json!({}));
    let spectator = world[first[2]].you["member"].clone();
    world.command(ANA, json!({ "type": "nameSpectator", "member": spectator }));
    for _ in 0..2 {
        talk(world, ANA);
        whisper(world, first[0], "anyone?");
    }
    let rejoined = outsiders(world);

    world.crash();
    let [ana, cy] = ["Ana", "Cy"].map(|name| world.join(name));
    let restored = outsiders(world);
    assert_eq!(world[restored[0]].you["teamChat"]["lines"]["1"]["text"], "anyone?");
    talk(world, ana);
    world.command(ana, json!({ "type": "endMatch" }));
    talk(world, ana);

    // Bo is Red in the next match.
    world.command(restored[0], json!({ "type": "chooseTeam", "team": "Red" }));
    world.play(ana, "tug", json!({}));
    assert_eq!(world[restored[0]].you["teamChat"], json!({ "team": "Red", "lines": {} }));
    assert!(
        !world.journal.contains("go left")
            && !json!(world.finished).to_string().contains("go left")
    );

    let heard = |phone: &usize| world[*phone].heard.clone();
    (
        [CY, cy].iter().map(heard).collect(),
        [first, rejoined, restored].concat().iter().map(heard).collect(),
    )
}

fn mentions(heard: &Heard, text: &str) -> bool {
    heard.iter().any(|(_, bytes)| String::from_utf8_lossy(bytes).contains(text))
}

#[test]
fn no_opponent_watcher_spectator_or_screen_gets_a_byte_more_or_sooner() {
    let (_, in_silence) = overheard("teamChat", 0);
    let (teammate, outsiders) = overheard("teamChat", 15);
    assert!(teammate.iter().all(|heard| mentions(heard, "go left")));
    assert!(outsiders == in_silence);

    let (_, in_the_open) = overheard("chat", 15);
    assert!(in_the_open.iter().zip(&in_silence).all(|(one, other)| one != other));
}

#[test]
fn a_line_costs_storage_no_more_in_a_full_chat_and_outlives_a_crash() {
    let rng = &mut Rng::new(0);
    let world = &mut World::party_with_edits(Limits::default());
    world.play(ANA, "tug", json!({}));
    let mut cost_of_a_line = |world: &mut World| {
        let letter = |_| char::from_u32(0x4e00 + rng.below(2000)).unwrap();
        let text: String = (0..200).map(letter).collect();
        world.wait(3000);
        let before = world.bytes_stored;
        whisper(world, ANA, &text);
        world.bytes_stored - before
    };
    let costs: Vec<_> = (0..200).map(|_| cost_of_a_line(world)).collect();
    let chat = world[CY].you["teamChat"].clone();
    assert!(chat.to_string().len() > 12_000);
    let mean = costs[100..].iter().sum::<usize>() / 100;
    assert!(mean <= 2 * costs[0], "{mean} bytes against {}", costs[0]);

    world.crash();
    let cy = world.join("Cy");
    assert_eq!(world[cy].you["teamChat"], chat);
}
