//! Carries a match on when its save will not do, by playing its journal again.

use std::sync::Arc;

use serde::Deserialize;

use super::Match;
use super::save::Saved;
use crate::journal::numbered_lines;
use crate::{AnyMatch, Game, Header, JournalError, Line, Millis, Pack, Rejection};

/// The part of a saved state that outlasts any shape of the game's.
#[derive(Default, Deserialize)]
struct SavedTime {
    now: Millis,
}

impl<G: Game> Match<G> {
    /// As [`Self::restore`], but a match from before the game [changed shape](crate::GameInfo),
    /// or whose save cannot be read, is replayed forward to the time of its save. Failing that,
    /// the save is read as it is, so serde's defaults can migrate it.
    ///
    /// `journal` is called only then. It gives the header and every line written before the save,
    /// or `None` if any is lost. The match's next lines follow on from those.
    ///
    /// # Errors
    /// As [`Self::restore`], if neither way works.
    pub fn recover(
        saved: &str,
        content: Arc<Pack<G::Content>>,
        journal: impl FnOnce() -> Option<String>,
    ) -> Result<Self, Rejection> {
        let Saved { rules, state, .. } = Saved::open::<G>(saved)?;
        let restored = Self::restore(saved, content.clone());
        if restored.is_ok() && G::INFO.has_shape_of(rules) {
            return restored;
        }
        let Some(journal) = journal() else { return restored };
        let SavedTime { now } = serde_json::from_str(state.get()).unwrap_or_default();
        Self::replay_forward(&journal, content, now).or_else(|error| {
            restored.map_err(|Rejection { code, message }| {
                let message = format!("{message} Nor does its journal replay: {error}.").into();
                Rejection { code, message }
            })
        })
    }

    fn replay_forward(
        journal: &str,
        content: Arc<Pack<G::Content>>,
        until: Millis,
    ) -> Result<Self, JournalError> {
        let mut lines = numbered_lines(journal);
        let (header, line) = lines.next().unwrap_or(("", 1));
        let at_header = |message| JournalError { line, message };
        let setup = Header::parse(header).map_err(at_header)?.setup();
        let mut game = Self::with_pack(setup, content).map_err(|why| at_header(why.to_string()))?;
        for (text, line) in lines {
            game.replay_line(text).map_err(|message| JournalError { line, message })?;
        }
        game.advance(until);
        game.drop_output();
        Ok(game)
    }

    /// A match records only what it accepts, so a refusal means that this is not the same match.
    fn replay_line(&mut self, text: &str) -> Result<(), String> {
        let Line { at, act, checksum } = Line::parse(text)?;
        self.advance(at);
        if let Some(act) = act {
            self.apply(at, &act).map_err(|refusal| format!("it is now refused: {refusal}"))?;
        }
        self.drop_output();
        let checksum = checksum.filter(|_| G::INFO.has_shape_of(self.rules_version));
        if checksum.is_some_and(|recorded| recorded != self.checksum()) {
            return Err("the checksum differs".into());
        }
        Ok(())
    }

    /// All of it was sent and stored the first time.
    fn drop_output(&mut self) {
        self.events.clear();
        self.take_journal();
    }
}
