//! A long list acts as a `Vec` does, and the engine works only on what has changed in it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use serde_json::value::RawValue;
use shindig_core::{
    AnyMatch, Checksum, Feed, LongList, Match, Millis, Output, Pack, Rng, Seat, Setup, To, Viewer,
    json,
};
use shindig_test_games::sheets::{Edit, Mark, SERIALISED, Sheets};

fn with_marks(count: usize) -> Match<Sheets> {
    let mut game = Match::new(Setup::numbered(1, 8)).unwrap();
    edit(&mut game, Edit::Push(count, "mark".into()));
    game
}

fn edit(game: &mut Match<Sheets>, edit: Edit) {
    let _ = game.input(Millis::ZERO, Seat(0), ("a".into(), edit));
}

fn sheet(game: &mut Match<Sheets>) -> &mut LongList<Mark> {
    game.game_mut().sheets.get_mut("a").unwrap()
}

#[test]
fn it_and_its_clones_hold_what_vecs_would() {
    let mut rng = Rng::new(1);
    let mut pairs = vec![(LongList::new(), Vec::new())];
    for step in 0..2000 {
        let (mut list, mut vec) = pairs.last().unwrap().clone();
        match rng.below(100) {
            0 => {
                let len = rng.below(vec.len() as u32 + 2) as usize;
                list.truncate(len);
                vec.truncate(len);
            }
            1..20 => {
                list.pop();
                vec.pop();
            }
            _ => {
                list.push(step);
                vec.push(step);
            }
        }
        pairs.push((list, vec));
    }
    for (list, vec) in pairs {
        assert!(list.iter().eq(&vec) && list.iter().rev().eq(vec.iter().rev()));
        assert_eq!((list.len(), list.last(), list.get(vec.len())), (vec.len(), vec.last(), None));
    }
}

#[test]
fn a_very_long_one_does_not_overflow_the_stack() {
    let list: LongList<u32> = (0..200_000).collect();
    let mut other = list.clone();
    other.truncate(100_000);
    assert_ne!(Checksum::of(&list), Checksum::of(&other));
    drop(list);
    assert_eq!(other[99_999], 99_999);
}

#[test]
fn an_action_serialises_as_many_items_in_a_long_list_as_in_a_short_one() {
    let work = |count| {
        let mut game = with_marks(count);
        let mut feed = Feed::new(To::ALL);
        let edits = [Edit::Pop(0), Edit::Push(1, "new".into()), Edit::Pop(3), Edit::Refused];
        let [_first, later @ ..] = edits.map(|one| {
            SERIALISED.set(0);
            edit(&mut game, one);
            game.check_save().unwrap();
            game.checksum();
            feed.collect(&mut game, &mut |_| {});
            SERIALISED.get()
        });
        later
    };
    assert_eq!(work(10), [5, 0, 0]);
    assert_eq!(work(10_000), [5, 0, 0]);
}

#[test]
fn the_checksum_follows_the_items_and_not_how_they_came() {
    let list = |items: &[u8]| items.iter().copied().collect::<LongList<u8>>();
    let mut edited = list(&[1, 2, 9]);
    Checksum::of(&edited);
    edited.pop();
    edited.push(3);
    assert_eq!(Checksum::of(&edited), Checksum::of(&list(&[1, 2, 3])));
    for other in [&[0, 2, 3][..], &[2, 1, 3], &[1, 2], &[]] {
        assert_ne!(Checksum::of(&edited), Checksum::of(&list(other)));
    }
    assert_ne!(Checksum::of(&(list(&[1]), list(&[]))), Checksum::of(&(list(&[]), list(&[1]))));
    let nested = |last| LongList::from_iter([list(&[1, last])]);
    assert_ne!(Checksum::of(&nested(2)), Checksum::of(&nested(3)));
}

#[test]
fn a_save_holds_every_item_even_after_a_game_has_panicked() {
    struct Panics;
    impl serde::Serialize for Panics {
        fn serialize<S: serde::Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
            panic!("a game's own fault")
        }
    }
    let game = with_marks(3);
    catch_unwind(AssertUnwindSafe(|| Checksum::of(&Panics))).unwrap_err();
    let copy = Match::<Sheets>::restore(&game.save(), Arc::new(Pack::built_in().unwrap())).unwrap();
    assert_eq!(copy.game().sheets["a"].len(), 3);
    assert_eq!(copy.checksum(), game.checksum());
}

#[test]
fn an_item_that_would_not_survive_a_restart_is_named() {
    let mut game = with_marks(3);
    game.check_save().unwrap();
    sheet(&mut game).extend([Mark(Some(f64::NAN), String::new()), Mark(None, String::new())]);
    let message = game.check_save().unwrap_err().message;
    assert!(message.contains("`state.sheets.a[3][0]` reads back as something else"), "{message}");
}

#[test]
fn an_item_passes_the_check_only_if_it_is_shallow_enough_to_restore() {
    for depth in 100..130 {
        let mut game = with_marks(0);
        game.game_mut().values.push((0..depth).fold(json!(0), |inner, _| json!([inner])));
        let restored = Match::<Sheets>::restore(&game.save(), Arc::new(Pack::built_in().unwrap()));
        assert_eq!(game.check_save().is_ok(), restored.is_ok(), "{depth}");
    }
}

/// A host guards that call against a faulty game, and not the sending of the view.
#[test]
#[should_panic = "this mark cannot be serialised"]
fn an_item_that_cannot_be_serialised_fails_as_its_view_is_drawn() {
    let mut game = with_marks(3);
    sheet(&mut game).extend(["faulty", "sound"].map(|text| Mark(None, text.into())));
    Feed::new(To::AUDIENCE).collect_documents(&mut game, &mut |_| {});
}

#[test]
fn a_view_is_sent_when_its_text_changes_and_only_then() {
    let mut game = with_marks(3);
    let mut feed = Feed::new(To::AUDIENCE);
    let mut is_sent = |game: &mut Match<Sheets>| {
        let mut whole = Vec::new();
        game.write_view(Viewer::Audience, &mut whole);
        let mut sent = None;
        feed.collect(game, &mut |output| {
            if let Output::View(_, json) = output {
                sent = Some(json.clone());
            }
        });
        sent.inspect(|json| assert_eq!(json.as_bytes(), whole)).is_some()
    };
    assert!(is_sent(&mut game));
    edit(&mut game, Edit::Rebuild);
    assert!(!is_sent(&mut game));
    edit(&mut game, Edit::Pop(1));
    edit(&mut game, Edit::Push(1, "[\t]".into()));
    assert!(is_sent(&mut game));
    game.game_mut().raw = Some(RawValue::from_string("[\t]".into()).unwrap());
    assert!(is_sent(&mut game));
}
