//! Plays a recorded match again in other ways, each of which must give the same match.

use shindig_core::{AnyMatch, Game, Registry, Replay, Rng, Shown};

use crate::failure::{Check, Failure, catch};
use crate::message::{Body, Message, first_difference, json_difference};
use crate::recording::Recording;

const RESTORES_IN_A_PHASE: usize = 12;

/// The recording stopped at every deadline and drew every view. This leaps from act to act.
pub fn one_step_is_as_many<G: Game>(recording: &Recording<G>) -> Result<(), Failure> {
    let mut run = recording.opening.clone();
    let acts = recording.moments().iter().filter(|moment| moment.act.is_some());
    acts.chain(recording.moments().last().filter(|last| last.act.is_none()))
        .try_for_each(|moment| run.leap(moment))?;
    let how = "played in long steps with no view drawn";
    ends_alike(recording, &run.game, Check::Time, how)
}

/// Runs the match beside a twin that is saved and restored again and again.
pub fn restoring_changes_nothing<G: Game>(
    recording: &Recording<G>,
    rng: &mut Rng,
) -> Result<(), Failure> {
    let witness = recording.witness;
    let stops = recording.sample(RESTORES_IN_A_PHASE, rng);
    let mut run = recording.opening.watched_by(witness);
    let mut twin = run.clone();
    let mut restored_at = 0;
    for (index, moment) in recording.moments().iter().enumerate() {
        let mut sent = run.show(moment, witness)?;
        let mut twin_sent = twin.show(moment, witness)?;
        let mut difference = first_difference(&sent, &twin_sent);
        if difference.is_none() && stops.contains(&index) {
            twin.save_and_restore()?;
            restored_at = moment.at.0;
            for viewer in run.viewers() {
                (sent, twin_sent) = (run.snapshot(viewer)?, twin.snapshot(viewer)?);
                difference = difference.or_else(|| first_difference(&sent, &twin_sent));
            }
        }
        if let Some(difference) = difference {
            let message = format!("the match restored at {restored_at} ms differs {difference}");
            return Err(run.fail(Check::Restore, message));
        }
    }
    ends_alike(recording, &twin.game, Check::Restore, "saved and restored along the way")
}

/// Replays the engine's own journal from a new start.
pub fn journal_replays<G: Game>(
    recording: &Recording<G>,
    registry: &Registry,
) -> Result<(), Failure> {
    let fail = |message| Failure {
        journal: recording.journal.clone(),
        ..Failure::new(Check::Replay, message)
    };
    let mut shown = Vec::new();
    let show = |at, item: Shown| {
        let body = match item {
            Shown::View(json) => Body::View(json.clone()),
            Shown::Event(json) => Body::Event(json.into()),
            Shown::Frame(frame) => Body::Frame(frame.clone()),
            Shown::Rejected(_, refusal) => Body::Rejected(refusal.clone()),
        };
        shown.push(Message { at, body });
    };
    let replay = catch(|| Replay::run(registry, &recording.journal, Some(recording.witness), show))
        .and_then(|replay| replay.map_err(|error| error.to_string()))
        .map_err(|error| fail(format!("the journal does not replay: {error}")))?;
    if let Some(difference) = first_difference(&recording.witnessed, &shown) {
        return Err(fail(format!("the replay for {:?} differs {difference}", recording.witness)));
    }
    ends_alike(recording, replay.game(), Check::Replay, "replayed")
}

fn ends_alike<G: Game>(
    recording: &Recording<G>,
    again: &dyn AnyMatch,
    check: Check,
    how: &str,
) -> Result<(), Failure> {
    let ending = |game: &dyn AnyMatch| {
        let log = serde_json::to_string(&game.log()).expect("a log is JSON");
        format!(r#"{{"log":{log},"save":{},"sum":"{}"}}"#, game.save_raw(), game.checksum())
    };
    let (first, second) = recording.ending.read(|game| (ending(game), ending(again)))?;
    if first == second {
        return Ok(());
    }
    let message =
        format!("the match, {how}, ends differently {}", json_difference(&first, &second));
    Err(recording.ending.fail(check, message))
}
