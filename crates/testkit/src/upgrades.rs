//! Replays an author's recorded matches, which no change may alter without a new rules version.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;
use shindig_core::{GameInfo, Header, Registry, Replay, Shown, Viewer};

use crate::Report;
use crate::failure::{Check, Failure, catch};
use crate::message::json_difference;
use crate::report::Subject;

/// What `sim --json` prints.
#[derive(Deserialize)]
struct Printed {
    results: Value,
}

pub fn check<'a>(
    info: &GameInfo,
    registry: &Registry,
    recordings: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<Report, Failure> {
    let mut report = Report::on(Subject::Recordings);
    let mut unrecorded: BTreeSet<u32> = info.rules_versions().collect();
    for ((journal, results), number) in recordings.into_iter().zip(1..) {
        let fail = |flaw| Failure::new(Check::Recording, format!("recording {number} {flaw}"));
        let version = version_of(info, journal).map_err(fail)?;
        let Printed { results } = serde_json::from_str(results).map_err(|error| {
            fail(format!("needs the line that `sim --json` printed as its results: {error}"))
        })?;
        let verified = catch(|| replay(registry, journal, &results)).flatten().map_err(|flaw| {
            let remedy = remedy(info, version);
            fail(format!("plays out differently under rules version {version}: {flaw}\n{remedy}"))
        })?;
        unrecorded.remove(&version);
        report.matches += 1;
        report.compared += u64::from(verified);
    }
    match unrecorded.last() {
        Some(&version) => Err(Failure::new(Check::Coverage, how_to_record(info, version))),
        None => Ok(report),
    }
}

fn version_of(info: &GameInfo, journal: &str) -> Result<u32, String> {
    let header = Header::parse(journal.lines().next().unwrap_or_default());
    let header = header.map_err(|error| format!("is not a journal: {error}"))?;
    let version = header.rules_version.ok_or("has no `rulesVersion`; record it with `sim`")?;
    if header.game == info.id && version < *info.rules_versions().start() {
        return Err(format!(
            "is of rules version {version}, which the game no longer plays, so such matches would \
             be aborted and their replays refused. Declare `oldest_rules_version: Some({version})` \
             or, to give them up, remove the recording"
        ));
    }
    info.check_rules(&header.game, version).map_err(|why| format!("is foreign: {why}"))?;
    Ok(version)
}

/// Gives how many checksums held.
fn replay(registry: &Registry, journal: &str, results: &Value) -> Result<u32, String> {
    let mut refused = None;
    let replay = Replay::run(registry, journal, Some(Viewer::Spectator), |at, shown| {
        if let Shown::Rejected(_, why) = shown {
            refused.get_or_insert_with(|| format!("the line at {} ms is refused: {why}", at.0));
        }
    });
    // A refusal comes first, as the cause of any checksum that then differs.
    refused.map_or(Ok(()), Err)?;
    let replay = replay.map_err(|error| error.to_string())?;
    // Through text, as the recorded ones went, so that floats are rounded alike.
    let replayed = serde_json::to_string(&replay.game().results()).expect("results are JSON");
    if serde_json::from_str::<Value>(&replayed).is_ok_and(|replayed| replayed == *results) {
        return Ok(replay.verified());
    }
    Err(format!("its results differ {}", json_difference(&results.to_string(), &replayed)))
}

fn remedy(info: &GameInfo, version: u32) -> String {
    let current = info.rules_version;
    if version < current {
        return format!(
            "Keep the old behaviour where `cx.rules_version` or `scene.rules_version` is {version}. \
             If the state, inputs or settings have changed shape, declare \
             `reshaped_in: Some({current})`; old inputs must still parse."
        );
    }
    let next = current + 1;
    let oldest = *info.rules_versions().start();
    format!(
        "Declare `rules_version: {next}` and `oldest_rules_version: Some({oldest})`, and make the \
         change only where `cx.rules_version` or `scene.rules_version` is {next} or more. If the \
         state, inputs or settings have changed shape, declare `reshaped_in: Some({next})` too. \
         If nobody has played version {current} yet, record it again instead."
    )
}

fn how_to_record(info: &GameInfo, version: u32) -> String {
    let id = info.id;
    let program =
        if version == info.rules_version { "this program" } else { "a build that had it" };
    format!(
        "rules version {version} has no recording. Make one with {program}: \
         `sim {id} --record {id}-{version}.jsonl --json > {id}-{version}.json`"
    )
}
