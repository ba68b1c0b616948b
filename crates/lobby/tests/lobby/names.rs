//! Names and room codes.

use shindig_core::Rng;
use shindig_lobby::{Command::*, Join, RoomCode};

use crate::evening::*;

const FAMILY: &str = "👨‍👩‍👧‍👦";

/// What each of several people ends up being called, or the code of their refusal.
fn named<const N: usize>(typed: [&str; N]) -> [String; N] {
    let mut evening = Evening::of(0);
    let mut browsers = 0..;
    typed.map(|name| {
        let browser = browsers.next().unwrap().to_string().into();
        let joined = evening.party.join(evening.now, &browser, Join::player(name));
        joined.map_or_else(|why| why.code.into(), |member| evening.member(member).name)
    })
}

#[test]
fn names_in_any_script_show_as_typed() {
    let families = FAMILY.repeat(20);
    let persian = "علی\u{200c}رضا";
    let typed = ["O'Brien & Søn", "李雷", FAMILY, &families, "<img src=x>", persian, "❤️", "1️⃣"];
    assert_eq!(named(typed), typed);
}

#[test]
fn names_are_normalised_and_lose_what_cannot_be_seen() {
    let typed =
        ["Zoe\u{308}", " A\u{200b}n\u{200d}a \n B ", "\u{202e}oB", "C\u{1b}\u{9b}y\u{e0041}"];
    assert_eq!(named(typed), ["Zoë", "Ana B", "oB", "Cy"]);
}

#[test]
fn a_name_that_is_blank_too_long_or_a_tower_of_accents_is_refused() {
    let long = "x".repeat(21);
    let tower = format!("x{}", "\u{301}".repeat(50));
    let typed = ["", " \t", "\u{3164}\u{200d}\u{2800}", &long, &tower];
    assert_eq!(named(typed), ["INVALID_NAME"; 5]);
}

#[test]
fn look_alike_twins_are_told_apart_within_the_length() {
    let cyrillic = "\u{410}na";
    assert_eq!(
        named(["Ana", "ana", cyrillic, "Ana 2"]),
        ["Ana", "ana 2", "\u{410}na 3", "Ana 2 2"]
    );
    assert_eq!(named(["Ian", "lan"]), ["Ian", "lan 2"]);
    assert_eq!(named(["Bartholomew Jones Jr"; 2])[1], "Bartholomew Jones 2");
}

#[test]
fn a_name_can_change_between_matches_and_is_no_twin_of_itself() {
    let mut evening = Evening::of(2);
    for (typed, shown) in [("BO", "BO"), ("Ana", "Ana 2")] {
        evening.ask(BO, Rename { name: typed.into() });
        assert_eq!(evening.member(BO).name, shown);
    }
    evening.play("plain");
    assert_eq!(evening.ask(BO, Rename { name: "Cy".into() }), "WRONG_PHASE");
}

#[test]
fn a_code_is_taken_in_any_case_with_spaces_or_a_dash() {
    for typed in ["KQ7M2X", "kq7-m2x", " Kq7 m2X\n", "kq7–m2x"] {
        assert_eq!(typed.parse::<RoomCode>().unwrap().as_str(), "KQ7M2X");
    }
    for typed in ["", "KQ7M2", "KQ7M2XX", "KQ7M2I", "KQ7M2O", "KQ7M20", "KQ7M21", "KQ7Mé"] {
        assert_eq!(code(typed.parse::<RoomCode>()), "INVALID_CODE");
    }
}

#[test]
fn drawn_codes_can_be_typed_back_and_spell_nothing() {
    let rng = &mut Rng::new(1);
    for code in (0..50_000).map(|_| RoomCode::draw(rng)) {
        assert_eq!(code.as_str().parse(), Ok(code));
        let rude = ["A", "E", "U", "Y", "3", "4", "FCK", "5HT", "KKK"];
        assert!(!rude.iter().any(|part| code.as_str().contains(part)), "{code}");
    }
}
