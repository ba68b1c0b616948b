//! Matches and journals that outlive a change of rules.

use std::sync::Arc;

use shindig_core::*;

use shindig_test_games::tally::*;

fn replay<G: Game>(journal: &str) -> Result<Replay, JournalError> {
    Replay::run(&Registry::new().with::<G>(), journal, None, |_, _| {})
}

fn recover<G: Game>(saved: &str, journal: Option<&str>) -> Result<Match<G>, Rejection> {
    Match::recover(saved, Arc::new(Pack::built_in().unwrap()), || journal.map(str::to_owned))
}

fn best(game: &dyn AnyMatch) -> i32 {
    game.results().rankings[0].score
}

#[test]
fn a_journal_replays_under_its_own_rules_with_every_checksum_verified() {
    for (journal, version, score) in
        [(recorded::<First>().0, 1, 7), (recorded::<Patched>().0, 2, 114)]
    {
        let replay = replay::<Patched>(&journal).unwrap();
        assert_eq!((replay.verified(), replay.passed_over()), (2, 0));
        assert_eq!((replay.game().log().rules_version, best(replay.game())), (version, score));
    }
}

#[test]
fn only_the_checksums_of_an_older_shape_are_passed_over() {
    let old = replay::<Reshaped>(&recorded::<First>().0).unwrap();
    assert_eq!((old.verified(), old.passed_over(), best(old.game())), (0, 2, 7));
    let edited = recorded::<Reshaped>().0.replace(r#""input":3"#, r#""input":2"#);
    assert!(replay::<Reshaped>(&edited).is_err());
    assert!(replay::<HalfDeclared>(&recorded::<First>().0).is_err());
}

#[test]
fn a_game_plays_only_its_current_rules_unless_it_says_otherwise() {
    let under = |version| Setup { rules_version: Some(version), ..Setup::numbered(7, 2) };
    assert_eq!(Match::<Forgetful>::new(under(1)).err().unwrap().code, "RULES_CHANGED");
    assert_eq!(Match::<Patched>::new(under(1)).unwrap().rules_version(), 1);
    let newer = Match::<Patched>::new(under(3)).err().unwrap();
    assert!(newer.message.contains("has tally rules versions 1 to 2"), "{newer}");
}

#[test]
fn a_save_in_the_present_shape_keeps_its_rules_and_needs_no_journal() {
    let saved = begun::<First>().0.save();
    let pack = Arc::new(Pack::built_in().unwrap());
    let mut game = Match::<Patched>::recover(&saved, pack, || panic!("not needed")).unwrap();
    assert_eq!(game.save(), saved);
    game.input(Millis(9000), Seat(0), 1).unwrap();
    assert_eq!(best(&game), 8);
}

#[test]
fn a_match_in_an_older_shape_is_replayed_to_its_saved_time_and_its_journal_goes_on() {
    let (mut old, journal) = begun::<First>();
    let mut new = recover::<Reshaped>(&old.save(), Some(&journal)).unwrap();
    assert_eq!((new.now(), new.rules_version(), new.take_events().count()), (Millis(9000), 1, 0));
    old.input(Millis(9500), Seat(1), 9).unwrap();
    new.input(Millis(9500), Seat(1), 9).unwrap();
    assert_eq!((new.take_journal(), new.results()), (old.take_journal(), old.results()));
}

#[test]
fn an_older_save_that_can_be_read_is_used_only_for_want_of_a_journal() {
    let (old, journal) = begun::<First>();
    let moves = |journal| recover::<Widened>(&old.save(), journal).unwrap().game().purses[0].moves;
    assert_eq!([moves(Some(&journal)), moves(None), moves(Some("{"))], [2, 0, 0]);
}

#[test]
fn a_damaged_save_is_replayed_forward_against_its_checksums() {
    let (old, journal) = begun::<First>();
    let damaged = old.save().replace("coins", "corns");
    assert_eq!(recover::<First>(&damaged, Some(&journal)).unwrap().save(), old.save());
    assert_eq!(recover::<SlyBalance>(&damaged, Some(&journal)).err().unwrap().code, "CORRUPT_SAVE");
}

#[test]
fn a_match_that_neither_way_brings_back_is_refused() {
    let (old, journal) = begun::<First>();
    let saved = old.save();
    let journal = Some(&*journal);
    for (refusal, says) in [
        (recover::<Reshaped>(&saved, None).err(), "missing field `piles`"),
        (recover::<Stricter>(&saved, journal).err(), "line 2: it is now refused"),
        (recover::<HalfDeclared>(&saved, journal).err(), "line 3: the checksum differs"),
        (recover::<Forgetful>(&saved, journal).err(), "has tally rules version 2"),
    ] {
        let refusal = refusal.unwrap();
        assert!(refusal.code == "RULES_CHANGED" && refusal.message.contains(says), "{refusal}");
    }
}

#[test]
#[should_panic = "the game \"tally\" is registered twice"]
fn one_id_cannot_be_registered_twice() {
    Registry::new().with::<First>().with::<Patched>();
}
