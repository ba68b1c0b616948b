//! Plays a match again in other ways, each of which must give the same match.

use shindig_core::{AnyMatch, Document, Game, Registry, Replay, Rng, Shown, To};

use crate::comparison::Comparison;
use crate::crowd;
use crate::failure::{Check, Failure, catch};
use crate::message::{Body, Message, json_difference};
use crate::played::Played;

const RESTORES_IN_A_PHASE: usize = 12;

pub fn check<G: Game>(
    played: &Played<G>,
    registry: &Registry,
    rng: &mut Rng,
) -> Result<(), Failure> {
    let outcome = one_step_is_as_many(played)
        .and_then(|()| restoring_changes_nothing(played, rng))
        .and_then(|()| journal_replays(played, registry));
    outcome.map_err(|failure| match first_divergence(played) {
        Ok(None) => failure,
        Ok(Some(cause)) => Failure { message: format!("{}\n{cause}", failure.message), ..failure },
        Err(cause) => cause,
    })
}

/// Plays the match twice in the same way, and names the first field in which the two part.
fn first_divergence<G: Game>(played: &Played<G>) -> Result<Option<String>, Failure> {
    let mut runs = [played.opening.clone(), played.opening.started_again()?];
    for moment in played.moments() {
        runs.iter_mut().try_for_each(|run| run.play_unwatched(moment))?;
        let [one, other] = &runs;
        one.check_order("state", one.game.game())?;
        if one.checksum()? != other.checksum()? {
            return Ok(Some(format!(
                "Two runs of the same match first differ at {} ms, {}. The rules must not read a \
                 static, a clock or any randomness but `cx.rng`, nor loop over a HashMap or a HashSet.",
                moment.at.0,
                one.read(|game| json_difference(&game.save(), &other.game.save()))?
            )));
        }
    }
    Ok(None)
}

/// The first run stopped at every deadline and drew every view. This one goes from act to act.
fn one_step_is_as_many<G: Game>(played: &Played<G>) -> Result<(), Failure> {
    let mut run = played.opening.clone();
    let acts = played.moments().iter().filter(|moment| moment.act.is_some());
    acts.chain(played.moments().last().filter(|last| last.act.is_none()))
        .try_for_each(|moment| run.play_unwatched(moment))?;
    let how = "played in long steps with no view drawn";
    ends_alike(played, &run.game, Check::Time, how)
}

/// Runs the match beside a twin that is saved and restored again and again.
fn restoring_changes_nothing<G: Game>(played: &Played<G>, rng: &mut Rng) -> Result<(), Failure> {
    let witness = played.witness;
    let stops = played.sample(RESTORES_IN_A_PHASE, rng);
    let mut run = played.opening.watched_by(witness);
    let mut twin = run.clone();
    let mut comparison = Comparison::default();
    let mut restored_at = 0;
    for (index, moment) in played.moments().iter().enumerate() {
        let mut sent = run.show(moment, witness)?;
        let mut twin_sent = twin.show(moment, witness)?;
        let mut difference = comparison.first_difference(&sent, &twin_sent);
        if difference.is_none() && stops.contains(&index) {
            twin.save_and_restore()?;
            restored_at = moment.at.0;
            for viewer in crowd::viewers(run.game.players(), To::ALL, rng) {
                sent = run.snapshot(viewer)?;
                twin_sent = twin.snapshot(viewer)?;
                difference = difference.or_else(|| comparison.first_difference(&sent, &twin_sent));
            }
        }
        if let Some(difference) = difference {
            let message = format!("the match restored at {restored_at} ms differs {difference}");
            return Err(run.fail(Check::Restore, message));
        }
    }
    ends_alike(played, &twin.game, Check::Restore, "saved and restored along the way")
}

/// Replays the engine's own journal from a new start.
fn journal_replays<G: Game>(played: &Played<G>, registry: &Registry) -> Result<(), Failure> {
    let fail = |message| Failure {
        journal: played.journal.clone(),
        ..Failure::new(Check::Replay, message)
    };
    let mut shown = Vec::new();
    let show = |at, item: Shown<Document>| {
        let body = match item {
            Shown::View(view) => Body::View(view.clone()),
            Shown::Event(json) => Body::Event(json.into()),
            Shown::Frame(frame) => Body::Frame(frame.clone()),
            Shown::Rejected(_, refusal) => Body::Rejected(refusal.clone()),
        };
        shown.push(Message { at, body });
    };
    let replay =
        catch(|| Replay::run_documents(registry, &played.journal, Some(played.witness), show))
            .and_then(|replay| replay.map_err(|error| error.to_string()))
            .map_err(|error| fail(format!("the journal does not replay: {error}")))?;
    if let Some(difference) = Comparison::default().first_difference(&played.witnessed, &shown) {
        return Err(fail(format!("the replay for {:?} differs {difference}", played.witness)));
    }
    ends_alike(played, replay.game(), Check::Replay, "replayed")
}

fn ends_alike<G: Game>(
    played: &Played<G>,
    again: &dyn AnyMatch,
    check: Check,
    how: &str,
) -> Result<(), Failure> {
    let ending = |game: &dyn AnyMatch| {
        let log = serde_json::to_string(&game.log()).expect("a log is JSON");
        format!(r#"{{"log":{log},"save":{},"sum":"{}"}}"#, game.save_raw(), game.checksum())
    };
    let (first, second) = played.ending.read(|game| (ending(game), ending(again)))?;
    if first == second {
        return Ok(());
    }
    let message =
        format!("the match, {how}, ends differently {}", json_difference(&first, &second));
    Err(played.ending.fail(check, message))
}
