//! A match as JSON.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::{Match, State, read_back};
use crate::{ErrorCode, Game, Pack, Rejection, Settings, To, resolve_settings};

#[derive(Serialize, Deserialize)]
pub(super) struct Saved<'a, S> {
    game: &'a str,
    pub rules: u32,
    pub state: S,
}

impl<'a> Saved<'a, &'a RawValue> {
    /// Reads all but the state, and checks that `G` plays those rules.
    pub fn open<G: Game>(text: &'a str) -> Result<Self, Rejection> {
        let saved: Self = serde_json::from_str(text).map_err(damaged)?;
        G::INFO.check_rules(saved.game, saved.rules)?;
        Ok(saved)
    }
}

impl<G: Game> Match<G> {
    /// The whole match as JSON, without its pack or any output not yet taken.
    ///
    /// # Panics
    /// If [`Self::try_save`] fails.
    pub fn save(&self) -> String {
        Box::<str>::from(self.save_raw()).into()
    }

    /// As [`Self::save`], in a form that goes into larger JSON as it is.
    pub fn save_raw(&self) -> Box<RawValue> {
        self.try_save().unwrap_or_else(|fault| panic!("{}", fault.message))
    }

    /// As [`Self::save_raw`], for a host that must outlive a faulty game.
    ///
    /// # Errors
    /// `GAME_ERROR`, naming the field that JSON cannot hold.
    pub fn try_save(&self) -> Result<Box<RawValue>, Rejection> {
        let saved = Saved { game: G::INFO.id, rules: self.rules_version, state: &self.state };
        to_raw_value(&saved).map_err(|error| read_back::unwritable(self.game(), &error))
    }

    /// Checks that the game's state can be saved, and reads back as it was. A host calls it before
    /// it calls a move safe. A match that is over passes, since only its results matter.
    ///
    /// # Errors
    /// `GAME_ERROR`, naming the field. The name may hold a secret, so end the match.
    pub fn check_save(&self) -> Result<(), Rejection> {
        if self.is_over() { Ok(()) } else { read_back::check(self.game()) }
    }

    /// Carries on from [`Self::save`], given the same pack. A host that keeps journals should call
    /// [`Self::recover`], which outlives a change in the state's shape.
    ///
    /// # Errors
    /// `RULES_CHANGED` if it is from another game, from rules that this one no longer plays, or
    /// from older ones in a shape that cannot be read; or else `CORRUPT_SAVE`.
    pub fn restore(saved: &str, content: Arc<Pack<G::Content>>) -> Result<Self, Rejection> {
        let Saved { rules, state, .. } = Saved::open::<G>(saved)?;
        let unreadable = |error| {
            if rules == G::INFO.rules_version { damaged(error) } else { old_shape(rules, &error) }
        };
        let state: State<G> = serde_json::from_str(state.get()).map_err(unreadable)?;
        let settings = resolve_settings(&G::Settings::schema(), &state.settings)?;
        Ok(Self {
            rules_version: rules,
            settings: G::Settings::from_resolved(&settings),
            content,
            events: Vec::new(),
            event_json: Vec::new(),
            redraw: To::ALL,
            frame_due: state.frame_at.is_some(),
            state,
        })
    }
}

fn damaged(error: serde_json::Error) -> Rejection {
    ErrorCode::CorruptSave.because(format!("The saved match is damaged: {error}."))
}

fn old_shape(rules: u32, error: &serde_json::Error) -> Rejection {
    let reason = crate::json::reason(error);
    let message = format!("The match saved under rules version {rules} cannot be read: {reason}.");
    ErrorCode::RulesChanged.because(message)
}
