//! A state that cannot be saved and read back.

use shindig_core::*;

use shindig_test_games::fragile::{FLAWS, Fragile};

fn spoilt(flaw: &str) -> Match<Fragile> {
    Match::new(Setup::new(7, [flaw, "Bo"])).unwrap()
}

#[test]
fn the_check_names_the_field_that_does_not_come_back() {
    assert_eq!(spoilt("none").check_save(), Ok(()));
    for (flaw, says) in FLAWS {
        let fault = spoilt(flaw).check_save().unwrap_err();
        assert!(fault.code == "GAME_ERROR" && fault.message.contains(says), "{fault}");
    }
}

#[test]
#[should_panic = "`state.board` cannot be written as JSON (key must be a string)"]
fn a_save_that_cannot_be_written_names_the_field() {
    spoilt("tuple").save();
}
