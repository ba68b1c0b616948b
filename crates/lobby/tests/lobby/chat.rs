//! The room's chat.

use shindig_lobby::{Command::Chat, Limits, MemberId, Role};

use crate::evening::*;

fn say(evening: &mut Evening, member: MemberId, text: &str) -> String {
    evening.ask(member, Chat { text: text.into() })
}

#[test]
fn up_to_two_hundred_graphemes_are_kept_as_typed() {
    let mut evening = Evening::of(2);
    for text in ["<img src=x onerror=alert(1)>", " O'Brien & Søn ", &"👨‍👩‍👧‍👦".repeat(200)]
    {
        assert_eq!(say(&mut evening, BO, text), "OK");
        let line = evening.last_chat();
        assert_eq!((line.from.as_deref(), &*line.text), (Some("Bo"), text));
    }
    for text in ["", " \n", &"x".repeat(201)] {
        assert_eq!(say(&mut evening, BO, text), "INVALID_CHAT");
    }
}

#[test]
fn each_member_has_twenty_a_minute_and_the_newest_hundred_are_kept() {
    let mut evening = Evening::of(2);
    for minute in 0..6 {
        for line in 0..20 {
            assert_eq!(say(&mut evening, BO, &format!("{minute}.{line}")), "OK");
        }
        evening.wait(59);
        assert_eq!(say(&mut evening, BO, "more"), "RATE_LIMITED");
        if minute < 5 {
            evening.wait(1);
        }
    }
    assert_eq!(say(&mut evening, ANA, "hush"), "OK");
    let chat = evening.view().chat;
    assert_eq!((chat.len(), &*chat.values().next().unwrap().text), (100, "1.1"));
}

#[test]
fn a_game_may_close_the_chat_to_some_viewers() {
    let mut evening = Evening::of(3);
    evening.join_as("Di", Role::Audience).unwrap();
    evening.play("strict");
    assert_eq!([BO, DI].map(|member| say(&mut evening, member, "hi")), ["OK", "CHAT_CLOSED"]);
    assert_eq!([BO, DI].map(|member| evening.party.you(member).may_chat), [true, false]);
}

#[test]
fn a_hundred_full_lines_of_any_script_are_kept_and_heavier_ones_scroll_away_sooner() {
    let limits = Limits { chat_per_minute: 1000, ..Limits::default() };
    for (character, kept) in [("雷", 100), ("👨‍👩‍👧‍👦", 12), ("\u{1}", 50)] {
        let mut evening = Evening::limited(2, limits.clone());
        for _ in 0..100 {
            assert_eq!(say(&mut evening, BO, &character.repeat(200)), "OK");
        }
        assert_eq!(evening.view().chat.len(), kept);
        assert!(evening.save().0.len() < 70_000);
    }
}
