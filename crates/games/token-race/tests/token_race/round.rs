//! A round to test with, and its clock.

use shindig_core::{Match, Millis, Outcome, Seat, Setup, Viewer};
use shindig_token_race::{Input, PhaseName, Point, Tile, TokenRace, Tokens};

pub type Round = Match<TokenRace>;

pub const GO: Millis = Millis::seconds(3);

pub fn round(seed: u64) -> Round {
    Match::new(Setup::new(seed, ["Ana", "Bo"])).unwrap()
}

/// A round at the end of its countdown, with just these runners and tokens.
pub fn arranged(positions: [Point; 2], tokens: &[Tile]) -> Round {
    let mut round = round(1);
    round.advance(GO);
    let game = round.game_mut();
    game.tokens = Tokens(std::array::from_fn(|slot| tokens.get(slot).copied()));
    for (runner, position) in game.runners.iter_mut().zip(positions) {
        runner.position = position;
    }
    round
}

pub fn steer(round: &mut Round, seat: u8, [dx, dy]: [f32; 2]) {
    round.input(round.now(), Seat(seat), Input::Move { dx, dy }).unwrap();
}

pub fn run(round: &mut Round, ticks: u64) {
    round.advance(round.now() + Millis(50 * ticks));
}

pub fn positions(round: &Round) -> [Point; 2] {
    round.game().runners.each_ref().map(|runner| runner.position)
}

pub fn phase(round: &Round) -> PhaseName {
    round.view(Viewer::Audience).phase
}

#[test]
fn three_seconds_of_countdown_lead_to_1200_ticks() {
    let mut round = round(1);
    let start = positions(&round);
    steer(&mut round, 0, [0.0, 1.0]);
    round.advance(Millis(2999));
    assert_eq!(phase(&round), PhaseName::Countdown);
    round.advance(Millis(3049));
    assert_eq!((phase(&round), positions(&round)), (PhaseName::Active, start));
    round.advance(Millis(62_999));
    assert_eq!((round.game().tick, round.is_over()), (1199, false));
    round.advance(Millis::seconds(100));
    assert_eq!((round.game().tick, phase(&round)), (1200, PhaseName::GameOver));
    assert_eq!(round.results().duration_ms, Millis::seconds(63));
}

#[test]
fn equal_scores_are_a_draw() {
    let mut round = round(1);
    round.advance(Millis::seconds(63));
    let results = round.results();
    assert_eq!(results.outcome, Outcome::Completed);
    assert_eq!(results.rankings.iter().map(|one| one.rank).collect::<Vec<_>>(), [1, 1]);
    assert_eq!(round.log().digest.summary, "A draw at 0–0");
}

#[test]
fn the_game_passes_the_testkit() {
    let report = shindig_testkit::Kit::<TokenRace>::new().seeds(0..4).check();
    for phase in ["COUNTDOWN", "ACTIVE", "PAUSED", "GAME_OVER"] {
        assert!(report.phases.contains(phase), "{phase} was not reached: {:?}", report.phases);
    }
}
