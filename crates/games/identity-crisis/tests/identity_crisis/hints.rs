//! No hint that a player can see names their own card.

use serde_json::json;
use shindig_core::{Match, Seat, Setup, Viewer};
use shindig_identity_crisis::IdentityCrisis;

use crate::room::{PACK, pack_of};

/// The hint of a card called Robin, in a pack with these others.
fn shown(hint: &str, others: &[&str]) -> String {
    let robin = json!({ "name": "Robin", "hints": [hint], "aliases": ["Boy Wonder", "Grayson"] });
    let others = others.iter().chain(&["Qqqq", "Zzzz"]).map(|name| json!({ "name": name }));
    let pack = pack_of([robin].into_iter().chain(others));
    pack.index().hints(&pack, 0)[0].clone()
}

#[test]
fn a_hint_has_a_gap_for_any_way_of_naming_another_card() {
    for (other, hint, expected) in [
        ("Batman", "BATMAN's partner, and Bat-Man’s ward", "[…]'s partner, and […]’s ward"),
        ("Bruce Wayne", "Lives with Bruce Wayne at Wayne Manor", "Lives with […] at […] Manor"),
        ("The Joker (DC)", "Fights the Joker, a joker", "Fights the […], a […]"),
        ("Dr. Freeze", "Thawed Doctor Freeze.", "Thawed […]."),
        ("John XXIII", "Met John the twenty-third", "Met […]"),
        ("Astérix", "Ami d'Asterix", "Ami d'[…]"),
        ("Tom & Jerry", "Watches Tom and Jerry", "Watches […]"),
        ("C++", "Writes C++ and C", "Writes […] and C"),
        ("ドラえもん", "どらえもんの友達", "[…]の友達"),
        ("Dick Grayson", "Born a Grayson", "Born a […]"),
        ("Bat", "Robin, the Boy Wonder, fights battles", "Robin, the Boy Wonder, fights battles"),
    ] {
        assert_eq!(shown(hint, &[other]), expected);
    }
}

#[test]
fn a_long_hint_is_read_to_its_end_unless_it_is_made_to_be_slow() {
    for plain in ["a bird ".repeat(40), "鳥".repeat(280)] {
        assert_eq!(
            shown(&format!("{plain}Batman!"), &["Batman", "鳥山明"]),
            format!("{plain}[…]!")
        );
    }
    let slow = shown(&format!("{}Batman", "鳥".repeat(290)), &["Batman", &"鳥".repeat(99)]);
    assert_eq!(slow, "[…]");
}

#[test]
fn no_built_in_hint_needs_a_gap() {
    for (position, identity) in PACK.iter().enumerate() {
        assert_eq!(PACK.index().hints(&PACK, position), identity.hints);
    }
}

#[test]
fn a_gap_is_the_same_for_every_viewer_and_whether_or_not_that_card_was_dealt() {
    let names = ["Batman", "Alfred", "Bane", "Joker", "Robin", "Ivy"];
    let pack = pack_of(names.map(|name| json!({ "name": name, "hints": ["Knows Batman"] })));
    for seed in 0..10 {
        let game = Match::<IdentityCrisis>::with_pack(Setup::numbered(seed, 3), pack.clone());
        let game = game.unwrap();
        for viewer in Seat::all(3).map(Viewer::Player) {
            for card in &game.view(viewer).other_players_identities {
                let is_his = card.identity == "Batman";
                assert_eq!(card.hints, [if is_his { "Knows Batman" } else { "Knows […]" }]);
            }
        }
    }
}
