//! Checks on a match as it stands: its views, and what inputs, drops and endings would do to it.

use std::rc::Rc;

use serde::{Serialize, de::DeserializeOwned};
use shindig_core::{Act, Document, End, Game, Match, Presence, Rejection, Rng, Seat, Viewer};

use crate::Report;
use crate::failure::{Check, Failure, catch};
use crate::inputs::{Inputs, damaged};
use crate::message::json_difference;
use crate::played::Played;
use crate::run::{Moment, Run};
use crate::sent::Sent;
use crate::{results, unordered};

const STOPS_IN_A_PHASE: usize = 6;
const INPUTS_AT_A_STOP: usize = 24;
/// A bad value often does its harm a few ticks after it is let in.
const WAKES_AFTER_A_PROBE: usize = 4;

/// Stops the match in every phase, and tries on forks of it what a real room might do.
pub fn check<G: Game>(
    played: &Played<G>,
    inputs: &Inputs,
    rng: &mut Rng,
    report: &mut Report,
) -> Result<(), Failure> {
    let stops = played.sample(STOPS_IN_A_PHASE, rng);
    let mut unwatched = played.opening.clone();
    for (index, moment) in played.moments().iter().enumerate() {
        unwatched.play(moment, &mut |_, _| {})?;
        if stops.contains(&index) {
            let run = unwatched.joined_by(played.witness)?;
            views_read_back(&run)?;
            try_inputs(&run, played.input_after(index), inputs, rng, report)?;
            try_presence(run.clone(), rng)?;
            try_ending(run.clone(), if rng.chance(0.7) { End::Early } else { End::Aborted })?;
        }
    }
    Ok(())
}

fn try_inputs<G: Game>(
    run: &Run<G>,
    likely: Option<&Moment>,
    inputs: &Inputs,
    rng: &mut Rng,
    report: &mut Report,
) -> Result<(), Failure> {
    let mut fork = run.clone();
    for _ in 0..INPUTS_AT_A_STOP {
        let (seat, json) = match likely.and_then(Moment::input).filter(|_| rng.chance(0.4)) {
            Some((seat, json)) => {
                (seat, damaged(serde_json::from_str(json).unwrap_or_default(), rng))
            }
            None => (any_seat(&run.game, rng), inputs.any(rng)),
        };
        let moment = Moment::act(fork.game.now(), Act::Input(seat, json));
        if let Some(refusal) = play_checked(&mut fork, &moment, &mut |_| {})? {
            report.refusals.insert(refusal.code.into());
        }
    }
    carry_on(fork)
}

fn try_presence<G: Game>(mut fork: Run<G>, rng: &mut Rng) -> Result<(), Failure> {
    // Enough, at times, to empty the room.
    for _ in 0..=rng.below(3 * fork.game.players().count() as u32) {
        let act = coming_or_going(&fork.game, 0.5, rng);
        fork.play(&Moment::act(fork.game.now(), act), &mut |_, _| {})?;
    }
    carry_on(fork)
}

fn try_ending<G: Game>(mut fork: Run<G>, end: End) -> Result<(), Failure> {
    fork.play(&Moment::act(fork.game.now(), Act::End(end)), &mut |_, _| {})?;
    carry_on(fork)
}

/// Checks that a disturbed match still runs, draws, saves and can be scored.
fn carry_on<G: Game>(mut fork: Run<G>) -> Result<(), Failure> {
    fork.save_and_restore()?;
    for _ in 0..WAKES_AFTER_A_PROBE {
        let Some(due) = fork.read(Match::deadline)? else { break };
        fork.play(&Moment::wait(due), &mut |_, _| {})?;
    }
    views_read_back(&fork)?;
    fork.play(&Moment::act(fork.game.now(), Act::End(End::Early)), &mut |_, _| {})?;
    results::check(&fork)
}

