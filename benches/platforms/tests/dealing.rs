//! Dealing from large packs. It is a program of its own because it counts the process's allocations.

use std::alloc::System;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};
use shindig_core::{AnyGame, Game, Millis, Registry, Seat, Setup, To};
use shindig_identity_crisis::IdentityCrisis;
use shindig_pixel_pushers::PixelPushers;
use shindig_ranking_file::RankingFile;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Tests take turns, or one would count what another allocates.
fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn difficulty(number: usize) -> &'static str {
    ["easy", "medium", "hard"][number % 3]
}

fn identity(number: usize) -> Value {
    json!({
        "id": number.to_string(),
        "name": format!("Person {number}"),
        "category": format!("kind {}", number % 12),
        "difficulty": difficulty(number),
    })
}

fn category(number: usize) -> Value {
    json!({
        "id": number.to_string(),
        "name": format!("List {number}"),
        "items": ["a", "b", "c", "d", "e"],
        "emoji": "x",
        "difficulty": difficulty(number),
    })
}

fn level(number: usize) -> Value {
    json!({
        "id": number.to_string(),
        "name": format!("Level {number}"),
        "difficulty": difficulty(number),
        "walls": [],
        "waypoints": [{ "x": 300, "y": 200, "order": 1 }],
        "ballStart": { "x": 130, "y": 200 },
        "goalZone": { "x": 490, "y": 40, "width": 90, "height": 100 },
        "playerStartPositions": [{ "x": 38, "y": 182 }, { "x": 38, "y": 218 }],
    })
}

fn packed<G: Game>(size: usize, entry: impl Fn(usize) -> Value) -> Arc<dyn AnyGame> {
    let entries: Vec<_> = (0..size).map(|number| entry(number).to_string()).collect();
    let game = Registry::new().with::<G>().get(G::INFO.id).unwrap().clone();
    game.with_pack(&format!("[{}]", entries.join(","))).unwrap().pack
}

fn games(size: usize) -> [Arc<dyn AnyGame>; 3] {
    [
        packed::<IdentityCrisis>(size, identity),
        packed::<PixelPushers>(size, level),
        packed::<RankingFile>(size, category),
    ]
}

fn setup(rules_version: Option<u32>) -> Setup {
    let mut setup = Setup { rules_version, ..Setup::numbered(7, 4) };
    setup.past.recent = (0..300).map(|number| number.to_string()).collect();
    setup
}

fn bytes_allocated(work: impl FnOnce()) -> usize {
    let region = Region::new(HEAP);
    work();
    region.change().bytes_allocated
}

fn judge_a_guess(game: &dyn AnyGame) -> usize {
    let mut game = game.start(setup(None)).unwrap();
    let guess = "I think I am King Persno the 7th from Nowhere 12 the Great";
    let input = json!({ "type": "IC_EARLY_GUESS", "guess": guess }).to_string();
    game.advance(Millis::seconds(5));
    bytes_allocated(|| assert!(game.input_json(game.now(), Seat(0), &input).is_ok()))
}

#[test]
fn dealing_and_bots_cost_no_more_with_a_huge_pack() {
    let _turn = turn();
    for (small, huge) in games(2000).iter().zip(games(40_000)) {
        let id = huge.info().id;
        let deal = |game: &dyn AnyGame, version| {
            bytes_allocated(|| drop(game.start(setup(version)).unwrap()))
        };
        assert!(deal(&*huge, None) < 2 * deal(&**small, None), "{id}");
        assert!(
            deal(&*huge, Some(1)) > 3 * deal(&**small, Some(1)),
            "{id} shows no growth to count"
        );
        let play = |game: &dyn AnyGame| {
            let mut table = game.bot_table(setup(None), To::NOBODY).unwrap();
            bytes_allocated(|| table.advance(Millis::seconds(30), &mut |_, _| {}))
        };
        assert!(play(&*huge) < 2 * play(&**small), "{id}");
        if id == IdentityCrisis::INFO.id {
            assert!(judge_a_guess(&*huge) < 2 * judge_a_guess(&**small));
        }
    }
}

/// Matches that were played under these versions replay only while these hold.
#[test]
fn each_version_deals_a_large_pack_as_it_always_has() {
    let _turn = turn();
    let games = games(1000);
    let checksums = |version| {
        games
            .each_ref()
            .map(|game| game.start(setup(Some(version))).unwrap().checksum().to_string())
    };
    assert_eq!(checksums(1), ["da069d7b482abd16", "b3e12bdac7b588cc", "2354ae1ac5263cd9"]);
    assert_eq!(checksums(2), ["9a3b4fe9aadbea37", "c2ed99778ac18e62", "8568c131f38f3700"]);
}

#[test]
fn what_is_rare_in_a_large_pack_is_still_dealt() {
    let _turn = turn();
    // All but the first few entries are made alike in one field.
    let lopsided = |entry: fn(usize) -> Value, rare: usize, field: &'static str, common: Value| {
        move |number| {
            let mut entry = entry(number);
            if number >= rare {
                entry[field] = common.clone();
            }
            entry
        }
    };
    for (game, rare) in [
        (packed::<IdentityCrisis>(5000, lopsided(identity, 3, "category", json!("usual"))), 3),
        (packed::<PixelPushers>(5000, lopsided(level, 2, "difficulty", json!("hard"))), 2),
        (packed::<RankingFile>(5000, lopsided(category, 4, "items", json!(["a", "b", "c"]))), 4),
    ] {
        let mut played = game.start(Setup::numbered(7, 4)).unwrap();
        played.advance(Millis::seconds(3600));
        let used: BTreeSet<usize> =
            played.used_content().iter().map(|id| id.parse().unwrap()).collect();
        assert!(used.is_superset(&(0..rare).collect()), "{}: {used:?}", game.info().id);
    }
}
