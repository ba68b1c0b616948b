//! Choosing teams and roles.

use serde_json::{Value, json};
use shindig_core::Rng;
use shindig_lobby::Command::*;
use shindig_lobby::{Limits, MemberId, PartView, PartyPhase, Role};
use shindig_test_games::{keeper, tug};

use crate::evening::*;

/// Tug is the chosen game.
pub fn tug_for(count: usize) -> Evening {
    let games = tug::added_to(keeper::registry());
    let mut evening = Evening::served(count, services_for(games, Limits::default()));
    evening.order(PickGame { game: "tug".into() });
    evening
}

fn choose(evening: &mut Evening, member: MemberId, team: &str) -> String {
    evening.ask(member, ChooseTeam { team: Some(team.into()) })
}

fn assign(evening: &mut Evening, member: MemberId, team: &str) {
    evening.order(AssignTeam { member, team: Some(team.into()) });
}

/// The initials of the teams that the room shows, with a dash for a player who has none.
fn shown(evening: &Evening) -> String {
    let initial =
        |part: &PartView| part.team.as_ref().map_or('-', |team| team.as_bytes()[0].into());
    evening.view().parts.values().map(initial).collect()
}

/// Each seat's team and role as the game has them, in a match that is then called off.
fn dealt(evening: &mut Evening, game: &str) -> Value {
    evening.play(game);
    let view = evening.sees(ANA);
    evening.order(Abort);
    evening.order(Skip);
    view
}

fn dealt_teams(evening: &mut Evening, game: &str) -> Vec<u64> {
    let seats = dealt(evening, game);
    seats.as_array().unwrap().iter().map(|seat| seat[0].as_u64().unwrap()).collect()
}

#[test]
fn choices_reach_the_game_and_last_through_a_match_and_a_crash() {
    let mut evening = tug_for(4);
    assert_eq!([ANA, DI].map(|member| choose(&mut evening, member, "Blue")), ["OK", "OK"]);
    assert_eq!(evening.ask(BO, ChooseRole { role: "Anchor".into() }), "OK");
    assert_eq!(shown(&evening), "B--B");
    let expected = json!([[1, 0], [0, 1], [0, 0], [1, 0]]);
    assert_eq!(dealt(&mut evening, "tug"), expected);
    evening.crash();
    evening.join("Ana").unwrap();
    assert_eq!(dealt(&mut evening, "tug"), expected);
}

#[test]
fn a_full_team_goes_to_those_who_asked_first_and_the_next_gets_a_place_that_comes_free() {
    let mut evening = tug_for(4);
    for member in [DI, CY, BO, ANA, DI] {
        assert_eq!(choose(&mut evening, member, "Red"), "OK");
    }
    assert_eq!(shown(&evening), "--RR");
    assert_eq!(dealt_teams(&mut evening, "tug"), [1, 1, 0, 0]);
    evening.join("Ed").unwrap();
    assert_eq!(shown(&evening), "-RRR-");
}

#[test]
fn two_players_can_swap_and_one_who_hops_pushes_nobody_out() {
    let mut evening = tug_for(2);
    choose(&mut evening, ANA, "Red");
    choose(&mut evening, BO, "Blue");
    choose(&mut evening, ANA, "Blue");
    assert_eq!(shown(&evening), "-B");
    choose(&mut evening, BO, "Red");
    assert_eq!(shown(&evening), "BR");
}

#[test]
fn teams_close_with_the_instructions_and_roles_with_the_countdown() {
    let mut evening = tug_for(2);
    let attempts = |evening: &mut Evening| {
        [choose(evening, BO, "Red"), evening.ask(BO, ChooseRole { role: "Anchor".into() })]
    };
    evening.order(Start);
    assert_eq!(attempts(&mut evening), ["WRONG_PHASE", "OK"]);
    assert_eq!(shown(&evening), "RB");
    for _countdown_and_match in 0..2 {
        evening.order(Skip);
        assert_eq!(attempts(&mut evening), ["WRONG_PHASE", "WRONG_PHASE"]);
    }
    assert_eq!(evening.sees(ANA), json!([[0, 0], [1, 1]]));
}

#[test]
fn the_host_can_make_teams_uneven_but_not_empty_and_a_guest_cannot_undo_it() {
    let mut evening = tug_for(4);
    choose(&mut evening, DI, "Red");
    [ANA, BO, CY].into_iter().for_each(|member| assign(&mut evening, member, "Red"));
    assert_eq!(dealt_teams(&mut evening, "tug"), [0, 0, 0, 1]);
    assign(&mut evening, DI, "Red");
    assert_eq!(dealt_teams(&mut evening, "tug").iter().sum::<u64>(), 1);

    evening.ask(BO, Leave);
    evening.join("Bo").unwrap();
    assert_eq!(choose(&mut evening, BO, "Blue"), "TEAM_ASSIGNED");
    assert_eq!(evening.ask(BO, ChooseTeam { team: None }), "TEAM_ASSIGNED");
    evening.order(AssignTeam { member: BO, team: None });
    assert_eq!(choose(&mut evening, BO, "Blue"), "OK");
    assert_eq!(shown(&evening), "RBRR");
}

#[test]
fn a_team_whose_players_leave_during_the_countdown_is_filled_again() {
    let mut evening = tug_for(4);
    [ANA, BO].into_iter().for_each(|member| assign(&mut evening, member, "Red"));
    evening.order(Start);
    evening.order(Skip);
    assert_eq!([CY, DI].map(|member| evening.ask(member, Leave)), ["OK", "OK"]);
    evening.order(Skip);
    assert_eq!(evening.sees(ANA), json!([[0, 0], [1, 0]]));
}

