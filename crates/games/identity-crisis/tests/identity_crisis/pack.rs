//! The built-in pack, JSON packs, and the deal.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::json;
use shindig_core::{Content, Difficulty, Match, Pack, Registry, Setup};
use shindig_identity_crisis::{Identity, IdentityCrisis};

use crate::room::{PACK, Room};

fn dealt(setup: Setup) -> Vec<&'static Identity> {
    let room = Room::with(setup);
    PACK.iter().filter(|identity| room.0.used_content().contains(&identity.id)).collect()
}

fn counts<K: Ord>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut counts = BTreeMap::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts.into_values().collect()
}

fn sheet(identities: usize, categories: usize) -> Arc<Pack<Identity>> {
    let row = |number| format!("Person {number},kind {}\n", number % categories);
    let rows: String = (0..identities).map(row).collect();
    Arc::new(Pack::load(&format!("name,category\n{rows}")).unwrap().pack)
}

#[test]
fn the_built_in_pack_is_large_varied_and_complete() {
    let loaded = Pack::<Identity>::load(Identity::BUILT_IN.unwrap()).unwrap();
    assert_eq!(loaded.skipped, []);
    assert!(
        PACK.len() >= 200 && counts(PACK.iter().map(|identity| &identity.category)).len() >= 10
    );
    let difficulties = counts(PACK.iter().map(|identity| identity.difficulty));
    assert!(difficulties.iter().all(|count| (28..=38).contains(&(100 * count / PACK.len()))));
    assert!(PACK.iter().all(|identity| !identity.hints.is_empty() && identity.traits.is_some()));
}

#[test]
fn every_built_in_name_and_alias_names_its_own_identity() {
    for identity in PACK.iter() {
        for answer in identity.aliases.iter().flatten().chain([&identity.name]) {
            assert_eq!(
                PACK.index().judge(identity, answer),
                Some(1.0),
                "{answer} for {}",
                identity.id
            );
        }
    }
}

#[test]
fn a_first_match_deals_easy_identities_of_different_categories() {
    let cards = dealt(Setup::numbered(1, 5));
    assert_eq!(counts(cards.iter().map(|identity| &identity.category)), [1; 5]);
    assert!(cards.iter().all(|identity| identity.difficulty == Difficulty::Easy));
}

#[test]
fn later_matches_deal_harder_identities() {
    for (party_round, levels) in [(0, 1), (1, 2), (2, 2), (3, 3)] {
        let cards = (0..5).flat_map(|seed| {
            let mut setup = Setup::numbered(seed, 10);
            setup.past.party_round = party_round;
            dealt(setup)
        });
        let seen: BTreeSet<_> = cards.map(|identity| identity.difficulty).collect();
        assert_eq!(
            Vec::from_iter(seen),
            [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard][..levels]
        );
    }
}

#[test]
fn identities_that_the_party_has_met_are_left_out() {
    let mut setup = Setup::numbered(1, 4);
    setup.past.recent = PACK[4..].iter().map(|identity| identity.id.clone()).collect();
    assert_eq!(dealt(setup), Vec::from_iter(&PACK[..4]));
}

#[test]
fn a_used_up_pack_deals_at_random_from_its_older_half() {
    let deal = |seed| {
        let mut setup = Setup::numbered(seed, 4);
        setup.past.recent = PACK.iter().map(|identity| identity.id.clone()).collect();
        dealt(setup)
    };
    assert!(deal(1).iter().all(|identity| PACK[..PACK.len() / 2].contains(identity)));
    assert_ne!(deal(1), deal(2));
}

#[test]
fn ten_players_share_eight_categories_two_at_most() {
    let game = Match::<IdentityCrisis>::with_pack(Setup::numbered(1, 10), sheet(80, 8)).unwrap();
    let cards = game.view(shindig_core::Viewer::Spectator).other_players_identities;
    assert_eq!(counts(cards.iter().map(|card| &card.category)).iter().max(), Some(&2));
}

#[test]
fn a_pack_with_fewer_identities_than_players_cannot_start() {
    let start = Match::<IdentityCrisis>::with_pack(Setup::numbered(1, 4), sheet(3, 1));
    assert_eq!(start.err().unwrap().code, "TOO_FEW_IDENTITIES");
}

#[test]
fn the_hosts_entries_are_dealt_first_whatever_their_category_and_difficulty() {
    let ours = "Name,Difficulty\nAunt Jo,hard\nUncle Al\nRex\nGran\nThe postman\n";
    let pack = Arc::new(PACK.extended(ours).unwrap().pack);
    for seed in 0..20 {
        let mut setup = Setup::numbered(seed, 4);
        for own in [4, 1, 0] {
            let game = Match::<IdentityCrisis>::with_pack(setup.clone(), pack.clone()).unwrap();
            let dealt = pack.own().iter().filter(|one| game.used_content().contains(&one.id));
            assert_eq!(dealt.count(), own);
            setup.past.recent.extend_from_slice(game.used_content());
        }
    }
}

#[test]
fn the_host_is_told_what_the_party_and_its_bots_cannot_use() {
    let registry = Registry::new().with::<IdentityCrisis>();
    let built_in = registry.get("identity-crisis").unwrap();
    let game = built_in.with_pack("Name,Level\nAl\nBo\nCy\nDi,hard").unwrap().pack;
    let notes = |players, party_round| {
        let mut setup = Setup::numbered(1, players);
        setup.past.party_round = party_round;
        game.review_pack(&setup)
            .into_iter()
            .map(|note| (note.text, note.for_bots))
            .collect::<Vec<_>>()
    };
    let bots = "Bots cannot answer questions about entries that have no traits: \"Al\", \"Bo\", \"Cy\" and 1 more.";
    assert_eq!(notes(3, 3), [(bots.to_owned(), true)]);
    assert_eq!(notes(4, 0), notes(3, 3));
    assert!(notes(3, 0)[0].0.ends_with("may have to wait: \"Di\"."));
    assert_eq!(notes(5, 0)[0], ("The pack has 4 identities, too few for 5 players.".into(), false));
}

#[test]
fn a_guess_is_judged_against_ten_thousand_identities() {
    let pack = sheet(10_000, 20);
    let verdicts =
        ["Persno 1234", "Person 1235"].map(|guess| pack.index().judge(&pack[1234], guess));
    assert_eq!((pack.len(), verdicts), (10_000, [Some(0.9), None]));
}

#[test]
fn a_bad_entry_is_skipped_and_named() {
    let faults = [
        ("name", json!("")),
        ("name", json!("???")),
        ("category", json!(" ")),
        ("difficulty", json!("brutal")),
        ("hints", json!(["a", "b", "c", "d"])),
        ("traits", json!({ "tall": true })),
    ];
    for (field, value) in faults {
        let mut entry = json!({ "id": "x", "name": "X", "category": "c", "difficulty": "easy" });
        entry[field] = value;
        let loaded = sheet(3, 1).extended(&json!([entry]).to_string()).unwrap();
        assert_eq!((loaded.pack.len(), loaded.skipped[0].flaw.field.as_str()), (3, field));
    }
}
