use std::cell::Cell;
use std::rc::Rc;

use shindig_core::{Frame, Game, Match, Rng, To, Viewer};
use shindig_testkit::{Check, Failure, Fork, Report, Secret};

use crate::haunt::{CORRIDOR, GhostRow, Haunt, LAMP, RANGE, kit};

/// Adds, removes or alters one ghost, wherever it is.
fn change_a_ghost(game: &mut Match<Haunt>, _: Viewer, rng: &mut Rng) {
    let haunt = game.game_mut();
    if haunt.ghosts.is_empty() || rng.chance(0.3) {
        // From another generator than the match's, so that later ghosts appear where they would have.
        return haunt.add_ghost(rng);
    }
    let index = rng.below(haunt.ghosts.len() as u32) as usize;
    if rng.chance(0.5) {
        haunt.ghosts.swap_remove(index);
    } else {
        haunt.ghosts[index].x = rng.between(0..=CORRIDOR);
        haunt.ghosts[index].pace = 4 + rng.below(30);
    }
}

/// The places of the ghosts in view.
fn ghosts_in_view(game: &Match<Haunt>, viewer: Viewer) -> Vec<i32> {
    let Haunt { scouts, ghosts, .. } = game.game();
    let team = viewer.seat().and_then(|seat| game.players().team(seat));
    let eyes = scouts.iter().filter(|scout| Some(scout.team) == team).map(|scout| scout.x);
    let is_seen = |x: &i32| eyes.clone().chain([LAMP]).any(|eye| (eye - x).abs() <= RANGE);
    let mut places: Vec<_> = ghosts.iter().map(|ghost| ghost.x).filter(is_seen).collect();
    places.sort_unstable();
    places
}

fn fog() -> Secret<Haunt> {
    Secret::new().change_state(change_a_ghost).may_see(ghosts_in_view)
}

#[track_caller]
fn fails(outcome: Result<Report, Failure>, check: Check, says: &str) {
    let failure = outcome.expect_err("the fault went unnoticed");
    assert_eq!(failure.check, check, "{}", failure.message);
    assert!(failure.message.contains(says), "{}", failure.message);
}

#[track_caller]
fn leaks(fault: &str, says: &str) {
    fails(kit(fault).try_check_secret(&fog()), Check::Secrecy, says);
}

#[test]
fn an_honest_game_with_fog_keeps_the_contracts() {
    let report = kit("none").seeds(0..2).check();
    assert_eq!(report.frames, u64::from(report.matches) * 61);
}

#[test]
fn an_honest_game_keeps_its_fog_and_the_report_counts_the_frames() {
    let report = kit("none").check_secret(&fog());
    assert!(report.frames > 1000, "{report}");
    assert!(report.to_string().contains(&format!("{} of them are frames", report.frames)));
}

#[test]
fn keys_and_an_order_that_depend_on_hidden_things_do_not_leak() {
    let other_keys = Rc::new(Cell::new(0));
    let other_orders = Rc::new(Cell::new(0));
    let counts = [other_keys.clone(), other_orders.clone()];
    // It stops nothing, and only looks at what the game writes while the comparison goes on.
    let spy = move |fork: &Fork<Haunt>, _, _: &i8| {
        let [one, other] = [fork.original, fork.changed].map(|game| {
            let mut frame = Frame::default();
            game.write_frame(
                Haunt::INFO.frame_sharing.group_of(fork.viewer, game.players()),
                &mut frame,
            );
            frame.entities::<GhostRow>().unzip::<_, _, Vec<_>, Vec<_>>()
        });
        counts[0].update(|count| count + u32::from(one.0.iter().any(|key| !other.0.contains(key))));
        counts[1].update(|count| count + u32::from(one.1 != other.1));
        false
    };
    kit("none").check_secret(&fog().until_input(spy));
    assert!(other_keys.get() > 20 && other_orders.get() > 20, "{other_keys:?} {other_orders:?}");
}

#[test]
fn a_count_of_hidden_things_leaks_in_a_value() {
    leaks("count", "in a value of a frame: the world's field `omens`");
}

