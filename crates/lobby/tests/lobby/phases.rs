//! The course of an evening: waits, votes, settings and standings.

use std::collections::BTreeSet;

use serde_json::json;
use shindig_core::Millis;
use shindig_lobby::{Command::*, PartyPhase::*, Role, Room};

use crate::evening::*;

fn candidates(evening: &Evening) -> Vec<String> {
    evening.view().candidates.into_iter().map(|one| one.game).collect()
}

#[test]
fn when_everyone_idles_each_phase_lasts_its_time_and_leads_on() {
    let mut evening = Evening::of(2);
    evening.order(CallVote);
    evening.order(Vote { game: "plain".into() });
    let mut seen = vec![];
    while evening.phase() != Waiting {
        let phase = evening.phase();
        let due = evening.party.deadline().unwrap();
        seen.push((phase, (due - evening.now).0 / 1000));
        evening.party.advance(due - Millis(1));
        assert_eq!(evening.phase(), phase);
        evening.now = due;
        evening.wait(0);
    }
    let before = [(Voting, 30), (GameSettings, 30), (Instructions, 15), (Countdown, 3)];
    assert_eq!(seen, [&before[..], &[(Playing, 300), (RoundResults, 10)]].concat());
}

#[test]
fn one_long_step_of_time_is_as_good_as_many() {
    let saves = [1, 400].map(|step| {
        let mut evening = Evening::of(3);
        evening.order(AddBot);
        evening.order(CallVote);
        evening.drop(ANA);
        (0..400 / step).for_each(|_| evening.wait(step));
        assert_eq!(evening.view().matches_played, 1);
        evening.save().0
    });
    assert_eq!(saves[0], saves[1]);
}

#[test]
fn the_host_may_skip_any_wait_but_not_a_match() {
    let mut evening = Evening::of(2);
    evening.order(CallVote);
    evening.order(Vote { game: "plain".into() });
    for next in [GameSettings, Instructions, Countdown, Playing] {
        evening.order(Skip);
        assert_eq!(evening.phase(), next);
    }
    assert_eq!(evening.ask(ANA, Skip), "WRONG_PHASE");
    evening.score(&[1, 2]);
    evening.order(Skip);
    assert_eq!(evening.phase(), Waiting);
}

#[test]
fn instructions_end_once_every_person_about_to_play_is_ready() {
    let mut evening = Evening::of(3);
    evening.join_as("Di", Role::Audience).unwrap();
    evening.order(AddBot);
    evening.order(Start);
    evening.ask(ANA, Ready);
    evening.ask(BO, Ready);
    assert_eq!(evening.phase(), Instructions);
    evening.drop(CY);
    assert_eq!(evening.phase(), Countdown);
}

#[test]
fn a_game_with_its_own_countdown_is_not_counted_down_twice() {
    let mut evening = Evening::of(2);
    evening.order(PickGame { game: "action".into() });
    evening.order(Start);
    evening.wait(15);
    assert_eq!(evening.phase(), Playing);
}

#[test]
fn a_match_that_cannot_begin_says_why() {
    let mut evening = Evening::of(1);
    assert_eq!([evening.ask(ANA, Start), evening.ask(ANA, CallVote)], ["TOO_FEW_PLAYERS"; 2]);
    evening.join("Bo").unwrap();
    evening.services.refuse_matches(true);
    assert_eq!(evening.ask(ANA, Start), "UNAVAILABLE");
    evening.services.refuse_matches(false);
    evening.order(Start);
    evening.ask(BO, Leave);
    evening.wait(18);
    assert_eq!(evening.phase(), Waiting);
    assert_eq!(evening.last_chat().text, "Plain needs at least 2 players.");
}

#[test]
fn a_vote_offers_up_to_five_games_that_there_are_enough_players_for() {
    let mut evening = Evening::of(2);
    evening.order(CallVote);
    assert!(!candidates(&evening).contains(&"strict".into()));
    assert_eq!(evening.ask(BO, Vote { game: "strict".into() }), "NOT_A_CANDIDATE");
    evening.join("Cy").unwrap();
    let mut offered = BTreeSet::new();
    for _ in 0..10 {
        evening.order(Abort);
        evening.order(CallVote);
        assert_eq!(candidates(&evening).len(), 5);
        offered.extend(candidates(&evening));
    }
    assert_eq!(offered.len(), 6);
}

