//! Loading a large content pack.

use std::hint::black_box;

use serde_json::{Value, json};
use shindig_core::{Game, Pack};
use shindig_pixel_pushers::Level;

use super::Step;

pub(super) fn load<G: Game>(text: String) -> Step {
    Box::new(move || {
        let loaded = black_box(Pack::<G::Content>::load(&text).expect("the pack is sound"));
        assert!(loaded.skipped.is_empty(), "{}", loaded.skipped[0]);
    })
}

/// A JSON pack for Identity Crisis.
pub fn identities(count: usize) -> String {
    let identity = |n| {
        json!({
            "id": format!("statue-{n}"),
            "name": format!("Statue number {n}"),
            "category": "landmark",
            "difficulty": "easy",
            "hints": ["Stands in a town square", "Popular with pigeons"],
            "aliases": [format!("Monument {n}")],
        })
    };
    (0..count).map(identity).collect::<Value>().to_string()
}

/// A CSV pack for Ranking File.
pub fn categories(count: usize) -> String {
    let row = |n| format!("Best fruit in basket {n},Apple,Pear,Plum,Fig,Lime,Mango,Kiwi,Date\r\n");
    let heading = "Name,Item 1,Item 2,Item 3,Item 4,Item 5,Item 6,Item 7,Item 8\r\n";
    (0..count).map(row).fold(heading.into(), |sheet, row| sheet + &row)
}

/// A JSON pack for Pixel Pushers: the built-in levels, over and over.
pub fn levels(count: usize) -> String {
    let pack = Pack::<Level>::built_in().expect("the levels are built in");
    let copy =
        |(n, level): (usize, &Level)| json!(Level { id: format!("level-{n}"), ..level.clone() });
    (0..count).zip(pack.iter().cycle()).map(copy).collect::<Value>().to_string()
}
