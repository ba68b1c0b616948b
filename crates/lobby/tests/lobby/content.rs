//! Content that does not repeat, and the room's own pack.

use std::collections::BTreeSet;

use serde_json::json;
use shindig_lobby::{Command::*, Edition};

use crate::evening::*;

fn next_topic(evening: &mut Evening) -> String {
    evening.play("plain");
    let topic = evening.sees(ANA)["topic"].as_str().unwrap().into();
    evening.order(EndMatch);
    topic
}

fn pack(evening: &Evening, text: &str, extends: bool) -> Edition {
    let game = evening.services.registry.get("plain").unwrap();
    Edition::new(if extends { game.with_more(text) } else { game.with_pack(text) }.unwrap().pack)
}

#[test]
fn content_is_not_repeated_until_it_runs_out_and_then_the_oldest_comes_back() {
    let mut evening = Evening::of(2);
    let mut topics = [(); 7].map(|()| next_topic(&mut evening));
    assert_eq!(topics[..4], topics[3..]);
    topics[..3].sort();
    assert_eq!(topics[..3], ["a", "b", "c"]);
}

#[test]
fn the_rooms_own_pack_replaces_the_built_in_one_from_the_next_match_until_it_is_reset() {
    let mut evening = Evening::of(2);
    evening.play("plain");
    evening.party.set_pack(pack(&evening, r#"[{"id":"ours"}]"#, false));
    evening.crash();
    evening.join("Ana").unwrap();
    assert_ne!(evening.sees(ANA)["topic"], "ours");
    evening.order(Abort);
    assert_eq!(evening.view().own_pack_entries, Some(1));
    assert_eq!([(); 2].map(|()| next_topic(&mut evening)), ["ours"; 2]);
    evening.order(ResetPack);
    assert_eq!(evening.view().own_pack_entries, None);
    assert_ne!(next_topic(&mut evening), "ours");
}

#[test]
fn a_pack_may_extend_the_built_in_one() {
    let mut evening = Evening::of(2);
    evening.party.set_pack(pack(&evening, r#"[{"id":"ours"}]"#, true));
    evening.crash();
    evening.join("Ana").unwrap();
    assert_eq!((evening.view().own_pack_entries, evening.view().keeps_built_in), (Some(1), true));
    evening.join("Bo").unwrap();
    let mut topics = [(); 4].map(|()| next_topic(&mut evening));
    topics[1..].sort();
    assert_eq!(topics, ["ours", "a", "b", "c"]);
}

#[test]
fn long_ids_do_not_swell_a_partys_results() {
    let mut evening = Evening::of(2);
    let entries: Vec<_> =
        (0..200).map(|number| json!({ "id": format!("{number:0300}") })).collect();
    evening.party.set_pack(pack(&evening, &json!(entries).to_string(), false));
    let topics: BTreeSet<_> = (0..50).map(|_| next_topic(&mut evening)).collect();
    assert_eq!(topics.len(), 50);
    (0..100).for_each(|_| drop(next_topic(&mut evening)));
    let last = evening.save().1.finished.pop().unwrap();
    assert!(json!(last).to_string().len() < 20_000);
}
