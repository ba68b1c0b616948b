use shindig_core::*;
use shindig_test_games::swarm::{ENTITIES, Fly, Input, Lamp, Swarm};

const ANA: Viewer = Viewer::Player(Seat(0));
const BO: Viewer = Viewer::Player(Seat(1));
const CY: Viewer = Viewer::Player(Seat(2));

/// The lamps are at 0, 70 and 140.
struct Field<const TEAMS: bool> {
    game: Match<Swarm<TEAMS>>,
    feed: Feed,
}

impl<const TEAMS: bool> Field<TEAMS> {
    fn new(watched: To) -> Self {
        let mut field =
            Self { game: Match::new(Setup::numbered(1, 3)).unwrap(), feed: Feed::new(watched) };
        field.collect();
        field
    }

    fn collect(&mut self) -> Vec<Frame> {
        let mut sent = Vec::new();
        self.feed.collect(&mut self.game, &mut |output| {
            if let Output::Frame(frame) = output {
                sent.push(frame.clone());
            }
        });
        sent
    }

    /// Has the next frame hold these flies, each a key and a place.
    fn show(&mut self, flies: &[(u32, f32)]) -> Vec<Frame> {
        self.game.advance(self.game.deadline().unwrap());
        self.game.game_mut().flies = flies.iter().map(|&(key, x)| (key, x, 1)).collect();
        self.collect()
    }

    /// Each is an id and a place.
    fn flies(&self, viewer: Viewer) -> Vec<(u32, f32)> {
        let frame = self.feed.frame_for(viewer).unwrap();
        frame.entities::<Fly>().map(|(id, fly)| (id, fly.x)).collect()
    }
}

#[test]
fn each_seat_gets_its_own_frame_and_the_one_to_broadcast_has_no_secret() {
    let mut field = Field::<false>::new(To::ALL);
    let sent = field.show(&[(7, 10.3), (8, 75.0), (9, 199.0)]);
    assert_eq!([ANA, BO, CY].map(|one| field.flies(one)), [&[(0, 10.25)][..], &[(0, 75.0)], &[]]);
    assert_eq!(field.flies(Viewer::Spectator).len(), 3);
    assert_eq!(sent.len(), 1);
    assert_eq!(Some(&sent[0]), field.feed.frame_for(Viewer::Audience));
    assert!(sent[0].tables.iter().all(|table| table.ids.is_empty()));
    assert_eq!(field.feed.frame_for(Viewer::Player(Seat(3))), field.feed.frame());
}

#[test]
fn a_team_shares_one_frame() {
    let mut field = Field::<true>::new(To::ALL);
    field.show(&[(7, 10.0), (8, 75.0), (9, 150.0)]);
    let [ana, bo, cy] = [ANA, BO, CY].map(|one| field.feed.frame_for(one).unwrap());
    assert!(std::ptr::eq(ana, cy));
    assert_eq!([ana.group, bo.group], [Group::Team(Team(0)), Group::Team(Team(1))]);
    assert_eq!([ANA, BO].map(|one| field.flies(one)), [&[(0, 10.0), (1, 150.0)][..], &[(0, 75.0)]]);
}

#[test]
fn an_id_lasts_while_its_entity_is_in_view_and_is_never_used_again() {
    let mut field = Field::<false>::new(To::ALL);
    field.show(&[(5, 30.0), (6, 20.0)]);
    assert_eq!(field.flies(ANA), [(0, 20.0), (1, 30.0)]);
    field.show(&[(5, 10.0), (6, 99.0), (1, 5.0)]);
    assert_eq!(field.flies(ANA), [(1, 10.0), (2, 5.0)]);
    field.show(&[(6, 20.0), (1, 5.0), (5, 10.0)]);
    assert_eq!(field.flies(ANA), [(1, 10.0), (2, 5.0), (3, 20.0)]);
}

#[test]
fn a_games_keys_and_order_change_nothing_in_a_frame() {
    let rng = &mut Rng::new(3);
    let mut fields = [(); 2].map(|()| Field::<false>::new(To::ALL));
    for _ in 0..100 {
        // With so few places, flies often come together and look alike for a while.
        let place = |key: u32| (key, [10.0, 10.0, 20.0, 99.0][rng.below(4) as usize]);
        let mut flies = Vec::from_iter((0..12).map(place));
        fields[0].show(&flies);
        flies.iter_mut().for_each(|(key, _)| *key = 1000 - *key * 7);
        rng.shuffle(&mut flies);
        fields[1].show(&flies);
        assert_eq!(fields[0].feed.frame_for(ANA), fields[1].feed.frame_for(ANA));
    }
}

