//! Tells the operator of the matches that are lost to a change or a fault in a game.

use std::collections::BTreeMap;

use shindig_core::{ErrorCode, GameLog, Registry};
use shindig_lobby::MatchRecord;

/// A match under newer rules than this program has is not lost, since the newer program can still
/// finish it. This says why its room must stay in storage until then.
pub(super) fn spare_if_newer(
    registry: &Registry,
    lost: Option<&MatchRecord>,
) -> Result<(), String> {
    let Some(MatchRecord { log, .. }) = lost else { return Ok(()) };
    let GameLog { game, rules_version, .. } = log;
    if registry.get(game).is_ok_and(|known| known.info().rules_version < *rules_version) {
        return Err(format!(
            "its match needs a newer program, with {game} rules version {rules_version}"
        ));
    }
    Ok(())
}

/// Logs one line for each kind of saved match that cannot be carried on, with an example.
pub(super) fn announce<'a>(registry: &Registry, lost: impl Iterator<Item = &'a MatchRecord>) {
    let mut kinds = BTreeMap::<_, Vec<&GameLog>>::new();
    for MatchRecord { log, .. } in lost {
        let reason = log.final_results.reason.as_deref().unwrap_or_default();
        kinds.entry((log.game.as_str(), log.rules_version, reason)).or_default().push(log);
    }
    for ((game, rules_version, reason), logs) in kinds {
        tracing::warn!(
            game,
            rules_version,
            matches = logs.len(),
            reason,
            why = logs[0].digest.summary,
            remedy = remedy(registry, game, rules_version, reason),
            "running matches cannot be carried on, and will be aborted"
        );
    }
}

fn remedy(registry: &Registry, game: &str, version: u32, reason: &str) -> Option<String> {
    let Ok(info) = registry.get(game).map(|game| game.info()) else {
        return Some("keep a game registered until its matches have ended".into());
    };
    let current = info.rules_version;
    Some(match ErrorCode::parse(reason)? {
        ErrorCode::RulesChanged if !info.rules_versions().contains(&version) => format!(
            "declare `oldest_rules_version: Some({version})`, and keep the older rules behind \
             `cx.rules_version`"
        ),
        // Its pack is missing, or it refuses a line of its own journal.
        ErrorCode::RulesChanged if version == current => return None,
        ErrorCode::RulesChanged if info.has_shape_of(version) => {
            format!("if the state has changed shape, declare `reshaped_in: Some({current})`")
        }
        ErrorCode::RulesChanged => "give the state's new fields `#[serde(default)]`".into(),
        ErrorCode::CorruptSave => format!(
            "if the state has changed shape, declare `rules_version: {next}`, \
             `oldest_rules_version: Some({oldest})` and `reshaped_in: Some({next})`",
            next = current.saturating_add(1),
            oldest = info.rules_versions().start(),
        ),
        _ => return None,
    })
}

/// Logs a match that was stopped because its game went wrong.
pub(super) fn note_fault(MatchRecord { id, room, log, .. }: &MatchRecord) {
    if log.final_results.reason.as_deref() == Some(ErrorCode::GameError.as_str()) {
        let why = &log.digest.summary;
        tracing::error!(game = log.game, %room, id = id.0, why, "a match was stopped");
    }
}