#[test]
fn each_player_has_one_changeable_vote_whose_tally_alone_is_public() {
    let views = [[BO, CY], [CY, BO]].map(|[one, other]| {
        let mut evening = Evening::of(3);
        evening.join_as("Di", Role::Audience).unwrap();
        evening.order(CallVote);
        let games = candidates(&evening);
        let vote = |index: usize| Vote { game: games[index].clone() };
        assert_eq!(evening.ask(DI, vote(0)), "NOT_PLAYING");
        for (voter, index) in [(ANA, 0), (one, 1), (other, 2), (ANA, 2)] {
            assert_eq!(evening.ask(voter, vote(index)), "OK");
        }
        assert!(evening.view().candidates.iter().map(|one| one.votes).eq([0, 1, 2, 0, 0]));
        assert_eq!(evening.party.you(one).vote.as_ref(), Some(&games[1]));
        let view = evening.party.public_view();
        evening.wait(30);
        assert_eq!(evening.view().game, games[2]);
        view
    });
    assert_eq!(views[0], views[1]);
}

#[test]
fn a_tie_is_drawn_among_the_tied() {
    let mut evening = Evening::of(2);
    let mut winners = BTreeSet::new();
    for _ in 0..20 {
        evening.order(CallVote);
        evening.ask(ANA, Vote { game: "fifth".into() });
        evening.ask(BO, Vote { game: "batched".into() });
        evening.order(Skip);
        winners.insert(evening.view().game);
    }
    assert_eq!(Vec::from_iter(winners), ["batched", "fifth"]);
}

#[test]
fn settings_are_fitted_kept_for_each_game_and_played_with() {
    let mut evening = Evening::of(2);
    for (asked, fitted) in [(9000, 600), (-3, 10), (25, 30)] {
        evening.set("seconds", asked);
        assert_eq!(json!(evening.view().settings), json!({ "seconds": fitted, "fault": "none" }));
    }
    evening.order(PickGame { game: "action".into() });
    assert_eq!(evening.view().settings["seconds"], 300);
    evening.play("plain");
    evening.wait(30);
    assert_eq!(evening.results().duration_ms, Millis::seconds(30));
}

#[test]
fn a_bad_setting_is_named_and_changes_nothing() {
    let mut evening = Evening::of(2);
    for (key, value) in [("colour", json!(1)), ("fault", json!(1)), ("fault", json!("other"))] {
        let command = json!({ "type": "setSettings", "settings": { "seconds": 20, key: value } });
        let why = evening.party.command(evening.now, ANA, &command.to_string()).unwrap_err();
        assert!(why.code == "INVALID_SETTING" && why.message.contains(key), "{why}");
        assert_eq!(evening.view().settings["seconds"], 300);
    }
}

#[test]
fn standings_sum_scores_and_wins_and_equal_scores_share_a_rank() {
    let mut evening = Evening::of(3);
    let standings = |evening: &Evening| {
        [ANA, BO, CY]
            .map(|id| evening.member(id))
            .map(|one| (one.score, one.wins, one.rank.unwrap()))
    };
    for scores in [[5, 5, 1], [1, 1, 2]] {
        evening.play("plain");
        evening.score(&scores);
    }
    evening.order(EndParty);
    evening.wait(600);
    assert_eq!((evening.phase(), evening.view().matches_played), (FinalStandings, 2));
    assert_eq!(standings(&evening), [(6, 1, 1), (6, 1, 1), (3, 1, 3)]);
    evening.order(Skip);
    assert_eq!((evening.phase(), standings(&evening)), (Waiting, [(0, 0, 1); 3]));
}

#[test]
fn the_opening_events_go_out_even_when_a_bot_is_seated_first() {
    let mut evening = Evening::of(1);
    evening.order(AddBot);
    evening.play("plain");
    assert_eq!(evening.party.outbox().events.len(), 2);
    evening.order(Abort);
    evening.play("plain");
    assert_eq!(evening.party.outbox().events.len(), 2, "the last match's events are gone");
}