#[test]
fn the_row_that_leaves_a_pile_does_not_tell_its_key() {
    for dealt in 0..4 {
        let mut field = Field::<false>::new(To::ALL);
        let mut pile = [0, 1, 2, 3].map(|key| (key, 10.0));
        field.show(&pile);
        pile[dealt].1 = 5.0;
        field.show(&pile);
        assert_eq!(field.flies(ANA), [(0, 5.0), (1, 10.0), (2, 10.0), (3, 10.0)]);
        pile[dealt].1 = 20.0;
        pile[(dealt + 1) % 4].1 = 99.0;
        field.show(&pile);
        assert_eq!(field.flies(ANA), [(0, 20.0), (1, 10.0), (2, 10.0)]);
    }
}

#[test]
fn no_id_outlasts_a_frame_that_its_group_missed() {
    let mut field = Field::<false>::new(ANA.into());
    field.show(&[(5, 30.0)]);
    field.feed.watch(To::NOBODY);
    field.show(&[(5, 99.0)]);
    field.feed.watch(ANA.into());
    field.show(&[(5, 10.0)]);
    assert_eq!(field.flies(ANA), [(1, 10.0)]);
}

#[test]
fn a_group_is_drawn_only_while_it_is_watched_and_at_once_when_it_is() {
    let mut field = Field::<false>::new(ANA.into());
    field.show(&[(8, 75.0)]);
    assert_eq!(field.feed.frame_for(BO), None);
    field.feed.watch(BO.into());
    assert_eq!(field.collect(), []);
    assert_eq!(field.flies(BO), [(0, 75.0)]);
    field.show(&[]);
    assert_eq!(field.feed.frame_for(ANA), None);
}

#[test]
fn bots_and_replays_get_their_own_groups_frames() {
    let registry = Registry::new().with::<Swarm<false>>();
    let setup = Setup::numbered(1, 3);
    let mut journal = Header::new(&Swarm::<false>::INFO, setup.clone()).to_line();
    let mut table = registry.get("swarm").unwrap().bot_table(setup, To::NOBODY).unwrap();
    table.advance(Millis::seconds(60), &mut |_, _| {});
    journal += &table.game_mut().take_journal();
    assert!(journal.matches("moveTo").count() > 300, "only a bot that sees a fly moves");

    let mut last = Frame::default();
    Replay::run(&registry, &journal, Some(BO), |_, shown| {
        if let Shown::Frame(frame) = shown {
            assert_eq!(Vec::from_iter(frame.entities::<Lamp>().map(|(_, lamp)| lamp.seat)), [1]);
            last = frame.clone();
        }
    })
    .unwrap();
    assert_eq!(last.at, table.game().now());
}

#[test]
fn a_page_has_the_names_in_camel_case() {
    let mut field = Field::<false>::new(To::ALL);
    field.show(&[(7, 10.5)]);
    assert_eq!(
        field.feed.frame_for(ANA).unwrap().to_json()["entities"],
        json!({
            "lamps": [{ "id": 0, "x": 0.0, "seat": 0 }],
            "fireFlies": [{ "id": 0, "x": 10.5, "speed": 1, "isLit": true }],
        })
    );
    let declared = json!(ENTITIES[1]);
    assert_eq!(declared["name"], "fireFlies");
    assert_eq!(declared["fields"][2], json!({ "name": "isLit", "scale": 1.0, "kind": "flag" }));
}

#[test]
#[should_panic(expected = "two of a frame's fire_flies have the key 7")]
fn a_key_used_twice_is_the_games_error() {
    Field::<false>::new(To::ALL).show(&[(7, 1.0), (8, 2.0), (7, 3.0)]);
}

#[test]
#[should_panic(expected = "(3 lamps, 21844 fire_flies) have 65538 values, and the limit is 65,536")]
fn too_many_entities_are_the_games_error() {
    let mut field = Field::<false>::new(To::SPECTATOR);
    field.game.input(Millis::ZERO, Seat(0), Input::Hatch(21_843)).unwrap();
    field.game.write_frame(Group::Spectator, &mut Frame::default());
    field.game.input(Millis::ZERO, Seat(0), Input::Hatch(1)).unwrap();
    field.game.write_frame(Group::Spectator, &mut Frame::default());
}

#[test]
#[should_panic(expected = "4096 world and seat values, and the limit is 4,095")]
fn too_many_values_are_the_games_error() {
    Frame { values: vec![0; 4095], ..Frame::default() }.assert_within_limits();
    Frame { values: vec![0; 4096], ..Frame::default() }.assert_within_limits();
}
