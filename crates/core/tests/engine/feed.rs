use shindig_core::*;

use crate::jar::{Input, Jar, LENGTH, registry, setup, start};

const ANA: Viewer = Viewer::Player(Seat(0));
const BO: Viewer = Viewer::Player(Seat(1));

fn collect(feed: &mut Feed, game: &mut Match<Jar>) -> Vec<String> {
    let mut sent = Vec::new();
    feed.collect(game, &mut |output| {
        sent.push(match output {
            Output::View(viewer, _) => format!("view for {viewer:?}"),
            Output::Event(_, json) => format!("event {json}"),
            Output::Frame(frame) => format!("frame {:?} at {}", frame.values, frame.at.0),
        });
    });
    sent
}

fn watched(viewers: To) -> (Feed, Match<Jar>) {
    let mut feed = Feed::new(viewers);
    let mut game = start();
    collect(&mut feed, &mut game);
    (feed, game)
}

fn bot_table(seed: u64) -> Table {
    registry().get("jar").unwrap().bot_table(Setup::numbered(seed, 2), To::NOBODY).unwrap()
}

#[test]
fn events_come_before_changed_views_and_the_frame_comes_last() {
    let (mut feed, mut game) = watched(To::ALL);
    game.input(Millis(40), Seat(1), Input::Add { coins: 3 }).unwrap();
    let wanted = ["event 3", "view for Player(Seat(1))", "frame [1] at 40"];
    assert_eq!(collect(&mut feed, &mut game), wanted);
    assert_eq!(collect(&mut feed, &mut game), [""; 0]);
}

#[test]
fn a_viewer_gets_nothing_that_is_for_another() {
    let (mut feed, mut game) = watched(ANA.into());
    game.input(Millis(1), Seat(1), Input::Add { coins: 3 }).unwrap();
    assert_eq!(collect(&mut feed, &mut game), ["frame [0] at 1"]);
    assert_eq!(feed.view(BO), None);
}

#[test]
fn a_viewer_who_is_watched_again_gets_the_view_again() {
    let (mut feed, mut game) = watched(To::ALL);
    feed.watch(To::ALL.without(BO.into()));
    feed.watch(To::ALL);
    assert_eq!(collect(&mut feed, &mut game), ["view for Player(Seat(1))"]);
}

#[test]
fn a_latecomer_gets_a_view() {
    let (mut feed, mut game) = watched(To::ALL);
    game.join(Millis(1), "Cy").unwrap();
    assert_eq!(collect(&mut feed, &mut game), ["view for Player(Seat(2))"]);
}

#[test]
fn a_restored_match_offers_its_frame_again() {
    let (mut feed, mut game) = watched(To::NOBODY);
    assert_eq!(feed.frame(), None);
    game.advance(Millis(110));
    let mut game = Match::restore(&game.save(), Pack::built_in().unwrap().into()).unwrap();
    assert_eq!(collect(&mut feed, &mut game), ["frame [3] at 100"]);
}

#[test]
fn bots_play_the_same_match_for_a_seed_however_time_is_cut() {
    let played = |seed, step| {
        let mut table = bot_table(seed);
        (0..=LENGTH.0).step_by(step).for_each(|now| table.advance(Millis(now), &mut |_, _| {}));
        assert_eq!(table.deadline(), None);
        table.game().checksum()
    };
    assert_eq!(played(1, 10_000), played(1, 4));
    assert_ne!(played(1, 10_000), played(2, 10_000));
}

#[test]
fn a_bot_thinks_once_an_instant_though_its_own_input_sends_a_frame() {
    let mut table = bot_table(1);
    table.advance(Millis(100), &mut |_, _| {});
    assert_eq!(table.game().log().actions.len(), 2 * 3);
}

#[test]
fn a_bot_can_take_a_seat_in_mid_match_and_give_it_back() {
    let game = registry().get("jar").unwrap().clone();
    let mut table = Table::new(game.start(setup()).unwrap(), To::ALL);
    table.advance(Millis(1010), &mut |_, _| {});
    table.set_bot(Seat(1), game.bot(Millis(1010), Seat(1), Rng::new(1)));
    table.advance(Millis(2000), &mut |_, _| {});
    table.set_bot(Seat(1), None);
    table.advance(LENGTH, &mut |_, _| {});
    let times: Vec<_> = table.game().log().actions.iter().map(|action| action.at.0).collect();
    assert_eq!((times.first(), times.last()), (Some(&1010), Some(&2000)));
    assert_eq!(table.game().results().of(Seat(0)).unwrap().score, 0);
}

#[test]
#[should_panic(expected = "set_frame_layout")]
fn reading_a_frame_that_has_no_layout_says_how_to_give_it_one() {
    let _ = Frame::default().seat::<1>(Seat(0));
}
