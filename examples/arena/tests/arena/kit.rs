//! The test kit's checks.

use arena::Arena;
use shindig_testkit::Kit;

#[test]
fn it_keeps_the_contracts() {
    Kit::<Arena>::new().players(2..=3).set("seconds", 10).check();
}

#[test]
fn recorded_matches_play_out_as_they_did() {
    let first = (include_str!("arena-1.jsonl"), include_str!("arena-1.json"));
    Kit::<Arena>::new().check_recordings([first]);
}
