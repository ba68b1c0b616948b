//! Teams and roles, from a setup to the results.

use std::sync::Arc;

use serde_json::Value;
use shindig_core::*;
use shindig_test_games::tug::{self, Tug};

use crate::jar::{self, Jar};

fn setup(players: usize, teams: &[u8], roles: &[u8]) -> Setup {
    let teams = teams.iter().copied().map(Team).collect();
    let roles = roles.iter().copied().map(Role).collect();
    Setup { teams, roles, ..Setup::numbered(7, players) }
}

fn parts<const KIND: usize>(game: &Match<Tug<KIND>>) -> Value {
    json!(game.view(Viewer::Audience))
}

#[test]
fn a_seat_that_is_given_nothing_gets_the_smallest_team_and_the_first_role() {
    let game = Match::<Tug>::new(setup(5, &[1, 1], &[1])).unwrap();
    assert_eq!(parts(&game), json!([[1, 1], [1, 0], [0, 0], [0, 0], [0, 0]]));
    assert_eq!(game.players().teammates(Team(1)), To::seat(Seat(0)) | To::seat(Seat(1)));
    assert_eq!(game.players().team(Seat(5)), None);
}

#[test]
fn a_game_may_have_teams_alone_or_roles_alone() {
    let teams_alone = Match::<Tug<1>>::new(setup(3, &[1], &[])).unwrap();
    assert_eq!(parts(&teams_alone), json!([[1, null], [0, null], [2, null]]));
    let roles_alone = Match::<Tug<2>>::new(setup(2, &[], &[1])).unwrap();
    let restored =
        Match::<Tug<2>>::restore(&roles_alone.save(), Arc::new(Pack::built_in().unwrap()));
    assert_eq!(parts(&restored.unwrap()), json!([[null, 1], [null, 0]]));
}

#[test]
fn a_bad_setup_is_told_what_is_wrong() {
    let refusal = |setup| Match::<Tug>::new(setup).err().unwrap();
    let unknown_team = "Tug has no team 2. Choose from: 0 (Red), 1 (Blue).";
    assert_eq!(refusal(setup(2, &[0, 2], &[])), ErrorCode::UnknownTeam.fixed(unknown_team));
    assert_eq!(refusal(setup(2, &[], &[9])).code, "UNKNOWN_ROLE");
    let too_many = ErrorCode::PlayerCount.fixed("`teams` has 3 entries for 2 players.");
    assert_eq!(refusal(setup(2, &[0, 1, 0], &[])), too_many);
    assert_eq!(refusal(setup(2, &[], &[0, 1, 0])).code, "PLAYER_COUNT");
    let unasked = Match::<Tug<2>>::new(setup(2, &[0], &[])).err().unwrap();
    assert_eq!(unasked.message, "Tug has no team 0. It asks for none.");
}

#[test]
fn a_latecomer_takes_a_leavers_side_and_the_save_replay_and_results_agree() {
    let setup = setup(4, &[1, 1, 0, 0], &[0, 1]);
    let header = Header::new(&Tug::<0>::INFO, setup.clone()).to_line();
    let mut game = Match::<Tug>::new(setup).unwrap();
    game.presence(Millis(1), Seat(0), Presence::Leave).unwrap();
    game.presence(Millis(1), Seat(2), Presence::Disconnect).unwrap();
    let lines = game.take_journal();
    let mut game =
        Match::<Tug>::restore(&game.save(), Arc::new(Pack::built_in().unwrap())).unwrap();
    let late = game.join(Millis(2), "Late").unwrap();
    game.input(Millis(3), late, ()).unwrap();
    game.end(Millis(4), End::Early).unwrap();
    assert_eq!(parts(&game), json!([[1, 0], [1, 1], [0, 0], [0, 0], [1, 0]]));

    let results = game.log().final_results;
    let team = |seat| results.of(seat).unwrap().team.as_deref().unwrap();
    assert_eq!(Vec::from_iter(Seat::all(5).map(team)), ["Blue", "Blue", "Red", "Red", "Blue"]);

    let registry = tug::added_to(Registry::new());
    let journal = header + &lines + &game.take_journal();
    assert_eq!(Replay::verify(&registry, &journal).unwrap().results(), results);
    for (from, to) in [("[1,1,0,0]", "[1,1,1,0]"), (r#""roles":[0,1]"#, r#""roles":[1,1]"#)] {
        let error = Replay::verify(&registry, &journal.replace(from, to)).err().unwrap();
        assert!(error.message.contains("checksum mismatch"), "{error}");
    }
}

#[test]
fn a_game_that_asks_for_neither_has_no_trace_of_them() {
    let game = Match::<Jar>::new(jar::setup()).unwrap();
    let roster = Vec::from_iter(game.players().names().into_iter().map(|name| (name, "Connected")));
    assert_eq!(json!(game.players()), json!(roster));
    let texts = [Header::new(&Jar::INFO, jar::setup()).to_line(), json!(Jar::INFO).to_string()];
    assert!(texts.iter().all(|text| !text.contains("\"team") && !text.contains("\"roles")));
}

#[test]
fn a_catalogue_says_that_a_game_with_teams_supports_them() {
    let listings = tug::added_to(Registry::new()).listings();
    let supports = listings.iter().map(|listing| listing.info.supports_teams);
    assert_eq!(Vec::from_iter(supports), [true, true, false]);
}
