//! Who is in a team's chat, and how much they may say. The hub's tests check that it stays secret.

use shindig_lobby::Command::*;
use shindig_lobby::{MemberId, Role};

use crate::evening::*;
use crate::teams::tug_for;

fn whisper(evening: &mut Evening, member: MemberId, text: &str) -> String {
    evening.ask(member, TeamChat { text: text.into() })
}

fn heard(evening: &Evening, member: MemberId) -> Option<Vec<String>> {
    let chat = evening.party.you(member).team_chat?;
    Some(chat.lines.into_values().map(|line| line.text).collect())
}

#[test]
fn it_is_for_those_who_hold_a_seat_and_ends_with_the_results() {
    let mut evening = tug_for(4);
    let watcher = evening.join_as("Ed", Role::Audience).unwrap();
    assert_eq!(whisper(&mut evening, ANA, "early"), "NO_TEAM_CHAT");
    evening.play("tug");
    assert_eq!(
        [ANA, watcher].map(|one| whisper(&mut evening, one, "heave")),
        ["OK", "NO_TEAM_CHAT"]
    );
    assert_eq!(heard(&evening, CY).unwrap(), ["heave"]);

    evening.ask(CY, Leave);
    evening.join("Cy").unwrap();
    assert_eq!(heard(&evening, CY), None);
    let latecomer = evening.join("Flo").unwrap();
    evening.order(EndMatch);
    assert_eq!(whisper(&mut evening, latecomer, "well done"), "OK");
    assert_eq!(heard(&evening, ANA).unwrap(), ["heave", "well done"]);

    evening.play("tug");
    assert_eq!(heard(&evening, ANA), Some(Vec::new()));
    assert!(!evening.save().0.contains("heave"));
}

#[test]
fn a_game_must_ask_for_it() {
    let mut evening = tug_for(3);
    evening.play("three-way");
    assert_eq!(whisper(&mut evening, ANA, "heave"), "NO_TEAM_CHAT");
    assert_eq!(heard(&evening, ANA), None);
}

#[test]
fn it_shares_the_rooms_allowance_and_keeps_the_newest_twenty() {
    let mut evening = tug_for(4);
    evening.play("tug");
    assert_eq!(whisper(&mut evening, ANA, &"x".repeat(201)), "INVALID_CHAT");
    for line in 0..19 {
        assert_eq!([ANA, CY].map(|one| whisper(&mut evening, one, &line.to_string())), ["OK"; 2]);
    }
    evening.order(Chat { text: "twentieth".into() });
    assert_eq!(whisper(&mut evening, ANA, "more"), "RATE_LIMITED");
    let lines = heard(&evening, ANA).unwrap();
    assert_eq!((lines.len(), &*lines[0]), (20, "9"));
}
