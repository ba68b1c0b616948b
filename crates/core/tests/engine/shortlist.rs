//! Dealing from a pack of any size.

use std::cell::Cell;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use shindig_core::*;

thread_local! {
    static LOOKS: Cell<usize> = const { Cell::new(0) };
}

/// It counts how often it is looked at.
#[derive(Serialize, Deserialize)]
struct Card {
    id: String,
}

impl Content for Card {
    type Index = ();
    const MIN_ENTRIES: usize = 0;
    const BUILT_IN: Option<&'static str> = None;

    fn id(&self) -> &str {
        LOOKS.set(LOOKS.get() + 1);
        &self.id
    }

    fn check(&mut self) -> Result<(), Flaw> {
        Ok(())
    }
}

fn ids(positions: impl Iterator<Item = u32>) -> Vec<String> {
    positions.map(|position| position.to_string()).collect()
}

fn pack(size: u32) -> Pack<Card> {
    let cards: Vec<_> = ids(0..size).into_iter().map(|id| Card { id }).collect();
    Pack::load(&serde_json::to_string(&cards).unwrap()).unwrap().pack
}

#[test]
fn a_small_pack_comes_out_as_it_would_in_full_and_with_the_same_draws() {
    for size in [1, 2, 3, 17, 255, 256] {
        let pack = pack(size);
        for recent in [vec![], ids((0..size).rev().step_by(3)), ids(0..size)] {
            let [mut one, mut other] = [(); 2].map(|()| Rng::new(u64::from(size)));
            let listed = pack.shortlist(&recent, &[&[0]], &mut one);
            assert_eq!((listed, one), (pack.freshest_first(&recent, &mut other), other));
        }
    }
}

#[test]
fn a_large_pack_gives_the_end_of_the_same_shuffle() {
    let pack = pack(1000);
    let whole = pack.freshest_first(&[], &mut Rng::new(7));
    assert_eq!(pack.shortlist(&[], &[], &mut Rng::new(7)), whole[1000 - 256..]);
}

#[test]
fn the_last_fresh_entries_and_rare_groups_are_found() {
    let pack = pack(2003);
    let listed = pack.shortlist(&ids(3..2003), &[], &mut Rng::new(7));
    assert_eq!(BTreeSet::from_iter(&listed[..3]), BTreeSet::from([&0, &1, &2]));
    assert_eq!(listed[3..], Vec::from_iter(3..2003));

    let listed = pack.shortlist(&ids(6..7), &[&[5, 6], &[5, 7]], &mut Rng::new(7));
    assert!(listed.contains(&5) && listed.contains(&7) && listed.ends_with(&[6]));
    assert_eq!(BTreeSet::from_iter(&listed).len(), listed.len());
}

#[test]
fn the_work_does_not_grow_with_the_pack() {
    let pack = pack(40_000);
    let everything = Vec::from_iter(0..40_000);
    LOOKS.set(0);
    pack.shortlist(&ids(0..2000), &[&everything], &mut Rng::new(7));
    assert!(LOOKS.get() < 700, "{} looks", LOOKS.get());
}

#[test]
fn what_was_added_to_a_pack_comes_first_until_it_has_been_used() {
    let pack = pack(5000).extended(r#"[{"id": "a"}, {"id": "b"}, {"id": "c"}]"#).unwrap().pack;
    let recent = ["b".to_owned()];
    let rng = &mut Rng::new(7);
    for listed in [pack.shortlist(&recent, &[], rng), pack.freshest_first(&recent, rng)] {
        assert_eq!(BTreeSet::from_iter(&listed[..2]), BTreeSet::from([&0, &2]));
        assert_eq!(listed.last(), Some(&1));
    }
    assert_eq!([0, 1, 2, 3].map(pack.goes_first(&recent)), [true, false, true, false]);
}