#[test]
fn a_field_worked_out_from_hidden_things_leaks_in_a_value() {
    leaks("chill", "in a value of a frame: the field `chill` of the table `scouts`");
}

#[test]
fn a_hidden_thing_sent_blank_leaks_in_a_length() {
    leaks("blanks", "in the length of a frame: the table `ghosts` has");
}

#[test]
fn a_place_in_a_list_with_hidden_things_leaks_in_an_id() {
    leaks("indexKeys", "in an id in a frame: the table `ghosts` has the same rows under other ids");
}

#[test]
fn a_frame_sent_only_when_something_moves_leaks_in_its_time() {
    leaks("time", "in the time of a frame: only one copy sends one at");
}

#[test]
fn a_teams_frame_leaks_when_the_audience_gets_it() {
    leaks("audience", "Audience can tell");
    leaks("audience", "the table `ghosts`");
    kit("audience").check_secret(&fog().hidden_from(To::PLAYERS));
}

#[test]
fn a_frame_drawn_between_ticks_for_someone_who_connects_is_compared() {
    leaks("betweenTicks", "the table `ghosts`");
}

#[test]
fn a_change_that_comes_into_view_is_a_leak_unless_the_fog_is_described() {
    let out_of_view = |game: &mut Match<Haunt>, viewer, rng: &mut Rng| {
        let mut changed = game.clone();
        change_a_ghost(&mut changed, viewer, rng);
        if ghosts_in_view(&changed, viewer) == ghosts_in_view(game, viewer) {
            *game = changed;
        }
    };
    let secret = Secret::new().change_state(out_of_view);
    fails(kit("none").try_check_secret(&secret), Check::Secrecy, "the table `ghosts`");
}

#[test]
fn a_viewer_who_may_see_everything_proves_nothing() {
    let secret = fog().may_see(|game, _| game.checksum());
    fails(kit("blanks").try_check_secret(&secret), Check::Coverage, "never changed without");
}

#[test]
fn a_change_that_is_seen_or_gone_by_the_next_frame_proves_nothing() {
    let unsettle = |game: &mut Match<Haunt>, _, _: &mut Rng| game.game_mut().is_settled ^= true;
    fails(
        kit("none").try_check_secret(&fog().change_state(unsettle)),
        Check::Coverage,
        "only 0 frames",
    );

    let speed_up = |game: &mut Match<Haunt>, _, _: &mut Rng| game.game_mut().scouts[0].speed += 9;
    let place = |game: &Match<Haunt>, _| game.game().scouts[0].x;
    let secret = Secret::new().change_state(speed_up).may_see(place);
    fails(kit("none").try_check_secret(&secret), Check::Coverage, "frames were compared");
}

#[test]
fn a_teams_frame_that_differs_after_a_restore_is_caught() {
    fails(kit("unsaved").try_check(), Check::Restore, "the world's field `omens`");
}

#[test]
fn keys_that_do_not_last_are_caught_with_no_secret_described() {
    fails(kit("indexKeys").try_check(), Check::Keys, "`ghosts` are places in a list");
    fails(kit("newKeys").try_check(), Check::Keys, "`ghosts` are new in every frame");
}

#[test]
fn a_teams_frame_past_a_limit_is_the_games_error() {
    let outcome = kit("tooMany").try_check();
    fails(outcome.clone(), Check::Panic, "at 700 ms");
    fails(outcome, Check::Panic, "values, and the limit is 65,536");
    fails(kit("twins").try_check(), Check::Panic, "two of a frame's ghosts have the key");
}

#[test]
fn teams_and_roles_are_varied() {
    fails(kit("noHeavies").try_check(), Check::Start, "Choose again");
    fails(kit("noUneven").players(6..=6).seeds(0..3).try_check(), Check::Start, "Choose again");
}

#[test]
fn a_crowd_is_sampled_and_its_leaks_are_still_found() {
    assert_eq!(kit("none").players(2..=18).check().matches, 5 * 3);
    let crowd = |fault| kit(fault).players(100..=100);
    fails(crowd("blanks").try_check_secret(&fog()), Check::Secrecy, "the length of a frame");
}
