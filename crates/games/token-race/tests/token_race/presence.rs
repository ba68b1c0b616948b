//! The pause, and the ways in which a round is aborted.

use shindig_core::Presence::{Disconnect, Leave, Reconnect};
use shindig_core::{End, Game, Millis, Outcome, Presence, Seat, Viewer};
use shindig_token_race::{PhaseName, TokenRace};

use crate::round::{Round, phase, positions, round, run, steer};

fn after(changes: &[(u64, u8, Presence)]) -> Round {
    let mut round = round(1);
    for &(at, seat, change) in changes {
        round.presence(Millis(at), Seat(seat), change).unwrap();
    }
    round
}

fn ending(mut round: Round) -> (Option<String>, u64) {
    round.advance(Millis::seconds(200));
    let results = round.results();
    assert_eq!(results.rankings.is_empty(), results.outcome == Outcome::Aborted);
    assert_eq!(results.reason.is_some(), results.outcome == Outcome::Aborted);
    (results.reason, results.duration_ms.0)
}

#[test]
fn a_drop_freezes_both_runners_and_the_clock() {
    let mut round = round(1);
    steer(&mut round, 0, [0.0, 1.0]);
    steer(&mut round, 1, [0.0, 1.0]);
    round.presence(Millis(3500), Seat(0), Disconnect).unwrap();
    round.advance(Millis(18_499));
    let view = round.view(Viewer::Audience);
    assert_eq!((view.phase, view.ends_at), (PhaseName::Paused, Some(Millis(18_500))));
    assert_eq!((round.game().tick, view.time_left_ms), (10, Some(Millis(59_500))));
    assert_eq!(positions(&round), [[50, 850], [1250, 850]]);

    round.presence(Millis(18_499), Seat(0), Reconnect).unwrap();
    run(&mut round, 1);
    assert_eq!(positions(&round), [[50, 850], [1250, 870]], "only the old heading is forgotten");
    assert_eq!(ending(round), (None, 63_000 + 14_999));
}

#[test]
fn a_drop_in_the_countdown_holds_the_countdown() {
    let round = after(&[(1000, 1, Disconnect), (6000, 1, Reconnect)]);
    assert_eq!(phase(&round), PhaseName::Countdown);
    assert_eq!(ending(round), (None, 68_000));
}

#[test]
fn two_pauses_may_overlap_and_each_has_its_own_limit() {
    let both = [(5000, 0, Disconnect), (15_000, 1, Disconnect), (19_000, 0, Reconnect)];
    assert_eq!(ending(after(&both)), (Some("PAUSE_EXPIRED".into()), 30_000));
    assert_eq!(ending(after(&both[..2])), (Some("PAUSE_EXPIRED".into()), 20_000));
    let returned = after(&[both[0], both[1], both[2], (29_000, 1, Reconnect)]);
    assert_eq!(ending(returned), (None, 63_000 + 24_000));
}

#[test]
fn a_return_as_the_pause_expires_is_too_late() {
    let mut round = after(&[(5000, 0, Disconnect)]);
    assert_eq!(round.presence(Millis(20_000), Seat(0), Reconnect).unwrap_err().code, "MATCH_OVER");
}

#[test]
fn a_second_drop_or_leaving_aborts_at_once() {
    let twice = after(&[(5000, 0, Disconnect), (6000, 0, Reconnect), (9000, 0, Disconnect)]);
    assert_eq!(ending(twice), (Some("SECOND_DROP".into()), 9000));
    let left = after(&[(5000, 1, Leave)]);
    assert_eq!(left.log().digest.facts[0]["verdict"], "unfinished");
    assert_eq!(ending(left), (Some("PLAYER_LEFT".into()), 5000));
}

#[test]
fn a_voided_round_gives_its_reason_in_the_results_and_in_history() {
    let twice =
        [(5000, 1, Disconnect), (6000, 1, Reconnect), (7000, 0, Disconnect), (9000, 1, Disconnect)];
    for (changes, why) in [
        (&twice[..1], "Bo lost the connection and did not come back"),
        (&twice[..], "Bo lost the connection twice"),
        (&[(5000, 0, Disconnect), (6000, 1, Leave)][..], "Bo left"),
    ] {
        let mut round = after(changes);
        round.advance(Millis::seconds(200));
        assert_eq!(round.log().digest.summary, format!("Stopped with no winner: {why}"));
        let reason = round.results().reason.unwrap();
        assert!(TokenRace::INFO.labels.iter().any(|(code, _)| *code == reason), "{reason}");
    }
}

#[test]
fn a_round_that_the_host_ends_has_no_winner_in_the_results_or_in_history() {
    let mut round = round(1);
    round.game_mut().runners[0].score = 3;
    round.end(Millis(9000), End::Early).unwrap();
    let log = round.log();
    assert_eq!(log.final_results.winners(), []);
    assert_eq!(log.digest.summary, "Stopped with no winner");
    assert_eq!(log.digest.facts[0]["verdict"], "unfinished");
}
