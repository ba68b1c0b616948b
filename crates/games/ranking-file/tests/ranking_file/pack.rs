//! The built-in pack, JSON packs, and how rounds are drawn.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::json;
use shindig_core::{Content, Match, Pack, Registry, Setup};
use shindig_ranking_file::{Category, RankingFile};

use crate::room::{PACK, Room};

fn categories_played(mut room: Room) -> Vec<String> {
    room.reach("GAME_OVER");
    room.0.used_content().to_vec()
}

fn with_pack(setup: Setup, text: &str) -> Result<Room, shindig_core::Rejection> {
    Match::<RankingFile>::with_pack(setup, Arc::new(Pack::load(text).unwrap().pack)).map(Room)
}

#[test]
fn the_built_in_pack_has_a_hundred_categories_of_seven_items() {
    let loaded = Pack::<Category>::load(Category::BUILT_IN.unwrap()).unwrap();
    assert_eq!(loaded.skipped, []);
    assert!(loaded.pack.len() >= 100);
    assert!(loaded.pack.iter().all(|category| category.items.len() >= 7));
}

#[test]
fn a_match_repeats_no_category_of_its_own_or_of_earlier_matches() {
    let mut setup = Setup::numbered(1, 3).set("totalRounds", 5);
    setup.past.recent = PACK[5..].iter().map(|category| category.id.clone()).collect();
    let played = BTreeSet::from_iter(categories_played(Room::with(setup)));
    assert_eq!(played, PACK[..5].iter().map(|category| category.id.clone()).collect());
}

#[test]
fn a_round_draws_its_items_in_a_random_order() {
    let items = |seed| {
        let room = with_pack(Setup::numbered(seed, 3), "name,items\nDays,Mo,Tu,We,Th,Fr,Sa,Su");
        room.unwrap().screen(0)["category"]["items"].clone()
    };
    assert_ne!(items(1), items(2));
}

#[test]
fn only_categories_with_enough_items_are_played_even_if_one_must_repeat() {
    let room = with_pack(Setup::numbered(1, 3), "name,items\nShort,a,b,c\nLong,a,b,c,d,e").unwrap();
    assert_eq!(categories_played(room), ["long"; 4]);
}

#[test]
fn a_pack_with_no_category_long_enough_cannot_start() {
    let refusal = with_pack(Setup::numbered(1, 3), "name,items\nShort,a,b,c").err().unwrap();
    assert_eq!(refusal.code, "TOO_FEW_ITEMS");
    assert!(refusal.message.contains("No category in the pack has 5 items"));
}

#[test]
fn the_hosts_categories_are_played_first() {
    let pack = PACK.extended("name,items\nOne,a,b,c,d,e\nTwo,a,b,c,d,e\nShort,a,b,c").unwrap();
    let game = Match::<RankingFile>::with_pack(Setup::numbered(1, 3), Arc::new(pack.pack));
    let mut played = categories_played(Room(game.unwrap()));
    played[..2].sort();
    assert_eq!(played[..2], ["one", "two"]);
}

#[test]
fn the_host_is_told_which_categories_the_settings_leave_out() {
    let registry = Registry::new().with::<RankingFile>();
    let text = "name,items\nThree,a,b,c\nFour,a,b,c,d\nFive,a,b,c,d,e";
    let game = registry.get("ranking-file").unwrap().with_pack(text).unwrap().pack;
    let notes = |items: u32| {
        let setup = Setup::numbered(1, 3).set("itemsPerCategory", items).set("totalRounds", 2);
        game.review_pack(&setup).into_iter().map(|note| note.text).collect::<Vec<_>>()
    };
    assert_eq!(notes(3), [""; 0]);
    assert_eq!(notes(4), ["With 4 items per round, these have too few to be played: \"Three\"."]);
    assert_eq!(notes(5)[1], "With 2 rounds and 1 to choose from, a category will repeat.");
    assert!(notes(6)[0].starts_with("No category in the pack has 6 items"));
}

#[test]
fn a_bad_entry_is_skipped_and_named() {
    let entry = |id, items: &[&str], emoji| json!({ "id": id, "name": "N", "items": items, "emoji": emoji, "difficulty": "easy" });
    let pack = json!([
        entry("good", &["a", "b", "c"], "x"),
        entry("short", &["a", "b"], "x"),
        entry("blank", &["a", " ", "c"], "x"),
        entry("plain", &["a", "b", "c"], ""),
    ]);
    let loaded = Pack::<Category>::load(&pack.to_string()).unwrap();
    let expected = [
        "entry 2 (short), items: at least 3 are needed, not 2",
        "entry 3 (blank), items[1]: is empty",
        "entry 4 (plain), emoji: is empty",
    ];
    assert_eq!(loaded.skipped.iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
    assert_eq!(loaded.pack.len(), 1);
}