/// Plays an input at a time when nothing else is due, and checks what came of it.
pub fn play_checked<G: Game>(
    run: &mut Run<G>,
    moment: &Rc<Moment>,
    send: &mut dyn FnMut(Sent),
) -> Result<Option<Rejection>, Failure> {
    let before = run.checksum()?;
    let mut outputs = 0;
    let refusal = run.play(moment, &mut |_, output| {
        outputs += 1;
        send(output);
    })?;
    let Some(refusal) = refusal else {
        let json = moment.input().map_or("", |(_, json)| json);
        let recorded =
            serde_json::from_str::<G::Input>(json).and_then(|it| serde_json::to_string(&it));
        let flaw =
            recorded.map_or_else(|error| Some(error.to_string()), |it| misread::<G::Input>(&it));
        return match flaw {
            Some(flaw) => {
                Err(run.fail(Check::Json, format!("the input {json} was accepted, but {flaw}")))
            }
            None => Ok(None),
        };
    };
    if outputs > 0 || run.checksum()? != before {
        let message = format!(
            "the last input was refused with {}, yet it changed the match; \
             a heading must be refused before anything is changed",
            refusal.code
        );
        return Err(run.fail(Check::Refusal, message));
    }
    let is_code = |byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_');
    if refusal.code.is_empty() || !refusal.code.bytes().all(is_code) || refusal.message.is_empty() {
        let message = format!("{refusal:?} needs an UPPER_SNAKE_CASE code and a message");
        return Err(run.fail(Check::Refusal, message));
    }
    Ok(Some(refusal))
}

/// Checks that `viewer` was sent the view that would be drawn now.
pub fn view_is_fresh<G: Game>(run: &Run<G>, viewer: Viewer) -> Result<(), Failure> {
    let sent = run.feed.view(viewer);
    let sent = sent.as_deref().unwrap_or("null");
    let fresh = run.view(viewer)?;
    if sent == fresh {
        return Ok(());
    }
    run.check_order("view", &run.read(|game| game.view(viewer))?)?;
    let again = run.view(viewer)?;
    if again != fresh {
        let message = format!(
            "two views of the same state for {viewer:?} differ {}; \
             `view` must not read a static or a clock, nor loop over a HashMap or a HashSet",
            json_difference(&fresh, &again)
        );
        return Err(run.fail(Check::Replay, message));
    }
    let message = format!(
        "the last view sent to {viewer:?} differs from a fresh one {}; \
         a call to keep_views needs a redraw",
        json_difference(sent, &fresh)
    );
    Err(run.fail(Check::StaleView, message))
}

fn views_read_back<G: Game>(run: &Run<G>) -> Result<(), Failure> {
    let mut previous = String::new();
    for viewer in run.viewers() {
        let view = run.view(viewer)?;
        if view != previous
            && let Some(flaw) = misread::<G::View>(&view)
        {
            return Err(run.fail(Check::Json, format!("in the view of {viewer:?}, {flaw}")));
        }
        previous = view;
    }
    Ok(())
}

/// As [`misread`], but leaves the items of long lists to [`views_read_back`] if all else is well.
pub fn misread_view<G: Game>(view: &Document) -> Option<String> {
    let outline = view.read(|whole| whole.outline().replace('\t', ""));
    misread::<G::View>(&outline).and_then(|_| misread::<G::View>(&view.text()))
}

/// What goes wrong when `json` is read as a `T` and written again.
pub fn misread<T: Serialize + DeserializeOwned>(json: &str) -> Option<String> {
    let again = catch(|| {
        let read = serde_json::from_str::<T>(json)?;
        Ok((unordered::flaw("$", &read), serde_json::to_string(&read)?))
    });
    match again.and_then(|again: serde_json::Result<_>| again.map_err(|error| error.to_string())) {
        Ok((Some(flaw), _)) => Some(flaw),
        Ok((None, again)) if again == json => None,
        Ok((None, again)) => {
            Some(format!("its JSON reads back differently {}", json_difference(json, &again)))
        }
        Err(error) => Some(format!("its JSON does not read back ({error}): {json}")),
    }
}

/// A seat of the match or, now and then, the first that is not.
pub fn any_seat<G: Game>(game: &Match<G>, rng: &mut Rng) -> Seat {
    let count = game.players().count() as u32;
    Seat(if rng.chance(0.05) { count } else { rng.below(count) } as u8)
}

/// A late join, a drop, a return or, with probability `leaving`, a departure.
pub fn coming_or_going<G: Game>(game: &Match<G>, leaving: f64, rng: &mut Rng) -> Act<String> {
    let players = game.players();
    let seat = any_seat(game, rng);
    let away = players.seats().find(|&seat| !players.is_connected(seat) && !players.has_left(seat));
    match away {
        _ if rng.chance(0.15) => Act::Join(format!("Latecomer {}", players.count() + 1)),
        _ if rng.chance(leaving) => Act::Presence(seat, Presence::Leave),
        Some(away) if rng.chance(0.6) => Act::Presence(away, Presence::Reconnect),
        _ => Act::Presence(seat, Presence::Disconnect),
    }
}