#[test]
fn one_player_has_nobody_to_play_against() {
    assert_eq!(tug_for(1).ask(ANA, Start), "TOO_FEW_PLAYERS");
}

#[test]
fn people_are_spread_before_bots_and_bots_take_the_roles_that_their_team_lacks() {
    let mut evening = tug_for(1);
    evening.order(AddBot);
    evening.join("Bo").unwrap();
    evening.order(AddBot);
    assert_eq!(dealt(&mut evening, "tug"), json!([[0, 0], [0, 1], [1, 0], [1, 1]]));
    evening.order(AssignRole { member: MemberId(2), role: "Puller".into() });
    assert_eq!(dealt(&mut evening, "tug")[1], json!([0, 0]));
}

#[test]
fn a_choice_passes_to_another_game_only_by_its_name() {
    let mut evening = tug_for(3);
    choose(&mut evening, ANA, "Red");
    assign(&mut evening, BO, "Blue");
    evening.ask(CY, ChooseRole { role: "Anchor".into() });
    assert_eq!(dealt(&mut evening, "three-way"), json!([[2, null], [0, null], [1, null]]));
    assert_eq!([choose(&mut evening, CY, "Blue"), shown(&evening)], ["UNKNOWN_TEAM", "R--"]);
    assert_eq!(dealt(&mut evening, "free-for-all"), json!([[null, 0], [null, 0], [null, 1]]));
    evening.order(PickGame { game: "plain".into() });
    assert_eq!(json!(evening.view()).get("parts"), None);
    evening.order(PickGame { game: "tug".into() });
    assert_eq!(shown(&evening), "RB-");
}

#[test]
fn a_game_that_wins_a_vote_leaves_time_to_choose() {
    let games = tug::added_to(shindig_core::Registry::new());
    let mut evening = Evening::served(3, services_for(games, Limits::default()));
    evening.order(CallVote);
    evening.order(Vote { game: "three-way".into() });
    assert_eq!(choose(&mut evening, ANA, "Red"), "WRONG_PHASE");
    evening.order(Skip);
    assert_eq!(choose(&mut evening, ANA, "Gold"), "OK");
    evening.wait(60);
    assert_eq!((evening.phase(), &evening.sees(ANA)[0][0]), (PartyPhase::Playing, &json!(1)));
}

#[test]
fn a_refused_choice_says_why_and_changes_nothing() {
    let mut evening = tug_for(2);
    let watcher = evening.join_as("Cy", Role::Audience).unwrap();
    choose(&mut evening, BO, "Red");
    let before = evening.save().0;
    let red = || Some("Red".to_owned());
    for (sender, command, code) in [
        (BO, ChooseTeam { team: Some("red".into()) }, "UNKNOWN_TEAM"),
        (BO, ChooseRole { role: "Referee".into() }, "UNKNOWN_ROLE"),
        (watcher, ChooseTeam { team: red() }, "NOT_PLAYING"),
        (ANA, AssignTeam { member: watcher, team: red() }, "NOT_PLAYING"),
        (ANA, AssignTeam { member: ED, team: red() }, "NO_SUCH_MEMBER"),
        (BO, AssignTeam { member: BO, team: red() }, "NOT_HOST"),
        (BO, AssignRole { member: ANA, role: "Anchor".into() }, "NOT_HOST"),
        (BO, ShuffleTeams, "NOT_HOST"),
    ] {
        assert_eq!(evening.ask(sender, command), code);
    }
    assert_eq!(evening.save().0, before);
}

#[test]
fn a_shuffle_frees_everyone_and_can_give_any_even_teams() {
    let mut evening = tug_for(4);
    assign(&mut evening, BO, "Red");
    let shuffle = |_| {
        evening.order(ShuffleTeams);
        shown(&evening)
    };
    let seen = std::collections::BTreeSet::from_iter((0..60).map(shuffle));
    assert_eq!(Vec::from_iter(seen), ["BBRR", "BRBR", "BRRB", "RBBR", "RBRB", "RRBB"]);
    assert_eq!(choose(&mut evening, BO, "Blue"), "OK");
}

#[test]
fn a_new_device_gets_the_choices_of_the_old() {
    let mut evening = tug_for(2);
    assign(&mut evening, BO, "Red");
    evening.drop(BO);
    let to = evening.join("Cy").unwrap();
    evening.order(GiveBack { from: BO, to });
    assert_eq!(shown(&evening), "-R");
}

#[test]
fn whatever_is_chosen_no_team_is_empty_and_only_the_host_makes_them_uneven() {
    let rng = &mut Rng::new(0);
    for round in 0..200 {
        let host_meddles = round % 2 == 1;
        let mut evening = tug_for(3);
        evening.order(PickGame { game: "three-way".into() });
        // Some have more players than the game has seats.
        let players = 3 + rng.below(13);
        (3..players).for_each(|number| drop(evening.join(&format!("Guest {number}"))));
        for _ in 0..rng.below(30) {
            let member = MemberId(1 + rng.below(players));
            let team = rng.pick(&["Red", "Red", "Red", "Gold"]).unwrap();
            match host_meddles && rng.chance(0.8) {
                true => assign(&mut evening, member, team),
                false => drop(choose(&mut evening, member, team)),
            }
        }
        let promised = evening.view().parts;
        let teams = dealt_teams(&mut evening, "three-way");
        let mut sizes = [0, 1, 2].map(|team| teams.iter().filter(|&&one| one == team).count());
        sizes.sort_unstable();
        assert!(sizes[0] > 0 && (host_meddles || sizes[2] - sizes[0] <= 1), "{round}: {sizes:?}");
        for (part, team) in promised.values().zip(teams) {
            let team = ["Green", "Gold", "Red"][team as usize];
            assert!(part.team.as_ref().is_none_or(|promised| promised == team), "{round}");
        }
    }
}
